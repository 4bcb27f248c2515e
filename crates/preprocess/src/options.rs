//! What a command line tells the preprocessor.

use std::path::PathBuf;

use crate::{FileId, Language, TargetSet};

#[derive(Clone, Debug)]
pub struct Options {
    pub language: Language,
    pub host_compiler: HostCompiler,
    /// The year of `-std=`, such as 2020. Without it, the standard of 2017.
    pub standard_year: Option<u16>,
    /// `-iquote`.
    pub quote_dirs: Vec<PathBuf>,
    /// `-I`.
    pub include_dirs: Vec<PathBuf>,
    /// `-isystem`.
    pub system_dirs: Vec<PathBuf>,
    pub subset: Subset,
    /// Also runs the pass for the host. See [`Unit::host_classes`](crate::Unit::host_classes).
    pub host_pass: bool,
    /// `--include`, searched in the working folder and then in `include_dirs`.
    pub forced_includes: Vec<PathBuf>,
    /// `-imacros`: read before the forced includes, for their macros alone.
    pub macro_files: Vec<PathBuf>,
    /// Read after the main file.
    pub epilogue: Option<FileId>,
    /// Where NVRTC's headers from memory are. They count before any other but the toolkit's core.
    pub memory_folder: Option<String>,
    /// The real compiler has no standard library, as NVRTC has none, so its macros are surely undefined.
    pub is_freestanding: bool,
    /// `-D` and `-U` in order. They follow the macros of the targets and their toolkits.
    pub macros: Vec<MacroOption>,
    /// The targets that have a builtin of the database, for `__has_builtin`.
    pub has_builtin: fn(&str, &warplens_target::Selection) -> TargetSet,
}

/// The compiler that preprocesses CUDA. Clang reads HIP and C, whatever this says.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum HostCompiler {
    #[default]
    Gcc,
    Clang,
    /// As in NVRTC.
    None,
}

/// How long a unit stays on the built-in subset of a library that is installed.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Subset {
    /// While it includes only the basic headers, most of which nvcc includes anyway.
    #[default]
    ForBasicHeaders,
    /// While every header that it includes is built in.
    ForAllItHas,
    /// Not at all.
    Never,
}

impl Options {
    pub(crate) fn compiler(&self) -> HostCompiler {
        match self.language {
            Language::Cuda => self.host_compiler,
            Language::Hip | Language::C => HostCompiler::Clang,
        }
    }

    /// The built-in headers with the compiler's own macros. A later one overrides an earlier.
    pub fn predefined(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (compiler, is_cxx) = (self.compiler(), self.language != Language::C);
        let since = |year| is_cxx && self.standard_year.unwrap_or(2017) >= year;
        let headers = [
            ("predefined/common.h", true),
            ("predefined/c.h", !is_cxx),
            ("predefined/cxx.h", is_cxx),
            ("predefined/cxx11.h", since(2011)),
            ("predefined/cxx14.h", since(2014)),
            ("predefined/cxx17.h", since(2017)),
            ("predefined/cxx20.h", since(2020)),
            (
                "predefined/host.h",
                is_cxx && compiler != HostCompiler::None,
            ),
            ("predefined/gcc.h", compiler == HostCompiler::Gcc),
            ("predefined/clang.h", compiler == HostCompiler::Clang),
            (
                "predefined/clang_cxx.h",
                is_cxx && compiler == HostCompiler::Clang,
            ),
        ];
        headers
            .into_iter()
            .filter_map(|(name, is_read)| is_read.then_some(name))
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            language: Language::default(),
            host_compiler: HostCompiler::default(),
            standard_year: None,
            quote_dirs: Vec::new(),
            include_dirs: Vec::new(),
            system_dirs: Vec::new(),
            subset: Subset::default(),
            host_pass: false,
            forced_includes: Vec::new(),
            macro_files: Vec::new(),
            epilogue: None,
            memory_folder: None,
            is_freestanding: false,
            macros: Vec::new(),
            has_builtin: |_, _| TargetSet::EMPTY,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct MacroOption {
    /// `NAME`, or `NAME(a, b)`.
    pub name: String,
    /// `None` undefines the macro.
    pub value: Option<String>,
    pub targets: TargetSet,
}

impl MacroOption {
    /// The operand of `-D`, for all targets: `NAME` or `NAME=VALUE`.
    pub fn define(operand: &str) -> Self {
        let (name, value) = operand.split_once('=').unwrap_or((operand, "1"));
        MacroOption {
            name: name.into(),
            value: Some(value.into()),
            targets: TargetSet::ALL,
        }
    }

    /// The operand of `-U`, for all targets.
    pub fn undefine(name: &str) -> Self {
        MacroOption {
            name: name.into(),
            value: None,
            targets: TargetSet::ALL,
        }
    }
}
