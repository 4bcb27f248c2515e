//! Options, exit statuses, streams and output files.

use std::path::Path;

use crate::harness::{CLEAR, DOT, Folder, OPAQUE, ROOT, assert_has, command};

#[test]
fn exit_statuses() {
    let folder = Folder::with(&[("dot.cu", DOT), ("opaque.cu", OPAQUE)]);
    for (arguments, status) in [
        ("check dot.cu --arch sm_61", 0),
        ("check dot.cu --arch sm_60", 1),
        ("check opaque.cu", 3),
        ("check opaque.cu --allow undetermined", 0),
        (
            "check opaque.cu dot.cu --arch sm_60 --allow undetermined",
            1,
        ),
        ("targets dot.cu --arch sm_60", 0),
        ("compile dot.cu --arch sm_60", 1),
        ("compile opaque.cu --arch sm_80", 1),
    ] {
        assert_eq!(folder.run(arguments).status, status, "{arguments}");
    }
}

#[test]
fn what_stops_a_run_is_named() {
    let folder = Folder::with(&[
        ("a.cu", CLEAR),
        ("empty/notes.txt", ""),
        ("binary.cu", "\0\0\0"),
    ]);
    for (arguments, cause) in [
        ("check missing.cu", "cannot read missing.cu"),
        ("check binary.cu", "binary file"),
        ("check empty", "no .cu"),
        ("check a.cu --arch sm_99", "sm_99"),
        ("check a.cu --arch sm_50 --cuda 13.0", "sm_50"),
        ("check a.cu -std=c++16", "c++16"),
        ("check a.cu --format html", "html"),
        ("check -p nowhere", "cannot read nowhere"),
        ("compile a.cu --arch sm_80,sm_90", "exactly one target"),
        ("compile a.cu --arch gfx942", "--emit llvm"),
        ("compile a.cu --arch sm_80 -o ./a.cu", "overwrite"),
        ("compile a.cu --arch sm_80 -o nowhere/a.ptx", "cannot write"),
    ] {
        let run = folder.run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{arguments}");
        assert_has(&run.stderr, cause);
    }
}

#[test]
fn the_summary_names_the_targets() {
    let run =
        Folder::with(&[("dot.cu", DOT)]).run("check dot.cu --arch '6.0;61-real' --arch SM_70");
    assert_has(
        &run.stdout,
        "1 error in 1 unit: fails on sm_60; ok on sm_61, sm_70\n",
    );
}

#[test]
fn preprocessor_options_are_joined_or_separate_and_ordered() {
    let source = "#include <limit.h>\n#if A != 2 || defined(B) || !FORCED || __cplusplus < 202002L\n#error\n#endif\n";
    let files = [
        ("a.cu", source),
        ("inc/limit.h", "#define A TWO\n"),
        ("first.h", "#define FORCED 1"),
    ];
    let folder = Folder::with(&files);
    for (options, status) in [
        ("-Iinc -DTWO=2 -DB -UB --include=first.h -std=c++20", 0),
        ("-isystem inc -D TWO=2 -include first.h --std c++20", 0),
        ("-I inc -DTWO=2 -U B -DB --include first.h -std=c++20", 1),
        ("-Iinc -DTWO=2 --include first.h", 1),
    ] {
        assert_eq!(
            folder.run(&format!("check a.cu {options}")).status,
            status,
            "{options}"
        );
    }
}

#[test]
fn debug_and_relocatable_builds_keep_uncalled_functions() {
    let source = r#"__device__ void wait() { asm volatile("cp.async.wait_all;"); }"#;
    let folder = Folder::with(&[("a.cu", source)]);
    for (options, status) in [
        ("", 0),
        ("-G", 1),
        ("-rdc", 1),
        ("-rdc=true", 1),
        ("-rdc false", 0),
    ] {
        let run = folder.run(&format!("check {options} a.cu --arch sm_75"));
        assert_eq!(run.status, status, "{options}");
    }
}

#[test]
fn standard_input_stands_for_a_real_file() {
    let folder = Folder::with(&[
        ("src/a.cu", CLEAR),
        ("src/dot.cuh", DOT),
        ("src/warplens.toml", "targets = 'sm_60'"),
    ]);
    let run = folder.pipe(
        "#include \"dot.cuh\"",
        "check - --stdin-filename src/a.cu --format short",
    );
    assert_has(&run.stdout, "dot.cuh:2:10: error: ");
    let run = folder.pipe(DOT, "check - --arch sm_60 --format short");
    assert_has(&run.stdout, "<stdin>:2:10: error: ");
}

#[test]
fn files_from_windows_give_the_clean_result() {
    let folder = Folder::with(&[("a b/é.cu", DOT)]);
    let run = || {
        folder
            .run("check 'a b/é.cu' --arch sm_60 --format short")
            .stdout
    };
    let clean = run();
    assert_has(&clean, "a b/é.cu:2:10: error: ");
    let marked = format!("\u{feff}{}", DOT.replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [DOT.as_bytes(), b"// caf\xe9"].concat();
    for bytes in [marked.into_bytes(), utf16, latin1] {
        folder.write("a b/é.cu", bytes);
        assert_eq!(run(), clean);
    }
}

#[test]
fn a_failed_compile_leaves_the_output_as_it_was() {
    let folder = Folder::with(&[("dot.cu", DOT), ("dot.ptx", "old")]);
    let run = folder.run("compile dot.cu --arch sm_60 -o dot.ptx");
    assert_has(&run.stderr, "error[unavailable]");
    assert_eq!(folder.read("dot.ptx"), "old");
    let run = folder.run("compile dot.cu --arch sm_61 -o dot.ptx");
    assert_eq!((run.status, run.stdout + &run.stderr), (0, String::new()));
    assert_has(&folder.read("dot.ptx"), "dp4a");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn compile_passes_on_asm_that_it_cannot_judge() {
    let source =
        r#"__global__ void k(int *x) { asm volatile("add.future.s32 %0, %0, 1;" : "+r"(*x)); }"#;
    let run = Folder::with(&[("a.cu", source)]).run("compile a.cu --arch sm_90");
    assert_eq!(run.status, 0, "{run:?}");
    assert_has(&run.stdout, "add.future.s32");
    assert_has(&run.stderr, "warning[undetermined]");
}

#[test]
fn compile_refuses_to_go_on_without_a_header_of_the_project() {
    let source = format!("#include \"config.h\"\n{CLEAR}");
    let run = Folder::with(&[("a.cu", &source)]).run("compile a.cu --arch sm_90");
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    assert_has(&run.stderr, "error[missing-include]");
}

#[test]
fn code_generation_options_reach_the_ptx() {
    let source = "__global__ void k(float *x) {\n  x[0] = x[1] / x[2] * x[3] + sqrtf(x[4]);\n}";
    let folder = Folder::with(&[("a.cu", source)]);
    for (options, expected) in [
        ("", "div.rn.f32"),
        ("", "fma.rn.f32"),
        ("-fmad=false", "mul.rn.f32"),
        ("--ftz true", "div.rn.ftz.f32"),
        ("--prec-sqrt=false", "sqrt.approx.f32"),
        ("--use_fast_math", "sqrt.approx.ftz.f32"),
        ("-use_fast_math -prec-sqrt=true", "sqrt.rn.ftz.f32"),
        ("--ptx 7.5", ".version 7.5"),
        ("--cuda 12.4", ".version 8.4"),
        ("-lineinfo", ".loc"),
        ("--source-in-ptx", "x[0] = x[1] / x[2]"),
        ("--emit llvm", "define "),
    ] {
        assert_has(
            &folder
                .run(&format!("compile a.cu -arch=sm_80 {options}"))
                .stdout,
            expected,
        );
    }
}

#[test]
fn colour_is_for_terminals_unless_asked_for() {
    let folder = Folder::with(&[("dot.cu", DOT)]);
    let has_colour = |options| folder.run(options).stdout.contains('\u{1b}');
    assert!(!has_colour("check dot.cu --arch sm_60"));
    assert!(has_colour("check dot.cu --arch sm_60 --color always"));
    let mut forced = command(&folder.path(""), "check dot.cu --arch sm_60");
    let output = forced
        .env("CLICOLOR_FORCE", "1")
        .env("NO_COLOR", "1")
        .output();
    assert!(!output.unwrap().stdout.contains(&0x1b));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command(Path::new(ROOT), "list").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(
            &Folder::with(&[])
                .run(&format!("completions {shell}"))
                .stdout,
            "stdin-filename",
        );
    }
}
