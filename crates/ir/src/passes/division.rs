//! Makes integer division cheaper. A GPU has no instruction for it.
//!
//! Division by a constant follows Granlund and Montgomery, "Division by Invariant Integers using
//! Multiplication" (1994).

use rustc_hash::FxHashMap;

use super::Context;
use crate::analysis::{Cfg, KnownBits};
use crate::{BinaryOp, Builder, Condition, Function, Op, Type, Value};

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    let Some(divisions) = Divisions::find(func) else {
        return false;
    };
    let bits = KnownBits::of_function(func);
    let mut quotients = vec![None; divisions.needs_quotient.len()];
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| {
            let Some(&group) = divisions.groups.get(&inst) else {
                return builder.place(inst);
            };
            let Some((signed, is_remainder)) = kind(builder.func[inst].op) else {
                return;
            };
            let (a, b) = (builder.func[inst].args[0], builder.func[inst].args[1]);
            let constant = builder.func.as_const(b).filter(|&divisor| divisor > 1);
            if constant.is_none() && !divisions.needs_quotient[group] {
                let remainder = divide(builder, signed, true, a, b);
                return builder.func.replace(inst, remainder);
            }
            let mut result = *quotients[group].get_or_insert_with(|| match constant {
                Some(divisor) if signed => signed_by_constant(builder, a, divisor),
                Some(divisor) => {
                    unsigned_by_constant(builder, a, divisor, bits.max(&builder.func, a))
                }
                None => divide(builder, signed, false, a, b),
            });
            if is_remainder {
                let product = builder.binary(BinaryOp::Mul, result, b);
                result = builder.binary(BinaryOp::Sub, a, product);
            }
            builder.func.replace(inst, result);
        });
    });
    func.sort_blocks();
    true
}

/// Whether the operation is signed and whether it is a remainder, if it is a division.
fn kind(op: Op) -> Option<(bool, bool)> {
    match op {
        Op::Binary(BinaryOp::SDiv, _) => Some((true, false)),
        Op::Binary(BinaryOp::SRem, _) => Some((true, true)),
        Op::Binary(BinaryOp::UDiv, _) => Some((false, false)),
        Op::Binary(BinaryOp::URem, _) => Some((false, true)),
        _ => None,
    }
}

/// Divisions and remainders of the same operands, grouped under the first, which dominates them.
struct Divisions {
    groups: FxHashMap<Value, usize>,
    needs_quotient: Vec<bool>,
}

impl Divisions {
    fn find(func: &Function) -> Option<Self> {
        func.insts().find_map(|inst| kind(func[inst].op))?;
        let cfg = Cfg::new(func);
        let mut found = Self {
            groups: FxHashMap::default(),
            needs_quotient: Vec::new(),
        };
        let mut leaders = FxHashMap::default();
        for block in cfg.preorder() {
            for &inst in &func[block].insts {
                let Some((signed, is_remainder)) = kind(func[inst].op) else {
                    continue;
                };
                let fresh = (block, found.needs_quotient.len());
                let leader = leaders
                    .entry((signed, func[inst].args.clone()))
                    .or_insert(fresh);
                if *leader == fresh || !cfg.dominates(leader.0, block) {
                    *leader = fresh;
                    found.needs_quotient.push(false);
                }
                found.needs_quotient[leader.1] |= !is_remainder;
                found.groups.insert(inst, leader.1);
            }
        }
        Some(found)
    }
}

/// A real division. In 64 bits it is several times slower, and the operands are usually small.
fn divide(builder: &mut Builder, signed: bool, remainder: bool, a: Value, b: Value) -> Value {
    let unsigned_op = if remainder {
        BinaryOp::URem
    } else {
        BinaryOp::UDiv
    };
    let signed_op = if remainder {
        BinaryOp::SRem
    } else {
        BinaryOp::SDiv
    };
    let op = if signed { signed_op } else { unsigned_op };
    if builder.ty(a) != Type::I64 {
        return builder.binary(op, a, b);
    }
    let [narrow, wide, after] = [(); 3].map(|()| builder.func.add_block());
    let either = builder.binary(BinaryOp::Or, a, b);
    let high = builder.extract(either, 32, Type::I32);
    let fits = builder.compare_const(Condition::EQ, high, 0);
    builder.branch(fits, narrow, wide);
    builder.block = narrow;
    let [low_a, low_b] = [a, b].map(|value| builder.extract(value, 0, Type::I32));
    let result = builder.binary(unsigned_op, low_a, low_b);
    let result = builder.resize(result, Type::I64, false);
    builder.jump(after, &[result]);
    builder.block = wide;
    let result = builder.binary(op, a, b);
    builder.jump(after, &[result]);
    builder.block = after;
    builder.func.add_param(after, Type::I64)
}

/// The smallest `shift` and its `ceil(2^(width + shift) / divisor)` that divide exactly every
/// dividend up to `max`. The multiplier may need one bit more than `width`.
fn magic(divisor: u64, width: u32, max: u64) -> (u128, u32) {
    let divisor = u128::from(divisor);
    let mut shift = 0;
    loop {
        let below_power = u128::MAX >> (128 - width - shift);
        let multiplier = below_power / divisor + 1;
        let excess = divisor - 1 - below_power % divisor;
        if excess * u128::from(max) <= below_power {
            return (multiplier, shift);
        }
        shift += 1;
    }
}

fn unsigned_by_constant(builder: &mut Builder, a: Value, divisor: u64, max: u64) -> Value {
    let ty = builder.ty(a);
    let (multiplier, shift) = magic(divisor, ty.bits(), max);
    let high = builder.binary_const(BinaryOp::UMulHigh, a, multiplier as u64);
    if multiplier <= u128::from(ty.mask()) {
        return builder.binary_const(BinaryOp::LShr, high, shift.into());
    }
    // The multiplier's top bit adds the dividend once more; halving first avoids the carry.
    let difference = builder.binary(BinaryOp::Sub, a, high);
    let half = builder.binary_const(BinaryOp::LShr, difference, 1);
    let sum = builder.binary(BinaryOp::Add, half, high);
    builder.binary_const(BinaryOp::LShr, sum, u64::from(shift) - 1)
}

fn signed_by_constant(builder: &mut Builder, a: Value, divisor: u64) -> Value {
    let ty = builder.ty(a);
    let magnitude = ty.signed(divisor).unsigned_abs();
    let top = u64::from(ty.bits()) - 1;
    let quotient = if magnitude.is_power_of_two() {
        let log = u64::from(magnitude.ilog2());
        let sign = builder.binary_const(BinaryOp::AShr, a, top);
        let bias = builder.binary_const(BinaryOp::LShr, sign, top + 1 - log);
        let biased = builder.binary(BinaryOp::Add, a, bias);
        builder.binary_const(BinaryOp::AShr, biased, log)
    } else {
        let (multiplier, shift) = magic(magnitude, ty.bits(), ty.sign_bit());
        let mut high = builder.binary_const(BinaryOp::SMulHigh, a, multiplier as u64);
        if multiplier >= u128::from(ty.sign_bit()) {
            high = builder.binary(BinaryOp::Add, high, a);
        }
        let floor = builder.binary_const(BinaryOp::AShr, high, shift.into());
        let is_negative = builder.binary_const(BinaryOp::LShr, floor, top);
        builder.binary(BinaryOp::Add, floor, is_negative)
    };
    if ty.signed(divisor) < 0 {
        builder.negate(quotient)
    } else {
        quotient
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The builder folds constants, so building a division on them evaluates it.
    #[test]
    fn multiplying_agrees_with_dividing() {
        let edges = [
            0,
            1,
            2,
            3,
            5,
            6,
            7,
            10,
            14,
            25,
            255,
            641,
            1000,
            0x7fff_ffff,
            0x8000_0000,
            0x1_0000_0001,
        ];
        let near_top = edges
            .iter()
            .flat_map(|&n: &u64| [n, n.wrapping_neg(), (1 << 63) - n, (1 << 63) + n]);
        let numbers: Vec<u64> = near_top.collect();
        let mut builder = Builder::new(Function::new([]));
        for ty in [Type::I32, Type::I64] {
            for divisor in numbers.iter().map(|n| n & ty.mask()).filter(|&n| n > 1) {
                for dividend in numbers.iter().map(|n| n & ty.mask()) {
                    let a = builder.constant(ty, dividend);
                    for max in [dividend, ty.mask()] {
                        let quotient = unsigned_by_constant(&mut builder, a, divisor, max);
                        assert_eq!(builder.func.as_const(quotient), Some(dividend / divisor));
                    }
                    let quotient = signed_by_constant(&mut builder, a, divisor);
                    let expected = ty.signed(dividend).wrapping_div(ty.signed(divisor)) as u64;
                    assert_eq!(builder.func.as_const(quotient), Some(expected & ty.mask()));
                }
            }
        }
    }
}
