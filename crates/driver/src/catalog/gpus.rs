//! What there is to say about one target.

use std::collections::BTreeMap;

use warplens_target::{Config, PtxVersion, Target, TargetSet, Toolkit};

pub struct Gpu {
    pub target: Target,
    /// The toolkits that build for it, oldest first. None for AMD.
    pub toolkits: Vec<Toolkit>,
    pub min_ptx: Option<PtxVersion>,
    /// The same GPU with other suffixes.
    pub variants: TargetSet,
    /// LLVM's names, for AMD.
    pub features: Vec<&'static str>,
    /// What is predefined with its newest toolkit.
    pub macros: BTreeMap<String, String>,
}

impl Gpu {
    pub fn of(target: Target) -> Self {
        let macros = Config::newest(target).cuda_macros().into_iter();
        Self {
            target,
            toolkits: target.toolkits().filter(|_| target.is_nvidia()).collect(),
            min_ptx: target.is_nvidia().then(|| target.min_ptx()),
            variants: target.variants() - target.into(),
            features: target.features().map(|feature| feature.name()).collect(),
            macros: macros
                .map(|(name, text)| (name.into(), text.into()))
                .collect(),
        }
    }
}
