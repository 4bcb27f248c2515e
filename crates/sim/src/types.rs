//! PTX's types. A value of any of them is held as raw bits in a `u64`.

use crate::float::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Bits,
    Unsigned,
    Signed,
    Float(Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub class: Class,
    /// The width of one lane.
    pub lane_bits: u32,
    /// 2 for packed types such as `f16x2`.
    pub lanes: u32,
}

/// A mask of the lowest `bits` bits, up to 64.
pub fn ones(bits: u32) -> u64 {
    u64::MAX.checked_shr(64 - bits).unwrap_or(0)
}

impl Type {
    pub const PRED: Type = Type::scalar(Class::Bits, 1);
    pub const U32: Type = Type::scalar(Class::Unsigned, 32);
    pub const U64: Type = Type::scalar(Class::Unsigned, 64);

    pub const fn scalar(class: Class, lane_bits: u32) -> Type {
        Type {
            class,
            lane_bits,
            lanes: 1,
        }
    }

    /// The type with this name, given without its dot.
    pub fn named(name: &str) -> Option<Type> {
        if let Some(lane) = name.strip_suffix("x2") {
            let packed = Type::named(lane).filter(|lane| lane.bits() <= 32)?;
            return Some(Type { lanes: 2, ..packed });
        }
        let float = |format, bits| Some(Type::scalar(Class::Float(format), bits));
        match name {
            "pred" => Some(Type::PRED),
            "f16" => float(Format::F16, 16),
            "bf16" => float(Format::BF16, 16),
            "tf32" => float(Format::TF32, 32),
            "f32" => float(Format::F32, 32),
            "f64" => float(Format::F64, 64),
            "e2m1" => float(Format::E2M1, 4),
            "e2m3" => float(Format::E2M3, 8),
            "e3m2" => float(Format::E3M2, 8),
            "e4m3" => float(Format::E4M3, 8),
            "e5m2" => float(Format::E5M2, 8),
            _ => {
                let (class, bits) = match name.split_at_checked(1)? {
                    ("b", bits) => (Class::Bits, bits),
                    ("u", bits) => (Class::Unsigned, bits),
                    ("s", bits) => (Class::Signed, bits),
                    _ => return None,
                };
                let bits = bits
                    .parse()
                    .ok()
                    .filter(|b| matches!(b, 8 | 16 | 32 | 64))?;
                Some(Type::scalar(class, bits))
            }
        }
    }

    pub fn bits(self) -> u32 {
        self.lane_bits * self.lanes
    }

    pub fn bytes(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    pub fn format(self) -> Option<Format> {
        match self.class {
            Class::Float(format) => Some(format),
            _ => None,
        }
    }

    pub fn is_signed(self) -> bool {
        self.class == Class::Signed
    }

    /// A value's bits, extended to 64 by the type's sign.
    pub fn extend(self, bits: u64) -> u64 {
        let unused = 64 - self.bits();
        if self.is_signed() {
            ((bits << unused) as i64 >> unused) as u64
        } else {
            bits << unused >> unused
        }
    }

    /// The integer that a value's bits stand for.
    pub fn integer(self, bits: u64) -> i128 {
        let extended = self.extend(bits);
        if self.is_signed() {
            (extended as i64).into()
        } else {
            extended.into()
        }
    }

    /// The least and the greatest integer of the type.
    pub fn limits(self) -> (i128, i128) {
        let greatest = i128::from(ones(self.bits() - u32::from(self.is_signed())));
        (if self.is_signed() { !greatest } else { 0 }, greatest)
    }

    pub fn saturate(self, value: i128) -> u64 {
        let (least, greatest) = self.limits();
        value.clamp(least, greatest) as u64
    }

    /// Applies `lane` to each lane of the operands, and packs its results.
    pub fn per_lane(self, operands: [u64; 4], lane: impl Fn([u64; 4]) -> u64) -> u64 {
        let mask = ones(self.lane_bits);
        (0..self.lanes).fold(0, |packed, index| {
            let shift = index * self.lane_bits;
            packed | (lane(operands.map(|bits| bits >> shift & mask)) & mask) << shift
        })
    }

    pub fn lane(self) -> Type {
        Type { lanes: 1, ..self }
    }
}
