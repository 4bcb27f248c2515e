//! Checks a unit's classes of targets, with as few fresh analyses as will do.

use std::sync::Arc;

use self_cell::self_cell;
use warplens_diagnostic::{Diagnostic, Verdict};
use warplens_preprocess::{Preprocessed, Sources, Unit};
use warplens_sema::{Analysis, Bump, Options};
use warplens_target::TargetSet;

use crate::memory::{self, Claim};
use crate::preambles::{Preambles, Shared};
use crate::project::Build;
use crate::report::Checked;
use crate::stages;
use crate::workers::catch_panic;

/// No claim covers a spare arena, so it must be small while other threads work.
const LARGEST_SPARE: usize = 24 << 20;
const MOST_KEPT: usize = 2;
const LARGEST_KEPT: usize = 128 << 20;

/// What one thread keeps from one check to the next.
pub(crate) struct Workbench {
    /// How many threads have one.
    threads: usize,
    /// Fresh memory for every class would cost a page fault for each of its pages.
    spare_arena: Bump,
    /// Set while one unit is checked for several toolkits.
    kept: Option<Vec<Analysed>>,
}

/// One build of one unit, preprocessed.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub sources: &'a Sources,
    /// None if no other unit follows.
    pub preambles: Option<&'a Preambles>,
    pub build: &'a Build,
    pub unit: &'a Unit,
}

struct Input {
    arena: Bump,
    class: Preprocessed,
    build: Build,
    claim: Claim,
    preamble: Option<Arc<Shared>>,
}

type Analyses<'a> = Vec<Analysis<'a>>;

self_cell!(
    struct Analysed {
        owner: Input,
        #[not_covariant]
        dependent: Analyses,
    }
);

impl Analysed {
    fn is_large(&self) -> bool {
        self.borrow_owner().arena.allocated_bytes() > LARGEST_KEPT
    }
}

impl Workbench {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            spare_arena: Bump::new(),
            kept: None,
        }
    }

    /// Does work whose checks are all of one unit, so that each may continue an earlier one's analysis.
    pub fn keeping_analyses<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.kept = Some(Vec::new());
        let result = work(self);
        let kept = self.kept.take().unwrap_or_default();
        kept.into_iter().for_each(|it| self.discard(it));
        result
    }

    /// The findings of the first class, and of those after it that its analysis can be carried over to.
    pub fn check_some(&mut self, task: Task, classes: &[TargetSet]) -> Vec<Vec<Checked>> {
        catch_panic(|| self.check_from_first(task, classes)).unwrap_or_else(|panic| {
            vec![vec![stages::internal_failure(
                task.build, classes[0], &panic,
            )]]
        })
    }

    fn check_from_first(&mut self, task: Task, classes: &[TargetSet]) -> Vec<Vec<Checked>> {
        let (unit, class) = (task.unit, task.unit.class(classes[0]));
        let is_continued =
            self.kept.is_some() || classes.len() > 1 || unit.host_classes().len() > 0;
        let continued = self.continue_kept(task, &class);
        let (mut analysed, first) =
            continued.unwrap_or_else(|| self.analyze(task, class, is_continued));
        let follow = |&targets| self.carry_over(&mut analysed, task, &unit.class(targets));
        let mut all = vec![first];
        all.extend(classes[1..].iter().map_while(follow));
        let mut unchecked_hosts = Vec::new();
        for (owner, host) in host_passes_due(unit, classes, &all) {
            match self.carry_over(&mut analysed, task, &host) {
                Some(checked) => all[owner].extend(checked),
                None => unchecked_hosts.push((owner, host)),
            }
        }
        self.put_away(analysed);
        for (owner, host) in unchecked_hosts {
            let (analysed, checked) = self.analyze(task, host, false);
            all[owner].extend(checked);
            self.discard(analysed);
        }
        all
    }

    fn analyze(
        &mut self,
        task: Task,
        class: Preprocessed,
        may_carry_over: bool,
    ) -> (Analysed, Vec<Checked>) {
        // A large one would double the peak, and seldom fits a later toolkit if it does not fit this one.
        let mut kept = self.kept.take();
        let large = kept
            .iter_mut()
            .flat_map(|all| all.extract_if(.., |it| it.is_large()));
        large.for_each(|it| self.discard(it));
        self.kept = kept;
        let input = Input {
            preamble: task.preambles.and_then(|it| it.find(&class, task.build)),
            arena: std::mem::take(&mut self.spare_arena),
            class,
            build: task.build.clone(),
            claim: Claim::new(),
        };
        let analysed = Analysed::new(input, |it| {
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
        let checked = analysed.with_dependent(|input, analyses| {
            let programs = analyses.iter().map(Analysis::program);
            stages::check(task.sources, &input.class, programs, task.build)
        });
        (analysed, checked)
    }

    fn continue_kept(
        &mut self,
        task: Task,
        class: &Preprocessed,
    ) -> Option<(Analysed, Vec<Checked>)> {
        let mut continued = None;
        for mut analysed in self.kept.as_mut().map(std::mem::take)? {
            let checked = continued
                .is_none()
                .then(|| self.carry_over(&mut analysed, task, class));
            match checked.flatten() {
                Some(checked) => continued = Some((analysed, checked)),
                None => self.put_away(analysed),
            }
        }
        continued
    }

    /// The findings of another class, if an analysis shows them.
    fn carry_over(
        &self,
        analysed: &mut Analysed,
        task: Task,
        class: &Preprocessed,
    ) -> Option<Vec<Checked>> {
        let carry_over = |input: &Input, analyses: &mut Analyses| {
            let [analysis] = &mut analyses[..] else {
                return None;
            };
            let program =
                analysis.carry_over(class, stages::analysis_options(task.build, &input.claim))?;
            let checked = stages::check(task.sources, class, [program], task.build);
            let found = Vec::from_iter(
                checked
                    .iter()
                    .skip(1)
                    .flat_map(|it| &it.findings.diagnostics),
            );
            let are_own = match class.is_host_pass {
                true => found.iter().all(|it| it.requires.is_none()),
                false => found.is_empty() || self.kept.is_some() && !has_leftover(analysis, &found),
            };
            are_own.then_some(checked)
        };
        // After a panic too, the class gets an analysis of its own.
        let outcome =
            catch_panic(|| analysed.with_dependent_mut(|input, all| carry_over(input, all)));
        outcome
            .inspect_err(|_| analysed.with_dependent_mut(|_, all| all.clear()))
            .ok()?
    }

    fn put_away(&mut self, analysed: Analysed) {
        let is_of_use =
            analysed.with_dependent(|_, all| matches!(&all[..], [it] if it.may_carry_over()));
        let bytes = analysed.borrow_owner().claim.release();
        match &mut self.kept {
            Some(kept)
                if is_of_use
                    && kept.len() < MOST_KEPT
                    && memory::can_spare(bytes, self.threads) =>
            {
                kept.push(analysed)
            }
            _ => self.discard(analysed),
        }
    }

    fn discard(&mut self, analysed: Analysed) {
        let mut arena = analysed.into_owner().arena;
        arena.reset();
        if arena.allocated_bytes() <= LARGEST_SPARE || self.threads == 1 {
            self.spare_arena = arena;
        } else {
            drop(arena);
            // Threads have heaps of their own, so each would hold on to what its heaviest unit took.
            memory::give_back();
        }
    }
}

fn has_leftover(analysis: &Analysis, found: &[&Diagnostic]) -> bool {
    let leftovers = analysis.possible_leftovers();
    let labels = found.iter().flat_map(|it| it.labels.iter().chain(&it.via));
    let mut places = found
        .iter()
        .map(|it| it.span)
        .chain(labels.map(|it| it.span));
    places.any(|span| leftovers.contains(&span))
}

/// What nvcc's front end reads where `__CUDA_ARCH__` is undefined. Each such pass is judged once, with
/// the class of its first target, whose index comes with it.
fn host_passes_due(
    unit: &Unit,
    classes: &[TargetSet],
    checked: &[Vec<Checked>],
) -> Vec<(usize, Preprocessed)> {
    let with_owner = |host: Preprocessed| {
        let first = host.targets.first()?;
        let owner = classes[..checked.len()]
            .iter()
            .position(|it| it.contains(first))?;
        let mut found = checked[owner]
            .iter()
            .flat_map(|it| &it.findings.diagnostics);
        let would_stop_alike = found.any(|it| it.code.verdict() != Verdict::Ok)
            && host
                .targets
                .is_subset(unit.host_passes_like(classes[owner]));
        (!would_stop_alike).then_some((owner, host))
    };
    unit.host_classes().filter_map(with_owner).collect()
}
