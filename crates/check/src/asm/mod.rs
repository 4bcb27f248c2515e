//! Judges inline asm.

mod amd;
mod exposed;
mod names;
mod statement;
mod template;

use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::Span;

use warplens_sema::hir::{Asm, AsmOperand, ExprKind, Node, TypeKind};
use warplens_target::TargetSet;

pub(crate) use self::exposed::Exposed;
use self::statement::Statement;
use self::template::{Template, is_immediate, register_constraint};
use crate::calls;
use crate::context::Context;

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
    let instructions = judge_text(context, template, span);
    Judged {
        operands,
        instructions,
    }
}

pub(crate) fn judge_module(context: &Context, text: &str, span: Span) -> Vec<Diagnostic> {
    judge_text(context, Template::plain(text), span)
}

fn judge_text<'a>(context: &'a Context<'a>, template: Template<'a>, span: Span) -> Vec<Diagnostic> {
    let statement = Statement {
        context,
        template,
        span,
    };
    let (mut diagnostics, is_ptx) = statement.judge_for_nvidia();
    if context.targets().intersects(TargetSet::amd()) {
        diagnostics.extend(statement.judge_for_amd(is_ptx));
    }
    diagnostics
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
