//! What preprocessing a stretch of a header gave, kept with the file for the next unit.

use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use smallvec::SmallVec;

use crate::directive::Place;
use crate::unit::For;
use crate::{Span, Symbol, TargetSet, Token};

/// How many outcomes of one stretch are kept. A new one drives out the oldest.
const MOST_OUTCOMES: usize = 8;

/// Mostly one item, which then costs no further miss of the processor's cache.
type Few<T> = SmallVec<[For<T>; 1]>;

/// A run of steps within one file, which read and changed nothing but macros.
pub(crate) struct Passage {
    /// Where it opens, for the error of a unit that it takes past a limit.
    pub span: Span,
    pub start: Few<Place>,
    /// A digest of the options and the missing headers that a step may have asked about.
    pub setting: u64,
    /// The file's path, if `__FILE__` was used.
    pub path: Option<Arc<Path>>,
    pub reads: Reads,
    /// The name and the index of each `#define` and `#undef`.
    pub definitions: Box<[For<(Symbol, u32)>]>,
    pub tokens: Box<[Token]>,
    /// The lengths of the runs of `tokens`.
    pub segments: Few<usize>,
    pub work: usize,
    pub end: Few<Place>,
}

/// The names that were looked up, and what each meant the first time.
#[derive(Default, Clone)]
pub(crate) struct Reads {
    /// No built-in header has a macro of these names, and the unit had none.
    pub plain: Vec<Symbol>,
    /// Each with the digest of its definitions.
    pub macros: Vec<(Symbol, u64)>,
}

/// The passages of one file, in the order of the tokens that they start at, and then the newest first.
#[derive(Default)]
pub(crate) struct Passages(RwLock<Vec<(usize, Arc<Passage>)>>);

impl Passages {
    pub fn find(
        &self,
        token: usize,
        mut fits: impl FnMut(&Passage) -> bool,
    ) -> Option<Arc<Passage>> {
        let all = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let later = &all[all.partition_point(|it| it.0 < token)..];
        let mut here = later.iter().take_while(|it| it.0 == token);
        here.find(|it| fits(&it.1)).map(|it| Arc::clone(&it.1))
    }

    pub fn add(&self, token: usize, passage: Passage) {
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let first = all.partition_point(|it| it.0 < token);
        all.insert(first, (token, Arc::new(passage)));
        if all
            .get(first + MOST_OUTCOMES)
            .is_some_and(|it| it.0 == token)
        {
            all.remove(first + MOST_OUTCOMES);
        }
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
