//! The kernels of tests/kernels, through NVRTC.

use std::fs;

use anyhow::{Result, ensure};
use warplens_sim::TestKernel;

use crate::suite::{Options, expect_none};
use crate::tools::{nvrtc, parallel_map, project_root};

const ARCH: &str = "sm_90";

fn kernels() -> Result<Vec<TestKernel>> {
    Ok(TestKernel::all(&project_root().join("tests/kernels"))?)
}

/// Holds each way to build each kernel against the record. `build` gives `None` to skip a kernel.
fn check_all<W: Sync + std::fmt::Debug>(
    ways: &[W],
    build: impl Fn(&TestKernel, &W) -> Result<Option<String>> + Sync,
) -> Result<()> {
    let kernels = kernels()?;
    let pairs = kernels
        .iter()
        .flat_map(|k| ways.iter().map(move |way| (k, way)));
    let outcomes = parallel_map(&pairs.collect::<Vec<_>>(), |&(kernel, way)| {
        let check = || match build(kernel, way)? {
            Some(ptx) => anyhow::Ok(kernel.check(&ptx).map(|()| 1)?),
            None => Ok(0),
        };
        check().map_err(|error| format!("{} {way:?}: {error:#}", kernel.name))
    });
    let right: usize = outcomes.iter().flatten().sum();
    println!("{right} builds of {} kernels are right", kernels.len());
    expect_none(
        &outcomes
            .into_iter()
            .filter_map(Result::err)
            .collect::<Vec<_>>(),
    )
}

/// Proves the simulator. NVRTC's three builds use different instructions for the same source:
/// `-G` keeps every call and variable, and sm_75 emulates bfloat16, fp8 and warp reductions.
pub fn simulator(_: &Options) -> Result<()> {
    let ways: [(&str, &[&str]); 3] = [(ARCH, &[]), (ARCH, &["-G"]), ("sm_75", &[])];
    check_all(&ways, |kernel, &(arch, options)| {
        if arch != ARCH && kernel.name.starts_with("sm90_") {
            return Ok(None);
        }
        Ok(Some(nvrtc(&kernel.source, arch, options)?.into_stdout()?))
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
