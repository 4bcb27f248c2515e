//! The GPUs. Adding one is adding a row: see `docs/adding-a-gpu.md`.

use std::fmt;

use crate::{PtxVersion, TargetSet, Toolkit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vendor {
    Nvidia,
    Amd,
}

/// The letter after an SM number, which trades portability for instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suffix {
    /// `sm_100`: what every later GPU keeps.
    None,
    /// `sm_100f`: also what the later GPUs of the same family keep.
    Family,
    /// `sm_100a`: everything that this one GPU has.
    Architecture,
}

/// A GPU to build for. Ordered by vendor, then by age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target(pub(crate) u8);

struct Row {
    name: &'static str,
    vendor: Vendor,
    /// The number in an NVIDIA target's name.
    sm: u32,
    /// The lowest `.version` at which ptxas takes the target.
    min_ptx: PtxVersion,
    /// The last major version of CUDA that builds for the target.
    last_cuda: u8,
    /// The sizes that a warp or wave can have, the default first.
    waves: &'static [u8],
    /// For one of LLVM's generic targets, the GPUs that run its code.
    members: &'static str,
}

const WAVE32: &[u8] = &[32];
const WAVE64: &[u8] = &[64];
const EITHER_WAVE: &[u8] = &[32, 64];

const fn digits_in(name: &str) -> u32 {
    let (mut number, mut rest) = (0, name.as_bytes());
    while let [byte, later @ ..] = rest {
        if byte.is_ascii_digit() {
            number = number * 10 + (*byte - b'0') as u32;
        }
        rest = later;
    }
    number
}

const fn nvidia(name: &'static str, (major, minor): (u8, u8)) -> Row {
    let min_ptx = PtxVersion::new(major, minor);
    Row {
        name,
        vendor: Vendor::Nvidia,
        sm: digits_in(name),
        min_ptx,
        last_cuda: u8::MAX,
        waves: WAVE32,
        members: "",
    }
}

const fn amd(name: &'static str, waves: &'static [u8]) -> Row {
    Row {
        vendor: Vendor::Amd,
        waves,
        ..nvidia(name, (1, 0))
    }
}

impl Row {
    const fn running_on(self, members: &'static str) -> Row {
        Row { members, ..self }
    }

    const fn until(self, last_cuda: u8) -> Row {
        Row { last_cuda, ..self }
    }
}

const ROWS: &[Row] = &[
    nvidia("sm_35", (3, 1)).until(11),
    nvidia("sm_37", (4, 1)).until(11),
    nvidia("sm_50", (4, 0)).until(12),
    nvidia("sm_52", (4, 1)).until(12),
    nvidia("sm_53", (4, 2)).until(12),
    nvidia("sm_60", (5, 0)).until(12),
    nvidia("sm_61", (5, 0)).until(12),
    nvidia("sm_62", (5, 0)).until(12),
    nvidia("sm_70", (5, 1)).until(12),
    nvidia("sm_72", (6, 1)).until(12),
    nvidia("sm_75", (6, 3)),
    nvidia("sm_80", (7, 0)),
    nvidia("sm_86", (7, 1)),
    nvidia("sm_87", (7, 4)),
    nvidia("sm_88", (9, 0)),
    nvidia("sm_89", (7, 8)),
    nvidia("sm_90", (7, 8)),
    nvidia("sm_90a", (8, 0)),
    nvidia("sm_100", (8, 6)),
    nvidia("sm_100a", (8, 6)),
    nvidia("sm_100f", (8, 8)),
    nvidia("sm_101", (8, 6)).until(12),
    nvidia("sm_101a", (8, 6)).until(12),
    nvidia("sm_101f", (8, 8)).until(12),
    nvidia("sm_103", (8, 8)),
    nvidia("sm_103a", (8, 8)),
    nvidia("sm_103f", (8, 8)),
    nvidia("sm_107", (9, 4)),
    nvidia("sm_107a", (9, 4)),
    nvidia("sm_107f", (9, 4)),
    nvidia("sm_110", (9, 0)),
    nvidia("sm_110a", (9, 0)),
    nvidia("sm_110f", (9, 0)),
    nvidia("sm_120", (8, 7)),
    nvidia("sm_120a", (8, 7)),
    nvidia("sm_120f", (8, 8)),
    nvidia("sm_121", (8, 8)),
    nvidia("sm_121a", (8, 8)),
    nvidia("sm_121f", (8, 8)),
    amd("gfx900", WAVE64),
    amd("gfx902", WAVE64),
    amd("gfx904", WAVE64),
    amd("gfx906", WAVE64),
    amd("gfx908", WAVE64),
    amd("gfx909", WAVE64),
    amd("gfx90a", WAVE64),
    amd("gfx90c", WAVE64),
    amd("gfx940", WAVE64),
    amd("gfx941", WAVE64),
    amd("gfx942", WAVE64),
    amd("gfx950", WAVE64),
    amd("gfx1010", EITHER_WAVE),
    amd("gfx1011", EITHER_WAVE),
    amd("gfx1012", EITHER_WAVE),
    amd("gfx1013", EITHER_WAVE),
    amd("gfx1030", EITHER_WAVE),
    amd("gfx1031", EITHER_WAVE),
    amd("gfx1032", EITHER_WAVE),
    amd("gfx1033", EITHER_WAVE),
    amd("gfx1034", EITHER_WAVE),
    amd("gfx1035", EITHER_WAVE),
    amd("gfx1036", EITHER_WAVE),
    amd("gfx1100", EITHER_WAVE),
    amd("gfx1101", EITHER_WAVE),
    amd("gfx1102", EITHER_WAVE),
    amd("gfx1103", EITHER_WAVE),
    amd("gfx1150", EITHER_WAVE),
    amd("gfx1151", EITHER_WAVE),
    amd("gfx1152", EITHER_WAVE),
    amd("gfx1153", EITHER_WAVE),
    amd("gfx1200", EITHER_WAVE),
    amd("gfx1201", EITHER_WAVE),
    amd("gfx1250", WAVE32),
    amd("gfx1251", WAVE32),
    amd("gfx9-generic", WAVE64).running_on("gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c"),
    amd("gfx9-4-generic", WAVE64).running_on("gfx942 gfx950"),
    amd("gfx10-1-generic", EITHER_WAVE).running_on("gfx1010 gfx1011 gfx1012 gfx1013"),
    amd("gfx10-3-generic", EITHER_WAVE)
        .running_on("gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"),
    amd("gfx11-generic", EITHER_WAVE)
        .running_on("gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153"),
    amd("gfx12-generic", EITHER_WAVE).running_on("gfx1200 gfx1201"),
];

/// SM numbers whose `f` features carry forward to the later members of the same list.
const FAMILIES: &[&[u32]] = &[&[100, 103, 107], &[101], &[110], &[120, 121]];

pub(crate) const TARGET_COUNT: usize = ROWS.len();
/// NVIDIA's rows come first.
pub(crate) const NVIDIA_COUNT: usize = {
    let mut count = 0;
    while matches!(ROWS[count].vendor, Vendor::Nvidia) {
        count += 1;
    }
    count
};

/// The generic rows come last.
pub(crate) const FIRST_GENERIC: usize = {
    let mut index = 0;
    while ROWS[index].members.is_empty() {
        index += 1;
    }
    index
};

impl Target {
    /// The target with exactly this name. [`crate::parse_arch_list`] takes other spellings.
    pub fn from_name(name: &str) -> Option<Self> {
        ROWS.iter()
            .position(|row| row.name == name)
            .map(|index| Self(index as u8))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Target> + Clone {
        (0..TARGET_COUNT as u8).map(Self)
    }

    fn row(self) -> &'static Row {
        &ROWS[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn vendor(self) -> Vendor {
        self.row().vendor
    }

    pub fn is_nvidia(self) -> bool {
        self.vendor() == Vendor::Nvidia
    }

    pub fn is_amd(self) -> bool {
        self.vendor() == Vendor::Amd
    }

    /// The GPUs that run the code of a generic target, such as `gfx11-generic`. Others have none.
    pub fn members(self) -> TargetSet {
        self.row()
            .members
            .split(' ')
            .filter_map(Self::from_name)
            .collect()
    }

    /// The name under which today's LLVM has this target's instructions. It has dropped gfx940 and
    /// gfx941, the first steppings of gfx942.
    pub fn llvm_name(self) -> &'static str {
        match self.name() {
            "gfx940" | "gfx941" => "gfx942",
            name => name,
        }
    }

    /// 90 for `sm_90a`; nothing for AMD.
    pub fn sm(self) -> Option<u32> {
        self.is_nvidia().then_some(self.row().sm)
    }

    /// The value of `__CUDA_ARCH__`: 900 for `sm_90a`.
    pub fn cuda_arch(self) -> Option<u32> {
        self.sm().map(|sm| sm * 10)
    }

    pub fn suffix(self) -> Suffix {
        match self.name().as_bytes().last() {
            Some(b'a') if self.is_nvidia() => Suffix::Architecture,
            Some(b'f') if self.is_nvidia() => Suffix::Family,
            _ => Suffix::None,
        }
    }

    /// The same GPU with another suffix, if that target exists.
    pub fn with_suffix(self, suffix: Suffix) -> Option<Self> {
        self.variants()
            .iter()
            .find(|other| other.suffix() == suffix)
    }

    /// The same GPU without a suffix.
    pub fn base(self) -> Self {
        self.with_suffix(Suffix::None).unwrap_or(self)
    }

    /// Every target for the same GPU: `sm_100`, `sm_100a` and `sm_100f`.
    pub fn variants(self) -> TargetSet {
        match self.sm() {
            Some(sm) => TargetSet::matching(|other| other.sm() == Some(sm)),
            None => self.into(),
        }
    }

    /// The targets that have every feature of this GPU's `f` target.
    pub fn family(self) -> TargetSet {
        let Some(sm) = self.sm() else {
            return TargetSet::EMPTY;
        };
        let members = FAMILIES.iter().find(|members| members.contains(&sm));
        TargetSet::matching(|other| {
            let later_member = |n| n >= sm && members.is_some_and(|members| members.contains(&n));
            other.suffix() != Suffix::None && other.sm().is_some_and(later_member)
        })
    }

    /// The lowest `.version` that may name this target. 1.0 for AMD, which has no PTX.
    pub fn min_ptx(self) -> PtxVersion {
        self.row().min_ptx
    }

    /// Whether the toolkit builds for this target. No toolkit stands in the way of an AMD target.
    pub fn is_supported_by(self, toolkit: Toolkit) -> bool {
        toolkit.ptx() >= self.min_ptx() && toolkit.version().0 <= self.row().last_cuda
    }

    /// The toolkits that build for this target, oldest first. Never empty.
    pub fn toolkits(self) -> impl DoubleEndedIterator<Item = Toolkit> + Clone {
        Toolkit::all().filter(move |&toolkit| self.is_supported_by(toolkit))
    }

    pub fn oldest_toolkit(self) -> Toolkit {
        self.toolkits().next().unwrap_or(Toolkit::NEWEST)
    }

    pub fn newest_toolkit(self) -> Toolkit {
        self.toolkits().next_back().unwrap_or(Toolkit::NEWEST)
    }

    /// The sizes that a warp or wave can have, the default first.
    pub fn wave_sizes(self) -> &'static [u8] {
        self.row().waves
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
