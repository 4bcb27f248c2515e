//! Random programs that tangle macros: recursion, pasting, quoting, packs and unbalanced brackets.

use fastrand::Rng;

const MACROS: [&str; 6] = ["A", "B", "C", "F", "G", "H"];

/// A program that defines a few macros, uses them, and undefines them again.
pub fn generate(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut text = String::new();
    for name in MACROS {
        let (head, parameters): (_, &[_]) = match rng.u32(..7) {
            0 | 1 => ("", &[]),
            2 => ("()", &[]),
            3 => ("(x)", &["x"]),
            4 => ("(x, y)", &["x", "y"]),
            5 => ("(...)", &["__VA_ARGS__"]),
            _ => ("(x, ...)", &["x", "__VA_ARGS__"]),
        };
        text += &format!("#define {name}{head} {}\n", sequence(rng, parameters, 2));
    }
    text += &format!(
        "case_{seed} {} {} ;\n",
        call(rng, &[], 3),
        sequence(rng, &[], 3)
    );
    text += &format!("#if {}\nholds\n#endif\n", condition(rng, 3));
    text.extend(MACROS.map(|name| format!("#undef {name}\n")));
    text
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn sequence(rng: &mut Rng, parameters: &[&str], depth: u32) -> String {
    let elements: Vec<_> = (0..rng.u32(..4))
        .map(|_| element(rng, parameters, depth))
        .collect();
    elements.join(" ")
}

fn call(rng: &mut Rng, parameters: &[&str], depth: u32) -> String {
    let arguments: Vec<_> = (0..rng.u32(1..3))
        .map(|_| sequence(rng, parameters, depth - 1))
        .collect();
    format!("{}({})", pick(rng, &MACROS), arguments.join(","))
}

fn element(rng: &mut Rng, parameters: &[&str], depth: u32) -> String {
    let word = |rng: &mut Rng| {
        let choices = if parameters.is_empty() || rng.u32(..4) == 0 {
            &MACROS[..]
        } else {
            parameters
        };
        pick(rng, choices)
    };
    match rng.u32(..12) {
        0 | 1 if depth > 0 => call(rng, parameters, depth),
        2 if !parameters.is_empty() => format!("#{}", pick(rng, parameters)),
        3 | 4 if !parameters.is_empty() => match (word(rng), word(rng)) {
            // Unlike GCC, Clang takes `, empty ## __VA_ARGS__` for `, ## __VA_ARGS__`.
            (left, "__VA_ARGS__") => format!("+ {left} ## __VA_ARGS__"),
            (left, right) => format!("{left} ## {right}"),
        },
        5 if parameters == ["x", "__VA_ARGS__"] && rng.bool() => ", ## __VA_ARGS__".into(),
        5 if parameters.contains(&"__VA_ARGS__") => {
            format!("__VA_OPT__({}+{})", word(rng), word(rng))
        }
        6 => pick(
            rng,
            &["1", "+", "\"s\\n\"", "'\"'", "w", "()", "(", ")", ","],
        )
        .into(),
        _ => word(rng).into(),
    }
}

fn condition(rng: &mut Rng, depth: u32) -> String {
    const VALUES: [&str; 12] = [
        "0",
        "1",
        "7",
        "-3",
        "2u",
        "0x7fffffff",
        "'a'",
        "'\\377'",
        "010",
        "nothing",
        "defined A",
        "true",
    ];
    const OPERATORS: [&str; 16] = [
        "+", "-", "*", "/", "%", "<", ">", "<=", ">=", "==", "!=", "&", "|", "^", "&&", "||",
    ];
    if depth == 0 {
        return pick(rng, &VALUES).into();
    }
    let [a, b, c] = [(); 3].map(|()| condition(rng, depth - 1));
    match rng.u32(..8) {
        0 => format!("{a} ? {b} : {c}"),
        1 => format!("{}({a})", pick(rng, &["!", "~", "-"])),
        2 => format!("(({a}) {} 3)", pick(rng, &["<<", ">>"])),
        _ => format!("{a} {} {b}", pick(rng, &OPERATORS)),
    }
}
