//! Threads whose stacks hold the deepest nesting that the front end accepts.

use std::any::Any;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use corosensei::stack::DefaultStack;

use crate::Error;

/// Only the pages of the stack that are touched cost memory.
fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(warplens_sema::STACK_BYTES)
}

fn cannot_start(cause: io::Error) -> Error {
    Error::usage(format!("cannot start a thread: {cause}"))
}

/// Changes stacks within this thread, which is much quicker than starting another.
pub(crate) fn on_large_stack<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    let stack = DefaultStack::new(warplens_sema::STACK_BYTES)
        .map_err(|cause| Error::usage(format!("cannot reserve a stack: {cause}")))?;
    Ok(corosensei::on_stack(stack, work))
}

/// Runs `work`, and gives the message of its panic if it has one.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let message = |payload: Box<dyn Any + Send>| match payload.downcast::<String>() {
        Ok(text) => *text,
        Err(other) => other.downcast_ref::<&str>().unwrap_or(&"").to_string(),
    };
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(message)
}

/// A panic under the lock leaves no list here half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads to use: by default one for each core.
pub(crate) fn count(asked: Option<NonZero<usize>>) -> usize {
    let threads = asked.or_else(|| thread::available_parallelism().ok());
    threads.map_or(1, NonZero::get)
}

/// Runs `jobs` and the jobs that they give rise to. Those come first, so that few units are in
/// memory at a time. A thread is started only when a job would otherwise wait, and has `equipment` of
/// its own. `work` must not panic.
pub(crate) fn run_all<Job: Send, Equipment>(
    mut jobs: Vec<Job>,
    most_threads: usize,
    equipment: impl Fn() -> Equipment + Sync,
    work: impl Fn(Job, &mut Equipment) -> Vec<Job> + Sync,
) -> Result<(), Error> {
    if jobs.is_empty() {
        return Ok(());
    }
    jobs.reverse();
    let pool = Pool {
        state: Mutex::new(State {
            jobs,
            started: 1,
            busy: 0,
        }),
        changed: Condvar::new(),
        most_threads,
        equipment: &equipment,
        work: &work,
    };
    thread::scope(|scope| pool.start(scope)).map_err(cannot_start)
}

/// As [`run_all`], from within one of its jobs.
pub(crate) fn run_here<Job, Equipment>(
    mut jobs: Vec<Job>,
    equipment: &mut Equipment,
    work: impl Fn(Job, &mut Equipment) -> Vec<Job>,
) {
    jobs.reverse();
    while let Some(job) = jobs.pop() {
        jobs.extend(work(job, equipment).into_iter().rev());
    }
}

struct Pool<'a, Job, Equipment> {
    state: Mutex<State<Job>>,
    changed: Condvar,
    most_threads: usize,
    equipment: &'a (dyn Fn() -> Equipment + Sync),
    work: &'a (dyn Fn(Job, &mut Equipment) -> Vec<Job> + Sync),
}

struct State<Job> {
    jobs: Vec<Job>,
    started: usize,
    busy: usize,
}

impl<Job: Send, Equipment> Pool<'_, Job, Equipment> {
    fn start<'scope>(&'scope self, scope: &'scope thread::Scope<'scope, '_>) -> io::Result<()> {
        let worker = builder().spawn_scoped(scope, || self.serve(scope));
        worker.map(drop)
    }

    fn serve<'scope>(&'scope self, scope: &'scope thread::Scope<'scope, '_>) {
        let mut equipment = (self.equipment)();
        let mut state = lock(&self.state);
        loop {
            let Some(job) = state.jobs.pop() else {
                if state.busy == 0 {
                    return;
                }
                state = (self.changed.wait(state)).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            state.busy += 1;
            let wants_help = !state.jobs.is_empty() && state.busy == state.started;
            // If the system refuses another thread, the others do its share.
            if wants_help
                && state.started < self.most_threads
                && state.started < crate::memory::most_threads()
                && self.start(scope).is_ok()
            {
                state.started += 1;
            }
            drop(state);
            let more = (self.work)(job, &mut equipment);
            state = lock(&self.state);
            state.jobs.extend(more.into_iter().rev());
            state.busy -= 1;
            self.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn every_job_and_its_offspring_runs_once() {
        for threads in [1, 2, 5] {
            let count = AtomicUsize::new(0);
            let split = |depth: u32, (): &mut ()| {
                count.fetch_add(1, Ordering::Relaxed);
                depth.checked_sub(1).map_or(vec![], |less| vec![less; 2])
            };
            run_all(vec![4, 0], threads, || (), split).unwrap();
            assert_eq!(count.into_inner(), 31 + 1);
        }
    }

    #[test]
    fn a_panic_gives_its_message() {
        let number = 7;
        assert_eq!(catch_panic::<()>(|| panic!("no")), Err("no".into()));
        assert_eq!(catch_panic::<()>(|| panic!("{number}")), Err("7".into()));
    }
}
