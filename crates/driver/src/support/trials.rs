//! The search for each target's oldest toolkit.
//!
//! Source may test the toolkit's version, so the answer cannot be read off requirements. A unit is
//! checked again with each target's oldest toolkit. Only the targets that lose a verdict there are
//! tried with the toolkits between, first with the one that their findings ask for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use warplens_diagnostic::Verdict;
use warplens_target::{Config, Target, TargetSet, Toolkit};

use crate::classes::Workbench;
use crate::gathered::Outcome;
use crate::workers::{self, lock};
use crate::{Cause, Diagnostic, Error, KernelReport, Session, Unit, UnitReport, Verdicts};

/// A unit's report for some targets, with no toolkit newer than some limit.
pub(super) struct Trial {
    pub unit: UnitReport,
    pub diagnostics: Vec<Arc<Diagnostic>>,
}

/// For each NVIDIA target, the toolkits that were tried, each with the number of its trial.
type Ladders = BTreeMap<Target, BTreeMap<Toolkit, usize>>;

pub(super) struct Trials {
    /// The first is the unit as it was given.
    pub all: Vec<Trial>,
    pub ladders: Ladders,
}

/// [`Trials`] before they are reported. How a path is spelled is known only once all units are read.
pub(super) struct Search {
    pub outcomes: Vec<Outcome>,
    ladders: Ladders,
}

impl Session {
    /// One thread makes all the trials of a unit, since most continue the analysis of another.
    pub(super) fn search_toolkits(&self, units: &[Unit]) -> Result<Vec<Search>, Error> {
        self.sources.expect_many_units();
        units
            .iter()
            .try_for_each(|unit| self.load(unit).map(drop))?;
        let searches = Mutex::new(BTreeMap::new());
        let work = |number: usize, workbench: &mut Workbench| {
            let (search, kept) = workbench.with_kept(Vec::new(), units.len(), |it| {
                self.search(&units[number], it)
            });
            kept.into_iter().for_each(|it| workbench.discard(it));
            let mut searches = lock(&searches);
            searches.insert(number, search);
            self.progress
                .as_ref()
                .inspect(|tell| tell(searches.len(), units.len()));
            Vec::new()
        };
        let (jobs, threads) = (Vec::from_iter(0..units.len()), workers::count(self.threads));
        workers::run_all(jobs, threads, || Workbench::new(threads), work)?;
        std::mem::take(&mut *lock(&searches))
            .into_values()
            .collect()
    }

    fn search(&self, unit: &Unit, workbench: &mut Workbench) -> Result<Search, Error> {
        let mut check = |unit: Unit| self.outcomes(&[unit], Some(workbench));
        let mut outcomes = check(unit.clone())?;
        let mut trials = Trials::new(unit, self.trial(outcomes[0].clone()));
        while let limits = trials.untried_limits()
            && !limits.is_empty()
        {
            for (limit, targets) in limits {
                outcomes.extend(check(limited(unit, limit, targets))?);
                trials.add(
                    limit,
                    targets,
                    self.trial(outcomes[trials.all.len()].clone()),
                );
            }
        }
        Ok(Search {
            outcomes,
            ladders: trials.ladders,
        })
    }

    pub(super) fn conclude(&self, search: Search) -> Trials {
        Trials {
            all: search
                .outcomes
                .into_iter()
                .map(|it| self.trial(it))
                .collect(),
            ladders: search.ladders,
        }
    }

    fn trial(&self, mut outcome: Outcome) -> Trial {
        outcome.builds.iter_mut().for_each(|it| it.files.clear());
        let mut report = self.merge([outcome]);
        Trial {
            unit: report.units.swap_remove(0),
            diagnostics: report.diagnostics.into_iter().map(Arc::new).collect(),
        }
    }
}

impl Trial {
    /// The verdicts and causes of the unit, or of the kernel that `like` is in another trial. A cause
    /// comes with whether it holds for the whole unit.
    pub fn row(&self, like: Option<&KernelReport>) -> (Verdicts, Vec<(Cause, bool)>) {
        let kernels = &self.unit.kernels;
        let Some(like) = like else {
            let whole = self.unit.causes.iter().map(|&cause| (cause, true));
            let reached = kernels.iter().flat_map(|kernel| &kernel.causes);
            let causes = whole.chain(reached.map(|&cause| (cause, false)));
            return (self.unit.verdicts, causes.collect());
        };
        let wanted = (like.place.sort_key(), &like.name);
        match kernels.binary_search_by(|it| (it.place.sort_key(), &it.name).cmp(&wanted)) {
            Ok(index) => {
                let causes = kernels[index].causes.iter().map(|&cause| (cause, false));
                (kernels[index].verdicts, causes.collect())
            }
            Err(_) => Default::default(),
        }
    }

    /// The targets on which the unit or a kernel builds here, and not in `older`.
    fn lost_in(&self, older: &Trial) -> TargetSet {
        let rows = self.unit.kernels.iter().map(Some).chain([None]);
        let builds = |trial: &Trial, row| trial.row(row).0.with(Verdict::Ok);
        rows.fold(TargetSet::EMPTY, |lost, row| {
            lost | (builds(self, row) - builds(older, row))
        })
    }

    /// The newest of the toolkits that the findings on `target` each need at least.
    fn needed_toolkit(&self, target: Target, candidates: &[Toolkit]) -> Option<Toolkit> {
        let causes = self.row(None).1.into_iter();
        let causes = causes.filter(|(cause, _)| cause.targets.contains(target));
        let needs = causes.filter_map(|(cause, _)| {
            let requires = self.diagnostics[cause.diagnostic].requires.as_ref()?;
            let config = |toolkit| Config::with_toolkit(target, toolkit);
            (candidates.iter().copied()).find(|&toolkit| requires.holds(&config(toolkit)))
        });
        needs.max()
    }
}

impl Trials {
    fn new(unit: &Unit, given: Trial) -> Self {
        let configs = unit.builds.iter().flat_map(|it| it.selection.configs());
        let mut configs = Vec::from_iter(configs.filter(|it| it.target.is_nvidia()));
        configs.sort_by_key(|config| config.toolkit);
        let ladder = |config: &Config| (config.target, BTreeMap::from([(config.toolkit, 0)]));
        Trials {
            all: vec![given],
            ladders: configs.into_iter().map(ladder).collect(),
        }
    }

    fn add(&mut self, limit: Toolkit, targets: TargetSet, trial: Trial) {
        for target in targets.iter() {
            let ladder = self.ladders.entry(target).or_default();
            ladder.insert(limit.max(target.oldest_toolkit()), self.all.len());
        }
        self.all.push(trial);
    }

    fn untried_limits(&self) -> BTreeMap<Toolkit, TargetSet> {
        let mut limits = BTreeMap::<Toolkit, TargetSet>::new();
        let mut lost_between = BTreeMap::new();
        for (&target, ladder) in &self.ladders {
            if ladder.keys().all(|&tried| tried > target.oldest_toolkit()) {
                *limits.entry(Toolkit::OLDEST).or_default() |= target.into();
            }
            for ((&low, &older), (&high, &newer)) in ladder.iter().zip(ladder.iter().skip(1)) {
                let lost = lost_between.entry((older, newer));
                let lost = lost.or_insert_with(|| self.all[newer].lost_in(&self.all[older]));
                if lost.contains(target)
                    && let Some(limit) = next_limit(&self.all[older], target, low, high)
                {
                    *limits.entry(limit).or_default() |= target.into();
                }
            }
        }
        limits
    }
}

/// What to try between the toolkit `low`, whose result is `older`, and `high`.
fn next_limit(older: &Trial, target: Target, low: Toolkit, high: Toolkit) -> Option<Toolkit> {
    let numbered = Toolkit::all().zip(1_u32..);
    let between = Vec::from_iter(numbered.filter(|&(it, _)| low < it && it < high));
    let candidates = Vec::from_iter(between.iter().map(|it| it.0).chain([high]));
    // What is undetermined mostly lacks a library, and those come with a major release.
    let is_undetermined = older
        .unit
        .verdicts
        .with(Verdict::Undetermined)
        .contains(target);
    let mut of_newest_major = candidates
        .iter()
        .filter(|it| it.version().0 == high.version().0);
    let major = of_newest_major
        .next()
        .filter(|it| is_undetermined && it.version().0 > low.version().0);
    match older.needed_toolkit(target, &candidates).or(major.copied()) {
        // The source may still go another way just below it.
        Some(needed) if needed == high => between.last().map(|it| it.0),
        Some(needed) => Some(needed),
        // Unlike the middle, the roundest number is the same for ranges that nearly agree.
        None => Some(between.iter().max_by_key(|it| it.1.trailing_zeros())?.0),
    }
}

/// The unit for `targets`, with no toolkit newer than `limit` or than the first that knows the target.
fn limited(unit: &Unit, limit: Toolkit, targets: TargetSet) -> Unit {
    let older = |config: &Config| {
        let toolkit = (config.toolkit).min(limit.max(config.target.oldest_toolkit()));
        let ptx = config.ptx.min(toolkit.ptx());
        Config {
            toolkit,
            ptx,
            ..*config
        }
    };
    let mut unit = unit.clone();
    for build in &mut unit.builds {
        let selection = build.selection.restrict(targets);
        build.selection = selection.configs().iter().map(older).collect();
    }
    (unit.builds).retain(|build| !build.selection.targets().is_empty());
    unit
}
