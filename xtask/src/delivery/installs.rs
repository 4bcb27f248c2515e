//! Installs the program outside the checkout, and uses it there. Without `--full` the builds are
//! unoptimised, which tests the same packaging in a fraction of the time.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{cargo, copy_checkout, copy_file, target_folder};
use crate::suite::Options;
use crate::tools::{self, clients, peers, project_root, step};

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
    let profile = if options.full { "release" } else { "dev" };
    let mut build = peers::pip_wheel()?;
    build.env("CARGO_TARGET_DIR", target_folder());
    build.env(
        "MATURIN_PEP517_ARGS",
        format!("--locked --profile={profile}"),
    );
    step(build.arg("--wheel-dir").arg(&wheels).arg(project_root()))?;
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
    try_out(&programs.join("warplens"), scratch.path())?;
    try_cccl_extra(&programs, &wheel.path(), scratch.path())?;
    match cfg!(target_os = "linux") {
        true => try_clients(&programs.join("warplens"), scratch.path(), options),
        false => Ok(()),
    }
}

/// The program must find both releases of CCCL, though its environment is not active.
fn try_cccl_extra(programs: &Path, wheel: &Path, folder: &Path) -> Result<()> {
    let mut pip = Command::new(programs.join("pip"));
    pip.args(["install", "--quiet", "--disable-pip-version-check"]);
    step(pip.arg(format!("{}[cccl]", wheel.display())))?;
    fs::write(folder.join("each.cu"), "#include <thrust/for_each.h>\n")?;
    let mut check = Command::new(programs.join("warplens"));
    check.current_dir(folder);
    check.args([
        "check",
        "each.cu",
        "--arch",
        "sm_70,sm_90",
        "--format",
        "json",
    ]);
    let report = tools::run(&mut check)?.into_stdout()?;
    for headers in ["cuda_cccl", "cu13"] {
        ensure!(
            report.contains(headers),
            "{headers} was not read:\n{report}"
        );
    }
    Ok(())
}

/// NVRTC's clients, through `warplens jit`. Without `--full`, only NVIDIA's own.
fn try_clients(program: &Path, folder: &Path, options: &Options) -> Result<()> {
    for client in clients::CLIENTS
        .iter()
        .filter(|&&it| options.full || it == "cuda_python")
    {
        let folder = folder.join(client);
        fs::create_dir(&folder)?;
        clients::run_client(program, client, &folder, false)?
            .0
            .into_stdout()?;
    }
    if options.full {
        let source = folder.join("cudarc");
        for file in ["Cargo.toml", "src/main.rs"] {
            copy_file(
                &project_root().join("xtask/clients/cudarc").join(file),
                &source.join(file),
            )?;
        }
        step(cargo(&source).args(["build", "--quiet"]))?;
        let mut client = Command::new(program);
        client.env("XDG_CACHE_HOME", folder).arg("jit");
        let ptx =
            tools::run(client.arg(target_folder().join("debug/cudarc-client")))?.into_stdout()?;
        ensure!(
            ptx.contains("warplens") && ptx.contains(".entry wave("),
            "cudarc got:\n{ptx}"
        );
    }
    Ok(())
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
