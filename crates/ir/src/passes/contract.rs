//! Fuses a multiplication into the one addition or subtraction that uses it.

use super::{Context, dead_code};
use crate::{BinaryOp, Builder, Function, Op, Value};

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    if !cx.module.float_mode.fmad {
        return false;
    }
    let uses = func.use_counts();
    let mut changed = false;
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| {
            changed |= fuse(builder, inst, &uses).is_some();
            builder.place(inst);
        });
    });
    changed && dead_code::run(func)
}

fn fuse(builder: &mut Builder, inst: Value, uses: &[u32]) -> Option<()> {
    let func = &builder.func;
    let Op::Binary(op @ (BinaryOp::FAdd | BinaryOp::FSub), _) = func[inst].op else {
        return None;
    };
    let product = |side: usize| {
        let value = func[inst].args[side];
        Some((
            side,
            func.as_binary(value, BinaryOp::FMul)
                .filter(|_| uses[value.index()] == 1)?,
        ))
    };
    let (side, (mut a, b)) = product(0).or_else(|| product(1))?;
    let mut addend = func[inst].args[1 - side];
    if op == BinaryOp::FSub {
        let negated = if side == 0 { &mut addend } else { &mut a };
        *negated = builder.negate(*negated);
    }
    builder.func[inst].op = Op::Fma;
    builder.func[inst].args = smallvec::smallvec![a, b, addend];
    Some(())
}
