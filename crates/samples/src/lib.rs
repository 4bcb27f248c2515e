//! Generated input for testing the compiler, shared by `cargo test` and the oracles.
//!
//! Everything follows from a seed and is the same on every platform, so results can be recorded.
//! This crate writes source and runs PTX. It never calls a compiler.

pub mod conditions;
pub mod hierarchies;
pub mod host;
pub mod kernel;
pub mod math;

/// Splits at the bracket that closes one that is already open, and at each `;` outside brackets.
fn choices(text: &str) -> (Vec<&str>, &str) {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        match c {
            '<' if text[..at].ends_with('$') => depth += 1,
            '>' if depth > 0 => depth -= 1,
            ';' | '>' if depth == 0 => {
                found.push(&text[start..at]);
                start = at + 1;
                if c == '>' {
                    break;
                }
            }
            _ => {}
        }
    }
    (found, &text[start..])
}
