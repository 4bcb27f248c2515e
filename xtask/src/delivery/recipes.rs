//! Runs the commands of `docs/recipes.md`, each recipe in a copy of the example that it names.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{copy_file, editors::search_path};
use crate::suite::Options;
use crate::tools::{self, Cuda, nvcc, peers, project_root};

pub fn without_pytorch(_options: &Options) -> Result<()> {
    let nvcc = PathBuf::from(nvcc(Cuda::V12)?.get_program());
    let programs = [
        peers::cmake()?,
        nvcc.parent().context("no folder")?.to_owned(),
    ];
    run(|recipe| !recipe.contains("PyTorch"), &programs)
}

pub fn with_pytorch(_options: &Options) -> Result<()> {
    run(|recipe| recipe.contains("PyTorch"), &[peers::pytorch()?])
}

fn run(is_wanted: fn(&str) -> bool, programs: &[PathBuf]) -> Result<()> {
    let page = fs::read_to_string(project_root().join("docs/recipes.md"))?;
    let recipes = Vec::from_iter(page.split("\n## ").skip(1).filter(|it| is_wanted(it)));
    ensure!(!recipes.is_empty(), "the page has no such recipe");
    for recipe in recipes {
        let between = |start, end| {
            recipe
                .split(start)
                .nth(1)
                .and_then(|it| it.split(end).next())
        };
        let example = between("example](../", ")").context("a recipe names no example")?;
        let script = between("```sh\n", "```").context("a recipe has no commands")?;
        let copy = tempfile::TempDir::with_prefix("recipe")?;
        copy_folder(&project_root().join(example), copy.path())?;
        let mut shell = Command::new("sh");
        shell.current_dir(&copy).env("PATH", search_path(programs)?);
        let outcome = tools::run(shell.args(["-exc", script]))?;
        ensure!(
            outcome.success,
            "in {example}:\n{}{}",
            outcome.stdout,
            outcome.stderr
        );
        println!("{example}: {} commands", script.lines().count());
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true if entry.file_name() == "target" => {}
            true => copy_folder(&entry.path(), &to.join(entry.file_name()))?,
            false => copy_file(&entry.path(), &to.join(entry.file_name()))?,
        }
    }
    Ok(())
}
