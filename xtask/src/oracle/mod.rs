//! Comparisons with the reference compilers. CI runs them all, without `--full`.

pub mod api;
mod builds;
mod builtins;
mod candle;
mod check_cases;
mod conditions;
mod fixes;
pub mod front_end;
mod helps;
mod hierarchies;
pub mod hip;
mod kernel_sets;
pub mod kernels;
mod libraries;
pub mod math;
mod nvrtc;
mod options;
mod ptx_forms;
pub mod random;
mod toolkits;

use anyhow::Result;

use crate::suite::{self, Task};

#[rustfmt::skip]
const ORACLES: &[Task] = &[
    ("targets", "targets, toolkits, macros and features against ptxas, nvcc and Clang", builtins::targets::run),
    ("toolkits", "each toolkit has the PTX version, targets and shared memory of its ptxas", toolkits::run),
    ("options", "the option table against `--help`, `nvcc --dryrun` and the macros of GCC", options::run),
    ("builtins", "NVPTX builtins' signatures and intrinsics against Clang", builtins::nvidia::clang),
    ("intrinsics", "each NVPTX intrinsic gives its row's instruction under llc", builtins::nvidia::llc),
    ("availability", "each NVPTX row's requirement against ptxas", builtins::nvidia::ptxas),
    ("amd", "AMD builtins against Clang and llc", builtins::amd::run),
    ("amd-assembly", "each mnemonic and modifier of AMD assembly against llvm-mc", hip::assembly::run),
    ("amd-steppings", "gfx940 and gfx941 differ from gfx942 as they do in LLVM 19", builtins::steppings::run),
    ("hip-projects", "ggml as HIP, on built-in and real headers, has only Clang's errors", crate::corpus::hip::run),
    ("hip-api", "calls to the HIP device API build where Clang builds them", hip::api::run),
    ("builtin-calls", "warplens compiles a call of every working row", builtins::end_to_end::run),
    ("api", "calls to the CUDA device API build where nvcc builds them", api::availability::run),
    ("api-declarations", "the built-in headers declare what each toolkit's headers do", api::declarations::run),
    ("layouts", "each built-in type has the layout, triviality and mangled name of nvcc's", api::layouts::run),
    ("api-values", "the CUDA device API computes what nvcc's does", api::values::run),
    ("preprocessor", "the preprocessor gives the tokens that `clang -E` gives", front_end::preprocessor::run),
    ("real-libraries", "libstdc++ and CCCL give the tokens that `nvcc -E` gives", front_end::real_libraries::run),
    ("parser", "the parser reads real projects, knowing no name", front_end::parser::run),
    ("ptx-forms", "each form of inline PTX assembles where the tables say", ptx_forms::run),
    ("check-cases", "the verdicts that the checker's tests expect are those of NVRTC and ptxas", check_cases::run),
    ("fixes", "nvcc builds what `--fix` writes, host pass included", fixes::run),
    ("helps", "nvcc builds what each help proposes, host pass included", helps::run),
    ("conditions", "a use behind generated conditions fails only where it survives NVRTC", conditions::run),
    ("kernel-sets", "generated host programs have the kernels and symbols of nvcc's PTX", kernel_sets::run),
    ("builds", "tests/builds get the verdicts of their commands; --full also runs those", builds::run),
    ("simulator", "NVRTC's PTX gives the recorded results of tests/kernels", kernels::simulator),
    ("kernels", "tests/kernels assemble and are right, also at -O0 and through LLVM IR", kernels::compiled),
    ("hierarchies", "generated classes with virtual bases have NVRTC's layouts and virtual calls", hierarchies::run),
    ("libraries", "cooperative groups, barriers, CUB, wmma and textures build where NVIDIA's do", libraries::availability),
    ("operands", "textures, surfaces and wmma get their operands and results as from NVRTC", libraries::operands),
    ("systems", "tests/systems and examples assemble, also through LLVM IR", libraries::systems),
    ("candle", "candle's kernels have the names, parameters and results of nvcc's", candle::run),
    ("projects", "candle, ggml and CUTLASS have nvcc's verdicts", crate::corpus::verdicts::run),
    ("units", "a sample of whole units has nvcc's verdicts and kernels", crate::corpus::units::run_sample),
    ("guards", "with a guard opened, candle and ggml have the verdicts of nvcc and Clang", crate::corpus::guards::run),
    ("nvrtc", "the NVRTC library has NVIDIA's codes, and its clients get the same names and results", nvrtc::run),
    ("math", "the math library is within CUDA's error bounds", math::run),
    ("heavy", "what `cargo xtask gpu` packs agrees with NVRTC in the simulator", crate::gpu::simulate),
    ("flushing", "with --ftz=true the math library treats subnormals as nvcc's does", api::flushing::run),
    ("random", "random kernels compute the same at -O0, optimised and with NVRTC", random::run),
];

pub fn run(args: &[String]) -> Result<()> {
    suite::run(ORACLES, args)
}
