//! Conditions that a missing `<system>` header could have decided the other way.
//!
//! After `#include <vendor/version.h>` goes missing, `#if VENDOR_VERSION > 2` is false here and may
//! be true in the real build. That matters only if the conditional holds device code.

use warplens_db::has_builtin_prefix;
use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::{MissingInclude, Preprocessed, SourceFile, Sources, Span, Token, sym};

use crate::catalog;

/// Folders of the C library and of POSIX. Their macros say nothing about GPUs.
const SYSTEM_FOLDERS: &[&str] = &["sys/", "linux/", "arpa/", "netinet/"];

pub(crate) fn undecided_conditions(sources: &Sources, class: &Preprocessed) -> Vec<Diagnostic> {
    let Some(header) = class.missing_includes.iter().rfind(is_from_a_library) else {
        return Vec::new();
    };
    // Names with an underscore in front belong to compilers, and are undefined on purpose.
    let tests = (class.undefined_tests.iter())
        .filter(|test| test.by_value && !test.name.as_str().starts_with('_'))
        .filter(|test| !test.span.is_builtin())
        .filter(|test| {
            conditional(sources.file(test.span.file), test.span)
                .iter()
                .any(is_for_gpus)
        });
    let diagnostic = |test: &warplens_preprocess::UndefinedTest| {
        let name = test.name;
        let message = format!("device code depends on `{name}`, which a missing header may define");
        Diagnostic::new(Code::Undetermined, test.span, test.targets, message)
            .with_name(name.as_str())
            .with_label(header.span, "this header was not found")
            .with_help(format!(
                "add the header's folder with `-I`, or pass `-D{name}=0`"
            ))
    };
    tests.map(diagnostic).collect()
}

/// A quoted header has a finding of its own, and those of the C++ library have no extension.
fn is_from_a_library(include: &&MissingInclude) -> bool {
    let name = include.name.as_str();
    !include.quoted && name.contains('.') && !SYSTEM_FOLDERS.iter().any(|it| name.starts_with(it))
}

/// The tokens from a condition to its `#endif`.
fn conditional(file: &SourceFile, condition: Span) -> &[Token] {
    let mut depth = 1;
    let mut later = file
        .directives()
        .skip_while(|(.., span)| span.start <= condition.start);
    let end = later.find(|&(name, ..)| {
        depth += i32::from(matches!(name, sym::IF | sym::IFDEF | sym::IFNDEF));
        depth -= i32::from(name == sym::ENDIF);
        depth == 0
    });
    let index_of = |offset| {
        file.tokens()
            .partition_point(|token| token.span.start < offset)
    };
    &file.tokens()[index_of(condition.start)..index_of(end.map_or(u32::MAX, |it| it.2.start))]
}

fn is_for_gpus(token: &Token) -> bool {
    let name = token.text.as_str();
    matches!(token.text, sym::DEVICE | sym::GLOBAL)
        || catalog::is_asm(token)
        || has_builtin_prefix(name)
        || catalog::depends_on_target(name)
}
