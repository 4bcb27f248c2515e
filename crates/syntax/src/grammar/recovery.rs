//! Records why parsing failed, skips what could not be read, and judges whether that is the source's
//! fault for certain.

use warplens_preprocess::{Span, Symbol, TokenKind, sym};

use super::{Failed, Grammar, Parsed, keyword};
use crate::ast::Unreadable;
use crate::{NameKind, limits};

#[derive(Clone, Copy)]
pub(super) struct Failure {
    at: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Missing(Symbol),
    Expected(&'static str),
    /// The whole message.
    Invalid(&'static str),
    /// Valid, but not read: named in the plural.
    Unsupported(&'static str),
    NeedsCxx20(&'static str),
    Unclosed,
    TooDeep,
    OutOfFuel,
}

impl Cause {
    pub fn is_limit(self) -> bool {
        matches!(self, Cause::TooDeep | Cause::OutOfFuel)
    }
}

impl<'a> Grammar<'a, '_> {
    pub(super) fn fail<T>(&mut self, cause: Cause) -> Parsed<T> {
        let at = self.cursor.at;
        if self.failure.is_none_or(|old| {
            !old.cause.is_limit()
                && (cause.is_limit() || at >= old.at || matches!(cause, Cause::NeedsCxx20(_)))
        }) {
            self.failure = Some(Failure { at, cause });
        }
        Err(Failed)
    }

    /// Reads one declaration or statement, or skips it. Either way the cursor moves on.
    pub(super) fn tolerantly<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Result<T, Unreadable<'a>> {
        let start = self.cursor.at;
        let outer = self.failure.take();
        let result =
            read(self).map_err(|Failed| self.unreadable(start, self.end_of_unreadable(start)));
        self.failure = outer;
        result
    }

    /// Reads all the tokens as one thing.
    pub fn whole<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Result<T, Unreadable<'a>> {
        let start = self.cursor.at;
        let node = read(self).and_then(|node| {
            if self.cursor.at == self.tokens.len() {
                Ok(node)
            } else {
                self.fail(Cause::Expected("nothing more"))
            }
        });
        node.map_err(|Failed| self.unreadable(start, self.tokens.len()))
    }

    /// Describes the failure, and moves to `end`.
    pub(super) fn unreadable(&mut self, start: usize, end: usize) -> Unreadable<'a> {
        let Failure { at, cause } = self.failure.take().unwrap_or(Failure {
            at: start,
            cause: Cause::Expected("a declaration"),
        });
        self.seek(at);
        let found = self.token();
        let expected = |what: &str| match found.kind {
            TokenKind::End | TokenKind::PragmaEnd => format!("expected {what} before the end"),
            TokenKind::Other if found.text.as_str().contains(['"', '\'']) => {
                "this quote is never closed".into()
            }
            _ => format!("expected {what}, found `{:.40}`", found.text),
        };
        let cause = self
            .newer_keyword(start, end)
            .filter(|_| !cause.is_limit())
            .map_or(cause, Cause::NeedsCxx20);
        let message = match cause {
            Cause::NeedsCxx20(what) if what.contains('`') => format!("{what} needs `-std=c++20`"),
            Cause::NeedsCxx20(word) => format!("`{word}` needs `-std=c++20`"),
            Cause::Missing(class) => expected(&format!("`{class}`")),
            Cause::Expected(what) => expected(what),
            Cause::Invalid(message) => message.into(),
            Cause::Unsupported(what) => format!("{what} are not supported"),
            Cause::Unclosed => format!("this `{}` is never closed", found.text),
            Cause::TooDeep => format!(
                "this is past the limit of {} levels of nesting or {} links in a chain",
                limits::NESTING,
                limits::TREE_DEPTH
            ),
            Cause::OutOfFuel => "this is past the limit on backtracking".into(),
        };
        let certain = match cause {
            Cause::Unsupported(_) | Cause::TooDeep | Cause::OutOfFuel => false,
            Cause::Unclosed | Cause::NeedsCxx20(_) => true,
            _ => !(start..=at).any(|index| self.could_explain_failure(index, at)),
        };
        // A missing `;` belongs to the line that lacks it.
        let is_semicolon = matches!(cause, Cause::Missing(sym::SEMI)) && at > start;
        let span: Span = if is_semicolon {
            self.tokens[at - 1].span
        } else {
            found.span
        };
        self.seek(end);
        Unreadable {
            tokens: self.tokens_from(start),
            span,
            message: self.arena.alloc_str(&message),
            certain,
            past_limit: cause.is_limit(),
        }
    }

    /// A keyword of C++20 among tokens that were read by an older standard, and that declare no such name.
    fn newer_keyword(&mut self, start: usize, end: usize) -> Option<&'static str> {
        (start..end).find_map(|index| {
            let word = self.tokens[index].text;
            let is_newer = self.keywords == super::Keywords::Cxx17
                && keyword::SINCE_CXX20.contains(&word)
                && word != sym::CHAR8_T;
            (is_newer && self.kind_at(index) == NameKind::Unknown).then(|| word.as_str())
        })
    }

    /// Whether the token is an unknown name that stands where a macro, a template or a newer
    /// keyword would have made the difference.
    fn could_explain_failure(&mut self, index: usize, failed_at: usize) -> bool {
        if self.class_at(index) != sym::ANY_NAME {
            return false;
        }
        let before = index
            .checked_sub(1)
            .map_or(sym::EMPTY, |before| self.class_at(before));
        let next = self.class_at(index + 1);
        if matches!(before, sym::DOT | sym::ARROW | sym::COLON_COLON) {
            return next == sym::LT
                && (before == sym::COLON_COLON
                    || self.names.member_kind(self.tokens[index].text) != NameKind::Value);
        }
        let is_being_declared = keyword::is_fundamental(before) && next != sym::ANY_NAME;
        let precedes_word = self
            .tokens
            .get(index + 1)
            .is_some_and(|next| matches!(next.kind, TokenKind::Identifier | TokenKind::String));
        let could_matter =
            matches!(next, sym::L_PAREN | sym::LT) || precedes_word || index + 1 >= failed_at;
        // In `void MACRO f();` the macro has just been declared as a variable.
        let kind = if next == sym::ANY_NAME {
            self.names.kind(
                false,
                &[crate::ast::Segment {
                    symbol: self.tokens[index].text,
                    kind: crate::ast::SegmentKind::Plain,
                    args: None,
                }],
            )
        } else {
            self.kind_at(index)
        };
        could_matter && !is_being_declared && kind == NameKind::Unknown
    }

    /// Where the declaration or statement at `start` most likely ends.
    fn end_of_unreadable(&self, start: usize) -> usize {
        let (mut braces, mut parens) = (0usize, 0usize);
        let first = self.class_at(start);
        // Only in the brackets of `for`, `if` and `switch`, or of a macro, does a `;` end nothing.
        let mut in_header = first == sym::ANY_NAME
            && self.class_at(start + 1) == sym::L_PAREN
            && !self.tokens[start]
                .text
                .as_str()
                .contains(char::is_lowercase);
        for index in start..self.tokens.len() {
            let next = || self.class_at(index + 1);
            match self.class_at(index) {
                sym::L_BRACE => braces += 1,
                sym::R_BRACE if braces == 0 => return index.max(start + 1),
                sym::R_BRACE => {
                    braces -= 1;
                    if braces == 0
                        && (parens == 0 || in_header && next() != sym::R_PAREN)
                        && !self.continues_after_block(first, index + 1)
                    {
                        return index + 1;
                    }
                }
                _ if braces > 0 => {}
                sym::FOR | sym::IF | sym::SWITCH => in_header = parens == 0,
                sym::L_PAREN => parens += 1,
                sym::R_PAREN => {
                    parens = parens.saturating_sub(1);
                    in_header &= parens > 0;
                    if parens == 0
                        && first == sym::ANY_NAME
                        && self.class_at(start + 1) == sym::L_PAREN
                        && self.ends_macro_call(index + 1)
                    {
                        return index + 1;
                    }
                }
                sym::SEMI if !(in_header && parens > 0) && next() != sym::ELSE => return index + 1,
                _ => {}
            }
        }
        self.tokens.len()
    }

    fn continues_after_block(&self, first: Symbol, index: usize) -> bool {
        match self.class_at(index) {
            sym::SEMI
            | sym::COMMA
            | sym::DOT
            | sym::R_PAREN
            | sym::GT
            | sym::ELSE
            | sym::CATCH
            | sym::L_BRACE => true,
            sym::WHILE => first == sym::DO,
            // The `name;` of `typedef struct {...} name;`.
            sym::ANY_NAME => {
                keyword::begins_declaration(first) && self.class_at(index + 1) == sym::SEMI
            }
            _ => false,
        }
    }

    /// Whether what follows the call of an unknown macro cannot be a part of the same declaration.
    fn ends_macro_call(&self, index: usize) -> bool {
        matches!(
            self.class_at(index),
            sym::NAMESPACE
                | sym::TEMPLATE
                | sym::USING
                | sym::TYPEDEF
                | sym::STRUCT
                | sym::CLASS
                | sym::PUBLIC
                | sym::PRIVATE
                | sym::PROTECTED
        )
    }
}
