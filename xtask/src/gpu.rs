//! `cargo xtask gpu`: a folder with which any machine that has NVIDIA's driver compares warplens's PTX
//! with NVRTC's.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use warplens_runner::{Case, Simulator, compare};
use warplens_sim::TestKernel;

use crate::suite::Options;
use crate::tools::{build_program, compile_source, files_under, nvrtc, parallel_map, project_root};

const MAX_BYTES: u64 = 60 << 20;

/// The oldest target that a kernel builds for. The driver compiles its PTX for any later GPU.
fn arch(kernel: &TestKernel) -> &'static str {
    match kernel.name.starts_with("sm90_") {
        true => "sm_90",
        false => "sm_75",
    }
}

fn pack(folder: &Path, with_test_kernels: bool) -> Result<()> {
    for (source, is_timed) in [("tests/kernels", false), ("tests/heavy", true)] {
        let mut kernels = TestKernel::all(&project_root().join(source))?;
        kernels.retain(|_| is_timed || with_test_kernels);
        let written = parallel_map(&kernels, |kernel| {
            let launch = kernel
                .source
                .lines()
                .next()
                .and_then(|it| it.strip_prefix("// launch:"));
            let case = Case {
                name: kernel.name.clone(),
                launch: launch.context("a kernel has no launch line")?.into(),
                is_timed,
                ours: compile_source(&kernel.source, arch(kernel), &[])?.into_stdout()?,
                reference: nvrtc(&kernel.source, arch(kernel), &[])?.into_stdout()?,
            };
            case.write(folder)
        });
        written.into_iter().collect::<Result<()>>()?;
    }
    Ok(())
}

pub fn run(_args: &[String]) -> Result<()> {
    let folder = project_root().join("target/gpu");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    pack(&folder, true)?;
    let runner = folder
        .join("run")
        .with_extension(std::env::consts::EXE_EXTENSION);
    fs::copy(build_program("warplens-runner")?, &runner)?;
    let mut bytes = fs::metadata(&runner)?.len();
    for file in files_under(&folder, &["ptx", "json"])? {
        bytes += fs::metadata(file)?.len();
    }
    ensure!(bytes < MAX_BYTES, "the folder has {bytes} bytes");
    println!(
        "Packed {} ({} MB).",
        folder.display(),
        bytes.div_ceil(1 << 20)
    );
    let status = Command::new(&runner).status()?;
    if status.code() == Some(2) {
        println!("Copy the folder to a machine with an NVIDIA GPU, and start `run` in it.");
        return Ok(());
    }
    ensure!(status.success(), "the compilers do not agree");
    Ok(())
}

/// Packs the heavy kernels, with `--full` all, and compares them in the simulator.
pub fn simulate(options: &Options) -> Result<()> {
    let (folder, mut table) = (tempfile::tempdir()?, Vec::new());
    pack(folder.path(), options.full)?;
    let agree = compare(&Case::read_all(folder.path())?, &mut Simulator, &mut table)?;
    let table = String::from_utf8(table)?;
    ensure!(agree && !table.contains("skipped:"), "{table}");
    println!("{}", table.lines().last().unwrap_or_default());
    Ok(())
}
