//! State spaces and their addresses.
//!
//! No two spaces share an address, so using one in the wrong space is caught. Shared, local,
//! constant and parameter addresses fit 32 bits, and become generic by adding one window base.
//! Global addresses are generic as they are.

use std::ops::Range;

use crate::error::{Result, fail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Generic,
    Global,
    /// The shared memory of the thread's own block.
    Shared,
    /// The shared memory of any block in the cluster.
    Cluster,
    Local,
    Const,
    Param,
}

/// Each block of a cluster has this many shared addresses, after those of the ranks before it.
pub const SHARED_SPAN: u64 = 1 << 24;
const WINDOW: u64 = 0x5a00 << 32;

impl Space {
    pub fn named(name: &str) -> Option<Space> {
        Some(match name {
            "global" => Space::Global,
            "shared" | "shared::cta" => Space::Shared,
            "shared::cluster" => Space::Cluster,
            "local" => Space::Local,
            "const" => Space::Const,
            "param" | "param::entry" | "param::func" => Space::Param,
            _ => return None,
        })
    }

    /// The lowest address of the space.
    pub fn base(self) -> u64 {
        match self {
            Space::Generic => 0,
            Space::Shared | Space::Cluster => SHARED_SPAN,
            Space::Local => 0x4000_0000,
            Space::Const => 0x6000_0000,
            Space::Param => 0x7000_0000,
            Space::Global => 0x7f00 << 32,
        }
    }

    /// What converts an address of this space to a generic one.
    pub fn window(self) -> u64 {
        match self {
            Space::Generic | Space::Global => 0,
            _ => WINDOW,
        }
    }

    /// The space that a generic address lies in. All shared memory counts as `Cluster`.
    pub fn of_generic(address: u64) -> Space {
        let windowed = [Space::Param, Space::Const, Space::Local, Space::Cluster];
        let inside = |space: &Space| (WINDOW + space.base()..WINDOW + (1 << 31)).contains(&address);
        windowed.into_iter().find(inside).unwrap_or(Space::Global)
    }
}

/// The variables of one space, with guard gaps between them.
#[derive(Clone, Debug, Default)]
pub struct Arena {
    bytes: Vec<u8>,
    /// The live variables, in order of their offsets.
    variables: Vec<Range<u64>>,
}

impl Arena {
    /// Adds a variable that has no more than the given alignment, and returns its offset.
    pub fn add(&mut self, size: u64, align: u64, fill: u8) -> u64 {
        const GAP: u64 = 16;
        let start = (self.len() + GAP).next_multiple_of(2 * align) + align;
        self.bytes.resize((start + size) as usize, fill);
        self.variables.push(start..start + size);
        start
    }

    /// Adds the variables of `layout`, whose widest alignment is `align`, and returns their base.
    pub fn push(&mut self, layout: &Arena, align: u64, fill: u8) -> u64 {
        let base = self.len().next_multiple_of(2 * align);
        self.bytes.resize((base + layout.len()) as usize, fill);
        let moved = layout
            .variables
            .iter()
            .map(|v| base + v.start..base + v.end);
        self.variables.extend(moved);
        base
    }

    /// Drops everything that was added since the arena had this length.
    pub fn truncate(&mut self, len: u64) {
        self.bytes.truncate(len as usize);
        let live = self.variables.partition_point(|v| v.start <= len);
        self.variables.truncate(live);
    }

    pub fn len(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn holding(&self, offset: u64) -> Option<usize> {
        let after = self.variables.partition_point(|v| v.start <= offset);
        after.checked_sub(1)
    }

    /// The bytes of the variable that starts at `offset`.
    pub fn variable(&self, offset: u64) -> Option<&[u8]> {
        let variable = &self.variables[self.holding(offset)?];
        (variable.start == offset).then(|| &self.bytes[offset as usize..variable.end as usize])
    }

    /// Ends the life of the variable that starts at `offset`, if there is one.
    pub fn free(&mut self, offset: u64) -> Option<()> {
        self.variable(offset)?;
        self.variables.remove(self.holding(offset)?);
        Some(())
    }

    /// `size` bytes, which must lie within one variable.
    pub fn get(&mut self, offset: u64, size: usize) -> Result<&mut [u8]> {
        let Some(variable) = self.holding(offset).map(|index| &self.variables[index]) else {
            fail!(OutOfBounds, "{size} bytes before every variable");
        };
        if offset.saturating_add(size as u64) > variable.end {
            let (into, length) = (offset - variable.start, variable.end - variable.start);
            fail!(
                OutOfBounds,
                "{size} bytes at offset {into} of a variable of {length}"
            );
        }
        Ok(&mut self.bytes[offset as usize..][..size])
    }
}

/// The value of up to eight little-endian bytes.
pub fn load(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .rfold(0, |value, &byte| value << 8 | u64::from(byte))
}

pub fn store(bytes: &mut [u8], value: u64) {
    let size = bytes.len();
    bytes.copy_from_slice(&value.to_le_bytes()[..size]);
}
