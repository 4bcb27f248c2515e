//! The form of what `compile` writes: names, directives, instructions and refusals.

use warplens_sim::Launch;

use crate::computing::{compile, module};
use crate::harness::{Folder, assert_has};

fn ptx(source: &str, options: &str) -> String {
    compile(source, &format!("--arch sm_80 {options}")).unwrap_or_else(|errors| panic!("{errors}"))
}

/// The PTX for a kernel `k` with these parameters and this body.
fn kernel_ptx(params: &str, body: &str) -> String {
    ptx(
        &format!("extern \"C\" __global__ void k({params}) {{\n{body}\n}}"),
        "",
    )
}

/// How often `text` stands in the PTX of such a kernel.
fn count(params: &str, body: &str, text: &str) -> usize {
    kernel_ptx(params, body).matches(text).count()
}

#[test]
fn kernels_and_variables_have_the_names_and_parameters_that_nvcc_gives() {
    let source = r"
        namespace a { namespace b { struct Box { int n; }; enum class Mode : char { Fast = -2 }; } }
        namespace a { __device__ int count; __global__ void inner(b::Box, void (*)(int), int (*)[3]) {} }
        template <class T, int N> struct Tile { typedef T type; T cells[N]; };
        __global__ void plain(const float *, float *, const float *, unsigned long long, bool) {}
        template <class T, int N> __global__ void tile(Tile<T, N>, typename Tile<T, 4>::type *, T *__restrict__, const T *) {}
        template __global__ void tile<float4, 2>(Tile<float4, 2>, float4 *, float4 *, const float4 *);
        template <a::b::Mode M, bool B, class... Ts> __global__ void pack(Ts...) {}
        template __global__ void pack<a::b::Mode::Fast, true, int, a::b::Box *>(int, a::b::Box *);
        template <template <class, int> class C, class T> __global__ void nest(C<T, 1>, Tile<Tile<char, 1>, 3>) {}
        template __global__ void nest<Tile, short>(Tile<short, 1>, Tile<Tile<char, 1>, 3>);
        __device__ float twice(float x) { return 2 * x; }
        template <float (*F)(float)> __global__ void map(float *x) { *x = F(*x); }
        template __global__ void map<twice>(float *);";
    let expected = [
        ("_ZN1a5innerENS_1b3BoxEPFviEPA3_i", vec![4, 8, 8]),
        ("_Z5plainPKfPfS0_yb", vec![8, 8, 8, 8, 1]),
        (
            "_Z4tileI6float4Li2EEv4TileIT_XT0_EEPNS1_IS2_Li4EE4typeEPS2_PKS2_",
            vec![32, 8, 8, 8],
        ),
        (
            "_Z4packILN1a1b4ModeEn2ELb1EJiPNS1_3BoxEEEvDpT1_",
            vec![4, 8],
        ),
        ("_Z4nestI4TilesEvT_IT0_Li1EES0_IS0_IcLi1EELi3EE", vec![2, 3]),
        ("_Z3mapIXadL_Z5twicefEEEvPf", vec![8]),
    ];
    assert_eq!(
        module(source, "--arch sm_80").kernels().collect::<Vec<_>>(),
        expected
    );
    assert_has(&ptx(source, ""), "_ZN1a5countE[4]");
}

#[test]
fn launch_attributes_become_directives() {
    let source = "__global__ void __launch_bounds__(128, 2) __cluster_dims__(2) k() {}";
    let text = compile(source, "--arch sm_90").unwrap();
    for directive in [
        ".maxntid 128, 1, 1",
        ".minnctapersm 2",
        ".reqnctapercluster 2, 1, 1",
    ] {
        assert_has(&text, directive);
    }
}

#[test]
fn the_version_is_the_lowest_that_the_code_needs() {
    let prefetch = r#"__global__ void k(int *x) { asm volatile("ld.global.L2::128B.b32 %0, [%1];" : "=r"(*x) : "l"(x)); }"#;
    assert_has(&ptx("__global__ void k() {}", ""), ".version 7.0\n");
    assert_has(&ptx(prefetch, ""), ".version 7.4\n");
    assert_has(&ptx(prefetch, "--ptx 8.2"), ".version 8.2\n");
    let large = "struct Table { int cells[2000]; }; __global__ void k(Table) {}";
    assert_has(&ptx(large, ""), ".version 8.1\n");
}

#[test]
fn device_functions_are_shown_only_without_a_kernel_or_with_rdc() {
    let function = "__device__ int twice(int x) { return 2 * x; }\n";
    let both = format!("{function}__global__ void k(int *x) {{ *x = twice(*x); }}");
    assert_has(&ptx(function, ""), "_Z5twicei(");
    assert!(!ptx(&both, "").contains("twice"));
    assert_has(&ptx(&both, "-rdc=true"), "_Z5twicei(");
}

#[test]
fn lines_of_source_are_tied_to_their_code() {
    let source = "__global__ void k(float *x) {\n  *x = sqrtf(*x);\n}";
    assert_has(&ptx(source, "-lineinfo"), "\t.loc 1 2 ");
    assert_has(&ptx(source, "--source-in-ptx"), ":2  *x = sqrtf(*x);\n");
}

#[test]
fn float_options_pick_the_instructions() {
    let source = "__global__ void k(float *x) { x[0] = x[1] * x[2] + x[3] / x[4]; }";
    for (options, instructions) in [
        ("", ["fma.rn.f32", "div.rn.f32"]),
        (
            "--fmad=false --prec-div=false",
            ["add.rn.f32", "div.full.f32"],
        ),
        ("--use_fast_math", ["fma.rn.ftz.f32", "div.approx.ftz.f32"]),
    ] {
        instructions
            .iter()
            .for_each(|instruction| assert_has(&ptx(source, options), instruction));
    }
}

#[test]
fn only_unwritten_restrict_pointers_use_the_read_only_cache() {
    let params = "const int *__restrict__ a, int *__restrict__ b, const int *c";
    assert_eq!(count(params, "*b += *a + *c;", "ld.global.nc"), 1);
    assert_eq!(
        count(params, "*(int *)a = 1; *b = a[1];", "ld.global.nc"),
        0
    );
}

#[test]
fn aligned_neighbours_are_accessed_together() {
    assert_eq!(count("float4 *a, float4 *b", "*a = *b;", ".v4.f32"), 2);
    assert_eq!(
        count("float3 *a, float3 *b", "*a = *b;", ".v"),
        2,
        "only .version and .visible"
    );
    assert_eq!(
        count(
            "volatile int2 *a",
            "a->x = a->y = 1;",
            "st.volatile.global.b32"
        ),
        2
    );
}

#[test]
fn locals_stay_out_of_memory() {
    for body in [
        "float sum[8] = {}; for (int i = 0; i < 8; i++) sum[i] += x[i]; for (float s : sum) *x *= s;",
        "const int table[5] = {3, 1, 4, 1, 5}; *x = table[n];",
        "short sparse[200] = {3, 1, 4}; *x = sparse[n];",
        "float pair[2] = {x[0], x[1]}; pair[n & 1] += 1; *x = pair[n >> 1];",
        "float a = x[0], b = x[1], *p = n && x[2] / a > 1 ? &a : &b; *x = *p;",
        "union { float f; short s[2]; } u = {*x}; u.s[1] ^= n; *x = u.f;",
        "float a = x[0], b = x[1]; const float &least = a < b ? a : b; *x = least;",
        "float2 a = {x[0], 1}, b = {2, x[1]}, c = n && x[2] / x[3] > 1 ? a : b; *x = c.x + c.y;",
    ] {
        assert_eq!(count("float *x, int n", body, ".local"), 0, "{body}");
    }
    let by_value = "struct P { int v[9]; }; __global__ void k(P p, int *x) { *x = p.v[*x]; }";
    assert!(!ptx(by_value, "").contains(".local"));
}

#[test]
fn a_value_is_loaded_once_however_many_loads_lie_between() {
    let body =
        "float s = 0;\n#pragma unroll\nfor (int i = 0; i < 400; i++) s += x[i % 100]; *x = s;";
    assert_eq!(count("float *x", body, "ld.global"), 100);
}

#[test]
fn loops_do_unchanging_work_once_and_overlap_their_loads() {
    let body = "float s = 0; for (int i = 0; i < n; i++) s += x[i] * sqrtf(y); *x = s;";
    let text = kernel_ptx("float *x, float y, int n", body);
    assert_eq!(text.matches("ld.global").count(), 4 + 1);
    assert!(text.find("sqrt.rn") < text.find("ld.global"));
    assert!(text.matches("sqrt.rn").count() <= 2);
}

#[test]
fn unrolling_follows_the_pragma() {
    let stores = |pragma: &str, bound: &str| {
        count(
            "int *x, int n",
            &format!("{pragma}\nfor (int i = 0; i < {bound}; i++) x[i] = i;"),
            "st.global",
        )
    };
    assert_eq!(stores("", "6"), 6);
    assert_eq!(stores("#pragma unroll 1", "6"), 1);
    assert_eq!(stores("#pragma unroll", "500"), 500);
    assert_eq!(stores("#pragma unroll 3", "n"), 3 + 1);
    assert_eq!(stores("#pragma unroll", "4000"), 1);
}

#[test]
fn the_space_of_a_known_pointer_is_not_tested() {
    let body = "__shared__ int s; x[0] = __isGlobal(x) + 2 * __isGlobal(&s) + 4 * __isShared(&s);";
    assert_eq!(count("int *x", body, "isspacep"), 0);
    assert_eq!(count("int *x", body, ", 5;"), 1);
    assert_eq!(count("int **x", "**x = __isShared(*x);", "isspacep"), 1);
}

#[test]
fn cheap_addresses_stay_in_their_loop() {
    // Hoisted, each would hold two registers for as long as the loop runs.
    let body = "for (int i = 0; i < n; i++) { x[i] += sqrtf(y); x[(long)a * 977] += i; }";
    let text = kernel_ptx("float *x, float y, int n, int a", body);
    let first_load = text.find("ld.global").unwrap();
    let head = text[..first_load].rfind("$L").unwrap();
    assert!(
        text[..head].contains("sqrt.rn") && text[head..].contains("3908"),
        "{text}"
    );
}

#[test]
fn convergent_operations_are_neither_merged_nor_moved() {
    let shuffle = "__shfl_xor_sync(__activemask(), n, 1)";
    let body = format!(
        "int v = {shuffle}; if (threadIdx.x & 1) v += {shuffle}; else v -= {shuffle}; *x = v;"
    );
    assert_eq!(count("int *x, int n", &body, "shfl.sync"), 3);
    assert_eq!(count("int *x, int n", &body, "activemask"), 3);
}

#[test]
fn what_cannot_be_translated_is_refused_at_its_place() {
    for (source, message) in [
        (
            "__device__ int f(int);\n__global__ void k(int *x) { *x = f(1); }",
            "`f` is not defined",
        ),
        (
            "\n__global__ void k(long *x) { asm(\"neg.s32 %0, %0;\" : \"+m\"(*x)); }",
            "`m`",
        ),
        (
            "\n__global__ void k(__int128 *x) { switch (*x) { case 1: *x = 2; } }",
            "`switch`",
        ),
    ] {
        let errors = compile(source, "--arch sm_80 --format short").unwrap_err();
        assert_has(&errors, ":2:");
        assert_has(&errors, message);
    }
}

#[test]
fn wide_integers_compute_as_rust_does() {
    type Operation = fn(u128, u128, u32) -> u128;
    let operations: [(&str, Operation); 12] = [
        ("a * b - (a ^ ~b)", |a, b, _| {
            a.wrapping_mul(b).wrapping_sub(a ^ !b)
        }),
        ("a + b", |a, b, _| a.wrapping_add(b)),
        ("a << n", |a, _, n| a << n),
        ("(S)a >> n", |a, _, n| (a as i128 >> n) as u128),
        ("a / b", |a, b, _| a / b),
        ("(S)a / -(S)b", |a, b, _| {
            (a as i128).wrapping_div((b as i128).wrapping_neg()) as u128
        }),
        ("(S)a % (S)b", |a, b, _| {
            (a as i128).wrapping_rem(b as i128) as u128
        }),
        ("(a < b) + 2 * ((S)a <= (S)b) + 4 * (a != b)", |a, b, _| {
            u128::from(a < b) + 2 * u128::from(a as i128 <= b as i128) + 4 * u128::from(a != b)
        }),
        ("(int)a", |a, _, _| a as i32 as u128),
        ("__double_as_longlong(b)", |_, b, _| {
            (b as f64).to_bits().into()
        }),
        ("__float_as_uint((S)a >> n)", |a, _, n| {
            ((a as i128 >> n) as f32).to_bits().into()
        }),
        ("(S)((long)a * 1e9)", |a, _, _| {
            (a as i64 as f64 * 1e9) as i128 as u128
        }),
    ];
    let stores: String = operations
        .iter()
        .map(|(text, _)| format!("*out++ = {text};"))
        .collect();
    let source = format!(
        "typedef unsigned __int128 U; typedef __int128 S;
        extern \"C\" __global__ void k(const U *in, U *out) {{
            unsigned n = threadIdx.x; U a = in[2 * n], b = in[2 * n + 1] >> n | 1;
            out += {} * n; {stores} }}",
        operations.len()
    );
    let launch = r#"{"grid":[1,1,1],"block":[128,1,1],"args":[{"buf":"u64","n":512,"init":"random"},{"buf":"u64","n":3072}]}"#;
    for options in ["--arch sm_80", "--arch sm_80 -O0"] {
        let results = Launch::parse(launch)
            .unwrap()
            .run(&module(&source, options), "k")
            .unwrap();
        let [input, output] = [0, 1].map(|index| results.buffer(index).as_chunks().0);
        for (n, row) in output.chunks(operations.len()).enumerate() {
            let [a, b] = [0, 1].map(|index| u128::from_le_bytes(input[2 * n + index]));
            for ((text, operation), &found) in operations.iter().zip(row) {
                assert_eq!(
                    u128::from_le_bytes(found),
                    operation(a, b >> n | 1, n as u32),
                    "{text}, n = {n}, {options}"
                );
            }
        }
    }
}

#[test]
fn llvm_ir_names_the_vendor_and_its_intrinsics() {
    let source = "__global__ void k(float *x) { x[threadIdx.x] = roundf(*x); }";
    let nvidia = ptx(source, "--emit llvm");
    for text in [
        "nvptx64-nvidia-cuda",
        "define ptx_kernel void @_Z1kPf(",
        "@llvm.nvvm.read.ptx.sreg.tid.x()",
        "@llvm.round.f32(",
    ] {
        assert_has(&nvidia, text);
    }
    let amd = compile(
        "__global__ void k(int *x) { *x = __builtin_amdgcn_workitem_id_x(); }",
        "-x hip --arch gfx942 --emit llvm",
    )
    .unwrap();
    for text in [
        "amdgcn-amd-amdhsa",
        "define amdgpu_kernel",
        "@llvm.amdgcn.workitem.id.x()",
    ] {
        assert_has(&amd, text);
    }
}

#[test]
fn a_file_without_a_kernel_shows_its_own_device_functions_and_no_librarys() {
    let folder = Folder::with(&[
        (
            "lib/lib.h",
            "inline __device__ void theirs() { asm \
                    volatile(\"setmaxnreg.inc.sync.aligned.u32 64;\"); }",
        ),
        (
            "a.cu",
            "#include <lib.h>\ninline __device__ int ours() { return 1; }",
        ),
    ]);
    let ptx = folder
        .run("compile a.cu --arch sm_80 -isystem lib -o -")
        .stdout;
    assert!(ptx.contains("ours") && !ptx.contains("theirs"), "{ptx}");
}
