//! Applies the rows of a command's words to its flags.

use std::path::{Path, PathBuf};

use warplens_preprocess::{Language, MacroOption};

use super::table::{Dialect, Effect, Found, Takes};
use super::targets::TargetOptions;
use super::{Command, Problem, ProblemKind, compiler, words};
use crate::options::flags::{language_named, standard_named};
use crate::paths::read_text;
use crate::{CompilerKind, Flags, paths};

/// Options files may name options files; a cycle must end.
const MAX_NESTING: usize = 8;
const MAX_OPTIONS_FILES: usize = 256;

pub(super) struct Reader<'a> {
    directory: &'a Path,
    flags: Flags,
    /// What stood behind `-Xcompiler`, which nvcc puts before its own options.
    for_host: Flags,
    is_for_host: bool,
    depth: usize,
    targets: TargetOptions,
    is_host_language: bool,
    is_rtc: bool,
}

/// An option with its value, and its spelling for messages.
#[derive(Clone, Copy)]
struct Given<'a> {
    name: &'a str,
    value: &'a str,
    takes: Takes,
}

impl<'a> Reader<'a> {
    pub fn new(kind: Option<CompilerKind>, directory: &'a Path) -> Self {
        let is_clang = kind.map(|it| matches!(it, CompilerKind::Clang | CompilerKind::Hipcc));
        Self {
            directory,
            flags: Flags {
                compiler_kind: kind,
                relaxed_constexpr: kind.map(|it| it != CompilerKind::Nvcc),
                extended_lambda: is_clang,
                host_pass: kind.map(|it| it != CompilerKind::Nvrtc),
                ..Flags::default()
            },
            for_host: Flags::default(),
            is_for_host: false,
            depth: 0,
            targets: TargetOptions::default(),
            is_host_language: false,
            is_rtc: false,
        }
    }

    fn kind(&self) -> Option<CompilerKind> {
        self.flags.compiler_kind
    }

    fn dialect(&self) -> Dialect {
        match self.is_for_host {
            true => Dialect::host(),
            false => Dialect::of(self.kind()),
        }
    }

    pub fn read(&mut self, words: &[String]) {
        let words = self.unwrapped(words);
        let mut words = words.iter().map(|word| word.trim()).peekable();
        while let Some(word) = words.next() {
            let Some(found) = self.dialect().find(word) else {
                // Any other word is an input, of which NVRTC takes none.
                if word.starts_with('-') && word != "--" || self.kind() == Some(CompilerKind::Nvrtc)
                {
                    self.report(ProblemKind::Unknown, format!("unknown option `{word}`"));
                }
                continue;
            };
            let value = match found.takes_next(words.peek().copied()) {
                true => words.next(),
                false => Some(found.value.unwrap_or_default()),
            };
            match value {
                Some(value) => self.option(&found, value.trim_start()),
                None => self.report(ProblemKind::Unknown, format!("`{word}` needs a value")),
            }
        }
    }

    /// Takes away `-Xclang` and the like, since an option and its value each stand behind one.
    fn unwrapped(&self, words: &[String]) -> Vec<String> {
        let mut plain = Vec::with_capacity(words.len());
        let mut words = words.iter().map(String::as_str).peekable();
        while let Some(word) = words.next() {
            let found = self.dialect().find(word);
            let takes_next =
                (found.as_ref()).is_some_and(|it| it.takes_next(words.peek().copied()));
            let next = words.next_if(|_| takes_next);
            let value = next.or(found.as_ref().and_then(|it| it.value));
            match (found.map(|it| it.row.effects), value) {
                (Some([Effect::Wrapped]), Some(value)) => plain.push(value.to_owned()),
                (Some([Effect::WrappedList]), Some(list)) => {
                    plain.extend(list.split(',').map(str::to_owned));
                }
                _ => plain.extend([word].into_iter().chain(next).map(str::to_owned)),
            }
        }
        plain
    }

    fn option(&mut self, found: &Found, value: &str) {
        let mut given = Given {
            name: found.name,
            value,
            takes: found.row.takes,
        };
        match given.takes {
            Takes::Boolean => match value.to_ascii_lowercase().as_str() {
                "" | "true" | "t" | "yes" | "y" | "on" | "1" => given.value = "true",
                "false" | "f" | "no" | "n" | "off" | "0" => given.value = "false",
                _ => return self.bad_value(given, "write `true` or `false`"),
            },
            Takes::Number if value.parse::<u32>().is_err() => {
                return self.bad_value(given, "write a number");
            }
            _ => {}
        }
        for &effect in found.row.effects {
            if let Effect::OneOf(valid) = effect
                && !valid.split(' ').any(|it| it == value)
            {
                return self.bad_value(given, &format!("known are {}", valid.replace(' ', ", ")));
            }
            self.apply(effect, given);
        }
    }

    fn apply(&mut self, effect: Effect, given: Given) {
        let Given { name, value, takes } = given;
        let directory = self.directory;
        // nvcc reads most values as lists.
        let items = match self.kind() == Some(CompilerKind::Nvcc) && !self.is_for_host {
            true => split_list(value),
            false => vec![value.to_owned()],
        };
        let texts = items.iter().map(String::as_str);
        let folders = texts.clone().map(|it| paths::resolve(directory, it));
        // A file that is not in the command's folder is looked for on the include path.
        let files = texts.clone().map(|name| {
            let here = Some(paths::resolve(directory, name)).filter(|path| path.is_file());
            here.unwrap_or_else(|| name.into())
        });
        let without_features = |name: &str| name.split(':').next().unwrap_or(name).to_owned();
        let gpus = value.split(',').map(without_features);
        let source = match self.is_for_host {
            true => &mut self.for_host,
            false => &mut self.flags,
        };
        match effect {
            Effect::Macros(list) => source.macros.extend(super::listed_macros(list)),
            Effect::Define => source.macros.extend(texts.map(MacroOption::define)),
            Effect::Undefine => source.macros.extend(texts.map(MacroOption::undefine)),
            Effect::IncludeDir => source.include_dirs.extend(folders),
            Effect::SystemDir => source.system_dirs.extend(folders),
            Effect::QuoteDir => source.quote_dirs.extend(folders),
            Effect::ForcedInclude => source.forced_includes.extend(files),
            Effect::MacroFile => source.macro_files.extend(files),
            Effect::Set(switch) => {
                *switch(&mut self.flags) = Some(takes != Takes::Boolean || value == "true");
            }
            Effect::Clear(switch) => *switch(&mut self.flags) = Some(false),
            Effect::When(values, effects) => {
                if (values.split(' ')).any(|wanted| value.split(',').any(|it| it == wanted)) {
                    effects.iter().for_each(|&effect| self.apply(effect, given));
                }
            }
            Effect::AsForHost(option) => self.read_for_host(&[match takes {
                Takes::Nothing => option.to_owned(),
                _ => format!("{option}={value}"),
            }]),
            // nvcc's own front end does not hear of these.
            Effect::Standard | Effect::Language if self.is_for_host => {}
            Effect::Standard => match standard_named(value) {
                Ok(year) => self.flags.standard = Some(year),
                Err(problem) => self.report(ProblemKind::Unknown, problem),
            },
            Effect::Language => {
                self.flags.language = language_named(value);
                self.is_host_language = self.flags.language.is_none() && value != "none";
                if self.is_host_language && self.kind().is_none() {
                    self.bad_value(given, "known are cuda, cu, hip, c");
                }
            }
            Effect::Path(field) => *field(&mut self.flags) = Some(paths::resolve(directory, value)),
            Effect::HostCompiler => {
                self.flags.host_compiler = Some(match value.contains(['/', '\\']) {
                    true => paths::resolve(directory, value),
                    false => compiler::on_search_path(value),
                });
            }
            Effect::Arch => self.targets.arch = Some(value.to_owned()),
            Effect::Code => self.targets.codes.extend(gpus),
            Effect::Gencode if self.targets.add_gencode(value) => {}
            Effect::Gencode => self.bad_value(given, "write `arch=compute_80,code=sm_80`"),
            Effect::OneImage => self.targets.is_one_image = true,
            Effect::PtxOnly => self.targets.is_ptx_only = true,
            Effect::OffloadArch => self.targets.offloaded.extend(gpus),
            Effect::NoOffloadArch => {
                let is_dropped = |name: &String| gpus.clone().any(|it| it == *name || it == "all");
                self.targets.offloaded.retain(|name| !is_dropped(name));
            }
            Effect::IncludePtx => self.targets.included_ptx.extend(gpus),
            Effect::Cpu => self.targets.cpu = Some(without_features(value)),
            Effect::Triple => {
                self.targets.has_gpu_triple =
                    value.starts_with("nvptx") || value.starts_with("amdgcn");
            }
            Effect::WaveSize(size) => self.flags.versions.wave_size = Some(size),
            Effect::OptionsFile => folders.for_each(|path| self.read_file(path)),
            Effect::NameExpression => self.flags.name_expressions.push(value.to_owned()),
            Effect::Rtc => self.is_rtc = true,
            Effect::HostOptions => self.read_for_host(&nested_words(value)),
            Effect::AssemblerOptions => self.flags.assembler_options.extend(nested_words(value)),
            Effect::AsForAssembler(option) => {
                (self.flags.assembler_options).push(format!("{option}={value}"));
            }
            Effect::Unmodelled | Effect::Unjudged | Effect::Untranslatable => {
                let (kind, verb) = match effect {
                    Effect::Unmodelled => (ProblemKind::Unmodelled, "does not model"),
                    Effect::Unjudged => (ProblemKind::Unjudged, "cannot judge a build with"),
                    _ => (ProblemKind::Untranslatable, "cannot translate with"),
                };
                let equals = if value.is_empty() { "" } else { "=" };
                self.report(kind, format!("warplens {verb} `{name}{equals}{value}`"));
            }
            Effect::OneOf(_) | Effect::Wrapped | Effect::WrappedList => {}
        }
    }

    fn read_for_host(&mut self, words: &[String]) {
        let outer = std::mem::replace(&mut self.is_for_host, true);
        self.read(words);
        self.is_for_host = outer;
    }

    fn read_file(&mut self, path: PathBuf) {
        let words =
            if self.depth == MAX_NESTING || self.flags.option_files.len() > MAX_OPTIONS_FILES {
                Err(format!(
                    "options files nest deeper than {MAX_NESTING}, or are too many"
                ))
            } else {
                let unclosed = || format!("a quote in {} is never closed", path.display());
                let text = read_text(&path).map_err(|error| error.to_string());
                let words = text.and_then(|text| words::split(&text).ok_or_else(unclosed));
                self.flags.option_files.push(path);
                words
            };
        match words {
            Ok(words) => {
                self.depth += 1;
                self.read(&words);
                self.depth -= 1;
            }
            Err(problem) => self.report(ProblemKind::Unjudged, problem),
        }
    }

    fn bad_value(&mut self, Given { name, value, .. }: Given, advice: &str) {
        let message = format!("invalid value `{value}` for `{name}`; {advice}");
        self.report(ProblemKind::Unknown, message);
    }

    fn report(&mut self, kind: ProblemKind, message: String) {
        let problem = Problem::new(kind, message);
        if !self.flags.problems.contains(&problem) {
            self.flags.problems.push(problem);
        }
    }

    pub fn finish(self) -> Command {
        let Self {
            mut flags,
            for_host,
            ..
        } = self;
        flags.macros.splice(0..0, for_host.macros);
        for (list, first) in [
            (&mut flags.include_dirs, for_host.include_dirs),
            (&mut flags.system_dirs, for_host.system_dirs),
            (&mut flags.quote_dirs, for_host.quote_dirs),
            (&mut flags.forced_includes, for_host.forced_includes),
            (&mut flags.macro_files, for_host.macro_files),
        ] {
            list.splice(0..0, first);
        }
        let has_gpu_triple = self.targets.has_gpu_triple;
        self.targets.finish(&mut flags);
        finish_switches(&mut flags);
        if self.is_rtc {
            flags.compiler_kind = Some(CompilerKind::Nvrtc);
        }
        Command {
            flags,
            is_host_language: self.is_host_language,
            has_gpu_triple,
            implies_language: false,
        }
    }
}

/// The switches that follow from several options together.
fn finish_switches(flags: &mut Flags) {
    let for_assembler = |names: [&str; 2]| {
        let mut options = flags.assembler_options.iter();
        options.any(|it| names.contains(&it.as_str()))
    };
    if for_assembler(["--warning-as-error", "-Werror"]) {
        flags.fatal_warnings = Some(true);
    }
    if for_assembler(["--disable-warnings", "-w"]) {
        flags.warnings = Some(false);
    }
    // Clang's `-O` is for device code too, and hipcc adds `-O3` where there is none.
    let level = flags.macros.iter().rfind(|it| it.name == "__OPTIMIZE__");
    let level = level.map(|it| it.value.is_some());
    let is_optimized = match flags.compiler_kind {
        Some(CompilerKind::Clang) => level.unwrap_or(false),
        Some(CompilerKind::Hipcc) => level.unwrap_or(true),
        _ => return,
    };
    flags.optimize_device = Some(is_optimized && flags.device_debug != Some(true));
    let is_for_amd = flags.images.iter().any(|(target, _)| target.is_amd());
    if flags.compiler_kind == Some(CompilerKind::Clang)
        && !is_for_amd
        && flags.language != Some(Language::Hip)
    {
        flags.keep_device_functions = Some(true);
    }
}

/// The words in a value of `-Xcompiler` or `-Xptxas`, which a shell splits again.
fn nested_words(value: &str) -> Vec<String> {
    let whole = value.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let items = split_list(whole.filter(|it| !it.contains('"')).unwrap_or(value));
    let words = items.iter().filter_map(|item| words::split(item));
    words.flatten().collect()
}

/// In nvcc's lists, `\,` and double quotes protect a comma.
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
