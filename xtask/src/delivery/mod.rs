//! Tries warplens the way it reaches its users: installed, in editors, and in a browser.

pub mod crates;
mod editors;
mod installs;
mod recipes;
mod review;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::suite::{self, Task};
use crate::tools::{self, project_root};

#[rustfmt::skip]
const TASKS: &[Task] = &[
    ("sarif", "reports are valid against the SARIF 2.1.0 schema", review::sarif),
    ("neovim", "headless Neovim shows, explains and fixes a finding", editors::neovim),
    ("vscode", "the packaged extension does the same in code-server; --full renews the screenshot", editors::vscode),
    ("pages", "both HTML pages work in Chromium", editors::pages),
    ("recipes", "the manual's recipes work, with CMake and nvcc", recipes::without_pytorch),
    ("pytorch", "so does the one for a PyTorch extension, with no toolkit", recipes::with_pytorch),
    ("git", "`cargo install --locked --git` gives a program that needs no checkout", installs::from_git),
    ("wheel", "so does `pip install` of the wheel", installs::from_wheel),
    ("crates", "the packaged crates build the library examples", crates::verify),
];

pub fn run(args: &[String]) -> Result<()> {
    suite::run(TASKS, args)
}

/// Cargo in `folder`. Every build shares the checkout's target folder, for its dependencies.
fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", target_folder());
    command
}

fn target_folder() -> std::path::PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or(project_root().join("target"), Into::into)
}

/// Copies the working tree, without what git ignores.
fn copy_checkout(to: &Path) -> Result<()> {
    let mut git = Command::new("git");
    git.current_dir(project_root());
    let listing = tools::run(git.args(["ls-files", "-z", "-co", "--exclude-standard"]))?;
    for name in listing.into_stdout()?.split_terminator('\0') {
        if project_root().join(name).is_file() {
            copy_file(&project_root().join(name), &to.join(name))?;
        }
    }
    Ok(())
}

fn copy_file(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a file has no folder")?)?;
    fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}
