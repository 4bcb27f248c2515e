//! The options that Clang and hipcc have beside GCC's.

use super::shared::{
    DEVICE_DEBUG, FMAD, FTZ, LINE_INFO, NO_HOST_PASS, NO_WARNINGS, RELOCATABLE, WHOLE_PROGRAM,
};
use super::table::Effect::*;
use super::table::Takes::*;
use super::table::{Effect, Table, row};

const FAST_MATH: Effect = Macros("__FAST_MATH__ __FINITE_MATH_ONLY__");
const APPROXIMATE: Effect = Macros("__CLANG_GPU_APPROX_TRANSCENDENTALS__");

#[rustfmt::skip]
pub(super) static TABLE: Table = Table::new(&[
    // Targets and phases
    row(Value, "--offload-arch --cuda-gpu-arch --amdgpu-target", &[OffloadArch]),
    row(Value, "--no-offload-arch --no-cuda-gpu-arch", &[NoOffloadArch]),
    row(Value, "--cuda-include-ptx", &[IncludePtx]),
    row(Value, "--target -target", &[Triple]),
    row(Value, "-march -mcpu", &[Cpu]),
    row(Nothing, "-mwavefrontsize64", &[WaveSize(64)]),
    row(Nothing, "--cuda-device-only --offload-device-only --genco", &[NO_HOST_PASS]),
    row(Nothing, "--cuda-compile-host-device --offload-host-device",
        &[Set(|it| &mut it.host_pass)]),
    row(Nothing, "--cuda-host-only --offload-host-only --hipstdpar", &[Unjudged]),
    row(Value, "--offload --offload-targets", &[Unmodelled]),

    // Where things are
    row(Value, "--cuda-path", &[Path(|it| &mut it.toolkit_root)]),
    row(Value, "--rocm-path --hip-path", &[Path(|it| &mut it.rocm_root)]),
    row(Value, "--gcc-toolchain --gcc-install-dir", &[Path(|it| &mut it.gcc_toolchain)]),
    row(Value, "--config", &[OptionsFile]),
    row(Value, "-internal-isystem -internal-externc-isystem -cxx-isystem", &[SystemDir]),
    row(Value, "-Xclang -Xarch_device", &[Wrapped]),

    // The language
    row(Nothing, "-nocudainc -nogpuinc --no-offload-inc", &[Clear(|it| &mut it.runtime_header)]),
    row(Nothing, "--offload-inc", &[Set(|it| &mut it.runtime_header)]),
    row(Value, "-fgpu-default-stream", &[
        OneOf("legacy per-thread"),
        When("per-thread", &[Macros("CUDA_API_PER_THREAD_DEFAULT_STREAM
            HIP_API_PER_THREAD_DEFAULT_STREAM __HIP_API_PER_THREAD_DEFAULT_STREAM__")]),
    ]),
    row(Nothing, "-mcumode", &[Macros("__AMDGCN_CUMODE__")]),
    row(Nothing, "-fcuda-short-ptr -fgpu-allow-device-init -fno-cuda-host-device-constexpr
                  -foffload-implicit-host-device-templates", &[Unmodelled]),
    row(Nothing, "-ffast-math", &[FAST_MATH, APPROXIMATE]),
    row(Nothing, "-fgpu-approx-transcendentals -fcuda-approx-transcendentals", &[APPROXIMATE]),

    // What is kept
    row(Nothing, "-fgpu-rdc -fcuda-rdc", &[RELOCATABLE]),
    row(Nothing, "-fno-gpu-rdc -fno-cuda-rdc", &[WHOLE_PROGRAM]),
    row(Nothing, "--cuda-noopt-device-debug", &[DEVICE_DEBUG]),
    row(Nothing, "-w", &[NO_WARNINGS]),

    // The translation
    row(Nothing, "-fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero", &[FTZ]),
    row(Nothing, "-fno-gpu-flush-denormals-to-zero -fno-cuda-flush-denormals-to-zero",
        &[Clear(|it| &mut it.math.ftz)]),
    row(Value, "-ffp-contract", &[
        When("off", &[Clear(|it| &mut it.math.fmad)]),
        When("on fast fast-honor-pragmas", &[FMAD]),
    ]),
    row(Nothing, "-gline-tables-only -gline-directives-only", &[LINE_INFO]),
    row(Value, "-Xcuda-ptxas", &[AssemblerOptions]),

    // These concern linking, bundling, messages, the host side and the driver itself. Clang's
    // OpenMP is for the host pass alone.
    row(OptionalValue, "
        -fopenmp -foffload-lto -fno-offload-lto --cuda-feature --no-cuda-include-ptx
        -fembed-offload-object -fgpu-inline-threshold --gpu-instrument-lib
        --gpu-max-threads-per-block --hip-device-lib --hip-device-lib-path --hip-version
        --hipspv-pass-plugin --hipstdpar-path --hipstdpar-prim-path --hipstdpar-thrust-path
        --libomptarget-amdgcn-bc-path --libomptarget-amdgpu-bc-path --libomptarget-nvptx-bc-path
        --offload-arch-tool --offload-compression-level --offload-jobs --ptxas-path
        --rocm-device-lib-path --driver-mode -cuid -fuse-cuid -mcode-object-version
        -parallel-jobs -ferror-limit -fmacro-backtrace-limit -fbracket-depth -fconstexpr-steps
        -ftime-trace -fdenormal-fp-math -fsanitize -rtlib --rtlib -unwindlib --unwindlib
    ", &[]),
    row(Value, "
        -mllvm -Xarch_host -Xcuda-fatbinary -Xoffload-linker -Xanalyzer -Xopenmp-target
        -include-pch -resource-dir -MJ --serialize-diagnostics
    ", &[]),
    row(Rest, "-Rpass -Rno-", &[]),
    row(Nothing, "
        -nocudalib -nogpulib --no-offloadlib --offloadlib -gpulibc -no-hip-rt -nohipwrapperinc
        --cuda-path-ignore-env --no-cuda-version-check --no-cuda-noopt-device-debug
        -fgpu-defer-diag -fno-gpu-defer-diag -fgpu-exclude-wrong-side-overloads
        -fno-gpu-exclude-wrong-side-overloads -fgpu-sanitize -fno-gpu-sanitize
        -fno-gpu-allow-device-init -fno-gpu-approx-transcendentals -fno-cuda-short-ptr
        -fcuda-host-device-constexpr -fcuda-allow-variadic-functions
        -fhip-emit-relocatable -fno-hip-emit-relocatable -fhip-kernel-arg-name
        -fno-hip-kernel-arg-name -fhip-new-launch-api -fno-hip-new-launch-api
        -fhip-fp32-correctly-rounded-divide-sqrt -fno-hip-fp32-correctly-rounded-divide-sqrt
        -foffload-uniform-block -fno-offload-uniform-block -foffload-via-llvm
        -fno-offload-via-llvm -fopenmp-offload-mandatory --gpu-bundle-output
        --no-gpu-bundle-output --gpu-use-aux-triple-only --hip-link --hipstdpar-interpose-alloc
        --offload-compress --no-offload-compress --offload-link --offload-new-driver
        --no-offload-new-driver -mamdgpu-ieee -mno-amdgpu-ieee -mamdgpu-precise-memory-op
        -mno-amdgpu-precise-memory-op -mamdgpu-expand-waitcnt-profiling -mno-cumode
        -mno-wavefrontsize64 -munsafe-fp-atomics -mno-unsafe-fp-atomics -mxnack -mno-xnack
        -print-rocm-search-dirs -emit-llvm -Qunused-arguments -fcolor-diagnostics
        -fno-color-diagnostics -fansi-escape-codes -fno-limit-debug-info -fstandalone-debug
        -fno-crash-diagnostics -fno-pch-timestamp -fpch-instantiate-templates
        -no-canonical-prefixes -fcoverage-mapping -fprofile-instr-generate
    ", &[]),
]);
