//! `compile_commands.json`: which files a build compiles for a GPU, and how.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{command, read_text, words};
use crate::{Error, Flags, paths};

pub const FILE_NAME: &str = "compile_commands.json";

#[derive(Deserialize)]
struct Entry {
    directory: String,
    file: String,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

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
        let entries: Vec<Entry> = serde_json::from_str(&read_text(&path)?)
            .map_err(|problem| Error::invalid(&path, problem))?;
        let mut files = BTreeMap::new();
        for entry in entries {
            let directory = paths::resolve(path.parent().unwrap_or(&path), &entry.directory);
            let file = paths::resolve(&directory, &entry.file);
            let arguments = entry.arguments.or_else(|| words::split(&entry.command?));
            let arguments = arguments.filter(|words| !words.is_empty()).ok_or_else(|| {
                let problem = "needs `arguments`, or a `command` whose quotes are closed";
                Error::invalid(&path, format!("the entry for {} {problem}", entry.file))
            })?;
            let flags = match command::read(&arguments, &directory, &file) {
                Ok(Some(flags)) => flags,
                Ok(None) => continue,
                // Host commands name response files that exist only during the build.
                Err(_) if !may_be_for_a_gpu(&arguments, &file) => continue,
                Err(error) => return Err(error),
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

    /// The entry of a file. One that has none, such as a header, borrows from its nearest neighbour.
    pub fn nearest(&self, identity: &Path) -> Option<&CompiledFile> {
        self.files.get(identity).or_else(|| {
            identity.ancestors().skip(1).find_map(|folder| {
                let (path, file) = self.files.range(folder.to_owned()..).next()?;
                path.starts_with(folder).then_some(file)
            })
        })
    }
}

fn may_be_for_a_gpu(arguments: &[String], file: &Path) -> bool {
    let is_gpu_compiler = |word: &String| word.contains("nvcc") || word.contains("hipcc");
    super::discover::is_gpu_source(file) || arguments.iter().take(2).any(is_gpu_compiler)
}
