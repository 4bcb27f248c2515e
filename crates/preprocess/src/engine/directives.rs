//! Runs directives, other than `#include`.

use super::expand::Outcome;
use super::special::LineMarker;
use super::table::Definition;
use super::{Engine, Limited, past_limit};
use crate::condition::Condition;
use crate::definition::Macro;
use crate::directive::{Directive, Place, is_include, is_later_branch};
use crate::token::pragma_tokens;
use crate::{
    ErrorKind, Language, Provenance, Span, Symbol, TargetSet, Token, TokenKind, literal, spell, sym,
};

impl<'s> Engine<'s> {
    /// Runs the directive at the cursor, and moves on to the text that follows from it.
    pub(super) fn directive(&mut self) -> Limited<()> {
        let (file, index) = (self.frame.file, self.at.directive);
        let directive = &file.directives[index];
        let (operands, span) = (file.operands(directive), directive.span);
        self.move_past(index);
        match directive.name {
            sym::IF | sym::IFDEF | sym::IFNDEF => self.choose_branch(index)?,
            name if is_later_branch(name) => self.move_past(directive.endif as usize),
            sym::DEFINE | sym::UNDEF => self.define_or_undefine(index),
            name if is_include(name) => self.include(directive)?,
            sym::PRAGMA => self.pragma(operands, span),
            sym::LINE => self.set_line(operands, span)?,
            sym::ERROR => self.error_directive(operands, span),
            sym::ENDIF | sym::WARNING | sym::EMPTY => {}
            name if matches!(name.as_str(), "ident" | "sccs" | "assert" | "unassert") => {}
            // `# 12 "file"`, as a preprocessor writes it.
            name if literal::integer(name.as_str()).is_some() => {
                let number = Token::new(TokenKind::Number, name, span);
                self.set_line(&[&[number], operands].concat(), span)?
            }
            name => self.error(
                ErrorKind::Malformed,
                format!("`#{name}` is not a directive"),
                span,
            ),
        }
        Ok(())
    }

    /// The user can do nothing about a library's text but not include it, so its error stands there.
    fn error_directive(&mut self, operands: &[Token], span: Span) {
        let (mut message, include) = (spell(operands), self.frame.user_include);
        let is_moved = self.frame.provenance == Provenance::Library
            && !span.is_builtin()
            && !include.is_builtin();
        if is_moved {
            let file = self.frame.path.file_name().unwrap_or_default().display();
            let line = self.sources.file(span.file).line(span.start);
            message += &format!(" (in {file}:{line})");
        }
        let place = if is_moved { include } else { span };
        self.error(ErrorKind::ErrorDirective, message, place);
    }

    fn define_or_undefine(&mut self, index: usize) {
        let file = self.frame.file;
        let directive = &file.directives[index];
        let parse = || {
            let parsed = Macro::parse(file.operands(directive), directive.span);
            parsed.map(Box::new).map_err(Box::new)
        };
        let (name, definition) = if directive.name == sym::UNDEF {
            let Some(name) = self.macro_name(directive) else {
                return;
            };
            (name.text, None)
        } else {
            match directive.definition.get_or_init(parse) {
                Ok(it) => (it.name, Some(Definition::Macro(it))),
                Err(error) => return self.error(error.kind, &error.message, directive.span),
            }
        };
        if self.macros.is_noting_reads() {
            (self.recording.definitions).push((self.view, (name, index as u32)));
        }
        self.macros.set(name, self.view, definition);
    }

    /// Runs a directive that interrupts a macro call, and says whether the call can go on.
    pub(super) fn directive_among_arguments(&mut self) -> Limited<bool> {
        match self
            .frame
            .file
            .directives
            .get(self.at.directive)
            .map(|directive| directive.name)
        {
            None | Some(sym::INCLUDE | sym::INCLUDE_NEXT | sym::IMPORT) => return Ok(false),
            Some(sym::DEFINE | sym::UNDEF | sym::LINE) => self.narrow_to_one(),
            Some(_) => {}
        }
        self.directive()?;
        Ok(true)
    }

    fn move_past(&mut self, index: usize) {
        let file = self.frame.file;
        self.at = match file.directives.get(index) {
            Some(directive) => Place {
                token: directive.line().end,
                directive: index + 1,
            },
            None => Place {
                token: file.length,
                directive: index,
            },
        };
    }

    fn choose_branch(&mut self, mut index: usize) -> Limited<()> {
        let file = self.frame.file;
        while let Some(branch) = file.directives.get(index) {
            self.raised = None;
            let is_taken = match branch.name {
                sym::IF | sym::ELIF => self.condition(file.operands(branch), branch.span)?,
                sym::IFDEF | sym::ELIFDEF | sym::IFNDEF | sym::ELIFNDEF => {
                    let wanted = matches!(branch.name, sym::IFDEF | sym::ELIFDEF);
                    let name = self.macro_name(branch);
                    name.map(|name| self.is_defined(name)).transpose()? == Some(wanted)
                }
                _ => true,
            };
            self.doubt_conditional(index);
            if is_taken {
                break;
            }
            index = branch.next_branch as usize;
        }
        self.move_past(index);
        Ok(())
    }

    fn macro_name(&mut self, directive: &Directive) -> Option<Token> {
        let file = self.frame.file;
        let name = file
            .operands(directive)
            .first()
            .filter(|name| name.kind == TokenKind::Identifier);
        if name.is_none() {
            self.error(
                ErrorKind::Malformed,
                format!("`#{}` needs the name of a macro", directive.name),
                directive.span,
            );
        }
        name.copied()
    }

    fn is_defined(&mut self, name: Token) -> Limited<bool> {
        let defined_for = self.macros.defined_for(name);
        let is_defined = self.narrow(defined_for);
        if is_defined {
            self.note_tested(name);
        } else {
            self.note_undefined(name)?;
        }
        Ok(is_defined)
    }

    fn condition(&mut self, operands: &[Token], span: Span) -> Limited<bool> {
        let mut tokens = self.expansions.buffer();
        self.isolated(operands, |engine, token| {
            if token.text == sym::DEFINED {
                tokens.push(engine.defined_operator(token)?);
            } else if let Outcome::Final(token) = engine.expand(token)? {
                tokens.push(token);
            }
            Ok(())
        })?;
        let mut undefined = self.expansions.buffer();
        let outcome = Condition {
            tokens: &tokens,
            has_bool: self.options.language != Language::C
                || self.options.standard_year >= Some(2023),
            on_undefined: &mut |name| undefined.push(name),
        }
        .holds();
        for &name in &undefined {
            self.note_undefined(name)?;
        }
        self.expansions.recycle(undefined);
        self.expansions.recycle(tokens);
        outcome.or_else(|(kind, message)| {
            if kind == ErrorKind::Limit {
                return past_limit(message, span);
            }
            self.error(kind, message, span);
            Ok(false)
        })
    }

    fn defined_operator(&mut self, operator: Token) -> Limited<Token> {
        let is_bracketed = self.is_at_paren() && self.next_token().is_some();
        let name = self
            .next_token()
            .filter(|name| name.kind == TokenKind::Identifier);
        let is_closed = !is_bracketed
            || self
                .next_token()
                .is_some_and(|close| close.text == sym::R_PAREN);
        if name.is_none() || !is_closed {
            self.error(
                ErrorKind::Malformed,
                "`defined` needs the name of a macro",
                operator.span,
            );
        }
        let is_defined = name.map(|name| self.is_defined(name)).transpose()? == Some(true);
        Ok(Token::new(
            TokenKind::Number,
            if is_defined { sym::ONE } else { sym::ZERO },
            operator.span,
        ))
    }

    fn set_line(&mut self, operands: &[Token], span: Span) -> Limited<()> {
        self.interrupt_passage();
        let mut tokens = Vec::new();
        self.expand_isolated(operands, &mut tokens)?;
        let Some(next_line) = tokens
            .first()
            .and_then(|number| number.text.as_str().parse().ok())
        else {
            self.error(
                ErrorKind::Malformed,
                "`#line` needs the number of a line",
                span,
            );
            return Ok(());
        };
        let file_name = match tokens.get(1) {
            Some(name) if name.kind == TokenKind::String => Some(string_value(*name)),
            _ => self.line_marker(span).and_then(|marker| marker.file_name),
        };
        let marker = LineMarker {
            offset: span.end,
            next_line,
            file_name,
        };
        self.line_markers
            .entry(span.file)
            .or_default()
            .push((self.view, marker));
        Ok(())
    }

    /// Runs `#pragma` or `_Pragma`. Those that the parser reads become pending tokens.
    pub(super) fn pragma(&mut self, tokens: &[Token], span: Span) {
        let Some((topic, operands)) = tokens.split_first() else {
            return;
        };
        match (topic.text, operands) {
            (sym::ONCE, _) => *self.once.entry(self.frame.id).or_default() |= self.view,
            (sym::PUSH_MACRO | sym::POP_MACRO, [_, name, _]) if name.kind == TokenKind::String => {
                self.narrow_to_one();
                self.push_or_pop_macro(
                    topic.text == sym::PUSH_MACRO,
                    string_value(*name),
                    self.view,
                );
            }
            (_, [error, text @ ..]) if topic.text.as_str() == "GCC" && error.text == sym::ERROR => {
                self.error(ErrorKind::ErrorDirective, spell(text), span);
            }
            (_, [word]) if word.text.as_str() == "system_header" => {
                if self.frame.depth > 1 {
                    self.frame.provenance = self.frame.provenance.max(Provenance::System);
                    self.note_file(self.frame.id, self.frame.provenance);
                }
            }
            _ => return self.expansions.push(&pragma_tokens(tokens, span)),
        }
        self.interrupt_passage();
    }

    fn push_or_pop_macro(&mut self, is_push: bool, name: Symbol, mut target: TargetSet) {
        let stack = self.pushed_macros.entry((name, target)).or_default();
        if is_push {
            let id = self.macros.entry(name);
            stack.push(self.macros[id].narrow(&mut target));
        } else if let Some(definition) = stack.pop() {
            self.macros.set(name, target, definition);
        }
    }
}

fn string_value(string: Token) -> Symbol {
    Symbol::new(&literal::quoted(string.text.as_str()).text())
}
