//! Oracles for the preprocessor and the parser, which they call as libraries.

mod macro_programs;
pub mod parser;
pub mod preprocessor;
pub mod real_libraries;

use std::path::PathBuf;

use anyhow::Result;
use warplens_preprocess::{MacroOption, Options};

use crate::tools::corpus::Project;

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
