//! tests/systems and examples: the instructions that they expect, and what the examples compute.

use std::fs;
use std::path::Path;

use regex::Regex;
use serde_json::{Value, json};
use warplens_sim::{Launch, Module};

use crate::harness::{Folder, ROOT, assert_has, list, run_in, text};

fn compile(arguments: &str) -> String {
    let run = run_in(Path::new(ROOT), "", &format!("compile {arguments}"));
    assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
    run.stdout
}

/// The patterns of a file's `expect` line that its output lacks, if it has such a line.
fn unmet_expectations(path: &str) -> Option<Vec<String>> {
    let source = fs::read_to_string(Path::new(ROOT).join(path)).ok()?;
    let line = source.lines().next()?.strip_prefix("// expect:")?;
    let expected: Value = serde_json::from_str(line).unwrap();
    let emit = if expected["ptx"].is_null() {
        "llvm"
    } else {
        "ptx"
    };
    let output = compile(&format!(
        "{path} --arch {} --emit {emit}",
        text(&expected["arch"])
    ));
    let code = Regex::new("//.*").unwrap().replace_all(&output, "");
    let patterns = list(&expected[emit]).iter().map(text);
    let unmet = patterns.filter(|pattern| !Regex::new(pattern).unwrap().is_match(&code));
    Some(unmet.map(|pattern| format!("{path}: {pattern}")).collect())
}

#[test]
fn each_file_has_the_instructions_that_it_expects() {
    for folder in ["tests/systems", "examples"] {
        let names = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
        let paths = names.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()));
        let unmet: Vec<_> = paths.filter_map(|path| unmet_expectations(&path)).collect();
        assert!(!unmet.is_empty(), "no expectations in {folder}");
        assert_eq!(unmet.concat(), [""; 0]);
    }
}

/// Launches a kernel in the simulator, and reads one of its buffers as 32-bit words.
fn words(
    ptx: &str,
    kernel: &str,
    [blocks, threads]: [u32; 2],
    args: Value,
    buffer: usize,
) -> Vec<u32> {
    let launch = json!({"grid": [blocks, 1, 1], "block": [threads, 1, 1], "shared": 0, "tol": 0, "args": args});
    let launch = Launch::parse(&launch.to_string()).unwrap();
    let results = launch.run(&Module::parse(ptx).unwrap(), kernel).unwrap();
    let (words, _) = results.buffer(buffer).as_chunks();
    words.iter().copied().map(u32::from_le_bytes).collect()
}

fn buffer(element: &str, count: u32, init: &str) -> Value {
    json!({"buf": element, "n": count, "init": init})
}

#[test]
fn saxpy_leaves_the_tail_alone() {
    let ptx = compile("examples/saxpy.cu --arch sm_80");
    let args =
        json!([{"i32": 3}, {"f32": 2.5}, buffer("f32", 4, "iota"), buffer("f32", 4, "iota")]);
    let y = words(&ptx, "saxpy", [2, 2], args, 1);
    assert_eq!(y, [0.0, 3.5, 7.0, 3.0].map(f32::to_bits));
}

#[test]
fn the_blocks_of_a_cluster_swap() {
    let ptx = compile("examples/clusters.cu --arch sm_90");
    let values = words(
        &ptx,
        "swap_blocks",
        [4, 32],
        json!([buffer("i32", 128, "iota")]),
        0,
    );
    assert_eq!(values, (0..128).map(|i| i ^ 32).collect::<Vec<_>>());
}

#[test]
fn the_two_roundings_differ_on_halves() {
    let ptx = compile("examples/rounding.cu --arch sm_52");
    let args = json!([
        {"buf": "f32", "n": 4, "init": "zeros", "first": [0.5, 1.5, -2.5, 2.4]},
        buffer("f32", 4, "zeros"),
        buffer("f32", 4, "zeros"),
        {"buf": "i32", "n": 1, "init": "zeros", "first": [4]},
    ]);
    let result = |index| words(&ptx, "round_both_ways", [1, 4], args.clone(), index);
    assert_eq!(result(1), [1.0, 2.0, -3.0, 2.0].map(f32::to_bits));
    assert_eq!(result(2), [0.0, 2.0, -2.0, 2.0].map(f32::to_bits));
    assert_eq!(result(3), [0]);
}

#[test]
fn the_portable_sum_skips_lanes() {
    let ptx = compile("examples/portable_sum.c --arch sm_70");
    let values: Vec<i32> = (0..64).map(|i| i * 37 % 19 - 9).collect();
    let sum: i32 = values.iter().filter(|&&value| value > 0).sum();
    let args = json!([{"buf": "i32", "n": 64, "init": "zeros", "first": values}, buffer("u32", 1, "zeros")]);
    assert_eq!(words(&ptx, "sum_positive", [1, 64], args, 1), [sum as u32]);
}

#[test]
fn gpuintrin_matches_values_with_and_without_the_instruction() {
    let source = "#include <gpuintrin.h>
        __gpu_kernel void k(uint32_t *out) {
            uint32_t lane = __gpu_lane_id();
            out[lane] = __gpu_match_any_u64(0xff, (uint64_t)(lane % 3) << 40) | __gpu_match_all_u32(0xff, 7) << 8 |
                        __gpu_match_all_u32(0xff, lane / 7) << 16 | __gpu_lane_scan_u32(0xff, lane) << 24;
        }";
    let expected: Vec<u32> = (0..8)
        .map(|lane| (0x49 << (lane % 3) & 0xff) | 0xff00 | (lane * (lane + 1) / 2) << 24)
        .collect();
    for arch in ["sm_60", "sm_70"] {
        let run = Folder::with(&[("a.c", source)]).run(&format!("compile a.c --arch {arch}"));
        let args = json!([buffer("u32", 8, "zeros")]);
        assert_eq!(words(&run.stdout, "k", [1, 8], args, 0), expected, "{arch}");
    }
}

#[test]
fn each_example_builds_where_the_manual_says() {
    for (file, failing, passing) in [
        ("pool.cu", "sm_61", "sm_70"),
        ("clusters.cu", "sm_89", "sm_90"),
        ("tensor_cores.cu", "sm_62", "sm_70"),
        ("amd_clusters.hip", "gfx1201", "gfx1251"),
    ] {
        let source = fs::read_to_string(format!("{ROOT}/examples/{file}")).unwrap();
        let verdicts = Folder::with(&[(file, &source)])
            .verdicts(&format!("check {file} --arch {failing},{passing}"));
        assert_eq!(verdicts, format!("{file}: {failing} fails, {passing} ok"));
    }
}

#[test]
fn gpuintrin_serves_amd() {
    let ir = compile("examples/portable_sum.c --arch gfx942 --emit llvm");
    assert_has(&ir, "amdgpu_kernel");
    assert_has(&ir, "@llvm.amdgcn.ds.bpermute");
}

#[test]
fn assert_follows_ndebug_with_and_without_its_header() {
    let asserts = |preamble: &str, options: &str| {
        let source = format!("{preamble}\n__global__ void k(int *p) {{ assert(*p > 0); }}");
        let run =
            Folder::with(&[("a.cu", &source)]).run(&format!("compile a.cu --arch sm_80 {options}"));
        assert_eq!(run.status, 0, "{}", run.stderr);
        run.stdout.contains("__assertfail")
    };
    assert!(asserts("", ""));
    assert!(!asserts("", "-DNDEBUG"));
    assert!(!asserts("#define NDEBUG\n#include <cassert>", ""));
    assert!(asserts("#undef NDEBUG\n#include <assert.h>", "-DNDEBUG"));
}

#[test]
fn nvcuda_exists_on_old_targets_only_if_another_header_opens_it() {
    let alone = "#include <mma.h>\nusing namespace nvcuda;\n";
    let folder = Folder::with(&[
        ("a.cu", alone),
        ("b.cu", &format!("#include <cuda_pipeline.h>\n{alone}")),
    ]);
    let verdicts = folder.verdicts("check a.cu b.cu --arch sm_61");
    assert_eq!(verdicts, "a.cu: sm_61 fails\nb.cu: sm_61 ok");
}

#[test]
fn the_c_library_has_no_float_overloads() {
    let source = "#include <math.h>
        #include <string.h>
        __attribute__((nvptx_kernel)) void k(unsigned *out) {
            out[0] = sizeof sqrt(2.0f) + 10 * sizeof pow(2.0f, 3.0f) + 100 * sizeof sqrtf(2);
            out[1] = erf(0.0f) + floorf(M_PI) * strlen(\"four\");
        }";
    let run = Folder::with(&[("a.c", source)]).run("compile a.c --arch sm_80");
    assert_eq!(run.status, 0, "{}", run.stderr);
    let args = json!([buffer("u32", 2, "zeros")]);
    assert_eq!(words(&run.stdout, "k", [1, 1], args, 0), [488, 12]);
}
