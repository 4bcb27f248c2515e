//! Generated host programs: warplens must find the kernels of nvcc's PTX, under the same symbols,
//! whether or not it skips the bodies that cannot lead to one.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};
use serde_json::Value;
use warplens_samples::host::{PRELUDE, program};

use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, nvcc, parallel_map, warplens};

const BATCH: usize = 200;
const FLAGS: [&str; 3] = ["-arch=sm_80", "-std=c++20", "--extended-lambda"];
const READ_EVERY_BODY: &str = "WARPLENS_READ_EVERY_BODY";

pub fn run(options: &Options) -> Result<()> {
    let seeds: Vec<u64> = (0..if options.full { 2_000 } else { 400 }).collect();
    let batches: Vec<_> = seeds.chunks(BATCH).collect();
    let compared = parallel_map(&batches, |batch| compare(batch));
    let (counts, problems): (Vec<usize>, Vec<_>) = compared.into_iter().collect::<Result<_>>()?;
    let kernels: usize = counts.iter().sum();
    println!("{} programs have {kernels} kernels", seeds.len());
    ensure!(kernels > seeds.len() / 2, "the programs reach too few");
    expect_none(&problems.concat())
}

/// How many kernels nvcc gives, and where warplens differs.
fn compare(seeds: &[u64]) -> Result<(usize, Vec<String>)> {
    let folder = tempfile::tempdir()?;
    let (source, ptx) = (
        folder.path().join("host.cu"),
        folder.path().join("host.ptx"),
    );
    let programs: String = seeds.iter().map(|&seed| program(seed)).collect();
    fs::write(&source, PRELUDE.to_owned() + &programs)?;
    let mut reference = nvcc(Cuda::newest_for("sm_80"))?;
    reference.args(FLAGS).args(["-w", "-ptx", "-o"]);
    tools::run(reference.arg(&ptx).arg(&source))?.into_stdout()?;
    let theirs = kernels(&fs::read_to_string(&ptx)?);

    let mut problems = Vec::new();
    for reads_every_body in [false, true] {
        let run = |arguments: &[&str]| {
            let mut command = warplens()?;
            command.envs(reads_every_body.then_some((READ_EVERY_BODY, "1")));
            tools::run(command.args(arguments).args(FLAGS).arg(&source))?.into_stdout()
        };
        let ours = kernels(&run(&["compile", "-o", "-"])?);
        problems.extend(theirs.difference(&ours).map(|it| format!("missed {it}")));
        problems.extend(ours.difference(&theirs).map(|it| format!("invented {it}")));

        let report: Value = serde_json::from_str(&run(&["check", "--format=json"])?)?;
        let findings = report["diagnostics"].as_array().into_iter().flatten();
        let findings = findings.filter(|it| it["code"] != "empty-kernel");
        problems.extend(findings.map(|it| format!("`check` says {}", it["message"])));
        let judged = &report["units"][0]["kernels"];
        if *judged != theirs.len() {
            problems.push(format!("`check` judged {judged} of {}", theirs.len()));
        }
    }
    Ok((theirs.len(), problems))
}

fn kernels(ptx: &str) -> BTreeSet<String> {
    let entries = ptx.split(".entry ").skip(1);
    let symbols = entries.filter_map(|rest| rest.split(['(', ' ', '\n']).next());
    symbols.map(str::to_owned).collect()
}
