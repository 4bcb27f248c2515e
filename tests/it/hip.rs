//! HIP and AMD's assembly.

use crate::harness::{Folder, assert_has};

fn verdicts(body: &str, options: &str) -> String {
    let source =
        format!("#include <hip/hip_fp8.h>\n__global__ void k(float *f, int *i) {{ {body} }}");
    let verdicts = Folder::with(&[("a.hip", &source)]).verdicts(&format!("check a.hip {options}"));
    let mut each = Vec::from_iter(verdicts.trim_start_matches("a.hip: ").split(", "));
    each.sort_by_key(|it| options.find(it.split(' ').next().unwrap()));
    Vec::from_iter(each.iter().map(|it| it.split(' ').nth(1).unwrap())).join(" ")
}

#[test]
fn assembly_is_judged_by_mnemonic_and_doubted_only_where_operands_could_differ() {
    for (text, expected) in [
        ("v_mac_f32 %0, %1, 2.0", "ok fails fails"),
        (
            "again: v_add_f32_e32 %0, 0x1234, %1 ; one\\n s_waitcnt vmcnt(0) & lgkmcnt(0)",
            "ok ok ok",
        ),
        ("v_fma_f32 %0, %1, %2, %3", "undetermined undetermined ok"),
        ("v_cndmask_b32 %0, %1, %1, vcc", "ok ok undetermined"),
        ("v_mov_b32 %0, %1 row_bcast:15 row_mask:0xf", "ok ok fails"),
        (
            "global_load_dword %0, v[0:1], off offset:16 nt",
            "fails ok fails",
        ),
        (
            "global_load_dword %0, v[0:1], off offset:4000",
            "undetermined undetermined undetermined",
        ),
        (
            "v_dual_mov_b32 %0, %1 :: v_dual_mov_b32 v1, v2",
            "fails fails ok",
        ),
        ("v_accvgpr_read_b32 %0, a0", "fails ok fails"),
        (
            ".if 0\\n v_mac_f32 %0, %1, %1\\n .endif",
            "undetermined undetermined undetermined",
        ),
        (
            "v_mul_i32_i24 %0, sext(%1), sext(%1) dst_sel:DWORD src0_sel:BYTE_0 src1_sel:BYTE_1",
            "ok ok fails",
        ),
        ("v_mov_b23 %0, %1", "fails fails fails"),
        ("mov.b32 %0, %1;", "fails fails fails"),
    ] {
        let body = format!(
            "asm volatile(\"{text}\" : \"=v\"(*f) : \"v\"(f[1]), \"s\"(i[0]), \"s\"(i[1]));"
        );
        assert_eq!(
            verdicts(&body, "--arch gfx906,gfx942,gfx1100"),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_generic_target_has_only_what_llvm_gives_it() {
    let dot = "*i = __builtin_amdgcn_sdot4(i[0], i[1], 0, false);";
    assert_eq!(
        verdicts(dot, "--arch gfx906,gfx9-generic,gfx10-3-generic"),
        "ok fails ok"
    );
    let between = "*f = __builtin_amdgcn_interp_p1(*f, 0, 0, *i);";
    assert_eq!(verdicts(between, "--arch gfx9-generic,gfx90a"), "ok fails");
    let sparse = "typedef int I2 __attribute__((ext_vector_type(2)));
        typedef int I4 __attribute__((ext_vector_type(4)));
        typedef float F4 __attribute__((ext_vector_type(4)));
        *(F4 *)f = __builtin_amdgcn_smfmac_f32_16x16x64_fp8_fp8(*(I2 *)i, *(I4 *)i, *(F4 *)f, *i, 0, 0);";
    assert_eq!(verdicts(sparse, "--arch gfx942,gfx9-4-generic"), "ok fails");
    let narrow = "*f = __builtin_amdgcn_cvt_f32_fp8(*i, 0);";
    assert_eq!(
        verdicts(narrow, "--arch gfx940,gfx950,gfx9-4-generic"),
        "ok ok fails"
    );
}

#[test]
fn lds_has_a_size_for_each_target() {
    let body = "__shared__ float all[20480]; all[i[0]] = *f; __syncthreads(); *f = all[i[1]];";
    assert_eq!(
        verdicts(body, "--arch gfx942,gfx950,gfx1100,gfx1250"),
        "fails ok fails ok"
    );
}

#[test]
fn the_device_api_is_that_of_hip() {
    for (body, expected) in [
        (
            "*f = __shfl_xor_sync(~0ull, *f, 1) + (make_float2(1, 2) * *f).y;",
            "ok ok",
        ),
        ("*f = __shfl_xor_sync(0xffffffffu, *f, 1);", "fails fails"),
        ("*i = __dp4a(i[0], i[1], 0);", "fails fails"),
        ("*f = __hip_fp8_e4m3(*f);", "fails ok"),
        ("*f = tex2D<float>(hipTextureObject_t(), 0, 0);", "fails ok"),
        ("\n#if __HIP_NO_IMAGE_SUPPORT\n#error\n#endif\n", "fails ok"),
        (
            "static_assert(warpSize == 64 && __AMDGCN_WAVEFRONT_SIZE == 64);",
            "ok fails",
        ),
    ] {
        assert_eq!(verdicts(body, "--arch gfx942,gfx1201"), expected, "{body}");
    }
}

#[test]
fn one_settings_file_checks_a_source_for_both_vendors() {
    let settings = "targets = ['sm_60', 'sm_80', 'gfx906', 'gfx1010']
        [[override]]\nfor-targets = 'amd'\ndefines = ['USE_HIP']";
    let source = "#ifdef USE_HIP
        #include <hip/hip_fp16.h>
        __device__ int __dp4a(int a, int b, int c) { return __builtin_amdgcn_sdot4(a, b, c, false); }
        #else
        #include <cuda_fp16.h>
        #endif
        __global__ void k(int *i, __half *h) { *h = __dp4a(i[0], i[1], 0); }";
    let folder = Folder::with(&[("warplens.toml", settings), ("a.cu", source)]);
    assert_eq!(
        folder.verdicts("check a.cu"),
        "a.cu: gfx1010 fails, gfx906 ok, sm_60 fails, sm_80 ok"
    );
}

#[test]
fn a_narrow_mask_is_named_as_the_cause() {
    let source = "__global__ void k(int *i) { *i = __ballot_sync(0xffffffff, *i); }";
    let folder = Folder::with(&[("a.hip", source)]);
    let report = |options| folder.run(&format!("check a.hip {options}")).stdout;
    assert_has(&report(""), "the mask must have 64 bits");
    let disabling = "-DHIP_DISABLE_WARP_SYNC_BUILTINS";
    assert_has(&report(disabling), &disabling[2..]);
}

#[test]
fn members_overload_on_their_side_and_a_call_that_another_release_may_take_is_no_error() {
    let sides = "struct Wave { static __host__ int size(); \
                 static __device__ constexpr int size() { return 64; } }; \
                 static_assert(Wave::size() == 64);";
    let narrow = "__hip_bfloat16 b = 1.f; *f = __shfl_xor(b, 1);";
    for (body, expected) in [
        (sides, "ok"),
        (narrow, "ok"),
        ("__shfl_xor(f, 1);", "undetermined"),
    ] {
        assert_eq!(verdicts(body, "--arch gfx942"), expected, "{body}");
    }
}
