//! The winners of earlier calls. Templates make the same call, by name and types, again and again.

use rustc_hash::FxHashMap;

use crate::expr::Operand;
use crate::overload::{Call, Candidate, Conversion};
use crate::prelude::*;

/// All that overload resolution reads of an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Argument {
    ty: Type,
    category: Category,
    /// It is the zero or the string that converts to more pointers than its type does.
    is_special_literal: bool,
}

impl Argument {
    fn of(expr: ExprRef) -> Self {
        Argument {
            ty: expr.ty,
            category: expr.category,
            is_special_literal: matches!(expr.kind, ExprKind::Int(Wide(0)) | ExprKind::String(_)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Question<'a> {
    /// A value of [`Winners::candidates`].
    candidates: u32,
    explicit_args: Option<Args<'a>>,
    /// The object, if there is one, comes last.
    args: &'a [Argument],
    has_object: bool,
    is_host: bool,
    is_builtin: bool,
    is_c: bool,
    allows_explicit: bool,
    is_operator: bool,
    allows_user_conversions: bool,
}

#[derive(Default, Clone)]
pub(crate) struct Winners<'a> {
    candidates: FxHashMap<&'a [DeclId], u32>,
    chosen: FxHashMap<&'a Question<'a>, (FunctionId, &'a [Conversion])>,
}

impl<'a> Sema<'a> {
    /// What [`Self::resolve_overload`] chooses.
    pub fn winner(&mut self, decls: &[DeclId], call: &Call<'_, 'a>) -> Res<Option<Candidate>> {
        let resolve = |s: &mut Self| s.resolve_overload(decls, call);
        // Until all is declared, a later declaration may change the answer.
        if decls.len() < 2 || !self.tables.text.is_all_declared() || self.cx.discarded {
            return resolve(self);
        }
        let mut args = Small::new();
        for arg in call.args {
            let Operand::Expr(expr) = arg else {
                return resolve(self);
            };
            args.push(Argument::of(expr));
        }
        args.extend(call.object.map(Argument::of));
        let question = Question {
            candidates: self.number_candidates(decls),
            explicit_args: call.explicit_args,
            args: &[],
            has_object: call.object.is_some(),
            is_host: self.frame.is_host,
            is_builtin: call.span.is_builtin(),
            is_c: self.is_c(),
            allows_explicit: call.allows_explicit,
            is_operator: call.is_operator,
            allows_user_conversions: call.allows_user_conversions,
        };
        let asked = Question {
            args: &args,
            ..question
        };
        if let Some(&(function, conversions)) = self.tables.winners.chosen.get(&asked) {
            self.note_read(Read::Function(self[function].decl));
            let conversions = SmallVec::from_slice(conversions);
            return Ok(Some(Candidate {
                function,
                conversions,
            }));
        }
        let tested = self.tables.counters.requirements_tested;
        let winner = resolve(self)?;
        if let (Some(best), true) = (&winner, tested == self.tables.counters.requirements_tested) {
            let args = self.slice(&args);
            let question = self.alloc(Question { args, ..question });
            let answer = (best.function, self.slice(&best.conversions));
            self.tables.winners.chosen.insert(question, answer);
        }
        Ok(winner)
    }

    fn number_candidates(&mut self, decls: &[DeclId]) -> u32 {
        if let Some(&number) = self.tables.winners.candidates.get(decls) {
            return number;
        }
        let number = self.tables.winners.candidates.len() as u32;
        self.tables
            .winners
            .candidates
            .insert(self.slice(decls), number);
        number
    }
}
