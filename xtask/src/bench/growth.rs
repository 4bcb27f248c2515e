//! What ten times the input costs.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::usage::{Usage, measure};
use crate::suite::Options;
use crate::tools;

/// What grows, its smaller count, and the text before, for each of the parts, and after them.
type Shape = (
    &'static str,
    usize,
    &'static str,
    fn(usize) -> String,
    &'static str,
);

const KERNEL: &str = "__global__ void k(int *p) {\n";

#[rustfmt::skip]
const SHAPES: [Shape; 9] = [
    ("functions", 2000, "", |n| format!("__global__ void f{n}(int *p) {{ p[threadIdx.x] += {n}; }}\n"), ""),
    ("statements", 5000, KERNEL, |n| format!("int v{n} = p[{n}]; if (v{n} > 0) p[0] ^= v{n};\n"), "}"),
    ("macros", 5000, KERNEL, |n| format!("#define M{n}(x) (x + {n})\np[{n}] = M{n}(p[0]);\n"), "}"),
    ("instantiations", 2000, "template <int N> __device__ int f(int x) { return x * N; }\n__global__ void k(int *p) {\n", |n| format!("p[{n}] = f<{n}>(p[0]);\n"), "}"),
    ("overloads", 1000, "", |n| format!("struct S{n} {{}};\n__device__ int f(S{n}) {{ return {n}; }}\n__global__ void k{n}(int *p) {{ *p = f(S{n}()); }}\n"), ""),
    ("operators", 1000, "", |n| format!("struct S{n} {{}};\n__device__ int operator+(S{n}, S{n}) {{ return {n}; }}\n__global__ void k{n}(int *p, S{n} s) {{ *p = s + s; }}\n"), ""),
    ("specialisations", 1000, "template <int N> struct S;\ntemplate <int N> __device__ int f();\n", |n| format!("template <> struct S<{n}> {{ int v; }};\ntemplate <> __device__ int f<{n}>() {{ return S<{n}>().v; }}\n"), ""),
    ("members of one name", 1000, "", |n| format!("struct S{n} {{ __device__ int run(); }};\n__device__ int S{n}::run() {{ return {n}; }}\n"), ""),
    ("findings", 1000, KERNEL, |n| format!("p[{n}] = __dp4a(p[0], {n}, 0);\n"), "}"),
];
const UNITS: usize = 100;

/// Both sizes are run in turn, and the quickest run of each counts: noise only ever adds time.
const ROUNDS: usize = 7;

pub fn run(_: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let paths =
        |name: &str| ["small", "large"].map(|size| folder.path().join(format!("{size}-{name}")));
    println!("| Ten times the | Command | Time | Memory |\n|---|---|---|---|");
    for (what, count, before, part, after) in SHAPES {
        let inputs = paths("input.cu");
        for (path, count) in inputs.iter().zip([count, 10 * count]) {
            let parts: String = (0..count).map(part).collect();
            fs::write(path, format!("{before}{parts}{after}"))?;
        }
        compare(what, "check", "sm_60,sm_80", &inputs)?;
        compare(what, "compile", "sm_80", &inputs)?;
    }
    let source = tools::project_root().join("tests/kernels/cpp_template_reduce.cu");
    let folders = paths("units");
    for (folder, count) in folders.iter().zip([UNITS, 10 * UNITS]) {
        fs::create_dir(folder)?;
        (0..count).try_for_each(|n| fs::copy(&source, folder.join(format!("{n}.cu"))).map(drop))?;
    }
    compare("units", "check", "sm_60,sm_80", &folders)
}

fn compare(what: &str, command: &str, targets: &str, inputs: &[PathBuf; 2]) -> Result<()> {
    let mut runs = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (input, runs) in inputs.iter().zip(&mut runs) {
            let arguments = [command, "--format", "json", "--arch", targets];
            runs.push(measure(
                tools::warplens()?.args(arguments).arg(input),
                &[0, 1],
            )?);
        }
    }
    let [small, large] = runs.map(|mut runs| {
        runs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
        runs[0]
    });
    print_row(what, command, small, large);
    Ok(())
}

fn print_row(what: &str, command: &str, small: Usage, large: Usage) {
    println!(
        "| {what} | {command} | {:.1} | {:.1} |",
        large.cpu_seconds / small.cpu_seconds,
        large.peak_megabytes / small.peak_megabytes
    );
}
