//! Checks units in parallel, over one cache of source files.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;
use warplens_preprocess::{self as preprocess, Disk, FileId, Probe, Sources, Subset};
use warplens_target::TargetSet;

use crate::absent::NotingDisk;
use crate::cache::{Cache, Subject};
use crate::command_findings::with_problems;
use crate::gathered::Gathered;
use crate::inference::{self, Inference};
use crate::project::Build;
use crate::report::Merger;
use crate::workers::{self, catch_panic};
use crate::{Code, Error, Inputs, Report, Unit, classes, libraries, stages};

/// Holds the files that have been read, so each is read and lexed once.
pub struct Session {
    pub(crate) sources: Sources,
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

/// A smaller unit is done in a few hundredths of a second, and more threads would mostly add work.
const TOKENS_FOR_ONE_THREAD: usize = 100_000;

/// A run of one unit this small is over before an entry of the cache would be written.
const TOKENS_WORTH_NO_ENTRY: usize = 2_000;

/// The numbers of a unit and of one of its builds.
type BuildId = (usize, usize);

enum Job {
    Preprocess(BuildId),
    /// Classes that one thread takes in turn.
    Check(BuildId, Arc<Preprocessed>, Vec<TargetSet>),
}

enum Start {
    Done(Gathered),
    /// The classes to check, in order.
    Classes(Vec<TargetSet>, Arc<Preprocessed>),
}

/// What the checks of one build share.
struct Preprocessed {
    inference: Inference,
    unit: preprocess::Unit,
    /// Empty without a cache.
    probes: Vec<Probe>,
    class_count: usize,
    gathered: Mutex<Gathered>,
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
        self.sources.replace(path, text);
        self.cache.iter_mut().for_each(Cache::forget_texts);
    }

    /// The next check reads this file from disk again.
    pub fn forget(&mut self, path: &Path) {
        self.sources.forget(path);

        self.cache.iter_mut().for_each(Cache::forget_texts);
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
            let build = &units[id.0].builds[id.1];
            if gathered.uses_subset
                && gathered.has(Code::Undetermined)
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
        if total > 1 {
            self.sources.expect_many_units();
        }
        let results = Mutex::new(BTreeMap::new());
        let subject = |(unit, build): BuildId| Subject {
            sources: &self.sources,
            main: mains[unit],
            build: &units[unit].builds[build],
        };
        let finish = |id: BuildId, gathered| {
            let mut results = lock(&results);
            results.insert(id, gathered);
            if let Some(progress) = &self.progress {
                progress(results.len(), total);
            }
            Vec::new()
        };
        let is_cancelled = || self.cancelled.load(Ordering::Relaxed);
        let threads = workers::count(self.threads);
        // A class is quicker after its neighbour, so they part only for threads that would be idle.
        let jobs_per_build = threads.div_ceil(total.max(1));
        workers::run_all(jobs, threads, |job| match job {
            _ if is_cancelled() => Vec::new(),
            Job::Preprocess(id) => match self.start(&subject(id)) {
                Start::Done(gathered) => finish(id, gathered),
                Start::Classes(classes, shared) => {
                    let is_large = shared.unit.token_total() > TOKENS_FOR_ONE_THREAD;
                    let jobs = if is_large { jobs_per_build } else { 1 };
                    let runs = classes.chunks(classes.len().div_ceil(jobs).max(1));
                    runs.map(|run| Job::Check(id, shared.clone(), run.into()))
                        .collect()
                }
            },
            Job::Check(id, shared, mut run) => {
                let Preprocessed {
                    inference,
                    unit,
                    probes,
                    ..
                } = &*shared;
                let done = classes::check_some(&self.sources, &inference.build, unit, &run);
                let mut gathered = lock(&shared.gathered);
                gathered.classes.extend(run.drain(..done.len()).zip(done));
                if gathered.classes.len() < shared.class_count {
                    let rest = Job::Check(id, shared.clone(), run.clone());
                    return Vec::from_iter((!run.is_empty()).then_some(rest));
                }
                if let Some(cache) = self
                    .cache
                    .as_ref()
                    .filter(|_| total > 1 || unit.token_total() > TOKENS_WORTH_NO_ENTRY)
                    // The next run may have more memory.
                    .filter(|_| !gathered.has(Code::Limit))
                {
                    cache.store(&subject(id), inference, probes, &gathered);
                }
                finish(id, std::mem::take(&mut gathered))
            }
        })?;
        if is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(std::mem::take(&mut lock(&results)))
    }

    /// Takes a build from the cache, or else preprocesses it.
    fn start(&self, subject: &Subject) -> Start {
        let Subject {
            sources,
            main,
            build,
        } = *subject;
        let attempt = || {
            if let Some(gathered) = self.cache.as_ref().and_then(|it| it.fetch(subject)) {
                return Start::Done(gathered);
            }
            let read = || inference::preprocess(sources, main, build);
            let ((inference, unit), probes) = match self.cache {
                Some(_) => preprocess::with_probes(read),
                None => (read(), Vec::new()),
            };
            let gathered = Gathered {
                files: unit.files().to_vec(),
                classes: BTreeMap::new(),
                libraries: inference
                    .library
                    .iter()
                    .chain(unit.libraries())
                    .cloned()
                    .collect(),
                uses_subset: unit.uses_subset(),
                inferred_dirs: inference.include_dirs.clone(),
            };
            let mut classes = unit.class_targets();
            if classes.is_empty() {
                return Start::Done(gathered);
            }
            // An analysis carries over to a class that has fewer functions, as older targets do.
            classes.reverse();
            let shared = Preprocessed {
                class_count: classes.len(),
                gathered: Mutex::new(gathered),
                inference,
                unit,
                probes,
            };
            Start::Classes(classes, Arc::new(shared))
        };
        catch_panic(attempt).unwrap_or_else(|panic| {
            let targets = build.selection.targets();
            let failure = stages::internal_failure(build, targets, &panic);
            Start::Done(Gathered {
                classes: BTreeMap::from([(targets, vec![failure])]),
                ..Gathered::default()
            })
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
