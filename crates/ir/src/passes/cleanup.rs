//! Simplifies control flow: merges blocks, skips empty ones, and turns short branches into selects.
//!
//! Only speculable instructions move, and none is duplicated, so the threads that reach a
//! convergent operation together stay the same.

use super::dead_code::drop_replaced;
use super::{Context, Purpose};
use crate::analysis::Cfg;
use crate::{BinaryOp, Block, Builder, Edge, Exit, Function, Op, Value};

/// The most instructions that one arm of a branch may run needlessly.
const MAX_SPECULATED: usize = 4;
/// The most selects that replace one branch.
const MAX_SELECTS: usize = 4;
const MAX_ROUNDS: usize = 16;

/// Says whether it made or exposed something that can be folded.
pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let mut exposed = false;
    for _ in 0..MAX_ROUNDS {
        if func.blocks.len() == 1 {
            break;
        }
        let cfg = Cfg::new(func);
        let replaced = replace_uniform_params(func, &cfg);
        let skipped = skip_empty_blocks(func, &cfg);
        if skipped {
            func.sort_blocks();
        }
        let (merged, flattened) = Builder::edit(func, |builder| Flattener::new(cx, builder).run());
        exposed |= replaced || flattened;
        if merged || flattened {
            func.sort_blocks();
            func.resolve_aliases();
        } else if !replaced && !skipped {
            break;
        }
    }
    exposed
}

/// Gives one edge a block of its own wherever both edges of a branch lead to the same block, since
/// the printers tell edges apart by their ends.
pub(super) fn separate_parallel_edges(func: &mut Function) -> bool {
    for block in func.block_ids() {
        if matches!(func[block].exit.edges(), [a, b] if a.to == b.to) {
            func.split_edge(block, 0);
        }
    }
    func.sort_blocks();
    false
}

/// Replaces each parameter that receives only one value, apart from itself.
fn replace_uniform_params(func: &mut Function, cfg: &Cfg) -> bool {
    let mut changed = false;
    for block in func.block_ids().skip(1) {
        for index in 0..func[block].params.len() {
            let param = func[block].params[index];
            let edges = cfg
                .preds(block)
                .iter()
                .flat_map(|&pred| func[pred].exit.edges());
            let mut args = (edges.filter(|edge| edge.to == block))
                .map(|edge| func.resolve(edge.args[index]))
                .filter(|&arg| arg != param);
            let Some(first) = args.next() else { continue };
            if args.all(|arg| arg == first) {
                func.replace(param, first);
                changed = true;
            }
        }
    }
    if changed {
        drop_replaced(func);
    }
    changed
}

/// Leads edges past blocks that do nothing but jump on, or branch on a constant argument.
fn skip_empty_blocks(func: &mut Function, cfg: &Cfg) -> bool {
    let is_empty = |block: Block| func[block].insts.is_empty() && !cfg.is_reentered(block);
    let mut outside_uses = None;
    let mut skippable = vec![false; func.blocks.len()];
    for block in func.block_ids().skip(1).filter(|&block| is_empty(block)) {
        let data = &func[block];
        // A loop keeps a single way in and a single way back.
        let gathers = cfg.preds(block).len() > 1
            && data
                .exit
                .edges()
                .iter()
                .any(|edge| cfg.is_reentered(edge.to));
        skippable[block.index()] = !gathers
            && (data.params.is_empty() || {
                let uses = outside_uses.get_or_insert_with(|| func.use_counts());
                let local = data
                    .exit
                    .uses()
                    .filter(|value| data.params.contains(value))
                    .count();
                data.params
                    .iter()
                    .map(|param| uses[param.index()] as usize)
                    .sum::<usize>()
                    == local
            });
    }
    let mut changed = false;
    // Backwards, so that the edges of a skipped block have already been led on.
    for block in func.block_ids().rev() {
        for index in 0..func[block].exit.edges().len() {
            let edge = &func[block].exit.edges()[index];
            if skippable[edge.to.index()]
                && let Some(onward) = edge_through(func, edge)
            {
                func[block].exit.edges_mut()[index] = onward;
                changed = true;
            }
        }
    }
    changed
}

/// Where control goes next after taking `edge` into an empty block, if that is certain.
fn edge_through(func: &Function, edge: &Edge) -> Option<Edge> {
    let target = &func[edge.to];
    let argument = |value: Value| {
        target
            .params
            .iter()
            .position(|&param| param == value)
            .map_or(value, |at| edge.args[at])
    };
    let onward = match &target.exit {
        Exit::Jump(onward) => onward,
        Exit::Branch(condition, edges) => {
            &edges[usize::from(func.as_const(argument(*condition))? == 0)]
        }
        _ => return None,
    };
    Some(Edge {
        to: onward.to,
        args: onward.args.iter().copied().map(argument).collect(),
    })
}

struct Flattener<'a> {
    builder: &'a mut Builder,
    /// The number of edges into each block.
    entries: Vec<u32>,
    /// Whether to keep the branches that lead to no code, for what they rule out.
    keeps_assumptions: bool,
}

impl<'a> Flattener<'a> {
    fn new(cx: Context, builder: &'a mut Builder) -> Self {
        let mut entries = vec![0; builder.func.blocks.len()];
        for edge in builder
            .func
            .blocks
            .iter()
            .flat_map(|block| block.exit.edges())
        {
            entries[edge.to.index()] += 1;
        }
        Self {
            builder,
            entries,
            keeps_assumptions: cx.purpose != Purpose::Printing,
        }
    }

    /// Whether any blocks were merged, and whether any branch went away.
    fn run(mut self) -> (bool, bool) {
        let (mut merged, mut flattened) = (false, false);
        for block in self.builder.func.block_ids() {
            self.builder.block = block;
            loop {
                match self.builder.func[block].exit.clone() {
                    Exit::Jump(edge) if self.entries[edge.to.index()] == 1 && edge.to != block => {
                        self.absorb(&edge);
                        merged = true;
                    }
                    Exit::Branch(condition, edges) if self.flatten(condition, &edges) => {
                        flattened = true;
                    }
                    _ => break,
                }
            }
        }
        (merged, flattened)
    }

    /// Moves the instructions and the exit of the edge's target into the current block.
    fn absorb(&mut self, edge: &Edge) {
        let Builder { func, block, .. } = self.builder;
        let target = std::mem::take(&mut func[edge.to]);
        for (&param, &arg) in target.params.iter().zip(&edge.args) {
            func.replace(param, arg);
        }
        func[*block].insts.extend(target.insts);
        func[*block].exit = target.exit;
    }

    /// The exit of the edge's target, if its instructions could as well run before the branch.
    fn speculable_exit(&self, edge: &Edge) -> Option<Exit> {
        let func = &self.builder.func;
        let target = &func[edge.to];
        let is_free = |op| matches!(op, Op::Extract(0) | Op::Cast(crate::CastOp::Bits));
        let fits = self.entries[edge.to.index()] == 1
            && target.params.is_empty()
            && target
                .insts
                .iter()
                .all(|&inst| func[inst].op.is_speculable())
            && target
                .insts
                .iter()
                .filter(|&&inst| !is_free(func[inst].op))
                .count()
                <= MAX_SPECULATED;
        fits.then(|| target.exit.clone())
    }

    fn flatten(&mut self, condition: Value, edges: &[Edge; 2]) -> bool {
        self.builder.loc = self.builder.func[condition].loc;
        let exits = [
            self.speculable_exit(&edges[0]),
            self.speculable_exit(&edges[1]),
        ];
        !self.keeps_assumptions && self.drop_impossible_edge(edges)
            || self.form_selects(condition, edges, &exits)
            || (0..2).any(|side| self.join_conditions(condition, edges, side, &exits[side]))
    }

    fn drop_impossible_edge(&mut self, edges: &[Edge; 2]) -> bool {
        let func = &self.builder.func;
        let is_dead_end = |edge: &Edge| {
            func[edge.to].insts.is_empty() && matches!(func[edge.to].exit, Exit::Unreachable)
        };
        let Some(side) = edges.iter().position(is_dead_end) else {
            return false;
        };
        self.entries[edges[side].to.index()] -= 1;
        self.builder.jump(edges[1 - side].to, &edges[1 - side].args);
        true
    }

    /// Replaces a branch whose arms meet again at once.
    fn form_selects(
        &mut self,
        condition: Value,
        edges: &[Edge; 2],
        exits: &[Option<Exit>; 2],
    ) -> bool {
        let onward = |side: usize| match &exits[side] {
            Some(Exit::Jump(onward)) => onward,
            _ => &edges[side],
        };
        let (yes, no) = (onward(0), onward(1));
        let differing = yes
            .args
            .iter()
            .zip(&no.args)
            .filter(|(a, b)| a != b)
            .count();
        if yes.to != no.to || differing > MAX_SELECTS {
            return false;
        }
        for edge in edges.iter().filter(|edge| edge.to != yes.to) {
            self.absorb(edge);
        }
        let pairs = yes.args.iter().zip(&no.args);
        let args: Vec<Value> = pairs
            .map(|(&a, &b)| {
                if a == b {
                    a
                } else {
                    self.builder.select(condition, a, b)
                }
            })
            .collect();
        self.builder.jump(yes.to, &args);
        self.entries[yes.to.index()] -= 1;
        true
    }

    /// Turns `if (a) { if (b) X else Y } else Y` into one test of `a & b`.
    fn join_conditions(
        &mut self,
        outer: Value,
        edges: &[Edge; 2],
        side: usize,
        exit: &Option<Exit>,
    ) -> bool {
        let Some(Exit::Branch(inner, inner_edges)) = exit else {
            return false;
        };
        let shared = &edges[1 - side];
        let is_shared = |edge: &Edge| edge.to == shared.to && edge.args == shared.args;
        let Some(shared_side) = inner_edges.iter().position(is_shared) else {
            return false;
        };
        self.absorb(&edges[side]);
        let enters = if side == 0 {
            outer
        } else {
            self.builder.not(outer)
        };
        let passes = if shared_side == 1 {
            *inner
        } else {
            self.builder.not(*inner)
        };
        let both = self.builder.binary(BinaryOp::And, enters, passes);
        let block = self.builder.block;
        self.builder.func[block].exit =
            Exit::Branch(both, [inner_edges[1 - shared_side].clone(), shared.clone()]);
        self.entries[shared.to.index()] -= 1;
        true
    }
}
