//! Target classes.

use fastrand::Rng;
use warplens_preprocess::{Options, TargetSet};

use crate::{run, words};

const TARGETS: &str = "sm_52 sm_61 sm_70 sm_80 sm_90 sm_90a";

fn classes(text: &str, options: &Options) -> Vec<(usize, String)> {
    run(text, options, TARGETS)
        .1
        .classes()
        .map(|class| (class.targets.len(), words(&class)))
        .collect()
}

#[test]
fn targets_part_only_where_their_tokens_differ() {
    let plain = Options::default();
    assert_eq!(
        classes("a\n#if __CUDA_ARCH__ >= 700\nb\n#endif\nc", &plain),
        [(2, "a c".into()), (4, "a b c".into())]
    );
    assert_eq!(
        classes(
            "#if __CUDA_ARCH__ >= 700\n#define N 1\n#else\n#define N 1\n#endif\nN",
            &plain
        ),
        [(6, "1".into())]
    );
    assert_eq!(classes("__CUDA_ARCH__", &plain).len(), 5);
    assert_eq!(
        classes("#if __CUDA_ARCH__ < 600\n#error old\n#endif", &plain).len(),
        2
    );
}

#[test]
fn has_builtin_is_answered_for_each_target() {
    let has_builtin =
        |name: &str, _: &_| TargetSet::matching(|target| name == "new" && target.sm() >= Some(80));
    let found = classes(
        "__has_builtin(new) __has_builtin(__builtin_trap)",
        &Options {
            has_builtin,
            ..Options::default()
        },
    );
    assert_eq!(found, [(3, "0 1".into()), (3, "1 1".into())]);
}

/// Lines that tell targets apart in every way, in any order, so also unbalanced and inside calls.
fn random_file(rng: &mut Rng, may_include: bool) -> String {
    #[rustfmt::skip]
    const LINES: &[&str] = &[
        "#define A 1", "#define A(x) x B", "#define B __CUDA_ARCH__", "#define B F(", "#define F(x) #x x",
        "#define F(...) A __VA_ARGS__", "#undef A", "#undef B", "#undef F", "A", "B", "F", "A(B) w", "F(A,", "F(", ")", ") A", "(B)",
        "__COUNTER__", "F(__COUNTER__ B __COUNTER__)", "__LINE__", "#line 70", "#error e", "#pragma once", "#pragma unroll B",
        "#pragma push_macro(\"A\")", "_Pragma(\"pop_macro(\\\"A\\\")\") B", "#include <missing.h>", "CUDART_VERSION",
    ];
    const CONDITIONS: &[&str] = &[
        "__CUDA_ARCH__ >= 700",
        "__CUDA_ARCH__ % 200",
        "defined A",
        "A",
        "B > 600",
        "__CUDA_ARCH_SPECIFIC__",
        "__COUNTER__ & 1",
    ];
    let (mut text, mut open) = (String::new(), 0);
    for _ in 0..rng.u32(5..40) {
        let condition = rng.choice(CONDITIONS).unwrap();
        let line = match rng.u32(..12) {
            0..=2 => format!("#if {condition}"),
            3 if open > 0 => format!("#elif {condition}"),
            4 | 5 if open > 0 => "#endif".into(),
            6 if may_include => "#include \"a.h\"".into(),
            _ => rng.choice(LINES).unwrap().to_string(),
        };
        open = open + usize::from(line.starts_with("#if")) - usize::from(line == "#endif");
        text += &(line + "\n");
    }
    text + &"#endif\n".repeat(open)
}

#[test]
fn grouped_results_equal_those_for_one_target_at_a_time() {
    let mut units_with_several_classes = 0;
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let text = format!(
            "{}--- a.h\n{}",
            random_file(rng, true),
            random_file(rng, false)
        );
        let (_, grouped) = run(&text, &Options::default(), TARGETS);
        units_with_several_classes += usize::from(grouped.classes().len() > 1);
        for class in grouped.classes() {
            for target in class.targets {
                let alone = run(&text, &Options::default(), target.name())
                    .1
                    .classes()
                    .next()
                    .unwrap();
                let context = format!("seed {seed} on {target}:\n{text}");
                assert_eq!(class.tokens(), alone.tokens(), "{context}");
                assert_eq!(class.errors, alone.errors, "{context}");
                assert_eq!(class.missing_includes, alone.missing_includes, "{context}");
            }
        }
    }
    assert!(units_with_several_classes > 200);
}
