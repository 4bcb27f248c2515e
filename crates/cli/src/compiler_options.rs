//! The compilers' options on our command line. clap reads only warplens's own: the others are set
//! apart beforehand, and go through the same table as a compile command's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, CommandFactory, FromArgMatches, ValueHint};
use warplens_driver::options::{Command, Dialect, ProblemKind, compiler_named, is_launcher};
use warplens_driver::{CompilerKind, Error, Flags};

use crate::args::Cli;

/// The hidden option that carries one of the words which were set apart.
const CARRIER: &str = "compiler-word";

/// Those that help and completions show: the name, its value and what it does.
#[rustfmt::skip]
const SHOWN: &[(&str, &str, &str)] = &[
    ("I", "DIR", "Search this folder for headers"),
    ("isystem", "DIR", "The same, after all -I folders"),
    ("D", "NAME[=TEXT]", "Define a macro"),
    ("U", "NAME", "Undefine a macro"),
    ("include", "FILE", "Read this header before the source"),
    ("std", "STD", "The language standard, such as c++17"),
    ("x", "LANGUAGE", "cuda, hip or c, whatever the extension says"),
    ("G", "", "A debug build, in which nothing is optimised away"),
    ("rdc", "", "A relocatable build, in which every external function is kept"),
    ("use_fast_math", "", "Approximate math functions; --ftz, --fmad, --prec-div and --prec-sqrt are as in nvcc"),
    ("rtc", "", "Read the source as NVRTC does: with its macros, and no host headers"),
    ("name-expression", "EXPRESSION", "Instantiate a kernel such as `scale<float>`; `compile` gives its symbol"),
    ("lineinfo", "", "Add `.loc` lines"),
    ("source-in-ptx", "", "Interleave the source as comments"),
];

const HEADING: &str = "Compiler options (all others of nvcc and Clang work too)";

pub struct CompilerOptions {
    words: Vec<String>,
    /// Values of `-I` that are no UTF-8, and so were not set apart.
    odd_folders: Vec<PathBuf>,
}

impl CompilerOptions {
    pub fn names_compiler(&self) -> bool {
        self.words.iter().any(|word| compiler_named(word).is_some())
            && self
                .words
                .first()
                .is_some_and(|word| !word.starts_with('-'))
    }

    /// `own` are the flags from warplens's own options.
    pub fn flags(&self, mut own: Flags) -> Result<Flags, Error> {
        let mut flags = Command::read_pasted(&self.words, Path::new("")).flags;
        if !self.names_compiler() {
            // What is typed by hand, and not pasted, is better refused than skipped.
            let mut mistakes = flags.problems.iter();
            let is_mistake = |kind| matches!(kind, ProblemKind::Unknown | ProblemKind::Unjudged);
            if let Some(mistake) = mistakes.find(|it| is_mistake(it.kind)) {
                return Err(Error::Usage(mistake.message.clone()));
            }
            if let (Some(list), Some(more)) = (&mut own.arch, &flags.arch) {
                *list = format!("{list},{more}");
            }
        }
        own.include_dirs.clone_from(&self.odd_folders);
        flags.overlay(&own);
        Ok(flags)
    }
}

impl Args for CompilerOptions {
    fn augment_args(command: clap::Command) -> clap::Command {
        let shown = SHOWN.iter().map(|&(name, value, help)| {
            let arg = Arg::new(name).help(help).help_heading(HEADING);
            let arg = match name.parse::<char>() {
                Ok(letter) => arg.short(letter),
                Err(_) => arg.long(name),
            };
            let valued = |arg: Arg| arg.value_name(value).action(ArgAction::Append);
            match value {
                "" => arg.action(ArgAction::SetTrue),
                "DIR" if name == "I" => valued(arg)
                    .value_hint(ValueHint::DirPath)
                    .value_parser(clap::value_parser!(PathBuf)),
                _ => valued(arg),
            }
        });
        let carrier = Arg::new(CARRIER).long(CARRIER).action(ArgAction::Append);
        command.args(shown).arg(carrier.hide(true))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for CompilerOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let words = matches.get_many::<String>(CARRIER).unwrap_or_default();
        let folders = matches.get_many::<PathBuf>("I").unwrap_or_default();
        Ok(Self {
            words: words.cloned().collect(),
            odd_folders: folders.cloned().collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Rewrites the arguments so that clap sees a compiler and its options only as values of [`CARRIER`].
pub fn set_apart(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    let mut cli = Cli::command();
    let is_subcommand = |word: &OsString| cli.find_subcommand(word).is_some();
    let Some(at) = arguments.iter().skip(1).position(is_subcommand) else {
        return arguments;
    };
    let rest = arguments.split_off(at + 2);
    let globals: Vec<_> = cli.get_arguments().cloned().collect();
    if let Some(subcommand) = cli.find_subcommand_mut(&arguments[at + 1]) {
        subcommand.build();
        let own = subcommand.get_arguments().chain(&globals);
        let sorter = Sorter {
            takes_compiler_options: subcommand
                .get_arguments()
                .any(|arg| arg.get_id() == CARRIER),
            own: own
                .filter(|arg| arg.get_help_heading() != Some(HEADING))
                .collect(),
        };
        // Another program's arguments stay as they are.
        match sorter.own.iter().any(|arg| arg.is_trailing_var_arg_set()) {
            true => arguments.extend(rest),
            false => arguments.extend(sorter.sort(&rest)),
        }
    }
    arguments
}

struct Sorter<'a> {
    own: Vec<&'a Arg>,
    takes_compiler_options: bool,
}

impl Sorter<'_> {
    fn sort(&self, arguments: &[OsString]) -> Vec<OsString> {
        let (mut kept, mut inputs) = (Vec::<OsString>::new(), Vec::new());
        let (mut invocation, mut options) = (Vec::<&str>::new(), Vec::<&str>::new());
        let mut compiler = None;
        let mut rest = arguments;
        while let [argument, after @ ..] = rest {
            let word = argument.to_str().unwrap_or_default();
            let next = after.first().and_then(|it| it.to_str());
            let mut width = 1;
            if let Some((length, kind)) = self.invocation_in(rest).filter(|_| compiler.is_none()) {
                (width, compiler) = (length, Some(kind));
                let words = rest[..length].iter().filter_map(|it| it.to_str());
                invocation.extend(words.filter(|&word| word != "--"));
            } else if word == "--" && compiler.is_none() {
                break;
            } else if compiler.is_none() && word.split('=').next() == Some("-arch") {
                kept.push(format!("-{word}").into());
                width += usize::from(word == "-arch" && next.is_some());
                kept.extend_from_slice(&rest[1..width]);
            } else if let Some(own_width) = self.own_width(word, next, compiler) {
                width = own_width.min(rest.len());
                kept.extend_from_slice(&rest[..width]);
            } else if let Some(known) = self.compiler_width(word, rest, compiler) {
                width = known;
                options.extend(rest[..width].iter().filter_map(|it| it.to_str()));
            } else if compiler.is_some() && word != "-" {
                inputs.push(argument.clone());
            } else {
                kept.push(argument.clone());
            }
            rest = &rest[width..];
        }
        let words: Vec<String> = invocation
            .iter()
            .chain(&options)
            .map(|&it| it.into())
            .collect();
        if !inputs.is_empty() {
            // A pasted command may also name objects, libraries and host sources.
            let command = Command::read_pasted(&words, Path::new(""));
            let is_unit = |path: &Path| path.is_dir() || command.builds_for_gpu(path);
            kept.extend(inputs.into_iter().filter(|input| is_unit(input.as_ref())));
        }
        let carried = words
            .iter()
            .map(|word| format!("--{CARRIER}={word}").into());
        carried.chain(kept).chain(rest.iter().cloned()).collect()
    }

    /// How many words at the start name a compiler, with what launches it.
    fn invocation_in(&self, words: &[OsString]) -> Option<(usize, CompilerKind)> {
        let words = words.iter().map(|it| it.to_str().unwrap_or_default());
        let mut words = (1..).zip(words.filter(|_| self.takes_compiler_options));
        let (length, program) = words.find(|&(_, word)| word != "--" && !is_launcher(word))?;
        Some((length, compiler_named(program)?)).filter(|_| !Path::new(program).is_dir())
    }

    /// How many words one of warplens's own options takes up.
    fn own_width(
        &self,
        word: &str,
        next: Option<&str>,
        compiler: Option<CompilerKind>,
    ) -> Option<usize> {
        let (arg, has_value) = if let Some(long) = word.strip_prefix("--") {
            let name = long.split('=').next()?;
            // Without a version, `--ptx` and `--cuda` are nvcc's phases.
            let is_version = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
            let is_phase = ["ptx", "cuda"].contains(&long) && !next.is_some_and(is_version);
            let is_alias = |arg: &Arg| arg.get_all_aliases().is_some_and(|it| it.contains(&name));
            let is_named =
                |arg: &Arg| arg.get_long() == Some(name) || compiler.is_none() && is_alias(arg);
            let arg = self.own.iter().find(|arg| is_named(arg));
            (
                arg.filter(|_| !is_phase || compiler.is_none())?,
                name != long,
            )
        } else {
            let mut letters = word.strip_prefix('-')?.chars();
            let letter = letters.next()?;
            let has_value = letters.next().is_some();
            // `-pthread` is not `-p thread`, and a pasted `-O0` is for the host compiler.
            if has_value && Dialect::of(compiler).names(word) || letter == 'O' && compiler.is_some()
            {
                return None;
            }
            let arg = self.own.iter().find(|arg| arg.get_short() == Some(letter));
            (arg?, has_value)
        };
        let needs_value = arg
            .get_num_args()
            .is_none_or(|range| range.min_values() > 0);
        Some(1 + usize::from(needs_value && !has_value))
    }

    /// The same for a compiler's option. Only a compiler that is named gets the unknown ones.
    fn compiler_width(
        &self,
        word: &str,
        rest: &[OsString],
        compiler: Option<CompilerKind>,
    ) -> Option<usize> {
        // Indexing the tables for a file's name would slow every small job.
        word.starts_with(['-', '@']).then_some(())?;
        let next = rest.get(1).and_then(|it| it.to_str());
        let width = Dialect::of(compiler).width(word, next);
        let is_option = word.len() > 1 && word.starts_with('-');
        let width = width.or((is_option && compiler.is_some()).then_some(1))?;
        let width = width.min(rest.len());
        let is_text = rest[..width].iter().all(|it| it.to_str().is_some());
        (self.takes_compiler_options && is_text).then_some(width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `+` for the carrier.
    fn sorted(line: &str) -> String {
        let words = set_apart(
            ["warplens"]
                .into_iter()
                .chain(line.split(' '))
                .map(OsString::from),
        );
        let words: Vec<_> = words[1..].iter().map(|it| it.to_string_lossy()).collect();
        words.join(" ").replace(&format!("--{CARRIER}="), "+")
    }

    #[test]
    fn own_options_stay() {
        for (given, expected) in [
            (
                "check -std=c++17 -rdc a.cu -ftz false -arch 80 -pbuild -pthread -o a.o -- -G",
                "check +-std=c++17 +-rdc +-ftz +false +-pthread +-o +a.o a.cu --arch 80 -pbuild -- -G",
            ),
            (
                "--color never compile -O0 -o k.ptx --ptx 8.0 -ptx k.cu --typo",
                "--color never compile +-ptx -O0 -o k.ptx --ptx 8.0 k.cu --typo",
            ),
            (
                "check --format json -- env A=1 nvcc --ptx -arch sm_80 --typo a.cu b.o --cuda 12.4",
                "check +env +A=1 +nvcc +--ptx +-arch +sm_80 +--typo --format json --cuda 12.4 a.cu",
            ),
            ("explain nvcc -arch=80 -G", "explain nvcc --arch=80 -G"),
        ] {
            assert_eq!(sorted(given), expected);
        }
    }
}
