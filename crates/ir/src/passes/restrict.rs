//! Carries the promise of `restrict` on a local or a parameter through inlining.
//!
//! The promise holds only while its function runs. So the loads through such a pointer and all of
//! the function's writes get one [`Inst::scope`](crate::Inst::scope), and `read_only` later looks at
//! what the kernel writes outside that scope.

use super::{Context, pointers};
use crate::{Abi, Builder, Function, Op, Value};

/// Says whether it removed an [`Op::Restrict`].
pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let locals: Vec<Value> = func
        .insts()
        .filter(|&it| func[it].op == Op::Restrict)
        .collect();
    // `read_only` needs no scope for a kernel's own parameters.
    let params = restricted_params(cx, func).filter(|_| cx.decl.kernel.is_none());
    let candidates = params.chain(locals.iter().copied());
    let candidates: Vec<Value> = candidates.take(pointers::MAX_CANDIDATES).collect();
    let loads = unwritten_loads(func, &candidates);
    if !loads.is_empty() {
        let scope = func.add_scopes(1);
        let writes = func.insts().filter(|&inst| func[inst].op.effects().writes);
        for inst in writes.chain(loads).collect::<Vec<_>>() {
            func[inst].scope = scope;
        }
    }
    if locals.is_empty() {
        return false;
    }
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| match builder.func[inst].op {
            Op::Restrict => builder.func.replace(inst, builder.func[inst].args[0]),
            _ => builder.place(inst),
        })
    });
    true
}

pub(super) fn restricted_params(cx: Context, func: &Function) -> impl Iterator<Item = Value> {
    let promises = cx.decl.signature.params.iter().flat_map(|abi| {
        (abi.types()).map(move |_| matches!(abi, Abi::Scalar { restrict: true, .. }))
    });
    let params = func.params().iter().zip(promises);
    params.filter_map(|(&param, is_restricted)| is_restricted.then_some(param))
}

/// The plain loads through those of `candidates` that nothing writes through.
pub(super) fn unwritten_loads(func: &Function, candidates: &[Value]) -> Vec<Value> {
    if candidates.is_empty() {
        return Vec::new();
    }
    let (origins, exposed) = pointers::trace(func, candidates, |_| false);
    let is_unwritten = |&inst: &Value| {
        matches!(func[inst].op, Op::Load(access) if access.is_plain())
            && origins[func[inst].args[0].index()].is_some_and(|from| from & exposed == 0)
    };
    func.insts().filter(is_unwritten).collect()
}
