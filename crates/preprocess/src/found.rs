//! What each search for a header gave, kept for the next `#include` of it and for the next unit.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::source::Reached;
use crate::{FileId, HeaderId, Probe, Provenance, Replaceable, Symbol, TargetSet};

/// How many sets of options have their searches kept. A new one drives out the least recent.
const MOST_SETTINGS: usize = 8;

/// Where a file was found, which is where `#include_next` goes on from.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Local,
    /// Counts the command's folders, and then those of the installations.
    Folder(usize),
    Builtin,
}

#[derive(Clone)]
pub(crate) struct FoundFile {
    pub file: Reached,
    pub origin: Origin,
    pub provenance: Provenance,
    /// The index of its installation, and the library that must be real for it to be read.
    pub installed: Option<(usize, Option<Replaceable>)>,
}

#[derive(Clone)]
pub(crate) enum Found {
    File(FoundFile),
    Builtin(HeaderId),
}

/// All that a search depends on and that differs between the includes of one unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Search {
    /// With its quotes or angle brackets.
    pub spelling: Symbol,
    pub start: Start,
    pub view: TargetSet,
    pub provenance: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Start {
    Beside(FileId),
    Folder(u32),
    Builtin,
}

#[derive(Clone)]
pub(crate) struct Outcome {
    /// The path of the file beside which the search started. A file may have several.
    pub includer: Option<Arc<Path>>,
    /// Those of the targets that asked for which it holds.
    pub view: TargetSet,
    pub found: Option<Found>,
    /// What it asked the file system, if anybody wanted to know.
    pub probes: Option<Arc<[Probe]>>,
}

pub(crate) type Outcomes = FxHashMap<Search, Outcome>;

/// By a digest of the options and the libraries. The most recent is last.
#[derive(Default)]
pub(crate) struct KeptOutcomes(Vec<(u64, Arc<Outcomes>)>);

impl KeptOutcomes {
    pub fn get(&self, setting: u64) -> Arc<Outcomes> {
        let known = self.0.iter().find(|it| it.0 == setting);
        known.map(|it| Arc::clone(&it.1)).unwrap_or_default()
    }

    pub fn add(&mut self, setting: u64, new: Outcomes) {
        let known = self.0.extract_if(.., |it| it.0 == setting).next();
        let mut all = known.map(|it| it.1).unwrap_or_default();
        if !new.is_empty() {
            Arc::make_mut(&mut all).extend(new);
        }
        if self.0.len() == MOST_SETTINGS {
            self.0.remove(0);
        }
        self.0.push((setting, all));
    }
}
