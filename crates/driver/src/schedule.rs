//! Takes the builds of units through the cache, the preprocessor and their classes, on many threads.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use warplens_preprocess::{self as preprocess, FileId, Probe, Subset};
use warplens_target::TargetSet;

use crate::analysed::Task;
use crate::cache::Subject;
use crate::classes::{Workbench, is_worth_threads};
use crate::gathered::{Gathered, Outcome};
use crate::inference::{self, Inference};
use crate::project::Build;
use crate::workers::{self, catch_panic, lock};
use crate::{Code, Error, Session, Unit, libraries, stages};

/// A run of one unit this small is over before an entry of the cache would be written.
const TOKENS_WORTH_NO_ENTRY: usize = 2_000;

/// Each has the number of its build.
enum Job {
    Preprocess(usize),
    /// Classes that one thread takes in turn.
    Check(usize, Arc<Preprocessed>, Vec<TargetSet>),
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

impl Session {
    /// Checks units. With a workbench, the calling thread does it alone.
    pub(crate) fn outcomes(
        &self,
        units: &[Unit],
        mut workbench: Option<&mut Workbench>,
    ) -> Result<Vec<Outcome>, Error> {
        // Loading them first keeps their spelling, even if another unit includes them.
        let mains = units.iter().map(|unit| self.load(unit));
        let mains = mains.collect::<Result<Vec<_>, _>>()?;
        let builds = units
            .iter()
            .zip(&mains)
            .flat_map(|(unit, &main)| unit.builds.iter().map(move |it| (main, it)));
        let builds = Vec::from_iter(builds);
        let mut results = self.gather(&builds, workbench.as_deref_mut())?;

        // What the standard library's subset leaves in doubt is checked again with the real one.
        let is_in_doubt = |&number: &usize| {
            results[number].uses_subset
                && results[number].has(Code::Undetermined)
                && libraries::has_standard(builds[number].1)
        };
        let doubtful = Vec::from_iter((0..builds.len()).filter(is_in_doubt));
        let real = Vec::from_iter(doubtful.iter().map(|&number| Build {
            subset: Subset::Never,
            ..builds[number].1.clone()
        }));
        let again = Vec::from_iter(doubtful.iter().map(|&number| builds[number].0).zip(&real));
        for (&number, gathered) in doubtful.iter().zip(self.gather(&again, workbench)?) {
            results[number] = gathered;
        }

        let mut results = results.into_iter();
        let outcome = |(unit, main): (&Unit, FileId)| Outcome {
            unit: unit.clone(),
            main,
            builds: results.by_ref().take(unit.builds.len()).collect(),
        };
        Ok(units.iter().zip(mains).map(outcome).collect())
    }

    fn gather(
        &self,
        builds: &[(FileId, &Build)],
        workbench: Option<&mut Workbench>,
    ) -> Result<Vec<Gathered>, Error> {
        if builds.len() > 1 {
            self.sources.expect_many_units();
        }
        let results = Mutex::new(BTreeMap::new());
        let subject = |number: usize| Subject {
            sources: &self.sources,
            main: builds[number].0,
            build: builds[number].1,
        };
        let progress = self.progress.as_ref().filter(|_| workbench.is_none());
        let finish = |number, gathered| {
            let mut results = lock(&results);
            results.insert(number, gathered);
            progress.inspect(|tell| tell(results.len(), builds.len()));
            Vec::new()
        };
        let is_cancelled = || self.cancelled.load(Ordering::Relaxed);
        let threads = match workbench {
            Some(_) => 1,
            None => workers::count(self.threads),
        };
        // A class is quicker after its neighbour, so they part only for threads that would be idle.
        let jobs_per_build = threads.div_ceil(builds.len().max(1));
        let work = |job, workbench: &mut Workbench| match job {
            _ if is_cancelled() => Vec::new(),
            Job::Preprocess(number) => match self.start(&subject(number)) {
                Start::Done(gathered) => finish(number, gathered),
                Start::Classes(classes, shared) => {
                    let is_large = is_worth_threads(&shared.unit);
                    let jobs = if is_large { jobs_per_build } else { 1 };
                    let runs = classes.chunks(classes.len().div_ceil(jobs).max(1));
                    runs.map(|run| Job::Check(number, shared.clone(), run.into()))
                        .collect()
                }
            },
            Job::Check(number, shared, mut run) => {
                let task = Task {
                    sources: &self.sources,
                    preambles: self.sources.expects_many_units().then_some(&self.preambles),
                    build: &shared.inference.build,
                    unit: &shared.unit,
                };
                let done = match &self.editing {
                    Some(editing) => {
                        let key = (builds[number].0, run[0]);
                        let (done, kept) =
                            workbench.with_kept(editing.take(key), shared.class_count, |it| {
                                it.check_some(task, &run)
                            });
                        editing.keep(key, kept);
                        done
                    }
                    None => workbench.check_some(task, &run),
                };
                let mut gathered = lock(&shared.gathered);
                gathered.classes.extend(run.drain(..done.len()).zip(done));
                if gathered.classes.len() < shared.class_count {
                    let rest = Job::Check(number, shared.clone(), run.clone());
                    return Vec::from_iter((!run.is_empty()).then_some(rest));
                }
                self.store(&subject(number), &shared, &gathered);
                finish(number, std::mem::take(&mut gathered))
            }
        };
        let jobs = Vec::from_iter((0..builds.len()).map(Job::Preprocess));
        match workbench {
            Some(workbench) => workers::run_here(jobs, workbench, work),
            None => workers::run_all(jobs, threads, || Workbench::new(threads), work)?,
        }
        if is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(std::mem::take(&mut *lock(&results)).into_values().collect())
    }

    fn store(&self, subject: &Subject, shared: &Preprocessed, gathered: &Gathered) {
        let is_worth_it =
            self.sources.expects_many_units() || shared.unit.token_total() > TOKENS_WORTH_NO_ENTRY;
        // The next run may have more memory.
        if let Some(cache) = self
            .cache
            .as_ref()
            .filter(|_| is_worth_it && !gathered.has(Code::Limit))
        {
            cache.store(subject, &shared.inference, &shared.probes, gathered);
        }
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
