//! The files that a run has read, and the ways to check units with them.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rustc_hash::FxHashSet;
use warplens_preprocess::{self as preprocess, Disk, FileId, Sources};

use crate::absent::NotingDisk;
use crate::cache::Cache;
use crate::command_findings::with_problems;
use crate::editing::Editing;
use crate::gathered::Outcome;
use crate::preambles::Preambles;
use crate::project::Build;
use crate::report::Merger;
use crate::{Error, Inputs, Report, Unit, inference, stages, workers};

/// Holds the files that have been read, so each is read and lexed once.
pub struct Session {
    pub(crate) sources: Sources,
    pub(crate) preambles: Preambles,
    /// Only for a caller that watches the disk.
    pub(crate) editing: Option<Editing>,
    noting_disk: Option<NotingDisk>,
    /// Where findings are kept between runs. By default, nowhere.
    pub cache: Option<Cache>,
    /// By default, one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Told how many builds of units are done, and of how many.
    pub progress: Option<Box<dyn Fn(usize, usize) + Send + Sync>>,
    /// Once set, a running check soon ends with [`Error::Cancelled`].
    pub cancelled: Arc<AtomicBool>,
}

impl Default for Session {
    fn default() -> Self {
        Self::with_files(Disk)
    }
}

impl Session {
    pub(crate) fn with_files(files: impl preprocess::FileProvider + 'static) -> Self {
        Self {
            sources: Sources::new(files, &warplens_headers::Builtins),
            preambles: Preambles::default(),
            editing: None,
            noting_disk: None,
            cache: None,
            threads: None,
            progress: None,
            cancelled: Arc::default(),
        }
    }

    /// For a caller that watches the disk.
    pub fn noting_absent_files() -> Self {
        let disk = NotingDisk::default();
        let sources = Sources::new(disk.clone(), &warplens_headers::Builtins);
        sources.expect_many_units();
        Self {
            sources,
            editing: Some(Editing::default()),
            noting_disk: Some(disk),
            ..Self::default()
        }
    }

    /// The paths that have been tried in vain since the last call, if the session notes them.
    pub fn take_absent_files(&self) -> impl Iterator<Item = PathBuf> {
        self.noting_disk.iter().flat_map(NotingDisk::take_absent)
    }

    /// Gives a path a text that wins over the disk's: standard input, or an editor's buffer.
    pub fn set_text(&mut self, path: &Path, text: String) {
        if let Some(editing) = &self.editing {
            match self.sources.load(path) {
                Ok(file) => editing.note_edit(file, self.sources.file(file).text(), &text),
                Err(_) => editing.clear(),
            }
        }
        self.sources.replace(path, text);
        self.cache.iter_mut().for_each(Cache::forget_texts);
    }

    /// The next check reads this file from disk again.
    pub fn forget(&mut self, path: &Path) {
        self.sources.forget(path);
        self.preambles = Preambles::default();
        self.editing.iter().for_each(Editing::clear);

        self.cache.iter_mut().for_each(Cache::forget_texts);
    }

    pub fn check(&self, inputs: Inputs) -> Result<Report, Error> {
        Ok(self.check_inputs(inputs)?.1)
    }

    pub fn check_units(&self, units: &[Unit]) -> Result<Report, Error> {
        Ok(self.merge(self.outcomes(units, None)?))
    }

    /// The files that a unit reads for any target, found without analysing it.
    pub fn files_of(&self, unit: &Unit) -> Result<Vec<PathBuf>, Error> {
        let main = self.load(unit)?;
        workers::on_large_stack(|| {
            let mut paths = Vec::new();
            for build in &unit.builds {
                let preprocessed = inference::preprocess(&self.sources, main, build).1;
                let files = preprocessed.files().iter();
                paths.extend(files.map(|&file| self.sources.shortest_spelling(file)));
            }
            paths
        })
    }

    /// The unit with the flags that a check infers for it.
    pub fn with_inferred_flags(&self, mut unit: Unit) -> Result<Unit, Error> {
        let main = self.load(&unit)?;
        workers::on_large_stack(|| {
            for build in unit.builds.iter_mut().filter(|it| it.search.is_some()) {
                *build = inference::preprocess(&self.sources, main, build).0.build;
            }
            unit
        })
    }

    /// The tokens of a build, for comparisons with the real compiler's.
    pub fn preprocess(&self, unit: &Unit, build: &Build) -> Result<preprocess::Unit, Error> {
        let main = self.load(unit)?;
        workers::on_large_stack(|| stages::preprocess(&self.sources, main, build))
    }

    /// Also gives the units of the report, which are not known beforehand.
    pub(crate) fn check_inputs(&self, inputs: Inputs) -> Result<(Vec<Unit>, Report), Error> {
        let mut outcomes = self.outcomes(&inputs.units, None)?;
        let headers = self.unused_headers(inputs.headers, outcomes.iter())?;
        outcomes.extend(self.outcomes(&headers, None)?);
        Ok(([inputs.units, headers].concat(), self.merge(outcomes)))
    }

    /// The headers that no unit has included, and that are therefore checked on their own.
    pub(crate) fn unused_headers<'o>(
        &self,
        headers: Vec<Unit>,
        outcomes: impl Iterator<Item = &'o Outcome>,
    ) -> Result<Vec<Unit>, Error> {
        let included = FxHashSet::from_iter(outcomes.flat_map(Outcome::files));
        let mut unused = Vec::new();
        for header in headers {
            if !included.contains(&self.load(&header)?) {
                unused.push(header);
            }
        }
        Ok(unused)
    }

    pub(crate) fn load(&self, unit: &Unit) -> Result<FileId, Error> {
        match self.sources.load(&unit.path) {
            Ok(file) => Ok(file),
            // A finding says why, and needs a file to stand in.
            Err(_) if unit.builds.iter().all(|build| build.flags.is_blocked()) => {
                Ok(self.sources.add(&unit.path, ""))
            }
            Err(cause) => Err(Error::read(&unit.path, cause)),
        }
    }

    pub(crate) fn merge(&self, outcomes: impl IntoIterator<Item = Outcome>) -> Report {
        let mut merger = Merger::new(&self.sources);
        for outcome in outcomes {
            let files = Vec::from_iter(outcome.files());
            let (mut classes, mut libraries, mut inferred_dirs) =
                (Vec::new(), Vec::new(), Vec::new());
            for (build, gathered) in outcome.unit.builds.iter().zip(outcome.builds) {
                libraries.extend(gathered.libraries);
                inferred_dirs.extend(gathered.inferred_dirs);
                let checked = gathered.classes.into_values().flatten().collect();
                classes.extend(with_problems(build, checked, false));
            }
            merger.add(&outcome.unit, &files, classes);
            merger.add_libraries(&libraries);
            merger.add_inferred_dirs(inferred_dirs);
        }
        merger.finish()
    }
}
