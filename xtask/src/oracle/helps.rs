//! Follows each help as a user would, and puts the result to the real compiler, host pass included.
//!
//! A case in `tests/helps` opens with its command and the helps that it tries. `=>` says what a
//! command or a line becomes once they are followed:
//!
//! ```text
//! //// nvcc-13.5 -arch=sm_90 => nvcc-13.5 -arch=sm_90a
//! // help: add the suffix: build for sm_90a in place of sm_90
//! old line // => new line
//! ```
//!
//! No help may go untried: each row of `replacements.txt` needs a line, and each help that the other
//! tests' sources get needs a case with the same wording.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde_json::{Value, json};
use warplens_headers::Replacement;

use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, files_under, parallel_map, project_root};

const OTHER_TESTS: &str = "tests/check tests/builds tests/fixes crates/check/tests/cases";

/// The beginnings of helps that state a fact, or propose what concerns warplens alone.
const REMARKS: &[&str] = &[
    "add its folder with",
    "install g++",
    "it is declared as",
    "nvcc's host pass reads this too",
    "run `pip install",
    "set CUDA_HOME",
    "the toolkit decides this",
    "this depends on",
    "this is a bug in warplens",
    "warplens did not find",
];

struct Case {
    /// Its file and line.
    place: String,
    helps: Vec<String>,
    before: Build,
    after: Build,
}

struct Build {
    command: String,
    source: String,
}

/// A help, and the line of source that got it.
type Given = (String, String);

pub fn run(_: &Options) -> Result<()> {
    let cases = cases()?;
    let (mut problems, mut given) = (Vec::new(), Vec::new());
    for (case, outcome) in cases.iter().zip(parallel_map(&cases, Case::follow)) {
        match outcome {
            Ok(helps) => given.extend(helps),
            Err(error) => problems.push(format!("{}: {error:#}", case.place)),
        }
    }
    let is_tried = |row: &Replacement| {
        let shows = |(help, line): &Given| *help == row.help() && line.contains(row.parts().1);
        given.iter().any(shows)
    };
    let untried = Replacement::all().filter(|row| !is_tried(row));
    problems.extend(untried.map(|row| format!("no case gets the help for `{}`", row.name)));
    problems.extend(untried_wordings(&cases)?);
    println!(
        "{} cases, with {} helps and {} removed names",
        cases.len(),
        cases.iter().map(|it| it.helps.len()).sum::<usize>(),
        Replacement::all().count()
    );
    expect_none(&problems)
}

fn cases() -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = Vec::new();
    for path in files_under(&project_root().join("tests/helps"), &["cu"])? {
        for (at, line) in fs::read_to_string(&path)?.lines().enumerate() {
            if let Some(commands) = line.strip_prefix("//// ") {
                let (before, after) = commands.split_once(" => ").unwrap_or((commands, commands));
                let build = |command: &str| Build {
                    command: command.into(),
                    source: String::new(),
                };
                cases.push(Case {
                    place: format!("{}:{}", path.display(), at + 1),
                    helps: Vec::new(),
                    before: build(before),
                    after: build(after),
                });
                continue;
            }
            let case = cases.last_mut().context("a file opens with a command")?;
            case.helps
                .extend(line.strip_prefix("// help: ").map(String::from));
            let (old, new) = line.split_once("// =>").unwrap_or((line, line));
            case.before.source.extend([old, "\n"]);
            case.after.source.extend([new, "\n"]);
        }
    }
    Ok(cases)
}

impl Case {
    fn follow(&self) -> Result<Vec<Given>> {
        let findings = self.before.findings()?;
        let lines = Vec::from_iter(self.before.source.lines());
        let mut given = Vec::new();
        for finding in &findings {
            let line = lines.get(finding["line"].as_u64().unwrap_or(1) as usize - 1);
            let line = line.copied().unwrap_or_default();
            given.extend(helps_of(finding).map(|help| (help.to_owned(), line.to_owned())));
        }
        for help in &self.helps {
            let is_given = given.iter().any(|it| it.0 == *help);
            ensure!(is_given, "`{help}` is not among {given:?}");
        }
        if findings.iter().any(|it| it["severity"] == "error") {
            ensure!(self.before.refusal()?.is_some(), "it builds as it is");
        }
        if let Some(refusal) = self.after.refusal()? {
            anyhow::bail!("with the help followed, the compiler says: {refusal}");
        }
        let left = Vec::from_iter(
            self.after
                .findings()?
                .into_iter()
                .map(|it| it["message"].clone()),
        );
        ensure!(
            left.is_empty(),
            "with the help followed, warplens says: {left:?}"
        );
        Ok(given)
    }
}

impl Build {
    /// A folder with the source and its compile database, and the command's words.
    fn set_up(&self) -> Result<(tempfile::TempDir, Vec<String>)> {
        let mut words = Vec::from_iter(self.command.split(' ').map(String::from));
        let is_named = |cuda: &Cuda| words[0] == format!("nvcc-{}", cuda.version());
        let compiler = match Cuda::ALL.into_iter().find(is_named) {
            Some(cuda) => tools::nvcc(cuda)?,
            None => tools::llvm(&words[0])?,
        };
        words[0] = compiler.get_program().to_string_lossy().into();
        words.extend(["-std=c++17", "-c", "case.cu"].map(String::from));
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("case.cu"), &self.source)?;
        let database = json!([{"directory": folder.path(), "file": "case.cu", "arguments": words}]);
        fs::write(
            folder.path().join("compile_commands.json"),
            database.to_string(),
        )?;
        Ok((folder, words))
    }

    fn findings(&self) -> Result<Vec<Value>> {
        let (folder, _) = self.set_up()?;
        let mut warplens = tools::warplens()?;
        warplens.current_dir(&folder);
        // Some helps are about the output, which only `compile` makes.
        warplens.args(match self.source.contains("// Only `compile`") {
            true => &["compile", "-o", "case.ptx"][..],
            false => &["check", "--all"],
        });
        findings_of(warplens.args(["case.cu", "-p", "."]))
    }

    fn refusal(&self) -> Result<Option<String>> {
        let (folder, words) = self.set_up()?;
        let outcome = tools::run(
            Command::new(&words[0])
                .current_dir(&folder)
                .args(&words[1..]),
        )?;
        Ok((!outcome.success).then_some(outcome.stderr))
    }
}

fn findings_of(warplens: &mut Command) -> Result<Vec<Value>> {
    let outcome = tools::run(warplens.args(["--no-config", "--format", "json"]))?;
    let report: Value = serde_json::from_str(&outcome.stdout).context(outcome.stderr)?;
    Ok(report["diagnostics"]
        .as_array()
        .context("no diagnostics")?
        .clone())
}

fn helps_of(finding: &Value) -> impl Iterator<Item = &str> {
    let helps = finding["help"].as_array().into_iter().flatten();
    helps.filter_map(Value::as_str)
}

fn untried_wordings(cases: &[Case]) -> Result<BTreeSet<String>> {
    let detail =
        Regex::new(r"`[^`]*`|(?:sm_|gfx)\w+(?:(?:, | and |\.\.)(?:sm_|gfx)\w+)*|\d[\d.]*")?;
    // Dropping a target changes no code.
    let wording = |help: &str| detail.replace_all(help, "_").replace(", or drop _", "");
    let tried: BTreeSet<_> = cases
        .iter()
        .flat_map(|it| &it.helps)
        .map(|it| wording(it))
        .collect();
    let mut warplens = tools::warplens()?;
    warplens.arg("check").args(OTHER_TESTS.split(' '));
    let findings =
        findings_of(warplens.args(["--builtin-headers", "--all", "--arch", "sm_60,sm_90"]))?;
    let needs_case = |help: &&str| {
        !REMARKS.iter().any(|it| help.starts_with(it))
            && !Replacement::all().any(|row| row.help() == *help)
            && !tried.contains(&wording(help))
    };
    let helps = findings.iter().flat_map(helps_of).filter(needs_case);
    Ok(helps
        .map(|it| format!("no case in tests/helps tries: {}", wording(it)))
        .collect())
}
