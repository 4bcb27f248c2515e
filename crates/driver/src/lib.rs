//! Runs warplens over files and projects: options, target classes, caches and threads.
//!
//! A [`Project`] says how each file is built, and a [`Session`] checks or compiles those units.
//!
//! Invariants:
//! - Nothing here knows a terminal, an output format or the language server protocol.
//! - Results have one order, whatever the number of threads.
//! - A panic in the analysis costs one target class of one unit, which is then undetermined.

mod absent;
mod analysed;
pub mod baseline;
mod cache;
pub mod catalog;
mod classes;
mod command_findings;
mod compile;
pub mod coverage;
mod editing;
mod error;
mod fixing;
mod gathered;
pub mod inference;
mod libraries;
pub mod memory;
mod missing_headers;
mod names;
pub mod options;
pub mod paths;
mod preambles;
pub mod project;
mod report;
pub mod rtc;
mod schedule;
mod session;
mod stages;
pub mod support;
mod uninstantiated;
mod workers;

pub use cache::Cache;
pub use compile::{CompileOptions, Compiled, Emit};
pub use error::Error;
pub use fixing::{FixOptions, Fixed, FixedFile};
pub use libraries::toolkit_folders;
pub use options::flags::{CompilerKind, Flags, MathFlags, language_named, standard_named};
pub use project::{DatabaseChoice, Inputs, Project, ProjectOptions, SettingsChoice, Unit};
pub use report::{
    Baselined, Cause, Diagnostic, Document, Edit, Fix, Group, KernelReport, Library, Note, Place,
    Position, Report, UnitReport, Verdicts,
};
pub use session::Session;
pub use warplens_diagnostic::{Code, Severity, Verdict};
pub use warplens_preprocess::{Language, MacroOption, decode};
pub use warplens_sema::MathOptions;
pub use workers::catch_panic;
