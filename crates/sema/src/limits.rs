//! The analyser's limits. `docs/limits.md` lists them for users.

/// Statements, instantiations and declarations that wait for other declarations, inside one another.
pub const NESTING: u32 = 16_384;
/// Function instances that each lead to the next.
pub const INSTANTIATION_DEPTH: u32 = 2048;
/// Direct and indirect bases of one class.
pub const BASES: u32 = 16_384;
/// Bytes of stack, which bounds what the limits on depth allow when they multiply.
pub const STACK_IN_USE: usize = crate::STACK_BYTES / 2;
/// Classes, functions and variables in one unit, instantiated ones included.
pub const ENTITIES: usize = 4_000_000;
/// Mebibytes of trees and tables for a small unit, and for the largest.
pub const MEMORY: std::ops::RangeInclusive<usize> = 512..=4096;
/// So many tokens of a unit allow it another mebibyte.
pub const TOKENS_FOR_MEBIBYTE: usize = 256;
/// Arguments in one template parameter pack.
pub const PACK_LENGTH: usize = 65_536;
/// Operations of constant evaluation in one unit.
pub const EVALUATION_STEPS: u64 = 30_000_000;
/// Calls inside one another during constant evaluation.
pub const EVALUATION_DEPTH: u32 = 1024;
/// Bytes of objects that constant evaluation holds at one time.
pub const EVALUATION_BYTES: u64 = 1 << 28;
/// Bytes in one object.
pub const OBJECT_BYTES: u64 = 1 << 36;
/// Pointers, arrays and functions inside one another in one type.
pub const TYPE_DEPTH: u32 = 2048;
