//! `cargo xtask host-api`: measures the runtime and driver API of each release, and writes the
//! headers in `crates/headers/include/__wl/measured`.
//!
//! Only names, types and values are kept. [`release`] preprocesses one release, [`read`] turns its
//! tokens into [`item`]s, [`merge`] notes which releases have each, and [`write`] prints them.

mod item;
mod merge;
mod read;
mod release;
mod write;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use warplens_target::Toolkit;

use crate::tools::{parallel_map, project_root, toolkits_with_headers};
use release::PARTS;

/// Each generated file's path and text.
fn measure() -> Result<Vec<(PathBuf, String)>> {
    let toolkits: Vec<Toolkit> = toolkits_with_headers().collect();
    let releases = parallel_map(&toolkits, |&toolkit| release::read(toolkit));
    let releases = releases.into_iter().collect::<Result<Vec<_>>>()?;
    let folder = project_root().join("crates/headers/include/__wl/measured");
    let mut files = Vec::new();
    for (index, part) in PARTS.iter().enumerate() {
        let items = merge::merge(releases.iter().map(|parts| &parts[index][..]));
        for (name, text) in write::files(part, &items) {
            files.push((folder.join(name), text));
        }
    }
    Ok(files)
}

pub fn generate(args: &[String]) -> Result<()> {
    let only_checks = args.iter().any(|arg| arg == "--check");
    for (path, text) in measure()? {
        if only_checks {
            let stale = format!("{} is stale: run `cargo xtask host-api`", path.display());
            ensure!(fs::read_to_string(&path)? == text, stale);
        } else {
            fs::write(path, text)?;
        }
    }
    Ok(())
}
