//! The result of a check, with paths and lines, and merged across targets and units.

mod advice;
mod fixes;
mod groups;
mod guard;
mod idle;
mod merge;
mod place;
mod silence;
mod written;

use std::fmt;
use std::path::PathBuf;

pub use groups::Group;
pub(crate) use merge::{Checked, Merger};
pub use place::{Document, Place, Position};
use warplens_diagnostic::{Code, Severity, Verdict};
use warplens_target::{Requirement, Target, TargetSet};

/// What a check found. Its order does not depend on the number of threads.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Every target that some unit was checked for.
    pub targets: TargetSet,
    /// In the order in which they were named or found.
    pub units: Vec<UnitReport>,
    /// Ordered by file and place.
    pub diagnostics: Vec<Diagnostic>,
    /// What a baseline took out of `diagnostics`. The verdicts still count those findings.
    pub baselined: Option<Baselined>,
}

/// What a baseline did to a report.
#[derive(Clone, Copy, Debug, Default)]
pub struct Baselined {
    /// The findings that it holds.
    pub known: usize,
    /// Its entries for the checked files and targets that no longer occur.
    pub gone: usize,
}

/// The outcome for one file that is compiled on its own.
#[derive(Clone, Debug)]
pub struct UnitReport {
    /// Spelled as given.
    pub path: PathBuf,
    /// The unit itself, and every file of the user's that it includes for any target.
    pub files: Vec<PathBuf>,
    /// The installed libraries that were read. All others were built in.
    pub libraries: Vec<Library>,
    /// The include folders that nobody gave, and that were found to supply its headers.
    pub inferred_dirs: Vec<PathBuf>,
    /// For the unit as a whole.
    pub verdicts: Verdicts,
    /// The findings that concern the whole unit and no kernel in particular.
    pub causes: Vec<Cause>,
    /// Ordered by place.
    pub kernels: Vec<KernelReport>,
}

/// Real headers that were found on this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Library {
    /// Such as `libstdc++`, `glibc` or `CCCL`.
    pub name: &'static str,
    /// As far as its headers or its folder tell.
    pub version: Option<String>,
    /// In the order in which they were searched.
    pub folders: Vec<PathBuf>,
}

/// The outcome for one kernel, or one instantiation of a kernel template.
#[derive(Clone, Debug)]
pub struct KernelReport {
    /// With its template arguments.
    pub name: String,
    /// The name in the definition.
    pub place: Place,
    /// As if the unit had no other kernel. Targets for which `#if` removes the kernel have none.
    pub verdicts: Verdicts,
    /// The targets on which its body is compiled out, and nothing is left.
    pub does_nothing: TargetSet,
    /// Those on which only a trap is left.
    pub only_traps: TargetSet,
    /// The findings that this kernel reaches.
    pub causes: Vec<Cause>,
}

/// A diagnostic as it bears on one unit or kernel.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    /// An index into [`Report::diagnostics`].
    pub diagnostic: usize,
    /// The targets that it affects there.
    pub targets: TargetSet,
}

/// A verdict for each of some targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdicts {
    targets: TargetSet,
    fails: TargetSet,
    doubtful: TargetSet,
}

/// One cause, however many targets, instantiations or units it breaks.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The kind of finding.
    pub code: Code,
    /// That of the code, but whatever stops `compile` is an error there.
    pub severity: Severity,
    /// What is wrong, without the list of targets.
    pub message: String,
    /// The offending call, asm statement, declaration or `#include`.
    pub place: Place,
    /// The function, builtin, instruction or header at fault.
    pub name: Option<String>,
    /// What the code needs of a target.
    pub requires: Option<Requirement>,
    /// The targets that are affected.
    pub targets: TargetSet,
    /// The other targets of the same units, which have no finding at this place.
    pub fine_on: TargetSet,
    /// All targets of those units.
    pub checked_for: TargetSet,
    /// The units in which it arises, as indices into [`Report::units`].
    pub units: Vec<usize>,
    /// Narrower places, such as the modifier at fault.
    pub labels: Vec<Note>,
    /// The calls and instantiations that lead here, ending in a kernel.
    pub via: Vec<Note>,
    /// Pieces of advice.
    pub help: Vec<String>,
    /// The best first. The one that silences the finding is the last.
    pub fixes: Vec<Fix>,
}

/// Words about a place.
#[derive(Clone, Debug)]
pub struct Note {
    /// What they are about.
    pub place: Place,
    /// The words.
    pub message: String,
}

/// Edits that mend a finding.
#[derive(Clone, Debug)]
pub struct Fix {
    /// For a menu.
    pub title: String,
    /// They do not overlap, and all refer to the text before any is applied.
    pub edits: Vec<Edit>,
    /// Whether it only hides the finding.
    pub silences: bool,
    /// Whether it mends the finding with no risk of a fault at run time.
    pub is_safe: bool,
}

/// Replaces a place by a text.
#[derive(Clone, Debug)]
pub struct Edit {
    /// Empty for an insertion.
    pub place: Place,
    /// Empty for a deletion.
    pub text: String,
}

impl Report {
    /// The worst verdict of any unit on any target.
    pub fn verdict(&self) -> Verdict {
        let worst = self.units.iter().map(|unit| unit.verdicts.worst()).max();
        worst.unwrap_or(Verdict::Ok)
    }

    /// The number of diagnostics of a severity.
    pub fn count(&self, severity: Severity) -> usize {
        let diagnostics = self.diagnostics.iter();
        diagnostics.filter(|it| it.severity == severity).count()
    }

    /// The number of kernels that were judged. Each instantiation in each unit counts.
    pub fn kernel_count(&self) -> usize {
        self.units.iter().map(|unit| unit.kernels.len()).sum()
    }

    /// The inferred include folders of all units, each once.
    pub fn inferred_dirs(&self) -> Vec<&PathBuf> {
        let mut seen = std::collections::HashSet::new();
        let all = self.units.iter().flat_map(|unit| &unit.inferred_dirs);
        all.filter(|&folder| seen.insert(folder)).collect()
    }

    /// Gives each cause the index that `new_index` has for its diagnostic, or drops it.
    pub(crate) fn renumber_causes(&mut self, new_index: &[Option<usize>]) {
        for unit in &mut self.units {
            let of_kernels = unit.kernels.iter_mut().map(|kernel| &mut kernel.causes);
            for causes in of_kernels.chain([&mut unit.causes]) {
                causes.retain_mut(|cause| {
                    let new = new_index[cause.diagnostic];
                    new.inspect(|&new| cause.diagnostic = new).is_some()
                });
                causes.sort_by_key(|cause| cause.diagnostic);
            }
        }
    }
}

impl Verdicts {
    fn all_ok(targets: TargetSet) -> Self {
        Self {
            targets,
            ..Self::default()
        }
    }

    fn lower(&mut self, targets: TargetSet, verdict: Verdict) {
        match verdict {
            Verdict::Ok => {}
            Verdict::Undetermined => self.doubtful |= targets & self.targets,
            Verdict::Fails => self.fails |= targets & self.targets,
        }
    }

    /// The worse of both on every target that either has.
    #[must_use]
    pub fn combined(self, other: Self) -> Self {
        Self {
            targets: self.targets | other.targets,
            fails: self.fails | other.fails,
            doubtful: self.doubtful | other.doubtful,
        }
    }

    /// The targets that have a verdict.
    pub fn targets(self) -> TargetSet {
        self.targets
    }

    /// The targets that have this verdict.
    pub fn with(self, verdict: Verdict) -> TargetSet {
        match verdict {
            Verdict::Ok => self.targets - self.fails - self.doubtful,
            Verdict::Undetermined => self.doubtful - self.fails,
            Verdict::Fails => self.fails,
        }
    }

    /// The same in words, with ranges.
    pub fn spell(self, verdict: Verdict) -> String {
        self.with(verdict).spell_among(self.targets)
    }

    /// The worst verdict on any target.
    pub fn worst(self) -> Verdict {
        let mut verdicts = [Verdict::Fails, Verdict::Undetermined].into_iter();
        (verdicts.find(|&it| !self.with(it).is_empty())).unwrap_or(Verdict::Ok)
    }

    /// Nothing for a target that was not checked.
    pub fn get(self, target: Target) -> Option<Verdict> {
        let verdicts = [Verdict::Ok, Verdict::Undetermined, Verdict::Fails];
        (verdicts.into_iter()).find(|&verdict| self.with(verdict).contains(target))
    }

    /// Each target with its verdict, oldest first.
    pub fn iter(self) -> impl Iterator<Item = (Target, Verdict)> {
        (self.targets.iter()).filter_map(move |target| Some((target, self.get(target)?)))
    }
}

impl Diagnostic {
    /// Such as "fails on sm_60, sm_61".
    pub fn effect(&self) -> String {
        self.effect_on(self.targets, self.checked_for)
    }

    /// The same for other targets, with ranges over `all`.
    pub fn effect_on(&self, targets: TargetSet, all: TargetSet) -> String {
        let effect = match self.code.verdict() {
            Verdict::Ok => "a warning on",
            Verdict::Undetermined => "undetermined on",
            Verdict::Fails => "fails on",
        };
        format!("{effect} {}", targets.spell_among(all))
    }

    /// The effect, followed by the targets that are fine.
    pub fn effect_in_full(&self) -> String {
        match self.fine_on.is_empty() {
            true => self.effect(),
            false => format!(
                "{}; fine on {}",
                self.effect(),
                self.fine_on.spell_among(self.checked_for)
            ),
        }
    }

    /// The fix that `--fix` would take, or `--fix --unsafe-fixes`.
    pub fn best_fix(&self, may_be_unsafe: bool) -> Option<&Fix> {
        // What is only undetermined may well build as it is, and is worth no risk.
        let is_proven = self.code.verdict() == Verdict::Fails;
        let mut mending = self.fixes.iter().filter(|fix| !fix.silences);
        mending.find(|fix| fix.is_safe || (may_be_unsafe && is_proven))
    }
}

/// `file:line:column: error: message (fails on ...) [code]`
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (place, message, effect) = (&self.place, &self.message, self.effect());
        let (severity, code) = (self.severity.name(), self.code.name());
        write!(f, "{place}: {severity}: {message} ({effect}) [{code}]")
    }
}
