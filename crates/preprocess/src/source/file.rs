//! One file's text, and what is derived from it on demand.

use std::borrow::Cow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::directive::LexedFile;
use crate::lexer::{self, Scan};
use crate::{FileId, Span, Symbol, Token};

pub struct SourceFile {
    id: FileId,
    path: Arc<Path>,
    text: Cow<'static, str>,
    lexed: OnceLock<LexedFile>,
    /// Kept only for a file that is read often, since it is three times as large as the text.
    scan: OnceLock<Box<Scan>>,
    was_lexed_again: AtomicBool,
    line_starts: OnceLock<Vec<u32>>,
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl SourceFile {
    pub(super) fn new(id: FileId, path: Arc<Path>, text: Cow<'static, str>) -> SourceFile {
        SourceFile {
            id,
            path,
            text,
            lexed: OnceLock::new(),
            scan: OnceLock::new(),
            was_lexed_again: AtomicBool::new(false),
            line_starts: OnceLock::new(),
        }
    }

    pub fn id(&self) -> FileId {
        self.id
    }

    /// The path by which the file was first reached, or the name of a built-in header.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every token, also those of directives and of inactive branches, with no macro expanded.
    pub fn tokens(&self) -> &[Token] {
        &self.scan().tokens
    }

    /// Every comment with its delimiters, in order.
    pub fn comments(&self) -> &[Span] {
        &self.scan().comments
    }

    /// The name, the operands and the span of every directive, in order.
    pub fn directives(&self) -> impl Iterator<Item = (Symbol, &[Token], Span)> {
        let lexed = self.lexed().0;
        (lexed.directives.iter()).map(|it| (it.name, lexed.operands(it), it.span))
    }

    /// The line, from 1, that holds a byte offset.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.line(offset);
        let start = self.line_starts()[line as usize - 1] as usize;
        let end = self.text.floor_char_boundary(offset as usize);
        Position {
            line,
            column: self.text[start..end].chars().count() as u32 + 1,
        }
    }

    /// The span of a line without its line break, or `None` if the file has no such line.
    pub fn line_span(&self, line: u32) -> Option<Span> {
        let start = *self.line_starts().get(line.checked_sub(1)? as usize)?;
        let length = self.text[start as usize..]
            .lines()
            .next()
            .map_or(0, str::len);
        Some(Span {
            file: self.id,
            start,
            end: start + length as u32,
        })
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes());
            std::iter::once(0)
                .chain(breaks.map(|at| at as u32 + 1))
                .collect()
        })
    }

    fn scan(&self) -> &Scan {
        self.scan.get_or_init(|| {
            let mut scan = lexer::scan(&self.text, self.id);
            scan.tokens.shrink_to_fit();
            scan.directive_lines = Vec::new();
            scan.into()
        })
    }

    /// For a reader who did not get them from [`Self::lexed`]. A restart reads many files just twice.
    pub(crate) fn tokens_again(&self) -> Cow<'_, [Token]> {
        match self.scan.get().is_some() || self.was_lexed_again.swap(true, Ordering::Relaxed) {
            true => self.tokens().into(),
            false => lexer::scan(&self.text, self.id).tokens.into(),
        }
    }

    /// The first caller also gets all tokens.
    pub(crate) fn lexed(&self) -> (&LexedFile, Vec<Token>) {
        let mut tokens = Vec::new();
        let lexed = self.lexed.get_or_init(|| {
            let scan = lexer::scan(&self.text, self.id);
            let lexed = LexedFile::new(&scan);
            tokens = scan.tokens;
            lexed
        });
        (lexed, tokens)
    }
}
