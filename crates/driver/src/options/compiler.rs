//! Which compiler a command runs, and which toolkit that belongs to. No program is ever started.

use std::cell::RefCell;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use warplens_preprocess::Language;
use warplens_target::Toolkit;

use super::{CommandTargets, Problem, ProblemKind, words};
use crate::{CompilerKind, Flags, paths};

/// Programs that run the command which follows them.
#[rustfmt::skip]
const LAUNCHERS: &[&str] = &[
    "env", "ccache", "sccache", "distcc", "icecc", "buildcache", "nice", "time", "cmake",
    "kokkos_launch_compiler",
];

/// Options that tell whose command it is, where a script of another name runs the compiler.
const TELLING_OPTIONS: &[(&str, CompilerKind)] = &[
    ("-gencode", CompilerKind::Nvcc),
    ("--generate-code", CompilerKind::Nvcc),
    ("-arch=", CompilerKind::Nvcc),
    ("-Xcompiler", CompilerKind::Nvcc),
    ("--offload-arch", CompilerKind::Clang),
    ("--cuda-gpu-arch", CompilerKind::Clang),
    ("--target", CompilerKind::Clang),
];

/// Below a toolkit's folder, as NVIDIA's installer, conda and pip lay it out.
const RUNTIME_HEADERS: &[&str] = &[
    "include/cuda_runtime_api.h",
    "targets/x86_64-linux/include/cuda_runtime_api.h",
    "targets/sbsa-linux/include/cuda_runtime_api.h",
];

/// A version stands near the start of its file.
const MOST_VERSION_BYTES: u64 = 1 << 16;

type Version = (u8, u8);

fn program_name(word: &str) -> String {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    name.to_ascii_lowercase().trim_end_matches(".exe").into()
}

/// The compiler that a word names, with or without a folder and a version.
pub fn compiler_named(word: &str) -> Option<CompilerKind> {
    if word.starts_with('-') || is_assignment(word) {
        return None;
    }
    let name = program_name(word);
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
    match name.rsplit('-').next().unwrap_or(name) {
        "nvcc" | "nvcc_wrapper" => Some(CompilerKind::Nvcc),
        "hipcc" | "hipcc.bin" | "hipcc.bat" => Some(CompilerKind::Hipcc),
        "clang" | "clang++" | "amdclang" | "amdclang++" => Some(CompilerKind::Clang),
        _ => None,
    }
}

/// Whether the word may stand before a compiler: `ccache`, or `NAME=value`.
pub fn is_launcher(word: &str) -> bool {
    is_assignment(word) || LAUNCHERS.contains(&program_name(word).as_str())
}

fn is_assignment(word: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    word.split_once('=').is_some_and(|(name, _)| is_name(name))
}

/// A command, taken apart.
pub(super) struct Invocation<'a> {
    program: Option<&'a str>,
    pub kind: Option<CompilerKind>,
    /// The language that the compiler gives to C++ files.
    pub language: Option<Language>,
    pub options: Vec<String>,
}

impl<'a> Invocation<'a> {
    pub fn of(words: &'a [String]) -> Self {
        // A launcher may have options of its own. Any other program's are the compiler's.
        let is_launched = words.first().is_some_and(|word| is_launcher(word));
        let mut leading = (words.iter()).take_while(|word| is_launched || !word.starts_with('-'));
        let found = leading.position(|word| compiler_named(word).is_some());
        let first_program = || words.iter().position(|word| !is_launcher(word));
        let at = found.or_else(first_program).unwrap_or(0);
        let (before, after) = (&words[..at], words.get(at + 1..).unwrap_or_default());
        let program = found.map(|at| words[at].as_str());
        let told = || {
            let is_given = |option| after.iter().any(|word| word.starts_with(option));
            let mut rows = TELLING_OPTIONS.iter();
            rows.find_map(|&(option, kind)| is_given(option).then_some(kind))
        };
        let kind = program.and_then(compiler_named).or_else(told);
        let from_environment = |name| {
            let values = before.iter().filter_map(move |it| it.strip_prefix(name));
            let values = values.filter(|_| kind == Some(CompilerKind::Nvcc));
            values.filter_map(words::split).flatten()
        };
        let is_wrapper = program.is_some_and(|it| program_name(it).contains("nvcc_wrapper"));
        Self {
            program,
            kind,
            language: match kind {
                Some(CompilerKind::Hipcc) => Some(Language::Hip),
                _ => is_wrapper.then_some(Language::Cuda),
            },
            options: from_environment("NVCC_PREPEND_FLAGS=")
                .chain(after.iter().cloned())
                .chain(from_environment("NVCC_APPEND_FLAGS="))
                .collect(),
        }
    }
}

/// Remembers what was found on disk, since a database names one compiler thousands of times.
#[derive(Default)]
pub struct Installations {
    programs: RefCell<FxHashMap<String, PathBuf>>,
    roots: RefCell<FxHashMap<PathBuf, Option<PathBuf>>>,
    versions: RefCell<FxHashMap<PathBuf, Option<Version>>>,
}

impl Installations {
    /// Adds the compiler's path, and its toolkit.
    pub(super) fn complete(&self, flags: &mut Flags, invocation: &Invocation, directory: &Path) {
        flags.compiler = invocation
            .program
            .map(|word| match word.contains(['/', '\\']) {
                true => paths::resolve(directory, word),
                false => remembered(&self.programs, word.to_owned(), || on_search_path(word)),
            });
        let is_wrapper = invocation.language == Some(Language::Cuda);
        if is_wrapper && flags.command_targets == Some(CommandTargets::NvccDefault) {
            // The script adds an architecture that was written into it.
            flags.command_targets = None;
        }
        let is_nvcc = invocation.kind == Some(CompilerKind::Nvcc) && !is_wrapper;
        if let Some(nvcc) = flags.compiler.as_ref().filter(|_| is_nvcc) {
            flags.toolkit_root = remembered(&self.roots, nvcc.clone(), || root_of(nvcc));
        }
        let Some(root) = &flags.toolkit_root else {
            return;
        };
        let Some(version) = remembered(&self.versions, root.clone(), || version_in(root)) else {
            return;
        };
        let toolkit = nearest_toolkit(version);
        flags.installed_toolkit = Some(toolkit);
        if toolkit.version() != version {
            let (major, minor) = version;
            let message = format!(
                "the compiler is of CUDA {major}.{minor}, which warplens does not know, \
                 so the rules of {toolkit} are used"
            );
            flags
                .problems
                .push(Problem::new(ProblemKind::Unknown, message));
        }
    }
}

fn remembered<K: Eq + std::hash::Hash, V: Clone>(
    known: &RefCell<FxHashMap<K, V>>,
    key: K,
    find: impl FnOnce() -> V,
) -> V {
    known.borrow_mut().entry(key).or_insert_with(find).clone()
}

/// The name itself if no folder of `PATH` has the program.
pub fn on_search_path(program: &str) -> PathBuf {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let names = [
        program.into(),
        program.to_owned() + std::env::consts::EXE_SUFFIX,
    ];
    let mut candidates = std::env::split_paths(&search_path)
        .flat_map(|folder| names.clone().map(|name| folder.join(name)));
    (candidates.find(|path| path.is_file())).unwrap_or_else(|| program.into())
}

/// The folder above `bin`. Links are followed, but not ccache's, which leads to no toolkit.
fn root_of(nvcc: &Path) -> Option<PathBuf> {
    let folder = nvcc.parent().filter(|it| *it != Path::new(""))?;
    let real = paths::identity(nvcc);
    let is_nvcc = compiler_named(&real.to_string_lossy()).is_some();
    let folder = if is_nvcc { real.parent()? } else { folder };
    Some(folder.parent()?.to_owned())
}

/// The release that is installed in a folder, or the nearest that warplens knows.
pub fn toolkit_in(root: &Path) -> Option<Toolkit> {
    version_in(root).map(nearest_toolkit)
}

/// The newest known release that is no newer than this major and minor version.
pub fn nearest_toolkit(version: Version) -> Toolkit {
    let mut toolkits = Toolkit::all();
    (toolkits.rfind(|it| it.version() <= version)).unwrap_or(Toolkit::OLDEST)
}

fn version_in(root: &Path) -> Option<Version> {
    let open = |name| {
        // Opening a pipe could block.
        let path = Some(root.join(name)).filter(|path| path.is_file())?;
        Some(BufReader::new(
            File::open(path).ok()?.take(MOST_VERSION_BYTES),
        ))
    };
    let from_manifest = || {
        let manifest: serde_json::Value = serde_json::from_reader(open("version.json")?).ok()?;
        let mut parts = ["cuda_nvcc", "cuda"].into_iter();
        parts.find_map(|part| dotted_version(manifest[part]["version"].as_str()?))
    };
    let from_header = |name| {
        let mut lines = open(name)?.split(b'\n').map_while(Result::ok);
        lines.find_map(|line| {
            let line = std::str::from_utf8(line.strip_prefix(b"#define CUDART_VERSION")?).ok()?;
            let number: u16 = line.split_whitespace().next()?.parse().ok()?;
            Some(((number / 1000) as u8, (number % 1000 / 10) as u8))
        })
    };
    // A database from another machine still says `cuda-12.4` or `CUDA\v12.4`.
    let from_name = || {
        let name = root.file_name()?.to_str()?.to_ascii_lowercase();
        let above = root.parent().and_then(Path::file_name);
        let is_in_cuda = above.is_some_and(|it| it.eq_ignore_ascii_case("cuda"));
        let bare = is_in_cuda.then(|| name.trim_start_matches('v'));
        dotted_version(name.strip_prefix("cuda-").or(bare)?)
    };
    from_manifest()
        .or_else(|| RUNTIME_HEADERS.iter().copied().find_map(from_header))
        .or_else(from_name)
}

fn dotted_version(text: &str) -> Option<Version> {
    let mut numbers = text.split(['.', '-']).map(|it| it.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}
