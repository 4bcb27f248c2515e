//! Finds the bytes behind an address, or the fault.

use super::Cluster;
use super::thread::Thread;
use crate::code::{Address, Atomic};
use crate::error::{Result, fail};
use crate::memory::{self, SHARED_SPAN, Space};

impl Thread<'_> {
    pub fn is_in_space(&self, space: Space, generic: u64) -> bool {
        match space {
            Space::Shared => {
                generic.wrapping_sub(space.window() + self.shared_base()) < SHARED_SPAN
            }
            _ => Space::of_generic(generic) == space,
        }
    }
}

impl Cluster<'_, '_> {
    /// The space that an operand points into, and its generic address.
    pub(super) fn locate(
        &self,
        thread: &Thread,
        operand: &Address,
        align: usize,
    ) -> Result<(Space, u64)> {
        let address = self.read(thread, operand.base).wrapping_add(operand.offset);
        // Narrow addresses wrap, so that an offset can make up for a base below zero.
        let address = if operand.is_narrow {
            address & u64::from(u32::MAX)
        } else {
            address
        };
        let generic = address.wrapping_add(operand.space.window());
        let actual = Space::of_generic(generic);
        let fits = match (operand.space, actual) {
            (Space::Generic, _) | (Space::Param, Space::Local) => true,
            (Space::Global, _) => address >= Space::Global.base() || address < Space::Shared.base(),
            (space, _) => thread.is_in_space(space, generic),
        };
        if !fits {
            fail!(
                WrongSpace,
                "{address:#x} is not an address in {:?}",
                operand.space
            );
        }
        if address & (align as u64 - 1) != 0 {
            fail!(Misaligned, "{align} bytes at {address:#x}");
        }
        Ok((actual, generic))
    }

    pub(super) fn bytes<'a>(
        &'a mut self,
        thread: &'a mut Thread,
        space: Space,
        generic: u64,
        size: usize,
    ) -> Result<&'a mut [u8]> {
        let Some(offset) = generic.checked_sub(space.window() + space.base()) else {
            fail!(OutOfBounds, "{generic:#x} points nowhere");
        };
        let found = match space {
            Space::Global | Space::Generic => self.machine.global.get(offset, size),
            Space::Const => self.machine.constant.get(offset, size),
            Space::Param => self.arguments.get(offset, size),
            Space::Local => thread.local.get(offset, size),
            Space::Shared | Space::Cluster => {
                match self.blocks.get_mut((offset / SHARED_SPAN) as usize) {
                    Some(block) if block.live > 0 => block.shared.get(offset % SHARED_SPAN, size),
                    _ => fail!(
                        OutOfBounds,
                        "the shared memory of a block that is not running"
                    ),
                }
            }
        };
        found.map_err(|error| error.at(format!("in {space:?}")))
    }

    pub(super) fn access<'a>(
        &'a mut self,
        thread: &'a mut Thread,
        operand: &Address,
        size: usize,
        writes: bool,
    ) -> Result<&'a mut [u8]> {
        let (space, generic) = self.locate(thread, operand, size)?;
        if writes && matches!(space, Space::Const | Space::Param) {
            fail!(WrongSpace, "a write to {space:?}, which is read-only");
        }
        self.bytes(thread, space, generic, size)
    }

    pub(super) fn atomic(&mut self, thread: &mut Thread, atomic: &Atomic) -> Result<()> {
        let operands: Vec<_> = atomic
            .operands
            .iter()
            .map(|&value| self.read(thread, value))
            .collect();
        let (element, size) = (atomic.ty.bytes(), atomic.ty.bytes() * atomic.count);
        let bytes = match self.locate(thread, &atomic.address, size)? {
            (space @ (Space::Global | Space::Cluster), generic) => {
                self.bytes(thread, space, generic, size)?
            }
            (space, _) => fail!(WrongSpace, "an atomic operation on {space:?}"),
        };
        let mut elements: Vec<_> = bytes.chunks(element).map(memory::load).collect();
        let results = (atomic.update)(&mut elements, &operands);
        for (bytes, value) in bytes.chunks_mut(element).zip(elements) {
            memory::store(bytes, value);
        }
        for (register, value) in atomic.results.iter().zip(results) {
            thread.write(*register, value);
        }
        Ok(())
    }
}
