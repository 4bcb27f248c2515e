//! Turns the typed tree into IR, and has that optimised and printed.
//!
//! This is where C++ ends: object lifetimes, class layout, Itanium names and nvcc's way of passing
//! parameters are all decided here.
//!
//! Invariants:
//! - It never sees the command line or a file.
//! - What cannot be translated is an [`Error`] in the user's own source, never other code.
//! - Every local starts as a stack slot. Putting it in registers is the optimiser's job.

mod abi;
mod body;
mod mangle;
mod unit;

use warplens_ir::{FloatMode, Loc, passes};
use warplens_preprocess::Span;
use warplens_sema::MathOptions;
use warplens_sema::hir::Program;
use warplens_target::Config;

pub use warplens_emit::SourceLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    Ptx,
    Llvm,
    /// warplens's own IR, for people who work on warplens.
    Ir,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub config: Config,
    /// Declare `config.ptx` as the version, in place of the lowest that the code needs.
    pub exact_version: bool,
    pub emit: Emit,
    pub optimize: bool,
    pub math: MathOptions,
    pub line_info: bool,
    /// Print each line of source as a comment before its code.
    pub interleave_source: bool,
    /// Export every external function and import those that are not defined, as `-rdc` and C do.
    pub relocatable: bool,
}

impl Options {
    /// nvcc's defaults.
    pub fn new(config: Config) -> Self {
        Self {
            config,
            exact_version: false,
            emit: Emit::Ptx,
            optimize: true,
            math: MathOptions::default(),
            line_info: false,
            interleave_source: false,
            relocatable: false,
        }
    }
}

/// Something that cannot be translated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub span: Span,
    pub message: String,
}

/// Translates a program that was analysed for code generation. `locate` is called only for line
/// information and interleaved source.
pub fn compile(
    program: &Program,
    options: &Options,
    locate: &dyn Fn(Span) -> Option<SourceLine>,
) -> Result<String, Vec<Error>> {
    let Options { config, math, .. } = *options;
    let anywhere = |message| {
        vec![Error {
            span: Span::NONE,
            message,
        }]
    };
    if options.emit == Emit::Ptx && config.target.is_amd() {
        return Err(anywhere(format!(
            "{} has no PTX; use `--emit llvm`",
            config.target
        )));
    }
    let mut unit = unit::Unit::lower(program, options)?;
    let MathOptions {
        ftz,
        fmad,
        prec_div,
        prec_sqrt,
        fast_math,
    } = math;
    unit.module.float_mode = FloatMode {
        ftz,
        fmad,
        prec_div,
        prec_sqrt,
        fast_math,
    };
    let optimize = options.optimize || unit.needs_folding;
    passes::run(
        &mut unit.module,
        passes::Options {
            optimize,
            verify_each: cfg!(debug_assertions),
        },
    )
    .map_err(|error| anywhere(format!("internal error: {error}")))?;
    unit.name_symbols();
    let printing = warplens_emit::Options {
        config,
        exact_version: options.exact_version,
        line_info: options.line_info,
        interleave_source: options.interleave_source,
        locate: &|loc: Loc| locate(unit.span(loc)),
    };
    let printed = match options.emit {
        Emit::Ptx => warplens_emit::ptx(&unit.module, &printing),
        Emit::Llvm => warplens_emit::llvm(&unit.module, &printing),
        Emit::Ir => Ok(unit.module.to_string()),
    };
    printed.map_err(|errors| {
        distinct(errors.into_iter().map(|error| Error {
            span: unit.span(error.loc),
            message: error.message,
        }))
    })
}

/// One cause is one error, however often it was inlined or instantiated.
fn distinct(errors: impl IntoIterator<Item = Error>) -> Vec<Error> {
    let mut seen = rustc_hash::FxHashSet::default();
    errors
        .into_iter()
        .filter(|error| seen.insert((error.span, error.message.clone())))
        .collect()
}
