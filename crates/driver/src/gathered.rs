//! What checking one build gives, as a session collects it and the cache keeps it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use warplens_diagnostic::Code;
use warplens_preprocess::{FileId, Installation};
use warplens_target::TargetSet;

use crate::Unit;
use crate::report::Checked;

#[derive(Default, Clone)]
pub(crate) struct Gathered {
    pub files: Vec<FileId>,
    pub classes: BTreeMap<TargetSet, Vec<Checked>>,
    pub libraries: Vec<Installation>,
    pub uses_subset: bool,
    pub inferred_dirs: Vec<PathBuf>,
}

impl Gathered {
    pub fn has(&self, code: Code) -> bool {
        let checked = self.classes.values().flatten();
        (checked.flat_map(|it| &it.findings.diagnostics)).any(|it| it.code == code)
    }
}

/// A unit, and what each of its builds gave.
#[derive(Clone)]
pub(crate) struct Outcome {
    pub unit: Unit,
    pub main: FileId,
    pub builds: Vec<Gathered>,
}

impl Outcome {
    /// Those that were read, the unit's own first.
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        let included = self.builds.iter().flat_map(|it| it.files.iter().copied());
        [self.main].into_iter().chain(included)
    }
}
