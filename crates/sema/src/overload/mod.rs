//! Overload resolution.
//!
//! Candidates are first ranked without user-defined conversions. One that is viable so beats every
//! candidate that needs one, and that spares most calls the search through constructors.

mod associated;
mod conversion;
mod remembered;
mod user;

use std::cmp::Ordering;

use warplens_target::TargetSet;

pub(crate) use conversion::{Conversion, Rank};
pub(crate) use remembered::Winners;

use crate::expr::Operand;
use crate::prelude::*;
use warplens_preprocess::Language;

#[derive(Clone, Copy)]
pub(crate) struct Call<'c, 'a> {
    /// The object of a member call. An operator's object is its first argument instead.
    pub object: Option<ExprRef<'a>>,
    pub args: &'c [Operand<'a>],
    pub explicit_args: Option<Args<'a>>,
    pub is_operator: bool,
    /// False inside a user-defined conversion, which may not hold another.
    pub allows_user_conversions: bool,
    /// False in copy-initialisation, which `explicit` constructors take no part in.
    pub allows_explicit: bool,
    pub span: Span,
}

impl<'c, 'a> Call<'c, 'a> {
    pub fn plain(args: &'c [Operand<'a>], span: Span) -> Self {
        Call {
            object: None,
            args,
            explicit_args: None,
            is_operator: false,
            allows_user_conversions: true,
            allows_explicit: true,
            span,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub function: FunctionId,
    /// One for the object, if the call has one, then one for each argument.
    pub conversions: SmallVec<[Conversion; 4]>,
}

enum Choice {
    Best(Candidate),
    Ambiguous,
    NoneViable,
}

impl<'a> Sema<'a> {
    /// The best of `decls` for a call, or `None` if none is viable.
    pub fn resolve_overload(
        &mut self,
        decls: &[DeclId],
        call: &Call<'_, 'a>,
    ) -> Res<Option<Candidate>> {
        let outcome = self.best_candidate(decls, call);
        match &outcome {
            Ok(Some(best)) => self.note_read(Read::Function(self[best.function].decl)),
            Ok(None) => {}
            Err(_) => decls
                .iter()
                .for_each(|&decl| self.note_read(Read::Function(decl))),
        }
        outcome
    }

    fn best_candidate(&mut self, decls: &[DeclId], call: &Call<'_, 'a>) -> Res<Option<Candidate>> {
        let mut functions = Small::new();
        // nvcc starts with the newest, and the order shows where a signature needs itself.
        for &decl in decls.iter().rev() {
            match self.candidate_function(decl, call) {
                Ok(Some(function)) if self.takes_part(function, call)? => functions.push(function),
                Ok(_) => {}
                Err(_) if self.is_out_of_reach(decl) && decls.len() > 1 => {}
                Err(failure) => return Err(failure),
            }
        }
        functions.reverse();
        // The library is C++, but in C `sqrt` of a float is still the function on doubles.
        if self.is_c() && functions.len() > 1 {
            functions.retain(|&mut function| {
                let takes_float = self.program[function].ty.params.first() == Some(&Type::FLOAT);
                !(takes_float && self.head(function).is_builtin())
            });
        }
        let mut choice = self.choose_function(&functions, call)?;
        let lacking = |s: &mut Self, function: FunctionId| {
            s.program[function]
                .declared
                .map_or(TargetSet::EMPTY, |text| s.lacking(text))
        };
        let absent = match &choice {
            _ if call.span.is_builtin() => TargetSet::EMPTY,
            Choice::Best(best) => lacking(self, best.function),
            Choice::Ambiguous => functions
                .iter()
                .map(|&function| lacking(self, function))
                .find(|set| !set.is_empty())
                .unwrap_or_default(),
            Choice::NoneViable => TargetSet::EMPTY,
        };
        // Where the toolkit does not declare the winner, another overload may take the call.
        if !absent.is_empty() {
            functions.retain(|&mut function| !lacking(self, function).intersects(absent));
            if let Ok(other @ Choice::Best(_)) = self.choose_function(&functions, call)
                && self.is_whole_class(absent)
            {
                choice = other;
            }
        }
        match choice {
            Choice::Best(best) => Ok(Some(best)),
            Choice::NoneViable => Ok(None),
            Choice::Ambiguous => {
                let (name, types) = (self[decls[0]].head.name, self.involved_types(decls, call));
                Err(self.ill_typed(
                    ErrorKind::Invalid,
                    call.span,
                    &types,
                    worded!("the call of `{name}` is ambiguous"),
                ))
            }
        }
    }

    /// The types that a failed call is about. A built-in overload set of a library counts as unknown.
    pub fn involved_types(&mut self, decls: &[DeclId], call: &Call<'_, 'a>) -> Small<Type> {
        let args = call.args.iter().filter_map(|arg| match arg {
            Operand::Expr(expr) => Some(expr.ty),
            _ => None,
        });
        let mut types: Small<_> = args.chain(call.object.map(|object| object.ty)).collect();
        let is_partial = |&decl: &DeclId| {
            let head = self[decl].head;
            // HIP's releases differ in their overloads.
            head.is_builtin()
                && (self.enclosing_namespace(head.env.scope) != NamespaceId(0)
                    || self.unit.language == Language::Hip)
        };
        if decls.iter().any(is_partial) {
            types.push(self.unknown_type(Failure::Dependent));
        }
        types
    }

    /// A defaulted move that is deleted is ignored ([over.match.funcs.general]).
    fn takes_part(&mut self, function: FunctionId, call: &Call<'_, 'a>) -> Res<bool> {
        let is_generated = matches!(
            self.head(function).implementation,
            crate::function::Implementation::Generated
        );
        let is_move = is_generated
            && matches!(
                self.program[function].ty.params,
                &[only] if matches!(self.kind(only), TypeKind::RvalueReference(_))
            );
        // No template gives `S(S)`, which would need itself ([class.copy.ctor]).
        if let Function {
            kind: FunctionKind::Constructor,
            owner: Owner::Record(class),
            ty,
            ..
        } = self.program[function]
            && matches!(ty.params, &[only] if self.record_of(only) == Some(class))
        {
            return Ok(false);
        }
        Ok(!(is_move && self.is_deleted(function)?
            || !call.allows_explicit && self.is_explicit(function)?))
    }

    /// [dcl.fct.spec]
    pub fn is_explicit(&mut self, function: FunctionId) -> Res<bool> {
        let head = self.head(function);
        let Some(condition) = head.attributes.iter().find(|it| it.name == sym::EXPLICIT) else {
            return Ok(head.specifiers.is_explicit);
        };
        let holds = self.enter(self[function].env, head.span, |s| {
            s.parse_expression(condition.args)
                .and_then(|it| s.unevaluated(|s| s.constant_condition(it)))
        });
        holds.map_err(|failure| self.hard(failure))
    }

    /// Host functions that we cannot make out are no answer to a call in device code.
    fn is_out_of_reach(&self, decl: DeclId) -> bool {
        !self.frame.is_host && self.execution_space(decl) == ExecutionSpace::Host
    }

    fn candidate_function(&mut self, decl: DeclId, call: &Call<'_, 'a>) -> Res<Option<FunctionId>> {
        let head = self[decl].head;
        let args = if call.is_operator && head.takes_this() {
            &call.args[1..]
        } else {
            call.args
        };
        let written = head.syntax.params;
        let has_pack = head.syntax.variadic || written.iter().any(|param| param.is_pack);
        let is_generated = written.is_empty() && matches!(self[decl].signature, Lazy::Done(_));
        if !has_pack && !is_generated && args.len() > written.len() {
            return Ok(None);
        }
        let lacks_argument = written
            .get(args.len())
            .is_some_and(|param| param.default.is_none());
        if !has_pack
            && lacks_argument
            && self[decl].redeclarations.is_empty()
            && head.template.is_some()
        {
            return Ok(None);
        }
        match (head.template, call.explicit_args) {
            (None, Some(_)) => Ok(None),
            (None, None) if !self.is_satisfied(decl)? => Ok(None),
            (None, None) => self.function_of(decl).map(Some),
            (Some(_), explicit) => {
                self.deduce_call(decl, explicit.unwrap_or_default(), args, call.span)
            }
        }
    }

    fn choose_function(&mut self, functions: &[FunctionId], call: &Call<'_, 'a>) -> Res<Choice> {
        let mut viable = self.viable(functions, call, false)?;
        let is_settled = viable.iter().any(|candidate| {
            candidate
                .conversions
                .iter()
                .all(|conversion| conversion.rank < Rank::User)
        });
        if !is_settled && call.allows_user_conversions {
            viable = self.viable(functions, call, true)?;
        }
        let unknown = |candidate: &Candidate| {
            candidate
                .conversions
                .iter()
                .find_map(|conversion| conversion.unknown)
        };
        if viable.len() > 1 {
            viable.retain(|candidate| {
                unknown(candidate).is_none() || !self.is_out_of_reach(self[candidate.function].decl)
            });
        }
        let Some(mut best) = viable.first() else {
            return Ok(Choice::NoneViable);
        };
        if let (Some(failure), true) = (viable.iter().find_map(unknown), viable.len() > 1) {
            return Err(self.hard(failure));
        }
        for candidate in &viable[1..] {
            if self.is_better(candidate, best, call) {
                best = candidate;
            }
        }
        let beats_all = viable
            .iter()
            .all(|other| other.function == best.function || self.is_better(best, other, call));
        Ok(if beats_all {
            Choice::Best(best.clone())
        } else {
            Choice::Ambiguous
        })
    }

    fn viable(
        &mut self,
        functions: &[FunctionId],
        call: &Call<'_, 'a>,
        allows_user: bool,
    ) -> Res<Vec<Candidate>> {
        let mut viable = Vec::new();
        for &function in functions {
            viable.extend(self.rank_candidate(function, call, allows_user)?);
        }
        Ok(viable)
    }

    fn rank_candidate(
        &mut self,
        function: FunctionId,
        call: &Call<'_, 'a>,
        allows_user: bool,
    ) -> Res<Option<Candidate>> {
        let FunctionType {
            params, variadic, ..
        } = self.program[function].ty;
        let takes_this = self.head(function).takes_this();
        let (object, args) = match call.args {
            [Operand::Expr(object), rest @ ..] if call.is_operator && takes_this => {
                (Some(*object), rest)
            }
            _ => (call.object, call.args),
        };
        let has_default = |s: &mut Self| {
            let find = |s: &Self| s.default_argument(s[function].decl, args.len(), params.len());
            find(s).is_some() || s.add_out_of_line_defaults(function) && find(s).is_some()
        };
        if args.len() > params.len() && !variadic || args.len() < params.len() && !has_default(self)
        {
            return Ok(None);
        }
        let mut conversions = SmallVec::new();
        if let Some(object) = object {
            let Some(conversion) = self.object_conversion(object, function) else {
                return Ok(None);
            };
            conversions.push(conversion);
        }
        for (index, &arg) in args.iter().enumerate() {
            let conversion = match params.get(index) {
                Some(&param) => self.conversion(arg, param, allows_user)?,
                None => Some(Conversion::of(Rank::Ellipsis)),
            };
            let Some(conversion) = conversion else {
                return Ok(None);
            };
            conversions.push(conversion);
        }
        Ok(Some(Candidate {
            function,
            conversions,
        }))
    }

    pub fn is_better(&mut self, a: &Candidate, b: &Candidate, call: &Call<'_, 'a>) -> bool {
        let orders = || {
            a.conversions
                .iter()
                .zip(&b.conversions)
                .map(|(a, b)| a.compare(b))
        };
        if orders().any(Ordering::is_gt) {
            return false;
        }
        orders().any(Ordering::is_lt) || self.wins_tie(a.function, b.function, call.args.len())
    }

    /// Between two functions that fit a call equally well.
    fn wins_tie(&mut self, a: FunctionId, b: FunctionId, arg_count: usize) -> bool {
        let (first, second) = (self[a].decl, self[b].decl);
        match (
            self.program[a].instance.is_some(),
            self.program[b].instance.is_some(),
        ) {
            (false, true) => return true,
            (true, false) => return false,
            (true, true) if self.is_more_specialized(first, second, arg_count) => return true,
            (true, true) if self.is_more_specialized(second, first, arg_count) => return false,
            _ => {}
        }
        // They are one function, whatever their namespaces ([dcl.link]).
        if self.program[a].is_extern_c
            && self.program[b].is_extern_c
            && !self[first].head.is_builtin()
            && !self[second].head.is_builtin()
            && self.program[a].owner != self.program[b].owner
        {
            let standing = |s: &Self, decl: DeclId| (s[decl].head.has_body(), decl.0);
            return standing(self, first) > standing(self, second);
        }
        let (one, other) = (self[first].head.into(), self[second].head.into());
        if self.is_more_constrained(one, other) {
            return true;
        }
        if self.is_more_constrained(other, one) {
            return false;
        }
        if let (Owner::Record(derived), Owner::Record(base)) =
            (self.program[a].owner, self.program[b].owner)
            && derived != base
        {
            // A class's own member hides one that it imports with the same parameters.
            return self.base_path(derived, base).is_some();
        }
        // The built-in headers may declare more than the toolkit does, and must not make a call
        // ambiguous. Otherwise only Clang overloads on the execution space.
        let is_nvcc = self.is_cuda() && self.options.dialect.has_host_stubs;
        if is_nvcc && !self[first].head.is_builtin() && !self[second].head.is_builtin() {
            return false;
        }
        let other_side = match self.frame.is_host {
            true => ExecutionSpace::Device,
            false => ExecutionSpace::Host,
        };
        let standing = |s: &Self, decl: DeclId| {
            (
                s.execution_space(decl) != other_side,
                !s[decl].head.is_builtin(),
            )
        };
        standing(self, first) > standing(self, second)
    }

    /// The function among `decls` that has this type: the one whose address is taken, or that an
    /// explicit instantiation names.
    pub fn function_with_type(
        &mut self,
        decls: &[DeclId],
        explicit: Option<&[TemplateArg<'a>]>,
        ty: FunctionType<'a>,
        span: Span,
    ) -> Res<Option<FunctionId>> {
        let mut best = None;
        for &decl in decls {
            let function = match (self[decl].head.template, explicit) {
                (None, Some(_)) => None,
                (None, None) if !self.is_satisfied(decl)? => None,
                (None, None) => Some(self.function_of(decl)?),
                (Some(_), _) => {
                    self.deduce_from_type(decl, explicit.unwrap_or_default(), ty, span)?
                }
            };
            let Some(function) =
                function.filter(|&function| self.same_params(self.program[function].ty, ty))
            else {
                continue;
            };
            let fits = self.has_auto(ty.result)
                || self
                    .result_type(function, span)
                    .is_ok_and(|result| self.same_type(result, ty.result));
            if fits && best.is_none_or(|best| self.wins_tie(function, best, usize::MAX)) {
                best = Some(function);
            }
        }
        if let Some(best) = best {
            self.note_read(Read::Function(self[best].decl));
        }
        Ok(best)
    }
}
