//! Requirements in words, and the smallest change that meets one.

use crate::requirement::{Atom, Node, Spelling};
use crate::{Config, PtxVersion, Requirement, Suffix, Target, TargetSet, Toolkit};

/// Why a requirement does not hold for a config, given as the nearest thing that would help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Failure {
    /// The toolkit is new enough, but the chosen PTX version is below this one.
    NeedsPtx(PtxVersion),
    /// This is the next toolkit that works for the target.
    NeedsToolkit(Toolkit),
    /// The same GPU works under this name, with an `a` or `f` suffix.
    NeedsSuffix(Target),
    /// The same GPU works with waves of this size.
    NeedsWaveSize(u8),
    /// It worked for this target up to this PTX version.
    RemovedAfterPtx(PtxVersion),
    /// It worked for this target up to this toolkit.
    RemovedAfterToolkit(Toolkit),
    /// This is the next GPU that has it.
    NeedsNewerGpu(Target),
    /// No later GPU has it; this is the last that did.
    RemovedAfterGpu(Target),
    /// Only the other vendor's GPUs have it.
    OtherVendor,
    /// It works on no target with any toolkit.
    Nowhere,
}

impl Requirement {
    /// Nothing if the requirement holds.
    pub fn failure(&self, config: &Config) -> Option<Failure> {
        if self.holds(config) {
            return None;
        }
        self.failure_on_same_gpu(config)
            .or_else(|| Some(self.failure_by_gpu(config.target)))
    }

    fn failure_on_same_gpu(&self, config: &Config) -> Option<Failure> {
        let target = config.target;
        let working_ptx = || {
            config
                .at_each_ptx()
                .filter(|other| self.holds(other))
                .map(|c| c.ptx)
        };
        if let Some(ptx) = working_ptx().find(|&ptx| ptx > config.ptx) {
            return Some(Failure::NeedsPtx(ptx));
        }
        if let Some(toolkit) = self
            .toolkits(target)
            .find(|&toolkit| toolkit > config.toolkit)
        {
            return Some(Failure::NeedsToolkit(toolkit));
        }
        let suffixed = [Suffix::Family, Suffix::Architecture].map(|s| target.with_suffix(s));
        let works = |&other: &Target| {
            // With an older toolkit the target itself may work, and then the suffix is no remedy.
            other != target && self.toolkits(other).any(|it| it >= config.toolkit)
        };
        if let Some(other) = suffixed.into_iter().flatten().find(works) {
            return Some(Failure::NeedsSuffix(other));
        }
        let mut waves = target.wave_sizes().iter().copied();
        if let Some(size) = waves.find(|&wave_size| {
            self.holds(&Config {
                wave_size,
                ..*config
            })
        }) {
            return Some(Failure::NeedsWaveSize(size));
        }
        let last_toolkit = self
            .toolkits(target)
            .next_back()
            .map(Failure::RemovedAfterToolkit);
        working_ptx()
            .next_back()
            .map(Failure::RemovedAfterPtx)
            .or(last_toolkit)
    }

    fn failure_by_gpu(&self, target: Target) -> Failure {
        let working = TargetSet::matching(|other| {
            let newest = Config::newest(other);
            self.oldest_toolkit(other).is_some()
                || other.wave_sizes().iter().any(|&wave_size| {
                    self.holds(&Config {
                        wave_size,
                        ..newest
                    })
                })
        });
        let same_vendor = working.filter(|other| other.vendor() == target.vendor());
        match (
            same_vendor.iter().find(|&other| other > target),
            same_vendor.last(),
        ) {
            (Some(newer), _) => Failure::NeedsNewerGpu(newer),
            (None, Some(older)) => Failure::RemovedAfterGpu(older),
            (None, None) if working.is_empty() => Failure::Nowhere,
            (None, None) => Failure::OtherVendor,
        }
    }

    /// Words that can follow "needs", such as "sm_80 or later and PTX 7.0 or later".
    pub fn describe(&self) -> String {
        words(&self.0)
    }
}

fn words(node: &Node) -> String {
    let operand = |node: &Node| match node {
        Node::All(terms) | Node::Any(terms) if !terms.is_empty() => format!("({})", words(node)),
        Node::Not(inner) if matches!(**inner, Node::All(_)) => format!("({})", words(node)),
        _ => words(node),
    };
    let list = |terms: &[Node]| terms.iter().map(operand).collect::<Vec<_>>();
    match node {
        Node::Atom(atom) => atom_words(*atom),
        Node::Not(inner) => match **inner {
            Node::Atom(Atom::Ptx(version)) => format!("PTX before {version}"),
            Node::Atom(Atom::Cuda(major, minor)) => format!("CUDA before {major}.{minor}"),
            Node::Atom(Atom::Targets(Spelling::From(low), _)) => format!("a GPU before {low}"),
            Node::All(ref terms) => {
                let negated = terms.iter().map(|term| Node::Not(Box::new(term.clone())));
                words(&Node::Any(negated.collect()))
            }
            _ => format!("anything but {}", operand(inner)),
        },
        Node::All(terms) if terms.is_empty() => "any target".into(),
        Node::Any(terms) if terms.is_empty() => "a target that does not exist".into(),
        Node::All(terms) => list(terms).join(" and "),
        Node::Any(terms) => list(terms).join(" or "),
    }
}

fn atom_words(atom: Atom) -> String {
    match atom {
        Atom::Targets(Spelling::Nvidia, _) => "an NVIDIA GPU".into(),
        Atom::Targets(Spelling::Amd, _) => "an AMD GPU".into(),
        Atom::Targets(Spelling::Named(target), _) if target.suffix() == Suffix::Family => {
            format!("the {target} family")
        }
        Atom::Targets(Spelling::Named(target), _) => target.to_string(),
        Atom::Targets(Spelling::From(low), _) => format!("{low} or later"),
        Atom::Targets(Spelling::Between(low, high), _) => format!("{low} to {high}"),
        Atom::Targets(Spelling::Feature(feature), _) => format!("the {} feature", feature.name()),
        Atom::Ptx(version) => format!("PTX {version} or later"),
        Atom::Cuda(major, minor) => format!("CUDA {major}.{minor} or later"),
        Atom::Wave(size) => format!("waves of {size} lanes"),
    }
}
