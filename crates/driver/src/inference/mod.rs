//! The flags that a unit evidently needs, where no compile command gives any.
//!
//! A unit is preprocessed, the folders that supply its missing headers are added, and so on until
//! nothing more can be supplied. The result is the same as with those `-I` flags.

mod pytorch;
mod targets;

use std::path::{Path, PathBuf};

pub use pytorch::PyTorch;
use serde::{Deserialize, Serialize};
pub use targets::{NamedTargets, targets_of_build};
use warplens_preprocess::{self as preprocess, FileId, Installation, MissingInclude, Sources};

use crate::project::Build;
use crate::project::tree::{self, Tree};
use crate::{libraries, paths, stages};

/// Each round adds a folder or PyTorch, and real projects need three or four.
const MOST_ROUNDS: usize = 16;

/// A build, with what has been added to it.
#[derive(Clone, Debug)]
pub(crate) struct Inference {
    pub build: Build,
    pub include_dirs: Vec<PathBuf>,
    pub library: Option<Installation>,
    /// What each preprocessing missed. The same rounds lead to the same flags while the disk stays.
    pub rounds: Vec<Vec<Missed>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Missed {
    header: String,
    /// The identity of the file with the `#include`, if a file of the project may supply the header.
    wanted_by: Option<PathBuf>,
}

pub(crate) fn preprocess(
    sources: &Sources,
    main: FileId,
    build: &Build,
) -> (Inference, preprocess::Unit) {
    let mut inference = Inference::new(build);
    loop {
        let unit = stages::preprocess(sources, main, &inference.build);
        let missed = unit
            .missing_includes()
            .map(|it| Missed::new(sources, &it))
            .collect();
        if build.search.is_none() || !inference.advance(sources.file(main).path(), missed) {
            return (inference, unit);
        }
    }
}

impl Inference {
    pub fn new(build: &Build) -> Self {
        Self {
            build: build.clone(),
            include_dirs: Vec::new(),
            library: None,
            rounds: Vec::new(),
        }
    }

    /// Adds what supplies some of the `missed` headers, and says whether there was anything.
    pub fn advance(&mut self, unit: &Path, missed: Vec<Missed>) -> bool {
        // The project's own folders come first, while the unit is still small.
        let has_grown = self.rounds.len() < MOST_ROUNDS
            && (self.add_folders(unit, &missed, Tree::sole_supplier)
                || self.add_folders(unit, &missed, Tree::established_supplier)
                || self.add_pytorch(&missed));
        self.rounds.push(missed);
        has_grown
    }

    fn add_folders(&mut self, unit: &Path, missed: &[Missed], rule: tree::Rule) -> bool {
        let trees = self.build.search.as_ref().map_or(&[][..], |it| &it.trees);
        let is_own = |file: &PathBuf| trees.last().is_some_and(|tree| tree.holds(file));
        let known = self.include_dirs.len();
        for Missed { header, .. } in missed
            .iter()
            .filter(|it| it.wanted_by.as_ref().is_some_and(is_own))
        {
            let tree = trees.iter().find(|tree| tree.can_supply(header));
            let folder = tree.and_then(|tree| rule(tree, header, &paths::identity(unit)));
            let folder = folder.map(|it| paths::from_working_folder(&it));
            self.include_dirs
                .extend(folder.filter(|it| !self.include_dirs.contains(it)));
        }
        let new = &self.include_dirs[known..];
        self.build.flags.include_dirs.extend_from_slice(new);
        !new.is_empty()
    }

    fn add_pytorch(&mut self, missed: &[Missed]) -> bool {
        let is_wanted = self.library.is_none()
            && missed.iter().any(|it| PyTorch::has_header(&it.header))
            && !libraries::is_turned_off(&self.build);
        let Some(pytorch) = is_wanted.then(PyTorch::installed).flatten() else {
            return false;
        };
        self.library = Some(pytorch.add_to(&mut self.build));
        true
    }
}

impl Missed {
    fn new(sources: &Sources, include: &MissingInclude) -> Self {
        // A project's stand-in for <unistd.h> or HIP is meant for another platform.
        let is_of_platform = include
            .library
            .is_some_and(|it| it.replaceable.is_some() || it.name == "Windows");
        let includer = || paths::identity(sources.file(include.span.file).path());
        Self {
            header: include.name.as_str().to_owned(),
            wanted_by: (!is_of_platform && !include.span.is_builtin()).then(includer),
        }
    }
}
