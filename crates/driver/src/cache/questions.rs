//! The questions of an entry. There are thousands, so they are decoded one by one as they are asked.

use std::ffi::OsStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum StoredAnswer {
    Exists(bool),
    Folder(bool),
    /// An index into the entry's texts.
    Found(Option<u32>),
}

/// Its path starts with `shared` bytes of the one before.
#[derive(Serialize, Deserialize)]
struct Question<'a> {
    shared: usize,
    rest: &'a str,
    answer: StoredAnswer,
}

/// Nothing if a path is no text, or an answer is missing.
pub(super) fn write<'a>(
    questions: impl Iterator<Item = (&'a OsStr, Option<StoredAnswer>)>,
) -> Option<Vec<u8>> {
    let (mut bytes, mut last) = (Vec::new(), "");
    for (path, answer) in questions {
        let path = path.to_str()?;
        let pairs = path.bytes().zip(last.bytes());
        let shared = path.floor_char_boundary(pairs.take_while(|(a, b)| a == b).count());
        let question = Question {
            shared,
            rest: &path[shared..],
            answer: answer?,
        };
        bytes = postcard::to_extend(&question, bytes).ok()?;
        last = path;
    }
    Some(bytes)
}

/// Stops at the first question for which `ask` gives nothing.
pub(super) fn read(
    mut bytes: &[u8],
    mut ask: impl FnMut(&str, StoredAnswer) -> Option<()>,
) -> Option<()> {
    let mut path = String::new();
    while !bytes.is_empty() {
        let question: Question;
        (question, bytes) = postcard::take_from_bytes(bytes).ok()?;
        path.is_char_boundary(question.shared)
            .then(|| path.truncate(question.shared))?;
        path.push_str(question.rest);
        ask(&path, question.answer)?;
    }
    Some(())
}
