//! Registers and labels that asm declares outside braces, and so for the whole PTX function.
//!
//! ptxas refuses a second copy. Where unrolling or inlining is the optimiser's choice, one is reason
//! for doubt. It is proof where the source demands the copies, and two are certain to survive.

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::Span;
use warplens_sema::hir::{
    ExecutionSpace, Expr, ExprKind, FunctionId, Node, Stmt, StmtKind, Unroll, Wide,
};
use warplens_target::TargetSet;

use crate::context::Context;
use crate::report::Report;
use crate::survey::{Survey, entered_body};
use crate::survival::Optimiser;

/// Which copies count.
#[derive(Clone, Copy, PartialEq)]
enum Copies {
    /// All that an optimiser may make.
    Possible,
    /// Those of `#pragma unroll` and `__forceinline__`.
    Demanded,
}

/// A statement that declares a name which the PTX function has already.
struct Duplicate<'s> {
    name: &'s str,
    span: Span,
    function: FunctionId,
}

pub(crate) fn judge(
    context: &Context,
    survey: &Survey,
    optimiser: &mut Optimiser,
    report: &mut Report,
) {
    let (program, targets) = (context.program, context.targets() & TargetSet::nvidia());
    if !survey.exposes_names() {
        return;
    }
    let is_kernel = |&id: &FunctionId| program[id].space == ExecutionSpace::Kernel;
    for kernel in program.roots.iter().copied().filter(is_kernel) {
        let (demanded, declarations) = duplicates(context, survey, kernel, Copies::Demanded);
        let groups = match demanded.is_empty() || context.options.device_debug {
            true => Vec::new(),
            false => optimiser.copies(kernel, targets),
        };
        for duplicate in duplicates(context, survey, kernel, Copies::Possible).0 {
            let Duplicate {
                name,
                span,
                function,
            } = duplicate;
            let declares_it = |&&span: &&Span| declarations.contains(&(name, span));
            let twice =
                (groups.iter()).filter(|(_, spans)| spans.iter().filter(declares_it).count() > 1);
            let twice = twice.filter(|_| demanded.iter().any(|it| it.name == name));
            let certain: TargetSet = twice.flat_map(|(targets, _)| *targets).collect();
            for (code, verb, targets) in [
                (Code::InvalidPtx, "declares", certain),
                (Code::Undetermined, "may declare", targets - certain),
            ] {
                let message = format!("this asm {verb} `{name}` twice in one PTX function");
                let help = "put `{` and `}` around the text, which makes its names local";
                let diagnostic = Diagnostic::new(code, span, targets, message).with_help(help);
                report.add_within(diagnostic, Some(function));
            }
        }
    }
}

/// Also gives each name with each statement that declares it.
fn duplicates<'s>(
    context: &Context,
    survey: &'s Survey,
    kernel: FunctionId,
    counted: Copies,
) -> (Vec<Duplicate<'s>>, FxHashSet<(&'s str, Span)>) {
    let program = context.program;
    let is_inlined =
        |id: FunctionId| match context.options.device_debug || counted == Copies::Demanded {
            true => program[id].attributes.always_inline,
            false => !program[id].attributes.no_inline,
        };
    let (mut found, mut declarations) = (Vec::<Duplicate>::new(), FxHashSet::default());
    let mut seen = FxHashSet::default();
    // Two copies of a function show all that more would.
    let mut copies = FxHashMap::default();
    let mut pending = vec![kernel];
    while let Some(function) = pending.pop() {
        let count = copies.entry(function).or_insert(0);
        *count += 1;
        if *count > 2 || survey[function].exposed().open_braces > 0 {
            continue;
        }
        let unrolled = unrolled_places(context, function, counted);
        for &(ref name, span) in &survey[function].exposed().names {
            declarations.insert((name.as_str(), span));
            let is_again = !seen.insert(name) || unrolled.contains(&span);
            if is_again && found.iter().all(|it| it.span != span) {
                found.push(Duplicate {
                    name,
                    span,
                    function,
                });
            }
        }
        for edge in survey.calls(function) {
            if !edge.targets.is_empty() && edge.callee != function && is_inlined(edge.callee) {
                let times = 1 + usize::from(unrolled.contains(&edge.span));
                pending.extend(std::iter::repeat_n(edge.callee, times));
            }
        }
    }
    (found, declarations)
}

/// The places of all that stands in a function's unrolled loops.
fn unrolled_places(context: &Context, function: FunctionId, counted: Copies) -> FxHashSet<Span> {
    let body = entered_body(context.program, function).filter(|_| !context.options.device_debug);
    let statements = body.into_iter().flat_map(|body| body.statements);
    let mut pending: Vec<_> = statements.map(|stmt| (Node::Stmt(stmt), false)).collect();
    let mut places = FxHashSet::default();
    while let Some((node, mut is_unrolled)) = pending.pop() {
        if let Node::Stmt(Stmt {
            kind: StmtKind::Loop(each),
            ..
        }) = node
        {
            let runs_once = matches!(
                each.condition,
                Some(Expr {
                    kind: ExprKind::Int(Wide(0)),
                    ..
                })
            );
            is_unrolled |= !runs_once
                && match each.unroll {
                    Unroll::Unspecified => counted == Copies::Possible,
                    Unroll::Full => true,
                    Unroll::Count(count) => count > 1,
                };
        }
        places.extend(is_unrolled.then(|| node.span()));
        node.for_each_child(&mut |child| pending.push((child, is_unrolled)));
    }
    places
}
