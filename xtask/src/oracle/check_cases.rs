//! Holds the checker's test cases against NVRTC and ptxas.
//!
//! `cargo test` holds warplens to what `tests/check/expected.json` and the marks in
//! `crates/check/tests/cases` say. This holds those two to the real tools.

use std::fs;

use anyhow::{Context, Result};
use serde_json::{Map, Value};

use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, assemble, nvcc, nvrtc, parallel_map, project_root};

pub(super) const TARGETS: [&str; 17] = [
    "sm_50", "sm_52", "sm_53", "sm_60", "sm_61", "sm_70", "sm_75", "sm_80", "sm_86", "sm_89",
    "sm_90", "sm_90a", "sm_100", "sm_100a", "sm_100f", "sm_120", "sm_120a",
];

/// One source for one target.
struct Trial {
    name: String,
    source: String,
    target: String,
    flags: Vec<String>,
    should_fail: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let mut trials = recorded(options)?;
    for entry in fs::read_dir(project_root().join("crates/check/tests/cases"))? {
        trials.extend(marked(&fs::read_to_string(entry?.path())?)?);
    }
    let mut problems = Vec::new();
    for (trial, failure) in trials.iter().zip(parallel_map(&trials, failure)) {
        let failure = failure?;
        if failure.is_some() != trial.should_fail {
            let outcome = failure.unwrap_or_else(|| "it builds".to_owned());
            problems.push(format!("{} on {}: {outcome}", trial.name, trial.target));
        }
    }
    println!("{} verdicts", trials.len());
    expect_none(&problems)
}

/// Without `--full`, only the first target and those on either side of a change of verdict.
fn recorded(options: &Options) -> Result<Vec<Trial>> {
    let folder = project_root().join("tests/check");
    let cases: Map<String, Value> =
        serde_json::from_str(&fs::read_to_string(folder.join("expected.json"))?)?;
    let mut trials = Vec::new();
    for (name, expected) in cases {
        let source = fs::read_to_string(folder.join(&name))?;
        let failing = expected["fails"]
            .as_array()
            .context("`fails` is not a list")?;
        let fails = TARGETS.map(|target| failing.contains(&target.into()));
        for (at, target) in TARGETS.into_iter().enumerate() {
            let neighbours = &fails[at.saturating_sub(1)..fails.len().min(at + 2)];
            if options.full || at == 0 || neighbours.contains(&!fails[at]) {
                trials.push(Trial {
                    name: name.clone(),
                    source: source.clone(),
                    target: target.to_owned(),
                    flags: Vec::new(),
                    should_fail: fails[at],
                });
            }
        }
    }
    Ok(trials)
}

/// `crates/check/tests/it/marked.rs` has the format.
fn marked(text: &str) -> Result<Vec<Trial>> {
    let (shared, cases) = text.split_once("//--- ").context("a file has no case")?;
    let mut trials = Vec::new();
    for case in cases.split("//--- ") {
        let (heading, body) = case.split_once('\n').context("a case is empty")?;
        let (arch, flags): (Vec<_>, Vec<_>) = heading
            .split(' ')
            .skip(1)
            .partition(|flag| flag.starts_with("--arch="));
        // NVRTC reads no C, and each target has one version of it.
        if flags
            .iter()
            .any(|flag| !matches!(*flag, "-G" | "-rdc=true"))
        {
            continue;
        }
        let targets = arch
            .first()
            .map_or("sm_75,sm_80", |flag| &flag["--arch=".len()..]);
        for target in targets.split(',') {
            let marks = body.lines().flat_map(|line| line.split("//~").skip(1));
            let marks: Vec<_> = marks
                .filter(|mark| mark.split([' ', ',']).any(|word| word == target))
                .filter(|mark| !mark.contains("launch-bounds"))
                .collect();
            let should_fail = marks.iter().any(|mark| !mark.contains("undetermined"));
            if should_fail || marks.is_empty() {
                trials.push(Trial {
                    name: heading.to_owned(),
                    source: format!("{shared}{body}"),
                    target: target.to_owned(),
                    flags: flags.iter().map(ToString::to_string).collect(),
                    should_fail,
                });
            }
        }
    }
    Ok(trials)
}

/// The first line of what the tools say, if they refuse.
fn failure(trial: &Trial) -> Result<Option<String>> {
    let flags: Vec<_> = trial.flags.iter().map(String::as_str).collect();
    // NVRTC lacks the host API.
    if trial.source.contains("#include <cuda_runtime.h>") {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("case.cu"), &trial.source)?;
        let mut nvcc = nvcc(Cuda::newest_for(&trial.target))?;
        nvcc.args(["-w", "-cubin", "case.cu", "-arch", &trial.target]);
        let outcome = tools::run(nvcc.args(flags).current_dir(&folder))?;
        return Ok((!outcome.success).then_some(outcome.stderr));
    }
    let mut outcome = nvrtc(
        &trial.source,
        &trial.target,
        &[&flags[..], &["-w"]].concat(),
    )?;
    if outcome.success {
        let options: &[&str] = if flags.contains(&"-rdc=true") {
            &["-w", "-c"]
        } else {
            &["-w"]
        };
        (outcome, _) = assemble(
            Cuda::newest_for(&trial.target),
            &outcome.stdout,
            &trial.target,
            options,
        )?;
    }
    Ok((!outcome.success).then(|| outcome.stderr.lines().next().unwrap_or_default().to_owned()))
}
