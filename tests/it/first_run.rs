//! A project with no flags, and `warplens init`.

use serde_json::json;

use crate::harness::{CLEAR, DOT, Folder, assert_has};

#[test]
fn a_header_that_one_file_can_supply_is_used() {
    let folder = Folder::with(&[
        ("src/a.cu", "#include \"lib/outer.h\"\n#include <unistd.h>"),
        ("include/lib/outer.h", "#include \"inner.h\""),
        ("other/outer.h", "#error not this one"),
        ("detail/inner.h", DOT),
        ("windows/unistd.h", "#error nor this"),
        ("env/pyvenv.cfg", ""),
        ("env/inner.h", "#error nor this"),
    ]);
    for arguments in ["check", "check src", "check src/a.cu"] {
        let run = folder.run(&format!("{arguments} --arch sm_61"));
        assert_eq!(run.status, 0, "{run:?}");
        assert_has(&run.stdout, "Inferred -Iinclude -Idetail;");
    }
    let report = folder.json("check --arch sm_60");
    assert_eq!(
        report["units"][0]["inferred_includes"],
        json!(["include", "detail"])
    );
    assert_eq!(report["diagnostics"][0]["file"], "detail/inner.h");
    assert_eq!(folder.run("check --arch sm_61 -Iinclude").status, 3);
    assert_eq!(folder.run("compile src/a.cu --arch sm_61").status, 1);
}

#[test]
fn of_two_headers_only_one_in_a_needed_folder_is_used() {
    let folder = Folder::with(&[
        ("src/a.cu", "#include \"config.h\""),
        ("cuda/config.h", CLEAR),
        ("sycl/config.h", "#error not this one"),
    ]);
    assert_eq!(
        folder.verdicts("check src --arch 80"),
        "src/a.cu: sm_80 undetermined"
    );
    folder.write("more/b.cu", "#include \"only.h\"");
    folder.write("cuda/only.h", "");
    assert_eq!(folder.verdicts("check src --arch 80"), "src/a.cu: sm_80 ok");
}

#[test]
fn pytorch_comes_from_the_environment_with_its_standard() {
    let torch = "env/lib/python3.12/site-packages/torch";
    let entry =
        "#include <Python.h>\n#if __cplusplus < 202002L\n#error\n#endif\n#define FROM_TORCH 1";
    let source = "#include <torch/all.h>\nstatic_assert(FROM_TORCH && FROM_PYTHON && CUDART_VERSION == 12080);";
    let folder = Folder::with(&[
        ("a.cu", source),
        ("env/pyvenv.cfg", ""),
        ("env/include/python3.12/Python.h", "#define FROM_PYTHON 1"),
        (
            &format!("{torch}/version.py"),
            "__version__ = '2.9.0'\ncuda: Optional[str] = '12.8'",
        ),
        (&format!("{torch}/include/ATen/ATen.h"), entry),
        (
            &format!("{torch}/include/torch/csrc/api/include/torch/all.h"),
            "#include <ATen/ATen.h>",
        ),
    ]);
    let environment = folder.path("env").display().to_string();
    let variables = [
        ("VIRTUAL_ENV", &*environment),
        ("WARPLENS_BUILTIN_HEADERS", "0"),
    ];
    let run = folder.run_with(&variables, "check --arch sm_80");
    assert_eq!(run.status, 0, "{run:?}");
    assert_has(&run.stdout, "PyTorch 2.9.0");
    assert_eq!(folder.run_with(&variables, "init --arch A100").status, 0);
    assert_has(&folder.read("warplens.toml"), "\nstd = \"c++20\"");
    assert_eq!(folder.run_with(&variables, "check").status, 0);
}

#[test]
fn each_vendors_files_get_that_vendors_targets() {
    let folder = Folder::with(&[("a.cu", ""), ("b.hip", "")]);
    let both = "./a.cu: sm_80 ok\n./b.hip: gfx942 ok";
    assert_eq!(folder.verdicts("check --arch sm_80,gfx942"), both);
    assert_eq!(folder.verdicts("check --arch sm_80"), "./a.cu: sm_80 ok");
    assert_eq!(
        folder.verdicts("check b.hip --arch sm_80"),
        "b.hip: sm_80 ok"
    );
    assert!(!folder.verdicts("check b.hip").contains("sm_"));
    let settings = "targets = 'sm_80,gfx942'\n[[override]]\nfor-paths = 'b.hip'\ntargets = 'sm_90'";
    folder.write("warplens.toml", settings);
    assert_eq!(
        folder.verdicts("check a.cu b.hip"),
        "a.cu: sm_80 ok\nb.hip: sm_90 ok"
    );
}

#[test]
fn init_writes_what_was_inferred_and_overwrites_nothing() {
    let folder = Folder::with(&[
        (
            "CMakeLists.txt",
            "# set(CMAKE_CUDA_ARCHITECTURES 90)\nset(CMAKE_CUDA_ARCHITECTURES 60 70-real)",
        ),
        ("src/a.cu", "#include \"dot.h\""),
        ("my include/dot.h", DOT),
    ]);
    let unset = [
        ("TORCH_CUDA_ARCH_LIST", ""),
        ("CMAKE_CUDA_ARCHITECTURES", ""),
        ("CUDAARCHS", ""),
    ];
    assert_eq!(folder.run_with(&unset, "init").status, 0);
    assert_eq!(
        folder.verdicts("check"),
        "./src/a.cu: sm_60 fails, sm_70 ok"
    );
    assert!(!folder.run("check").stdout.contains("Inferred"));
    let written = folder.read("warplens.toml");
    assert_eq!(
        (folder.run("init").status, folder.read("warplens.toml")),
        (2, written)
    );
    std::fs::remove_file(folder.path("warplens.toml")).unwrap();
    folder.run_with(&[("TORCH_CUDA_ARCH_LIST", "Turing;9.0+PTX")], "init");
    assert_has(
        &folder.read("warplens.toml"),
        "targets = [\"sm_75\", \"sm_90\"]",
    );
}
