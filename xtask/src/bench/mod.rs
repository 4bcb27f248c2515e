//! Measurements. Each prints the table that docs/measurements.md quotes.

mod code;
mod editing;
mod growth;
mod jit;
mod libraries;
mod limits;
mod loops;
mod projects;
mod speed;
mod usage;

use anyhow::Result;

use crate::suite::{self, Task};

#[rustfmt::skip]
const BENCHMARKS: &[Task] = &[
    ("growth", "time and memory for ten times the input", growth::run),
    ("limits", "time and memory on input that is past a limit", limits::run),
    ("libraries", "checking PyTorch extensions, xgboost and CuTe, against nvcc", libraries::run),
    ("cores", "ggml on one core and on two, and its memory with 16 threads", speed::cores),
    ("check", "checking for 17 targets, against nvcc for one", speed::check),
    ("compile", "a whole process, against a warm NVRTC call", speed::compile),
    ("jit", "the NVRTC library against NVIDIA's, and its memory over 10,000 programs", jit::run),
    ("code", "machine code size, registers and hot loops, against NVRTC and nvcc", code::run),
    ("projects", "registers and stack of ggml's, CuTe's and \
            candle's heaviest kernels, against nvcc", projects::run),
    ("editing", "from an edit to fresh diagnostics, and memory over many edits", editing::run),
];

pub fn run(args: &[String]) -> Result<()> {
    suite::run(BENCHMARKS, args)
}
