//! Tokens.

use crate::{Span, Symbol, sym};

/// A token. Literals keep their prefixes and quotes in `text`, so comparing `text` with a
/// constant of [`sym`] is enough to recognise a keyword or a punctuator.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub(crate) flags: u8,
    pub text: Symbol,
    /// Text from a macro's body has the span of the outermost expansion; text from its arguments
    /// keeps its own.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum TokenKind {
    /// A name or a keyword.
    Identifier,
    Number,
    Char,
    String,
    Punct,
    /// Opens a pragma that the parser reads; `text` is `unroll`, `nounroll` or `pack`. Its
    /// operands follow, up to a [`TokenKind::PragmaEnd`].
    Pragma,
    PragmaEnd,
    /// A stray character, or a quote that is never closed.
    Other,
    /// Stands for the end of input in readers of tokens. Token lists do not hold it.
    End,
}

impl Token {
    pub(crate) const SPACE_BEFORE: u8 = 1;
    pub(crate) const FROM_MACRO: u8 = 2;
    /// Names a macro that was being expanded when the token was read, so it never expands.
    pub(crate) const PAINTED: u8 = 4;

    pub const fn new(kind: TokenKind, text: Symbol, span: Span) -> Token {
        Token {
            kind,
            flags: 0,
            text,
            span,
        }
    }

    pub const fn end(span: Span) -> Token {
        Token::new(TokenKind::End, sym::EMPTY, span)
    }

    pub const fn has_space_before(self) -> bool {
        self.flags & Self::SPACE_BEFORE != 0
    }

    /// Whether the token comes from a macro's body, so that `span` does not spell it.
    pub const fn is_from_macro(self) -> bool {
        self.flags & Self::FROM_MACRO != 0
    }

    pub(crate) fn set_space_before(&mut self, space: bool) {
        self.flags = self.flags & !Self::SPACE_BEFORE | u8::from(space);
    }
}

/// The text of some tokens, with one space wherever the source had any.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.has_space_before() && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(token.text.as_str());
    }
    text
}

/// What the parser gets of a pragma with these words: nothing, unless it is one that it reads.
pub(crate) fn pragma_tokens(words: &[Token], span: Span) -> Vec<Token> {
    match words {
        [topic, operands @ ..] if matches!(topic.text, sym::UNROLL | sym::NOUNROLL | sym::PACK) => {
            let open = Token::new(TokenKind::Pragma, topic.text, span);
            [
                &[open],
                operands,
                &[Token::new(TokenKind::PragmaEnd, sym::EMPTY, span)],
            ]
            .concat()
        }
        _ => Vec::new(),
    }
}
