//! Lexing and macro expansion.

use warplens_preprocess::{Options, TokenKind};

use crate::{expands_to, fails_with, for_sm_80, run};

#[test]
fn tokens_are_the_longest_possible() {
    expands_to(
        "a+++b<<=1'000.e+3_x...->*",
        "a ++ + b <<= 1'000.e+3_x... ->*",
    );
    expands_to("v<::s> <:0:> <%%>", "v < :: s > [ 0 ] { }");
    expands_to(r#"u8"a\"b" L'\'' x/*"*/y // z"#, r#"u8"a\"b" L'\'' x y"#);
}

#[test]
fn wide_spaces_separate_words() {
    expands_to(
        "\u{a0}a\u{a0}é1\u{3000}2\u{2009}größe\u{feff}\"\u{a0}\"",
        "a é1 2 größe \"\u{a0}\"",
    );
}

#[test]
fn a_backslash_joins_lines_but_not_in_a_raw_string() {
    expands_to(
        "ab\\\ncd \"e\\\r\nf\" /\\\n/ gone \\\n too\nR\"x(1\\\n)\"2)x\"",
        "abcd \"ef\" R\"x(1\\\n)\"2)x\"",
    );
}

#[test]
fn a_macro_does_not_expand_inside_itself() {
    expands_to("#define n n + 1\n#define id(x) x\nid(id(n))", "n + 1");
    expands_to(
        "#define f(x) g(x)\n#define g(x) f(x)\nf(f(1))",
        "f ( f ( 1 ) )",
    );
    expands_to(
        "#define open wrap(open\n#define wrap(x) [x]\nopen)",
        "[ open ]",
    );
}

#[test]
fn a_replacement_can_call_on_the_text_after_it() {
    expands_to(
        "#define twice(x) x x\n#define pick twice\npick(a) pick",
        "a a twice",
    );
}

#[test]
fn operands_of_hashes_are_not_expanded() {
    let prelude = "#define N 4\n#define q(x) #x\n#define xq(x) q(x)\n#define cat(a, b) a ## b\n";
    expands_to(
        &format!("{prelude}q(N) xq(N) cat(N, 2) cat(, N) cat(,) cat(<, <)"),
        "\"N\" \"4\" N2 4 <<",
    );
    expands_to(
        &format!("{prelude}q(  a  +b \"\\n\" '\"' )"),
        r#""a +b \"\\n\" '\"'""#,
    );
}

#[test]
fn variadic_macros() {
    expands_to(
        "#define f(a, ...) g(a, ## __VA_ARGS__)\nf(1) f(1,) f(1, 2, 3)",
        "g ( 1 ) g ( 1 , ) g ( 1 , 2 , 3 )",
    );
    expands_to(
        "#define e\n#define f(...) a __VA_OPT__(b ## __VA_ARGS__) #__VA_OPT__(c)\nf(e) f(1)",
        "a \"\" a b1 \"c\"",
    );
    expands_to(
        "#define f(rest...) [rest]\nf() f((a, b), c)",
        "[ ] [ ( a , b ) , c ]",
    );
}

#[test]
fn directives_may_interrupt_arguments() {
    expands_to(
        "#define f(a, b) b a\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)",
        "3 1",
    );
}

#[test]
fn computed_macros() {
    expands_to(
        "#define here __FILE__ __LINE__\n\nhere __COUNTER__ __COUNTER__ __INCLUDE_LEVEL__",
        "\"main.cu\" 3 0 1 0",
    );
    expands_to(
        "#line 40 \"gen.y\"\n__LINE__\n#line 7\n__FILE__ __LINE__",
        "40 \"gen.y\" 7",
    );
    expands_to(
        "__has_attribute(__packed__) __has_attribute(bold) __has_cpp_attribute(nodiscard)",
        "1 0 201907",
    );
}

#[test]
fn pragmas_for_the_parser_become_tokens() {
    let class = for_sm_80(
        "#define N 4\n#define U #pragma unroll\n#pragma \
                unroll N\n#pragma other\n_Pragma(\"nounroll\") U",
    );
    let kinds: Vec<_> = class
        .tokens()
        .iter()
        .map(|token| (token.kind, token.text.as_str()))
        .collect();
    let (pragma, end) = (TokenKind::Pragma, (TokenKind::PragmaEnd, ""));
    assert_eq!(
        kinds,
        [
            (pragma, "unroll"),
            (TokenKind::Number, "4"),
            end,
            (pragma, "nounroll"),
            end,
            (pragma, "unroll"),
            end
        ]
    );
}

#[test]
fn a_body_has_the_span_of_the_call_and_an_argument_its_own() {
    let (sources, unit) = run(
        "#define in(x) -x\n#define out(x) in(x)\nout( y )",
        &Options::default(),
        "sm_80",
    );
    let tokens = unit.classes().next().unwrap().tokens().to_vec();
    let places: Vec<_> = tokens
        .iter()
        .map(|token| (sources.text(token.span), token.is_from_macro()))
        .collect();
    assert_eq!(places, [("out( y )", true), ("y", false)]);
}

#[test]
fn bad_macros_are_errors() {
    fails_with(
        "#define f(a, b) a\n\nf(1)",
        3,
        "takes 2 arguments, but is given 1",
    );
    fails_with("#define f(a) a\nf(1", 2, "never closed");
    fails_with("#define f(a) a ## +\nf(x)", 2, "pasting `x` and `+`");
    fails_with("#define f(a) #b", 1, "`#` must stand before a parameter");
    fails_with("#define f(a, a) a", 1, "distinct names");
    fails_with("#define f ## x", 1, "`##` needs a token on each side");
}
