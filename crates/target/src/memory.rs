//! How much memory the variables of a program may take, and how much a multiprocessor holds.

use std::sync::LazyLock;

use crate::{Config, Requirement, Target};

/// All the `__constant__` variables of a unit.
pub const CONSTANT_BYTES: u64 = 64 << 10;

/// The `__shared__` variables of a kernel may take this much with every target and toolkit.
pub const LEAST_SHARED_BYTES: u64 = 48 << 10;

/// The KiB of `__shared__` variables that a kernel may have. The first row that holds counts.
const STATIC_SHARED: [(&str, u64); 10] = [
    ("(sm_120a | sm_121a) & cuda13.0+", 99),
    (
        "(sm_90a | sm_100a | sm_103a | sm_107a | sm_110a) & cuda13.0+",
        227,
    ),
    // Three releases allow more on every target.
    ("cuda12.4+ & !cuda12.8+ & sm_86", 100),
    ("cuda12.4+ & !cuda12.8+ & sm_80+", 164),
    ("cuda12.4+ & !cuda12.8+ & (sm_52 | sm_61 | sm_70)", 96),
    ("cuda12.4+ & !cuda12.8+ & nvidia", 64),
    ("nvidia", LEAST_SHARED_BYTES >> 10),
    ("gfx950", 160),
    ("gfx1250+", 320),
    ("amd", 64),
];

impl Config {
    /// The most that a kernel's `__shared__` variables may take, which AMD calls its LDS.
    pub fn static_shared_bytes(&self) -> Option<u64> {
        static ROWS: LazyLock<[(Requirement, u64); STATIC_SHARED.len()]> = LazyLock::new(|| {
            STATIC_SHARED.map(|(text, size)| (Requirement::parse(text).expect("a valid row"), size))
        });
        ROWS.iter()
            .find(|row| row.0.holds(self))
            .map(|row| row.1 << 10)
    }
}

/// What one multiprocessor holds at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Residency {
    pub threads: u32,
    pub blocks: u32,
}

/// SM numbers, with the threads and blocks that ptxas allows for.
const RESIDENCIES: [(&[u32], u32, u32); 5] = [
    (&[35, 37], 2048, 16),
    (
        &[50, 52, 53, 60, 61, 62, 70, 72, 80, 90, 100, 103],
        2048,
        32,
    ),
    (&[75, 107], 1024, 16),
    (&[86, 87, 88], 1536, 16),
    (&[89, 101, 110, 120, 121], 1536, 24),
];

impl Residency {
    /// Nothing is known for AMD.
    pub fn of(target: Target) -> Option<Self> {
        let sm = target.sm()?;
        let &(_, threads, blocks) = RESIDENCIES.iter().find(|row| row.0.contains(&sm))?;
        Some(Self { threads, blocks })
    }
}
