//! What an analysis has read that another class may see otherwise, and whether that still holds.
//!
//! Every such read goes through [`Sema::note_read`]. A body's text, a body's tree, a macro and a
//! requirement can each be had from one function only, which notes the read, and a function only
//! from lookup and overload resolution.
//!
//! Functions that a class lacks stay declared. That is harmless if no code that the class does have
//! leans on one: a call keeps its winner when a loser goes, and a name its meaning as long as its
//! first declaration stays.

use rustc_hash::FxHashSet;
use warplens_target::TargetSet;

use super::BodyKey;
use crate::function::Implementation;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) enum Read {
    /// The body under analysis has found or chosen this function.
    Function(DeclId),
    /// This declaration has changed what another one means.
    Redeclaration(DeclId),
    /// A requirement has decided something for the `tested` targets.
    Requirement {
        meeting: TargetSet,
        tested: TargetSet,
    },
    /// Something outside a body depends on it, such as a constant or a result type.
    Body(BodyKey),
    /// Whether this macro is defined.
    Macro(Symbol),
    /// Anything else. No other class can have the analysis then.
    Untracked,
}

#[derive(Default)]
pub(super) struct Reads {
    pub bodies: FxHashSet<BodyKey>,
    pub macros: FxHashSet<Symbol>,
    /// Each with the function whose body rests on it, or none if anything may.
    pub premises: FxHashSet<(Option<FunctionId>, Premise)>,
    pub has_untracked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Premise {
    /// The unit has the definition with this body.
    Defined(BodyKey),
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

impl<'a> Sema<'a> {
    pub fn note_read(&mut self, read: Read) {
        if self.variants.reads.has_untracked {
            return;
        }
        // A template's dropped branch is read in one instance, for all.
        let user = self.frame.function.filter(|_| !self.cx.discarded);
        let (user, premise) = match read {
            Read::Function(decl) => (user, self.definition_premise(decl)),
            Read::Redeclaration(decl) => (None, self.definition_premise(decl)),
            Read::Requirement { meeting, tested } => {
                (user, Some(Premise::Requirement { meeting, tested }))
            }
            _ => (None, None),
        };
        let reads = &mut self.variants.reads;
        match read {
            Read::Body(body) => _ = reads.bodies.insert(body),
            Read::Macro(name) => _ = reads.macros.insert(name),
            Read::Untracked => reads.has_untracked = true,
            _ => reads.premises.extend(premise.map(|it| (user, it))),
        }
    }

    pub fn is_macro_defined(&mut self, name: Symbol) -> bool {
        self.note_read(Read::Macro(name));
        self.unit.is_macro_defined(name)
    }

    /// A body as the current class sees it, for one who keeps something of it.
    pub fn read_text(&mut self, body: ast::Tokens<'a>) -> ast::Tokens<'a> {
        self.note_read(Read::Body(body.as_ptr()));
        self.variants.exchangeable_text(body)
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
                || has_text_in(id, &self.variants.reads.bodies)
        };
        let is_kept = self.reached_from(all.clone().filter(is_wanted));
        let holds = |&(user, premise): &(Option<FunctionId>, Premise)| {
            user.is_some_and(|user| !is_kept[user.index()])
                || premise.holds(self.program.targets, absent)
        };
        if all.filter(undefined).any(|id| is_kept[id.index()])
            || !self.variants.reads.premises.iter().all(holds)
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
