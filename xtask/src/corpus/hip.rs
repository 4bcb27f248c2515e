//! ggml as HIP, against Clang.
//!
//! Only the headers of HIP 5.2 are to be had whole, and ggml is written for HIP 6. The few newer
//! declarations that it needs are in `tests/corpus/hip-extras`.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use warplens_target::{Config, Target};

use super::{Report, place, tally, text};
use crate::suite::{Options, expect_none};
use crate::tools::corpus::{Project, ggml_attention_switches};
use crate::tools::{self, files_under, project_root};

const TARGETS: &str = "gfx906,gfx942,gfx1100,gfx1201";
const FLAGS: &str = "-x hip -std=c++17 -DGGML_USE_HIP -DNDEBUG -Iinclude -Isrc";
/// The share of verdicts that the built-in headers must decide.
const DECIDED: f64 = 0.95;

/// Checks the units with the built-in headers and with the real ones. Clang must give every error.
pub fn run(options: &Options) -> Result<()> {
    let root = Project::Ggml.path()?;
    let folder = root.join("src/ggml-cuda");
    let mut units = files_under(&folder, &["cu"])?;
    units.retain(|it| it.parent() == Some(&folder));
    let units = Vec::from_iter(units.iter().step_by(if options.full { 1 } else { 23 }));
    let real = format!("-isystem{}", tools::hip_headers()?.display());
    let mut problems = Vec::new();
    for (headers, flags) in [
        ("built-in HIP", Vec::new()),
        ("real HIP", vec![real]),
        ("real HIP with extras", header_flags()?),
    ] {
        let report = Report::of(check_command(&root, TARGETS)?.args(&flags).args(&units))?;
        let counts = tally(report.verdicts().map(|(.., verdict)| verdict));
        println!("{headers}: {} units, {counts:?}", units.len());
        let open = counts.get("undetermined").copied().unwrap_or_default();
        if flags.is_empty() && open as f64 > (1.0 - DECIDED) * report.verdicts().count() as f64 {
            problems.push(format!("{headers}: too few verdicts are decided"));
        }
        let mut answers = HashMap::new();
        for error in report.errors() {
            let unit = error["units"][0].as_u64().context("an error has a unit")?;
            let unit = text(&report.list("units")[unit as usize]["path"]);
            let target = text(&error["targets"][0]);
            let theirs: &String = match answers.entry((unit, target)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let mut clang = clang_command(&root, unit, target)?;
                    new.insert(tools::run(clang.arg("-ferror-limit=0"))?.stderr)
                }
            };
            let ours = place(error);
            if !theirs.contains(&format!("{}:", ours.rsplit('/').next().unwrap_or(&ours))) {
                problems.push(format!("{headers}: {ours}: {}", error["message"]));
            }
        }
    }
    expect_none(&problems)
}

/// `warplens check` in `folder`, which holds ggml or a copy of it.
pub(super) fn check_command(folder: &Path, targets: &str) -> Result<Command> {
    let mut command = tools::warplens()?;
    command
        .current_dir(folder)
        .args(["check", "--all", "--format", "json", "--arch", targets])
        .args(FLAGS.split(' '))
        .args(ggml_attention_switches());
    Ok(command)
}

/// Clang, likewise. Only an object file puts inline assembly to the test, and `-c` would also link.
pub(super) fn clang_command(folder: &Path, unit: &str, target: &str) -> Result<Command> {
    let config = Config::newest(Target::from_name(target).context("no such target")?);
    let options = "--cuda-device-only -nogpulib -nogpuinc -include __clang_hip_runtime_wrapper.h \
        -D__HIP_PLATFORM_AMD__ -fno-crash-diagnostics -w -O1 -S -Xclang -emit-obj -o /dev/null";
    let mut clang = tools::llvm("clang")?;
    clang
        .current_dir(folder)
        .args(FLAGS.split(' ').chain(options.split_whitespace()))
        .args(ggml_attention_switches())
        .args(header_flags()?)
        .arg(format!("--offload-arch={target}"))
        .arg(format!("-D__AMDGCN_WAVEFRONT_SIZE={}", config.wave_size))
        .arg(unit);
    Ok(clang)
}

fn header_flags() -> Result<Vec<String>> {
    let extras = project_root().join("tests/corpus/hip-extras");
    Ok(vec![
        format!("-isystem{}", extras.display()),
        format!("-isystem{}", tools::hip_headers()?.display()),
        "-include".into(),
        "older_compiler.h".into(),
    ])
}
