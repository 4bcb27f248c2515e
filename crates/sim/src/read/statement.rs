//! An instruction as it is written, before its names are resolved.

use super::tokens::Tokens;
use crate::error::{Kind, Result, fail};
use crate::float::{Format, Rounding};
use crate::types::{Type, ones};

#[derive(Clone, Copy, Debug)]
pub enum Literal {
    Integer(u64),
    /// The bits of an `f32` or an `f64`.
    Float(Format, u64),
}

impl Literal {
    /// The literal's bits, as an operand of the given type.
    pub fn bits(self, ty: Type) -> u64 {
        match (self, ty.format()) {
            (Literal::Integer(value), _) if ty == Type::PRED => (value != 0).into(),
            (Literal::Integer(value), Some(to @ (Format::F32 | Format::F64))) if ty.lanes == 1 => {
                to.encode_integer((value as i64).into(), Rounding::Nearest)
            }
            (Literal::Float(from, bits), Some(to)) if from != to => {
                to.encode(from.decode(bits), Rounding::Nearest)
            }
            (Literal::Integer(bits) | Literal::Float(_, bits), _) => bits & ones(ty.bits()),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Operand<'a> {
    Literal(Literal),
    /// A name, and an offset from it.
    Name(&'a str, u64),
    /// `%tid.x`
    Component(&'a str, &'a str),
    /// `!p`
    Not(&'a str),
    /// `[a+4]`
    Memory(Box<Operand<'a>>, u64),
    /// `{a, b}`, `(a, b)` or `a|b`
    List(Vec<Operand<'a>>),
}

pub struct Statement<'a> {
    pub line: u32,
    pub scope: usize,
    pub guard: Option<Operand<'a>>,
    pub opcode: &'a str,
    pub modifiers: Vec<&'a str>,
    pub operands: Vec<Operand<'a>>,
}

fn parse_literal(text: &str) -> Option<Literal> {
    let hex = |digits| u64::from_str_radix(digits, 16).ok();
    let digits = text.trim_end_matches('U');
    Some(match digits.split_at_checked(2) {
        Some(("0f" | "0F", bits)) => Literal::Float(Format::F32, hex(bits)?),
        Some(("0d" | "0D", bits)) => Literal::Float(Format::F64, hex(bits)?),
        Some(("0x" | "0X", digits)) => Literal::Integer(hex(digits)?),
        Some(("0b" | "0B", digits)) => Literal::Integer(u64::from_str_radix(digits, 2).ok()?),
        _ if text.contains(['.', 'e', 'E']) => {
            Literal::Float(Format::F64, text.parse::<f64>().ok()?.to_bits())
        }
        _ => {
            let radix = if text.starts_with('0') { 8 } else { 10 };
            Literal::Integer(u64::from_str_radix(digits, radix).ok()?)
        }
    })
}

impl<'a> Tokens<'a> {
    pub fn at_literal(&self) -> bool {
        self.peek()
            .starts_with(|c: char| c.is_ascii_digit() || c == '-')
    }

    pub fn literal(&mut self) -> Result<Literal> {
        let negative = self.eat("-");
        let text = self.take();
        let invalid = || Kind::Invalid.error(format!("expected a number, found `{text}`"));
        Ok(match parse_literal(text).ok_or_else(invalid)? {
            Literal::Integer(value) if negative => Literal::Integer(value.wrapping_neg()),
            Literal::Float(format, bits) if negative => {
                Literal::Float(format, bits ^ format.sign_bit())
            }
            literal => literal,
        })
    }

    pub fn integer(&mut self) -> Result<u64> {
        Ok(self.literal()?.bits(Type::U64))
    }

    /// The sum of any `+4` and `-4` that follow.
    pub fn offset(&mut self) -> Result<u64> {
        let mut sum = 0u64;
        while self.eat("+") || self.peek() == "-" {
            sum = sum.wrapping_add(self.integer()?);
        }
        Ok(sum)
    }

    /// Operands separated by commas, and the token that closes them.
    pub fn operands(&mut self, close: &str, depth: u32) -> Result<Vec<Operand<'a>>> {
        let mut operands = Vec::new();
        while !self.eat(close) {
            if !operands.is_empty() {
                self.expect(",")?;
            }
            let first = self.operand(depth)?;
            operands.push(if self.eat("|") {
                Operand::List(vec![first, self.operand(depth)?])
            } else {
                first
            });
        }
        Ok(operands)
    }

    pub fn operand(&mut self, depth: u32) -> Result<Operand<'a>> {
        if depth > 3 {
            fail!(Invalid, "an operand is nested too deeply");
        }
        Ok(if self.at_literal() {
            Operand::Literal(self.literal()?)
        } else if self.eat("!") {
            Operand::Not(self.name()?)
        } else if self.eat("{") {
            Operand::List(self.operands("}", depth + 1)?)
        } else if self.eat("(") {
            Operand::List(self.operands(")", depth + 1)?)
        } else if self.eat("[") {
            let mut parts = self.operands("]", depth + 1)?;
            match parts[..] {
                [Operand::Name(name, offset)] => {
                    Operand::Memory(Operand::Name(name, 0).into(), offset)
                }
                [_] => Operand::Memory(parts.remove(0).into(), 0),
                _ => Operand::List(parts),
            }
        } else {
            let name = self.name()?;
            match self.modifier() {
                Some(component) => Operand::Component(name, component),
                None => Operand::Name(name, self.offset()?),
            }
        })
    }
}
