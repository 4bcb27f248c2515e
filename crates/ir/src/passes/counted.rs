//! Unrolls innermost loops that count toward a bound, so that the loads of several iterations are in
//! flight together.
//!
//! A new loop runs that many iterations at once, without tests, while as many remain. The original
//! follows it and does the rest.

use super::Context;
use super::clone::Cloner;
use super::hoist::Writes;
use super::unroll::REQUESTED_BUDGET;
use crate::analysis::{Aliasing, Cfg, KnownBits, Loop, find_loops};
use crate::{
    Args, BinaryOp, Block, Builder, CastOp, Condition, Edge, Exit, Function, Op, Space, Type,
    Unroll, Value,
};

/// The most machine instructions in all copies, and the most copies. A loop whose count is not known
/// may be short, and then does not profit.
const KNOWN_COUNT: (usize, usize) = (200, 16);
const UNKNOWN_COUNT: (usize, usize) = (160, 4);
/// The machine instructions that a division takes.
const DIVISION_COST: usize = 24;

/// `for (counter = start; counter < bound; counter += step)`, or its like, with no other way out.
struct Counted {
    body: Loop,
    entry: Block,
    /// The index of the counter among the head's parameters.
    counter: usize,
    bound: Value,
    step: Value,
    /// How the counter compares with the bound while the loop goes on.
    stays: Condition,
    /// The counter's first value and the number of iterations, if they are constants.
    known: Option<(u64, u64)>,
}

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let (cfg, bits) = (Cfg::new(func), KnownBits::of_function(func));
    let (homes, aliasing) = (
        func.defining_blocks(),
        Aliasing::new(cx.module, &cx.decl.signature, func),
    );
    let plan = |body: Loop| {
        let counted = recognize(func, &cfg, &homes, body)?;
        let factor = factor(func, &aliasing, &counted)?;
        let stride = match counted.stays.greater {
            true => func
                .as_signed(counted.step)
                .filter(|&it| it < 0)?
                .unsigned_abs(),
            false => bits.max(func, counted.step),
        };
        let fits = stride.checked_mul(factor as u64)? < func.ty(counted.step).sign_bit();
        fits.then_some((counted, factor))
    };
    let loops: Vec<_> = find_loops(func, &cfg)
        .into_iter()
        .filter_map(plan)
        .collect();
    if loops.is_empty() {
        return false;
    }
    let mut cloner = Cloner::new(func);
    Builder::edit(func, |builder| {
        for (counted, factor) in &loops {
            unroll(builder, counted, *factor, &mut cloner);
        }
    });
    func.sort_blocks();
    true
}

/// How many iterations to run at once, if more than one.
fn factor(func: &Function, aliasing: &Aliasing, counted: &Counted) -> Option<usize> {
    let body = &counted.body;
    // Threads that split between the two loops would no longer meet at a convergent operation.
    if counted.known.is_none() && body.insts(func).any(|inst| func[inst].op.effects().pinned) {
        return None;
    }
    let trips = counted
        .known
        .map(|known| usize::try_from(known.1).unwrap_or(usize::MAX));
    let factor = match func[body.head()].unroll {
        Unroll::By(factor) => {
            Some(factor as usize).filter(|factor| factor * body.size(func) <= REQUESTED_BUDGET)?
        }
        _ if !waits_for_loads(func, aliasing, counted) => return None,
        _ => {
            let cost = body.insts(func).map(|inst| cost(func, inst)).sum::<usize>();
            let (budget, most) = if trips.is_some() {
                KNOWN_COUNT
            } else {
                UNKNOWN_COUNT
            };
            let most = (budget / cost.max(1)).min(most);
            // A divisor of the count leaves no rest.
            let divisor = (most / 2 + 1..=most).rfind(|&it| trips.is_some_and(|n| n % it == 0));
            divisor.unwrap_or(1 << most.checked_ilog2()?)
        }
    };
    Some(factor.min(trips.unwrap_or(factor))).filter(|&factor| factor > 1)
}

/// Whether the loop has a slow load that could start early.
fn waits_for_loads(func: &Function, aliasing: &Aliasing, counted: &Counted) -> bool {
    // Shared memory is quick, so overlapping its loads pays only where they also share an address.
    let is_slow = |load: Value| {
        func.as_const(counted.step).is_some()
            || func.ty(func[load].args[0]) != Type::Ptr(Space::Shared)
    };
    let writes = Writes::of(func, aliasing, &counted.body);
    (counted.body.insts(func)).any(|inst| writes.spare(func, aliasing, inst) && is_slow(inst))
}

/// About how many machine instructions one copy of an instruction takes.
fn cost(func: &Function, inst: Value) -> usize {
    let args = &func[inst].args;
    match func[inst].op {
        Op::PtrAdd if func.as_const(args[1]).is_some() => 0,
        Op::Extract(0) | Op::Cast(CastOp::Bits | CastOp::ZeroExtend | CastOp::SignExtend) => 0,
        // Most products are fused into a sum.
        Op::Binary(BinaryOp::FMul, _) => 0,
        Op::Binary(op, _) if op.is_division() && func.as_const(args[1]).is_none() => DIVISION_COST,
        Op::Call(_) | Op::CallIndirect(_) => REQUESTED_BUDGET,
        _ => 1,
    }
}

fn recognize(func: &Function, cfg: &Cfg, homes: &[Block], body: Loop) -> Option<Counted> {
    let head = &func[body.head()];
    let Exit::Branch(test, [yes, no]) = &head.exit else {
        return None;
    };
    let Op::Compare(condition) = func[*test].op else {
        return None;
    };
    let (left, right) = (func[*test].args[0], func[*test].args[1]);
    let stays = match (body.contains(yes.to), body.contains(no.to)) {
        (true, false) => condition,
        (false, true) => condition.negated(false),
        _ => return None,
    };
    let (stays, param, bound) = match head.params.contains(&left) {
        true => (stays, left, right),
        false => (stays.swapped(), right, left),
    };
    let counter = head.params.iter().position(|&found| found == param)?;
    let (&[_, latch], entry) = (cfg.preds(body.head()), body.entered_from(cfg)?) else {
        return None;
    };
    let Exit::Jump(entering) = &func[entry].exit else {
        return None;
    };
    let back = (func[latch].exit.edges().iter()).find(|edge| edge.to == body.head())?;
    let sum = func.as_binary(back.args[counter], BinaryOp::Add);
    let (a, b) = sum.filter(|&(a, b)| a == param || b == param)?;
    let step = if a == param { b } else { a };
    let is_fixed = |value: Value| !body.contains(homes[value.index()]);
    let is_simple = body.is_innermost(cfg)
        && !body.blocks[1..]
            .iter()
            .any(|&block| body.is_left_from(func, block));
    (is_simple && !stays.is_equality() && is_fixed(bound) && is_fixed(step)).then(|| Counted {
        known: known_count(func, stays, entering.args[counter], bound, step),
        body,
        entry,
        counter,
        bound,
        step,
        stays,
    })
}

fn known_count(
    func: &Function,
    stays: Condition,
    start: Value,
    bound: Value,
    step: Value,
) -> Option<(u64, u64)> {
    let ty = func.ty(bound);
    let number = |bits: u64| match stays.signed {
        true => i128::from(ty.signed(bits)),
        false => bits.into(),
    };
    let (first, step) = (func.as_const(start)?, i128::from(func.as_signed(step)?));
    let direction = if stays.less { 1 } else { -1 };
    let room =
        (number(func.as_const(bound)?) - number(first)) * direction + i128::from(stays.equal);
    let stride = u128::try_from(step * direction).ok().filter(|&it| it > 0)?;
    let trips = u64::try_from(u128::try_from(room).ok()?.div_ceil(stride)).ok()?;
    let last = number(first) + i128::from(trips) * step;
    (number(last as u64 & ty.mask()) == last).then_some((first, trips))
}

/// The value short of which the counter leaves room for `factor` iterations. Where the bound less
/// the further steps would overflow, there is no room.
fn limit(builder: &mut Builder, counted: &Counted, factor: usize) -> Value {
    let Counted {
        bound, step, stays, ..
    } = *counted;
    let ty = builder.ty(bound);
    let least = if stays.signed { ty.sign_bit() } else { 0 };
    let (end, nearer) = match (stays.less, stays.signed) {
        (true, true) => (least, BinaryOp::SMax),
        (true, false) => (least, BinaryOp::UMax),
        (false, true) => (!least, BinaryOp::SMin),
        (false, false) => (!least, BinaryOp::UMin),
    };
    let span = builder.binary_const(BinaryOp::Mul, step, factor as u64 - 1);
    let furthest = builder.binary_const(BinaryOp::Add, span, end);
    let safe = builder.binary(nearer, bound, furthest);
    builder.binary(BinaryOp::Sub, safe, span)
}

fn unroll(builder: &mut Builder, counted: &Counted, factor: usize, cloner: &mut Cloner) {
    let Counted {
        ref body,
        entry,
        counter,
        ..
    } = *counted;
    let head = body.head();
    let mut originals: Vec<_> = body
        .blocks
        .iter()
        .map(|&it| builder.func[it].clone())
        .collect();
    let inward = originals[0]
        .exit
        .edges()
        .iter()
        .find(|edge| body.contains(edge.to));
    originals[0].exit = inward.cloned().map_or(Exit::Unreachable, Exit::Jump);
    let request = std::mem::take(&mut originals[0].unroll);

    let test = builder.func.add_block();
    let copy_of = |copy: usize, index: usize| match copy == factor {
        true => test,
        false => Block::new(test.index() + 1 + copy * originals.len() + index),
    };
    for copy in 0..factor {
        for source in &originals {
            let block = builder.func.add_block();
            cloner.block(&mut builder.func, source, block, |to| {
                match body.blocks.binary_search(&to) {
                    Ok(index @ 1..) => copy_of(copy, index),
                    _ => copy_of(copy + 1, 0),
                }
            });
        }
    }
    let main = copy_of(0, 0);
    // ptxas may unroll further, unless the source gave the count.
    if let Unroll::By(_) = request {
        builder.func[main].unroll = Unroll::By(1);
    }
    builder.func[head].unroll = counted.known.map_or(Unroll::By(1), |_| Unroll::Fully);

    builder.block = entry;
    let step = builder.func.as_const(counted.step).unwrap_or(0);
    let ty = builder.ty(counted.bound);
    let rest_start = counted.known.map(|(first, trips)| {
        let done = trips - trips % factor as u64;
        builder.constant(ty, first.wrapping_add(done.wrapping_mul(step)))
    });
    let limit = rest_start.unwrap_or_else(|| limit(builder, counted, factor));
    let has_room = Condition {
        equal: false,
        ..counted.stays
    };
    let choose = |builder: &mut Builder, args: Args| {
        let has_room = builder.compare(has_room, args[counter], limit);
        let mut rest = args.clone();
        rest[counter] = rest_start.unwrap_or(args[counter]);
        let edges = [
            Edge { to: main, args },
            Edge {
                to: head,
                args: rest,
            },
        ];
        let block = builder.block;
        builder.func[block].exit = Exit::Branch(has_room, edges);
    };
    choose(builder, builder.func[entry].exit.edges()[0].args.clone());
    builder.block = test;
    let types: Vec<Type> = originals[0]
        .params
        .iter()
        .map(|&it| builder.ty(it))
        .collect();
    let params = types
        .into_iter()
        .map(|ty| builder.func.add_param(test, ty))
        .collect();
    choose(builder, params);
}
