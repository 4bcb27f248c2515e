//! Gives a kernel a copy of each aggregate parameter that it cannot simply read in place.

use super::{Context, memory_ops, pointers};
use crate::{Abi, Access, Builder, Function, Op, Value};

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let params = func.params().iter().zip(&cx.decl.signature.params);
    let aggregates: Vec<(Value, u64, u64)> = params
        .filter_map(|(&param, abi)| match *abi {
            Abi::InMemory {
                size,
                align,
                grid_constant: false,
            } => Some((param, size, align)),
            _ => None,
        })
        .collect();
    let mut changed = false;
    for group in aggregates.chunks(pointers::MAX_CANDIDATES) {
        let candidates: Vec<Value> = group.iter().map(|&(param, ..)| param).collect();
        let (origins, mut needs_copy) = pointers::trace(func, &candidates, |_| false);
        // Parameter space has no generic address, so such a pointer cannot mix with any other.
        let origin = |value: &Value| origins[value.index()].unwrap_or(0);
        let compared = func.insts().filter(|&inst| {
            matches!(
                func[inst].op,
                Op::Compare(_)
                    | Op::MemCopy {
                        may_overlap: true,
                        ..
                    }
            )
        });
        let compared =
            compared.map(|inst| func[inst].args.iter().map(origin).fold(0, |a, b| a | b));
        for set in origins.iter().flatten().copied().chain(compared) {
            needs_copy |= if set.count_ones() > 1 { set } else { 0 };
        }
        for (index, &(param, size, align)) in group.iter().enumerate() {
            if needs_copy & 1 << index != 0 {
                copy(func, param, size, align);
                changed = true;
            }
        }
    }
    changed
}

fn copy(func: &mut Function, param: Value, size: u64, align: u64) {
    let slot = func.add_slot(size, align);
    let redirect = |value: Value| if value == param { slot } else { value };
    for inst in func.insts().collect::<Vec<_>>() {
        func[inst]
            .args
            .iter_mut()
            .for_each(|arg| *arg = redirect(*arg));
    }
    func.blocks
        .iter_mut()
        .for_each(|block| block.exit.map_uses(redirect));
    let body = std::mem::take(&mut func[Function::ENTRY].insts);
    Builder::edit(func, |builder| {
        // Eight bytes at a time keeps pointers whole, so that they are known to be global.
        for (offset, ty) in memory_ops::chunks(size, align.min(8)) {
            let access = Access::aligned(align).at(offset);
            let from = builder.offset(param, offset);
            let value = builder.load(ty, from, access);
            let to = builder.offset(slot, offset);
            builder.store(to, value, access);
        }
    });
    func[Function::ENTRY].insts.extend(body);
}
