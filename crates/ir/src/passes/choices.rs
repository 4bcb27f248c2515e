//! Turns a read through a pointer that may be a local object's into a choice of values, so that the
//! object can stay in registers: `*(in_bounds ? from + i : &zero)`.

use rustc_hash::FxHashMap;

use super::Context;
use crate::{Block, Builder, Function, Op, Type, Value};

/// A pointer that is `local` if `is_local` holds, and else `other`.
#[derive(Clone, Copy)]
struct Choice {
    is_local: Value,
    local: (Value, i64),
    other: Value,
}

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    if func.slots.is_empty() {
        return false;
    }
    let mut locals = candidates(func);
    keep_only_read(func, &mut locals);
    if locals.is_empty() {
        return false;
    }
    let runs = runs_of_loads(func, &locals);
    Builder::edit(func, |builder| {
        let mut choices = FxHashMap::default();
        for block in builder.func.block_ids() {
            for (index, param) in builder.func[block].params.clone().into_iter().enumerate() {
                if let Some(&local) = locals.get(&param) {
                    choices.insert(param, split_param(&mut builder.func, (block, index), local));
                }
            }
        }
        builder.rewrite(|builder, inst| {
            if let Some(&local) = locals.get(&inst) {
                choices.insert(inst, split_select(builder, inst, local));
            }
            match runs.get(&inst) {
                Some((pointer, loads)) => load_either(builder, choices[pointer], loads),
                None if builder.func[inst].op == Op::Alias => {}
                None => builder.place(inst),
            }
        });
    });
    func.sort_blocks();
    true
}

/// The selects and parameters that may be a fixed place in a slot, each with one such place.
fn candidates(func: &Function) -> FxHashMap<Value, (Value, i64)> {
    let selects = func.insts().filter(|&it| func[it].op == Op::Select);
    let arms = selects.flat_map(|it| [(it, func[it].args[1]), (it, func[it].args[2])]);
    let edges = func.blocks.iter().flat_map(|block| block.exit.edges());
    let passed = edges
        .flat_map(|edge| (func[edge.to].params.iter().copied()).zip(edge.args.iter().copied()));
    (arms
        .chain(passed)
        .map(|(pointer, source)| (pointer, func.split_offset(source))))
    .filter(|(_, place)| matches!(func[place.0].op, Op::Slot(_)))
    .collect()
}

/// Any other use would keep the object in memory all the same.
fn keep_only_read(func: &Function, locals: &mut FxHashMap<Value, (Value, i64)>) {
    let is_harmless = |inst: Value| match func[inst].op {
        Op::Load(access) => access.is_plain(),
        Op::PtrAdd => func.as_const(func[inst].args[1]).is_some(),
        _ => false,
    };
    let operands =
        (func.insts().filter(|&it| !is_harmless(it))).flat_map(|it| func[it].args.iter().copied());
    for value in operands.chain(func.blocks.iter().flat_map(|block| block.exit.uses())) {
        if locals.is_empty() {
            return;
        }
        locals.remove(&func.split_offset(value).0);
    }
}

/// The loads through one pointer, with their offsets, that no write parts. They share a branch, and
/// are filed under the first.
type Runs = FxHashMap<Value, (Value, Vec<(Value, i64)>)>;

fn runs_of_loads(func: &Function, locals: &FxHashMap<Value, (Value, i64)>) -> Runs {
    let mut runs = Runs::default();
    for block in &func.blocks {
        let mut open = FxHashMap::default();
        for &inst in &block.insts {
            if func[inst].op.effects().writes {
                open.clear();
            } else if let Op::Load(_) = func[inst].op
                && let (pointer, offset) = func.split_offset(func[inst].args[0])
                && locals.contains_key(&pointer)
            {
                let first = *open.entry(pointer).or_insert(inst);
                runs.entry(first)
                    .or_insert((pointer, Vec::new()))
                    .1
                    .push((inst, offset));
            }
        }
    }
    runs
}

fn split_param(func: &mut Function, (block, index): (Block, usize), local: (Value, i64)) -> Choice {
    let nothing = func.intern(Op::Undef, Type::PTR);
    for from in func.block_ids() {
        for at in 0..func[from].exit.edges().len() {
            let edge = &func[from].exit.edges()[at];
            if edge.to == block {
                let pointer = edge.args[index];
                let is_local = func.split_offset(pointer) == local;
                let more = [
                    func.constant(Type::Bool, is_local.into()),
                    if is_local { nothing } else { pointer },
                ];
                func[from].exit.edges_mut()[at].args.extend(more);
            }
        }
    }
    Choice {
        is_local: func.add_param(block, Type::Bool),
        local,
        other: func.add_param(block, Type::PTR),
    }
}

fn split_select(builder: &mut Builder, select: Value, local: (Value, i64)) -> Choice {
    let [condition, yes, no] = [0, 1, 2].map(|at| builder.func[select].args[at]);
    let (is_local, other) = match builder.func.split_offset(yes) == local {
        true => (condition, no),
        false => (builder.not(condition), yes),
    };
    Choice {
        is_local,
        local,
        other,
    }
}

fn load_either(builder: &mut Builder, choice: Choice, loads: &[(Value, i64)]) {
    let [yes, no, after] = [(); 3].map(|()| builder.func.add_block());
    builder.branch(choice.is_local, yes, no);
    for (block, (base, start)) in [(yes, choice.local), (no, (choice.other, 0))] {
        builder.block = block;
        let mut values = Vec::new();
        for &(load, offset) in loads {
            let pointer = builder.offset(base, start.wrapping_add(offset) as u64);
            let value = builder.push(builder.func[load].op, builder.ty(load), &[pointer]);
            builder.func[value].scope = builder.func[load].scope;
            values.push(value);
        }
        builder.jump(after, &values);
    }
    builder.block = after;
    for &(load, _) in loads {
        let value = builder.func.add_param(after, builder.ty(load));
        builder.func.replace(load, value);
    }
}
