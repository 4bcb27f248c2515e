//! `mbarrier`: a barrier that lives in a word of shared memory.

use super::Decoder;
use crate::code::{Atomic, Op, Register, Value};
use crate::error::Result;
use crate::types::Type;

/// The fields of the word, which is also the token that an arrival returns.
#[derive(Clone, Copy)]
struct State {
    pending: u16,
    expected: u16,
    /// Bytes still to be copied, modulo 2^31.
    bytes: u32,
    phase: u64,
}

impl State {
    fn of(word: u64) -> State {
        State {
            pending: word as u16,
            expected: (word >> 16) as u16,
            bytes: (word >> 32) as u32 & !(1 << 31),
            phase: word >> 63,
        }
    }

    /// The word, in the next phase if nothing is outstanding.
    fn word(mut self) -> u64 {
        self.bytes &= !(1 << 31);
        if self.pending == 0 && self.bytes == 0 {
            (self.phase, self.pending) = (self.phase ^ 1, self.expected);
        }
        self.phase << 63
            | u64::from(self.bytes) << 32
            | u64::from(self.expected) << 16
            | u64::from(self.pending)
    }

    fn arrive(self, count: u64) -> State {
        State {
            pending: self.pending.wrapping_sub(count as u16),
            ..self
        }
    }

    fn depart(self, count: u64) -> State {
        State {
            expected: self.expected.wrapping_sub(count as u16),
            ..self.arrive(count)
        }
    }

    fn expect(self, bytes: u64) -> State {
        State {
            bytes: self.bytes.wrapping_add(bytes as u32),
            ..self
        }
    }
}

/// From the word and the operand, the new word and the result.
type Action = fn(u64, u64) -> (u64, u64);

const ARRIVE: Action = |word, count| (State::of(word).arrive(count).word(), word);

impl Decoder<'_> {
    pub(super) fn mbarrier(&mut self) -> Result<Op> {
        let name = self.required(&[
            "init",
            "inval",
            "arrive",
            "arrive_drop",
            "test_wait",
            "try_wait",
            "expect_tx",
            "complete_tx",
            "pending_count",
        ])?;
        let (expects, by_parity) = (self.flag("expect_tx"), self.flag("parity"));
        self.flag("noComplete");
        let action: Action = match (name, expects) {
            ("pending_count", _) => {
                let ty = self.ty()?;
                return self.compute(Type::U32, &[ty], |[token, ..]| {
                    State::of(token).pending.into()
                });
            }
            ("init", _) => |_, count| ((count & 0xffff) * 0x1_0001, 0),
            ("inval", _) => |_, _| (0, 0),
            ("arrive", false) => ARRIVE,
            ("arrive", true) => {
                |word, bytes| (State::of(word).expect(bytes).arrive(1).word(), word)
            }
            ("arrive_drop", false) => |word, count| (State::of(word).depart(count).word(), word),
            ("arrive_drop", true) => {
                |word, bytes| (State::of(word).expect(bytes).depart(1).word(), word)
            }
            ("expect_tx", _) => |word, bytes| (State::of(word).expect(bytes).word(), 0),
            ("complete_tx", _) => {
                |word, bytes| (State::of(word).expect(bytes.wrapping_neg()).word(), 0)
            }
            _ if by_parity => |word, parity| (word, State::of(word).phase ^ parity),
            _ => |word, token| (word, State::of(word ^ token).phase),
        };
        let (result, operand) = match name {
            "arrive" | "arrive_drop" => (self.destination(Type::U64)?, Type::U32),
            "test_wait" | "try_wait" => (
                self.destination(Type::PRED)?,
                if by_parity { Type::U32 } else { Type::U64 },
            ),
            _ => (Register::SINK, Type::U32),
        };
        self.on_mbarrier(result, operand, action)
    }

    /// `cp.async.mbarrier.arrive`. Copies are complete already, so only `.noinc` has an effect.
    pub(super) fn arrive_after_copies(&mut self) -> Result<Op> {
        self.required(&["arrive"])?;
        if self.flag("noinc") {
            self.on_mbarrier(Register::SINK, Type::U32, ARRIVE)
        } else {
            Ok(self.no_effect())
        }
    }

    fn on_mbarrier(&mut self, result: Register, operand: Type, action: Action) -> Result<Op> {
        let (space, ty) = (self.space(), self.ty()?);
        let address = self.address(space)?;
        let operand = if self.has_operand() {
            self.source(operand)?
        } else {
            Value::Constant(1)
        };
        // `try_wait` may give a time limit.
        self.operands.next();
        Ok(Op::Atomic(Atomic {
            results: vec![result],
            ty,
            count: 1,
            address,
            operands: vec![operand],
            update: Box::new(move |memory, operands| {
                let result;
                (memory[0], result) = action(memory[0], operands[0]);
                vec![result]
            }),
        }))
    }
}
