//! The NVIDIA rows against Clang, llc and ptxas.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, c_char, c_uint};

use anyhow::{Context, Result};
use warplens_db::{AddressSpace, Builtin};
use warplens_target::{Config, PtxVersion, Suffix, Target, TargetSet};

use super::assembly::{self, Probe};
use super::calls;
use super::differences::unexcused;
use super::{by_row, clang, ir, measured, records, targets};
use crate::suite::{Options, expect_none};
use crate::tools::{Cuda, parallel_map};

/// Between them, these have every row that works anywhere.
pub(super) const COVERING_TARGETS: &str = "sm_100a sm_120a sm_62";

/// The families of which the database has every intrinsic.
const COMPLETE: [&str; 15] = [
    "cp.async.bulk",
    "tcgen05",
    "tex",
    "tld4",
    "suld",
    "sust",
    "txq",
    "suq",
    "istypep",
    "wmma",
    "mma",
    "ldmatrix",
    "stmatrix",
    "read.ptx.sreg",
    "barrier",
];

/// The config with the newest PTX version that LLVM 22 knows, if it knows the target.
pub(super) fn for_llvm(target: Target) -> Option<Config> {
    let newest = Config::newest(target);
    let ptx = newest.ptx.min(PtxVersion::new(9, 0));
    (ptx >= target.min_ptx()).then_some(Config { ptx, ..newest })
}

/// Signatures, intrinsics and availability against Clang.
pub fn clang(_: &Options) -> Result<()> {
    let records = records::nvptx()?;
    let calls = calls::all(false);
    let builtins: Vec<_> = calls
        .iter()
        .filter(|call| !call.builtin.is_intrinsic())
        .collect();
    let mut problems =
        records::signature_problems(&records, builtins.iter().map(|call| call.builtin));

    let config = Target::from_name("sm_100a")
        .and_then(for_llvm)
        .context("sm_100a has every builtin")?;
    let functions = clang::compile(&builtins, &config)?;
    let recipes = clang::recipe_findings(&builtins, &functions, &config);
    for (index, call) in builtins.iter().enumerate() {
        if functions.contains_key(&index) != call.lowering.is_some() {
            problems.push(format!(
                "Clang and the table differ on whether {} has code",
                call.name()
            ));
        }
    }
    problems.extend(unexcused("recipe", &recipes)?);

    // Clang knows no family targets.
    let known = TargetSet::nvidia().filter(|target| target.suffix() != Suffix::Family);
    let configs: Vec<_> = known.iter().filter_map(for_llvm).collect();
    for (aspect, accepted) in [("Clang accepts more", true), ("Clang accepts less", false)] {
        let mut findings = Vec::new();
        for (row, record) in records
            .iter()
            .filter_map(|(name, record)| Builtin::from_name(name).zip(Some(record)))
        {
            let differs = |config: &&Config| {
                record.accepts(config) == accepted && row.requirement().holds(config) != accepted
            };
            findings.extend(
                configs
                    .iter()
                    .filter(differs)
                    .map(|config| (row.name(), config.target.to_string())),
            );
        }
        problems.extend(unexcused(aspect, &by_row("on", findings))?);
    }
    println!("{} builtins in {} calls", records.len(), builtins.len());
    expect_none(&problems)
}

/// Each operation's IR goes through llc, and gives the instruction and operands of its PTX.
pub fn llc(options: &Options) -> Result<()> {
    let calls = calls::all(false);
    let mut probes = assembly::probes(&calls);
    probes.retain(|probe| probe.space == AddressSpace::GENERIC);
    let configs: Vec<_> = TargetSet::nvidia().iter().filter_map(for_llvm).collect();

    // By default, each on the oldest target that has it. llc's limits are lower bounds.
    let mut batches = vec![Vec::new(); configs.len()];
    for (index, probe) in probes.iter().enumerate() {
        let working = configs
            .iter()
            .zip(&mut batches)
            .filter(|(config, _)| probe.call.requirement().holds(config));
        for (config, batch) in working.take(if options.full { usize::MAX } else { 1 }) {
            batch.extend(ir::probe(probe.call, index, config).map(|text| (index, text)));
        }
    }
    let runs: Vec<_> = configs.iter().zip(batches).collect();
    let outcomes = parallel_map(&runs, |(config, batch)| ir::select(batch, config));

    let (mut unselected, mut instructions) = (Vec::new(), Vec::new());
    for (config, selected) in configs.iter().zip(outcomes) {
        let selected = selected?;
        unselected.extend(
            selected
                .rejected
                .iter()
                .map(|&n| (probes[n].call.name(), config.target.to_string())),
        );
        instructions.extend(instruction_findings(&probes, &selected.assembly, config));
    }
    let mut problems = missing_intrinsics()?;
    problems.extend(unexcused("llc fails", &by_row("on", unselected))?);
    problems.extend(unexcused("instruction", &by_row("is", instructions))?);
    println!("{} operations", probes.len());
    expect_none(&problems)
}

fn instruction_findings(
    probes: &[Probe],
    assembly: &str,
    config: &Config,
) -> Vec<(&'static str, String)> {
    let compare = |function: &str| {
        let (index, rest) = function.split_once('\n')?;
        let probe = &probes[index.parse::<usize>().ok()?];
        let theirs = assembly::instructions_of(rest.split_once("%bb.0:")?.1);
        let ours = probe.normal_form(config);
        let agree = ours.iter().all(|instruction| theirs.contains(instruction));
        (!agree).then(|| {
            (
                probe.call.name(),
                format!("{ours:?}, not {:?}", &theirs[..theirs.len().min(4)]),
            )
        })
    };
    assembly
        .split("-- Begin function p")
        .skip(1)
        .filter_map(compare)
        .collect()
}

/// The intrinsics of the [`COMPLETE`] families that LLVM has and a label cannot name.
fn missing_intrinsics() -> Result<Vec<String>> {
    type Lookup = unsafe extern "C" fn(*const c_char, usize) -> c_uint;
    type Name = unsafe extern "C" fn(c_uint, *mut usize) -> *const c_char;
    let first = c"llvm.nvvm.activemask";
    // SAFETY: the signatures are those of llvm-c/Core.h. Numbers follow the order of the names, and
    // other targets' intrinsics come after NVPTX's, so each number that is asked for exists.
    let names: Vec<String> = unsafe {
        let library = libloading::Library::new("libLLVM.so.22.1")?;
        let start =
            library.get::<Lookup>(b"LLVMLookupIntrinsicID")?(first.as_ptr(), first.count_bytes());
        let name = *library.get::<Name>(b"LLVMIntrinsicGetName")?;
        let names = (start..).map(|id| {
            CStr::from_ptr(name(id, &mut 0))
                .to_string_lossy()
                .into_owned()
        });
        let names = names
            .take_while(|name| name.starts_with("llvm.nvvm."))
            .collect();
        // LLVM is not made to be unloaded.
        std::mem::forget(library);
        names
    };
    let is_wanted = |name: &&String| {
        COMPLETE
            .iter()
            .any(|family| name.starts_with(&format!("llvm.nvvm.{family}.")))
    };
    let wanted: Vec<_> = names.iter().filter(is_wanted).collect();
    anyhow::ensure!(!wanted.is_empty(), "LLVM lists no NVPTX intrinsics");
    println!("{} intrinsics of complete families", wanted.len());
    let missing = wanted
        .iter()
        .filter(|name| Builtin::from_intrinsic(name).is_empty());
    Ok(missing.map(|name| format!("{name} is missing")).collect())
}

/// Each requirement against ptxas: every target, every measured toolkit, and the lowest PTX.
pub fn ptxas(options: &Options) -> Result<()> {
    // Where the GPU and the PTX version of a requirement came at different times, one of these is
    // old enough to tell them apart.
    const SWEPT: &str = "sm_35 sm_53 sm_70 sm_75 sm_80 sm_89 sm_90 sm_100a sm_120a";
    let sweep = targets(options, SWEPT, TargetSet::nvidia())?;
    let generate = targets(options, COVERING_TARGETS, TargetSet::nvidia())?;
    let mut runs = Vec::new();
    for (target, cuda) in TargetSet::nvidia()
        .iter()
        .flat_map(|t| Cuda::ALL.map(|cuda| (t, cuda)))
    {
        let Some(config) = measured(target, cuda) else {
            continue;
        };
        let is_newest = config == Config::newest(target);
        runs.push((config, cuda, is_newest && generate.contains(target)));
        if is_newest && sweep.contains(target) {
            runs.extend(
                config
                    .at_each_ptx()
                    .rev()
                    .skip(1)
                    .map(|older| (older, cuda, false)),
            );
        }
    }

    let calls = calls::all(false);
    let probes = assembly::probes(&calls);
    println!("{} instructions with {} configs", probes.len(), runs.len());
    let (independent, others): (Vec<_>, Vec<_>) = probes
        .into_iter()
        .partition(|probe| probe.call.is_independent());
    let mut findings = Vec::new();
    for probes in [others, independent] {
        let mut unreadable = BTreeMap::new();
        for &(config, cuda, _) in &runs {
            if let Entry::Vacant(entry) = unreadable.entry(cuda) {
                entry.insert(assembly::unreadable(&probes, &config, cuda)?);
            }
        }
        let outcomes = parallel_map(&runs, |&(config, cuda, generate)| {
            let rejected = assembly::rejected(&probes, &unreadable[&cuda], &config, cuda)?;
            availability(&probes, &rejected, &config, generate.then_some(cuda))
        });
        findings.extend(outcomes.into_iter().collect::<Result<Vec<_>>>()?.concat());
    }
    let problems = by_row("ptxas differs (+ takes it, - refuses it):", findings);
    expect_none(
        &problems
            .iter()
            .map(|(name, what)| format!("{name}: {what}"))
            .collect::<Vec<_>>(),
    )
}

/// Where the requirements differ from `rejected`, and with `generate` from that toolkit's back end.
fn availability(
    probes: &[Probe],
    rejected: &BTreeSet<usize>,
    config: &Config,
    generate: Option<Cuda>,
) -> Result<Vec<(&'static str, String)>> {
    let place = format!("{}/{}/{}", config.target, config.toolkit, config.ptx);
    let (mut findings, mut working) = (Vec::new(), Vec::new());
    for (index, probe) in probes.iter().enumerate() {
        match (
            probe.call.requirement().holds(config),
            !rejected.contains(&index),
        ) {
            (true, true) => working.push(probe),
            (true, false) => findings.push((probe.call.name(), format!("-{place}"))),
            (false, true) => findings.push((probe.call.name(), format!("+{place}"))),
            (false, false) => {}
        }
    }
    if let Some(cuda) = generate {
        let failing = assembly::without_code(&working, config, cuda)?;
        findings.extend(
            failing
                .into_iter()
                .map(|name| (name, format!("-{place}(no code)"))),
        );
    }
    Ok(findings)
}
