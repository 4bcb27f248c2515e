//! Generated conditions around a use that sm_75 lacks: `check` must never contradict NVRTC, in whose
//! PTX the use either survives or does not.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use warplens_samples::conditions::{PRELUDE, kernel, survives};

use crate::suite::{Options, expect_none};
use crate::tools::{nvrtc, parallel_map, run_with_input, warplens};

const ARCH: &str = "sm_75";
const BATCH: usize = 200;
/// A checker that decided nothing would contradict nothing.
const LEAST_DECIDED: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Builds,
    Fails,
    Undetermined,
}

pub fn run(options: &Options) -> Result<()> {
    let seeds: Vec<u64> = (0..if options.full { 2_000 } else { 400 }).collect();
    let batches: Vec<_> = seeds.chunks(BATCH).collect();
    let judged = parallel_map(&batches, |batch| judge(batch));
    let judged = judged.into_iter().collect::<Result<Vec<_>>>()?.concat();
    for theirs in [Verdict::Builds, Verdict::Fails] {
        let count = |ours| judged.iter().filter(|&&it| it == (ours, theirs)).count();
        let (agreed, open) = (count(theirs), count(Verdict::Undetermined));
        println!("NVRTC says {theirs:?}: the same for {agreed}, undetermined for {open}");
    }
    let decided = seeds
        .iter()
        .zip(&judged)
        .filter(|(_, it)| it.0 != Verdict::Undetermined);
    let share = decided.clone().count() as f64 / seeds.len() as f64;
    let opposite = decided.filter(|(_, (ours, theirs))| ours != theirs);
    let describe =
        |(&seed, (ours, _)): (&u64, &(_, _))| format!("{ours:?}: {}", kernel(seed).trim());
    expect_none(&opposite.map(describe).collect::<Vec<_>>())?;
    ensure!(
        share >= LEAST_DECIDED,
        "only {share:.2} of them are decided"
    );
    Ok(())
}

/// warplens's verdict and NVRTC's, for each seed.
fn judge(seeds: &[u64]) -> Result<Vec<(Verdict, Verdict)>> {
    let source = PRELUDE.to_owned() + &seeds.iter().map(|&it| kernel(it)).collect::<String>();
    let ptx = nvrtc(&source, ARCH, &["-w"])?.into_stdout()?;
    let mut command = warplens()?;
    command.args(["check", "-", "--arch", ARCH, "--all", "--format=json"]);
    let report: Value = serde_json::from_str(&run_with_input(&mut command, &source)?.stdout)?;
    let mut ours = vec![Verdict::Builds; seeds.len()];
    for finding in report["diagnostics"].as_array().context("no findings")? {
        let line = finding["line"].as_u64().unwrap_or(0) as usize;
        let verdict =
            (line.checked_sub(PRELUDE.lines().count() + 1)).and_then(|at| ours.get_mut(at));
        *verdict.with_context(|| format!("a finding outside the kernels: {finding}"))? =
            match finding["code"].as_str() {
                Some("unavailable") => Verdict::Fails,
                _ => Verdict::Undetermined,
            };
    }
    let theirs = |&seed| match survives(seed, &ptx) {
        true => Verdict::Fails,
        false => Verdict::Builds,
    };
    Ok(ours.into_iter().zip(seeds.iter().map(theirs)).collect())
}
