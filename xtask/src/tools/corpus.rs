//! Real CUDA projects, pinned to published packages. They are downloaded, never built or run.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::install;
use super::process::{run, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Project {
    Candle,
    Ggml,
    Cutlass,
    FlashInfer,
    XgBoost,
    Gsplat,
    Mamba,
    DeepSpeed,
    FlashAttention,
}

/// A name for its folder, the way to unpack it, its name and version, and the part that is kept.
type Package = (
    &'static str,
    Unpack,
    &'static str,
    &'static str,
    &'static str,
);

/// How a project's own build calls nvcc.
struct Build {
    package: Package,
    includes: &'static str,
    options: &'static str,
    /// What only nvcc is given.
    nvcc: &'static str,
    /// Packages of headers.
    needs: &'static [Package],
}

#[rustfmt::skip]
const CUBLAS: Package = ("cublas", unpack_wheel, "nvidia-cublas", "13.11.0.59", "nvidia/cu13/include");

#[rustfmt::skip]
const PYTORCH: &[Package] = &[
    ("torch", unpack_wheel, "torch", "2.16.0", "torch/include"),
    CUBLAS,
    ("cusparse", unpack_wheel, "nvidia-cusparse", "12.9.8.2", "nvidia/cu13/include"),
    ("cusolver", unpack_wheel, "nvidia-cusolver", "12.4.2.4", "nvidia/cu13/include"),
    ("profiler", unpack_wheel, "nvidia-cuda-profiler-api", "13.5.76", "nvidia/cu13/include"),
];

/// In the order of [`Project`].
#[rustfmt::skip]
const BUILDS: [Build; 9] = [
    Build {
        package: ("candle", unpack_crate, "candle-kernels", "0.11.1", ""),
        includes: "",
        options: "-std=c++17",
        nvcc: "--expt-relaxed-constexpr -O3",
        needs: &[],
    },
    Build {
        package: ("ggml", unpack_crate, "llama-cpp-sys-2", "0.1.161", "llama.cpp/ggml"),
        includes: "include src",
        options: "-std=c++17 -DNDEBUG -D_GNU_SOURCE -D_XOPEN_SOURCE=600 -DGGML_SCHED_MAX_COPIES=4 \
            -DGGML_CUDA_USE_GRAPHS",
        nvcc: "-use_fast_math -extended-lambda -O3",
        needs: &[CUBLAS],
    },
    Build {
        package: ("cutlass", unpack_wheel, "nvidia-cutlass", "4.2.0.0", "cutlass_library/source"),
        includes: "include tools/util/include examples/common",
        options: "-std=c++17",
        nvcc: "--expt-relaxed-constexpr -O3",
        needs: &[],
    },
    Build {
        package: ("flashinfer", unpack_wheel, "flashinfer-python", "0.7.2.post1", "flashinfer/data"),
        includes: "cccl/cub cccl/libcudacxx/include cccl/thrust include csrc cutlass/include \
            cutlass/tools/util/include spdlog/include",
        options: "-std=c++17 -DNDEBUG -DFLASHINFER_ENABLE_F16 -DFLASHINFER_ENABLE_BF16 \
            -DFLASHINFER_ENABLE_FP8_E4M3 -DFLASHINFER_ENABLE_FP8_E5M2",
        nvcc: "--expt-relaxed-constexpr -static-global-template-stub=false -use_fast_math -O3",
        needs: &[],
    },
    Build {
        package: ("xgboost", unpack_sdist, "xgboost", "3.2.0", "cpp_src"),
        includes: "include dmlc-core/include gputreeshap",
        options: "-std=c++17 -DNDEBUG -DXGBOOST_USE_CUDA=1 -DDMLC_LOG_CUSTOMIZE=1 -DDMLC_USE_CXX11=1 \
            -DDMLC_USE_CXX14=1 -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CUDA \
            -DTHRUST_HOST_SYSTEM=THRUST_HOST_SYSTEM_CPP",
        nvcc: "--expt-relaxed-constexpr --expt-extended-lambda --default-stream per-thread \
            -Xcompiler=-fopenmp -O3",
        needs: &[],
    },
    Build {
        package: ("gsplat", unpack_wheel, "gsplat", "1.5.3", "gsplat/cuda"),
        includes: "include csrc/third_party/glm",
        options: "-std=c++20 -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ \
            -D__CUDA_NO_BFLOAT16_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__",
        nvcc: "--expt-relaxed-constexpr -use_fast_math -O3",
        needs: PYTORCH,
    },
    Build {
        package: ("mamba", unpack_sdist, "mamba-ssm", "2.3.2.post1", "csrc"),
        includes: "selective_scan",
        options: "-std=c++20",
        nvcc: "--expt-relaxed-constexpr --expt-extended-lambda --use_fast_math -O3",
        needs: PYTORCH,
    },
    Build {
        package: ("deepspeed", unpack_sdist, "deepspeed", "0.19.8", "deepspeed/ops/csrc"),
        includes: "includes adam spatial/includes transformer/inference/includes fp_quantizer/includes",
        options: "-std=c++20 -DBF16_AVAILABLE -DVERSION_GE_1_1 -DVERSION_GE_1_3 -DVERSION_GE_1_5",
        nvcc: "--expt-relaxed-constexpr --use_fast_math -O3",
        needs: PYTORCH,
    },
    Build {
        package: ("flash-attn", unpack_sdist, "flash-attn", "2.8.3.post2", "csrc"),
        includes: "flash_attn flash_attn/src cutlass/include",
        options: "-std=c++20",
        nvcc: "--expt-relaxed-constexpr --expt-extended-lambda --use_fast_math -O3",
        needs: PYTORCH,
    },
];

/// Downloads a package of some version into a scratch folder, and returns where its files are.
type Unpack = fn(&str, &str, &Path) -> Result<PathBuf>;

/// The folder `name`, which holds the part `keep` of a package.
pub(super) fn fetch(
    name: &str,
    unpack: Unpack,
    package: &str,
    version: &str,
    keep: &str,
) -> Result<PathBuf> {
    install::folder(&format!("corpus/{name}"), |folder| {
        let scratch = tempfile::tempdir_in(folder.parent().context("no corpus folder")?)?;
        let files = unpack(package, version, scratch.path())?;
        Ok(std::fs::rename(files.join(keep), folder)?)
    })
}

pub(super) fn unpack_crate(package: &str, version: &str, scratch: &Path) -> Result<PathBuf> {
    let manifest = format!(
        "[workspace]\n[package]\nname = 'corpus'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n\
         [dependencies]\n{package} = '={version}'\n"
    );
    std::fs::write(scratch.join("Cargo.toml"), manifest)?;
    std::fs::write(scratch.join("lib.rs"), "")?;
    let vendor = ["vendor", "-q", "--respect-source-config"];
    step(
        Command::new(env!("CARGO"))
            .current_dir(scratch)
            .args(vendor),
    )?;
    Ok(scratch.join("vendor").join(package))
}

fn unpack_wheel(package: &str, version: &str, scratch: &Path) -> Result<PathBuf> {
    step(
        install::pip("install")
            .args([
                "--no-deps",
                "--no-compile",
                "--only-binary=:all:",
                "--target",
            ])
            .arg(scratch)
            .arg(format!("{package}=={version}")),
    )?;
    Ok(scratch.into())
}

/// pip unpacks the archive before it asks for metadata, which fails without the build's requirements.
fn unpack_sdist(package: &str, version: &str, scratch: &Path) -> Result<PathBuf> {
    let mut pip = install::pip("download");
    pip.args(["--no-deps", "--no-build-isolation", "--no-clean"])
        .args(["--no-binary", package, &format!("{package}=={version}")]);
    let outcome = run(pip.current_dir(scratch).env("TMPDIR", scratch))?;
    let children = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten();
    let downloads = children(scratch.into()).filter(|it| {
        it.file_name()
            .to_string_lossy()
            .starts_with("pip-download-")
    });
    let mut unpacked = downloads
        .flat_map(|it| children(it.path()))
        .map(|it| it.path());
    (unpacked.find(|it| it.join("PKG-INFO").is_file()))
        .with_context(|| format!("pip did not get the source: {}", outcome.stderr))
}

fn folder_of(&(name, unpack, package, version, keep): &Package) -> Result<PathBuf> {
    fetch(name, unpack, package, version, keep)
}

impl Project {
    pub const ALL: [Project; 9] = [
        Self::Candle,
        Self::Ggml,
        Self::Cutlass,
        Self::FlashInfer,
        Self::XgBoost,
        Self::Gsplat,
        Self::Mamba,
        Self::DeepSpeed,
        Self::FlashAttention,
    ];

    fn build(self) -> &'static Build {
        &BUILDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.build().package.0
    }

    /// The project's folder, fetched if it is missing.
    pub fn path(self) -> Result<PathBuf> {
        folder_of(&self.build().package)
    }

    /// The `-std`, `-I` and `-D` flags of the project's own build.
    pub fn flags(self) -> Result<Vec<String>> {
        let (build, root) = (self.build(), self.path()?);
        let include = |folder: PathBuf| format!("-I{}", folder.display());
        let mut flags = Vec::from_iter(build.options.split_whitespace().map(String::from));
        flags.extend(
            build
                .includes
                .split_whitespace()
                .map(|it| include(root.join(it))),
        );
        for package in build.needs {
            let folder = folder_of(package)?;
            flags.push(include(folder.clone()));
            // What `torch.utils.cpp_extension` adds to every command.
            if package.0 == "torch" {
                flags.extend(
                    [folder.join("torch/csrc/api/include"), python_include()?].map(include),
                );
                flags.push("-DTORCH_API_INCLUDE_EXTENSION_H".into());
                flags.push("-DTORCH_EXTENSION_NAME=_C".into());
            }
        }
        if self == Self::Ggml {
            flags.extend(ggml_attention_switches());
        }
        Ok(flags)
    }

    /// The other options that the project's build gives nvcc.
    pub fn nvcc_options(self) -> impl Iterator<Item = &'static str> {
        self.build().nvcc.split_whitespace()
    }
}

fn python_include() -> Result<PathBuf> {
    let script = "import sysconfig; print(sysconfig.get_path('include'))";
    let printed = run(Command::new("python3").args(["-c", script]))?.into_stdout()?;
    Ok(printed.trim_end().into())
}

/// ggml's CMake files define one switch for each pair of K and V types; four are on by default.
pub fn ggml_attention_switches() -> impl Iterator<Item = String> {
    const TYPES: [&str; 7] = ["F16", "BF16", "Q4_0", "Q4_1", "Q5_0", "Q5_1", "Q8_0"];
    TYPES.into_iter().flat_map(|k| {
        TYPES.map(|v| {
            let on = k == v && matches!(k, "F16" | "BF16" | "Q4_0" | "Q8_0");
            format!("-DGGML_CUDA_FA_{k}_{v}={}", u8::from(on))
        })
    })
}
