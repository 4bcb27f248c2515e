//! The headers and the ptxas of every CUDA release that NVIDIA publishes as wheels.

use std::path::PathBuf;

use anyhow::Result;
use warplens_target::{Config, Toolkit};

use super::process::step;
use super::{Cuda, install, llvm, run_with_input};

/// The releases whose headers can be installed.
pub fn toolkits_with_headers() -> impl Iterator<Item = Toolkit> {
    Toolkit::all().filter(|toolkit| toolkit.version() >= (11, 8))
}

/// One bit for each of [`toolkits_with_headers`], from the oldest up.
pub fn all_releases() -> u32 {
    (1 << toolkits_with_headers().count()) - 1
}

/// The requirement that these releases meet. Those before the oldest are taken to be like it.
pub fn release_requirement(releases: u32) -> String {
    if releases == all_releases() {
        return "any".into();
    }
    let toolkits: Vec<_> = toolkits_with_headers().collect();
    let indices: Vec<_> = (0..toolkits.len()).collect();
    let has = |index: usize| releases >> index & 1 == 1;
    let range = |run: &[usize]| {
        let from = (run[0] > 0).then(|| format!("cuda{}+", toolkits[run[0]]));
        let until = toolkits.get(run[0] + run.len());
        let terms = from
            .into_iter()
            .chain(until.map(|it| format!("!cuda{it}+")));
        terms.collect::<Vec<_>>().join(" & ")
    };
    let runs = indices.chunk_by(|&a, &b| has(a) == has(b));
    let ranges: Vec<_> = runs.filter(|run| has(run[0])).map(range).collect();
    ranges.join(" | ")
}

/// The folder with the Thrust, CUB and libcu++ of one release.
pub fn cccl_include(toolkit: Toolkit) -> Result<PathBuf> {
    let (wheel, part) = match toolkit.version() {
        (major @ ..13, _) => (format!("-cu{major}=={toolkit}.*"), "cuda_cccl/include"),
        (_, ..3) => (format!("=={toolkit}.*"), "cu13/include/cccl"),
        // From here on the wheel carries CCCL's own version.
        (major, minor) => (format!("=={major}.3.{minor}.*"), "cu13/include/cccl"),
    };
    let folder = install::folder(&format!("cccl-{toolkit}"), |folder| {
        let mut pip = install::pip("install");
        pip.args(["--no-deps", "--target"]).arg(folder);
        step(pip.arg(format!("nvidia-cuda-cccl{wheel}")))
    })?;
    Ok(folder.join("nvidia").join(part))
}

/// The include path of one release.
pub fn toolkit_includes(toolkit: Toolkit) -> Result<Vec<PathBuf>> {
    let version = toolkit.to_string();
    if let Some(cuda) = [Cuda::V12, Cuda::V13]
        .into_iter()
        .find(|cuda| cuda.version() == version)
    {
        return cuda.includes();
    }
    let (wheels, parts): (_, &[&str]) = match toolkit.version().0 {
        major @ ..13 => (
            ["runtime", "nvcc"].map(|part| format!("nvidia-cuda-{part}-cu{major}=={version}.*")),
            &["cuda_runtime", "cuda_nvcc"],
        ),
        _ => (
            ["runtime", "crt"].map(|part| format!("nvidia-cuda-{part}=={version}.*")),
            &["cu13"],
        ),
    };
    let folder = install::folder(&format!("headers-{version}"), |folder| {
        step(
            install::pip("install")
                .args(["--no-deps", "--target"])
                .arg(folder)
                .args(wheels),
        )
    })?;
    let include = |part: &&str| folder.join("nvidia").join(part).join("include");
    let mut includes: Vec<_> = parts.iter().map(include).collect();
    // The half-precision headers need <nv/target>, which is packaged apart.
    includes.extend(Cuda::V12.includes()?.pop());
    Ok(includes)
}

/// `source` as the device pass of a release sees it, with line markers.
pub fn preprocess_toolkit(config: &Config, source: &str, options: &[&str]) -> Result<String> {
    let mut command = llvm("clang")?;
    // The toolkit's headers take the same paths for this as for GCC, nvcc's usual host compiler.
    command.args("-E -w -x c++ -std=c++17 -U__clang__ -fgnuc-version=11 -".split(' '));
    let macros = config.cuda_macros().into_iter();
    command.args(macros.map(|(name, value)| format!("-D{name}={value}")));
    let includes = toolkit_includes(config.toolkit)?;
    command.args(includes.iter().map(|it| format!("-I{}", it.display())));
    run_with_input(command.args(options), source)?.into_stdout()
}

/// The releases whose ptxas can be installed.
pub fn toolkits_with_ptxas() -> impl Iterator<Item = Toolkit> {
    Toolkit::all().filter(|toolkit| toolkit.version() >= (11, 7))
}

pub fn toolkit_ptxas(toolkit: Toolkit) -> Result<PathBuf> {
    let version = toolkit.to_string();
    if let Some(cuda) = Cuda::ALL.into_iter().find(|cuda| cuda.version() == version) {
        return Ok(super::ptxas(cuda)?.get_program().into());
    }
    let (wheel, part) = match toolkit.version().0 {
        major @ ..13 => (format!("nvidia-cuda-nvcc-cu{major}"), "cuda_nvcc"),
        _ => ("nvidia-cuda-nvcc".to_owned(), "cu13"),
    };
    let folder = install::folder(&format!("ptxas-{}", version.replace('.', "-")), |folder| {
        let mut pip = install::pip("install");
        step(
            pip.args(["--no-deps", "--target"])
                .arg(folder)
                .arg(format!("{wheel}=={version}.*")),
        )
    })?;
    Ok(folder.join("nvidia").join(part).join("bin/ptxas"))
}
