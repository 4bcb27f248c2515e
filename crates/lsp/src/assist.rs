//! Hover, completion and signature help, each judged for the targets of the file.

use std::collections::HashSet;

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemLabelDetails, CompletionItemTag,
    CompletionList, CompletionTextEdit, Documentation, Hover, HoverContents, MarkupContent,
    MarkupKind, ParameterInformation, ParameterLabel, Position, SignatureHelp,
    SignatureInformation, TextEdit,
};
use warplens_driver::catalog::{self, Entry};
use warplens_target::Selection;

use crate::buffer::{Buffer, range};
use crate::findings;

/// `warplens explain` shows all of them.
const MOST_GROUPS: usize = 8;

pub fn hover(buffer: &Buffer, selection: &Selection, at: Position) -> Option<Hover> {
    let (bytes, entries) = catalog::subject_at(buffer.document.text(), buffer.offset(at))?;
    let mut groups: Vec<Vec<&Entry>> = Vec::new();
    for entry in &entries {
        match groups
            .iter_mut()
            .find(|it| it[0].requires == entry.requires)
        {
            Some(group) => group.push(entry),
            None => groups.push(vec![entry]),
        }
    }
    // A finding on this very name tells which overload is meant.
    let meant = findings::requirement_at(buffer, bytes.start);
    groups.sort_by_key(|group| Some(&group[0].requires) != meant);
    let shown = groups.iter().take(MOST_GROUPS);
    let mut sections: Vec<_> = shown.map(|group| describe(group, selection)).collect();
    if groups.len() > MOST_GROUPS {
        sections.push(format!(
            "`warplens explain {}` shows more.",
            entries[0].name
        ));
    }
    Some(Hover {
        contents: HoverContents::Markup(markdown(sections.join("\n\n---\n\n"))),
        range: Some(range(&buffer.document, bytes)),
    })
}

pub fn completions(buffer: &Buffer, selection: &Selection, at: Position) -> CompletionList {
    let end = buffer.offset(at);
    let Some((start, mut entries)) = catalog::completions_at(buffer.document.text(), end) else {
        // The editor is to ask again when more has been typed.
        return CompletionList {
            is_incomplete: true,
            items: Vec::new(),
        };
    };
    // The other vendor's names are only noise.
    let has_vendor = |vendor| selection.targets().iter().any(|it| it.vendor() == vendor);
    entries.retain(|entry| {
        entry
            .requires
            .targets()
            .iter()
            .any(|it| has_vendor(it.vendor()))
    });
    // Of several overloads, the most widely available stands for the name.
    entries.sort_by_cached_key(|entry| std::cmp::Reverse(entry.targets(selection).len()));
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(entry.name.clone()));
    let replaced = range(&buffer.document, start..end);
    let item = |entry: &Entry| {
        let lack = lack(entry, selection);
        let works_nowhere = entry.targets(selection).is_empty();
        CompletionItem {
            label: entry.name.clone(),
            kind: Some(CompletionItemKind::FUNCTION),
            detail: Some(match &lack {
                Some(lack) => format!("{} ({lack})", entry.signature),
                None => entry.signature.clone(),
            }),
            sort_text: Some(format!("{}{}", u8::from(lack.is_some()), entry.name)),
            label_details: Some(CompletionItemLabelDetails {
                detail: None,
                description: lack,
            }),
            tags: works_nowhere.then(|| vec![CompletionItemTag::DEPRECATED]),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
                replaced,
                entry.name.clone(),
            ))),
            ..Default::default()
        }
    };
    CompletionList {
        is_incomplete: false,
        items: entries.iter().map(item).collect(),
    }
}

pub fn signature_help(
    buffer: &Buffer,
    selection: &Selection,
    at: Position,
) -> Option<SignatureHelp> {
    let (entries, argument) = catalog::call_at(buffer.document.text(), buffer.offset(at))?;
    let signature = |entry: &Entry| SignatureInformation {
        label: entry.signature.clone(),
        documentation: Some(Documentation::MarkupContent(markdown(availability(
            entry, selection,
        )))),
        parameters: Some(parameters(&entry.signature)),
        active_parameter: None,
    };
    let signatures: Vec<_> = entries.iter().map(signature).collect();
    let takes_it = |it: &SignatureInformation| it.parameters.iter().flatten().count() > argument;
    Some(SignatureHelp {
        active_signature: Some(signatures.iter().position(takes_it).unwrap_or(0) as u32),
        active_parameter: Some(argument as u32),
        signatures,
    })
}

/// The parts between the last brackets of a signature, which is ASCII.
fn parameters(signature: &str) -> Vec<ParameterInformation> {
    let mut found = Vec::new();
    let (mut depth, mut start) = (0, 0);
    for (at, c) in signature.char_indices() {
        depth += i32::from("(<".contains(c)) - i32::from(")>".contains(c));
        match (c, depth) {
            ('(', 1) => (found, start) = (Vec::new(), at + 1),
            (',', 1) | (')', 0) if start > 0 && !matches!(&signature[start..at], "" | "void") => {
                let from = at - signature[start..at].trim_start().len();
                found.push(ParameterInformation {
                    label: ParameterLabel::LabelOffsets([from as u32, at as u32]),
                    documentation: None,
                });
                start = at + 1;
            }
            _ => {}
        }
    }
    found
}

/// Overloads that share a requirement.
fn describe(group: &[&Entry], selection: &Selection) -> String {
    let signatures: Vec<_> = group.iter().map(|it| it.signature.as_str()).collect();
    let first = group[0];
    let mut text = format!("```cpp\n{}\n```\n\n", signatures.join("\n"));
    text += &availability(first, selection);
    let links = |of: fn(&Entry) -> &[String]| {
        let mut seen = HashSet::new();
        let all = group
            .iter()
            .flat_map(|entry| of(entry))
            .filter(|it| seen.insert(*it));
        all.map(|name| format!("`{name}`")).collect::<Vec<_>>()
    };
    for (label, names) in [
        ("Intrinsic", links(|it| &it.intrinsics)),
        ("PTX", links(|it| &it.ptx)),
    ] {
        if !names.is_empty() {
            text += &format!("\n\n{label}: {}", names.join(", "));
        }
    }
    text.extend(first.note.iter().map(|note| format!("\n\n{note}")));
    text
}

fn availability(entry: &Entry, selection: &Selection) -> String {
    let working = entry.targets(selection).spell_among(selection.targets());
    let lack = lack(entry, selection).map(|lack| format!("; **{lack}**"));
    let needs = match entry.requires.is_any() {
        true => String::new(),
        false => format!("Needs {}. ", entry.requires.describe()),
    };
    format!("{needs}Works on {working}{}.", lack.unwrap_or_default())
}

/// "not on sm_60, sm_61", if some target lacks it.
fn lack(entry: &Entry, selection: &Selection) -> Option<String> {
    let lacking = selection.targets() - entry.targets(selection);
    (!lacking.is_empty()).then(|| format!("not on {}", lacking.spell_among(selection.targets())))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent {
        kind: MarkupKind::Markdown,
        value,
    }
}
