//! Correctly rounded arithmetic in every format and rounding mode.
//!
//! Every format converts exactly to `f64`. An operation computes its result as a wide integer
//! times a power of two, with any discarded remainder folded into the lowest bit, and rounds once.

use crate::types::ones;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    E2M1,
    E2M3,
    E3M2,
    E4M3,
    E5M2,
    F16,
    BF16,
    /// Ten bits of fraction, stored as the top of an `f32`.
    TF32,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    NearestAway,
    Zero,
    Down,
    Up,
}

impl Rounding {
    pub fn to_integer(self, value: f64) -> f64 {
        match self {
            Rounding::Nearest => value.round_ties_even(),
            Rounding::NearestAway => value.round(),
            Rounding::Zero => value.trunc(),
            Rounding::Down => value.floor(),
            Rounding::Up => value.ceil(),
        }
    }
}

/// `significand * 2^exponent`, with a sign.
#[derive(Clone, Copy)]
struct Exact {
    negative: bool,
    significand: u128,
    exponent: i32,
}

impl Exact {
    fn of(finite: f64) -> Exact {
        let biased = (finite.to_bits() >> 52 & 0x7ff) as i32;
        Exact {
            negative: finite.is_sign_negative(),
            significand: (finite.to_bits() & ones(52) | u64::from(biased != 0) << 52).into(),
            exponent: biased.max(1) - 1075,
        }
    }

    fn top_bit(self) -> i32 {
        127 - self.significand.leading_zeros() as i32
    }

    /// The same value with the given exponent. Bits that fall off stick to the lowest bit.
    fn with_exponent(self, exponent: i32) -> Exact {
        let significand = if exponent <= self.exponent {
            self.significand << (self.exponent - exponent)
        } else {
            let shift = (exponent - self.exponent).min(127);
            let kept = self.significand >> shift;
            kept | u128::from(kept << shift != self.significand)
        };
        Exact {
            negative: self.negative,
            significand,
            exponent,
        }
    }

    fn with_top_bit(self, bit: i32) -> Exact {
        self.with_exponent(self.exponent + self.top_bit() - bit)
    }
}

fn is_regular(value: f64) -> bool {
    value.is_finite() && value != 0.0
}

impl Format {
    /// The widths of the exponent and the fraction, and the unused bits below them.
    fn fields(self) -> (u32, u32, u32) {
        match self {
            Format::E2M1 => (2, 1, 0),
            Format::E2M3 => (2, 3, 0),
            Format::E3M2 => (3, 2, 0),
            Format::E4M3 => (4, 3, 0),
            Format::E5M2 => (5, 2, 0),
            Format::F16 => (5, 10, 0),
            Format::BF16 => (8, 7, 0),
            Format::TF32 => (8, 10, 13),
            Format::F32 => (8, 23, 0),
            Format::F64 => (11, 52, 0),
        }
    }

    pub fn sign_bit(self) -> u64 {
        let (exponent, fraction, padding) = self.fields();
        1 << (exponent + fraction + padding)
    }

    /// The canonical NaN.
    pub fn nan(self) -> u64 {
        match self {
            Format::F64 => 0xfff8 << 48,
            _ => self.sign_bit() - (1 << self.fields().2),
        }
    }

    /// What an overflow gives. The narrowest formats spend the top exponent on finite values, so
    /// their conversions must saturate.
    fn infinity(self) -> u64 {
        let (exponent, fraction, padding) = self.fields();
        match self {
            Format::E2M1 | Format::E2M3 | Format::E3M2 => self.sign_bit(),
            Format::E4M3 => self.nan(),
            _ => ones(exponent) << (fraction + padding),
        }
    }

    pub fn greatest(self) -> u64 {
        self.infinity() - (1 << self.fields().2)
    }

    /// The exponent of the last place of subnormal numbers.
    fn least_exponent(self) -> i32 {
        let (exponent, fraction, _) = self.fields();
        2 - (1 << (exponent - 1)) - fraction as i32
    }

    /// Replaces a subnormal number by a zero of its sign.
    pub fn flush(self, bits: u64) -> u64 {
        let (exponent, fraction, padding) = self.fields();
        match bits >> (fraction + padding) & ones(exponent) {
            0 => bits & self.sign_bit(),
            _ => bits,
        }
    }

    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Format::F64 => return f64::from_bits(bits),
            Format::F32 | Format::TF32 => return f32::from_bits(bits as u32).into(),
            _ => {}
        }
        let fraction = self.fields().1;
        let magnitude = bits & (self.sign_bit() - 1);
        let value = if magnitude == self.infinity() && self != Format::E4M3 {
            f64::INFINITY
        } else if magnitude >= self.infinity() {
            f64::NAN
        } else {
            let binade = (magnitude >> fraction).saturating_sub(1);
            let unit = 2f64.powi(binade as i32 + self.least_exponent());
            (magnitude - (binade << fraction)) as f64 * unit
        };
        if bits & self.sign_bit() == 0 {
            value
        } else {
            -value
        }
    }

    pub fn encode(self, value: f64, mode: Rounding) -> u64 {
        match (self, mode) {
            _ if value.is_nan() => self.nan(),
            (Format::F64, _) => value.to_bits(),
            (Format::F32, Rounding::Nearest) => (value as f32).to_bits().into(),
            _ if value.is_infinite() => self.signed(value < 0.0, self.infinity()),
            _ => self.round(Exact::of(value), mode),
        }
    }

    pub fn encode_integer(self, value: i128, mode: Rounding) -> u64 {
        let exact = Exact {
            negative: value < 0,
            significand: value.unsigned_abs(),
            exponent: 0,
        };
        self.round(exact, mode)
    }

    fn signed(self, negative: bool, magnitude: u64) -> u64 {
        magnitude | if negative { self.sign_bit() } else { 0 }
    }

    fn round(self, exact: Exact, mode: Rounding) -> u64 {
        if exact.significand == 0 {
            return self.signed(exact.negative, 0);
        }
        let (_, fraction, padding) = self.fields();
        let unit = (exact.exponent + exact.top_bit() - fraction as i32).max(self.least_exponent());
        let quarters = exact.with_exponent(unit - 2).significand;
        let (kept, rest) = (quarters >> 2, quarters & 3);
        let away = match mode {
            Rounding::Nearest | Rounding::NearestAway => true,
            Rounding::Zero => false,
            Rounding::Down => exact.negative,
            Rounding::Up => !exact.negative,
        };
        let carry = match mode {
            Rounding::Nearest => rest + (kept & 1) > 2,
            Rounding::NearestAway => rest >= 2,
            _ => away && rest != 0,
        };
        // The leading bit of `kept` adds one to the exponent field, and so does a carry out of it.
        let binade = (unit - self.least_exponent()) as u128;
        let magnitude = ((binade << fraction) + kept + u128::from(carry)) << padding;
        let limit = if away {
            self.infinity()
        } else {
            self.greatest()
        };
        self.signed(exact.negative, magnitude.min(limit.into()) as u64)
    }

    /// `a * b + c`, rounded once.
    pub fn fma(self, a: f64, b: f64, c: f64, mode: Rounding) -> u64 {
        if (self, mode) == (Format::F64, Rounding::Nearest) {
            return self.encode(a.mul_add(b, c), mode);
        }
        if !is_regular(a) || !is_regular(b) || !c.is_finite() {
            // Nothing needs rounding here, but opposite zeros sum to -0 when rounding down.
            let sum = match mode {
                Rounding::Down => -(-a).mul_add(b, -c),
                _ => a.mul_add(b, c),
            };
            return self.encode(sum, mode);
        }
        let (a, b) = (Exact::of(a), Exact::of(b));
        let product = Exact {
            negative: a.negative != b.negative,
            significand: a.significand * b.significand,
            exponent: a.exponent + b.exponent,
        };
        if c == 0.0 {
            return self.round(product, mode);
        }
        let terms = [product, Exact::of(c)].map(|term| term.with_top_bit(124));
        let exponent = terms[0].exponent.max(terms[1].exponent);
        let [x, y] = terms.map(|term| {
            let magnitude = term.with_exponent(exponent).significand as i128;
            if term.negative { -magnitude } else { magnitude }
        });
        let sum = Exact {
            negative: x + y < 0 || x + y == 0 && mode == Rounding::Down,
            significand: (x + y).unsigned_abs(),
            exponent,
        };
        self.round(sum, mode)
    }

    pub fn multiply(self, a: f64, b: f64, mode: Rounding) -> u64 {
        // Adding a zero of the product's own sign changes nothing in any mode.
        self.fma(a, b, 0f64.copysign(a * b), mode)
    }

    pub fn divide(self, a: f64, b: f64, mode: Rounding) -> u64 {
        if !is_regular(a) || !is_regular(b) {
            return self.encode(a / b, mode);
        }
        let (a, b) = (Exact::of(a).with_top_bit(124), Exact::of(b));
        let quotient = Exact {
            negative: a.negative != b.negative,
            significand: (a.significand / b.significand)
                | u128::from(a.significand % b.significand != 0),
            exponent: a.exponent - b.exponent,
        };
        self.round(quotient, mode)
    }

    pub fn sqrt(self, a: f64, mode: Rounding) -> u64 {
        if !is_regular(a) || a < 0.0 {
            return self.encode(a.sqrt(), mode);
        }
        let a = Exact::of(a).with_top_bit(124);
        let a = a.with_exponent(a.exponent & !1);
        let root = a.significand.isqrt();
        let root = Exact {
            negative: false,
            significand: root | u128::from(root * root != a.significand),
            exponent: a.exponent / 2,
        };
        self.round(root, mode)
    }
}

#[cfg(test)]
mod tests {
    use super::{Format::*, Rounding::*};
    use crate::Random;

    #[test]
    fn single_precision_agrees_with_the_host() {
        let mut random = Random::new(1);
        let same = |ours: u64, host: f32| ours == F32.encode(host.into(), Nearest);
        for _ in 0..200_000 {
            let [a, b, c] = [(); 3].map(|()| f32::from_bits(random.bits() as u32));
            let (x, y) = (f64::from(a), f64::from(b));
            for c in [c, -(a * b)] {
                assert!(same(F32.fma(x, y, c.into(), Nearest), a.mul_add(b, c)));
            }
            assert!(same(F32.divide(x, y, Nearest), a / b));
            assert!(same(F32.sqrt(x, Nearest), a.sqrt()));
        }
    }

    #[test]
    fn directed_roundings_bracket_the_nearest_double() {
        let mut random = Random::new(2);
        for _ in 0..50_000 {
            let [a, b, c] = [(); 3].map(|()| random.between(-9.0, 9.0));
            let fma = |mode| f64::from_bits(F64.fma(a, b, c, mode));
            let divide = |mode| f64::from_bits(F64.divide(a, b, mode));
            assert!([fma(Down), fma(Up)].contains(&a.mul_add(b, c)));
            assert!(fma(Up) <= fma(Down).next_up());
            assert_eq!(divide(Nearest), a / b);
            assert_eq!(divide(Up), divide(Down).next_up());
        }
    }

    #[test]
    fn narrow_formats_round_trip_and_overflow() {
        for format in [E4M3, E5M2, F16, BF16] {
            for bits in 0..=format.greatest() {
                assert_eq!(format.encode(format.decode(bits), Up), bits);
            }
        }
        assert_eq!(E4M3.decode(E4M3.greatest()), 448.0);
        assert_eq!(F16.encode(65520.0, Nearest), 0x7c00);
        assert_eq!(F16.encode(-1e9, Up), 0xfbff);
        assert_eq!(F32.fma(1.0, 1.0, -1.0, Down), 0x8000_0000);
    }
}
