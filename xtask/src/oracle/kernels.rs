//! The kernels of tests/kernels, through NVRTC and through warplens.

use std::fs;

use anyhow::{Result, ensure};
use warplens_sim::TestKernel;

use crate::suite::{Options, expect_none};
use crate::tools::{
    Cuda, assemble, compile_source, llvm, nvrtc, parallel_map, project_root, run_with_input,
};

const ARCH: &str = "sm_90";
const OLDER_ARCH: &str = "sm_75";

fn kernels() -> Result<Vec<TestKernel>> {
    Ok(TestKernel::all(&project_root().join("tests/kernels"))?)
}

/// Builds each kernel in each way, which is a target and options, and holds it against its record.
fn check_all(
    ways: &[(&str, &[&str])],
    build: impl Fn(&TestKernel, &str, &[&str]) -> Result<String> + Sync,
) -> Result<()> {
    let kernels = kernels()?;
    let builds: Vec<_> = (kernels.iter())
        .flat_map(|kernel| ways.iter().map(move |way| (kernel, way)))
        .filter(|(kernel, (arch, _))| *arch == ARCH || !kernel.name.starts_with("sm90_"))
        .collect();
    let outcomes = parallel_map(&builds, |&(kernel, &(arch, options))| {
        let outcome = build(kernel, arch, options).and_then(|ptx| Ok(kernel.check(&ptx)?));
        Some(format!(
            "{} for {arch} {options:?}: {:#}",
            kernel.name,
            outcome.err()?
        ))
    });
    let problems: Vec<_> = outcomes.into_iter().flatten().collect();
    println!(
        "{} of {} builds of {} kernels are right",
        builds.len() - problems.len(),
        builds.len(),
        kernels.len()
    );
    expect_none(&problems)
}

/// Proves the simulator. NVRTC's three builds use different instructions for the same source:
/// `-G` keeps every call and variable, and sm_75 emulates bfloat16, fp8 and warp reductions.
/// Those two need `--full`.
pub fn simulator(options: &Options) -> Result<()> {
    let ways: [(&str, &[&str]); 3] = [(ARCH, &[]), (ARCH, &["-G"]), (OLDER_ARCH, &[])];
    let ways = if options.full { &ways[..] } else { &ways[..1] };
    check_all(ways, |kernel, arch, options| {
        nvrtc(&kernel.source, arch, options)?.into_stdout()
    })
}

/// Holds what warplens makes of the kernels against ptxas and the records, by every road.
pub fn compiled(_: &Options) -> Result<()> {
    let ways: [(&str, &[&str]); 4] = [
        (ARCH, &[]),
        (ARCH, &["-O0"]),
        (ARCH, &["--emit=llvm"]),
        (OLDER_ARCH, &[]),
    ];
    check_all(&ways, |kernel, arch, options| {
        let mut ptx = compile_source(&kernel.source, arch, options)?.into_stdout()?;
        if options == ["--emit=llvm"] {
            // llc does not raise `.version` for what inline PTX needs.
            let flags = [&format!("-mcpu={arch}"), "-mattr=+ptx88"];
            ptx = run_with_input(llvm("llc")?.args(flags), &ptx)?.into_stdout()?;
        }
        assemble(Cuda::V13, &ptx, arch, &["-O0"])?.0.into_stdout()?;
        Ok(ptx)
    })
}

/// `cargo xtask record`.
pub fn record(names: &[String]) -> Result<()> {
    let mut kernels = kernels()?;
    kernels.retain(|kernel| names.is_empty() || names.contains(&kernel.name));
    ensure!(
        kernels.len() >= names.len(),
        "not all of {names:?} are in tests/kernels"
    );
    for kernel in kernels {
        println!("{}", kernel.name);
        let ptx = nvrtc(&kernel.source, ARCH, &[])?.into_stdout()?;
        fs::write(&kernel.record, kernel.run(&ptx)?.record())?;
    }
    if names.is_empty() {
        super::random::record()?;
    }
    Ok(())
}
