//! The process-wide string interner.
//!
//! Readers never lock. The hash table grows by publishing a larger copy; a reader that misses in
//! a stale copy takes the writers' lock and looks again. Interned text stays until
//! [`Symbol::free_unpinned`], which only a long-lived process needs.

use std::fmt;
use std::hash::Hasher;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHasher;

use crate::slots::Slots;
use crate::sym::WELL_KNOWN;

/// An interned string: a name, a punctuator or the spelling of a literal.
///
/// The order of symbols depends on which thread met them first, so output must be sorted by text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub(crate) u32);

impl Symbol {
    pub fn new(text: &str) -> Symbol {
        let hash = hash_text(text);
        TABLES[NEWEST_TABLE.load(Ordering::Acquire)]
            .get()
            .and_then(|table| table.find(hash, text))
            .unwrap_or_else(|| insert(hash, text))
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        if let Some(text) = WELL_KNOWN.get(self.index()) {
            return text;
        }
        self.entry().text()
    }

    fn entry(self) -> &'static Entry {
        (ENTRIES.get(self.index() - WELL_KNOWN.len()))
            .expect("a symbol's text is stored before the symbol is handed out")
    }

    /// Makes it outlive [`Symbol::free_unpinned`], as one in a `static` must.
    pub fn pin(self) {
        if !self.is_well_known() {
            self.entry().is_pinned.store(true, Ordering::Relaxed);
        }
    }

    /// Frees every symbol that is not pinned, for its number and its room to be used again.
    ///
    /// # Safety
    /// No other thread may use symbols meanwhile. Afterwards nothing may use a symbol that was not
    /// pinned, or any text that [`Symbol::as_str`] gave before.
    pub unsafe fn free_unpinned() {
        let mut writer = WRITER.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(table) = TABLES[NEWEST_TABLE.load(Ordering::Acquire)].get() else {
            return;
        };
        table.reset();
        // Pinned texts are copied out of these.
        let _old_blocks = std::mem::take(&mut writer.blocks);
        writer.free.clear();
        for index in (WELL_KNOWN.len()..writer.count).rev() {
            let entry = Symbol(index as u32).entry();
            if entry.is_pinned.load(Ordering::Relaxed) {
                table.place(slot(hash_text(entry.text()), index));
                entry.set(writer.keep(entry.text()));
            } else {
                entry.set("");
                writer.free.push(index);
            }
        }
    }

    /// Whether it is a keyword, a punctuator or another constant of [`crate::sym`].
    #[inline]
    pub const fn is_well_known(self) -> bool {
        self.index() < WELL_KNOWN.len()
    }

    /// A bound on the indices of all symbols so far.
    pub fn count() -> usize {
        WRITER.lock().unwrap_or_else(PoisonError::into_inner).count
    }

    /// A small dense number, for side tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

const FIRST_TABLE_SLOTS: usize = 2048;
const BLOCK_BYTES: usize = 16 * 1024;

/// Each table is twice as large as the one before it.
static TABLES: [OnceLock<Table>; 24] = [const { OnceLock::new() }; 24];
static ENTRIES: Slots<Entry> = Slots::new();
static NEWEST_TABLE: AtomicUsize = AtomicUsize::new(0);
static WRITER: Mutex<Writer> = Mutex::new(Writer {
    count: WELL_KNOWN.len(),
    free: Vec::new(),
    blocks: Vec::new(),
});

/// The text of a symbol. It is set before the symbol is handed out.
#[derive(Default)]
struct Entry {
    start: AtomicPtr<u8>,
    length: AtomicU32,
    is_pinned: AtomicBool,
}

impl Entry {
    fn set(&self, text: &str) {
        self.start
            .store(text.as_ptr().cast_mut(), Ordering::Relaxed);
        self.length.store(text.len() as u32, Ordering::Relaxed);
    }

    fn text(&self) -> &'static str {
        let start = self.start.load(Ordering::Relaxed);
        let length = self.length.load(Ordering::Relaxed) as usize;
        // SAFETY: these are the parts of a string in a block, which stays as it is while the symbol lives.
        unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(start, length)) }
    }
}

struct Writer {
    count: usize,
    /// Numbers below `count` that no symbol has.
    free: Vec<usize>,
    /// None ever grows past its capacity, so its text never moves.
    blocks: Vec<String>,
}

impl Writer {
    fn keep(&mut self, text: &str) -> &str {
        let has_room = |block: &String| block.capacity() - block.len() >= text.len();
        if !self.blocks.last().is_some_and(has_room) {
            (self.blocks).push(String::with_capacity(text.len().max(BLOCK_BYTES)));
        }
        let block = self.blocks.last_mut().expect("there is one with room");
        let start = block.len();
        block.push_str(text);
        &block[start..]
    }
}

/// Open addressing. A slot holds the hash above the symbol's number plus one, or zero.
struct Table(Box<[AtomicU64]>);

impl Table {
    fn with_slots(count: usize) -> Table {
        Table((0..count).map(|_| AtomicU64::new(0)).collect())
    }

    fn well_known() -> Table {
        let table = Table::with_slots(FIRST_TABLE_SLOTS);
        table.reset();
        table
    }

    /// Leaves only the well-known symbols.
    fn reset(&self) {
        self.0
            .iter()
            .for_each(|slot| slot.store(0, Ordering::Relaxed));
        for (index, text) in WELL_KNOWN.iter().enumerate() {
            self.place(slot(hash_text(text), index));
        }
    }

    fn doubled(&self) -> Table {
        let table = Table::with_slots(self.0.len() * 2);
        let slots = self.0.iter().map(|slot| slot.load(Ordering::Relaxed));
        for slot in slots.filter(|&slot| slot != 0) {
            table.place(slot);
        }
        table
    }

    fn find(&self, hash: u32, text: &str) -> Option<Symbol> {
        let mask = self.0.len() - 1;
        let mut at = hash as usize;
        loop {
            let slot = self.0[at & mask].load(Ordering::Acquire);
            let symbol = Symbol((slot as u32).checked_sub(1)?);
            if (slot >> 32) as u32 == hash && symbol.as_str() == text {
                return Some(symbol);
            }
            at += 1;
        }
    }

    fn place(&self, slot: u64) {
        let mask = self.0.len() - 1;
        let mut at = (slot >> 32) as usize;
        while self.0[at & mask].load(Ordering::Relaxed) != 0 {
            at += 1;
        }
        self.0[at & mask].store(slot, Ordering::Release);
    }
}

#[cold]
fn insert(hash: u32, text: &str) -> Symbol {
    let mut writer = WRITER.lock().unwrap_or_else(PoisonError::into_inner);
    let newest = NEWEST_TABLE.load(Ordering::Acquire);
    let table = TABLES[newest].get_or_init(Table::well_known);
    if let Some(symbol) = table.find(hash, text) {
        return symbol;
    }
    let index = writer.free.pop().unwrap_or(writer.count);
    writer.count = writer.count.max(index + 1);
    (ENTRIES.get_or_init(index - WELL_KNOWN.len(), Entry::default)).set(writer.keep(text));
    table.place(slot(hash, index));
    if writer.count * 2 > table.0.len() {
        TABLES[newest + 1].get_or_init(|| table.doubled());
        NEWEST_TABLE.store(newest + 1, Ordering::Release);
    }
    Symbol(index as u32)
}

fn slot(hash: u32, index: usize) -> u64 {
    u64::from(hash) << 32 | (index as u64 + 1)
}

fn hash_text(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn well_known_symbols_are_distinct() {
        for (index, text) in WELL_KNOWN.iter().enumerate() {
            assert_eq!(Symbol::new(text).index(), index, "`{text}` is listed twice");
        }
    }

    #[test]
    fn threads_agree_while_the_table_grows() {
        let intern_all = || Vec::from_iter((0..20_000).map(|n| Symbol::new(&format!("name{n}"))));
        let other = std::thread::spawn(intern_all);
        let symbols = intern_all();
        assert_eq!(symbols, other.join().unwrap());
        assert_eq!(symbols[12_345].as_str(), "name12345");
    }
}
