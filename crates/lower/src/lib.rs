//! Turns the typed tree into IR.
//!
//! This is where C++ ends: object lifetimes, class layout, Itanium names and nvcc's way of passing
//! parameters are all decided here.
//!
//! Invariants:
//! - It never sees the command line or a file, and runs neither a pass nor a printer.
//! - What cannot be translated is an [`Error`] in the user's own source, never other code. Only a
//!   [`Sketch`], which is never printed, has gaps.
//! - Every local starts as a stack slot. Putting it in registers is the optimiser's job.

mod abi;
mod body;
mod mangle;
mod named;
mod sketch;
mod unit;

use warplens_preprocess::Span;
use warplens_target::Config;

pub use named::{NAME_HOLDER, named_symbols};
pub use sketch::{Question, Sketch, Watched};
pub use unit::Unit;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub config: Config,
    /// Export every external function and import those that are not defined, as `-rdc` and C do.
    pub relocatable: bool,
}

/// Something that cannot be translated.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error {
    pub span: Span,
    pub message: String,
}
