//! Address folding: moves the constant part of each address to its end, where it becomes the
//! instruction's immediate offset. Neighbouring accesses then share one base register.

use rustc_hash::FxHashMap;

use super::Context;
use crate::analysis::{KnownBits, Widening};
use crate::{BinaryOp, Builder, Function, Op, Type, Value, Wrap};

const MAX_DEPTH: usize = 8;

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    let bits = KnownBits::of_function(func);
    let mut splitter = Splitter {
        bits,
        constants: FxHashMap::default(),
    };
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| {
            match builder.func[inst].op {
                Op::PtrAdd => splitter.split_address(builder, inst),
                Op::Binary(BinaryOp::And, _) => splitter.drop_masked_constant(builder, inst),
                _ => {}
            }
            builder.place(inst);
        });
    });
    true
}

/// Whether a constant is not zero, and adding it leaves these bits and all lower ones as they are.
fn lies_above(constant: i64, bits: u64) -> bool {
    constant != 0 && constant.trailing_zeros() >= u64::BITS - bits.leading_zeros()
}

struct Splitter {
    bits: KnownBits,
    constants: FxHashMap<(Value, Widening), i64>,
}

impl Splitter {
    /// Rewrites `inst` to add a constant to a pointer from which no more can be taken.
    fn split_address(&mut self, builder: &mut Builder, inst: Value) {
        let (pointer, bytes) = (builder.func[inst].args[0], builder.func[inst].args[1]);
        let (base, outer) = builder.func.split_offset(pointer);
        let inner = self.constant_part(&builder.func, bytes, Widening::None, 0);
        let total = outer.wrapping_add(inner);
        if builder.func.as_const(bytes).is_some() && outer == 0
            || (outer, inner) == (0, 0)
            || i32::try_from(total).is_err()
        {
            return;
        }
        let ty = builder.ty(bytes);
        let rest = self.variable_part(builder, bytes, Widening::None, ty);
        let base = builder.ptr_add(base, rest);
        let total = builder.constant(ty, total as u64);
        builder.func[inst].args = smallvec::smallvec![base, total];
    }

    /// `(row + 8) & 7` is `row & 7`, so the rows of a swizzled tile share their pattern.
    fn drop_masked_constant(&mut self, builder: &mut Builder, inst: Value) {
        let (value, ty) = (builder.func[inst].args[0], builder.ty(inst));
        let Some(mask) = builder
            .func
            .as_const(builder.func[inst].args[1])
            .filter(|_| ty == Type::I32)
        else {
            return;
        };
        if lies_above(
            self.constant_part(&builder.func, value, Widening::None, 0),
            mask,
        ) {
            builder.func[inst].args[0] = self.variable_part(builder, value, Widening::None, ty);
        }
    }

    /// The operand of an `xor` whose constant part the other one cannot touch, as in a swizzled address.
    fn swizzled(
        &mut self,
        func: &Function,
        value: Value,
        widening: Widening,
        depth: usize,
    ) -> Option<usize> {
        let (a, b) = func
            .as_binary(value, BinaryOp::Xor)
            .filter(|_| widening == Widening::None)?;
        [(a, b), (b, a)].into_iter().position(|(moved, other)| {
            func.as_const(moved).is_none()
                && lies_above(
                    self.constant_part(func, moved, widening, depth + 1),
                    self.bits.possible_ones(func, other),
                )
        })
    }

    /// The operation, if a constant part can be taken through it.
    fn linear(&self, func: &Function, value: Value, widening: Widening) -> Option<BinaryOp> {
        let op = widening.distributes_over(&self.bits, func, value)?;
        (op != BinaryOp::Mul || func.as_const(func[value].args[1]).is_some()).then_some(op)
    }

    fn constant_part(
        &mut self,
        func: &Function,
        value: Value,
        widening: Widening,
        depth: usize,
    ) -> i64 {
        if let Some(bits) = func.as_const(value) {
            return if widening == Widening::Unsigned {
                bits as i64
            } else {
                func.ty(value).signed(bits)
            };
        }
        if let Some(&known) = self.constants.get(&(value, widening)) {
            return known;
        }
        let mut part = 0;
        if depth >= MAX_DEPTH {
        } else if let Some((narrow, widening)) = widening.of_extension(&self.bits, func, value) {
            part = self.constant_part(func, narrow, widening, depth + 1);
        } else if let Some(at) = self.swizzled(func, value, widening, depth) {
            part = self.constant_part(func, func[value].args[at], widening, depth + 1);
        } else if let Some(op) = self.linear(func, value, widening) {
            let [a, b] = [0, 1]
                .map(|at| self.constant_part(func, func[value].args[at], widening, depth + 1));
            part = match op {
                BinaryOp::Add => a.wrapping_add(b),
                BinaryOp::Sub => a.wrapping_sub(b),
                BinaryOp::Mul => a.wrapping_mul(b),
                _ => a << b,
            };
        }
        self.constants.insert((value, widening), part);
        part
    }

    /// The widened value less its constant part.
    fn variable_part(
        &mut self,
        builder: &mut Builder,
        value: Value,
        widening: Widening,
        ty: Type,
    ) -> Value {
        let rest = self.remainder(builder, value, widening, ty, 0);
        builder.resize(rest, ty, widening == Widening::Signed)
    }

    /// Like [`Self::variable_part`], but still narrow where that is known not to overflow.
    fn remainder(
        &mut self,
        builder: &mut Builder,
        value: Value,
        widening: Widening,
        ty: Type,
        depth: usize,
    ) -> Value {
        let func = &builder.func;
        if func.as_const(value).is_some() {
            return builder.constant(builder.ty(value), 0);
        }
        let part = self.constants.get(&(value, widening)).copied().unwrap_or(0);
        if part == 0 {
            return value;
        }
        let signed = widening == Widening::Signed;
        if let Some((narrow, widening)) = widening.of_extension(&self.bits, func, value) {
            let rest = self.remainder(builder, narrow, widening, ty, depth + 1);
            let is_signed =
                widening == Widening::Signed && !self.bits.is_non_negative(&builder.func, rest);
            return builder.resize(rest, ty, is_signed);
        }
        if depth < 2 * MAX_DEPTH
            && let Some(at) = self.swizzled(func, value, widening, 0)
            && self.constants.get(&(func[value].args[at], widening)) == Some(&part)
        {
            let (moved, other) = (func[value].args[at], func[value].args[1 - at]);
            let rest = self.remainder(builder, moved, widening, ty, depth + 1);
            let rest = builder.binary(BinaryOp::Xor, rest, other);
            self.bits.learn(&builder.func, rest);
            return rest;
        }
        let Some(op) = self
            .linear(func, value, widening)
            .filter(|_| depth < 2 * MAX_DEPTH)
        else {
            // Remembered parts can chain deeper than any one walk went.
            let wide = builder.resize(value, ty, signed);
            return builder.binary_const(BinaryOp::Sub, wide, part as u64);
        };
        let (left, mut right) = (func[value].args[0], func[value].args[1]);
        let mut left = self.remainder(builder, left, widening, ty, depth + 1);
        if matches!(op, BinaryOp::Add | BinaryOp::Sub) {
            right = self.remainder(builder, right, widening, ty, depth + 1);
            if builder.func.as_const(right) == Some(0) {
                return left;
            }
        }
        // Taking a positive constant from a sum cannot make it too large, nor too small if one
        // term is not negative.
        let non_negative = [left, right].map(|arg| self.bits.is_non_negative(&builder.func, arg));
        let stays_in_range = part > 0
            && match op {
                BinaryOp::Add => !signed || non_negative != [false; 2],
                BinaryOp::Sub => false,
                _ => non_negative == [true; 2],
            };
        let all_narrow = builder.ty(left) != ty && builder.ty(right) != ty;
        if !(all_narrow && stays_in_range) {
            left = builder.resize(left, ty, signed);
            if op != BinaryOp::Shl {
                right = builder.resize(right, ty, signed);
            }
        }
        let wrap = if signed {
            Wrap::NoSignedWrap
        } else {
            Wrap::Wraps
        };
        let rest = builder.push(Op::Binary(op, wrap), builder.ty(left), &[left, right]);
        self.bits.learn(&builder.func, rest);
        rest
    }
}
