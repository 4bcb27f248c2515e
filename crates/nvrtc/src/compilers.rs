//! The compilers that threads share, and the renewal that keeps a long-lived process small.
//!
//! A compiler keeps every header that it has lexed, and the symbol table every name. So after some
//! amount of source, all of that is dropped, and the headers that are still in use are lexed again.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

use warplens_driver::rtc::{Compiler, Program, Refusal, Translation};
use warplens_preprocess::Symbol;

use crate::installed::Installed;

/// Bytes of source between renewals. Lexing CCCL again costs about as much as one program.
const LIFETIME: usize = if cfg!(test) { 1 << 17 } else { 1 << 23 };

/// What a program counts for beside its text: its options, and headers that only it reads.
const PROGRAM_BYTES: usize = 1 << 14;

/// Those that are idle. Whoever holds a symbol holds the outer lock for reading.
static COMPILERS: RwLock<Mutex<Vec<Compiler>>> = RwLock::new(Mutex::new(Vec::new()));
static AGE: AtomicUsize = AtomicUsize::new(0);

pub fn compile(program: &Program, options: &[String]) -> Result<Translation, Refusal> {
    if AGE.load(Ordering::Relaxed) >= LIFETIME {
        renew();
    }
    let headers = program.headers.iter().map(|(_, text)| text.len());
    // Headers mostly stay the same from one program to the next, and are then kept once.
    let bytes = PROGRAM_BYTES + program.source.len() + headers.sum::<usize>() / 16;
    AGE.fetch_add(bytes, Ordering::Relaxed);
    let compilers = COMPILERS.read().unwrap_or_else(PoisonError::into_inner);
    let idle = || compilers.lock().unwrap_or_else(PoisonError::into_inner);
    let mut compiler = idle().pop().unwrap_or_default();
    let result = compiler.compile(program, options, Installed::get().toolkit);
    idle().push(compiler);
    result
}

fn renew() {
    let mut compilers = COMPILERS.write().unwrap_or_else(PoisonError::into_inner);
    if AGE.swap(0, Ordering::Relaxed) >= LIFETIME {
        *compilers = Mutex::default();
        // SAFETY: in this library only compilers have symbols. None is at work, and all are dropped.
        unsafe { Symbol::free_unpinned() };
    }
}
