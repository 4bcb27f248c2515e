//! The CUDA C++ syntax tree and parser. GNU C is a mode of it.
//!
//! The parser is hand-written recursive descent, driven by sema one declaration at a time, so that
//! [`Names`] knows all that came before. Where it does not, the parser goes by the shape of the
//! tokens.
//!
//! Invariants:
//! - Parsing never fails as a whole. What cannot be read becomes an [`ast::Unreadable`] that covers
//!   one declaration or statement.
//! - No tree is deeper than [`limits::TREE_DEPTH`], and time is linear in the number of tokens.
//! - This crate knows nothing of targets, files or types.

pub mod ast;
pub mod dump;
mod grammar;
pub mod limits;
mod names;
mod outline;
mod parser;

pub use grammar::Packing;
pub use names::{NameKind, Names, NoNames};
pub use outline::{Outline, Shape, constructor_body_length};
pub use parser::Parser;
