//! `compile_commands.json`: which files a build compiles for a GPU, and how.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::read_text;
use crate::options::{Command, Installations, Problem, ProblemKind, words};
use crate::{Error, Flags, paths};

pub const FILE_NAME: &str = "compile_commands.json";

pub(super) struct CompileCommands {
    pub path: PathBuf,
    /// By [`paths::identity`].
    pub files: BTreeMap<PathBuf, CompiledFile>,
}

pub(super) struct CompiledFile {
    pub path: PathBuf,
    /// A file may be built several times, with different flags.
    pub commands: Vec<Flags>,
}

impl CompileCommands {
    /// `path` is the file or its folder.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let path = if path.is_dir() {
            path.join(FILE_NAME)
        } else {
            path.to_owned()
        };
        let entries: Vec<Value> = serde_json::from_str(&read_text(&path)?)
            .map_err(|problem| Error::invalid(&path, problem))?;
        let (folder, installations) = (path.parent().unwrap_or(&path), Installations::default());
        let mut files = BTreeMap::new();
        for (number, entry) in (1..).zip(&entries) {
            let (file, flags) = match read_entry(entry, folder, &installations) {
                Ok(Some(unit)) => unit,
                Ok(None) => continue,
                Err((file, problem)) => {
                    let message = format!("entry {number} of {FILE_NAME}: {problem}");
                    let flags = Flags {
                        problems: vec![Problem::new(ProblemKind::Unjudged, message)],
                        ..Flags::default()
                    };
                    (file.unwrap_or_else(|| path.clone()), flags)
                }
            };
            let compiled = files.entry(paths::identity(&file)).or_insert(CompiledFile {
                path: file,
                commands: Vec::new(),
            });
            if !compiled.commands.contains(&flags) {
                compiled.commands.push(flags);
            }
        }
        Ok(Self { path, files })
    }

    /// The database in `folder` or its `build`, unless that builds no GPU code below the folder.
    pub fn of_tree(folder: &Path) -> Result<Option<Self>, Error> {
        for path in candidates_in(folder).filter(|path| path.is_file()) {
            let database = Self::load(&paths::resolve(&path, "."))?;
            if database.files.keys().any(|file| file.starts_with(folder)) {
                return Ok(Some(database));
            }
        }
        Ok(None)
    }

    /// The entry of a file. One that has none, such as a header, borrows from its nearest neighbour.
    pub fn nearest(&self, identity: &Path) -> Option<&CompiledFile> {
        self.files.get(identity).or_else(|| {
            identity.ancestors().skip(1).find_map(|folder| {
                let inside = self.files.range(folder.to_owned()..);
                let mut inside = inside.take_while(|(path, _)| path.starts_with(folder));
                let is_usable = |file: &CompiledFile| !file.commands.iter().any(Flags::is_blocked);
                inside.find_map(|(_, file)| is_usable(file).then_some(file))
            })
        })
    }
}

/// Where a source's database is looked for: where clangd looks too, the nearest first.
pub fn database_candidates(source: &Path) -> impl Iterator<Item = PathBuf> {
    source.ancestors().skip(1).flat_map(candidates_in)
}

fn candidates_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    [folder.join(FILE_NAME), folder.join("build").join(FILE_NAME)].into_iter()
}

/// The file of a bad entry, if it names one, and what is wrong.
type BadEntry = (Option<PathBuf>, String);

/// Nothing for an entry that makes no device code.
fn read_entry(
    entry: &Value,
    folder: &Path,
    installations: &Installations,
) -> Result<Option<(PathBuf, Flags)>, BadEntry> {
    let text = |key| entry.get(key).and_then(Value::as_str);
    let directory = paths::resolve(folder, text("directory").unwrap_or("."));
    let file = text("file").ok_or((None, "it names no `file`".into()))?;
    let file = paths::resolve(&directory, file);
    let listed = entry
        .get("arguments")
        .and_then(|it| Vec::deserialize(it).ok());
    let arguments = listed.or_else(|| words::split(text("command")?));
    match arguments.filter(|words| !words.is_empty()) {
        Some(arguments) => {
            let command = Command::read(&arguments, &directory, installations);
            Ok(command
                .builds_for_gpu(&file)
                .then_some((file, command.flags)))
        }
        None if super::is_gpu_source(&file) => {
            let problem = "it needs `arguments`, or a `command` whose quotes are closed";
            Err((Some(file), problem.into()))
        }
        None => Ok(None),
    }
}
