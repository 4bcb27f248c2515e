//! Runs the program in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Fails below sm_61, at line 2, column 10.
pub const DOT: &str = "__global__ void dot(int *sum, int a, int b) {
  *sum = __dp4a(a, b, *sum);
}
";

/// Builds everywhere.
pub const CLEAR: &str = "extern \"C\" __global__ void clear(int *x) { *x = 0; }\n";

/// Undetermined everywhere.
pub const OPAQUE: &str = "#include <vendor/math.cuh>
__global__ void apply(float *x) { *x = vendor::twice(*x); }
";

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// With these files, given by path and text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::TempDir::with_prefix("project").unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split as a shell would.
    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        run_in(self.0.path(), input, arguments)
    }

    /// With these variables set.
    pub fn run_with(&self, variables: &[(&str, &str)], arguments: &str) -> Run {
        let mut command = command(self.0.path(), arguments);
        finish(command.envs(variables.iter().copied()), "")
    }

    /// The JSON that a command prints, which must be valid against its published schema.
    pub fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --format json"));
        let value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
        let command = arguments
            .split(' ')
            .next()
            .unwrap()
            .replace("compile", "check");
        let mut schemas = boon::Schemas::new();
        let path = format!("{ROOT}/docs/schema/{command}.json");
        let schema = boon::Compiler::new().compile(&path, &mut schemas).unwrap();
        schemas
            .validate(&value, schema)
            .unwrap_or_else(|error| panic!("{error:#}"));
        value
    }

    /// Such as `a.cu: sm_60 fails, sm_61 ok`, one line for each unit.
    pub fn verdicts(&self, arguments: &str) -> String {
        let report = self.json(arguments);
        let lines = list(&report["units"]).iter().map(|unit| {
            let verdicts = unit["verdicts"].as_object().unwrap().iter();
            let verdicts: Vec<_> = verdicts
                .map(|(target, it)| format!("{target} {}", text(it)))
                .collect();
            format!(
                "{}: {}",
                text(&unit["path"]).replace('\\', "/"),
                verdicts.join(", ")
            )
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warplens"));
    command
        .current_dir(folder)
        .args(shlex::split(arguments).unwrap());
    // What is installed on this machine must not change a result.
    command.env("WARPLENS_BUILTIN_HEADERS", "1");
    command.env("WARPLENS_NO_CACHE", "1");
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run_in(folder: &Path, input: &str, arguments: &str) -> Run {
    finish(&mut command(folder, arguments), input)
}

fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().expect("ended by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn list(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("no list: {value}"))
}

pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("no string: {value}"))
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
