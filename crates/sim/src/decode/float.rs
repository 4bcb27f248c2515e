//! Floating-point arithmetic, and comparisons of every type.

use std::cmp::Ordering;
use std::f64::consts::TAU;
use std::num::FpCategory;

use super::Decoder;
use crate::code::Op;
use crate::error::{Result, fail};
use crate::float::{Format, Rounding};
use crate::types::{Type, ones};

/// The modifiers that adjust an instruction's operands and its result.
#[derive(Clone, Copy)]
pub struct Adjust {
    flush: bool,
    saturate: bool,
    relu: bool,
}

impl Adjust {
    pub fn flushed(self, format: Format, bits: u64) -> u64 {
        if self.flush { format.flush(bits) } else { bits }
    }

    /// In a conversion, `.ftz` concerns single precision alone.
    pub fn in_conversion(self, format: Option<Format>) -> Adjust {
        let flush = self.flush && format == Some(Format::F32);
        Adjust { flush, ..self }
    }

    pub fn result(self, format: Format, bits: u64) -> u64 {
        let bits = self.flushed(format, bits);
        if !self.saturate && !self.relu {
            return bits;
        }
        match format.decode(bits) {
            value if value.is_nan() && self.relu => format.nan(),
            value if value > 1.0 && self.saturate => format.encode(1.0, Rounding::Nearest),
            value if value > 0.0 => bits,
            _ => 0,
        }
    }
}

/// The lesser or greater of two numbers, where -0 is less than +0.
pub fn extreme(a: f64, b: f64, wanted: Ordering) -> f64 {
    if b.is_nan() || !a.is_nan() && a.total_cmp(&b) == wanted {
        a
    } else {
        b
    }
}

/// A function that hardware approximates. In double precision it sees and gives 32 bits only.
fn approximate(format: Format, function: fn(f64) -> f64, a: f64) -> u64 {
    match format {
        Format::F64 => {
            let result = function(f64::from_bits(a.to_bits() & !ones(32)));
            format.encode(result, Rounding::Nearest) & !ones(32)
        }
        _ => format.encode(function(a), Rounding::Nearest),
    }
}

fn sine_of_turns(turns: f64) -> f64 {
    let halves = (2.0 * turns).round();
    (TAU * (turns - halves / 2.0)).sin() * if halves % 2.0 == 0.0 { 1.0 } else { -1.0 }
}

type Arithmetic = fn(Format, [f64; 4], Rounding) -> u64;

fn arithmetic(opcode: &str, is_rough: bool, flushes: bool) -> Option<(usize, Arithmetic)> {
    Some(match opcode {
        "add" => (2, |f, [a, b, ..], mode| f.fma(a, 1.0, b, mode)),
        "sub" => (2, |f, [a, b, ..], mode| f.fma(a, 1.0, -b, mode)),
        "mul" => (2, |f, [a, b, ..], mode| f.multiply(a, b, mode)),
        "fma" | "mad" => (3, |f, [a, b, c, _], mode| f.fma(a, b, c, mode)),
        // This multiplies by a reciprocal, which is flushed to zero for a huge divisor.
        "div" if is_rough => (2, |f, [a, b, ..], mode| {
            let huge = b.abs() > 2f64.powi(126);
            f.divide(a, if huge { f64::INFINITY.copysign(b) } else { b }, mode)
        }),
        "div" => (2, |f, [a, b, ..], mode| f.divide(a, b, mode)),
        "rcp" if is_rough => (1, |f, [a, ..], _| approximate(f, f64::recip, a)),
        "rcp" => (1, |f, [a, ..], mode| f.divide(1.0, a, mode)),
        "sqrt" => (1, |f, [a, ..], mode| f.sqrt(a, mode)),
        "rsqrt" if flushes => (1, |f, [a, ..], _| approximate(f, |a| a.sqrt().recip(), a)),
        "rsqrt" => (1, |f, [a, ..], mode| f.encode(a.sqrt().recip(), mode)),
        "sin" => (1, |f, [a, ..], _| approximate(f, f64::sin, a)),
        "cos" => (1, |f, [a, ..], _| approximate(f, f64::cos, a)),
        "tanh" => (1, |f, [a, ..], _| approximate(f, f64::tanh, a)),
        "ex2" => (1, |f, [a, ..], _| approximate(f, f64::exp2, a)),
        "lg2" => (1, |f, [a, ..], _| approximate(f, f64::log2, a)),
        _ => return None,
    })
}

/// Whether a comparison holds for less, equal, greater and unordered operands.
fn relation(name: &str) -> Option<[bool; 4]> {
    let (name, unordered) = name
        .strip_suffix('u')
        .map_or((name, false), |name| (name, true));
    let [less, equal, greater] = match name {
        "eq" => [false, true, false],
        "ne" => [true, false, true],
        "lt" | "lo" => [true, false, false],
        "le" | "ls" => [true, true, false],
        "gt" | "hi" => [false, false, true],
        "ge" | "hs" => [false, true, true],
        "num" => [true; 3],
        "nan" => return Some([false, false, false, true]),
        _ => return None,
    };
    Some([less, equal, greater, unordered])
}

impl Decoder<'_> {
    pub(super) fn adjust(&mut self) -> Adjust {
        Adjust {
            flush: self.flag("ftz"),
            saturate: self.flag("sat"),
            relu: self.flag("relu"),
        }
    }

    pub(super) fn float(&mut self, ty: Type) -> Result<Op> {
        let Some(format) = ty.format() else {
            fail!(Invalid, "expected a floating-point type");
        };
        let (adjust, sign) = (self.adjust(), format.sign_bit());
        let in_turns = self.flag("2pi");
        match self.opcode {
            "abs" => self.lanewise(ty, format, 1, adjust, move |[a, ..]| a & !sign),
            "neg" => self.lanewise(ty, format, 1, adjust, move |[a, ..]| a ^ sign),
            "copysign" => self.compute(ty, &[ty; 2], move |[a, b, ..]| a & sign | b & !sign),
            "min" | "max" => self.min_max(ty, format, adjust),
            "sin" | "cos" if in_turns => {
                self.required(&["approx"])?;
                let shift = if self.opcode == "cos" { 0.25 } else { 0.0 };
                self.lanewise(ty, format, 1, adjust, move |[a, ..]| {
                    approximate(format, sine_of_turns, format.decode(a) % 1.0 + shift)
                })
            }
            "testp" => self.classify(ty, format),
            _ => {
                let is_rough = self.one_of(&["approx", "full"]) == Some("approx");
                let mode = self.rounding("").unwrap_or(Rounding::Nearest);
                let Some((count, function)) = arithmetic(self.opcode, is_rough, adjust.flush)
                else {
                    fail!(Unsupported, "an unknown instruction");
                };
                self.lanewise(ty, format, count, adjust, move |operands| {
                    function(format, operands.map(|bits| format.decode(bits)), mode)
                })
            }
        }
    }

    fn lanewise(
        &mut self,
        ty: Type,
        format: Format,
        count: usize,
        adjust: Adjust,
        function: impl Fn([u64; 4]) -> u64 + Send + Sync + 'static,
    ) -> Result<Op> {
        self.compute(ty, &[ty; 3][..count], move |operands| {
            ty.per_lane(operands, |lane| {
                adjust.result(
                    format,
                    function(lane.map(|bits| adjust.flushed(format, bits))),
                )
            })
        })
    }

    fn min_max(&mut self, ty: Type, format: Format, adjust: Adjust) -> Result<Op> {
        let wanted = if self.opcode == "min" {
            Ordering::Less
        } else {
            Ordering::Greater
        };
        let (keeps_nan, xor_sign, abs) = (self.flag("NaN"), self.flag("xorsign"), self.flag("abs"));
        let count = self.operands.len().saturating_sub(1).clamp(2, 3);
        let sign = format.sign_bit();
        self.lanewise(ty, format, count, adjust, move |operands| {
            let values = operands.map(|bits| format.decode(if abs { bits & !sign } else { bits }));
            let values = &values[..count];
            let best = values.iter().fold(f64::NAN, |a, &b| extreme(a, b, wanted));
            if best.is_nan() || keeps_nan && values.iter().any(|value| value.is_nan()) {
                return format.nan();
            }
            let signs = if xor_sign {
                operands[0] ^ operands[1]
            } else {
                0
            };
            format.encode(best, Rounding::Nearest) | signs & sign
        })
    }

    fn classify(&mut self, ty: Type, format: Format) -> Result<Op> {
        use FpCategory::{Infinite, Nan, Normal, Subnormal, Zero};
        let tests = [
            "finite",
            "infinite",
            "number",
            "notanumber",
            "normal",
            "subnormal",
        ];
        let wanted: &[FpCategory] = match self.required(&tests)? {
            "finite" => &[Zero, Subnormal, Normal],
            "infinite" => &[Infinite],
            "number" => &[Zero, Subnormal, Normal, Infinite],
            "notanumber" => &[Nan],
            "normal" => &[Zero, Normal],
            _ => &[Subnormal],
        };
        self.compute(Type::PRED, &[ty], move |[a, ..]| {
            let class = if format.flush(a) == a {
                format.decode(a).classify()
            } else {
                Subnormal
            };
            wanted.contains(&class).into()
        })
    }

    pub(super) fn compare(&mut self) -> Result<Op> {
        let Some(relation) = self.take(relation) else {
            fail!(Invalid, "a comparison without a relation");
        };
        let combination = self.one_of(&["and", "or", "xor"]);
        let combine: fn(bool, bool) -> bool = match combination {
            Some("and") => |a, b| a & b,
            Some("or") => |a, b| a | b,
            _ => |a, b| a ^ b,
        };
        let result = if self.opcode == "set" {
            self.ty()?
        } else {
            Type::PRED
        };
        let (ty, adjust) = (self.ty()?, self.adjust());
        let holds = move |a: u64, b: u64| {
            let order = match ty.format() {
                Some(format) => {
                    let [a, b] = [a, b].map(|bits| format.decode(adjust.flushed(format, bits)));
                    a.partial_cmp(&b)
                }
                None => Some(ty.integer(a).cmp(&ty.integer(b))),
            };
            relation[order.map_or(3, |order| (order as isize + 1) as usize)]
        };
        let types = &[ty, ty, Type::PRED][..2 + usize::from(combination.is_some())];
        if self.opcode == "set" {
            let truth = result
                .format()
                .map_or(ones(result.bits() / ty.lanes), |format| {
                    format.encode(1.0, Rounding::Nearest)
                });
            return self.compute(result, types, move |[a, b, c, _]| {
                let shifts = (0..ty.lanes).map(|lane| lane * ty.lane_bits);
                let lanes = shifts.filter(|shift| combine(holds(a >> shift, b >> shift), c != 0));
                lanes.map(|shift| truth << shift).sum()
            });
        }
        let results = self
            .list()?
            .into_iter()
            .map(|p| self.register(p, Type::PRED));
        let results = results.collect::<Result<_>>()?;
        let both = move |[a, b, c, _]: [u64; 4]| {
            let first = holds(a, b);
            let second = if ty.lanes == 2 {
                holds(a >> 16, b >> 16)
            } else {
                !first
            };
            u128::from(combine(first, c != 0)) | u128::from(combine(second, c != 0)) << 1
        };
        Ok(Op::Split(results, 1, self.sources(types)?, Box::new(both)))
    }
}
