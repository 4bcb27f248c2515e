//! Breaks real projects on purpose: each guard of tests/corpus/guards.tsv is made always true.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use super::{Report, check_command, hip, nvcc_command, place, table};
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
            "{} {} on {}: {ours}; the compiler: {theirs}",
            project.name(),
            cells[0],
            cells[2]
        );
        println!("{line}");
        problems.extend((ours != theirs).then_some(line));
    }
    expect_none(&problems)
}

/// warplens's verdict, and that of nvcc or Clang.
fn compare(project: Project, cells: &[String]) -> Result<(String, &'static str)> {
    let (guard, unit, target) = (&cells[0], &cells[1], &cells[2]);
    let (root, copy) = (project.path()?, tempfile::tempdir()?);
    let folders = ["src", "include"].map(|it| root.join(it)).into_iter();
    let files = folders
        .filter(|it| it.is_dir())
        .map(|it| files_under(&it, &["cu", "cuh", "h"]));
    for file in files.collect::<Result<Vec<_>>>()?.concat() {
        let to = copy.path().join(file.strip_prefix(&root)?);
        std::fs::create_dir_all(to.parent().context("a file has a folder")?)?;
        std::fs::copy(file, to)?;
    }
    let (file, line) = guard.split_once(':').context("a guard is `file:line`")?;
    open_guard(&copy.path().join(file), line.parse()?)?;
    let (folder, output) = (copy.path(), copy.path().join("out.cubin"));
    let (mut check, mut compiler) = match target.starts_with("gfx") {
        true => (
            hip::check_command(folder, target)?,
            hip::clang_command(folder, unit, target)?,
        ),
        false => (
            check_command(project, folder, target)?,
            nvcc_command(project, folder, unit, target, &output)?,
        ),
    };
    let report = Report::of(check.arg(unit))?;
    let (.., ours) = report.verdicts().next().context("no verdict")?;
    let theirs = tools::run(&mut compiler)?;
    // Only the copy is named by relative paths, so this is a failure that the guard did not cause.
    let foreign = theirs
        .stderr
        .lines()
        .find(|line| line.contains("error") && Path::new(line).is_absolute());
    ensure!(
        foreign.is_none(),
        "{guard}: the compiler stops elsewhere: {}",
        foreign.unwrap_or_default()
    );
    // Clang's extras could fail a unit on their own, so it must blame one of our lines.
    let blames = |error| {
        theirs
            .stderr
            .contains(place(error).rsplit('/').next().unwrap_or_default())
    };
    // Its back end names no line.
    let has_places = Regex::new(r"\.cuh?:\d+:\d+: error")?.is_match(&theirs.stderr);
    ensure!(
        !(target.starts_with("gfx") && has_places) || report.errors().any(blames),
        "{guard}: Clang fails, on no line that warplens does: {}",
        theirs.stderr
    );
    Ok((ours.into(), if theirs.success { "ok" } else { "fails" }))
}

fn open_guard(file: &Path, line: usize) -> Result<()> {
    let text = std::fs::read_to_string(file)?;
    let mut lines: Vec<_> = text.lines().collect();
    let guard = &mut lines[line - 1];
    ensure!(
        guard
            .trim_start_matches(['#', ' '])
            .trim_start_matches("el")
            .starts_with("if"),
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
