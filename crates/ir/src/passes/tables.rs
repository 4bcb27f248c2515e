//! Turns a local array that only ever holds constants into a constant in global memory, so that a
//! lookup table is not rebuilt in every thread's local memory.
//!
//! If each byte of a slot only ever has one value when something reads memory, a load finds either
//! that value or nothing defined. So the order of blocks need not be known.

use rustc_hash::FxHashMap;

use super::{Context, pointers};
use crate::{Function, Global, GlobalId, Op, Symbol, Type, Value};

/// Larger slots are scratch space, not tables.
const MAX_TABLE: u64 = 1 << 16;

/// Appends the new variables to `tables`, which the caller appends to the module's.
pub(super) fn run(cx: Context, func: &mut Function, tables: &mut Vec<Global>) {
    let mut slots = Vec::new();
    func.for_each_use(|value| {
        if matches!(func[value].op, Op::Slot(index) if func.slots[index as usize].size <= MAX_TABLE)
        {
            slots.push(value);
        }
    });
    slots.sort_unstable();
    slots.dedup();
    slots.truncate(pointers::MAX_CANDIDATES);
    if slots.is_empty() {
        return;
    }
    let mut contents: Vec<Option<Vec<Option<u8>>>> = vec![Some(Vec::new()); slots.len()];
    let mut fills = Vec::new();
    // What has been written since memory was last read. An initialiser may first clear the array.
    let mut unread = FxHashMap::default();
    let blocks = func
        .blocks
        .iter()
        .flat_map(|block| block.insts.iter().copied().map(Some).chain([None]));
    for inst in blocks {
        if let Some(inst) = inst
            && let Some((slot, offset, bytes)) = constant_write(func, inst, &slots)
        {
            fills.push((inst, slot));
            unread.extend((offset..).map(|offset| (slot, offset)).zip(bytes));
        } else if inst.is_none_or(|inst| func[inst].op.effects().reads) {
            for ((slot, offset), byte) in std::mem::take(&mut unread) {
                contents[slot].take_if(|known| !record(known, offset, byte));
            }
        }
    }
    fills.sort_unstable();
    let fill_of = |inst: Value| {
        fills
            .binary_search_by_key(&inst, |fill| fill.0)
            .ok()
            .map(|at| fills[at].1)
    };
    let (_, exposed) = pointers::trace(func, &slots, |inst| fill_of(inst).is_some());
    let mut converted = vec![false; slots.len()];
    for (index, known) in contents.into_iter().enumerate() {
        let (Some(known), Op::Slot(slot)) = (known, func[slots[index]].op) else {
            continue;
        };
        if exposed & 1 << index == 0 {
            let bytes = known.into_iter().map(Option::unwrap_or_default).collect();
            let slot = func.slots[slot as usize];
            let id = GlobalId::new(cx.module.globals.len() + tables.len());
            tables.push(Global {
                align: slot.align,
                ..Global::constant(slot.size, bytes)
            });
            let address = func.intern(Op::Address(Symbol::Global(id)), Type::PTR);
            func.replace(slots[index], address);
            converted[index] = true;
        }
    }
    for block in &mut func.blocks {
        block
            .insts
            .retain(|&inst| fill_of(inst).is_none_or(|slot| !converted[slot]));
    }
    func.resolve_aliases();
}

/// The slot, offset and bytes, if `inst` writes known bytes at a known place within a slot.
fn constant_write(
    func: &Function,
    inst: Value,
    slots: &[Value],
) -> Option<(usize, usize, Vec<u8>)> {
    let args = &func[inst].args;
    let (base, offset) = func.split_offset(*args.first()?);
    let (Op::Slot(slot), Ok(index)) = (func[base].op, slots.binary_search(&base)) else {
        return None;
    };
    let bytes = match (func[inst].op, &args[1..]) {
        (Op::Forget, _) => Vec::new(),
        (Op::MemSet { .. }, &[byte, size]) => {
            vec![
                func.as_const(byte)? as u8;
                func.as_const(size).filter(|&size| size <= MAX_TABLE)? as usize
            ]
        }
        (Op::Store(access), &[value]) if access.is_plain() => {
            func.as_const(value)?.to_le_bytes()[..func.ty(value).bytes() as usize].to_vec()
        }
        _ => return None,
    };
    let offset = usize::try_from(offset).ok()?;
    ((offset + bytes.len()) as u64 <= func.slots[slot as usize].size)
        .then_some((index, offset, bytes))
}

/// Notes a byte of a table. False if it also has another value.
fn record(known: &mut Vec<Option<u8>>, offset: usize, byte: u8) -> bool {
    known.resize(known.len().max(offset + 1), None);
    *known[offset].get_or_insert(byte) == byte
}
