//! Removes instructions and block parameters that nothing observable depends on.

use crate::analysis::Cfg;
use crate::{Function, Op, Value};

pub(super) fn run(func: &mut Function) -> bool {
    let mut live = vec![false; func.values.len()];
    let mut pending: Vec<Value> = func
        .insts()
        .filter(|&inst| func[inst].op.effects().writes)
        .collect();
    pending.extend(func.blocks.iter().flat_map(|block| block.exit.operands()));
    let mut homes = rustc_hash::FxHashMap::default();
    for block in func.block_ids().skip(1) {
        homes.extend(
            func[block]
                .params
                .iter()
                .enumerate()
                .map(|(index, &param)| (param, (block, index))),
        );
    }
    let cfg = (!homes.is_empty()).then(|| Cfg::new(func));
    while let Some(value) = pending.pop() {
        if std::mem::replace(&mut live[value.index()], true) {
            continue;
        }
        pending.extend_from_slice(&func[value].args);
        if func[value].op == Op::Param
            && let (Some(&(block, index)), Some(cfg)) = (homes.get(&value), &cfg)
        {
            let edges = cfg
                .preds(block)
                .iter()
                .flat_map(|&pred| func[pred].exit.edges());
            pending.extend(
                edges
                    .filter(|edge| edge.to == block)
                    .map(|edge| edge.args[index]),
            );
        }
    }
    let before = func.size();
    for block in &mut func.blocks {
        block.insts.retain(|inst| live[inst.index()]);
    }
    retain_params(func, |_, param| live[param.index()]) || func.size() != before
}

/// Removes block parameters, and the arguments for them. The entry keeps all of its own.
pub(super) fn retain_params(func: &mut Function, keep: impl Fn(&Function, Value) -> bool) -> bool {
    let mut params = func.blocks.iter().skip(1).flat_map(|block| &block.params);
    if params.all(|&param| keep(func, param)) {
        return false;
    }
    for block in func.block_ids() {
        let mut exit = std::mem::take(&mut func[block].exit);
        for edge in exit.edges_mut() {
            let mut params = func[edge.to].params.iter();
            edge.args
                .retain(|_| params.next().is_some_and(|&param| keep(func, param)));
        }
        func[block].exit = exit;
    }
    for block in func.block_ids().skip(1) {
        let mut params = std::mem::take(&mut func[block].params);
        params.retain(|&param| keep(func, param));
        func[block].params = params;
    }
    true
}

/// Removes the block parameters that have been replaced, and rewrites all uses of replaced values.
pub(super) fn drop_replaced(func: &mut Function) {
    retain_params(func, |func, param| func[param].op != Op::Alias);
    func.resolve_aliases();
}
