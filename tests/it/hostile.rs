//! Input that is past a limit or is not source text, and ordinary files in unusual shapes.

use crate::harness::{DOT, Folder, assert_has};
use crate::hostile_inputs;

const COMMANDS: [&str; 2] = ["check", "compile"];

/// Runs a command on `a.cu`, and gives its status and all that it printed.
fn outcome(folder: &Folder, command: &str) -> (i32, String) {
    let run = folder.run(&format!("{command} a.cu --arch sm_80 --format short"));
    (run.status, run.stdout + &run.stderr)
}

#[test]
fn past_a_limit_warplens_says_which_and_where() {
    let mut wrong = Vec::new();
    for input in hostile_inputs::all() {
        let folder = Folder::with(&[("a.cu", &input.source)]);
        for (command, expected) in COMMANDS.into_iter().zip([3, 1]) {
            let (status, said) = outcome(&folder, command);
            if status != expected || !said.starts_with("a.cu:") || !said.contains(input.says) {
                wrong.push(format!(
                    "{command} on {}: status {status}, {said:.300}",
                    input.name
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn assert_refused(folder: &Folder, statuses: [i32; 2], reason: &str) {
    for (command, status) in COMMANDS.into_iter().zip(statuses) {
        let (found, said) = outcome(folder, command);
        assert_has(&said, reason);
        assert_eq!(found, status, "{said}");
    }
}

#[test]
fn a_binary_file_is_refused() {
    let folder = Folder::with(&[]);
    let bytes = Vec::from_iter((0..=255).cycle().take(4096));
    folder.write("a.cu", &bytes);
    assert_refused(&folder, [2, 2], "binary file");
    folder.write("a.cu", "#include \"blob.h\"");
    folder.write("blob.h", &bytes);
    assert_refused(&folder, [3, 1], "binary file");
}

#[test]
fn an_unreadable_kernel_is_not_left_out_in_silence() {
    let folder = Folder::with(&[("a.cu", "#include <api.h>\nEXPORT __global__ void k() {}")]);
    assert_refused(&folder, [3, 1], "a.cu:2:");
}

#[test]
fn a_syntax_error_that_no_macro_could_mend_is_one_whatever_header_is_missing() {
    let folder = Folder::with(&[(
        "a.cu",
        "#include <api.h>\n__global__ void k(int *p) { *p = ; }",
    )]);
    assert_refused(&folder, [1, 1], "expected an expression");
}

#[test]
fn stacked_diamonds_and_lambdas_do_not_multiply_the_work() {
    let diamond = |n| {
        format!(
            "struct L{n} : B{n} {{}}; struct R{n} : B{n} {{}}; struct B{} : L{n}, R{n} {{}};\n",
            n + 1
        )
    };
    let lambdas = format!(
        "{}S::f(){}",
        "[=] { return ".repeat(100),
        "; }()".repeat(100)
    );
    let source = |levels| {
        let diamonds = String::from_iter((0..levels).map(diamond));
        format!(
            "struct B0 {{}};\n{diamonds}struct S : B{levels} {{ static __device__ int f() {{ return warpSize; }} }};\n\
        __global__ void k(int *p) {{ *p = {lambdas}; }}"
        )
    };
    let (status, said) = outcome(&Folder::with(&[("a.cu", &source(11))]), "check");
    assert_eq!(status, 0, "{said}");
    let (status, said) = outcome(&Folder::with(&[("a.cu", &source(40))]), "check");
    assert!(status == 3 && said.contains("16384 bases"), "{said}");
}

#[test]
fn a_limit_is_the_only_finding_for_the_functions_that_it_left_unread() {
    let source = "template <int n> __device__ int g() { return n; }\n\
                  template <int n> __device__ int f() { return f<n + 1>() + g<n>(); }\n\
                  __global__ void k(int *p) { *p = f<0>(); }";
    let (_, said) = outcome(&Folder::with(&[("a.cu", source)]), "check");
    assert_has(&said, "[limit]\n1 warning");
}

#[test]
fn a_huge_file_is_not_read() {
    let folder = Folder::with(&[]);
    std::fs::File::create(folder.path("a.cu"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    assert_refused(&folder, [2, 2], "larger than the limit");
}

#[cfg(unix)]
#[test]
fn a_device_is_not_read() {
    let folder = Folder::with(&[("a.cu", "#include \"/dev/zero\"")]);
    assert_refused(&folder, [3, 1], "not a regular file");
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_ends() {
    let folder = Folder::with(&[(
        "a.cu",
        "#pragma once\n#include \"here/here/a.cu\"\n#include <loop.h>\n",
    )]);
    std::os::unix::fs::symlink(".", folder.path("here")).unwrap();
    std::os::unix::fs::symlink("loop.h", folder.path("loop.h")).unwrap();
    let run = folder.run("check . -I. --arch sm_80");
    assert!(
        run.stdout.contains("cannot find the header `loop.h`"),
        "{run:?}"
    );
}

#[test]
fn an_editors_habits_change_no_result() {
    let clean = format!("#define TWO \\\n  2\n/* a note */ {DOT}");
    let windows = clean.replace('\n', "\r\n");
    let with_comment = |bytes: &[u8]| [b"/*", bytes, b"*/", clean.as_bytes()].concat();
    let variants = [
        windows.clone().into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        format!("\u{feff}{windows}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        with_comment(b"caf\xe9"),
        // In GBK, the second byte of a character can be a backslash.
        with_comment(b"\xd6\xd0\xd5\x5c"),
        clean.trim_end().into(),
    ];
    let folder = Folder::with(&[("mes données/a b.cu", &clean)]);
    let results = || {
        let check = folder.run("check 'mes données/a b.cu' --arch sm_60 --format short");
        (
            check.stdout + &check.stderr,
            folder
                .run("compile 'mes données/a b.cu' --arch sm_61")
                .stdout,
        )
    };
    let expected = results();
    assert_has(&expected.0, "a b.cu:4:10: error");
    assert_has(&expected.1, "dp4a");
    for variant in variants {
        folder.write("mes données/a b.cu", variant);
        assert_eq!(results(), expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_unit_runs_under_a_cap_on_memory_and_a_greedy_one_is_refused_alone() {
    let greedy = "template <int N, int K> struct Tree : Tree<N - 1, 2 * K>, Tree<N - 1, 2 * K + 1> {};\n\
        template <int K> struct Tree<0, K> {};\n\
        template <int... K> __global__ void k(Tree<12, K> *...all) { (..., (void)sizeof *all); }\n";
    let roots = Vec::from_iter((1..=60).map(|it| (it << 13).to_string()));
    let greedy = format!("{greedy}auto *kept = k<{}>;", roots.join(", "));
    let small = "__global__ void k(float *p) { *p = 1; }";
    let folder = crate::harness::Folder::with(&[("greedy.cu", &greedy), ("small.cu", small)]);
    let script =
        "ulimit -v 524288; exec \"$0\" check --no-cache --format short --arch sm_80 \"$1\"";
    let output = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_warplens")])
        .arg(folder.path(""))
        .output()
        .unwrap();
    let text = [output.stdout, output.stderr]
        .map(|it| String::from_utf8(it).unwrap())
        .concat();
    assert!(
        text.contains("greedy.cu") && text.contains("needs more memory"),
        "{text}"
    );
    assert!(!text.contains("small.cu"), "{text}");
    assert_eq!(output.status.code(), Some(3), "{text}");
}
