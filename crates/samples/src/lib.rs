//! Generated input for testing the compiler, shared by `cargo test` and the oracles.
//!
//! Everything follows from a seed and is the same on every platform, so results can be recorded.
//! This crate writes source and runs PTX. It never calls a compiler.

pub mod kernel;
pub mod math;
