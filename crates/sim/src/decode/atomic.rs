//! Atomic operations, and the other instructions on 128-bit registers.

use std::cmp::Ordering;

use super::Decoder;
use super::float::extreme;
use crate::code::{Atomic, Op, Pure, Register, Update, Value};
use crate::error::{Result, fail};
use crate::float::{Format, Rounding};
use crate::memory::Space;
use crate::read::{Operand, Symbol};
use crate::types::Type;

/// An operation of `atom` or `redux` on integers: the old value, then the operands.
pub fn integer_update(name: &str, ty: Type) -> Option<Pure<u64>> {
    let function: fn([i128; 4]) -> i128 = match name {
        "add" => |[old, a, ..]| old + a,
        "min" => |[old, a, ..]| old.min(a),
        "max" => |[old, a, ..]| old.max(a),
        "and" => |[old, a, ..]| old & a,
        "or" => |[old, a, ..]| old | a,
        "xor" => |[old, a, ..]| old ^ a,
        "exch" => |[_, a, ..]| a,
        "cas" => |[old, a, b, _]| if old == a { b } else { old },
        "inc" => |[old, a, ..]| if old >= a { 0 } else { old + 1 },
        "dec" => |[old, a, ..]| if old == 0 || old > a { a } else { old - 1 },
        _ => return None,
    };
    Some(Box::new(move |operands| {
        function(operands.map(|bits| ty.integer(bits))) as u64
    }))
}

fn float_update(name: &str, ty: Type, format: Format, space: Space) -> Option<Pure<u64>> {
    let wanted = match name {
        "add" => None,
        "min" => Some(Ordering::Less),
        "max" => Some(Ordering::Greater),
        _ => return None,
    };
    let flushes = format == Format::F32 && !matches!(space, Space::Shared | Space::Cluster);
    let flush = move |bits| if flushes { format.flush(bits) } else { bits };
    Some(Box::new(move |operands| {
        ty.per_lane(operands, |lane| {
            let [old, a, ..] = lane.map(|bits| format.decode(flush(bits)));
            flush(match wanted {
                Some(wanted) => format.encode(extreme(old, a, wanted), Rounding::Nearest),
                None => format.fma(old, 1.0, a, Rounding::Nearest),
            })
        })
    }))
}

impl Decoder<'_> {
    pub(super) fn atomic(&mut self) -> Result<Op> {
        let (space, ty, compares) = (self.space(), self.ty()?, self.modifiers.contains(&"cas"));
        self.flag("noftz");
        let update = self.take(|name| match ty.format() {
            Some(format) => float_update(name, ty, format, space),
            None => integer_update(name, ty),
        });
        let Some(update) = update else {
            fail!(Unsupported, "an unknown atomic operation");
        };
        let results = if self.opcode == "atom" {
            self.list()?
        } else {
            Vec::new()
        };
        let results = results.into_iter().map(|result| self.register(result, ty));
        let (results, address) = (results.collect::<Result<_>>()?, self.address(space)?);
        let mut operands = self.list()?;
        let count = operands.len();
        self.check_vector(count)?;
        if compares {
            operands.push(self.operand()?);
        }
        let operands = operands.into_iter().map(|operand| self.value(operand, ty));
        let operands = operands.collect::<Result<_>>()?;
        let update: Update = Box::new(move |memory, operands| {
            let old = memory.to_vec();
            for (element, &operand) in memory.iter_mut().zip(operands) {
                *element = update([*element, operand, operands[operands.len() - 1], 0]);
            }
            old
        });
        Ok(Op::Atomic(Atomic {
            results,
            ty,
            count,
            address,
            operands,
            update,
        }))
    }

    /// The low and high halves of the next operand: a 128-bit register, or a vector of two.
    fn halves(&mut self) -> Result<Vec<Register>> {
        match self.list()?[..] {
            [Operand::Name(name, 0)] => match self.symbol(name)? {
                Symbol::Register(Register { index, bits: 128 }) => Ok([index, index + 1]
                    .map(|index| Register { index, bits: 64 })
                    .into()),
                _ => fail!(Invalid, "`{name}` does not have 128 bits"),
            },
            [ref low, ref high] => [low, high]
                .map(|half| self.register(half.clone(), Type::U64))
                .into_iter()
                .collect(),
            _ => fail!(Unsupported, "this operand of 128 bits"),
        }
    }

    fn wide_source(&mut self) -> Result<Vec<Value>> {
        Ok(self
            .halves()?
            .iter()
            .map(|half| Value::Register(half.index))
            .collect())
    }

    /// An instruction of the type `.b128`.
    pub(super) fn wide(&mut self) -> Result<Op> {
        let (space, ty) = (self.space(), Type::U64);
        Ok(match self.opcode {
            "ld" => Op::Load(self.halves()?, ty, self.address(space)?),
            "st" => Op::Store(self.address(space)?, ty, self.wide_source()?),
            "mov" => {
                let (to, from) = (self.halves()?, self.wide_source()?);
                let join = |[low, high, ..]: [u64; 4]| u128::from(high) << 64 | u128::from(low);
                Op::Split(to, 64, [from[0], from[1], from[0], from[1]], Box::new(join))
            }
            "atom" => {
                let compares = self.required(&["cas", "exch"])? == "cas";
                let (results, address, mut operands) =
                    (self.halves()?, self.address(space)?, self.wide_source()?);
                if compares {
                    operands.extend(self.wide_source()?);
                }
                let update: Update = Box::new(move |memory, operands| {
                    let old = memory.to_vec();
                    if !compares || old == operands[..2] {
                        memory.copy_from_slice(&operands[operands.len() - 2..]);
                    }
                    old
                });
                Op::Atomic(Atomic {
                    results,
                    ty,
                    count: 2,
                    address,
                    operands,
                    update,
                })
            }
            _ => fail!(Unsupported, "the type `.b128`"),
        })
    }
}
