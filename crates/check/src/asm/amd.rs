//! Judges the text of an asm statement for AMD targets.

use warplens_amdasm::{Filled, Finding, Word};
use warplens_diagnostic::{Code, Diagnostic};
use warplens_target::{Requirement, TargetSet};

use super::statement::Statement;
use super::template::UNKNOWN_CONSTANT;
use crate::fixes;

impl Statement<'_> {
    pub(super) fn judge_for_amd(&self, is_ptx: bool) -> Vec<Diagnostic> {
        if !is_ptx {
            return self.judge_amd_assembly();
        }
        let targets = self.context.targets() & TargetSet::amd();
        let nvidia = Requirement::parse("nvidia").expect("`nvidia` is a requirement");
        let message = "inline PTX needs an NVIDIA GPU";
        vec![
            Diagnostic::new(Code::Unavailable, self.span, targets, message)
                .with_requirement(nvidia),
        ]
    }

    fn judge_amd_assembly(&self) -> Vec<Diagnostic> {
        let instructions = warplens_amdasm::read(&self.template.text);
        let mut diagnostics: Vec<Diagnostic> = Vec::new();
        // One cause is enough for a target, and an error goes before a doubt.
        let mut findings = warplens_amdasm::judge(&instructions, &|name| self.filled(name));
        findings.sort_by_key(|it| matches!(it, Finding::CertainOnlyFor(..)));
        let mut open = self.context.targets() & TargetSet::amd();
        for finding in findings {
            for mut diagnostic in self.diagnose(finding) {
                diagnostic.targets &= open;
                open -= diagnostic.targets;
                diagnostics.push(diagnostic);
            }
        }
        diagnostics
    }

    fn diagnose(&self, finding: Finding) -> Vec<Diagnostic> {
        let (context, span) = (self.context, self.span);
        let (word, diagnostics) = match finding {
            Finding::Needs(word, requirement) => {
                let unmet = context.unmet(&requirement, self.subject(&word), span);
                (word, unmet)
            }
            Finding::CertainOnlyFor(word, requirement) => {
                let targets = context.targets() - context.selection.satisfying(&requirement);
                let message = format!(
                    "only the assembler can tell whether this GPU takes `{}` here",
                    self.subject(&word)
                );
                (
                    word,
                    vec![Diagnostic::new(Code::Undetermined, span, targets, message)],
                )
            }
            Finding::Unknown(word) => {
                let message = format!("no AMD GPU has the instruction `{}`", word.text);
                let mut diagnostic = context.everywhere(Code::InvalidAsm, span, message);
                if let Some(meant) = warplens_amdasm::nearest(word.text) {
                    diagnostic.help = Some(format!("did you mean `{meant}`?"));
                    let place = self.template.editable_span(word.range.clone());
                    diagnostic
                        .fixes
                        .extend(place.map(|place| fixes::respell(place, meant)));
                }
                (word, vec![diagnostic])
            }
        };
        let place = self.template.span(word.range.clone());
        let locate = |diagnostic: Diagnostic| match place {
            Some((span, _)) => diagnostic.with_label(span, "here"),
            None => diagnostic,
        };
        diagnostics
            .into_iter()
            .map(|it| locate(it.with_name(self.subject(&word))))
            .collect()
    }

    fn subject<'t>(&self, word: &Word<'t>) -> &'t str {
        let name = word
            .text
            .strip_suffix(UNKNOWN_CONSTANT)
            .filter(|it| it.ends_with(':'));
        name.map_or(word.text, |it| it.trim_end_matches(':'))
    }

    fn filled(&self, reference: &str) -> Filled {
        let number = reference.trim_start_matches('%').parse::<usize>().ok();
        let mut operand = number.and_then(|number| self.template.operands.get(number));
        // An input may be tied to an output by its number.
        if let Some(tied) = operand.and_then(|it| it.constraint.parse::<usize>().ok()) {
            operand = self.template.operands.get(tied);
        }
        match operand.map(|it| it.constraint.trim_start_matches(['=', '+', '&'])) {
            Some("v" | "I") => Filled::Vector,
            Some("s") => Filled::Scalar,
            Some("a") => Filled::Accumulator,
            _ => Filled::Unknown,
        }
    }
}
