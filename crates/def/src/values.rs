//! The values that a constant argument may have.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The value of a constant argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant<'a> {
    Integer(i64),
    /// A string literal, without its terminator.
    String(&'a str),
}

/// Prints as words that can follow "must be": `0 to 15`, `1, 2 or 4`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Values {
    Any,
    /// Inclusive ranges, in order.
    Integers(Vec<(i64, i64)>),
    Strings(Vec<String>),
}

impl Values {
    pub fn contains(&self, constant: Constant) -> bool {
        match (self, constant) {
            (Self::Any, _) => true,
            (Self::Integers(ranges), Constant::Integer(n)) => {
                ranges.iter().any(|&(low, high)| (low..=high).contains(&n))
            }
            (Self::Strings(strings), Constant::String(text)) => strings.iter().any(|s| s == text),
            _ => false,
        }
    }

    /// Reads `1 2 8..16`, or `"agent" ""`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let words = text.split_whitespace();
        if text.starts_with('"') {
            let unquote = |word: &str| Some(word.strip_prefix('"')?.strip_suffix('"')?.to_string());
            return words.map(unquote).collect::<Option<_>>().map(Self::Strings);
        }
        let range = |word: &str| {
            let (low, high) = word.split_once("..").unwrap_or((word, word));
            Some((low.parse().ok()?, high.parse().ok()?))
        };
        let ranges: Vec<_> = words.map(range).collect::<Option<_>>()?;
        (!ranges.is_empty()).then_some(Self::Integers(ranges))
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        match (self, other) {
            (Self::Integers(ranges), Self::Integers(more)) => {
                ranges.extend(more);
                ranges.sort_unstable();
                ranges.dedup_by(|next, kept| {
                    let touches = next.0 <= kept.1 + 1;
                    kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
                    touches
                });
            }
            (Self::Strings(strings), Self::Strings(more)) => {
                strings.extend_from_slice(more);
                strings.sort_unstable();
                strings.dedup();
            }
            (this, _) => *this = Self::Any,
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let range = |&(low, high): &(i64, i64)| match high - low {
            0 => vec![low.to_string()],
            1 => vec![low.to_string(), high.to_string()],
            _ => vec![format!("{low} to {high}")],
        };
        let choices: Vec<String> = match self {
            Self::Any => Vec::new(),
            Self::Integers(ranges) => ranges.iter().flat_map(range).collect(),
            Self::Strings(strings) => strings.iter().map(|text| format!("{text:?}")).collect(),
        };
        match choices.split_last() {
            None => f.write_str("a constant"),
            Some((last, [])) => f.write_str(last),
            Some((last, others)) => write!(f, "{} or {last}", others.join(", ")),
        }
    }
}
