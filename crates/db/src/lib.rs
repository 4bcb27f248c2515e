//! Every GPU builtin and intrinsic, as the build script expands them from `builtins.def`.
//!
//! A front end finds a [`Builtin`] by name and checks calls against its [`Signature`] and its
//! requirement. A back end asks [`Builtin::lower`] for an [`Operation`] on plain values, and fills
//! in that operation's PTX or LLVM [`Template`]. Neither needs code for any one builtin.
//!
//! Invariants:
//! - This crate never sees a syntax tree.
//! - Nothing happens at start-up. A row is decoded when it is first asked for, and then kept.
//! - The tables were checked when they were built, so nothing here fails on their account.

mod builtin;
mod operation;
mod search;
mod store;

pub use builtin::Builtin;
pub use operation::{Lowering, Operation};
pub use search::has_builtin_prefix;
pub use warplens_def::{
    AddressSpace, Constant, Destination, Effects, Element, InferredSpace, Line, Operand, Param,
    Piece, Pointer, Scalar, Signature, Source, Template, TextureMode, Type, Values,
};
