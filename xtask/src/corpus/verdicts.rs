//! The verdicts of tests/corpus/verdicts.tsv.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::{Report, check_command, place, table};
use crate::suite::{Options, expect_none};
use crate::tools::corpus::Project;

/// The share of candle's and ggml's verdicts that must be decided.
const DECIDED: f64 = 0.95;

/// The units of a project that were measured on this target.
pub fn measured_units(project: Project, target: &str) -> Result<Vec<String>> {
    let rows = table("verdicts.tsv")?.into_iter();
    let rows =
        rows.filter(|(of, cells)| *of == project && cells[2].split(',').any(|name| name == target));
    Ok(rows.map(|(_, mut cells)| cells.swap_remove(0)).collect())
}

pub fn run(_: &Options) -> Result<()> {
    let rows = table("verdicts.tsv")?;
    let mut problems = Vec::new();
    for project in [Project::Candle, Project::Ggml, Project::Cutlass] {
        // Units that share their targets and their verdict are checked in one run.
        let mut groups: BTreeMap<&[String], Vec<&str>> = BTreeMap::new();
        for (_, cells) in rows.iter().filter(|row| row.0 == project) {
            groups.entry(&cells[1..]).or_default().push(&cells[0]);
        }
        let (mut pairs, mut decided) = (0, 0);
        for (cells, units) in groups {
            let expected = if cells[0] == "builds" { "ok" } else { "fails" };
            let report =
                Report::of(check_command(project, &project.path()?, &cells[1])?.args(&units))?;
            for (unit, target, verdict) in report.verdicts() {
                pairs += 1;
                decided += usize::from(verdict != "undetermined");
                if verdict != expected && verdict != "undetermined" {
                    problems.push(format!(
                        "{unit} on {target}: {verdict}, but with nvcc it {}",
                        cells[0]
                    ));
                }
            }
            let is_blamed = |place: String| cells[2].split(' ').any(|line| place.ends_with(line));
            if expected == "fails" && !report.errors().map(place).any(is_blamed) {
                problems.push(format!(
                    "{}: no error stands on a line that nvcc blames",
                    units[0]
                ));
            }
        }
        println!("{}: {decided} of {pairs} verdicts decided", project.name());
        ensure!(
            project == Project::Cutlass || decided as f64 >= DECIDED * pairs as f64,
            "too few verdicts are decided"
        );
    }
    expect_none(&problems)
}
