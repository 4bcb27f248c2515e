//! Checks a unit's classes of targets, with as few fresh analyses as will do.

use warplens_diagnostic::Verdict;
use warplens_preprocess::{Preprocessed, Unit};
use warplens_sema::Bump;
use warplens_target::TargetSet;

use crate::analysed::{Analysed, Task};
use crate::report::Checked;
use crate::workers::catch_panic;
use crate::{memory, stages};

/// A smaller unit is done in a few hundredths of a second, and more threads would mostly add work.
const TOKENS_FOR_ONE_THREAD: usize = 100_000;
/// No claim covers a spare arena, so it must be small while other threads work.
const LARGEST_SPARE: usize = 24 << 20;
const MOST_KEPT: usize = 2;
/// A larger arena is not kept while another analysis is made, which would double the peak.
const LARGEST_BYSTANDER: usize = 64 << 20;

/// What one thread keeps from one check to the next.
pub(crate) struct Workbench {
    /// How many threads have one.
    threads: usize,
    /// How many of them may keep analyses at a time.
    keepers: usize,
    /// Fresh memory for every class would cost a page fault for each of its pages.
    spare_arena: Bump,
    /// Set while one unit is checked again and again, for other toolkits or after edits.
    kept: Option<Vec<Analysed>>,
}

impl Workbench {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            keepers: threads,
            spare_arena: Bump::new(),
            kept: None,
        }
    }

    /// Does work whose checks may continue earlier analyses of their unit, and gives those worth keeping.
    /// At most `keepers` threads do so at a time.
    pub fn with_kept<T>(
        &mut self,
        kept: Vec<Analysed>,
        keepers: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<Analysed>) {
        (self.kept, self.keepers) = (Some(kept), keepers.min(self.threads));
        (work(self), self.kept.take().unwrap_or_default())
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
        // A finding's notes may depend on the classes before it, and must not depend on the threads.
        let may_fail = self.kept.is_some() || !is_worth_threads(unit);
        let follow = |&targets| analysed.carry_over(task, &unit.class(targets), may_fail);
        let mut all = vec![first];
        all.extend(classes[1..].iter().map_while(follow));
        let mut unchecked_hosts = Vec::new();
        for (owner, host) in host_passes_due(unit, classes, &all) {
            match analysed.carry_over(task, &host, false) {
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
        Analysed::new(
            task,
            class,
            std::mem::take(&mut self.spare_arena),
            may_carry_over,
        )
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
                .then(|| analysed.carry_over(task, class, true));
            match checked.flatten() {
                Some(checked) => continued = Some((analysed, checked)),

                None if analysed.arena_bytes() > LARGEST_BYSTANDER => self.discard(analysed),
                None => self.put_away(analysed),
            }
        }
        continued
    }

    fn put_away(&mut self, analysed: Analysed) {
        let is_affordable = memory::can_spare(analysed.claim().release(), self.keepers);
        match &mut self.kept {
            Some(kept) if is_affordable && analysed.may_carry_over() => {
                kept.insert(0, analysed);
                kept.truncate(MOST_KEPT);
            }
            _ => self.discard(analysed),
        }
    }

    pub fn discard(&mut self, analysed: Analysed) {
        let mut arena = analysed.into_arena();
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

/// Whether threads may share a unit's classes.
pub(crate) fn is_worth_threads(unit: &Unit) -> bool {
    unit.token_total() > TOKENS_FOR_ONE_THREAD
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
        let found = checked[owner]
            .iter()
            .flat_map(|it| &it.findings.diagnostics);
        let stopping = found.filter(|it| it.code.verdict() != Verdict::Ok);
        let stopped = stopping.fold(TargetSet::EMPTY, |all, it| all | it.targets);
        let would_stop_alike = host
            .targets
            .is_subset(stopped & unit.host_passes_like(classes[owner]));
        (!would_stop_alike).then_some((owner, host))
    };
    unit.host_classes().filter_map(with_owner).collect()
}
