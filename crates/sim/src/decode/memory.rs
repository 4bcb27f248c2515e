//! Loads, stores, atomics and conversions of addresses.

use std::cmp::Ordering;

use super::Decoder;
use super::float::extreme;
use crate::code::{Op, Pure, Register, Value};
use crate::error::{Result, fail};
use crate::float::{Format, Rounding};
use crate::memory::{SHARED_SPAN, Space};
use crate::types::Type;

/// Modifiers for ordering and caching, which change nothing here.
const HINTS: [&str; 19] = [
    "weak", "volatile", "relaxed", "acquire", "release", "acq_rel", "mmio", "cta", "cluster",
    "gpu", "sys", "nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt",
];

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
    /// Takes the state space, and drops the hints.
    fn space(&mut self) -> Space {
        let is_hint = |name: &str| HINTS.contains(&name) || name.starts_with('L');
        self.modifiers
            .retain(|name| !is_hint(name) || *name == "L2::cache_hint");
        self.take(Space::named).unwrap_or(Space::Generic)
    }

    fn check_vector(&mut self, members: usize) -> Result<()> {
        let count = self.take(|name| name.strip_prefix('v')?.parse().ok().filter(|n| *n <= 8));
        if count.unwrap_or(1) != members {
            fail!(
                Invalid,
                "a vector of {members} does not fit the instruction"
            );
        }
        Ok(())
    }

    pub(super) fn load(&mut self) -> Result<Op> {
        let (space, ty, members) = (self.space(), self.ty()?, self.list()?);
        self.check_vector(members.len())?;
        let registers = members.into_iter().map(|member| self.register(member, ty));
        Ok(Op::Load(
            registers.collect::<Result<_>>()?,
            ty,
            self.address(space)?,
        ))
    }

    pub(super) fn store(&mut self) -> Result<Op> {
        let (space, ty) = (self.space(), self.ty()?);
        let (address, members) = (self.address(space)?, self.list()?);
        self.check_vector(members.len())?;
        let values = members.into_iter().map(|member| self.value(member, ty));
        Ok(Op::Store(address, ty, values.collect::<Result<_>>()?))
    }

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
        let old = if self.opcode == "atom" {
            self.destination(ty)?
        } else {
            Register::SINK
        };
        let address = self.address(space)?;
        let [a, b, ..] = self.sources(&[ty; 2][..1 + usize::from(compares)])?;
        Ok(Op::Atomic(old, ty, address, [a, b], update))
    }

    /// `cp.async`, which here completes at once.
    pub(super) fn async_copy(&mut self) -> Result<Op> {
        self.required(&["async"])?;
        if self
            .modifiers
            .iter()
            .any(|name| matches!(*name, "bulk" | "mbarrier"))
        {
            fail!(Unsupported, "a bulk or mbarrier copy");
        }
        if self
            .one_of(&["commit_group", "wait_group", "wait_all"])
            .is_some()
        {
            return Ok(self.no_effect());
        }
        let (to, from) = (self.space(), self.space());
        let (to, from) = (self.address(to)?, self.address(from)?);
        let Value::Constant(size @ (4 | 8 | 16)) = self.source(Type::U32)? else {
            fail!(Invalid, "the size of a copy must be 4, 8 or 16");
        };
        let copied = if self.has_operand() {
            self.source(Type::U32)?
        } else {
            Value::Constant(size)
        };
        Ok(Op::Copy {
            to,
            from,
            size: size as usize,
            copied,
        })
    }

    pub(super) fn address_arithmetic(&mut self) -> Result<Op> {
        let space = self.space();
        if self.opcode == "isspacep" {
            return Ok(Op::IsSpace(
                self.destination(Type::PRED)?,
                space,
                self.source(Type::U64)?,
            ));
        }
        let (ty, window) = (self.ty()?, space.window());
        let first_block = Space::Cluster.base() + Space::Cluster.window() - window;
        let from_generic = self.flag("to");
        match self.opcode {
            "cvta" if from_generic => {
                self.compute(ty, &[ty], move |[a, ..]| a.wrapping_sub(window))
            }
            "cvta" => self.compute(ty, &[ty], move |[a, ..]| a.wrapping_add(window)),
            "mapa" => self.compute(ty, &[ty, Type::U32], move |[a, rank, ..]| {
                // What lies above the span is kept, so that a wrong kind of address stays wrong.
                let own_rank = a.wrapping_sub(first_block) / SHARED_SPAN % 32;
                a.wrapping_add(rank.wrapping_sub(own_rank).wrapping_mul(SHARED_SPAN))
            }),
            "getctarank" => self.compute(Type::U32, &[ty], move |[a, ..]| {
                a.wrapping_sub(first_block) / SHARED_SPAN
            }),
            _ => {
                let (pointer, size) = (self.destination(ty)?, self.source(ty)?);
                match self
                    .has_operand()
                    .then(|| self.source(Type::U32))
                    .transpose()?
                {
                    None => Ok(Op::Alloca(pointer, size, 8)),
                    Some(Value::Constant(align @ 1..=4096)) => Ok(Op::Alloca(pointer, size, align)),
                    Some(_) => fail!(Invalid, "the alignment must be a small constant"),
                }
            }
        }
    }
}
