//! Marks the loads of memory that nothing writes while a kernel runs. They may use the non-coherent
//! cache, and no store can change their result.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, pointers, restrict};
use crate::{Function, Op, Space, Symbol, Type, Value};

/// The most stores outside a scope that are examined.
const MAX_LATER_STORES: usize = 8;
const MAX_POINTER_STEPS: usize = 4;

/// The loads through the kernel's own `restrict` parameters, and from constant tables.
pub(super) fn of_params(cx: Context, func: &mut Function) -> bool {
    let params = restrict::restricted_params(cx, func).filter(|_| cx.decl.kernel.is_some());
    let candidates: Vec<Value> = params.take(pointers::MAX_CANDIDATES).collect();
    let mut loads = restrict::unwritten_loads(func, &candidates);
    loads.extend(func.insts().filter(|&inst| reads_table(cx, func, inst)));
    mark(func, loads)
}

fn reads_table(cx: Context, func: &Function, inst: Value) -> bool {
    if !matches!(func[inst].op, Op::Load(access) if access.is_plain()) {
        return false;
    }
    let mut pointer = func[inst].args[0];
    for _ in 0..MAX_POINTER_STEPS {
        if func[pointer].op == Op::PtrAdd {
            pointer = func[pointer].args[0];
        }
    }
    matches!(func[pointer].op, Op::Address(Symbol::Global(id)) if cx.module.global(id).immutable && cx.module.global(id).space == Space::Global)
}

/// The loads in a scope of `restrict`, once state spaces are known. Any write to global memory
/// outside the scope must be a store that waits for the loaded value.
pub(super) fn of_scopes(cx: Context, func: &mut Function) -> bool {
    if cx.decl.kernel.is_none() || func.scopes == 0 {
        return false;
    }
    let space = |inst: Value| func[inst].args.first().and_then(|&it| func.ty(it).space());
    let mut scopes = FxHashMap::<u16, Vec<Value>>::default();
    let mut writes = Vec::new();
    for inst in func.insts() {
        match (func[inst].op, space(inst)) {
            (Op::Store(_) | Op::Atomic(..), Some(Space::Shared | Space::Local)) => {}
            (op, _) if op.effects().writes => writes.push(inst),
            (Op::Load(_), Some(Space::Global)) if func[inst].scope != 0 => {
                scopes.entry(func[inst].scope).or_default().push(inst)
            }
            _ => {}
        }
    }
    let (repeats, homes) = (func.repeated_blocks(), func.defining_blocks());
    let (mut sources, mut unwritten) = (FxHashMap::default(), Vec::new());
    for (scope, mut loads) in scopes {
        let outside = writes.iter().filter(|&&write| func[write].scope != scope);
        for (count, &write) in outside.enumerate() {
            let is_last_word = matches!(func[write].op, Op::Store(access) if access.is_plain())
                && !repeats[homes[write.index()].index()];
            if !is_last_word || count == MAX_LATER_STORES {
                loads.clear();
                break;
            }
            let sources = sources
                .entry(write)
                .or_insert_with(|| computed_from(func, write));
            loads.retain(|load| sources.contains(load));
        }
        unwritten.extend(loads);
    }
    mark(func, unwritten)
}

/// The values that go into an instruction.
fn computed_from(func: &Function, inst: Value) -> FxHashSet<Value> {
    let mut incoming = FxHashMap::<Value, Vec<Value>>::default();
    for edge in func.blocks.iter().flat_map(|block| block.exit.edges()) {
        for (&param, &arg) in func[edge.to].params.iter().zip(&edge.args) {
            incoming.entry(param).or_default().push(arg);
        }
    }
    let (mut sources, mut pending) = (FxHashSet::default(), vec![inst]);
    while let Some(value) = pending.pop() {
        if sources.insert(value) && func.ty(value) != Type::Bool {
            pending.extend(
                func[value]
                    .args
                    .iter()
                    .chain(incoming.get(&value).into_iter().flatten()),
            );
        }
    }
    sources
}

fn mark(func: &mut Function, loads: Vec<Value>) -> bool {
    for &load in &loads {
        if let Op::Load(access) = &mut func[load].op {
            access.invariant = true;
        }
    }
    !loads.is_empty()
}
