//! The values of number, character and string literals, read from their spelling.

/// An integer literal.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Integer<'a> {
    pub value: u128,
    pub is_decimal: bool,
    /// Whatever follows the digits, unchecked.
    pub suffix: &'a str,
}

/// Reads an integer literal. Gives `None` for a floating literal, a bad digit or an overflow.
pub fn integer(spelling: &str) -> Option<Integer<'_>> {
    let (radix, rest) = match spelling.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &spelling[2..]),
        [b'0', b'b' | b'B', ..] => (2, &spelling[2..]),
        [b'0', ..] => (8, spelling),
        _ => (10, spelling),
    };
    let length = rest
        .find(|c: char| !c.is_digit(radix.max(10)) && c != '\'')
        .unwrap_or(rest.len());
    let (digits, suffix) = rest.split_at(length);
    if digits.is_empty() || suffix.starts_with(['.', 'e', 'E', 'p', 'P']) {
        return None;
    }
    let mut value = 0u128;
    for digit in digits.chars().filter(|&c| c != '\'') {
        value = value
            .checked_mul(radix.into())?
            .checked_add(digit.to_digit(radix)?.into())?;
    }
    Some(Integer {
        value,
        is_decimal: radix == 10,
        suffix,
    })
}

/// The prefix of a character or string literal.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Encoding {
    Plain,
    Utf8,
    Utf16,
    Utf32,
    Wide,
}

/// A character or string literal with its escapes resolved.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Quoted {
    pub encoding: Encoding,
    /// Code units of the encoding, with no terminator.
    pub units: Vec<u32>,
}

/// Reads the spelling of a [`Char`](crate::TokenKind::Char) or
/// [`String`](crate::TokenKind::String) token. An unknown escape stands for its character.
pub fn quoted(spelling: &str) -> Quoted {
    let (prefix, rest) = spelling.split_once(['"', '\'']).unwrap_or_default();
    let contents = rest.strip_suffix(['"', '\'']).unwrap_or(rest);
    let encoding = match prefix.trim_end_matches('R') {
        "u8" => Encoding::Utf8,
        "u" => Encoding::Utf16,
        "U" => Encoding::Utf32,
        "L" => Encoding::Wide,
        _ => Encoding::Plain,
    };
    let mut literal = Quoted {
        encoding,
        units: Vec::with_capacity(contents.len()),
    };
    if prefix.ends_with('R') {
        let inner = contents
            .split_once('(')
            .and_then(|(_, rest)| rest.rsplit_once(')'));
        inner
            .unwrap_or_default()
            .0
            .chars()
            .for_each(|c| literal.push(c));
        return literal;
    }
    let mut chars = contents.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '\\' {
            literal.push_escape(&mut chars);
        } else {
            literal.push(c);
        }
    }
    literal
}

type Chars<'a> = std::iter::Peekable<std::str::Chars<'a>>;

impl Quoted {
    fn push(&mut self, c: char) {
        match self.encoding {
            Encoding::Plain | Encoding::Utf8 => self
                .units
                .extend(c.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
            Encoding::Utf16 => self.units.extend(
                c.encode_utf16(&mut [0; 2])
                    .iter()
                    .map(|&unit| u32::from(unit)),
            ),
            Encoding::Utf32 | Encoding::Wide => self.units.push(c.into()),
        }
    }

    fn push_escape(&mut self, chars: &mut Chars) {
        let unit = match chars.next_if(|c| !c.is_digit(8)) {
            None => digits(chars, 8, 3),
            Some('x') => digits(chars, 16, usize::MAX),
            Some(letter @ ('u' | 'U')) => {
                let code = digits(chars, 16, if letter == 'u' { 4 } else { 8 });
                return self.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
            }
            Some('a') => 7,
            Some('b') => 8,
            Some('t') => 9,
            Some('n') => 10,
            Some('v') => 11,
            Some('f') => 12,
            Some('r') => 13,
            Some('e' | 'E') => 27,
            Some(other) => return self.push(other),
        };
        self.units.push(match self.encoding {
            Encoding::Plain | Encoding::Utf8 => unit & 0xff,
            Encoding::Utf16 => unit & 0xffff,
            Encoding::Utf32 | Encoding::Wide => unit,
        });
    }

    /// The value of a character literal. `char` is signed, and `'ab'` packs its bytes.
    pub fn char_value(&self) -> i64 {
        match (self.encoding, &self.units[..]) {
            (Encoding::Plain, &[unit]) => (unit as i8).into(),
            (Encoding::Plain, units) => units
                .iter()
                .fold(0, |value, &unit| value << 8 | unit as i32)
                .into(),
            (_, units) => units.first().map_or(0, |&unit| unit.into()),
        }
    }

    /// The text of a plain or UTF-8 literal.
    pub fn text(&self) -> String {
        let bytes: Vec<u8> = self.units.iter().map(|&unit| unit as u8).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

fn digits(chars: &mut Chars, radix: u32, most: usize) -> u32 {
    std::iter::from_fn(|| chars.next_if(|c| c.is_digit(radix))?.to_digit(radix))
        .take(most)
        .fold(0, |value, digit| {
            value.wrapping_mul(radix).wrapping_add(digit)
        })
}
