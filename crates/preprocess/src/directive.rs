//! The shape of a lexed file: where its directives are, and where each conditional jumps to.

use std::ops::Range;
use std::sync::OnceLock;

use crate::definition::Macro;
use crate::header_name::HeaderName;
use crate::lexer::Scan;
use crate::passage::Passages;
use crate::{Error, ErrorKind, Span, Symbol, Token, limits, sym};

pub(crate) struct LexedFile {
    /// The number of its tokens.
    pub length: usize,
    /// The first token that is one too many.
    pub first_past_limit: Option<Span>,
    pub directives: Vec<Directive>,
    /// Those of all directives.
    operands: Vec<Token>,
    /// Faults that do not depend on any macro, such as an `#if` that is never closed.
    pub errors: Vec<Error>,
    /// The macro that hides the whole file once it is defined.
    pub guard: Option<Symbol>,
    pub passages: Passages,
}

/// The index of the next token, and of the next directive at or after it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub token: usize,
    pub directive: usize,
}

pub(crate) struct Directive {
    /// The word after `#`.
    pub name: Symbol,
    pub span: Span,
    /// It is never part of a passage: an include, or a pragma about the file itself.
    pub is_boundary: bool,
    /// What an include names, unless that takes macros.
    pub header: Option<HeaderName>,
    line: Range<u32>,
    first_operand: u32,
    /// For a branch of a conditional, the index of the `#elif`, `#else` or `#endif` that ends it.
    /// One past the last directive stands for the end of the file.
    pub next_branch: u32,
    /// For an `#elif` or `#else`, the index of its `#endif`.
    pub endif: u32,
    /// A `#define` is parsed when a unit first reaches it.
    pub definition: OnceLock<Result<Box<Macro>, Box<Error>>>,
}

impl Directive {
    /// The whole line, as a range of the file's tokens.
    pub fn line(&self) -> Range<usize> {
        self.line.start as usize..self.line.end as usize
    }
}

/// The tokens of a directive before its operands.
const HASH_AND_NAME: usize = 2;

impl LexedFile {
    pub fn new(scan: &Scan) -> LexedFile {
        let lines = &scan.directive_lines;
        let operands = lines
            .iter()
            .map(|it| it.len().saturating_sub(HASH_AND_NAME));
        let mut lexed = LexedFile {
            length: scan.tokens.len(),
            first_past_limit: scan.tokens.get(limits::TOKENS).map(|it| it.span),
            directives: Vec::with_capacity(lines.len()),
            operands: Vec::with_capacity(operands.sum()),
            errors: Vec::new(),
            guard: None,
            passages: Passages::default(),
        };
        for line in lines {
            lexed.add_directive(&scan.tokens[line.clone()], line.start as u32);
        }
        lexed.link_conditionals();
        if scan.unclosed_comment
            && let Some(&comment) = scan.comments.last()
        {
            lexed.malformed(
                "this comment is never closed",
                Span {
                    end: comment.start + 2,
                    ..comment
                },
            );
        }
        lexed.guard = lexed.find_guard();
        lexed
    }

    /// The tokens after the directive's name.
    pub fn operands(&self, directive: &Directive) -> &[Token] {
        let count = directive.line.len().saturating_sub(HASH_AND_NAME);
        &self.operands[directive.first_operand as usize..][..count]
    }

    fn add_directive(&mut self, line: &[Token], start: u32) {
        let name = line.get(1).map_or(sym::EMPTY, |token| token.text);
        let operands = line.get(HASH_AND_NAME..).unwrap_or_default();
        let is_about_file = |it: &Token| matches!(it.text.as_str(), "once" | "system_header");
        self.directives.push(Directive {
            name,
            is_boundary: is_include(name)
                || name == sym::PRAGMA && operands.iter().any(is_about_file),
            header: is_include(name)
                .then(|| HeaderName::from_tokens(operands))
                .flatten(),
            span: line[0].span.to(line[line.len() - 1].span),
            line: start..start + line.len() as u32,
            first_operand: self.operands.len() as u32,
            next_branch: 0,
            endif: 0,
            definition: OnceLock::new(),
        });
        self.operands.extend_from_slice(operands);
    }

    fn link_conditionals(&mut self) {
        // The first and the latest branch of each open conditional.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let end_of_file = self.directives.len();
        for index in 0..end_of_file {
            let name = self.directives[index].name;
            if matches!(name, sym::IF | sym::IFDEF | sym::IFNDEF) {
                open.push((index, index));
            } else if name == sym::ENDIF || is_later_branch(name) {
                let span = self.directives[index].span;
                let Some((first, latest)) = open.pop() else {
                    self.malformed(&format!("`#{name}` has no `#if`"), span);
                    self.directives[index].endif = index as u32;
                    continue;
                };
                self.directives[latest].next_branch = index as u32;
                if name == sym::ENDIF {
                    self.close_conditional(first, index);
                    continue;
                }
                if self.directives[latest].name == sym::ELSE {
                    self.malformed(&format!("`#{name}` follows `#else`"), span);
                }
                open.push((first, index));
            }
        }
        for (first, latest) in open {
            self.directives[latest].next_branch = end_of_file as u32;
            self.close_conditional(first, end_of_file);
            let directive = &self.directives[first];
            self.malformed(
                &format!("`#{}` has no `#endif`", directive.name),
                directive.span,
            );
        }
    }

    fn close_conditional(&mut self, first: usize, endif: usize) {
        let mut branch = first;
        while branch != endif {
            self.directives[branch].endif = endif as u32;
            branch = self.directives[branch].next_branch as usize;
        }
    }

    fn find_guard(&self) -> Option<Symbol> {
        let (first, last) = (self.directives.first()?, self.directives.last()?);
        let wraps_file = first.line.start == 0
            && first.next_branch as usize == self.directives.len() - 1
            && last.name == sym::ENDIF
            && last.line().end == self.length;
        let operands: Vec<_> = self
            .operands(first)
            .iter()
            .take(6)
            .map(|token| token.text)
            .collect();
        match (first.name, &operands[..]) {
            (sym::IFNDEF, &[name])
            | (
                sym::IF,
                &[sym::BANG, sym::DEFINED, name]
                | &[sym::BANG, sym::DEFINED, sym::L_PAREN, name, sym::R_PAREN],
            ) => wraps_file.then_some(name),
            _ => None,
        }
    }

    fn malformed(&mut self, message: &str, span: Span) {
        self.errors.push(Error {
            kind: ErrorKind::Malformed,
            message: message.into(),
            span,
        });
    }
}

pub(crate) fn is_later_branch(name: Symbol) -> bool {
    matches!(name, sym::ELIF | sym::ELIFDEF | sym::ELIFNDEF | sym::ELSE)
}

pub(crate) fn is_include(name: Symbol) -> bool {
    matches!(name, sym::INCLUDE | sym::INCLUDE_NEXT | sym::IMPORT)
}
