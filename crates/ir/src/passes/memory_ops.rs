//! Turns block copies and fills into loads and stores.

use super::Context;
use crate::{Access, BinaryOp, Builder, CastOp, Condition, Function, Op, Type, Value};

/// A copy or fill of more accesses than this becomes a loop.
pub(super) const MAX_STRAIGHT_ACCESSES: u64 = 512;

/// Cuts `size` bytes into offsets and integer types of at most `widest` bytes, a power of two.
pub(super) fn chunks(size: u64, widest: u64) -> impl Iterator<Item = (u64, Type)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let width = widest.min(1 << (size - offset).checked_ilog2()?);
        offset += width;
        Some((offset - width, Type::int(width)))
    })
}

/// Expands every block operation that folding has left, and drops the hints for promotion.
pub(super) fn expand(_: Context, func: &mut Function) -> bool {
    let is_block_op = |op| matches!(op, Op::MemCopy { .. } | Op::MemSet { .. } | Op::Forget);
    if !func.insts().any(|inst| is_block_op(func[inst].op)) {
        return false;
    }
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| {
            let (op, args) = (builder.func[inst].op, builder.func[inst].args.clone());
            match op {
                Op::MemCopy { align, may_overlap } => copy(builder, &args, align, may_overlap),
                Op::MemSet { align } => fill(builder, &args, align),
                Op::Forget => {}
                _ => builder.place(inst),
            }
        });
    });
    func.sort_blocks();
    true
}

/// The widest type that divides the byte count and suits the alignment, and how many there are.
fn units(builder: &mut Builder, bytes: Value, align: u32) -> (Type, Value) {
    let size = builder.func.as_const(bytes).unwrap_or(1);
    let shift = (size | u64::from(align) | 8).trailing_zeros();
    (
        Type::int(1 << shift),
        builder.binary_const(BinaryOp::LShr, bytes, shift.into()),
    )
}

fn element(builder: &mut Builder, base: Value, index: Value, ty: Type) -> Value {
    let offset = builder.binary_const(BinaryOp::Mul, index, ty.bytes());
    builder.ptr_add(base, offset)
}

fn copy(builder: &mut Builder, args: &[Value], align: u32, may_overlap: bool) {
    let (ty, count) = units(builder, args[2], align);
    let access = Access::aligned(ty.bytes());
    let backwards = may_overlap.then(|| {
        let [to, from] =
            [args[0], args[1]].map(|pointer| builder.cast(CastOp::Space, pointer, Type::PTR));
        builder.compare(Condition::GT, to, from)
    });
    builder.counted_loop(count, |builder, mut index| {
        if let Some(backwards) = backwards {
            let mirrored = builder.not(index);
            let mirrored = builder.binary(BinaryOp::Add, count, mirrored);
            index = builder.select(backwards, mirrored, index);
        }
        let from = element(builder, args[1], index, ty);
        let value = builder.load(ty, from, access);
        let to = element(builder, args[0], index, ty);
        builder.store(to, value, access);
    });
}

fn fill(builder: &mut Builder, args: &[Value], align: u32) {
    let (ty, count) = units(builder, args[2], align);
    let byte = builder.resize(args[1], ty, false);
    let value = builder.binary_const(BinaryOp::Mul, byte, u64::MAX / 0xff);
    builder.counted_loop(count, |builder, index| {
        let to = element(builder, args[0], index, ty);
        builder.store(to, value, Access::aligned(ty.bytes()));
    });
}
