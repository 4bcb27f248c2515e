//! What compiled code computes, in the simulator, against results recorded from the reference tools.

use std::path::Path;

use warplens_samples::kernel::{self, Kernel};
use warplens_samples::math;
use warplens_sim::{Launch, Module, TestKernel};

use crate::harness::{Folder, ROOT};

pub fn compile(source: &str, options: &str) -> Result<String, String> {
    let run = Folder::with(&[]).pipe(source, &format!("compile - {options}"));
    if run.status == 0 {
        Ok(run.stdout)
    } else {
        Err(run.stderr)
    }
}

pub fn module(source: &str, options: &str) -> Module {
    let ptx = compile(source, options).unwrap_or_else(|errors| panic!("{errors}"));
    Module::parse(&ptx).unwrap()
}

#[track_caller]
fn assert_none(problems: impl Iterator<Item = String>) {
    let problems: Vec<_> = problems.collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

fn check_kernels(options: &str) {
    let kernels = TestKernel::all(&Path::new(ROOT).join("tests/kernels")).unwrap();
    assert!(!kernels.is_empty());
    assert_none(kernels.iter().filter_map(|kernel| {
        let ptx = compile(&kernel.source, options);
        let outcome = ptx.and_then(|ptx| kernel.check(&ptx).map_err(|error| error.to_string()));
        Some(format!("{}: {}", kernel.name, outcome.err()?))
    }));
}

#[test]
fn kernels_are_right() {
    check_kernels("--arch sm_90");
}

#[test]
fn kernels_are_right_without_the_optimiser() {
    check_kernels("--arch sm_90 -O0");
}

#[test]
fn random_kernels_are_right() {
    let kernels: Vec<_> = kernel::RECORDED_SEEDS.map(Kernel::new).collect();
    let records: Vec<_> = include_str!("../random/expected.txt").lines().collect();
    assert_eq!(kernels.len(), records.len(), "run `cargo xtask record`");
    for options in ["--arch sm_90", "--arch sm_90 -O0"] {
        let module = module(&kernel::unit(&kernels), options);
        assert_none(kernels.iter().zip(&records).filter_map(|(kernel, record)| {
            let problem = match kernel.run(&module) {
                Ok(results) => kernel::difference(&results, record)?,
                Err(error) => error.to_string(),
            };
            Some(format!("{} with {options}: {problem}", kernel.name))
        }));
    }
}

fn check_math(options: &str) {
    let cases = math::cases();
    let records: Vec<_> = include_str!("../math/expected.txt").lines().collect();
    assert_eq!(cases.len(), records.len(), "run `cargo xtask math`");
    let module = module(&math::unit(&cases), options);
    assert_none(
        cases
            .iter()
            .zip(records)
            .flat_map(|(case, record)| case.check(&module, record).unwrap()),
    );
}

#[test]
fn the_math_library_is_within_its_bounds() {
    check_math("--arch sm_90");
}

#[test]
fn the_math_library_needs_no_contraction_and_no_new_gpu() {
    check_math("--arch sm_50 -O0 --fmad=false");
}

/// The value of each single-precision expression, where `x` is a run-time 1.
fn evaluate(expressions: &[&str], options: &str) -> Vec<f32> {
    let stores: String = expressions
        .iter()
        .map(|e| format!("*++out = {e};\n"))
        .collect();
    let source =
        format!("extern \"C\" __global__ void k(float *out) {{ float x = *out;\n{stores}}}");
    let count = expressions.len() + 1;
    let launch = format!(
        r#"{{"grid":[1,1,1],"block":[1,1,1],"args":[{{"buf":"f32","n":{count},"first":[1]}}]}}"#
    );
    let results = Launch::parse(&launch)
        .unwrap()
        .run(&module(&source, options), "k")
        .unwrap();
    let (words, _) = results.buffer(0).as_chunks();
    words[1..]
        .iter()
        .map(|&word| f32::from_le_bytes(word))
        .collect()
}

#[test]
fn results_that_the_format_holds_are_exact() {
    let (expressions, expected): (Vec<_>, Vec<_>) = [
        ("expf(x - 1)", 1.0),
        ("powf(10 * x, 5)", 1e5),
        ("powf(-3 * x, 3)", -27.0),
        ("pow(7.0 * x, 2) - 49", 0.0),
        ("exp10(15.0 * x) - 1e15", 0.0),
        ("log10f(1000 * x)", 3.0),
        ("log10(1e22 * x) - 22", 0.0),
        ("log2f(0.125f * x)", -3.0),
        ("cbrtf(27 * x)", 3.0),
        ("cbrt(-125.0 * x) + 5", 0.0),
        ("hypotf(3 * x, 4)", 5.0),
        ("tgammaf(7 * x)", 720.0),
        ("tgamma(11.0 * x) - 3628800", 0.0),
        ("erfcf(x - 1)", 1.0),
        ("normcdf(x - 1.0) - 0.5", 0.0),
        ("j0(x - 1.0) - 1", 0.0),
        ("cospif(x)", -1.0),
    ]
    .into_iter()
    .unzip();
    assert_eq!(evaluate(&expressions, "--arch sm_90"), expected);
}

#[test]
fn fast_math_replaces_only_single_precision_functions() {
    let instructions = |call: &str, options: &str| {
        let source = format!("__global__ void k(float *x) {{ *x = {call}; }}");
        let ptx = compile(&source, &format!("--arch sm_90 {options}")).unwrap();
        ["sin.approx", "lg2.approx", "tanh.approx"].map(|name| ptx.contains(name))
    };
    let (single, double) = (
        "sinf(*x) + pow(*x, *x) + tanh(*x)",
        "sin(1.0 * *x) + pow(*x, 1.5)",
    );
    assert_eq!(instructions(single, "--use_fast_math"), [true; 3]);
    assert_eq!(instructions(single, ""), [false; 3]);
    assert_eq!(instructions(double, "--use_fast_math"), [false; 3]);
}
