//! Telling a plain function prototype by its shape, without parsing it.
//!
//! The headers of host libraries are mostly such prototypes, and a unit calls few of them.

use warplens_preprocess::{Symbol, Token, TokenKind, sym};

/// The name and the number of tokens of the `result name(...);` that `tokens` start with.
pub(crate) fn recognize(tokens: &[Token]) -> Option<(Symbol, usize)> {
    let open = tokens
        .iter()
        .position(|token| !may_stand_before_parameters(token))?;
    let ([_, .., name], sym::L_PAREN) = (&tokens[..open], tokens[open].text) else {
        return None;
    };
    // With `__device__` alone, this may be a variable and its initialiser.
    let has = |text| tokens[..open].iter().any(|token| token.text == text);
    if name.kind != TokenKind::Identifier
        || name.text.is_well_known()
        || has(sym::DEVICE) && !has(sym::HOST)
    {
        return None;
    }
    let is_plain = |token: &Token| {
        may_stand_before_parameters(token)
            || matches!(token.text, sym::COMMA | sym::L_BRACKET | sym::R_BRACKET)
    };
    let close = open
        + 1
        + tokens[open + 1..]
            .iter()
            .position(|token| !is_plain(token))?;
    (tokens[close].text == sym::R_PAREN && tokens.get(close + 1)?.text == sym::SEMI)
        .then_some((name.text, close + 2))
}

fn may_stand_before_parameters(token: &Token) -> bool {
    match token.text {
        sym::STAR
        | sym::AMP
        | sym::CONST
        | sym::EXTERN
        | sym::STRUCT
        | sym::ENUM
        | sym::HOST
        | sym::DEVICE
        | sym::GNU_RESTRICT => true,
        sym::VOID
        | sym::BOOL
        | sym::CHAR
        | sym::SHORT
        | sym::INT
        | sym::LONG
        | sym::SIGNED
        | sym::UNSIGNED
        | sym::FLOAT
        | sym::DOUBLE => true,
        other => token.kind == TokenKind::Identifier && !other.is_well_known(),
    }
}
