//! Decides which sites each root reaches.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use warplens_preprocess::{Language, Span};
use warplens_sema::hir::{ExecutionSpace, FunctionId, Linkage};
use warplens_target::TargetSet;

use crate::context::Context;
use crate::report::Report;
use crate::survey::{self, Arrival, Edge, Occurrence, Stage, Survey};
use crate::survival::Optimiser;

pub(crate) fn judge(
    context: &Context,
    survey: &Survey,
    optimiser: &mut Optimiser,
    report: &mut Report,
) {
    let program = context.program;
    let options = context.options;
    let stored = program
        .root_globals
        .iter()
        .flat_map(|&id| survey::functions_stored_in(program, id));
    let mut roots: Vec<_> = stored.map(|function| (function, true)).collect();
    for &id in &program.roots {
        let function = &program[id];
        let is_external = function.linkage == Linkage::External;
        let keeps_externals = options.device_debug
            || options.relocatable
            || options.keeps_externals
            || context.unit.language == Language::C;
        let is_entry = function.space == ExecutionSpace::Kernel || function.attributes.used;
        if is_entry || is_external {
            roots.push((id, is_entry || keeps_externals));
        }
    }
    for (root, is_assembled) in roots.into_iter().filter(|&(root, _)| survey[root].is_risky) {
        let (mut arrivals, mut assembled): (Vec<_>, Vec<_>) = (follow_calls(context, survey, root)
            .into_iter())
        .partition(|((site, _), _)| survey.sites[*site].stage == Stage::Emitted);
        if is_assembled && !assembled.is_empty() {
            if !options.device_debug {
                doubt_conditional(survey, &mut assembled);
                optimiser.settle(root, &mut assembled);
            }
            arrivals.extend(assembled);
        }
        for ((site, _), arrival) in arrivals {
            report.add_reached(&survey.sites[site], root, &arrival);
        }
    }
}

/// Leaves certain only the sites that every thread comes to, and that stay whatever is used.
fn doubt_conditional(survey: &Survey, arrivals: &mut [(Occurrence, Arrival)]) {
    for ((site, _), arrival) in arrivals {
        let site = &survey.sites[*site];
        let calls = arrival.chain.iter().map(|edge| (edge.caller, edge.prefix));
        let mut steps = calls.chain([(site.function, site.prefix)]);
        if !steps.all(|(function, prefix)| survey.is_always_passed(function, prefix)) {
            arrival.certain = TargetSet::EMPTY;
        }
    }
}

/// The user's call that stands for code inside `edge.callee`, given the one for its caller.
fn entry_point(context: &Context, edge: &Edge, outer: Option<Span>) -> Option<Span> {
    let is_foreign = |span: Span| span.is_builtin() || context.is_library(span);
    let place = if is_foreign(edge.span) {
        outer
    } else {
        Some(edge.span)
    };
    place.filter(|_| is_foreign(context.program[edge.callee].span))
}

/// Every occurrence that the call graph leads to, each by its shortest chain.
fn follow_calls(
    context: &Context,
    survey: &Survey,
    root: FunctionId,
) -> Vec<(Occurrence, Arrival)> {
    struct Visit {
        function: FunctionId,
        entry: Option<Span>,
        targets: TargetSet,
        /// The earlier visit that this one came from.
        from: Option<(usize, Edge)>,
    }
    let mut visits = vec![Visit {
        function: root,
        entry: None,
        targets: context.targets(),
        from: None,
    }];
    let mut known = FxHashMap::from_iter([((root, None), 0)]);
    let mut queue = VecDeque::from([0]);
    while let Some(at) = queue.pop_front() {
        let Visit {
            function,
            entry,
            targets,
            ..
        } = visits[at];
        for edge in survey.calls(function) {
            let targets = targets & edge.targets;
            if targets.is_empty() || !survey[edge.callee].is_risky {
                continue;
            }
            let entry = entry_point(context, edge, entry);
            let next = *known.entry((edge.callee, entry)).or_insert_with(|| {
                let from = Some((at, *edge));
                visits.push(Visit {
                    function: edge.callee,
                    entry,
                    targets: TargetSet::EMPTY,
                    from,
                });
                visits.len() - 1
            });
            if !targets.is_subset(visits[next].targets) {
                visits[next].targets |= targets;
                queue.push_back(next);
            }
        }
    }
    let mut arrivals = Vec::new();
    for visit in &visits {
        for &index in &survey[visit.function].sites {
            let site = &survey.sites[index];
            let targets = visit.targets & site.diagnostic.targets;
            if site.stage != Stage::Analysed && !targets.is_empty() {
                let steps = std::iter::successors(visit.from, |&(at, _)| visits[at].from);
                let mut chain: Vec<_> = steps.map(|(_, edge)| edge).collect();
                chain.reverse();
                arrivals.push((
                    (index, visit.entry),
                    Arrival {
                        chain,
                        possible: targets,
                        certain: targets,
                    },
                ));
            }
        }
    }
    arrivals
}
