//! Judges inline asm.

mod amd;
pub(crate) mod duplicates;
mod names;
mod template;

use warplens_diagnostic::{Code, Diagnostic, Fix};
use warplens_preprocess::Span;
use warplens_ptx::{Certainty, Flaw, Instruction, Judgement, judge, read};
use warplens_sema::hir::{Asm, AsmOperand, ExprKind, Node, TypeKind};
use warplens_target::{Requirement, TargetSet};

pub(crate) use self::names::DeclaredNames;
use self::template::{Template, is_immediate, register_constraint};
use crate::{Context, calls, fixes};

pub(crate) struct Judged {
    /// What the compiler refuses, whether or not the statement is reached.
    pub operands: Vec<Diagnostic>,
    /// What the assembler refuses.
    pub instructions: Vec<Diagnostic>,
}

pub(crate) fn judge_statement(context: &Context, asm: &Asm, span: Span) -> Judged {
    let template = Template::of(asm);
    let mut operands = Vec::new();
    if let Some(number) = template.missing.first() {
        let message = format!("this asm statement has no operand `%{number}`");
        operands.push(context.everywhere(Code::InvalidPtx, span, message));
    }
    for (number, operand) in asm.outputs.iter().chain(asm.inputs).enumerate() {
        if let Some((code, problem)) = wrong_operand(context, operand) {
            let message = format!("asm operand `%{number}` {problem}");
            operands.push(
                context
                    .everywhere(code, span, message)
                    .with_label(operand.value.span, problem),
            );
        }
    }
    let instructions = Statement {
        context,
        template,
        span,
    }
    .judge();
    Judged {
        operands,
        instructions,
    }
}

pub(crate) fn judge_module(context: &Context, text: &str, span: Span) -> Vec<Diagnostic> {
    let template = Template::plain(text);
    Statement {
        context,
        template,
        span,
    }
    .judge()
}

/// Clang is laxer than nvcc here: it converts sizes, and takes what is constant after inlining.
fn wrong_operand(context: &Context, operand: &AsmOperand) -> Option<(Code, String)> {
    let value = operand.value;
    if !context.is_cuda() || value.span.is_builtin() || calls::has_unknown(Node::Expr(value)) {
        return None;
    }
    if is_immediate(operand) {
        let is_variable = matches!(value.kind, ExprKind::Load(place) if !place.ty.is_const());
        let is_constant = matches!(value.kind, ExprKind::Int(_) | ExprKind::Float(_));
        let code = if is_variable {
            Code::NotConstant
        } else {
            Code::Undetermined
        };
        return (!is_constant).then(|| (code, "must be a constant expression".to_owned()));
    }
    let (letter, wanted) = register_constraint(operand)?;
    let is_scalar = matches!(
        context.program.kind(value.ty),
        TypeKind::Bool
            | TypeKind::Int(_)
            | TypeKind::Float(_)
            | TypeKind::Pointer(_)
            | TypeKind::Enum(_)
    );
    let size = context.program.layout(value.ty).filter(|_| is_scalar)?.size;
    let is_float = matches!(context.program.kind(value.ty), TypeKind::Float(_));
    if size == wanted && is_float != matches!(letter, "f" | "d") && letter != "h" {
        let kind = if is_float { "a float" } else { "not a float" };
        return Some((
            Code::BadArguments,
            format!("is {kind}, which the constraint `{letter}` does not take"),
        ));
    }
    let problem = format!("has {size} bytes, but the constraint `{letter}` takes {wanted}");
    (size != wanted).then_some((Code::BadArguments, problem))
}

struct Statement<'a> {
    context: &'a Context<'a>,
    template: Template<'a>,
    span: Span,
}

impl Statement<'_> {
    fn judge(&self) -> Vec<Diagnostic> {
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
        if self.context.targets().intersects(TargetSet::amd()) {
            diagnostics.extend(self.on_amd(&judgements));
        }
        diagnostics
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

    fn on_amd(&self, judgements: &[Judgement]) -> Vec<Diagnostic> {
        if judgements.iter().all(|judgement| judgement.form.is_none()) {
            return self.judge_for_amd();
        }
        let targets = self.context.targets() & TargetSet::amd();
        let nvidia = Requirement::parse("nvidia").expect("`nvidia` is a requirement");
        let message = "inline PTX needs an NVIDIA GPU";
        vec![
            Diagnostic::new(Code::Unavailable, self.span, targets, message)
                .with_requirement(nvidia),
        ]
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
