//! Copies blocks, for inlining and for the passes that reshape loops.

use rustc_hash::FxHashMap;

use crate::{Access, Args, Block, BlockData, Builder, Function, Inst, Value};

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

    /// Fills the empty `block` with a copy of a block of the same function.
    pub fn block(
        &mut self,
        func: &mut Function,
        source: &BlockData,
        block: Block,
        successor: impl Fn(Block) -> Block,
    ) {
        func[block].unroll = source.unroll;
        for &param in &source.params {
            self.rename(param, func.add_param(block, func.ty(param)));
        }
        let mut scratch = Vec::new();
        for &inst in &source.insts {
            with_results(func, inst).clone_into(&mut scratch);
            self.inst(func, block, inst, &scratch);
        }
        self.exit(func, block, source, successor);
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

/// Passes through a stack slot each value that blocks with one owner define and others use. After
/// copying, promotion rebuilds the SSA form for them.
pub(super) fn demote_escaping_values(func: &mut Function, owners: &[Option<usize>]) {
    let homes = func.defining_blocks();
    let mut slots: FxHashMap<Value, Value> = FxHashMap::default();
    let access = Access::aligned(8);
    Builder::edit(func, |builder| {
        for block in builder.func.block_ids() {
            builder.block = block;
            let mut reload = |builder: &mut Builder, value: Value| {
                let owner = owners[homes[value.index()].index()];
                if owner.is_none() || owner == owners[block.index()] {
                    return value;
                }
                let slot = *slots
                    .entry(value)
                    .or_insert_with(|| builder.func.add_slot(8, 8));
                builder.load(builder.ty(value), slot, access)
            };
            for inst in std::mem::take(&mut builder.func[block].insts) {
                for index in 0..builder.func[inst].args.len() {
                    builder.func[inst].args[index] =
                        reload(builder, builder.func[inst].args[index]);
                }
                builder.place(inst);
            }
            let mut exit = std::mem::take(&mut builder.func[block].exit);
            exit.map_uses(|value| reload(builder, value));
            builder.func[block].exit = exit;
        }
        for block in builder
            .func
            .block_ids()
            .filter(|block| owners[block.index()].is_some())
        {
            builder.block = block;
            let defined = builder.func[block]
                .insts
                .iter()
                .flat_map(|&inst| builder.func.results(inst));
            let defined: Vec<Value> = builder.func[block]
                .params
                .iter()
                .copied()
                .chain(defined)
                .collect();
            for value in defined {
                if let Some(&slot) = slots.get(&value) {
                    builder.store(slot, value, access);
                }
            }
        }
    });
}
