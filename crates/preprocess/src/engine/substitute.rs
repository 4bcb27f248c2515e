//! Builds a macro's replacement from its body and arguments: parameters, `#`, `##`, `__VA_OPT__`.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Engine, Limited};
use crate::definition::{Macro, Piece, Role};
use crate::{ErrorKind, Span, Token, TokenKind, lexer, sym};

/// The arguments of one call.
pub(super) struct Arguments {
    pub written: Vec<Token>,
    /// Arguments are expanded when the body first needs them so.
    pub expanded: Vec<Token>,
    ranges: SmallVec<[Argument; 8]>,
    /// The call leaves the variadic argument out, which is more than leaving it empty.
    pub omits_rest: bool,
}

struct Argument {
    written: Range<usize>,
    expanded: Option<Range<usize>>,
}

impl Arguments {
    pub fn new(written: Vec<Token>, expanded: Vec<Token>) -> Arguments {
        Arguments {
            written,
            expanded,
            ranges: SmallVec::new(),
            omits_rest: false,
        }
    }

    pub fn count(&self) -> usize {
        self.ranges.len()
    }

    /// Makes an argument of the tokens written since the last one.
    pub fn end_one(&mut self) {
        let start = self
            .ranges
            .last()
            .map_or(0, |argument| argument.written.end);
        self.ranges.push(Argument {
            written: start..self.written.len(),
            expanded: None,
        });
    }
}

impl Engine<'_> {
    /// Appends the replacement of `pieces`, a part of the body, to `output`.
    pub(super) fn substitute(
        &mut self,
        definition: &Macro,
        mut pieces: &[Piece],
        arguments: &mut Arguments,
        span: Span,
        output: &mut Vec<Token>,
    ) -> Limited<()> {
        // Where the tokens start that a following `##` has on its left.
        let mut left_start = output.len();
        // An empty operand hands the space before it to the next token.
        let mut space_owed = false;
        while let Some((piece, rest)) = pieces.split_first() {
            let start = output.len();
            pieces = rest;
            match piece.role {
                Role::Text => output.push(piece.token(span)),
                Role::Parameter(index) => {
                    let as_written = piece.quoted
                        || piece.pasted
                        || rest.first().is_some_and(|next| next.pasted);
                    let tokens = self.argument(arguments, index as usize, as_written)?;
                    self.spend(tokens.len(), span)?;
                    output.extend_from_slice(tokens);
                }
                Role::Optional(length) => {
                    let operand;
                    (operand, pieces) = rest.split_at(length as usize);
                    if !self
                        .argument(arguments, arguments.count() - 1, false)?
                        .is_empty()
                    {
                        self.substitute(definition, operand, arguments, span, output)?;
                    }
                }
            }
            if piece.quoted {
                let text = quote(&output[start..]);
                self.spend(text.len(), span)?;
                output.truncate(start);
                output.push(Self::made_token(
                    TokenKind::String,
                    &text,
                    piece.token(span),
                ));
            }
            if piece.pasted && start > left_start {
                let is_rest = definition.variadic
                    && piece.role == Role::Parameter(arguments.count() as u32 - 1);
                if is_rest && !piece.quoted && output[start - 1].text == sym::COMMA {
                    // GNU's `, ## __VA_ARGS__` pastes nothing, and drops a comma left dangling.
                    output.truncate(output.len() - usize::from(arguments.omits_rest));
                } else if start < output.len() {
                    self.paste(output, start, span)?;
                }
                continue;
            }
            left_start = start;
            space_owed |= !piece.pasted && piece.token(span).has_space_before();
            if let Some(first) = output.get_mut(start) {
                first.set_space_before(std::mem::take(&mut space_owed));
            }
        }
        Ok(())
    }

    fn argument<'a>(
        &mut self,
        arguments: &'a mut Arguments,
        index: usize,
        as_written: bool,
    ) -> Limited<&'a [Token]> {
        let argument = &mut arguments.ranges[index];
        let written = &arguments.written[argument.written.clone()];
        if as_written {
            return Ok(written);
        }
        let range = match argument.expanded.clone() {
            Some(range) => range,
            None => {
                let start = arguments.expanded.len();
                self.expand_isolated(written, &mut arguments.expanded)?;
                argument
                    .expanded
                    .insert(start..arguments.expanded.len())
                    .clone()
            }
        };
        Ok(&arguments.expanded[range])
    }

    /// Joins the token at `right` to the one before it.
    fn paste(&mut self, output: &mut Vec<Token>, right: usize, span: Span) -> Limited<()> {
        let (first, second) = (output[right - 1], output[right]);
        let text = [first.text.as_str(), second.text.as_str()].concat();
        self.spend(text.len(), span)?;
        let is_name = first.kind == TokenKind::Identifier
            && text
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let kind = if is_name {
            Some(TokenKind::Identifier)
        } else {
            match lexer::scan(&text, span.file).tokens[..] {
                [only] if only.span.range().len() == text.len() => Some(only.kind),
                _ => None,
            }
        };
        match kind {
            Some(kind) => {
                output[right - 1] = Self::made_token(kind, &text, Token { span, ..first });
                output.remove(right);
            }
            // The lexer keeps the suffix of `"text"_suffix` apart.
            None if first.kind == TokenKind::String && second.text.as_str().starts_with('_') => {
                output[right].set_space_before(false)
            }
            None => {
                let message = format!(
                    "pasting `{}` and `{}` does not give one token",
                    first.text, second.text
                );
                self.error(ErrorKind::Malformed, message, span);
            }
        }
        Ok(())
    }
}

/// The string literal that `#` makes of an argument. It stops early once it is past all limits.
fn quote(tokens: &[Token]) -> String {
    let mut text = String::from('"');
    for (index, token) in tokens.iter().enumerate() {
        if text.len() > crate::limits::EXPANSION_WORK {
            break;
        }
        if index > 0 && token.has_space_before() {
            text.push(' ');
        }
        if matches!(token.kind, TokenKind::String | TokenKind::Char) {
            push_escaped(&mut text, token.text.as_str());
        } else {
            text.push_str(token.text.as_str());
        }
    }
    text.push('"');
    text
}

pub(super) fn push_escaped(literal: &mut String, text: &str) {
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            '\n' => literal.push_str("\\n"),
            _ => literal.push(c),
        }
    }
}
