//! Predecessors and dominators.
//!
//! Dominators follow Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
//! Blocks are numbered in reverse postorder, so a block's number serves as its rank.

use smallvec::SmallVec;

use crate::{Block, Edge, Function};

pub struct Cfg {
    /// One entry for each edge, in the order of blocks.
    preds: Vec<SmallVec<[Block; 4]>>,
    idom: Vec<Block>,
    /// Each block's range of positions in a preorder walk of the dominator tree.
    subtree: Vec<(u32, u32)>,
}

impl Cfg {
    pub fn new(func: &Function) -> Self {
        let mut preds = vec![SmallVec::new(); func.blocks.len()];
        for block in func.block_ids() {
            for edge in func[block].exit.edges() {
                preds[edge.to.index()].push(block);
            }
        }
        let idom = immediate_dominators(&preds);
        let mut sizes = vec![1; idom.len()];
        for index in (1..idom.len()).rev() {
            sizes[idom[index].index()] += sizes[index];
        }
        let mut subtree = vec![(0, sizes[0]); idom.len()];
        let mut next_free = vec![1; idom.len()];
        for index in 1..idom.len() {
            let start = next_free[idom[index].index()];
            next_free[idom[index].index()] += sizes[index];
            next_free[index] = start + 1;
            subtree[index] = (start, start + sizes[index]);
        }
        Self {
            preds,
            idom,
            subtree,
        }
    }

    pub fn preds(&self, block: Block) -> &[Block] {
        &self.preds[block.index()]
    }

    /// The edges into a block, each with the block that it leaves.
    pub fn edges_into<'a>(
        &'a self,
        func: &'a Function,
        block: Block,
    ) -> impl Iterator<Item = (Block, &'a Edge)> {
        let preds = self.preds(block).chunk_by(Block::eq).map(|same| same[0]);
        preds
            .flat_map(|pred| func[pred].exit.edges().iter().map(move |edge| (pred, edge)))
            .filter(move |(_, edge)| edge.to == block)
    }

    /// The entry is its own immediate dominator.
    pub fn idom(&self, block: Block) -> Block {
        self.idom[block.index()]
    }

    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (start, end) = self.subtree[above.index()];
        (start..end).contains(&self.subtree[below.index()].0)
    }

    /// Whether an edge leads back to the block, as to the head of a loop.
    pub fn is_reentered(&self, block: Block) -> bool {
        self.preds(block).last().is_some_and(|&pred| pred >= block)
    }

    /// The blocks in a preorder walk of the dominator tree.
    pub fn preorder(&self) -> Vec<Block> {
        let mut order = vec![Function::ENTRY; self.idom.len()];
        for (index, &(position, _)) in self.subtree.iter().enumerate() {
            order[position as usize] = Block::new(index);
        }
        order
    }

    /// For each block, the joins at which its dominance ends.
    pub fn frontiers(&self) -> Vec<SmallVec<[Block; 4]>> {
        let mut frontiers = vec![SmallVec::<[Block; 4]>::new(); self.idom.len()];
        for join in (0..self.idom.len()).map(Block::new) {
            for &pred in self.preds(join) {
                let mut runner = pred;
                while runner != self.idom(join) && frontiers[runner.index()].last() != Some(&join) {
                    frontiers[runner.index()].push(join);
                    runner = self.idom(runner);
                }
            }
        }
        frontiers
    }
}

pub(super) fn immediate_dominators(preds: &[SmallVec<[Block; 4]>]) -> Vec<Block> {
    const UNKNOWN: Block = Block(u32::MAX);
    let mut idom = vec![UNKNOWN; preds.len()];
    idom[0] = Function::ENTRY;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for index in 1..preds.len() {
            // From the last predecessor to the first, so that a chain of exits is climbed once.
            let known = preds[index]
                .iter()
                .rev()
                .copied()
                .filter(|pred| idom[pred.index()] != UNKNOWN);
            let common = known.reduce(|mut a, mut b| {
                while a != b {
                    if a > b {
                        a = idom[a.index()];
                    } else {
                        b = idom[b.index()];
                    }
                }
                a
            });
            let common = common.unwrap_or(Function::ENTRY);
            changed |= std::mem::replace(&mut idom[index], common) != common;
        }
    }
    idom
}
