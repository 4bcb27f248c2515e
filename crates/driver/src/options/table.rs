//! The shape of a row, and how a word finds its row.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{clang, host, nvcc, nvrtc};
use warplens_preprocess::MacroOption;

use crate::{CompilerKind, Flags};

pub struct Row {
    /// Its spellings, separated by spaces.
    pub names: &'static str,
    pub takes: Takes,
    /// Empty if the option changes neither a verdict nor the translation.
    pub(super) effects: &'static [Effect],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// `true` or `false`, after `=` or as the next word. Alone it is `true`.
    Boolean,
    /// A value after `=`, or as the next word.
    Value,
    /// The same, or with nothing between, as in `-DNAME`.
    JoinedValue,
    /// The same, but only digits can be joined, as in `-t4`.
    Number,
    /// A value after `=`, or none.
    OptionalValue,
    /// The rest of the word, which may be empty, as in `-O2` and `-Wall`.
    Rest,
}

pub(super) type Switch = fn(&mut Flags) -> &mut Option<bool>;

#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// Sets a switch to the option's value, which is `true` if it has none.
    Set(Switch),
    Clear(Switch),
    /// Macros, separated by spaces: `NAME`, `NAME=TEXT`, or `!NAME` to undefine it.
    Macros(&'static str),
    /// Effects for those values that are among the words.
    When(&'static str, &'static [Effect]),
    /// The words that are the only valid values.
    OneOf(&'static str),
    /// What nvcc hands on: the option counts as this host option, with the same value.
    AsForHost(&'static str),
    Define,
    Undefine,
    IncludeDir,
    SystemDir,
    QuoteDir,
    ForcedInclude,
    MacroFile,
    Standard,
    Language,
    /// The value is a path, which goes to this field.
    Path(fn(&mut Flags) -> &mut Option<std::path::PathBuf>),
    HostCompiler,
    Arch,
    Code,
    Gencode,
    /// With this option, `-arch` is no shorthand for machine code and PTX.
    OneImage,
    /// Nor is there machine code.
    PtxOnly,
    OffloadArch,
    NoOffloadArch,
    IncludePtx,
    /// `-march` or `-mcpu`, which names a GPU only beside a GPU triple.
    Cpu,
    Triple,
    WaveSize(u8),
    OptionsFile,
    NameExpression,
    /// NVRTC's dialect holds.
    Rtc,
    /// The value holds options for the host compiler.
    HostOptions,
    /// The value is one word of the command, as behind `-Xclang`.
    Wrapped,
    /// The value holds words of the command, separated by commas.
    WrappedList,
    AssemblerOptions,
    /// For the assembler, as this option with the same value.
    AsForAssembler(&'static str),
    /// It changes the language in a way that warplens does not follow.
    Unmodelled,
    /// It changes what is built so much that no finding would be proof.
    Unjudged,
    /// It changes no verdict, but asks for output that `compile` cannot give.
    Untranslatable,
}

pub(super) const fn row(takes: Takes, names: &'static str, effects: &'static [Effect]) -> Row {
    Row {
        names,
        takes,
        effects,
    }
}

pub struct Table {
    parts: [&'static [Row]; 2],
    index: OnceLock<Index>,
}

struct Index {
    by_name: FxHashMap<&'static str, &'static Row>,
    /// The longest first.
    prefixes: Vec<(&'static str, &'static Row)>,
}

impl Table {
    pub(super) const fn new(rows: &'static [Row]) -> Self {
        Self::extending(&[], rows)
    }

    pub(super) const fn extending(shared: &'static [Row], own: &'static [Row]) -> Self {
        Self {
            parts: [shared, own],
            index: OnceLock::new(),
        }
    }

    fn rows(&self) -> impl Iterator<Item = &'static Row> + Clone + use<> {
        self.parts.into_iter().flatten()
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let names = |row: &'static Row| row.names.split_whitespace().map(move |it| (it, row));
            let all = self.rows().flat_map(names);
            let is_prefix = |&(name, row): &(&str, &Row)| match row.takes {
                Takes::JoinedValue | Takes::Number => !name.starts_with("--"),
                takes => takes == Takes::Rest,
            };
            let mut prefixes: Vec<_> = all.clone().filter(is_prefix).collect();
            prefixes.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
            let by_name = all.collect();
            Index { by_name, prefixes }
        })
    }
}

/// The tables in which words are looked up, in order.
#[derive(Clone, Copy)]
pub struct Dialect(&'static [&'static Table]);

/// An option, as one word spells it.
pub(super) struct Found<'w> {
    pub row: &'static Row,
    pub name: &'w str,
    /// The value, if it is in the same word.
    pub value: Option<&'w str>,
    /// Whether nothing stands between the name and the value.
    pub is_joined: bool,
}

static LOOSE: &[&Table] = &[
    &nvcc::TABLE,
    &clang::TABLE,
    &host::TABLE,
    &nvrtc::TABLE,
    &nvcc::RESPELT,
];
static NVCC: &[&Table] = &[&nvcc::TABLE, &host::TABLE];
static CLANG: &[&Table] = &[&clang::TABLE, &host::TABLE];
static HIPCC: &[&Table] = &[&clang::TABLE, &host::TABLE, &nvcc::TABLE];
static NVRTC: &[&Table] = &[&nvrtc::TABLE];
static HOST: &[&Table] = &[&host::TABLE, &host::MSVC];

impl Dialect {
    /// Without a compiler, any compiler's options are understood.
    pub fn of(compiler: Option<CompilerKind>) -> Self {
        Self(match compiler {
            None => LOOSE,
            Some(CompilerKind::Nvcc) => NVCC,
            Some(CompilerKind::Clang) => CLANG,
            Some(CompilerKind::Hipcc) => HIPCC,
            Some(CompilerKind::Nvrtc) => NVRTC,
        })
    }

    /// What stands behind `-Xcompiler`.
    pub fn host() -> Self {
        Self(HOST)
    }

    /// The compiler's own rows, without those of the host compiler.
    pub fn own_rows(self) -> Vec<&'static Row> {
        self.0[0].rows().collect()
    }

    /// Whether the word is an option's whole name, perhaps with `=` and a value.
    pub fn names(self, word: &str) -> bool {
        self.find(word).is_some_and(|found| !found.is_joined)
    }

    /// How many words the option `word` takes up, itself included. Nothing if it is unknown.
    pub fn width(self, word: &str, next: Option<&str>) -> Option<usize> {
        Some(1 + usize::from(self.find(word)?.takes_next(next)))
    }

    pub(super) fn find(self, word: &str) -> Option<Found<'_>> {
        let indices = self.0.iter().map(|table| table.index());
        let (name, value) = match word.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None => (word, None),
        };
        let mut named = indices.clone().filter_map(|it| it.by_name.get(name));
        if let Some(row) = named.find(|row| value.is_none() || row.takes != Takes::Nothing) {
            return Some(Found {
                row,
                name,
                value,
                is_joined: false,
            });
        }
        let mut prefixes = indices.flat_map(|index| &index.prefixes);
        prefixes.find_map(|&(name, row)| {
            let rest = word.strip_prefix(name)?;
            let fits = row.takes != Takes::Number || rest.parse::<u32>().is_ok();
            fits.then_some(Found {
                row,
                name,
                value: Some(rest),
                is_joined: true,
            })
        })
    }
}

impl Found<'_> {
    pub fn takes_next(&self, next: Option<&str>) -> bool {
        self.value.is_none()
            && match self.row.takes {
                Takes::Value | Takes::JoinedValue | Takes::Number => true,
                Takes::Boolean => matches!(next, Some("true" | "false")),
                Takes::Nothing | Takes::OptionalValue | Takes::Rest => false,
            }
    }
}

/// Reads `NAME`, `NAME=TEXT` and `!NAME`, separated by spaces.
pub(crate) fn listed_macros(list: &str) -> impl Iterator<Item = MacroOption> {
    (list.split_whitespace()).map(|word| match word.strip_prefix('!') {
        Some(name) => MacroOption::undefine(name),
        None => MacroOption::define(word),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_table_has_a_name_twice() {
        for table in LOOSE.iter().chain(HOST) {
            let mut seen = rustc_hash::FxHashSet::default();
            for name in table.rows().flat_map(|it| it.names.split_whitespace()) {
                assert!(seen.insert(name), "{name}");
            }
        }
    }
}
