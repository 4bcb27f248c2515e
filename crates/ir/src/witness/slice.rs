//! The instructions and branches that decide whether a goal is reached: Weiser, "Program Slicing"
//! (1984). A run skips all others, so what it cannot compute there does not stop it.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::body::{Body, Goal};
use crate::{Block, Exit, Op, OpaqueKind, Value};

pub(super) const UNREACHABLE: u32 = u32::MAX;

pub(super) struct Slice {
    pub goal: Goal,
    /// By value.
    pub needed: Vec<bool>,
    /// By block: whether it matters which way its branch goes.
    pub decides: Vec<bool>,
    /// By block: the fewest edges from it to the goal.
    pub distances: Vec<u32>,
}

enum Part {
    Value(Value),
    Block(Block),
    Branch(Block),
}

impl Slice {
    pub fn new(body: &Body, goal: Goal) -> Self {
        let func = body.func;
        let distances = distances(body, goal.block);
        let mut needed = vec![false; func.values.len()];
        let mut decides = vec![false; func.blocks.len()];
        let (mut passed, mut read) = (decides.clone(), FxHashSet::default());
        let mut pending = vec![Part::Block(goal.block)];
        pending.extend(goal.outcome.map(|(condition, _)| Part::Value(condition)));
        let is_new = |flag: &mut bool| !std::mem::replace(flag, true);
        while let Some(part) = pending.pop() {
            match part {
                Part::Block(block) if is_new(&mut passed[block.index()]) => {
                    pending.extend(
                        body.control
                            .deciders(block)
                            .iter()
                            .map(|&it| Part::Branch(it)),
                    );
                }
                // What comes only after the goal decides nothing.
                Part::Branch(block) if distances[block.index()] == UNREACHABLE => {}
                Part::Branch(block) if is_new(&mut decides[block.index()]) => {
                    pending.push(Part::Block(block));
                    if let Exit::Branch(condition, _) = func[block].exit {
                        pending.push(Part::Value(condition));
                    }
                }
                Part::Value(value) if is_new(&mut needed[value.index()]) => {
                    let home = body.home(value);
                    pending.push(Part::Block(home));
                    pending.extend(evaluated(body, value).iter().map(|&it| Part::Value(it)));
                    if func[value].op == Op::Param {
                        pending.extend(body.incoming(value).map(Part::Value));
                        pending.extend(body.cfg.preds(home).iter().map(|&it| Part::Branch(it)));
                    }
                    for object in objects_read(body, value).filter(|&it| read.insert(it)) {
                        let writers = body.writers().iter().filter(|(writer, objects)| {
                            objects.contains(&object)
                                && distances[body.home(*writer).index()] != UNREACHABLE
                        });
                        pending.extend(writers.map(|&(writer, _)| Part::Value(writer)));
                    }
                }
                _ => {}
            }
        }
        Self {
            goal,
            needed,
            decides,
            distances,
        }
    }
}

/// The operands whose values a run of the instruction looks at.
pub(super) fn evaluated<'a>(body: &Body<'a>, inst: Value) -> &'a [Value] {
    match body.func[inst].op {
        Op::Store(_) | Op::MemCopy { .. } | Op::Call(_) => body.operands(inst),
        op if op.effects().writes || body.kind(inst) == Some(OpaqueKind::Gap) => &[],
        _ => body.operands(inst),
    }
}

fn objects_read(body: &Body, inst: Value) -> impl Iterator<Item = Value> {
    let pointer = match body.func[inst].op {
        Op::Load(access) if access.is_plain() => Some(body.func[inst].args[0]),
        Op::MemCopy { .. } => Some(body.func[inst].args[1]),
        _ => None,
    };
    pointer.into_iter().flat_map(|it| body.objects(it))
}

fn distances(body: &Body, goal: Block) -> Vec<u32> {
    let mut distances = vec![UNREACHABLE; body.func.blocks.len()];
    distances[goal.index()] = 0;
    let mut queue = VecDeque::from([goal]);
    while let Some(block) = queue.pop_front() {
        for &pred in body.cfg.preds(block) {
            if distances[pred.index()] == UNREACHABLE {
                distances[pred.index()] = distances[block.index()] + 1;
                queue.push_back(pred);
            }
        }
    }
    distances
}
