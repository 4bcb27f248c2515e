//! The registers, labels and variables that asm names.
//!
//! One statement may use what another declares, so a name counts as declared if any string of the
//! unit declares one like it. A name that none does is reason for doubt, and no proof.

use rustc_hash::FxHashSet;
use warplens_preprocess::{TokenKind, literal};
use warplens_ptx::{Certainty, Flaw, Instruction, Opcode};

use super::template::UNKNOWN_CONSTANT;
use crate::context::Context;

/// Words that PTX itself gives a meaning among operands.
const PREDEFINED: [&str; 4] = ["_", "WARP_SZ", "generic", UNKNOWN_CONSTANT];

/// The stems of the names that some text declares.
#[derive(Default)]
pub(super) struct DeclaredNames(FxHashSet<String>);

impl DeclaredNames {
    pub(super) fn of_text(text: &str) -> Self {
        let mut names = Self::default();
        names.add(text);
        names
    }

    fn of_unit(context: &Context) -> Self {
        let mut names = Self::default();
        let strings = context
            .unit
            .tokens()
            .split(|token| token.kind != TokenKind::String);
        for pieces in strings.filter(|pieces| !pieces.is_empty()) {
            let pieces = pieces
                .iter()
                .map(|it| literal::quoted(it.text.as_str()).text());
            names.add(&pieces.collect::<String>());
        }
        let program = context.program;
        let globals = program.globals.iter().map(|global| global.name.as_str());
        let functions = program
            .functions
            .iter()
            .filter(|it| !it.is_absent)
            .map(|it| it.asm_label.unwrap_or(it.name.as_str()));
        names
            .0
            .extend(globals.chain(functions).map(|name| stem(name).to_owned()));
        names
    }

    fn add(&mut self, text: &str) {
        for statement in text.split(';') {
            let mut is_declaration = false;
            for (start, word) in words(statement) {
                let after = statement[start + word.len()..].trim_start();
                let is_label = after.starts_with(':') && !after.starts_with("::");
                // A directive's dot follows no word, as a modifier's does.
                is_declaration |= statement[..start]
                    .strip_suffix('.')
                    .is_some_and(|before| !before.ends_with(is_in_word));
                if is_declaration || is_label {
                    self.0.insert(stem(word).to_owned());
                }
            }
        }
    }

    /// The first name in `instruction` that neither this statement nor the unit declares.
    pub(super) fn find_undeclared(
        &self,
        context: &Context,
        instruction: &Instruction,
    ) -> Option<Flaw> {
        let is_known = |word: &str| {
            let name = stem(word);
            name.is_empty()
                || PREDEFINED.contains(&name)
                // Every mangled name starts so.
                || word.starts_with("_Z")
                || self.0.contains(name)
                || word.starts_with('%') && Opcode::names().any(|known| stem(known) == name)
                || context.asm_names.get_or_init(|| Self::of_unit(context).0).contains(name)
        };
        let mut pieces = instruction.guard.iter().chain(&instruction.operands);
        pieces.find_map(|piece| {
            let code = piece.text.split("//").next()?.split("/*").next()?;
            let is_name = |&(start, _): &(usize, &str)| !code[..start].ends_with('.');
            let (start, word) = words(code)
                .filter(is_name)
                .find(|(_, word)| !is_known(word))?;
            Some(Flaw {
                certainty: Certainty::Unjudged,
                range: piece.start + start..piece.start + start + word.len(),
                message: format!("`{word}` is neither declared nor a known special register"),
                correction: None,
            })
        })
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '%' | '=')
}

/// Each word, with its offset.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text
        .split(|c| !is_in_word(c))
        .filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// A name without percent signs and what follows its letters: `r` for `%%r12`, and nothing for `%0`.
fn stem(name: &str) -> &str {
    let name = name.trim_start_matches('%');
    let end = name.find(|c: char| !c.is_ascii_alphabetic() && !matches!(c, '_' | '$'));
    &name[..end.unwrap_or(name.len())]
}
