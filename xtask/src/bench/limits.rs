//! What input that is past a limit costs, with 2 GiB of address space. This needs `sh`.

#[expect(dead_code, reason = "the tests check the messages")]
#[path = "../../../tests/it/hostile_inputs.rs"]
mod hostile_inputs;

use std::process::Command;

use anyhow::Result;

use super::usage::measure;
use crate::suite::{Options, expect_none};
use crate::tools::warplens_path;

pub fn run(_: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut problems = Vec::new();
    for input in hostile_inputs::all()
        .into_iter()
        .chain(hostile_inputs::slow())
    {
        std::fs::write(folder.path().join("a.cu"), input.source)?;
        for (command, status) in [("check", 3), ("compile", 1)] {
            let script = format!("ulimit -v 2097152; exec \"$0\" {command} a.cu --arch sm_80");
            let mut shell = Command::new("sh");
            shell.current_dir(&folder).args(["-c", &script]);
            let usage = measure(shell.arg(warplens_path()?), &[status])?;
            let (seconds, megabytes) = (usage.cpu_seconds, usage.peak_megabytes);
            let line = format!(
                "{:24} {command:8} {seconds:5.2} s {megabytes:5.0} MB",
                input.name
            );
            println!("{line}");
            if seconds > 5.0 || megabytes > 1000.0 {
                problems.push(line);
            }
        }
    }
    expect_none(&problems)
}
