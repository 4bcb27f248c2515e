//! Tests of the preprocessor, without built-in headers.

mod classes;
mod directives;
mod files;
mod host_pass;
mod macros;
mod passages;
mod searches;

use warplens_preprocess::{NoBuiltins, NoFiles, Options, Preprocessed, Sources, Unit, preprocess};
use warplens_target::{Selection, Target};

fn selection(targets: &str) -> Selection {
    Selection::newest(
        targets
            .split(' ')
            .map(|name| Target::from_name(name).unwrap())
            .collect(),
    )
}

/// Preprocesses `main.cu`. A line `--- PATH` in the text starts another file.
fn run(text: &str, options: &Options, targets: &str) -> (Sources, Unit) {
    let sources = Sources::new(NoFiles, &NoBuiltins);
    let mut files = text.split("\n--- ");
    let main = sources.add("main.cu", files.next().unwrap());
    for (path, text) in files.filter_map(|file| file.split_once('\n')) {
        sources.add(path, text);
    }
    let unit = preprocess(&sources, main, options, &selection(targets));
    (sources, unit)
}

fn for_sm_80(text: &str) -> Preprocessed {
    run(text, &Options::default(), "sm_80")
        .1
        .classes()
        .next()
        .unwrap()
}

fn words(class: &Preprocessed) -> String {
    Vec::from_iter(class.tokens().iter().map(|token| token.text.as_str())).join(" ")
}

#[track_caller]
fn expands_to(text: &str, expected: &str) {
    let class = for_sm_80(text);
    assert_eq!(class.errors, []);
    assert_eq!(words(&class), expected);
}

#[track_caller]
fn fails_with(text: &str, line: u32, message: &str) {
    let (sources, unit) = run(text, &Options::default(), "sm_80");
    let errors = unit.classes().next().unwrap().errors;
    let [error] = &errors[..] else {
        panic!("expected one error, got {errors:?}")
    };
    assert!(error.message.contains(message), "{}", error.message);
    assert_eq!(sources.file(error.span.file).line(error.span.start), line);
}
