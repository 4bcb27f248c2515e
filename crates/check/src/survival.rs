//! Which sites survive optimisation.
//!
//! A root is lowered to a sketch, and that goes through the passes of `compile`. What they remove is
//! gone. What they keep is *possible*, and is *certain* only if it has a witness.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_ir::passes::Reducer;
use warplens_ir::witness::Prover;
use warplens_lower::{Question, Sketch, Watched};
use warplens_preprocess::{Span, Symbol};
use warplens_sema::hir::{FunctionId, GlobalId, Node, Stmt};
use warplens_target::{Config, TargetSet};

use crate::context::Context;
use crate::survey::{self, Arrival, Edge, Occurrence, Survey};

/// The instructions that may be lowered and interpreted for one program. After `LEISURE` of them,
/// no root is lowered whose sites are all proved for another.
const BUDGET: usize = 20_000_000;
const LEISURE: usize = 300_000;

/// The targets for which something may survive, and those for which it does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Kept {
    pub possible: TargetSet,
    pub certain: TargetSet,
}

pub(crate) struct Sites<'a> {
    context: &'a Context<'a>,
    survey: &'a Survey,
    /// The unit's tokens by file and offset.
    words: OnceCell<Vec<((u32, u32), Symbol)>>,
}

impl<'a> Sites<'a> {
    pub fn new(context: &'a Context<'a>, survey: &'a Survey) -> Self {
        Self {
            context,
            survey,
            words: OnceCell::new(),
        }
    }
}

impl Question for Sites<'_> {
    fn enters(&self, function: FunctionId) -> bool {
        survey::entered_body(self.context.program, function).is_some()
    }

    fn watches(&self, function: FunctionId, node: Node) -> bool {
        self.survey[function].exposed().is_at(node)
            || !self.survey[function].sites.is_empty()
                && (self.survey.sites_at).contains_key(&survey::node_key(function, node))
    }

    fn words(&self, statement: Span) -> Vec<Symbol> {
        let words = self.words.get_or_init(|| {
            let tokens = self.context.unit.tokens().iter();
            let mut words: Vec<_> = tokens
                .map(|it| ((it.span.file.0, it.span.start), it.text))
                .collect();
            words.sort_by_key(|word| word.0);
            words
        });
        let statement = self
            .context
            .unit
            .moves
            .today(statement)
            .unwrap_or(statement);
        let position = |offset| words.partition_point(|word| word.0 < (statement.file.0, offset));
        let within = words.get(position(statement.start)..position(statement.end));
        within.into_iter().flatten().map(|word| word.1).collect()
    }
}

/// A sketch and its passes, which the roots of a program share.
struct Draft<'a> {
    config: Config,
    unrolls: bool,
    sketch: Sketch<'a>,
    reducer: Reducer,
}

pub(crate) struct Optimiser<'a> {
    sites: &'a Sites<'a>,
    drafts: Vec<Draft<'a>>,
    proved: FxHashMap<Occurrence, TargetSet>,
    work: usize,
}

impl<'a> Optimiser<'a> {
    pub fn new(sites: &'a Sites<'a>) -> Self {
        Self {
            sites,
            drafts: Vec::new(),
            proved: FxHashMap::default(),
            work: 0,
        }
    }

    /// Narrows what the call graph says of a root's sites. Those that are certain stay so.
    pub fn settle(&mut self, root: FunctionId, arrivals: &mut Vec<(Occurrence, Arrival)>) {
        let sites = self.sites;
        for unrolls in [false, true] {
            let is_open = |(occurrence, arrival): &&(Occurrence, Arrival)| {
                let proved = self.proved.get(occurrence).copied().unwrap_or_default();
                self.work < LEISURE || !arrival.possible.is_subset(proved)
            };
            let doubts = arrivals.iter().filter(is_open);
            let doubted = doubts
                .flat_map(|(_, it)| it.possible - it.certain)
                .collect();
            self.examine(root, doubted, unrolls, |sketch, prover, targets| {
                sites.judge(root, sketch, prover, targets, arrivals)
            });
        }
        arrivals.retain(|(_, arrival)| !arrival.possible.is_empty());
        for (occurrence, arrival) in arrivals {
            *self.proved.entry(*occurrence).or_default() |= arrival.certain;
        }
    }

    /// Narrows what is said of the shared variables that a kernel names.
    pub fn settle_variables(&mut self, kernel: FunctionId, variables: &mut [(GlobalId, Kept)]) {
        let sites = self.sites;
        for unrolls in [false, true] {
            let doubted = variables
                .iter()
                .flat_map(|(_, it)| it.possible - it.certain);
            self.examine(
                kernel,
                doubted.collect(),
                unrolls,
                |sketch, prover, targets| {
                    let mut watched = prover.survivors().into_iter();
                    let has_gap = watched.any(|survivor| match sketch.watched(survivor.id) {
                        Some((function, Watched::Gap(_))) => {
                            let summary = &sites.survey[function];
                            !summary.shared.is_empty() || !sites.survey.calls(function).is_empty()
                        }
                        _ => false,
                    });
                    let left: Vec<_> = prover.variables().collect();
                    for (variable, kept) in variables.iter_mut() {
                        match left
                            .iter()
                            .find(|&&it| sketch.variable(it) == Some(*variable))
                        {
                            Some(&id) if prover.is_indexed(id) => {
                                kept.certain |= targets & kept.possible
                            }
                            None if !has_gap => kept.possible -= targets - kept.certain,
                            _ => {}
                        }
                    }
                },
            );
        }
    }

    /// The watched statements that are certain to stay in a kernel's own code, once for each copy,
    /// for each group of targets.
    pub fn copies(
        &mut self,
        kernel: FunctionId,
        targets: TargetSet,
    ) -> Vec<(TargetSet, Vec<Span>)> {
        let mut groups = Vec::new();
        self.examine(kernel, targets, true, |sketch, prover, targets| {
            let certain = prover.survivors().into_iter().filter_map(|survivor| {
                let (_, Watched::Use(node)) = sketch.watched(survivor.id)? else {
                    return None;
                };
                (prover.is_in_root(&survivor) && prover.is_certain(&survivor)).then(|| node.span())
            });
            groups.push((targets, certain.collect()));
        });
        groups
    }

    /// Calls `judge` once for each group of targets that make the same of the root. It is not
    /// called where that cannot be found out.
    fn examine(
        &mut self,
        root: FunctionId,
        mut targets: TargetSet,
        unrolls: bool,
        mut judge: impl FnMut(&Sketch, &mut Prover, TargetSet),
    ) {
        let (sites, configs) = (self.sites, self.sites.context.selection.configs());
        for &config in configs {
            if !targets.contains(config.target) || self.work > BUDGET {
                continue;
            }
            let is_own = |draft: &Draft| (draft.config, draft.unrolls) == (config, unrolls);
            let at = self.drafts.iter().position(is_own).unwrap_or_else(|| {
                self.drafts.push(Draft {
                    config,
                    unrolls,
                    sketch: Sketch::new(sites.context.program, config, sites),
                    reducer: Reducer::new(config, unrolls),
                });
                self.drafts.len() - 1
            });
            let Draft {
                sketch, reducer, ..
            } = &mut self.drafts[at];
            let lowered = sketch.add_root(root);
            let alike = configs.iter().filter(|other| sketch.suits(other));
            let alike = targets & alike.map(|other| other.target).collect();
            targets -= alike;
            let Some(id) = lowered else { continue };
            let reduced = reducer.reduce(sketch.module_mut(), id);
            debug_assert_eq!(reduced, Ok(()));
            let mut prover = Prover::new(sketch.module(), id);
            judge(sketch, &mut prover, alike);
            self.work += std::mem::take(&mut reducer.work) + prover.work() / 8;
        }
    }
}

impl Sites<'_> {
    /// Takes `targets` from the sites that are gone, and makes certain those that have a witness.
    fn judge(
        &self,
        root: FunctionId,
        sketch: &Sketch,
        prover: &mut Prover,
        targets: TargetSet,
        arrivals: &mut [(Occurrence, Arrival)],
    ) {
        let mut by_site = FxHashMap::<usize, Vec<usize>>::default();
        for (index, ((site, _), _)) in arrivals.iter().enumerate() {
            by_site.entry(*site).or_default().push(index);
        }
        let mut is_kept = vec![false; arrivals.len()];
        for survivor in prover.survivors() {
            let (function, node, can_prove) = match sketch.watched(survivor.id) {
                Some((function, Watched::Use(node))) => (function, node, true),
                Some((function, Watched::PossibleUse(node))) => (function, node, false),
                Some((function, Watched::Gap(stmt))) if self.may_hide_site(function, stmt) => {
                    is_kept.fill(true);
                    continue;
                }
                _ => continue,
            };
            let calls = survivor.calls.iter().rev().map(|&loc| sketch.span(loc));
            let calls: Vec<Span> = calls.filter(|&span| span != Span::NONE).collect();
            let sites = self.survey.sites_at.get(&survey::node_key(function, node));
            for same_site in sites
                .into_iter()
                .flatten()
                .filter_map(|site| by_site.get(site))
            {
                // A site in a built-in header stands once for each of the user's calls.
                let is_entered = |&&index: &&usize| arrivals[index].0.1 == calls.last().copied();
                let own = match same_site[..] {
                    [only] => Some(only),
                    _ => same_site.iter().find(is_entered).copied(),
                };
                let Some(index) = own else {
                    same_site.iter().for_each(|&index| is_kept[index] = true);
                    continue;
                };
                let arrival = &mut arrivals[index].1;
                let open = targets & (arrival.possible - arrival.certain);
                let is_proved = can_prove && !open.is_empty() && prover.is_certain(&survivor);
                if arrival.certain.is_empty()
                    && (is_proved || !is_kept[index])
                    && let Some(chain) = self.chain(root, function, &calls)
                {
                    arrival.chain = chain;
                }
                is_kept[index] = true;
                if is_proved {
                    arrival.certain |= open;
                }
            }
        }
        for ((_, arrival), _) in arrivals.iter_mut().zip(is_kept).filter(|it| !it.1) {
            arrival.possible -= targets - arrival.certain;
        }
    }

    /// Whether a site may be reached through a statement that is not in the sketch.
    fn may_hide_site(&self, function: FunctionId, stmt: Option<&Stmt>) -> bool {
        let Some(stmt) = stmt else {
            return self.survey[function].is_risky;
        };
        let mut risky =
            (self.survey.calls(function).iter()).filter(|it| self.survey[it.callee].is_risky);
        let mut pending = vec![Node::Stmt(stmt)];
        let mut spans = FxHashSet::default();
        while let Some(node) = pending.pop() {
            if self.watches(function, node) {
                return true;
            }
            spans.insert(node.span());
            node.for_each_child(&mut |child| pending.push(child));
        }
        risky.any(|edge| spans.contains(&edge.span))
    }

    /// The edges from the root to a function that pass just these calls of the user's.
    fn chain(&self, root: FunctionId, goal: FunctionId, calls: &[Span]) -> Option<Vec<Edge>> {
        let mut from = FxHashMap::<_, Option<(usize, Edge)>>::from_iter([((root, 0), None)]);
        let mut pending = vec![(root, 0)];
        while let Some((function, passed)) = pending.pop() {
            for &edge in self.survey.calls(function) {
                let is_next = calls.get(passed) == Some(&edge.span);
                let next = (edge.callee, passed + usize::from(is_next));
                if (is_next || edge.span.is_builtin()) && self.survey[edge.callee].is_risky {
                    from.entry(next).or_insert_with(|| {
                        pending.push(next);
                        Some((passed, edge))
                    });
                }
            }
        }
        let last = *from.get(&(goal, calls.len()))?;
        let steps = std::iter::successors(last, |&(passed, edge)| from[&(edge.caller, passed)]);
        let mut chain: Vec<_> = steps.map(|(_, edge)| edge).collect();
        chain.reverse();
        Some(chain)
    }
}
