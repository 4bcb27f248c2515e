//! Statements.

use rustc_hash::FxHashMap;
use warplens_ir::{Args, BinaryOp, Block, Condition, Op, Type, Unroll, Value};
use warplens_sema::hir::{self, Expr, ExprKind, LabelId, Node, Stmt, StmtKind};

use super::{Cleanup, JumpTarget, Lowered, Lowerer};
use crate::abi::{Scalar, Shape};

/// A `switch` with more cases than this is searched by halves.
const MAX_LINEAR_CASES: usize = 4;

/// The targets of jumps.
#[derive(Default)]
pub(super) struct Jumps {
    breaks: Vec<JumpTarget>,
    continues: Vec<JumpTarget>,
    switches: Vec<Switch>,
    /// Each label's block and the cleanups that are pending there.
    labels: FxHashMap<LabelId, (Block, usize)>,
    /// Each `goto`, with the block that it ends and the cleanups that were pending.
    gotos: Vec<(LabelId, Block, Vec<Cleanup>)>,
}

impl Jumps {
    /// How many loops and `switch` statements are open.
    pub fn depths(&self) -> [usize; 3] {
        [self.breaks.len(), self.continues.len(), self.switches.len()]
    }

    pub fn truncate(&mut self, [breaks, continues, switches]: [usize; 3]) {
        self.breaks.truncate(breaks);
        self.continues.truncate(continues);
        self.switches.truncate(switches);
    }
}

#[derive(Default)]
struct Switch {
    cases: Vec<Case>,
    default: Option<Block>,
}

#[derive(Clone, Copy)]
struct Case {
    first: i128,
    last: i128,
    block: Block,
}

/// Whether a jump from outside may lead into the statement.
fn has_label<'a>(stmt: &'a Stmt<'a>, cases_count: bool) -> bool {
    let cases_count = match stmt.kind {
        StmtKind::Label(_) => return true,
        StmtKind::Case(..) | StmtKind::Default => return cases_count,
        StmtKind::Switch(..) => false,
        _ => cases_count,
    };
    let mut found = false;
    Node::Stmt(stmt).for_each_child(&mut |child| {
        found = found || matches!(child, Node::Stmt(child) if has_label(child, cases_count));
    });
    found
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn scope(&mut self, statements: &'a [Stmt<'a>]) -> Lowered<()> {
        self.scoped(|this| statements.iter().try_for_each(|stmt| this.statement(stmt)))
    }

    /// A branch or a loop's body, which is a scope even without braces.
    fn substatement(&mut self, stmt: &'a Stmt<'a>) -> Lowered<()> {
        self.scope(std::slice::from_ref(stmt))
    }

    pub(super) fn statement(&mut self, stmt: &'a Stmt<'a>) -> Lowered<()> {
        if !self.is_reached() && !has_label(stmt, true) {
            return Ok(());
        }
        self.or_gap(stmt, |this| this.reached_statement(stmt))
    }

    fn reached_statement(&mut self, stmt: &'a Stmt<'a>) -> Lowered<()> {
        self.within(Node::Stmt(stmt), |this| match stmt.kind {
            StmtKind::Block(statements) => this.scope(statements),
            StmtKind::Declare(id, value) => this.declare(id, value),
            StmtKind::Expr(expr) => this.full(|this| this.discard(expr)),
            StmtKind::Init(place, value) => this.full(|this| this.initialize_part(place, value)),
            StmtKind::SetVtables(object, record) => this.set_vtables(object, record),
            StmtKind::If(condition, then, otherwise) => this.if_else(condition, then, otherwise),
            StmtKind::Loop(cycle) => this.cycle(cycle),
            StmtKind::Switch(value, body) => this.switch(value, body),
            StmtKind::Case(..) | StmtKind::Default | StmtKind::Label(_) => this.label(stmt.kind),
            StmtKind::Goto(label) => {
                this.jumps
                    .gotos
                    .push((label, this.b.block, this.cleanups.clone()));
                this.abandon_block();
                Ok(())
            }
            StmtKind::Break => this.leave(this.jumps.breaks.last().copied(), &[]),
            StmtKind::Continue => this.leave(this.jumps.continues.last().copied(), &[]),
            StmtKind::Return(value) => this.give_back(value),
            StmtKind::Asm(asm) => this.full(|this| this.asm(asm)),
            StmtKind::Unknown(problem) => Err(this.program[problem].message.clone()),
        })
    }

    fn declare(&mut self, id: hir::LocalId, value: Option<&'a Expr<'a>>) -> Lowered<()> {
        let (place, ty) = (self.local(id)?, self.tree.locals[id.0 as usize].ty);
        // Otherwise whatever is left unset would carry its value round an enclosing loop.
        if !self.jumps.continues.is_empty()
            && (value.is_none() || self.shape(ty)? == Shape::Aggregate)
        {
            self.b.push(Op::Forget, Type::Void, &[place.pointer]);
        }
        if let Some(value) = value {
            self.full(|this| this.initialize(place, value))?;
        }
        if value.is_some() && self.promises_restrict(id) {
            let pointer = self.b.load(Type::PTR, place.pointer, place.access);
            let pointer = self.b.push(Op::Restrict, Type::PTR, &[pointer]);
            self.b.store(place.pointer, pointer, place.access);
        }
        if self.tree.result != Some(id) {
            self.destroy_later(place, ty, true);
        }
        Ok(())
    }

    /// Whether a local is a `restrict` pointer of the outermost block, which runs once in each call.
    fn promises_restrict(&self, id: hir::LocalId) -> bool {
        let ty = self.tree.locals[id.0 as usize].ty;
        let declares = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Declare(own, _) if own == id);
        let outermost = match self.tree.statements {
            [
                Stmt {
                    kind: StmtKind::Block(statements),
                    ..
                },
            ] => statements,
            statements => statements,
        };
        ty.qualifiers().contains(hir::Qualifiers::RESTRICT)
            && !(ty.is_volatile() || self.is_sketch())
            && self.scalar(ty).is_ok_and(|scalar| scalar.ty() == Type::PTR)
            && outermost.iter().any(declares)
    }

    fn give_back(&mut self, value: Option<&'a Expr<'a>>) -> Lowered<()> {
        let types: Vec<Type> = self.b.func[self.exit]
            .params
            .iter()
            .map(|&param| self.b.ty(param))
            .collect();
        let mut result = self.full(|this| match (value, this.result_place) {
            (Some(_), Some(_)) if this.tree.result.is_some() => Ok(Args::new()),
            (Some(value), Some(place)) => this.initialize(place, value).map(|()| Args::new()),
            (Some(value), _) if this.shape(this.result_type)? != Shape::Void => this.passed(value),
            _ => value
                .map_or(Ok(()), |value| this.discard(value))
                .map(|()| Args::new()),
        })?;
        if value.is_none() {
            result = types.into_iter().map(|ty| self.b.undef(ty)).collect();
        }
        self.leave(
            Some(JumpTarget {
                block: self.exit,
                cleanups: 0,
            }),
            &result,
        )
    }

    fn leave(&mut self, target: Option<JumpTarget>, args: &[Value]) -> Lowered<()> {
        let target = target.ok_or("there is no loop or `switch` to leave here")?;
        self.unwind(target.cleanups)?;
        self.jump(target.block, args);
        self.abandon_block();
        Ok(())
    }

    /// Branches on a condition that is a full-expression.
    fn test(&mut self, condition: &'a Expr<'a>, if_true: Block, if_false: Block) -> Lowered<()> {
        if !self.may_leave_temporaries(condition) {
            return self.branch_on(condition, if_true, if_false);
        }
        let truth = self.full(|this| this.single(condition))?;
        self.branch(truth, if_true, if_false);
        Ok(())
    }

    fn may_leave_temporaries(&self, expr: &'a Expr<'a>) -> bool {
        let mut found = self.destructor(expr.ty).is_some()
            && (!expr.is_place() || matches!(expr.kind, ExprKind::Temporary { .. }));
        Node::Expr(expr).for_each_child(&mut |child| {
            found =
                found || matches!(child, Node::Expr(child) if self.may_leave_temporaries(child));
        });
        found
    }

    fn if_else(
        &mut self,
        condition: &'a Expr<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
    ) -> Lowered<()> {
        let [yes, after] = self.new_blocks();
        let no = if otherwise.is_some() {
            self.b.func.add_block()
        } else {
            after
        };
        self.test(condition, yes, no)?;
        for (block, arm) in [(yes, then)]
            .into_iter()
            .chain(otherwise.map(|arm| (no, arm)))
        {
            self.b.block = block;
            self.substatement(arm)?;
            self.jump(after, &[]);
        }
        self.b.block = after;
        Ok(())
    }

    fn cycle(&mut self, cycle: &'a hir::Loop<'a>) -> Lowered<()> {
        let [head, body, latch, after] = self.new_blocks();
        self.b.func[head].unroll = match cycle.unroll {
            hir::Unroll::Unspecified => Unroll::Unspecified,
            hir::Unroll::Full => Unroll::Fully,
            hir::Unroll::Count(count) => Unroll::By(count.max(1)),
        };
        self.jump(head, &[]);
        self.b.block = head;
        // A loop that is entered only through a label still comes round to its head.
        self.mark_reached(head);
        match cycle.condition.filter(|_| cycle.tests_first) {
            Some(condition) => self.test(condition, body, after)?,
            None => self.jump(body, &[]),
        }
        let cleanups = self.cleanups.len();
        self.jumps.breaks.push(JumpTarget {
            block: after,
            cleanups,
        });
        self.jumps.continues.push(JumpTarget {
            block: latch,
            cleanups,
        });
        self.b.block = body;
        self.substatement(cycle.body)?;
        self.jump(latch, &[]);
        self.jumps.breaks.pop();
        self.jumps.continues.pop();
        self.b.block = latch;
        if let Some(step) = cycle.step {
            self.full(|this| this.discard(step))?;
        }
        match cycle.condition.filter(|_| !cycle.tests_first) {
            Some(condition) => self.test(condition, head, after)?,
            None => self.jump(head, &[]),
        }
        self.b.block = after;
        Ok(())
    }

    fn switch(&mut self, value: &'a Expr<'a>, body: &'a Stmt<'a>) -> Lowered<()> {
        let Scalar::Int { signed, .. } = self.scalar(value.ty)? else {
            return Err(format!(
                "a `switch` on `{}` is not supported",
                self.program.describe_type(value.ty)
            ));
        };
        let value = self.full(|this| this.single(value))?;
        let (dispatch, [after]) = (self.b.block, self.new_blocks());
        self.jumps.breaks.push(JumpTarget {
            block: after,
            cleanups: self.cleanups.len(),
        });
        self.jumps.switches.push(Switch::default());
        self.abandon_block();
        self.substatement(body)?;
        self.jump(after, &[]);
        self.jumps.breaks.pop();
        let Switch { mut cases, default } = self.jumps.switches.pop().unwrap_or_default();
        cases.sort_by_key(|case| case.first);
        cases.dedup_by(|next, run| {
            let continues_run = next.block == run.block && next.first == run.last + 1;
            run.last = if continues_run { next.last } else { run.last };
            continues_run
        });
        self.b.block = dispatch;
        self.dispatch(value, signed, &cases, default.unwrap_or(after));
        self.b.block = after;
        Ok(())
    }

    fn dispatch(&mut self, value: Value, signed: bool, cases: &[Case], default: Block) {
        if cases.len() > MAX_LINEAR_CASES {
            let ((lower, upper), blocks) =
                (cases.split_at(cases.len() / 2), self.new_blocks::<2>());
            let is_lower = self.b.compare_const(
                Condition::LT.with_sign(signed),
                value,
                upper[0].first as u64,
            );
            self.branch(is_lower, blocks[0], blocks[1]);
            for (block, half) in blocks.into_iter().zip([lower, upper]) {
                self.b.block = block;
                self.dispatch(value, signed, half, default);
            }
            return;
        }
        for &Case { first, last, block } in cases {
            let matches = if first == last {
                self.b.compare_const(Condition::EQ, value, first as u64)
            } else {
                let distance = self.b.binary_const(BinaryOp::Sub, value, first as u64);
                self.b
                    .compare_const(Condition::LE, distance, (last - first) as u64)
            };
            let [next] = self.new_blocks();
            self.branch(matches, block, next);
            self.b.block = next;
        }
        self.jump(default, &[]);
    }

    fn label(&mut self, kind: StmtKind) -> Lowered<()> {
        // Cases that follow each other share a block.
        let latest = self
            .jumps
            .switches
            .last()
            .and_then(|switch| switch.cases.last());
        if latest.is_none_or(|case| case.block != self.b.block)
            || !self.b.func[self.b.block].insts.is_empty()
        {
            let [block] = self.new_blocks();
            self.jump(block, &[]);
            self.b.block = block;
            self.mark_reached(block);
        }
        let block = self.b.block;
        match (kind, self.jumps.switches.last_mut()) {
            (StmtKind::Label(label), _) => {
                _ = self
                    .jumps
                    .labels
                    .insert(label, (block, self.cleanups.len()))
            }
            (StmtKind::Case(&(first, last)), Some(switch)) if first <= last => {
                switch.cases.push(Case { first, last, block })
            }
            (StmtKind::Default, Some(switch)) => switch.default = Some(block),
            (_, Some(_)) => {}
            (_, None) => return Err("this label is not within a `switch`".into()),
        }
        Ok(())
    }

    /// Completes each `goto`. No jump may enter the lifetime of an object with a destructor, so the
    /// label's cleanups are the first of the `goto`'s.
    pub(super) fn resolve_gotos(&mut self) -> Lowered<()> {
        for (label, from, pending) in std::mem::take(&mut self.jumps.gotos) {
            let target = self
                .jumps
                .labels
                .get(&label)
                .ok_or("a `goto` leads to a label that is not defined")?;
            let target = JumpTarget {
                block: target.0,
                cleanups: target.1,
            };
            (self.b.block, self.cleanups) = (from, pending);
            self.leave(Some(target), &[])?;
        }
        self.cleanups.clear();
        Ok(())
    }
}
