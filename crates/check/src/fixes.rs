//! Edits that mend a finding.

use warplens_db::Builtin;
use warplens_diagnostic::{Code, Diagnostic, Fix};
use warplens_preprocess::{Span, Symbol};
use warplens_sema::hir::{ExecutionSpace, Function, Node, Stmt, StmtKind};

use crate::context::Context;

/// The warp functions that CUDA replaced by one with `_sync` and a mask of lanes.
const UNSYNCHRONIZED: [&str; 7] = [
    "__shfl",
    "__shfl_up",
    "__shfl_down",
    "__shfl_xor",
    "__any",
    "__all",
    "__ballot",
];

/// Corrects the name of a builtin or of an instruction.
pub(crate) fn respell(span: Span, meant: &str) -> Fix {
    correction(span, meant, true)
}

/// Corrects a name in C++. Among the user's own names, the nearest may well be the wrong one.
pub(crate) fn rename(span: Span, meant: &str) -> Fix {
    correction(span, meant, meant.starts_with("__"))
}

fn correction(span: Span, meant: &str, is_safe: bool) -> Fix {
    Fix::Replace {
        is_safe,
        title: format!("Change to `{meant}`"),
        edits: vec![(span, meant.to_owned())],
    }
}

/// The index of the token that spells `name` in `within`, unless it comes from a macro's body.
pub(crate) fn name_token(context: &Context, name: Symbol, within: Span) -> Option<usize> {
    let (tokens, within) = (context.unit.tokens(), context.unit.moves.today(within)?);
    let at = tokens
        .iter()
        .position(|token| token.text == name && contains(within, token.span))?;
    let span = tokens[at].span;
    let is_shared = |other: Option<usize>| {
        other
            .and_then(|at| tokens.get(at))
            .is_some_and(|t| t.span == span)
    };
    let is_written = span.range().len() == name.as_str().len()
        && !is_shared(at.checked_sub(1))
        && !is_shared(Some(at + 1));
    is_written.then_some(at)
}

/// If `diagnostic` is about a call of a removed warp function, suggests its successor.
pub(crate) fn offer_sync_call(context: &Context, name: &str, diagnostic: &mut Diagnostic) {
    let Some(successor) = sync_name(name).filter(|_| diagnostic.code == Code::Removed) else {
        return;
    };
    diagnostic.help = Some(format!(
        "use `{successor}`, which takes a mask of lanes first"
    ));
    let Some(at) = name_token(context, Symbol::new(name), diagnostic.span) else {
        return;
    };
    if let [written, open, ..] = context.unit.tokens()[at..]
        && open.text.as_str() == "("
        && open.span.range().len() == 1
    {
        // The whole warp is what most code means, but it hangs where some lanes never arrive.
        let masks = [
            ("the whole warp", "0xffffffffu", false),
            ("the active lanes, as before", "__activemask()", true),
        ];
        // C has no `__activemask`.
        let offered = masks
            .iter()
            .filter(|(.., is_safe)| !is_safe || context.is_cuda());
        diagnostic
            .fixes
            .extend(offered.map(|&(lanes, mask, is_safe)| Fix::Replace {
                title: format!("Call `{successor}` with {lanes}"),
                edits: vec![
                    (context.unit.moves.mark(written.span), successor.clone()),
                    (context.unit.moves.mark(open.span), format!("({mask}, ")),
                ],
                is_safe,
            }));
    }
}

fn sync_name(name: &str) -> Option<String> {
    if UNSYNCHRONIZED.contains(&name) {
        return Some(format!("{name}_sync"));
    }
    let candidates = [
        name.replacen("_shfl_", "_shfl_sync_", 1),
        format!("{name}_sync"),
    ];
    candidates
        .into_iter()
        .find(|other| other != name && Builtin::from_name(other).is_some())
}

/// What keeps the code at `span` in `function` from the targets that lack it.
pub(crate) fn guard(function: &Function, span: Span) -> Option<Fix> {
    let statement = guardable(function.body?.statements, span)?;
    if !contains(statement, function.span) {
        return Some(Fix::Guard {
            statement,
            is_for_host_too: function.space == ExecutionSpace::HostDevice,
        });
    }
    // One macro writes the whole function, so it can only go as a whole.
    let is_unused = function.first_use.is_none() && function.instance.is_none();
    is_unused.then_some(Fix::Omit {
        declaration: statement,
    })
}

/// The least of `statements` that a guard can enclose together with `span`. A declaration takes
/// the rest of its block with it, because that may use the name.
fn guardable(statements: &[Stmt], span: Span) -> Option<Span> {
    // Statements stand in the order of the source, unless an `#include` is among them.
    let likely = statements.partition_point(|stmt| stmt.span.end < span.end);
    let mut candidates = statements.get(likely).into_iter().chain(statements);
    let holder = candidates.find(|stmt| contains(stmt.span, span))?;
    match holder.kind {
        StmtKind::Declare(..) => Some(holder.span.to(statements.last()?.span)),
        StmtKind::Block(inner) => guardable(inner, span),
        StmtKind::Init(..) | StmtKind::SetVtables(..) => None,
        _ => {
            let mut smaller = None;
            Node::Stmt(holder).for_each_child(&mut |child| {
                if let Node::Stmt(child) = child {
                    smaller = smaller.or(guardable(std::slice::from_ref(child), span));
                }
            });
            Some(smaller.unwrap_or(holder.span))
        }
    }
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}
