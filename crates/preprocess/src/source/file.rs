//! One file's text, and what is derived from it on demand.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::directive::LexedFile;
use crate::{FileId, Span, Symbol, Token};

pub struct SourceFile {
    id: FileId,
    path: Arc<Path>,
    text: Cow<'static, str>,
    lexed: OnceLock<LexedFile>,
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
        &self.lexed().tokens
    }

    /// Every comment with its delimiters, in order.
    pub fn comments(&self) -> &[Span] {
        &self.lexed().comments
    }

    /// The name, the operands and the span of every directive, in order.
    pub fn directives(&self) -> impl Iterator<Item = (Symbol, &[Token], Span)> {
        let lexed = self.lexed();
        lexed.directives.iter().map(|directive| {
            (
                directive.name,
                lexed.operands(directive),
                lexed.span(directive),
            )
        })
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

    pub(crate) fn lexed(&self) -> &LexedFile {
        self.lexed
            .get_or_init(|| LexedFile::new(&self.text, self.id))
    }
}
