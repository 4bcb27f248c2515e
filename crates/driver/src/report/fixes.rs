//! Turns the ways to mend a finding into edits of the user's text.

use warplens_diagnostic::{self as found, Code};
use warplens_preprocess::{Language, Sources, Span};
use warplens_target::TargetSet;

use super::guard::Guard;
use super::{Edit, Fix, Place, silence, written};

/// Words on a kernel that it can do without where a target lacks them.
const ANNOTATIONS: &[&str] = &[
    "__cluster_dims__",
    "__grid_constant__",
    "__launch_bounds__",
    "__maxnreg__",
];

pub(super) struct Mender<'a> {
    pub sources: &'a Sources,
    pub guard: Option<&'a Guard>,
    /// Nothing for a span in a built-in header.
    pub place_of: &'a mut dyn FnMut(Span) -> Option<Place>,
}

impl Mender<'_> {
    /// The fixes of a finding, and advice that says how to guard it.
    pub fn mend(&mut self, finding: &found::Diagnostic) -> (Vec<Fix>, Option<String>) {
        let mut fixes = Vec::new();
        let mut advice = None;
        let own = self.omissible(finding);
        let offered = finding.fixes.iter().filter(|_| own.is_none());
        for fix in offered {
            let guarded = match *fix {
                found::Fix::Guard {
                    statement,
                    is_for_host_too,
                } => self.guard_statement(statement, is_for_host_too),
                found::Fix::Omit { declaration } => self.omit("the whole macro call", declaration),
                found::Fix::Replace {
                    ref title,
                    ref edits,
                    is_safe,
                } => {
                    fixes.extend(self.replace(title, edits, is_safe));
                    continue;
                }
            };
            if let Some((fix, words)) = guarded {
                fixes.push(fix);
                advice = Some(words);
            }
        }
        if let Some((fix, words)) = own.and_then(|(what, span)| self.omit(&what, span)) {
            fixes.push(fix);
            advice = Some(words);
        }
        let by_hand = |guard: &Guard| {
            format!(
                "guard it, and all that uses it, with `#if {}`",
                guard.with_host
            )
        };
        (fixes, advice.or(self.guard.map(by_hand)))
    }

    /// What a finding outside any body is about, if the file can do without it.
    fn omissible(&self, finding: &found::Diagnostic) -> Option<(String, Span)> {
        self.guard?;
        let (file, span) = (self.sources.file(finding.span.file), finding.span);
        let name = finding.name.as_deref()?;
        if finding.code == Code::Collision {
            let is_written = self.sources.text(span).contains(name);
            let (definition, _) = written::definition(file, span).filter(|_| is_written)?;
            Some(("your definition".to_owned(), definition))
        } else if ANNOTATIONS.contains(&name) {
            Some((
                format!("`{name}` alone"),
                written::annotation(file, span, name)?,
            ))
        } else if let Some(alias) = written::alias(file, span).filter(|_| finding.fixes.is_empty())
        {
            Some(("it, and all that uses it,".to_owned(), alias))
        } else {
            let what = "the `#include`, and all that uses it,".to_owned();
            Some((what, written::include(file, span)?))
        }
    }

    fn replace(&mut self, title: &str, edits: &[(Span, String)], is_safe: bool) -> Option<Fix> {
        let edit = |(span, text): &(Span, String)| {
            let (place, text) = ((self.place_of)(*span)?, text.clone());
            Some(Edit { place, text })
        };
        Some(Fix {
            title: title.to_owned(),
            edits: edits.iter().map(edit).collect::<Option<_>>()?,
            silences: false,
            is_safe,
        })
    }

    /// The other branch traps, so that work is never skipped silently.
    fn guard_statement(&mut self, span: Span, is_for_host_too: bool) -> Option<(Fix, String)> {
        let guard = self.guard?;
        let statement = self.enclosable(span)?;
        let indent = indentation(&statement);
        // nvcc knows only the first way to trap, and Clang without CUDA's headers only the second.
        let cuda = format!("{indent}__trap();");
        let clang = format!("{indent}__builtin_trap();");
        let fails_on = |vendor| guard.failing.intersects(vendor);
        let otherwise = if guard.language != Language::Cuda || !fails_on(TargetSet::nvidia()) {
            vec!["#else", &clang]
        } else if fails_on(TargetSet::amd()) {
            vec!["#elif defined(__AMDGCN__)", &clang, "#else", &cuda]
        } else {
            vec!["#else", &cuda]
        };
        let condition = match is_for_host_too {
            true => &guard.with_host,
            false => &guard.condition,
        };
        let advice = format!("guard it with `#if {condition}`");
        Some((enclose(&statement, condition, &otherwise), advice))
    }

    fn omit(&mut self, what: &str, span: Span) -> Option<(Fix, String)> {
        let condition = &self.guard?.with_host;
        let advice = format!("guard {what} with `#if {condition}`");
        Some((enclose(&self.enclosable(span)?, condition, &[]), advice))
    }

    fn enclosable(&mut self, span: Span) -> Option<Place> {
        let place = (self.place_of)(span)?;
        written::has_whole_conditionals(self.sources.file(span.file), span).then_some(place)
    }
}

/// Puts `code` under an `#if`, which `otherwise` continues.
fn enclose(code: &Place, condition: &str, otherwise: &[&str]) -> Fix {
    let document = code.document();
    let start = code.range().start;
    let (newline, indent) = (document.newline_at(start), indentation(code));
    let before = document.line_before(start);
    let opening = match before.trim().is_empty() {
        true => insert(
            code,
            start - before.len(),
            format!("#if {condition}{newline}"),
        ),
        false => Edit {
            place: code.with_range(start - (before.len() - before.trim_end().len())..start),
            text: format!("{newline}#if {condition}{newline}{indent}"),
        },
    };
    let lines = otherwise.iter().chain(&["#endif"]);
    let lines: String = lines.map(|line| format!("{newline}{line}")).collect();
    let mut end = code.range().end;
    // A statement that a macro writes may leave its semicolon to the caller.
    if document.text()[end..].starts_with(';') {
        end += 1;
    }
    let line_end = document.line_range(document.line_of(end)).end.max(end);
    let rest = document.text()[end..line_end].trim_start();
    let closing = match rest.is_empty() || rest.starts_with("//") {
        true => insert(code, line_end, lines),
        false => Edit {
            place: code.with_range(end..line_end - rest.len()),
            text: format!("{lines}{newline}{indent}"),
        },
    };
    Fix {
        title: format!("Guard with `#if {condition}`"),
        edits: vec![opening, closing],
        silences: false,
        is_safe: false,
    }
}

pub(super) fn silence(place: &Place, code: Code) -> Option<Fix> {
    let document = place.document();
    let line = document.line_range(document.line_of(place.range().start));
    let (indent, comment) = (indentation(place), silence::comment(code));
    let text = format!("{indent}{comment}{}", document.newline_at(line.start));
    silence::is_possible(code).then(|| Fix {
        title: format!("Silence this `{}` finding", code.name()),
        edits: vec![insert(place, line.start, text)],
        silences: true,
        is_safe: false,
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
