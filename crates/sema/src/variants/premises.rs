//! What an analysis has taken for granted, and whether that still holds for another class.
//!
//! Functions that a class lacks stay declared. That is harmless if no code that the class does have
//! leans on one: a call keeps its winner when a loser goes, and a name its meaning as long as its
//! first declaration stays.

use rustc_hash::FxHashSet;
use warplens_target::TargetSet;

use super::BodyKey;
use crate::function::Implementation;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Premise {
    /// The unit has the definition with this body.
    Defined(BodyKey),
    /// A requirement has decided something for the `tested` targets.
    Requirement {
        meeting: TargetSet,
        tested: TargetSet,
    },
}

impl Premise {
    fn holds(self, targets: TargetSet, absent: &FxHashSet<BodyKey>) -> bool {
        match self {
            Premise::Defined(body) => !absent.contains(&body),
            Premise::Requirement { meeting, tested } => {
                let both = tested | targets;
                both.is_subset(meeting) || !both.intersects(meeting)
            }
        }
    }
}

impl Sema<'_> {
    /// Notes a premise of the body under analysis.
    pub fn rely_on(&mut self, premise: Premise) {
        // A template's dropped branch is read in one instance, for all.
        let user = self.frame.function.filter(|_| !self.cx.discarded);
        self.note_premise(user, premise);
    }

    pub fn rely_on_function(&mut self, decl: DeclId) {
        if let Some(premise) = self.definition_premise(decl) {
            self.rely_on(premise);
        }
    }

    /// Notes that this declaration has changed what another one means.
    pub fn keep_function(&mut self, decl: DeclId) {
        if let Some(premise) = self.definition_premise(decl) {
            self.note_premise(None, premise);
        }
    }

    fn definition_premise(&self, decl: DeclId) -> Option<Premise> {
        let head = self[decl].head;
        match (head.implementation, head.owner) {
            (Implementation::Body(body), Owner::Namespace(_)) if !head.is_builtin() => {
                Some(Premise::Defined(body.as_ptr()))
            }
            _ => None,
        }
    }

    fn note_premise(&mut self, user: Option<FunctionId>, premise: Premise) {
        if !self.variants.is_ruled_out {
            self.variants.premises.insert((user, premise));
        }
    }

    /// Sets [`Function::is_absent`] on the functions with these bodies, and on all that only they
    /// or exchanged bodies lead to. False if the rest cannot do without them, or would come out otherwise for its targets.
    pub(super) fn leave_out(&mut self, absent: &FxHashSet<BodyKey>) -> bool {
        let all = (0..self.tables.functions.len() as u32).map(FunctionId);
        let has_text_in = |id: FunctionId, texts: &FxHashSet<BodyKey>| {
            self[id].text.is_some_and(|text| texts.contains(&text))
        };
        let undefined = |&id: &FunctionId| has_text_in(id, absent);
        let once_named = self.variants.once_named.iter().copied();
        let doubtful = self.reached_from(all.clone().filter(undefined).chain(once_named));
        let is_wanted = |&id: &FunctionId| {
            !doubtful[id.index()]
                || self[id].is_root && !undefined(&id)
                || self[id].is_needed_by_all
                || has_text_in(id, &self.variants.pinned)
        };
        let is_kept = self.reached_from(all.clone().filter(is_wanted));
        let holds = |&(user, premise): &(Option<FunctionId>, Premise)| {
            user.is_some_and(|user| !is_kept[user.index()])
                || premise.holds(self.program.targets, absent)
        };
        if all.filter(undefined).any(|id| is_kept[id.index()])
            || !self.variants.premises.iter().all(holds)
        {
            return false;
        }
        for (function, is_kept) in self.program.functions.iter_mut().zip(is_kept) {
            function.is_absent = !is_kept;
        }
        true
    }

    /// For each function, whether it is among `starts` or these lead to it.
    fn reached_from(&self, starts: impl Iterator<Item = FunctionId>) -> Vec<bool> {
        let mut is_reached = vec![false; self.tables.functions.len()];
        let mut pending = Vec::from_iter(starts);
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_reached[id.index()], true) {
                pending.extend(self[id].effects.functions.iter().map(|&(used, _)| used));
            }
        }
        is_reached
    }
}
