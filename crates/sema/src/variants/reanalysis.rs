//! Analysing again the bodies that the next class has otherwise.

use rustc_hash::FxHashSet;

use super::BodyKey;
use crate::prelude::*;

impl Sema<'_> {
    /// The functions whose text has changed, and those whose body met a requirement in another way.
    pub(super) fn outdated_functions(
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
    pub(super) fn outermost_function(&self, id: FunctionId) -> FunctionId {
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
    pub(super) fn analyze_again(&mut self, outdated: &FxHashSet<FunctionId>) -> bool {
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
            let outermost = self.outermost_function(id);
            if outermost != id && outdated.contains(&outermost) {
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

    pub(super) fn retract_problems(&mut self, outdated: &FxHashSet<FunctionId>) {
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
}
