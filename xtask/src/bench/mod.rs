//! Measurements. Each prints the table that docs/measurements.md quotes.

use anyhow::Result;

use crate::suite::{self, Task};

#[rustfmt::skip]
const BENCHMARKS: &[Task] = &[
];

pub fn run(args: &[String]) -> Result<()> {
    suite::run(BENCHMARKS, args)
}
