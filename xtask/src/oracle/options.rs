//! The option table against the compilers' own account of their options.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use warplens_driver::options::{self, Dialect, ProblemKind, Takes};
use warplens_driver::{CompilerKind, Project, ProjectOptions, SettingsChoice, Unit};

use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda};

/// Macros by name. `None` is one that is undefined.
type Macros = BTreeMap<String, Option<String>>;

const TARGET_OPTIONS: &[&str] = &[
    "",
    "-arch=all",
    "-arch=all-major",
    "-arch=sm_90a",
    "-arch=sm_100f -dc",
    "-arch=sm_90a -fatbin",
    "-arch=sm_90a -cubin",
    "-arch=compute_90a",
    "-arch=compute_80 -code=sm_86,sm_89",
    "-arch=sm_86 -gencode arch=compute_80,code=[sm_80,compute_80]",
];

/// They print something, or remove files, instead of compiling.
const NO_COMPILATION: &str = "--help --version --list-gpu-code --list-gpu-arch --clean-targets";

pub fn run(_: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("a.cu"), "")?;
    let mut problems = Vec::new();
    for cuda in [Cuda::V12, Cuda::V13] {
        let nvcc = Nvcc(cuda, folder.path());
        problems.extend(nvcc.documented_options()?);
        problems.extend(nvcc.targets()?);
    }
    problems.extend(clang_options()?);
    problems.extend(host_macros()?);
    expect_none(&problems)
}

struct Nvcc<'a>(Cuda, &'a Path);

impl Nvcc<'_> {
    /// The steps that nvcc would take, unless it refuses the options.
    fn steps(&self, options: &str) -> Result<Option<String>> {
        let mut nvcc = tools::nvcc(self.0)?;
        nvcc.current_dir(self.1).args(["--dryrun", "a.cu"]);
        let outcome = tools::run(nvcc.args(options.split_whitespace()))?;
        Ok(outcome.success.then_some(outcome.stderr))
    }

    fn ours(&self, options: &str) -> Result<Unit> {
        let nvcc = tools::nvcc(self.0)?;
        unit(&nvcc.get_program().to_string_lossy(), options)
    }

    /// Each has a row, takes a value where nvcc's does, and defines the same macros.
    fn documented_options(&self) -> Result<Vec<String>> {
        let help = tools::run(tools::nvcc(self.0)?.arg("--help"))?.into_stdout()?;
        let heading = Regex::new(r"(?m)^(--[\w-]+) *(.*?) *(?:\((-[\w-]+)\))? *$")?;
        let definition = Regex::new(r" -D(\w+)(?:=(\S+))?")?;
        let their_macros = |steps: &str| {
            let is_device_pass = |line: &&str| line.contains("-D__CUDA_ARCH__");
            let found = definition.captures_iter(steps.lines().find(is_device_pass)?);
            let value = |it: Option<regex::Match>| it.map_or("1", |it| it.as_str()).to_owned();
            Some(Macros::from_iter(
                found.map(|it| (it[1].to_owned(), Some(value(it.get(2))))),
            ))
        };
        let plain = self.steps("")?.context("nvcc does not run")?;
        let their_plain = their_macros(&plain).context("no device pass")?;
        let our_plain = macros(&self.ours("")?);
        let rows = Dialect::of(Some(CompilerKind::Nvcc)).own_rows();
        let (mut problems, mut trials) = (Vec::new(), Vec::new());
        for found in heading.captures_iter(&help) {
            let (long, value) = (&found[1], &found[2]);
            let row = rows
                .iter()
                .find(|row| row.names.split_whitespace().any(|it| it == long));
            let has_short = |names: &str| {
                (found.get(3))
                    .is_none_or(|short| names.split_whitespace().any(|it| it == short.as_str()))
            };
            match row.filter(|_| rows.iter().any(|it| has_short(it.names))) {
                None => problems.push(format!("no row for {}", &found[0])),
                Some(row) if row.takes == Takes::Nothing && value.starts_with(['<', '{', '[']) => {
                    problems.push(format!("{long} takes a value"));
                }
                Some(row) if row.takes == Takes::Nothing => trials.push(long.to_owned()),
                Some(_) => {
                    let choices = value.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
                    let choices = choices.into_iter().flat_map(|it| it.split('|'));
                    trials.extend(choices.map(|choice| format!("{long}={choice}")));
                }
            }
        }
        ensure!(trials.len() > 80, "`nvcc --help` was not understood");
        trials.retain(|trial| !NO_COMPILATION.split(' ').any(|it| it == trial));
        let steps = tools::parallel_map(&trials, |trial| self.steps(trial));
        for (trial, steps) in trials.iter().zip(steps) {
            let Some(theirs) = steps?.as_deref().and_then(their_macros) else {
                continue;
            };
            let unit = self.ours(trial)?;
            let (mut theirs, mut ours) = (theirs, macros(&unit));
            theirs.retain(|name, value| their_plain.get(name) != Some(value));
            // What is undefined is the host compiler's, and what nvcc always defines is no change.
            ours.retain(|name, value| {
                value.is_some() && !our_plain.contains_key(name) && !their_plain.contains_key(name)
            });
            let mut kinds = unit.builds[0].flags.problems.iter().map(|it| it.kind);
            if theirs != ours || kinds.any(|kind| kind == ProblemKind::Unknown) {
                problems.push(format!("{trial}: nvcc defines {theirs:?}, and we {ours:?}"));
            }
        }
        Ok(problems)
    }

    fn targets(&self) -> Result<Vec<String>> {
        let compiled = Regex::new(r"cicc.* -arch compute_(\w+)")?;
        let mut problems = Vec::new();
        for options in TARGET_OPTIONS {
            let steps = self.steps(options)?.context(*options)?;
            let theirs = compiled
                .captures_iter(&steps)
                .map(|it| format!("sm_{}", &it[1]));
            let theirs = BTreeSet::from_iter(theirs);
            let unit = self.ours(options)?;
            let ours = BTreeSet::from_iter(unit.targets().iter().map(|it| it.name().to_owned()));
            let toolkit = unit.selection().configs()[0].toolkit;
            if theirs != ours || toolkit.to_string() != self.0.version() {
                problems.push(format!(
                    "`{options}`: {theirs:?}, not {ours:?} of CUDA {toolkit}"
                ));
            }
        }
        Ok(problems)
    }
}

/// Each of Clang's options for CUDA and HIP has a row.
fn clang_options() -> Result<Vec<String>> {
    let help = tools::run(tools::llvm("clang")?.arg("--help-hidden"))?.into_stdout()?;
    let option = Regex::new(r"(?m)^  (-[\w-]+)(=?)")?;
    let is_for_gpus = Regex::new("cuda|hip|gpu|offload|rocm|ptx|wavefront|cumode")?;
    let dialect = Dialect::of(Some(CompilerKind::Clang));
    let words = option
        .captures_iter(&help)
        .map(|it| it[0].trim().to_owned());
    let missing = words.filter(|word| is_for_gpus.is_match(word) && !dialect.names(word));
    Ok(missing
        .map(|word| format!("no row for Clang's {word}"))
        .collect())
}

/// What a switch of the host compiler defines or undefines here, it does there too.
fn host_macros() -> Result<Vec<String>> {
    let plain = macros(&unit("nvcc", "")?);
    let rows = Dialect::host().own_rows().into_iter();
    let switches = rows.filter(|row| row.takes == Takes::Nothing);
    let names = switches.flat_map(|row| row.names.split_whitespace());
    let mut problems = Vec::new();
    for name in names.chain([
        "-O0",
        "-O2",
        "-Os",
        "-Ofast",
        "-fopenmp",
        "-fsanitize=address",
    ]) {
        let mut ours = macros(&unit("nvcc", &format!("-Xcompiler {name}"))?);
        ours.retain(|name, _| !plain.contains_key(name));
        if ours.is_empty() || name.starts_with("-m") && !cfg!(target_arch = "x86_64") {
            continue;
        }
        let mut command = Command::new("g++");
        let theirs =
            tools::run(command.args(["-x", "c++", "-dM", "-E", "-", name]))?.into_stdout()?;
        for (macro_name, value) in ours {
            let start = format!("#define {macro_name} ");
            let real = theirs.lines().find_map(|line| line.strip_prefix(&start));
            if real != value.as_deref() {
                problems.push(format!("{name}: {macro_name} is {real:?}, not {value:?}"));
            }
        }
    }
    Ok(problems)
}

fn unit(program: &str, options: &str) -> Result<Unit> {
    let words = [program].into_iter().chain(options.split_whitespace());
    let words: Vec<_> = words.map(String::from).collect();
    let project = Project::new(ProjectOptions {
        flags: options::Command::read_pasted(&words, Path::new("")).flags,
        settings: SettingsChoice::None,
        ..ProjectOptions::default()
    })?;
    Ok(project.unit(Path::new("a.cu"))?)
}

fn macros(unit: &Unit) -> Macros {
    let macros = warplens_driver::project::command_macros(&unit.builds[0]).into_iter();
    macros.map(|it| (it.name, it.value)).collect()
}
