//! Reads the builtin tables and expands their families. `builtins.def` describes the format.
//!
//! Invariants:
//! - This crate never knows the front end: `lang-c` reads the prototypes.
//! - Every mistake in a table is an [`Error`] with a file and a line. So whatever [`read`] returns
//!   can be used without further checks.
//! - Files arrive through a callback; nothing here does I/O.

mod clauses;
mod family;
mod forward;
mod llvm;
mod model;
mod prototype;
mod reader;
mod row;
mod table;
mod template;
mod text;
mod types;
mod values;

pub use family::Error;

pub use model::{
    Code, Definition, Destination, Effects, Element, InferredSpace, Intrinsic, Llvm, Operand,
    Recipe, Source, TextureMode, Variant,
};
pub use reader::{ROOT_FILE, read};
pub use table::name_hash;
pub use template::{Line, Piece, Template};
pub use types::{AddressSpace, Param, Pointer, Scalar, Signature, Type};
pub use values::{Constant, Values};
