//! The macros that a target and a toolkit predefine.

use std::borrow::Cow;

use crate::{Config, Suffix, Target};

/// The name and the replacement text of a macro.
pub type Macro = (Cow<'static, str>, Cow<'static, str>);

fn flag(name: impl Into<Cow<'static, str>>) -> Macro {
    (name.into(), "1".into())
}

fn valued(name: &'static str, value: impl ToString) -> Macro {
    (name.into(), value.to_string().into())
}

impl Config {
    /// What the compiler defines for this target and toolkit when it reads CUDA or HIP.
    ///
    /// `__CUDA_ARCH_LIST__` is not among them: it depends on the whole command line.
    pub fn cuda_macros(&self) -> Vec<Macro> {
        let Some(arch) = self.target.cuda_arch() else {
            let mut macros = self.c_macros();
            macros.extend(["__HIP__", "__HIPCC__", "__HIP_DEVICE_COMPILE__"].map(flag));
            macros.push(flag("__HIP_PLATFORM_AMD__"));
            if !self.target.features().any(|it| it.name() == "image-insts") {
                macros.extend(["__HIP_NO_IMAGE_SUPPORT", "__HIP_NO_IMAGE_SUPPORT__"].map(flag));
            }
            return macros;
        };
        let version @ (major, minor) = self.toolkit.version();
        let mut macros = vec![
            flag("__CUDACC__"),
            flag("__NVCC__"),
            flag("CUDA_DOUBLE_MATH_FUNCTIONS"),
            valued("__CUDA_ARCH__", arch),
            valued("__CUDACC_VER_MAJOR__", major),
            valued("__CUDACC_VER_MINOR__", minor),
            valued("__CUDACC_VER_BUILD__", self.toolkit.build().unwrap_or(0)),
            valued("__CUDA_API_VER_MAJOR__", major),
            valued("__CUDA_API_VER_MINOR__", minor),
            // nvcc always includes cuda_runtime.h, which defines this one.
            valued("CUDART_VERSION", self.cuda_version()),
        ];
        if version >= (11, 5) {
            macros.push(flag("__NVCC_DIAG_PRAGMA_SUPPORT__"));
        }
        if version >= (12, 8) {
            macros.push(flag("__CUDACC_DEVICE_ATOMIC_BUILTINS__"));
        }
        macros.extend(all_features_macro(self.target));
        if version >= (12, 9) && self.target.suffix() == Suffix::Architecture {
            macros.push(valued("__CUDA_ARCH_SPECIFIC__", arch));
        }
        if version >= (12, 9) && self.target.suffix() != Suffix::None {
            macros.push(valued("__CUDA_ARCH_FAMILY_SPECIFIC__", arch));
        }
        macros
    }

    /// Those of [`cuda_macros`](Self::cuda_macros) that the pass for the host has too.
    pub fn host_macros(&self) -> Vec<Macro> {
        const SHARED: [&str; 8] = [
            "__CUDACC",
            "__NVCC",
            "__CUDA_API_",
            "CUDART_",
            "__HIP__",
            "__HIPCC__",
            "__HIP_PLATFORM_",
            "__AMD__",
        ];
        let mut macros = self.cuda_macros();
        macros.retain(|(name, _)| SHARED.iter().any(|start| name.starts_with(start)));
        macros
    }

    /// What Clang defines for this target when it reads C.
    pub fn c_macros(&self) -> Vec<Macro> {
        let Some(arch) = self.target.cuda_arch() else {
            return self.amd_macros();
        };
        let mut macros = vec![
            flag("__NVPTX__"),
            flag("__PTX__"),
            valued("__CUDA_ARCH__", arch),
        ];
        macros.extend(all_features_macro(self.target));
        macros
    }

    /// The value of `CUDART_VERSION`, and of `CUDA_VERSION` in `cuda.h`: 12090 for 12.9.
    pub fn cuda_version(&self) -> u32 {
        let (major, minor) = self.toolkit.version();
        u32::from(major) * 1000 + u32::from(minor) * 10
    }

    fn amd_macros(&self) -> Vec<Macro> {
        const EVERYWHERE: [&str; 8] = [
            "__AMD__",
            "__AMDGPU__",
            "__AMDGCN__",
            "__HAS_FMAF__",
            "__HAS_FP64__",
            "__HAS_LDEXPF__",
            "FP_FAST_FMA",
            "FP_FAST_FMAF",
        ];
        let (id, gpu) = (self.target.name(), self.target.members().first());
        let (name, gpu) = (id.replace('-', "_"), gpu.unwrap_or(self.target).name());
        // The last two characters are the minor version and the stepping.
        let generation = gpu[..gpu.len() - 2].to_uppercase();
        // The GPUs with two wave sizes are those that pair their compute units.
        let cu_mode = self.target.wave_sizes().len() == 1;
        let mut macros = Vec::from(EVERYWHERE.map(flag));
        macros.extend([
            flag(format!("__{name}__")),
            flag(format!("__{generation}__")),
            valued("__AMDGCN_CUMODE__", u8::from(cu_mode)),
            valued("__amdgcn_processor__", format_args!("\"{name}\"")),
            valued("__amdgcn_target_id__", format_args!("\"{id}\"")),
        ]);
        macros
    }
}

fn all_features_macro(target: Target) -> Option<Macro> {
    let sm = target
        .sm()
        .filter(|_| target.suffix() == Suffix::Architecture)?;
    Some(flag(format!("__CUDA_ARCH_FEAT_SM{sm}_ALL")))
}
