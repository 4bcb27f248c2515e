//! Conversions between scalars.

use smallvec::smallvec;
use warplens_ir::{Args, BinaryOp, CastOp, Condition, Space, Type, UnaryOp, Value};
use warplens_sema::hir::{self, Expr};

use super::{Lowered, Lowerer};
use crate::abi::{Scalar, Shape};

/// The first target that converts to bfloat16.
const BFLOAT_CONVERSION: u32 = 80;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn conversion(&mut self, operand: &'a Expr<'a>, to: hir::Type) -> Lowered<Args> {
        if self.shape(to)? == Shape::Void {
            return self.discard(operand).map(|()| Args::new());
        }
        let values = self.value(operand)?;
        self.convert(&values, operand.ty, to)
    }

    pub(super) fn convert(
        &mut self,
        values: &[Value],
        from: hir::Type,
        to: hir::Type,
    ) -> Lowered<Args> {
        let (source, target) = (self.scalar(from)?, self.scalar(to)?);
        let converted: Args = match (source, target) {
            (Scalar::Wide { .. }, Scalar::Wide { .. }) => values.into(),
            (Scalar::Wide { signed }, _) => {
                smallvec![self.wide_to_scalar([values[0], values[1]], signed, target)]
            }
            (_, Scalar::Wide { .. }) => self.scalar_to_wide(values[0], source)[..].into(),
            _ => values
                .iter()
                .map(|&value| self.convert_lane(value, source, target))
                .collect(),
        };
        Ok(match (self.shape(to)?, &converted[..]) {
            (Shape::Vector(_, lanes), &[scalar]) => smallvec![scalar; lanes],
            _ => converted,
        })
    }

    /// Converts between scalars of at most 64 bits.
    pub(super) fn convert_lane(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        const SINGLE: Scalar = Scalar::Float(Type::F32);
        let signed = from.is_signed();
        match (from, to) {
            _ if from == to => value,
            (Scalar::Pointer(_), Scalar::Pointer(space)) => self.change_space(value, space),
            (Scalar::Float(Type::BF16), _) => {
                let (zero, bits) = (self.b.constant(Type::I16, 0), self.b.bits_of(value));
                let single = self.b.concat(zero, bits);
                let single = self.b.reinterpret(single, Type::F32);
                self.convert_lane(single, SINGLE, to)
            }
            (Scalar::Float(Type::F16), Scalar::Bool | Scalar::Float(Type::BF16)) => {
                let single = self.convert_lane(value, from, SINGLE);
                self.convert_lane(single, SINGLE, to)
            }
            (Scalar::Float(_), Scalar::Bool) => self.b.compare_const(Condition::FLOAT_NE, value, 0),
            (_, Scalar::Bool) => self.b.compare_const(Condition::NE, value, 0),
            (Scalar::Bool, Scalar::Float(ty)) => {
                let (one, zero) = (self.b.float(ty, 1.0), self.b.float(ty, 0.0));
                self.b.select(value, one, zero)
            }
            (_, Scalar::Float(Type::BF16)) => self.round_to_bfloat(value, from),
            (Scalar::Float(_), Scalar::Float(ty)) => self.b.cast(CastOp::Float, value, ty),
            (_, Scalar::Float(ty)) => self.b.cast(
                if signed {
                    CastOp::SignedToFloat
                } else {
                    CastOp::UnsignedToFloat
                },
                value,
                ty,
            ),
            (Scalar::Float(_), _) => {
                let op = if to.is_signed() {
                    CastOp::FloatToSigned
                } else {
                    CastOp::FloatToUnsigned
                };
                let wide = self.b.cast(op, value, Type::int(to.ty().bytes().max(4)));
                self.b.resize(wide, to.ty(), false)
            }
            _ => {
                let integer = if from == Scalar::Bool {
                    value
                } else {
                    self.b.bits_of(value)
                };
                let resized = self.b.resize(integer, to.ty().as_int(), signed);
                self.b.reinterpret(resized, to.ty())
            }
        }
    }

    pub(super) fn change_space(&mut self, pointer: Value, to: Space) -> Value {
        match self.b.func.as_const(pointer) {
            _ if self.b.ty(pointer) == Type::Ptr(to) => pointer,
            Some(0) => self.b.constant(Type::Ptr(to), 0),
            _ => {
                let generic = self.b.cast(CastOp::Space, pointer, Type::PTR);
                self.b.cast(CastOp::Space, generic, Type::Ptr(to))
            }
        }
    }

    fn round_to_bfloat(&mut self, value: Value, from: Scalar) -> Value {
        let single = if from == Scalar::Float(Type::F32) {
            value
        } else {
            let double = self.exact_or_odd_double(value, from);
            self.round_to_odd(double)
        };
        if self.sm() >= BFLOAT_CONVERSION {
            return self.b.cast(CastOp::Float, single, Type::BF16);
        }
        let bits = self.b.bits_of(single);
        let last_kept = self.b.binary_const(BinaryOp::LShr, bits, 16);
        let is_odd = self.b.binary_const(BinaryOp::And, last_kept, 1);
        let bias = self.b.binary_const(BinaryOp::Add, is_odd, 0x7fff);
        let rounded = self.b.binary(BinaryOp::Add, bits, bias);
        let rounded = self.b.extract(rounded, 16, Type::I16);
        let (is_nan, nan) = (
            self.b.compare(Condition::UNORDERED, single, single),
            self.b.constant(Type::I16, 0x7fff),
        );
        let result = self.b.select(is_nan, nan, rounded);
        self.b.reinterpret(result, Type::BF16)
    }

    /// A double from which any narrower float is rounded as it would be from `value`.
    fn exact_or_odd_double(&mut self, mut value: Value, from: Scalar) -> Value {
        if from.ty() == Type::I64 {
            // Where it would not fit, the low eleven bits are folded into the one above them.
            let low = self.b.binary_const(BinaryOp::And, value, 0x7ff);
            let carry = self.b.binary_const(BinaryOp::Add, low, 0x7ff);
            let sticky = self.b.binary(BinaryOp::Or, value, carry);
            let coarse = self.b.binary_const(BinaryOp::And, sticky, !0x7ff);
            let magnitude = if from.is_signed() {
                self.b.unary(UnaryOp::Abs, value)
            } else {
                value
            };
            let fits = self.b.compare_const(Condition::LT, magnitude, 1 << 53);
            value = self.b.select(fits, value, coarse);
        }
        self.convert_lane(value, from, Scalar::Float(Type::F64))
    }

    /// Narrows a double toward zero and sets the last bit if that was inexact, so that rounding the
    /// result again gives what rounding once would have.
    fn round_to_odd(&mut self, double: Value) -> Value {
        let nearest = self.b.cast(CastOp::Float, double, Type::F32);
        let back = self.b.cast(CastOp::Float, nearest, Type::F64);
        let [rounded, exact] = [back, double].map(|value| self.b.unary(UnaryOp::FAbs, value));
        let [overshot, inexact] = [Condition::GT, Condition::NE].map(|condition| {
            let truth = self.b.compare(condition, rounded, exact);
            self.b.resize(truth, Type::I32, false)
        });
        let bits = self.b.bits_of(nearest);
        let toward_zero = self.b.binary(BinaryOp::Sub, bits, overshot);
        let odd = self.b.binary(BinaryOp::Or, toward_zero, inexact);
        self.b.reinterpret(odd, Type::F32)
    }

    pub(super) fn bit_cast(&mut self, operand: &'a Expr<'a>, to: hir::Type) -> Lowered<Args> {
        if let (Some((from, 1)), Some((target, 1))) =
            (self.shape(operand.ty)?.lanes(), self.shape(to)?.lanes())
        {
            let value = self.single(operand)?;
            let value = self.storable(value, from);
            let value = self.b.reinterpret(value, target.stored());
            return Ok(smallvec![self.unstore(value, target)]);
        }
        let place = self.spill(operand)?;
        self.load(place, to)
    }
}
