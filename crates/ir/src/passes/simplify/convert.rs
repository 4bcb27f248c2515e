//! Rules for casts, and for taking integers apart and putting them together.

use super::Simplifier;
use crate::{BinaryOp, CastOp, Op, Symbol, Type, Value};

impl Simplifier<'_> {
    pub(super) fn cast(&mut self, op: CastOp, value: Value, to: Type) -> Value {
        if self.func.ty(value) == to {
            value
        } else {
            self.build(Op::Cast(op), to, &[value])
        }
    }

    pub(super) fn extract(&mut self, value: Value, bit: u32, to: Type) -> Value {
        if self.func.ty(value) == to {
            value
        } else {
            self.build(Op::Extract(bit as u8), to, &[value])
        }
    }

    pub(super) fn fold_cast(&mut self, op: CastOp, a: Value, to: Type) -> Option<Value> {
        let (inner, from) = (self.func[a].op, self.func.ty(a));
        let x = self.func[a].args.first().copied();
        match (op, inner) {
            (CastOp::Bits | CastOp::Space, Op::Undef) => Some(self.func.intern(Op::Undef, to)),
            (CastOp::Bits | CastOp::Space, Op::Cast(first)) if first == op => {
                x.filter(|&x| self.func.ty(x) == to)
            }
            (CastOp::Space, Op::Address(Symbol::Global(id))) => {
                let fits = to == Type::PTR || to.space() == Some(self.cx.module.global(id).space);
                fits.then(|| self.func.intern(inner, to))
            }
            (CastOp::Float, _) => self.float_cast(a, to),
            (CastOp::ZeroExtend | CastOp::SignExtend, Op::Cast(CastOp::ZeroExtend)) => {
                Some(self.cast(CastOp::ZeroExtend, x?, to))
            }
            (CastOp::SignExtend, Op::Cast(CastOp::SignExtend)) => Some(self.cast(op, x?, to)),
            (CastOp::SignExtend, _)
                if self.bits.is_non_negative(self.func, a) && from != Type::Bool =>
            {
                Some(self.cast(CastOp::ZeroExtend, a, to))
            }
            (CastOp::ZeroExtend, Op::Extract(bit)) if self.func.ty(x?) == to && to != Type::I64 => {
                let shifted = self.binary_const(BinaryOp::LShr, x?, bit.into());
                Some(self.binary_const(BinaryOp::And, shifted, from.mask()))
            }
            (CastOp::ZeroExtend, Op::Extract(0)) => {
                x.filter(|&x| self.func.ty(x) == to && self.bits.max(self.func, x) <= from.mask())
            }
            (CastOp::SignedToFloat | CastOp::UnsignedToFloat, Op::Cast(CastOp::ZeroExtend))
                if self.func.ty(x?) == Type::I32 =>
            {
                Some(self.cast(CastOp::UnsignedToFloat, x?, to))
            }
            (CastOp::SignedToFloat, Op::Cast(CastOp::SignExtend))
                if self.func.ty(x?) != Type::Bool =>
            {
                Some(self.cast(op, x?, to))
            }
            _ => None,
        }
    }

    pub(super) fn fold_extract(&mut self, a: Value, bit: u32, to: Type) -> Option<Value> {
        let (op, args) = (self.func[a].op, self.func[a].args.clone());
        let (end, width) = (bit + to.bits(), self.func.ty(a).bits());
        if self.bits.possible_ones(self.func, a) >> bit & to.mask() == 0 {
            return Some(self.constant(to, 0));
        }
        let inner_width = args.first().map_or(0, |&x| self.func.ty(x).bits());
        let amount = args.get(1).and_then(|&amount| self.func.as_const(amount));
        let amount = amount
            .filter(|amount| amount % 8 == 0 && *amount < 64)
            .map(|amount| amount as u32);
        match op {
            Op::Undef => Some(self.func.intern(Op::Undef, to)),
            Op::Extract(first) => Some(self.extract(args[0], u32::from(first) + bit, to)),
            Op::Concat | Op::Cast(CastOp::ZeroExtend | CastOp::SignExtend)
                if end <= inner_width =>
            {
                Some(self.extract(args[0], bit, to))
            }
            Op::Concat if bit >= inner_width => Some(self.extract(args[1], bit - inner_width, to)),
            Op::Cast(op @ (CastOp::ZeroExtend | CastOp::SignExtend)) if bit == 0 => {
                Some(self.cast(op, args[0], to))
            }
            Op::Binary(BinaryOp::LShr | BinaryOp::AShr, _) => {
                let amount = amount.filter(|amount| end + amount <= width)?;
                Some(self.extract(args[0], bit + amount, to))
            }
            Op::Binary(BinaryOp::And, _)
                if self
                    .func
                    .as_const(args[1])
                    .is_some_and(|mask| !mask >> bit & to.mask() == 0) =>
            {
                Some(self.extract(args[0], bit, to))
            }
            // The low half of 64-bit arithmetic on 32-bit values.
            Op::Binary(
                op @ (BinaryOp::Add
                | BinaryOp::Sub
                | BinaryOp::Mul
                | BinaryOp::And
                | BinaryOp::Or
                | BinaryOp::Xor
                | BinaryOp::Shl),
                _,
            ) if bit == 0 && to == Type::I32 && args.iter().all(|&arg| self.is_narrow(arg, 0)) => {
                let [left, right] = [args[0], args[1]].map(|arg| self.extract(arg, 0, to));
                Some(self.binary(op, left, right))
            }
            _ => None,
        }
    }

    /// Whether the low 32 bits of `value` can be had without 64-bit arithmetic.
    fn is_narrow(&self, value: Value, depth: u32) -> bool {
        let inst = &self.func[value];
        match inst.op {
            Op::Const(_) | Op::Concat | Op::Cast(CastOp::ZeroExtend | CastOp::SignExtend) => true,
            Op::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl, _)
                if inst.ty == Type::I64 =>
            {
                depth < 2 && inst.args.iter().all(|&arg| self.is_narrow(arg, depth + 1))
            }
            _ => inst.ty == Type::I32,
        }
    }

    pub(super) fn fold_concat(&mut self, low: Value, high: Value, to: Type) -> Option<Value> {
        let half = to.bits() / 2;
        let source = |value: Value| match self.func[value].op {
            Op::Extract(bit) => Some((self.func[value].args[0], u32::from(bit))),
            _ => None,
        };
        match (source(low), source(high)) {
            _ if self.is_undef(low) && self.is_undef(high) => Some(self.func.intern(Op::Undef, to)),
            (Some((whole, bit)), Some(next)) if next == (whole, bit + half) => {
                Some(self.extract(whole, bit, to))
            }
            _ if self.func.as_const(high) == Some(0) => {
                Some(self.cast(CastOp::ZeroExtend, low, to))
            }
            _ => None,
        }
    }
}
