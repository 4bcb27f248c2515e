//! Finds the real libraries that a build would read, by looking at folders. No program is run.
//!
//! Places are tried from the most particular to the most general: the command's include path, the
//! folder of its compiler, `CUDA_HOME`, the active Python environment, and the system's folders.

mod rocm;
mod standard;
#[cfg(test)]
mod tests;
mod toolkit;

use std::env;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use warplens_preprocess::{HostCompiler, Installation, Language, Replaceable};

use crate::options::flags::{CompilerKind, Flags};
use crate::project::Build;

/// Where things are installed on a machine.
#[derive(Default)]
pub(crate) struct Machine {
    /// The folder that holds `usr` and `opt`.
    root: PathBuf,
    programs: Vec<PathBuf>,
    cuda_homes: Vec<PathBuf>,
    rocm_homes: Vec<PathBuf>,
    /// Virtual and conda environments.
    environments: Vec<PathBuf>,
    /// `PYTHONPATH`.
    python_path: Vec<PathBuf>,
}

/// The libraries for a build, in the order in which they are searched.
pub(crate) fn find(build: &Build) -> Vec<Installation> {
    if is_turned_off(build) {
        return Vec::new();
    }
    Machine::current().installations(build)
}

/// Whether the user wants no real library read.
pub(crate) fn is_turned_off(build: &Build) -> bool {
    let by_environment = || env::var_os("WARPLENS_BUILTIN_HEADERS").is_some_and(|it| it == "1");
    build.flags.builtin_headers == Some(true) || by_environment()
}

/// Whether the standard library of a build could be real.
pub(crate) fn has_standard(build: &Build) -> bool {
    (find(build).iter()).any(|it| it.replaces == Some(Replaceable::Standard))
}

/// Whether a build has a real library in the place of any built-in subset.
pub(crate) fn has_any(build: &Build) -> bool {
    find(build).iter().any(|it| it.replaces.is_some())
}

pub(crate) fn host_compiler(flags: &Flags) -> HostCompiler {
    let is_clang = |path: &PathBuf| file_name(path).contains("clang");
    match flags.compiler_kind {
        Some(CompilerKind::Clang | CompilerKind::Hipcc) => HostCompiler::Clang,
        Some(CompilerKind::Nvrtc) => HostCompiler::None,
        _ if flags.host_compiler.as_ref().is_some_and(is_clang) => HostCompiler::Clang,
        _ => HostCompiler::Gcc,
    }
}

/// The folders that may hold a toolkit's `bin` and `lib`, the likeliest first. `environments` count
/// as active.
pub fn toolkit_folders(environments: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut machine = Machine::current();
    machine.environments.splice(0..0, environments);
    (machine.environments).extend(env::home_dir().map(|home| home.join(".local")));
    let python_path = env::var_os("PYTHONPATH").unwrap_or_default();
    let packages = env::split_paths(&python_path).filter(|it| it.is_absolute());
    let packages = packages.chain(machine.site_packages());
    let wheels = packages.flat_map(|it| children(&it.join("nvidia"), ""));
    let of_ptxas = machine
        .program(Path::new("ptxas"))
        .and_then(|it| prefix_of(&it));
    let system = ["usr/local/cuda", "opt/cuda", "usr"].map(|it| machine.root.join(it));
    let others = [machine.cuda_homes.clone(), machine.environments.clone()].concat();
    wheels.chain(others).chain(of_ptxas).chain(system).collect()
}

impl Machine {
    pub fn current() -> Machine {
        let folders = |names: &[&str]| -> Vec<PathBuf> {
            let values = names.iter().filter_map(env::var_os);
            values.filter(|it| !it.is_empty()).map(Into::into).collect()
        };
        let mut environments = folders(&["VIRTUAL_ENV", "CONDA_PREFIX"]);
        // pip puts the program beside the packages that came with it.
        environments.extend(env::current_exe().ok().and_then(|it| prefix_of(&it)));
        let list = |name| Vec::from_iter(env::split_paths(&env::var_os(name).unwrap_or_default()));
        let programs = list("PATH");
        // Containers often have no environment but that of their Python.
        let pythons = programs.iter().map(|folder| folder.join("python3"));
        environments.extend(
            pythons
                .filter(|it| it.is_file())
                .find_map(|it| prefix_of(&it)),
        );
        if environments
            .last()
            .is_some_and(|it| it == Path::new("/usr"))
        {
            environments.extend(env::home_dir().map(|home| home.join(".local")));
            environments.push("/usr/local".into());
        }
        let mut seen = std::collections::HashSet::new();
        environments.retain(|it| seen.insert(it.clone()));
        Machine {
            root: "/".into(),
            programs,
            python_path: list("PYTHONPATH"),
            cuda_homes: folders(&["CUDA_HOME", "CUDA_PATH"]),
            rocm_homes: folders(&["ROCM_PATH", "HIP_PATH"]),
            environments,
        }
    }

    fn installations(&self, build: &Build) -> Vec<Installation> {
        // Clang reads C for a GPU without the host's libraries.
        if build.language == Language::C {
            return Vec::new();
        }
        if host_compiler(&build.flags) == HostCompiler::None {
            return toolkit::find(build, &toolkit::sites_of_command(&build.flags));
        }
        let mut standard = standard::find(self, &build.flags);
        // Clang passes for one GCC, whichever library it reads.
        if build.language == Language::Hip || host_compiler(&build.flags) == HostCompiler::Clang {
            standard.iter_mut().for_each(|it| it.macros.clear());
        }
        let mut all = toolkit::find(build, &toolkit::sites(self, &build.flags));
        all.extend(rocm::find(self, build));
        // Their headers are written on the whole C++ library.
        all.retain(|it| it.replaces.is_none() || !standard.is_empty());
        all.extend(standard);
        all
    }

    /// The folders of installed Python packages.
    pub fn site_packages(&self) -> Vec<PathBuf> {
        let mut all = self.python_path.clone();
        for environment in &self.environments {
            let versions = children(&environment.join("lib"), "python3");
            for folder in versions.into_iter().chain([environment.join("Lib")]) {
                all.extend(["site-packages", "dist-packages"].map(|name| folder.join(name)));
            }
        }
        all.retain(|folder| folder.is_dir());
        all
    }

    /// The file behind a program's name or path.
    fn program(&self, name: &Path) -> Option<PathBuf> {
        let here = [PathBuf::new()];
        let is_bare = name.components().count() == 1;
        let folders = if is_bare { &self.programs[..] } else { &here };
        let mut paths = folders.iter().map(|folder| folder.join(name));
        paths.find(|path| path.is_file())?.canonicalize().ok()
    }
}

/// The folder above a program's `bin`.
fn prefix_of(program: &Path) -> Option<PathBuf> {
    Some(program.parent()?.parent()?.into())
}

/// The entries of a folder whose names start in one way, the highest version first.
fn children(folder: &Path, start: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = (entries.map(|entry| entry.path()))
        .filter(|path| file_name(path).starts_with(start))
        .collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse((numbers(file_name(path)), path.clone())));
    paths
}

fn file_name(path: &Path) -> &str {
    (path.file_name().and_then(|name| name.to_str())).unwrap_or_default()
}

/// The runs of digits in a text.
fn numbers(text: &str) -> Vec<u32> {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    runs.filter_map(|run| run.parse().ok()).collect()
}

/// The number that a header defines a macro as, near its start.
fn defined_number(header: &Path, name: &str) -> Option<u32> {
    let file = header.is_file().then(|| File::open(header).ok())??;
    let lines = BufReader::new(file.take(32 << 10)).split(b'\n');
    lines.map_while(Result::ok).find_map(|line| {
        let directive = String::from_utf8_lossy(line.strip_prefix(b"#")?);
        let mut words = directive.split_ascii_whitespace();
        let is_wanted = words.next()? == "define" && words.next()? == name;
        is_wanted.then(|| words.next()?.parse().ok())?
    })
}

fn command_folders(flags: &Flags) -> impl Iterator<Item = &PathBuf> {
    flags.include_dirs.iter().chain(&flags.system_dirs)
}
