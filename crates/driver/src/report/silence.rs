//! `// warplens: allow(CODE, ...)` at the end of a finding's first or last line, or on a comment
//! line directly above it.

use warplens_diagnostic::Code;

use super::{Document, Place};

const MARKER: &str = "warplens:";

/// After these, part of the unit was never judged, so `ok` would be a guess.
pub(super) fn is_possible(code: Code) -> bool {
    !matches!(
        code,
        Code::Syntax | Code::Unsupported | Code::Limit | Code::Internal
    )
}

pub(super) fn comment(code: Code) -> String {
    format!("// {MARKER} allow({})", code.name())
}

pub(super) fn is_silenced(place: &Place, code: Code) -> bool {
    let document = place.document();
    let first = document.line_of(place.range().start);
    let last = document.line_of(place.range().end);
    let above = (1..first)
        .rev()
        .take_while(|&line| is_comment(document, line));
    let mut lines = [first, last].into_iter().chain(above);
    is_possible(code) && lines.any(|line| allows(document.line(line), code))
}

fn is_comment(document: &Document, line: usize) -> bool {
    let text = document.line(line).trim();
    text.starts_with("//") || (text.starts_with("/*") && text.ends_with("*/"))
}

fn allows(line: &str, code: Code) -> bool {
    let codes = || {
        let (before, after) = line.rsplit_once(MARKER)?;
        let before = before.trim_end();
        let (codes, _) = after.trim_start().strip_prefix("allow(")?.split_once(')')?;
        (before.ends_with("//") || before.ends_with("/*")).then_some(codes)
    };
    codes().is_some_and(|codes| codes.split(',').any(|name| name.trim() == code.name()))
}
