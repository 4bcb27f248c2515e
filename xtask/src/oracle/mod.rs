//! Comparisons with the reference compilers. CI runs them all, without `--full`.

pub mod kernels;

use anyhow::Result;

use crate::suite::{self, Task};

#[rustfmt::skip]
const ORACLES: &[Task] = &[
    ("simulator", "NVRTC's PTX gives the recorded results of tests/kernels", kernels::simulator),
];

pub fn run(args: &[String]) -> Result<()> {
    suite::run(ORACLES, args)
}
