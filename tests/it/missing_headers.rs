//! What a header that is not found does to a verdict.

use crate::harness::{CLEAR, DOT, Folder, list};

/// The verdict on sm_60, and the headers and macros that are reported as missing.
fn judged(text: &str) -> (String, Vec<String>) {
    let report = Folder::with(&[("a.cu", text)]).json("check a.cu --arch sm_60");
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let missing = list(&report["diagnostics"])
        .iter()
        .filter(|it| it["code"] == "missing-include");
    (
        text(&report["units"][0]["verdicts"]["sm_60"]),
        missing.map(|it| text(&it["name"])).collect(),
    )
}

#[track_caller]
fn assert_judged(text: &str, verdict: &str, missing: &[&str]) {
    let (actual, reported) = judged(text);
    assert_eq!(
        (
            &actual[..],
            Vec::from_iter(reported.iter().map(|it| &it[..]))
        ),
        (verdict, missing.to_vec())
    );
}

const SHUFFLE_BITS: &str = "__global__ void k(int *p) { asm volatile(\"redux.sync.add.s32 %0, %0, -1;\" : \"+r\"(*p)); }\n";

#[test]
fn a_header_of_no_known_library_is_reported_however_it_is_included() {
    assert_judged(
        &format!("#include <own/a.h>\n#include \"b.h\"\n{CLEAR}"),
        "undetermined",
        &["own/a.h", "b.h"],
    );
}

#[test]
fn a_known_library_that_nothing_needs_is_passed_over() {
    let text = format!(
        "#include \"mpi.h\"\n#include <unistd.h>\n#if MY_VERSION > 2\n{DOT}#endif\n{CLEAR}"
    );
    assert_judged(&text, "ok", &[]);
    assert_judged(&format!("#include <mpi.h>\n{DOT}"), "fails", &[]);
}

#[test]
fn a_known_library_matters_to_a_test_of_its_macros_and_to_device_code() {
    let tested = format!("#include <mpi.h>\n#include <nccl.h>\n#ifdef NCCL_MAJOR\n#endif\n{CLEAR}");
    assert_judged(&tested, "undetermined", &["nccl.h"]);
    let needed =
        "#include <mpi.h>\n#include <c10/util/Half.h>\n__global__ void k(c10::Half *p) { *p = 1; }";
    assert_judged(needed, "undetermined", &["c10/util/Half.h"]);
}

#[test]
fn an_error_is_no_proof_where_a_missing_header_could_explain_it() {
    let endian = "#include <endian.h>\n#if __BYTE_ORDER != __LITTLE_ENDIAN + 1\n#define BIG\n#endif\n#ifdef BIG\n#error big\n#endif";
    assert_judged(endian, "undetermined", &["endian.h"]);
    let own = |rest: &str| format!("#include <own.h>\n{rest}");
    for rest in [
        "#include OWN_STD(cstdint)",
        "#if !OWN_AT_LEAST(2, 1)\n#error old\n#endif",
        "__device__ void f(int n) { each(i, n, f(i);) }",
        &format!("#ifndef OWN_PORTABLE\n{SHUFFLE_BITS}#endif"),
        // It may hold a polyfill.
        DOT,
    ] {
        assert_judged(&own(rest), "undetermined", &["own.h"]);
    }
    for rest in ["#if __CUDA_ARCH__ < 700\n#error old\n#endif", SHUFFLE_BITS] {
        assert_judged(&own(rest), "fails", &["own.h"]);
    }
}

#[test]
fn the_built_in_subset_does_not_answer_for_the_macros_of_the_real_library() {
    assert_judged(
        "#ifndef __GLIBCXX__\n#error which?\n#endif",
        "undetermined",
        &["__GLIBCXX__"],
    );
    assert_judged(
        "#if !__has_include(<regex>)\n#error old\n#endif",
        "undetermined",
        &["regex"],
    );
    assert_judged(
        &format!("#ifdef __GLIBC__\nint host;\n#endif\n{CLEAR}"),
        "ok",
        &[],
    );
}

#[test]
fn a_toolkit_librarys_header_goes_with_the_toolkit_unless_one_is_named() {
    let folder = Folder::with(&[
        ("a.cu", "#include <cublas_api.h>"),
        (
            "lib/cublas_api.h",
            "inline void emulate(cudaEmulationStrategy) {}",
        ),
    ]);
    let check = "check a.cu -I lib --arch sm_61";
    assert_eq!(folder.verdicts(check), "a.cu: sm_61 ok");
    assert_eq!(
        folder.verdicts(&format!("{check} --cuda 12.9")),
        "a.cu: sm_61 fails"
    );
}

#[test]
fn the_subset_neither_adds_nor_denies_what_the_real_library_defines() {
    let verdict = |condition: &str, rest: &str| {
        let source = format!("#include <cuda/std/limits>\n#if {condition}\n#error\n#endif\n{rest}");
        Folder::with(&[("a.cu", &source)]).verdicts("check a.cu --arch sm_80 --builtin-headers")
    };
    let halves = "#include <cuda_fp16.h>\n\
                  __global__ void k(__half *p) { *p = cuda::std::numeric_limits<__half>::max(); }";
    let unexpected = "defined __CUDA_FP16_H__ || !defined TIME_UTC";
    assert_eq!(verdict(unexpected, halves), "a.cu: sm_80 ok");
    let unknown = verdict("!defined _CUDA_STD_VERSION", "");
    assert_eq!(unknown, "a.cu: sm_80 undetermined");
}
