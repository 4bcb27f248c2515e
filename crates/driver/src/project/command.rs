//! Reads the flags of one nvcc or Clang command. Options that cannot change a verdict are skipped.

use std::path::{Path, PathBuf};

use warplens_preprocess::{Language, MacroOption};

use super::{read_text, words};
use crate::flags::{language_by_extension, language_named, standard_named};
use crate::{CompilerKind, Error, Flags, paths};

/// Options files may name options files; a cycle must end.
const MAX_NESTING: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Define,
    Undefine,
    IncludeDir,
    SystemDir,
    QuoteDir,
    ForcedInclude,
    Standard,
    Language,
    Arch,
    Code,
    Gencode,
    ClangArch,
    ClangCpu,
    Triple,
    Relocatable,
    OptionsFile,
    HostOptions,
    HostCompiler,
    /// Takes a value that may look like an option of ours.
    Skipped,
}

/// Options with a value, which follows `=` or is the next word.
#[rustfmt::skip]
const VALUED: &[(Meaning, &[&str])] = &[
    (Meaning::Define, &["-D", "/D", "--define-macro"]),
    (Meaning::Undefine, &["-U", "--undefine-macro"]),
    (Meaning::IncludeDir, &["-I", "/I", "--include-path", "--include-directory"]),
    (Meaning::SystemDir, &["-isystem", "--system-include", "-idirafter"]),
    (Meaning::QuoteDir, &["-iquote"]),
    (Meaning::ForcedInclude, &["-include", "--include", "--pre-include"]),
    (Meaning::Standard, &["-std", "--std"]),
    (Meaning::Language, &["-x", "--x", "--language"]),
    (Meaning::Arch, &["-arch", "--gpu-architecture"]),
    (Meaning::Code, &["-code", "--gpu-code"]),
    (Meaning::Gencode, &["-gencode", "--generate-code"]),
    (Meaning::ClangArch, &["--offload-arch", "--cuda-gpu-arch", "--amdgpu-target"]),
    (Meaning::ClangCpu, &["-march", "-mcpu"]),
    (Meaning::Triple, &["-target", "--target"]),
    (Meaning::Relocatable, &["-rdc", "--relocatable-device-code"]),
    (Meaning::OptionsFile, &["-optf", "--options-file", "@"]),
    (Meaning::HostOptions, &["-Xcompiler", "--compiler-options"]),
    (Meaning::HostCompiler, &["-ccbin", "--compiler-bindir"]),
    (Meaning::Skipped, &[
        "-o", "--output-file", "-MF", "-MT", "-MQ", "-mllvm",
        "-Xptxas", "--ptxas-options", "-Xlinker", "--linker-options", "-Xnvlink", "-Xfatbin",
        "-Xcudafe", "-Xcicc", "-Xarchive", "-Xcuda-ptxas", "-Xarch_host", "-include-pch",
    ]),
];

/// Those whose value may also follow with nothing between.
const JOINED: &[&str] = &["-D", "-U", "-I", "-x", "-isystem", "-iquote", "@"];

/// MSVC's spellings, which are options only behind `-Xcompiler`: elsewhere they start a path.
const JOINED_FOR_HOST: &[&str] = &["/D", "/I"];

/// The flags with which `arguments` build `file`, or nothing if that makes no device code.
pub(super) fn read(
    arguments: &[String],
    directory: &Path,
    file: &Path,
) -> Result<Option<Flags>, Error> {
    // A launcher such as ccache may come first.
    let mut programs = arguments.iter().take(2);
    let compiler = programs.find_map(|word| Some((word, kind_of(word)?)));
    let kind = compiler.map_or(CompilerKind::Clang, |(_, kind)| kind);
    let is_nvcc = kind == CompilerKind::Nvcc;
    let mut reader = Reader {
        directory,
        is_nvcc,
        flags: Flags {
            compiler: compiler.map(|(word, _)| find_program(word, directory)),
            compiler_kind: Some(kind),
            relaxed_constexpr: Some(!is_nvcc),
            extended_lambda: Some(!is_nvcc),
            host_pass: Some(true),
            ..Flags::default()
        },
        targets: Vec::new(),
        arch: None,
        cpu: None,
        names_its_code: false,
        has_gpu_triple: false,
        is_host_language: false,
    };
    reader.words(arguments.get(1..).unwrap_or_default(), 0, false)?;
    Ok(reader.finish(file))
}

fn kind_of(program: &str) -> Option<CompilerKind> {
    let name = program.rsplit(['/', '\\']).next()?.to_ascii_lowercase();
    let kinds = [
        ("nvcc", CompilerKind::Nvcc),
        ("hipcc", CompilerKind::Hipcc),
        ("clang", CompilerKind::Clang),
    ];
    let mut kinds = kinds.into_iter();
    kinds.find_map(|(word, kind)| name.contains(word).then_some(kind))
}

/// Where a shell in `directory` finds `program`.
fn find_program(program: &str, directory: &Path) -> PathBuf {
    if program.contains(['/', '\\']) {
        return paths::resolve(directory, program);
    }
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let mut candidates = std::env::split_paths(&search_path).map(|folder| folder.join(program));
    (candidates.find(|path| path.is_file())).unwrap_or_else(|| program.into())
}

struct Reader<'a> {
    directory: &'a Path,
    is_nvcc: bool,
    flags: Flags,
    targets: Vec<String>,
    /// The last `-arch`.
    arch: Option<String>,
    /// The last `-march` or `-mcpu`, which is a GPU only beside a GPU triple.
    cpu: Option<String>,
    /// `-code`, `-cubin` or `-ptx`, with which `-arch` is no shorthand.
    names_its_code: bool,
    has_gpu_triple: bool,
    is_host_language: bool,
}

impl Reader<'_> {
    fn words(&mut self, words: &[String], depth: usize, for_host: bool) -> Result<(), Error> {
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match valued_option(word, for_host) {
                Some((meaning, joined)) => {
                    if let Some(value) = joined.or_else(|| words.next()) {
                        self.option(meaning, value, depth, for_host)?;
                    }
                }
                None if for_host => {}
                None => self.switch(word),
            }
        }
        Ok(())
    }

    fn switch(&mut self, word: &str) {
        match word {
            "-G" | "--device-debug" => self.flags.device_debug = Some(true),
            "-dc" | "--device-c" | "-fgpu-rdc" | "-fcuda-rdc" => {
                self.flags.relocatable = Some(true);
            }
            "-dw" | "--device-w" | "-fno-gpu-rdc" => self.flags.relocatable = Some(false),
            "-cubin" | "--cubin" | "-ptx" | "--ptx" => {
                self.names_its_code = true;
                self.flags.host_pass = Some(false);
            }
            "-fatbin" | "--fatbin" | "--cuda-device-only" | "--offload-device-only" => {
                self.flags.host_pass = Some(false);
            }
            "-expt-relaxed-constexpr" | "--expt-relaxed-constexpr" => {
                self.flags.relaxed_constexpr = Some(true);
            }
            "-extended-lambda"
            | "--extended-lambda"
            | "-expt-extended-lambda"
            | "--expt-extended-lambda" => {
                self.flags.extended_lambda = Some(true);
            }
            "-mwavefrontsize64" => self.flags.versions.wave_size = Some(64),
            _ => {}
        }
    }

    fn option(
        &mut self,
        meaning: Meaning,
        value: &str,
        depth: usize,
        for_host: bool,
    ) -> Result<(), Error> {
        let items = if self.is_nvcc && !for_host {
            split_list(value)
        } else {
            vec![value.to_owned()]
        };
        let directory = self.directory;
        let as_paths = items.iter().map(|item| paths::resolve(directory, item));
        let texts = items.iter().map(String::as_str);
        let flags = &mut self.flags;
        match meaning {
            Meaning::Define => flags.macros.extend(texts.map(MacroOption::define)),
            Meaning::Undefine => flags.macros.extend(texts.map(MacroOption::undefine)),
            Meaning::IncludeDir => flags.include_dirs.extend(as_paths),
            Meaning::SystemDir => flags.system_dirs.extend(as_paths),
            Meaning::QuoteDir => flags.quote_dirs.extend(as_paths),
            Meaning::ForcedInclude => {
                // One that is not in the command's folder is looked for on the include path.
                let find = |(path, name): (PathBuf, &String)| {
                    if path.is_file() { path } else { name.into() }
                };
                flags.forced_includes.extend(as_paths.zip(&items).map(find));
            }
            _ if for_host => {}
            Meaning::Standard => flags.standard = standard_named(value).ok(),
            Meaning::Language => {
                flags.language = language_named(value);
                self.is_host_language = flags.language.is_none();
            }
            Meaning::Arch => self.arch = Some(value.to_owned()),
            Meaning::Code => self.names_its_code = true,
            // The virtual architecture decides what the source may use, whatever `code=` says.
            Meaning::Gencode => {
                let arch = items.iter().find_map(|item| item.strip_prefix("arch="));
                self.targets.extend(arch.map(str::to_owned));
            }
            Meaning::ClangArch => self.targets.extend(value.split(',').map(without_features)),
            Meaning::ClangCpu => self.cpu = Some(without_features(value)),
            Meaning::Triple => {
                self.has_gpu_triple = value.starts_with("nvptx") || value.starts_with("amdgcn");
            }
            Meaning::Relocatable => flags.relocatable = Some(value == "true"),
            Meaning::OptionsFile => {
                for path in as_paths {
                    self.options_file(&path, depth)?;
                }
            }
            Meaning::HostOptions => {
                let words = items.iter().filter_map(|item| words::split(item));
                self.words(&words.flatten().collect::<Vec<_>>(), depth, true)?;
            }
            Meaning::HostCompiler => flags.host_compiler = Some(find_program(value, directory)),
            Meaning::Skipped => {}
        }
        Ok(())
    }

    fn options_file(&mut self, path: &Path, depth: usize) -> Result<(), Error> {
        if depth == MAX_NESTING {
            let problem = format!("options files nest deeper than {MAX_NESTING}");
            return Err(Error::invalid(path, problem));
        }
        let words = words::split(&read_text(path)?)
            .ok_or_else(|| Error::invalid(path, "a quote is never closed"))?;
        self.words(&words, depth + 1, false)
    }

    fn finish(mut self, file: &Path) -> Option<Flags> {
        let language = self.flags.language.or(language_by_extension(file));
        let is_gpu_language = language.is_some_and(|language| language != Language::C);
        if self.is_host_language || !(is_gpu_language || self.has_gpu_triple) {
            return None;
        }
        if let Some(arch) = self.arch {
            // `-arch=sm_90a` is short for the machine code and the PTX of plain compute_90.
            let portable = arch.strip_suffix(['a', 'f']).map(str::to_owned);
            let is_shorthand = arch.starts_with("sm_") && !self.names_its_code;
            self.targets.extend(portable.filter(|_| is_shorthand));
            self.targets.push(match arch.as_str() {
                "all" => warplens_target::Versions::default()
                    .default_targets()
                    .to_string(),
                _ => arch,
            });
        }
        self.targets
            .extend(self.cpu.filter(|_| self.has_gpu_triple));
        // Which GPU the build machine had is not recorded, so the settings decide.
        self.targets.retain(|target| target != "native");
        self.flags.arch = (!self.targets.is_empty()).then(|| self.targets.join(","));
        Some(self.flags)
    }
}

/// The meaning of `word`, with its value if that is in the same word.
fn valued_option(word: &str, for_host: bool) -> Option<(Meaning, Option<&str>)> {
    let meaning_of = |name: &str| {
        let row = VALUED.iter().find(|(_, names)| names.contains(&name));
        row.map(|&(meaning, _)| meaning)
    };
    let (name, value) = match word.split_once('=') {
        Some((name, value)) => (name, Some(value)),
        None => (word, None),
    };
    if let Some(meaning) = meaning_of(name) {
        return Some((meaning, value));
    }
    let host_prefixes = if for_host { JOINED_FOR_HOST } else { &[] };
    JOINED.iter().chain(host_prefixes).find_map(|prefix| {
        let value = word.strip_prefix(prefix)?;
        Some((meaning_of(prefix)?, Some(value)))
    })
}

/// nvcc reads most values as lists, in which `\,` and double quotes protect a comma.
fn split_list(value: &str) -> Vec<String> {
    let mut items = Vec::new();
    let mut item = String::new();
    let mut quoted = false;
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        quoted ^= c == '"';
        match c {
            '\\' if chars.next_if_eq(&',').is_some() => item.push(','),
            ',' if !quoted => items.push(std::mem::take(&mut item)),
            _ => item.push(c),
        }
    }
    items.push(item);
    items.retain(|item| !item.is_empty());
    items
}

/// `gfx90a` for `gfx90a:xnack+`.
fn without_features(target: &str) -> String {
    target.split(':').next().unwrap_or(target).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flags(command: &str) -> Option<Flags> {
        let words = words::split(command).unwrap();
        let file = Path::new(words.last().unwrap());
        read(&words, Path::new("build"), file).unwrap()
    }

    #[test]
    fn targets() {
        for (command, expected) in [
            ("nvcc -c -arch=sm_90a a.cu", "sm_90, sm_90a"),
            ("nvcc -cubin -arch sm_90a a.cu", "sm_90a"),
            ("nvcc -c -arch=compute_90a -code=sm_90a a.cu", "sm_90a"),
            ("nvcc -gencode arch=compute_80,code=sm_86 a.cu", "sm_80"),
            (
                "ccache nvcc --generate-code=arch=compute_75,code=[compute_75,sm_75] \
                 -gencode=arch=compute_90a,code=sm_90a -Xptxas -arch=sm_50 a.cu",
                "sm_75, sm_90a",
            ),
            ("clang++ -march=znver3 --offload-arch=sm_80 a.cu", "sm_80"),
            ("hipcc -x hip --offload-arch=gfx90a:xnack+ a.cpp", "gfx90a"),
            ("clang --target=nvptx64 -march=sm_70 a.c", "sm_70"),
        ] {
            let targets = flags(command).unwrap().targets().unwrap();
            assert_eq!(targets.to_string(), expected, "{command}");
        }
    }

    #[test]
    fn host_commands_are_no_units() {
        for command in ["cc -c a.c", "nvcc -c a.cpp", "g++ -x c++ a.cu"] {
            assert_eq!(flags(command), None, "{command}");
        }
        assert!(flags("nvcc -x cu a.cpp").is_some());
    }

    #[test]
    fn macros_and_folders() {
        let command = r"nvcc -DA=1,B -DC=1\\,2 -UB -Xcompiler -fPIC,-DD,-G -Xcompiler=/DE
                        -I../inc -isystem=sys -isystem more -dc /Data/a.cu";
        let flags = flags(command).unwrap();
        let undefine = MacroOption::undefine("B");
        let [a, b, c, d, e] = ["A=1", "B", "C=1,2", "D", "E"].map(MacroOption::define);
        assert_eq!(flags.macros, [a, b, c, undefine, d, e]);
        assert_eq!(flags.include_dirs, [Path::new("inc")]);
        assert_eq!(
            flags.system_dirs,
            ["build/sys", "build/more"].map(Path::new)
        );
        assert_eq!((flags.relocatable, flags.device_debug), (Some(true), None));
    }
}
