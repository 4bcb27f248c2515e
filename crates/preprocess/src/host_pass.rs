//! The pass for the host, which runs as if it were one more target.

use warplens_target::{Config, Selection};

use crate::TargetSet;

/// The host pass of all targets that share a vendor and a toolkit.
#[derive(Clone, Copy)]
pub(crate) struct HostPass {
    /// Stands for it in the engine's sets.
    pub bit: TargetSet,
    pub targets: TargetSet,
    /// The newest of them, whose options it takes.
    pub model: Config,
}

impl HostPass {
    pub fn all(selection: &Selection) -> Vec<HostPass> {
        let compiler = |config: &Config| (config.target.is_nvidia(), config.toolkit);
        let (mut all, mut bits) = (Vec::<HostPass>::new(), TargetSet::spare_bits());
        for config in selection.configs().iter().rev() {
            match all
                .iter_mut()
                .find(|it| compiler(&it.model) == compiler(config))
            {
                Some(pass) => pass.targets.insert(config.target),
                None => all.extend(bits.next().map(|bit| HostPass {
                    bit,
                    targets: config.target.into(),
                    model: *config,
                })),
            }
        }
        all
    }

    /// Some targets, and the passes that go with them.
    pub fn widen(passes: &[HostPass], targets: TargetSet) -> TargetSet {
        let along = passes.iter().filter(|it| targets.contains(it.model.target));
        along.fold(targets, |all, pass| all | pass.bit)
    }
}
