//! Machines that are made up in a temporary folder.

use std::fs;
use std::path::Path;

use warplens_preprocess::{
    Disk, Options, Preprocessed, Provenance, Sources, preprocess_with_libraries, spell,
};

use super::*;
use crate::{Project, ProjectOptions, SettingsChoice};

struct Fake(tempfile::TempDir);

impl Fake {
    /// With Debian's layout of GCC 12 and glibc.
    fn new() -> Fake {
        let fake = Fake(tempfile::tempdir().unwrap());
        fake.add_gcc("usr", "12");
        fake.write(
            "usr/include/features.h",
            "#define __GLIBC__ 2\n#define\t__GLIBC_MINOR__\t36",
        );
        fake.write("usr/include/stdio.h", "#pragma once\nreal_stdio");
        for name in "ctype.h limits.h stdlib.h string.h time.h assert.h math.h".split(' ') {
            fake.write(&format!("usr/include/{name}"), "");
        }
        fake
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn add_gcc(&self, prefix: &str, version: &str) {
        let triple = format!("{}-linux-gnu", env::consts::ARCH);
        self.write(
            &format!("{prefix}/lib/gcc/{triple}/{version}/include/stddef.h"),
            "",
        );
        self.write(
            &format!("{prefix}/include/{triple}/c++/{version}/bits/c++config.h"),
            "",
        );
        let library = format!("{prefix}/include/c++/{version}");
        self.write(&format!("{library}/vector"), "real_vector __GNUC__");
        self.write(&format!("{library}/stdlib.h"), "#include_next <stdlib.h>");
        for name in [
            "new",
            "cmath",
            "cstdlib",
            "utility",
            "type_traits",
            "cstdio",
        ] {
            self.write(&format!("{library}/{name}"), "");
        }
    }

    fn add_cccl(&self, folder: &str, version: u32) {
        self.write(
            &format!("{folder}/thrust/version.h"),
            &format!("#define THRUST_VERSION {version} // x"),
        );
        self.write(&format!("{folder}/cub/cub.cuh"), &format!("cub_{version}"));
        for name in ["cuda/std/type_traits", "nv/target"] {
            self.write(&format!("{folder}/{name}"), "");
        }
    }

    fn add_toolkit(&self, root: &str, release: u32, cccl: u32) {
        self.write(&format!("{root}/bin/nvcc"), "");
        self.write(
            &format!("{root}/include/cuda_runtime.h"),
            "#error never read",
        );
        self.write(
            &format!("{root}/include/cuda_runtime_api.h"),
            &format!("#define CUDART_VERSION  {release}"),
        );
        self.write(
            &format!("{root}/include/cublas_v2.h"),
            &format!("#include \"cuda_runtime.h\"\ncublas_{release}"),
        );
        let inner = if release >= 13000 { "/cccl" } else { "" };
        self.add_cccl(&format!("{root}/include{inner}"), cccl);
    }

    fn machine(&self) -> Machine {
        Machine {
            root: self.path(""),
            cuda_homes: vec![self.path("home")],
            environments: vec![self.path("venv")],
            ..Machine::default()
        }
    }

    fn classes(&self, text: &str, flags: Flags) -> Vec<Preprocessed> {
        let flags = Flags {
            arch: flags.arch.clone().or(Some("sm_80".into())),
            ..flags
        };
        let options = ProjectOptions {
            flags,
            settings: SettingsChoice::None,
            ..Default::default()
        };
        let unit = Project::new(options)
            .unwrap()
            .unit(Path::new("a.cu"))
            .unwrap();
        let (build, sources) = (
            &unit.builds[0],
            Sources::new(Disk, &warplens_headers::Builtins),
        );
        let options = Options {
            include_dirs: build.flags.include_dirs.clone(),
            ..Options::default()
        };
        let (main, find) = (sources.add("a.cu", text), || {
            self.machine().installations(build)
        });
        let unit = preprocess_with_libraries(&sources, main, &options, &build.selection, &find);
        unit.classes()
            .inspect(|class| assert_eq!(class.errors, []))
            .collect()
    }

    /// The tokens of each class.
    fn read(&self, text: &str, flags: Flags) -> Vec<String> {
        let words = |class: &Preprocessed| {
            let of_files = class.tokens().iter().filter(|it| !it.span.is_builtin());
            Vec::from_iter(of_files.map(|it| spell(&[*it]))).join(" ")
        };
        self.classes(text, flags).iter().map(words).collect()
    }
}

#[test]
fn basic_headers_stay_built_in_until_another_needs_the_library() {
    let fake = Fake::new();
    assert_eq!(
        fake.read(
            "#include <stdio.h>\n#include <cmath>\nmine",
            Flags::default()
        ),
        ["mine"]
    );
    let later = fake.read(
        "#include <stdio.h>\nmine\n#include <vector>",
        Flags::default(),
    );
    assert_eq!(later, ["real_stdio mine real_vector 12"]);
    let tested = fake.read("#if __GLIBC__ == 2\nmine\n#endif", Flags::default());
    assert_eq!(tested, ["real_stdio mine"]);
}

#[test]
fn no_built_in_header_defines_a_standard_name_beside_the_real_library() {
    let fake = Fake::new();
    fake.add_toolkit("home", 13050, 300500);
    let text = "#include <cooperative_groups/reduce.h>\n#include <mma.h>\n#include <cuda_fp8.h>\n\
                #include <cuda_pipeline.h>\n#include <cuda.h>\n#include <cub/cub.cuh>\nmine";
    let class = fake.classes(text, Flags::default()).remove(0);
    let visible = warplens_headers::Visible::new(&class.headers);
    let is_replaced = |it: &warplens_headers::Declaration| {
        let outermost = it.namespace().split("::").next().unwrap();
        ["std", "cuda", "cub", "thrust"].contains(&outermost)
            || outermost.is_empty()
                && ["size_t", "uint32_t", "uint", "clock_t"].contains(&it.name())
    };
    let all = warplens_headers::all_declarations().filter(|it| visible.contains(it.header()));
    let clashes = Vec::from_iter(all.filter(is_replaced).map(|it| it.text()));
    assert_eq!(clashes, [""; 0]);
    assert!(warplens_headers::declarations_named("printf").any(|it| visible.contains(it.header())));
    let ends = [class.tokens()[0], *class.tokens().last().unwrap()];
    assert_eq!(
        ends.map(|it| class.provenance(it.span.file)),
        [Provenance::Library, Provenance::User]
    );
}

#[test]
fn each_target_gets_the_libraries_of_its_own_toolkit() {
    let fake = Fake::new();
    fake.add_toolkit("home", 12040, 200302);
    fake.add_toolkit("usr/local/cuda-12.9", 12090, 200802);
    fake.add_toolkit(
        "venv/lib/python3.12/site-packages/nvidia/cu13",
        13000,
        300001,
    );
    let flags = Flags {
        arch: Some("sm_60,sm_80".into()),
        ..Flags::default()
    };
    assert_eq!(
        fake.read("#include <cub/cub.cuh>\n#include <cublas_v2.h>", flags),
        [
            "real_stdio cub_200802 cublas_12090",
            "real_stdio cub_300001 cublas_13000"
        ]
    );
}

#[test]
fn a_toolkit_of_another_major_release_is_passed_over_even_on_the_include_path() {
    let fake = Fake::new();
    fake.add_toolkit("home", 12090, 200802);
    let flags = Flags {
        include_dirs: vec![fake.path("home/include")],
        ..Flags::default()
    };
    assert_eq!(
        fake.read(
            "#include <cub/cub.cuh>\n#include <cuda_runtime.h>\nmine",
            flags
        ),
        ["mine"]
    );
}

#[test]
fn a_vendored_copy_wins_and_then_the_toolkit_of_the_compiler() {
    let fake = Fake::new();
    fake.add_toolkit("home", 13050, 300500);
    fake.add_toolkit("mine", 13050, 300501);
    fake.add_cccl("vendor", 200700);
    let mut flags = Flags {
        compiler: Some(fake.path("mine/bin/nvcc")),
        ..Flags::default()
    };
    assert_eq!(
        fake.read("#include <cub/cub.cuh>", flags.clone()),
        ["real_stdio cub_300501"]
    );
    assert_eq!(
        fake.read("#include <cccl/cub/cub.cuh>", flags.clone()),
        ["real_stdio cub_300501"]
    );
    flags.include_dirs.push(fake.path("vendor"));
    assert_eq!(
        fake.read("#include \"cub/cub.cuh\"", flags),
        ["real_stdio cub_200700"]
    );
}

#[test]
fn the_library_is_that_of_the_host_compiler_or_else_the_newest() {
    let fake = Fake::new();
    fake.add_gcc("usr", "9");
    fake.write("usr/bin/g++-9", "");
    let named = Flags {
        host_compiler: Some(fake.path("usr/bin/g++-9")),
        ..Flags::default()
    };
    assert_eq!(
        fake.read("#include <vector>", named),
        ["real_stdio real_vector 9"]
    );
    assert_eq!(
        fake.read("#include <vector>", Flags::default()),
        ["real_stdio real_vector 12"]
    );
}

#[test]
fn a_host_library_is_read_without_the_cccl_in_its_folder() {
    let fake = Fake::new();
    fake.add_toolkit("home", 12090, 200802);
    let mut flags = Flags {
        arch: Some("sm_60".into()),
        ..Flags::default()
    };
    assert_eq!(
        fake.read("#include <cublas_v2.h>", flags.clone()),
        ["cublas_12090"]
    );
    flags.include_dirs.push(fake.path("home/include"));
    assert_eq!(fake.read("#include <cublas_v2.h>", flags), ["cublas_12090"]);
}

#[test]
fn real_hip_replaces_the_built_in_device_api_on_amd_targets() {
    let fake = Fake::new();
    fake.write(
        "opt/rocm/include/hip/hip_version.h",
        "#define HIP_VERSION_MAJOR 5\n#define HIP_VERSION_MINOR 2",
    );
    fake.write(
        "opt/rocm/include/hip/hip_runtime.h",
        "real_hip __AMDGCN_WAVEFRONT_SIZE",
    );
    let flags = || Flags {
        arch: Some("gfx90a,gfx1100".into()),
        ..Flags::default()
    };
    let text = "#include <hip/hip_runtime.h>";
    assert_eq!(
        fake.read(text, flags()),
        ["real_stdio real_hip 64", "real_stdio real_hip 32"]
    );
    let visible = warplens_headers::Visible::new(&fake.classes(text, flags())[0].headers);
    let is_visible = |name| {
        visible
            .declarations("", warplens_preprocess::Symbol::new(name))
            .count()
            > 0
    };
    assert_eq!(
        ["threadIdx", "float2", "__popc", "sqrtf"].map(is_visible),
        [false, false, false, true]
    );
}

#[test]
fn cccl_stays_built_in_without_a_standard_library() {
    let fake = Fake::new();
    fake.add_toolkit("home", 13050, 300500);
    fs::remove_dir_all(fake.path("usr")).unwrap();
    assert_eq!(
        fake.read("#include <cub/cub.cuh>\nmine", Flags::default()),
        ["mine"]
    );
}
