//! Which folders count as a unit's project, when its missing headers are looked for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SETTINGS_FILE;
use super::Tree;
use crate::{Flags, paths};

/// Where a build's missing headers may be looked for, besides the Python environment.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// The narrowest first. None if the user gave include folders.
    pub(crate) trees: Vec<Arc<Tree>>,
}

#[derive(Default)]
pub(super) struct Scopes {
    /// The identities of the folders that the user named.
    pub named: Vec<PathBuf>,
    trees: FxHashMap<PathBuf, Arc<Tree>>,
}

impl Scopes {
    /// The named folder that holds the file, and then the whole project.
    pub fn search(&mut self, identity: &Path, flags: &Flags) -> Search {
        if !flags.include_dirs.is_empty() {
            return Search::default();
        }
        let named = self
            .named
            .iter()
            .find(|it| identity.starts_with(it))
            .cloned();
        let is_wider = |root: &PathBuf| {
            named
                .as_ref()
                .is_none_or(|it| it != root && it.starts_with(root))
        };
        let whole = project_root(identity).filter(is_wider);
        let mut roots = Vec::from_iter(named.into_iter().chain(whole));
        if roots.is_empty() {
            roots.extend(
                identity
                    .parent()
                    .filter(|it| can_be_a_project(it))
                    .map(Path::to_owned),
            );
        }
        let tree = |root: PathBuf| {
            let known = self.trees.entry(root);
            known
                .or_insert_with_key(|root| Arc::new(Tree::new(root.clone())))
                .clone()
        };
        Search {
            trees: roots.into_iter().map(tree).collect(),
        }
    }
}

/// The nearest folder with settings or a repository, else the working folder.
fn project_root(file: &Path) -> Option<PathBuf> {
    let folders = || file.ancestors().skip(1).filter(|it| can_be_a_project(it));
    let is_marked = |it: &&Path| {
        [SETTINGS_FILE, ".git"]
            .iter()
            .any(|mark| it.join(mark).exists())
    };
    let working_folder = || {
        let working = paths::identity(Path::new("."));
        folders().find(|it| *it == working)
    };
    folders()
        .find(is_marked)
        .or_else(working_folder)
        .map(Path::to_owned)
}

fn can_be_a_project(folder: &Path) -> bool {
    let is_shared = |other: Option<PathBuf>| other.as_deref() == Some(folder);
    folder.parent().is_some()
        && !is_shared(std::env::home_dir())
        && !is_shared(Some(std::env::temp_dir()))
}
