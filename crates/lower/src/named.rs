//! The kernels and variables that a host program asks for by a C++ expression.

use rustc_hash::FxHashMap;
use warplens_preprocess::Span;
use warplens_sema::hir::{Addressed, ExecutionSpace, GlobalData, GlobalId, MemorySpace, Program};

use crate::mangle;

/// With a number after it, the name of a constant that holds the address of such an entity.
pub const NAME_HOLDER: &str = "__wl_name_";

/// For each holder's number, its place and the symbol that it points to.
pub fn named_symbols(program: &Program) -> FxHashMap<usize, (Span, Option<String>)> {
    let symbol = |held| match held {
        Addressed::Function(id) if program[id].space == ExecutionSpace::Kernel => {
            Some(mangle::function(program, id))
        }
        Addressed::Global(id) if is_reachable(program, id) => Some(mangle::variable(program, id)),
        _ => None,
    };
    let entry = |(number, span, held): (_, _, Option<_>)| {
        let name = held.and_then(symbol).map(|it| mangle::assembler_safe(&it));
        (number, (span, name))
    };
    holders(program).map(entry).collect()
}

/// The variables that must be printed because they are named, whatever their linkage.
pub(crate) fn variables<'a>(program: &'a Program<'a>) -> impl Iterator<Item = GlobalId> {
    holders(program).filter_map(|(.., held)| match held? {
        Addressed::Global(id) if is_reachable(program, id) => Some(id),
        _ => None,
    })
}

fn is_reachable(program: &Program, id: GlobalId) -> bool {
    !matches!(program[id].space, MemorySpace::Shared | MemorySpace::Host)
}

fn holders<'a>(
    program: &Program<'a>,
) -> impl Iterator<Item = (usize, Span, Option<Addressed<'a>>)> {
    program.root_globals.iter().filter_map(|&id| {
        let holder = &program[id];
        let number = holder
            .name
            .as_str()
            .strip_prefix(NAME_HOLDER)?
            .parse()
            .ok()?;
        let held = match holder.data {
            GlobalData::Bytes {
                addresses: [address],
                ..
            } if address.addend == 0 => Some(address.of),
            _ => None,
        };
        Some((number, holder.span, held))
    })
}
