//! Generated class hierarchies: layouts and virtual calls must be those of NVRTC's PTX.
//!
//! NVRTC 13.5 builds a few virtual bases at a misaligned offset, which is not the one that it then reads
//! them from. So where it differs, the host's compiler decides.

use std::process::Command;

use anyhow::{Context, Result};
use warplens_samples::hierarchies::{PRELUDE, host_program, kernel};
use warplens_sim::{Launch, Module};

use crate::suite::{Options, expect_none};
use crate::tools::{self, compile_source, nvrtc, parallel_map, run_with_input};

const ARCH: &str = "sm_90";
const BATCH: usize = 20;

pub fn run(options: &Options) -> Result<()> {
    let seeds: Vec<u64> = (0..if options.full { 1_000 } else { 100 }).collect();
    let batches: Vec<_> = seeds.chunks(BATCH).collect();
    let compared = parallel_map(&batches, |batch| compare(batch));
    let differing = compared.into_iter().collect::<Result<Vec<_>>>()?.concat();
    let mut problems = Vec::new();
    for (seed, notes) in &differing {
        problems.extend((*notes != on_host(*seed)?).then(|| kernel(*seed)));
    }
    println!(
        "{} of {} hierarchies agree with NVRTC, and {} more with GCC",
        seeds.len() - differing.len(),
        seeds.len(),
        differing.len() - problems.len()
    );
    expect_none(&problems)
}

/// The seeds whose kernels differ, each with what ours notes.
fn compare(seeds: &[u64]) -> Result<Vec<(u64, Vec<i32>)>> {
    let source = PRELUDE.to_owned() + &seeds.iter().map(|&seed| kernel(seed)).collect::<String>();
    let theirs = Module::parse(&nvrtc(&source, ARCH, &["-w", "-Ofc=max"])?.into_stdout()?)?;
    let ours = Module::parse(&compile_source(&source, ARCH, &[])?.into_stdout()?)?;
    let launch = Launch::of_source(&source)?;
    let mut differing = Vec::new();
    for &seed in seeds {
        let name = format!("k{seed}");
        let found = launch.run(&ours, &name).with_context(|| kernel(seed))?;
        if !launch
            .run(&theirs, &name)
            .is_ok_and(|it| found.difference(&it).is_none())
        {
            let words = found.buffer(0).as_chunks().0.iter();
            differing.push((seed, words.copied().map(i32::from_le_bytes).collect()));
        }
    }
    Ok(differing)
}

fn on_host(seed: u64) -> Result<Vec<i32>> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("host");
    let mut compiler = Command::new("g++");
    compiler.args(["-w", "-x", "c++", "-", "-o"]).arg(&program);
    run_with_input(&mut compiler, &host_program(seed))?.into_stdout()?;
    let printed = tools::run(&mut Command::new(program))?.into_stdout()?;
    printed.lines().map(|line| Ok(line.parse()?)).collect()
}
