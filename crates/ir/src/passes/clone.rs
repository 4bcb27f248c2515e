//! Copies blocks, for inlining and unrolling.

use crate::{Args, Block, BlockData, Function, Inst, Value};

/// Copies instructions into a function, renaming the values that they define.
pub(super) struct Cloner {
    /// Indexed by the source's values. What has no entry is left as it is.
    renamed: Vec<Option<Value>>,
}

impl Cloner {
    pub fn new(source: &Function) -> Self {
        Self {
            renamed: vec![None; source.values.len()],
        }
    }

    pub fn rename(&mut self, old: Value, new: Value) {
        self.renamed[old.index()] = Some(new);
    }

    pub fn get(&self, old: Value) -> Value {
        self.renamed[old.index()].unwrap_or(old)
    }

    /// Appends to `block` a copy of the instruction `old`, given with its further results.
    pub fn inst(
        &mut self,
        into: &mut Function,
        block: Block,
        old: Value,
        results: &[Inst],
    ) -> Value {
        let new = Value::new(into.values.len());
        for (index, result) in results.iter().enumerate() {
            self.rename(
                Value::new(old.index() + index),
                Value::new(new.index() + index),
            );
            let args: Args = result.args.iter().map(|&arg| self.get(arg)).collect();
            into.values.push(Inst { args, ..*result });
        }
        into[block].insts.push(new);
        new
    }

    /// Gives `block` the exit of `source`, with its values and successors renamed.
    pub fn exit(
        &self,
        into: &mut Function,
        block: Block,
        source: &BlockData,
        successor: impl Fn(Block) -> Block,
    ) {
        let mut exit = source.exit.clone();
        exit.map_uses(|value| self.get(value));
        exit.edges_mut()
            .iter_mut()
            .for_each(|edge| edge.to = successor(edge.to));
        into[block].exit = exit;
    }
}

/// An instruction with the entries for its further results.
pub(super) fn with_results(func: &Function, inst: Value) -> &[Inst] {
    &func.values[inst.index()..][..usize::from(func[inst].results.max(1))]
}
