//! Oracles for the preprocessor and the parser, which they call as libraries.

mod macro_programs;
pub mod parser;
pub mod preprocessor;

use std::path::{Path, PathBuf};

use anyhow::Result;
use warplens_preprocess::{MacroOption, Options};

use crate::tools::corpus::Project;

/// The files under a folder that have one of the extensions, in order.
pub fn files_under(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path, extensions)?);
        } else if extensions
            .iter()
            .any(|wanted| path.extension() == Some(wanted.as_ref()))
        {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// The options of a project's own build.
fn options_of(project: Project) -> Result<Options> {
    let flags = project.flags()?;
    let operands = |prefix| {
        flags
            .iter()
            .filter_map(move |flag| flag.strip_prefix(prefix))
    };
    Ok(Options {
        include_dirs: operands("-I").map(PathBuf::from).collect(),
        macros: operands("-D").map(MacroOption::define).collect(),
        ..Options::default()
    })
}
