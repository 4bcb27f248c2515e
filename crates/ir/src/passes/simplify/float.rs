//! Rules for floating point. Each gives exactly the result of the original.

use super::Simplifier;
use crate::{BinaryOp, CastOp, Op, Type, UnaryOp, Value, float_bits, float_value};

impl Simplifier<'_> {
    pub(super) fn float_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let ty = self.func.ty(a);
        if op.is_commutative() && self.func.as_const(a).is_some() && self.func.as_const(b).is_none()
        {
            return Some(self.binary(op, b, a));
        }
        let bits = self.func.as_const(b)?;
        let constant = float_value(ty, bits);
        // With flushing, even an identity changes a denormal.
        let keeps_denormals = !(self.cx.module.float_mode.ftz && ty == Type::F32);
        match op {
            BinaryOp::FMul if constant == 1.0 && keeps_denormals => Some(a),
            BinaryOp::FAdd if bits == ty.sign_bit() && keeps_denormals => Some(a),
            BinaryOp::FSub if bits == 0 && keeps_denormals => Some(a),
            BinaryOp::FDiv => {
                let is_power_of_two = constant.to_bits() << 12 == 0;
                let in_range = (1.0 / 16384.0..=16384.0).contains(&constant.abs())
                    || ty != Type::F16 && (1e-37..1e37).contains(&constant.abs());
                (is_power_of_two && in_range)
                    .then(|| self.binary_const(BinaryOp::FMul, a, float_bits(ty, 1.0 / constant)))
            }
            _ => None,
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, a: Value) -> Option<Value> {
        let Op::Unary(inner) = self.func[a].op else {
            return (op == UnaryOp::Abs && self.bits.is_non_negative(self.func, a)).then_some(a);
        };
        let x = self.func[a].args[0];
        match (op, inner) {
            (UnaryOp::FNeg, UnaryOp::FNeg) => Some(x),
            (UnaryOp::FAbs, UnaryOp::FNeg | UnaryOp::FAbs) => {
                Some(self.build(Op::Unary(op), self.func.ty(a), &[x]))
            }
            _ => None,
        }
    }

    /// Narrowing a widened value, or one operation on widened values, needs no double precision.
    pub(super) fn float_cast(&mut self, a: Value, to: Type) -> Option<Value> {
        let mode = self.cx.module.float_mode;
        if mode.ftz || self.func.ty(a).bits() < to.bits() {
            return None;
        }
        if let Some(narrow) = self.exactly_as(a, to) {
            return Some(narrow);
        }
        let op = self.func[a].op;
        let rounds_alike = match op {
            Op::Binary(BinaryOp::FDiv, _) => mode.prec_div,
            Op::Unary(UnaryOp::Sqrt) => mode.prec_sqrt,
            _ => matches!(op, Op::Binary(..) | Op::Unary(_)),
        };
        if !rounds_alike || to != Type::F32 {
            return None;
        }
        let args = self.func[a].args.clone();
        let narrow: Option<Vec<Value>> = args.iter().map(|&arg| self.exactly_as(arg, to)).collect();
        Some(self.build(op, to, &narrow?))
    }

    /// The value of a narrower type that equals `value`, if one is at hand.
    pub(super) fn exactly_as(&mut self, value: Value, ty: Type) -> Option<Value> {
        if let Some(bits) = self.func.as_const(value) {
            let number = float_value(self.func.ty(value), bits);
            let narrow = float_bits(ty, number);
            return (float_value(ty, narrow) == number).then(|| self.constant(ty, narrow));
        }
        self.operand(value, Op::Cast(CastOp::Float))
            .filter(|&from| self.func.ty(from) == ty)
    }
}
