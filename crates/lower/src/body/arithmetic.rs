//! Operators on scalars and vectors.
//!
//! Narrow types are computed in wider ones: integers in 32 bits, and 16-bit floats in single
//! precision unless the target has the instruction. Rounding that result again is exact.

use smallvec::smallvec;
use warplens_ir::{Args, BinaryOp, CastOp, Condition, Op, Type, Value, Wrap};
use warplens_sema::hir::{self, CompareOp, UnaryOp};

use super::{Lowered, Lowerer};
use crate::abi::Scalar;

/// The first target with arithmetic on halves.
const HALF_ARITHMETIC: u32 = 53;

impl Lowerer<'_, '_> {
    pub(super) fn has_half_arithmetic(&self, ty: Type) -> bool {
        ty == Type::F16 && self.sm() >= HALF_ARITHMETIC
    }

    /// Applies `compute` to operands of at least 32 bits, and narrows its result.
    pub(super) fn in_32_bits<const N: usize>(
        &mut self,
        scalar: Scalar,
        operands: [Value; N],
        compute: impl FnOnce(&mut Self, [Value; N]) -> Value,
    ) -> Value {
        let work = promoted(scalar);
        let operands = operands.map(|value| self.convert_lane(value, scalar, work));
        let result = compute(self, operands);
        self.convert_lane(result, work, scalar)
    }

    /// Applies a bitwise operation with a constant to the bits of a float.
    pub(super) fn on_bits(&mut self, op: BinaryOp, value: Value, constant: u64) -> Value {
        let bits = self.b.bits_of(value);
        let bits = self.b.binary_const(op, bits, constant);
        self.b.reinterpret(bits, self.b.ty(value))
    }

    pub(super) fn unary(&mut self, op: UnaryOp, scalar: Scalar, values: &[Value]) -> Args {
        if let (UnaryOp::Negate, Scalar::Wide { .. }) = (op, scalar) {
            return self.wide_negate([values[0], values[1]])[..].into();
        }
        let lane = |&value: &Value| match (op, scalar) {
            (UnaryOp::Negate, Scalar::Float(ty @ (Type::F16 | Type::BF16))) => {
                self.on_bits(BinaryOp::Xor, value, ty.sign_bit())
            }
            (UnaryOp::Negate, _) => self.b.negate(value),
            _ => self.b.not(value),
        };
        values.iter().map(lane).collect()
    }

    pub(super) fn binary(
        &mut self,
        op: hir::BinaryOp,
        scalar: Scalar,
        left: &[Value],
        right: &[Value],
    ) -> Lowered<Args> {
        let op = operation(op, scalar)
            .ok_or("this operator does not apply to floating-point numbers")?;
        if let Scalar::Wide { signed } = scalar {
            return Ok(self.wide_binary(op, signed, [left[0], left[1]], right)[..].into());
        }
        // Every lane may be shifted by one count.
        let pairs = left.iter().zip(right.iter().cycle());
        Ok(pairs
            .map(|(&a, &b)| self.binary_lane(op, scalar, a, b))
            .collect())
    }

    pub(super) fn binary_lane(
        &mut self,
        op: BinaryOp,
        scalar: Scalar,
        a: Value,
        b: Value,
    ) -> Value {
        use BinaryOp::*;
        if op.is_shift() {
            let count = self.b.resize(b, Type::I32, false);
            return self.in_32_bits(scalar, [a], |this, [a]| this.b.binary(op, a, count));
        }
        if matches!(op, And | Or | Xor)
            || matches!(op, FAdd | FSub | FMul) && self.has_half_arithmetic(scalar.ty())
        {
            return self.b.binary(op, a, b);
        }
        let wrap = if scalar.is_signed() && matches!(op, Add | Sub | Mul) {
            Wrap::NoSignedWrap
        } else {
            Wrap::Wraps
        };
        self.in_32_bits(scalar, [a, b], |this, args| {
            this.b.push(Op::Binary(op, wrap), this.b.ty(args[0]), &args)
        })
    }

    /// A `bool`, or for vectors a lane of type `result` with all bits set for true.
    pub(super) fn comparison(
        &mut self,
        op: CompareOp,
        scalar: Scalar,
        left: &[Value],
        right: &[Value],
        result: Type,
    ) -> Args {
        let condition = match op {
            CompareOp::Eq => Condition::EQ,
            CompareOp::Ne if matches!(scalar, Scalar::Float(_)) => Condition::FLOAT_NE,
            CompareOp::Ne => Condition::NE,
            CompareOp::Lt => Condition::LT,
            CompareOp::Le => Condition::LE,
            CompareOp::Gt => Condition::GT,
            CompareOp::Ge => Condition::GE,
        };
        let condition = condition.with_sign(scalar.is_signed());
        if let Scalar::Wide { .. } = scalar {
            return smallvec![self.wide_compare(
                condition,
                [left[0], left[1]],
                [right[0], right[1]]
            )];
        }
        let work = if self.has_half_arithmetic(scalar.ty()) {
            scalar
        } else {
            promoted(scalar)
        };
        let lane = |(&a, &b): (&Value, &Value)| {
            let [a, b] = [a, b].map(|value| self.convert_lane(value, scalar, work));
            let truth = self.b.compare(condition, a, b);
            self.b.cast(CastOp::SignExtend, truth, result)
        };
        left.iter().zip(right).map(lane).collect()
    }
}

/// The type of at least 32 bits that holds every value of `scalar`.
fn promoted(scalar: Scalar) -> Scalar {
    match scalar {
        _ if scalar.ty().bits() >= 32 => scalar,
        Scalar::Float(_) => Scalar::Float(Type::F32),
        _ => Scalar::Int {
            ty: Type::I32,
            signed: scalar.is_signed(),
        },
    }
}

fn operation(op: hir::BinaryOp, scalar: Scalar) -> Option<BinaryOp> {
    use BinaryOp::*;
    let (signed, unsigned, float) = match op {
        hir::BinaryOp::Add => (Add, Add, Some(FAdd)),
        hir::BinaryOp::Sub => (Sub, Sub, Some(FSub)),
        hir::BinaryOp::Mul => (Mul, Mul, Some(FMul)),
        hir::BinaryOp::Div => (SDiv, UDiv, Some(FDiv)),
        hir::BinaryOp::Rem => (SRem, URem, None),
        hir::BinaryOp::Shl => (Shl, Shl, None),
        hir::BinaryOp::Shr => (AShr, LShr, None),
        hir::BinaryOp::And => (And, And, None),
        hir::BinaryOp::Or => (Or, Or, None),
        hir::BinaryOp::Xor => (Xor, Xor, None),
    };
    match scalar {
        Scalar::Float(_) => float,
        _ => Some(if scalar.is_signed() { signed } else { unsigned }),
    }
}
