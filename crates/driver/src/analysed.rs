//! The analysis of a class together with all that it refers to, so that it can be kept and carried over.

use std::sync::Arc;

use self_cell::self_cell;
use warplens_diagnostic::Diagnostic;
use warplens_preprocess::{Moves, Preprocessed, Sources, Span, Unit};
use warplens_sema::{Analysis, Bump, Options};

use crate::memory::Claim;
use crate::preambles::{Preambles, Shared};
use crate::project::Build;
use crate::report::Checked;
use crate::stages;
use crate::workers::catch_panic;

/// One build of one unit, preprocessed.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub sources: &'a Sources,
    /// None if no other unit follows.
    pub preambles: Option<&'a Preambles>,
    pub build: &'a Build,
    pub unit: &'a Unit,
}

pub(crate) struct Analysed {
    cell: Cell,
    /// The edits since it was made.
    pub moves: Moves,
}

// SAFETY: only the references to the arena keep it from being `Send`, and all of them move with it.
unsafe impl Send for Analysed {}

struct Input {
    arena: Bump,
    class: Preprocessed,
    build: Build,
    claim: Claim,
    preamble: Option<Arc<Shared>>,
}

type Analyses<'a> = Vec<Analysis<'a>>;

self_cell!(
    struct Cell {
        owner: Input,
        #[not_covariant]
        dependent: Analyses,
    }
);

impl Analysed {
    /// Gives the findings too.
    pub fn new(
        task: Task,
        class: Preprocessed,
        arena: Bump,
        may_carry_over: bool,
    ) -> (Self, Vec<Checked>) {
        let input = Input {
            preamble: task.preambles.and_then(|it| it.find(&class, task.build)),
            arena,
            class,
            build: task.build.clone(),
            claim: Claim::new(),
        };
        let cell = Cell::new(input, |it| {
            let options = Options {
                may_carry_over,
                ..stages::analysis_options(&it.build, &it.claim)
            };
            let preamble = it.preamble.as_deref().and_then(Shared::preamble);
            match preamble.and_then(|preamble| preamble.resume(&it.arena, &it.class, options)) {
                Some(analysis) => vec![analysis],
                None => warplens_sema::analyze(&it.arena, &it.class, options),
            }
        });
        let checked = cell.with_dependent(|input, analyses| {
            let programs = analyses.iter().map(Analysis::program);
            stages::check(task.sources, &input.class, programs, task.build)
        });
        let moves = Moves::default();
        (Self { cell, moves }, checked)
    }

    /// The findings of another class, if the analysis shows them. Unless `may_fail`, only a class with
    /// none counts: a finding may name another way to its place than a fresh analysis would.
    pub fn carry_over(
        &mut self,
        task: Task,
        class: &Preprocessed,
        may_fail: bool,
    ) -> Option<Vec<Checked>> {
        let moves = &self.moves;
        let marked = (moves.count() > 0).then(|| class.after(moves));
        let marked = marked.as_ref().unwrap_or(class);
        let carry_over = |input: &Input, analyses: &mut Analyses| {
            let [analysis] = &mut analyses[..] else {
                return None;
            };
            let program =
                analysis.carry_over(marked, stages::analysis_options(task.build, &input.claim))?;
            let mut judged = stages::judge(marked, program, task.build);
            for span in judged.findings.spans_mut() {
                *span = moves.today(*span)?;
            }
            let checked = stages::complete(task.sources, class, [judged], task.build);
            let found = &checked.last()?.findings.diagnostics;
            let leftovers = || {
                analysis
                    .possible_leftovers()
                    .into_iter()
                    .filter_map(|it| moves.today(it))
            };
            let are_own = match class.is_host_pass {
                true => found.iter().all(|it| it.requires.is_none()),
                false => found.is_empty() || may_fail && !has_any_place(found, leftovers()),
            };
            are_own.then_some(checked)
        };
        let outcome = catch_panic(|| {
            self.cell
                .with_dependent_mut(|input, all| carry_over(input, all))
        });
        // After a panic too, the class gets an analysis of its own.
        outcome
            .inspect_err(|_| self.cell.with_dependent_mut(|_, all| all.clear()))
            .ok()?
    }

    pub fn may_carry_over(&self) -> bool {
        self.cell
            .with_dependent(|_, all| matches!(&all[..], [it] if it.may_carry_over()))
    }

    pub fn arena_bytes(&self) -> usize {
        self.cell.borrow_owner().arena.allocated_bytes()
    }

    pub fn claim(&self) -> &Claim {
        &self.cell.borrow_owner().claim
    }

    pub fn into_arena(self) -> Bump {
        self.cell.into_owner().arena
    }
}

fn has_any_place(found: &[Diagnostic], mut spans: impl Iterator<Item = Span>) -> bool {
    let labels = found.iter().flat_map(|it| it.labels.iter().chain(&it.via));
    let places = found
        .iter()
        .map(|it| it.span)
        .chain(labels.map(|it| it.span));
    let places = rustc_hash::FxHashSet::from_iter(places);
    spans.any(|span| places.contains(&span))
}
