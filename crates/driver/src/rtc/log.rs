//! A program's log, in the form that NVRTC's clients parse: `file(line): error: message`.

use std::fmt::Write;

use crate::paths::MEMORY_FOLDER;
use crate::{Code, Flags, Place, Report, Severity, Verdict};

/// Generated sources have lines of megabytes.
const LONGEST_QUOTED_LINE: usize = 400;

pub(super) fn of_option(problem: &str) -> String {
    format!("warplens: error: {problem}\n")
}

pub(super) fn of_report(report: &Report, name: &str, flags: &Flags) -> String {
    let mut log = String::new();
    let has_warnings = flags.warnings != Some(false);
    if has_warnings && flags.device_debug == Some(true) {
        log += "warplens: warning: `-G` gives lines, but no variables, to a debugger\n";
    }
    // What changes no verdict is either advice, or said again by the assembler.
    let shown = (report.diagnostics.iter()).filter(|it| it.code.verdict() != Verdict::Ok);
    for found in shown.filter(|it| has_warnings || it.severity == Severity::Error) {
        let (place, severity) = (position(&found.place), found.severity.name());
        let _ = match found
            .name
            .as_ref()
            .filter(|_| found.code == Code::MissingInclude)
        {
            // Jitify looks for these words, and then supplies the header.
            Some(header) => writeln!(
                log,
                "{place}: {severity}: could not open source file \"{header}\""
            ),
            None => writeln!(log, "{place}: {severity}: {}", found.message),
        };
        log += &excerpt(&found.place);
        for note in found.labels.iter().chain(&found.via) {
            let _ = writeln!(log, "  {} at {}", note.message, position(&note.place));
        }
        for help in &found.help {
            let _ = writeln!(log, "  help: {help}");
        }
        log.push('\n');
    }
    let errors = report.count(Severity::Error);
    if errors > 0 {
        let plural = if errors == 1 { "" } else { "s" };
        let _ = writeln!(
            log,
            "{errors} error{plural} detected in the compilation of \"{name}\"."
        );
    }
    log
}

fn position(place: &Place) -> String {
    let path = place.path().to_string_lossy();
    let in_memory = path.strip_prefix(MEMORY_FOLDER).and_then(|it| it.get(1..));
    format!("{}({})", in_memory.unwrap_or(&path), place.start().line)
}

/// The line, and a caret below the place.
fn excerpt(place: &Place) -> String {
    let document = place.document();
    let (line, before) = (
        document.line(place.start().line),
        document.line_before(place.range().start),
    );
    if line.len() > LONGEST_QUOTED_LINE {
        return String::new();
    }
    let indent: String = before
        .chars()
        .map(|c| if c == '\t' { c } else { ' ' })
        .collect();
    format!("  {line}\n  {indent}^\n")
}
