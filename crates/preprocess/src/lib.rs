//! Source files, tokens and the preprocessor.
//!
//! [`preprocess`] reads a unit once for all targets, and gives one [`Preprocessed`] for each class
//! of targets that see the same tokens. The `engine` module explains how.
//!
//! Invariants:
//! - A target is only a set of macros here, and nothing but [`Sources`] touches files.
//! - A file is read once for each [`Sources`], however many units and threads use it.
//! - Bad input gives an [`Error`] beside the tokens. All work is bounded by the [`limits`].

mod builtin;
mod condition;
mod definition;
mod directive;
mod edit;
mod engine;
mod features;
mod found;
mod header_name;
mod host_pass;
mod known;
mod lexer;
mod library;
pub mod limits;
pub mod literal;
mod moves;
mod options;
mod output;
mod passage;
mod slots;
mod source;
mod span;
pub mod sym;
mod symbol;
mod text;
mod token;
mod unit;

pub use builtin::{BuiltinHeader, BuiltinHeaders, NoBuiltins};
pub use edit::Edit;
pub use engine::{preprocess, preprocess_with_libraries};
pub use known::KnownLibrary;
pub use lexer::tokenize;
pub use library::{DevicePassHeader, Installation, Replaceable};
pub use moves::Moves;
pub use options::{HostCompiler, MacroOption, Options, Subset};
pub use output::{
    Doubt, DoubtCause, Error, ErrorKind, IncludedHeader, Language, MissingInclude, Preprocessed,
    Provenance, Unread,
};
pub use source::{
    Answer, Disk, FileProvider, Glance, NoFiles, Position, Probe, SourceFile, Sources, Stamp,
    decode, with_probes,
};
pub use span::{FileId, HeaderId, Span};
pub use symbol::Symbol;

pub use token::{Token, TokenKind, spell};
pub use unit::Unit;
pub use warplens_target::TargetSet;
