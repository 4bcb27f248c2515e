//! candle's kernels, as nvcc and as warplens compile them.

use std::process::Command;

use anyhow::Result;

use super::corpus::Project;
use super::{Cuda, install, nvcc, run, warplens};

pub const ARCH: &str = "sm_80";

/// The files that take nvcc a few seconds, then those that take it longer.
const QUICK: [&str; 6] = ["affine", "cast", "fill", "reduce", "sort", "ternary"];
const SLOW: [&str; 5] = ["binary", "conv", "indexing", "quantized", "unary"];

pub fn files(full: bool) -> Vec<&'static str> {
    let slow = SLOW.into_iter().filter(|_| full);
    QUICK.into_iter().chain(slow).collect()
}

/// Adds a file and the project's flags to a compiler's command line.
fn with_source(mut command: Command, name: &str) -> Result<Command> {
    let source = Project::Candle.path()?.join(format!("src/{name}.cu"));
    command.args(Project::Candle.flags()?).arg(source);
    Ok(command)
}

/// nvcc's PTX for a file. Both are pinned, so it is kept with the tools.
pub fn reference(name: &str) -> Result<String> {
    let mut command = with_source(nvcc(Cuda::V13)?, name)?;
    command
        .args(Project::Candle.nvcc_options())
        .args(["-ptx", "-arch", ARCH, "-o"]);
    let folder = install::folder(&format!("corpus/candle-{name}-ptx"), |folder| {
        std::fs::create_dir_all(folder)?;
        run(command.arg(folder.join("nvcc.ptx")))?
            .into_stdout()
            .map(drop)
    })?;
    Ok(std::fs::read_to_string(folder.join("nvcc.ptx"))?)
}

pub fn ours(name: &str) -> Result<String> {
    let mut command = warplens()?;
    command.args(["compile", "--arch", ARCH]);
    run(&mut with_source(command, name)?)?.into_stdout()
}
