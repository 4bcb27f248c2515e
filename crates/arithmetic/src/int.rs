//! Two's complement integers of up to 128 bits.

use crate::{BinaryOp, Condition, UnaryOp};

/// A width in bits. Operands may have anything above it; results have zeros there.
#[derive(Clone, Copy, Debug)]
pub struct Int(pub u32);

impl Int {
    #[inline]
    fn unused(self) -> u32 {
        u128::BITS - self.0
    }

    #[inline]
    pub fn signed(self, bits: u128) -> i128 {
        (bits << self.unused()) as i128 >> self.unused()
    }

    #[inline]
    pub fn unsigned(self, bits: u128) -> u128 {
        bits << self.unused() >> self.unused()
    }

    /// `None` for an operation on floats.
    pub fn unary(self, op: UnaryOp, a: u128) -> Option<u128> {
        let a = self.unsigned(a);
        Some(match op {
            UnaryOp::Abs => self.signed(a).unsigned_abs(),
            UnaryOp::PopCount => a.count_ones().into(),
            UnaryOp::LeadingZeros => (a.leading_zeros() - self.unused()).into(),
            UnaryOp::BitReverse => a.reverse_bits() >> self.unused(),
            _ => return None,
        })
    }

    /// `None` for an operation on floats, and for a division that has no result.
    pub fn binary(self, op: BinaryOp, a: u128, b: u128) -> Option<u128> {
        let amount = b.min(u128::BITS.into()) as u32;
        let (a, b) = (self.unsigned(a), self.unsigned(b));
        let (signed_a, signed_b) = (self.signed(a), self.signed(b));
        Some(self.unsigned(match op {
            BinaryOp::Add => a.wrapping_add(b),
            BinaryOp::Sub => a.wrapping_sub(b),
            BinaryOp::Mul => a.wrapping_mul(b),
            BinaryOp::SMulHigh => signed_a.checked_mul(signed_b)?.checked_shr(self.0)? as u128,
            BinaryOp::UMulHigh => a.checked_mul(b)?.checked_shr(self.0)?,
            BinaryOp::SDiv => signed_a.checked_div(signed_b)? as u128,
            BinaryOp::UDiv => a.checked_div(b)?,
            BinaryOp::SRem => signed_a.checked_rem(signed_b)? as u128,
            BinaryOp::URem => a.checked_rem(b)?,
            BinaryOp::And => a & b,
            BinaryOp::Or => a | b,
            BinaryOp::Xor => a ^ b,
            BinaryOp::Shl => a.unbounded_shl(amount),
            BinaryOp::LShr => a.unbounded_shr(amount),
            BinaryOp::AShr => signed_a.unbounded_shr(amount) as u128,
            BinaryOp::SMin => signed_a.min(signed_b) as u128,
            BinaryOp::SMax => signed_a.max(signed_b) as u128,
            BinaryOp::UMin => a.min(b),
            BinaryOp::UMax => a.max(b),
            _ => return None,
        }))
    }

    pub fn compare(self, condition: Condition, a: u128, b: u128) -> bool {
        condition.accepts(Some(if condition.signed {
            self.signed(a).cmp(&self.signed(b))
        } else {
            self.unsigned(a).cmp(&self.unsigned(b))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_is_that_of_the_operation() {
        assert_eq!(Int(8).binary(BinaryOp::SDiv, 0xf8, 2), Some(0xfc));
        assert_eq!(Int(8).binary(BinaryOp::UDiv, 0xf8, 2), Some(0x7c));
        assert_eq!(Int(128).binary(BinaryOp::SRem, 1 << 127, u128::MAX), None);
    }

    #[test]
    fn a_shift_past_the_width_acts_as_the_width() {
        assert_eq!(Int(8).binary(BinaryOp::Shl, 1, 256), Some(0));
        assert_eq!(Int(8).binary(BinaryOp::AShr, 0x80, 300), Some(0xff));
    }
}
