//! `cargo xtask oracle api`: `warplens check` against nvcc and ptxas, on a call to every function.
//!
//! Each call is judged twice: in a kernel, and in an inline function that nothing calls. The second
//! fails only if the function is undeclared, which tells `__wl_declared` from `__wl_needs`.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::probe::{self, Probes};
use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, assemble, nvcc, parallel_map, warplens};

/// The targets at which availability changes. The first two also go through ptxas by default.
const TARGETS: &str = "sm_52 sm_80 sm_53 sm_60 sm_61 sm_70 sm_75 sm_90 sm_100";
const MORE_TARGETS: &str = "sm_50 sm_72 sm_86 sm_89 sm_90a sm_100a sm_101 sm_110f sm_120 sm_120a";

type Kernels = BTreeSet<usize>;

fn uncalled(source: &str) -> String {
    source.replace("extern \"C\" __global__", "inline __device__")
}

/// nvcc's PTX, or the kernels that it rejects.
fn compile(probes: &Probes, source: &str, arch: &str) -> Result<(String, Kernels)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("api.cu"), source)?;
    let outcome = tools::run(
        nvcc(Cuda::newest_for(arch))?
            .current_dir(&folder)
            .arg(format!("-arch={arch}"))
            .args("-w -std=c++17 -Xcudafe --error_limit=100000 -ptx api.cu".split(' ')),
    )?;
    let mut rejected = Kernels::new();
    for error in outcome
        .stderr
        .lines()
        .filter(|line| line.contains(": error"))
    {
        let line = error
            .strip_prefix("api.cu(")
            .and_then(|rest| rest.split(')').next());
        let kernel = line.and_then(|line| probes.kernel_at(line.parse().ok()?));
        rejected.insert(kernel.with_context(|| format!("nvcc for {arch}: {error}"))?);
    }
    ensure!(
        outcome.success || !rejected.is_empty(),
        "{}",
        outcome.stderr
    );
    let ptx = fs::read_to_string(folder.path().join("api.ptx")).unwrap_or_default();
    Ok((ptx, rejected))
}

/// The kernels of `ptx` in which ptxas finds an error.
pub(super) fn rejected_by_ptxas(ptx: &str, arch: &str) -> Result<Kernels> {
    let (outcome, _) = assemble(Cuda::newest_for(arch), ptx, arch, &["-O0"])?;
    let mut kernel = None;
    let kernel_by_line: Vec<Option<usize>> = (ptx.lines())
        .map(|line| {
            if let Some((_, rest)) = line.split_once(".entry k") {
                kernel = rest.split('(').next().and_then(|index| index.parse().ok());
            }
            kernel
        })
        .collect();
    let mut rejected = Kernels::new();
    for error in outcome
        .stderr
        .lines()
        .filter(|line| line.contains("; error"))
    {
        let line = error
            .split_once(", line ")
            .and_then(|(_, rest)| rest.split(';').next());
        let kernel = line.and_then(|line| *kernel_by_line.get(line.parse::<usize>().ok()? - 1)?);
        rejected.insert(kernel.with_context(|| format!("ptxas for {arch}: {error}"))?);
    }
    ensure!(
        outcome.success || !rejected.is_empty(),
        "ptxas for {arch}: {}",
        outcome.stderr
    );
    Ok(rejected)
}

/// For each target, the kernels for which `warplens check` reports an error.
pub(super) fn check(probes: &Probes, source: &str, targets: &[&str]) -> Result<Vec<Kernels>> {
    let outcome = tools::run_with_input(
        warplens()?.args([
            "check",
            "-",
            "--format",
            "json",
            "--arch",
            &targets.join(","),
        ]),
        source,
    )?;
    let report: Value = serde_json::from_str(&outcome.stdout).context(outcome.stderr)?;
    let mut failing = vec![Kernels::new(); targets.len()];
    let mut problems = Vec::new();
    for diagnostic in report["diagnostics"].as_array().into_iter().flatten() {
        let line = diagnostic["line"].as_u64().unwrap_or(0) as usize;
        let (Some(kernel), true) = (probes.kernel_at(line), diagnostic["severity"] == "error")
        else {
            let text = source
                .lines()
                .nth(line.saturating_sub(1))
                .unwrap_or_default();
            problems.push(format!("{}: {text}", diagnostic["message"]));
            continue;
        };
        let Some(broken) = diagnostic["targets"].as_array() else {
            bail!("a diagnostic without targets: {diagnostic}");
        };
        for (target, kernels) in targets.iter().zip(&mut failing) {
            if broken.contains(&Value::from(*target)) {
                kernels.insert(kernel);
            }
        }
    }
    expect_none(&problems).context("warplens check leaves calls undecided")?;
    Ok(failing)
}

pub fn run(options: &Options) -> Result<()> {
    let functions = probe::callable();
    let probes = Probes::new(&functions);
    let mut targets: Vec<_> = TARGETS.split(' ').collect();
    if options.full {
        targets.extend(MORE_TARGETS.split(' '));
    }
    let in_kernels = probes.source(|_| true);
    let in_unused_functions = uncalled(&in_kernels);
    let our_failures = check(&probes, &in_kernels, &targets)?;
    let our_undeclared = check(&probes, &in_unused_functions, &targets)?;

    let indices: Vec<_> = (0..targets.len()).collect();
    let compare = |&index: &usize| -> Result<Vec<String>> {
        let arch = targets[index];
        let differences = |ours: &Kernels, theirs: &Kernels, place: &str| -> Vec<String> {
            let describe = |&kernel: &usize| {
                let verdict = if theirs.contains(&kernel) {
                    "fails"
                } else {
                    "builds"
                };
                format!(
                    "{} {verdict} with nvcc for {arch}, {place}",
                    functions[kernel]
                )
            };
            ours.symmetric_difference(theirs).map(describe).collect()
        };
        let (_, mut failures) = compile(&probes, &in_unused_functions, arch)?;
        let mut problems = differences(&our_undeclared[index], &failures, "uncalled");
        if options.full || index < 2 {
            let declared = probes.source(|kernel| !failures.contains(&kernel));
            let (ptx, rejected) = compile(&probes, &declared, arch)?;
            ensure!(
                rejected.is_empty(),
                "nvcc rejects {rejected:?} only in kernels"
            );
            failures.extend(rejected_by_ptxas(&ptx, arch)?);
            problems.extend(differences(&our_failures[index], &failures, "in a kernel"));
        }
        Ok(problems)
    };
    let problems: Vec<_> = parallel_map(&indices, compare)
        .into_iter()
        .collect::<Result<_>>()?;
    println!("{} functions on {} targets", functions.len(), targets.len());
    expect_none(&problems.concat())
}
