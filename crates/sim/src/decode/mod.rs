//! Turns a statement into an operation.
//!
//! Each decoder takes the modifiers and operands that it understands. Any that are left over make
//! the instruction unsupported, so none is ever ignored by accident.

mod atomic;
mod bits;
mod control;
mod convert;
mod float;
mod integer;
mod mbarrier;
mod memory;
mod operands;
mod warp;

use crate::code::{Instruction, Op};
use crate::error::{Result, fail};
use crate::float::Rounding;
use crate::read::{Names, Operand, Statement};
use crate::types::Type;

struct Decoder<'a> {
    names: &'a Names<'a>,
    scope: usize,
    opcode: &'a str,
    modifiers: Vec<&'a str>,
    operands: std::vec::IntoIter<Operand<'a>>,
}

pub fn instruction(statement: Statement, names: &Names) -> Instruction {
    let mut decoder = Decoder {
        names,
        scope: statement.scope,
        opcode: statement.opcode,
        modifiers: statement.modifiers,
        operands: statement.operands.into_iter(),
    };
    let guard = statement
        .guard
        .map(|guard| decoder.value(guard, Type::PRED));
    let (guard, op) = match guard.transpose() {
        Ok(guard) => (guard, decoder.whole()),
        Err(error) => (None, Err(error)),
    };
    let in_opcode = |error: crate::Error| Op::Fail(error.at(format!("in `{}`", statement.opcode)));
    Instruction {
        guard,
        line: statement.line,
        op: op.unwrap_or_else(in_opcode),
    }
}

impl<'a> Decoder<'a> {
    fn whole(&mut self) -> Result<Op> {
        let op = self.op()?;
        if let Some(modifier) = self.modifiers.first() {
            fail!(Unsupported, "the modifier `.{modifier}`");
        }
        if self.operands.next().is_some() {
            fail!(Unsupported, "an extra operand");
        }
        Ok(op)
    }

    fn op(&mut self) -> Result<Op> {
        if self.flag("b128") {
            return self.wide();
        }
        match self.opcode {
            "mov" => self.mov(),
            "cvt" => self.cvt(),
            "set" | "setp" => self.compare(),
            "selp" | "slct" => self.select(),
            "ld" | "ldu" => self.load(),
            "st" => self.store(),
            "atom" | "red" => self.atomic(),
            "cp" => self.async_copy(),
            "cvta" | "isspacep" | "mapa" | "getctarank" | "alloca" => self.address_arithmetic(),
            "bra" | "brx" | "call" | "ret" | "exit" | "trap" => self.control(),
            "bar" | "barrier" => self.barrier(),
            "shfl" | "vote" | "match" | "redux" | "activemask" | "elect" => self.collective(),
            "fence" | "membar" | "nanosleep" | "prefetch" | "prefetchu" | "griddepcontrol" => {
                Ok(self.no_effect())
            }
            "and" | "or" | "xor" | "not" | "cnot" | "lop3" | "shl" | "shr" | "shf" | "popc"
            | "clz" | "brev" | "bfind" | "bfe" | "bfi" | "prmt" | "bmsk" | "szext" | "fns" => {
                self.bitwise()
            }
            "vabsdiff2" | "vabsdiff4" => self.absolute_differences(),
            "mbarrier" => self.mbarrier(),
            "dp4a" | "dp2a" => self.dot_product(),
            _ => match self.ty() {
                Ok(ty) if ty.format().is_some() => self.float(ty),
                Ok(ty) => self.integer(ty),
                Err(_) => fail!(Unsupported, "an unknown instruction"),
            },
        }
    }

    /// An instruction that changes nothing on a sequentially consistent machine without caches.
    fn no_effect(&mut self) -> Op {
        self.modifiers.clear();
        self.operands.by_ref().for_each(drop);
        Op::Nothing
    }

    /// Takes the first modifier that `meaning` knows.
    fn take<T>(&mut self, meaning: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let mut meanings = self
            .modifiers
            .iter()
            .map(|modifier| meaning(modifier))
            .enumerate();
        let (index, found) = meanings.find_map(|(index, found)| Some((index, found?)))?;
        self.modifiers.remove(index);
        Some(found)
    }

    fn one_of(&mut self, names: &[&str]) -> Option<&'a str> {
        self.take(|modifier| names.contains(&modifier).then_some(modifier))
    }

    fn required(&mut self, names: &[&str]) -> Result<&'a str> {
        match self.one_of(names) {
            Some(name) => Ok(name),
            None => fail!(Unsupported, "none of the modifiers {names:?}"),
        }
    }

    fn flag(&mut self, name: &str) -> bool {
        self.one_of(&[name]).is_some()
    }

    fn ty(&mut self) -> Result<Type> {
        match self.take(Type::named) {
            Some(ty) => Ok(ty),
            None => fail!(Unsupported, "no known type"),
        }
    }

    /// A rounding modifier that ends in `suffix`, which is `i` for rounding to an integer.
    fn rounding(&mut self, suffix: &str) -> Option<Rounding> {
        self.take(|modifier| match modifier.strip_suffix(suffix)? {
            "rn" => Some(Rounding::Nearest),
            "rna" => Some(Rounding::NearestAway),
            "rz" => Some(Rounding::Zero),
            "rm" => Some(Rounding::Down),
            "rp" => Some(Rounding::Up),
            _ => None,
        })
    }
}
