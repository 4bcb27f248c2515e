//! From the calls that were written down to the entries of `compile_commands.json`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, io};

use serde::Serialize;
use warplens_driver::options::{Command, Installations};
use warplens_driver::paths;
use warplens_driver::project::{Project, ProjectOptions, is_gpu_source};

use super::stage::Stage;
use super::stand_in::Call;

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    file: PathBuf,
    directory: PathBuf,
    pub arguments: Vec<String>,
    #[serde(skip)]
    pub is_for_gpu: bool,
}

/// Sorted, so that a parallel build gives the same file each time.
pub fn entries<'c>(calls: impl Iterator<Item = &'c Call>, stage: &Stage) -> io::Result<Vec<Entry>> {
    let (working_folder, installations) = (env::current_dir()?, Installations::default());
    let mut entries = Vec::new();
    for call in calls {
        let directory = match call.directory.starts_with(stage.folder()) {
            true => &working_folder,
            false => &call.directory,
        };
        for source in &call.sources {
            let file = paths::identity(&call.directory.join(source));
            // What a build compiles only to probe the compiler is gone by now.
            if !file.is_file() || file.starts_with(stage.folder()) {
                continue;
            }
            let words = call
                .words
                .iter()
                .filter(|&it| it == source || !call.sources.contains(it));
            let arguments = without_stage(words, stage);
            let command = Command::read(&arguments, directory, &installations);
            entries.push(Entry {
                is_for_gpu: command.builds_for_gpu(&file),
                directory: directory.clone(),
                // A relative name keeps reports short.
                file: match directory == &call.directory {
                    true => source.into(),
                    false => file,
                },
                arguments,
            });
        }
    }
    entries.sort();
    entries.dedup();
    Ok(entries)
}

/// The GPU sources under the working folder that `check` would find, and that no entry builds.
pub fn sources_without_entry(entries: &[Entry]) -> Vec<PathBuf> {
    let identity = |entry: &Entry| paths::identity(&entry.directory.join(&entry.file));
    let built: HashSet<_> = entries.iter().map(identity).collect();
    let project = Project::new(ProjectOptions::default());
    let inputs = project.and_then(|it| it.discover(&[".".into()]));
    let sources = inputs.unwrap_or_default().units.into_iter();
    sources
        .map(|unit| unit.path)
        .filter(|path| is_gpu_source(path) && !built.contains(&paths::identity(path)))
        .collect()
}

/// Paths into the stand-in toolkit lead to the real one. Other options that name the stage go.
fn without_stage<'w>(words: impl Iterator<Item = &'w String>, stage: &Stage) -> Vec<String> {
    let folder = stage.folder().display().to_string();
    let mut kept: Vec<String> = Vec::new();
    for word in words {
        let Some((option, inside)) = word.split_once(&folder) else {
            kept.push(word.clone());
            continue;
        };
        let inside = Path::new(inside.trim_start_matches('/'));
        let real = stage.toolkit.as_ref().map(|toolkit| toolkit.join(inside));
        match (real.filter(|it| it.exists()), inside.strip_prefix("bin")) {
            (Some(real), _) => kept.push(format!("{option}{}", real.display())),
            (None, Ok(program)) => kept.push(format!("{option}{}", program.display())),
            _ if option.is_empty() => drop(kept.pop_if(|it| it.starts_with('-'))),
            _ => {}
        }
    }
    kept
}
