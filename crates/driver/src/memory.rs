//! One budget of memory for all the analyses of a process.
//!
//! Each analysis claims memory as it grows. Once they hold half the budget together, all wait but the
//! one that has claimed longest. If that one outgrows the whole budget, its unit is refused.

use std::collections::VecDeque;
use std::fs;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

/// Claims grow by this much, and a smaller analysis makes none.
const STEP: usize = 32 << 20;
/// What a thread takes of the address space before it works: its stack, and a heap of the C library.
const THREAD_BYTES: usize = warplens_sema::STACK_BYTES + (128 << 20);

static LIMITS: LazyLock<Limits> = LazyLock::new(Limits::of_process);
static BUDGET: LazyLock<Budget> = LazyLock::new(|| Budget::new(LIMITS.for_analyses()));

struct Limits {
    /// Of the machine or the container.
    resident: usize,
    address_space: usize,
}

impl Limits {
    fn of_process() -> Limits {
        let number = |path: &str, label: &str| {
            let text = fs::read_to_string(path).ok()?;
            let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
            rest.split_whitespace().next()?.parse::<usize>().ok()
        };
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let group = groups.lines().find_map(|line| line.strip_prefix("0::"));
        let parents = std::path::Path::new(group.unwrap_or("/")).ancestors();
        let of_groups = parents
            .map(|it| format!("/sys/fs/cgroup{}/memory.max", it.display()))
            .chain(["/sys/fs/cgroup/memory/memory.limit_in_bytes".into()])
            .filter_map(|path| number(&path, ""));
        let of_machine = number("/proc/meminfo", "MemTotal:").map(|kibibytes| kibibytes << 10);
        Limits {
            resident: of_groups.chain(of_machine).min().unwrap_or(usize::MAX),
            address_space: number("/proc/self/limits", "Max address space").unwrap_or(usize::MAX),
        }
    }

    fn threads(&self) -> usize {
        (self.address_space / 2 / THREAD_BYTES).max(1)
    }

    /// A quarter is left for source files and tokens.
    fn for_analyses(&self) -> usize {
        let unreserved = (self.address_space).saturating_sub(self.threads() * THREAD_BYTES);
        (self.resident.min(unreserved) / 4 * 3).max(STEP)
    }
}

/// How many threads leave half of the address space to their work.
pub(crate) fn most_threads() -> usize {
    LIMITS.threads()
}

/// Returns what has been freed to the system, which the C library would otherwise keep.
pub fn give_back() {
    // SAFETY: it only reads and changes the allocator's own lists, under their locks.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

struct Budget {
    bytes: usize,
    /// The number and the bytes of each claim, the oldest first.
    claims: Mutex<VecDeque<(u64, usize)>>,
    released: Condvar,
}

impl Budget {
    fn new(bytes: usize) -> Budget {
        Budget {
            bytes,
            claims: Mutex::default(),
            released: Condvar::new(),
        }
    }

    fn claims(&self) -> MutexGuard<'_, VecDeque<(u64, usize)>> {
        self.claims.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// False if the budget can never hold it.
    fn raise(&self, claim: u64, bytes: usize) -> bool {
        let mut claims = self.claims();
        if claims.iter().all(|it| it.0 != claim) {
            claims.push_back((claim, 0));
        }
        loop {
            let others = claims.iter().filter(|it| it.0 != claim);
            let total = bytes + others.map(|it| it.1).sum::<usize>();
            if claims[0].0 == claim || total <= self.bytes / 2 {
                (claims.iter_mut().filter(|it| it.0 == claim)).for_each(|it| it.1 = bytes);
                return total <= self.bytes;
            }
            claims = (self.released.wait(claims)).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn release(&self, claim: u64) {
        self.claims().retain(|it| it.0 != claim);
        self.released.notify_all();
    }
}

/// The memory of an analysis. A thread must release one claim before another grows, or it would wait
/// for itself.
pub(crate) struct Claim {
    number: u64,
    bytes: AtomicUsize,
}

impl Claim {
    pub fn new() -> Claim {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Claim {
            number: COUNT.fetch_add(1, Ordering::Relaxed),
            bytes: AtomicUsize::new(0),
        }
    }

    /// Ends the claim until the analysis grows again, and says how large it was.
    pub fn release(&self) -> usize {
        let bytes = self.bytes.swap(0, Ordering::Relaxed);
        if bytes > 0 {
            BUDGET.release(self.number);
        }
        bytes
    }
}

/// Whether so many analyses of this size may be kept for later, when no claim covers them.
pub(crate) fn can_spare(bytes: usize, count: usize) -> bool {
    bytes == 0 || bytes <= BUDGET.bytes / 8 / count
}

impl warplens_sema::Room for Claim {
    fn allows(&self, bytes: usize) -> bool {
        // Lists that double, and the allocator's own waste, come on top of what sema counts.
        let bytes = bytes / 2 * 3;
        if bytes <= self.bytes.load(Ordering::Relaxed).max(STEP) {
            return true;
        }
        let bytes = bytes.next_multiple_of(STEP);
        self.bytes.store(bytes, Ordering::Relaxed);
        BUDGET.raise(self.number, bytes)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.release();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heavy_claims_take_turns_and_the_oldest_may_be_refused() {
        let budget = Budget::new(100);
        assert!(budget.raise(0, 20) && budget.raise(1, 30) && budget.raise(0, 70));
        assert!(!budget.raise(0, 71));
        std::thread::scope(|scope| {
            let second = scope.spawn(|| (budget.raise(1, 100), budget.claims().len()));
            budget.release(0);
            assert_eq!(second.join().unwrap(), (true, 1));
        });
    }
}
