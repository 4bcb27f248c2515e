//! On C, `lang-c` and this parser must find the same calls.

use lang_c::ast::{CallExpression, Expression};
use lang_c::driver::{Config, parse_preprocessed};
use lang_c::span::Span;
use lang_c::visit::{self, Visit};
use warplens_preprocess::{FileId, Language, tokenize};
use warplens_syntax::NoNames;
use warplens_syntax::dump::dump;

struct Calls(Vec<String>);

impl<'a> Visit<'a> for Calls {
    fn visit_call_expression(&mut self, call: &'a CallExpression, span: &'a Span) {
        if let Expression::Identifier(name) = &call.callee.node {
            self.0.push(name.node.name.clone());
        }
        visit::visit_call_expression(self, call, span);
    }
}

#[test]
fn both_parsers_find_the_same_calls() {
    let source = include_str!("calls.c");
    let mut theirs = Calls(Vec::new());
    theirs.visit_translation_unit(
        &parse_preprocessed(&Config::with_gcc(), source.into())
            .unwrap()
            .unit,
    );
    let mut ours = dump(
        &tokenize(source, FileId::NONE, 0),
        Language::C,
        &mut NoNames,
    );
    assert!(ours.unreadable.is_empty(), "{:?}", ours.unreadable);
    ours.calls.sort();
    theirs.0.sort();
    assert_eq!(ours.calls, theirs.0);
    assert!(ours.calls.len() > 40);
}
