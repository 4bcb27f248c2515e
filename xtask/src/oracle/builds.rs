//! Small sources with the commands that build them. A case in `tests/builds` opens with one line for
//! each command, which says what the real compiler made of it:
//!
//! ```text
//! // builds: nvcc-13.5 -arch=sm_80 -cubin
//! // fails: nvcc-12.9 -arch=sm_75 -cubin
//! // lacks mylib/fill.cuh: nvcc-13.5 -arch=sm_80 -cubin
//! ```
//!
//! `{cccl12}` stands for the folder of CUDA 12.9's CCCL.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde_json::json;

use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, Outcome};

struct Case {
    path: PathBuf,
    truth: String,
    command: String,
}

pub fn run(options: &Options) -> Result<()> {
    let line = Regex::new(r"(?m)^// (builds|fails|lacks \S+): (.*)$")?;
    let mut cases = Vec::new();
    for path in tools::files_under(&tools::project_root().join("tests/builds"), &["cu"])? {
        let (text, before) = (std::fs::read_to_string(&path)?, cases.len());
        cases.extend(line.captures_iter(&text).map(|found| Case {
            path: path.clone(),
            truth: found[1].into(),
            command: found[2].trim_end().into(),
        }));
        ensure!(cases.len() > before, "{} names no command", path.display());
    }
    let outcomes = tools::parallel_map(&cases, |case| {
        let outcome = case
            .judge()
            .and_then(|()| if options.full { case.measure() } else { Ok(()) });
        outcome.map_err(|error| format!("{}: {}: {error:#}", case.path.display(), case.command))
    });
    println!("{} commands", cases.len());
    expect_none(&Vec::from_iter(
        outcomes.into_iter().filter_map(Result::err),
    ))
}

impl Case {
    fn folder(&self) -> Result<&Path> {
        self.path.parent().context("a case has no folder")
    }

    /// The whole command. Without `has_toolkit`, its nvcc is not on this machine.
    fn spelled(&self, has_toolkit: bool) -> Result<String> {
        let mut command = self.command.clone();
        for cuda in [Cuda::V12, Cuda::V13] {
            let nvcc = tools::nvcc(cuda)?
                .get_program()
                .to_string_lossy()
                .into_owned();
            let nvcc = if has_toolkit {
                &nvcc
            } else {
                "/nowhere/bin/nvcc"
            };
            command = command.replace(&format!("nvcc-{}", cuda.version()), nvcc);
        }
        let cccl = Cuda::V12.part("cuda_cccl")?.join("include");
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        Ok(format!(
            "{} {name}",
            command.replace("{cccl12}", &cccl.to_string_lossy())
        ))
    }

    fn check(&self, has_toolkit: bool) -> Result<Outcome> {
        let scratch = tempfile::tempdir()?;
        let entry = json!({"directory": self.folder()?, "file": self.path, "command": self.spelled(has_toolkit)?});
        std::fs::write(
            scratch.path().join("compile_commands.json"),
            json!([entry]).to_string(),
        )?;
        let mut warplens = tools::warplens()?;
        warplens
            .args(["check", "--no-config", "--format", "short", "-p"])
            .arg(scratch.path());
        warplens.env_remove("WARPLENS_BUILTIN_HEADERS");
        let mut named = Cuda::ALL.into_iter().map(Cuda::version);
        if let Some(version) =
            named.find(|it| !has_toolkit && self.command.contains(&format!("nvcc-{it}")))
        {
            warplens.args(["--cuda", version]);
        }
        tools::run(&mut warplens)
    }

    /// With its compiler at hand, the verdict must be the real one. Without, it may be undetermined.
    fn judge(&self) -> Result<()> {
        let Outcome {
            status,
            stdout,
            stderr,
            ..
        } = self.check(true)?;
        let first = stdout
            .lines()
            .chain(stderr.lines())
            .next()
            .unwrap_or_default();
        if let Some(header) = self.truth.strip_prefix("lacks ") {
            ensure!(
                status != Some(0) && stdout.contains(header),
                "{header} is not named: {first}"
            );
            return Ok(());
        }
        let expected = Some(i32::from(self.truth == "fails"));
        ensure!(
            status == expected,
            "it {}, but the status is {status:?}: {first}",
            self.truth
        );
        let status = self.check(false)?.status;
        ensure!(
            status == expected || status == Some(3),
            "without a toolkit the status is {status:?}"
        );
        Ok(())
    }

    fn measure(&self) -> Result<()> {
        tools::llvm("clang")?;
        let scratch = tempfile::tempdir()?;
        let script = format!("{} -o \"$0\"", self.spelled(true)?);
        let mut shell = Command::new("sh");
        shell.current_dir(self.folder()?).args(["-c", &script]);
        let outcome = tools::run(shell.arg(scratch.path().join("out")))?;
        let is_true = match self.truth.strip_prefix("lacks ") {
            Some(header) => outcome.stderr.contains(&format!("{header}: No such file")),
            None => outcome.success == (self.truth == "builds"),
        };
        ensure!(
            is_true,
            "the case is wrong about the real compiler: {}",
            outcome.stderr
        );
        Ok(())
    }
}
