//! Development tasks: oracles, benchmarks and generators.
//!
//! Only this crate calls the reference compilers, so `cargo test` needs none of them. It drives
//! warplens through its binary, as a user does, which also keeps it quick to build.

pub mod bench;
pub mod cccl_names;
pub mod corpus;
pub mod delivery;
pub mod expand;
pub mod fuzz;
pub mod gpu;
pub mod host_api;
pub mod oracle;
pub mod suite;
pub mod tools;
