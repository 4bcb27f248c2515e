//! Targets that are checked together get the results that each gets alone.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::Value;
use warplens_target::Toolkit;

use crate::harness::{Folder, list, text};

const TARGETS: [&str; 5] = ["sm_52", "sm_61", "sm_70", "sm_80", "sm_90"];
const CONDITIONS: [&str; 6] = [">= 610", ">= 800", "< 700", "< 900", "== 700", "!= 800"];
/// Ten times a toolkit's version.
const RELEASES: [&str; 4] = [">= 113", ">= 120", "< 118", "< 124"];

/// `«a¦b»` is `a` for some targets and `b` for the others. `$` makes a name unique.
pub const PIECES: &[&str] = &[
    "__global__ void k$(int *p) { «*p = 1;¦*p = __CUDA_ARCH__;» }",
    "__device__ int f$(int a) { return «__dp4a(a, a, 0)¦a»; }",
    "__device__ void f$() { «asm volatile(\"nanosleep.u32 1;\");¦» }\n__global__ void k$() { f$(); }",
    "__device__ int f$() { return «1¦undeclared»; }",
    "__device__ constexpr int n$() { return «1¦2»; }\nstatic_assert(n$() == 1);",
    "__device__ auto v$() { return «1¦1.0»; }\n__global__ void k$() { static_assert(sizeof(v$()) == 4); }",
    "__device__ bool on$() { return «false¦true»; }\n\
     __global__ void k$() { if (on$()) asm volatile(\"fence.sc.cluster;\"); }",
    "template <int N> __device__ void t$() { static_assert(N == 1); }\n__global__ void k$() { t$<«1¦2»>(); }",
    "template <class T> __device__ T t$(T *p) { return atomicAdd(p, *p); }\n\
     __global__ void k$(float *f, double *d) { t$(«f¦d»); }",
    "template <int N> __global__ void k$() {}\nvoid launch$() { k$<«1¦2»><<<1, 1>>>(); }",
    "template <class T> struct S$ { T a; «¦T b;» };\n\
     __global__ void k$() { «¦static_assert(sizeof(S$<int>) == 4);» }",
    "struct S$ { struct I { int a; «¦int b;» }; };\n\
     __global__ void k$() { «static_assert(sizeof(S$::I) == 8);¦» }",
    "struct S$ { int a; __device__ S$(int x) : a{x} { «¦a = __reduce_add_sync(1, a);» } };",
    "struct S$ { «int a;¦__device__ int f() { return __match_any_sync(1, 1); }» };",
    "__global__ void k$(int *p) { auto f = [&] { «*p = 1;¦__nanosleep(*p);» }; f(); }",
    "«¦__global__ void k$() {}»",
    "__device__ void f$() { «¦} __global__ void k$() {» }",
    "#include <mma.h>\ntemplate <class T> __device__ void t$(T) { nvcuda::wmma::mem_row_major; }\n\
     __global__ void j$() { «t$(1);¦» }\n__global__ void k$() { «t$(1);¦» «¦t$(1);» }",
    "#include <mma.h>\ntemplate <class T> __device__ void t$(T) { nvcuda::wmma::mem_row_major; }\n\
     __global__ void j$() { «t$(1);¦» }\n__global__ void k$() { if constexpr (false) t$(1); else «¦t$(1);»; }",
    "#include <mma.h>\ntemplate <class T> __device__ void t$(T) {\n\
     «if constexpr (sizeof(T) == 1) nvcuda::wmma::mem_row_major;¦» }\n__global__ void k$() { t$(1); }",
    "#include <mma.h>\n__global__ void k$() { «;¦» auto f = [] { nvcuda::wmma::mem_row_major; }; }",
    "__device__ auto v$(int a) { return «__dp4a(a, a, 0)¦a»; }\n__global__ void k$(int *p) { *p = v$(1); }",
    "__device__ auto v$() { «return [] { __nanosleep(1); };¦return [] {};» }\n__global__ void k$() { v$()(); }",
    "__global__ void k$(int *p) { auto f = [&] { return __reduce_add_sync(1, *p); }; «f();¦» }",
    "template <class T> struct S$ { using P = decltype(__reduce_add_sync(1, T())); P p; };\n\
     __global__ void k$() { «S$<int> s;¦» }",
    "__device__ void f$(double *p) { «atomicAdd(p, 1.0);¦» }\n__device__ void g$(float2 *p) { «¦atomicAdd(p, *p);» }",
    "__device__ void d$() {}\nvoid h$() { «;¦d$();» }",
    // What releases declare in different ways.
    "void f$() { cudaDeviceProp p; p.major = 1; }\n__global__ void k$() { «;¦» }",
    "void f$() { static_assert(sizeof(cudaDeviceProp) < 1020); }\n__global__ void k$() { «;¦» }",
    "struct S$ { cudaDeviceProp p; };\nstatic_assert(sizeof(S$) > 1000);\n__global__ void k$() { «;¦» }",
    "static_assert(cudaDevAttrMax > 140);\n__global__ void k$() { «;¦» }",
    "int f$(cudaDeviceProp &p) { return p.clockRate; }\n__global__ void k$() { «;¦» }",
    // Whole functions that only some targets have.
    "«__global__ void k$(int *p) { *p = __reduce_add_sync(1, *p); };¦»",
    "«__device__ int f$() { return 1; }¦»\n__global__ void k$(int *p) { *p = f$(); }",
    "«__device__ int f$() { return 1; }¦»\n__global__ void k$(int *p) { *p = sizeof(f$()); }",
    "«__device__ int f$() { return 1; }¦»\nusing T$ = decltype(f$());\n__global__ void k$(T$ *p) {}",
    "«__device__ int f$() { return 1; }¦»\n__device__ int (*p$)() = f$;",
    "«__device__ int f$() { return __dp4a(1, 1, 1); }¦»\n__global__ void k$(int *p) { «*p = f$();¦» }",
    "__device__ void f$(float) { __nanosleep(1); }\n«__device__ void f$(int) {}¦»\n__global__ void k$() { f$(1); }",
    "__device__ char f$(float) { return 0; }\n«__device__ int f$(int) { return 0; }¦»\n\
     «__global__ void j$() { f$(1); }¦»\n__global__ void k$() { static_assert(sizeof(f$(1)) == 4); }",
    "__device__ char f$(float) { return 0; }\n«__device__ int f$(int) { return 0; }¦»\n\
     __global__ void k$() { sizeof(static_cast<int (*)(int)>(f$)); }",
    "template <class T> __device__ void t$(T) { asm volatile(\"fence.sc.cluster;\"); }\n\
     «template <> __device__ void t$(int) {}¦»\n__global__ void k$() { t$(1); }",
    "#include <mma.h>\ntemplate <class T> __device__ void t$(T) { nvcuda::wmma::mem_row_major; }\n\
     «__global__ void j$() { t$(1); }¦»\n__global__ void k$() { t$(1u); }",
    "template <class T> __device__ void t$(T a) { __nanosleep(a); }\n«__global__ void k$() { t$(1); }¦»",
    "#include <mma.h>\n\
     template <class T> __device__ void t$(T) { if constexpr (sizeof(T) == 1) nvcuda::wmma::mem_row_major; }\n\
     «__global__ void j$() { t$(1); }¦»\n__global__ void k$() { t$(1u); }",
    "template <class T> __device__ void t$(T a) { __nanosleep(a); }\n\
     «__global__ void j$() { t$(1); }¦»\n__device__ void (*p$)(int) = t$<int>;",
    "template <class T> __device__ void t$(T a) { __nanosleep(a); }\n\
     «__global__ void j$() { t$(1); }¦»\n__global__ void k$() { «¦t$(1);» }",
    "struct S$ {};\n__device__ int f$(S$) { return 0; }\n__device__ char f$(int) { return 0; }\n\
     namespace n$ { struct A { __device__ operator int(); }; __device__ int f$(long) { return 0; }\n\
     namespace in { «__device__ void f$() {}¦»\n__global__ void k$() { static_assert(sizeof(f$(S$())) == 4); } } }",
    "__device__ int f$(int) { return 0; }\nnamespace n$ { «__device__ void f$() {}¦»\n\
     template <class T> __device__ auto t$(T a) -> decltype(f$(a), 'c');\n__device__ int t$(...);\n\
     __global__ void k$() { static_assert(sizeof(t$(1)) == 4); } }",
    "__device__ int f$(int);\n«__device__ int f$(int a = 0) { return a; }¦»\n\
     __global__ void k$(int *p) { *p = sizeof(f$()); }",
    "«¦__device__ void f$() { __nanosleep(1); }»",
    "«¦__device__ int f$() { return 1; }»\n__global__ void k$(int *p) { «¦*p = f$();» }",
    "__global__ void k$(int *p) { «¦*p = f$();» }\n«¦__device__ int f$() { return 1; }»",
    "«¦__device__ int f$() { return g$(); }\n__device__ int g$() { return 1; }»",
    "«¦__device__ int f$() { return g$(); }»\n__device__ int g$() { return 1; }",
    "«__device__ int f$() { return 1; }¦__device__ int f$() { return __dp4a(1, 1, 1); }»\n__global__ void k$(int *p) { *p = f$(); }",
    "__device__ int f$(long) { return 1; }\n«¦__device__ char f$(int) { return 1; }»\nstatic_assert(sizeof(f$(1)) == 4);",
    "__device__ constexpr int f$(long) { return 1; }\n«¦__device__ constexpr int f$(int) { return 2; }»\n\
     __device__ constexpr int g$() { return f$(1); }\nstatic_assert(g$() == 1);",
    "struct A$ {};\ntemplate <class T> __device__ auto t$(T a, int) -> decltype(f$(a)) { asm volatile(\"fence.sc.cluster;\"); }\n\
     template <class T> __device__ void t$(T, long) {}\n«¦__device__ void f$(A$) {}»\n__global__ void k$() { t$(A$(), 1); }",
    "__device__ int v$;\nnamespace n$ { «¦__device__ void v$() {}»\n__global__ void k$() { v$ = 1; } }",
    "«¦__device__ int __dp4a(int, int, int c) { return c; }»\n__global__ void k$(int *p) { *p = __dp4a(1, 1, 1); }",
    "«__device__ double atomicAdd(double *p, double) { return *p; }¦»\n__global__ void k$(double *p) { atomicAdd(p, 1.0); }",
    "«extern \"C\" __device__ __noinline__ void f$() {}¦»\n\
     __global__ void k$(long *p) { asm volatile(\"mov.u64 %0, f$;\" : \"=l\"(*p)); }",
    "template <int N> __global__ void k$() {}\n«void launch$() { k$<1><<<1, 1>>>(); }¦»",
];

fn random_unit(rng: &mut Rng, tested: &str, conditions: &[&str]) -> String {
    let mut unit = String::new();
    for number in 0..rng.usize(1..3) {
        let piece = PIECES[rng.usize(..PIECES.len())].replace('$', &number.to_string());
        for character in piece.chars().chain(['\n']) {
            match character {
                '«' => {
                    let condition = conditions[rng.usize(..conditions.len())];
                    unit += &format!("\n#if {tested} {condition}\n");
                }
                '¦' => unit += "\n#else\n",
                '»' => unit += "\n#endif\n",
                _ => unit.push(character),
            }
        }
    }
    unit
}

/// Every finding and kernel, once for each of its targets.
fn facts(folder: &Folder, targets: &str) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    let report = folder.json(&format!("check -j1 --all . --arch {targets}"));
    // That warning compares targets, so it depends on which are checked.
    let diagnostics = list(&report["diagnostics"]).iter();
    for it in diagnostics.filter(|it| it["code"] != "empty-kernel") {
        let describe = |target| format!("{}:{} {} {target}", it["file"], it["line"], it["code"]);
        facts.extend(list(&it["targets"]).iter().map(describe));
    }
    let table = folder.json(&format!("targets -j1 . --arch {targets} --cuda 12.9"));
    for unit in list(&table["units"]) {
        for kernel in list(&unit["kernels"]) {
            let describe = |(target, verdict): (&String, &Value)| {
                format!(
                    "{} {} {target} {}",
                    unit["path"],
                    kernel["name"],
                    text(verdict)
                )
            };
            facts.extend(kernel["verdicts"].as_object().unwrap().iter().map(describe));
        }
    }
    facts
}

#[test]
fn grouping_targets_changes_no_finding_and_no_kernel() {
    let (folder, mut rng) = (Folder::with(&[]), Rng::with_seed(1));
    for number in 0..600 {
        folder.write(
            &format!("{number}.cu"),
            random_unit(&mut rng, "__CUDA_ARCH__", &CONDITIONS),
        );
    }
    let together = facts(&folder, &TARGETS.join(","));
    let alone: BTreeSet<_> = TARGETS.iter().flat_map(|it| facts(&folder, it)).collect();
    assert!(alone.len() > 1000);
    let differences = Vec::from_iter(together.symmetric_difference(&alone));
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn the_oldest_toolkit_builds_and_the_one_before_it_does_not() {
    let (folder, mut rng) = (Folder::with(&[]), Rng::with_seed(1));
    let version = "__CUDACC_VER_MAJOR__ * 10 + __CUDACC_VER_MINOR__";
    for number in 0..300 {
        folder.write(
            &format!("{number}.cu"),
            random_unit(&mut rng, version, &RELEASES),
        );
    }
    let toolkits = Vec::from_iter(Toolkit::all().map(|it| it.to_string()));
    let check = |toolkit| folder.json(&format!("check . --arch sm_80 --cuda {toolkit}"));
    let reports = Vec::from_iter(toolkits.iter().map(check));
    let table = folder.json("targets . --arch sm_80");
    let mut bounded = 0;
    for (number, unit) in list(&table["units"]).iter().enumerate() {
        let builds = |at: usize| reports[at]["units"][number]["verdicts"]["sm_80"] == "ok";
        let Some(oldest) = toolkits.iter().position(|it| unit["oldest_toolkit"] == *it) else {
            assert!(!builds(toolkits.len() - 1), "{unit}");
            continue;
        };
        assert!(
            builds(oldest) && (oldest == 0 || !builds(oldest - 1)),
            "{unit}"
        );
        bounded += usize::from(oldest > 0);
    }
    assert!(bounded > 20);
}

#[test]
fn a_finding_for_one_target_spares_no_other_the_host_pass() {
    let text = "__device__ int f() { return __dp4a(1, 1, 1); }\nint host() { return f(); }\n";
    let commands = r#"[{"directory": ".", "file": "a.cu", "command": "nvcc -c a.cu"}]"#;
    let folder = Folder::with(&[("a.cu", text), ("compile_commands.json", commands)]);
    let verdicts = folder.verdicts("check a.cu --arch sm_52,sm_70 --cuda 12.9");
    assert_eq!(verdicts, "a.cu: sm_52 fails, sm_70 fails");
}
