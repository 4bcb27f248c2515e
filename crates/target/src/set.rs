//! Sets of targets.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};
use std::sync::LazyLock;

use crate::target::{FIRST_GENERIC, NVIDIA_COUNT, TARGET_COUNT};
use crate::{Suffix, Target, Toolkit};

/// A set of targets, one bit each. Prints as `sm_60, sm_61`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TargetSet(u128);

impl TargetSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << TARGET_COUNT) - 1);

    /// Bits beyond every target, for those who track something else in the same set. They must be
    /// taken out before a member is named.
    pub fn spare_bits() -> impl Iterator<Item = Self> {
        (TARGET_COUNT..128).map(|bit| Self(1 << bit))
    }

    pub fn matching(mut test: impl FnMut(Target) -> bool) -> Self {
        Target::all().filter(|&target| test(target)).collect()
    }

    pub fn nvidia() -> Self {
        Self((1 << NVIDIA_COUNT) - 1)
    }

    pub fn amd() -> Self {
        Self::ALL - Self::nvidia()
    }

    /// LLVM's generic targets for AMD GPUs.
    pub fn generic() -> Self {
        Self::ALL - Self((1 << FIRST_GENERIC) - 1)
    }

    /// These GPUs, and the generic targets that run on no others.
    pub(crate) fn with_generic(self) -> Self {
        static MEMBERS: LazyLock<Vec<(Target, TargetSet)>> = LazyLock::new(|| {
            TargetSet::generic()
                .iter()
                .map(|it| (it, it.members()))
                .collect()
        });
        let gpus = self - Self::generic();
        if !gpus.intersects(Self::amd()) {
            return gpus;
        }
        gpus | MEMBERS
            .iter()
            .filter(|it| it.1.is_subset(gpus))
            .map(|it| it.0)
            .collect()
    }

    /// `low`, and the later targets of its vendor.
    pub(crate) fn from_on(low: Target) -> Self {
        let vendor = if low.is_nvidia() {
            Self::nvidia()
        } else {
            Self::amd()
        };
        vendor - Self((1 << low.0) - 1)
    }

    /// The NVIDIA targets without a suffix that a toolkit builds for.
    pub fn unsuffixed(toolkit: Toolkit) -> Self {
        Self::nvidia().filter(|t| t.suffix() == Suffix::None && t.is_supported_by(toolkit))
    }

    pub fn filter(self, mut test: impl FnMut(Target) -> bool) -> Self {
        self.iter().filter(|&target| test(target)).collect()
    }

    pub fn contains(self, target: Target) -> bool {
        self.0 >> target.0 & 1 != 0
    }

    pub fn insert(&mut self, target: Target) {
        *self |= target.into();
    }

    pub fn remove(&mut self, target: Target) {
        *self -= target.into();
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn first(self) -> Option<Target> {
        (!self.is_empty()).then(|| Target(self.0.trailing_zeros() as u8))
    }

    pub fn last(self) -> Option<Target> {
        self.0.checked_ilog2().map(|bit| Target(bit as u8))
    }

    pub fn iter(self) -> Iter {
        Iter(self)
    }

    /// "sm_50, sm_70..sm_121". A range stands for the members of `all` from one end to the other.
    pub fn spell_among(self, all: Self) -> String {
        const MOST_NAMED: usize = 4;
        if self.is_empty() {
            return "none".to_owned();
        }
        let all: Vec<Target> = (all | self).iter().collect();
        let alike = |a: &Target, b: &Target| {
            a.vendor() == b.vendor() && self.contains(*a) == self.contains(*b)
        };
        let runs = all.chunk_by(alike).filter(|run| self.contains(run[0]));
        let spelled = runs.map(|run| match run {
            [first, .., last] if run.len() > MOST_NAMED => format!("{first}..{last}"),
            _ => Self::from_iter(run.iter().copied()).to_string(),
        });
        spelled.collect::<Vec<_>>().join(", ")
    }
}

/// The members of a [`TargetSet`], in order.
#[derive(Clone)]
pub struct Iter(TargetSet);

impl Iterator for Iter {
    type Item = Target;

    fn next(&mut self) -> Option<Target> {
        self.0.first().inspect(|&target| self.0.remove(target))
    }
}

impl DoubleEndedIterator for Iter {
    fn next_back(&mut self) -> Option<Target> {
        self.0.last().inspect(|&target| self.0.remove(target))
    }
}

impl IntoIterator for TargetSet {
    type Item = Target;
    type IntoIter = Iter;

    fn into_iter(self) -> Iter {
        self.iter()
    }
}

impl From<Target> for TargetSet {
    fn from(target: Target) -> Self {
        Self(1 << target.0)
    }
}

impl FromIterator<Target> for TargetSet {
    fn from_iter<I: IntoIterator<Item = Target>>(targets: I) -> Self {
        targets
            .into_iter()
            .fold(Self::EMPTY, |set, target| set | target.into())
    }
}

macro_rules! set_operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, $bits:expr) => {
        impl $op for TargetSet {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self($bits(self.0, other.0))
            }
        }

        impl $assign for TargetSet {
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, u128::bitor);
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u128::bitand);
set_operator!(Sub::sub, SubAssign::sub_assign, |a: u128, b: u128| a & !b);

impl Not for TargetSet {
    type Output = Self;

    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl fmt::Display for TargetSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.iter().map(Target::name).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for TargetSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
