//! Where the places of an earlier text are after edits.
//!
//! An analysis that outlives an edit has old spans in what it keeps, and gets new ones with the text
//! that it reads again. To keep the two apart, new spans in edited files are *marked*: they start far
//! behind the end of any file, and further with each edit.

use crate::{FileId, Span, limits};

/// The edits since some time, in order.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Moves {
    hunks: Vec<Hunk>,
    /// Theirs, each once.
    files: Vec<FileId>,
    /// What a mark adds, beyond the largest file.
    distance: u32,
    longest_file: u32,
}

/// Bytes that were replaced.
#[derive(Clone, Copy, PartialEq, Debug)]
struct Hunk {
    file: FileId,
    start: u32,
    old_end: u32,
    new_end: u32,
}

const UNMARKED_END: u32 = 4 * limits::FILE_BYTES as u32;

impl Moves {
    /// False once marks are used up.
    pub fn add(&mut self, file: FileId, old: &str, new: &str) -> bool {
        self.hunks
            .push(Hunk::between(file, old.as_bytes(), new.as_bytes()));
        if !self.is_edited(file) {
            self.files.push(file);
        }
        self.distance += self.longest_file + 1;
        self.longest_file = self
            .longest_file
            .max(new.len().min(UNMARKED_END as usize) as u32);
        self.distance < 4 * UNMARKED_END && self.longest_file < UNMARKED_END
    }

    pub fn count(&self) -> usize {
        self.hunks.len()
    }

    #[inline]
    pub(crate) fn is_edited(&self, file: FileId) -> bool {
        self.files.contains(&file)
    }

    /// A span of today's text, marked.
    pub fn mark(&self, span: Span) -> Span {
        let offset = UNMARKED_END + self.distance;
        match self.is_edited(span.file) {
            true => Span {
                start: span.start + offset,
                end: span.end + offset,
                ..span
            },
            false => span,
        }
    }

    /// Where an old or marked span is in today's text, unless it has been edited away.
    pub fn today(&self, span: Span) -> Option<Span> {
        if span.start < UNMARKED_END {
            let mut hunks = self.hunks.iter().filter(|hunk| hunk.file == span.file);
            return hunks
                .try_fold(span, |span, hunk| hunk.moved(span))
                .filter(|_| span.end < UNMARKED_END);
        }
        let start = span.start.checked_sub(UNMARKED_END + self.distance)?;
        let end = start + (span.end - span.start);
        Some(Span { start, end, ..span })
    }
}

impl Hunk {
    fn between(file: FileId, old: &[u8], new: &[u8]) -> Hunk {
        let prefix = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        // A new line often starts as the next does, and must not take that line's start.
        let line = old[..prefix]
            .iter()
            .rposition(|&it| it == b'\n')
            .map_or(0, |at| at + 1);
        let ends = old[line..].iter().rev().zip(new[line..].iter().rev());
        let suffix = ends.take_while(|(a, b)| a == b).count();
        let (old_end, new_end) = (old.len() - suffix, new.len() - suffix);
        Hunk {
            file,
            start: prefix.min(old_end).min(new_end) as u32,
            old_end: old_end as u32,
            new_end: new_end as u32,
        }
    }

    fn moved(self, span: Span) -> Option<Span> {
        let shifted = |offset: u32| offset - self.old_end + self.new_end;
        let (start, end) = match span {
            _ if span.start >= self.old_end => (shifted(span.start), shifted(span.end)),
            _ if span.end <= self.start => (span.start, span.end),
            _ if span.start < self.start && span.end > self.old_end => {
                (span.start, shifted(span.end))
            }
            _ => return None,
        };
        Some(Span { start, end, ..span })
    }
}
