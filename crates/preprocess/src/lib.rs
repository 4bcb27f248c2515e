//! Source files, tokens and the preprocessor.

mod span;
pub mod sym;
mod symbol;
mod token;

pub use span::{FileId, HeaderId, Span};
pub use symbol::Symbol;
pub use token::{Token, TokenKind};
