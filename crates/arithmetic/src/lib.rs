//! Operations on constants, for sema's constant expressions and for the optimiser alike.
//!
//! Invariants:
//! - It knows widths and formats, but no language. What C leaves undefined and what a GPU does with
//!   a NaN are its callers' business.
//! - Every floating-point result is rounded once, to nearest.

mod float;
mod int;
mod op;

pub use float::Float;
pub use int::Int;
pub use op::{BinaryOp, Condition, UnaryOp};
