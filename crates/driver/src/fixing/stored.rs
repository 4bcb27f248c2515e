//! Edits a file's bytes by places in its decoded text, so that all else stays as it was.

use std::ops::Range;

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// `edits` are ranges of what [`decode`](warplens_preprocess::decode) makes of `bytes`, in order.
pub(super) fn apply(bytes: &[u8], edits: &[(Range<usize>, &str)]) -> Vec<u8> {
    let encoding = Encoding::of(bytes);
    let characters = encoding.characters(bytes);
    let has = |wanted| characters.iter().any(|&(c, _)| c == wanted);
    let newline = if has('\r') && !has('\n') { "\r" } else { "\n" };
    let mut characters = characters.into_iter();
    let (mut decoded, mut stored) = (0, encoding.mark_length(bytes));
    let mut advance_to = |offset: usize| {
        while decoded < offset
            && let Some((c, length)) = characters.next()
        {
            (decoded, stored) = (decoded + c.len_utf8(), stored + length);
        }
        stored
    };
    let (mut edited, mut copied) = (Vec::new(), 0);
    for (range, text) in edits {
        edited.extend(&bytes[copied..advance_to(range.start)]);
        edited.extend(encoding.encode(&text.replace('\n', newline)));
        copied = advance_to(range.end);
    }
    edited.extend(&bytes[copied..]);
    edited
}

#[derive(Clone, Copy)]
enum Encoding {
    /// Or any other in which ASCII is itself.
    Utf8,
    Utf16 {
        is_big_endian: bool,
    },
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] => Self::Utf16 {
                is_big_endian: false,
            },
            [0xfe, 0xff, ..] => Self::Utf16 {
                is_big_endian: true,
            },
            _ => Self::Utf8,
        }
    }

    fn mark_length(self, bytes: &[u8]) -> usize {
        match self {
            Self::Utf8 if bytes.starts_with(UTF8_MARK) => UTF8_MARK.len(),
            Self::Utf8 => 0,
            Self::Utf16 { .. } => 2,
        }
    }

    /// Each decoded character, with the number of bytes that stand for it.
    fn characters(self, bytes: &[u8]) -> Vec<(char, usize)> {
        let bytes = &bytes[self.mark_length(bytes)..];
        let Self::Utf16 { is_big_endian } = self else {
            let chunks = bytes.utf8_chunks().flat_map(|chunk| {
                let invalid = Some((char::REPLACEMENT_CHARACTER, chunk.invalid().len()));
                let valid = chunk.valid().chars().map(|c| (c, c.len_utf8()));
                valid.chain(invalid.filter(|(_, length)| *length > 0))
            });
            return chunks.collect();
        };
        let units = bytes.as_chunks().0.iter().map(|&pair| match is_big_endian {
            true => u16::from_be_bytes(pair),
            false => u16::from_le_bytes(pair),
        });
        let characters =
            char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
        characters.map(|c| (c, 2 * c.len_utf16())).collect()
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16 {
                is_big_endian: true,
            } => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf16 { .. } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}
