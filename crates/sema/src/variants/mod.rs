//! Carrying an analysis over to a class whose text differs only a little: by its targets, by its
//! toolkit, or after an edit.
//!
//! Most `#if`s on the target stand inside functions, or around whole functions that only some
//! targets have. Then all other declarations, and every body that stays the same, mean what they meant
//! before, and only the changed bodies are analysed again.
//!
//! Little is taken back: what earlier classes have instantiated stays in the program, and so do the
//! functions that are now absent. It holds all that a fresh analysis would find, and perhaps `leftovers`.

mod additions;
mod differences;
mod leftovers;
mod reads;
mod reanalysis;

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
    /// The functions that have been analysed again, and those that their bodies used to name.
    reanalysed: FxHashSet<FunctionId>,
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

/// What must be done for the next class.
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
        let Some(mut plan) = self.plan_for(unit, selection) else {
            return false;
        };
        if !self.follow(&mut plan) || unit.is_host_pass && !self.is_flawless() {
            // It is good for nothing any more.
            self.note_read(Read::Untracked);
            return false;
        }
        if unit.is_host_pass {
            self.judge_host_code(unit);
        }
        let Plan {
            edits, differences, ..
        } = plan;
        // Only these read the bodies of templates that nothing instantiates.
        let reads_bodies = unit.is_host_pass || !self.options.dialect.has_host_stubs;
        let mut unread = differences.unread.iter();
        if reads_bodies || unread.any(|&(_, name)| self.scan_unit().has_word(name)) {
            self.check_unread_names_of(unit);
        } else {
            let added = Vec::from_iter(differences.additions.iter().map(|it| it.tokens));
            self.update_unread_names(unit, &edits, &added);
        }
        true
    }

    /// A refusal leaves the analysis good for another class.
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

    fn follow(&mut self, plan: &mut Plan<'a>) -> bool {
        self.variants.texts = std::mem::take(&mut plan.texts);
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
}
