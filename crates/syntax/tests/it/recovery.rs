//! Unreadable source, and limits. `ERROR` is certain and `UNREAD` is not.

use warplens_preprocess::Language::Cuda;
use warplens_syntax::limits;

use crate::{ITEMS, STATEMENTS, check, parse};

#[test]
fn a_bad_statement_costs_only_itself() {
    check(
        Cuda,
        STATEMENTS,
        "
        a = ; b;                   ==> ERROR; b;
        g(a, 1; b;                 ==> ERROR; b;
        int x = 1 return; b;       ==> ERROR; b;
        for (a; b +; c) { d; } e;  ==> ERROR; e;
        if (a) b c; else d; e;     ==> if(_ a)let c:b; else d;; e;
        if (+) b; else { c; } d;   ==> ERROR; d;
        a = 08 + 1; b;             ==> ERROR; b;
    ",
    );
}

#[test]
fn an_unknown_macro_makes_nothing_certain() {
    check(
        Cuda,
        STATEMENTS,
        "
        DISPATCH(a, int, { g(); }); b; ==> UNREAD; b;
        FOR_EACH(a, b) { c; } d;   ==> UNREAD; d;
        g(\"%\" PRIu64, a); b;     ==> UNREAD; b;
    ",
    );
    check(
        Cuda,
        ITEMS,
        "
        MODULE(a, b) { c; } int x; ==> UNREAD | let x:Int
        EXPORT void g() {} int x;  ==> UNREAD | let x:Int
        void CALLBACK g(); int x;  ==> UNREAD | let x:Int
                ON_HOST(1, (f(); g();)); int x; ==> UNREAD | let x:Int
        DECLARE(1) namespace a {}  ==> UNREAD | namespace a | Close
    ",
    );
}

#[test]
fn braces_must_balance() {
    check(
        Cuda,
        ITEMS,
        "
        } int x;                   ==> ERROR | let x:Int
        int x; void g() { if (a) { ==> let x:Int | ERROR
        namespace a { int x;       ==> namespace a | let x:Int | ERROR
    ",
    );
}

fn messages(text: String) -> Vec<String> {
    let thread = std::thread::Builder::new().stack_size(256 << 20);
    let parsed = thread
        .spawn(move || parse(&text, Cuda))
        .unwrap()
        .join()
        .unwrap();
    parsed
        .unreadable
        .into_iter()
        .map(|unread| unread.message)
        .collect()
}

#[test]
fn depth_is_limited() {
    let nested = [
        ("(", ")"),
        ("- ", ""),
        ("(T)", ""),
        ("tpl<", ">()"),
        ("a[", "]"),
        ("sizeof ", ""),
        ("a ? ", ": a"),
        ("T{", "}"),
    ];
    let chained = [
        ("a + ", ""),
        ("a = ", ""),
        ("a ? a : ", ""),
        ("", ".x"),
        ("a, ", ""),
    ];
    let cases = (nested.map(|pair| (pair, limits::NESTING)).into_iter())
        .chain(chained.map(|pair| (pair, limits::TREE_DEPTH)));
    for ((before, after), limit) in cases {
        let source = |count| {
            format!(
                "void f() {{ return {}a{}; }}",
                before.repeat(count),
                after.repeat(count)
            )
        };
        assert_eq!(messages(source(limit / 4)), [""; 0], "{before}a{after}");
        let refusals = messages(source(limit + 1));
        assert!(
            matches!(&refusals[..], [only] if only.contains("limit")),
            "{before}a{after}: {refusals:?}"
        );
    }
}

#[test]
fn nested_guesses_do_not_multiply() {
    let source = format!("int x = {}1{};", "what<".repeat(50), ">::n + 1".repeat(50));
    assert_eq!(messages(source), [""; 0]);
    let source = format!(
        "int x = {}1{};",
        "(decltype(".repeat(100),
        ")() + 1)".repeat(100)
    );
    assert!(
        messages(source)
            .iter()
            .all(|message| message.contains("limit"))
    );
}
