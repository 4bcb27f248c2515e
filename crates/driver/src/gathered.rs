//! What checking one build gives, as a session collects it and the cache keeps it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use warplens_diagnostic::Code;
use warplens_preprocess::{FileId, Installation};
use warplens_target::TargetSet;

use crate::report::Checked;

#[derive(Default)]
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
