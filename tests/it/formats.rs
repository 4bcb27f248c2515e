//! What `check` prints.

use expect_test::expect;
use serde_json::{Value, json};

use crate::harness::{CLEAR, DOT, Folder, ROOT, assert_has, list, run_in, text};

const CHAIN: &str = "__device__ int dot(int a, int b) { /* é😀 */ return __dp4a(a, b, 0); }
__global__ void kernel(int *x) { *x = dot(x[1], x[2]); }
";

#[test]
fn json_follows_the_contract() {
    let folder = Folder::with(&[("a.cu", CHAIN)]);
    let report = folder.json("check ./a.cu --arch sm_60,sm_70");
    assert_eq!(report["schema"], 1);
    assert_eq!(report["targets"], json!(["sm_60", "sm_70"]));
    let verdicts = json!({"sm_60": "fails", "sm_70": "ok"});
    assert_eq!(
        report["units"],
        json!([{"path": "./a.cu", "verdicts": verdicts, "kernels": 1}])
    );
    let [diagnostic] = list(&report["diagnostics"]) else {
        panic!("{report}")
    };
    let expected = json!({
        "code": "unavailable", "severity": "error", "name": "__dp4a", "file": "./a.cu",
        "line": 1, "column": 52, "end_line": 1, "end_column": 67, "targets": ["sm_60"],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&diagnostic[key], value, "{key}");
    }
    assert_has(text(&diagnostic["requires"]), "sm_61+");
}

#[test]
fn compile_speaks_json_too() {
    let folder = Folder::with(&[("a.cu", CLEAR), ("dot.cu", DOT)]);
    assert_has(
        text(&folder.json("compile a.cu --arch sm_80")["output"]),
        ".entry clear(",
    );
    let refused = folder.json("compile dot.cu --arch sm_60");
    assert_eq!(
        (&refused["output"], &refused["diagnostics"][0]["line"]),
        (&Value::Null, &json!(2))
    );
}

#[test]
fn the_human_format() {
    let run = Folder::with(&[("a.cu", DOT)]).run("check a.cu --arch sm_52,sm_60,sm_61");
    expect![[r#"
        error[unavailable]: `__dp4a(int, int, int)` needs sm_61 or later
           ╭─[a.cu:2:10]
         2 │   *sum = __dp4a(a, b, *sum);
           ·          ──────────────────
           ╰────
          fails on sm_52, sm_60; fine on sm_61
          help: guard it with `#if __CUDA_ARCH__ >= 610`, or drop sm_52 and sm_60

        1 error in 1 unit: fails on sm_52, sm_60; ok on sm_61
        Judged 1 kernel.
        next: `--fix --unsafe-fixes` mends 1 finding; add `--diff` to see how
    "#]]
    .assert_eq(&run.stdout);
}

#[test]
fn advice_tells_a_missing_suffix_from_a_gpu_that_cannot() {
    let source = r#"__global__ void k() { asm volatile("wgmma.fence.sync.aligned;"); }"#;
    let run = Folder::with(&[("a.cu", source)]).run("check a.cu --arch 80,90,100a");
    assert_has(
        &run.stdout,
        "help: add the suffix: build for sm_90a in place of sm_90\n",
    );
    assert_has(
        &run.stdout,
        "help: sm_80 and sm_100a cannot do this with any suffix\n",
    );
}

#[test]
fn a_huge_line_is_shown_in_part() {
    let padding = "/* padding */".repeat(20_000);
    let source = DOT.replace("*sum = ", &format!("{padding} *sum = "));
    let run = Folder::with(&[("a.cu", &source)]).run("check a.cu --arch sm_60");
    assert_has(&run.stdout, "__dp4a(a, b, *sum);");
    assert!(run.stdout.len() < 2000, "{}", run.stdout.len());
}

#[test]
fn the_order_does_not_depend_on_threads() {
    let run = |jobs| {
        let arguments = format!("check tests/check --arch 52,70,90a --format json -j{jobs}");
        run_in(ROOT.as_ref(), "", &arguments).stdout
    };
    let alone = run(1);
    assert_has(&alone, "\"fails\"");
    assert_eq!(run(5), alone);
}

#[test]
fn a_message_cannot_forge_an_annotation() {
    let source =
        "static_assert(false, \"100%\\n::error file=x::forged\\r\");\n#error a%0A::warning::b\n";
    let run = Folder::with(&[("a,b.cu", source)]).run("check a,b.cu --arch sm_80 --format github");
    let lines: Vec<_> = run.stdout.split_terminator(['\n', '\r']).collect();
    assert_eq!(lines.len(), 2, "{lines:?}");
    assert_has(lines[0], "::error file=a%2Cb.cu,line=1,");
    assert_has(lines[0], "100%25");
    assert_has(lines[1], "::error file=a%2Cb.cu,line=2,");
    assert_has(lines[1], "a%250A::warning::b");
}

#[test]
fn sarif_has_rules_places_and_fixes() {
    let run = Folder::with(&[("a b.cu", DOT)]).run("check 'a b.cu' --arch sm_60 --format sarif");
    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    let (tool, result) = (&log["runs"][0]["tool"], &log["runs"][0]["results"][0]);
    let rule = &tool["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(
        (text(&rule["id"]), text(&result["ruleId"])),
        ("unavailable", "unavailable")
    );
    let place = json!({
        "artifactLocation": {"uri": "a%20b.cu"},
        "region": {"startLine": 2, "startColumn": 10, "endLine": 2, "endColumn": 28},
    });
    assert_eq!(result["locations"][0]["physicalLocation"], place);
    assert_has(text(&result["fixes"][0]["description"]["text"]), "Guard");
}
