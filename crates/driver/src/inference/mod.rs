//! The flags that a unit evidently needs, where no compile command gives any.
//!
//! A unit is preprocessed, the folders that supply its missing headers are added, and so on until
//! nothing more can be supplied. The result is the same as with those `-I` flags.

mod pytorch;
mod targets;
mod tree;

use std::path::PathBuf;
use std::sync::Arc;

pub use pytorch::PyTorch;
pub use targets::{NamedTargets, targets_of_build};
pub(crate) use tree::Tree;
use warplens_preprocess::{self as preprocess, FileId, Installation, MissingInclude, Sources};

use crate::project::Build;
use crate::{libraries, paths, stages};

/// Each round adds a folder or PyTorch, and real projects need three or four.
const MOST_ROUNDS: usize = 16;

/// Where a build's missing headers may be looked for, besides the Python environment.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// The narrowest first. None if the user gave include folders.
    pub(crate) trees: Vec<Arc<Tree>>,
}

pub(crate) struct Inferred {
    pub build: Build,
    pub unit: preprocess::Unit,
    pub include_dirs: Vec<PathBuf>,
    pub library: Option<Installation>,
}

pub(crate) fn preprocess(sources: &Sources, main: FileId, build: &Build) -> Inferred {
    let mut state = Inferred {
        unit: stages::preprocess(sources, main, build),
        build: build.clone(),
        include_dirs: Vec::new(),
        library: None,
    };
    let Some(search) = &build.search else {
        return state;
    };
    for _ in 0..MOST_ROUNDS {
        let missing: Vec<MissingInclude> = state.unit.missing_includes().collect();
        // The project's own folders come first, while the unit is still small.
        let folders = [Tree::sole_supplier, Tree::established_supplier]
            .into_iter()
            .find_map(|rule| {
                let mut folders = search.suppliers(sources, main, &missing, rule);
                folders.retain(|folder| !state.include_dirs.contains(folder));
                Some(folders).filter(|it| !it.is_empty())
            });
        if let Some(folders) = folders {
            state.build.flags.include_dirs.extend_from_slice(&folders);
            state.include_dirs.extend(folders);
        } else if state.library.is_none()
            && missing
                .iter()
                .any(|it| PyTorch::has_header(it.name.as_str()))
            && !libraries::is_turned_off(build)
            && let Some(pytorch) = PyTorch::installed()
        {
            state.library = Some(pytorch.add_to(&mut state.build));
        } else {
            break;
        }
        state.unit = stages::preprocess(sources, main, &state.build);
    }
    state
}

impl Search {
    fn suppliers(
        &self,
        sources: &Sources,
        main: FileId,
        missing: &[MissingInclude],
        rule: tree::Rule,
    ) -> Vec<PathBuf> {
        let identity = |file| paths::identity(sources.file(file).path());
        // A project's stand-in for <unistd.h> or HIP is meant for another platform.
        let is_of_platform = |it: &MissingInclude| {
            it.library
                .is_some_and(|it| it.replaceable.is_some() || it.name == "Windows")
        };
        let mut folders = Vec::new();
        for include in missing
            .iter()
            .filter(|it| !it.span.is_builtin() && !is_of_platform(it))
        {
            let name = include.name.as_str();
            let Some(outermost) = self.trees.last() else {
                break;
            };
            if !outermost.holds(&identity(include.span.file)) {
                continue;
            }
            let tree = self.trees.iter().find(|tree| tree.can_supply(name));
            let folder = tree.and_then(|tree| rule(tree, name, &identity(main)));
            let folder = folder.map(|it| paths::from_working_folder(&it));
            folders.extend(folder.filter(|it| !folders.contains(it)));
        }
        folders
    }
}
