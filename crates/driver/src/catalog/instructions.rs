//! Entries for the PTX tables.

use std::ops::Range;

use warplens_ptx::{Opcode, judge, read};

use super::{Entry, Kind};

pub(super) fn all() -> impl Iterator<Item = Entry> {
    Opcode::all().flat_map(forms)
}

fn forms(opcode: &'static Opcode) -> impl Iterator<Item = Entry> {
    opcode.entries().into_iter().map(|form| Entry {
        ptx: vec![opcode.name.into()],
        note: Some(opcode.about.into()),
        ..Entry::new(Kind::Ptx, opcode.name.into(), form.syntax, form.requirement)
    })
}

/// The forms of an opcode, a family such as `wgmma`, a special register or a whole instruction.
/// With them comes the name as [`matches`] takes it.
pub(super) fn named(name: &str) -> (Vec<Entry>, Option<String>) {
    let mnemonic = name.split_whitespace().next().unwrap_or_default();
    let mnemonic = mnemonic.trim_end_matches(';');
    let register = format!("%{}", mnemonic.trim_start_matches('%'));
    for query in [mnemonic, &register] {
        let starts = |longer: &str, shorter| {
            let rest = longer.strip_prefix(shorter);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let own = Opcode::names()
            .filter(|opcode| starts(query, *opcode))
            .last();
        let opcodes: Vec<_> = match own {
            Some(opcode) => vec![opcode],
            None => Opcode::names().filter(|it| starts(it, query)).collect(),
        };
        let all = opcodes.iter().filter_map(|opcode| Opcode::find(opcode));
        let mut entries: Vec<Entry> = all.flat_map(forms).collect();
        if let Some(modifiers) = own.and_then(|opcode| query.strip_prefix(opcode)) {
            entries = narrowed(entries, modifiers, name);
        }
        if !entries.is_empty() {
            return (entries, Some(query.to_owned()));
        }
    }
    (Vec::new(), None)
}

/// The one instruction that `text` is, or else the forms that mention all of `modifiers`.
fn narrowed(mut forms: Vec<Entry>, modifiers: &str, text: &str) -> Vec<Entry> {
    if !modifiers.is_empty()
        && let Some((_, exact)) = instruction_at(text, 0)
    {
        return exact;
    }
    let mentions = |form: &Entry, modifier: &str| {
        let is_separator = |c: char| !c.is_alphanumeric() && !"_:".contains(c);
        modifier.is_empty() || form.signature.split(is_separator).any(|it| it == modifier)
    };
    let has_all = |form: &Entry| modifiers.split('.').all(|it| mentions(form, it));
    if forms.iter().any(has_all) {
        forms.retain(has_all);
    }
    forms
}

/// The instruction of `text` that holds a byte, with what exactly that instruction needs. Nothing
/// if the tables have no form for it.
pub(super) fn instruction_at(text: &str, offset: usize) -> Option<(Range<usize>, Vec<Entry>)> {
    let instruction = read(text).find(|it| it.range.start <= offset && offset <= it.range.end)?;
    let judgement = judge(&instruction);
    let opcode = judgement.opcode?;
    let syntax = opcode.syntax(judgement.form?);
    let mnemonic = instruction.mnemonic();
    let builtins = warplens_db::Builtin::using_ptx(&mnemonic).into_iter();
    let builtins: Vec<_> = builtins
        .filter(|it| it.ptx() == [mnemonic.as_str()])
        .collect();
    let entry = Entry {
        intrinsics: builtins.iter().flat_map(|it| it.intrinsics()).collect(),
        ptx: vec![mnemonic.clone()],
        note: Some(opcode.about.into()),
        ..Entry::new(Kind::Ptx, mnemonic, syntax, judgement.requirement())
    };
    Some((instruction.range.clone(), vec![entry]))
}

/// Whether `instruction` has the opcode or register of `query`, and all of its modifiers.
pub(super) fn matches(instruction: &str, query: &str) -> bool {
    instruction.split(' ').any(|word| {
        let mut wanted = query.split('.');
        word.split('.').next() == wanted.next()
            && wanted.all(|modifier| word.split('.').any(|own| own == modifier))
    })
}
