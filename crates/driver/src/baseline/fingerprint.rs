//! What identifies a finding while the lines around it change.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use warplens_target::TargetSet;

use crate::{Place, Report};

/// A longer text is cut, and ends in a hash of the whole.
const MOST_TEXT_BYTES: usize = 120;
/// The search for the enclosing function gives up after this many lines.
const MOST_LINES_UP: usize = 2000;

/// The findings of one code about one name at one place.
pub(super) struct Occurrence<'r> {
    pub place: &'r Place,
    pub code: &'static str,
    pub name: &'r str,
    /// The source at the place, however it is laid out.
    pub text: String,
    /// A guess at the enclosing function, which tells equal texts apart.
    pub within: &'r str,
    pub targets: TargetSet,
    /// Indices into the report.
    pub diagnostics: Vec<usize>,
}

/// In the report's order.
pub(super) fn occurrences(report: &Report) -> Vec<Occurrence<'_>> {
    let mut by_key = BTreeMap::new();
    for (index, diagnostic) in report.diagnostics.iter().enumerate() {
        let (place, code) = (&diagnostic.place, diagnostic.code.name());
        let name = diagnostic.name.as_deref().unwrap_or_default();
        let new = || Occurrence {
            place,
            code,
            name,
            text: text_at(place),
            within: enclosing_name(place),
            targets: TargetSet::EMPTY,
            diagnostics: Vec::new(),
        };
        let occurrence = by_key
            .entry((place.sort_key(), code, name))
            .or_insert_with(new);
        occurrence.targets |= diagnostic.targets;
        occurrence.diagnostics.push(index);
    }
    by_key.into_values().collect()
}

/// For each diagnostic, a text that no other of its file has, and that outlasts moved lines.
pub fn fingerprints(report: &Report) -> Vec<String> {
    let mut all = vec![String::new(); report.diagnostics.len()];
    let mut counts = FxHashMap::default();
    for it in occurrences(report) {
        let file = it
            .place
            .path()
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let hash = hash(&[&file, it.code, it.name, it.within, &it.text].join("\n"));
        for index in it.diagnostics {
            let count: &mut usize = counts.entry((it.place.path(), hash)).or_default();
            *count += 1;
            all[index] = format!("{hash:016x}:{count}");
        }
    }
    all
}

/// FNV-1a, which unlike the standard library's is the same in every release.
fn hash(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

/// With a blank only where it parts two words.
fn text_at(place: &Place) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut text = String::new();
    for word in place.document().text()[place.range()].split_whitespace() {
        if text.ends_with(is_word) && word.starts_with(is_word) {
            text.push(' ');
        }
        text.push_str(word);
    }
    match text.len() > MOST_TEXT_BYTES {
        true => {
            let head = &text[..text.floor_char_boundary(MOST_TEXT_BYTES)];
            format!("{head}...{:016x}", hash(&text))
        }
        false => text,
    }
}

/// As `diff -p` finds it: in the nearest line above that starts with a word and has a bracket.
fn enclosing_name(place: &Place) -> &str {
    let document = place.document();
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let lines = (1..=document.line_of(place.range().start)).rev();
    let lines = lines.take(MOST_LINES_UP).map(|line| document.line(line));
    let mut names = lines
        .filter(|line| line.starts_with(is_word))
        .flat_map(|line| {
            let before_brackets = line.match_indices('(').map(|(at, _)| line[..at].trim_end());
            before_brackets.filter_map(|before| before.rsplit(|c| !is_word(c)).next())
        });
    let is_declared = |name: &&str| !name.is_empty() && !name.ends_with("__");
    names.find(is_declared).unwrap_or_default()
}
