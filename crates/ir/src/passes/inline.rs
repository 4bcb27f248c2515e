//! Inlining. Calls are dear on a GPU, so everything is inlined that may be, up to a size limit.

use super::Context;
use super::clone::{Cloner, with_results};
use crate::{Args, Block, Edge, Exit, FuncId, Function, Inlining, Loc, Op, Type, Value};

/// Beyond this many instructions a caller takes in only small and forced callees.
const LARGE_CALLER: usize = 100_000;
const SMALL_CALLEE: usize = 100;

/// The size of a finished function, if it may be inlined.
pub(super) fn cost(cx: Context, id: FuncId, func: &Function) -> Option<usize> {
    let wanted = match cx.decl.inlining {
        Inlining::Never => false,
        Inlining::Allowed => cx.optimize,
        Inlining::Always => true,
    };
    let is_recursive = || func.insts().any(|inst| func[inst].op == Op::Call(id));
    (wanted && cx.decl.kernel.is_none() && !is_recursive()).then(|| func.size())
}

/// Inlines the calls of functions that have a cost in `inlinable`.
pub(super) fn run(cx: Context, func: &mut Function, inlinable: &[Option<usize>]) -> bool {
    let mut size = func.size();
    let mut choose = |op: Op| {
        let Op::Call(id) = op else { return None };
        let (cost, callee) = (inlinable[id.index()]?, cx.module.function(id));
        let favoured = cost <= SMALL_CALLEE || callee.inlining == Inlining::Always;
        // Only a kernel takes in a large callee, so that a chain of callers does not copy it again and again.
        (cost <= cx.max_size() / 10 || cx.decl.kernel.is_some()).then_some(())?;
        (size + cost <= cx.max_size() && (favoured || size + cost <= LARGE_CALLER)).then_some(())?;
        size += cost;
        callee.body.as_ref()
    };
    let (mut changed, repeats) = (false, func.repeated_blocks());
    for block in func.block_ids() {
        let exit = std::mem::take(&mut func[block].exit);
        let mut current = block;
        for inst in std::mem::take(&mut func[block].insts) {
            match choose(func[inst].op) {
                Some(callee) => {
                    current = splice(cx, func, current, inst, callee, repeats[block.index()]);
                    changed = true;
                }
                None => func[current].insts.push(inst),
            }
        }
        func[current].exit = exit;
    }
    if changed {
        func.sort_blocks();
        func.resolve_aliases();
    }
    changed
}

/// Appends the callee's body to `block` in place of `call`, and gives the block that follows it.
fn splice(
    cx: Context,
    func: &mut Function,
    block: Block,
    call: Value,
    callee: &Function,
    repeats: bool,
) -> Block {
    let first_scope = func.add_scopes(callee.scopes);
    let mut cloner = Cloner::new(callee);
    for (&param, &arg) in callee.params().iter().zip(&func[call].args) {
        cloner.rename(param, arg);
    }
    import_constants(func, callee, &mut cloner);
    let copies: Vec<Block> = std::iter::once(block)
        .chain((1..callee.blocks.len()).map(|_| func.add_block()))
        .collect();
    let mut returns = Vec::new();
    for (source, &copy) in callee.blocks.iter().zip(&copies) {
        if copy != block {
            func[copy].unroll = source.unroll;
            for &param in &source.params {
                cloner.rename(param, func.add_param(copy, callee.ty(param)));
            }
        }
        for &inst in &source.insts {
            let new = cloner.inst(func, copy, inst, with_results(callee, inst));
            // One call's promise says nothing of what the next call writes.
            let is_lost = first_scope == 0 || repeats && func[new].op.effects().writes;
            func[new].scope = match func[new].scope {
                scope @ 1.. if !is_lost => first_scope + (scope - 1),
                _ => 0,
            };
            if func[new].loc == Loc::default() {
                func[new].loc = func[call].loc;
            }
            if matches!(func[new].op, Op::Opaque { id, .. } if cx.module.opaques[id.index()].is_watched)
            {
                let place = func.constant(Type::I32, func[call].loc.0.into());
                func[new].args.push(place);
            }
        }
        cloner.exit(func, copy, source, |to| copies[to.index()]);
        if let Exit::Return(values) = &mut func[copy].exit {
            returns.push((copy, std::mem::take(values)));
        }
    }
    let (after, values) = match <[_; 1]>::try_from(returns) {
        Ok([only]) => only,
        Err(returns) => {
            let after = func.add_block();
            for (from, args) in returns {
                func[from].exit = Exit::Jump(Edge { to: after, args });
            }
            let params = func
                .results(call)
                .map(|result| func.add_param(after, func.ty(result)));
            (after, params.collect::<Args>())
        }
    };
    for (result, value) in func.results(call).zip(values) {
        func.replace(result, value);
    }
    after
}

fn import_constants(func: &mut Function, callee: &Function, cloner: &mut Cloner) {
    let mut slots = vec![None; callee.slots.len()];
    callee.for_each_use(|value| match callee[value].op {
        Op::Slot(index) => {
            let slot = callee.slots[index as usize];
            let copy =
                slots[index as usize].get_or_insert_with(|| func.add_slot(slot.size, slot.align));
            cloner.rename(value, *copy);
        }
        op if op.is_constant() => cloner.rename(value, func.intern(op, callee.ty(value))),
        _ => {}
    });
}
