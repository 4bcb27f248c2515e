//! Moves computations that do not change out of loops.
//!
//! ptxas moves cheap arithmetic by itself, and knows what that costs in registers. So this moves
//! what is dear, such as divisions and loads, and the loop's bound. Those must not run unless the
//! program would have run them; [`rotate`] turns a loop so that its body is certain to be entered.
//!
//! A long loop also loses its addresses in shared memory. ptxas was measured to spill less when it
//! finds those before the loop.

use rustc_hash::FxHashSet;

use super::Context;
use super::clone::{Cloner, demote_escaping_values};
use crate::analysis::{Aliasing, Cfg, Location, Loop, find_loops};
use crate::{Args, Block, Edge, Exit, Function, Op, Space, Type, Unroll, Value};

/// The most stores that a load is held against, and instructions that rotating copies.
const MAX_STORES: usize = 64;
const MAX_ROTATED: usize = 16;
/// From so many instructions on, a loop is taken to fill the registers.
const LONG_LOOP: usize = 1000;

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    give_loops_preheaders(func);
    let cfg = Cfg::new(func);
    let aliasing = Aliasing::new(cx.module, &cx.decl.signature, func);
    let mut homes = func.defining_blocks();
    for body in find_loops(func, &cfg) {
        let Some(preheader) = body.entered_from(&cfg) else {
            continue;
        };
        let certain = last_certain_block(func, &cfg, &body, &body.blocks);
        let moved = choose(func, &cfg, &aliasing, &body, &homes, certain);
        for &block in body.blocks.iter().filter(|_| !moved.is_empty()) {
            let leaving: Vec<Value> = func[block]
                .insts
                .extract_if(.., |inst| moved.contains(inst))
                .collect();
            leaving
                .iter()
                .for_each(|inst| homes[inst.index()] = preheader);
            func[preheader].insts.extend(leaving);
        }
    }
    true
}

/// Copies the test at the head of each loop to before it, where more can then be hoisted.
pub(super) fn rotate(cx: Context, func: &mut Function) -> bool {
    let cfg = Cfg::new(func);
    let aliasing = Aliasing::new(cx.module, &cx.decl.signature, func);
    let homes = func.defining_blocks();
    let mut owners = vec![None; func.blocks.len()];
    let mut turns = Vec::new();
    for body in find_loops(func, &cfg) {
        let (head, data) = (body.head(), &func[body.head()]);
        let inward = data
            .exit
            .edges()
            .iter()
            .find(|edge| body.contains(edge.to) && cfg.preds(edge.to) == [head]);
        let (Some(entry), Some(inward)) = (body.entered_from(&cfg), inward) else {
            continue;
        };
        let is_light = data.insts.len() <= MAX_ROTATED
            && data
                .insts
                .iter()
                .all(|&inst| !func[inst].op.effects().pinned);
        if is_light && body.is_left_from(func, head) {
            let certain = last_certain_block(func, &cfg, &body, &body.blocks[1..]);
            if choose(func, &cfg, &aliasing, &body, &homes, certain)
                .iter()
                .any(|&inst| is_dear(func, inst))
            {
                owners[head.index()] = Some(turns.len());
                turns.push((entry, head, inward.to));
            }
        }
    }
    if turns.is_empty() {
        return false;
    }
    demote_escaping_values(func, &owners);
    let mut cloner = Cloner::new(func);
    // Later loops first, since the head of an earlier one may be where they are entered from.
    for (entry, head, first) in turns {
        func[first].unroll = std::mem::replace(&mut func[head].unroll, Unroll::Unspecified);
        let (guard, source) = (func.add_block(), func[head].clone());
        cloner.block(func, &source, guard, |to| to);
        func[entry]
            .exit
            .edges_mut()
            .iter_mut()
            .filter(|edge| edge.to == head)
            .for_each(|edge| edge.to = guard);
    }
    func.sort_blocks();
    true
}

/// Makes sure that each loop is entered by one jump.
pub(super) fn give_loops_preheaders(func: &mut Function) {
    let (cfg, count) = (Cfg::new(func), func.blocks.len());
    for head in func.block_ids().filter(|&head| cfg.is_reentered(head)) {
        let entries = &cfg.preds(head)[..cfg.preds(head).partition_point(|&pred| pred < head)];
        if matches!(entries, &[only] if matches!(func[only].exit, Exit::Jump(_))) {
            continue;
        }
        let preheader = func.add_block();
        let mut incoming: Vec<Args> = Vec::new();
        for &entry in entries {
            for edge in func[entry]
                .exit
                .edges_mut()
                .iter_mut()
                .filter(|edge| edge.to == head)
            {
                edge.to = preheader;
                incoming.push(edge.args.clone());
            }
        }
        // What all entries agree on needs no parameter, so that a first constant stays in sight.
        let differs = |index: usize| {
            incoming
                .iter()
                .any(|args| args[index] != incoming[0][index])
        };
        let pass = |(index, &arg): (usize, &Value)| match differs(index) {
            true => func.add_param(preheader, func.ty(arg)),
            false => arg,
        };
        let args = incoming[0].iter().enumerate().map(pass).collect();
        func[preheader].exit = Exit::Jump(Edge { to: head, args });
        for &entry in entries.chunk_by(Block::eq).map(|same| &same[0]) {
            for edge in func[entry]
                .exit
                .edges_mut()
                .iter_mut()
                .filter(|edge| edge.to == preheader)
            {
                let mut indices = 0..;
                edge.args.retain(|_| indices.next().is_some_and(differs));
            }
        }
    }
    if func.blocks.len() > count {
        func.sort_blocks();
    }
}

/// The last block that is passed before any of `blocks` leaves the loop or starts it again.
fn last_certain_block(func: &Function, cfg: &Cfg, body: &Loop, blocks: &[Block]) -> Block {
    let ends_iteration = |&block: &Block| {
        body.is_left_from(func, block)
            || func[block]
                .exit
                .edges()
                .iter()
                .any(|edge| edge.to == body.head())
    };
    let common = blocks
        .iter()
        .copied()
        .filter(ends_iteration)
        .reduce(|mut above, block| {
            while !cfg.dominates(above, block) {
                above = cfg.idom(above);
            }
            above
        });
    common.unwrap_or(body.head())
}

fn is_dear(func: &Function, inst: Value) -> bool {
    let is_register = matches!(func[inst].op, Op::Builtin(_)) && func[inst].args.is_empty();
    let is_parameter = matches!(func[inst].op, Op::Load(_))
        && func.ty(func[inst].args[0]).space() == Some(Space::Param);
    !func[inst].op.is_speculable() && !is_register && !is_parameter
}

/// What a loop may do to memory.
pub(super) struct Writes {
    /// `None` if it may write anything.
    stores: Option<Vec<Location>>,
    /// It holds code that may never come back.
    may_stop: bool,
}

impl Writes {
    pub fn of(func: &Function, aliasing: &Aliasing, body: &Loop) -> Self {
        let writing = || {
            body.insts(func)
                .filter(|&inst| func[inst].op.effects().writes)
        };
        let locate = |(count, inst): (usize, Value)| {
            let is_known = count < MAX_STORES
                && matches!(func[inst].op, Op::Store(access) if access.is_plain());
            is_known.then(|| aliasing.accessed_by(func, inst))
        };
        Self {
            stores: writing().enumerate().map(locate).collect(),
            may_stop: writing().any(|inst| {
                matches!(
                    func[inst].op,
                    Op::Call(_) | Op::CallIndirect(_) | Op::Asm { .. }
                )
            }),
        }
    }

    /// Whether `inst` is a plain load of memory that the loop leaves alone.
    pub fn spare(&self, func: &Function, aliasing: &Aliasing, inst: Value) -> bool {
        let is_apart = |stores: &Vec<Location>| {
            let at = aliasing.accessed_by(func, inst);
            !stores.iter().any(|store| store.may_overlap(&at))
        };
        matches!(func[inst].op, Op::Load(access) if access.is_plain() && (access.invariant || self.stores.as_ref().is_some_and(is_apart)))
    }
}

/// The instructions to move, given that every iteration passes the dominators of `certain`.
fn choose(
    func: &Function,
    cfg: &Cfg,
    aliasing: &Aliasing,
    body: &Loop,
    homes: &[Block],
    certain: Block,
) -> FxHashSet<Value> {
    let writes = Writes::of(func, aliasing, body);
    let is_long = body.size(func) >= LONG_LOOP && body.is_innermost(cfg);
    let (mut fixed, mut wanted) = (FxHashSet::default(), Vec::new());
    for &block in &body.blocks {
        let is_certain = !writes.may_stop && cfg.dominates(block, certain);
        for &inst in func[block]
            .insts
            .iter()
            .filter(|&&inst| func[inst].results == 1)
        {
            let (op, args) = (func[inst].op, &func[inst].args);
            if !args
                .iter()
                .all(|arg| fixed.contains(arg) || !body.contains(homes[arg.index()]))
            {
                continue;
            }
            let is_steady = op.effects().is_pure() || writes.spare(func, aliasing, inst);
            if is_steady && (is_certain || op.is_speculable() || args.is_empty()) {
                fixed.insert(inst);
                let is_wanted = args.is_empty()
                    || is_dear(func, inst)
                    || is_long && func.ty(inst) == Type::Ptr(Space::Shared);
                wanted.extend(is_wanted.then_some(inst));
            }
        }
    }
    for &block in &body.blocks {
        if let Exit::Branch(test, _) = func[block].exit
            && body.is_left_from(func, block)
        {
            wanted.push(test);
            wanted.extend(&func[test].args);
        }
    }
    let mut moved = FxHashSet::default();
    while let Some(inst) = wanted.pop() {
        if fixed.contains(&inst) && moved.insert(inst) {
            wanted.extend(&func[inst].args);
        }
    }
    moved
}
