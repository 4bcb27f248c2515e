//! The files of a project by name, listed when a header is first missed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::project::{is_gpu_header, is_gpu_source, read_text, walk};

/// A larger tree is no one project, and nothing is inferred from it.
const MOST_FILES: usize = 200_000;

/// Gives the folder in which a unit's header is to be found.
pub(super) type Rule = fn(&Tree, &str, &Path) -> Option<PathBuf>;

pub(crate) struct Tree {
    /// By [`identity`](crate::paths::identity), as all paths here are.
    root: PathBuf,
    by_name: OnceLock<FxHashMap<OsString, Vec<PathBuf>>>,
    /// The folders that are the only supplier of a header which some GPU source includes.
    established: OnceLock<FxHashSet<PathBuf>>,
}

impl Tree {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            by_name: OnceLock::new(),
            established: OnceLock::new(),
        }
    }

    /// Whether a file is the project's own.
    pub(super) fn holds(&self, file: &Path) -> bool {
        let inside = file.strip_prefix(&self.root);
        inside.is_ok_and(|inside| !crate::paths::is_installed(inside))
    }

    pub(super) fn can_supply(&self, header: &str) -> bool {
        !self.suppliers(header).is_empty()
    }

    pub(super) fn sole_supplier(&self, header: &str, _unit: &Path) -> Option<PathBuf> {
        only(self.suppliers(header))
    }

    /// Of several suppliers, the one that the project needs on its include path anyway, unless
    /// another lies nearer to the unit.
    pub(super) fn established_supplier(&self, header: &str, unit: &Path) -> Option<PathBuf> {
        let mut folders = self.suppliers(header);
        let nearness =
            |folder: &PathBuf| folder.iter().zip(unit).take_while(|(a, b)| a == b).count();
        let nearest = folders.iter().map(nearness).max()?;
        folders.retain(|it| nearness(it) == nearest && self.established().contains(it));
        only(folders)
    }

    /// The folders in which `#include <header>` would find a file.
    fn suppliers(&self, header: &str) -> Vec<PathBuf> {
        let header = Path::new(header.trim_start_matches("./"));
        let files = header.file_name().and_then(|name| self.by_name().get(name));
        let files = files
            .into_iter()
            .flatten()
            .filter(|file| file.ends_with(header));
        let folders = files.filter_map(|file| file.ancestors().nth(header.iter().count()));
        folders
            .filter(|it| it.starts_with(&self.root))
            .map(Path::to_owned)
            .collect()
    }

    fn by_name(&self) -> &FxHashMap<OsString, Vec<PathBuf>> {
        self.by_name.get_or_init(|| {
            let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (count, entry) in walk(&self.root).flatten().enumerate() {
                if count == MOST_FILES {
                    return FxHashMap::default();
                }
                if entry.file_type().is_some_and(|it| !it.is_dir()) {
                    by_name
                        .entry(entry.file_name().into())
                        .or_default()
                        .push(entry.into_path());
                }
            }
            by_name
        })
    }

    fn established(&self) -> &FxHashSet<PathBuf> {
        self.established.get_or_init(|| {
            let files = self.by_name().values().flatten();
            let mut folders = FxHashSet::default();
            for source in files.filter(|it| is_gpu_source(it) || is_gpu_header(it)) {
                let text = read_text(source).unwrap_or_default();
                let headers = text.lines().filter_map(included);
                let elsewhere = headers.filter(|header| !source.with_file_name(header).exists());
                folders.extend(elsewhere.filter_map(|header| only(self.suppliers(header))));
            }
            folders
        })
    }
}

impl std::fmt::Debug for Tree {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.root.fmt(f)
    }
}

fn only(mut folders: Vec<PathBuf>) -> Option<PathBuf> {
    folders.pop().filter(|_| folders.is_empty())
}

fn included(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    directive
        .strip_prefix("include")?
        .split(['"', '<', '>'])
        .nth(1)
}
