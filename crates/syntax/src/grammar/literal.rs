//! Literals.

use warplens_preprocess::literal::{self, Encoding};
use warplens_preprocess::{Symbol, TokenKind, sym};

use super::{Cause, Grammar, Parsed};
use crate::ast::{ExprKind, FloatKind, IntKind, IntLiteral, Tokens, UserLiteral};

impl<'a> Grammar<'a, '_> {
    pub(super) fn literal(&mut self) -> Parsed<ExprKind<'a>> {
        let (start, token) = (self.cursor.at, self.token());
        let kind = match token.kind {
            TokenKind::String => {
                let strings = self.strings();
                self.string_literal(strings)
            }
            TokenKind::Char => {
                let literal = literal::quoted(token.text.as_str());
                if literal.units.is_empty() {
                    return self.fail(Cause::Invalid("a character literal cannot be empty"));
                }
                self.bump();
                let is_int =
                    literal.encoding == Encoding::Plain && (self.is_c || literal.units.len() > 1);
                ExprKind::Char(
                    literal.char_value(),
                    if is_int {
                        IntKind::Int
                    } else {
                        self.unit_type(literal.encoding).0
                    },
                )
            }
            _ => {
                let spelling = token.text.as_str();
                let own = spelling
                    .find('_')
                    .or_else(|| standard_suffix(spelling).filter(|_| !self.is_c));
                let (digits, suffix) = spelling.split_at(own.unwrap_or(spelling.len()));
                let kind = match number(digits) {
                    // An operator may take the digits, however many they are.
                    Err(TOO_LARGE) if !suffix.is_empty() => number("0"),
                    other => other,
                };
                let kind = kind.or_else(|cause| self.fail(cause))?;
                self.bump();
                let widest = match kind {
                    _ if suffix.is_empty() => return Ok(kind),
                    ExprKind::Int(int) => ExprKind::Int(IntLiteral {
                        is_unsigned: true,
                        longs: 2,
                        ..int
                    }),
                    ExprKind::Float(value, _) => ExprKind::Float(value, FloatKind::LongDouble),
                    _ => return Ok(kind),
                };
                return Ok(self.user_literal(widest, suffix, Some(digits), start));
            }
        };
        let has_suffix = self.is(sym::ANY_NAME) && !self.is_c && !self.token().has_space_before();
        Ok(if has_suffix {
            let suffix = self.identifier()?;
            self.user_literal(kind, suffix.as_str(), None, start)
        } else {
            kind
        })
    }

    fn user_literal(
        &self,
        value: ExprKind<'a>,
        suffix: &str,
        digits: Option<&'a str>,
        start: usize,
    ) -> ExprKind<'a> {
        ExprKind::UserLiteral(self.keep(UserLiteral {
            operator: Symbol::new(&format!("operator\"\"{suffix}")),
            value: self.finish(value, start),
            digits,
        }))
    }

    fn strings(&mut self) -> Tokens<'a> {
        let start = self.cursor.at;
        while self.token().kind == TokenKind::String {
            self.bump();
        }
        self.tokens_from(start)
    }

    /// The text of adjacent string literals.
    pub(super) fn text(&mut self) -> Parsed<&'a str> {
        let strings = self.strings();
        if strings.is_empty() {
            return self.fail(Cause::Expected("a string"));
        }
        let text: String = strings
            .iter()
            .map(|string| literal::quoted(string.text.as_str()).text())
            .collect();
        Ok(self.arena.alloc_str(&text))
    }

    fn string_literal(&self, strings: Tokens) -> ExprKind<'a> {
        let spellings = || strings.iter().map(|string| string.text.as_str());
        // One prefix gives its encoding to all the pieces.
        let prefixes =
            spellings().map(|spelling| &spelling[..spelling.find(['"', 'R']).unwrap_or(0)]);
        let prefix = prefixes
            .max_by_key(|prefix| prefix.len())
            .unwrap_or_default();
        let (mut bytes, mut kind) = (Vec::new(), IntKind::Char);
        for spelling in spellings() {
            let piece = if spelling.starts_with(prefix) {
                literal::quoted(spelling)
            } else {
                literal::quoted(&format!("{prefix}{spelling}"))
            };
            let width;
            (kind, width) = self.unit_type(piece.encoding);
            for unit in piece.units {
                bytes.extend_from_slice(&unit.to_le_bytes()[..width]);
            }
        }
        ExprKind::String(self.keep_all(&bytes), kind)
    }

    /// The type of a code unit, and its size.
    fn unit_type(&self, encoding: Encoding) -> (IntKind, usize) {
        match encoding {
            Encoding::Utf8 if self.keywords == super::Keywords::Cxx20 => (IntKind::Char8, 1),
            Encoding::Plain | Encoding::Utf8 => (IntKind::Char, 1),
            Encoding::Utf16 => (IntKind::Char16, 2),
            Encoding::Utf32 => (IntKind::Char32, 4),
            Encoding::Wide => (IntKind::WideChar, 4),
        }
    }
}

const NOT_A_NUMBER: Cause = Cause::Invalid("this is not a valid number");

const TOO_LARGE: Cause = Cause::Invalid("this integer is too large for any type");

/// Where a suffix of <chrono> or <complex> starts.
fn standard_suffix(spelling: &str) -> Option<usize> {
    const SUFFIXES: [&str; 11] = ["h", "min", "s", "ms", "us", "ns", "d", "y", "i", "if", "il"];
    let digits = spelling.trim_end_matches(|it: char| it.is_ascii_lowercase());
    let is_hexadecimal = spelling
        .get(1..2)
        .is_some_and(|it| it.eq_ignore_ascii_case("x"));
    (SUFFIXES.contains(&&spelling[digits.len()..]) && !is_hexadecimal).then_some(digits.len())
}

fn number(spelling: &str) -> Result<ExprKind<'static>, Cause> {
    let Some(integer) = literal::integer(spelling) else {
        return float(&spelling.replace('\'', "").to_ascii_lowercase());
    };
    let size = integer
        .suffix
        .strip_prefix(['u', 'U'])
        .or(integer.suffix.strip_suffix(['u', 'U']));
    let longs = match size.unwrap_or(integer.suffix) {
        "" => 0,
        "l" | "L" | "z" | "Z" => 1,
        "ll" | "LL" => 2,
        _ => return other_suffix(integer.suffix),
    };
    let value = integer.value.try_into().map_err(|_| TOO_LARGE)?;
    Ok(ExprKind::Int(IntLiteral {
        value,
        is_decimal: integer.is_decimal,
        is_unsigned: size.is_some(),
        longs,
    }))
}

/// The suffixes of GNU's imaginary numbers, and of types that warplens lacks.
fn other_suffix(suffix: &str) -> Result<ExprKind<'static>, Cause> {
    const KNOWN: [&str; 10] = ["i", "if", "il", "fi", "j", "fj", "q", "f128", "wb", "uwb"];
    if KNOWN.contains(&suffix) {
        Ok(ExprKind::Unsupported("literals with such a suffix"))
    } else {
        Err(NOT_A_NUMBER)
    }
}

/// Takes a spelling in lower case, without separators.
fn float(spelling: &str) -> Result<ExprKind<'static>, Cause> {
    let (radix, marker, rest) = spelling
        .strip_prefix("0x")
        .map_or((10, 'e', spelling), |rest| (16, 'p', rest));
    let (mantissa, rest) = rest.split_at(
        rest.find(|c: char| !c.is_digit(radix) && c != '.')
            .unwrap_or(rest.len()),
    );
    let (exponent, suffix) = match rest.strip_prefix(marker) {
        Some(rest) => {
            let end = rest
                .char_indices()
                .find(|&(at, c)| !c.is_ascii_digit() && (at > 0 || !"+-".contains(c)));
            rest.split_at(end.map_or(rest.len(), |(at, _)| at))
        }
        None if radix == 10 && mantissa.contains('.') => ("0", rest),
        None => return Err(NOT_A_NUMBER),
    };
    let kind = match suffix {
        "" | "f64" => FloatKind::Double,
        "f" | "f32" => FloatKind::Float,
        "l" => FloatKind::LongDouble,
        "f16" => FloatKind::Half,
        "bf16" => FloatKind::BFloat16,
        _ => return other_suffix(suffix),
    };
    let digits = &spelling[..spelling.len() - suffix.len()];
    let value = match (radix, kind) {
        (10, FloatKind::Float) => digits.parse::<f32>().ok().map(f64::from),
        (10, _) => digits.parse().ok(),
        (_, FloatKind::Float) => {
            hexadecimal(mantissa, exponent, f32::MANTISSA_DIGITS, f32::MIN_EXP)
                .map(|value| f64::from(value as f32))
        }
        _ => hexadecimal(mantissa, exponent, f64::MANTISSA_DIGITS, f64::MIN_EXP),
    };
    value
        .map(|value| ExprKind::Float(value, kind))
        .ok_or(NOT_A_NUMBER)
}

/// The value rounded once, to nearest even, for a format with this precision and least exponent.
fn hexadecimal(mantissa: &str, exponent: &str, precision: u32, min_exponent: i32) -> Option<f64> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut bits = 0u128;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if bits >> 100 == 0 {
            bits = bits << 4 | digit;
        } else {
            // Only whether the rest is zero matters to rounding.
            bits |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    let length = i64::from(u128::BITS - bits.leading_zeros());
    let last_place = (exponent + length).max(min_exponent.into()) - i64::from(precision);
    let dropped = (last_place - exponent).clamp(0, 120);
    let (kept, lost, half) = (
        bits >> dropped,
        bits & ((1 << dropped) - 1),
        (1u128 << dropped) >> 1,
    );
    let rounded = kept + u128::from(dropped > 0 && (lost > half || lost == half && kept & 1 == 1));
    // Two factors, because 2 to the power of the whole scale need not be a normal number.
    let scale = (exponent + dropped).clamp(-2000, 2000);
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    Some(rounded as f64 * power(scale / 2) * power(scale - scale / 2))
}
