//! The binary under test.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};

use super::{Outcome, run_with_input};

pub fn project_root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask is inside the workspace")
}

/// `$WARPLENS_BIN`, or else a release build, which is brought up to date once.
pub fn warplens_path() -> Result<&'static Path> {
    static PATH: OnceLock<Result<PathBuf>> = OnceLock::new();
    let path = PATH.get_or_init(|| match std::env::var_os("WARPLENS_BIN") {
        Some(path) => Ok(std::path::absolute(path)?),
        None => build_program("warplens"),
    });
    path.as_deref().map_err(|error| anyhow!("{error:#}"))
}

/// The NVRTC library, which is built with the program.
pub fn warplens_library() -> Result<PathBuf> {
    Ok(warplens_path()?.with_file_name("libwarplens_nvrtc.so"))
}

/// A warplens command that runs in the project's root.
pub fn warplens() -> Result<Command> {
    let mut command = Command::new(warplens_path()?);
    command.current_dir(project_root());
    Ok(command)
}

/// Runs `warplens compile` on CUDA source. This is the counterpart of [`nvrtc`](super::nvrtc).
pub fn compile_source(source: &str, arch: &str, options: &[&str]) -> Result<Outcome> {
    let mut command = warplens()?;
    command.args(["compile", "-", "--arch", arch]).args(options);
    run_with_input(&mut command, source)
}

/// A release build of a package's program.
pub fn build_program(package: &str) -> Result<PathBuf> {
    let output = Command::new(env!("CARGO"))
        .current_dir(project_root())
        .args(["build", "--quiet", "--release", "--package", package])
        .args(["--package", "warplens-nvrtc"])
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "{package} does not build");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .find_map(|message| Some(message.ok()?["executable"].as_str()?.into()))
        .context("cargo built no executable")
}
