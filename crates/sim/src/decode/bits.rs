//! Logic, shifts, bit fields, moves and selections.

use super::Decoder;
use crate::code::{Op, Value};
use crate::error::{Result, fail};
use crate::float::Format;
use crate::types::{Class, Type, ones};

const U32: Type = Type::U32;

fn lookup3([a, b, c, table]: [u64; 4]) -> u64 {
    let pick = |value: u64, set: u64| if set != 0 { value } else { !value };
    let minterms = (0..8).filter(|row| table >> row & 1 != 0);
    minterms.fold(0, |sum, row| {
        sum | pick(a, row & 4) & pick(b, row & 2) & pick(c, row & 1)
    })
}

fn permute(a: u64, b: u64, selectors: u64) -> u64 {
    (0..4).fold(0, |result, index| {
        let selector = selectors >> (4 * index);
        let byte = ((b << 32 | a) >> (8 * (selector & 7))) as u8;
        let byte = if selector & 8 != 0 {
            (byte as i8 >> 7) as u8
        } else {
            byte
        };
        result | u64::from(byte) << (8 * index)
    })
}

fn extract(ty: Type, a: u64, start: u64, length: u64) -> u64 {
    let (start, length) = ((start & 0xff).min(64), (length & 0xff).min(64) as u32);
    match length {
        0 => 0,
        _ => Type::scalar(ty.class, length).extend((ty.integer(a) >> start) as u64),
    }
}

/// The position of the `offset`-th set bit of `mask`, counting up or down from `base`.
fn find_nth_set([mask, base, offset, _]: [u64; 4]) -> u64 {
    let (offset, is_set) = (offset as i32, |bit: &u64| mask >> bit & 1 != 0);
    let (base, skipped) = (base % 32, offset.unsigned_abs().saturating_sub(1) as usize);
    let found = match offset {
        0 => Some(base).filter(is_set),
        1.. => (base..32).filter(is_set).nth(skipped),
        _ => (0..=base).rev().filter(is_set).nth(skipped),
    };
    found.unwrap_or(u64::MAX)
}

impl Decoder<'_> {
    pub(super) fn bitwise(&mut self) -> Result<Op> {
        let ty = self.ty()?;
        let unused = 64 - ty.bits();
        match self.opcode {
            "and" => self.compute(ty, &[ty; 2], |[a, b, ..]| a & b),
            "or" => self.compute(ty, &[ty; 2], |[a, b, ..]| a | b),
            "xor" => self.compute(ty, &[ty; 2], |[a, b, ..]| a ^ b),
            "not" => self.compute(ty, &[ty], |[a, ..]| !a),
            "cnot" => self.compute(ty, &[ty], |[a, ..]| (a == 0).into()),
            "lop3" => self.compute(ty, &[ty; 4], lookup3),
            "shl" => self.compute(ty, &[ty, U32], |[a, b, ..]| a.unbounded_shl(b as u32)),
            "shr" => self.compute(ty, &[ty, U32], move |[a, b, ..]| {
                (ty.integer(a) >> b.min(64)) as u64
            }),
            "popc" => self.compute(U32, &[ty], |[a, ..]| a.count_ones().into()),
            "clz" => self.compute(U32, &[ty], move |[a, ..]| {
                (a.leading_zeros() - unused).into()
            }),
            "brev" => self.compute(ty, &[ty], move |[a, ..]| a.reverse_bits() >> unused),
            "bfe" => self.compute(ty, &[ty, U32, U32], move |[a, b, c, _]| {
                extract(ty, a, b, c)
            }),
            "bfi" => self.compute(ty, &[ty, ty, U32, U32], |[a, b, start, length]| {
                let place = |bits: u64| bits.unbounded_shl(start as u32 & 0xff);
                let field = place(ones((length as u32 & 0xff).min(64)));
                b & !field | place(a) & field
            }),
            "bfind" => {
                let from_top = self.flag("shiftamt");
                self.compute(U32, &[ty], move |[a, ..]| {
                    match ty.integer(a).max(!ty.integer(a)).checked_ilog2() {
                        Some(bit) if from_top => (ty.bits() - 1 - bit).into(),
                        Some(bit) => bit.into(),
                        None => u64::MAX,
                    }
                })
            }
            "fns" => self.compute(ty, &[ty; 3], find_nth_set),
            "prmt" => self.compute(ty, &[ty; 3], |[a, b, c, _]| permute(a, b, c)),
            _ => self.with_bounded_amount(ty),
        }
    }

    /// The instructions whose bit counts either wrap or stop at 32.
    fn with_bounded_amount(&mut self, ty: Type) -> Result<Op> {
        let wraps = self.required(&["wrap", "clamp"])? == "wrap";
        let bound = move |amount: u64| (if wraps { amount % 32 } else { amount.min(32) }) as u32;
        match (self.opcode, self.one_of(&["l", "r"])) {
            ("shf", Some("l")) => self.compute(ty, &[ty; 3], move |[a, b, c, _]| {
                (b << 32 | a) << bound(c) >> 32
            }),
            ("shf", _) => self.compute(ty, &[ty; 3], move |[a, b, c, _]| (b << 32 | a) >> bound(c)),
            ("bmsk", _) => self.compute(ty, &[ty; 2], move |[a, b, ..]| ones(bound(b)) << bound(a)),
            _ => self.compute(ty, &[ty; 2], move |[a, b, ..]| {
                extract(ty, a, 0, bound(b).into())
            }),
        }
    }

    pub(super) fn mov(&mut self) -> Result<Op> {
        let ty = self.ty()?;
        let (mut to, mut from) = (self.list()?, self.list()?);
        let parts = match (to.len(), from.len()) {
            (1, parts @ (1 | 2 | 4)) | (parts @ (2 | 4), 1) => parts as u32,
            _ => fail!(Unsupported, "a move between these vectors"),
        };
        let part = Type::scalar(Class::Bits, ty.bits() / parts);
        let mut operands = [Value::Constant(0); 4];
        if to.len() > 1 {
            operands[0] = self.value(from.remove(0), ty)?;
            let to = to.into_iter().map(|part_of| self.register(part_of, part));
            let whole = Box::new(|[a, ..]: [u64; 4]| a.into());
            return Ok(Op::Split(
                to.collect::<Result<_>>()?,
                part.bits(),
                operands,
                whole,
            ));
        }
        let to = self.register(to.remove(0), ty)?;
        if parts == 1 {
            return Ok(Op::Move(to, self.value(from.remove(0), ty)?));
        }
        for (value, operand) in operands.iter_mut().zip(from) {
            *value = self.value(operand, part)?;
        }
        let join =
            move |parts: [u64; 4]| parts.iter().rfold(0, |high, low| high << part.bits() | low);
        Ok(Op::Compute(to, operands, Box::new(join)))
    }

    pub(super) fn select(&mut self) -> Result<Op> {
        let ty = self.ty()?;
        if self.opcode == "selp" {
            return self.compute(
                ty,
                &[ty, ty, Type::PRED],
                |[a, b, c, _]| if c != 0 { a } else { b },
            );
        }
        let condition = self.ty()?;
        self.compute(ty, &[ty, ty, condition], move |[a, b, c, _]| {
            let holds = match condition.format() {
                Some(_) => Format::F32.decode(c) >= 0.0,
                None => condition.integer(c) >= 0,
            };
            if holds { a } else { b }
        })
    }
}
