//! Whole compiler commands: in a database, on the command line and in the settings.

use serde_json::{Value, json};

use crate::harness::{CLEAR, DOT, Folder, assert_has};

const NEEDS_FLAGS: &str = "#if !defined(_OPENMP) || !defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#error a flag was lost
#endif
";

fn entry(file: &str, command: &str) -> Value {
    json!({"directory": ".", "file": file, "command": format!("{command} {file}")})
}

fn project(files: &[(&str, &str)], entries: &[Value]) -> Folder {
    let folder = Folder::with(files);
    folder.write("compile_commands.json", json!(entries).to_string());
    folder
}

#[test]
fn the_same_options_work_everywhere() {
    let options = "-gencode arch=compute_80,code=sm_80 -Xcompiler -fopenmp \
                   --default-stream per-thread -O3 -MD -MF a.d";
    let folder = Folder::with(&[("a.cu", NEEDS_FLAGS)]);
    let verdicts = |arguments: &str| folder.verdicts(arguments);
    assert_eq!(verdicts("check a.cu --arch 80"), "a.cu: sm_80 fails");
    assert_eq!(verdicts(&format!("check a.cu {options}")), "a.cu: sm_80 ok");
    let pasted = format!("check nvcc {options} -o app a.cu main.o -lcuda");
    assert_eq!(verdicts(&pasted), "a.cu: sm_80 ok");
    folder.write("warplens.toml", format!("options = '{options}'"));
    assert_eq!(verdicts("check a.cu"), "a.cu: sm_80 ok");
}

#[test]
fn a_command_is_taken_at_its_word() {
    let source = "#ifndef __CUDACC_EXTENDED_LAMBDA__\n#error\n#endif\n";
    let folder = Folder::with(&[("a.cu", source)]);
    for (command, verdict) in [
        ("", "ok"),
        ("nvcc", "fails"),
        ("nvcc --extended-lambda", "ok"),
    ] {
        let verdicts = folder.verdicts(&format!("check {command} -arch=sm_80 a.cu"));
        assert_eq!(verdicts, format!("a.cu: sm_80 {verdict}"), "{command}");
    }
}

#[test]
fn imacros_gives_macros_and_no_declarations() {
    let header = ("sizes.h", "#define N 4\nstatic_assert(N == 5);\n");
    let folder = Folder::with(&[header, ("a.cu", "static_assert(N == 4);")]);
    let verdicts = folder.verdicts("check a.cu -imacros sizes.h --arch 80");
    assert_eq!(verdicts, "a.cu: sm_80 ok");
}

#[test]
fn the_toolkit_is_the_compilers() {
    let source = "static_assert(CUDART_VERSION == 12040);";
    let version = ("kit/version.json", r#"{"cuda": {"version": "12.4.1"}}"#);
    let folder = project(
        &[("a.cu", source), version],
        &[entry("a.cu", "kit/bin/nvcc -c")],
    );
    assert_eq!(folder.verdicts("check -p ."), "a.cu: sm_52 ok");
    // A target that the user asks about need not be in that toolkit.
    let verdicts = folder.verdicts("check -p . --arch 80,120");
    assert_has(&verdicts, "sm_80 ok");
    assert_has(&verdicts, "sm_120 fails");
    let run = folder.run("check /none/cuda-13.0/bin/nvcc -arch=sm_70 a.cu --format short");
    assert_eq!(run.status, 1);
    assert_has(&run.stdout, "CUDA 13.0 does not build for sm_70");
}

#[test]
fn a_bad_entry_costs_its_unit_alone() {
    let files = ["good.cu", "target.cu", "options.cu", "quote.cu"].map(|name| (name, DOT));
    let folder = project(
        &files,
        &[
            entry("good.cu", "nvcc -arch=sm_60 --frobnicate"),
            entry("ungenerated.cu", "nvcc -arch=sm_60 --frobnicate"),
            entry("target.cu", "nvcc -arch=sm_30"),
            entry("options.cu", "nvcc -arch=sm_60 -optf loop.rsp"),
            entry("quote.cu", "nvcc '-arch=sm_60"),
            json!(7),
        ],
    );
    folder.write("loop.rsp", "@loop.rsp @loop.rsp @loop.rsp");
    let run = folder.run("check -p . --arch 60 --format short");
    for cause in [
        "cannot read ungenerated.cu",
        "unknown target `sm_30`",
        "nest deeper",
        "quotes are closed",
        "entry 6 of",
    ] {
        assert_has(&run.stdout, cause);
    }
    assert_eq!(run.stdout.matches("`--frobnicate`").count(), 1);
    for line in folder.verdicts("check -p . --arch 60").lines() {
        let is_good = line.starts_with("good.cu");
        assert_has(line, if is_good { "fails" } else { "undetermined" });
    }
}

#[test]
fn an_unknown_option_is_a_warning_in_a_command_and_an_error_by_hand() {
    let folder = Folder::with(&[("a.cu", CLEAR)]);
    let run = folder.run("check nvcc --frobnicate a.cu --format short");
    assert_eq!(run.status, 0);
    assert_has(&run.stdout, "warning: unknown option `--frobnicate`");
    assert_eq!(folder.run("check --frobnicate a.cu").status, 2);
    assert_eq!(folder.run("check --ftz=perhaps a.cu").status, 2);
}

#[test]
fn a_database_is_found() {
    let folder = Folder::with(&[("src/a.cpp", DOT), ("src/b.cu", DOT), ("src/host.cpp", DOT)]);
    let entries = json!([entry("../src/a.cpp", "nvcc -x cu -arch=sm_60")]);
    folder.write("build/compile_commands.json", entries.to_string());
    let expected = "./src/a.cpp: sm_60 fails\n./src/b.cu: sm_60 fails";
    assert_eq!(folder.verdicts("check ."), expected);
    assert_has(
        &folder.run("check src/b.cu").stderr,
        "compile_commands.json",
    );
    assert_eq!(folder.run("check . --no-config").status, 0);
}

#[test]
fn a_gitignore_above_the_repository_hides_nothing() {
    let folder = Folder::with(&[
        (".gitignore", "*\n"),
        ("repo/.git/HEAD", ""),
        ("repo/.gitignore", "b.cu\n"),
        ("repo/src/a.cu", CLEAR),
        ("repo/src/b.cu", CLEAR),
    ]);
    let verdicts = folder.verdicts("check repo/src --arch 80");
    assert_eq!(verdicts, "repo/src/a.cu: sm_80 ok");
}

#[test]
fn compile_honours_its_command() {
    let source = "__global__ void k(float *x) { x[0] /= x[1]; }";
    let entries = [entry("a.cu", "nvcc -arch=sm_80 --use_fast_math")];
    let folder = project(&[("a.cu", source)], &entries);
    assert_has(
        &folder.run("compile -p . a.cu").stdout,
        "div.approx.ftz.f32",
    );
    assert_has(&folder.run("compile a.cu --arch 80").stdout, "div.rn.f32");
    let refused = folder.run("compile a.cu --arch 80 -funsigned-char");
    assert_eq!((refused.status, &*refused.stdout), (1, ""));
}

#[test]
fn a_name_expression_instantiates_a_kernel() {
    let source =
        "template <class T> __global__ void add(T *x) { atomicAdd(x, T(__CUDACC_RTC__)); }";
    let folder = Folder::with(&[("a.cu", source)]);
    let options = "a.cu --rtc --name-expression add<double>";
    let verdicts = folder.verdicts(&format!("check {options} --arch 52,60"));
    assert_eq!(verdicts, "a.cu: sm_52 fails, sm_60 ok");
    let report = folder.json(&format!("compile {options} --arch 60"));
    assert_eq!(
        report["lowered_names"],
        json!({"add<double>": "_Z3addIdEvPT_"})
    );
    folder.write("b.cu", "#include <stdio.h>");
    assert_eq!(
        folder.verdicts("check b.cu --rtc --arch 60"),
        "b.cu: sm_60 fails"
    );
}

#[test]
fn werror_makes_the_assemblers_warning_fatal() {
    let source = "__global__ void __launch_bounds__(256, 8) k(int *p) { *p = 0; }";
    let folder = Folder::with(&[("a.cu", source)]);
    for (options, status, is_reported) in [
        ("-c", 0, true),
        ("-c -Werror all-warnings", 1, true),
        ("-c -Xptxas -O3,-Werror", 1, true),
        ("-c -Xcompiler -Werror", 0, true),
        ("-ptx -Werror all-warnings", 0, true),
        ("-c -w -Werror all-warnings", 0, false),
    ] {
        let run = folder.run(&format!("check nvcc -arch=sm_86 {options} a.cu"));
        let found = (run.status, run.stdout.contains("2048 threads"));
        assert_eq!(found, (status, is_reported), "{options}");
    }
}

#[test]
fn clang_keeps_an_external_function_that_nvcc_drops() {
    let source = r#"__device__ void wait() { asm volatile("cp.async.wait_all;"); }"#;
    let folder = Folder::with(&[("a.cu", source)]);
    for (command, verdict) in [
        ("nvcc -arch=sm_75", "ok"),
        ("nvcc -arch=sm_75 --keep-device-functions", "fails"),
        ("clang++ -O2 --offload-arch=sm_75", "fails"),
    ] {
        let verdicts = folder.verdicts(&format!("check {command} a.cu"));
        assert_eq!(verdicts, format!("a.cu: sm_75 {verdict}"), "{command}");
    }
}

#[test]
fn a_block_size_has_the_directives_of_its_toolkit() {
    let source = "__global__ void __block_size__((64, 2, 1), (2, 1, 1)) k() {}";
    let folder = Folder::with(&[("a.cu", source)]);
    for (toolkit, counts_clusters) in [("12.9", false), ("13.0", true)] {
        let ptx = folder
            .run(&format!("compile a.cu --arch 90 --cuda {toolkit}"))
            .stdout;
        assert_has(&ptx, ".reqntid 64, 2, 1\n.reqnctapercluster 2, 1, 1\n");
        assert_eq!(ptx.contains(".blocksareclusters"), counts_clusters);
    }
}
