//! Checks a unit's classes of targets, with as few fresh analyses as will do.

use std::cell::Cell;

use warplens_diagnostic::Verdict;
use warplens_preprocess::{Preprocessed, Sources, Unit};
use warplens_sema::{Analysis, Bump};
use warplens_target::TargetSet;

use crate::memory::{self, Claim};
use crate::project::Build;
use crate::report::Checked;
use crate::stages;
use crate::workers::catch_panic;

/// No claim covers a spare arena, so it must be small while other threads work.
const LARGEST_SPARE: usize = 24 << 20;

thread_local! {
    /// Fresh memory for every class would cost a page fault for each of its pages.
    static SPARE_ARENA: Cell<Bump> = Cell::new(Bump::new());
}

/// The findings of the first class, and of those after it that its analysis shows to build.
pub(crate) fn check_some(
    sources: &Sources,
    build: &Build,
    unit: &Unit,
    classes: &[TargetSet],
) -> Vec<Vec<Checked>> {
    let carry_over = |analysis: &mut Analysis, targets| {
        let class = unit.class(targets);
        let checked = stages::check(sources, &class, [analysis.carry_over(&class)?], build);
        let is_clean = |checked: &Checked| checked.findings.diagnostics.is_empty();
        checked.last().is_some_and(is_clean).then_some(checked)
    };
    let check = || {
        let (class, mut arena) = (unit.class(classes[0]), SPARE_ARENA.take());
        let claim = Claim::new();
        let mut analyses = stages::analyze(&arena, &class, build, None, &claim);
        let programs = analyses.iter().map(Analysis::program);
        let mut all = vec![stages::check(sources, &class, programs, build)];
        if let [analysis] = &mut analyses[..] {
            // After a panic too, the class gets an analysis of its own.
            let follow = |&targets| catch_panic(|| carry_over(analysis, targets)).ok()?;
            all.extend(classes[1..].iter().map_while(follow));
        }
        // Each host pass is judged once, with the class of its first target.
        for host in unit.host_classes() {
            let owner = host.targets.first().and_then(|first| {
                classes[..all.len()]
                    .iter()
                    .position(|class| class.contains(first))
            });
            let Some(owner) = owner else { continue };
            let mut found = all[owner].iter().flat_map(|it| &it.findings.diagnostics);
            // It would only stop at the same place.
            if found.any(|it| it.code.verdict() != Verdict::Ok)
                && (host.targets).is_subset(unit.host_passes_like(classes[owner]))
            {
                continue;
            }
            all[owner].extend(check_host_pass(
                sources,
                build,
                &host,
                &mut analyses,
                &claim,
            ));
        }
        drop(analyses);
        arena.reset();
        if arena.allocated_bytes() <= LARGEST_SPARE || claim.is_alone() {
            SPARE_ARENA.set(arena);
        } else {
            drop((arena, class));
            // Threads have heaps of their own, so each would hold on to what its heaviest unit took.
            memory::give_back();
        }
        all
    };
    catch_panic(check)
        .unwrap_or_else(|panic| vec![vec![stages::internal_failure(build, classes[0], &panic)]])
}

/// What nvcc's front end makes of the unit where `__CUDA_ARCH__` is undefined.
fn check_host_pass(
    sources: &Sources,
    build: &Build,
    host: &Preprocessed,
    analyses: &mut Vec<Analysis>,
    claim: &Claim,
) -> Vec<Checked> {
    if let [analysis] = &mut analyses[..]
        && let Ok(true) = catch_panic(|| analysis.carry_over(host).is_some())
    {
        let checked = stages::check(sources, host, [analysis.program()], build);
        let mut found = checked.iter().flat_map(|it| &it.findings.diagnostics);
        // A restricted use may be left over from another class.
        if found.all(|it| it.requires.is_none()) {
            return checked;
        }
    }
    // They are good for nothing any more.
    analyses.clear();
    let arena = Bump::new();
    let analyses = stages::analyze(&arena, host, build, None, claim);
    stages::check(sources, host, analyses.iter().map(Analysis::program), build)
}
