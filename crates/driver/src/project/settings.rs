//! `warplens.toml`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::Deserialize;
use warplens_preprocess::MacroOption;
use warplens_target::{TargetSet, Versions, parse_arch_list};

use super::read_text;
use crate::options::{Command, words};
use crate::{Error, Flags, paths, standard_named};

pub const FILE_NAME: &str = "warplens.toml";

/// The keys of the top level and of an `[[override]]`.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    #[serde(alias = "arch")]
    targets: Words,
    #[serde(alias = "cuda")]
    toolkit: Option<Word>,
    ptx: Option<Word>,
    wave_size: Option<u8>,
    includes: Words,
    forced_includes: Words,
    defines: Words,
    undefines: Words,
    std: Option<String>,
    device_debug: Option<bool>,
    rdc: Option<bool>,
    builtin_headers: Option<bool>,
    options: Words,
    excludes: Words,
    baseline: Option<String>,
    #[serde(rename = "override")]
    overrides: Vec<Table>,
    for_paths: Words,
    for_targets: Words,
}

/// People write versions and targets with and without quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string")]
enum Word {
    Text(String),
    Integer(u32),
    Version(f64),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Words {
    One(Word),
    Many(Vec<Word>),
}

pub(super) struct Settings {
    /// The folder of the file, by [`paths::identity`].
    pub root: PathBuf,
    pub baseline: Option<PathBuf>,
    flags: Flags,
    excludes: Option<GlobSet>,
    overrides: Vec<Override>,
}

struct Override {
    paths: Option<GlobSet>,
    targets: Option<TargetSet>,
    flags: Flags,
}

impl Settings {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let root = paths::identity(folder.unwrap_or(Path::new(".")));
        Self::parse(&read_text(path)?, root).map_err(|problem| Error::invalid(path, problem))
    }

    fn parse(text: &str, root: PathBuf) -> Result<Self, String> {
        let table: Table = toml::from_str(text).map_err(|error| error.to_string())?;
        if table.has_conditions() {
            return Err("`for-paths` and `for-targets` belong in an [[override]]".into());
        }
        let overrides = table.overrides.iter();
        Ok(Self {
            flags: table.flags(&root)?,
            baseline: (table.baseline.as_ref()).map(|path| paths::resolve(&root, path)),
            excludes: globs(&table.excludes)?,
            overrides: (overrides.map(|table| Override::new(table, &root)))
                .collect::<Result<_, _>>()?,
            root,
        })
    }

    pub fn excludes(&self, identity: &Path) -> bool {
        (self.excludes.as_ref()).is_some_and(|globs| self.matches(globs, identity))
    }

    pub fn chooses_targets_by_path(&self, identity: &Path) -> bool {
        self.overrides_of(identity)
            .any(|it| it.flags.arch.is_some())
    }

    /// What holds for a file on all of its targets.
    pub fn flags(&self, identity: &Path) -> Flags {
        let mut flags = self.flags.clone();
        for each in self.overrides_of(identity) {
            if each.targets.is_none() {
                flags.overlay(&each.flags);
            }
        }
        flags
    }

    /// What holds for a file on some targets only.
    pub fn flags_by_target(&self, identity: &Path) -> Vec<(TargetSet, &Flags)> {
        let overrides = self.overrides_of(identity);
        (overrides.filter_map(|each| Some((each.targets?, &each.flags)))).collect()
    }

    fn overrides_of(&self, identity: &Path) -> impl Iterator<Item = &Override> {
        let covers = move |globs| self.matches(globs, identity);
        (self.overrides.iter()).filter(move |each| each.paths.as_ref().is_none_or(covers))
    }

    /// A pattern that matches a folder covers all that is in it.
    fn matches(&self, globs: &GlobSet, identity: &Path) -> bool {
        let relative = identity.strip_prefix(&self.root);
        relative.is_ok_and(|path| path.ancestors().any(|path| globs.is_match(path)))
    }
}

impl Override {
    fn new(table: &Table, root: &Path) -> Result<Self, String> {
        if !table.has_conditions() {
            return Err("an [[override]] needs `for-paths` or `for-targets`".into());
        }
        if !table.excludes.as_slice().is_empty()
            || !table.overrides.is_empty()
            || table.baseline.is_some()
        {
            return Err("`excludes`, `baseline` and `override` belong at the top level".into());
        }
        let flags = table.flags(root)?;
        let targets = table.for_targets.as_targets()?;
        if targets.is_some() && flags.arch.is_some() {
            return Err("an [[override]] with `for-targets` cannot set `targets`".into());
        }
        Ok(Self {
            paths: globs(&table.for_paths)?,
            targets,
            flags,
        })
    }
}

impl Table {
    fn has_conditions(&self) -> bool {
        !self.for_paths.as_slice().is_empty() || !self.for_targets.as_slice().is_empty()
    }

    fn flags(&self, root: &Path) -> Result<Flags, String> {
        let resolve = |words: &Words| {
            let paths = words.texts().map(|path| paths::resolve(root, &path));
            paths.collect()
        };
        let defines = self.defines.texts().map(|it| MacroOption::define(&it));
        let undefines = self.undefines.texts().map(|it| MacroOption::undefine(&it));
        let mut flags = self.compiler_flags(root)?;
        flags.overlay(&Flags {
            arch: self.targets.as_targets()?.map(|_| self.targets.joined()),
            versions: Versions {
                cuda: version(self.toolkit.as_ref())?,
                ptx: version(self.ptx.as_ref())?,
                wave_size: self.wave_size,
            },
            include_dirs: resolve(&self.includes),
            forced_includes: resolve(&self.forced_includes),
            macros: defines.chain(undefines).collect(),
            standard: self.std.as_deref().map(standard_named).transpose()?,
            device_debug: self.device_debug,
            relocatable: self.rdc,
            builtin_headers: self.builtin_headers,
            ..Flags::default()
        });
        Ok(flags)
    }

    /// What `options` says. Each of its strings is split as a shell would.
    fn compiler_flags(&self, root: &Path) -> Result<Flags, String> {
        let split = self.options.texts().map(|text| words::split(&text));
        let split: Option<Vec<_>> = split.collect();
        let words = split.ok_or("a quote in `options` is never closed")?;
        Ok(Command::read_pasted(&words.concat(), root).flags)
    }
}

impl Word {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Integer(number) => number.to_string(),
            // `Debug` keeps the zero of `12.0`.
            Self::Version(number) => format!("{number:?}"),
        }
    }
}

impl Default for Words {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl Words {
    fn as_slice(&self) -> &[Word] {
        match self {
            Self::One(word) => std::slice::from_ref(word),
            Self::Many(words) => words,
        }
    }

    fn texts(&self) -> impl Iterator<Item = String> {
        self.as_slice().iter().map(Word::text)
    }

    fn joined(&self) -> String {
        self.texts().collect::<Vec<_>>().join(",")
    }

    fn as_targets(&self) -> Result<Option<TargetSet>, String> {
        let parse = || parse_arch_list(&self.joined(), Versions::default());
        let targets = (!self.as_slice().is_empty()).then(parse).transpose();
        targets.map_err(|error| error.to_string())
    }
}

fn version<V: FromStr<Err: ToString>>(word: Option<&Word>) -> Result<Option<V>, String> {
    let parsed = word.map(|word| word.text().parse::<V>()).transpose();
    parsed.map_err(|error| error.to_string())
}

/// As in `.gitignore`, a pattern without a slash matches at any depth.
fn globs(patterns: &Words) -> Result<Option<GlobSet>, String> {
    if patterns.as_slice().is_empty() {
        return Ok(None);
    }
    let mut set = GlobSetBuilder::new();
    for pattern in patterns.texts() {
        let pattern = pattern.replace('\\', "/");
        let pattern = match pattern.trim_end_matches('/') {
            path if path.contains('/') => path.trim_start_matches("./").trim_start_matches('/'),
            name => &format!("**/{name}"),
        };
        let glob = GlobBuilder::new(pattern).literal_separator(true).build();
        set.add(glob.map_err(|error| error.to_string())?);
    }
    set.build().map(Some).map_err(|error| error.to_string())
}
