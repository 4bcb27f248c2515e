//! `__wl_with(CONDITION, TOKENS)`: text that depends on the C++ standard or on the compiler.
//!
//! Such a declaration is filed once for each way that its conditions can fall.

use warplens_preprocess::Token;

use crate::Fault;
use crate::names::group_length;
use crate::rows::{CONDITIONS, Circumstances};

pub fn forms(tokens: &[Token]) -> Result<Vec<(Circumstances, Vec<Token>)>, Fault> {
    let tested = resolve(tokens, 0)?.0;
    let ways = (0..=tested).filter(|holding| holding & !tested == 0);
    let form = |holding| {
        Ok((
            Circumstances { tested, holding },
            resolve(tokens, holding)?.1,
        ))
    };
    ways.map(form).collect()
}

/// The conditions that `tokens` test, and what is left of them where just these hold.
fn resolve(mut tokens: &[Token], holding: u8) -> Result<(u8, Vec<Token>), Fault> {
    let (mut tested, mut kept) = (0, Vec::new());
    while let [first, rest @ ..] = tokens {
        tokens = rest;
        if first.text.as_str() != "__wl_with" {
            kept.push(*first);
            continue;
        }
        let group = &rest[..group_length(rest).unwrap_or(0)];
        let fault = || {
            Fault(
                first.span,
                format!("expected `(CONDITION, TOKENS)`, with one of {CONDITIONS:?}"),
            )
        };
        let [_, condition, _, inner @ .., _] = group else {
            return Err(fault());
        };
        let index = CONDITIONS
            .iter()
            .position(|it| *it == condition.text.as_str());
        let bit = 1 << index.ok_or_else(fault)?;
        tested |= bit;
        kept.extend(inner.iter().filter(|_| holding & bit != 0));
        tokens = &rest[group.len()..];
    }
    Ok((tested, kept))
}
