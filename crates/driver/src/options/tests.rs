use std::path::Path;

use warplens_preprocess::{Language, MacroOption};
use warplens_target::Toolkit;

use super::*;

fn command(line: &str) -> Command {
    let words = words::split(line).unwrap();
    Command::read(&words, Path::new("build"), &Installations::default())
}

fn flags(line: &str) -> Flags {
    command(line).flags
}

fn problems(line: &str) -> Vec<String> {
    flags(line)
        .problems
        .into_iter()
        .map(|it| it.message)
        .collect()
}

#[test]
fn targets() {
    for (line, expected) in [
        ("nvcc -c -arch=sm_90a", "sm_90, sm_90a"),
        ("nvcc -cubin -arch sm_90a", "sm_90a"),
        ("nvcc -c -arch=compute_90a -code=sm_90a", "sm_90a"),
        ("nvcc -gencode arch=compute_80,code=sm_86", "sm_80"),
        (
            "ccache nvcc --generate-code=arch=compute_75,code=[compute_75,sm_75] \
             -gencode=arch=compute_90a,code=sm_90a -Xptxas -arch=sm_50",
            "sm_75, sm_90a",
        ),
        (
            "env -u A NVCC_APPEND_FLAGS='-arch sm_80' nvcc -arch=sm_75",
            "sm_80",
        ),
        ("mpicxx -gencode arch=compute_80,code=sm_80", "sm_80"),
        ("/none/cuda-12.9/bin/nvcc -c", "sm_52"),
        ("/none/cuda-13.0/bin/nvcc -c", "sm_75"),
        (
            "/none/cuda-13.0/bin/nvcc -arch=all-major",
            "sm_75, sm_80, sm_90, sm_100, sm_110, sm_120",
        ),
        ("clang++ -march=znver3 --offload-arch=sm_80", "sm_80"),
        (
            "clang++ --offload-arch=sm_80,sm_90 --no-offload-arch=sm_80",
            "sm_90",
        ),
        ("hipcc --offload-arch=gfx90a:xnack+", "gfx90a"),
        ("clang --target=nvptx64 -march=sm_70", "sm_70"),
    ] {
        let targets = flags(line).targets(Language::Cuda).unwrap();
        assert_eq!(targets.to_string(), expected, "{line}");
    }
}

#[test]
fn images() {
    let images = flags("nvcc -arch=sm_80 -gencode arch=compute_86,code=[sm_89,compute_86]").images;
    let images: Vec<_> = images
        .iter()
        .map(|(it, is_ptx)| (it.name(), *is_ptx))
        .collect();
    let expected = [
        ("sm_80", false),
        ("sm_80", true),
        ("sm_86", true),
        ("sm_89", false),
    ];
    assert_eq!(images, expected);
}

#[test]
fn which_commands_make_device_code() {
    for (line, expected) in [
        ("cc -c a.c", false),
        ("nvcc -c a.cpp", false),
        ("g++ -x c++ a.cu", false),
        ("hipcc -c a.c", false),
        ("hipcc -x c++ a.cpp", false),
        ("nvcc -x cu a.cpp", true),
        ("/opt/rocm/bin/hipcc -c a.cpp", true),
        ("kokkos_launch_compiler nvcc_wrapper g++ g++ -c a.cpp", true),
    ] {
        let file = Path::new(line.rsplit(' ').next().unwrap());
        assert_eq!(command(line).builds_for_gpu(file), expected, "{line}");
    }
}

#[test]
fn macros_and_folders() {
    let flags = flags(
        r"nvcc -DA=1,B -DC=1\\,2 -UB -Xcompiler -Wall,-DD -Xcompiler=/DE
          -I../inc -isystem=sys -isystem more -dc /Data/a.cu",
    );
    let undefine = MacroOption::undefine("B");
    let [a, b, c, d, e] = ["A=1", "B", "C=1,2", "D", "E"].map(MacroOption::define);
    assert_eq!(flags.macros, [d, e, a, b, c, undefine]);
    assert_eq!(flags.include_dirs, [Path::new("inc")]);
    assert_eq!(
        flags.system_dirs,
        ["build/sys", "build/more"].map(Path::new)
    );
    assert_eq!((flags.relocatable, flags.device_debug), (Some(true), None));
    assert_eq!(flags.problems, []);
}

#[test]
fn wrapped_options() {
    let flags =
        flags("clang++ -Wp,-DA,-MD,a.d -Xclang -include -Xclang a.h -Xarch_host -DB -o -DC");
    assert_eq!(flags.macros, [MacroOption::define("A")]);
    assert_eq!(flags.forced_includes, [Path::new("a.h")]);
}

#[test]
fn what_is_unknown_is_named() {
    assert_eq!(
        problems("nvcc --frobnicate -Xcompiler -fno-such -t4 -ftz=perhaps -funsigned-char -I"),
        [
            "unknown option `--frobnicate`",
            "unknown option `-fno-such`",
            "invalid value `perhaps` for `-ftz`; write `true` or `false`",
            "warplens does not model `-funsigned-char`",
            "`-I` needs a value",
        ]
    );
}

#[test]
fn who_optimises() {
    for (line, expected) in [
        ("nvcc -O0", false),
        ("nvcc -G", true),
        ("nvcc -G -dopt=on", false),
        ("clang++", true),
        ("clang++ -O0 -O2", false),
        ("hipcc", false),
        ("hipcc -O0", true),
    ] {
        assert_eq!(flags(line).is_unoptimized(), expected, "{line}");
    }
}

#[test]
fn the_toolkit_is_read_from_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let installed = || flags(&format!("'{}/bin/nvcc'", root.path().display())).installed_toolkit;
    assert_eq!(installed(), None);
    std::fs::create_dir(root.path().join("include")).unwrap();
    let header = root.path().join("include/cuda_runtime_api.h");
    std::fs::write(header, "// x\r\n#define CUDART_VERSION  12040\r\n").unwrap();
    assert_eq!(installed(), Toolkit::new(12, 4));
    let manifest = r#"{"cuda": {"version": "11.8.20220929"}}"#;
    std::fs::write(root.path().join("version.json"), manifest).unwrap();
    assert_eq!(installed(), Toolkit::new(11, 8));
    let windows = flags(r#""C:\CUDA\v12.6\bin\nvcc.exe" -c"#);
    assert_eq!(windows.installed_toolkit, Toolkit::new(12, 6));
    assert!(problems("/none/cuda-99.1/bin/nvcc")[0].contains("CUDA 99.1"));
}
