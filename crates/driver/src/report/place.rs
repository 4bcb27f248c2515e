//! Places as people count them: files, lines and columns.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A source file's decoded text, indexed by line.
pub struct Document {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
}

/// A range of a source file. Prints as `file:line:column`.
#[derive(Clone)]
pub struct Place {
    document: Arc<Document>,
    range: Range<usize>,
}

/// Both numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line of the file as it is stored.
    pub line: usize,
    /// Counted in characters.
    pub column: usize,
}

impl Document {
    /// Indexes `text`, whose lines may end in LF, CRLF or CR.
    pub fn new(path: PathBuf, text: String) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let starts = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        Self {
            line_starts: std::iter::once(0).chain(starts).collect(),
            path,
            text,
        }
    }

    /// Spelled as given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All of the text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of the line that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, without its ending. A line past the last is empty.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start_of = |index| self.line_starts.get(index).copied();
        let start = start_of(line.saturating_sub(1)).unwrap_or(self.text.len());
        let end = start_of(line).unwrap_or(self.text.len());
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    /// The text of a line, without its ending.
    pub fn line(&self, line: usize) -> &str {
        &self.text[self.line_range(line)]
    }

    /// The line's text up to a byte.
    pub fn line_before(&self, offset: usize) -> &str {
        &self.text[self.line_starts[self.line_of(offset) - 1]..offset]
    }

    fn position(&self, offset: usize) -> Position {
        Position {
            line: self.line_of(offset),
            column: self.line_before(offset).chars().count() + 1,
        }
    }

    /// The line ending that an edit at a byte should use. The last line may have none.
    pub(crate) fn newline_at(&self, offset: usize) -> &'static str {
        let line = self.line_of(offset).min(self.line_starts.len() - 1);
        match self.text[self.line_range(line).end..].starts_with("\r\n") {
            true => "\r\n",
            false => "\n",
        }
    }
}

impl Place {
    pub(crate) fn new(document: Arc<Document>, range: Range<usize>) -> Self {
        let start = document.text.floor_char_boundary(range.start);
        let end = document.text.ceil_char_boundary(range.end).max(start);
        let range = start..end;
        Self { document, range }
    }

    /// Another range of the same file.
    pub(crate) fn with_range(&self, range: Range<usize>) -> Self {
        Self::new(self.document.clone(), range)
    }

    /// The file that this lies in.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Spelled as given.
    pub fn path(&self) -> &Path {
        &self.document.path
    }

    /// Bytes of the document's text.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The first character.
    pub fn start(&self) -> Position {
        self.document.position(self.range.start)
    }

    /// Just after the last character.
    pub fn end(&self) -> Position {
        self.document.position(self.range.end)
    }

    /// The order of output.
    pub(crate) fn sort_key(&self) -> (&Path, usize, usize) {
        (self.path(), self.range.start, self.range.end)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Position { line, column } = self.start();
        write!(f, "{}:{line}:{column}", self.path().display())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_under_every_line_ending() {
        let document = Document::new("a.cu".into(), "a\r\nb\ré😀c\n".into());
        let position = document.position(document.text().find('c').unwrap());
        assert_eq!(position, Position { line: 3, column: 3 });
        assert_eq!(
            [1, 2, 3, 4, 9].map(|n| document.line(n)),
            ["a", "b", "é😀c", "", ""]
        );
        assert_eq!(document.newline_at(0), "\r\n");
    }
}
