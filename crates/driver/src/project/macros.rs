//! The macros that depend on the whole command: on the compiler, and on the last word on a switch.

use warplens_preprocess::{Language, MacroOption};
use warplens_target::Toolkit;

use super::Build;
use crate::options::listed_macros;
use crate::{CompilerKind, Flags};

/// Every CUDA target starts with nvcc's macros, so the other compilers take some away.
const CLANG: &str = "
    __CUDA__ __NVPTX__ __PTX__ !__NVCC__ !CUDA_DOUBLE_MATH_FUNCTIONS
    !__CUDACC_VER_MAJOR__ !__CUDACC_VER_MINOR__ !__CUDACC_VER_BUILD__
    !__NVCC_DIAG_PRAGMA_SUPPORT__ !__CUDACC_DEVICE_ATOMIC_BUILTINS__
    !__CUDA_API_VER_MAJOR__ !__CUDA_API_VER_MINOR__
";
const NVRTC: &str = "
    __CUDACC_RTC__ __CUDACC_RTC_BUILTIN_VECTOR_TYPES__ __NV_BUILTIN_MOVE_FORWARD
    __NV_BUILTIN_INITIALIZER_LIST !__NVCC__ !CUDA_DOUBLE_MATH_FUNCTIONS
";

/// All that the command defines and undefines, in order, beyond the macros of each target.
pub fn command_macros(build: &Build) -> Vec<MacroOption> {
    let flags = &build.flags;
    let mut macros = Vec::new();
    if build.language == Language::Hip && flags.relocatable == Some(true) {
        macros.extend(listed_macros("__CLANG_RDC__"));
    }
    if build.language == Language::Cuda {
        let given = cuda_macros(flags).into_iter().filter(|(_, holds)| *holds);
        macros.extend(given.flat_map(|(list, _)| listed_macros(list)));
        macros.extend(arch_lists(build));
    }
    macros.extend_from_slice(&flags.macros);
    macros
}

fn cuda_macros(flags: &Flags) -> Vec<(&'static str, bool)> {
    let on = |switch| switch == Some(true);
    let debug = ("__CUDACC_DEBUG__", on(flags.device_debug));
    let relocatable = ("__CUDACC_RDC__", on(flags.relocatable));
    let math = flags.math.resolved();
    let either = |holds, yes, no| (if holds { yes } else { no }, true);
    match flags.compiler_kind {
        None | Some(CompilerKind::Nvcc) => vec![
            debug,
            relocatable,
            (
                "__CUDACC_RELAXED_CONSTEXPR__",
                flags.relaxed_constexpr != Some(false),
            ),
            (
                "__CUDACC_EXTENDED_LAMBDA__",
                flags.extended_lambda != Some(false),
            ),
        ],
        Some(CompilerKind::Clang | CompilerKind::Hipcc) => vec![
            (CLANG, true),
            ("__CLANG_RDC__", on(flags.relocatable)),
            (
                "!__CUDACC__ !CUDART_VERSION",
                flags.runtime_header == Some(false),
            ),
        ],
        Some(CompilerKind::Nvrtc) => vec![
            (NVRTC, true),
            debug,
            relocatable,
            either(math.fast_math, "__USE_FAST_MATH__", "__USE_FAST_MATH__=0"),
            either(math.ftz, "__CUDA_FTZ", "__CUDA_FTZ=0"),
            either(math.prec_div, "__CUDA_PREC_DIV", "__CUDA_PREC_DIV=0"),
            either(math.prec_sqrt, "__CUDA_PREC_SQRT", "__CUDA_PREC_SQRT=0"),
        ],
    }
}

fn arch_lists(build: &Build) -> impl Iterator<Item = MacroOption> {
    let configs = build.selection.configs().iter();
    let configs =
        configs.filter(|it| it.target.is_nvidia() && Some(it.toolkit) >= Toolkit::new(11, 5));
    configs.map(|config| {
        let built = build.built_together.unwrap_or(config.target.into());
        let numbers = built.iter().filter_map(|target| target.cuda_arch());
        let mut numbers: Vec<_> = numbers.map(|number| number.to_string()).collect();
        numbers.dedup();
        MacroOption {
            name: "__CUDA_ARCH_LIST__".into(),
            value: Some(numbers.join(",")),
            targets: config.target.into(),
        }
    })
}
