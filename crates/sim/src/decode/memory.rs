//! Loads, stores and conversions of addresses.

use super::Decoder;
use crate::code::{Op, Value};
use crate::error::{Result, fail};
use crate::memory::{SHARED_SPAN, Space};
use crate::types::Type;

/// Modifiers for ordering and caching, which change nothing here.
const HINTS: [&str; 19] = [
    "weak", "volatile", "relaxed", "acquire", "release", "acq_rel", "mmio", "cta", "cluster",
    "gpu", "sys", "nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt",
];

impl Decoder<'_> {
    /// Takes the state space, and drops the hints.
    pub(super) fn space(&mut self) -> Space {
        let is_hint = |name: &str| HINTS.contains(&name) || name.starts_with('L');
        self.modifiers
            .retain(|name| !is_hint(name) || *name == "L2::cache_hint");
        self.take(Space::named).unwrap_or(Space::Generic)
    }

    pub(super) fn check_vector(&mut self, members: usize) -> Result<()> {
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

    /// `cp.async`, which here completes at once.
    pub(super) fn async_copy(&mut self) -> Result<Op> {
        self.required(&["async"])?;
        if self.flag("bulk") {
            fail!(Unsupported, "a bulk copy");
        }
        if self.flag("mbarrier") {
            return self.arrive_after_copies();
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
