//! Reports on projects with many findings.

use expect_test::expect;
use serde_json::{Value, json};

use crate::harness::{CLEAR, DOT, Folder, assert_has, list};

const LOST: &str = "#include \"lost.h\"
__global__ void apply(float *x) { x[0] = first(x[0]); x[1] = second(x[1]); }
";

fn project() -> Folder {
    let files = [
        ("a.cu", DOT),
        ("b.cu", DOT),
        ("c.cu", LOST),
        ("d.cu", CLEAR),
    ];
    Folder::with(&files)
}

#[test]
fn one_entry_for_each_cause() {
    let run = project().run("check . --arch sm_50..sm_121");
    expect![[r#"
        error[unavailable]: `__dp4a(int, int, int)` needs sm_61 or later
           ╭─[./a.cu:2:10]
         2 │   *sum = __dp4a(a, b, *sum);
           ·          ──────────────────
           ╰────
          fails on sm_50, sm_52, sm_53, sm_60; fine on sm_61..sm_121
          help: guard it with `#if __CUDA_ARCH__ >= 610`, or drop sm_50, sm_52, sm_53 and sm_60
          1 more place in ./b.cu; 2 units affected

        warning[missing-include]: cannot find the header `lost.h`
           ╭─[./c.cu:1:1]
         1 │ #include "lost.h"
           · ─────────────────
           ╰────
          undetermined on sm_50..sm_121
          help: add its folder with `-I`, or to `includes` in warplens.toml
          2 undetermined findings may follow from it

        `--all` lists every finding in full.
        2 errors and 3 warnings in 4 units: fails on sm_50, sm_52, sm_53, sm_60; undetermined on sm_61..sm_121
        Judged 4 kernels. Units: 1 ok, 2 fail, 1 undetermined.

            ok  fails  undetermined  units on
             1      2             1  sm_50, sm_52, sm_53, sm_60
             3      0             1  sm_61..sm_121

        next: get the build's flags with `warplens record -- COMMAND`, or add `-I` for the missing headers
        next: `--fix --unsafe-fixes` mends 2 findings; add `--diff` to see how
    "#]].assert_eq(&run.stdout);
    let all = project().run("check . --arch sm_60 --all").stdout;
    assert_eq!(all.matches("error[unavailable]").count(), 2);
    assert_has(&all, "`second`");
}

#[test]
fn json_links_findings_to_units_and_causes() {
    let report = project().json("check . --arch sm_60");
    let links = list(&report["diagnostics"]).iter();
    let links = links.map(|it| json!([it["units"], it["cause"]]));
    let expected = json!([[[0], 0], [[1], 0], [[2], 2], [[2], 2], [[2], 2]]);
    assert_eq!(Value::from_iter(links), expected);
}

#[test]
fn json_is_bounded_and_keeps_every_cause() {
    let calls: String = (0..1500)
        .map(|n| format!("  *x = unknown{n}(*x);\n"))
        .collect();
    let source = format!("#include \"lost.h\"\n__global__ void k(int *x) {{\n{calls}}}\n");
    let folder = Folder::with(&[("a.cu", &source), ("z.cu", &LOST.replace("lost", "gone"))]);
    let count = |report: &Value| list(&report["diagnostics"]).len() as u64;
    let (some, all) = (
        folder.json("check . --arch 80"),
        folder.json("check . --arch 80 --all"),
    );
    assert_eq!(
        (count(&some), some["omitted"].as_u64()),
        (1000, Some(count(&all) - 1000))
    );
    assert_has(&some.to_string(), "gone.h");
    assert!(folder.run("check . --arch 80").stdout.lines().count() < 40);
}

#[test]
fn sarif_fingerprints_are_distinct_and_outlast_moved_lines() {
    let twice = DOT.replace("*sum);", "*sum);\n  *sum = __dp4a(a, b, *sum);");
    let fingerprints = |source: &str| {
        let run = Folder::with(&[("a.cu", source)]).run("check a.cu --arch 60 --format sarif");
        let log: Value = serde_json::from_str(&run.stdout).unwrap();
        let results = list(&log["runs"][0]["results"]).iter();
        Vec::from_iter(results.map(|it| it["partialFingerprints"].clone()))
    };
    let first = fingerprints(&twice);
    assert_ne!(first[0], first[1]);
    assert_eq!(fingerprints(&format!("\n\n{twice}")), first);
}

#[test]
fn a_kernel_that_is_compiled_out_is_a_warning() {
    let guarded = |otherwise: &str| {
        format!("#if __CUDA_ARCH__ >= 800\n  *x = 1;\n#else\n  {otherwise}\n#endif\n")
    };
    let kernel = |body: &str| format!("__global__ void k(int *x) {{\n{body}}}\n");
    let helper = format!("__device__ void f(int *x) {{\n{}}}\n", guarded(""));
    let index = "int i = blockIdx.x * blockDim.x + threadIdx.x; if (i > 9) return;\n";
    for (source, arch, idle, trapping) in [
        (kernel(&guarded("")), "75,80", 1, 0),
        (kernel(&guarded("(void)x;")), "75", 1, 0),
        (kernel(&(index.to_owned() + &guarded(""))), "75,80", 1, 0),
        (helper + &kernel("f(x);"), "75,80", 1, 0),
        (kernel(&guarded("__trap();")), "75,80", 0, 1),
        (
            kernel(&guarded("printf(\"no\"); assert(false);")),
            "75,80",
            0,
            1,
        ),
        (kernel(&guarded("*x = 2;")), "75,80", 0, 0),
        (kernel(""), "75,80", 0, 0),
    ] {
        let folder = Folder::with(&[("a.cu", &source)]);
        let run = folder.run(&format!("check a.cu --arch {arch}"));
        let warnings = run.stdout.matches("warning[empty-kernel]").count();
        assert_eq!((run.status, warnings), (0, idle), "{source}");
        let table = folder.json(&format!("targets a.cu --arch {arch}"));
        let counts = ["does_nothing", "only_traps"]
            .map(|it| list(&table["units"][0]["kernels"][0][it]).len());
        assert_eq!(counts, [idle, trapping], "{source}");
    }
}

#[test]
fn the_missing_headers_of_one_folder_are_one_cause() {
    let source = "#include \"vendor/a.h\"\n#include \"vendor/more/b.h\"\n#include \"other.h\"\n";
    let report = Folder::with(&[("a.cu", source)])
        .run("check --arch 80")
        .stdout;
    assert_eq!(report.matches("warning[missing-include]").count(), 2);
    assert_has(&report, "2 headers of that folder");
}
