//! An open file, and positions in the protocol's UTF-16 units.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, TextDocumentContentChangeEvent, TextDocumentItem, Uri};
use warplens_driver::{Document, Place, paths};

use crate::engine::Analysis;

pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub document: Document,
    /// By [`paths::identity`].
    pub identity: PathBuf,
    /// What the editor takes it for, whatever its extension.
    pub is_cuda: bool,
    /// The last analysis that finished.
    pub analysis: Option<Analysis>,
    /// Whether anything that `analysis` was made from has changed since.
    pub is_stale: bool,
}

impl Buffer {
    pub fn new(item: TextDocumentItem) -> Self {
        // A buffer that was never saved gets a name that no file has.
        let unsaved = || format!("<{}>", item.uri.as_str().replace('/', "_")).into();
        let path = paths::from_uri(item.uri.as_str()).unwrap_or_else(unsaved);
        Self {
            identity: paths::identity(&path),
            document: Document::new(path, without_byte_order_mark(item.text)),
            is_cuda: item.language_id.starts_with("cuda"),
            uri: item.uri,
            version: item.version,
            analysis: None,
            is_stale: true,
        }
    }

    pub fn path(&self) -> &Path {
        self.document.path()
    }

    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let text = match change.range {
            Some(range) => {
                let (start, end) = (self.offset(range.start), self.offset(range.end));
                let old = self.document.text();
                [&old[..start], &change.text, &old[end.max(start)..]].concat()
            }
            None => without_byte_order_mark(change.text),
        };
        self.document = Document::new(self.path().to_owned(), text);
    }

    /// A position past the end of its line means the end of that line.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.document.line_range(position.line as usize + 1);
        let mut units = 0;
        let is_past = |(_, c): &(usize, char)| {
            units += c.len_utf16();
            units > position.character as usize
        };
        let found = self.document.text()[line.clone()]
            .char_indices()
            .find(is_past);
        found.map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn holds(&self, place: &Place) -> bool {
        place.path() == self.path() || paths::identity(place.path()) == self.identity
    }
}

/// A blank takes its place, so that the editor's columns still hold.
fn without_byte_order_mark(text: String) -> String {
    match text.strip_prefix('\u{feff}') {
        Some(rest) => format!(" {rest}"),
        None => text,
    }
}

pub fn position(document: &Document, offset: usize) -> Position {
    let character = document.line_before(offset).encode_utf16().count();
    Position::new(document.line_of(offset) as u32 - 1, character as u32)
}

pub fn range(document: &Document, bytes: std::ops::Range<usize>) -> Range {
    Range::new(
        position(document, bytes.start),
        position(document, bytes.end),
    )
}

pub fn range_of(place: &Place) -> Range {
    range(place.document(), place.range())
}
