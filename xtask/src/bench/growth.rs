//! What ten times the input costs.

use anyhow::Result;

use super::usage::{Usage, median_of};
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
const SHAPES: [Shape; 5] = [
    ("functions", 2000, "", |n| format!("__global__ void f{n}(int *p) {{ p[threadIdx.x] += {n}; }}\n"), ""),
    ("statements", 5000, KERNEL, |n| format!("int v{n} = p[{n}]; if (v{n} > 0) p[0] ^= v{n};\n"), "}"),
    ("macros", 5000, KERNEL, |n| format!("#define M{n}(x) (x + {n})\np[{n}] = M{n}(p[0]);\n"), "}"),
    ("instantiations", 2000, "template <int N> __device__ int f(int x) { return x * N; }\n__global__ void k(int *p) {\n", |n| format!("p[{n}] = f<{n}>(p[0]);\n"), "}"),
    ("findings", 1000, KERNEL, |n| format!("p[{n}] = __dp4a(p[0], {n}, 0);\n"), "}"),
];
const UNITS: usize = 100;

pub fn run(_: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let usage = |command: &str, target: &str, path: &std::path::Path| {
        median_of(
            3,
            tools::warplens()?
                .args([command, "--format", "json", "--arch", target])
                .arg(path),
            &[0, 1],
        )
    };
    println!("| Ten times the | Command | Time | Memory |\n|---|---|---|---|");
    for (what, count, before, part, after) in SHAPES {
        for (command, target) in [("check", "sm_60,sm_80"), ("compile", "sm_80")] {
            let with = |count| {
                let path = folder.path().join("input.cu");
                std::fs::write(
                    &path,
                    format!(
                        "{before}{}{after}",
                        (0..count).map(part).collect::<String>()
                    ),
                )?;
                usage(command, target, &path)
            };
            print_row(what, command, with(count)?, with(10 * count)?);
        }
    }
    let with = |count| {
        let units = tempfile::tempdir()?;
        let source = tools::project_root().join("tests/kernels/cpp_template_reduce.cu");
        (0..count).try_for_each(|n| {
            std::fs::copy(&source, units.path().join(format!("{n}.cu"))).map(drop)
        })?;
        usage("check", "sm_60,sm_80", units.path())
    };
    print_row("units", "check", with(UNITS)?, with(10 * UNITS)?);
    Ok(())
}

fn print_row(what: &str, command: &str, small: Usage, large: Usage) {
    println!(
        "| {what} | {command} | {:.1} | {:.1} |",
        large.cpu_seconds / small.cpu_seconds,
        large.peak_megabytes / small.peak_megabytes
    );
}
