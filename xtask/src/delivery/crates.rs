//! Packaging for a registry. A crate may hold only files below its manifest, so a staged copy of
//! the workspace gives each crate the licences, and `warplens-db` the tables.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::{cargo, copy_checkout, copy_file, target_folder};
use crate::suite::Options;
use crate::tools::{self, project_root, step};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// `cargo xtask package`.
pub fn run(_args: &[String]) -> Result<()> {
    let stage = target_folder().join("stage");
    for archive in package(&stage)? {
        println!("{}", archive.display());
    }
    println!(
        "To publish, run `cargo publish --workspace` in {}",
        stage.display()
    );
    Ok(())
}

/// Builds the examples on nothing but the unpacked archives. `--full` includes the one with cudarc.
pub fn verify(options: &Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let root = scratch.path();
    let mut patches = String::from("[patch.crates-io]\n");
    for archive in package(&root.join("stage"))? {
        step(
            Command::new("tar")
                .current_dir(root)
                .arg("xzf")
                .arg(&archive),
        )?;
        let folder = archive.file_stem().unwrap_or_default().to_string_lossy();
        let name = folder.trim_end_matches(&format!("-{VERSION}"));
        patches += &format!("{name} = {{ path = '../{folder}' }}\n");
    }
    for (example, expected) in [("build-script", ".entry saxpy("), ("cudarc", "saxpy")] {
        if example == "cudarc" && !options.full {
            continue;
        }
        let folder = root.join(example);
        fs::rename(root.join("stage/examples").join(example), &folder)?;
        fs::copy(project_root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
        let manifest = manifest.replace(r#"path = "../..", "#, "") + &patches;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        let printed = tools::run(cargo(&folder).args(["run", "--quiet"]))?.into_stdout()?;
        ensure!(printed.contains(expected), "{example} printed:\n{printed}");
    }
    Ok(())
}

/// Gives the paths of the archives.
fn package(stage: &Path) -> Result<Vec<PathBuf>> {
    if stage.exists() {
        fs::remove_dir_all(stage)?;
    }
    copy_checkout(stage)?;
    let database = stage.join("crates/db");
    fs::rename(stage.join("builtins.def"), database.join("builtins.def"))?;
    fs::rename(stage.join("builtins"), database.join("builtins"))?;
    for member in fs::read_dir(stage.join("crates"))? {
        let member = member?.path();
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            copy_file(&stage.join(licence), &member.join(licence))?;
        }
    }
    let output = stage.join("target");
    let mut package = cargo(stage);
    package.args("package --quiet --workspace --no-verify --allow-dirty".split(' '));
    package.args(["--exclude", "xtask", "--exclude", "warplens-samples"]);
    step(package.arg("--target-dir").arg(&output))?;
    let mut archives = Vec::new();
    for entry in fs::read_dir(output.join("package"))? {
        archives.push(entry?.path());
    }
    archives.retain(|path| path.extension().is_some_and(|it| it == "crate"));
    archives.sort();
    Ok(archives)
}
