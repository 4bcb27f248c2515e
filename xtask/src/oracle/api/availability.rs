//! `cargo xtask oracle api`: `warplens check` against nvcc and ptxas, on a call to every function.
//!
//! Each call is judged twice: in a kernel, and in an inline function that nothing calls. The second
//! fails only if the function is undeclared, which tells `__wl_declared` from `__wl_needs`.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::probe::Probes;
use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, assemble, nvcc, parallel_map, warplens};

// Between them, the targets at which availability changes. Only `--full` assembles them all.
const ASSEMBLED: &str = "sm_80";
const COMPILED: &str = "sm_52 sm_53 sm_60 sm_61 sm_70 sm_75 sm_90 sm_100";
const MORE: &str = "sm_50 sm_72 sm_86 sm_89 sm_90a sm_100a sm_101 sm_110f sm_120 sm_120a";

type Kernels = BTreeSet<usize>;

/// nvcc's PTX, or the kernels that it rejects.
pub(super) fn compile(
    probes: &Probes,
    source: &str,
    arch: &str,
    flags: &[&str],
) -> Result<(String, Kernels)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("api.cu"), source)?;
    let outcome = tools::run(
        nvcc(Cuda::newest_for(arch))?
            .current_dir(&folder)
            .arg(format!("-arch={arch}"))
            .args(flags)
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

/// The kernels for which `warplens check` reports an error.
pub(super) fn check(probes: &Probes, source: &str, arch: &str) -> Result<Kernels> {
    let mut command = warplens()?;
    command.args(["check", "-", "--all", "--format", "json", "--arch", arch]);
    let outcome = tools::run_with_input(&mut command, source)?;
    let report: Value = serde_json::from_str(&outcome.stdout).context(outcome.stderr)?;
    let (mut failing, mut problems) = (Kernels::new(), Vec::new());
    for diagnostic in report["diagnostics"].as_array().into_iter().flatten() {
        let line = diagnostic["line"].as_u64().unwrap_or(0) as usize;
        match probes.kernel_at(line) {
            Some(kernel) if diagnostic["severity"] == "error" => _ = failing.insert(kernel),
            Some(kernel) => problems.push(format!(
                "{}: {}",
                probes.functions[kernel], diagnostic["message"]
            )),
            None => problems.push(diagnostic["message"].to_string()),
        }
    }
    expect_none(&problems).with_context(|| format!("warplens check is undecided for {arch}"))?;
    Ok(failing)
}

fn compare(arch: &str, with_ptxas: bool, options: &Options) -> Result<Vec<String>> {
    let probes = Probes::new(arch, options.full)?;
    let differences = |source: &str, theirs: &Kernels, place: &str| -> Result<Vec<String>> {
        let describe = |&kernel: &usize| {
            let verdict = if theirs.contains(&kernel) {
                "fails"
            } else {
                "builds"
            };
            format!(
                "{} {verdict} with nvcc for {arch}, {place}",
                probes.functions[kernel]
            )
        };
        let ours = check(&probes, source, arch)?;
        Ok(ours.symmetric_difference(theirs).map(describe).collect())
    };
    let in_kernels = probes.source(|_| true);
    let uncalled = in_kernels.replace("extern \"C\" __global__", "inline __device__");
    let (_, mut failures) = compile(&probes, &uncalled, arch, &[])?;
    let mut problems = differences(&uncalled, &failures, "uncalled")?;
    if with_ptxas {
        let declared = probes.source(|kernel| !failures.contains(&kernel));
        let (ptx, rejected) = compile(&probes, &declared, arch, &[])?;
        ensure!(
            rejected.is_empty(),
            "for {arch}, nvcc rejects only in kernels: {}",
            String::from_iter(
                rejected
                    .iter()
                    .map(|&it| format!("\n{}", probes.functions[it]))
            )
        );
        failures.extend(rejected_by_ptxas(&ptx, arch)?);
        problems.extend(differences(&in_kernels, &failures, "in a kernel")?);
    }
    println!(
        "{arch}: {} functions, {} fail",
        probes.functions.len(),
        failures.len()
    );
    Ok(problems)
}

pub fn run(options: &Options) -> Result<()> {
    let mut targets: Vec<_> = ASSEMBLED.split(' ').map(|arch| (arch, true)).collect();
    targets.extend(COMPILED.split(' ').map(|arch| (arch, options.full)));
    if options.full {
        targets.extend(MORE.split(' ').map(|arch| (arch, true)));
    }
    let problems = parallel_map(&targets, |&(arch, with_ptxas)| {
        compare(arch, with_ptxas, options)
    });
    expect_none(&problems.into_iter().collect::<Result<Vec<_>>>()?.concat())
}
