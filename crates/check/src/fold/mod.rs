//! Which sites survive optimisation.
//!
//! The walk runs a root as an optimiser sees it after inlining: it follows constants through
//! arguments, locals, members and loops, and takes only the arm that a constant condition picks.
//! Two kinds of ignorance are kept apart. A condition on *run-time* data removes nothing, so both
//! arms are certain to be assembled. A *foldable* condition is one that an optimiser may decide
//! though the walk cannot, so both arms are merely possible.
//!
//! Non-volatile asm, and a function whose address is taken, matter only if their value is used.
//! Such a value *owes* the effect, and passes the debt to whatever is computed from it. The debt
//! falls due when a value decides a branch or leaves the local variables.

mod call;
mod expr;
mod forwarding;
mod memory;
mod stmt;
mod value;

use rustc_hash::FxHashMap;
use warplens_preprocess::Span;
use warplens_sema::hir::{FunctionId, Node, Program, RecordId};
use warplens_target::TargetSet;

use self::call::{Frame, Outcome};
use self::memory::{Merge, State};
use self::value::{Owed, Value};
use crate::Context;
use crate::reach::{Arrival, Occurrence};
use crate::survey::{self, Edge, NodeKey, Sought, Survey};

/// The steps after which one root's walk stops unrolling loops,
const UNHURRIED_STEPS: u64 = 40_000;
/// and after which it stops. What it has not settled by then is undetermined.
const STEPS_PER_ROOT: u64 = 1_000_000;
/// Once a unit has used this many steps, each further root gets only `UNHURRIED_STEPS`.
const STEPS_PER_UNIT: u64 = 20_000_000;

/// The steps that the roots of one unit have taken.
#[derive(Default)]
pub(crate) struct Budget(u64);

/// Those of `candidates` that are assembled for `root`.
pub(crate) fn survivors(
    context: &Context,
    survey: &Survey,
    root: FunctionId,
    candidates: Vec<(Occurrence, Arrival)>,
    budget: &mut Budget,
) -> Vec<(Occurrence, Arrival)> {
    let mut walk = Walk {
        context,
        program: context.program,
        survey,
        state: State {
            possible: context.targets(),
            certain: context.targets(),
            objects: Vec::new(),
        },
        frames: Vec::new(),
        chain: Vec::new(),
        unsettled: candidates
            .iter()
            .map(|(at, arrival)| (*at, arrival.possible))
            .collect(),
        arrivals: FxHashMap::default(),
        debts: Vec::new(),
        outcomes: FxHashMap::default(),
        risky_loops: FxHashMap::default(),
        steps: 0,
        step_limit: if budget.0 < STEPS_PER_UNIT {
            STEPS_PER_ROOT
        } else {
            UNHURRIED_STEPS
        },
        gave_up: false,
    };
    let result = walk.enter(root, None, &[]);
    walk.consume(result);
    budget.0 += walk.steps;
    let survivor = |(occurrence, by_calls): (Occurrence, Arrival)| {
        let mut arrival = walk.arrivals.remove(&occurrence);
        if walk.gave_up {
            let possible = by_calls.possible;
            arrival
                .get_or_insert(Arrival {
                    certain: TargetSet::EMPTY,
                    ..by_calls
                })
                .possible = possible;
        }
        Some((occurrence, arrival?))
    };
    candidates.into_iter().filter_map(survivor).collect()
}

/// An effect that happens only if a value is used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Assemble(Occurrence),
    Keep(FunctionId),
    KeepVirtuals(RecordId),
}

struct Debt {
    effect: Effect,
    span: Span,
    function: FunctionId,
    incurred: Arrival,
    /// The possible and the certain targets for which it has fallen due.
    paid: (TargetSet, TargetSet),
}

struct Walk<'w, 'a> {
    context: &'w Context<'a>,
    program: &'a Program<'a>,
    survey: &'w Survey,
    state: State,
    frames: Vec<Frame<'a>>,
    chain: Vec<Edge>,
    /// The targets for which each occurrence is not yet certain. The walk ends when none is left.
    unsettled: FxHashMap<Occurrence, TargetSet>,
    arrivals: FxHashMap<Occurrence, Arrival>,
    debts: Vec<Debt>,
    /// Earlier calls whose arguments were all run-time data.
    outcomes: FxHashMap<(FunctionId, Option<Span>), Outcome>,
    risky_loops: FxHashMap<NodeKey, bool>,
    steps: u64,
    step_limit: u64,
    gave_up: bool,
}

impl<'a> Walk<'_, 'a> {
    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames
            .last_mut()
            .expect("the walk is inside a function")
    }

    /// Counts a step, and says whether there is no path to follow.
    fn is_over(&mut self) -> bool {
        self.steps += 1;
        self.gave_up |= self.steps > self.step_limit;
        if self.is_finished() {
            self.state.possible = TargetSet::EMPTY;
        }
        self.state.is_dead()
    }

    fn is_finished(&self) -> bool {
        self.gave_up || self.unsettled.is_empty()
    }

    fn here(&self) -> Arrival {
        Arrival {
            chain: self.chain.clone(),
            possible: self.state.possible,
            certain: self.state.certain,
        }
    }

    /// The occurrences at a node of the current function that are still in question.
    fn occurrences(&mut self, node: Node) -> Vec<Occurrence> {
        let &mut Frame {
            function, entry, ..
        } = self.frame();
        let sites = self.survey.sites_at.get(&survey::node_key(function, node));
        let all = sites.into_iter().flatten().map(|&site| (site, entry));
        all.filter(|occurrence| self.unsettled.contains_key(occurrence))
            .collect()
    }

    /// Passes a node that stays whether or not its result is used.
    fn assemble(&mut self, node: Node) {
        for occurrence in self.occurrences(node) {
            self.record(occurrence, self.here());
        }
    }

    /// Passes a node that stays only if its result is used.
    fn assemble_if_used(&mut self, node: Node) -> Owed {
        let occurrences = self.occurrences(node).into_iter();
        occurrences.fold(0, |owed, at| {
            owed | self.incur(Effect::Assemble(at), Span::NONE)
        })
    }

    /// Passes a node that may stay in any case, and certainly does if its result is used.
    fn may_assemble(&mut self, node: Node) -> Owed {
        let certain = std::mem::take(&mut self.state.certain);
        self.assemble(node);
        self.state.certain = certain;
        self.assemble_if_used(node)
    }

    fn seeks_reads(&self) -> bool {
        self.survey.sought == Sought::SharedVariables
    }

    fn record(&mut self, occurrence: Occurrence, arrival: Arrival) {
        let Some(open) = self.unsettled.get_mut(&occurrence) else {
            return;
        };
        let possible = arrival.possible & *open;
        let certain = arrival.certain & possible;
        if possible.is_empty() {
            return;
        }
        *open -= certain;
        if open.is_empty() {
            self.unsettled.remove(&occurrence);
        }
        let nowhere = Arrival {
            chain: Vec::new(),
            possible: TargetSet::EMPTY,
            certain: TargetSet::EMPTY,
        };
        let known = self.arrivals.entry(occurrence).or_insert(nowhere);
        if known.certain.is_empty() {
            known.chain = arrival.chain;
        }
        known.possible |= possible;
        known.certain |= certain;
    }

    fn incur(&mut self, effect: Effect, span: Span) -> Owed {
        let index = self
            .debts
            .iter()
            .position(|debt| debt.effect == effect)
            .unwrap_or_else(|| {
                let (function, incurred) = (self.frame().function, self.here());
                self.debts.push(Debt {
                    effect,
                    span,
                    function,
                    incurred,
                    paid: Default::default(),
                });
                self.debts.len() - 1
            });
        let incurred = &mut self.debts[index].incurred;
        incurred.possible |= self.state.possible;
        incurred.certain |= self.state.certain;
        // Past the last bit debts share one, so that using one value counts as using the other.
        1 << (index % Owed::BITS as usize)
    }

    fn pay(&mut self, owed: Owed) {
        if owed == 0 {
            return;
        }
        for index in 0..self.debts.len() {
            if owed >> (index % Owed::BITS as usize) & 1 == 0 {
                continue;
            }
            let debt = &mut self.debts[index];
            let possible = debt.incurred.possible & self.state.possible;
            let certain = debt.incurred.certain & self.state.certain;
            if possible.is_subset(debt.paid.0) && certain.is_subset(debt.paid.1) {
                continue;
            }
            debt.paid = (debt.paid.0 | possible, debt.paid.1 | certain);
            let arrival = Arrival {
                chain: debt.incurred.chain.clone(),
                possible,
                certain,
            };
            let (caller, span) = (debt.function, debt.span);
            match debt.effect {
                Effect::Assemble(occurrence) => self.record(occurrence, arrival),
                Effect::Keep(function) => self.keep(caller, function, span, arrival),
                Effect::KeepVirtuals(record) => {
                    for function in survey::virtuals(self.program, record) {
                        self.keep(caller, function, span, arrival.clone());
                    }
                }
            }
        }
    }

    /// Uses a value in a way that the walk cannot follow.
    fn consume(&mut self, value: Value) {
        let owed = self.state.lose(value);
        self.pay(owed);
    }

    /// Merges another path into the current one.
    fn meet(&mut self, other: State) {
        let merge = Merge::new(self.state.choice(&other));
        self.meet_by(other, merge);
    }

    fn meet_by(&mut self, other: State, mut merge: Merge) {
        // A merge costs in proportion to the variables on the stack.
        self.steps += other.objects.len() as u64 / 8;
        self.state.merge(other, &mut merge);
        merge.lost.into_iter().for_each(|value| self.consume(value));
    }

    /// Merges another path, and the value that it brings, into the current path and its value.
    fn meet_with(&mut self, own: Value, other: State, value: Value) -> Value {
        let mut merge = Merge::new(self.state.choice(&other));
        let merged = match (self.state.is_dead(), other.is_dead()) {
            (true, _) => value,
            (_, true) => own,
            _ => merge.values(&own, &value),
        };
        self.meet_by(other, merge);
        merged
    }

    /// After a construct that every path leaves by one door, doubts raised inside no longer count.
    fn regain(&mut self, certain: TargetSet) {
        self.state.certain |= certain & self.state.possible;
    }
}
