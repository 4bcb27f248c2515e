//! An analysis in the protocol's terms: diagnostics, quick fixes and notes on kernels.

use std::collections::HashMap;

use lsp_types::{
    self as lsp, CodeAction, CodeActionKind, CodeLens, Command, DiagnosticRelatedInformation,
    DiagnosticSeverity, InlayHint, InlayHintLabel, Location, NumberOrString, Range, TextEdit, Uri,
    WorkspaceEdit,
};
use serde_json::json;
use warplens_driver::{Code, Diagnostic, Fix, Place, Report, Severity, Verdict, Verdicts, paths};
use warplens_target::Requirement;

use crate::buffer::{Buffer, position, range, range_of};
use crate::protocol::SHOW_PTX;

const MOST_SHOWN: usize = 100;

/// Half-typed code causes these kinds in numbers, and the first few say it all.
fn most_shown(code: Code) -> usize {
    match code {
        Code::Syntax => 1,
        Code::Undetermined | Code::InvalidCode => 3,
        _ => MOST_SHOWN,
    }
}

pub fn diagnostics(buffer: &Buffer) -> Vec<lsp::Diagnostic> {
    match buffer.analysis.as_ref().map(|analysis| &analysis.report) {
        Some(Err(problem)) => vec![lsp::Diagnostic {
            severity: Some(DiagnosticSeverity::ERROR),
            source: Some("warplens".into()),
            message: format!("this file was not checked: {problem}"),
            ..Default::default()
        }],
        _ => shown(buffer).into_iter().map(|(_, it)| it).collect(),
    }
}

/// The fixes of the findings that touch the lines of `wanted`.
pub fn quick_fixes(buffer: &Buffer, wanted: Range) -> Vec<CodeAction> {
    let mut actions = Vec::new();
    for (found, published) in shown(buffer) {
        if !shares_a_line(published.range, wanted) {
            continue;
        }
        actions.extend(
            found
                .fixes
                .iter()
                .enumerate()
                .map(|(rank, fix)| CodeAction {
                    title: fix.title.clone(),
                    kind: Some(CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![published.clone()]),
                    edit: Some(workspace_edit(buffer, fix)),
                    is_preferred: Some(rank == 0 && !fix.silences),
                    ..Default::default()
                }),
        );
    }
    actions
}

/// Editors without code lenses reach the command this way, on a kernel's first line.
pub fn show_ptx_action(buffer: &Buffer, wanted: Range) -> Option<CodeAction> {
    let mut kernels = kernels(buffer).into_iter();
    kernels.find(|(place, _)| shares_a_line(range_of(place), wanted))?;
    let command = show_ptx(buffer);
    Some(CodeAction {
        title: command.title.clone(),
        kind: Some(CodeActionKind::SOURCE),
        command: Some(command),
        ..Default::default()
    })
}

pub fn code_lenses(buffer: &Buffer) -> Vec<CodeLens> {
    let lens = |(place, _)| CodeLens {
        range: range_of(place),
        command: Some(show_ptx(buffer)),
        data: None,
    };
    kernels(buffer).into_iter().map(lens).collect()
}

pub fn inlay_hints(buffer: &Buffer, wanted: Range) -> Vec<InlayHint> {
    let hint = |(place, verdicts): (&Place, Verdicts)| {
        let document = place.document();
        let line = document.line_range(place.start().line);
        let spelled = |verdict| verdicts.spell(verdict);
        let mut label = format!("builds for {}", spelled(Verdict::Ok));
        if !verdicts.with(Verdict::Undetermined).is_empty() {
            label += &format!("; undetermined for {}", spelled(Verdict::Undetermined));
        }
        InlayHint {
            position: position(document, line.end),
            label: InlayHintLabel::String(label),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        }
    };
    let kernels = kernels(buffer).into_iter();
    let visible = kernels.filter(|(place, _)| shares_a_line(range_of(place), wanted));
    visible.map(hint).collect()
}

/// What the finding that starts at a byte of the buffer requires.
pub fn requirement_at(buffer: &Buffer, offset: usize) -> Option<&Requirement> {
    let mut found = report(buffer)?.diagnostics.iter();
    let here = found.find(|it| it.place.range().start == offset && buffer.holds(&it.place));
    here?.requires.as_ref()
}

fn report(buffer: &Buffer) -> Option<&Report> {
    buffer.analysis.as_ref()?.report.as_ref().ok()
}

fn shares_a_line(a: Range, b: Range) -> bool {
    a.start.line <= b.end.line && b.start.line <= a.end.line
}

fn show_ptx(buffer: &Buffer) -> Command {
    Command::new(
        "Show PTX".into(),
        SHOW_PTX.into(),
        Some(vec![json!(buffer.uri)]),
    )
}

/// The buffer's kernels. A template has the worst verdicts of its instantiations.
fn kernels(buffer: &Buffer) -> Vec<(&Place, Verdicts)> {
    let units = report(buffer).into_iter().flat_map(|report| &report.units);
    let all = units.flat_map(|unit| &unit.kernels);
    let mut own: Vec<_> = all.filter(|kernel| buffer.holds(&kernel.place)).collect();
    own.sort_by_key(|kernel| kernel.place.range().start);
    let at_one_place = own.chunk_by(|a, b| a.place.range().start == b.place.range().start);
    let combined = at_one_place.map(|kernels| {
        let verdicts = kernels.iter().map(|kernel| kernel.verdicts);
        (
            &kernels[0].place,
            verdicts.fold(Verdicts::default(), Verdicts::combined),
        )
    });
    combined.collect()
}

fn shown(buffer: &Buffer) -> Vec<(&Diagnostic, lsp::Diagnostic)> {
    let Some(report) = report(buffer) else {
        return Vec::new();
    };
    let is_unit = report.units.iter().any(|unit| unit.path == buffer.path());
    let mut counts: HashMap<Code, usize> = HashMap::new();
    let placed = report.diagnostics.iter().filter_map(|found| {
        let range = anchor(buffer, found, is_unit)?;
        let count = counts.entry(found.code).or_default();
        *count += 1;
        (*count <= most_shown(found.code)).then(|| (found, published(buffer, found, range)))
    });
    placed.take(MOST_SHOWN).collect()
}

/// Where a finding shows in this buffer: at its own place, else at the nearest call that leads
/// there. In a unit, any other shows at the `#include` of its file, or on the first line.
fn anchor(buffer: &Buffer, found: &Diagnostic, is_unit: bool) -> Option<Range> {
    let mut places = std::iter::once(&found.place).chain(found.via.iter().map(|it| &it.place));
    if let Some(place) = places.find(|place| buffer.holds(place)) {
        return Some(range_of(place));
    }
    let name = found.place.path().file_name()?.to_string_lossy();
    let includes_it = |line: &str| line.trim_start().starts_with('#') && line.contains(&*name);
    let index = buffer.document.text().lines().position(includes_it);
    let line = buffer.document.line_range(index.unwrap_or(0) + 1);
    is_unit.then(|| range(&buffer.document, line))
}

fn published(buffer: &Buffer, found: &Diagnostic, range: Range) -> lsp::Diagnostic {
    let related = |place: &Place, message: &str| {
        Some(DiagnosticRelatedInformation {
            location: Location::new(uri_of(buffer, place)?, range_of(place)),
            message: message.to_owned(),
        })
    };
    let mut lines = vec![found.message.clone(), found.effect_in_full()];
    lines.extend(found.help.iter().map(|help| format!("help: {help}")));
    let mut information = Vec::new();
    if !buffer.holds(&found.place) {
        lines[0] = format!("in {}: {}", found.place, found.message);
        information.extend(related(&found.place, &found.message));
    }
    let notes = found.labels.iter().chain(&found.via);
    information.extend(notes.filter_map(|note| related(&note.place, &note.message)));
    lsp::Diagnostic {
        range,
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(found.code.name().into())),
        source: Some("warplens".into()),
        message: lines.join("\n"),
        related_information: Some(information),
        ..Default::default()
    }
}

#[expect(
    clippy::mutable_key_type,
    reason = "the protocol's type; a URI never changes"
)]
fn workspace_edit(buffer: &Buffer, fix: &Fix) -> WorkspaceEdit {
    let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
    for edit in &fix.edits {
        if let Some(uri) = uri_of(buffer, &edit.place) {
            let edit = TextEdit::new(range_of(&edit.place), edit.text.clone());
            changes.entry(uri).or_default().push(edit);
        }
    }
    WorkspaceEdit::new(changes)
}

fn uri_of(buffer: &Buffer, place: &Place) -> Option<Uri> {
    if buffer.holds(place) {
        return Some(buffer.uri.clone());
    }
    paths::uri(&std::path::absolute(place.path()).ok()?)
        .parse()
        .ok()
}
