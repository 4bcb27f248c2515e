//! User-defined conversions: converting constructors and conversion functions.

use std::cmp::Ordering;

use crate::expr::Operand;
use crate::overload::{Call, Conversion, Rank};
use crate::prelude::*;

/// One way to convert: how its function takes the source, and what follows its result.
#[derive(Clone, Copy)]
struct Route {
    function: FunctionId,
    first: Conversion,
    second: Conversion,
}

impl<'a> Sema<'a> {
    /// An ambiguous conversion still ranks, but has no function to go through.
    pub fn user_conversion(
        &mut self,
        expr: ExprRef<'a>,
        to: Type,
        allows_explicit: bool,
    ) -> Res<Option<Conversion>> {
        let target = self.without_reference(to).unqualified();
        let mut routes = Vec::new();
        if let Some(record) = self.record_of(target)
            && self.binds_temporaries(to)
        {
            routes.extend(self.constructor_route(expr, record)?);
        }
        if let Some(function) = self.closure_as_function(expr.ty, target, expr.span)? {
            return Ok(Some(Conversion::of(Rank::Exact).after(Some(function))));
        }
        for decl in self.conversion_functions(expr.ty)? {
            routes.extend(self.function_route(expr, decl, to, allows_explicit)?);
        }
        if self.referent(to).is_some() && routes.len() > 1 {
            self.prefer_direct_bindings(&mut routes, to)?;
        }
        Ok(self.best_route(&routes))
    }

    /// The function that `object.operator To()` names.
    pub fn named_conversion(&mut self, object: ExprRef<'a>, to: Type) -> Res<Option<FunctionId>> {
        let mut routes = Vec::new();
        for decl in self.conversion_functions(object.ty)? {
            if let Some(route) = self.function_route(object, decl, to, true)?
                && self.result_type(route.function, object.span)? == to
            {
                routes.push(route);
            }
        }
        Ok(self.best_route(&routes).and_then(|it| it.through))
    }

    fn best_route(&mut self, routes: &[Route]) -> Option<Conversion> {
        let order = |a: &Route, b: &Route| {
            let is_template = |route: &Route| self.program[route.function].instance.is_some();
            let both_convert = [a, b]
                .iter()
                .all(|route| self.program[route.function].kind == FunctionKind::Conversion);
            let second = if both_convert {
                a.second.compare(&b.second)
            } else {
                Ordering::Equal
            };
            // A conversion function counts as a member of the object's own class ([over.match.funcs.general]).
            let first = |route: &Route| {
                if self.program[route.function].kind == FunctionKind::Conversion {
                    route.first.without_distance()
                } else {
                    route.first
                }
            };
            first(a)
                .compare(&first(b))
                .then(second)
                .then(is_template(a).cmp(&is_template(b)))
        };
        let best = routes.iter().min_by(|a, b| order(a, b))?;
        let tied = Vec::from_iter(routes.iter().filter(|other| !order(best, other).is_lt()));
        let mut wins_over = |ours: &Route, theirs: &Route| {
            let [a, b] = [ours, theirs].map(|route| &self.program[route.function]);
            let are_templates = a.kind == b.kind && a.instance.and(b.instance).is_some();
            let [a, b] = [ours, theirs].map(|route| self[route.function].decl);
            ours.function == theirs.function || are_templates && self.is_more_specialized(a, b, 1)
        };
        let winner = (tied.iter()).find(|ours| tied.iter().all(|theirs| wins_over(ours, theirs)));
        Some(winner.map_or(best.second.after(None), |it| {
            it.second.after(Some(it.function))
        }))
    }

    /// A reference binds to what a conversion function gives before it binds to a converted
    /// temporary, and an lvalue reference to an lvalue first ([dcl.init.ref]).
    fn prefer_direct_bindings(&mut self, routes: &mut Vec<Route>, to: Type) -> Res<()> {
        let is_lvalue = |s: &Self, ty| matches!(s.kind(ty), TypeKind::Reference(_));
        let mut steps = Vec::new();
        for route in routes.iter() {
            let Function { kind, ty, .. } = self.program[route.function];
            let (given, wanted) = (
                self.without_reference(ty.result),
                self.without_reference(to),
            );
            let is_direct =
                kind == FunctionKind::Conversion && self.binding_path(given, wanted)?.is_some();
            steps.push(match (is_direct, is_lvalue(self, ty.result)) {
                (true, true) => 0,
                (true, false) => 1,
                (false, _) => 2,
            });
        }
        let (first, mut steps) = (steps.iter().copied().min(), steps.into_iter());
        routes.retain(|_| steps.next() == first);
        Ok(())
    }

    fn constructor_route(&mut self, expr: ExprRef<'a>, record: RecordId) -> Res<Option<Route>> {
        if !self.is_defined(record)? || matches!(self[record].completion, Lazy::Running) {
            return Ok(None);
        }
        self.complete(record, expr.span)?;
        if !self[record].traits.has_constructors && self[record].inherited_constructors.is_empty() {
            return Ok(None);
        }
        let mut decls = self.constructors(record, expr.span)?;
        decls.retain(|&decl| !self[decl].head.specifiers.is_explicit);
        let args = [Operand::Expr(expr)];
        let chosen = self.resolve_overload(
            &decls,
            &Call {
                allows_user_conversions: false,
                allows_explicit: false,
                ..Call::plain(&args, expr.span)
            },
        );
        let chosen = crate::failure::well_formed(chosen)?.flatten();
        Ok(chosen.map(|chosen| Route {
            function: chosen.function,
            first: chosen.conversions[0],
            second: Conversion::of(Rank::Exact),
        }))
    }

    fn function_route(
        &mut self,
        expr: ExprRef<'a>,
        decl: DeclId,
        to: Type,
        allows_explicit: bool,
    ) -> Res<Option<Route>> {
        let head = self[decl].head;
        if head.specifiers.is_explicit && !allows_explicit {
            return Ok(None);
        }
        let function = if head.template.is_some() {
            let gives_reference = self
                .signature(decl)
                .is_ok_and(|pattern| self.referent(pattern.result).is_some());
            let target = self.without_reference(to);
            let result = if gives_reference
                && self
                    .signature(decl)
                    .is_ok_and(|it| matches!(self.kind(it.result), TypeKind::RvalueReference(_)))
            {
                self.rvalue_reference_to(target)
            } else if gives_reference {
                self.reference_to(target)
            } else {
                target.unqualified()
            };
            self.deduce_from_type(
                decl,
                &[],
                FunctionType {
                    result,
                    params: &[],
                    variadic: false,
                    tail: FunctionTail::default(),
                },
                expr.span,
            )?
        } else {
            self.is_satisfied(decl)?
                .then(|| self.function_of(decl))
                .transpose()?
        };
        let Some((function, first)) =
            function.and_then(|function| Some((function, self.object_conversion(expr, function)?)))
        else {
            return Ok(None);
        };
        let is_explicit = self.is_explicit(function)?;
        if is_explicit && !allows_explicit {
            return Ok(None);
        }
        let result = self.result_type(function, expr.span)?;
        let result = self.stand_in(result, expr.span);
        let second = self.conversion(Operand::Expr(result), to, false)?;
        let second = second.filter(|second| {
            second.unknown.is_none() && (!is_explicit || second.rank == Rank::Exact)
        });
        Ok(second.map(|second| Route {
            function,
            first,
            second,
        }))
    }

    /// Those of a class and of its bases, except the ones that a derived class hides.
    pub fn conversion_functions(&mut self, ty: Type) -> Res<Vec<DeclId>> {
        let Some(record) = self.record_of(ty) else {
            return Ok(Vec::new());
        };
        if !self.is_defined(record)? {
            return Ok(Vec::new());
        }
        self.member_scope(record)?;
        let methods = self[record].methods.iter().copied();
        let mut all: Vec<_> = methods
            .filter(|&decl| self[decl].head.kind == FunctionKind::Conversion)
            .collect();
        let own = all.len();
        for index in 0..self[record].bases.len() {
            let base = self.record_type(self[record].bases[index].record);
            for decl in self.conversion_functions(base)? {
                if !(0..own).any(|mine| self.signature(all[mine]) == self.signature(decl)) {
                    all.push(decl);
                }
            }
        }
        Ok(all)
    }

    /// Among the pointers to functions that an object converts to, the one that takes `args` best
    /// ([over.call.object]).
    pub fn surrogate_type(
        &mut self,
        object: ExprRef<'a>,
        args: &[Operand<'a>],
    ) -> Res<Option<Type>> {
        let mut viable = Vec::new();
        for decl in self.conversion_functions(object.ty)? {
            let pointer = self.signature(decl)?.result;
            let pointer = self.without_reference(pointer).unqualified();
            let Some(TypeKind::Function(ty)) = self.pointee(pointer).map(|it| self.kind(it)) else {
                continue;
            };
            let conversions = args.iter().zip(ty.params);
            let conversions = conversions.map(|(&arg, &param)| self.conversion(arg, param, true));
            if let Some(conversions) = conversions.collect::<Res<Option<Vec<_>>>>()?
                && ty.params.len() == args.len()
            {
                viable.push((pointer, conversions));
            }
        }
        let is_better = |ours: &[Conversion], theirs: &[Conversion]| {
            let orders = || ours.iter().zip(theirs).map(|(a, b)| a.compare(b));
            !orders().any(Ordering::is_gt) && orders().any(Ordering::is_lt)
        };
        let best = viable.iter().find(|(pointer, ours)| {
            (viable.iter()).all(|(other, theirs)| other == pointer || is_better(ours, theirs))
        });
        Ok(best.map(|&(pointer, _)| pointer))
    }

    /// Turns a class operand into the scalar that a built-in operator can take. Where the class has
    /// several conversions, `preferred` decides.
    pub fn scalar_operand(
        &mut self,
        expr: ExprRef<'a>,
        preferred: Option<Type>,
    ) -> Res<Option<ExprRef<'a>>> {
        if !self.is_class(expr.ty) {
            return Ok(Some(expr));
        }
        let mut viable = Vec::new();
        for decl in self.conversion_functions(expr.ty)? {
            let head = self[decl].head;
            if head.specifiers.is_explicit {
                continue;
            }
            // A template counts if it needs nothing deduced.
            let function = match head.template {
                Some(_) => self.deduce_from_arguments(decl, &[], expr.span)?,
                None => self
                    .is_satisfied(decl)?
                    .then(|| self.function_of(decl))
                    .transpose()?,
            };
            let Some(function) = function else { continue };
            if self.is_explicit(function)? {
                continue;
            }
            let result = self.result_type(function, expr.span)?;
            let bare = self.without_reference(result).unqualified();
            if let Some(binding) = self.object_conversion(expr, function)
                && !self.is_class(bare)
            {
                viable.push((function, bare, binding));
            }
        }
        // Of the functions to one type, or to pointers, the one that takes the object best counts.
        let mut results = Small::new();
        for &(function, bare, binding) in &viable {
            let is_better = |&(_, other, theirs): &(FunctionId, Type, Conversion)| {
                (other == bare || self.is_pointer(other) && self.is_pointer(bare))
                    && theirs.compare(&binding).is_lt()
            };
            if !viable.iter().any(is_better) && !results.iter().any(|&(_, known)| known == bare) {
                results.push((function, bare));
            }
        }
        if let Some(closure) = self
            .record_of(expr.ty)
            .and_then(|record| self[record].closure)
            .filter(|_| results.is_empty())
        {
            return self.closure_as_pointer(expr, closure.call);
        }
        // A template may deduce the pointer type of the other operand.
        if let (Some(pointer), true) = (preferred, results.is_empty())
            && self.is_pointer(pointer)
            && self.user_conversion(expr, pointer, false)?.is_some()
        {
            return self.convert(Operand::Expr(expr), pointer).map(Some);
        }
        let chosen = match results[..] {
            [only] => Some(only),
            // There is a built-in operator for each pair of numbers, and none fits better than another.
            _ if preferred.is_some_and(|ty| self.is_arithmetic(ty))
                && !expr.span.is_builtin()
                && results
                    .iter()
                    .filter(|result| self.is_arithmetic(result.1))
                    .count()
                    > 1 =>
            {
                // An unknown type stands for the built-in candidates, which are not ranked here.
                let (ty, unranked) = (expr.ty, self.unknown_type(Failure::Dependent));
                let involved = if self.program[results[0].0].span.is_builtin() {
                    ty
                } else {
                    unranked
                };
                let message = worded!(
                    program,
                    "`{}` converts to several numbers, so this is ambiguous",
                    program.describe_type(ty)
                );
                return Err(self.ill_typed(ErrorKind::Invalid, expr.span, &[involved], message));
            }
            _ => results
                .iter()
                .copied()
                .find(|&(_, result)| Some(result) == preferred),
        };
        chosen
            .map(|(function, _)| self.call_function(function, Some(expr), &[], expr.span))
            .transpose()
    }
}
