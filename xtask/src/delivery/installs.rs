//! Installs the program outside the checkout, and uses it there. Without `--full` the builds are
//! unoptimised, which tests the same packaging in a fraction of the time.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{cargo, copy_checkout, target_folder};
use crate::suite::Options;
use crate::tools::{self, peers, project_root, step};

/// Needs the built-in headers, the builtin tables and the PTX forms.
const KERNEL: &str = r#"
#include <cuda_fp16.h>
extern "C" __global__ void sum(__half *total, const __half *x) {
  asm volatile("prefetch.global.L2 [%0];" :: "l"(x));
  atomicAdd(total, x[__nvvm_read_ptx_sreg_tid_x()]);
}
"#;

pub fn from_git(options: &Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (repository, root) = (
        scratch.path().join("repository"),
        scratch.path().join("root"),
    );
    copy_checkout(&repository)?;
    let git = |args: &str| {
        step(
            Command::new("git")
                .current_dir(&repository)
                .args(args.split(' ')),
        )
    };
    git("init -q -b main")?;
    git("add .")?;
    git("-c user.name=test -c user.email=test@example.invalid commit -q -m snapshot")?;
    let mut install = cargo(scratch.path());
    install.args(["install", "--quiet", "--locked", "warplens", "--git"]);
    install.arg(format!("file://{}", repository.display()));
    step(
        install
            .arg("--root")
            .arg(&root)
            .args((!options.full).then_some("--debug")),
    )?;
    fs::remove_dir_all(&repository)?;
    try_out(&root.join("bin/warplens"), scratch.path())
}

pub fn from_wheel(options: &Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (wheels, environment) = (scratch.path().join("wheels"), scratch.path().join("venv"));
    let mut build = peers::maturin()?;
    build
        .current_dir(project_root())
        .args(["build", "--quiet", "--locked"]);
    build
        .arg("--target-dir")
        .arg(target_folder())
        .arg("--out")
        .arg(&wheels);
    step(build.args(options.full.then_some("--release")))?;
    let wheel = fs::read_dir(&wheels)?
        .next()
        .context("no wheel was built")??;
    step(
        Command::new("python3")
            .args(["-m", "venv"])
            .arg(&environment),
    )?;
    let programs = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let mut pip = Command::new(programs.join("pip"));
    pip.args([
        "install",
        "--quiet",
        "--no-index",
        "--disable-pip-version-check",
    ]);
    step(pip.arg(wheel.path()))?;
    try_out(&programs.join("warplens"), scratch.path())
}

fn try_out(program: &Path, folder: &Path) -> Result<()> {
    fs::write(folder.join("sum.cu"), KERNEL)?;
    let run = |args: &str| {
        tools::run(
            Command::new(program)
                .current_dir(folder)
                .args(args.split(' ')),
        )
    };
    let checked = run("check sum.cu --arch sm_60,sm_70 --format short")?;
    ensure!(
        checked.status == Some(1) && checked.stdout.starts_with("sum.cu:5:3: error:"),
        "the installed program misses the finding: {checked:?}"
    );
    let ptx = run("compile sum.cu --arch sm_70")?.into_stdout()?;
    ensure!(ptx.contains(".entry sum("), "no kernel in:\n{ptx}");
    Ok(())
}
