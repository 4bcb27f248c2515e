//! Fixes that are written as whole lines around the user's text.

use warplens_diagnostic::Code;
use warplens_preprocess::Language;
use warplens_target::TargetSet;

use super::{Edit, Fix, Place, silence};

/// Wraps `statement` in an `#if`. The other branch traps, so that work is never skipped silently.
pub(super) fn guard(
    statement: &Place,
    condition: &str,
    failing: TargetSet,
    language: Language,
) -> Fix {
    let document = statement.document();
    let (newline, indent) = (document.newline(), indentation(statement));
    let start = statement.range().start;
    let before = document.line_before(start);
    let opening = match before.trim().is_empty() {
        true => insert(
            statement,
            start - before.len(),
            format!("#if {condition}{newline}"),
        ),
        false => insert(
            statement,
            start,
            format!("{newline}#if {condition}{newline}{indent}"),
        ),
    };

    // nvcc knows only the first way to trap, and Clang without CUDA's headers only the second.
    let (cuda, clang) = (
        format!("{indent}__trap();"),
        format!("{indent}__builtin_trap();"),
    );
    let otherwise = if language != Language::Cuda || !failing.intersects(TargetSet::nvidia()) {
        vec!["#else", &clang]
    } else if failing.intersects(TargetSet::amd()) {
        vec!["#elif defined(__AMDGCN__)", &clang, "#else", &cuda]
    } else {
        vec!["#else", &cuda]
    };
    let lines = format!("{newline}{}{newline}#endif", otherwise.join(newline));
    let mut end = statement.range().end;
    // A statement that a macro writes may leave its semicolon to the caller.
    if document.text()[end..].starts_with(';') {
        end += 1;
    }
    let line_end = document.line_range(document.line_of(end)).end.max(end);
    let rest = document.text()[end..line_end].trim();
    let closing = match rest.is_empty() || rest.starts_with("//") {
        true => insert(statement, line_end, lines),
        false => insert(statement, end, format!("{lines}{newline}{indent}")),
    };
    Fix {
        title: format!("Guard with `#if {condition}`"),
        edits: vec![opening, closing],
        silences: false,
    }
}

pub(super) fn silence(place: &Place, code: Code) -> Option<Fix> {
    let document = place.document();
    let line = document.line_range(document.line_of(place.range().start));
    let (indent, comment) = (indentation(place), silence::comment(code));
    let text = format!("{indent}{comment}{}", document.newline());
    silence::is_possible(code).then(|| Fix {
        title: format!("Silence this `{}` finding", code.name()),
        edits: vec![insert(place, line.start, text)],
        silences: true,
    })
}

fn insert(file: &Place, offset: usize, text: String) -> Edit {
    let place = file.with_range(offset..offset);
    Edit { place, text }
}

fn indentation(place: &Place) -> &str {
    let before = place.document().line_before(place.range().start);
    &before[..before.len() - before.trim_start().len()]
}
