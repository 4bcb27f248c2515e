//! `cargo xtask oracle layouts`: what a host relies on for each built-in type, against nvcc.
//!
//! The types are read from the index, so a new one is tested by being declared. Each fact becomes a
//! template argument of a kernel, and the two compilers must give that kernel the same name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use warplens_target::{Config, Target};

use super::includes;
use super::types::{self, Sample};
use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, compile_source, config_with, nvcc, parallel_map};

const ARCH: &str = "sm_90";

const PRELUDE: &str = "
template <int, unsigned long...> __global__ void numbers() {}
template <int, class> __global__ void named() {}
template <class T> constexpr bool passed_in_registers =
    (__is_trivially_constructible(T, const T &) || !__is_constructible(T, const T &)) &&
    __is_trivially_constructible(T, T &&) && __has_trivial_destructor(T);
";

/// Parts of the types whose mangled name is not meant to be nvcc's.
const NAMED_APART: &[&str] = &[
    // Their namespaces hold the release and the targets.
    "cub::",
    "thrust::",
    // A group has other contents here, so it must not link.
    "_group:",
    "::thread_block",
    // It is an alias before CUDA 13.
    "cuda::std::identity",
];

/// A description, and the kernel with its arguments after the first.
type Fact = (String, &'static str, String);

fn facts(sample: &Sample) -> Vec<Fact> {
    let ty = &sample.spelling;
    let mut numbers = vec![
        ("size and alignment", format!("sizeof({ty}), alignof({ty})")),
        (
            "triviality of copies",
            format!("__is_trivially_copyable({ty})"),
        ),
        ("calling convention", format!("passed_in_registers<{ty}>")),
        (
            "triviality of construction",
            format!("__is_trivially_constructible({ty})"),
        ),
    ];
    for field in &sample.fields {
        numbers.push((field, format!("__builtin_offsetof({ty}, {field})")));
    }
    let numbers = numbers.into_iter();
    let mut facts: Vec<_> =
        (numbers.map(|(what, it)| (format!("{ty}: {what}"), "numbers", it))).collect();
    let about_name = format!("{ty}: mangled name");
    if !NAMED_APART.iter().any(|it| about_name.contains(it)) {
        facts.push((about_name, "named", ty.clone()));
    }
    facts
}

struct Probe {
    includes: String,
    facts: Vec<Fact>,
}

impl Probe {
    /// The kernel names by fact. Facts whose line `compile` finds an error in are left out.
    fn names(
        &self,
        mut wanted: BTreeSet<usize>,
        compile: impl Fn(&str) -> Result<tools::Outcome>,
    ) -> Result<BTreeMap<usize, String>> {
        let head = format!("{}{PRELUDE}", self.includes);
        let line_number = Regex::new(r"(?:probe\.cu\(|at line |<stdin>:)(\d+)")?;
        let entry = Regex::new(r"\.entry _Z\d+[a-z]+ILi(\d+)E(\w*)")?;
        loop {
            let line =
                |(index, (_, kernel, arguments)): (usize, &Fact)| match wanted.contains(&index) {
                    true => format!("template __global__ void {kernel}<{index}, {arguments}>();\n"),
                    false => "\n".into(),
                };
            let lines: String = self.facts.iter().enumerate().map(line).collect();
            let outcome = compile(&format!("{head}{lines}"))?;
            if outcome.success {
                let names = entry.captures_iter(&outcome.stdout);
                return names
                    .map(|it| Ok((it[1].parse()?, it[2].to_owned())))
                    .collect();
            }
            let (before, first) = (wanted.len(), head.lines().count() + 1);
            for found in line_number.captures_iter(&outcome.stderr) {
                wanted.remove(&found[1].parse::<usize>()?.wrapping_sub(first));
            }
            ensure!(wanted.len() < before, "{}", outcome.stderr);
        }
    }
}

fn with_nvcc(cuda: Cuda, source: &str) -> Result<tools::Outcome> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("probe.cu"), source)?;
    let mut command = nvcc(cuda)?;
    command.args("-w -std=c++17 -Xcudafe --error_limit=100000 -ptx probe.cu -arch".split(' '));
    let mut outcome = tools::run(command.arg(ARCH).current_dir(&folder))?;
    // "at line N of FILE" may speak of a header.
    outcome.stderr = Regex::new(r"at line \d+ of /")?
        .replace_all(&outcome.stderr, "")
        .into();
    outcome.stdout = fs::read_to_string(folder.path().join("probe.ptx")).unwrap_or_default();
    Ok(outcome)
}

fn compare(cuda: Cuda, config: &Config) -> Result<Vec<String>> {
    let ways_in = includes::ways_in(config);
    let mut samples = types::samples(config);
    samples.retain(|sample| ways_in.contains_key(sample.header));
    let headers: BTreeSet<_> = samples.iter().filter_map(|it| ways_in[it.header]).collect();
    let probe = Probe {
        includes: headers
            .iter()
            .map(|it| format!("#if __has_include(<{it}>)\n#include <{it}>\n#endif\n"))
            .collect(),
        facts: samples.iter().flat_map(facts).collect(),
    };
    let theirs = probe.names((0..probe.facts.len()).collect(), |it| with_nvcc(cuda, it))?;
    let options = ["--builtin-headers", "--cuda", cuda.version()];
    let ours = probe.names(theirs.keys().copied().collect(), |it| {
        compile_source(it, ARCH, &options)
    })?;
    println!(
        "CUDA {}: {} facts of {} types",
        cuda.version(),
        theirs.len(),
        samples.len()
    );
    let differences = theirs
        .iter()
        .filter(|(index, name)| ours.get(index) != Some(name));
    let describe = |(index, name): (&usize, &String)| {
        let (what, ours) = (
            &probe.facts[*index].0,
            ours.get(index).map_or("nothing", |it| it),
        );
        format!(
            "{what}: nvcc {} has {name}, warplens {ours}",
            cuda.version()
        )
    };
    Ok(differences.map(describe).collect())
}

pub fn run(_options: &Options) -> Result<()> {
    let problems = parallel_map(&[Cuda::V12, Cuda::V13], |&cuda| {
        let target = Target::from_name(ARCH).context(ARCH)?;
        compare(cuda, &config_with(target, cuda.toolkit()).context(ARCH)?)
    });
    expect_none(&problems.into_iter().collect::<Result<Vec<_>>>()?.concat())
}
