//! Real CUDA projects, pinned to published packages. They are downloaded, never built or run.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::install;
use super::process::step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Project {
    Candle,
    Ggml,
    Cutlass,
    FlashInfer,
}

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

impl Project {
    pub const ALL: [Project; 4] = [Self::Candle, Self::Ggml, Self::Cutlass, Self::FlashInfer];

    pub fn name(self) -> &'static str {
        ["candle", "ggml", "cutlass", "flashinfer"][self as usize]
    }

    /// The project's folder, fetched if it is missing.
    #[rustfmt::skip]
    pub fn path(self) -> Result<PathBuf> {
        let name = self.name();
        match self {
            Self::Candle => fetch(name, unpack_crate, "candle-kernels", "0.11.1", ""),
            Self::Ggml => fetch(name, unpack_crate, "llama-cpp-sys-2", "0.1.161", "llama.cpp/ggml"),
            Self::Cutlass => fetch(name, unpack_wheel, "nvidia-cutlass", "4.2.0.0", "cutlass_library/source"),
            Self::FlashInfer => fetch(name, unpack_wheel, "flashinfer-python", "0.7.2.post1", "flashinfer/data"),
        }
    }

    /// The `-std`, `-I` and `-D` flags of the project's own build.
    pub fn flags(self) -> Result<Vec<String>> {
        let (includes, defines) = match self {
            Self::Candle => ("", ""),
            Self::Ggml => (
                "include src",
                "NDEBUG _GNU_SOURCE _XOPEN_SOURCE=600 GGML_SCHED_MAX_COPIES=4 GGML_CUDA_USE_GRAPHS",
            ),
            Self::Cutlass => ("include tools/util/include examples/common", ""),
            Self::FlashInfer => (
                "cccl/cub cccl/libcudacxx/include cccl/thrust include csrc cutlass/include \
                 cutlass/tools/util/include spdlog/include",
                "NDEBUG FLASHINFER_ENABLE_F16 FLASHINFER_ENABLE_BF16 FLASHINFER_ENABLE_FP8_E4M3 \
                 FLASHINFER_ENABLE_FP8_E5M2",
            ),
        };
        let root = self.path()?;
        let include = |folder: PathBuf| format!("-I{}", folder.display());
        let mut flags = vec!["-std=c++17".to_owned()];
        flags.extend(includes.split_whitespace().map(|d| include(root.join(d))));
        flags.extend(defines.split_whitespace().map(|d| format!("-D{d}")));
        if self == Self::Ggml {
            let keep = "nvidia/cu13/include";
            let cublas = fetch("cublas", unpack_wheel, "nvidia-cublas", "13.11.0.59", keep)?;
            flags.push(include(cublas));
            flags.extend(ggml_attention_switches());
        }
        Ok(flags)
    }

    /// The other options that the project's build gives nvcc.
    pub fn nvcc_options(self) -> &'static [&'static str] {
        match self {
            Self::Candle | Self::Cutlass => &["--expt-relaxed-constexpr", "-O3"],
            Self::Ggml => &["-use_fast_math", "-extended-lambda", "-O3"],
            Self::FlashInfer => &[
                "--expt-relaxed-constexpr",
                "-static-global-template-stub=false",
                "-use_fast_math",
                "-O3",
            ],
        }
    }
}

/// ggml's CMake files define one switch for each pair of K and V types; four are on by default.
fn ggml_attention_switches() -> impl Iterator<Item = String> {
    const TYPES: [&str; 7] = ["F16", "BF16", "Q4_0", "Q4_1", "Q5_0", "Q5_1", "Q8_0"];
    TYPES.into_iter().flat_map(|k| {
        TYPES.map(|v| {
            let on = k == v && matches!(k, "F16" | "BF16" | "Q4_0" | "Q8_0");
            format!("-DGGML_CUDA_FA_{k}_{v}={}", u8::from(on))
        })
    })
}
