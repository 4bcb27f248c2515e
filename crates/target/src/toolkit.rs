//! CUDA toolkits and PTX ISA versions.

use std::fmt;
use std::str::FromStr;

/// A version of the PTX ISA, as in `.version 7.8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PtxVersion {
    pub major: u8,
    pub minor: u8,
}

/// The last minor version of each major version of the ISA, from 1 on.
const LAST_PTX_MINOR: [u8; 9] = [5, 3, 2, 3, 1, 5, 8, 8, 5];

impl PtxVersion {
    pub const NEWEST: PtxVersion = Toolkit::NEWEST.ptx();

    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }

    /// Every version, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = PtxVersion> + Clone {
        (1..=LAST_PTX_MINOR.len() as u8).flat_map(|major| {
            (0..=LAST_PTX_MINOR[usize::from(major) - 1]).map(move |minor| Self::new(major, minor))
        })
    }
}

/// A release of the CUDA toolkit. Newer compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Toolkit(u8);

struct Row {
    version: (u8, u8),
    ptx: PtxVersion,
    /// The build number, for a toolkit that all oracles run. Of the others only ptxas and headers are.
    measured_build: Option<u16>,
}

const fn documented(version: (u8, u8), (major, minor): (u8, u8)) -> Row {
    Row {
        version,
        ptx: PtxVersion::new(major, minor),
        measured_build: None,
    }
}

const fn measured(version: (u8, u8), ptx: (u8, u8), build: u16) -> Row {
    Row {
        measured_build: Some(build),
        ..documented(version, ptx)
    }
}

const ROWS: &[Row] = &[
    documented((11, 0), (7, 0)),
    documented((11, 1), (7, 1)),
    documented((11, 2), (7, 2)),
    documented((11, 3), (7, 3)),
    documented((11, 4), (7, 4)),
    documented((11, 5), (7, 5)),
    documented((11, 6), (7, 6)),
    documented((11, 7), (7, 7)),
    measured((11, 8), (7, 8), 89),
    documented((12, 0), (8, 0)),
    documented((12, 1), (8, 1)),
    documented((12, 2), (8, 2)),
    documented((12, 3), (8, 3)),
    documented((12, 4), (8, 4)),
    documented((12, 5), (8, 5)),
    documented((12, 6), (8, 5)),
    documented((12, 8), (8, 7)),
    measured((12, 9), (8, 8), 86),
    documented((13, 0), (9, 0)),
    documented((13, 1), (9, 1)),
    documented((13, 2), (9, 2)),
    documented((13, 3), (9, 3)),
    documented((13, 4), (9, 4)),
    measured((13, 5), (9, 5), 79),
];

impl Toolkit {
    pub const OLDEST: Toolkit = Toolkit(0);
    pub const NEWEST: Toolkit = Toolkit(ROWS.len() as u8 - 1);

    pub fn new(major: u8, minor: u8) -> Option<Self> {
        Self::all().find(|toolkit| toolkit.version() == (major, minor))
    }

    /// Every toolkit, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Toolkit> + Clone {
        (0..ROWS.len() as u8).map(Toolkit)
    }

    /// Major and minor version.
    pub const fn version(self) -> (u8, u8) {
        ROWS[self.0 as usize].version
    }

    /// The version that this toolkit's nvcc writes, which is the newest that its ptxas reads.
    pub const fn ptx(self) -> PtxVersion {
        ROWS[self.0 as usize].ptx
    }

    /// Whether the oracle runs this toolkit's tools.
    pub fn is_measured(self) -> bool {
        self.build().is_some()
    }

    pub(crate) fn build(self) -> Option<u16> {
        ROWS[usize::from(self.0)].measured_build
    }
}

/// Text that names no known toolkit or PTX version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VersionError {
    Toolkit(String),
    Ptx(String),
}

/// Reads `12`, `12.8` and `12.8.1`. A patch level changes nothing that is modelled here.
pub(crate) fn major_minor(text: &str) -> Option<(u8, u8)> {
    let mut parts = text.splitn(3, '.');
    let major = parts.next()?.parse().ok()?;
    let minor = parts.next().map_or(Some(0), |part| part.parse().ok())?;
    parts
        .all(|patch| patch.parse::<u16>().is_ok())
        .then_some((major, minor))
}

impl FromStr for Toolkit {
    type Err = VersionError;

    fn from_str(text: &str) -> Result<Self, VersionError> {
        major_minor(text)
            .and_then(|(major, minor)| Self::new(major, minor))
            .ok_or_else(|| VersionError::Toolkit(text.into()))
    }
}

impl FromStr for PtxVersion {
    type Err = VersionError;

    fn from_str(text: &str) -> Result<Self, VersionError> {
        major_minor(text)
            .map(|(major, minor)| Self::new(major, minor))
            .filter(|version| Self::all().any(|known| known == *version))
            .ok_or_else(|| VersionError::Ptx(text.into()))
    }
}

impl fmt::Display for PtxVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl fmt::Display for Toolkit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (major, minor) = self.version();
        write!(f, "{major}.{minor}")
    }
}

impl fmt::Debug for Toolkit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "CUDA {self}")
    }
}

impl fmt::Display for VersionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Toolkit(text) => {
                let known: Vec<_> = Toolkit::all().map(|toolkit| toolkit.to_string()).collect();
                write!(
                    f,
                    "unknown CUDA version `{text}`; known are {}",
                    known.join(", ")
                )
            }
            Self::Ptx(text) => {
                write!(
                    f,
                    "unknown PTX version `{text}`; the newest is {}",
                    PtxVersion::NEWEST
                )
            }
        }
    }
}

impl std::error::Error for VersionError {}
