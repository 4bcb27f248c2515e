//! `warplens record`, with builds that are shell scripts and Makefiles.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{CLEAR, DOT, Folder, assert_has, list, text};

const MAKEFILE: &str = "\
CUDA_PATH ?= /usr/local/cuda
NVCC := $(CUDA_PATH)/bin/nvcc
app: main.o libdot.a
\t$(CXX) -o $@ main.o -L. -ldot -lcudart
libdot.a: dot.o
\t$(AR) rcs $@ $^
dot.o: dot.cu
\t$(NVCC) -c $< -o $@ -arch=sm_60 -I$(CUDA_PATH)/include -DNAME='\"a b\"'
main.o: main.cpp
\t$(CXX) -c $< -o $@
";

fn entries(folder: &Folder) -> Vec<Value> {
    serde_json::from_str(&folder.read("compile_commands.json")).unwrap()
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = folder.path("").read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn make_leaves_its_commands_and_no_object() {
    if Command::new("make").arg("--version").output().is_err() {
        return eprintln!("skipped: make is not installed");
    }
    let folder = Folder::with(&[("Makefile", MAKEFILE), ("dot.cu", DOT), ("main.cpp", "")]);
    // It is up to date, so only a forced build runs its command.
    folder.write("dot.o", "real");
    let run = folder.run("record -- make -j2");
    assert_eq!(run.status, 0, "{run:?}");
    let files = [
        "Makefile",
        "compile_commands.json",
        "dot.cu",
        "dot.o",
        "main.cpp",
    ];
    assert_eq!(
        (names(&folder), folder.read("dot.o")),
        (files.map(String::from).to_vec(), "real".into())
    );
    let arguments = &entries(&folder)[0]["arguments"];
    assert!(
        list(arguments).contains(&json!("-DNAME=\"a b\"")),
        "{arguments}"
    );
    assert!(
        !arguments.to_string().contains("warplens-record"),
        "{arguments}"
    );
    assert_eq!(
        folder.verdicts("check -p . --cuda 12.9"),
        "dot.cu: sm_60 fails"
    );
}

#[test]
fn a_script_gets_answers_and_its_response_files_are_kept() {
    let script = "set -e
        nvcc --version | grep -q 'release 12.4,'
        nvcc --list-gpu-code | grep -q sm_90
        mkdir build && cd build
        echo '-DFROM_FILE' > flags && nvcc --options-file flags -c ../a.cu ../b.cu && rm flags
        nvcc -shared a.o b.o -o lib.so
        cp lib.so ..";
    let folder = Folder::with(&[("build.sh", script), ("a.cu", CLEAR), ("b.cu", CLEAR)]);
    let run = folder.run("record --cuda 12.4 -- sh build.sh");
    assert_eq!(run.status, 0, "{run:?}");
    assert_has(&run.stderr, "stopped after linking");
    let [a, b] = &entries(&folder)[..] else {
        panic!("{run:?}")
    };
    assert_eq!(list(&a["arguments"])[1..], ["-DFROM_FILE", "-c", "../a.cu"]);
    assert!(text(&b["file"]).ends_with("/b.cu") && text(&b["directory"]).ends_with("/build"));
}

#[test]
fn a_build_that_fails_or_compiles_nothing_keeps_the_old_file() {
    let folder = Folder::with(&[("a.cu", CLEAR), ("compile_commands.json", "old")]);
    for (command, problem) in [
        ("true", "compiled no GPU code"),
        ("false", "it failed first"),
        ("no-such-program", "cannot run no-such-program"),
        ("sh -c 'nvcc -c a.cu; false'", "failed before it linked"),
    ] {
        let run = folder.run(&format!("record -- {command}"));
        assert_eq!(
            (run.status, &*folder.read("compile_commands.json")),
            (2, "old")
        );
        assert_has(&run.stderr, problem);
    }
}

#[test]
fn a_makefile_may_name_its_compiler_by_a_full_path() {
    if Command::new("make").arg("--version").output().is_err() {
        return eprintln!("skipped: make is not installed");
    }
    let makefile = "NVCC := /nowhere/bin/nvcc\nall:\n\
        \tcd . && $(NVCC) -ccbin /nowhere/bin/g++ -c a.cu\n\t\"$(NVCC)\" -o app a.o\n";
    let folder = Folder::with(&[("Makefile", makefile), ("a.cu", CLEAR)]);
    let run = folder.run("record -- make");
    assert_eq!(run.status, 0, "{run:?}");
    let words = [
        "/nowhere/bin/nvcc",
        "-ccbin",
        "/nowhere/bin/g++",
        "-c",
        "a.cu",
    ];
    assert_eq!(entries(&folder)[0]["arguments"], json!(words));
}

#[test]
fn so_may_any_variable_and_the_command_itself() {
    let folder = Folder::with(&[("a.cu", CLEAR), ("build.sh", "$MY_COMPILER -c a.cu")]);
    let variable = [("MY_COMPILER", "/nowhere/bin/nvcc -O3")];
    for (variables, command) in [
        (&variable[..], "sh build.sh"),
        (&[], "env MY_COMPILER=/nowhere/bin/nvcc sh build.sh"),
        (&[], "/nowhere/bin/hipcc -c a.cu"),
    ] {
        let run = folder.run_with(variables, &format!("record -- {command}"));
        assert_eq!(run.status, 0, "{run:?}");
        assert_has(&run.stderr, "Wrote 1 command");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_compiler_that_runs_for_real_is_recorded_too() {
    // A shell under nvcc's name stands for it, and reads `a.cu` as its script.
    let script = "ln -s \"$(command -v sh)\" nvcc && \"$PWD/nvcc\" a.cu -DREAL";
    let folder = Folder::with(&[("a.cu", "sleep 1; :"), ("build.sh", script)]);
    let run = folder.run("record -- sh build.sh");
    assert_has(&run.stderr, "1 command ran for real");
    assert_eq!(entries(&folder)[0]["arguments"][2], "-DREAL");
}

#[test]
fn sources_without_a_command_are_named() {
    let folder = Folder::with(&[("a.cu", CLEAR), ("sub/b.cu", CLEAR), ("c.cuh", CLEAR)]);
    let run = folder.run("record -- nvcc -c a.cu");
    assert_has(&run.stderr, "for 1 GPU source in this folder: ");
    assert_has(&run.stderr, "b.cu");
}
