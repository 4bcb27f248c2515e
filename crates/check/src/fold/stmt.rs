//! Walks statements.

use std::mem;

use warplens_sema::hir::{
    Asm, CompareOp, Expr, ExprKind, LocalId, Loop, Node, Stmt, StmtKind, UnaryOp,
};
use warplens_target::TargetSet;

use super::call::Frame;
use super::memory::{Merge, State};
use super::value::{Kind, Unknown, Value};
use super::{Effect, UNHURRIED_STEPS, Walk};
use crate::survey;

/// A loop that leads to no site is unrolled this far, for the constants that it computes.
const HARMLESS_ITERATIONS: u32 = 8;

/// Where `break` or `continue` leads.
#[derive(Default)]
pub(super) struct Exit {
    arrived: State,
    /// How many locals with destructors outlive the jump.
    outer_locals: usize,
}

/// How things stood before a statement with several paths.
#[derive(Clone, Copy)]
struct Mark {
    certain: TargetSet,
    returns: u64,
    doubtful_jumps: u64,
}

pub(super) struct Switch {
    value: Value,
    entry: State,
    /// Whether the value is a constant that some `case` has.
    is_matched: bool,
}

impl<'a> Walk<'_, 'a> {
    /// Dead statements are visited too, because a label among them may come alive.
    pub(super) fn stmt(&mut self, stmt: &'a Stmt<'a>) {
        self.is_over();
        if self.is_finished() {
            return;
        }
        match stmt.kind {
            StmtKind::Block(statements) => self.block(statements),
            StmtKind::If(condition, then, otherwise) => self.if_else(condition, then, otherwise),
            StmtKind::Loop(cycle) => self.cycle(stmt, cycle),
            StmtKind::Switch(value, body) => self.switch(value, body),
            StmtKind::Case(first, last) => self.case(Some((first, last))),
            StmtKind::Default => self.case(None),
            StmtKind::Label(label) => {
                let arrived = self.frame().labels[label.0 as usize].clone();
                self.meet(arrived);
            }
            _ if self.state.is_dead() => {}
            StmtKind::Declare(local, value) => self.declare(local, value),
            StmtKind::Expr(expr) => _ = self.eval(expr),
            StmtKind::Init(place, value) => {
                let place = self.eval(place);
                self.init(&place, value);
            }
            StmtKind::SetVtables(place, record) => {
                let place = self.eval(place);
                let owed = self.incur(Effect::KeepVirtuals(record), stmt.span);
                for (index, table) in self.program[record].vtables.iter().enumerate() {
                    let at = super::expr::displaced(&place, &Value::int(table.offset.into()), 1);
                    self.store(&at, 8, Value::from(Kind::Vtable(record, index)).owing(owed));
                }
            }
            StmtKind::Goto(label) => {
                let known = mem::take(&mut self.frame().labels[label.0 as usize]);
                let merge = Merge {
                    widens: true,
                    ..Merge::new(self.state.choice(&known))
                };
                self.meet_by(known, merge);
                self.frame().labels[label.0 as usize] = mem::take(&mut self.state);
            }
            StmtKind::Break => self.jump(|walk| walk.frame().breaks.last_mut()),
            StmtKind::Continue => self.jump(|walk| walk.frame().continues.last_mut()),
            StmtKind::Return(value) => {
                let value = value.map_or(Value::UNDEFINED, |value| self.eval(value));
                self.destroy_locals(0);
                self.frame().returns += 1;
                let (earlier, result) = mem::replace(
                    &mut self.frame().returned,
                    (State::default(), Value::UNDEFINED),
                );
                let result = self.meet_with(value, earlier, result);
                self.frame().returned = (mem::take(&mut self.state), result);
            }
            StmtKind::Asm(asm) => self.asm(stmt, asm),
            StmtKind::Unknown(_) if self.context.may_jump(stmt.span) => {
                self.state.certain = TargetSet::EMPTY;
                self.frame().returns += 1;
                self.frame().doubtful_jumps += 1;
            }
            StmtKind::Unknown(_) => {}
        }
    }

    pub(super) fn block(&mut self, statements: &'a [Stmt<'a>]) {
        let outer_locals = self.frame().to_destroy.len();
        statements.iter().for_each(|stmt| self.stmt(stmt));
        self.destroy_locals(outer_locals);
        self.frame().to_destroy.truncate(outer_locals);
    }

    fn if_else(
        &mut self,
        condition: &'a Expr<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
    ) {
        let mark = self.mark();
        let (other, is_foldable) = self.split(condition);
        let stores = self.frame().constant_stores.clone();
        self.stmt(then);
        let after_then = mem::replace(&mut self.state, other);
        otherwise.inspect(|stmt| self.stmt(stmt));
        if !is_foldable && after_then.possible == self.state.possible && otherwise.is_none() {
            // A store that only some threads make tells an optimiser nothing.
            self.frame().constant_stores = stores;
        }
        if is_foldable && (self.state.is_dead() || after_then.is_dead()) {
            self.frame().doubtful_jumps += 1;
        }
        self.meet(after_then);
        if mark.doubtful_jumps == self.frame().doubtful_jumps {
            self.regain(mark.certain);
        }
    }

    fn mark(&mut self) -> Mark {
        let &mut Frame {
            returns,
            doubtful_jumps,
            ..
        } = self.frame();
        Mark {
            certain: self.state.certain,
            returns,
            doubtful_jumps,
        }
    }

    /// Ends a loop or `switch`. What follows is as certain as what came before, unless an optimiser
    /// may find that it always returns.
    fn after_breakable(&mut self, mark: Mark) {
        let broken = self.frame().breaks.pop().unwrap_or_default();
        self.meet(broken.arrived);
        if mark.returns == self.frame().returns {
            self.frame().doubtful_jumps = mark.doubtful_jumps;
        }
        if mark.doubtful_jumps == self.frame().doubtful_jumps {
            self.regain(mark.certain);
        }
    }

    /// Keeps the path on which `condition` holds, and gives the other.
    pub(super) fn branch(&mut self, condition: &'a Expr<'a>) -> State {
        self.split(condition).0
    }

    /// As [`Self::branch`], and whether an optimiser may keep only one of the two paths.
    fn split(&mut self, condition: &'a Expr<'a>) -> (State, bool) {
        let (truth, meeting) = match condition.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => {
                let (other, is_foldable) = self.split(inner);
                return (mem::replace(&mut self.state, other), is_foldable);
            }
            ExprKind::TargetMeets(requirement) => (
                Err(Unknown::Runtime),
                survey::targets_meeting(self.context, requirement),
            ),
            _ => {
                let value = self.eval(condition);
                self.pay(value.owed);
                (value.truth(), None)
            }
        };
        let is_literal = matches!(condition.kind, ExprKind::Int(_));
        let is_trusted = is_literal || !self.frame().is_out_of_line;
        match truth {
            Ok(true) if is_trusted => return (State::default(), false),
            Ok(false) if is_trusted => return (mem::take(&mut self.state), false),
            _ => {}
        }
        let mut other = self.state.clone();
        self.steps += other.objects.len() as u64 / 8;
        for (state, outcome) in [(&mut self.state, true), (&mut other, false)] {
            if let Some(meeting) = meeting {
                state.possible &= if outcome { meeting } else { !meeting };
                state.certain &= state.possible;
            } else if truth == Err(Unknown::Foldable) || truth == Ok(!outcome) {
                state.certain = TargetSet::EMPTY;
            }
        }
        if truth == Err(Unknown::Runtime) {
            self.learn(condition, &mut other);
        }
        let is_foldable = truth != Err(Unknown::Runtime) && !other.is_dead();
        (other, is_foldable)
    }

    /// Narrows a local on both paths of a branch that compares it with a constant.
    fn learn(&mut self, condition: &Expr, other: &mut State) {
        let (op, tested, constant) = match condition.kind {
            ExprKind::Compare(
                op,
                tested,
                &Expr {
                    kind: ExprKind::Int(constant),
                    ..
                },
            ) => (op, tested, constant),
            ExprKind::Convert(tested) => (CompareOp::Ne, tested, 0),
            _ => (CompareOp::Ne, condition, 0),
        };
        let ExprKind::Load(&Expr {
            kind: ExprKind::Local(local),
            ty,
            ..
        }) = tested.kind
        else {
            return;
        };
        let Some(shape) = self.program.integer_shape(ty).filter(|_| !ty.is_volatile()) else {
            return;
        };
        let (address, size) = (self.local(local), self.size(ty));
        let known = self.load(&address, ty);
        for (state, outcome) in [(&mut self.state, true), (other, false)] {
            if let Some(narrower) = known.given(op, constant, outcome, shape) {
                state.store(&address, size, narrower);
            }
        }
    }

    fn jump(&mut self, exit: fn(&mut Self) -> Option<&mut Exit>) {
        let Some(Exit {
            arrived,
            outer_locals,
        }) = exit(self).map(mem::take)
        else {
            return;
        };
        self.destroy_locals(outer_locals);
        self.meet(arrived);
        let arrived = mem::take(&mut self.state);
        if let Some(exit) = exit(self) {
            *exit = Exit {
                arrived,
                outer_locals,
            };
        }
    }

    fn new_exit(&mut self) -> Exit {
        Exit {
            arrived: State::default(),
            outer_locals: self.frame().to_destroy.len(),
        }
    }

    fn declare(&mut self, local: LocalId, value: Option<&'a Expr<'a>>) {
        let place = self.fresh_local(local);
        value.inspect(|value| self.init(&place, value));
        self.destroy_with_block(local);
    }

    /// Unrolls while the condition is constant, and then repeats until nothing more changes.
    fn cycle(&mut self, stmt: &'a Stmt<'a>, cycle: &'a Loop<'a>) {
        let mark = self.mark();
        let counts = cycle
            .condition
            .is_some_and(|condition| !matches!(condition.kind, ExprKind::Int(_)));
        let limit = if self.is_risky_loop(stmt) {
            u32::MAX
        } else {
            HARMLESS_ITERATIONS
        };
        let exit = self.new_exit();
        self.frame().breaks.push(exit);
        let mut left = State::default();
        let mut is_unrolling = counts;
        for iteration in 0.. {
            let head = self.state.clone();
            let leaving = self.iteration(cycle);
            if self.state.is_dead() && !leaving.is_dead() && leaving.certain.is_empty() {
                self.frame().doubtful_jumps += 1;
            }
            if self.state.is_dead() || self.is_finished() || self.state == head {
                self.state = leaving;
                break;
            }
            // If a constant ends the loop, an optimiser that unrolls further knows more than we do.
            let is_counted = counts && leaving.certain.is_empty();
            is_unrolling &= leaving.is_dead() && iteration < limit && self.steps < UNHURRIED_STEPS;
            if !is_unrolling {
                let choice = if is_counted {
                    Unknown::Foldable
                } else {
                    Unknown::Runtime
                };
                self.meet_by(
                    head.clone(),
                    Merge {
                        widens: true,
                        ..Merge::new(choice)
                    },
                );
                if self.state == head {
                    self.state = leaving;
                    break;
                }
            }
            let next = mem::replace(&mut self.state, leaving);
            self.meet(left);
            left = mem::replace(&mut self.state, next);
        }
        self.meet(left);
        self.after_breakable(mark);
    }

    /// Goes round once, and gives the path on which the condition ends the loop.
    fn iteration(&mut self, cycle: &'a Loop<'a>) -> State {
        let test = |walk: &mut Self| {
            cycle
                .condition
                .map(|condition| walk.branch(condition))
                .unwrap_or_default()
        };
        let leaving = cycle.tests_first.then(|| test(self));
        let exit = self.new_exit();
        self.frame().continues.push(exit);
        self.stmt(cycle.body);
        let continued = self.frame().continues.pop().unwrap_or_default();
        self.meet(continued.arrived);
        cycle.step.inspect(|step| _ = self.eval(step));
        leaving.unwrap_or_else(|| test(self))
    }

    fn is_risky_loop(&mut self, stmt: &'a Stmt<'a>) -> bool {
        let function = self.frame().function;
        let key = survey::node_key(function, Node::Stmt(stmt));
        let survey = self.survey;
        let is_inside = |span: warplens_preprocess::Span| {
            stmt.span.start <= span.start && span.end <= stmt.span.end
        };
        *self.risky_loops.entry(key).or_insert_with(|| {
            let summary = &survey[function];
            summary
                .sites
                .iter()
                .any(|&site| is_inside(survey.sites[site].diagnostic.span))
                || summary
                    .calls
                    .iter()
                    .any(|edge| survey[edge.callee].is_risky && is_inside(edge.span))
        })
    }

    fn switch(&mut self, value: &'a Expr<'a>, body: &'a Stmt<'a>) {
        let mut value = self.eval(value);
        self.pay(value.owed);
        if self.frame().is_out_of_line {
            value = value.blurred();
        }
        let mark = self.mark();
        let mut labels = Vec::new();
        collect_cases(body, &mut labels);
        let is_matched = value.constant().is_some_and(|value| {
            labels
                .iter()
                .flatten()
                .any(|&(first, last)| (first..=last).contains(&value))
        });
        let mut entry = mem::take(&mut self.state);
        if value.constant().is_none() && value.unknown() == Unknown::Foldable {
            entry.certain = TargetSet::EMPTY;
            self.frame().doubtful_jumps += 1;
        }
        let exit = self.new_exit();
        self.frame().breaks.push(exit);
        self.frame().switches.push(Switch {
            value,
            entry,
            is_matched,
        });
        self.stmt(body);
        if !labels.contains(&None) {
            self.case(None);
        }
        self.frame().switches.pop();
        self.after_breakable(mark);
    }

    /// Passes a `case` with its values, or `default`.
    fn case(&mut self, values: Option<(i128, i128)>) {
        let Some(switch) = self.frame().switches.last() else {
            return;
        };
        let is_taken = match (values, &switch.value.kind) {
            (None, _) => !switch.is_matched,
            (Some((first, last)), &Kind::Range(low, high)) => first <= high && low <= last,
            _ => true,
        };
        if is_taken {
            let entry = switch.entry.clone();
            self.meet(entry);
        }
    }

    fn asm(&mut self, stmt: &'a Stmt<'a>, asm: &'a Asm<'a>) {
        let places: Vec<_> = asm
            .outputs
            .iter()
            .map(|output| self.eval(output.value))
            .collect();
        let mut inputs: Vec<_> = asm
            .inputs
            .iter()
            .map(|input| self.eval(input.value))
            .collect();
        for (output, place) in asm.outputs.iter().zip(&places) {
            if output.constraint.starts_with('+') {
                inputs.push(self.load(place, output.value.ty));
            }
        }
        let mut result = Value::RUNTIME;
        if asm.is_volatile || asm.clobbers_memory {
            self.forget_stores();
            self.assemble(Node::Stmt(stmt));
            inputs.into_iter().for_each(|input| self.consume(input));
        } else {
            result.owed = self.assemble_if_used(Node::Stmt(stmt));
            inputs
                .into_iter()
                .for_each(|input| result.owed |= self.state.lose(input));
        }
        for (output, place) in asm.outputs.iter().zip(&places) {
            self.assign(place, output.value.ty, result.clone());
        }
    }
}

/// The values of each label of a `switch`, with `None` for `default`.
fn collect_cases(stmt: &Stmt, labels: &mut Vec<Option<(i128, i128)>>) {
    match stmt.kind {
        StmtKind::Case(first, last) => labels.push(Some((first, last))),
        StmtKind::Default => labels.push(None),
        StmtKind::Switch(..) => {}
        _ => Node::Stmt(stmt).for_each_child(&mut |child| {
            if let Node::Stmt(child) = child {
                collect_cases(child, labels);
            }
        }),
    }
}
