//! Loop unrolling. Every copy keeps its tests, so unrolling is right whatever else leaves the loop,
//! and folding removes those that are decided.

use super::Context;
use super::clone::{Cloner, demote_escaping_values};
use super::hoist::give_loops_preheaders;
use crate::analysis::{Cfg, Loop, count_trips, find_loops};
use crate::{Block, Function, Op, Unroll, Value};

/// Limits on the instructions in all copies: by default, where unrolling may free a local array
/// from memory, and where the source asks for it.
const DEFAULT_BUDGET: usize = 400;
const LOCAL_ARRAY_BUDGET: usize = 6_000;
pub(super) const REQUESTED_BUDGET: usize = 200_000;
/// For a bare `#pragma unroll` that frees no array. More would only overflow the instruction cache.
const HINTED_BUDGET: usize = 10_000;
const MAX_TRIPS: usize = 4096;
const MAX_POINTER_STEPS: usize = 12;

struct Job {
    body: Loop,
    /// Counting the original.
    copies: usize,
    /// Whether the last copy leads back to the first.
    repeats: bool,
}

/// Replaces loops that have a constant trip count by their iterations.
pub(super) fn fully(cx: Context, func: &mut Function) -> bool {
    apply(cx, func, |func, cfg, body| {
        let (budget, max_trips) = match func[body.head()].unroll {
            Unroll::Fully if indexes_slot(func, body) => (REQUESTED_BUDGET, MAX_TRIPS),
            Unroll::Fully => (HINTED_BUDGET, MAX_TRIPS),
            Unroll::By(count) => (REQUESTED_BUDGET, count as usize),
            Unroll::Unspecified if indexes_slot(func, body) => (LOCAL_ARRAY_BUDGET, MAX_TRIPS),
            Unroll::Unspecified => (DEFAULT_BUDGET, MAX_TRIPS),
        };
        let limit = (budget / body.size(func)).clamp(1, max_trips.clamp(1, MAX_TRIPS));
        Some((count_trips(func, cfg, body, limit)? + 1, false))
    })
}

/// Carries out `#pragma unroll N` on the loops that remain.
pub(super) fn partially(cx: Context, func: &mut Function) -> bool {
    let mut changed = false;
    while apply(cx, func, |func, _, body| match func[body.head()].unroll {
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
    cx: Context,
    func: &mut Function,
    decide: impl Fn(&Function, &Cfg, &Loop) -> Option<(usize, bool)>,
) -> bool {
    if !func.has_cycle() {
        return false;
    }
    give_loops_preheaders(func);
    let cfg = Cfg::new(func);
    let mut size = func.size();
    let mut owners = vec![None; func.blocks.len()];
    let mut jobs = Vec::new();
    for body in find_loops(func, &cfg) {
        if size > cx.max_size()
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
        for _ in 0..MAX_POINTER_STEPS {
            if func[pointer].op == Op::PtrAdd {
                pointer = func[pointer].args[0];
            }
        }
        matches!(func[pointer].op, Op::Slot(_))
    };
    let mut insts = body.insts(func);
    let walks_pointer = func[body.head()]
        .params
        .iter()
        .any(|&param| func.ty(param).space().is_some());
    let compares_slot = |inst: Value| {
        matches!(func[inst].op, Op::Compare(_)) && func[inst].args.iter().any(|&arg| is_slot(arg))
    };
    insts.any(|inst| {
        let varies = func[inst].op == Op::PtrAdd && func.as_const(func[inst].args[1]).is_none();
        varies && is_slot(inst) || walks_pointer && compares_slot(inst)
    })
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
    for copy in 1..job.copies {
        for (index, source) in originals.iter().enumerate() {
            cloner.block(func, source, block_of(copy, index), |to| {
                successor(copy, to)
            });
        }
        func[block_of(copy, 0)].unroll = Unroll::Unspecified;
    }
    for &block in blocks {
        func[block]
            .exit
            .edges_mut()
            .iter_mut()
            .for_each(|edge| edge.to = successor(0, edge.to));
    }
}
