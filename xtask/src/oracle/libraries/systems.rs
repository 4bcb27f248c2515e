//! Whether ptxas or llc takes what warplens makes of tests/systems and examples.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::suite::{Options, expect_none};
use crate::tools::{
    Cuda, assemble, llvm, parallel_map, project_root, run, run_with_input, warplens,
};

/// The sources that start with an `expect` line, each with the target that it names.
fn cases() -> Result<Vec<(PathBuf, String)>> {
    let mut cases = Vec::new();
    for folder in ["tests/systems", "examples"] {
        for entry in fs::read_dir(project_root().join(folder))? {
            let path = entry?.path();
            let text = if path.is_file() {
                fs::read_to_string(&path)?
            } else {
                continue;
            };
            if let Some(line) = text
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("// expect:"))
            {
                let expectation: Value = serde_json::from_str(line)?;
                let arch = expectation["arch"].as_str().context("no `arch`")?;
                cases.push((path, arch.to_owned()));
            }
        }
    }
    cases.sort();
    Ok(cases)
}

/// Goes to machine code by both roads: straight to PTX, and through LLVM IR and llc.
fn build(path: &Path, arch: &str) -> Result<()> {
    let compile = |emit| {
        run(warplens()?
            .args(["compile", "--arch", arch, "--emit", emit])
            .arg(path))?
        .into_stdout()
    };
    let mut llc = llvm("llc")?;
    if arch.starts_with("sm_") {
        // Left alone, llc takes the target's oldest PTX, which lacks some of its instructions.
        llc.arg("-mattr=+ptx88");
    }
    let through_llvm = run_with_input(llc.arg(format!("-mcpu={arch}")), &compile("llvm")?)?;
    let through_llvm = through_llvm.into_stdout().context("llc")?;
    if arch.starts_with("sm_") {
        for ptx in [compile("ptx")?, through_llvm] {
            let (outcome, _) = assemble(Cuda::newest_for(arch), &ptx, arch, &[])?;
            ensure!(outcome.success, "{}", outcome.stderr);
        }
    }
    Ok(())
}

pub fn systems(_: &Options) -> Result<()> {
    let cases = cases()?;
    let outcomes = parallel_map(&cases, |(path, arch)| {
        build(path, arch).map_err(|error| format!("{}: {error:#}", path.display()))
    });
    println!("{} files", cases.len());
    expect_none(
        &outcomes
            .into_iter()
            .filter_map(Result::err)
            .collect::<Vec<_>>(),
    )
}
