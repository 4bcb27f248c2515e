//! The math library against mpmath, and its special values against NVRTC's.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use warplens_samples::math::{self, Bound, Case, RECORDED_SAMPLES};
use warplens_sim::Module;

use crate::suite::{Options, expect_none};
use crate::tools::{self, compile_source, parallel_map, project_root, python_with_mpmath};

const ARCH: &str = "sm_90";
const HEADERS: [&str; 3] = ["constants", "polynomials", "tables"];
const RECORD: &str = "tests/math/expected.txt";

fn script(name: &str, arguments: &[&str], input: &str) -> Result<String> {
    let mut python = python_with_mpmath()?;
    python
        .arg("-B")
        .arg(project_root().join("xtask/math").join(name))
        .args(arguments);
    tools::run_with_input(&mut python, input)?.into_stdout()
}

/// The true result for each sample, as the sum of two doubles.
fn true_values(case: &Case, samples: &[Vec<f64>]) -> Result<Vec<(f64, f64)>> {
    let line = |arguments: &Vec<f64>| {
        let words: Vec<_> = arguments.iter().map(|value| format!("{value:e}")).collect();
        format!("{} {}\n", case.function.name, words.join(" "))
    };
    let output = script(
        "functions.py",
        &[],
        &samples.iter().map(line).collect::<String>(),
    )?;
    let pair = |line: &str| {
        let (high, low) = line.split_once(' ').context("not two numbers")?;
        Ok((high.parse()?, low.parse()?))
    };
    output.lines().map(pair).collect()
}

/// Each generated file, with what it should hold.
fn generated_files() -> Result<Vec<(PathBuf, String)>> {
    let header = |name: &&str| {
        let path = format!("crates/headers/include/__wl/math/{name}.h");
        Ok((
            project_root().join(path),
            script("generate.py", &[name], "")?,
        ))
    };
    let mut files = parallel_map(&HEADERS, header)
        .into_iter()
        .collect::<Result<Vec<_>>>()?;

    let cases = math::cases();
    let reference = Module::parse(&tools::nvrtc(&math::unit(&cases), ARCH, &[])?.into_stdout()?)?;
    let lines = parallel_map(&cases, |case| {
        let values = true_values(case, &case.samples(RECORDED_SAMPLES))?;
        let rounded: Vec<_> = values.iter().map(|&(high, _)| case.round(high)).collect();
        Ok(case.record(&case.run(&reference, &case.special_samples())?, &rounded))
    });
    files.push((
        project_root().join(RECORD),
        lines.into_iter().collect::<Result<_>>()?,
    ));
    Ok(files)
}

/// `cargo xtask math`.
pub fn generate(_args: &[String]) -> Result<()> {
    for (path, text) in generated_files()? {
        fs::write(path, text)?;
    }
    Ok(())
}

/// The largest error over `count` samples, and a sample that breaks the bound.
fn measure(case: &Case, module: &Module, count: usize) -> Result<(f64, Option<String>)> {
    let samples = case.samples(count);
    let (results, truths) = (case.run(module, &samples)?, true_values(case, &samples)?);
    let (mut worst, mut problem) = (0f64, None);
    for ((arguments, result), (high, low)) in samples.iter().zip(results).zip(truths) {
        worst = worst.max(case.error(result, high, low));
        if !case.accepts(result, case.round(high)) {
            problem = Some(format!(
                "{}{arguments:?} is {result:e}, not {high:e}",
                case.name()
            ));
        }
    }
    Ok((worst, problem))
}

fn ensure_current() -> Result<()> {
    for (path, text) in generated_files()? {
        let is_current = fs::read_to_string(&path)?.lines().eq(text.lines());
        ensure!(
            is_current,
            "{} is stale: run `cargo xtask math`",
            path.display()
        );
    }
    Ok(())
}

pub fn run(options: &Options) -> Result<()> {
    // Deriving the coefficients again takes minutes.
    if options.full {
        ensure_current()?;
    }
    let (cases, count) = (math::cases(), if options.full { 5000 } else { 400 });
    let module = Module::parse(&compile_source(&math::unit(&cases), ARCH, &[])?.into_stdout()?)?;
    let measured = parallel_map(&cases, |case| measure(case, &module, count));
    let measured = measured.into_iter().collect::<Result<Vec<_>>>()?;

    println!("The largest error over {count} samples, and CUDA's bound:\n");
    println!("| Function | float | bound | double | bound |\n|---|--:|--:|--:|--:|");
    for (row, errors) in cases.chunks(2).zip(measured.chunks(2)) {
        let cells = row
            .iter()
            .zip(errors)
            .map(|(case, (worst, _))| match case.bound() {
                Bound::Ulps(limit) => format!(" {worst:.2} | {limit} |"),
                Bound::Absolute(limit) => format!(" {worst:.0e} | {limit:e} |"),
            });
        println!(
            "| `{}` |{}",
            row[0].function.name,
            cells.collect::<String>()
        );
    }
    expect_none(
        &measured
            .into_iter()
            .filter_map(|(_, problem)| problem)
            .collect::<Vec<_>>(),
    )
}
