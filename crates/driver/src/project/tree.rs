//! The files of a project by name, listed when a header is first missed.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{is_gpu_header, is_gpu_source, walk};
use crate::paths::read_text;

/// A larger tree is no one project, and nothing is inferred from it.
const MOST_FILES: usize = 200_000;

/// Gives the folder in which a unit's header is to be found.
pub(crate) type Rule = fn(&Tree, &str, &Path) -> Option<PathBuf>;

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
    pub(crate) fn holds(&self, file: &Path) -> bool {
        let inside = file.strip_prefix(&self.root);
        inside.is_ok_and(|inside| !crate::paths::is_installed(inside))
    }

    pub(crate) fn can_supply(&self, header: &str) -> bool {
        !self.suppliers(header).is_empty()
    }

    pub(crate) fn sole_supplier(&self, header: &str, _unit: &Path) -> Option<PathBuf> {
        only(self.suppliers(header))
    }

    /// Of several suppliers, the one that the project needs on its include path anyway, unless
    /// another lies nearer to the unit.
    pub(crate) fn established_supplier(&self, header: &str, unit: &Path) -> Option<PathBuf> {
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

/// Those of `units` whose `#include` lines lead to a file of this name, directly or through the
/// headers in `folder`. It goes by names alone, which costs far less than preprocessing.
pub fn sources_leading_to(name: &OsStr, folder: &Path, units: &[&Path]) -> FxHashSet<PathBuf> {
    let names_in = |file: &Path| {
        let text = read_text(file).unwrap_or_default();
        let headers = text.lines().filter_map(included);
        Vec::from_iter(headers.filter_map(|it| Path::new(it).file_name().map(OsStr::to_owned)))
    };
    let tree = Tree::new(folder.to_owned());
    let mut reading: FxHashMap<OsString, Vec<PathBuf>> = FxHashMap::default();
    let mut seen = FxHashSet::default();
    let mut pending = Vec::from_iter(units.iter().map(|&unit| unit.to_owned()));
    while let Some(file) = pending.pop() {
        for header in names_in(&file) {
            if seen.insert(header.clone()) {
                pending.extend(tree.by_name().get(&header).into_iter().flatten().cloned());
            }
            reading.entry(header).or_default().push(file.clone());
        }
    }
    let (mut leading, mut names) = (FxHashSet::default(), vec![name.to_owned()]);
    while let Some(name) = names.pop() {
        for file in reading.remove(&name).unwrap_or_default() {
            names.extend(file.file_name().map(OsStr::to_owned));
            leading.insert(file);
        }
    }
    leading.retain(|file| units.contains(&file.as_path()));
    leading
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_units_that_name_a_file_lead_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            ("a.cu", "#include <lib/outer.h>"),
            ("b.cu", "#include <vector> // not host.cpp"),
            ("outer.h", " #  include \"inner.h\"\n#include \"outer.h\""),
        ];
        let [a, b, _] = files.map(|(name, text)| {
            std::fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        });
        let leading = |name: &str| {
            Vec::from_iter(sources_leading_to(name.as_ref(), folder.path(), &[&a, &b]))
        };
        assert_eq!(leading("inner.h"), [a.as_path()]);
        assert!(leading("host.cpp").is_empty());
    }
}
