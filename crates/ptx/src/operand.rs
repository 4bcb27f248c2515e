//! The operands of a form, and matching an instruction's operands to them.
//!
//! Matching looks at number and shape. Constants and the widths of registers are checked afterwards.

use std::fmt;

use crate::form::Condition;
use crate::reader::Piece;
use crate::words;

#[derive(Debug)]
pub(crate) struct Operand {
    pub kind: Kind,
    /// `if .modifier`: the operand exists exactly when this holds.
    pub condition: Condition,
    /// `?`
    pub optional: bool,
    pub predicate: Predicate,
}

#[derive(Debug)]
pub(crate) enum Kind {
    /// A register class such as `r` or `T`, or a name that examples use as it stands.
    Scalar(&'static str),
    /// `V`: like `T`, or a vector of them under `.v2`, `.v4` or `.v8`.
    Data,
    /// `{r*4}`
    Vector(&'static str, Length),
    /// `[l]`
    Address(Vec<Operand>),
    /// `#`, `#4|8` or `#24..256/8`
    Constant(Values),
    /// `...`
    Rest,
}

/// Whether `|p` follows the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predicate {
    Absent,
    Optional,
    Required,
}

pub(crate) fn parse_list(text: &'static str) -> Vec<Operand> {
    split_commas(text).map(Operand::parse).collect()
}

impl Operand {
    fn parse(text: &'static str) -> Operand {
        let (text, condition) = match text.rsplit_once(" if ") {
            Some(parts) if !text.ends_with(']') => parts,
            _ => (text, ""),
        };
        let optional = text.ends_with('?');
        let text = text.trim_end_matches('?');
        let (text, predicate) = match (text.strip_suffix("{|p}"), text.strip_suffix("|p")) {
            (Some(text), _) => (text, Predicate::Optional),
            (_, Some(text)) => (text, Predicate::Required),
            _ => (text, Predicate::Absent),
        };
        let kind = if let Some(values) = text.strip_prefix('#') {
            Kind::Constant(Values(values))
        } else if let Some(inner) = text.strip_prefix('[') {
            Kind::Address(parse_list(inner.trim_end_matches(']')))
        } else if let Some((class, length)) = text.trim_matches(['{', '}']).split_once('*') {
            Kind::Vector(class, Length(length))
        } else {
            match text {
                "V" => Kind::Data,
                "..." => Kind::Rest,
                _ => Kind::Scalar(text),
            }
        };
        Operand {
            kind,
            condition: Condition { text: condition },
            optional,
            predicate,
        }
    }

    /// The class of each register in the operand, unless it is an address.
    pub fn register_class(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Scalar(class) | Kind::Vector(class, _) => Some(class),
            Kind::Data => Some("T"),
            Kind::Address(_) | Kind::Constant(_) | Kind::Rest => None,
        }
    }

    fn fits(&self, text: &str, modifiers: &[&str]) -> bool {
        let is_pair =
            text.contains('|') && !text.starts_with(['(', '[']) && !starts_as_number(text);
        match (self.predicate, is_pair) {
            (Predicate::Absent, true) | (Predicate::Required, false) => return false,
            _ => {}
        }
        let elements = (text.strip_prefix('{'))
            .map(|inner| split_commas(inner.split('}').next().unwrap_or(inner)).count());
        let is_single = !text.starts_with('[') && elements.is_none_or(|count| count == 1);
        match &self.kind {
            Kind::Scalar("_") => text == "_",
            Kind::Scalar(_) | Kind::Constant(_) | Kind::Rest => is_single,
            Kind::Address(_) => text.ends_with(']'),
            Kind::Data => match (vector_length(modifiers), elements) {
                (Some(length), Some(count)) => length == count,
                // A register of vector type stands without braces.
                (Some(_), None) => is_single && !is_asm_operand(text),
                (None, _) => is_single,
            },
            Kind::Vector(_, length) => match length.value(modifiers) {
                1 => is_single,
                length => elements == Some(length),
            },
        }
    }
}

/// Which of `specs` each operand is, if they fit.
pub(crate) fn assign<'s>(
    specs: &'s [Operand],
    operands: &[Piece],
    modifiers: &[&str],
    assigned: &mut Vec<&'s Operand>,
) -> bool {
    let Some((spec, later_specs)) = specs.split_first() else {
        return operands.is_empty();
    };
    if matches!(spec.kind, Kind::Rest) {
        return true;
    }
    let exists = spec.condition.holds(modifiers, "");
    if let Some((operand, later)) = operands.split_first()
        && exists
        && spec.fits(operand.text, modifiers)
    {
        assigned.push(spec);
        if assign(later_specs, later, modifiers, assigned) {
            return true;
        }
        assigned.pop();
    }
    (spec.optional || !exists) && assign(later_specs, operands, modifiers, assigned)
}

/// The register classes and their widths in bits. A predicate has one.
pub(crate) const REGISTERS: [(&str, usize); 6] = [
    ("p", 1),
    ("c", 8),
    ("h", 16),
    ("r", 32),
    ("l", 64),
    ("q", 128),
];

/// The width of a register of this class, if the class fixes one.
pub(crate) fn class_bits(class: &str, modifiers: &[&str]) -> Option<usize> {
    let mut types = modifiers
        .iter()
        .filter_map(|modifier| words::type_bits(modifier));
    match class {
        "T" => types.next(),
        "T2" => types.nth(1),
        _ => REGISTERS
            .iter()
            .find(|known| known.0 == class)
            .map(|known| known.1),
    }
}

pub(crate) fn vector_length(modifiers: &[&str]) -> Option<usize> {
    modifiers
        .iter()
        .find_map(|modifier| words::number('v', modifier))
}

/// Whether `text` is `%0` or the like, which the compiler replaces by a scalar register.
pub(crate) fn is_asm_operand(text: &str) -> bool {
    text.strip_prefix('%')
        .is_some_and(|digits| digits.parse::<u32>().is_ok())
}

fn starts_as_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The value of an integer literal.
pub(crate) fn integer(text: &str) -> Option<i128> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |text| (-1, text));
    let text = text.trim_end_matches('U');
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', ..] => (8, text),
        _ => (10, text),
    };
    u64::from_str_radix(digits, radix)
        .ok()
        .map(|value| sign * i128::from(value))
}

fn split_commas(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |c| {
        depth += i32::from(matches!(c, '{' | '[' | '(')) - i32::from(matches!(c, '}' | ']' | ')'));
        c == ',' && depth == 0
    };
    text.split(is_separator)
        .map(str::trim)
        .filter(|part| !part.is_empty())
}

/// The length of a vector: `4`, or a number from a modifier, as in `2x`, `n/4` and `d-2`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Length(&'static str);

impl Length {
    pub fn value(self, modifiers: &[&str]) -> usize {
        let Some(letter) = self.0.chars().find(char::is_ascii_alphabetic) else {
            return self.0.parse().unwrap_or(0);
        };
        let (factor, rest) = self.0.split_once(letter).unwrap_or_default();
        let number = modifiers
            .iter()
            .find_map(|modifier| words::number(letter, modifier));
        let product = factor.parse().unwrap_or(1) * number.unwrap_or(0);
        let after = |sign| {
            rest.strip_prefix(sign)
                .and_then(|digits| digits.parse().ok())
        };
        product
            .div_ceil(after('/').unwrap_or(1))
            .saturating_sub(after('-').unwrap_or(0))
    }
}

/// The values that a constant may have. None listed means any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Values(&'static str);

impl Values {
    pub fn list(self) -> Vec<i128> {
        match self.bounds() {
            Some((first, last, step)) => (first..=last).step_by(step).collect(),
            None => self.0.split('|').filter_map(integer).collect(),
        }
    }

    pub fn allow(self, value: i128) -> bool {
        self.0.is_empty() || self.list().contains(&value)
    }

    fn bounds(self) -> Option<(i128, i128, usize)> {
        let (bounds, step) = self.0.split_once('/').unwrap_or((self.0, "1"));
        let (first, last) = bounds.split_once("..")?;
        Some((integer(first)?, integer(last)?, step.parse().ok()?))
    }
}

/// Words that can follow "must be".
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.bounds() {
            Some((first, last, 1)) => write!(f, "a constant from {first} to {last}"),
            Some((first, last, step)) => {
                write!(f, "a constant multiple of {step} from {first} to {last}")
            }
            None if self.0.is_empty() => f.write_str("a constant"),
            None => write!(f, "the constant {}", self.0.replace('|', " or ")),
        }
    }
}
