//! Integer arithmetic.

use super::Decoder;
use crate::code::{Op, Register, Value};
use crate::error::{Result, fail};
use crate::types::{Type, ones};

/// What a division by zero gives. The manual leaves it open, and compilers may speculate one.
const UNSPECIFIED: i128 = 0x5a5a_5a5a_5a5a_5a5a;

impl Decoder<'_> {
    pub(super) fn integer(&mut self, ty: Type) -> Result<Op> {
        let sets_carry = self.flag("cc");
        if sets_carry || matches!(self.opcode, "addc" | "subc" | "madc") {
            return self.with_carry(ty, sets_carry);
        }
        let relu = self.flag("relu");
        let (count, function): (usize, fn([i128; 4]) -> i128) = match self.opcode {
            "mul" | "mad" | "mul24" | "mad24" => return self.multiply(ty),
            "add" => (2, |[a, b, ..]| a + b),
            "sub" => (2, |[a, b, ..]| a - b),
            "div" => (2, |[a, b, ..]| a.checked_div(b).unwrap_or(UNSPECIFIED)),
            "rem" => (2, |[a, b, ..]| a.checked_rem(b).unwrap_or(UNSPECIFIED)),
            "abs" => (1, |[a, ..]| a.abs()),
            "neg" => (1, |[a, ..]| -a),
            "min" if relu => (2, |[a, b, ..]| a.min(b).max(0)),
            "max" if relu => (2, |[a, b, ..]| a.max(b).max(0)),
            "min" => (2, |[a, b, ..]| a.min(b)),
            "max" => (2, |[a, b, ..]| a.max(b)),
            "sad" => (3, |[a, b, c, _]| c + (a - b).abs()),
            _ => fail!(Unsupported, "an unknown instruction"),
        };
        let (saturates, lane) = (self.flag("sat"), ty.lane());
        match self.opcode {
            "add" if ty.lanes == 1 && !saturates => {
                self.compute(ty, &[ty; 2], |[a, b, ..]| a.wrapping_add(b))
            }
            _ => self.compute(ty, &[ty; 3][..count], move |operands| {
                ty.per_lane(operands, |operands| {
                    let exact = function(operands.map(|bits| lane.integer(bits)));
                    if saturates {
                        lane.saturate(exact)
                    } else {
                        exact as u64
                    }
                })
            }),
        }
    }

    fn multiply(&mut self, ty: Type) -> Result<Op> {
        let half = self.required(&["lo", "hi", "wide"])?;
        let (factor, high) = match self.opcode {
            "mul24" | "mad24" => (Type::scalar(ty.class, 24), 16),
            _ => (ty, ty.bits()),
        };
        let shift = if half == "hi" { high } else { 0 };
        let result = match half {
            "wide" if ty.bits() == 64 => fail!(Invalid, "a product of 128 bits"),
            "wide" => Type::scalar(ty.class, 2 * ty.bits()),
            _ => ty,
        };
        let count = if self.opcode.starts_with("mad") { 3 } else { 2 };
        let saturates = self.flag("sat");
        self.compute(result, &[ty, ty, result][..count], move |[a, b, c, _]| {
            let product = factor.integer(a).wrapping_mul(factor.integer(b)) >> shift;
            let sum = product.wrapping_add(result.integer(c));
            if saturates {
                result.saturate(sum)
            } else {
                sum as u64
            }
        })
    }

    fn with_carry(&mut self, ty: Type, sets_carry: bool) -> Result<Op> {
        let (subtracts, multiplies) = (
            self.opcode.starts_with("sub"),
            self.opcode.starts_with("mad"),
        );
        let high = multiplies && self.required(&["lo", "hi"])? == "hi";
        let mut results = vec![self.destination(ty)?];
        results.extend(sets_carry.then_some(Register::CARRY));
        let mut operands = self.sources(&[ty; 3][..if multiplies { 3 } else { 2 }])?;
        if self.opcode.ends_with('c') {
            operands[3] = Value::Register(Register::CARRY.index);
        }
        let function = move |[a, b, c, carry]: [u64; 4]| {
            let (a, b) = if multiplies {
                let product = ty.integer(a).wrapping_mul(ty.integer(b));
                (
                    (product >> if high { ty.bits() } else { 0 }) as u64 & ones(ty.bits()),
                    c,
                )
            } else {
                (a, b)
            };
            let b = u128::from(b) + u128::from(carry & 1);
            if subtracts {
                u128::from(a).wrapping_sub(b)
            } else {
                u128::from(a) + b
            }
        };
        Ok(Op::Split(results, ty.bits(), operands, Box::new(function)))
    }

    /// `vabsdiff2` and `vabsdiff4`, on whole operands.
    pub(super) fn absolute_differences(&mut self) -> Result<Op> {
        let lane_bits = if self.opcode == "vabsdiff4" { 8 } else { 16 };
        let (_, left, right, sums) = (self.ty()?, self.ty()?, self.ty()?, self.flag("add"));
        let [left, right] = [left, right].map(|ty| Type::scalar(ty.class, lane_bits));
        self.compute(Type::U32, &[Type::U32; 3], move |[a, b, c, _]| {
            let difference =
                |shift| left.integer(a >> shift).abs_diff(right.integer(b >> shift)) as u64;
            let shifts = (0..32).step_by(lane_bits as usize);
            if sums {
                c + shifts.map(difference).sum::<u64>()
            } else {
                shifts
                    .map(|shift| (difference(shift) & ones(lane_bits)) << shift)
                    .sum()
            }
        })
    }

    pub(super) fn dot_product(&mut self) -> Result<Op> {
        let (count, skipped) = match self.opcode {
            "dp4a" => (4, 0),
            _ => (
                2,
                if self.required(&["lo", "hi"])? == "hi" {
                    16
                } else {
                    0
                },
            ),
        };
        let left = Type::scalar(self.ty()?.class, 32 / count);
        let right = Type::scalar(self.ty()?.class, 8);
        self.compute(Type::U32, &[Type::U32; 3], move |[a, b, c, _]| {
            let term =
                |i| left.integer(a >> (i * left.bits())) * right.integer(b >> (skipped + i * 8));
            c.wrapping_add((0..count).map(term).sum::<i128>() as u64)
        })
    }
}
