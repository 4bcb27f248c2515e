//! Installs, finds and calls the reference compilers, and warplens itself.
//!
//! Each accessor installs its tool on first use, under `$WARPLENS_TOOLS` (by default
//! `~/.cache/warplens-tools`). No GPU or driver is needed. An `Err` means that a tool could not
//! run; a tool that rejects its input returns an [`Outcome`] that says so.

pub mod candle;
pub mod clients;
pub mod corpus;
mod cuda;
mod files;
mod hip;
mod install;
mod nvrtc;
mod parallel;
pub mod peers;
mod process;
mod releases;
mod source;
mod warplens;

use std::process::Command;

use anyhow::Result;

pub use cuda::{Cuda, assemble, assemble_for, config_with, disassemble, nvcc, ptxas};
pub use files::files_under;
pub use hip::{hip_device_header, hip_headers};
pub use nvrtc::{Nvrtc, nvrtc};
pub use parallel::parallel_map;
pub use process::{Outcome, run, run_with_input, step};
pub use releases::{
    all_releases, cccl_include, preprocess_toolkit, release_requirement, toolkit_includes,
    toolkits_with_headers, toolkits_with_ptxas,
};
pub use source::Source;
pub use warplens::{
    build_program, compile_source, project_root, warplens, warplens_library, warplens_path,
};

/// [`llvm`] or [`older_llvm`].
pub type Llvm = fn(&str) -> Result<Command>;

/// A program of LLVM 22, such as `clang`, `llc` or `opt`.
pub fn llvm(program: &str) -> Result<Command> {
    install::llvm()?;
    Ok(Command::new(format!("{program}-22")))
}

/// A program of LLVM 19, which still has gfx940 and gfx941.
pub fn older_llvm(program: &str) -> Result<Command> {
    install::older_llvm()?;
    Ok(Command::new(format!("{program}-19")))
}

/// Python, with mpmath on its path.
pub fn python_with_mpmath() -> Result<Command> {
    let folder = install::folder("mpmath", |folder| {
        process::step(
            install::pip("install")
                .arg("--target")
                .arg(folder)
                .arg("mpmath==1.3.0"),
        )
    })?;
    let mut command = Command::new("python3");
    command.env("PYTHONPATH", folder);
    Ok(command)
}

/// `cargo xtask install`.
pub fn install_all(_args: &[String]) -> Result<()> {
    install::llvm()?;
    for cuda in Cuda::ALL {
        println!("{}", install::wheels(cuda)?.display());
    }
    println!("{}", install::nvcc_12()?.display());
    Ok(())
}
