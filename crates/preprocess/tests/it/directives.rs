//! Conditionals, includes and the other directives.

use warplens_preprocess::{MacroOption, Options, Span, Symbol};

use crate::{expands_to, fails_with, run, words};

#[test]
fn conditions_compute_in_the_widest_types() {
    for condition in [
        "1 + 2 * 3 == 7 && -1 < 0 && -1 > 0u",
        "(1 << 40) / 3 % 2 == 1 && -8 >> 1 == -4",
        "'\\xff' < 0 && 'ab' == 0x6162 && 0b11 == 03 && 1'000 == 1000ull",
        "0 && 1 / 0 || 1 ? 2 : 1 / 0",
        "defined __CUDA_ARCH__ && !defined(other) && !other && true",
    ] {
        expands_to(&format!("#if {condition}\nyes\n#else\nno\n#endif"), "yes");
    }
}

#[test]
fn an_inactive_branch_raises_nothing() {
    expands_to(
        "#if 0\n#error no\n#bogus\ndon't\n#if (\n#endif\n#elifndef X\na\n#elif 1 / 0\n#else\nb\n#endif",
        "a",
    );
}

#[test]
fn bad_directives_are_errors() {
    fails_with("\n#error needs sm_90", 2, "needs sm_90");
    fails_with("#if 1\n", 1, "has no `#endif`");
    fails_with("#else", 1, "has no `#if`");
    fails_with("#if 1 +\n#endif", 1, "expected a value");
    fails_with("#if f(1)\n#endif", 1, "not a macro");
    fails_with("#inclde <a>", 1, "not a directive");
    fails_with("#include a.h", 1, "expected \"file\" or <file>");
    fails_with("a\n/* b", 2, "never closed");
}

#[test]
fn macros_can_be_pushed_and_popped() {
    expands_to(
        "#define a 1\n#pragma push_macro(\"a\")\n#undef a\na\n#pragma pop_macro(\"a\")\na",
        "a 1",
    );
}

#[test]
fn includes_search_in_order() {
    let options = Options {
        include_dirs: vec!["first".into(), "second".into()],
        forced_includes: vec!["forced.h".into()],
        ..Options::default()
    };
    let text = "#include \"a.h\"\n#define NAME <a.h>\n#include NAME\n__has_include(<b.h>) __has_include(\"sub/../a.h\")\n\
                --- a.h\nlocal\n--- forced.h\nforced\n--- first/a.h\nfirst\n#include_next <a.h>\n--- second/a.h\nsecond";
    let (_, unit) = run(text, &options, "sm_80");
    assert_eq!(
        words(&unit.classes().next().unwrap()),
        "forced local first second 0 1"
    );
    assert_eq!(unit.files().len(), 5);
}

#[test]
fn once_and_guards_hide_a_file() {
    let twice = "#include \"a.h\"\n#include \"d/../a.h\"\n";
    expands_to(&format!("{twice}--- a.h\n#pragma once\nx"), "x");
    expands_to(
        &format!("{twice}#undef G\n{twice}--- a.h\n#ifndef G\n#define G\nx\n#endif"),
        "x x",
    );
    expands_to(
        &format!("{twice}--- a.h\n#ifndef G\n#define G\nx\n#else\ny\n#endif"),
        "x y",
    );
}

#[test]
fn options_define_and_undefine_in_order() {
    let macros = vec![
        MacroOption::define("a"),
        MacroOption::define("f(x)=x+x"),
        MacroOption::define("b=2"),
        MacroOption::undefine("b"),
    ];
    let (_, unit) = run(
        "a f(3) b __cplusplus",
        &Options {
            macros,
            standard_year: Some(2020),
            ..Options::default()
        },
        "sm_80",
    );
    let class = unit.classes().next().unwrap();
    assert_eq!(words(&class), "1 3 + 3 b 202002L");
    assert!(class.is_macro_defined(Symbol::new("a")) && !class.is_macro_defined(Symbol::new("b")));
}

/// The tested name and the first line of each region in doubt.
fn doubts(text: &str) -> Vec<(&'static str, u32)> {
    let (sources, unit) = run(text, &Options::default(), "sm_80");
    let doubts = unit.classes().next().unwrap().doubts.into_iter();
    let line = |span: Span| sources.file(span.file).line(span.start);
    doubts
        .map(|it| (it.cause.name.as_str(), line(it.region)))
        .collect()
}

#[test]
fn a_header_of_no_known_library_puts_every_later_test_in_doubt() {
    let text =
        "#if EARLY\n#endif\n#include <config.h>\n#if VERSION > 2\n#endif\n#ifdef _WIN32\n#endif";
    assert_eq!(doubts(text), [("VERSION", 4)]);
}

#[test]
fn a_known_library_puts_only_its_own_macros_in_doubt() {
    let text = "#include \"mpi.h\"\n#if MINE\n#endif\n#ifdef MPI_VERSION\n#endif";
    assert_eq!(doubts(text), [("MPI_VERSION", 4)]);
}

#[test]
fn a_doubt_spreads_through_macros_of_either_branch_and_through_includes() {
    let text = "#include <mpi.h>
#ifdef MPI_VERSION
#define FAST
#else
#include \"slow.h\"
#endif
#ifndef FAST
#endif
int a = WIDTH;
--- slow.h
#define WIDTH 1";
    assert_eq!(doubts(text), [2, 1, 7, 9].map(|line| ("MPI_VERSION", line)));
}
