//! Advice that names targets, and so can be given only once all target classes are merged.

use std::collections::BTreeMap;

use warplens_diagnostic::{Code, Diagnostic};
use warplens_headers::Replacement;
use warplens_target::{Config, Failure, Requirement, Suffix, TargetSet};

/// The targets of one finding.
pub(super) struct Advisor<'a> {
    pub failing: &'a [Config],
    pub fine: TargetSet,
    pub all: TargetSet,
}

impl Advisor<'_> {
    /// The changes to the build, short of another GPU, that would meet `requirement`.
    pub fn on_the_build(&self, requirement: &Requirement) -> Vec<String> {
        let and = |targets| self.list(targets);
        let [mut renamed, mut suffixed, mut unable, mut stranded] = [TargetSet::EMPTY; 4];
        let mut options: BTreeMap<String, TargetSet> = BTreeMap::new();
        for config in self.failing {
            let option = match requirement.failure(config) {
                Some(Failure::NeedsNewerGpu(_) | Failure::RemovedAfterGpu(_))
                    if requirement.is_about_toolkit() =>
                {
                    stranded.insert(config.target);
                    continue;
                }
                Some(Failure::NeedsSuffix(target)) => {
                    renamed.insert(config.target);
                    suffixed.insert(target);
                    continue;
                }
                Some(Failure::NeedsNewerGpu(next) | Failure::RemovedAfterGpu(next)) => {
                    // The message names a suffix, which could be mistaken for the remedy.
                    if next.suffix() != Suffix::None {
                        unable.insert(config.target);
                    }
                    continue;
                }
                Some(Failure::NeedsToolkit(toolkit)) => format!("CUDA {toolkit} or later"),
                Some(Failure::NeedsPtx(version)) => format!("PTX {version} or later"),
                Some(Failure::RemovedAfterToolkit(toolkit)) => format!("CUDA {toolkit} or earlier"),
                Some(Failure::NeedsWaveSize(size)) => format!("`--wave-size {size}`"),
                _ => continue,
            };
            options.entry(option).or_default().insert(config.target);
        }
        let mut advice = Vec::new();
        if let Some(target) = suffixed.first() {
            let (new, old) = (
                with_and(suffixed.to_string()),
                with_and(renamed.to_string()),
            );
            advice.push(format!("add the suffix: build for {new} in place of {old}"));
            if self.fine.contains(target) {
                let compute = target.name().replace("sm_", "compute_");
                advice.push(format!(
                "`nvcc -arch={target}` also builds for {}; `-gencode arch={compute},code={target}` does not",
                target.base()
            ));
            }
        }
        if !unable.is_empty() {
            advice.push(format!("{} cannot do this with any suffix", and(unable)));
        }
        if !stranded.is_empty() {
            advice.push(format!(
                "the toolkit decides this, and none that has it builds for {}",
                and(stranded)
            ));
        }
        let with_option = |(option, targets)| format!("it works on {} with {option}", and(targets));
        advice.extend(options.into_iter().map(with_option));
        advice
    }

    pub fn on_guarding(&self, how: String) -> String {
        let failing = self.failing.iter().map(|config| config.target).collect();
        match self.fine.is_empty() {
            true => how,
            false => format!("{how}, or drop {}", self.list(failing)),
        }
    }

    fn list(&self, targets: TargetSet) -> String {
        with_and(targets.spell_among(self.all))
    }
}

/// What took the place of the name that a finding is about, if a toolkit removed it.
pub(super) fn on_replacing(finding: &Diagnostic, failing: &[Config]) -> Option<String> {
    let row = Replacement::of(finding.name.as_deref()?)?;
    let is_meant = match finding.code {
        Code::Removed | Code::Unavailable => true,
        // A real library has no marks, so there the name is simply not found.
        Code::InvalidCode => finding.message.contains(row.parts().0),
        _ => false,
    };
    let removal = row.removed_in.parse().ok()?;
    (is_meant && failing.iter().any(|it| it.toolkit >= removal)).then(|| row.help())
}

/// "sm_50, sm_60 and sm_61".
fn with_and(list: String) -> String {
    match list.rsplit_once(", ") {
        Some((most, last)) => format!("{most} and {last}"),
        None => list,
    }
}
