//! Runs a program and collects what it prints.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// What a tool made of its input.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub success: bool,
    /// The exit status, if the tool is a program that exited.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The output of a tool that had to succeed.
    pub fn into_stdout(self) -> Result<String> {
        ensure!(self.success, "{}", self.stderr.trim_end());
        Ok(self.stdout)
    }
}

pub fn run(command: &mut Command) -> Result<Outcome> {
    run_with_input(command, "")
}

pub fn run_with_input(command: &mut Command, input: &str) -> Result<Outcome> {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let mut stdin = child.stdin.take().context("no pipe to the program")?;
    let output = std::thread::scope(|scope| {
        // A program may stop before it has read everything; its status tells why.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output()
    })?;
    Ok(Outcome {
        success: output.status.success(),
        status: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    })
}

/// Runs a step that must succeed, with its output on the terminal.
pub fn step(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}
