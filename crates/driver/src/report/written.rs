//! Finds constructs in a file as it is written, with its directives and inactive branches.

use warplens_preprocess::{SourceFile, Span, Token, sym};

/// The function definition whose declarator holds `name`: all of it, and its body.
pub(super) fn definition(file: &SourceFile, name: Span) -> Option<(Span, Span)> {
    let tokens = file.tokens();
    let at = tokens.partition_point(|token| token.span.start < name.start);
    let open = at
        + tokens[at..]
            .iter()
            .position(|it| is_one_of(it, &["{", ";"]))?;
    let mut depth = 0;
    let close = tokens[open..].iter().find(|token| {
        depth += i32::from(is_one_of(token, &["{"])) - i32::from(is_one_of(token, &["}"]));
        depth == 0
    })?;
    let start = declaration_start(file, at).map_or(name, |token| token.span);
    is_one_of(close, &["}"]).then(|| (start.to(close.span), tokens[open].span.to(close.span)))
}

/// The `using` or `typedef` declaration that `span` lies in.
pub(super) fn alias(file: &SourceFile, span: Span) -> Option<Span> {
    let tokens = file.tokens();
    let at = tokens.partition_point(|token| token.span.start < span.start);
    let start = declaration_start(file, at).filter(|it| is_one_of(it, &["using", "typedef"]))?;
    let end = tokens[at..].iter().find(|it| is_one_of(it, &[";", "{"]))?;
    is_one_of(end, &[";"]).then(|| start.span.to(end.span))
}

/// The first token of the declaration that holds the token with index `at`.
fn declaration_start(file: &SourceFile, at: usize) -> Option<&Token> {
    let tokens = file.tokens().get(..=at)?;
    let directives = file.directives().map(|(.., span)| span.end);
    let limit = directives
        .take_while(|&end| end <= tokens[at].span.start)
        .last();
    let is_part =
        |token: &&Token| Some(token.span.start) >= limit && !is_one_of(token, &[";", "{", "}"]);
    tokens.iter().rev().take_while(is_part).last()
}

/// Whether a body opens with an `#if`, or has one that tests the target.
pub(super) fn is_guarded(file: &SourceFile, body: Span) -> bool {
    let tokens = file.tokens();
    let first = tokens.get(tokens.partition_point(|it| it.span.start <= body.start));
    let mut conditions = (file.directives())
        .filter(|&(name, _, span)| opens(name) && body.start < span.start && span.end < body.end);
    conditions.any(|(_, operands, span)| {
        let names_target = |token: &Token| token.text.as_str().starts_with("__CUDA_ARCH");
        operands.iter().any(names_target) || first.is_some_and(|it| span.start <= it.span.start)
    })
}

/// Whether a new `#if` around `span` would nest with the file's own.
pub(super) fn has_whole_conditionals(file: &SourceFile, span: Span) -> bool {
    let inside = (file.directives()).filter(|(.., it)| span.range().contains(&(it.start as usize)));
    let mut depth = 0;
    for (name, ..) in inside {
        let continues = name == sym::ENDIF || name.as_str().starts_with("el");
        if continues && depth == 0 {
            return false;
        }
        depth += i32::from(opens(name)) - i32::from(name == sym::ENDIF);
    }
    depth == 0
}

/// The first `word` in `within`, with its arguments if it has any.
pub(super) fn annotation(file: &SourceFile, within: Span, word: &str) -> Option<Span> {
    let tokens = file.tokens();
    let from = &tokens[tokens.partition_point(|it| it.span.start < within.start)..];
    let mut inside = from.iter().take_while(|it| it.span.end <= within.end);
    let from = &from[inside.position(|it| is_one_of(it, &[word]))?..];
    let mut depth = 0;
    let last = from[1..].iter().find(|token| {
        depth += i32::from(is_one_of(token, &["("])) - i32::from(is_one_of(token, &[")"]));
        depth <= 0
    })?;
    Some(match is_one_of(&from[1], &["("]) {
        true => from[0].span.to(last.span),
        false => from[0].span,
    })
}

/// The `#include` that `span` lies in.
pub(super) fn include(file: &SourceFile, span: Span) -> Option<Span> {
    let mut directives = file.directives();
    let (name, _, whole) =
        directives.find(|(.., it)| it.start <= span.start && span.end <= it.end)?;
    (name.as_str() == "include").then_some(whole)
}

fn opens(directive: warplens_preprocess::Symbol) -> bool {
    matches!(directive, sym::IF | sym::IFDEF | sym::IFNDEF)
}

fn is_one_of(token: &Token, texts: &[&str]) -> bool {
    texts.contains(&token.text.as_str())
}
