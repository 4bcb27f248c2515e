//! The search for each target's oldest toolkit.
//!
//! Source may test the toolkit's version, so the answer cannot be read off requirements. A unit is
//! checked again with each target's oldest toolkit. Only the targets that lose a verdict there are
//! tried with the toolkits between, first with the one that their findings ask for.

use std::collections::BTreeMap;
use std::sync::Arc;

use warplens_diagnostic::Verdict;
use warplens_target::{Config, Target, TargetSet, Toolkit};

use crate::{Cause, Diagnostic, Error, KernelReport, Report, Session, Unit, UnitReport, Verdicts};

/// A unit's report for some targets, with no toolkit newer than some limit.
pub(super) struct Trial {
    pub unit: UnitReport,
    pub diagnostics: Arc<[Arc<Diagnostic>]>,
}

pub(super) struct Trials {
    /// The first is the unit as it was given.
    pub all: Vec<Trial>,
    /// For each NVIDIA target, the toolkits that were tried, each with an index into `all`.
    pub ladders: BTreeMap<Target, BTreeMap<Toolkit, usize>>,
}

impl Session {
    pub(super) fn try_toolkits(
        &self,
        units: &[Unit],
        report: Report,
    ) -> Result<Vec<Trials>, Error> {
        let given = units.iter().zip(as_trials(report));
        let mut trials = Vec::from_iter(given.map(|(unit, trial)| Trials::new(unit, trial)));
        loop {
            let wanted = trials.iter().enumerate().flat_map(|(index, trials)| {
                let limits = trials.untried_limits().into_iter();
                limits.map(move |(limit, targets)| (index, limit, targets))
            });
            let wanted = Vec::from_iter(wanted);
            if wanted.is_empty() {
                return Ok(trials);
            }
            let older =
                (wanted.iter()).map(|&(index, limit, on)| limited(&units[index], limit, on));
            let report = self.check_units(&Vec::from_iter(older))?;
            for (&(index, limit, targets), trial) in wanted.iter().zip(as_trials(report)) {
                trials[index].add(limit, targets, trial);
            }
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
    match older.needed_toolkit(target, &candidates) {
        // The source may still go another way just below it.
        Some(needed) if needed == high => between.last().map(|it| it.0),
        Some(needed) => Some(needed),
        // Unlike the middle, the roundest number is the same for ranges that nearly agree.
        None => Some(between.iter().max_by_key(|it| it.1.trailing_zeros())?.0),
    }
}

fn as_trials(report: Report) -> impl Iterator<Item = Trial> {
    let diagnostics: Arc<[_]> = report.diagnostics.into_iter().map(Arc::new).collect();
    report.units.into_iter().map(move |unit| Trial {
        unit,
        diagnostics: diagnostics.clone(),
    })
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
