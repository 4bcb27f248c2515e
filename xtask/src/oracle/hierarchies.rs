//! Generated class hierarchies: layouts and virtual calls must be those of NVRTC's PTX.

use anyhow::Result;
use warplens_samples::hierarchies::{PRELUDE, kernel};
use warplens_sim::{Launch, Module};

use crate::suite::{Options, expect_none};
use crate::tools::{compile_source, nvrtc, parallel_map};

const ARCH: &str = "sm_90";
const BATCH: usize = 20;

pub fn run(options: &Options) -> Result<()> {
    let seeds: Vec<u64> = (0..if options.full { 1_000 } else { 100 }).collect();
    let batches: Vec<_> = seeds.chunks(BATCH).collect();
    let compared = parallel_map(&batches, |batch| compare(batch));
    let problems = compared.into_iter().collect::<Result<Vec<_>>>()?.concat();
    println!(
        "{} of {} hierarchies agree",
        seeds.len() - problems.len(),
        seeds.len()
    );
    expect_none(&problems)
}

fn compare(seeds: &[u64]) -> Result<Vec<String>> {
    let source = PRELUDE.to_owned() + &seeds.iter().map(|&seed| kernel(seed)).collect::<String>();
    let theirs = Module::parse(&nvrtc(&source, ARCH, &["-w", "-Ofc=max"])?.into_stdout()?)?;
    let ours = Module::parse(&compile_source(&source, ARCH, &[])?.into_stdout()?)?;
    let launch = Launch::of_source(&source)?;
    let mut problems = Vec::new();
    for &seed in seeds {
        let name = format!("k{seed}");
        let difference = match (launch.run(&ours, &name), launch.run(&theirs, &name)) {
            (Ok(ours), Ok(theirs)) => ours.difference(&theirs),
            (_, Err(error)) => Some(format!("NVRTC's fails: {error}")),
            (Err(error), _) => Some(error.to_string()),
        };
        problems.extend(difference.map(|it| format!("{name}: {it}\n{}", kernel(seed))));
    }
    Ok(problems)
}
