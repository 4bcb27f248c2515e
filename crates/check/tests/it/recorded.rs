//! The project's `tests/check`, with the verdicts that the reference compilers gave.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};
use warplens_diagnostic::Verdict;
use warplens_target::TargetSet;

use crate::harness::run;

const TARGETS: &str = "--arch=50,52,53,60,61,70,75,80,86,89,90,90a,100,100a,100f,120,120a";

#[test]
fn every_case_has_its_verdicts_and_lines() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/check");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let cases: Map<String, Value> = serde_json::from_str(&read("expected.json")).unwrap();
    let mut wrong = Vec::new();
    for (name, expected) in &cases {
        let checked = run(&read(name), TARGETS);
        let diagnostics = || checked.diagnostics.iter();
        let fails: TargetSet = diagnostics().flat_map(|d| d.targets).collect();
        let found = json!({
            "fails": fails.iter().map(|target| target.name()).collect::<Vec<_>>(),
            "lines": diagnostics().map(|d| checked.line(d.span)).collect::<BTreeSet<_>>(),
        });
        if found != *expected || diagnostics().any(|d| d.code.verdict() != Verdict::Fails) {
            let messages: Vec<_> = diagnostics().map(|d| &d.message).collect();
            wrong.push(format!("{name}: {found} {messages:?}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
