//! What a command line tells the preprocessor.

use std::path::PathBuf;

use crate::{Language, TargetSet};

#[derive(Clone, Debug)]
pub struct Options {
    pub language: Language,
    /// The year of `-std=`, such as 2020. Without it, the standard of 2017.
    pub standard_year: Option<u16>,
    /// `-iquote`.
    pub quote_dirs: Vec<PathBuf>,
    /// `-I`, then `-isystem`.
    pub include_dirs: Vec<PathBuf>,
    /// `--include`, searched in the working folder and then in `include_dirs`.
    pub forced_includes: Vec<PathBuf>,
    /// `-D` and `-U` in order. They follow the macros of the targets and their toolkits.
    pub macros: Vec<MacroOption>,
    /// The targets that have a builtin of the database, for `__has_builtin`.
    pub has_builtin: fn(&str, &warplens_target::Selection) -> TargetSet,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            language: Language::default(),
            standard_year: None,
            quote_dirs: Vec::new(),
            include_dirs: Vec::new(),
            forced_includes: Vec::new(),
            macros: Vec::new(),
            has_builtin: |_, _| TargetSet::EMPTY,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct MacroOption {
    /// `NAME`, or `NAME(a, b)`.
    pub name: String,
    /// `None` undefines the macro.
    pub value: Option<String>,
    pub targets: TargetSet,
}

impl MacroOption {
    /// The operand of `-D`, for all targets: `NAME` or `NAME=VALUE`.
    pub fn define(operand: &str) -> Self {
        let (name, value) = operand.split_once('=').unwrap_or((operand, "1"));
        MacroOption {
            name: name.into(),
            value: Some(value.into()),
            targets: TargetSet::ALL,
        }
    }

    /// The operand of `-U`, for all targets.
    pub fn undefine(name: &str) -> Self {
        MacroOption {
            name: name.into(),
            value: None,
            targets: TargetSet::ALL,
        }
    }
}
