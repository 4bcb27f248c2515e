//! What each target of a run is judged with.

use std::fmt;

use crate::{PtxVersion, Requirement, Target, TargetSet, Toolkit};

/// The user's choices besides the targets. What is absent takes each target's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Versions {
    pub cuda: Option<Toolkit>,
    pub ptx: Option<PtxVersion>,
    /// The wave size of AMD targets.
    pub wave_size: Option<u8>,
}

/// One target with the tools that judge it. Toolkit and PTX version mean nothing for AMD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Config {
    pub target: Target,
    pub toolkit: Toolkit,
    pub ptx: PtxVersion,
    /// Threads in a warp or wave.
    pub wave_size: u8,
}

/// A combination that the real tools refuse, whatever the source says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConfigError {
    TargetNotInToolkit(Target, Toolkit),
    PtxTooOld(Target, PtxVersion),
    PtxTooNew(Config),
    WaveSize(Target, u8),
}

impl Config {
    /// The target with the newest toolkit that supports it.
    pub fn newest(target: Target) -> Self {
        Self::with_toolkit(target, target.newest_toolkit())
    }

    /// The target with this toolkit, whether or not that supports it.
    pub fn with_toolkit(target: Target, toolkit: Toolkit) -> Self {
        Self {
            target,
            toolkit,
            ptx: toolkit.ptx(),
            wave_size: target.wave_sizes()[0],
        }
    }

    pub fn new(target: Target, versions: Versions) -> Result<Self, ConfigError> {
        let mut config = Self::newest(target);
        if target.is_amd() {
            config.wave_size = versions.wave_size.unwrap_or(config.wave_size);
            if !target.wave_sizes().contains(&config.wave_size) {
                return Err(ConfigError::WaveSize(target, config.wave_size));
            }
            return Ok(config);
        }
        config.toolkit = versions.cuda.unwrap_or(config.toolkit);
        config.ptx = versions.ptx.unwrap_or(config.toolkit.ptx());
        if !target.is_supported_by(config.toolkit) {
            Err(ConfigError::TargetNotInToolkit(target, config.toolkit))
        } else if config.ptx < target.min_ptx() {
            Err(ConfigError::PtxTooOld(target, config.ptx))
        } else if config.ptx > config.toolkit.ptx() {
            Err(ConfigError::PtxTooNew(config))
        } else {
            Ok(config)
        }
    }

    /// This config at each PTX version that its target and toolkit allow, oldest first.
    pub fn at_each_ptx(self) -> impl DoubleEndedIterator<Item = Config> {
        PtxVersion::all()
            .filter(move |ptx| (self.target.min_ptx()..=self.toolkit.ptx()).contains(ptx))
            .map(move |ptx| Self { ptx, ..self })
    }
}

impl Versions {
    /// Those of `targets` that can be built with these choices.
    pub fn supported(self, targets: TargetSet) -> TargetSet {
        targets.filter(|target| Config::new(target, self).is_ok())
    }

    /// What HIP is checked for when nobody names targets: one GPU of each generation that ROCm serves.
    pub fn default_amd_targets(self) -> TargetSet {
        let names = [
            "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201",
        ];
        self.supported(names.into_iter().filter_map(Target::from_name).collect())
    }

    /// What is checked when nobody names targets: the toolkit's unsuffixed ones.
    pub fn default_targets(self) -> TargetSet {
        let toolkit = self.cuda.unwrap_or(Toolkit::NEWEST);
        let current = self.supported(TargetSet::unsuffixed(toolkit));
        if current.is_empty() {
            // A PTX version older than every current GPU.
            return self.supported(TargetSet::unsuffixed(Toolkit::OLDEST));
        }
        current
    }
}

/// The configs of a run, one for each target, in the order of the targets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    configs: Vec<Config>,
}

impl Selection {
    pub fn new(targets: TargetSet, versions: Versions) -> Result<Self, ConfigError> {
        targets
            .iter()
            .map(|target| Config::new(target, versions))
            .collect()
    }

    /// Each target with the newest toolkit that supports it.
    pub fn newest(targets: TargetSet) -> Self {
        targets.iter().map(Config::newest).collect()
    }

    pub fn configs(&self) -> &[Config] {
        &self.configs
    }

    pub fn config(&self, target: Target) -> Option<&Config> {
        self.configs.iter().find(|config| config.target == target)
    }

    pub fn targets(&self) -> TargetSet {
        self.configs.iter().map(|config| config.target).collect()
    }

    /// The part of this selection that lies in `targets`.
    pub fn restrict(&self, targets: TargetSet) -> Self {
        self.configs
            .iter()
            .copied()
            .filter(|config| targets.contains(config.target))
            .collect()
    }

    pub fn satisfying(&self, requirement: &Requirement) -> TargetSet {
        let holding = self
            .configs
            .iter()
            .filter(|config| requirement.holds(config));
        holding.map(|config| config.target).collect()
    }
}

/// Of several configs for one target the first is kept.
impl FromIterator<Config> for Selection {
    fn from_iter<I: IntoIterator<Item = Config>>(configs: I) -> Self {
        let mut configs: Vec<_> = configs.into_iter().collect();
        configs.sort_by_key(|config| config.target);
        configs.dedup_by_key(|config| config.target);
        Self { configs }
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::TargetNotInToolkit(target, toolkit) => {
                write!(f, "CUDA {toolkit} does not build for {target}, ")?;
                if toolkit < target.oldest_toolkit() {
                    write!(f, "which needs CUDA {} or later", target.oldest_toolkit())?;
                } else {
                    write!(f, "which needs CUDA {} or earlier", target.newest_toolkit())?;
                }
                match target.other_name().filter(|it| it.is_supported_by(toolkit)) {
                    Some(other) => write!(f, "; it calls the same GPU {other}"),
                    None => Ok(()),
                }
            }
            Self::PtxTooOld(target, ptx) => {
                write!(
                    f,
                    "{target} needs PTX {} or later, not {ptx}",
                    target.min_ptx()
                )
            }
            Self::PtxTooNew(Config {
                target,
                toolkit,
                ptx,
                ..
            }) => write!(
                f,
                "{target} is built with CUDA {toolkit}, which reads PTX up to {}, not {ptx}",
                toolkit.ptx()
            ),
            Self::WaveSize(target, size) => write!(f, "{target} has no waves of {size} lanes"),
        }
    }
}

impl std::error::Error for ConfigError {}
