//! Says where and why a requirement does not hold.

use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::Span;
use warplens_target::{Failure, Requirement, Suffix};

use crate::Context;

impl Context<'_> {
    /// One diagnostic for each way in which targets fall short of `requirement`.
    pub(crate) fn unmet(
        &self,
        requirement: &Requirement,
        subject: &str,
        span: Span,
    ) -> Vec<Diagnostic> {
        let mut diagnostics: Vec<Diagnostic> = Vec::new();
        for config in self.selection.configs() {
            let Some(code) = requirement.failure(config).map(code_of) else {
                continue;
            };
            if let Some(known) = diagnostics.iter_mut().find(|known| known.code == code) {
                known.targets.insert(config.target);
                continue;
            }
            let requirement = requirement.simplified_for(config.target.vendor());
            let diagnostic = Diagnostic::new(
                code,
                span,
                config.target.into(),
                message(subject, &requirement),
            );
            diagnostics.push(diagnostic.with_requirement(requirement));
        }
        diagnostics
    }

    /// As [`Context::unmet`], for the text of an attribute or a pragma.
    pub(crate) fn unmet_text(
        &self,
        requirement: &str,
        subject: &str,
        span: Span,
    ) -> Vec<Diagnostic> {
        match Requirement::parse(requirement) {
            Ok(requirement) => self.unmet(&requirement, subject, span),
            Err(error) => {
                vec![self.everywhere(Code::Undetermined, span, format!("`{subject}`: {error}"))]
            }
        }
    }
}

pub(crate) fn message(subject: &str, requirement: &Requirement) -> String {
    if *requirement == Requirement::NEVER {
        format!("`{subject}` builds for no target")
    } else {
        format!("`{subject}` needs {}", requirement.describe())
    }
}

fn code_of(failure: Failure) -> Code {
    match failure {
        Failure::NeedsPtx(_) | Failure::NeedsToolkit(_) => Code::OldToolkit,
        Failure::RemovedAfterPtx(_) | Failure::RemovedAfterToolkit(_) => Code::Removed,
        // What only a suffix or an AMD feature brings was never promised to later GPUs.
        Failure::RemovedAfterGpu(last) if last.is_nvidia() && last.suffix() == Suffix::None => {
            Code::Removed
        }
        _ => Code::Unavailable,
    }
}
