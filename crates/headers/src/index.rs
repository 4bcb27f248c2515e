//! The tables that the build script makes, and the search by name.

use warplens_preprocess::{BuiltinHeader, BuiltinHeaders, HeaderId, Language};

use crate::rows::{
    Circumstances, DeclarationRow, Entry, HeaderRow, NameRow, NamespaceRow, Slice, first_bucket,
};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/text.txt"));

pub fn text(slice: Slice) -> &'static str {
    &TEXT[slice.range()]
}

/// Everything that is known under a name.
pub fn entries(name: &str) -> &'static [Entry] {
    let mut bucket = first_bucket(name, BUCKETS.len());
    // A bucket holds the index of a name plus one, or zero.
    while let Some(index) = BUCKETS[bucket].checked_sub(1) {
        let NameRow(spelling, entries) = NAMES[usize::from(index)];
        if &TEXT.as_bytes()[spelling.range()] == name.as_bytes() {
            return &ENTRIES[entries.range()];
        }
        bucket = (bucket + 1) % BUCKETS.len();
    }
    &[]
}

/// The built-in headers, as the preprocessor sees them: `Sources::new(Disk, &Builtins)`.
pub struct Builtins;

impl BuiltinHeaders for Builtins {
    fn find(&self, name: &str) -> Option<HeaderId> {
        // CUDA 13 keeps the C++ libraries in this folder.
        entries(name.strip_prefix("cccl/").unwrap_or(name))
            .iter()
            .find_map(|entry| match *entry {
                Entry::Header(id) => Some(HeaderId(id)),
                _ => None,
            })
    }

    fn header(&self, id: HeaderId) -> BuiltinHeader<'_> {
        let row = &HEADERS[usize::from(id.0)];
        BuiltinHeader {
            name: text(row.name),
            textual: row.textual,
            includes: &INCLUDES[row.includes.range()],
        }
    }

    fn text(&self, id: HeaderId) -> &str {
        text(HEADERS[usize::from(id.0)].text)
    }

    fn implicit(&self, language: Language) -> &[HeaderId] {
        match language {
            Language::Cuda => &IMPLICIT_IN_CUDA,
            Language::Hip => &IMPLICIT_IN_HIP,
            Language::C => &IMPLICIT_IN_C,
        }
    }

    fn definitions(&self, name: &str, report: &mut dyn FnMut(HeaderId, &str, &str)) {
        for entry in entries(name) {
            if let Entry::Macro(header, definition) = *entry {
                let text = text(definition);
                let (definition, requirement) = text.split_once('\n').unwrap_or((text, ""));
                report(HeaderId(header), definition, requirement);
            }
        }
    }
}
