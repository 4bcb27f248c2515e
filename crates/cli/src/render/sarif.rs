//! SARIF 2.1.0, for code scanning services.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use warplens_driver::{Code, Diagnostic, Fix, Note, Place, Report, paths};

use super::json::{names, print};
use super::text::repository_path;

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let has_failed = report
        .diagnostics
        .iter()
        .any(|it| it.code == Code::Internal);
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "warplens",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(Code::ALL.iter().map(rule)),
            }},
            "invocations": [{"executionSuccessful": !has_failed}],
            "columnKind": "unicodeCodePoints",
            "results": Vec::from_iter(report.diagnostics.iter().map(result)),
            "properties": {"targets": names(report.targets)},
        }],
    });
    print(out, &log)
}

fn rule(code: &Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": {"text": code.summary()},
        "help": {"text": code.explanation(), "markdown": code.explanation()},
        "defaultConfiguration": {"level": code.severity().name()},
    })
}

fn result(diagnostic: &Diagnostic) -> Value {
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
