//! Carrying an analysis over to another class of targets, whose text differs only a little.
//!
//! Most `#if`s on the target stand inside functions, or around whole functions that older targets
//! lack. Then all other declarations, and every body that stays the same, mean what they meant
//! before, and only the changed bodies are analysed again.
//!
//! Little is taken back: the problems of earlier classes stay in the program, and so do the functions
//! that are now absent. It holds all that a fresh analysis would find, and perhaps more.

mod differences;
mod reads;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_preprocess::{Preprocessed, Token};

pub(crate) use reads::Read;
use reads::Reads;

use crate::function::FunctionState;
use crate::prelude::*;

/// A body, by the first of the tokens that the parser gave for it.
pub(crate) type BodyKey = *const Token;

#[derive(Default)]
pub(crate) struct Variants<'a> {
    /// The runs of namespace-scope declarations that any class so far has seen otherwise.
    edited: Vec<Range<usize>>,
    /// The bodies that the current class sees otherwise than the parser did.
    texts: FxHashMap<BodyKey, ast::Tokens<'a>>,
    reads: Reads,
    /// The functions that exchanged bodies used to name.
    once_named: FxHashSet<FunctionId>,
    /// The program's roots with those that the current class lacks.
    all_roots: Option<Vec<FunctionId>>,
}

impl<'a> Variants<'a> {
    /// A body as the current class sees it, for the two readers that [`Sema::carry_over`] knows:
    /// those of a function's statements and of a class's members.
    pub fn exchangeable_text(&self, body: ast::Tokens<'a>) -> ast::Tokens<'a> {
        self.texts.get(&body.as_ptr()).unwrap_or(&body)
    }
}

/// Declarations, and the text that they were read from.
#[derive(Clone, Copy)]
pub(crate) struct Parsed<'a, 'i> {
    pub text: ast::Tokens<'a>,
    pub items: &'i [&'a ast::Item<'a>],
}

impl<'a> Sema<'a> {
    /// Whether the program now stands for `unit`. If not, it is good for nothing any more.
    pub fn carry_over(&mut self, unit: &Preprocessed) -> bool {
        if !self.has_same_surroundings(unit) {
            return false;
        }
        let Some(differences) = self.find_differences(&self.unit.edits_to(unit)) else {
            return false;
        };
        let changed = self.replace_texts(differences.texts);
        if !changed.is_disjoint(&self.variants.reads.bodies) {
            return false;
        }
        self.program.targets = unit.targets;
        if let Some(roots) = self.variants.all_roots.take() {
            self.program.roots = roots;
        }
        let has_same_kernels = self.analyze_again(&changed);
        if !has_same_kernels
            || !self.may_carry_over()
            || (differences.unread.iter()).any(|&key| self.tables.text.is_sought(key))
            || !self.leave_out(&differences.absent)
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

    fn may_carry_over(&self) -> bool {
        let is_harmless = |problem: &Problem| problem.kind == ProblemKind::Untranslatable;
        !self.variants.reads.has_untracked
            && self.tables.split.is_none()
            && self.program.problems.iter().all(is_harmless)
    }

    fn has_same_surroundings(&self, unit: &Preprocessed) -> bool {
        let old = self.unit;
        let is_defined_alike = |&name| old.is_macro_defined(name) == unit.is_macro_defined(name);
        self.may_carry_over()
            && old.headers == unit.headers
            && old.missing_includes == unit.missing_includes
            && self.variants.reads.macros.iter().all(is_defined_alike)
    }

    /// Gives the bodies whose text is not the one that the previous class saw.
    fn replace_texts(
        &mut self,
        differences: Vec<(BodyKey, ast::Tokens<'a>)>,
    ) -> FxHashSet<BodyKey> {
        let mut previous = std::mem::take(&mut self.variants.texts);
        let mut changed = FxHashSet::default();
        for (body, text) in differences {
            let kept = previous.remove(&body).filter(|&kept| kept == text);
            changed.extend(kept.is_none().then_some(body));
            self.variants.texts.insert(body, kept.unwrap_or(text));
        }
        changed.extend(previous.into_keys());
        changed
    }

    /// False if a body that may lead to kernels now uses something else.
    fn analyze_again(&mut self, changed: &FxHashSet<BodyKey>) -> bool {
        let has_changed =
            |function: &FunctionState| function.text.is_some_and(|text| changed.contains(&text));
        let functions = &mut self.tables.functions;
        (self.variants.reads.premises)
            .retain(|(user, _)| !user.is_some_and(|id| has_changed(&functions[id.index()])));
        self.program.restricted_uses.retain(|used| {
            let is_read_again = |it: &FunctionState| has_changed(it) && !it.is_needed_by_all;
            used.kind != UseKind::Mention
                || !used
                    .within
                    .is_some_and(|id| is_read_again(&functions[id.index()]))
        });
        let all = (0..functions.len() as u32).map(FunctionId);
        let again = Vec::from_iter(all.filter(|&id| has_changed(&self[id])));
        let before = Vec::from_iter(again.iter().map(|&id| self.uses_that_lead(id)));
        for &id in &again {
            let function = &mut self.tables.functions[id.index()];
            let named = function.effects.functions.iter().map(|&(named, _)| named);
            self.variants.once_named.extend(named);
            (function.analysis, function.body) = (Lazy::Pending, None);
            self.require_again(id);
        }
        self.collect();
        let mut after = again.into_iter().zip(before);
        after.all(|(id, before)| self.uses_that_lead(id) == before)
    }
}
