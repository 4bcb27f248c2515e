//! A table that threads fill and read without locks, and whose entries never move.

use std::sync::OnceLock;

const FIRST_CHUNK: usize = 32;

/// Each chunk is twice as large as the one before it, and is allocated on first use.
pub(crate) struct Slots<T>([OnceLock<Box<[OnceLock<T>]>>; 27]);

impl<T> Slots<T> {
    pub const fn new() -> Self {
        Slots([const { OnceLock::new() }; 27])
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        let (chunk, offset) = chunk_and_offset(index);
        self.0[chunk].get()?[offset].get()
    }

    pub fn clear(&mut self, index: usize) {
        let (chunk, offset) = chunk_and_offset(index);
        if let Some(slots) = self.0[chunk].get_mut() {
            slots[offset].take();
        }
    }

    pub fn get_or_init(&self, index: usize, make: impl FnOnce() -> T) -> &T {
        let (chunk, offset) = chunk_and_offset(index);
        let empty = || (0..FIRST_CHUNK << chunk).map(|_| OnceLock::new()).collect();
        self.0[chunk].get_or_init(empty)[offset].get_or_init(make)
    }
}

fn chunk_and_offset(index: usize) -> (usize, usize) {
    let position = index + FIRST_CHUNK;
    let chunk = (position / FIRST_CHUNK).ilog2() as usize;
    (chunk, position - (FIRST_CHUNK << chunk))
}
