//! Turns a read through a pointer that may be a local object's into a choice of values, so that the
//! object can stay in registers: `*(in_bounds ? from + i : &zero)`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use crate::{Args, Block, Builder, Function, Op, Value};

/// Loads through one pointer that no write parts, with their offsets.
struct Run {
    pointer: Value,
    loads: Vec<(Value, i64)>,
    /// No write comes before it in its block.
    is_first: bool,
}

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    if func.slots.is_empty() {
        return false;
    }
    let pointers = candidates(func);
    if pointers.is_empty() {
        return false;
    }
    Builder::edit(func, |builder| {
        let mut selected = FxHashMap::default();
        for block in builder.func.block_ids() {
            for run in runs(&builder.func, block, &pointers) {
                let params = &builder.func[block].params;
                match params.iter().position(|&param| param == run.pointer) {
                    Some(index) if run.is_first => load_on_edges(builder, (block, index), &run),
                    None if builder.func[run.pointer].op == Op::Select => {
                        _ = selected.insert(run.loads[0].0, run)
                    }
                    _ => {}
                }
            }
        }
        builder.rewrite(|builder, inst| match selected.get(&inst) {
            Some(run) => load_either(builder, run),
            None if builder.func[inst].op == Op::Alias => {}
            None => builder.place(inst),
        });
    });
    func.sort_blocks();
    func.resolve_aliases();
    true
}

/// The selects and parameters that may be a fixed place in a slot, and are only read through. Any other
/// use would keep the object in memory all the same.
fn candidates(func: &Function) -> FxHashSet<Value> {
    let selects = func.insts().filter(|&it| func[it].op == Op::Select);
    let arms = selects.flat_map(|it| [(it, func[it].args[1]), (it, func[it].args[2])]);
    let edges = func.blocks.iter().flat_map(|block| block.exit.edges());
    let passed = edges
        .flat_map(|edge| (func[edge.to].params.iter().copied()).zip(edge.args.iter().copied()));
    let is_local = |source| matches!(func[func.split_offset(source).0].op, Op::Slot(_));
    let mut pointers: FxHashSet<_> = arms
        .chain(passed)
        .filter_map(|(pointer, source)| is_local(source).then_some(pointer))
        .collect();
    let is_harmless = |inst: Value| match func[inst].op {
        Op::Load(access) => access.is_plain(),
        Op::PtrAdd => func.as_const(func[inst].args[1]).is_some(),
        _ => false,
    };
    let operands =
        (func.insts().filter(|&it| !is_harmless(it))).flat_map(|it| func[it].args.iter().copied());
    for value in operands.chain(func.blocks.iter().flat_map(|block| block.exit.uses())) {
        if pointers.is_empty() {
            break;
        }
        pointers.remove(&func.split_offset(value).0);
    }
    pointers
}

fn runs(func: &Function, block: Block, pointers: &FxHashSet<Value>) -> Vec<Run> {
    let (mut runs, mut open, mut is_first) = (Vec::new(), FxHashMap::default(), true);
    for &inst in &func[block].insts {
        if func[inst].op.effects().writes {
            open.clear();
            is_first = false;
        } else if let Op::Load(_) = func[inst].op
            && let (pointer, offset) = func.split_offset(func[inst].args[0])
            && pointers.contains(&pointer)
        {
            let index = *open.entry(pointer).or_insert_with(|| {
                runs.push(Run {
                    pointer,
                    loads: Vec::new(),
                    is_first,
                });
                runs.len() - 1
            });
            runs[index].loads.push((inst, offset));
        }
    }
    runs
}

impl Run {
    /// The same loads through another pointer.
    fn load_from(&self, builder: &mut Builder, base: Value) -> Args {
        let copy = |&(load, offset): &(Value, i64)| {
            builder.loc = builder.func[load].loc;
            let pointer = builder.offset(base, offset as u64);
            let value = builder.push(builder.func[load].op, builder.ty(load), &[pointer]);
            builder.func[value].scope = builder.func[load].scope;
            value
        };
        self.loads.iter().map(copy).collect()
    }

    fn receive_in(&self, func: &mut Function, block: Block) {
        for &(load, _) in &self.loads {
            let value = func.add_param(block, func.ty(load));
            func.replace(load, value);
        }
    }
}

fn load_on_edges(builder: &mut Builder, (block, index): (Block, usize), run: &Run) {
    for from in builder.func.block_ids() {
        for at in 0..builder.func[from].exit.edges().len() {
            let edge = builder.func[from].exit.edges()[at].clone();
            if edge.to == block {
                builder.func.split_edge(from, at);
                builder.block = builder.func[from].exit.edges()[at].to;
                let values = run.load_from(builder, edge.args[index]);
                builder.jump(block, &[&edge.args[..], &values[..]].concat());
            }
        }
    }
    run.receive_in(&mut builder.func, block);
}

fn load_either(builder: &mut Builder, run: &Run) {
    let [condition, first, second] = [0, 1, 2].map(|at| builder.func[run.pointer].args[at]);
    let [yes, no, after] = [(); 3].map(|()| builder.func.add_block());
    builder.branch(condition, yes, no);
    for (block, base) in [(yes, first), (no, second)] {
        builder.block = block;
        let values = run.load_from(builder, base);
        builder.jump(after, &values);
    }
    builder.block = after;
    run.receive_in(&mut builder.func, after);
}
