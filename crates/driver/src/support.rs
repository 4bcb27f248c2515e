//! Which targets, and which oldest toolkit, each unit and kernel builds for.
//!
//! Source may test the toolkit's version, so the oldest toolkit cannot be read off requirements.
//! The units are checked again with the oldest toolkit of each target, and wherever the verdicts
//! differ the toolkits between are bisected.

use std::collections::BTreeMap;
use std::sync::Arc;

use warplens_diagnostic::Verdict;
use warplens_target::{Config, Target, TargetSet, Toolkit};

use crate::coverage::{self, Coverage};
use crate::{Cause, Diagnostic, Error, Inputs, Place, Session, Unit, UnitReport, Verdicts};

pub struct Support {
    pub targets: TargetSet,
    pub units: Vec<UnitSupport>,
    /// Empty without compile commands.
    pub coverage: Vec<Coverage>,
}

pub struct UnitSupport {
    pub unit: Row,
    pub kernels: Vec<Row>,
}

pub struct Row {
    /// The unit's path or the kernel's name.
    pub name: String,
    /// Of a kernel.
    pub place: Option<Place>,
    pub verdicts: Verdicts,
    /// Of a kernel: the targets on which its body is compiled out, and nothing is left.
    pub does_nothing: TargetSet,
    /// Those on which only a trap is left.
    pub only_traps: TargetSet,
    /// For each NVIDIA target that is `ok`.
    pub oldest_toolkits: BTreeMap<Target, Toolkit>,
    /// A kernel's row leaves out those that hold for the unit as a whole.
    pub bounds: Vec<Bound>,
}

/// A line that keeps a unit or kernel from some targets.
pub struct Bound {
    pub diagnostic: Arc<Diagnostic>,
    pub targets: TargetSet,
    /// If set, the targets do build, but only from this toolkit on.
    pub before_toolkit: Option<Toolkit>,
    pub is_for_whole_unit: bool,
}

/// A unit's report with no toolkit newer than some limit.
struct Trial {
    unit: UnitReport,
    diagnostics: Arc<[Arc<Diagnostic>]>,
}

impl Session {
    pub fn support(&self, inputs: Inputs) -> Result<Support, Error> {
        let (units, report) = self.check_inputs(inputs)?;
        let targets = report.targets;
        let mut trials: Vec<BTreeMap<Toolkit, Trial>> = (as_trials(report))
            .map(|trial| BTreeMap::from([(Toolkit::NEWEST, trial)]))
            .collect();
        loop {
            let wanted = trials.iter().enumerate().flat_map(|(index, trials)| {
                (untried_limits(trials).into_iter()).map(move |limit| (index, limit))
            });
            let wanted: Vec<(usize, Toolkit)> = wanted.collect();
            if wanted.is_empty() {
                break;
            }
            let older = wanted
                .iter()
                .map(|&(index, limit)| limited(&units[index], limit));
            let report = self.check_units(&older.collect::<Vec<_>>())?;
            for (&(index, limit), trial) in wanted.iter().zip(as_trials(report)) {
                trials[index].insert(limit, trial);
            }
        }
        Ok(Support {
            targets,
            units: trials.iter().map(unit_support).collect(),
            coverage: coverage::of(&units),
        })
    }
}

impl Support {
    /// Each unit, followed by its kernels.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        (self.units.iter()).flat_map(|unit| [&unit.unit].into_iter().chain(&unit.kernels))
    }
}

impl Row {
    /// The oldest toolkit that builds for any target, and the oldest that builds for all.
    pub fn oldest_toolkit(&self) -> Option<(Toolkit, Toolkit)> {
        let toolkits = self.oldest_toolkits.values().copied();
        toolkits.clone().min().zip(toolkits.max())
    }

    /// The oldest toolkit that the code itself allows. Nothing if every toolkit that knows a target
    /// builds for it.
    pub fn needed_toolkit(&self) -> Option<Toolkit> {
        let toolkits = self.oldest_toolkits.iter();
        let raised = toolkits.filter(|&(target, &it)| it > target.oldest_toolkit());
        raised.map(|(_, &toolkit)| toolkit).max()
    }
}

impl Trial {
    /// The verdicts and causes of the unit, or of the kernel that `like` is in another trial.
    fn row(&self, like: Option<&crate::KernelReport>) -> (Verdicts, Vec<(Cause, bool)>) {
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

    fn has_same_verdicts(&self, other: &Trial) -> bool {
        let all = |trial: &Trial| {
            let kernels = trial.unit.kernels.iter().map(|kernel| kernel.verdicts);
            kernels.chain([trial.unit.verdicts]).collect::<Vec<_>>()
        };
        all(self) == all(other)
    }

    fn bounds(
        &self,
        causes: Vec<(Cause, bool)>,
        within: TargetSet,
        before_toolkit: Option<Toolkit>,
    ) -> impl Iterator<Item = Bound> {
        let mut bounds = BTreeMap::new();
        for (cause, is_for_whole_unit) in causes {
            let bound = bounds.entry(cause.diagnostic).or_insert_with(|| Bound {
                diagnostic: self.diagnostics[cause.diagnostic].clone(),
                targets: TargetSet::EMPTY,
                before_toolkit,
                is_for_whole_unit,
            });
            bound.targets |= cause.targets & within;
        }
        let holds = |bound: &Bound| bound.diagnostic.code.verdict() != Verdict::Ok;
        (bounds.into_values()).filter(move |bound| !bound.targets.is_empty() && holds(bound))
    }
}

fn as_trials(report: crate::Report) -> impl Iterator<Item = Trial> {
    let diagnostics: Arc<[_]> = report.diagnostics.into_iter().map(Arc::new).collect();
    report.units.into_iter().map(move |unit| Trial {
        unit,
        diagnostics: diagnostics.clone(),
    })
}

/// The oldest toolkit at first; then the middle of each gap whose ends disagree.
fn untried_limits(trials: &BTreeMap<Toolkit, Trial>) -> Vec<Toolkit> {
    if !trials.contains_key(&Toolkit::OLDEST) {
        return vec![Toolkit::OLDEST];
    }
    let gaps = trials.iter().zip(trials.iter().skip(1));
    gaps.filter(|((_, older), (_, newer))| !older.has_same_verdicts(newer))
        .filter_map(|((low, _), (high, _))| {
            let between: Vec<_> = Toolkit::all().filter(|it| low < it && it < high).collect();
            between.get(between.len() / 2).copied()
        })
        .collect()
}

/// The unit with no toolkit newer than `limit`, or than the first that knows the target.
fn limited(unit: &Unit, limit: Toolkit) -> Unit {
    let older = |config: &Config| {
        let toolkit = config
            .toolkit
            .min(limit.max(config.target.oldest_toolkit()));
        let ptx = config.ptx.min(toolkit.ptx());
        Config {
            toolkit,
            ptx,
            ..*config
        }
    };
    let mut unit = unit.clone();
    for build in &mut unit.builds {
        build.selection = build.selection.configs().iter().map(older).collect();
    }
    unit
}

fn unit_support(trials: &BTreeMap<Toolkit, Trial>) -> UnitSupport {
    let newest = &trials[&Toolkit::NEWEST];
    let row = |kernel: Option<&crate::KernelReport>| {
        let (verdicts, causes) = newest.row(kernel);
        let mut bounds: Vec<_> = newest.bounds(causes, verdicts.targets(), None).collect();
        let mut oldest_toolkits = BTreeMap::new();
        let mut still_ok = verdicts.with(Verdict::Ok) & TargetSet::nvidia();
        let mut last_limit = Toolkit::NEWEST;
        for (&limit, trial) in trials.iter().rev() {
            let (older, causes) = trial.row(kernel);
            let lost = still_ok - older.with(Verdict::Ok);
            bounds.extend(trial.bounds(causes, lost, Some(last_limit)));
            still_ok -= lost;
            last_limit = limit;
            let oldest = |target: Target| (target, limit.max(target.oldest_toolkit()));
            oldest_toolkits.extend(still_ok.iter().map(oldest));
        }
        let path = || newest.unit.path.display().to_string();
        Row {
            name: kernel.map_or_else(path, |kernel| kernel.name.clone()),
            place: kernel.map(|kernel| kernel.place.clone()),
            verdicts,
            does_nothing: kernel.map(|it| it.does_nothing).unwrap_or_default(),
            only_traps: kernel.map(|it| it.only_traps).unwrap_or_default(),
            oldest_toolkits,
            bounds,
        }
    };
    UnitSupport {
        unit: row(None),
        kernels: newest.unit.kernels.iter().map(Some).map(row).collect(),
    }
}
