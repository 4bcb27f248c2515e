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
use warplens_preprocess::Preprocessed;
use warplens_target::Selection;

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
    /// The functions that classes have added, each with its body.
    added: Vec<(ast::Tokens<'a>, BodyKey)>,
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

/// Declarations, and the text that they were read from.
#[derive(Clone, Copy)]
pub(crate) struct Parsed<'a, 'i> {
    pub text: ast::Tokens<'a>,
    pub items: &'i [&'a ast::Item<'a>],
}

impl<'a> Sema<'a> {
    /// Whether the program now stands for `unit`.
    pub fn carry_over(&mut self, unit: &Preprocessed, selection: &Selection) -> bool {
        if !self.may_carry_over() || !self.variants.finds_alike(self.unit, unit) {
            return false;
        }
        let Some(edits) = self.unit.edits_to(unit) else {
            return false;
        };
        let Some(mut differences) = self.find_differences(&edits) else {
            return false;
        };
        let additions = self.new_additions(differences.additions, &mut differences.absent);
        let is_sought =
            |s: &Self| (differences.unread.iter()).any(|&key| s.tables.text.is_sought(key));
        let (texts, changed) = self.variants.compare_texts(&differences.texts);
        self.judge_for(unit.targets, selection);
        let mut shaken = self.shaken_dependents();
        shaken.extend(additions.iter().flat_map(|it| self.callers_of(it.name)));
        if !changed.is_disjoint(&self.variants.reads.bodies)
            || additions
                .iter()
                .any(|it| differences.absent_names.contains(&it.name))
            || is_sought(self)
            || self.matters_beyond_bodies(&shaken, &edits)
        {
            return false;
        }
        self.variants.texts = texts;
        if let Some(roots) = self.variants.all_roots.take() {
            self.program.roots = roots;
        }
        let again = self.outdated_functions(&changed, &shaken, &differences.absent);
        // A caller that cannot be analysed again would keep its old choice.
        let is_stuck = |user| matches!(user, Dependent::Body(id) if !again.contains(&self.outermost_function(id)));
        let is_carried = !additions
            .iter()
            .flat_map(|it| self.callers_of(it.name))
            .any(is_stuck)
            && self.declare_additions(&additions)
            && self.analyze_again(&again)
            && self.may_carry_over()
            && !is_sought(self)
            && {
                let shaken = self.shaken_dependents();
                !self.matters_beyond_bodies(&shaken, &edits)
                    && self.leave_out(&differences.absent, &shaken)
            };
        if !is_carried {
            // It is good for nothing any more.
            self.note_read(Read::Untracked);
            return false;
        }
        let Program {
            roots, functions, ..
        } = &mut self.program;
        self.variants.all_roots = Some(roots.clone());
        roots.retain(|root| !functions[root.index()].is_absent);
        true
    }

    pub fn may_carry_over(&self) -> bool {
        !self.variants.reads.has_untracked && !self.unit.is_host_pass && self.is_flawless()
    }

    /// Whether the analysis holds for its whole class, and has reported nothing.
    pub fn is_flawless(&self) -> bool {
        let is_harmless = |problem: &Problem| problem.kind == ProblemKind::Untranslatable;
        self.tables.split.is_none() && self.program.problems.iter().all(is_harmless)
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
