//! The core CUDA headers. The API oracles hold every function against nvcc; these tests pin one
//! example of each rule, with verdicts that nvcc gave.

use std::path::Path;

use warplens_sim::TestKernel;

use crate::harness::{Folder, ROOT};

const INCLUDES: &str = "#include <cuda_fp8.h>\n";
const PARAMETERS: &str = "(int *i, float *f, double *d, __half *h, __half2 *h2, __nv_bfloat16 *b)";

/// The exit status of `check` on a function with this body.
fn status(specifiers: &str, body: &str, options: &str) -> i32 {
    let source = format!("{INCLUDES}{specifiers} void f{PARAMETERS} {{ {body}; }}");
    let run = Folder::with(&[]).pipe(&source, &format!("check - {options}"));
    assert_ne!(run.status, 2, "{run:?}");
    run.status
}

/// Each kernel body builds with the first options and fails with the second.
#[track_caller]
fn assert_boundaries(rows: &[(&str, &str, &str)]) {
    for (body, builds, fails) in rows {
        assert_eq!(
            status("__global__", body, builds),
            0,
            "{body} with {builds}"
        );
        assert_eq!(status("__global__", body, fails), 1, "{body} with {fails}");
    }
}

#[test]
#[rustfmt::skip]
fn each_overload_has_its_own_targets() {
    assert_boundaries(&[
        ("atomicAdd(d, 1.0)", "--arch 60", "--arch 53"),
        ("atomicAdd(h, h[1])", "--arch 70", "--arch 61"),
        ("atomicAdd_block(i, 1)", "--arch 60", "--arch 52"),
        ("atomicAdd((float2 *)f, float2{})", "--arch 90", "--arch 89"),
        ("atomicExch((int4 *)i, int4{})", "--arch 90", "--arch 89"),
        ("*h = hexp(*h)", "--arch 53", "--arch 52"),
        ("*b = __hfma(*b, *b, *b)", "--arch 80", "--arch 75"),
        ("*h = __shfl_down(*h, 1)", "--arch 61", "--arch 70"),
        ("__nv_atomic_add(i, 1, __NV_ATOMIC_RELAXED)", "--arch 60", "--arch 52"),
        ("__nv_atomic_load((int4 *)i, (int4 *)f, __NV_ATOMIC_RELAXED)", "--arch 70", "--arch 61"),
    ]);
}

#[test]
#[rustfmt::skip]
fn each_overload_has_its_own_toolkits() {
    assert_boundaries(&[
        ("*h = *h + h[1]", "--arch 52 --cuda 12.2", "--arch 52 --cuda 12.1"),
        ("*h = __hmax_nan(*h, h[1])", "--arch 75 --cuda 12.2", "--arch 75 --cuda 12.1"),
        ("atomicAdd(h2, h2[1])", "--arch 52 --cuda 12.2", "--arch 52 --cuda 11.8"),
        ("*f = __tanhf(*f)", "--arch 80 --cuda 12.8", "--arch 80 --cuda 12.6"),
        ("*d = make_double4_32a(1, 2, 3, 4).x", "--arch 80 --cuda 13.0", "--arch 80 --cuda 12.9"),
        ("*f = saturate(*f)", "--arch 80 --cuda 11.8", "--arch 80 --cuda 12.0"),
    ]);
}

#[test]
fn only_what_is_undeclared_fails_in_an_unused_function() {
    for (body, unused) in [
        ("*i = __shfl(*i, 0)", 1),
        ("*i = __any(*i)", 0),
        ("cudaGridDependencySynchronize()", 0),
    ] {
        assert_eq!(status("__global__", body, "--arch 80"), 1, "{body}");
        assert_eq!(
            status("inline __device__", body, "--arch 80"),
            unused,
            "{body}"
        );
    }
}

#[test]
fn a_unit_may_bring_its_own_operators_after_opting_out() {
    let source = "#include <cuda_fp16.h>
        __device__ __half operator+(const __half &a, const __half &b) { return __hsub(a, b); }
        __global__ void k(__half *h) { *h = h[1] + h[2]; }";
    let run =
        |options: &str| Folder::with(&[]).pipe(source, &format!("compile - --arch 80 {options}"));
    assert_eq!(run("").status, 1);
    let ptx = run("-D__CUDA_NO_HALF_OPERATORS__").stdout;
    assert!(ptx.contains("sub.f16") && !ptx.contains("add.f16"), "{ptx}");
}

#[test]
fn emulations_compute_what_the_instructions_do() {
    let mut kernels = TestKernel::all(&Path::new(ROOT).join("tests/kernels")).unwrap();
    kernels.retain(|kernel| kernel.name.starts_with("api_"));
    assert!(!kernels.is_empty());
    for kernel in kernels {
        let oldest = if kernel.name.contains("atomics") {
            "sm_60"
        } else {
            "sm_52"
        };
        for arch in [oldest, "sm_80", "sm_120a"] {
            let run = Folder::with(&[]).pipe(&kernel.source, &format!("compile - --arch {arch}"));
            assert_eq!(run.status, 0, "{}", run.stderr);
            if let Err(error) = kernel.check(&run.stdout) {
                panic!("{} on {arch}: {error}", kernel.name);
            }
        }
    }
}
