//! What one source of options says about a unit: the command line, `warplens.toml` or a compile
//! command. Each is a layer, and silent on what it leaves out.

use std::path::{Path, PathBuf};

use warplens_preprocess::{Language, MacroOption};
use warplens_sema::MathOptions;
use warplens_target::{Selection, Target, TargetSet, Toolkit, Versions, parse_arch_list};

use crate::Error;
use crate::options::{CommandTargets, Problem};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags {
    /// As `--arch` takes it. It stays text because ranges depend on the final toolkit.
    pub arch: Option<String>,
    /// Set if a command chose the targets.
    pub command_targets: Option<CommandTargets>,
    /// What the command embeds, each with whether it is PTX.
    pub images: Vec<(Target, bool)>,
    pub versions: Versions,
    pub quote_dirs: Vec<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    pub system_dirs: Vec<PathBuf>,
    pub forced_includes: Vec<PathBuf>,
    /// `-imacros`.
    pub macro_files: Vec<PathBuf>,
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
    /// The folder above nvcc's `bin`, or Clang's `--cuda-path`.
    pub toolkit_root: Option<PathBuf>,
    /// The release in that folder. One that the user chose counts first.
    pub installed_toolkit: Option<Toolkit>,
    pub rocm_root: Option<PathBuf>,
    pub sysroot: Option<PathBuf>,
    pub gcc_toolchain: Option<PathBuf>,
    /// `-stdlib=libc++`.
    pub libcxx: Option<bool>,
    /// Cleared by Clang's `-nocudainc`.
    pub runtime_header: Option<bool>,
    /// Cleared by NVRTC's `--no-source-include`.
    pub source_folder: Option<bool>,
    /// NVRTC's `-default-device`.
    pub default_device: Option<bool>,
    /// nvcc's `-dopt`, and Clang's `-O`. Without it, `-G` decides.
    pub optimize_device: Option<bool>,
    /// Whether external device functions are kept, called or not, in a whole program too.
    pub keep_device_functions: Option<bool>,
    /// Cleared by `-w`.
    pub warnings: Option<bool>,
    /// Whether the assembler's warnings are errors.
    pub fatal_warnings: Option<bool>,
    pub math: MathFlags,
    pub line_info: Option<bool>,
    pub interleave_source: Option<bool>,
    /// C++ expressions for kernels and variables, which instantiate them and ask for their symbols.
    pub name_expressions: Vec<String>,
    /// Whether to leave unread the inline functions that nothing uses, and so miss their errors.
    pub skips_unused: Option<bool>,
    /// For ptxas.
    pub assembler_options: Vec<String>,
    /// The response files that were read or looked for.
    pub option_files: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

/// nvcc's floating-point switches, as far as they are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MathFlags {
    pub fast_math: Option<bool>,
    pub ftz: Option<bool>,
    pub prec_div: Option<bool>,
    pub prec_sqrt: Option<bool>,
    pub fmad: Option<bool>,
}

impl MathFlags {
    /// `--use_fast_math` changes the others' defaults.
    pub fn resolved(self) -> MathOptions {
        let fast_math = self.fast_math == Some(true);
        MathOptions {
            fast_math,
            ftz: self.ftz.unwrap_or(fast_math),
            prec_div: self.prec_div.unwrap_or(!fast_math),
            prec_sqrt: self.prec_sqrt.unwrap_or(!fast_math),
            fmad: self.fmad.unwrap_or(true),
        }
    }
}

impl From<MathOptions> for MathFlags {
    fn from(math: MathOptions) -> Self {
        Self {
            fast_math: Some(math.fast_math),
            ftz: Some(math.ftz),
            prec_div: Some(math.prec_div),
            prec_sqrt: Some(math.prec_sqrt),
            fmad: Some(math.fmad),
        }
    }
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
    pub fn overlay(&mut self, upper: &Flags) {
        let has_say = |choice: CommandTargets| !choice.is_default() || self.arch.is_none();
        if upper.arch.is_some() || upper.command_targets.is_some_and(has_say) {
            self.arch.clone_from(&upper.arch);
            self.command_targets = upper.command_targets;
            self.images.clone_from(&upper.images);
        }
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
        macro_rules! add_up {
            ($($field:ident),*) => { $(self.$field.extend_from_slice(&upper.$field);)* };
        }
        add_up! { forced_includes, macro_files, macros, assembler_options, option_files, problems,
        name_expressions }
        macro_rules! replace {
            ($($($field:ident).+),*) => { $(
                if upper.$($field).+.is_some() {
                    self.$($field).+.clone_from(&upper.$($field).+);
                }
            )* };
        }
        replace! {
            standard, language, device_debug, relocatable, compiler, compiler_kind, host_compiler,
            relaxed_constexpr, extended_lambda, host_pass, toolkit_root, installed_toolkit,
            rocm_root, sysroot, gcc_toolchain, libcxx, runtime_header, source_folder,
            default_device, optimize_device, keep_device_functions, warnings, fatal_warnings,
            line_info, interleave_source, math.fast_math, math.ftz, math.prec_div, math.prec_sqrt,
            math.fmad, skips_unused, builtin_headers
        }
    }

    /// Whether device code is built without an optimiser, so that nothing is folded away.
    pub fn is_unoptimized(&self) -> bool {
        !(self.optimize_device).unwrap_or(self.device_debug != Some(true))
    }

    /// The versions, with the compiler's own toolkit where the user chose none.
    pub(crate) fn installed_versions(&self) -> Versions {
        Versions {
            cuda: self.versions.cuda.or(self.installed_toolkit),
            ..self.versions
        }
    }

    pub(crate) fn targets(&self, language: Language) -> Result<TargetSet, Error> {
        if let Some(list) = &self.arch {
            return parse_arch_list(list, self.versions).map_err(Error::usage);
        }
        let versions = self.installed_versions();
        let choice = self.command_targets;
        let chosen = choice.and_then(|it| it.resolve(versions, language == Language::Hip));
        Ok(chosen.unwrap_or_else(|| match language {
            Language::Hip => versions.default_amd_targets(),
            Language::Cuda | Language::C => versions.default_targets(),
        }))
    }

    pub fn selection(&self) -> Result<Selection, Error> {
        let targets = self.targets(self.language.unwrap_or_default())?;
        Selection::new(targets, self.versions).map_err(Error::usage)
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

pub(crate) fn is_cxx_source(path: &Path) -> bool {
    let extensions = ["cpp", "cc", "cxx", "c++"];
    (path.extension()).is_some_and(|it| extensions.iter().any(|known| it == *known))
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
