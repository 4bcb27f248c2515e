//! Tests of the parser. Trees are compared as [`dump`] writes them.

mod declarations;
mod expressions;
mod recovery;
mod second_opinion;

use warplens_preprocess::{Language, NoBuiltins, NoFiles, Options, Sources, Symbol, preprocess};
use warplens_syntax::dump::{Dump, dump};
use warplens_syntax::{NameKind, Names};
use warplens_target::{Selection, Target};

/// Knows names by their spelling: `T` and `U` are types, `Tpl` a class template, `tpl` a function
/// template, and other single letters values. All else is unknown.
struct BySpelling;

impl<'a> Names<'a> for BySpelling {
    fn member_kind(&mut self, name: Symbol) -> NameKind {
        if name.as_str().len() == 1 {
            NameKind::Value
        } else {
            NameKind::Unknown
        }
    }

    fn kind(&mut self, _: bool, path: &[warplens_syntax::ast::Segment<'a>]) -> NameKind {
        match path[0].symbol.as_str() {
            "T" | "U" if path.len() > 1 => NameKind::Dependent,
            _ if path.len() > 1 => NameKind::Unknown,
            "T" | "U" => NameKind::Type,
            "Tpl" => NameKind::TypeTemplate,
            "tpl" => NameKind::ValueTemplate,
            name if name.len() == 1 => NameKind::Value,
            _ => NameKind::Unknown,
        }
    }
}

fn parse(text: &str, language: Language) -> Dump {
    let sources = Sources::new(NoFiles, &NoBuiltins);
    let selection = Selection::newest(Target::all().take(1).collect());
    let unit = preprocess(
        &sources,
        sources.add("test", text),
        &Options::default(),
        &selection,
    );
    dump(
        unit.classes().next().unwrap().tokens(),
        language,
        &mut BySpelling,
    )
}

/// Checks rows of `source ==> tree`, after putting each source in place of the `$` of `frame`.
#[track_caller]
fn check(language: Language, frame: [&str; 2], rows: &str) {
    let mut wrong = String::new();
    for (source, tree) in rows
        .trim()
        .lines()
        .map(|row| row.split_once("==>").unwrap())
    {
        let found = parse(
            &frame[0].replace('$', &source.trim().replace("\\N", "\n")),
            language,
        )
        .text;
        if found.trim_end().replace('\n', " | ") != frame[1].replace('$', tree.trim()) {
            wrong += &format!("{}\n   gave {found}", source.trim());
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

const ITEMS: [&str; 2] = ["$", "$"];
const STATEMENTS: [&str; 2] = ["void f() { $ }", "let f:fn()Void{$}"];
const EXPRESSION: [&str; 2] = ["void f() { return $; }", "let f:fn()Void{return $;}"];
