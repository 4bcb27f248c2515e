//! What preprocessing a stretch of a header gave, kept with the file for the next unit.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::directive::Place;
use crate::unit::For;
use crate::{Span, Symbol, TargetSet, Token};

/// How many outcomes of one stretch are kept. A new one drives out the oldest.
const MOST_OUTCOMES: usize = 8;

/// A run of steps within one file, which read and changed nothing but macros.
pub(crate) struct Passage {
    /// Where it opens, for the error of a unit that it takes past a limit.
    pub span: Span,
    pub start: Box<[For<Place>]>,
    /// A digest of the options and the missing headers that a step may have asked about.
    pub setting: u64,
    /// The file's path, if `__FILE__` was used.
    pub path: Option<Arc<Path>>,
    pub reads: Reads,
    /// The index of each `#define` and `#undef`.
    pub definitions: Box<[For<usize>]>,
    pub tokens: Box<[Token]>,
    /// The lengths of the runs of `tokens`.
    pub segments: Box<[For<usize>]>,
    pub work: usize,
    pub end: Box<[For<Place>]>,
}

/// The names that were looked up, and what each meant the first time.
#[derive(Default, Clone)]
pub(crate) struct Reads {
    /// No built-in header has a macro of these names, and the unit had none.
    pub plain: Vec<Symbol>,
    /// Each with the digest of its definitions.
    pub macros: Vec<(Symbol, u64)>,
}

/// The passages of one file, by the token that they start at.
#[derive(Default)]
pub(crate) struct Passages(Mutex<FxHashMap<usize, Arc<[Arc<Passage>]>>>);

impl Passages {
    pub fn at(&self, token: usize) -> Option<Arc<[Arc<Passage>]>> {
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(&token).cloned()
    }

    pub fn add(&self, token: usize, passage: Passage) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all.entry(token).or_default();
        let kept = known.iter().take(MOST_OUTCOMES - 1).cloned();
        *known = [Arc::new(passage)].into_iter().chain(kept).collect();
    }
}

impl Passage {
    pub fn runs(&self) -> impl Iterator<Item = (TargetSet, &[Token])> {
        let mut rest = &self.tokens[..];
        self.segments.iter().map(move |&(targets, length)| {
            let run;
            (run, rest) = rest.split_at(length);
            (targets, run)
        })
    }
}
