//! Natural loops.

use crate::analysis::Cfg;
use crate::{Block, Function, Value};

pub(crate) struct Loop {
    /// In ascending order, so the head comes first.
    pub blocks: Vec<Block>,
}

impl Loop {
    pub fn head(&self) -> Block {
        self.blocks[0]
    }

    pub fn contains(&self, block: Block) -> bool {
        self.blocks.binary_search(&block).is_ok()
    }

    pub fn size(&self, func: &Function) -> usize {
        self.blocks
            .iter()
            .map(|&block| func[block].insts.len() + 1)
            .sum()
    }

    pub fn insts<'a>(&'a self, func: &'a Function) -> impl Iterator<Item = Value> + 'a {
        self.blocks
            .iter()
            .flat_map(|&block| &func[block].insts)
            .copied()
    }

    pub fn is_innermost(&self, cfg: &Cfg) -> bool {
        !self.blocks[1..]
            .iter()
            .any(|&block| cfg.is_reentered(block))
    }

    /// Whether an edge leads from `block` out of the loop.
    pub fn is_left_from(&self, func: &Function, block: Block) -> bool {
        func[block]
            .exit
            .edges()
            .iter()
            .any(|edge| !self.contains(edge.to))
    }

    /// The block from which the loop is entered, if one edge alone enters it.
    pub fn entered_from(&self, cfg: &Cfg) -> Option<Block> {
        let mut outside = cfg
            .preds(self.head())
            .iter()
            .filter(|&&pred| !self.contains(pred));
        outside.next().copied().filter(|_| outside.next().is_none())
    }
}

/// Every loop, each before those that enclose it.
pub(crate) fn find_loops(func: &Function, cfg: &Cfg) -> Vec<Loop> {
    let mut loops = Vec::new();
    let mut member_of = vec![Function::ENTRY; func.blocks.len()];
    for head in func
        .block_ids()
        .rev()
        .filter(|&head| cfg.is_reentered(head))
    {
        let latches = cfg
            .preds(head)
            .iter()
            .copied()
            .filter(|&pred| cfg.dominates(head, pred));
        let mut pending: Vec<Block> = latches.collect();
        if pending.is_empty() {
            continue;
        }
        let mut blocks = vec![head];
        member_of[head.index()] = head;
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut member_of[block.index()], head) != head {
                blocks.push(block);
                pending.extend(cfg.preds(block));
            }
        }
        blocks.sort_unstable();
        loops.push(Loop { blocks });
    }
    loops
}
