//! What a command's problems and warning options do to the findings of its unit.

use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::Span;

use crate::options::ProblemKind;
use crate::project::Build;
use crate::report::Checked;
use crate::{Flags, stages};

/// The findings of a build as its command has them: with its problems, `-w` and `-Werror`.
pub(crate) fn with_problems(
    build: &Build,
    mut classes: Vec<Checked>,
    is_translated: bool,
) -> Vec<Checked> {
    let (flags, targets) = (&build.flags, build.selection.targets());
    if flags.is_blocked() {
        classes.clear();
    }
    for class in &mut classes {
        apply_warning_options(flags, &mut class.findings.diagnostics);
    }
    let findings = flags.problems.iter().filter_map(|problem| {
        let code = match problem.kind {
            ProblemKind::Unknown => Code::UnknownOption,
            ProblemKind::Refused(code) => code,
            _ if is_translated => Code::Unsupported,
            ProblemKind::Untranslatable => return None,
            ProblemKind::Unmodelled | ProblemKind::Unjudged => Code::UnusableCommand,
        };
        Some(Diagnostic::new(code, Span::NONE, targets, &problem.message))
    });
    let findings: Vec<_> = findings.collect();
    if !findings.is_empty() {
        classes.push(stages::checked(build, targets, findings));
    }
    classes
}

/// Of warplens's warnings, only those about launch bounds are also the real tools'.
fn apply_warning_options(flags: &Flags, diagnostics: &mut Vec<Diagnostic>) {
    let is_theirs = |it: &Diagnostic| it.code == Code::LaunchBounds;
    if flags.warnings == Some(false) {
        diagnostics.retain(|it| !is_theirs(it));
    } else if flags.fatal_warnings == Some(true) {
        // The driver assembles PTX without the command's options.
        let is_assembled =
            |target| flags.images.is_empty() || flags.images.contains(&(target, false));
        let mut fatal = Vec::new();
        for warning in diagnostics.iter_mut().filter(|it| is_theirs(it)) {
            let (code, targets) = (Code::FatalWarning, warning.targets.filter(is_assembled));
            fatal.push(Diagnostic {
                code,
                targets,
                ..warning.clone()
            });
            warning.targets -= targets;
        }
        diagnostics.append(&mut fatal);
        diagnostics.retain(|it| !it.targets.is_empty());
    }
}
