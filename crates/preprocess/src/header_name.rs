//! What an `#include` or a `__has_include` names.

use std::borrow::Cow;

use crate::{Symbol, Token, TokenKind, spell, sym};

#[derive(Clone, Copy)]
pub(crate) struct HeaderName {
    /// With its quotes or angle brackets.
    pub spelling: Symbol,
    pub quoted: bool,
}

impl HeaderName {
    pub fn from_tokens(tokens: &[Token]) -> Option<HeaderName> {
        let first = tokens.first()?;
        let spelling = match first.text {
            sym::LT => {
                let end = tokens.iter().position(|token| token.text == sym::GT)?;
                Symbol::new(&spell(&tokens[..=end]))
            }
            text => text,
        };
        let quoted = first.kind == TokenKind::String;
        let (open, close) = if quoted { ('"', '"') } else { ('<', '>') };
        let text = spelling.as_str().strip_prefix(open)?.strip_suffix(close)?;
        (!text.is_empty()).then_some(HeaderName { spelling, quoted })
    }

    pub fn text(self) -> Cow<'static, str> {
        let spelling = self.spelling.as_str();
        let text = &spelling[1..spelling.len() - 1];
        // Sources written on Windows have backslashes here, and every system takes a slash.
        match text.contains('\\') {
            true => text.replace('\\', "/").into(),
            false => text.into(),
        }
    }
}
