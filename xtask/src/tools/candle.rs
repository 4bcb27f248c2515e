//! The files of candle's kernels.

use super::Source;
use super::corpus::Project;

pub const ARCH: &str = "sm_80";

/// The files that take nvcc a few seconds, then those that take it longer.
const QUICK: [&str; 6] = ["affine", "cast", "fill", "reduce", "sort", "ternary"];
const SLOW: [&str; 5] = ["binary", "conv", "indexing", "quantized", "unary"];

pub fn files(full: bool) -> Vec<&'static str> {
    let slow = SLOW.into_iter().filter(|_| full);
    QUICK.into_iter().chain(slow).collect()
}

pub fn source(name: &str) -> Source {
    Source {
        project: Project::Candle,
        path: format!("src/{name}.cu"),
        arch: ARCH,
    }
}
