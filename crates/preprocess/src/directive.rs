//! The shape of a lexed file: where its directives are, and where each conditional jumps to.

use std::ops::Range;
use std::sync::OnceLock;

use crate::definition::Macro;
use crate::lexer::{self, Scan};
use crate::passage::Passages;
use crate::{Error, ErrorKind, FileId, Span, Symbol, Token, sym};

pub(crate) struct LexedFile {
    pub tokens: Vec<Token>,
    pub directives: Vec<Directive>,
    pub comments: Vec<Span>,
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
    /// The whole line, as a range of the file's tokens.
    pub line: Range<usize>,
    /// For a branch of a conditional, the index of the `#elif`, `#else` or `#endif` that ends it.
    /// One past the last directive stands for the end of the file.
    pub next_branch: usize,
    /// For an `#elif` or `#else`, the index of its `#endif`.
    pub endif: usize,
    /// A `#define` is parsed when a unit first reaches it.
    pub definition: OnceLock<Result<Box<Macro>, Box<Error>>>,
}

impl LexedFile {
    pub fn new(text: &str, file: FileId) -> LexedFile {
        let Scan {
            tokens,
            directive_lines,
            comments,
            unclosed_comment,
        } = lexer::scan(text, file);
        let mut lexed = LexedFile {
            tokens,
            directives: Vec::new(),
            comments,
            errors: Vec::new(),
            guard: None,
            passages: Passages::default(),
        };
        for line in directive_lines {
            lexed.add_directive(line);
        }
        lexed.link_conditionals();
        if unclosed_comment && let Some(&comment) = lexed.comments.last() {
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
        self.tokens[directive.line.clone()]
            .get(2..)
            .unwrap_or_default()
    }

    pub fn span(&self, directive: &Directive) -> Span {
        self.tokens[directive.line.start]
            .span
            .to(self.tokens[directive.line.end - 1].span)
    }

    fn add_directive(&mut self, line: Range<usize>) {
        let name = self.tokens[line.clone()]
            .get(1)
            .map_or(sym::EMPTY, |token| token.text);
        self.directives.push(Directive {
            name,
            line,
            next_branch: 0,
            endif: 0,
            definition: OnceLock::new(),
        });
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
                let span = self.span(&self.directives[index]);
                let Some((first, latest)) = open.pop() else {
                    self.malformed(&format!("`#{name}` has no `#if`"), span);
                    self.directives[index].endif = index;
                    continue;
                };
                self.directives[latest].next_branch = index;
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
            self.directives[latest].next_branch = end_of_file;
            self.close_conditional(first, end_of_file);
            let directive = &self.directives[first];
            self.malformed(
                &format!("`#{}` has no `#endif`", directive.name),
                self.span(directive),
            );
        }
    }

    fn close_conditional(&mut self, first: usize, endif: usize) {
        let mut branch = first;
        while branch != endif {
            self.directives[branch].endif = endif;
            branch = self.directives[branch].next_branch;
        }
    }

    fn find_guard(&self) -> Option<Symbol> {
        let (first, last) = (self.directives.first()?, self.directives.last()?);
        let wraps_file = first.line.start == 0
            && first.next_branch == self.directives.len() - 1
            && last.name == sym::ENDIF
            && last.line.end == self.tokens.len();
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
