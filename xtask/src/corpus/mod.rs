//! `check` on real projects, against what nvcc does with them.

pub mod guards;
pub mod hip;
mod survey;
pub mod units;
pub mod verdicts;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::suite::{self, Task};
use crate::tools::corpus::Project;
use crate::tools::{self, Cuda};

pub const SEVENTEEN_TARGETS: &str = "sm_50,sm_52,sm_53,sm_60,sm_61,sm_70,sm_75,sm_80,sm_86,sm_89,\
    sm_90,sm_90a,sm_100,sm_100a,sm_100f,sm_120,sm_120a";

#[rustfmt::skip]
const TASKS: &[Task] = &[
    ("verdicts", "each measured unit and target has nvcc's verdict", verdicts::run),
    ("units", "whole units have nvcc's verdict and kernels; --full also asks nvcc", units::run),
    ("survey", "whole projects run to the end, with the causes of undetermined verdicts", survey::run),
];

pub fn run(args: &[String]) -> Result<()> {
    suite::run(TASKS, args)
}

/// The rows of a table in tests/corpus, each with its project.
fn table(name: &str) -> Result<Vec<(Project, Vec<String>)>> {
    let text = std::fs::read_to_string(tools::project_root().join("tests/corpus").join(name))?;
    let row = |line: &str| {
        let mut cells = line.split('\t');
        let name = cells.next();
        let project = Project::ALL
            .into_iter()
            .find(|project| Some(project.name()) == name);
        Ok((
            project.with_context(|| format!("no such project: {line}"))?,
            cells.map(String::from).collect(),
        ))
    };
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(row)
        .collect()
}

/// `warplens check` in `folder`, which holds the project or a copy of it.
pub fn check_command(project: Project, folder: &Path, targets: &str) -> Result<Command> {
    let mut command = tools::warplens()?;
    command
        .current_dir(folder)
        .args(["check", "--all", "--format", "json", "--arch", targets])
        .args(project.flags()?);
    Ok(command)
}

/// `nvcc -cubin` on one unit, likewise. The machine code goes to `output`.
pub fn nvcc_command(
    project: Project,
    folder: &Path,
    unit: &str,
    target: &str,
    output: &Path,
) -> Result<Command> {
    let mut command = tools::nvcc(Cuda::newest_for(target))?;
    command
        .current_dir(folder)
        .args(["-cubin", "-w", "-arch", target, unit, "-o"])
        .arg(output);
    command.args(project.flags()?).args(project.nvcc_options());
    if Cuda::newest_for(target) < Cuda::V13 {
        // The cuBLAS headers that ggml includes are CUDA 13's, and their host prototypes name its types.
        let types = ["SpecialValuesSupport", "MantissaControl", "Strategy"];
        command.args(types.map(|name| format!("-DcudaEmulation{name}=int")));
    }
    Ok(command)
}

struct Report(Value);

impl Report {
    fn of(command: &mut Command) -> Result<Report> {
        let outcome = tools::run(command)?;
        ensure!(
            matches!(outcome.status, Some(0 | 1 | 3)),
            "warplens did not finish: {}",
            outcome.stderr
        );
        Ok(Report(serde_json::from_str(&outcome.stdout)?))
    }

    fn list(&self, key: &str) -> &[Value] {
        self.0[key].as_array().map_or(&[], Vec::as_slice)
    }

    /// Each unit, target and verdict.
    fn verdicts(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        self.list("units").iter().flat_map(|unit| {
            let verdicts = unit["verdicts"].as_object().into_iter().flatten();
            verdicts.map(|(target, verdict)| (text(&unit["path"]), target.as_str(), text(verdict)))
        })
    }

    fn errors(&self) -> impl Iterator<Item = &Value> {
        self.list("diagnostics")
            .iter()
            .filter(|diagnostic| diagnostic["severity"] == "error")
    }
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// `file:line`
fn place(diagnostic: &Value) -> String {
    format!("{}:{}", text(&diagnostic["file"]), diagnostic["line"])
}
