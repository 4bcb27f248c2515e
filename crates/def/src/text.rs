//! Takes the text of a clause apart.

/// `$name` or `$name(argument)`, or the text between two of them.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Text(&'a str),
    Hole(&'a str, Option<&'a str>),
}

const TAKE_AN_ARGUMENT: [&str; 5] = ["tmp", "bits", "since", "type", "typed"];

pub(crate) fn parts(mut text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    while let Some((before, after)) = text.split_once('$') {
        parts.push(Part::Text(before));
        let ends_name = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let end = if after.starts_with('$') {
            Some(1)
        } else {
            after.find(ends_name)
        };
        let (name, rest) = after.split_at(end.unwrap_or(after.len()));
        let call = rest
            .strip_prefix('(')
            .filter(|_| TAKE_AN_ARGUMENT.contains(&name));
        let call = call.and_then(|rest| rest.split_once(')'));
        parts.push(Part::Hole(name, call.map(|call| call.0)));
        text = call.map_or(rest, |call| call.1);
    }
    parts.push(Part::Text(text));
    parts
}

/// Splits at each `separator` that is outside brackets and quotes. Drops empty parts.
pub(crate) fn split_outside(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut quoted) = (0, false);
    let is_separator = |c: char| {
        match c {
            '"' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        c == separator && depth == 0 && !quoted
    };
    text.split(is_separator)
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}
