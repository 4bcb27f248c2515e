//! `cargo xtask fuzz`: runs the targets of `xtask/fuzz` under libFuzzer, on stable Rust.
//!
//! The seeds are pieces of the project's own files. What a run learns, and any input that crashes
//! or hangs, stays under `target/fuzz`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools::{self, files_under, project_root};

/// A name, the folders that seed it, and the extensions of the seeds.
const TARGETS: [(&str, &[&str], &[&str]); 7] = [
    (
        "preprocessor",
        &[
            "tests/check",
            "crates/headers/include",
            "crates/preprocess/tests",
        ],
        &["cu", "h", "rs"],
    ),
    (
        "parser",
        &[
            "tests",
            "crates/headers/include/__wl",
            "crates/syntax/tests",
        ],
        &["cu", "c", "h", "rs"],
    ),
    (
        "ptx",
        &["tests", "crates/headers/include", "builtins"],
        &["cu", "h", "def"],
    ),
    ("tables", &["builtins"], &["def"]),
    (
        "options",
        &["crates/driver/src/options", "tests/builds"],
        &["rs", "cu"],
    ),
    ("baselines", &["xtask/fuzz/seeds"], &["json"]),
    (
        "compiler",
        &[
            "tests",
            "examples",
            "crates/check/tests",
            "crates/sema/tests",
        ],
        &["cu"],
    ),
];

const LONGEST_INPUT: usize = 2048;

const COVERAGE_FLAGS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

pub fn run(args: &[String]) -> Result<()> {
    let (names, seconds) = match args {
        [names @ .., option, seconds] if option == "--seconds" => (names, seconds.parse()?),
        names => (names, 900u32),
    };
    let known = TARGETS.map(|target| target.0);
    ensure!(
        names.iter().all(|name| known.contains(&name.as_str())),
        "the targets are: {}",
        known.join(", ")
    );
    let folder = project_root().join("target/fuzz");
    let program = build(&folder)?;
    for (name, seed_folders, extensions) in TARGETS {
        if !names.is_empty() && !names.iter().any(|wanted| wanted == name) {
            continue;
        }
        let corpus = folder.join("corpus").join(name);
        if !corpus.exists() {
            write_seeds(&corpus, seed_folders, extensions)?;
        }
        let outcome = tools::run(
            Command::new(&program)
                .current_dir(&folder)
                .env("WARPLENS_FUZZ", name)
                // Or most of the time would go into reading libstdc++ again.
                .env("WARPLENS_BUILTIN_HEADERS", "1")
                .arg(&corpus)
                .args([
                    format!("-max_total_time={seconds}"),
                    format!("-max_len={LONGEST_INPUT}"),
                ])
                .args([
                    "-timeout=60",
                    "-verbosity=0",
                    "-print_funcs=0",
                    "-print_final_stats=1",
                ]),
        )?;
        // The quoted lines are libFuzzer's advice on a dictionary.
        let report = outcome
            .stderr
            .lines()
            .filter(|line| !line.starts_with(['"', '#']));
        println!("== {name}\n{}", Vec::from_iter(report).join("\n"));
        ensure!(
            outcome.success,
            "`{name}` failed; its input is in {}",
            folder.display()
        );
    }
    Ok(())
}

/// Naming the host as the target keeps the flags away from build scripts.
fn build(folder: &Path) -> Result<std::path::PathBuf> {
    let host = tools::run(Command::new("rustc").args(["--print", "host-tuple"]))?.into_stdout()?;
    let status = Command::new(env!("CARGO"))
        .current_dir(project_root().join("xtask/fuzz"))
        .env("RUSTFLAGS", COVERAGE_FLAGS)
        .args(["build", "--target", host.trim(), "--target-dir"])
        .arg(folder)
        .status()
        .context("cannot start cargo")?;
    ensure!(status.success(), "the fuzz targets do not build");
    Ok(folder.join(host.trim()).join("debug/warplens-fuzz"))
}

/// One seed for each paragraph. In Rust files, the paragraphs hold test sources as literals.
fn write_seeds(corpus: &Path, folders: &[&str], extensions: &[&str]) -> Result<()> {
    fs::create_dir_all(corpus)?;
    let mut count = 0;
    for folder in folders {
        for path in files_under(&project_root().join(folder), extensions)? {
            let mut text = fs::read_to_string(&path)?;
            if path.extension() == Some("rs".as_ref()) {
                text = text
                    .replace("\\n", "\n")
                    .replace("\\\"", "'")
                    .replace('"', "\n\n")
                    .replace('\'', "\"");
            }
            for paragraph in text
                .split("\n\n")
                .filter(|paragraph| (8..LONGEST_INPUT).contains(&paragraph.len()))
            {
                count += 1;
                fs::write(corpus.join(format!("seed-{count}")), paragraph)?;
            }
        }
    }
    Ok(())
}
