//! Which branches decide whether a block runs: Ferrante, Ottenstein and Warren, "The Program
//! Dependence Graph and Its Use in Optimization" (1987). A loop with a way out is taken to end.

use smallvec::SmallVec;

use super::Cfg;
use super::cfg::immediate_dominators;
use crate::{Block, Function};

pub(crate) struct ControlDependence {
    joins: Vec<Option<Block>>,
    deciders: Vec<SmallVec<[Block; 4]>>,
}

impl ControlDependence {
    pub fn new(func: &Function, cfg: &Cfg) -> Self {
        let joins = immediate_post_dominators(func, cfg);
        let mut deciders = vec![SmallVec::<[Block; 4]>::new(); func.blocks.len()];
        for block in func.block_ids() {
            for edge in func[block].exit.edges() {
                let mut runner = Some(edge.to);
                while let Some(decided) = runner.filter(|_| runner != joins[block.index()]) {
                    deciders[decided.index()].push(block);
                    runner = joins[decided.index()];
                }
            }
        }
        Self { joins, deciders }
    }

    /// The first block that every path from `block` comes to.
    pub fn join(&self, block: Block) -> Option<Block> {
        self.joins[block.index()]
    }

    /// The blocks whose branches decide directly whether `block` runs.
    pub fn deciders(&self, block: Block) -> &[Block] {
        &self.deciders[block.index()]
    }
}

/// Dominators of the reversed graph, whose entry stands for every way out and every endless loop.
fn immediate_post_dominators(func: &Function, cfg: &Cfg) -> Vec<Option<Block>> {
    let count = func.blocks.len();
    let (mut seen, mut is_end) = (vec![false; count], vec![false; count]);
    let mut order = Vec::with_capacity(count);
    let exits = func
        .block_ids()
        .filter(|&it| func[it].exit.edges().is_empty());
    for end in exits.chain(func.block_ids().rev()) {
        if std::mem::replace(&mut seen[end.index()], true) {
            continue;
        }
        is_end[end.index()] = true;
        let mut stack = vec![(end, cfg.preds(end).iter())];
        while let Some((block, preds)) = stack.last_mut() {
            match preds.next() {
                Some(&pred) if !std::mem::replace(&mut seen[pred.index()], true) => {
                    stack.push((pred, cfg.preds(pred).iter()));
                }
                Some(_) => {}
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
    }
    order.reverse();
    let mut ranks = vec![Function::ENTRY; count];
    for (index, block) in order.iter().enumerate() {
        ranks[block.index()] = Block::new(index + 1);
    }
    let mut reversed = vec![SmallVec::new()];
    reversed.extend(order.iter().map(|&block| {
        let successors = func[block].exit.edges().iter();
        let end = is_end[block.index()].then_some(Function::ENTRY);
        (successors.map(|edge| ranks[edge.to.index()]).chain(end)).collect()
    }));
    let idom = immediate_dominators(&reversed);
    let join = |rank: &Block| Some(order[idom[rank.index()].index().checked_sub(1)?]);
    ranks.iter().map(join).collect()
}
