//! Bounds on what one unit may cost. `docs/limits.md` lists them for users.

/// Bytes in one file.
pub const FILE_BYTES: usize = 64 << 20;
/// Tokens in one file, and in one unit after preprocessing.
pub const TOKENS: usize = 8_000_000;
/// Files that are open at once through `#include`.
pub const INCLUDE_DEPTH: usize = 200;
/// Macro calls nested in each other's arguments, and brackets and operators nested in an `#if`.
pub const NESTING: usize = 256;
/// Tokens copied, and bytes pasted or quoted, for one outermost macro call.
pub const EXPANSION_WORK: usize = 8_000_000;
/// The same for a whole unit, with the tokens of each file counted whenever it is included.
pub const UNIT_WORK: usize = 100_000_000;
/// Errors in one unit.
pub const ERRORS: usize = 10_000;
