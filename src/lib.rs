//! Checks GPU source against every target at once, and translates CUDA to PTX and LLVM IR.
//!
//! Both jobs work on text in memory, and need no CUDA toolkit, no LLVM and no GPU, so a `build.rs`
//! can make its PTX anywhere. Depend on this crate with `default-features = false` to leave out the
//! command line.
//!
//! ```
//! use warplens::{Options, Verdict};
//!
//! let source = r#"
//!     extern "C" __global__ void dot(int *sum, int a, int b) { *sum = __dp4a(a, b, *sum); }
//! "#;
//!
//! let report = warplens::check("dot.cu", source, &Options::new().arch("sm_60,sm_61"))?;
//! assert_eq!(report.units[0].verdicts.with(Verdict::Fails).to_string(), "sm_60");
//! assert_eq!(report.diagnostics[0].place.start().line, 2);
//!
//! let ptx = warplens::compile("dot.cu", source, &Options::new().arch("sm_61"))?;
//! assert!(ptx.text.contains(".entry dot("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod options;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

pub use options::Options;
pub use warplens_driver::{
    Baselined, Cause, Code, Diagnostic, Document, Edit, Emit, Error, Fix, Group, KernelReport,
    Language, Library, MathOptions, Note, Place, Position, Report, Severity, UnitReport, Verdict,
    Verdicts,
};
pub use warplens_target::{PtxVersion, Requirement, Target, TargetSet, Toolkit};

/// Says what each of the chosen targets makes of `source`.
///
/// `name` stands in diagnostics, its extension gives the language, and quoted includes are looked
/// for beside it. No such file need exist, and no `warplens.toml` is read.
///
/// # Errors
/// Only if the options are wrong. What is wrong with the source is in the report.
pub fn check(name: impl AsRef<Path>, source: &str, options: &Options) -> Result<Report, Error> {
    let (session, unit) = options.open(name.as_ref(), source)?;
    session.check_units(&[unit])
}

/// Translates `source` for the one target of the options, after the same checks as [`check`].
///
/// # Errors
/// If the options are wrong, or the source does not build for the target or cannot be translated.
pub fn compile(
    name: impl AsRef<Path>,
    source: &str,
    options: &Options,
) -> Result<Output, CompileError> {
    let (session, unit) = options.open(name.as_ref(), source)?;
    let compiled = session.compile(&unit, &options.compile)?;
    let report = compiled.report;
    let Some(text) = compiled.output else {
        return Err(CompileError::Source(report.diagnostics));
    };
    Ok(Output {
        text,
        lowered_names: compiled.lowered_names.into_iter().collect(),
        warnings: report.diagnostics,
        files: report.units.into_iter().flat_map(|it| it.files).collect(),
    })
}

/// What [`compile`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// PTX or LLVM IR.
    pub text: String,
    /// The symbol of each [name expression](Options::name_expression).
    pub lowered_names: BTreeMap<String, String>,
    /// Such as inline asm that could not be judged, and was passed through.
    pub warnings: Vec<Diagnostic>,
    /// The source and every header that it read, for `cargo::rerun-if-changed`.
    pub files: Vec<PathBuf>,
}

/// Why [`compile`] made nothing.
pub enum CompileError {
    /// The options are wrong.
    Options(Error),
    /// At least one of these is an error.
    Source(Vec<Diagnostic>),
}

impl From<Error> for CompileError {
    fn from(error: Error) -> Self {
        Self::Options(error)
    }
}

/// One line for each diagnostic, as a compiler prints them.
impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Options(error) => error.fmt(f),
            Self::Source(diagnostics) => {
                let lines: Vec<_> = diagnostics.iter().map(ToString::to_string).collect();
                f.write_str(&lines.join("\n"))
            }
        }
    }
}

/// The same as `Display`, since this is what `?` in a build script prints.
impl fmt::Debug for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for CompileError {}
