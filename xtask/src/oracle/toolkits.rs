//! The row of each toolkit against its own ptxas.
//!
//! Without `--full`, only the three that the other oracles use. With it, the other releases that can
//! be installed, and on those also the PTX forms.

use anyhow::{Context, Result};
use regex::Regex;
use warplens_target::{Config, PtxVersion, Residency, Target, TargetSet, Toolkit};

use super::ptx_forms;
use crate::suite::{Options, expect_none};
use crate::tools::{assemble_for, config_with, parallel_map, toolkits_with_ptxas};

const FORMS_ON: [&str; 6] = ["sm_61", "sm_75", "sm_89", "sm_90a", "sm_100a", "sm_120a"];

/// Before 13.5, `fabric.try_pullred` takes its mask only in this spelling. The tables cannot say so.
const KNOWN_DIFFERENCE: &str = "unexpected value '-1', expected to be '4294967295'";

pub fn run(options: &Options) -> Result<()> {
    let toolkits = toolkits_with_ptxas().filter(|it| options.full || it.is_measured());
    let toolkits = Vec::from_iter(toolkits);
    let problems = parallel_map(&toolkits, |&toolkit| problems(toolkit));
    let mut problems = problems.into_iter().collect::<Result<Vec<_>>>()?.concat();
    println!("{} toolkits", toolkits.len());
    if options.full {
        let targets = FORMS_ON.into_iter().filter_map(Target::from_name);
        let others = toolkits.iter().filter(|toolkit| !toolkit.is_measured());
        let configs = others.flat_map(|&it| {
            targets
                .clone()
                .filter_map(move |target| config_with(target, it))
        });
        problems.extend(ptx_forms::problems_on(&Vec::from_iter(configs))?);
        problems.retain(|problem| !problem.contains(KNOWN_DIFFERENCE));
    }
    expect_none(&problems)
}

/// What ptxas says of a kernel with far too much shared memory.
fn complaint(target: Target, toolkit: Toolkit, ptx: PtxVersion) -> Result<String> {
    let kernel = format!(
        ".version {ptx} .target {target} .address_size 64 .entry k(.param .u64 p) {{ \
         .shared .b8 s[2000000]; .reg .u64 a; .reg .u32 b; \
         ld.param.u64 a, [p]; mov.u32 b, s; st.u32 [a], b; ret; }}"
    );
    let config = Config {
        toolkit,
        ..Config::newest(target)
    };
    Ok(assemble_for(&config, &kernel, &[])?.0.stderr)
}

/// Whether ptxas warns of launch bounds just above the row's limits, and not of those at them.
fn has_its_residency(config: &Config) -> Result<bool> {
    let Some(Residency { threads, blocks }) = Residency::of(config.target) else {
        return Ok(false);
    };
    let bounds = [
        ("fits_a", 256, threads / 256),
        ("fits_b", 32, blocks),
        ("exceeds_a", 257, threads / 256),
        ("exceeds_b", 32, blocks + 1),
    ];
    let kernels = bounds.map(|(name, threads, blocks)| {
        format!(".entry {name}() .maxntid {threads} .minnctapersm {blocks} {{ ret; }}\n")
    });
    let Config { ptx, target, .. } = config;
    let text = format!(
        ".version {ptx} .target {target} .address_size 64 {}",
        kernels.concat()
    );
    let warnings = assemble_for(config, &text, &[])?.0.stderr;
    Ok((bounds.iter()).all(|(name, ..)| warnings.contains(name) == name.starts_with("exceeds")))
}

fn problems(toolkit: Toolkit) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    let everywhere = Target::from_name("sm_80").context("no sm_80")?;
    let future = complaint(everywhere, toolkit, PtxVersion::new(99, 0))?;
    if !future.contains(&format!("current version is '{}'", toolkit.ptx())) {
        problems.push(format!("CUDA {toolkit} has another PTX version: {future}"));
    }
    let stated_limit = Regex::new(r"0x([0-9a-f]+) max")?;
    for target in TargetSet::nvidia().iter() {
        // A ptxas that lacks the target states no limit.
        let theirs = stated_limit
            .captures(&complaint(target, toolkit, toolkit.ptx())?)
            .map(|found| u64::from_str_radix(&found[1], 16))
            .transpose()?;
        let ours = config_with(target, toolkit).and_then(|it| it.static_shared_bytes());
        if let Some(config) = config_with(target, toolkit).filter(|_| target == target.base())
            && !has_its_residency(&config)?
        {
            problems.push(format!(
                "CUDA {toolkit} on {target}: a multiprocessor holds something else"
            ));
        }
        if ours != theirs {
            problems.push(format!(
                "CUDA {toolkit} on {target}: shared memory of {theirs:?}, not {ours:?}"
            ));
        }
    }
    Ok(problems)
}
