//! Measurements. Each prints the table that docs/measurements.md quotes.

mod code;
mod editing;

use anyhow::Result;

use crate::suite::{self, Task};

#[rustfmt::skip]
const BENCHMARKS: &[Task] = &[
    ("code", "machine code size and registers, against NVRTC and nvcc", code::run),
    ("editing", "from an edit to fresh diagnostics, and memory over many edits", editing::run),
];

pub fn run(args: &[String]) -> Result<()> {
    suite::run(BENCHMARKS, args)
}
