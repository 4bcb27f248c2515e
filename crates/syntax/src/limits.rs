//! Bounds that keep recursive walks of the tree within the stack. `docs/limits.md` lists them.

/// Brackets, blocks, unary operators and template arguments, nested in each other.
pub const NESTING: usize = 1_000;

/// The links of a chain such as `a + b + c` or `else if`. A level of nesting counts as ten.
pub const TREE_DEPTH: usize = 10_000;
