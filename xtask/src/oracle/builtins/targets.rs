//! The rows of the target crate against ptxas, nvcc and Clang.

use std::collections::BTreeSet;

use anyhow::Result;
use warplens_target::{Config, Macro, PtxVersion, Target, TargetSet};

use super::nvidia::for_llvm;
use super::{clang, measured};
use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, Llvm, parallel_map};

/// Features that Clang checks builtins against, but leaves out of its IR. The `amd` oracle tests them.
const UNLISTED: [&str; 3] = ["gws", "image-insts", "vmem-to-lds-load-insts"];

pub fn run(_: &Options) -> Result<()> {
    let all = Vec::from_iter(TargetSet::ALL.filter(|it| it.name() == it.llvm_name()));
    let problems = parallel_map(&all, |&target| {
        if target.is_amd() {
            amd(target)
        } else {
            nvidia(target)
        }
    });
    expect_none(&problems.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

fn nvidia(target: Target) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    let before = PtxVersion::all()
        .take_while(|&ptx| ptx < target.min_ptx())
        .last();
    for cuda in Cuda::ALL {
        let config = measured(target, cuda);
        let expectations = [(Some(target.min_ptx()), config.is_some()), (before, false)];
        for (ptx, expected) in expectations
            .into_iter()
            .filter_map(|(ptx, e)| ptx.zip(Some(e)))
        {
            let empty =
                format!(".version {ptx} .target {target} .address_size 64 .entry k() {{ ret; }}");
            if tools::assemble(cuda, &empty, target.name(), &[])?.0.success != expected {
                problems.push(format!(
                    "ptxas {} differs on {target} at PTX {ptx}",
                    cuda.version()
                ));
            }
        }
        if let Some(config) = config.filter(|_| cuda != Cuda::V11) {
            problems.extend(compare(
                target,
                "nvcc's macros",
                spell(config.cuda_macros()),
                nvcc_macros(target, cuda)?,
            ));
        }
    }
    if let Some(config) = for_llvm(target).filter(|_| !target.name().ends_with('f')) {
        problems.extend(compare(
            target,
            "Clang's macros",
            spell(config.c_macros()),
            clang_macros(tools::llvm, &config)?,
        ));
    }
    Ok(problems)
}

fn amd(target: Target) -> Result<Vec<String>> {
    let config = Config::newest(target);
    let ours = target.features().map(|feature| feature.name());
    let ours = ours
        .filter(|name| !UNLISTED.contains(name))
        .map(String::from)
        .chain([format!("wavefrontsize{}", config.wave_size)])
        .collect();
    let (features, macros) = (
        clang_features(tools::llvm, target)?,
        clang_macros(tools::llvm, &config)?,
    );
    let problems = [
        compare(target, "features", ours, features),
        compare(target, "macros", spell(config.c_macros()), macros),
        image_macros(&config)?,
        lds_limit(tools::llvm, &config)?,
    ];
    Ok(problems.into_iter().flatten().collect())
}

pub(super) fn clang_features(llvm: Llvm, target: Target) -> Result<BTreeSet<String>> {
    let mut clang = llvm("clang")?;
    clang.args([
        "--target=amdgcn-amd-amdhsa",
        "-nogpulib",
        &format!("-mcpu={target}"),
    ]);
    clang.args(["-xc", "-", "-S", "-emit-llvm", "-o-"]);
    let module = tools::run_with_input(&mut clang, "void f() {}")?.into_stdout()?;
    let listed = module
        .split("\"target-features\"=\"")
        .nth(1)
        .and_then(|rest| rest.split('"').next());
    let names = listed.unwrap_or_default().split(',');
    Ok(names
        .map(|name| name.trim_start_matches('+').into())
        .collect())
}

/// HIP's headers learn from these whether the GPU has textures.
fn image_macros(config: &Config) -> Result<Option<String>> {
    let mut clang = tools::llvm("clang")?;
    clang.args("-x hip - --cuda-device-only -nogpuinc -nogpulib -E -dM".split(' '));
    let text = tools::run(clang.arg(format!("--offload-arch={}", config.target)))?.into_stdout()?;
    let theirs = text.lines().filter_map(|it| it.strip_prefix("#define "));
    let theirs = theirs.map(|it| it.replacen(' ', "=", 1));
    let is_meant = |it: &String| it.contains("IMAGE");
    let ours = spell(config.cuda_macros()).into_iter().filter(is_meant);
    Ok(compare(
        config.target,
        "HIP's macros",
        ours.collect(),
        theirs.filter(is_meant).collect(),
    ))
}

/// llc names the limit when a kernel is past it.
pub(super) fn lds_limit(llvm: Llvm, config: &Config) -> Result<Option<String>> {
    const KERNEL: &str = "@all = addrspace(3) global [9999999 x i8] poison
        define amdgpu_kernel void @k() {
          store volatile i8 0, ptr addrspace(3) @all
          ret void
        }";
    let (target, mut llc) = (config.target, llvm("llc")?);
    llc.args([
        "-mtriple=amdgcn-amd-amdhsa",
        "-filetype=null",
        &format!("-mcpu={target}"),
    ]);
    let refusal = tools::run_with_input(&mut llc, KERNEL)?.stderr;
    let ours = config.static_shared_bytes().unwrap_or_default();
    let agrees = refusal.contains(&format!("exceeds limit ({ours})"));
    Ok((!agrees).then(|| format!("{target}: LDS has {ours} bytes, but llc says: {refusal}")))
}

pub(super) fn compare(
    target: Target,
    what: &str,
    ours: BTreeSet<String>,
    theirs: BTreeSet<String>,
) -> Option<String> {
    let (extra, missing) = (&ours - &theirs, &theirs - &ours);
    (ours != theirs).then(|| format!("{target}: {what}: too many {extra:?}, too few {missing:?}"))
}

pub(super) fn spell(macros: Vec<Macro>) -> BTreeSet<String> {
    // This one comes from a header, not from the command line.
    let from_compiler = macros.iter().filter(|(name, _)| name != "CUDART_VERSION");
    from_compiler
        .map(|(name, value)| format!("{name}={value}"))
        .collect()
}

/// What nvcc hands to the preprocessor for device code.
fn nvcc_macros(target: Target, cuda: Cuda) -> Result<BTreeSet<String>> {
    let plan = tools::run(tools::nvcc(cuda)?.args([
        "-dryrun",
        "-ptx",
        &format!("-arch={target}"),
        "input.cu",
    ]))?
    .stderr;
    let step = plan
        .lines()
        .find(|line| line.contains("-D__CUDA_ARCH__"))
        .unwrap_or_default();
    let defined = step.split(' ').filter_map(|word| word.strip_prefix("-D"));
    // The list depends on the whole command line, and the launch macro matters to host code only.
    let wanted = defined
        .filter(|text| !text.starts_with("__CUDA_ARCH_LIST__") && *text != "__NV_LEGACY_LAUNCH");
    Ok(wanted
        .map(|text| {
            if text.contains('=') {
                text.into()
            } else {
                format!("{text}=1")
            }
        })
        .collect())
}

/// Clang's macros that tell about the GPU.
pub(super) fn clang_macros(llvm: Llvm, config: &Config) -> Result<BTreeSet<String>> {
    const PREFIXES: [&str; 8] = [
        "__amd", "__gfx", "__has_f", "__has_l", "fp_fast", "__cuda", "__nvptx", "__ptx",
    ];
    let mut clang = llvm("clang")?;
    let text = tools::run(
        clang
            .args(clang::target_options(config))
            .args(["-xc", "-", "-E", "-dM"]),
    )?
    .into_stdout()?;
    let macros = text
        .lines()
        .filter_map(|line| line.strip_prefix("#define "));
    let about_gpu = macros.filter(|text| {
        PREFIXES
            .iter()
            .any(|prefix| text.to_lowercase().starts_with(prefix))
    });
    Ok(about_gpu.map(|text| text.replacen(' ', "=", 1)).collect())
}
