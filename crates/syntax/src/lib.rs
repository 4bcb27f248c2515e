//! The CUDA C++ syntax tree and parser.

pub mod ast;
mod names;

pub use names::{NameKind, Names};
