//! An allocator for a process that is usually over in a few milliseconds.
//!
//! Such a process spends a fifth of its time on the first touch of each page, and in `malloc`. So its
//! small blocks are cut from one region of huge pages, and are reused through a list for each size and
//! thread. When the region is used up the system's allocator takes over, which bounds the waste.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use warplens_cli::Lifetime;

const HUGE_PAGE: usize = 2 << 20;
/// Only the pages that are touched cost memory.
const REGION_BYTES: usize = if cfg!(test) { 16 << 20 } else { 256 << 20 };
/// How much of the region a thread takes at a time, for its smallest blocks.
const CHUNK_BYTES: usize = 64 << 10;
const LARGEST_BLOCK: usize = 1 << 20;
/// In a long run, each thread would keep every size that its lists have grown through.
const ROOM_FOR_LARGE_BLOCKS: usize = REGION_BYTES / 8;
/// From this size on the system's allocator maps a block on its own. It allows no higher threshold.
const OWN_MAPPING: usize = 32 << 20;
const ALIGNMENT: usize = 16;
/// Up to this size there is a class for each multiple of the alignment, and then four for each doubling.
const FINELY_SIZED: usize = 256;
const CLASSES: usize = size_class(LARGEST_BLOCK).0 + 1;

/// The region's address, or `None` if the system refused it.
static REGION: OnceLock<Option<usize>> = OnceLock::new();
static TAKEN: AtomicUsize = AtomicUsize::new(0);

struct Local {
    /// The first free block of each class. A free block starts with the address of the next.
    free: [Cell<*mut u8>; CLASSES],
    /// The unused end of this thread's chunk, and its length.
    spare: Cell<(*mut u8, usize)>,
}

thread_local! {
    // It has no destructor, so it is there for as long as the thread allocates.
    static LOCAL: Local = const {
        Local {
            free: [const { Cell::new(ptr::null_mut()) }; CLASSES],
            spare: Cell::new((ptr::null_mut(), 0)),
        }
    };
}

/// The class for a size from 1 to `LARGEST_BLOCK`, and the size of its blocks.
const fn size_class(size: usize) -> (usize, usize) {
    if size <= FINELY_SIZED {
        let steps = size.div_ceil(ALIGNMENT);
        return (steps, steps * ALIGNMENT);
    }
    let doublings = ((size - 1).ilog2() - FINELY_SIZED.ilog2()) as usize;
    let step = (FINELY_SIZED / 4) << doublings;
    let steps = ((size - 1) >> step.trailing_zeros()) + 1;
    (
        FINELY_SIZED / ALIGNMENT + 4 * doublings + steps - 4,
        steps * step,
    )
}

pub fn suit(lifetime: Lifetime) {
    match lifetime {
        Lifetime::OneJob => keep_freed_pages(),
        // What a thread has freed in the region is lost when that thread ends.
        Lifetime::Server => TAKEN.store(REGION_BYTES, Ordering::Relaxed),
    }
}

/// Each pass over a large function frees tables that the next would have the system clear again.
fn keep_freed_pages() {
    // SAFETY: these set two numbers of the system's allocator.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, OWN_MAPPING as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 512 << 20);
    }
}

/// A large table that doubles within the heap leaves a hole of touched pages behind. With a mapping of
/// its own it grows in place, and its unused end costs only addresses.
fn room_to_grow(size: usize) -> usize {
    let has_addresses_to_spare = matches!(REGION.get(), Some(Some(_)));
    match size >= 2 * HUGE_PAGE && has_addresses_to_spare {
        true => size.max(OWN_MAPPING),
        false => size,
    }
}

fn is_in_region(block: *mut u8) -> bool {
    matches!(REGION.get(), Some(&Some(start)) if block.addr().wrapping_sub(start) < REGION_BYTES)
}

fn map_region() -> Option<usize> {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: it writes only to `limit`.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
    // Under a cap on addresses, the stack needs them more.
    if limit.rlim_cur != libc::RLIM_INFINITY {
        return None;
    }
    let bytes = REGION_BYTES + HUGE_PAGE;
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: the system chooses the place, so nothing else is mapped there.
    let start = unsafe { libc::mmap(ptr::null_mut(), bytes, access, kind, -1, 0) };
    (start != libc::MAP_FAILED).then(|| {
        with_huge_pages(start.cast(), bytes)
            .expose_provenance()
            .next_multiple_of(HUGE_PAGE)
    })
}

/// Asks for huge pages for a block that is large enough, which the system may refuse.
fn with_huge_pages(block: *mut u8, bytes: usize) -> *mut u8 {
    if bytes >= 2 * HUGE_PAGE && !block.is_null() {
        // Advice on a part of a mapping would split it, and `realloc` could then only copy it.
        // SAFETY: this reads a constant of the system.
        let before = block.addr() % unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        // SAFETY: the advice changes no content.
        unsafe {
            libc::madvise(
                block.wrapping_sub(before).cast(),
                before + bytes,
                libc::MADV_HUGEPAGE,
            )
        };
    }
    block
}

#[cold]
fn take_from_region(bytes: usize) -> Option<*mut u8> {
    let room = if bytes > CHUNK_BYTES {
        ROOM_FOR_LARGE_BLOCKS
    } else {
        REGION_BYTES
    };
    let advance = |taken| Some(taken + bytes).filter(|&end| end <= room);
    let offset = TAKEN
        .fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance)
        .ok()?;
    Some(ptr::with_exposed_provenance_mut(
        (*REGION.get_or_init(map_region))? + offset,
    ))
}

impl Local {
    fn block(&self, size: usize) -> Option<*mut u8> {
        let (class, bytes) = size_class(size);
        if let Some(free) = self.take_free(class) {
            return Some(free);
        }
        let (block, length) = match self.spare.get() {
            spare if spare.1 >= bytes => spare,
            _ if bytes > CHUNK_BYTES / 8 => return take_from_region(bytes),
            _ => self.next_chunk()?,
        };
        self.spare.set((block.wrapping_add(bytes), length - bytes));
        Some(block)
    }

    fn take_free(&self, class: usize) -> Option<*mut u8> {
        let free = self.free[class].get();
        // SAFETY: `dealloc` wrote the link, and nobody has owned the block since.
        (!free.is_null())
            .then(|| self.free[class].replace(unsafe { free.cast::<*mut u8>().read() }))
    }

    /// Once large blocks come from the system, those that the region has got back are cut up.
    #[cold]
    fn next_chunk(&self) -> Option<(*mut u8, usize)> {
        let next_size = |&bytes: &usize| (bytes < LARGEST_BLOCK).then(|| size_class(bytes + 1).1);
        let is_late = TAKEN.load(Ordering::Relaxed) > ROOM_FOR_LARGE_BLOCKS;
        let mut large_sizes =
            std::iter::successors(is_late.then_some(CHUNK_BYTES), next_size).skip(1);
        large_sizes
            .find_map(|bytes| Some((self.take_free(size_class(bytes).0)?, bytes)))
            .or_else(|| Some((take_from_region(CHUNK_BYTES)?, CHUNK_BYTES)))
    }
}

pub struct QuickStart;

// SAFETY: a block of the region has the size of its class, which is a multiple of the alignment, and is
// either owned or on one free list. All other blocks are the system's, and go back to it.
unsafe impl GlobalAlloc for QuickStart {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() <= LARGEST_BLOCK
            && layout.align() <= ALIGNMENT
            && let Some(block) = LOCAL.with(|local| local.block(layout.size()))
        {
            return block;
        }
        with_huge_pages(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // The system need not touch fresh pages.
        if layout.size() > LARGEST_BLOCK {
            return with_huge_pages(unsafe { System.alloc_zeroed(layout) }, layout.size());
        }
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() {
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !is_in_region(block) {
            return unsafe { System.dealloc(block, layout) };
        }
        let next = LOCAL.with(|local| local.free[size_class(layout.size()).0].replace(block));
        unsafe { block.cast::<*mut u8>().write(next) };
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !is_in_region(block) {
            let size = room_to_grow(size);
            return with_huge_pages(unsafe { System.realloc(block, layout, size) }, size);
        }
        if size <= LARGEST_BLOCK && size_class(size) == size_class(layout.size()) {
            return block;
        }
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_has_the_smallest_class_that_holds_it() {
        let mut previous = (0, 0);
        for size in 1..=LARGEST_BLOCK {
            let (class, bytes) = size_class(size);
            assert!(bytes >= size && bytes % ALIGNMENT == 0 && class < CLASSES);
            match size > previous.1 {
                true => assert_eq!(class, previous.0 + 1),
                false => assert_eq!((class, bytes), previous),
            }
            previous = (class, bytes);
        }
    }

    /// The test program allocates through `QuickStart` too.
    #[test]
    fn blocks_keep_their_content_across_threads_and_past_the_region() {
        let shared = std::sync::Mutex::new(vec![Vec::<u8>::new(); 600]);
        let churn = |seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            for _ in 0..3000 {
                let mut block = std::mem::take(&mut shared.lock().unwrap()[rng.usize(..600)]);
                assert!(block.is_empty() || block[1..] == block[..block.len() - 1]);
                let most = 1 << rng.u32(..22);
                let fill = block.first().copied().unwrap_or(rng.u8(..));
                block.resize(rng.usize(..most), fill);
                block.shrink_to_fit();
                assert!(vec![0u8; block.len() % 999].iter().all(|&byte| byte == 0));
                shared.lock().unwrap()[rng.usize(..600)] = block;
            }
        };
        std::thread::scope(|scope| (0..3).for_each(|seed| _ = scope.spawn(move || churn(seed))));
        assert!(TAKEN.load(Ordering::Relaxed) > ROOM_FOR_LARGE_BLOCKS);
    }
}
