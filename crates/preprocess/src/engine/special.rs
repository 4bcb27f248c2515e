//! Macros that the preprocessor computes: `__LINE__`, `_Pragma`, `__has_include` and their kin.

use std::path::Path;

use super::expand::Outcome;
use super::substitute::{Arguments, push_escaped};
use super::{Engine, Limited};
use crate::{
    ErrorKind, FileId, HostCompiler, Sources, Span, Symbol, Token, TokenKind, features, literal,
    spell, tokenize,
};

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Special {
    Line,
    File,
    FileName,
    BaseFile,
    IncludeLevel,
    Counter,
    /// Takes one operand in brackets.
    Operator(Operator),
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Operator {
    Pragma,
    HasInclude,
    HasIncludeNext,
    HasBuiltin,
    HasAttribute,
    HasStandardAttribute,
    HasFeature,
}

impl Special {
    pub fn named(name: &str, compiler: HostCompiler) -> Option<Special> {
        Some(Special::Operator(match name.strip_prefix('_')? {
            "_LINE__" => return Some(Special::Line),
            "_FILE__" => return Some(Special::File),
            "_FILE_NAME__" => return Some(Special::FileName),
            "_BASE_FILE__" => return Some(Special::BaseFile),
            "_INCLUDE_LEVEL__" => return Some(Special::IncludeLevel),
            "_COUNTER__" => return Some(Special::Counter),
            "Pragma" => Operator::Pragma,
            "_has_include" => Operator::HasInclude,
            "_has_include_next" => Operator::HasIncludeNext,
            "_has_builtin" => Operator::HasBuiltin,
            "_has_attribute" => Operator::HasAttribute,
            "_has_cpp_attribute" | "_has_c_attribute" => Operator::HasStandardAttribute,
            "_has_feature" | "_has_extension" if compiler == HostCompiler::Clang => {
                Operator::HasFeature
            }
            _ => return None,
        }))
    }
}

/// What a `#line` says about the text after it.
#[derive(Clone, Copy)]
pub(super) struct LineMarker {
    /// Where the directive ends.
    pub offset: u32,
    pub next_line: u32,
    pub file_name: Option<Symbol>,
}

impl LineMarker {
    pub fn line_of(&self, sources: &Sources, span: Span) -> u32 {
        let file = sources.file(span.file);
        self.next_line
            .wrapping_add(file.line(span.start) - file.line(self.offset))
            .wrapping_sub(1)
    }
}

impl Engine<'_> {
    pub(super) fn expand_special(&mut self, special: Special, name: Token) -> Limited<Outcome> {
        match special {
            Special::File | Special::FileName => self.recording.uses_path = true,
            Special::BaseFile
            | Special::IncludeLevel
            | Special::Counter
            | Special::Operator(Operator::HasInclude | Operator::HasIncludeNext) => {
                self.interrupt_passage()
            }
            Special::Line | Special::Operator(_) => {}
        }
        let number = match special {
            Special::Operator(operator) => return self.apply_operator(operator, name),
            Special::File | Special::FileName | Special::BaseFile => {
                let mut text = String::from('"');
                push_escaped(&mut text, &self.file_name(special, name.span));
                text.push('"');
                return Ok(Outcome::Final(Self::made_token(
                    TokenKind::String,
                    &text,
                    name,
                )));
            }
            Special::Line => match self.line_marker(name.span) {
                Some(marker) => marker.line_of(self.sources, name.span),
                None => self.sources.file(name.span.file).line(name.span.start),
            },
            Special::IncludeLevel => self.frame.depth as u32 - 1,
            Special::Counter => self.next_counter(),
        };
        Ok(Self::number(number, name))
    }

    fn number(value: u32, like: Token) -> Outcome {
        Outcome::Final(Self::made_token(
            TokenKind::Number,
            &value.to_string(),
            like,
        ))
    }

    fn file_name(&mut self, special: Special, span: Span) -> String {
        let (id, marker) = match special {
            Special::BaseFile => (self.unit.files[0], None),
            _ => (span.file, self.line_marker(span)),
        };
        let path = match marker.and_then(|marker| marker.file_name) {
            Some(name) => Path::new(name.as_str()),
            None if id == self.frame.id => &self.frame.path,
            None => self.sources.file(id).path(),
        };
        let last = path.file_name().filter(|_| special == Special::FileName);
        last.unwrap_or(path.as_os_str())
            .to_string_lossy()
            .into_owned()
    }

    /// The `#line` that holds at a place.
    pub(super) fn line_marker(&mut self, span: Span) -> Option<LineMarker> {
        for index in (0..self.line_markers.get(&span.file)?.len()).rev() {
            let (targets, marker) = self.line_markers[&span.file][index];
            if marker.offset <= span.start && self.narrow(targets) {
                return Some(marker);
            }
        }
        None
    }

    fn next_counter(&mut self) -> u32 {
        let counter = self
            .counters
            .iter()
            .find(|counter| counter.0.intersects(self.view));
        let (targets, value) = *counter.expect("every target has a counter");
        self.view &= targets;
        self.counter_uses += 1;
        value + self.counter_uses - 1
    }

    pub(super) fn commit_counter(&mut self) {
        let uses = std::mem::take(&mut self.counter_uses);
        if uses == 0 {
            return;
        }
        let value = self.next_counter() + uses;
        self.counter_uses = 0;
        self.counters.retain_mut(|counter| {
            counter.0 -= self.view;
            !counter.0.is_empty()
        });
        match self.counters.iter_mut().find(|counter| counter.1 == value) {
            Some(counter) => counter.0 |= self.view,
            None => self.counters.push((self.view, value)),
        }
    }

    fn apply_operator(&mut self, operator: Operator, name: Token) -> Limited<Outcome> {
        if !self.is_at_paren() {
            return Ok(Outcome::Final(name));
        }
        let mut arguments = Arguments::new(Vec::new(), Vec::new());
        let Some(span) = self.read_call(name, 1, true, &mut arguments)? else {
            return Ok(Outcome::Replaced);
        };
        let (operand, options) = (&arguments.written[..], self.options);
        let value = match operator {
            Operator::Pragma => return self.pragma_operator(operand, span),
            Operator::HasInclude => self.has_include(operand, false, span)?.into(),
            Operator::HasIncludeNext => self.has_include(operand, true, span)?.into(),
            Operator::HasBuiltin => {
                let builtin = spell(operand);
                let is_generic = features::has_generic_builtin(&builtin, options);
                (is_generic || self.narrow((self.options.has_builtin)(&builtin, self.selection)))
                    .into()
            }
            Operator::HasAttribute => features::has_attribute(&spell(operand), options).into(),
            Operator::HasStandardAttribute => {
                features::standard_attribute(&spell(operand), options)
            }
            Operator::HasFeature => features::has_feature(&spell(operand), options).into(),
        };
        Ok(Self::number(value, Token { span, ..name }))
    }

    fn pragma_operator(&mut self, operand: &[Token], span: Span) -> Limited<Outcome> {
        let mut expanded = Vec::new();
        self.expand_isolated(operand, &mut expanded)?;
        match expanded[..] {
            [string] if string.kind == TokenKind::String => {
                let text = literal::quoted(string.text.as_str()).text();
                self.spend(text.len(), span)?;
                let mut tokens = tokenize(&text, FileId::NONE, 0);
                for token in &mut tokens {
                    token.span = span;
                    token.flags |= Token::FROM_MACRO;
                }
                self.pragma(&tokens, span);
            }
            _ => self.error(
                ErrorKind::Malformed,
                "`_Pragma` takes one string literal",
                span,
            ),
        }
        Ok(Outcome::Replaced)
    }
}
