//! `vprintf`: C's formats, with arguments packed at their natural alignment.

use crate::error::{Result, fail};
use crate::types::{Class, Type};

/// Reads the given number of bytes at a generic address.
pub type Load<'a> = dyn FnMut(u64, usize) -> Result<u64> + 'a;

const MAX_WIDTH: i64 = 4096;

pub fn string(address: u64, load: &mut Load) -> Result<String> {
    let mut bytes = Vec::new();
    while let byte @ 1.. = load(address + bytes.len() as u64, 1)? {
        bytes.push(byte as u8);
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

struct Arguments<'a, 'l> {
    next: u64,
    count: u64,
    load: &'a mut Load<'l>,
}

impl Arguments<'_, '_> {
    fn take(&mut self, size: usize) -> Result<u64> {
        let address = self.next.next_multiple_of(size as u64);
        (self.next, self.count) = (address + size as u64, self.count + 1);
        (self.load)(address, size)
    }

    /// A width or a precision: digits, or `*` for an argument.
    fn number(&mut self, rest: &mut &str) -> Result<i64> {
        let number = match span(rest, "*0123456789") {
            "*" => (self.take(4)? as i32).into(),
            digits => digits.parse().unwrap_or(0),
        };
        Ok(number.clamp(-MAX_WIDTH, MAX_WIDTH))
    }
}

/// Takes the leading characters that are among `set`.
fn span<'a>(rest: &mut &'a str, set: &str) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|c| !set.contains(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

/// The text, and the number of arguments that it used.
pub fn format(format: u64, values: u64, load: &mut Load) -> Result<(String, u64)> {
    let format = string(format, load)?;
    let mut arguments = Arguments {
        next: values,
        count: 0,
        load,
    };
    let (mut text, mut rest) = (String::new(), format.as_str());
    while let Some((literal, after)) = rest.split_once('%') {
        rest = after;
        text += literal;
        text += &conversion(&mut rest, &mut arguments)?;
    }
    Ok((text + rest, arguments.count))
}

fn conversion(rest: &mut &str, arguments: &mut Arguments) -> Result<String> {
    let (flags, width) = (span(rest, "-+ #0"), arguments.number(rest)?);
    let precision = match span(rest, ".") {
        "" => None,
        _ => usize::try_from(arguments.number(rest)?).ok(),
    };
    let bits = match span(rest, "hlzjt") {
        "" => 32,
        "h" => 16,
        "hh" => 8,
        _ => 64,
    };
    let mut chars = rest.chars();
    let letter = chars.next().unwrap_or('%');
    *rest = chars.as_str();

    let alternate = flags.contains('#');
    let sign = |negative| match ["+", " "].into_iter().find(|flag| flags.contains(flag)) {
        _ if negative => "-",
        flag => flag.unwrap_or(""),
    };
    let (prefix, body, is_number) = match letter.to_ascii_lowercase() {
        '%' => return Ok("%".into()),
        'c' => ("", char::from(arguments.take(4)? as u8).into(), false),
        's' => {
            let text = match arguments.take(8)? {
                0 => "(null)".into(),
                address => string(address, arguments.load)?,
            };
            (
                "",
                text.chars().take(precision.unwrap_or(usize::MAX)).collect(),
                false,
            )
        }
        'p' => ("0x", format!("{:x}", arguments.take(8)?), true),
        kind @ ('d' | 'i' | 'u' | 'x' | 'o') => {
            let class = if matches!(kind, 'd' | 'i') {
                Class::Signed
            } else {
                Class::Unsigned
            };
            let value =
                Type::scalar(class, bits).integer(arguments.take(bits.max(32) as usize / 8)?);
            let (digits, marked) = (precision.unwrap_or(1), alternate && value != 0);
            let (prefix, body) = match kind {
                'x' => (if marked { "0x" } else { "" }, format!("{value:0digits$x}")),
                'o' => (if marked { "0" } else { "" }, format!("{value:0digits$o}")),
                'u' => ("", format!("{value:0digits$}")),
                _ => (sign(value < 0), format!("{:0digits$}", value.abs())),
            };
            (
                prefix,
                if value == 0 && digits == 0 {
                    String::new()
                } else {
                    body
                },
                precision.is_none(),
            )
        }
        kind @ ('f' | 'e' | 'g') => {
            let value = f64::from_bits(arguments.take(8)?);
            let body = decimal(value.abs(), kind, precision.unwrap_or(6), alternate);
            (
                sign(value.is_sign_negative() && !value.is_nan()),
                body,
                value.is_finite(),
            )
        }
        _ => fail!(Unsupported, "the conversion `%{letter}` in printf"),
    };
    let padding = (width.unsigned_abs() as usize).saturating_sub(prefix.len() + body.len());
    let text = if flags.contains('-') || width < 0 {
        format!("{prefix}{body}{:padding$}", "")
    } else if flags.contains('0') && is_number {
        format!("{prefix}{:0<padding$}{body}", "")
    } else {
        format!("{:padding$}{prefix}{body}", "")
    };
    Ok(if letter.is_ascii_uppercase() {
        text.to_ascii_uppercase()
    } else {
        text
    })
}

fn decimal(value: f64, kind: char, precision: usize, keeps_zeros: bool) -> String {
    if !value.is_finite() {
        return value.to_string().to_ascii_lowercase();
    }
    let decimals = if kind == 'g' {
        precision.max(1) - 1
    } else {
        precision
    };
    let scientific = format!("{value:.decimals$e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    let exponent: i64 = exponent.parse().unwrap_or(0);
    let (digits, suffix) = match kind {
        'f' => (format!("{value:.precision$}"), String::new()),
        'g' if (-4..=decimals as i64).contains(&exponent) => (
            format!("{value:.*}", (decimals as i64 - exponent) as usize),
            String::new(),
        ),
        _ => (digits.to_owned(), format!("e{exponent:+03}")),
    };
    if kind == 'g' && !keeps_zeros && digits.contains('.') {
        return digits
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
            + &suffix;
    }
    digits + &suffix
}
