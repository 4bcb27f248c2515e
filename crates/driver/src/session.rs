//! Checks units in parallel, over one cache of source files.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;
use warplens_preprocess::{self as preprocess, Disk, FileId, Installation, Sources, Subset};
use warplens_target::TargetSet;

use crate::absent::NotingDisk;
use crate::inference::{self, Inferred};
use crate::options::with_problems;
use crate::project::Build;
use crate::report::{Checked, Merger};
use crate::workers::{self, catch_panic};
use crate::{Code, Error, Inputs, Report, Unit, classes, libraries, stages};

/// Holds the files that have been read, so each is read and lexed once.
pub struct Session {
    pub(crate) sources: Sources,
    noting_disk: Option<NotingDisk>,
    /// By default, one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Told how many builds of units are done, and of how many.
    pub progress: Option<Box<dyn Fn(usize, usize) + Send + Sync>>,
    /// Once set, a running check soon ends with [`Error::Cancelled`].
    pub cancelled: Arc<AtomicBool>,
}

/// A smaller unit is done in a few hundredths of a second, and more threads would mostly add work.
const TOKENS_FOR_ONE_THREAD: usize = 100_000;

/// The numbers of a unit and of one of its builds.
type BuildId = (usize, usize);

enum Job {
    Preprocess(BuildId),
    /// Classes that one thread takes in turn.
    Check(BuildId, Arc<Inferred>, Vec<TargetSet>),
}

/// What the jobs of one build have given so far.
#[derive(Default)]
struct Gathered {
    files: Vec<FileId>,
    classes: BTreeMap<TargetSet, Vec<Checked>>,
    classes_left: usize,
    libraries: Vec<Installation>,
    uses_subset: bool,
    inferred_dirs: Vec<PathBuf>,
}

#[derive(Default)]
struct Results {
    builds: BTreeMap<BuildId, Gathered>,
    builds_done: usize,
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
            noting_disk: None,
            threads: None,
            progress: None,
            cancelled: Arc::default(),
        }
    }

    /// For a caller that watches the disk.
    pub fn noting_absent_files() -> Self {
        let disk = NotingDisk::default();
        Self {
            sources: Sources::new(disk.clone(), &warplens_headers::Builtins),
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
        self.forget(path);
        self.sources.add(path, text);
    }

    /// The next check reads this file from disk again.
    pub fn forget(&mut self, path: &Path) {
        self.sources.forget(path);
    }

    pub fn check(&self, inputs: Inputs) -> Result<Report, Error> {
        Ok(self.check_inputs(inputs)?.1)
    }

    pub fn check_units(&self, units: &[Unit]) -> Result<Report, Error> {
        let mut merger = Merger::new(&self.sources);
        self.run(units, &mut merger)?;
        Ok(merger.finish())
    }

    /// The files that a unit reads for any target, found without analysing it.
    pub fn files_of(&self, unit: &Unit) -> Result<Vec<PathBuf>, Error> {
        let main = self.load(unit)?;
        workers::on_large_stack(|| {
            let mut paths = Vec::new();
            for build in &unit.builds {
                let preprocessed = inference::preprocess(&self.sources, main, build).unit;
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
                *build = inference::preprocess(&self.sources, main, build).build;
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
        let mut units = inputs.units;
        let mut merger = Merger::new(&self.sources);
        let included = self.run(&units, &mut merger)?;
        let mut unused_headers = Vec::new();
        for header in inputs.headers {
            if !included.contains(&self.load(&header)?) {
                unused_headers.push(header);
            }
        }
        self.run(&unused_headers, &mut merger)?;
        units.append(&mut unused_headers);
        Ok((units, merger.finish()))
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

    /// Adds the units' findings to `merger`, and gives every file that they read.
    fn run(&self, units: &[Unit], merger: &mut Merger) -> Result<FxHashSet<FileId>, Error> {
        // Loading them first keeps their spelling, even if another unit includes them.
        let mains = units.iter().map(|unit| self.load(unit));
        let mains = mains.collect::<Result<Vec<_>, _>>()?;
        let mut builds = self.gather(units, &mains)?;
        self.settle_doubts(units, &mains, &mut builds)?;
        let mut builds = builds.into_values();
        let mut all_files = FxHashSet::default();
        for (unit, &main) in units.iter().zip(&mains) {
            let mut files = vec![main];
            let mut inferred_dirs = Vec::new();
            let (mut classes, mut libraries) = (Vec::new(), Vec::new());
            for (build, gathered) in unit.builds.iter().zip(builds.by_ref()) {
                files.extend(gathered.files);
                libraries.extend(gathered.libraries);
                inferred_dirs.extend(gathered.inferred_dirs);
                let checked = gathered.classes.into_values().flatten().collect();
                classes.extend(with_problems(build, checked, false));
            }
            merger.add(unit, &files, classes);
            merger.add_libraries(&libraries);
            merger.add_inferred_dirs(inferred_dirs);
            all_files.extend(files);
        }
        Ok(all_files)
    }

    /// Checks again, with the real standard library, the builds that its subset left in doubt.
    fn settle_doubts(
        &self,
        units: &[Unit],
        mains: &[FileId],
        builds: &mut BTreeMap<BuildId, Gathered>,
    ) -> Result<(), Error> {
        let (mut ids, mut again, mut their_mains) = (Vec::new(), Vec::new(), Vec::new());
        for (&id, gathered) in builds.iter() {
            let checked = gathered.classes.values().flatten();
            let mut found = checked.flat_map(|it| &it.findings.diagnostics);
            let build = &units[id.0].builds[id.1];
            if gathered.uses_subset
                && found.any(|it| it.code == Code::Undetermined)
                && libraries::has_standard(build)
            {
                let builds = vec![Build {
                    subset: Subset::Never,
                    ..build.clone()
                }];
                again.push(Unit {
                    builds,
                    ..units[id.0].clone()
                });
                their_mains.push(mains[id.0]);
                ids.push(id);
            }
        }
        if !again.is_empty() {
            builds.extend(
                ids.into_iter()
                    .zip(self.gather(&again, &their_mains)?.into_values()),
            );
        }
        Ok(())
    }

    fn gather(
        &self,
        units: &[Unit],
        mains: &[FileId],
    ) -> Result<BTreeMap<BuildId, Gathered>, Error> {
        let ids = units
            .iter()
            .enumerate()
            .flat_map(|(number, unit)| (0..unit.builds.len()).map(move |build| (number, build)));
        let jobs: Vec<Job> = ids.map(Job::Preprocess).collect();
        let total = jobs.len();
        let results = Mutex::new(Results::default());
        let lock = || results.lock().unwrap_or_else(PoisonError::into_inner);
        let build_of = |(unit, build): BuildId| &units[unit].builds[build];
        let finish_class = |id: BuildId, targets, checked| {
            let results = &mut *lock();
            let gathered = results.builds.entry(id).or_default();
            gathered.classes.insert(targets, checked);
            gathered.classes_left = gathered.classes_left.saturating_sub(1);
            results.builds_done += usize::from(gathered.classes_left == 0);
            if let Some(progress) = &self.progress {
                progress(results.builds_done, total);
            }
        };
        let is_cancelled = || self.cancelled.load(Ordering::Relaxed);
        let threads = workers::count(self.threads);
        // A class is quicker after its neighbour, so they part only for threads that would be idle.
        let jobs_per_build = threads.div_ceil(total.max(1));
        workers::run_all(jobs, threads, |job| match job {
            _ if is_cancelled() => Vec::new(),
            Job::Preprocess(id) => match catch_panic(|| {
                let inferred = inference::preprocess(&self.sources, mains[id.0], build_of(id));
                (inferred.unit.class_targets(), Arc::new(inferred))
            }) {
                Ok((mut classes, inferred)) => {
                    let unit = &inferred.unit;
                    // An analysis carries over to a class that has fewer functions, as older targets do.
                    classes.reverse();
                    let gathered = Gathered {
                        files: unit.files().to_vec(),
                        classes: BTreeMap::new(),
                        classes_left: classes.len(),
                        libraries: (inferred.library.iter().chain(unit.libraries()))
                            .cloned()
                            .collect(),
                        inferred_dirs: inferred.include_dirs.clone(),
                        uses_subset: unit.uses_subset(),
                    };
                    lock().builds.insert(id, gathered);
                    let is_large = unit.token_total() > TOKENS_FOR_ONE_THREAD;
                    let jobs = if is_large { jobs_per_build } else { 1 };
                    let runs = classes.chunks(classes.len().div_ceil(jobs).max(1));
                    runs.map(|run| Job::Check(id, inferred.clone(), run.into()))
                        .collect()
                }
                Err(panic) => {
                    let targets = build_of(id).selection.targets();
                    let failure = stages::internal_failure(build_of(id), targets, &panic);
                    finish_class(id, targets, vec![failure]);
                    Vec::new()
                }
            },
            Job::Check(id, inferred, mut run) => {
                let done =
                    classes::check_some(&self.sources, &inferred.build, &inferred.unit, &run);
                for (targets, checked) in run.drain(..done.len()).zip(done) {
                    finish_class(id, targets, checked);
                }
                Vec::from_iter((!run.is_empty()).then_some(Job::Check(id, inferred, run)))
            }
        })?;
        if is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(std::mem::take(&mut lock().builds))
    }
}
