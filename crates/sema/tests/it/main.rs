//! Each file in `tests/cases` is analysed for sm_80, and must give exactly the findings that its
//! comments name, on their lines:
//!
//! - `// error: TEXT`, `// unresolved: TEXT`: a problem whose message has that text.
//! - `// restricted: TEXT`: a use of something that not every target has.
//! - `// kernels: a b<1>`, anywhere: all the kernels of the unit.
//!
//! A file whose name starts with `cxx20` is read as C++20, and the others as C++17.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use warplens_headers::Builtins;
use warplens_preprocess::{self as preprocess, Language, NoFiles, Sources, Span};
use warplens_sema::hir::{ExecutionSpace, ProblemKind, Program};
use warplens_sema::{Bump, Dialect, MathOptions, Options, STACK_BYTES, analyze};
use warplens_target::{Selection, Target};

/// Unlike `static_assert`, which passes if it cannot be decided, these fail then.
const CXX_PRELUDE: &str = "template <bool> struct Holds; template <> struct Holds<true> { enum { yes = 1 }; };\n\
    #define JOIN_(a, b) a##b\n#define JOIN(a, b) JOIN_(a, b)\n\
    #define CHECK(...) __device__ char JOIN(check, __LINE__)[Holds<(__VA_ARGS__)>::yes]\n\
    #define SAME(...) CHECK(__is_same(__VA_ARGS__))\n";
const C_PRELUDE: &str = "#define JOIN_(a, b) a##b\n#define JOIN(a, b) JOIN_(a, b)\n\
    #define CHECK(...) char JOIN(check, __LINE__)[(__VA_ARGS__) ? 1 : -1]\n";

type Findings = BTreeSet<(usize, &'static str, String)>;

fn findings(program: &Program, line_of: impl Fn(Span) -> usize) -> Findings {
    let problems = program.problems.iter().filter_map(|problem| {
        let kind = match problem.kind {
            ProblemKind::Error(_) => "error",
            ProblemKind::Unresolved => "unresolved",
            ProblemKind::Untranslatable => return None,
        };
        Some((line_of(problem.span), kind, problem.message.clone()))
    });
    let uses = program
        .restricted_uses
        .iter()
        .map(|it| (line_of(it.span), "restricted", it.description.clone()));
    problems.chain(uses).collect()
}

fn disagreements(path: &Path) -> Vec<String> {
    let (language, prelude) = if path.extension().is_some_and(|it| it == "c") {
        (Language::C, C_PRELUDE)
    } else {
        (Language::Cuda, CXX_PRELUDE)
    };
    let is_cxx20 = path
        .file_name()
        .unwrap()
        .to_string_lossy()
        .starts_with("cxx20");
    let standard = if is_cxx20 { 2020 } else { 2017 };
    let case = std::fs::read_to_string(path).unwrap();
    let text = format!("{prelude}{case}");
    let sources = Sources::new(NoFiles, &Builtins);
    let file = sources.add(path, text.clone());
    let selection = Selection::newest(Target::from_name("sm_80").unwrap().into());
    let unit = preprocess::preprocess(
        &sources,
        file,
        &preprocess::Options {
            language,
            standard_year: Some(standard),
            ..Default::default()
        },
        &selection,
    );
    let class = unit.classes().next().unwrap();
    assert_eq!(class.errors, []);
    let arena = Bump::new();
    let options = Options {
        selection: &selection,
        for_code_generation: false,
        may_carry_over: false,
        math: MathOptions::default(),
        room: None,
        dialect: Dialect {
            standard,
            ..Dialect::default()
        },
    };
    let [analysis] = &analyze(&arena, &class, options)[..] else {
        panic!("one target gives one program");
    };
    let program = analysis.program();

    let line_of = |span: Span| {
        if span.file == file {
            text[prelude.len().min(span.start as usize)..span.start as usize]
                .matches('\n')
                .count()
                + 1
        } else {
            0
        }
    };
    let mut found = findings(program, line_of);
    let mut wrong = Vec::new();
    for (line, number) in case.lines().zip(1..) {
        match line
            .split_once("// ")
            .and_then(|(_, comment)| comment.split_once(": "))
        {
            Some(("kernels", expected)) => {
                let kernels = program
                    .roots
                    .iter()
                    .filter(|&&id| program[id].space == ExecutionSpace::Kernel);
                let kernels: BTreeSet<_> = kernels
                    .map(|&id| program.describe_function(id).replace(' ', ""))
                    .collect();
                if !kernels
                    .iter()
                    .eq(expected.split(' ').collect::<BTreeSet<_>>())
                {
                    wrong.push(format!("{number}: the kernels are {kernels:?}"));
                }
            }
            Some((kind @ ("error" | "unresolved" | "restricted"), expected)) => {
                let before = found.len();
                found.retain(|it| (it.0, it.1) != (number, kind) || !it.2.contains(expected));
                wrong.extend(
                    (found.len() == before)
                        .then(|| format!("{number}: no {kind} says `{expected}`")),
                );
            }
            _ => {}
        }
    }
    wrong.extend(
        found
            .iter()
            .map(|(line, kind, message)| format!("{line}: unexpected {kind}: {message}")),
    );
    wrong
        .iter()
        .map(|it| format!("{}:{it}", path.file_name().unwrap().display()))
        .collect()
}

#[test]
fn cases_give_the_findings_that_they_name() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let paths: BTreeSet<PathBuf> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!paths.is_empty());
    let run = move || {
        paths
            .iter()
            .flat_map(|path| disagreements(path))
            .collect::<Vec<_>>()
    };
    let wrong = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
