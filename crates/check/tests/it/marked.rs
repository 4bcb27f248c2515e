//! The files of `tests/cases`, in which each expected finding is marked on its line.
//!
//! `//--- NAME FLAGS` starts a case, and the text before the first belongs to all of a file. The
//! targets are sm_75 and sm_80 unless `--arch=` names others. `//~ CODE TARGETS` expects a finding,
//! and no other may be reported. `cargo xtask oracle check-cases` holds the cases against NVRTC.

use std::fs;

use crate::harness::run;

#[track_caller]
fn assert_marks(file: &str) {
    let text =
        fs::read_to_string(format!("{}/tests/cases/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (shared, cases) = text.split_once("//--- ").unwrap();
    let mut wrong = Vec::new();
    for case in cases.split("//--- ") {
        let (heading, body) = case.split_once('\n').unwrap();
        let source = format!("{shared}{body}");
        let checked = run(
            &source,
            heading.split_once(' ').map_or("", |(_, flags)| flags),
        );
        let marks = |(number, line): (u32, &str)| {
            let marks = line.split("//~").skip(1);
            marks
                .map(|mark| format!("{number}: {}", mark.trim()))
                .collect::<Vec<_>>()
        };
        let mut expected: Vec<_> = (1..).zip(source.lines()).flat_map(marks).collect();
        let mut found: Vec<_> = (checked.diagnostics.iter())
            .map(|d| format!("{}: {} {}", checked.line(d.span), d.code.name(), d.targets))
            .collect();
        expected.sort();
        found.sort();
        if found != expected {
            let messages: Vec<_> = checked.diagnostics.iter().map(|d| &d.message).collect();
            wrong.push(format!(
                "{heading}: expected {expected:?}, found {found:?} {messages:?}"
            ));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn roots_and_calls() {
    assert_marks("reach.cu");
}

#[test]
fn conditions() {
    assert_marks("fold.cu");
}

#[test]
fn unused_results() {
    assert_marks("unused.cu");
}

#[test]
fn names_in_what_nothing_uses() {
    assert_marks("unread.cu");
}

#[test]
fn asm_statements() {
    assert_marks("asm.cu");
}

#[test]
fn declarations() {
    assert_marks("declarations.cu");
}

#[test]
fn sizes_of_variables() {
    assert_marks("memory.cu");
}

#[test]
fn clang_builtins() {
    assert_marks("builtins.c");
}

#[test]
fn releases() {
    assert_marks("releases.cu");
}
