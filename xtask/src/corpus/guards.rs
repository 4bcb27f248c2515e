//! Breaks real projects on purpose: each guard of tests/corpus/guards.tsv is made always true.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Report, check_command, nvcc_command, table};
use crate::suite::{Options, expect_none};
use crate::tools::corpus::Project;
use crate::tools::{self, files_under, parallel_map};

pub fn run(options: &Options) -> Result<()> {
    let mut rows = table("guards.tsv")?;
    rows.retain(|(_, cells)| options.full || cells.len() > 3);
    for (project, _) in &rows {
        project.flags()?;
    }
    let mut problems = Vec::new();
    for ((project, cells), verdicts) in rows.iter().zip(parallel_map(&rows, |(project, cells)| {
        compare(*project, cells)
    })) {
        let (ours, theirs) = verdicts?;
        let line = format!(
            "{} {} on {}: {ours}; nvcc: {theirs}",
            project.name(),
            cells[0],
            cells[2]
        );
        println!("{line}");
        problems.extend((ours != theirs).then_some(line));
    }
    expect_none(&problems)
}

/// warplens's verdict and nvcc's.
fn compare(project: Project, cells: &[String]) -> Result<(String, &'static str)> {
    let (guard, unit, target) = (&cells[0], &cells[1], &cells[2]);
    let (root, copy) = (project.path()?, tempfile::tempdir()?);
    for file in files_under(&root.join("src"), &["cu", "cuh", "h"])? {
        let to = copy.path().join(file.strip_prefix(&root)?);
        std::fs::create_dir_all(to.parent().context("a file has a folder")?)?;
        std::fs::copy(file, to)?;
    }
    let (file, line) = guard.split_once(':').context("a guard is `file:line`")?;
    open_guard(&copy.path().join(file), line.parse()?)?;
    let report = Report::of(check_command(project, copy.path(), target)?.arg(unit))?;
    let (.., ours) = report.verdicts().next().context("no verdict")?;
    let output = copy.path().join("out.cubin");
    let nvcc = tools::run(&mut nvcc_command(
        project,
        copy.path(),
        unit,
        target,
        &output,
    )?)?;
    // Only the copy is named by relative paths, so this is a failure that the guard did not cause.
    let foreign = nvcc
        .stderr
        .lines()
        .find(|line| line.contains("error") && Path::new(line).is_absolute());
    ensure!(
        foreign.is_none(),
        "{guard}: nvcc stops elsewhere: {}",
        foreign.unwrap_or_default()
    );
    Ok((ours.into(), if nvcc.success { "ok" } else { "fails" }))
}

fn open_guard(file: &Path, line: usize) -> Result<()> {
    let text = std::fs::read_to_string(file)?;
    let mut lines: Vec<_> = text.lines().collect();
    let guard = &mut lines[line - 1];
    ensure!(
        guard.contains("__CUDA_ARCH__"),
        "{}:{line} is no guard",
        file.display()
    );
    *guard = if guard.contains("elif") {
        "#elif 1"
    } else {
        "#if 1"
    };
    Ok(std::fs::write(file, lines.join("\n"))?)
}
