//! The few source lines that are shown with a finding.

use std::ops::Range;

use warplens_driver::Place;

const MOST_LINES: usize = 8;
/// Generated code can be one huge line.
const MOST_BYTES_BEFORE: usize = 120;
const MOST_BYTES: usize = 1000;

pub struct Excerpt {
    /// With blanks for control characters, so that offsets still hold.
    pub text: String,
    /// Where `text` begins in the file.
    pub offset: usize,
}

impl Excerpt {
    pub fn around(place: &Place) -> Self {
        let (document, range) = (place.document(), place.range());
        let all = document.text();
        let first = document.line_of(range.start);
        let last = document.line_of(range.end.saturating_sub(1).max(range.start));
        let start = document.line_range(first).start;
        let start =
            all.ceil_char_boundary(start.max(range.start.saturating_sub(MOST_BYTES_BEFORE)));
        let end = document.line_range(last.min(first + MOST_LINES - 1)).end;
        let end = all.floor_char_boundary(end.min(start + MOST_BYTES));
        let mut text = String::new();
        for c in all[start..end.max(start)].chars() {
            match c.is_control() && !matches!(c, '\n' | '\t') {
                true => text.extend(std::iter::repeat_n(' ', c.len_utf8())),
                false => text.push(c),
            }
        }
        Self {
            text,
            offset: start,
        }
    }

    /// The part of `text` that a range of the file covers.
    pub fn clip(&self, range: Range<usize>) -> Range<usize> {
        let inside = |at: usize| at.saturating_sub(self.offset).min(self.text.len());
        inside(range.start)..inside(range.end)
    }
}
