//! `cvt`.

use super::Decoder;
use crate::code::Op;
use crate::error::{Result, fail};
use crate::float::{Format, Rounding};
use crate::types::{Class, Type};

impl Decoder<'_> {
    pub(super) fn cvt(&mut self) -> Result<Op> {
        if self.modifiers.contains(&"ue8m0x2") {
            return self.scale_factors();
        }
        let (to, from) = (self.ty()?, self.ty()?);
        match (to.format(), from.format()) {
            (Some(target), Some(source)) => self.between_floats(to, target, from, source),
            (Some(target), None) => {
                let adjust = self.adjust();
                let Some(mode) = self.rounding("") else {
                    fail!(
                        Invalid,
                        "a conversion to floating point needs a rounding mode"
                    );
                };
                self.compute(to, &[from], move |[a, ..]| {
                    adjust.result(target, target.encode_integer(from.integer(a), mode))
                })
            }
            (None, Some(source)) => self.float_to_integer(to, from, source),
            (None, None) if self.flag("sat") => {
                self.compute(to, &[from], move |[a, ..]| to.saturate(from.integer(a)))
            }
            (None, None) => self.compute(to, &[from], move |[a, ..]| to.extend(from.extend(a))),
        }
    }

    /// To or from a pair of bare exponents, which are those of `f32` and `bf16`.
    fn scale_factors(&mut self) -> Result<Op> {
        let pair = Type::scalar(Class::Bits, 16);
        let (mode, stays_finite) = (self.rounding(""), self.flag("satfinite"));
        let narrows = self.modifiers.first() == Some(&"ue8m0x2");
        self.flag("ue8m0x2");
        let other = self.ty()?;
        if !narrows {
            let widen = |exponent| match exponent & 0xff {
                0 => 0x40,
                0xff => Format::BF16.nan(),
                exponent => exponent << 7,
            };
            return self.compute(other, &[pair], move |[a, ..]| {
                widen(a >> 8) << 16 | widen(a)
            });
        }
        let narrow = move |bits: u64| match bits & 0x7fff_ffff {
            0x7f80_0001.. => 0xff,
            ..=0x40_0000 => 0,
            size => {
                let rounds_up = mode == Some(Rounding::Up) && size & 0x7f_ffff != 0;
                ((size >> 23) + u64::from(rounds_up)).min(0xff - u64::from(stays_finite))
            }
        };
        match other.lanes {
            1 => self.compute(pair, &[other; 2], move |[a, b, ..]| {
                narrow(a) << 8 | narrow(b)
            }),
            _ => self.compute(pair, &[other], move |[a, ..]| {
                narrow(a & !0xffff) << 8 | narrow(a << 16)
            }),
        }
    }

    fn float_to_integer(&mut self, to: Type, from: Type, source: Format) -> Result<Op> {
        let adjust = self.adjust();
        let Some(mode) = self.rounding("i") else {
            fail!(Invalid, "a conversion to an integer needs a rounding mode");
        };
        let is_wide = to.bits() == 64 || source == Format::F64;
        let for_nan = to.extend(u64::from(is_wide) << (to.bits() - 1));
        self.compute(to, &[from], move |[a, ..]| {
            match source.decode(adjust.flushed(source, a)) {
                value if value.is_nan() => for_nan,
                value => to.saturate(mode.to_integer(value) as i128),
            }
        })
    }

    fn between_floats(
        &mut self,
        to: Type,
        target: Format,
        from: Type,
        source: Format,
    ) -> Result<Op> {
        let adjust = self.adjust();
        let (before, after) = (
            adjust.in_conversion(from.format()),
            adjust.in_conversion(to.format()),
        );
        let (integral, stays_finite) = (self.rounding("i"), self.flag("satfinite"));
        let mode = self.rounding("").unwrap_or(Rounding::Nearest);
        let limit = if stays_finite {
            target.decode(target.greatest())
        } else {
            f64::INFINITY
        };
        let convert = move |bits: u64| {
            let value = source.decode(before.flushed(source, bits));
            let value = integral.map_or(value, |mode| mode.to_integer(value));
            after.result(target, target.encode(value.clamp(-limit, limit), mode))
        };
        match (to.lanes, from.lanes) {
            (1, 1) => self.compute(to, &[from], move |[a, ..]| convert(a)),
            (2, 1) => self.compute(to, &[from; 2], move |[high, low, ..]| {
                convert(high) << to.lane_bits | convert(low)
            }),
            _ => self.compute(to, &[from], move |[a, ..]| {
                convert(a >> from.lane_bits) << to.lane_bits | convert(a)
            }),
        }
    }
}
