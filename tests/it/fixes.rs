//! Applies each fix that is offered, and checks again.

use serde_json::Value;

use crate::harness::{DOT, Folder, OPAQUE, assert_has, list, text};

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
    assert_mended("a.cu", &source, "--arch sm_60,sm_61", "#endif\n  else");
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

const FIX_ALL: &str = "check . --arch sm_60,sm_70 --fix --unsafe-fixes";

#[test]
fn only_safe_fixes_are_applied_unless_asked() {
    let source = kernel("*x = __shfl_down(*x, 1);\n  *x = __dp4a(1, 2, *x);");
    let folder = Folder::with(&[("a.cu", &source)]);
    assert_eq!(folder.run("check . --arch sm_60,sm_70 --fix").status, 1);
    let safe = source.replace("__shfl_down(", "__shfl_down_sync(__activemask(), ");
    assert_eq!(folder.read("a.cu"), safe);
    assert_eq!(folder.run(FIX_ALL).status, 0);
    assert_has(&folder.run(FIX_ALL).stderr, "Applied 0 fixes");
}

#[test]
fn a_diff_changes_no_file() {
    let folder = Folder::with(&[("a.cu", DOT.trim_end())]);
    let run = folder.run("check . --arch sm_60 --diff --unsafe-fixes");
    assert_eq!((run.status, &*folder.read("a.cu")), (1, DOT.trim_end()));
    expect_test::expect![[r#"
        --- a.cu
        +++ a.cu
        @@ -1,3 +1,7 @@
         __global__ void dot(int *sum, int a, int b) {
        +#if __CUDA_ARCH__ >= 610
           *sum = __dp4a(a, b, *sum);
        +#else
        +  __trap();
        +#endif
         }
        \ No newline at end of file
    "#]]
    .assert_eq(&run.stdout);
    assert_eq!(folder.run("check . --arch sm_60 --diff").status, 0);
}

#[test]
fn a_fixed_file_keeps_its_encoding_and_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| {
            format!("\u{feff}😀{text}")
                .replace('😀', "/*😀*/")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    let source = format!("// café ñ\n{DOT}// é\n");
    let folder = Folder::with(&[("a.cu", &source)]);
    folder.run(FIX_ALL);
    let fixed = folder.read("a.cu");
    assert_has(&fixed, "#endif");
    for encode in encodings {
        folder.write("a.cu", encode(&source));
        assert_eq!(folder.run(FIX_ALL).status, 0);
        assert_eq!(std::fs::read(folder.path("a.cu")).unwrap(), encode(&fixed));
    }
}

#[test]
fn fixes_that_overlap_take_turns() {
    let source = kernel("*x = __shfl(__dp4a(1, 2, *x), 0) + __reduce_add_sync(1u, *x);");
    let folder = Folder::with(&[("a.cu", &source)]);
    let run = folder.run("check . --arch sm_60,sm_70,sm_80 --fix --unsafe-fixes");
    assert_eq!(run.status, 0, "{}", folder.read("a.cu"));
}

#[test]
fn a_fix_that_breaks_other_code_is_refused_and_the_rest_applied() {
    // The guard would take the label that the first line jumps to.
    let tangled = kernel("if (*x) goto end;\n  while (__dp4a(1, 2, *x)) { end: --*x; }");
    let folder = Folder::with(&[("a.cu", &format!("{DOT}{tangled}"))]);
    let run = folder.run(FIX_ALL);
    assert_eq!(
        folder.read("a.cu").matches("#if").count(),
        1,
        "{}",
        folder.read("a.cu")
    );
    assert_has(&run.stdout, "its fix was not applied");
}

#[test]
fn other_projects_files_and_doubts_are_left_alone() {
    let folder = Folder::with(&[
        (
            "warplens.toml",
            "excludes = 'vendor'\nincludes = ['vendor', 'env/site-packages']",
        ),
        ("a.cu", "#include <one.h>"),
        ("b.cu", "#include <two.h>"),
        ("c.cu", OPAQUE),
        ("vendor/one.h", DOT),
        ("env/site-packages/two.h", DOT),
    ]);
    let run = folder.run(FIX_ALL);
    assert_has(&run.stdout, "excluded or another project's");
    assert_has(&run.stderr, "Applied 0 fixes");
}
