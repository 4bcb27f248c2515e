//! What one source of options says about a unit: the command line, `warplens.toml` or a compile
//! command. Each is a layer, and silent on what it leaves out.

use std::path::{Path, PathBuf};

use warplens_preprocess::{Language, MacroOption};
use warplens_target::{Selection, TargetSet, Versions, parse_arch_list};

use crate::Error;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags {
    /// As `--arch` takes it. It stays text because ranges depend on the final toolkit.
    pub arch: Option<String>,
    pub versions: Versions,
    pub quote_dirs: Vec<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    pub system_dirs: Vec<PathBuf>,
    pub forced_includes: Vec<PathBuf>,
    /// In order: the last word on a name counts.
    pub macros: Vec<MacroOption>,
    /// The year of `-std=`.
    pub standard: Option<u16>,
    pub language: Option<Language>,
    /// nvcc's `-G`.
    pub device_debug: Option<bool>,
    /// nvcc's `-rdc`.
    pub relocatable: Option<bool>,
    /// Read no real library, so that the result is the same on every machine.
    pub builtin_headers: Option<bool>,
    /// The program that a compile command names. It stays a bare name if `PATH` has none.
    pub compiler: Option<PathBuf>,
    pub compiler_kind: Option<CompilerKind>,
    /// nvcc's `-ccbin`: a program or its folder.
    pub host_compiler: Option<PathBuf>,
    /// nvcc's `--expt-relaxed-constexpr`. Without a command it counts as given.
    pub relaxed_constexpr: Option<bool>,
    /// nvcc's `--extended-lambda`. Without a command it counts as given.
    pub extended_lambda: Option<bool>,
    /// Whether the command compiles host code too, which `-cubin` and the like do not.
    pub host_pass: Option<bool>,
}

/// Whose macros and rules hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompilerKind {
    Nvcc,
    Clang,
    Hipcc,
    Nvrtc,
}

impl Flags {
    /// Lays `upper` over these flags: its choices win, and its folders are searched first.
    pub(crate) fn overlay(&mut self, upper: &Flags) {
        self.arch = upper.arch.clone().or(self.arch.take());
        // A PTX version belongs to the toolkit beside which it was chosen.
        let inherited_ptx = self.versions.ptx.filter(|_| upper.versions.cuda.is_none());
        self.versions = Versions {
            cuda: upper.versions.cuda.or(self.versions.cuda),
            ptx: upper.versions.ptx.or(inherited_ptx),
            wave_size: upper.versions.wave_size.or(self.versions.wave_size),
        };
        for (dirs, first) in [
            (&mut self.quote_dirs, &upper.quote_dirs),
            (&mut self.include_dirs, &upper.include_dirs),
            (&mut self.system_dirs, &upper.system_dirs),
        ] {
            dirs.splice(0..0, first.iter().cloned());
        }
        self.forced_includes
            .extend_from_slice(&upper.forced_includes);
        self.macros.extend_from_slice(&upper.macros);
        self.standard = upper.standard.or(self.standard);
        self.language = upper.language.or(self.language);
        self.device_debug = upper.device_debug.or(self.device_debug);
        self.builtin_headers = upper.builtin_headers.or(self.builtin_headers);
        self.relocatable = upper.relocatable.or(self.relocatable);
        self.compiler = upper.compiler.clone().or(self.compiler.take());
        self.compiler_kind = upper.compiler_kind.or(self.compiler_kind);
        self.host_compiler = upper.host_compiler.clone().or(self.host_compiler.take());
        self.relaxed_constexpr = upper.relaxed_constexpr.or(self.relaxed_constexpr);
        self.extended_lambda = upper.extended_lambda.or(self.extended_lambda);
        self.host_pass = upper.host_pass.or(self.host_pass);
    }

    pub(crate) fn targets(&self) -> Result<TargetSet, Error> {
        match &self.arch {
            Some(list) => parse_arch_list(list, self.versions).map_err(Error::usage),
            None => Ok(self.versions.default_targets()),
        }
    }

    pub fn selection(&self) -> Result<Selection, Error> {
        Selection::new(self.targets()?, self.versions).map_err(Error::usage)
    }

    /// The language that `-x` names, else the file's. Headers and unknown extensions are CUDA.
    pub(crate) fn language_of(&self, path: &Path) -> Language {
        (self.language.or_else(|| language_by_extension(path))).unwrap_or_default()
    }
}

/// The language of a value of `-x`, as nvcc and Clang spell it.
pub fn language_named(name: &str) -> Option<Language> {
    match name {
        "cu" | "cuda" => Some(Language::Cuda),
        "hip" => Some(Language::Hip),
        "c" => Some(Language::C),
        _ => None,
    }
}

/// The language of a file that is compiled on its own; nothing for a header.
pub(crate) fn language_by_extension(path: &Path) -> Option<Language> {
    language_named(&path.extension()?.to_str()?.to_ascii_lowercase())
}

/// The year of a value of `-std=`, such as `c++17` or `gnu11`.
pub fn standard_named(name: &str) -> Result<u16, String> {
    let prefixes = ["c++", "gnu++", "gnu", "c"];
    let version = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix));
    Ok(match version.unwrap_or(name) {
        "89" | "90" => 1989,
        "98" | "03" => 1998,
        "99" => 1999,
        "11" | "0x" | "1x" => 2011,
        "14" | "1y" => 2014,
        "17" | "18" | "1z" => 2017,
        "20" | "2a" => 2020,
        "23" | "2b" | "2x" => 2023,
        "26" | "2c" | "2y" => 2026,
        _ => {
            return Err(format!(
                "unknown standard `{name}`; write it as `c++17` or `gnu11`"
            ));
        }
    })
}
