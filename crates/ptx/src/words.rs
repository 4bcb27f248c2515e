//! What a modifier says by itself, whatever the opcode.

use std::collections::BTreeSet;

/// ptxas takes modifiers in any order, except that those of one of these classes keep theirs.
#[derive(Clone, Copy)]
pub(crate) enum Ordered {
    Type,
    Layout,
    Space,
}

pub(crate) fn ordered_class(modifier: &str) -> Option<Ordered> {
    match modifier {
        "row" | "col" => Some(Ordered::Layout),
        "global" | "shared" | "shared::cta" | "shared::cluster" => Some(Ordered::Space),
        _ => type_bits(modifier).map(|_| Ordered::Type),
    }
}

/// The width of a value of this type, or nothing if the modifier is not a type.
pub(crate) fn type_bits(modifier: &str) -> Option<usize> {
    let (element, count) = match modifier.split_once('x') {
        Some((element, count)) => (element, count.parse().ok()?),
        None => (modifier, 1),
    };
    let bits: usize = match element {
        "pred" => 1,
        "e2m1" => 4,
        "e4m3" | "e5m2" | "e2m3" | "e3m2" | "ue8m0" | "ue4m3" | "ue5m3" | "s2f6" => 8,
        "bf16" => 16,
        "tf32" => 32,
        _ => element.strip_prefix(['b', 's', 'u', 'f'])?.parse().ok()?,
    };
    bits.checked_mul(count)
}

/// The number that `letter` stands for: 4 for `v` in `.v4`, for `x` in `.x4` and for `d` in `.4d`,
/// and 8 for `n` in `.m64n8k16`.
pub(crate) fn number(letter: char, modifier: &str) -> Option<usize> {
    let digits = match letter {
        'd' => modifier.strip_suffix('d')?,
        'n' => modifier.strip_prefix('m')?.split(['n', 'k']).nth(1)?,
        _ => modifier.strip_prefix(letter)?,
    };
    digits.parse().ok()
}

/// The candidates that `word` may be a misspelling of, the likeliest first.
pub(crate) fn near<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let limit = if word.len() < 8 { 1 } else { 2 };
    let is_similar_in_length = |candidate: &&str| candidate.len().abs_diff(word.len()) <= limit;
    let distinct: BTreeSet<_> = candidates.filter(is_similar_in_length).collect();
    let mut near: Vec<_> = distinct
        .into_iter()
        .map(|candidate| match candidate.eq_ignore_ascii_case(word) {
            true => (0, candidate),
            false => (strsim::osa_distance(word, candidate), candidate),
        })
        .filter(|&(distance, _)| distance <= limit)
        .collect();
    near.sort_unstable();
    near.into_iter().map(|(_, candidate)| candidate).collect()
}
