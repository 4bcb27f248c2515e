//! Runs PTX on the CPU, so that tests can check what kernels compute without a GPU.
//!
//! The simulator shares no code with the compiler, and the oracle proves it on NVRTC's PTX, so
//! the two cannot share a misreading of the manual. It promises a program only what the manual
//! does: variables have gaps between them and just their declared alignment, the state spaces
//! share no address, unwritten storage holds junk, and lanes do not run in lockstep.
//!
//! It does not model weak memory ordering, the fusing of `mul` and `add` that ptxas may do,
//! textures, tensor cores, bulk copies or most video instructions; reaching one of those is
//! [`Kind::Unsupported`]. `.approx` results are rounded to nearest, so a GPU's last bits differ.
//!
//! [`Launch`] runs a kernel from a launch line. [`Machine`] is the layer below it.

mod code;
mod decode;
mod error;
mod float;
mod kernel;
mod launch;
mod memory;
mod random;
mod read;
mod results;
mod run;
mod types;

pub use code::Module;
pub use error::{Error, Kind, Result};
pub use kernel::TestKernel;
pub use launch::Launch;
pub use random::Random;
pub use results::Results;
pub use run::{Machine, Schedule, Shape};
