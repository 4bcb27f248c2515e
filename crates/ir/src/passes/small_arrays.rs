//! Turns variable indexing of a very small local array into selects among its elements, which lets
//! it stay in registers.

use super::Context;
use crate::{Access, BinaryOp, Builder, Condition, Function, Op, Type, Value};

const MAX_ELEMENTS: u64 = 8;
/// The most selects that one array is worth.
const MAX_SELECTS: u64 = 64;

/// A pointer into a slot.
#[derive(Clone, Copy)]
struct Pointer {
    slot: usize,
    varies: bool,
}

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    if func.slots.is_empty() {
        return false;
    }
    let (pointers, selects) = survey(func);
    let is_worth_it =
        |selects: Option<u64>| selects.is_some_and(|count| (1..=MAX_SELECTS).contains(&count));
    if !selects.iter().copied().any(is_worth_it) {
        return false;
    }
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| {
            let pointer = accessed_type(&builder.func, inst)
                .and_then(|ty| Some((ty, (*pointers.get(builder.func[inst].args[0].index())?)?)));
            match pointer {
                Some((ty, Pointer { slot, varies: true })) if is_worth_it(selects[slot]) => {
                    expand(builder, inst, ty, slot)
                }
                _ => builder.place(inst),
            }
        });
    });
    true
}

/// The type that a plain load or store moves.
fn accessed_type(func: &Function, inst: Value) -> Option<Type> {
    match func[inst].op {
        Op::Load(access) if access.is_plain() => Some(func.ty(inst)),
        Op::Store(access) if access.is_plain() => Some(func.ty(func[inst].args[1])),
        _ => None,
    }
}

/// The pointers into slots, and the selects that each slot needs, unless it must stay in memory.
fn survey(func: &Function) -> (Vec<Option<Pointer>>, Vec<Option<u64>>) {
    let of_slot = |op| match op {
        Op::Slot(slot) => Some(Pointer {
            slot: slot as usize,
            varies: false,
        }),
        _ => None,
    };
    let mut pointers: Vec<Option<Pointer>> =
        func.values.iter().map(|value| of_slot(value.op)).collect();
    let mut selects = vec![Some(0); func.slots.len()];
    let mut escaping: Vec<Value> = func
        .blocks
        .iter()
        .flat_map(|block| block.exit.uses())
        .collect();
    for inst in func.insts() {
        let (op, args) = (func[inst].op, &func[inst].args);
        let (pointer, ty) = (
            args.first().and_then(|arg| pointers[arg.index()]),
            accessed_type(func, inst),
        );
        match (pointer, ty) {
            (Some(base), _) if op == Op::PtrAdd => {
                pointers[inst.index()] = Some(Pointer {
                    varies: base.varies || func.as_const(args[1]).is_none(),
                    ..base
                });
            }
            (Some(Pointer { slot, varies: true }), Some(ty)) => {
                let elements = func.slots[slot].size / ty.bytes();
                let fits =
                    (1..=MAX_ELEMENTS).contains(&elements) && func.slots[slot].align >= ty.bytes();
                selects[slot] = selects[slot].filter(|_| fits).map(|count| count + elements);
            }
            _ => {}
        }
        let is_understood = ty.is_some() || matches!(op, Op::PtrAdd | Op::Forget);
        escaping.extend(
            args[usize::from(is_understood)..]
                .iter()
                .filter(|arg| pointers[arg.index()].is_some()),
        );
    }
    escaping
        .iter()
        .filter_map(|value| pointers[value.index()])
        .for_each(|pointer| selects[pointer.slot] = None);
    (pointers, selects)
}

fn expand(builder: &mut Builder, inst: Value, ty: Type, slot: usize) {
    let (mut base, stored) = (
        builder.func[inst].args[0],
        builder.func[inst].args.get(1).copied(),
    );
    // The slot's other bytes may be no `bool`s, and must come back as they were.
    let is_bool = ty == Type::Bool;
    let ty = if is_bool { Type::I8 } else { ty };
    let stored = stored.map(|value| {
        if !is_bool {
            return value;
        }
        let (one, zero) = (builder.constant(ty, 1), builder.constant(ty, 0));
        builder.select(value, one, zero)
    });
    let mut offset = builder.constant(Type::I32, 0);
    while builder.func[base].op == Op::PtrAdd {
        let step = builder.extract(builder.func[base].args[1], 0, Type::I32);
        (base, offset) = (
            builder.func[base].args[0],
            builder.binary(BinaryOp::Add, offset, step),
        );
    }
    let (access, elements) = (
        Access::aligned(ty.bytes()),
        builder.func.slots[slot].size / ty.bytes(),
    );
    let mut loaded = builder.undef(ty);
    for start in (0..elements).map(|index| index * ty.bytes()) {
        let element = builder.offset(base, start);
        let old = builder.load(ty, element, access);
        let is_meant = match elements {
            1 => builder.constant(Type::Bool, 1),
            _ => builder.compare_const(Condition::EQ, offset, start),
        };
        match stored {
            Some(value) => {
                let new = builder.select(is_meant, value, old);
                builder.store(element, new, access);
            }
            None => loaded = builder.select(is_meant, old, loaded),
        }
    }
    if stored.is_none() {
        if is_bool {
            loaded = builder.compare_const(Condition::NE, loaded, 0);
        }
        builder.func.replace(inst, loaded);
    }
}
