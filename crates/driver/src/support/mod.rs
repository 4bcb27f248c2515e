//! Which targets, and which oldest toolkit, each unit and kernel builds for.

mod trials;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use warplens_diagnostic::Verdict;
use warplens_target::{Target, TargetSet, Toolkit};

use crate::coverage::{self, Coverage};
use crate::{Cause, Diagnostic, Error, Inputs, KernelReport, Place, Session, Verdicts};
use trials::{Trial, Trials};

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

impl Session {
    pub fn support(&self, inputs: Inputs) -> Result<Support, Error> {
        let mut searches = self.search_toolkits(&inputs.units)?;
        let headers =
            self.unused_headers(inputs.headers, searches.iter().map(|it| &it.outcomes[0]))?;
        searches.extend(self.search_toolkits(&headers)?);
        let units = [inputs.units, headers].concat();
        let trials = searches.into_iter().map(|search| self.conclude(search));
        Ok(Support {
            targets: units
                .iter()
                .flat_map(|unit| unit.targets().iter())
                .collect(),
            units: trials.map(|trials| unit_support(&trials)).collect(),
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
    fn bounds(
        &self,
        causes: &[(Cause, bool)],
        within: TargetSet,
        before_toolkit: Option<Toolkit>,
    ) -> impl Iterator<Item = Bound> {
        let mut bounds = BTreeMap::new();
        for &(cause, is_for_whole_unit) in causes {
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

fn unit_support(trials: &Trials) -> UnitSupport {
    let kernels = trials.all[0].unit.kernels.iter();
    UnitSupport {
        unit: row(trials, None),
        kernels: kernels.map(|kernel| row(trials, Some(kernel))).collect(),
    }
}

fn row(trials: &Trials, kernel: Option<&KernelReport>) -> Row {
    let given = &trials.all[0];
    let rows = Vec::from_iter(trials.all.iter().map(|trial| trial.row(kernel)));
    let (verdicts, causes) = &rows[0];
    let mut oldest_toolkits = BTreeMap::new();
    // The targets that stop building below a toolkit, by the trial that shows why.
    let mut lost = BTreeMap::<_, TargetSet>::new();
    for (&target, ladder) in &trials.ladders {
        for (&toolkit, &trial) in ladder.iter().rev() {
            if rows[trial].0.with(Verdict::Ok).contains(target) {
                oldest_toolkits.insert(target, toolkit);
                continue;
            }
            if let Some(&oldest) = oldest_toolkits.get(&target) {
                *lost.entry((Reverse(oldest), trial)).or_default() |= target.into();
            }
            break;
        }
    }
    let mut bounds = Vec::from_iter(given.bounds(causes, verdicts.targets(), None));
    let mut positions = BTreeMap::new();
    for ((Reverse(oldest), trial), targets) in lost {
        for bound in trials.all[trial].bounds(&rows[trial].1, targets, Some(oldest)) {
            let Diagnostic { place, name, .. } = &*bound.diagnostic;
            let key = (
                oldest,
                place.path().to_owned(),
                place.range().start,
                name.clone(),
            );
            let position = *positions.entry(key).or_insert(bounds.len());
            match bounds.get_mut(position) {
                Some(known) => known.targets |= bound.targets,
                None => bounds.push(bound),
            }
        }
    }
    let path = || given.unit.path.display().to_string();
    Row {
        name: kernel.map_or_else(path, |kernel| kernel.name.clone()),
        place: kernel.map(|kernel| kernel.place.clone()),
        verdicts: *verdicts,
        does_nothing: kernel.map(|it| it.does_nothing).unwrap_or_default(),
        only_traps: kernel.map(|it| it.only_traps).unwrap_or_default(),
        oldest_toolkits,
        bounds,
    }
}
