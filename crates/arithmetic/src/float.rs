//! Floating-point formats. A value of any of them is held as an `f64`.

use half::{bf16, f16};

use crate::{BinaryOp, UnaryOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    Half,
    BFloat,
    Single,
    Double,
}

impl Float {
    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Float::Half => f16::from_bits(bits as u16).to_f64(),
            Float::BFloat => bf16::from_bits(bits as u16).to_f64(),
            Float::Single => f32::from_bits(bits as u32).into(),
            Float::Double => f64::from_bits(bits),
        }
    }

    /// The bits of the nearest value.
    pub fn encode(self, value: f64) -> u64 {
        match self {
            Float::Half => f16::from_f32(round_to_odd(value)).to_bits().into(),
            Float::BFloat => bf16::from_f32(round_to_odd(value)).to_bits().into(),
            Float::Single => (value as f32).to_bits().into(),
            Float::Double => value.to_bits(),
        }
    }

    pub fn round(self, value: f64) -> f64 {
        self.decode(self.encode(value))
    }

    pub fn of_int(self, value: i128) -> f64 {
        let magnitude = value.unsigned_abs();
        let excess = (u128::BITS - magnitude.leading_zeros()).saturating_sub(f64::MANTISSA_DIGITS);
        // Rounding to odd keeps what decides a second rounding.
        let is_inexact = magnitude.trailing_zeros() < excess;
        let odd = ((magnitude >> excess | u128::from(is_inexact)) << excess) as f64;
        match self {
            Float::Double => value as f64,
            _ => self.round(if value < 0 { -odd } else { odd }),
        }
    }

    /// `None` for an operation on integers.
    pub fn unary(self, op: UnaryOp, a: f64) -> Option<f64> {
        Some(self.round(match op {
            UnaryOp::FNeg => -a,
            UnaryOp::FAbs => a.abs(),
            UnaryOp::Sqrt => a.sqrt(),
            UnaryOp::Floor => a.floor(),
            UnaryOp::Ceil => a.ceil(),
            UnaryOp::Trunc => a.trunc(),
            UnaryOp::RoundAway => a.round(),
            UnaryOp::RoundEven => a.round_ties_even(),
            _ => return None,
        }))
    }

    /// `None` for an operation on integers. Double precision has more than twice the digits of the
    /// narrower formats, so rounding its result again gives the correctly rounded one.
    pub fn binary(self, op: BinaryOp, a: f64, b: f64) -> Option<f64> {
        Some(self.round(match op {
            BinaryOp::FAdd => a + b,
            BinaryOp::FSub => a - b,
            BinaryOp::FMul => a * b,
            BinaryOp::FDiv => a / b,
            // Equal operands differ at most in the sign of zero, where -0 is the lesser.
            BinaryOp::FMin if a == b => f64::from_bits(a.to_bits() | b.to_bits()),
            BinaryOp::FMax if a == b => f64::from_bits(a.to_bits() & b.to_bits()),
            BinaryOp::FMin => a.min(b),
            BinaryOp::FMax => a.max(b),
            BinaryOp::CopySign => a.copysign(b),
            _ => return None,
        }))
    }

    /// `a * b + c`, for the formats in which the host can round that once.
    pub fn fma(self, a: f64, b: f64, c: f64) -> Option<f64> {
        match self {
            Float::Single => Some((a as f32).mul_add(b as f32, c as f32).into()),
            Float::Double => Some(a.mul_add(b, c)),
            _ => None,
        }
    }
}

/// Narrows so that a second rounding gives what a single one would have.
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if value.is_nan() || f64::from(nearest) == value {
        return nearest;
    }
    let toward_zero = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    f32::from_bits(toward_zero | 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_just_above_a_tie_rounds_up() {
        let tie = 1.0 + 2f64.powi(-11);
        assert_eq!(Float::Half.round(tie), 1.0);
        assert_eq!(Float::Half.encode(tie + f64::EPSILON), 0x3c01);
        let wide = (1 << 60) + (1 << 36);
        assert_eq!(Float::Single.of_int(wide), 2f64.powi(60));
        assert_eq!(Float::Single.of_int(-wide - 1), ((-wide - 1) as f32).into());
    }
}
