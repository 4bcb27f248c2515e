//! SARIF 2.1.0, for code scanning services.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use warplens_driver::{Code, Diagnostic, Fix, Note, Place, Report, Severity, baseline, paths};

use super::json::{names, print};
use super::text::repository_path;

/// GitHub refuses a run with more than 25,000 results, or more than 10 MB once compressed.
const MOST_RESULTS: usize = 20_000;
const MOST_WARNINGS: usize = 5_000;

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let has_failed = report
        .diagnostics
        .iter()
        .any(|it| it.code == Code::Internal);
    let room = MOST_RESULTS.saturating_sub(report.count(Severity::Error));
    let kept = report.abridged(MOST_RESULTS, room.min(MOST_WARNINGS));
    let fingerprints = baseline::fingerprints(report);
    let results =
        (kept.iter()).map(|&index| result(&report.diagnostics[index], &fingerprints[index]));
    let omitted = report.diagnostics.len() - kept.len();
    let notice = (omitted > 0).then(|| {
        let text = format!("{omitted} more findings are left out, to keep this log small");
        json!({"level": "warning", "message": message(&text)})
    });
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "warplens",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(Code::ALL.iter().map(rule)),
            }},
            "invocations": [{
                "executionSuccessful": !has_failed,
                "toolExecutionNotifications": notice.as_slice(),
            }],
            "columnKind": "unicodeCodePoints",
            "results": Vec::from_iter(results),
            "properties": {"targets": names(report.targets)},
        }],
    });
    print(out, &log)
}

fn rule(code: &Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": {"text": code.summary()},
        "fullDescription": {"text": prose(code)},
        "help": {"text": code.explanation(), "markdown": code.explanation()},
        "defaultConfiguration": {"level": code.severity().name()},
    })
}

/// A code's explanation up to its first example.
fn prose(code: &Code) -> String {
    let before = code.explanation().split("```").next().unwrap_or_default();
    Vec::from_iter(before.split_whitespace()).join(" ")
}

fn result(diagnostic: &Diagnostic, fingerprint: &str) -> Value {
    let mut lines = vec![diagnostic.message.clone(), diagnostic.effect_in_full()];
    lines.extend_from_slice(&diagnostic.help);
    let related = diagnostic.labels.iter().chain(&diagnostic.via).enumerate();
    let related = related.map(
        |(
            id,
            Note {
                place,
                message: text,
            },
        )| {
            json!({"id": id, "physicalLocation": location(place), "message": message(text)})
        },
    );
    json!({
        "ruleId": diagnostic.code.name(),
        "ruleIndex": Code::ALL.iter().position(|&code| code == diagnostic.code),
        "level": diagnostic.severity.name(),
        "message": message(&lines.join("\n")),
        "locations": [{"physicalLocation": location(&diagnostic.place)}],
        // GitHub follows an alert by this key alone.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        "fingerprints": {"warplens/v1": fingerprint},
        "relatedLocations": Vec::from_iter(related),
        "fixes": Vec::from_iter(diagnostic.fixes.iter().map(fix)),
        "properties": {"targets": names(diagnostic.targets)},
    })
}

fn fix(fix: &Fix) -> Value {
    let paths: BTreeSet<&Path> = fix.edits.iter().map(|edit| edit.place.path()).collect();
    let changes = paths.into_iter().map(|path| {
        let edits = fix.edits.iter().filter(|edit| edit.place.path() == path);
        let replacements = edits.map(|edit| {
            json!({"deletedRegion": region(&edit.place), "insertedContent": {"text": edit.text}})
        });
        json!({"artifactLocation": artifact(path), "replacements": Vec::from_iter(replacements)})
    });
    json!({"description": message(&fix.title), "artifactChanges": Vec::from_iter(changes)})
}

/// In a SARIF message, `[text](target)` is a link and `{0}` a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({"text": text.replace("](", "] (")})
}

fn location(place: &Place) -> Value {
    json!({"artifactLocation": artifact(place.path()), "region": region(place)})
}

fn region(place: &Place) -> Value {
    let (start, end) = (place.start(), place.end());
    json!({
        "startLine": start.line, "startColumn": start.column,
        "endLine": end.line, "endColumn": end.column,
    })
}

fn artifact(path: &Path) -> Value {
    json!({"uri": paths::uri(Path::new(&repository_path(path)))})
}
