//! Whole units of tests/corpus/units.tsv, under their own commands: the verdict, and every kernel.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde_json::{Value, json};

use super::{Report, nvcc_command, table, tally, text};
use crate::suite::{Options, expect_none};
use crate::tools::corpus::Project;
use crate::tools::{self, Cuda, parallel_map};

/// CI takes every fifth unit of these, which need no PyTorch.
const SAMPLED: [Project; 3] = [Project::Cutlass, Project::Ggml, Project::XgBoost];

type Row = (Project, Vec<String>);

#[derive(Debug, PartialEq)]
enum Truth {
    /// With so many instances of each kernel.
    Builds(BTreeMap<String, usize>),
    /// At these lines, each as `file name:line`.
    Fails(BTreeSet<String>),
}

pub fn run(options: &Options) -> Result<()> {
    judge_all(&table("units.tsv")?, options)
}

pub fn run_sample(options: &Options) -> Result<()> {
    let rows = table("units.tsv")?.into_iter();
    let sample = rows.filter(|row| SAMPLED.contains(&row.0)).step_by(5);
    judge_all(&Vec::from_iter(sample), options)
}

fn judge_all(rows: &[Row], options: &Options) -> Result<()> {
    let outcomes = parallel_map(rows, |(project, cells)| {
        judge(*project, cells, options)
            .map_err(|error| format!("{} {}: {error:#}", project.name(), cells[0]))
    });
    let problems = Vec::from_iter(outcomes.into_iter().filter_map(Result::err));
    let right = rows.len() - problems.len();
    println!("{right} of {} units are right", rows.len());
    expect_none(&problems)
}

fn judge(project: Project, cells: &[String], options: &Options) -> Result<()> {
    let (unit, target) = (&cells[0], &cells[1]);
    let details = cells[3].split(' ');
    let truth = match cells[2].as_str() {
        "builds" => {
            let counted = |(name, count): (&str, &str)| Ok((name.to_owned(), count.parse()?));
            let kernels = details.filter_map(|it| it.split_once('*')).map(counted);
            Truth::Builds(kernels.collect::<Result<_>>()?)
        }
        _ => Truth::Fails(details.map(String::from).collect()),
    };
    if options.full {
        let measured = with_nvcc(project, unit, target)?;
        ensure!(measured == truth, "the row is wrong: nvcc has {measured:?}");
    }
    let ours = with_warplens(project, unit, target)?;
    let is_right = match (&ours, &truth) {
        (Truth::Fails(ours), Truth::Fails(theirs)) => !ours.is_disjoint(theirs),
        _ => ours == truth,
    };
    ensure!(is_right, "warplens has {ours:?}, and nvcc {truth:?}");
    Ok(())
}

/// The project's units in the table that nvcc builds.
pub fn building(project: Project) -> Result<Vec<String>> {
    let rows = table("units.tsv")?.into_iter();
    let rows = rows.filter(|(of, cells)| *of == project && cells[2] == "builds");
    Ok(rows.map(|(_, mut cells)| cells.swap_remove(0)).collect())
}

/// Gives `folder` a compile database with nvcc's command for each unit.
pub fn write_database(
    folder: &Path,
    project: Project,
    units: &[String],
    target: &str,
) -> Result<()> {
    let root = project.path()?;
    let entry = |unit: &String| {
        let nvcc = nvcc_command(project, &root, unit, target, Path::new("out.cubin"))?;
        let words = [nvcc.get_program()].into_iter().chain(nvcc.get_args());
        let arguments = Vec::from_iter(words.map(|it| it.to_string_lossy()));
        Ok(json!({"directory": root, "file": unit, "arguments": arguments}))
    };
    let database = Value::Array(units.iter().map(entry).collect::<Result<_>>()?);
    Ok(std::fs::write(
        folder.join("compile_commands.json"),
        database.to_string(),
    )?)
}

fn with_warplens(project: Project, unit: &str, target: &str) -> Result<Truth> {
    let scratch = tempfile::tempdir()?;
    write_database(scratch.path(), project, &[unit.to_owned()], target)?;
    let mut command = tools::warplens()?;
    command.current_dir(&scratch);
    command.args(["targets", "-p", ".", "--format", "json"]);
    let report = Report::of(command.args(["--cuda", Cuda::V13.version()]))?;
    let found = report.list("units").first().context("no unit")?;
    let items = |key: &str| found[key].as_array().into_iter().flatten();
    let verdict = text(&found["verdicts"][target]);
    ensure!(verdict != "undetermined", "it is undetermined");
    Ok(if verdict == "ok" {
        let own_name = |kernel: &Value| {
            let name = text(&kernel["name"]).split('<').next().unwrap_or_default();
            name.rsplit("::").next().unwrap_or_default().to_owned()
        };
        Truth::Builds(tally(items("kernels").map(own_name)))
    } else {
        let place = |bound: &Value| short_place(text(&bound["file"]), &bound["line"].to_string());
        Truth::Fails(items("bounds").map(place).collect())
    })
}

fn with_nvcc(project: Project, unit: &str, target: &str) -> Result<Truth> {
    let scratch = tempfile::tempdir()?;
    let output = scratch.path().join("out.cubin");
    let mut nvcc = nvcc_command(project, &project.path()?, unit, target, &output)?;
    let outcome = tools::run(nvcc.args(["--keep", "--keep-dir"]).arg(scratch.path()))?;
    if !outcome.success {
        let error = Regex::new(r"(?m)^(\S+?)[(:](\d+)(?:\): |:\d+: (?:fatal )?)error")?;
        let places = error.captures_iter(&outcome.stderr);
        return Ok(Truth::Fails(
            places.map(|it| short_place(&it[1], &it[2])).collect(),
        ));
    }
    let modules = tools::files_under(scratch.path(), &["ptx"])?;
    let ptx = std::fs::read_to_string(modules.first().context("nvcc kept no PTX")?)?;
    let entry = Regex::new(r"(?m)^(?:\.\w+ )*\.entry ([\w$]+)")?;
    let names = entry
        .captures_iter(&ptx)
        .map(|it| unqualified(&it[1]).to_owned());
    Ok(Truth::Builds(tally(names)))
}

/// Kernels stand in namespaces only, so a kernel's own name is the last of a symbol's leading names.
fn unqualified(symbol: &str) -> &str {
    let Some((_, mangled)) = symbol.split_once("_Z") else {
        return symbol;
    };
    let nested = mangled.strip_prefix('N');
    let (mut rest, mut name) = (nested.unwrap_or(mangled), symbol);
    loop {
        rest = rest.strip_prefix('L').unwrap_or(rest);
        let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
        let Ok(length) = digits.parse() else {
            return name;
        };
        (name, rest) = after.split_at(length);
        if nested.is_none() {
            return name;
        }
    }
}

fn short_place(file: &str, line: &str) -> String {
    format!("{}:{line}", file.rsplit('/').next().unwrap_or(file))
}
