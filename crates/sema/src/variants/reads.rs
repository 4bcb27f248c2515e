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

use warplens_preprocess::Edit;

use super::BodyKey;
use crate::function::Implementation;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) enum Read {
    /// The body under analysis has found or chosen this function.
    Function(DeclId),
    /// The functions of this name, outside classes.
    Overloads(Symbol),
    /// This declaration has changed what another one means.
    Redeclaration(DeclId),
    /// Whether the class meets a requirement has decided something.
    Requirement(RequirementId, Dependent),
    /// The size of a class whose members differ between releases.
    ReleaseLayout,
    /// Something outside a body depends on it, such as a constant.
    Body(BodyKey),
    /// Whether this macro is defined.
    Macro(Symbol),
    /// Anything else. No other class can have the analysis then.
    Untracked,
}

/// What rests on a premise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Dependent {
    Anything,
    Body(FunctionId),
    /// Code that has this name, which releases declare in different ways.
    Name(Symbol),
    /// Whatever has made a [`Read::ReleaseLayout`].
    Layouts,
}

#[derive(Default, Clone)]
pub(super) struct Reads {
    pub bodies: FxHashSet<BodyKey>,
    pub macros: FxHashSet<Symbol>,
    pub premises: FxHashSet<(Dependent, Premise)>,
    has_release_layout: bool,
    pub has_untracked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Premise {
    /// The unit has the definition with this body.
    Defined(BodyKey),
    /// It has no further function of this name.
    Overloads(Symbol),
    /// All targets meet it, or none does, or neither.
    Met(RequirementId, Option<bool>),
}

impl<'a> Sema<'a> {
    pub fn note_read(&mut self, read: Read) {
        if self.variants.reads.has_untracked && self.gaps.is_none() {
            return;
        }
        let premise = match read {
            Read::Function(decl) => self.definition_premise(decl).map(|it| (self.reader(), it)),
            Read::Overloads(name) => Some((self.reader(), Premise::Overloads(name))),
            Read::Redeclaration(decl) => {
                (self.definition_premise(decl)).map(|it| (Dependent::Anything, it))
            }
            Read::Requirement(requirement, dependent) => Some((
                dependent,
                Premise::Met(requirement, self.is_met(requirement)),
            )),
            _ => None,
        };
        let reads = &mut self.variants.reads;
        match read {
            Read::Body(body) => _ = reads.bodies.insert(body),
            Read::Macro(name) => _ = reads.macros.insert(name),
            Read::ReleaseLayout => reads.has_release_layout = true,
            Read::Untracked => reads.has_untracked = true,
            _ => reads.premises.extend(premise),
        }
    }

    /// What rests on a read that is made now.
    pub fn reader(&self) -> Dependent {
        // A template's dropped branch is read in one instance, for all.
        let user = self.frame.function.filter(|_| !self.cx.discarded);
        user.map_or(Dependent::Anything, Dependent::Body)
    }

    fn is_met(&mut self, requirement: RequirementId) -> Option<bool> {
        let (meeting, targets) = (self.meeting(requirement), self.program.targets);
        let is_mixed = meeting.intersects(targets) && !targets.is_subset(meeting);
        (!is_mixed).then_some(meeting.intersects(targets))
    }

    /// What rests on a requirement that the class now meets in another way.
    pub fn shaken_dependents(&mut self) -> FxHashSet<Dependent> {
        let premises = std::mem::take(&mut self.variants.reads.premises);
        let is_shaken = |&&(_, premise): &&(Dependent, Premise)| match premise {
            Premise::Met(requirement, was) => was.is_none() || was != self.is_met(requirement),
            Premise::Defined(_) | Premise::Overloads(_) => false,
        };
        let shaken = premises.iter().filter(is_shaken).map(|it| it.0).collect();
        self.variants.reads.premises = premises;
        shaken
    }

    /// What has called or named a function of this name.
    pub(super) fn callers_of(&self, name: Symbol) -> impl Iterator<Item = Dependent> + use<'_> {
        let premises = self.variants.reads.premises.iter();
        premises
            .filter(move |it| it.1 == Premise::Overloads(name))
            .map(|it| it.0)
    }

    /// Whether any of these, bodies aside, matters to the unit with these edits.
    pub fn matters_beyond_bodies(
        &mut self,
        dependents: &FxHashSet<Dependent>,
        edits: &[Edit],
    ) -> bool {
        dependents.iter().any(|&dependent| match dependent {
            Dependent::Anything => true,
            Dependent::Body(_) => false,
            Dependent::Layouts => self.variants.reads.has_release_layout,
            Dependent::Name(name) => {
                let mut added = edits.iter().flat_map(|edit| &edit.new);
                self.scan_unit().has_word(name) || added.any(|token| token.text == name)
            }
        })
    }

    pub fn is_macro_defined(&mut self, name: Symbol) -> bool {
        self.note_read(Read::Macro(name));
        self.unit.is_macro_defined(name)
    }

    /// A body as the current class sees it, for one who keeps something of it.
    pub fn read_text(&mut self, body: ast::Tokens<'a>) -> ast::Tokens<'a> {
        self.note_read(Read::Body(Address::of(body)));
        self.variants.exchangeable_text(body)
    }

    fn definition_premise(&self, decl: DeclId) -> Option<Premise> {
        let head = self[decl].head;
        match (head.implementation, head.owner) {
            (Implementation::Body(body), Owner::Namespace(_)) if !head.is_builtin() => {
                Some(Premise::Defined(Address::of(body)))
            }
            _ => None,
        }
    }

    /// Sets [`Function::is_absent`] on the functions with these bodies, and on all that only they
    /// or exchanged bodies lead to. False if the rest cannot do without them, or would come out otherwise for its targets.
    pub(super) fn leave_out(
        &mut self,
        absent: &FxHashSet<BodyKey>,
        shaken: &FxHashSet<Dependent>,
    ) -> bool {
        let all = (0..self.tables.functions.len() as u32).map(FunctionId);
        let has_text_in = |id: FunctionId, texts: &FxHashSet<BodyKey>| {
            self[id].text.is_some_and(|text| texts.contains(&text))
        };
        let undefined = |&id: &FunctionId| has_text_in(id, absent);
        let once_named = self.variants.once_named.iter().copied();
        let is_read = |id: FunctionId| {
            self[id].written_result.is_some() && !self[id].is_replaced
                || has_text_in(id, &self.variants.reads.bodies)
        };
        let doubtful = self.reached_from(all.clone().filter(undefined).chain(once_named));
        let is_wanted = |&id: &FunctionId| {
            !doubtful[id.index()]
                || self[id].is_root && !undefined(&id)
                || self[id].is_needed_by_all
                || is_read(id)
        };
        let is_kept = self.reached_from(all.clone().filter(is_wanted));
        let matters = |dependent: &Dependent| match *dependent {
            Dependent::Body(user) => is_kept[user.index()],
            _ => true,
        };
        let is_lost = |(dependent, premise): &(Dependent, Premise)| {
            matches!(premise, Premise::Defined(body) if absent.contains(body)) && matters(dependent)
        };
        let mut shaken_bodies = shaken.iter().filter(|it| matches!(it, Dependent::Body(_)));
        if all.filter(undefined).any(|id| is_kept[id.index()])
            || self.variants.reads.premises.iter().any(is_lost)
            || shaken_bodies.any(matters)
        {
            return false;
        }
        for (function, is_kept) in self.program.functions.iter_mut().zip(is_kept) {
            function.is_absent = !is_kept;
        }
        true
    }

    /// For each function, whether it is among `starts` or these lead to it.
    pub(super) fn reached_from(&self, starts: impl Iterator<Item = FunctionId>) -> Vec<bool> {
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
