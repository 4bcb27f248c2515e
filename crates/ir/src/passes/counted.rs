//! Unrolls loops that count up to a bound which is known only at run time, so that the loads of
//! several iterations are in flight together.
//!
//! A new loop runs that many iterations at once, without tests, while as many remain. The original
//! follows it and does the rest.

use super::Context;
use super::clone::Cloner;
use super::hoist::Writes;
use super::unroll::REQUESTED_BUDGET;
use crate::analysis::{Aliasing, Cfg, KnownBits, Loop, find_loops};
use crate::{
    BinaryOp, Block, Builder, Condition, Edge, Exit, Function, Op, Space, Type, Unroll, Value,
};

const DEFAULT_FACTOR: u32 = 4;
/// A longer body keeps the memory system busy enough as it is.
const MAX_BODY: usize = 40;

/// `for (; counter < bound; counter += step)`, with no other way out.
struct Counted {
    body: Loop,
    entry: Block,
    /// The index of the counter among the head's parameters.
    counter: usize,
    bound: Value,
    step: Value,
    signed: bool,
    factor: u32,
}

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let (cfg, bits, homes) = (
        Cfg::new(func),
        KnownBits::of_function(func),
        func.defining_blocks(),
    );
    let aliasing = Aliasing::new(cx.module, &cx.routine.signature, func);
    let recognize = |body: Loop| {
        let mut counted = recognize(func, &cfg, &homes, body)?;
        let factor = factor(func, &cfg, &aliasing, &counted)?;
        counted.factor = factor;
        let span = bits.max(func, counted.step).checked_mul(factor.into())?;
        (span < func.ty(counted.step).sign_bit()).then_some(counted)
    };
    let loops: Vec<Counted> = find_loops(func, &cfg)
        .into_iter()
        .filter_map(recognize)
        .collect();
    if loops.is_empty() {
        return false;
    }
    let mut cloner = Cloner::new(func);
    Builder::edit(func, |builder| {
        loops
            .iter()
            .for_each(|counted| unroll(builder, counted, &mut cloner))
    });
    func.sort_blocks();
    true
}

/// How many iterations to run at once, if the loop is innermost and worth it. Threads that split
/// between the two loops would no longer meet at a convergent operation, so there must be none.
fn factor(func: &Function, cfg: &Cfg, aliasing: &Aliasing, counted: &Counted) -> Option<u32> {
    let body = &counted.body;
    // Shared memory is quick, so overlapping its loads pays only where they also share an address.
    let is_slow = |load: Value| {
        func.as_const(counted.step).is_some()
            || func.ty(func[load].args[0]) != Type::Ptr(Space::Shared)
    };
    let size = body.size(func);
    // A load that a store may change cannot start early.
    let reads = || {
        let writes = Writes::of(func, aliasing, body);
        body.insts(func)
            .any(|inst| writes.spare(func, aliasing, inst) && is_slow(inst))
    };
    let is_light = || {
        body.insts(func)
            .all(|inst| !matches!(func[inst].op, Op::Binary(op, _) if op.is_division()))
    };
    let factor = match func[body.head()].unroll {
        Unroll::By(factor) => {
            (factor > 1 && factor as usize * size <= REQUESTED_BUDGET).then_some(factor)?
        }
        _ => (size <= MAX_BODY && reads() && is_light()).then_some(DEFAULT_FACTOR)?,
    };
    let is_simple = body.blocks[1..]
        .iter()
        .all(|&block| !cfg.is_reentered(block) && !body.is_left_from(func, block));
    (is_simple && body.insts(func).all(|inst| !func[inst].op.effects().pinned)).then_some(factor)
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
    let (stays, param, bound) = if stays.greater {
        (stays.swapped(), right, left)
    } else {
        (stays, left, right)
    };
    let counter = head.params.iter().position(|&found| found == param)?;
    let (&[_, latch], entry) = (cfg.preds(body.head()), body.entered_from(cfg)?) else {
        return None;
    };
    let next = func[latch]
        .exit
        .edges()
        .iter()
        .find(|edge| edge.to == body.head())?
        .args[counter];
    let (a, b) = func
        .as_binary(next, BinaryOp::Add)
        .filter(|&(a, b)| a == param || b == param)?;
    let step = if a == param { b } else { a };
    let is_fixed = |value: Value| !body.contains(homes[value.index()]);
    let fits = stays.less && !stays.greater && is_fixed(bound) && is_fixed(step);
    (fits && matches!(func[entry].exit, Exit::Jump(_))).then_some(Counted {
        body,
        entry,
        counter,
        bound,
        step,
        signed: stays.signed,
        factor: 1,
    })
}

fn unroll(builder: &mut Builder, counted: &Counted, cloner: &mut Cloner) {
    let Counted {
        body,
        entry,
        counter,
        bound,
        step,
        signed,
        factor,
    } = counted;
    let (head, ty) = (body.head(), builder.ty(*bound));
    let mut originals: Vec<_> = body
        .blocks
        .iter()
        .map(|&block| builder.func[block].clone())
        .collect();
    let inward = originals[0]
        .exit
        .edges()
        .iter()
        .find(|edge| body.contains(edge.to))
        .cloned();
    originals[0].exit = inward.map_or(Exit::Unreachable, Exit::Jump);
    originals[0].unroll = Unroll::Unspecified;
    builder.func[head].unroll = Unroll::By(1);

    // The bound less the further steps, or the least number where that would overflow.
    builder.block = *entry;
    let span = builder.binary_const(BinaryOp::Mul, *step, u64::from(factor - 1));
    let least = builder.binary_const(BinaryOp::Add, span, if *signed { ty.sign_bit() } else { 0 });
    let raised = builder.binary(
        if *signed {
            BinaryOp::SMax
        } else {
            BinaryOp::UMax
        },
        *bound,
        least,
    );
    let limit = builder.binary(BinaryOp::Sub, raised, span);

    let main = builder.func.add_block();
    builder.func[main].unroll = Unroll::By(1);
    builder.func[*entry].exit.edges_mut()[0].to = main;
    let args: crate::Args = originals[0]
        .params
        .iter()
        .map(|&param| builder.func.add_param(main, builder.func.ty(param)))
        .collect();
    let first = builder.func.blocks.len();
    let copy_of = |copy: u32, index: usize| match copy == *factor {
        true => main,
        false => Block::new(first + copy as usize * originals.len() + index),
    };
    builder.block = main;
    let has_room = builder.compare(Condition::LT.with_sign(*signed), args[*counter], limit);
    builder.func[main].exit = Exit::Branch(
        has_room,
        [copy_of(0, 0), head].map(|to| Edge {
            to,
            args: args.clone(),
        }),
    );
    for copy in 0..*factor {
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
}
