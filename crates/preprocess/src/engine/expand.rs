//! Finds macro calls and rescans their replacements.
//!
//! A replacement goes on a stack of pending tokens, which is read before the file. Its macro
//! counts as expanding until a token from below it is read, and a name met in that time is painted
//! so that it never expands. Arguments and the operands of directives are expanded in isolation:
//! they go on the same stack, above a floor at which input ends.

use super::substitute::Arguments;
use super::table::{Definition, EntryId};
use super::{Engine, Limited, past_limit};
use crate::definition::Macro;
use crate::{ErrorKind, Span, Token, TokenKind, limits, sym};

#[derive(Default)]
pub(super) struct Expansions {
    /// The next token is last.
    pending: Vec<Token>,
    /// The macros being expanded, each with the height of the stack below its replacement.
    active: Vec<(EntryId, usize)>,
    floor: Option<usize>,
    /// How many of `active` began outside the isolated input, and so cannot end inside it.
    outer_active: usize,
    depth: usize,
    /// Buffers to use again, so that expansion does not allocate.
    spare: Vec<Vec<Token>>,
}

impl Expansions {
    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn push(&mut self, tokens: &[Token]) {
        self.pending.extend(tokens.iter().rev());
    }

    pub fn buffer(&mut self) -> Vec<Token> {
        self.spare.pop().unwrap_or_default()
    }

    pub fn recycle(&mut self, mut buffer: Vec<Token>) {
        buffer.clear();
        self.spare.push(buffer);
    }
}

/// What became of a token that was looked at for expansion.
pub(super) enum Outcome {
    Final(Token),
    /// Its replacement, which may be empty, is pending.
    Replaced,
}

/// Predefined as macros, and replaced only once they leave the outermost macro call.
const OPERATOR_WORDS: [&str; 11] = [
    "and", "and_eq", "bitand", "bitor", "compl", "not", "not_eq", "or", "or_eq", "xor", "xor_eq",
];

impl<'s> Engine<'s> {
    /// Outputs the next token, or all that the macro call which it begins expands to.
    pub(super) fn expand_outermost(&mut self) -> Limited<()> {
        while let Some(token) = self.next_token() {
            if let Outcome::Final(token) = self.expand(token)? {
                self.text.tokens.push(token);
            }
            if !self.expansions.has_pending() {
                break;
            }
        }
        self.leave_finished_macros();
        Ok(())
    }

    /// Appends the expansion of `tokens` to `output`, as if nothing followed them.
    pub(super) fn expand_isolated(
        &mut self,
        tokens: &[Token],
        output: &mut Vec<Token>,
    ) -> Limited<()> {
        let (plain, rest) = tokens.split_at(self.macros.plain_prefix(tokens));
        output.extend_from_slice(plain);
        self.isolated(rest, |engine, token| {
            // These are tokens of their own, which `#` and `##` take as written ([lex.digraph]).
            if engine.macros.plain_prefix(&[token]) == 0
                && OPERATOR_WORDS.contains(&token.text.as_str())
            {
                output.push(token);
            } else if let Outcome::Final(token) = engine.expand(token)? {
                output.push(token);
            }
            Ok(())
        })
    }

    /// Makes `tokens` the whole input, and calls `each` until it is used up.
    pub(super) fn isolated(
        &mut self,
        tokens: &[Token],
        mut each: impl FnMut(&mut Self, Token) -> Limited<()>,
    ) -> Limited<()> {
        let Some(first) = tokens.first() else {
            return Ok(());
        };
        if self.expansions.depth == limits::NESTING {
            return past_limit(
                format!("macro calls nest more than {} deep", limits::NESTING),
                first.span,
            );
        }
        self.spend(tokens.len(), first.span)?;
        let height = self.expansions.pending.len();
        let outer_floor = self.expansions.floor.replace(height);
        let active = self.expansions.active.len();
        let outer_active = std::mem::replace(&mut self.expansions.outer_active, active);
        self.expansions.depth += 1;
        self.expansions.push(tokens);
        while let Some(token) = self.next_token() {
            each(self, token)?;
        }
        self.expansions.depth -= 1;
        (self.expansions.floor, self.expansions.outer_active) = (outer_floor, outer_active);
        Ok(())
    }

    fn leave_finished_macros(&mut self) {
        let Expansions {
            pending,
            active,
            outer_active,
            ..
        } = &mut self.expansions;
        while active.len() > *outer_active
            && let Some((id, _)) = active.pop_if(|(_, below)| *below >= pending.len())
        {
            self.macros[id].is_expanding = false;
        }
    }

    /// The token that [`next_token`](Self::next_token) would give.
    pub(super) fn peek_token(&self) -> Option<Token> {
        let Expansions { pending, floor, .. } = &self.expansions;
        if pending.len() > floor.unwrap_or(0) {
            return pending.last().copied();
        }
        (floor.is_none() && self.at.token < self.end_of_text())
            .then(|| self.frame.tokens[self.at.token])
    }

    /// The next token, not expanded. Input ends at the floor, or at the next directive.
    #[inline]
    pub(super) fn next_token(&mut self) -> Option<Token> {
        self.leave_finished_macros();
        let token = self.peek_token()?;
        if self.expansions.pending.pop().is_none() {
            self.at.token += 1;
        }
        Some(token)
    }

    pub(super) fn expand(&mut self, mut token: Token) -> Limited<Outcome> {
        let may_expand = token.kind == TokenKind::Identifier && token.flags & Token::PAINTED == 0;
        let Some(id) = may_expand.then(|| self.macros.find(token)).flatten() else {
            return Ok(Outcome::Final(token));
        };
        if self.macros[id].is_expanding {
            token.flags |= Token::PAINTED;
            return Ok(Outcome::Final(token));
        }
        match self.macros[id].narrow(&mut self.view) {
            None => Ok(Outcome::Final(token)),
            Some(Definition::Special(special)) => self.expand_special(special, token),
            Some(Definition::Macro(definition)) => self.expand_macro(id, definition, token),
        }
    }

    fn expand_macro(
        &mut self,
        id: EntryId,
        definition: &'s Macro,
        name: Token,
    ) -> Limited<Outcome> {
        if definition.parameters.is_some() && !self.is_at_paren() {
            return Ok(Outcome::Final(name));
        }
        let mut arguments = Arguments::new(self.expansions.buffer(), self.expansions.buffer());
        let mut replacement = self.expansions.buffer();
        let span = match definition.parameters {
            Some(count) => self.read_call(name, count, definition.variadic, &mut arguments)?,
            None => Some(name.span),
        };
        if let Some(span) = span {
            self.note_expanded(id, span);
            self.substitute(
                definition,
                &definition.body,
                &mut arguments,
                span,
                &mut replacement,
            )?;
            self.spend(definition.body.len() + 1, span)?;
        }
        match replacement.first_mut() {
            Some(first) => first.set_space_before(name.has_space_before()),
            None => self.pass_space_on(name),
        }
        self.macros[id].is_expanding = true;
        self.expansions
            .active
            .push((id, self.expansions.pending.len()));
        self.expansions.push(&replacement);
        for buffer in [replacement, arguments.expanded, arguments.written] {
            self.expansions.recycle(buffer);
        }
        Ok(Outcome::Replaced)
    }

    /// The space before a macro that expands to nothing still shows when the text is quoted.
    fn pass_space_on(&mut self, name: Token) {
        let Expansions { pending, floor, .. } = &mut self.expansions;
        if let Some(next) = pending[floor.unwrap_or(0)..].last_mut() {
            next.flags |= name.flags & Token::SPACE_BEFORE;
        }
    }

    pub(super) fn is_at_paren(&self) -> bool {
        self.peek_token()
            .is_some_and(|token| token.text == sym::L_PAREN)
    }

    /// Reads the bracketed arguments after `name`. Gives the span of the call, or `None` after an
    /// error.
    pub(super) fn read_call(
        &mut self,
        name: Token,
        parameters: usize,
        variadic: bool,
        arguments: &mut Arguments,
    ) -> Limited<Option<Span>> {
        self.next_token();
        let mut depth = 0usize;
        let close = loop {
            let Some(mut token) = self.next_argument_token()? else {
                self.error(
                    ErrorKind::Malformed,
                    format!("the call of the macro `{}` is never closed", name.text),
                    name.span,
                );
                return Ok(None);
            };
            match token.text {
                sym::L_PAREN => depth += 1,
                sym::R_PAREN if depth == 0 => break token,
                sym::R_PAREN => depth -= 1,
                sym::COMMA if depth == 0 && !(variadic && arguments.count() + 1 == parameters) => {
                    arguments.end_one();
                    continue;
                }
                _ if self
                    .macros
                    .find(token)
                    .is_some_and(|id| self.macros[id].is_expanding) =>
                {
                    token.flags |= Token::PAINTED
                }
                _ => {}
            }
            arguments.written.push(token);
        };
        let span = name.span.to(close.span);
        self.spend(arguments.written.len(), span)?;
        if parameters > 0 || arguments.count() > 0 || !arguments.written.is_empty() {
            arguments.end_one();
        }
        let given = arguments.count();
        arguments.omits_rest =
            variadic && (given < parameters || parameters == 1 && arguments.written.is_empty());
        if variadic && given + 1 == parameters {
            arguments.end_one();
        } else if given != parameters {
            let (least, needed) = if variadic {
                ("at least ", parameters - 1)
            } else {
                ("", parameters)
            };
            let plural = if needed == 1 { "" } else { "s" };
            let message = format!(
                "the macro `{}` takes {least}{needed} argument{plural}, but is given {given}",
                name.text
            );
            self.error(ErrorKind::Malformed, message, span);
            return Ok(None);
        }
        Ok(Some(span))
    }

    /// The next token of a call's arguments, which may have directives among them.
    fn next_argument_token(&mut self) -> Limited<Option<Token>> {
        loop {
            let token = self.next_token();
            if token.is_some()
                || self.expansions.floor.is_some()
                || !self.directive_among_arguments()?
            {
                return Ok(token);
            }
        }
    }
}
