//! Applies each fix that is offered, and checks again.

use serde_json::Value;

use crate::harness::{DOT, Folder, assert_has, list, text};

fn apply(source: &str, fix: &Value) -> String {
    let offset = |line: &Value, column: &Value| {
        let [line, column] = [line, column].map(|it| it.as_u64().unwrap() as usize - 1);
        let start: usize = source.split_inclusive('\n').take(line).map(str::len).sum();
        start
            + source[start..]
                .chars()
                .take(column)
                .map(char::len_utf8)
                .sum::<usize>()
    };
    let range =
        |it: &Value| offset(&it["line"], &it["column"])..offset(&it["end_line"], &it["end_column"]);
    let mut edits = list(&fix["edits"]).to_vec();
    edits.sort_by_key(|edit| range(edit).start);
    let mut fixed = source.to_owned();
    for edit in edits.iter().rev() {
        fixed.replace_range(range(edit), text(&edit["text"]));
    }
    fixed
}

/// Every fix of the one finding must leave a clean file, and the first must bring `expected`.
#[track_caller]
fn assert_mended(name: &str, source: &str, options: &str, expected: &str) {
    let folder = Folder::with(&[(name, source)]);
    let arguments = format!("check {name} {options}");
    let report = folder.json(&arguments);
    let [diagnostic] = list(&report["diagnostics"]) else {
        panic!("{report}")
    };
    let fixes = list(&diagnostic["fixes"]);
    assert_has(&apply(source, &fixes[0]), expected);
    for fix in fixes {
        folder.write(name, apply(source, fix));
        let run = folder.run(&arguments);
        assert_eq!(run.status, 0, "{}\n{}", folder.read(name), run.stdout);
    }
}

fn kernel(body: &str) -> String {
    format!("__global__ void kernel(int *x) {{\n  {body}\n}}\n")
}

#[test]
fn a_guard_traps_on_the_other_branch() {
    let guarded =
        "#if __CUDA_ARCH__ >= 610\n  *sum = __dp4a(a, b, *sum);\n#else\n  __trap();\n#endif\n}";
    assert_mended("a.cu", DOT, "--arch sm_60,sm_61", guarded);
    let crlf = |text: &str| text.replace('\n', "\r\n");
    assert_mended("a.cu", &crlf(DOT), "--arch sm_60,sm_61", &crlf(guarded));
}

#[test]
fn a_guard_fits_inside_a_line() {
    let source = kernel("if (*x) *x = __dp4a(1, 2, *x); else *x = 1;");
    assert_mended("a.cu", &source, "--arch sm_60,sm_61", "#endif\n   else");
}

#[test]
fn a_guard_uses_a_macro_where_a_number_is_not_enough() {
    let source = kernel(r#"asm volatile("wgmma.fence.sync.aligned;");"#);
    assert_mended(
        "a.cu",
        &source,
        "--arch 80,90a",
        "#if defined(__CUDA_ARCH_FEAT_SM90_ALL)\n",
    );
    let source = kernel(r#"asm volatile("tcgen05.wait::ld.sync.aligned;");"#);
    assert_mended(
        "a.cu",
        &source,
        "--arch 90,100f,103a",
        "__CUDA_ARCH_FAMILY_SPECIFIC__ == 1030",
    );
}

#[test]
fn a_guard_can_name_the_toolkit() {
    let source = kernel(r#"asm volatile("ld.global.L2::128B.b32 %0, [%1];" : "=r"(*x) : "l"(x));"#);
    assert_mended(
        "a.cu",
        &source,
        "--arch sm_80 --cuda 11.2",
        "CUDART_VERSION >= 11040",
    );
}

#[test]
fn a_guard_in_c_serves_both_vendors() {
    let source = "void id(int *x) {\n  *x = __builtin_amdgcn_cluster_id_x();\n}\n";
    assert_mended(
        "a.c",
        source,
        "--arch gfx942,gfx1250",
        "#else\n  __builtin_trap();\n",
    );
}

#[test]
fn a_legacy_shuffle_moves_to_the_sync_form() {
    let source = kernel("*x = __shfl_down(*x, 1);");
    assert_mended("a.cu", &source, "--arch sm_60,sm_70", "__shfl_down_sync(");
}

#[test]
fn a_misspelt_name_is_corrected() {
    let source = kernel("*x = __nvvm_read_ptx_sreg_lanid();");
    assert_mended(
        "a.cu",
        &source,
        "--arch sm_80",
        "__nvvm_read_ptx_sreg_laneid()",
    );
    let source = kernel(r#"asm volatile("popcc.b32 %0, %0;" : "+r"(*x));"#);
    assert_mended("a.cu", &source, "--arch sm_80", "\"popc.b32");
}

#[test]
fn a_comment_silences_one_code_at_one_place() {
    let call = "*x = __dp4a(1, 2, *x);";
    for (body, status) in [
        (
            format!("{call} // warplens: allow(removed, unavailable) tested"),
            0,
        ),
        (
            format!("/* warplens: allow(unavailable) */\n// why\n{call}"),
            0,
        ),
        (format!("{call} // warplens: allow(removed)"), 1),
        (format!("{call} // warplens: allow(unavailable)\n{call}"), 1),
        (format!("// warplens: allow(unavailable)\n\n{call}"), 1),
    ] {
        let run = Folder::with(&[("a.cu", &kernel(&body))]).run("check a.cu --arch sm_60");
        assert_eq!(run.status, status, "{body}");
    }
}
