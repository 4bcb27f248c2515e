//! Which GPUs can load the machine code and the PTX that a program embeds.

use crate::{Suffix, Target, TargetSet, Toolkit};

/// The GPUs of Jetson boards. Machine code passes between them and others only in one case, below.
const INTEGRATED: &[&str] = &["sm_53", "sm_62", "sm_72", "sm_87", "sm_101", "sm_110"];

/// From this release on, Jetson boards load the machine code of other GPUs of their major version.
const UNIFIED_SINCE: (u8, u8) = (13, 2);

impl Target {
    /// The GPUs, as targets without a suffix, that run machine code for this target.
    pub fn machine_code_runs_on(self, toolkit: Toolkit) -> TargetSet {
        let is_integrated = |gpu: Target| INTEGRATED.contains(&gpu.name());
        let major = |target: Target| target.sm().map(|sm| sm / 10);
        let takes = |gpu: Target| {
            major(gpu) == major(self)
                && gpu.other_name().is_none()
                && (!is_integrated(gpu) || toolkit.version() >= UNIFIED_SINCE)
        };
        match self.suffix() {
            Suffix::None if self.is_amd() || is_integrated(self) => self.same_gpu(),
            Suffix::None => self.ptx_runs_on().filter(takes),
            Suffix::Family | Suffix::Architecture => self.ptx_runs_on(),
        }
    }

    /// The same for its PTX, which the driver compiles when the program starts.
    pub fn ptx_runs_on(self) -> TargetSet {
        let later = match self.suffix() {
            Suffix::None => TargetSet::from_on(self),
            Suffix::Family => self.family(),
            Suffix::Architecture => self.into(),
        };
        later.iter().flat_map(Target::same_gpu).collect()
    }

    fn same_gpu(self) -> TargetSet {
        [self.base()]
            .into_iter()
            .chain(self.base().other_name())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn machine_code_stays_within_its_major_version() {
        for (target, toolkit, gpus) in [
            ("sm_80", "12.9", "sm_80, sm_86, sm_88, sm_89"),
            ("sm_86", "13.2", "sm_86, sm_87, sm_88, sm_89"),
            ("sm_87", "13.2", "sm_87"),
            ("sm_90a", "13.2", "sm_90"),
            ("sm_100", "13.2", "sm_100, sm_103, sm_107"),
            ("sm_100a", "13.2", "sm_100"),
            ("sm_120f", "13.2", "sm_120, sm_121"),
            ("gfx942", "13.2", "gfx942"),
        ] {
            let target = Target::from_name(target).unwrap();
            assert_eq!(
                target
                    .machine_code_runs_on(toolkit.parse().unwrap())
                    .to_string(),
                gpus
            );
        }
    }
}
