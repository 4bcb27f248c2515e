//! Units that open with the same header get the results that each gets alone.

use serde_json::Value;

use crate::harness::{Folder, list};

/// What a header has, and what a unit may add after it. `$` makes a name unique.
const PIECES: &[(&str, &str)] = &[
    (
        "__device__ int f$(int a) { return __dp4a(a, a, 0); }",
        "__global__ void k$(int *p) { *p = f$(1); }",
    ),
    (
        "template <class T> __device__ T t$(T *p) { return atomicAdd(p, *p); }",
        "__global__ void k$(double *p) { t$(p); }",
    ),
    (
        "__device__ void f$();\n__global__ void k$() { f$(); }",
        "__device__ void f$() { asm volatile(\"fence.sc.cluster;\"); }",
    ),
    (
        "template <int N> __device__ void t$();\n__global__ void k$() { t$<1>(); }",
        "template <int N> __device__ void t$() { __nanosleep(N); }",
    ),
    (
        "template <int N> __device__ void t$() {}\n__global__ void k$() { t$<1>(); }",
        "template <> __device__ void t$<1>() { asm volatile(\"fence.sc.cluster;\"); }",
    ),
    (
        "template <int N> __global__ void k$() {}\nstruct S$ { template <int N> void run(); };\n\
         inline void go$(S$ s) { s.run<3>(); }",
        "template <int N> void S$::run() { k$<N><<<1, 1>>>(); }",
    ),
    (
        "template <int N> __global__ void k$() {}\ninline void go$() { k$<1><<<1, 1>>>(); }",
        "extern template __global__ void k$<1>();",
    ),
    (
        "struct S$ { void f(); };\ninline void go$(S$ s) { s.f(); }",
        "void S$::f() { undeclared(); }",
    ),
    (
        "struct A$ {};\ntemplate <class T> __device__ void f$(T, long) {}\n\
         template <class T> __device__ void t$(T a) { f$(a, 1); }\n__global__ void k$() { t$(A$()); }",
        "__device__ void f$(A$, int) { asm volatile(\"fence.sc.cluster;\"); }",
    ),
    (
        "namespace n$ { __device__ void f(long) {} }\n\
         template <class T> __device__ void t$(T a) { n$::f(a); }\n__global__ void k$() { t$(1); }",
        "namespace n$ { __device__ void f(int) { asm volatile(\"fence.sc.cluster;\"); } }",
    ),
    (
        "template <class T> struct S$ { static const int n = 0; };\n\
         template <class T> __device__ void t$(T) { if constexpr (S$<T>::n) asm volatile(\"fence.sc.cluster;\"); }\n\
         __global__ void k$() { t$(1); }",
        "template <> struct S$<int> { static const int n = 1; };",
    ),
    (
        "template <class T> constexpr int n$ = 0;\n\
         template <class T> __device__ void t$(T) { if constexpr (n$<T>) asm volatile(\"fence.sc.cluster;\"); }\n\
         __global__ void k$() { t$(1); }",
        "template <> constexpr int n$<int> = 1;",
    ),
    (
        "struct S$;\ntemplate <class T, int = sizeof(T)> __device__ void f$(T *, int) { asm volatile(\"fence.sc.cluster;\"); }\n\
         __device__ void f$(void *, long) {}\ntemplate <class T> __device__ void t$(T *p) { f$(p, 1); }\n\
         __global__ void k$(S$ *p) { t$(p); }",
        "struct S$ { int a; };",
    ),
    (
        "template <class T> __device__ void t$(T *p) { p->a = 1; }\nstruct S$;\n__global__ void k$(S$ *p) { t$(p); }",
        "struct S$ { int a; };",
    ),
    (
        "extern __device__ void (*p$)();\n__global__ void k$() { p$(); }",
        "__device__ void f$() { asm volatile(\"fence.sc.cluster;\"); }\n__device__ void (*p$)() = f$;",
    ),
    (
        "extern __constant__ char c$[];\n__global__ void k$(char *p) { *p = c$[1]; }",
        "__constant__ char c$[70000];",
    ),
    (
        "extern int n$;\ninline int get$() { return n$; }",
        "int n$ = undeclared;",
    ),
    (
        "struct S$ { static const int n; };\n\
         template <class T> __device__ void t$(T) { if (T::n) asm volatile(\"fence.sc.cluster;\"); }\n\
         __global__ void k$() { t$(S$()); }",
        "const int S$::n = 0;",
    ),
    (
        "enum class E$ : char;\n__global__ void k$(E$ *p) { *p = E$(1); }",
        "enum class E$ : char { a = 1 };\nstatic_assert(int(E$::a) == 2);",
    ),
    (
        "typedef struct N$ *Link$;\n__global__ void k$(Link$) {}",
        "struct N$ { int a; };\n__global__ void j$(Link$ p) { p->a = 1; }",
    ),
    (
        "#pragma pack(1)",
        "struct S$ { char a; int b; };\nstatic_assert(sizeof(S$) == 5);",
    ),
    (
        "__device__ void f$(int *p) { *p = __reduce_add_sync(1, 1); }",
        "#include <mma.h>",
    ),
    (
        "__device__ int f$() { return 1; }",
        "__device__ int f$() { return 2; }",
    ),
    (
        "__device__ int f$() { return 1; }",
        "#if __CUDA_ARCH__ < 800\n__global__ void k$() { f$(); }\n#endif",
    ),
    (
        "#include <cuda_fp16.h>\n__device__ float f$(__half a) { return a; }",
        "#define __CUDA_NO_HALF_CONVERSIONS__",
    ),
];

/// The findings, once for each of their units, and the table of kernels.
fn results(folder: &Folder, units: &str) -> (Vec<String>, Vec<Value>) {
    let flags = "-j1 --arch sm_52,sm_70,sm_90 --cuda 12.9";
    let report = folder.json(&format!("check --all {flags} {units}"));
    let mut findings = Vec::new();
    for it in list(&report["diagnostics"]) {
        let describe = |unit: &Value| {
            let unit = &report["units"][unit.as_u64().unwrap() as usize]["path"];
            format!("{unit} {}:{} {}", it["file"], it["line"], it["message"])
        };
        findings.extend(list(&it["units"]).iter().map(describe));
    }
    findings.sort();
    let table = folder.json(&format!("targets {flags} {units}"));
    (findings, list(&table["units"]).to_vec())
}

#[test]
fn sharing_a_header_changes_no_finding_and_no_kernel() {
    // A short header is not worth sharing.
    let filler: String = (0..700).map(|it| format!("int filler{it}; ")).collect();
    let (folder, mut together) = (Folder::with(&[]), Vec::new());
    for (number, &piece) in PIECES.iter().enumerate() {
        let other = PIECES[number % 2];
        let (header, rest) = (piece.0.replace('$', ""), piece.1.replace('$', ""));
        let (more, use_of_more) = (other.0.replace('$', "2"), other.1.replace('$', "2"));
        folder.write(
            &format!("{number}.h"),
            format!("{filler}\n{more}\n{header}\n"),
        );
        for (letter, text) in [("a", "int a;"), ("b", &use_of_more), ("c", &rest)] {
            let name = format!("{number:02}{letter}.cu");
            folder.write(&name, format!("#include \"{number}.h\"\n{text}\n"));
            together.push(name);
        }
    }
    let (findings, kernels) = results(&folder, &together.join(" "));
    let mut alone = (Vec::new(), Vec::new());
    // Units with one letter have no header in common.
    for first in 0..3 {
        let units = Vec::from_iter(together[first..].iter().step_by(3).map(String::as_str));
        let (findings, kernels) = results(&folder, &units.join(" "));
        alone.0.extend(findings);
        alone.1.extend(kernels);
    }
    alone.0.sort();
    alone.1.sort_by_key(|unit| unit["path"].to_string());
    assert!(findings.len() > PIECES.len());
    findings
        .iter()
        .zip(&alone.0)
        .for_each(|(a, b)| assert_eq!(a, b));
    assert_eq!(findings.len(), alone.0.len());
    kernels
        .iter()
        .zip(&alone.1)
        .for_each(|(a, b)| assert_eq!(a, b));
}
