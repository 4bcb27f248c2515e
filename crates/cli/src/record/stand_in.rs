//! What warplens does when a build calls it in place of a compiler, a linker or ninja.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::{Deserialize, Serialize};
use warplens_driver::options::toolkit_in;
use warplens_driver::{decode, paths};
use warplens_target::{TargetSet, Toolkit};

use super::shell;
use crate::{Outcome, Status, output};

/// The first argument. The stage's folder, the program's name and the real program follow.
pub const MARK: &str = "--stand-in";
/// The name of the stand-in for make's shell.
pub const SHELL: &str = "bash";
const LOG: &str = "calls.jsonl";

const SOURCE_EXTENSIONS: &[&str] = &["cu", "hip", "c", "cc", "cpp", "cxx", "c++", "C"];
/// Options whose value is a file that is no source.
const NAMING_OPTIONS: &[&str] = &[
    "-o",
    "--output-file",
    "-include",
    "--pre-include",
    "-MF",
    "-MT",
    "-MQ",
];
/// Options with which a compiler stops before it links.
const COMPILING: &[&str] = &[
    "-c",
    "--compile",
    "-dc",
    "--device-c",
    "-dw",
    "-S",
    "-ptx",
    "--ptx",
    "-cubin",
    "--cubin",
    "-fatbin",
    "--fatbin",
];
const PREPROCESSING: &[&str] = &["-E", "-M", "-MM", "--preprocess", "--generate-dependencies"];
const NINJA_RECORDS: [&str; 2] = [".ninja_log", ".ninja_deps"];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    GpuCompiler,
    HostCompiler,
    /// Works on objects, as `ar` does.
    Binutil,
    /// Runs the command that follows it.
    Cache,
    Ninja,
}

impl Role {
    /// Names may have a folder and a triple in front, and a version behind.
    pub fn of(program: &str) -> Option<Self> {
        let name = program.rsplit('/').next()?;
        let bare = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        Some(match bare.rsplit('-').next()? {
            "nvcc" | "hipcc" => Self::GpuCompiler,
            "cc" | "c++" | "gcc" | "g++" | "clang" | "clang++" | "amdclang" | "amdclang++" => {
                Self::HostCompiler
            }
            "ar" | "ranlib" | "ld" | "strip" | "objcopy" => Self::Binutil,
            "ccache" | "sccache" | "distcc" => Self::Cache,
            "ninja" => Self::Ninja,
            _ => return None,
        })
    }
}

/// A command that was written down.
#[derive(Serialize, Deserialize)]
pub struct Call {
    pub directory: PathBuf,
    /// The real program if there is one, and then the arguments.
    pub words: Vec<String>,
    pub sources: Vec<String>,
    /// The identities of the files that it would have made.
    outputs: Vec<PathBuf>,
}

impl Call {
    pub fn is_link(&self) -> bool {
        !self.has_any(COMPILING)
    }

    fn has_any(&self, options: &[&str]) -> bool {
        self.words
            .iter()
            .any(|word| options.contains(&word.as_str()))
    }

    pub fn is_compiling(&self) -> bool {
        !self.sources.is_empty() && !self.has_any(PREPROCESSING)
    }

    pub fn names_gpu(&self) -> bool {
        let is_gpu_source = |it: &String| warplens_driver::project::is_gpu_source(it.as_ref());
        self.sources.iter().any(is_gpu_source)
            || self.words.iter().any(|it| it.starts_with("--offload-arch"))
    }

    /// `variable` looks into the program's environment.
    pub fn new(
        directory: PathBuf,
        program: String,
        arguments: &[OsString],
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Self {
        let is_binutil = Role::of(&program) == Some(Role::Binutil);
        let of_nvcc = |name: &str| variable(name).filter(|_| is_nvcc(&program));
        let arguments = expanded(arguments, &directory, &of_nvcc);
        let (mut sources, mut outputs) = (Vec::new(), Vec::new());
        for (at, word) in arguments.iter().enumerate() {
            let before = at.checked_sub(1).map_or("", |at| arguments[at].as_str());
            let extension = Path::new(word)
                .extension()
                .and_then(|it| it.to_str())
                .unwrap_or_default();
            if matches!(before, "-o" | "--output-file") || (is_binutil && extension == "a") {
                outputs.push(PathBuf::from(word));
            } else if let Some(joined) = word
                .strip_prefix("--output-file=")
                .or(word.strip_prefix("-o"))
            {
                outputs.extend((!joined.is_empty()).then(|| joined.into()));
            } else if SOURCE_EXTENSIONS.contains(&extension)
                && !word.starts_with('-')
                && !NAMING_OPTIONS.contains(&before)
            {
                sources.push(word.clone());
            }
        }
        if outputs.is_empty() {
            let names = sources.iter().filter_map(|it| Path::new(it).file_name());
            outputs.extend(names.map(|name| Path::new(name).with_extension("o")));
        }
        let identity = |output: &PathBuf| paths::identity(&directory.join(output));
        Self {
            words: [program].into_iter().chain(arguments).collect(),
            outputs: outputs.iter().map(identity).collect(),
            directory,
            sources,
        }
    }

    /// Whether it needs a file that an earlier call did not make.
    fn builds_on(&self, earlier: &[Call]) -> bool {
        let files = self.words[1..].iter().filter(|word| !word.starts_with('-'));
        let files = Vec::from_iter(files.map(|word| paths::identity(word.as_ref())));
        let is_linked = |output: &Path| {
            let library = output
                .file_stem()
                .and_then(|it| it.to_str()?.strip_prefix("lib"));
            library.is_some_and(|name| self.words.contains(&format!("-l{name}")))
        };
        let mut outputs = earlier.iter().flat_map(|call| &call.outputs);
        outputs.any(|output| files.contains(output) || is_linked(output))
    }
}

/// In the order in which they were made.
pub fn calls(folder: &Path) -> io::Result<Vec<Call>> {
    let log = match fs::read_to_string(folder.join(LOG)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        log => log?,
    };
    // Another stand-in may be in the middle of the last line.
    Ok(log
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .collect())
}

/// What a shell runs for a stand-in, before its arguments.
pub fn command_line(folder: &Path, name: &str, real: Option<&Path>) -> io::Result<String> {
    let real = real.filter(|it| it.is_file()).unwrap_or(Path::new(""));
    let words = [
        &env::current_exe()?,
        Path::new(MARK),
        folder,
        Path::new(name),
        real,
    ];
    let words = words.map(|it| it.to_string_lossy().into_owned());
    shlex::try_join(words.iter().map(String::as_str)).map_err(io::Error::other)
}

pub fn stand_in_if_called() -> Option<Outcome> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|first| first == MARK)?;
    let (folder, name, real) = (
        words.next()?,
        words.next()?.into_string().ok()?,
        words.next()?,
    );
    let real = (!real.is_empty()).then(|| PathBuf::from(real));
    Some(stand_in(
        folder.as_ref(),
        &name,
        real.as_deref(),
        &Vec::from_iter(words),
    ))
}

/// `name` is a whole path if the build named one.
fn stand_in(folder: &Path, name: &str, real: Option<&Path>, arguments: &[OsString]) -> Outcome {
    if let (SHELL, Some(bash)) = (name, real) {
        return run(bash, &shell::with_stand_ins(folder, arguments)?);
    }
    let role = Role::of(name).ok_or("no such stand-in")?;
    let run_real = || run(real.ok_or(format!("{name} is not installed"))?, arguments);
    match (role, arguments) {
        (Role::Ninja, _) => return without_ninja_records(arguments, run_real),
        (Role::Cache, [compiler, rest @ ..]) if !compiler.to_string_lossy().starts_with('-') => {
            let path = Path::new(compiler);
            let is_real = |it: &&str| {
                path.is_absolute() && !path.starts_with(folder) && Role::of(it).is_some()
            };
            return match compiler.to_str().filter(is_real) {
                Some(name) => stand_in(folder, name, path.is_file().then_some(path), rest),
                None => run(path, rest),
            };
        }
        (Role::Cache, _) => return run_real(),
        _ => {}
    }
    let program = real.map_or(name.to_owned(), |it| it.display().to_string());
    let call = Call::new(env::current_dir()?, program, arguments, &|it| {
        env::var(it).ok()
    });
    let is_compiling = call.is_compiling();
    let is_withheld = match role {
        Role::GpuCompiler => {
            is_compiling || !call.outputs.is_empty() && !call.has_any(PREPROCESSING)
        }
        // A small program that is built in one step may be a probe or a generator, and must be real.
        _ if is_compiling
            && (!call.is_link() || call.has_any(&["-shared"]) || call.names_gpu()) =>
        {
            true
        }
        _ => call.builds_on(&calls(folder)?),
    };
    if is_withheld {
        let mut log = fs::File::options()
            .append(true)
            .create(true)
            .open(folder.join(LOG))?;
        log.write_all((serde_json::to_string(&call)? + "\n").as_bytes())?;
        return Ok(Status::Fine);
    }
    // Only the stage's own nvcc claims a release.
    let is_claimed = name == "nvcc" && call.has_any(&["--version", "-V"]);
    match is_claimed || is_nvcc(name) && real.is_none() {
        true => answer_as_nvcc(&call, toolkit_in(folder).unwrap_or(Toolkit::NEWEST)),
        false => run_real(),
    }
}

fn is_nvcc(program: &str) -> bool {
    Path::new(program).ends_with("nvcc")
}

fn run(program: &Path, arguments: &[OsString]) -> Outcome {
    let status = Command::new(program).args(arguments).status()?;
    Ok(if status.success() {
        Status::Fine
    } else {
        Status::Errors
    })
}

/// With nvcc's variables, and with response files read now, since builds delete them.
fn expanded(
    arguments: &[OsString],
    directory: &Path,
    variable: &dyn Fn(&str) -> Option<String>,
) -> Vec<String> {
    let from_variable = |name| {
        let words = variable(name).and_then(|it| shlex::split(&it));
        words.unwrap_or_default()
    };
    let from_file = |path: &str| shlex::split(&decode(&fs::read(directory.join(path)).ok()?).ok()?);
    let mut words = from_variable("NVCC_PREPEND_FLAGS");
    for argument in arguments {
        let word = argument.to_string_lossy().into_owned();
        let follows_option = words
            .last()
            .is_some_and(|it| it == "--options-file" || it == "-optf");
        let path = word.strip_prefix('@').or(follows_option.then_some(&word));
        match path.and_then(from_file) {
            Some(contents) => {
                words.truncate(words.len() - usize::from(follows_option));
                words.extend(contents);
            }
            None => words.push(word),
        }
    }
    words.extend(from_variable("NVCC_APPEND_FLAGS"));
    words
}

/// Builds read the release from the fourth line, or after the word "release".
fn answer_as_nvcc(call: &Call, toolkit: Toolkit) -> Outcome {
    let targets = TargetSet::unsuffixed(toolkit).iter();
    let mut lines = Vec::new();
    if call.has_any(&["--version", "-V"]) {
        lines.push("nvcc: a stand-in of `warplens record`\nIt writes down commands,\nand compiles nothing.".into());
        lines.push(format!(
            "Cuda compilation tools, release {toolkit}, V{toolkit}.0"
        ));
    } else if call.has_any(&["--list-gpu-arch", "-arch-ls"]) {
        lines.extend(targets.map(|it| it.name().replace("sm_", "compute_")));
    } else if call.has_any(&["--list-gpu-code", "-code-ls"]) {
        lines.extend(targets.map(|it| it.to_string()));
    }
    output::print(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))?;
    Ok(Status::Fine)
}

/// Without its records ninja runs every command. Those that it then writes would vouch for stale
/// objects, so the old ones come back.
fn without_ninja_records(arguments: &[OsString], run_ninja: impl FnOnce() -> Outcome) -> Outcome {
    let words = Vec::from_iter(arguments.iter().map(|it| it.to_string_lossy()));
    let named = words
        .iter()
        .enumerate()
        .find_map(|(at, word)| match word.strip_prefix("-C")? {
            "" => words.get(at + 1).map(|it| &**it),
            joined => Some(joined),
        });
    let folder = Path::new(named.unwrap_or("."));
    let records = NINJA_RECORDS.map(|name| folder.join(name));
    let kept = records
        .clone()
        .map(|it| it.with_added_extension(format!("{}.kept", std::process::id())));
    for (record, kept) in records.iter().zip(&kept).filter(|(it, _)| it.exists()) {
        fs::rename(record, kept)?;
    }
    let outcome = run_ninja();
    for (record, kept) in records.iter().zip(&kept) {
        if kept.exists() {
            fs::rename(kept, record)?;
        } else if record.exists() {
            fs::remove_file(record)?;
        }
    }
    outcome
}
