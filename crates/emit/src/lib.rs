//! Prints the IR as PTX, or as LLVM IR for NVPTX and AMDGPU.
//!
//! Invariants:
//! - The module has been through `warplens_ir::passes::run`.
//! - No builtin has code of its own here: its text comes from its row in the database.
//! - What cannot be printed for the target is an [`Error`] with a place, never other code.

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        let _ = write!($out, $($format)*);
    }};
}

mod llvm;
mod needs;
mod ptx;

use warplens_ir::Loc;
use warplens_target::Config;

pub use llvm::llvm;
pub use ptx::ptx;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub config: Config,
    /// Write `config.ptx` as the version, in place of the lowest that the code needs.
    pub exact_version: bool,
    /// Write `.file` and `.loc` directives.
    pub line_info: bool,
    /// Write each line of source as a comment before its code.
    pub interleave_source: bool,
    pub locate: &'a dyn Fn(Loc) -> Option<SourceLine>,
}

/// A place in the user's source. Lines and columns start at 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub path: String,
    pub line: u32,
    pub column: u32,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub loc: Loc,
    pub message: String,
}

impl SourceLine {
    /// The text, fit to follow a comment marker: both assemblers want one line of ASCII.
    fn as_comment(&self) -> String {
        let text = format!("{}:{}  {}", self.path, self.line, self.text.trim());
        let printable = |c: char| {
            if c.is_ascii_graphic() {
                c
            } else if c.is_whitespace() {
                ' '
            } else {
                '?'
            }
        };
        text.chars().map(printable).collect()
    }
}
