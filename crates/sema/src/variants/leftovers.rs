//! What an earlier class has left in the program, and a fresh analysis might not find.

use rustc_hash::FxHashSet;

use crate::prelude::*;

impl Sema<'_> {
    /// The places of the uses and problems that the current class may not have.
    pub fn possible_leftovers(&self) -> FxHashSet<Span> {
        let once_named = &self.variants.once_named;
        let functions = &self.program.functions;
        let all = (0..functions.len() as u32).map(FunctionId);
        let is_absent = |id: FunctionId| self.program[id].is_absent;
        let is_untouched = self.variants.reanalysed.is_empty()
            && self.variants.added.is_empty()
            && !all.clone().any(is_absent);
        if is_untouched {
            return FxHashSet::default();
        }
        let is_doubtful = self.reached_from(
            once_named
                .iter()
                .copied()
                .chain(all.clone().filter(|&id| is_absent(id))),
        );
        let is_start = |&id: &FunctionId| {
            let state = &self[id];
            !is_absent(id)
                && (state.is_root
                    || (state.is_required || state.is_host_required) && !is_doubtful[id.index()])
        };
        let is_live = self.reached_from(all.clone().filter(is_start));
        let is_current = |user: Option<FunctionId>| {
            user.is_some_and(|id| is_live[id.index()] && !self[id].is_needed_by_all)
        };
        let uses = self.program.restricted_uses.iter();
        let uses =
            uses.filter(|it| !it.within.is_some_and(is_absent) || it.kind != UseKind::Mention);
        let uses = uses.filter(|it| !is_current(it.within)).map(|it| it.span);
        let is_stale = |id: FunctionId, (span, user): (Span, Option<FunctionId>)| {
            user.is_some_and(|user| {
                is_absent(user)
                    || self.variants.reanalysed.contains(&user)
                        && !self[user].effects.functions.contains(&(id, span))
            })
        };
        let first_uses = all.filter(|&id| !is_absent(id)).filter_map(|id| {
            let first_use = self.program[id].first_use?;
            is_stale(id, first_use).then_some(first_use.0)
        });
        let launches = self.program.device_launches.iter().map(|it| it.0);
        let problems = self
            .reported()
            .filter(|it| !is_current(it.within))
            .map(|it| it.span);
        uses.chain(first_uses)
            .chain(launches)
            .chain(problems)
            .collect()
    }
}
