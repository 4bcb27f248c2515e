//! What code needs of a target, a toolkit and a PTX version.

use std::fmt;

use crate::parse::{self, RequirementError};
use crate::{Config, Feature, PtxVersion, Target, TargetSet, Toolkit, Vendor};

/// A condition on a [`Config`]. `docs/targets.md` has the grammar.
///
/// `Display` gives text that [`Requirement::parse`] reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement(pub(crate) Node);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Atom(Atom),
    Not(Box<Node>),
    /// True when empty.
    All(Vec<Node>),
    /// False when empty.
    Any(Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Atom {
    Targets(Spelling, TargetSet),
    Ptx(PtxVersion),
    Cuda(u8, u8),
    Wave(u8),
}

/// How a set of targets was written, so that messages can repeat it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spelling {
    Nvidia,
    Amd,
    Named(Target),
    From(Target),
    Between(Target, Target),
    Feature(Feature),
}

impl Requirement {
    pub const ANY: Requirement = Requirement(Node::All(Vec::new()));
    pub const NEVER: Requirement = Requirement(Node::Any(Vec::new()));

    pub fn parse(text: &str) -> Result<Self, RequirementError> {
        parse::requirement(text).map(Self)
    }

    /// Whether this is literally `any`.
    pub fn is_any(&self) -> bool {
        *self == Self::ANY
    }

    /// Whether the terms rule out every NVIDIA target.
    pub fn is_amd_only(&self) -> bool {
        let amd = Atom::Targets(Spelling::Amd, TargetSet::amd());
        self.0.implies(&Node::Atom(amd))
    }

    /// Whether it has terms, and all are about the toolkit's release.
    pub fn is_about_toolkit(&self) -> bool {
        self.0.is_about_toolkit()
    }

    /// Both requirements, without the terms that the others imply.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        let mut terms: Vec<Node> = Vec::new();
        for term in self.0.conjuncts().into_iter().chain(other.0.conjuncts()) {
            if !terms.iter().any(|kept| kept.implies(&term)) {
                terms.retain(|kept| !term.implies(kept));
                terms.push(term);
            }
        }
        terms.sort_by_key(|term| matches!(term, Node::Atom(Atom::Ptx(_) | Atom::Cuda(..))));
        Self(Node::joined(terms, Node::All))
    }

    /// Either requirement.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        if other.0.implies(&self.0) {
            return self;
        }
        if self.0.implies(&other.0) {
            return other;
        }
        let mut terms = self.0.disjuncts();
        terms.extend(other.0.disjuncts());
        Self(Node::Any(terms))
    }

    /// The same condition without the PTX versions that its targets imply, for messages.
    #[must_use]
    pub fn simplified(&self) -> Self {
        Self(self.0.simplified())
    }

    /// As [`Self::simplified`], and without the alternatives that only the other vendor meets,
    /// unless there are no others.
    #[must_use]
    pub fn simplified_for(&self, vendor: Vendor) -> Self {
        let own = TargetSet::matching(|target| target.vendor() == vendor);
        Self(self.0.restricted(own).simplified())
    }

    pub fn holds(&self, config: &Config) -> bool {
        self.0.holds(config)
    }

    /// The targets where this holds, each judged with the newest toolkit that supports it.
    pub fn targets(&self) -> TargetSet {
        TargetSet::matching(|target| self.holds(&Config::newest(target)))
    }

    /// The lowest `.version` at which this holds for the config's target and toolkit.
    pub fn lowest_ptx(&self, config: &Config) -> Option<PtxVersion> {
        config
            .at_each_ptx()
            .find(|config| self.holds(config))
            .map(|config| config.ptx)
    }

    /// The toolkits whose nvcc meets this for `target`, oldest first.
    pub fn toolkits(&self, target: Target) -> impl DoubleEndedIterator<Item = Toolkit> {
        target
            .toolkits()
            .filter(move |&toolkit| self.holds(&Config::with_toolkit(target, toolkit)))
    }

    pub fn oldest_toolkit(&self, target: Target) -> Option<Toolkit> {
        self.toolkits(target).next()
    }
}

impl std::ops::Not for Requirement {
    type Output = Self;

    fn not(self) -> Self {
        match self.0 {
            Node::Not(inner) => Self(*inner),
            Node::All(terms) if terms.is_empty() => Self::NEVER,
            Node::Any(terms) if terms.is_empty() => Self::ANY,
            node => Self(Node::Not(Box::new(node))),
        }
    }
}

impl Node {
    pub(crate) fn joined(mut terms: Vec<Node>, join: fn(Vec<Node>) -> Node) -> Node {
        if terms.len() == 1 {
            terms.remove(0)
        } else {
            join(terms)
        }
    }

    fn is_about_toolkit(&self) -> bool {
        match self {
            Self::Atom(atom) => matches!(atom, Atom::Cuda(..)),
            Self::Not(inner) => inner.is_about_toolkit(),
            Self::All(terms) | Self::Any(terms) => {
                !terms.is_empty() && terms.iter().all(Self::is_about_toolkit)
            }
        }
    }

    fn conjuncts(self) -> Vec<Node> {
        match self {
            Self::All(terms) => terms,
            node => vec![node],
        }
    }

    fn disjuncts(self) -> Vec<Node> {
        match self {
            Self::Any(terms) => terms,
            node => vec![node],
        }
    }

    fn holds(&self, config: &Config) -> bool {
        match self {
            Self::Atom(atom) => atom.holds(config),
            Self::Not(inner) => !inner.holds(config),
            Self::All(terms) => terms.iter().all(|term| term.holds(config)),
            Self::Any(terms) => terms.iter().any(|term| term.holds(config)),
        }
    }

    /// The targets for which this could hold, and perhaps more.
    fn candidates(&self) -> TargetSet {
        match self {
            Self::Atom(Atom::Targets(_, targets)) => *targets,
            Self::All(terms) => terms
                .iter()
                .fold(TargetSet::ALL, |set, term| set & term.candidates()),
            Self::Any(terms) => terms.iter().flat_map(Self::candidates).collect(),
            Self::Atom(_) | Self::Not(_) => TargetSet::ALL,
        }
    }

    fn restricted(&self, targets: TargetSet) -> Node {
        match self {
            Self::All(terms) => {
                Self::All(terms.iter().map(|term| term.restricted(targets)).collect())
            }
            Self::Any(terms) if self.candidates().intersects(targets) => {
                let possible = terms
                    .iter()
                    .filter(|term| term.candidates().intersects(targets));
                Self::Any(possible.map(|term| term.restricted(targets)).collect())
            }
            _ => self.clone(),
        }
    }

    fn simplified(&self) -> Node {
        match self {
            Self::All(terms) => {
                let within = self.candidates();
                let is_implied = |term: &Node| match *term {
                    Self::Atom(Atom::Ptx(ptx)) => {
                        within.iter().all(|t| t.is_nvidia() && t.min_ptx() >= ptx)
                    }
                    _ => false,
                };
                let terms = terms.iter().flat_map(|term| term.simplified().conjuncts());
                Self::joined(terms.filter(|term| !is_implied(term)).collect(), Self::All)
            }
            Self::Any(terms) => {
                let terms = terms.iter().flat_map(|term| term.simplified().disjuncts());
                Self::joined(terms.collect(), Self::Any)
            }
            _ => self.clone(),
        }
    }

    /// True only if `other` holds wherever this does. May miss an implication.
    fn implies(&self, other: &Node) -> bool {
        match (self, other) {
            (Self::Any(terms), _) => terms.iter().all(|term| term.implies(other)),
            (_, Self::All(terms)) => terms.iter().all(|term| self.implies(term)),
            (_, Self::Any(terms)) => terms.iter().any(|term| self.implies(term)),
            (Self::All(terms), _) => terms.iter().any(|term| term.implies(other)),
            (Self::Atom(a), Self::Atom(b)) => a.implies(*b),
            _ => self == other,
        }
    }
}

impl Atom {
    fn holds(self, config: &Config) -> bool {
        let is_nvidia = config.target.is_nvidia();
        match self {
            Self::Targets(_, targets) => targets.contains(config.target),
            Self::Ptx(version) => is_nvidia && config.ptx >= version,
            Self::Cuda(major, minor) => is_nvidia && config.toolkit.version() >= (major, minor),
            Self::Wave(size) => config.wave_size == size,
        }
    }

    fn implies(self, other: Atom) -> bool {
        match (self, other) {
            (Self::Targets(_, a), Self::Targets(_, b)) => a.is_subset(b),
            (Self::Ptx(a), Self::Ptx(b)) => a >= b,
            (Self::Cuda(a, b), Self::Cuda(c, d)) => (a, b) >= (c, d),
            (Self::Ptx(_) | Self::Cuda(..), Self::Targets(Spelling::Nvidia, _)) => true,
            _ => self == other,
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let operand = |node: &Node| match node {
            Self::All(terms) | Self::Any(terms) if !terms.is_empty() => format!("({node})"),
            _ => node.to_string(),
        };
        let list = |terms: &[Node]| terms.iter().map(operand).collect::<Vec<_>>();
        match self {
            Self::Atom(atom) => atom.fmt(f),
            Self::Not(inner) => write!(f, "!{}", operand(inner)),
            Self::All(terms) if terms.is_empty() => f.write_str("any"),
            Self::Any(terms) if terms.is_empty() => f.write_str("never"),
            Self::All(terms) => f.write_str(&list(terms).join(" & ")),
            Self::Any(terms) => f.write_str(&list(terms).join(" | ")),
        }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Targets(Spelling::Nvidia, _) => f.write_str("nvidia"),
            Self::Targets(Spelling::Amd, _) => f.write_str("amd"),
            Self::Targets(Spelling::Named(target), _) => write!(f, "{target}"),
            Self::Targets(Spelling::From(target), _) => write!(f, "{target}+"),
            Self::Targets(Spelling::Between(low, high), _) => write!(f, "{low}..{high}"),
            Self::Targets(Spelling::Feature(feature), _) => f.write_str(feature.name()),
            Self::Ptx(version) => write!(f, "ptx{version}+"),
            Self::Cuda(major, minor) => write!(f, "cuda{major}.{minor}+"),
            Self::Wave(size) => write!(f, "wave{size}"),
        }
    }
}
