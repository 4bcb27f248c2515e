//! What was kept from earlier units changes nothing for a later one.

use fastrand::Rng;
use warplens_preprocess::{NoBuiltins, NoFiles, Options, Sources, preprocess};

use crate::selection;

const HEADERS: usize = 5;

/// A header may include only those after it.
fn text(random: &mut Rng, first_header: usize, depth: u32) -> String {
    let mut text = String::new();
    for _ in 0..random.usize(1..7) {
        let [a, b] = [(); 2].map(|()| random.char('A'..='D'));
        let number = random.u8(0..3);
        text += &match random.u8(0..17) {
            0 | 1 => format!("#define {a} {number}"),
            2 => format!("#define {a} ({b} + __LINE__)"),
            3 => format!("#define F(x) x ## {number} {a}"),
            4 => format!("#undef {a}"),
            5 | 6 if first_header < HEADERS => {
                format!("#include \"{}.h\"", random.usize(first_header..HEADERS))
            }
            7..=9 if depth < 2 => {
                let tests = [
                    format!("ifdef {a}"),
                    format!("if {a} > {number}"),
                    "if __CUDA_ARCH__ >= 800".into(),
                    "if __has_include(\"absent.h\")".into(),
                ];
                let [then, other] = [(); 2].map(|()| self::text(random, first_header, depth + 1));
                format!("#{}\n{then}#else\n{other}#endif", tests[random.usize(..4)])
            }
            10 => "__COUNTER__ __FILE__ __BASE_FILE__ __INCLUDE_LEVEL__".into(),
            11 => format!(
                "#pragma {}_macro(\"{a}\")",
                ["push", "pop"][random.usize(..2)]
            ),
            12 => ["#pragma once", "#error no", "#include \"absent.h\""][random.usize(..3)].into(),
            13 => format!("F({a}\n#define {b} 7\n) __CUDA_ARCH__"),
            _ => format!("{a} F({b}) word"),
        };
        text.push('\n');
    }
    text
}

#[test]
fn later_units_get_what_they_would_get_alone() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let headers = Vec::from_iter((0..HEADERS).map(|it| text(random, it + 1, 0)));
        let [keeping, plain] = [(); 2].map(|()| Sources::new(NoFiles, &NoBuiltins));
        keeping.expect_many_units();
        for sources in [&keeping, &plain] {
            for (number, header) in headers.iter().enumerate() {
                sources.add(format!("{number}.h"), header);
            }
        }
        for unit in 0..8 {
            let main = format!(
                "{}#include \"0.h\"\n#include \"1.h\"\nA B",
                text(random, 0, 1)
            );
            let targets = selection(["sm_75 sm_80 sm_90", "sm_80"][random.usize(..2)]);
            let [kept, fresh] = [&keeping, &plain].map(|sources| {
                let main = sources.add(format!("{unit}.cu"), &main);
                let unit = preprocess(sources, main, &Options::default(), &targets);
                let outcome = |it: warplens_preprocess::Preprocessed| {
                    (it.tokens().to_vec(), it.targets, it.errors, it.doubts)
                };
                Vec::from_iter(unit.classes().map(outcome))
            });
            assert_eq!(kept, fresh, "seed {seed}, unit {unit}");
        }
    }
}
