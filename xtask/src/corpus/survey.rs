//! Checks whole projects, ranks what stays undetermined, and asks nvcc about every error.

use anyhow::Result;

use super::{Report, check_command, nvcc_command, place, tally, text};
use crate::suite::{Options, expect_none};
use crate::tools::corpus::Project;
use crate::tools::{self, files_under};

/// The project, the folder and extension of its units, and the targets.
const SWEEPS: [(Project, &str, &str, &str); 4] = [
    (Project::Candle, "src", "cu", "sm_80,sm_90a"),
    (Project::Ggml, "src/ggml-cuda", "cu", "sm_75,sm_90,sm_120a"),
    (Project::Cutlass, "examples", "cu", "sm_90a"),
    (Project::FlashInfer, "include", "cuh", "sm_90a"),
];
const CAUSES_SHOWN: usize = 10;

pub fn run(_: &Options) -> Result<()> {
    let mut problems = Vec::new();
    for (project, folder, extension, targets) in SWEEPS {
        let root = project.path()?;
        let units = files_under(&root.join(folder), &[extension])?;
        let report = Report::of(check_command(project, &root, targets)?.args(&units))?;
        println!(
            "{}: {} units, {:?}",
            project.name(),
            units.len(),
            tally(report.verdicts().map(|(.., verdict)| verdict))
        );
        let diagnostics = report.list("diagnostics").iter();
        let internal = diagnostics
            .clone()
            .filter(|diagnostic| matches!(text(&diagnostic["code"]), "internal" | "limit"));
        problems.extend(
            internal.map(|diagnostic| format!("{}: {}", place(diagnostic), diagnostic["message"])),
        );
        let mut causes: Vec<_> = tally(
            diagnostics
                .filter(|it| it["severity"] != "error")
                .map(|it| cause(text(&it["message"]))),
        )
        .into_iter()
        .collect();
        causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        causes
            .iter()
            .take(CAUSES_SHOWN)
            .for_each(|(cause, count)| println!("{count:7} {cause}"));
        for (unit, target, _) in report
            .verdicts()
            .filter(|&(.., verdict)| verdict == "fails")
        {
            let scratch = tempfile::tempdir()?;
            let mut nvcc = nvcc_command(
                project,
                &root,
                unit,
                target,
                &scratch.path().join("out.cubin"),
            )?;
            if tools::run(nvcc.args(["-x", "cu"]))?.success {
                problems.push(format!("{unit} fails on {target}, but nvcc builds it"));
            }
        }
    }
    expect_none(&problems)
}

/// A message without the instantiation that it names first.
fn cause(message: &str) -> &str {
    message
        .strip_prefix("in `")
        .and_then(|rest| rest.split_once("`: "))
        .map_or(message, |(_, cause)| cause)
}
