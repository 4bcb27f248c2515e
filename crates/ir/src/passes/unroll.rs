//! Loop unrolling.
//!
//! Trip counts come from running the loop's exit tests on constants, which also covers counters
//! that shift, and pointers that walk an array. Every copy keeps its tests, so unrolling is right
//! whatever else leaves the loop, and folding removes those that are decided.

use rustc_hash::FxHashMap;

use super::Context;
use super::clone::{Cloner, with_results};
use crate::analysis::{Cfg, Loop, find_loops};
use crate::{Access, BinaryOp, Block, Builder, Exit, Function, Op, Unroll, Value, Wrap, constant};

/// Limits on the instructions in all copies: by default, where unrolling may free a local array
/// from memory, and where the source asks for it.
const DEFAULT_BUDGET: usize = 400;
const LOCAL_ARRAY_BUDGET: usize = 6_000;
const REQUESTED_BUDGET: usize = 200_000;
const MAX_TRIPS: usize = 4096;
/// No loop is unrolled in a function of more instructions.
const MAX_FUNCTION: usize = 1_000_000;
const MAX_TEST_DEPTH: usize = 12;

struct Job {
    body: Loop,
    /// Counting the original.
    copies: usize,
    /// Whether the last copy leads back to the first.
    repeats: bool,
}

/// Replaces loops that have a constant trip count by their iterations.
pub(super) fn fully(_: Context, func: &mut Function) -> bool {
    apply(func, |func, cfg, body| {
        let (budget, max_trips) = match func[body.head()].unroll {
            Unroll::Fully => (REQUESTED_BUDGET, MAX_TRIPS),
            Unroll::By(count) => (REQUESTED_BUDGET, count as usize),
            Unroll::Unspecified if indexes_slot(func, body) => (LOCAL_ARRAY_BUDGET, MAX_TRIPS),
            Unroll::Unspecified => (DEFAULT_BUDGET, MAX_TRIPS),
        };
        let limit = (budget / body.size(func)).clamp(1, max_trips.clamp(1, MAX_TRIPS));
        Some((count_trips(func, cfg, body, limit)? + 1, false))
    })
}

/// Carries out `#pragma unroll N` on the loops that remain.
pub(super) fn partially(_: Context, func: &mut Function) -> bool {
    let mut changed = false;
    while apply(func, |func, _, body| match func[body.head()].unroll {
        Unroll::By(count) if count > 1 && count as usize * body.size(func) <= REQUESTED_BUDGET => {
            Some((count as usize, true))
        }
        _ => None,
    }) {
        changed = true;
    }
    changed
}

/// Unrolls the innermost loops for which `decide` gives a job's `copies` and `repeats`.
fn apply(
    func: &mut Function,
    decide: impl Fn(&Function, &Cfg, &Loop) -> Option<(usize, bool)>,
) -> bool {
    if func.blocks.len() == 1 {
        return false;
    }
    let cfg = Cfg::new(func);
    let mut size = func.size();
    let mut owners = vec![None; func.blocks.len()];
    let mut jobs = Vec::new();
    for body in find_loops(func, &cfg) {
        if size > MAX_FUNCTION
            || body
                .blocks
                .iter()
                .any(|block| owners[block.index()].is_some())
        {
            continue;
        }
        let Some((copies, repeats)) = decide(func, &cfg, &body) else {
            continue;
        };
        size += copies * body.size(func);
        body.blocks
            .iter()
            .for_each(|block| owners[block.index()] = Some(jobs.len()));
        jobs.push(Job {
            body,
            copies,
            repeats,
        });
    }
    if jobs.is_empty() {
        return false;
    }
    demote_escaping_values(func, &owners);
    let mut cloner = Cloner::new(func);
    jobs.iter()
        .for_each(|job| replicate(func, job, &mut cloner));
    func.sort_blocks();
    true
}

/// Whether the loop computes an address within a stack slot from something that varies.
fn indexes_slot(func: &Function, body: &Loop) -> bool {
    let is_slot = |mut pointer: Value| {
        for _ in 0..MAX_TEST_DEPTH {
            if func[pointer].op == Op::PtrAdd {
                pointer = func[pointer].args[0];
            }
        }
        matches!(func[pointer].op, Op::Slot(_))
    };
    let mut insts = body.blocks.iter().flat_map(|&block| &func[block].insts);
    let walks_pointer = func[body.head()]
        .params
        .iter()
        .any(|&param| func.ty(param).space().is_some());
    let compares_slot = |inst: Value| {
        matches!(func[inst].op, Op::Compare(_)) && func[inst].args.iter().any(|&arg| is_slot(arg))
    };
    insts.any(|&inst| {
        let varies = func[inst].op == Op::PtrAdd && func.as_const(func[inst].args[1]).is_none();
        varies && is_slot(inst) || walks_pointer && compares_slot(inst)
    })
}

/// A value during one iteration: a constant, or a constant away from a value that is fixed.
#[derive(Clone, Copy, PartialEq)]
struct Symbolic {
    base: Option<Value>,
    bits: u64,
    /// The sum is known not to overflow.
    exact: bool,
}

struct Iteration<'a> {
    func: &'a Function,
    known: FxHashMap<Value, Option<Symbolic>>,
}

impl Iteration<'_> {
    /// `None` for whatever depends on something that is unknown and may vary.
    fn evaluate(&mut self, value: Value, depth: usize) -> Option<Symbolic> {
        if let Some(bits) = self.func.as_const(value) {
            return Some(Symbolic {
                base: None,
                bits,
                exact: true,
            });
        }
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        let result = (depth < MAX_TEST_DEPTH)
            .then(|| self.compute(value, depth))
            .flatten();
        self.known.insert(value, result);
        result
    }

    fn compute(&mut self, value: Value, depth: usize) -> Option<Symbolic> {
        let inst = &self.func[value];
        if !matches!(inst.op, Op::Binary(..)) && !inst.op.is_speculable() {
            return None;
        }
        let args = inst.args.iter().map(|&arg| self.evaluate(arg, depth + 1));
        let args: smallvec::SmallVec<[Option<Symbolic>; 3]> = args.collect();
        let number = |bits| {
            Some(Symbolic {
                base: None,
                bits,
                exact: true,
            })
        };
        let from = self.func.ty(inst.args[0]);
        match (inst.op, &args[..]) {
            (Op::Binary(BinaryOp::And, _), _) if args.contains(&number(0)) => number(0),
            (Op::Binary(BinaryOp::Or, _), _) if args.contains(&number(from.mask())) => {
                number(from.mask())
            }
            (Op::PtrAdd | Op::Binary(BinaryOp::Add, _), &[Some(a), Some(b)])
                if a.base.is_some() && b.base.is_none() =>
            {
                let sum = from.signed(a.bits).checked_add(from.signed(b.bits))?;
                let exact = a.exact && !matches!(inst.op, Op::Binary(_, Wrap::Wraps));
                let fits = from.signed(sum as u64) == sum;
                fits.then_some(Symbolic {
                    bits: sum as u64 & from.mask(),
                    exact,
                    ..a
                })
            }
            (Op::Compare(condition), &[Some(a), Some(b)])
                if a.base.is_some() && a.base == b.base =>
            {
                let ordered = a.exact && b.exact && (condition.signed || from.space().is_some());
                let outcome = from.signed(a.bits).cmp(&from.signed(b.bits));
                (ordered || condition.is_equality()).then_some(())?;
                number(condition.accepts(Some(outcome)).into())
            }
            // Floats are left out: whether they are fused or flushed is decided later.
            _ if from.is_float() => None,
            _ => {
                let mut bits = [0; 3];
                for (bits, arg) in bits.iter_mut().zip(&args) {
                    *bits = arg.filter(|arg| arg.base.is_none())?.bits;
                }
                number(constant::evaluate(inst.op, inst.ty, from, bits)?)
            }
        }
    }
}

/// How often at most the loop's back edges are taken, if that is `limit` or less.
fn count_trips(func: &Function, cfg: &Cfg, body: &Loop, limit: usize) -> Option<usize> {
    let head = body.head();
    let edge_from = |block: Block| func[block].exit.edges().iter().find(|edge| edge.to == head);
    let entry = edge_from(body.entered_from(cfg)?)?;
    let latches: Vec<Block> = cfg
        .preds(head)
        .iter()
        .copied()
        .filter(|&pred| body.contains(pred))
        .collect();
    // Each test that every iteration passes, with the outcome that leaves the loop.
    let tests: Vec<(Value, u64)> = (body.blocks.iter())
        .filter(|&&block| latches.iter().all(|&latch| cfg.dominates(block, latch)))
        .filter_map(|&block| match &func[block].exit {
            Exit::Branch(condition, [yes, no]) if body.contains(yes.to) != body.contains(no.to) => {
                Some((*condition, u64::from(body.contains(no.to))))
            }
            _ => None,
        })
        .collect();
    let start = |arg: Value| match func[arg].op {
        Op::Const(bits) => Symbolic {
            base: None,
            bits,
            exact: true,
        },
        Op::PtrAdd | Op::Binary(BinaryOp::Add, Wrap::NoSignedWrap)
            if let Some(bits) = func.as_const(func[arg].args[1]) =>
        {
            Symbolic {
                base: Some(func[arg].args[0]),
                bits,
                exact: true,
            }
        }
        _ => Symbolic {
            base: Some(arg),
            bits: 0,
            exact: true,
        },
    };
    let mut state: Vec<Option<Symbolic>> = entry.args.iter().map(|&arg| Some(start(arg))).collect();
    // What the first values are measured from is defined outside the loop, and so is fixed.
    let bases = state
        .iter()
        .filter_map(|first| first.and_then(|first| first.base));
    let fixed: Vec<_> = bases
        .map(|base| {
            (
                base,
                Some(Symbolic {
                    base: Some(base),
                    bits: 0,
                    exact: true,
                }),
            )
        })
        .collect();
    let mut iteration = Iteration {
        func,
        known: FxHashMap::default(),
    };
    for trips in 0..=limit {
        iteration.known.clear();
        iteration.known.extend(fixed.iter().copied());
        iteration
            .known
            .extend(func[head].params.iter().copied().zip(state.iter().copied()));
        let mut undecided = true;
        for &(condition, leaves) in &tests {
            match iteration.evaluate(condition, 0) {
                Some(outcome) if outcome.base.is_some() => {}
                Some(outcome) if outcome.bits == leaves => return Some(trips),
                Some(_) => undecided = false,
                None => undecided &= !has_decided_operand(&mut iteration, condition),
            }
        }
        if undecided {
            return None;
        }
        for (index, next) in state
            .iter_mut()
            .enumerate()
            .filter(|(_, next)| next.is_some())
        {
            let edges = latches.iter().flat_map(|&latch| func[latch].exit.edges());
            let mut values = (edges.filter(|edge| edge.to == head))
                .map(|edge| iteration.evaluate(edge.args[index], 0));
            let first = values.next().flatten();
            *next = first.filter(|_| values.all(|value| value == first));
        }
    }
    None
}

/// Whether a test such as `i < 4 && found[i]` may yet be decided by one of its sides.
fn has_decided_operand(iteration: &mut Iteration, condition: Value) -> bool {
    let inst = &iteration.func[condition];
    matches!(inst.op, Op::Binary(BinaryOp::And | BinaryOp::Or, _))
        && inst
            .args
            .iter()
            .any(|&arg| iteration.evaluate(arg, 0).is_some())
}

/// Passes through a stack slot each value that a chosen loop defines and other code uses. After
/// copying, promotion rebuilds the SSA form for them.
fn demote_escaping_values(func: &mut Function, owners: &[Option<usize>]) {
    let homes = func.defining_blocks();
    let mut slots: FxHashMap<Value, Value> = FxHashMap::default();
    let access = Access::aligned(8);
    Builder::edit(func, |builder| {
        for block in builder.func.block_ids() {
            builder.block = block;
            let mut reload = |builder: &mut Builder, value: Value| {
                let owner = owners[homes[value.index()].index()];
                if owner.is_none() || owner == owners[block.index()] {
                    return value;
                }
                let slot = *slots
                    .entry(value)
                    .or_insert_with(|| builder.func.add_slot(8, 8));
                builder.load(builder.ty(value), slot, access)
            };
            for inst in std::mem::take(&mut builder.func[block].insts) {
                for index in 0..builder.func[inst].args.len() {
                    builder.func[inst].args[index] =
                        reload(builder, builder.func[inst].args[index]);
                }
                builder.place(inst);
            }
            let mut exit = std::mem::take(&mut builder.func[block].exit);
            exit.map_uses(|value| reload(builder, value));
            builder.func[block].exit = exit;
        }
        for block in builder
            .func
            .block_ids()
            .filter(|block| owners[block.index()].is_some())
        {
            builder.block = block;
            let defined = builder.func[block]
                .insts
                .iter()
                .flat_map(|&inst| builder.func.results(inst));
            let defined: Vec<Value> = builder.func[block]
                .params
                .iter()
                .copied()
                .chain(defined)
                .collect();
            for value in defined {
                if let Some(&slot) = slots.get(&value) {
                    builder.store(slot, value, access);
                }
            }
        }
    });
}

fn replicate(func: &mut Function, job: &Job, cloner: &mut Cloner) {
    let (blocks, head) = (&job.body.blocks, job.body.head());
    func[head].unroll = if job.repeats {
        Unroll::By(1)
    } else {
        Unroll::Unspecified
    };
    let first_new = func.blocks.len();
    for _ in 0..(job.copies - 1) * blocks.len() {
        func.add_block();
    }
    let after_last = if job.repeats { head } else { func.add_block() };
    if !job.repeats {
        for param in func[head].params.clone() {
            func.add_param(after_last, func.ty(param));
        }
    }
    let block_of = |copy: usize, index: usize| match copy {
        0 => blocks[index],
        _ if copy == job.copies => after_last,
        _ => Block::new(first_new + (copy - 1) * blocks.len() + index),
    };
    let successor = |copy: usize, to: Block| match blocks.binary_search(&to) {
        Ok(0) => block_of(copy + 1, 0),
        Ok(index) => block_of(copy, index),
        Err(_) => to,
    };
    let originals: Vec<_> = blocks.iter().map(|&block| func[block].clone()).collect();
    let mut scratch = Vec::new();
    for copy in 1..job.copies {
        for (index, source) in originals.iter().enumerate() {
            let block = block_of(copy, index);
            if index > 0 {
                func[block].unroll = source.unroll;
            }
            for &param in &source.params {
                cloner.rename(param, func.add_param(block, func.ty(param)));
            }
            for &inst in &source.insts {
                with_results(func, inst).clone_into(&mut scratch);
                cloner.inst(func, block, inst, &scratch);
            }
            cloner.exit(func, block, source, |to| successor(copy, to));
        }
    }
    for &block in blocks {
        func[block]
            .exit
            .edges_mut()
            .iter_mut()
            .for_each(|edge| edge.to = successor(0, edge.to));
    }
}
