//! Carries a fact about pointers along everything that derives one pointer from another.

use crate::{Function, Op, Value};

/// Completes `facts`, in which `None` means that nothing is known to reach a value yet. A derived
/// pointer gets the `join` of its sources; `source` gives the fact for any other pointer.
pub(super) fn propagate<T: Copy + PartialEq>(
    func: &Function,
    source: impl Fn(Value) -> T,
    join: impl Fn(T, T) -> T,
) -> Vec<Option<T>> {
    let mut facts = vec![None; func.values.len()];
    let is_pointer = |value: Value| func.ty(value) == crate::Type::PTR;
    for &param in func.params().iter().filter(|&&param| is_pointer(param)) {
        facts[param.index()] = Some(source(param));
    }
    for inst in func
        .insts()
        .filter(|&inst| derived_from(func, inst).is_empty())
    {
        for result in func.results(inst).filter(|&result| is_pointer(result)) {
            facts[result.index()] = Some(source(result));
        }
    }
    func.for_each_use(|value| {
        if is_pointer(value) && func[value].op.is_constant() && func[value].op != Op::Undef {
            facts[value.index()] = Some(source(value));
        }
    });
    let mut flow = |from: Value, to: Value| {
        let (Some(fact), old) = (facts[from.index()], facts[to.index()]) else {
            return false;
        };
        facts[to.index()] = Some(old.map_or(fact, |old| join(old, fact)));
        facts[to.index()] != old
    };
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for block in func.block_ids() {
            for &inst in &func[block].insts {
                derived_from(func, inst)
                    .iter()
                    .for_each(|&arg| _ = flow(arg, inst));
            }
            for edge in func[block].exit.edges() {
                for (&arg, &param) in edge.args.iter().zip(&func[edge.to].params) {
                    changed |= flow(arg, param) && edge.to <= block;
                }
            }
        }
    }
    facts
}

/// The arguments that the generic pointer `inst` is derived from.
pub(super) fn derived_from(func: &Function, inst: Value) -> &[Value] {
    match func[inst].op {
        _ if func.ty(inst) != crate::Type::PTR => &[],
        Op::PtrAdd => &func[inst].args[..1],
        Op::Select => &func[inst].args[1..],
        _ => &[],
    }
}

/// A set of pointers, by their order in a list of candidates. The top bit stands for
/// every other origin.
pub(super) type Origins = u64;
pub(super) const ELSEWHERE: Origins = 1 << 63;
pub(super) const MAX_CANDIDATES: usize = 63;

/// Which of `candidates` each pointer may be derived from, and those of them that may be written
/// through or handed to code that cannot be followed, other than by `excused` instructions.
pub(super) fn trace(
    func: &Function,
    candidates: &[Value],
    excused: impl Fn(Value) -> bool,
) -> (Vec<Option<Origins>>, Origins) {
    let source = |value| {
        candidates
            .iter()
            .position(|&c| c == value)
            .map_or(ELSEWHERE, |at| 1 << at)
    };
    let origins = propagate(func, source, |a, b| a | b);
    let mut exposed = ELSEWHERE;
    for inst in func.insts().filter(|&inst| !excused(inst)) {
        let args = &func[inst].args[..];
        let harmful = match func[inst].op {
            Op::Load(access) if access.is_plain() => &[],
            Op::PtrAdd | Op::Select | Op::Compare(_) => &[],
            Op::MemCopy { .. } => &args[..1],
            _ => args,
        };
        exposed |= harmful
            .iter()
            .filter_map(|arg| origins[arg.index()])
            .fold(0, |a, b| a | b);
    }
    for block in func
        .blocks
        .iter()
        .filter(|block| block.exit.edges().is_empty())
    {
        exposed |= block
            .exit
            .uses()
            .filter_map(|result| origins[result.index()])
            .fold(0, |a, b| a | b);
    }
    (origins, exposed)
}
