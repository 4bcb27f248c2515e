//! Entries for the mnemonics of AMD assembly.

use super::{Entry, Kind};

const ENCODINGS: [&str; 4] = ["_e32", "_e64", "_dpp", "_sdwa"];

/// Each instruction once. Its encodings answer to [`named`].
pub(super) fn all() -> impl Iterator<Item = Entry> {
    let mnemonics = warplens_amdasm::mnemonics().into_iter();
    mnemonics
        .filter(|name| !ENCODINGS.iter().any(|it| name.ends_with(it)))
        .filter_map(named)
}

/// The entry of a mnemonic, or of a whole instruction.
pub(super) fn named(text: &str) -> Option<Entry> {
    let name = text.split_whitespace().next()?;
    let requires = warplens_amdasm::requirement_of(name)?;
    Some(Entry::new(
        Kind::AmdAssembly,
        name.into(),
        name.into(),
        requires,
    ))
}
