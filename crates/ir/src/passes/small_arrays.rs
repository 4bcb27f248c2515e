//! Turns variable indexing of a local array into selects among the few places that an access can
//! mean, which lets the array stay in registers.

use super::Context;
use crate::analysis::KnownBits;
use crate::{Access, BinaryOp, Builder, Condition, Function, Op, Type, Value};

const MAX_ELEMENTS: u64 = 8;
/// The most selects that one array is worth.
const MAX_SELECTS: u64 = 64;

/// A pointer into a slot.
#[derive(Clone, Copy)]
struct Pointer {
    slot: usize,
    /// The sum of its constant offsets.
    offset: u64,
    /// The bits that its other offsets may have set.
    varying: u64,
}

impl Pointer {
    /// The offsets at which an access of this type can lie within the slot.
    fn places(self, func: &Function, ty: Type) -> impl ExactSizeIterator<Item = usize> + use<> {
        let stride = ty.bytes().max(1 << self.varying.trailing_zeros().min(32));
        let first = (self.offset % stride) & !(ty.bytes() - 1);
        let end = (func.slots[self.slot].size + 1).saturating_sub(ty.bytes());
        (first as usize..end as usize).step_by(stride as usize)
    }
}

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    if func.slots.is_empty() {
        return false;
    }
    let (pointers, selects) = survey(func);
    let is_worth_it = |pointer: Pointer| {
        pointer.varying != 0 && selects[pointer.slot].is_some_and(|count| count <= MAX_SELECTS)
    };
    if !pointers.iter().flatten().copied().any(is_worth_it) {
        return false;
    }
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| {
            let pointer = accessed_type(&builder.func, inst)
                .and_then(|ty| Some((ty, (*pointers.get(builder.func[inst].args[0].index())?)?)));
            match pointer {
                Some((ty, pointer)) if is_worth_it(pointer) => expand(builder, inst, ty, pointer),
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
            offset: 0,
            varying: 0,
        }),
        _ => None,
    };
    let mut pointers: Vec<Option<Pointer>> =
        func.values.iter().map(|value| of_slot(value.op)).collect();
    let bits = KnownBits::of_function(func);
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
                pointers[inst.index()] = Some(match func.as_signed(args[1]) {
                    Some(bytes) => Pointer {
                        offset: base.offset.wrapping_add(bytes as u64),
                        ..base
                    },
                    // The top bit keeps an offset that is known to be 0 among those that vary.
                    None => Pointer {
                        varying: base.varying | bits.possible_ones(func, args[1]) | 1 << 63,
                        ..base
                    },
                });
            }
            (
                Some(
                    pointer @ Pointer {
                        slot, varying: 1.., ..
                    },
                ),
                Some(ty),
            ) => {
                let elements = pointer.places(func, ty).len() as u64;
                let fits =
                    (1..=MAX_ELEMENTS).contains(&elements) && func.slots[slot].align >= ty.bytes();
                let more = if elements == 1 { 0 } else { elements };
                selects[slot] = selects[slot].filter(|_| fits).map(|count| count + more);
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

fn expand(builder: &mut Builder, inst: Value, ty: Type, pointer: Pointer) {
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
    let (access, places) = (
        Access::aligned(ty.bytes()),
        pointer.places(&builder.func, ty),
    );
    let elements = places.len();
    let mut loaded = builder.undef(ty);
    for start in places.map(|start| start as u64) {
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
