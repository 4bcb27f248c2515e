//! Judges the text of an asm statement as PTX.

use warplens_diagnostic::{Code, Diagnostic, Fix};
use warplens_preprocess::Span;
use warplens_ptx::{Certainty, Flaw, Instruction, Judgement, judge, read};
use warplens_target::{Requirement, TargetSet};

use super::names::DeclaredNames;
use super::template::Template;
use crate::context::Context;
use crate::fixes;

pub(super) struct Statement<'a> {
    pub context: &'a Context<'a>,
    pub template: Template<'a>,
    pub span: Span,
}

impl Statement<'_> {
    /// The findings, and whether any instruction is one of PTX.
    pub fn judge_for_nvidia(&self) -> (Vec<Diagnostic>, bool) {
        let instructions: Vec<_> = read(&self.template.text).collect();
        let judgements: Vec<_> = instructions.iter().map(judge).collect();
        let declared = DeclaredNames::of_text(&self.template.text);
        let mut diagnostics = Vec::new();
        // Instructions that the statement's hardest ones imply are no cause of their own.
        let mut hardest: Vec<(Requirement, usize)> = Vec::new();
        for (at, judgement) in judgements.iter().enumerate() {
            let flaw = judgement
                .flaw
                .clone()
                .or_else(|| judgement.wrong_register(|name| self.template.register_bits(name)))
                .or_else(|| self.doubled_percent(&instructions[at]))
                .or_else(|| {
                    (!self.span.is_builtin())
                        .then(|| declared.find_undeclared(self.context, &instructions[at]))?
                });
            diagnostics.extend(flaw.map(|flaw| self.flawed(&flaw)));
            let requirement = judgement.requirement();
            let implies = |a: &Requirement, b: &Requirement| a.clone().and(b.clone()) == *a;
            if !hardest
                .iter()
                .any(|(known, _)| implies(known, &requirement))
            {
                hardest.retain(|(known, _)| !implies(&requirement, known));
                hardest.push((requirement, at));
            }
        }
        for (requirement, at) in hardest {
            diagnostics.extend(self.unmet(&requirement, &instructions[at], &judgements[at]));
        }
        for diagnostic in &mut diagnostics {
            diagnostic.targets &= TargetSet::nvidia();
        }
        (diagnostics, judgements.iter().any(|it| it.form.is_some()))
    }

    /// nvcc makes `%` of `%%` only in a statement that has operands.
    fn doubled_percent(&self, instruction: &Instruction) -> Option<Flaw> {
        let is_copied = self.template.operands.is_empty() && self.context.is_cuda();
        let operand = instruction
            .operands
            .iter()
            .find(|it| is_copied && it.text.starts_with("%%"))?;
        Some(Flaw {
            certainty: Certainty::Invalid,
            range: operand.range(),
            message: "in an asm statement without operands, `%%` does not stand for `%`".into(),
            correction: None,
        })
    }

    fn flawed(&self, flaw: &Flaw) -> Diagnostic {
        let code = match flaw.certainty {
            Certainty::Invalid => Code::InvalidPtx,
            Certainty::Unjudged => Code::Undetermined,
        };
        let mut diagnostic = self.context.everywhere(code, self.span, &flaw.message);
        let written = &self.template.text[flaw.range.clone()];
        diagnostic.name = written.split_whitespace().next().map(str::to_owned);
        if let Some((span, _)) = self.template.span(flaw.range.clone()) {
            diagnostic = diagnostic.with_label(span, "here");
        }
        if let Some(meant) = flaw.correction {
            diagnostic.help = Some(format!("did you mean `{meant}`?"));
            let span = self.template.editable_span(flaw.range.clone());
            diagnostic
                .fixes
                .extend(span.map(|span| fixes::respell(span, meant)));
        }
        diagnostic
    }

    fn unmet(
        &self,
        requirement: &Requirement,
        instruction: &Instruction,
        judgement: &Judgement,
    ) -> Vec<Diagnostic> {
        if self.context.selection.satisfying(requirement) == self.context.targets() {
            return Vec::new();
        }
        let name = judgement.name();
        let mut diagnostics = self.context.unmet(requirement, &name, self.span);
        for diagnostic in &mut diagnostics {
            diagnostic.name = Some(name.clone());
            let config = diagnostic
                .targets
                .first()
                .and_then(|target| self.context.selection.config(target));
            if let Some(fault) = config.and_then(|config| judgement.fault(config))
                && let Some((span, _)) = self.template.span(fault.range)
            {
                let label = format!(
                    "{} needs {}",
                    fault.subject,
                    fault.requirement.simplified().describe()
                );
                diagnostic
                    .labels
                    .push(warplens_diagnostic::Label::new(span, label));
            }
            if diagnostic.code == Code::Removed
                && matches!(instruction.words[0].text, "shfl" | "vote")
            {
                self.offer_sync(instruction, diagnostic);
            }
        }
        diagnostics
    }

    fn offer_sync(&self, instruction: &Instruction, diagnostic: &mut Diagnostic) {
        let opcode = instruction.words[0];
        diagnostic.help = Some(format!(
            "use `{}.sync`, which takes a mask of lanes last",
            opcode.text
        ));
        let after_opcode = self.template.insertion_point(opcode.range().end);
        let after_operands = self.template.insertion_point(instruction.range.end);
        if let Some((sync, mask)) = after_opcode.zip(after_operands) {
            diagnostic.fixes.push(Fix::Replace {
                title: format!("Use `{}.sync` with the whole warp", opcode.text),
                edits: vec![
                    (sync, ".sync".to_owned()),
                    (mask, ", 0xffffffff".to_owned()),
                ],
                is_safe: false,
            });
        }
    }
}
