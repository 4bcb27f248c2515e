//! Puts what `--fix --unsafe-fixes` writes, and what the help says, to nvcc with its host pass.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::check_cases::TARGETS;
use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, nvcc, parallel_map, project_root, warplens};

/// Cases that are there for their fixes. CI builds these, and `--full` those of `tests/check` too.
const OWN_CASES: &str = "tests/fixes";

pub fn run(options: &Options) -> Result<()> {
    let mut cases = Vec::new();
    for folder in [OWN_CASES]
        .into_iter()
        .chain(options.full.then_some("tests/check"))
    {
        for entry in fs::read_dir(project_root().join(folder))? {
            cases.push(entry?.path());
        }
    }
    cases.retain(|path| path.extension().is_some_and(|it| it == "cu"));
    let outcomes = parallel_map(&cases, |case: &PathBuf| try_case(case, options));
    let outcomes = outcomes.into_iter().collect::<Result<Vec<_>>>()?;
    let fixed: Vec<Vec<String>> = outcomes.into_iter().flatten().collect();
    println!("{} of {} cases had a fix", fixed.len(), cases.len());
    expect_none(&fixed.concat())
}

/// The problems of one case. Nothing if it has no fix.
fn try_case(case: &Path, options: &Options) -> Result<Option<Vec<String>>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("case.cu");
    fs::copy(case, &path)?;
    let check = |extra: &[&str]| -> Result<Value> {
        let mut command = warplens()?;
        command.arg("check").arg(&path).args(extra);
        command.args(["--arch", &TARGETS.join(","), "--format", "json"]);
        Ok(serde_json::from_str(&tools::run(&mut command)?.stdout)?)
    };
    let before = check(&[])?;
    let findings = before["diagnostics"].as_array().context("no diagnostics")?;
    let findings = Vec::from_iter(findings.iter().filter(|it| it["severity"] == "error"));
    let is_mending = |fix: &Value| fix["applicability"] != "silence";
    if !findings
        .iter()
        .flat_map(|it| items(&it["fixes"]))
        .any(is_mending)
    {
        return Ok(None);
    }
    let mut problems = Vec::new();
    let mut complain = |what: String| problems.push(format!("{}: {what}", case.display()));
    for finding in &findings {
        if let Some(help) = untried_help(finding) {
            complain(format!("no fix puts this help to the test: {help}"));
        }
    }
    let original = fs::read(&path)?;
    let mut built = vec![original.clone()];
    for flags in [&["--fix", "--unsafe-fixes"][..], &["--fix"]] {
        fs::write(&path, &original)?;
        let after = check(flags)?;
        let text = fs::read(&path)?;
        check(flags)?;
        if fs::read(&path)? != text {
            complain(format!("a second run of {flags:?} changes it again"));
        }
        let is_mended = items(&after["diagnostics"]).all(|it| it["severity"] != "error");
        if !is_mended && flags.len() > 1 {
            complain("errors are left".to_owned());
        } else if is_mended && !built.contains(&text) {
            for (cuda, targets) in builds(&findings, options) {
                build(&path, cuda, &targets)?
                    .into_iter()
                    .for_each(&mut complain);
            }
            built.push(text);
        }
    }
    Ok(Some(problems))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A guard that the help suggests must be that of a fix, so that building the fix tries it.
fn untried_help(finding: &Value) -> Option<&str> {
    let mut helps = items(&finding["help"]).filter_map(Value::as_str);
    helps.find(|help| {
        let mut guards = help.split('`').filter(|it| it.starts_with("#if "));
        let titles = || items(&finding["fixes"]).filter_map(|fix| fix["title"].as_str());
        guards.any(|guard| !titles().any(|title| title.ends_with(&format!("`{guard}`"))))
    })
}

/// Without `--full`, the oldest and the newest target, and the first one that each finding spares.
fn builds(findings: &[&Value], options: &Options) -> BTreeMap<Cuda, Vec<&'static str>> {
    let fails = |finding: &Value, at: usize| items(&finding["targets"]).any(|it| it == TARGETS[at]);
    let mut builds: BTreeMap<Cuda, Vec<&str>> = BTreeMap::new();
    for (at, target) in TARGETS.into_iter().enumerate() {
        let is_end = at == 0 || at + 1 == TARGETS.len();
        if options.full
            || is_end
            || findings
                .iter()
                .any(|it| fails(it, at - 1) && !fails(it, at))
        {
            builds
                .entry(Cuda::newest_for(target))
                .or_default()
                .push(target);
        }
    }
    builds
}

/// The first error, if nvcc refuses.
fn build(path: &Path, cuda: Cuda, targets: &[&str]) -> Result<Option<String>> {
    let mut command = nvcc(cuda)?;
    command.args(["-c", "-w", "-std=c++17"]).arg(path);
    command.arg("-o").arg(path.with_extension("o"));
    for target in targets {
        let compute = target.replace("sm_", "compute_");
        // Machine code for both a GPU and its family is refused in one object.
        let code = if target.ends_with('f') {
            &compute
        } else {
            *target
        };
        command.arg(format!("-gencode=arch={compute},code={code}"));
    }
    let outcome = tools::run(&mut command)?;
    let error = outcome.stderr.lines().find(|line| line.contains("error"));
    let error = error.unwrap_or(&outcome.stderr);
    Ok((!outcome.success).then(|| format!("nvcc {} for {targets:?}: {error}", cuda.version())))
}
