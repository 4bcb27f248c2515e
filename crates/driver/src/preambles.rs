//! The analyses of headers that units open with, which all threads of a session share.
//!
//! A preamble is made when a class turns out to start as two earlier ones did. So a unit that has
//! nothing in common with others pays only for one pass over its tokens.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use self_cell::{MutBorrow, self_cell};
use warplens_preprocess::Preprocessed;
use warplens_sema::{Bump, Cut, Preamble};

use crate::memory::{self, Claim};
use crate::project::Build;
use crate::stages;
use crate::workers::lock;

/// Fewer tokens are analysed as quickly as an analysis is copied.
const TOKENS_WORTH_SHARING: usize = 2_000;
const MOST_KEPT: usize = 12;
/// Once the newer preambles hold this many tokens, the older ones are dropped.
const MOST_KEPT_TOKENS: usize = 3_000_000;
const MOST_SEEN: usize = 100_000;

#[derive(Default)]
pub(crate) struct Preambles {
    /// The one that was last used comes first.
    made: Mutex<Vec<Arc<Shared>>>,
    /// How many classes have had each start.
    seen: Mutex<FxHashMap<Start, usize>>,
}

/// A digest of the headers and the dialect, and the tokens up to a cut.
type Start = (u64, Cut);

struct Source {
    arena: MutBorrow<Bump>,
    class: Preprocessed,
    /// Those of the whole class, which it keeps alive.
    held_tokens: usize,
    start: Start,
    build: Build,
    claim: Claim,
}

/// One that cannot be used is kept too, so that it is not tried again.
type IfUsable<'a> = Option<Preamble<'a>>;

self_cell!(
    pub(crate) struct Shared {
        owner: Source,
        #[covariant]
        dependent: IfUsable,
    }
);

impl Preambles {
    /// The longest that a class starts with.
    pub fn find(&self, class: &Preprocessed, build: &Build) -> Option<Arc<Shared>> {
        let setting = (
            class.header_set(),
            class.is_host_pass,
            stages::dialect(build),
        );
        let setting = FxBuildHasher.hash_one(setting);
        let mut cuts = warplens_sema::cuts(class.tokens());
        cuts.retain(|cut| cut.length >= TOKENS_WORTH_SHARING);
        let starts = FxHashSet::from_iter(cuts.into_iter().map(|cut| (setting, cut)));
        let mut fitting = lock(&self.made).clone();
        fitting.retain(|it| starts.contains(&it.borrow_owner().start));
        fitting.sort_by_key(|it| it.length());
        // Making a longer one means analysing the known part once more.
        let least = fitting
            .last()
            .map_or(0, |it| it.length() + it.length() / 32);
        if let Some(start) = self.longest_common(starts).filter(|it| it.1.length > least) {
            let new = Shared::make(class, start, build);
            self.note_used(&new);
            fitting.push(new);
        }
        let longest = fitting.into_iter().rfind(|it| it.preamble().is_some());
        longest.inspect(|it| self.note_used(it))
    }

    /// Counts the starts, and gives the longest that is common. Neighbours often share more than that,
    /// but a preamble that serves once costs more than it saves.
    fn longest_common(&self, starts: FxHashSet<Start>) -> Option<Start> {
        let mut seen = lock(&self.seen);
        if seen.len() > MOST_SEEN {
            seen.clear();
        }
        let common = starts.into_iter().filter(|&start| {
            let count = seen.entry(start).or_default();
            *count += 1;
            *count > 2
        });
        common.max_by_key(|start| start.1.length)
    }

    fn note_used(&self, shared: &Arc<Shared>) {
        let mut made = lock(&self.made);
        made.retain(|it| it.borrow_owner().start != shared.borrow_owner().start);
        made.insert(0, Arc::clone(shared));
        made.truncate(MOST_KEPT);
        let mut tokens = 0;
        made.retain(|it| {
            let has_room = tokens < MOST_KEPT_TOKENS;
            tokens += it.borrow_owner().held_tokens;
            has_room
        });
    }
}

impl Shared {
    fn make(class: &Preprocessed, start: Start, build: &Build) -> Arc<Self> {
        let source = Source {
            arena: MutBorrow::new(Bump::new()),
            class: class.truncated(start.1.length),
            held_tokens: class.tokens().len(),
            start,
            build: build.clone(),
            claim: Claim::new(),
        };
        Arc::new(Self::new(source, |it| {
            let options = stages::analysis_options(&it.build, &it.claim);
            let preamble = Preamble::new(it.arena.borrow_mut(), &it.class, options);
            let is_small = memory::can_spare(it.claim.release(), MOST_KEPT);
            preamble.filter(|_| is_small)
        }))
    }

    fn length(&self) -> usize {
        self.borrow_owner().start.1.length
    }

    pub fn preamble(&self) -> Option<&Preamble<'_>> {
        self.borrow_dependent().as_ref()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{Project, ProjectOptions, Session};

    #[test]
    fn a_third_unit_with_the_same_header_continues_its_analysis() {
        let (mut session, project) = (
            Session::default(),
            Project::new(ProjectOptions::default()).unwrap(),
        );
        let header = (0..TOKENS_WORTH_SHARING).map(|it| format!("int a{it};"));
        session.set_text(Path::new("common.h"), header.collect());
        let mut is_resumed = |name: &str, text: &str| {
            session.set_text(Path::new(name), format!("#include \"common.h\"\n{text}"));
            let unit = project.unit(Path::new(name)).unwrap();
            let (build, arena, claim) = (&unit.builds[0], Bump::new(), Claim::new());
            let class = session
                .preprocess(&unit, build)
                .unwrap()
                .classes()
                .next()
                .unwrap();
            let shared = session.preambles.find(&class, build);
            let options = stages::analysis_options(build, &claim);
            let preamble = shared.as_deref().and_then(Shared::preamble);
            preamble.is_some_and(|it| it.resume(&arena, &class, options).is_some())
        };
        assert!(!is_resumed("first.cu", "__global__ void first() {}"));
        assert!(!is_resumed("second.cu", "__global__ void second() {}"));
        assert!(is_resumed("third.cu", "__global__ void third() {}"));
    }
}
