//! Folders, `warplens.toml` and `compile_commands.json`.

use serde_json::json;

use crate::harness::{CLEAR, DOT, Folder, assert_has, list};

const HOPPER: &str = r#"__global__ void k() { asm volatile("wgmma.fence.sync.aligned;"); }"#;

#[test]
fn a_folder_means_its_gpu_sources() {
    let folder = Folder::with(&[
        (".gitignore", "build/\n"),
        ("build/ignored.cu", DOT),
        ("src/a.cu", "#include \"used.cuh\""),
        ("src/used.cuh", CLEAR),
        ("src/unused.cuh", DOT),
        ("src/host.c", "int main(void) { return host_only(); }"),
        (
            "src/device.c",
            "int id(void) { return __nvvm_read_ptx_sreg_tid_x(); }",
        ),
    ]);
    let expected = "./src/a.cu: sm_60 ok\n./src/device.c: sm_60 ok\n./src/unused.cuh: sm_60 fails";
    assert_eq!(folder.verdicts("check . src/a.cu --arch sm_60"), expected);
}

#[test]
fn a_finding_in_a_shared_header_is_reported_once() {
    let folder = Folder::with(&[
        ("inc/dot.cuh", DOT),
        ("a/a.cu", "#include \"../inc/dot.cuh\""),
        ("b/b.cu", "#include <dot.cuh>"),
    ]);
    let arguments = "check a b -Iinc --arch sm_52,sm_60";
    let verdicts = "a/a.cu: sm_52 fails, sm_60 fails\nb/b.cu: sm_52 fails, sm_60 fails";
    assert_eq!(folder.verdicts(arguments), verdicts);
    assert_eq!(list(&folder.json(arguments)["diagnostics"]).len(), 1);
}

#[test]
fn settings_have_overrides_by_path_and_by_target() {
    let settings = r#"
        targets = ["sm_60", 70]
        toolkit = 12.4
        includes = "include"
        defines = ["WIDTH=4"]
        excludes = ["third_party"]

        [[override]]
        for-paths = "src/hopper/**"
        targets = "sm_90a"

        [[override]]
        for-targets = "sm_70..sm_90"
        defines = ["FAST"]
    "#;
    let source = "#include <guarded.cuh>\nstatic_assert(WIDTH == 4 && CUDART_VERSION == 12040);
        #if defined(FAST) != (__CUDA_ARCH__ >= 700)\n#error\n#endif";
    let folder = Folder::with(&[
        ("warplens.toml", settings),
        ("include/guarded.cuh", DOT),
        ("src/a.cu", source),
        ("src/hopper/b.cu", HOPPER),
        ("src/third_party/c.cu", DOT),
    ]);
    let expected = "src/a.cu: sm_60 fails, sm_70 ok\nsrc/hopper/b.cu: sm_90a ok";
    assert_eq!(folder.verdicts("check src"), expected);
    assert_eq!(list(&folder.json("check src")["diagnostics"]).len(), 1);
    assert_eq!(
        folder.verdicts("check src/a.cu --arch 80"),
        "src/a.cu: sm_80 ok"
    );
    assert_eq!(folder.run("check src/third_party/c.cu").status, 1);
    assert_eq!(
        folder
            .run("check src/third_party/c.cu --force-exclude")
            .status,
        0
    );
    assert_eq!(folder.run("check src/hopper --no-config").status, 1);
}

#[test]
fn a_mistake_in_the_settings_is_an_error() {
    for (settings, problem) in [
        ("\ntarget = 'sm_80'", "unknown field `target`"),
        ("[[override]]\nfor-paths = 'a'\ndefine = 'A'", "line 3"),
        ("[[override]]\ndefines = 'A'", "needs `for-paths`"),
        ("targets = 'sm_8'", "sm_8"),
        ("toolkit = '9.0'", "9.0"),
        ("excludes = 'a['", "a["),
    ] {
        let run = Folder::with(&[("warplens.toml", settings), ("a.cu", CLEAR)]).run("check a.cu");
        assert_eq!(run.status, 2, "{settings}");
        assert_has(&run.stderr, "warplens.toml");
        assert_has(&run.stderr, problem);
    }
}

#[test]
fn a_compile_database_gives_units_flags_and_targets() {
    let listed = "#include <dot.cuh>\nconstexpr int all[] = {__CUDA_ARCH_LIST__};
        static_assert(sizeof(all) == 2 * sizeof(int) && all[1] == 800);";
    let folder = Folder::with(&[
        ("my include/dot.cuh", DOT),
        ("src/hopper.cu", HOPPER),
        ("src/listed.cu", listed),
        ("src/unbuilt.cu", DOT),
        (
            "build/flags.rsp",
            "-I\"../my include\"\r\n-gencode arch=compute_60,code=sm_60\r\n",
        ),
    ]);
    let database = json!([
        {"directory": folder.path("build"), "file": "../src/hopper.cu",
         "arguments": ["nvcc", "-c", "-arch=sm_90a", "../src/hopper.cu"]},
        {"directory": ".", "file": "..\\src\\listed.cu",
         "command": r#""C:\CUDA v12\nvcc.exe" --options-file .\flags.rsp -gencode=arch=compute_80,code=sm_80"#},
        {"directory": ".", "file": "../src/main.cpp", "command": "c++ @absent.modmap -c ../src/main.cpp"},
    ]);
    folder.write("build/compile_commands.json", format!("\u{feff}{database}"));
    let hopper = "src/hopper.cu: sm_90 fails, sm_90a ok";
    let expected = format!("{hopper}\nsrc/listed.cu: sm_60 fails, sm_80 ok");
    assert_eq!(folder.verdicts("check -p build"), expected);
    assert_eq!(folder.verdicts("check -p build src"), expected);
    assert_eq!(
        folder.verdicts("check -p build/compile_commands.json src/hopper.cu"),
        hopper
    );
    assert_eq!(
        folder.verdicts("check -p build src/hopper.cu --arch 90a"),
        "src/hopper.cu: sm_90a ok"
    );
}

#[test]
fn a_broken_compile_database_is_an_error() {
    for (database, problem) in [("[{", "line 1"), ("[]", "no command builds GPU code")] {
        let files = [("compile_commands.json", database)];
        let run = Folder::with(&files).run("check -p .");
        assert_eq!(run.status, 2, "{database}");
        assert_has(&run.stderr, problem);
    }
}
