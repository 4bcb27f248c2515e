//! Judges one call of a builtin, or of a function whose body is not at hand.

use warplens_db::{Builtin, Constant, Values};
use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::Span;
use warplens_sema::hir::{ExecutionSpace, Expr, ExprKind, FunctionId, Node, Wide};

use crate::context::Context;
use crate::fixes;

pub(crate) fn builtin_availability(
    context: &Context,
    builtin: Builtin,
    span: Span,
) -> Vec<Diagnostic> {
    let mut diagnostics = context.unmet(builtin.requirement(), builtin.name(), span);
    for diagnostic in &mut diagnostics {
        diagnostic.name = Some(builtin.name().to_owned());
        fixes::offer_sync_call(context, builtin.name(), diagnostic);
        if let Some(note) = builtin.note() {
            diagnostic.help = Some(note.to_owned());
        }
    }
    diagnostics
}

/// The arguments that have to be constants and are not, or are out of range.
pub(crate) fn builtin_arguments(
    context: &Context,
    builtin: Builtin,
    args: &[&Expr],
    span: Span,
) -> Vec<Diagnostic> {
    let params = builtin.signature().params.iter();
    let judged = (1..)
        .zip(params.zip(args))
        .filter_map(|(number, (param, arg))| {
            let values = param.constant.as_ref()?;
            let (code, demand) = match constant(arg) {
                Some(value) if values.contains(value) => return None,
                Some(_) => (Code::OutOfRange, values.to_string()),
                None if has_unknown(Node::Expr(arg)) => return None,
                None if matches!(values, Values::Strings(_)) => {
                    (Code::NotConstant, "a string literal".to_owned())
                }
                None => (Code::NotConstant, "a constant".to_owned()),
            };
            let message = format!("argument {number} of `{builtin}` must be {demand}");
            let diagnostic = context
                .everywhere(code, span, message)
                .with_name(builtin.name());
            let diagnostic = diagnostic.with_label(arg.span, format!("must be {demand}"));
            Some(diagnostic.with_help(format!("it is declared as `{}`", builtin.prototype())))
        });
    judged.collect()
}

fn constant<'a>(expr: &Expr<'a>) -> Option<Constant<'a>> {
    match expr.kind {
        ExprKind::Int(Wide(value)) => Some(Constant::Integer(value as i64)),
        ExprKind::String([text @ .., 0]) => str::from_utf8(text).ok().map(Constant::String),
        ExprKind::AddressOf(inner) | ExprKind::Convert(inner) => constant(inner),
        _ => None,
    }
}

pub(crate) fn has_unknown(node: Node) -> bool {
    let mut found = matches!(
        node,
        Node::Expr(Expr {
            kind: ExprKind::Unknown(..),
            ..
        })
    );
    node.for_each_child(&mut |child| found = found || has_unknown(child));
    found
}

/// What goes wrong if a call of `id` at `span` is assembled.
pub(crate) fn function_availability(
    context: &Context,
    id: FunctionId,
    span: Span,
) -> Vec<Diagnostic> {
    let function = &context.program[id];
    // Sema lists the user's own mentions of what is not declared everywhere.
    let declared = function.declared.filter(|_| span.is_builtin());
    let is_undefined = function.body.is_none()
        && function.space == ExecutionSpace::Device
        && !(function.span.is_builtin() || function.is_extern_c || function.asm_label.is_some())
        && context.is_cuda()
        && !context.options.relocatable
        && !context.program.is_cut_short;
    let is_unlinked = function.span.is_builtin()
        && function.body.is_none()
        && !context.options.relocatable
        && warplens_headers::is_in_device_runtime(function.name.as_str());
    if function.needs.is_none() && declared.is_none() && !is_undefined && !is_unlinked {
        return Vec::new();
    }
    let subject = context.program.describe_signature(id);
    let requirements = function.needs.into_iter().chain(declared);
    let mut diagnostics: Vec<_> = requirements
        .flat_map(|requirement| context.unmet(&requirement, &subject, span))
        .collect();
    if is_undefined {
        let message = format!("`{subject}` is called, but this unit has no definition of it");
        let help = "pass `-rdc=true` if another unit defines it";
        diagnostics.push(
            context
                .everywhere(Code::Undetermined, span, message)
                .with_help(help),
        );
    }
    if is_unlinked && diagnostics.is_empty() {
        let message = format!("device code calls `{subject}`, which the device runtime defines");
        diagnostics.push(
            context
                .everywhere(Code::Undetermined, span, message)
                .with_help("pass `-rdc=true`, without which nvcc refuses most such calls"),
        );
    }
    for diagnostic in &mut diagnostics {
        diagnostic.name = Some(function.name.as_str().to_owned());
        fixes::offer_sync_call(context, function.name.as_str(), diagnostic);
    }
    diagnostics
}
