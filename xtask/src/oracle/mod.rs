//! Comparisons with the reference compilers. CI runs them all, without `--full`.

use anyhow::Result;

use crate::suite::{self, Task};

#[rustfmt::skip]
const ORACLES: &[Task] = &[
];

pub fn run(args: &[String]) -> Result<()> {
    suite::run(ORACLES, args)
}
