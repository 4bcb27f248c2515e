//! Evaluates the expression of an `#if`, once its macros are expanded.

use crate::literal::{self, Encoding};
use crate::{ErrorKind, Symbol, Token, TokenKind, limits, sym};

pub(crate) struct Condition<'a> {
    pub tokens: &'a [Token],
    /// In C++, `true` is 1.
    pub has_bool: bool,
    /// Hears of each name that is no macro, where its value matters.
    pub on_undefined: &'a mut dyn FnMut(Token),
}

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value {
            bits: truth.into(),
            unsigned: false,
        }
    }
}

/// Where an operand stands.
#[derive(Clone, Copy)]
struct Context {
    /// False on the side of `&&`, `||` or `?:` that is not taken.
    evaluated: bool,
    depth: usize,
}

impl Context {
    fn evaluated_if(self, taken: bool) -> Context {
        Context {
            evaluated: self.evaluated && taken,
            ..self
        }
    }
}

type Fault = (ErrorKind, String);

const COMMA: u8 = 1;
const CONDITIONAL: u8 = 2;
const UNARY: u8 = 13;

fn precedence(operator: Symbol) -> Option<u8> {
    Some(match operator {
        sym::COMMA => COMMA,
        sym::QUESTION => CONDITIONAL,
        sym::PIPE_PIPE => 3,
        sym::AMP_AMP => 4,
        sym::PIPE => 5,
        sym::CARET => 6,
        sym::AMP => 7,
        sym::EQ_EQ | sym::NE => 8,
        sym::LT | sym::GT | sym::LE | sym::GE => 9,
        sym::SHL | sym::SHR => 10,
        sym::PLUS | sym::MINUS => 11,
        sym::STAR | sym::SLASH | sym::PERCENT => 12,
        _ => return None,
    })
}

impl Condition<'_> {
    pub fn holds(mut self) -> Result<bool, Fault> {
        let value = self.expression(
            COMMA,
            Context {
                evaluated: true,
                depth: 0,
            },
        )?;
        if self.tokens.is_empty() {
            Ok(value.bits != 0)
        } else {
            Err(self.expected("an operator"))
        }
    }

    fn expression(&mut self, lowest: u8, mut context: Context) -> Result<Value, Fault> {
        context.depth += 1;
        if context.depth > limits::NESTING {
            return Err((
                ErrorKind::Limit,
                format!("the condition nests more than {} deep", limits::NESTING),
            ));
        }
        let mut left = self.operand(context)?;
        while let Some(operator) = self.tokens.first().map(|token| token.text)
            && let Some(level) = precedence(operator).filter(|&level| level >= lowest)
        {
            self.tokens = &self.tokens[1..];
            let truth = left.bits != 0;
            left = match operator {
                sym::QUESTION => {
                    let then = self.expression(COMMA, context.evaluated_if(truth))?;
                    self.expect(sym::COLON)?;
                    let otherwise = self.expression(CONDITIONAL, context.evaluated_if(!truth))?;
                    Value {
                        bits: if truth { then.bits } else { otherwise.bits },
                        unsigned: then.unsigned || otherwise.unsigned,
                    }
                }
                sym::AMP_AMP => (truth
                    & (self
                        .expression(level + 1, context.evaluated_if(truth))?
                        .bits
                        != 0))
                    .into(),
                sym::PIPE_PIPE => (truth
                    | (self
                        .expression(level + 1, context.evaluated_if(!truth))?
                        .bits
                        != 0))
                    .into(),
                _ => match apply(operator, left, self.expression(level + 1, context)?) {
                    Some(value) => value,
                    None if context.evaluated => {
                        return Err(malformed("the condition divides by zero".into()));
                    }
                    None => left,
                },
            };
        }
        Ok(left)
    }

    fn operand(&mut self, context: Context) -> Result<Value, Fault> {
        let is_operand = |token: &&Token| {
            matches!(
                token.kind,
                TokenKind::Identifier | TokenKind::Number | TokenKind::Char
            ) || matches!(
                token.text,
                sym::L_PAREN | sym::BANG | sym::TILDE | sym::PLUS | sym::MINUS
            )
        };
        let token = *self
            .tokens
            .first()
            .filter(is_operand)
            .ok_or_else(|| self.expected("a value"))?;
        self.tokens = &self.tokens[1..];
        match token.kind {
            TokenKind::Identifier => self.name(token, context),
            TokenKind::Number => number(token.text),
            TokenKind::Char => {
                let literal = literal::quoted(token.text.as_str());
                let unsigned = matches!(literal.encoding, Encoding::Utf16 | Encoding::Utf32);
                Ok(Value {
                    bits: literal.char_value(),
                    unsigned,
                })
            }
            _ if token.text == sym::L_PAREN => {
                let value = self.expression(COMMA, context)?;
                self.expect(sym::R_PAREN)?;
                Ok(value)
            }
            _ => {
                let value = self.expression(UNARY, context)?;
                Ok(match token.text {
                    sym::BANG => (value.bits == 0).into(),
                    sym::TILDE => Value {
                        bits: !value.bits,
                        ..value
                    },
                    sym::MINUS => Value {
                        bits: value.bits.wrapping_neg(),
                        ..value
                    },
                    _ => value,
                })
            }
        }
    }

    fn name(&mut self, name: Token, context: Context) -> Result<Value, Fault> {
        if self.has_bool && matches!(name.text, sym::TRUE | sym::FALSE) {
            return Ok((name.text == sym::TRUE).into());
        }
        let is_called = self
            .tokens
            .first()
            .is_some_and(|it| it.text == sym::L_PAREN);
        if context.evaluated || is_called {
            (self.on_undefined)(name);
        }
        if is_called {
            let message = format!("the condition calls `{}`, which is not a macro", name.text);
            return Err(malformed(message));
        }
        Ok(false.into())
    }

    fn expect(&mut self, text: Symbol) -> Result<(), Fault> {
        match self.tokens {
            [token, rest @ ..] if token.text == text => {
                self.tokens = rest;
                Ok(())
            }
            _ => Err(self.expected(&format!("`{text}`"))),
        }
    }

    fn expected(&self, what: &str) -> Fault {
        malformed(match self.tokens.first() {
            Some(token) => format!("expected {what} in the condition, found `{}`", token.text),
            None => format!("expected {what} at the end of the condition"),
        })
    }
}

fn malformed(message: String) -> Fault {
    (ErrorKind::Malformed, message)
}

fn number(spelling: Symbol) -> Result<Value, Fault> {
    let integer = literal::integer(spelling.as_str())
        .filter(|integer| integer.suffix.bytes().all(|byte| b"uUlLzZ".contains(&byte)))
        .ok_or_else(|| malformed(format!("`{spelling}` is not an integer")))?;
    let bits = integer.value as i64;
    Ok(Value {
        bits,
        unsigned: bits < 0 || integer.suffix.contains(['u', 'U']),
    })
}

/// Gives `None` for a division by zero.
fn apply(operator: Symbol, left: Value, right: Value) -> Option<Value> {
    let widen = |value: Value, unsigned| {
        if unsigned {
            i128::from(value.bits as u64)
        } else {
            i128::from(value.bits)
        }
    };
    if matches!(operator, sym::SHL | sym::SHR) {
        let (value, count) = (widen(left, left.unsigned), widen(right, right.unsigned));
        let distance = count.unsigned_abs().min(64);
        let shifted = if (operator == sym::SHL) == (count >= 0) {
            value << distance
        } else {
            value >> distance
        };
        return Some(Value {
            bits: shifted as i64,
            ..left
        });
    }
    let unsigned = left.unsigned || right.unsigned;
    let (a, b) = (widen(left, unsigned), widen(right, unsigned));
    let result = match operator {
        sym::COMMA => return Some(right),
        sym::EQ_EQ => return Some((a == b).into()),
        sym::NE => return Some((a != b).into()),
        sym::LT => return Some((a < b).into()),
        sym::GT => return Some((a > b).into()),
        sym::LE => return Some((a <= b).into()),
        sym::GE => return Some((a >= b).into()),
        sym::PIPE => a | b,
        sym::CARET => a ^ b,
        sym::AMP => a & b,
        sym::PLUS => a + b,
        sym::MINUS => a - b,
        sym::STAR => a.wrapping_mul(b),
        sym::SLASH => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    };
    Some(Value {
        bits: result as i64,
        unsigned,
    })
}
