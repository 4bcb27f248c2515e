//! Marks the loads through a kernel's `restrict` pointers that nothing writes through. They may use
//! the non-coherent cache, and no store can change their result.

use super::{Context, pointers};
use crate::{Abi, Function, Op, Value};

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let params = func.params().iter().zip(&cx.routine.signature.params);
    let restricted = params.filter(|(_, abi)| matches!(abi, Abi::Scalar { restrict: true, .. }));
    let candidates: Vec<Value> = restricted
        .map(|(&param, _)| param)
        .take(pointers::MAX_CANDIDATES)
        .collect();
    if cx.routine.kernel.is_none() || candidates.is_empty() {
        return false;
    }
    let (origins, exposed) = pointers::trace(func, &candidates, |_| false);
    for inst in func.insts().collect::<Vec<_>>() {
        let inst = &mut func[inst];
        if let Op::Load(access) = &mut inst.op {
            access.invariant |=
                origins[inst.args[0].index()].is_some_and(|from| from & exposed == 0);
        }
    }
    true
}
