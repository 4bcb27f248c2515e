//! Runs the tests that stand beside each editor's set-up, with the real editor as the client.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::suite::Options;
use crate::tools::{peers, project_root, step, warplens_path};

pub fn neovim(_options: &Options) -> Result<()> {
    let project = sample_project()?;
    let folder = project_root().join("editors/neovim");
    let mut neovim = peers::neovim()?;
    neovim
        .current_dir(project.path())
        .env("PATH", search_path(&[])?);
    neovim
        .args(["--headless", "-n", "-i", "NONE", "-u"])
        .arg(folder.join("warplens.lua"));
    step(neovim.arg("-l").arg(folder.join("test.lua")))
}

pub fn vscode(options: &Options) -> Result<()> {
    let project = sample_project()?;
    install_packages()?;
    step(npm().args(["run", "--silent", "lint"]))?;
    step(npm().args(["run", "--silent", "package"]))?;
    let screenshot = project_root().join("docs/images/editor.png");
    let mut test = browser_test("test:editor", &[peers::code_server()?])?;
    test.env("WARPLENS_BIN", warplens_path()?);
    step(
        test.arg(project.path())
            .args(options.full.then_some(screenshot)),
    )
}

pub fn pages(_options: &Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    install_packages()?;
    step(browser_test("test:pages", &[])?.arg(scratch.path()))
}

/// A copy of `editors/sample`, which the tests may change.
fn sample_project() -> Result<tempfile::TempDir> {
    let copy = tempfile::TempDir::with_prefix("sample")?;
    for entry in fs::read_dir(project_root().join("editors/sample"))? {
        let entry = entry?;
        fs::copy(entry.path(), copy.path().join(entry.file_name()))?;
    }
    Ok(copy)
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(project_root().join("editors/vscode"));
    npm
}

/// Quick when the packages of the lock file are there already.
fn install_packages() -> Result<()> {
    step(npm().args(["install", "--silent", "--no-audit", "--no-fund"]))
}

fn browser_test(script: &str, programs: &[PathBuf]) -> Result<Command> {
    let mut test = npm();
    test.args(["run", "--silent", script, "--"]);
    test.env("CHROMIUM", peers::chromium()?)
        .env("PATH", search_path(programs)?);
    Ok(test)
}

/// The `PATH` with the binary under test, and then `programs`, in front.
pub(super) fn search_path(programs: &[PathBuf]) -> Result<OsString> {
    let own = warplens_path()?
        .parent()
        .map(Path::to_owned)
        .context("no folder")?;
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let folders = [own].into_iter().chain(programs.iter().cloned());
    Ok(std::env::join_paths(
        folders.chain(std::env::split_paths(&inherited)),
    )?)
}
