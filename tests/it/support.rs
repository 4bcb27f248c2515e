//! `warplens targets`.

use expect_test::expect;
use serde_json::json;

use crate::harness::{CLEAR, DOT, Folder, assert_has, list};

const PREFETCH: &str = r#"template <int N> __global__ void fetch(int *x) {
#if __CUDA_ARCH__ >= 800
  asm volatile("ld.global.L2::128B.b32 %0, [%1];" : "=r"(*x) : "l"(x));
#endif
}
template __global__ void fetch<1>(int *);
"#;

fn project() -> Folder {
    Folder::with(&[("a.cu", &[CLEAR, DOT, PREFETCH].concat())])
}

#[test]
fn each_kernel_has_its_own_targets_and_toolkit() {
    let report = project().json("targets a.cu --arch sm_60,sm_80,sm_90");
    let unit = &report["units"][0];
    assert_eq!(
        unit["verdicts"],
        json!({"sm_60": "fails", "sm_80": "ok", "sm_90": "ok"})
    );
    assert_eq!(
        unit["oldest_toolkits"],
        json!({"sm_80": "11.4", "sm_90": "11.8"})
    );
    let [clear, dot, fetch] = list(&unit["kernels"]) else {
        panic!("{unit}")
    };
    assert_eq!(
        (&clear["oldest_toolkit"], &clear["bounds"]),
        (&json!("11.0"), &json!([]))
    );
    assert_eq!(
        (&dot["bounds"][0]["line"], &dot["bounds"][0]["targets"]),
        (&json!(3), &json!(["sm_60"]))
    );
    assert_eq!(fetch["name"], "fetch<1>");
    let bound = &fetch["bounds"][0];
    assert_eq!(
        (&bound["line"], &bound["before_toolkit"]),
        (&json!(7), &json!("11.4"))
    );
}

#[test]
fn each_instance_of_a_kernel_has_the_bounds_of_its_text() {
    let source = "template <int N> __global__ void nap() { __nanosleep(N); }\n\
                  void launch() { nap<1><<<1, 1>>>(); nap<2><<<1, 1>>>(); }";
    let report = Folder::with(&[("a.cu", source)]).json("targets a.cu --arch sm_60");
    let kernels = list(&report["units"][0]["kernels"]).iter();
    let bounds = kernels.map(|kernel| list(&kernel["bounds"]).len());
    assert_eq!(Vec::from_iter(bounds), [1, 1]);
}

#[test]
fn a_test_of_the_toolkit_in_the_source_counts() {
    let source = format!("#if CUDART_VERSION < 12030\n#error too old\n#endif\n{CLEAR}");
    let report = Folder::with(&[("a.cu", &source)]).json("targets a.cu --arch sm_80");
    assert_eq!(report["units"][0]["kernels"][0]["oldest_toolkit"], "12.3");
}

#[test]
fn the_markdown_table() {
    let run = project().run("targets a.cu --arch sm_60,sm_80 --format markdown");
    expect![[r#"
        | Unit or kernel | sm_60 | sm_80 | oldest CUDA |
        | --- | :-: | :-: | --- |
        |  | Pascal | Ampere |  |
        | **`a.cu`** | ✗ | ✓ | 11.4 |
        | ↳ `clear` | ✓ | ✓ | any |
        | ↳ `dot` | ✗ | ✓ | any |
        | ↳ `fetch<1>` | ∅ | ✓ | 11.4 |

        ✓ builds; ✗ fails; ? undetermined; – not built for this target; ∅ builds, but does nothing
    "#]]
    .assert_eq(&run.stdout);
}

#[test]
fn source_text_stays_text_in_html() {
    let source = DOT.replace("*sum);", "*sum); // <script>\"&");
    let page = Folder::with(&[("a'.cu", &source)])
        .run("targets . --arch sm_60 --format html")
        .stdout;
    assert_has(
        &page,
        "<mark>__dp4a(a, b, *sum)</mark>; // &lt;script&gt;&quot;&amp;",
    );
    assert_has(&page, "a&#39;.cu");
}

#[test]
fn a_database_tells_which_gpus_get_no_kernel_image() {
    let command = "/opt/cuda-12.8/bin/nvcc -c a.cu -gencode arch=compute_80,code=sm_80 \
                   -gencode arch=compute_90,code=[sm_90,compute_90]";
    let database = json!([{"directory": ".", "file": "a.cu", "command": command}]);
    let folder = Folder::with(&[
        ("a.cu", CLEAR),
        ("compile_commands.json", &database.to_string()),
    ]);
    let coverage = &folder.json("targets -p .")["coverage"][0];
    assert_eq!(
        coverage["by_machine_code"],
        json!(["sm_80", "sm_86", "sm_89", "sm_90"])
    );
    assert!(list(&coverage["by_ptx"]).contains(&json!("sm_120")));
    assert_has(
        &folder.run("targets -p .").stdout,
        "sm_75 (T4): add -gencode arch=compute_75,code=sm_75\n",
    );
}

#[test]
fn a_header_of_the_installed_toolkit_is_no_bound() {
    let folder = Folder::with(&[
        (
            "include/cublas_api.h",
            "typedef cudaEmulationStrategy strategy;\n",
        ),
        ("library.cu", "#include <cublas_api.h>\n"),
        ("own.cu", "typedef cudaEmulationStrategy strategy;\n"),
    ]);
    let table = folder.json("targets library.cu own.cu --arch sm_80 --cuda 13.5 -I include");
    let oldest = |unit: usize| &table["units"][unit]["oldest_toolkit"];
    assert_eq!([oldest(0), oldest(1)], ["11.0", "13.0"]);
}
