//! Carrying an analysis over to another class of targets, whose text differs only a little.
//!
//! Most `#if`s on the target stand inside functions, or around whole functions that only some
//! targets have. Then all other declarations, and every body that stays the same, mean what they meant
//! before, and only the changed bodies are analysed again.
//!
//! Little is taken back: the problems of earlier classes stay in the program, and so do the functions
//! that are now absent. It holds all that a fresh analysis would find, and perhaps more.

mod additions;
mod differences;
mod leftovers;
mod reads;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_preprocess::{Edit, Preprocessed};
use warplens_target::Selection;

use differences::Differences;
use reads::Reads;
pub(crate) use reads::{Dependent, Read};

use crate::prelude::*;

/// A body, by the first of the tokens that the parser gave for it.
pub(crate) type BodyKey = Address;

#[derive(Default, Clone)]
pub(crate) struct Variants<'a> {
    /// The runs of namespace-scope declarations that any class so far has seen otherwise.
    edited: Vec<Range<usize>>,
    /// The bodies that the current class sees otherwise than the parser did.
    texts: FxHashMap<BodyKey, ast::Tokens<'a>>,
    /// The functions that classes have added: the name, the text and the body of each.
    added: Vec<(Symbol, ast::Tokens<'a>, BodyKey)>,
    /// The first class had no finding.
    was_flawless: bool,
    reads: Reads,
    reanalysed: FxHashSet<FunctionId>,
    /// The functions that their bodies used to name.
    once_named: FxHashSet<FunctionId>,
    /// The program's roots with those that the current class lacks.
    all_roots: Option<Vec<FunctionId>>,
}

impl<'a> Variants<'a> {
    /// A body as the current class sees it, for the two readers that [`Sema::carry_over`] knows:
    /// those of a function's statements and of a class's members.
    pub fn exchangeable_text(&self, body: ast::Tokens<'a>) -> ast::Tokens<'a> {
        self.texts.get(&Address::of(body)).unwrap_or(&body)
    }

    /// Whether two units agree on all that the analysis has read of one, tokens aside.
    pub fn finds_alike(&self, old: &Preprocessed, new: &Preprocessed) -> bool {
        let is_defined_alike = |&name| old.is_macro_defined(name) == new.is_macro_defined(name);
        old.header_set() == new.header_set() && self.reads.macros.iter().all(is_defined_alike)
    }

    /// The next value of `texts`, and the bodies whose text is not the one that the previous class saw.
    fn compare_texts(
        &self,
        differences: &[(BodyKey, ast::Tokens<'a>)],
    ) -> (FxHashMap<BodyKey, ast::Tokens<'a>>, FxHashSet<BodyKey>) {
        let mut changed = FxHashSet::from_iter(self.texts.keys().copied());
        let texts = differences.iter().map(|&(body, text)| {
            let kept = self.texts.get(&body).copied().filter(|&kept| kept == text);
            match kept {
                Some(_) => changed.remove(&body),
                None => changed.insert(body),
            };
            (body, kept.unwrap_or(text))
        });
        (texts.collect(), changed)
    }
}

struct Plan<'a> {
    edits: Vec<Edit>,
    differences: Differences<'a>,
    /// The next value of [`Variants::texts`].
    texts: FxHashMap<BodyKey, ast::Tokens<'a>>,
    outdated: FxHashSet<FunctionId>,
}

/// Declarations, and the text that they were read from.
#[derive(Clone, Copy)]
pub(crate) struct Parsed<'a, 'i> {
    pub text: ast::Tokens<'a>,
    pub items: &'i [&'a ast::Item<'a>],
}

impl<'a> Sema<'a> {
    /// Whether the program now stands for `unit`.
    pub fn carry_over(&mut self, unit: &Preprocessed, selection: &Selection) -> bool {
        let Some(plan) = self.plan_for(unit, selection) else {
            return false;
        };
        let is_carried = self.follow(plan) && (!unit.is_host_pass || self.is_flawless());
        if !is_carried {
            // It is good for nothing any more.
            self.note_read(Read::Untracked);
        }
        is_carried
    }

    /// What has to be done again. It changes nothing that a later plan would mind.
    fn plan_for(&mut self, unit: &Preprocessed, selection: &Selection) -> Option<Plan<'a>> {
        (self.may_carry_over() && self.variants.finds_alike(self.unit, unit)).then_some(())?;
        self.variants.was_flawless = true;
        let edits = self.unit.edits_to(unit)?;
        let mut differences = self.find_differences(&edits, &unit.moves)?;
        self.match_additions(&mut differences);
        let (texts, changed) = self.variants.compare_texts(&differences.texts);
        self.judge_for(unit.targets, selection);
        let mut added_names = differences.additions.iter().map(|it| it.name);
        let callers = FxHashSet::from_iter(added_names.clone().flat_map(|it| self.callers_of(it)));
        let shaken = &self.shaken_dependents() | &callers;
        let outdated = self.outdated_functions(&changed, &shaken, &differences.absent);
        let is_outdated = |id| outdated.contains(&self.outermost_function(id));
        let has_new_text = |id| {
            let text = self[self.outermost_function(id)].text;
            text.is_some_and(|it| changed.contains(&it))
        };
        // What a body has reported goes with its text. The same text need not report it twice.
        let is_settled = |id| has_new_text(id) || !is_outdated(id) && !unit.is_host_pass;
        let is_sound = changed.is_disjoint(&self.variants.reads.bodies)
            && !added_names.any(|name| differences.absent_names.contains(&name))
            && !callers
                .iter()
                .any(|&it| matches!(it, Dependent::Body(id) if !is_outdated(id)))
            && self.reported().all(|it| it.within.is_some_and(is_settled))
            && !self.has_sought(&differences)
            && !self.matters_beyond_bodies(&shaken, &edits);
        is_sound.then_some(Plan {
            edits,
            differences,
            texts,
            outdated,
        })
    }

    fn follow(&mut self, plan: Plan<'a>) -> bool {
        self.variants.texts = plan.texts;
        if let Some(roots) = self.variants.all_roots.take() {
            self.program.roots = roots;
        }
        self.retract_problems(&plan.outdated);
        if !self.declare_additions(&plan.differences.additions)
            || !self.analyze_again(&plan.outdated)
            || !self.may_carry_over()
            || self.has_sought(&plan.differences)
        {
            return false;
        }
        let shaken = self.shaken_dependents();
        if self.matters_beyond_bodies(&shaken, &plan.edits)
            || !self.leave_out(&plan.differences.absent, &shaken)
        {
            return false;
        }
        let Program {
            roots, functions, ..
        } = &mut self.program;
        self.variants.all_roots = Some(roots.clone());
        roots.retain(|root| !functions[root.index()].is_absent);
        true
    }

    fn has_sought(&self, differences: &Differences) -> bool {
        (differences.unread.iter()).any(|&key| self.tables.text.is_sought(key))
    }

    pub(super) fn reported(&self) -> impl Iterator<Item = &Problem> {
        (self.program.problems.iter()).filter(|it| it.kind != ProblemKind::Untranslatable)
    }

    fn retract_problems(&mut self, outdated: &FxHashSet<FunctionId>) {
        for id in (0..self.program.problems.len() as u32).map(ProblemId) {
            let Problem { kind, within, .. } = self.program[id];
            if kind != ProblemKind::Untranslatable
                && within.is_some_and(|it| outdated.contains(&self.outermost_function(it)))
            {
                self.program[id].kind = ProblemKind::Untranslatable;
                self.program.missed_code.retain(|&it| it != id);
            }
        }
    }

    pub fn may_carry_over(&self) -> bool {
        let is_whole = self.tables.split.is_none() && self.tables.exhausted.is_none();
        !self.variants.reads.has_untracked
            && !self.unit.is_host_pass
            && (self.variants.was_flawless && is_whole || self.is_flawless())
    }

    /// Whether the analysis holds for its whole class, and has reported nothing.
    pub fn is_flawless(&self) -> bool {
        self.tables.split.is_none() && self.reported().next().is_none()
    }

    /// The functions whose text has changed, and those whose body met a requirement in another way.
    fn outdated_functions(
        &self,
        changed: &FxHashSet<BodyKey>,
        shaken: &FxHashSet<Dependent>,
        absent: &FxHashSet<BodyKey>,
    ) -> FxHashSet<FunctionId> {
        let all = (0..self.tables.functions.len() as u32).map(FunctionId);
        let has_changed = |&id: &FunctionId| self[id].text.is_some_and(|it| changed.contains(&it));
        let users = shaken.iter().filter_map(|&dependent| match dependent {
            Dependent::Body(id) => Some(self.outermost_function(id)),
            _ => None,
        });

        let is_free = |&id: &FunctionId| {
            let is_bound =
                |text| absent.contains(&text) || self.variants.reads.bodies.contains(&text);
            self[id].text.is_some_and(|text| !is_bound(text))
        };
        all.filter(has_changed)
            .chain(users.filter(is_free))
            .collect()
    }

    /// The function whose body has this lambda or member of a local class, or else the function itself.
    fn outermost_function(&self, id: FunctionId) -> FunctionId {
        let outer = |&owner: &Owner| match owner {
            Owner::Namespace(_) => None,
            Owner::Record(record) => Some(self.program[record].owner),
            Owner::Function(function) => Some(self.program[function].owner),
        };
        let owners = std::iter::successors(Some(self.program[id].owner), outer);
        owners.fold(id, |inner, owner| match owner {
            Owner::Function(function) => function,
            _ => inner,
        })
    }

    /// False if a result type has changed, or a body that may lead to kernels now uses something else.
    fn analyze_again(&mut self, outdated: &FxHashSet<FunctionId>) -> bool {
        if outdated.is_empty() {
            self.collect();
            return true;
        }
        (self.variants.reads.premises)
            .retain(|(user, _)| !matches!(user, Dependent::Body(id) if outdated.contains(id)));
        let functions = &self.tables.functions;
        self.program.restricted_uses.retain(|used| {
            let is_read_again =
                |id| outdated.contains(&id) && !functions[id.index()].is_needed_by_all;
            used.kind != UseKind::Mention || !used.within.is_some_and(is_read_again)
        });
        self.variants.reanalysed.extend(outdated);
        let mut before = Vec::new();
        for id in (0..functions.len() as u32).map(FunctionId) {
            if outdated.contains(&self.outermost_function(id)) && self.outermost_function(id) != id
            {
                self[id].is_replaced = true;
                self.variants.once_named.insert(id);
            } else if outdated.contains(&id) {
                before.push((id, self.program[id].ty.result, self.uses_that_lead(id)));
            }
        }
        for &(id, result, _) in &before {
            let function = &mut self.tables.functions[id.index()];
            let named = function.effects.functions.iter().map(|&(named, _)| named);
            self.variants.once_named.extend(named);
            (function.analysis, function.body) = (Lazy::Pending, None);
            self.program[id].ty.result = function.written_result.unwrap_or(result);
            self.require_again(id);
        }
        let has_same_result =
            |s: &mut Self, id, result| s.result_type(id, Span::NONE) == Ok(result);
        if !(before.iter()).all(|&(id, result, _)| has_same_result(self, id, result)) {
            return false;
        }
        self.collect();
        (before.into_iter()).all(|(id, _, uses)| self.uses_that_lead(id) == uses)
    }
}
