//! The result of a check, with paths and lines, and merged across targets and units.

mod advice;
mod fixes;
mod guard;
mod merge;
mod place;
mod silence;

use std::fmt;
use std::path::PathBuf;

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
        let verdicts = self.units.iter().flat_map(|unit| unit.verdicts.iter());
        let worst = verdicts.map(|(_, verdict)| verdict).max();
        worst.unwrap_or(Verdict::Ok)
    }

    /// The number of diagnostics of a severity.
    pub fn count(&self, severity: Severity) -> usize {
        let diagnostics = self.diagnostics.iter();
        diagnostics.filter(|it| it.severity == severity).count()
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
        match self.code.verdict() {
            Verdict::Ok => format!("a warning on {}", self.targets),
            verdict => format!("{} on {}", verdict.name(), self.targets),
        }
    }

    /// The effect, followed by the targets that are fine.
    pub fn effect_in_full(&self) -> String {
        match self.fine_on.is_empty() {
            true => self.effect(),
            false => format!("{}; fine on {}", self.effect(), self.fine_on),
        }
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
