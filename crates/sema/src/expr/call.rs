//! Calls as they are written: which function is meant.

use crate::expr::{Given, Operand, Overloads};
use crate::names::{Wanted, is_qualified, last};
use crate::overload::Call;
use crate::prelude::*;
use crate::types::without_parens;

/// What to say of a call with the wrong number of arguments.
pub(super) fn takes(callee: &str, wanted: impl ToString, given: usize) -> String {
    let wanted = wanted.to_string();
    format!(
        "{callee} takes {wanted} argument{}, not {given}",
        if wanted == "1" { "" } else { "s" }
    )
}

impl<'a> Sema<'a> {
    pub fn call(
        &mut self,
        callee: &'a ast::Expr<'a>,
        args: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let call = self.call_or_launch(callee, args, span)?;
        if let ExprKind::Call(function, _) = call.kind
            && self.program[function].space == ExecutionSpace::Kernel
            && self.is_cuda()
            && !self.cx.unevaluated
            && !self.cx.discarded
        {
            let name = self.program[function].name;
            return Err(
                self.ill_formed(span, worded!("`{name}` is a kernel, and needs `<<<...>>>`"))
            );
        }
        Ok(call)
    }

    fn call_or_launch(
        &mut self,
        callee: &'a ast::Expr<'a>,
        args: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let call = self.call_written(callee, args, span);
        if call.is_ok() {
            self.note_followed([callee].into_iter().chain(args));
        }
        call
    }

    fn call_written(
        &mut self,
        callee: &'a ast::Expr<'a>,
        args: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        match &without_parens(callee).kind {
            &ast::ExprKind::Binary(
                op @ (ast::BinaryOp::DotStar | ast::BinaryOp::ArrowStar),
                object,
                pointer,
            ) => {
                let (object, pointer, args) = (
                    self.expr(object)?,
                    self.expr(pointer)?,
                    self.arguments(args)?,
                );
                self.call_through(op, object, pointer, args, span)
            }
            ast::ExprKind::Name(name) => self.call_name(
                name,
                matches!(callee.kind, ast::ExprKind::Name(_)),
                args,
                span,
            ),
            ast::ExprKind::Member {
                object,
                is_arrow,
                name,
            } => {
                let object = self.member_object(object, *is_arrow, span);
                let args = self.arguments(args);
                self.call_member(object?, name, args?, span)
            }
            _ => {
                let (callee, args) = (self.operand(callee), self.arguments(args));
                self.call_operand(callee?, args?, span)
            }
        }
    }

    pub fn launch(
        &mut self,
        kernel: &'a ast::Expr<'a>,
        configuration: &'a [ast::Expr<'a>],
        args: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (configured, call) = (
            self.arguments(configuration),
            self.call_or_launch(kernel, args, span),
        );
        let call = configured.and(call)?;
        if let ExprKind::Call(callee, _) = call.kind
            && self.program[callee].space != ExecutionSpace::Kernel
        {
            let name = self.program[callee].name;
            return Err(self.ill_formed(
                span,
                worded!("`{name}` is not a kernel, and cannot be launched"),
            ));
        }
        if self.frame.is_host {
            return Ok(call);
        }
        if let Some(within) = self
            .frame
            .function
            .filter(|_| !self.frame.in_dropped_branch)
        {
            self.program.device_launches.push((span, within));
        }
        let refusal =
            self.untranslatable(span, "launching a kernel from device code is not supported");
        Ok(self.value(ExprKind::Unknown(refusal, &[]), Type::VOID, span))
    }

    pub fn call_name(
        &mut self,
        name: &'a ast::Name<'a>,
        is_bare: bool,
        args: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let segment = last(name);
        let found = self.find_name(name, Wanted::Any);
        if let Ok(None) = found
            && let Some(call) = self.call_reserved_name(segment.symbol, args, span)
        {
            return call;
        }
        let (operands, is_dependent) = self.watch_dependence(|s| s.arguments(args));
        let (found, args) = (found?, operands?);
        let sets = match found {
            None => &[],
            Some(Entity::Functions(sets)) => sets,
            Some(
                Entity::Template(template) | Entity::Argument(TemplateArg::Template(template)),
            ) if segment.args.is_none() => {
                let ty = self.deduce_class(template, args, false, span)?;
                return self.functional_cast(ty, Given::Parens(args), span);
            }
            Some(entity) if self.is_type_entity(entity) => {
                let ty = self
                    .entity_as_type(entity, segment, name.span)
                    .and_then(|ty| self.concrete(ty))?;
                return self.functional_cast(ty, Given::Parens(args), span);
            }
            Some(entity) => {
                let callee = self.entity_operand(entity, name)?;
                return self.call_operand(callee, args, span);
            }
        };
        let overloads = self.overloads_named(sets, name)?;
        let class = sets
            .first()
            .and_then(|&set| match self[self[set].scope?].kind {
                ScopeKind::Class(record) => Some(record),
                _ => None,
            });
        if let Some(record) = class {
            let object = self.implicit_object(record, span).ok();
            if let (Some(object), ast::SegmentKind::Conversion(_)) = (object, segment.kind) {
                return self.call_member(object, name, args, span);
            }
            let function = self.choose_member(overloads, object, args, span)?;
            if is_qualified(name) {
                let naming = match self.resolve_qualifier(name)? {
                    Some(Entity::Type(ty)) => self.record_of(ty).unwrap_or(record),
                    _ => record,
                };
                self.check_access(naming, segment.symbol, Some(self[function].decl), span)?;
            }
            return self.call_resolved(function, object, args, !is_qualified(name), span);
        }
        let call = Call {
            explicit_args: overloads.explicit_args,
            ..Call::plain(args, span)
        };
        if let Some(function) = self.exact_overload(sets, overloads.point, &call)? {
            return self.call_function(function, None, args, span);
        }
        let mut decls = self.overloads(sets, overloads.point);
        let is_template = self[self.cx.env.scope].templated;
        if is_bare && !is_qualified(name) && !self.is_c() {
            self.add_associated(segment.symbol, args, &mut decls)?;
        }
        if decls.is_empty() && (is_template && !self.cx.in_sfinae_context || self.cx.env.point == 0)
        {
            decls = self.overloads(sets, u32::MAX);
        }
        if decls.is_empty() && is_bare && !self.is_c() {
            // A friend declaration may have shown a function that is defined later.
            let env = Env {
                point: u32::MAX,
                ..self.cx.env
            };
            self.in_env(env, |s| s.add_associated(segment.symbol, args, &mut decls))?;
        }
        if decls.is_empty() {
            // In a substitution, a name that nothing declares for these arguments only rules it out.
            let is_reserved = warplens_headers::has_toolkit_prefix(segment.symbol.as_str())
                && !self.in_library_header(span)
                || segment.symbol.as_str().starts_with("__builtin");
            let is_optional = self.cx.in_sfinae_context && self.cx.unevaluated && !is_reserved;
            let unknown = args.iter().find_map(|arg| match arg {
                Operand::Expr(it) => self.known(it.ty).err(),
                _ => None,
            });
            return Err(if let Some(failure) = unknown {
                failure
            } else if is_optional {
                self.ill_formed(span, "no function of this name takes these arguments")
            } else if is_bare
                && args
                    .iter()
                    .any(|arg| matches!(arg, Operand::Expr(it) if self.belongs_to_subset(it.ty)))
            {
                let message = format!("warplens does not know `{}`", segment.symbol);
                let failure = self.unknown(name.span, message);
                self.named(failure, segment.symbol)
            } else {
                self.undeclared(segment.symbol, name.span)
            });
        }
        // A call that depends on no template parameter is bound where it is written ([temp.res.general]).
        if is_template && !is_dependent && segment.args.is_none() {
            let is_earlier = |&decl: &DeclId| self[decl].head.env.point <= self.cx.env.point;
            let earlier: Vec<_> = decls.iter().copied().filter(is_earlier).collect();
            if earlier.len() < decls.len()
                && let Ok(Some(crate::overload::Candidate { function, .. })) =
                    self.winner(&earlier, &call)
            {
                return self.call_function(function, None, args, span);
            }
        }
        let function = self.choose_callee(&decls, &call)?;
        if is_template && !is_dependent && segment.args.is_none() {
            self.note_fixed_call(function, span);
        }
        self.call_function(function, None, args, span)
    }

    /// Adds the functions that argument-dependent lookup finds.
    pub fn add_associated(
        &mut self,
        name: Symbol,
        args: &[Operand<'a>],
        decls: &mut Vec<DeclId>,
    ) -> Res<()> {
        let mut sets = Small::new();
        self.add_associated_sets(name, args, &mut sets)?;
        let point = if self[self.cx.env.scope].templated {
            u32::MAX
        } else {
            self.cx.env.point
        };
        for (index, decl) in self.overloads(&sets, point).into_iter().enumerate() {
            // Mostly, ordinary lookup has found the same set.
            if decls.get(index) == Some(&decl) {
                continue;
            }
            let decl = self.beyond_friend(decl);
            // Two classes may befriend one function.
            let is_repeated = self[decl].head.specifiers.is_friend
                && !self[decl].head.has_body()
                && decls.iter().any(|&other| {
                    self[other].head.specifiers.is_friend
                        && self.signature(other) == self.signature(decl)
                });
            if !is_repeated && !decls.contains(&decl) {
                decls.push(decl);
            }
        }
        Ok(())
    }

    pub fn choose_callee(&mut self, decls: &[DeclId], call: &Call<'_, 'a>) -> Res<FunctionId> {
        (self.winner(decls, call)?.map(|best| best.function))
            .ok_or_else(|| self.no_viable_function(decls, call))
    }

    fn no_viable_function(&mut self, decls: &[DeclId], call: &Call<'_, 'a>) -> Failure {
        let Some(&first) = decls.first() else {
            return self.ill_formed(call.span, "there is no such function");
        };
        let type_of = |arg: &Operand| match arg {
            Operand::Expr(expr) => expr.ty,
            _ => Type::VOID,
        };
        let (head, given) = (
            self[first].head,
            self.slice(&Small::from_iter(call.args.iter().map(type_of))),
        );
        if let Some(failure) = given.iter().find_map(|&ty| self.known(ty).err()) {
            return failure;
        }
        let (name, mut types) = (head.name, self.involved_types(decls, call));
        // The toolkit may have more overloads of a name than the user's.
        if !head.is_builtin()
            && head.owner == Owner::Namespace(NamespaceId(0))
            && warplens_headers::toolkit_may_declare(name.as_str())
        {
            types.push(self.unknown_type(Failure::Dependent));
        }
        if let ([_], false) = (decls, self.cx.in_sfinae_context) {
            let (params, count) = (head.syntax.params, given.len());
            if params.len() != count
                && !head.syntax.variadic
                && params.iter().all(|it| !it.is_pack && it.default.is_none())
                && self[first].redeclarations.is_empty()
                && !params.is_empty()
            {
                return self.ill_typed(
                    ErrorKind::ArgumentCount,
                    call.span,
                    &types,
                    takes(&format!("`{name}`"), params.len(), count),
                );
            }
            types.extend(
                self.signature(first)
                    .map_or(&[][..], |it| it.params)
                    .iter()
                    .copied(),
            );
        }
        let message = worded!(
            program,
            "no `{name}` takes ({})",
            Vec::from_iter(given.iter().map(|&ty| program.describe_type(ty))).join(", ")
        );
        self.ill_typed(ErrorKind::ArgumentType, call.span, &types, message)
    }

    fn call_member(
        &mut self,
        object: ExprRef<'a>,
        name: &'a ast::Name<'a>,
        args: &'a [Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        match last(name).kind {
            ast::SegmentKind::Destructor => {
                self.check_destructor_name(object.ty, name)?;
                return self.destroy(object, !is_qualified(name), span);
            }
            ast::SegmentKind::Conversion(ty) => {
                let function = self.conversion_named(object, name, ty)?;
                return self.call_resolved(function, Some(object), args, !is_qualified(name), span);
            }
            _ => {}
        }
        match self.find_member(object, name)? {
            Entity::Functions(sets) => {
                let overloads = self.overloads_named(sets, name)?;
                let function = self.choose_member(overloads, Some(object), args, span)?;
                if let (Some(record), false) = (self.record_of(object.ty), is_qualified(name)) {
                    self.check_access(record, overloads.name, Some(self[function].decl), span)?;
                }
                let call =
                    self.call_resolved(function, Some(object), args, !is_qualified(name), span)?;
                if self.head(function).takes_this() {
                    Ok(call)
                } else {
                    self.after_evaluating(object, call)
                }
            }
            entity => {
                let callee = self.member_value(object, entity, name, span)?;
                self.call_operand(Operand::Expr(callee), args, span)
            }
        }
    }

    /// The function that `operator To` or `Base::operator To` names for an object.
    fn conversion_named(
        &mut self,
        mut object: ExprRef<'a>,
        name: &'a ast::Name<'a>,
        to: &'a ast::Type<'a>,
    ) -> Res<FunctionId> {
        let to = self.resolve_concrete(to)?;
        if let (Some(own), Ok(Some(Entity::Type(base)))) =
            (self.record_of(object.ty), self.resolve_qualifier(name))
            && let Some(path) = self.record_of(base).and_then(|it| self.base_path(own, it))
        {
            object = self.base_place(object, &path);
        }
        self.named_conversion(object, to)?.ok_or_else(|| {
            let message = worded!(
                program,
                "there is no `operator {}` here",
                program.describe_type(to)
            );
            self.ill_typed(ErrorKind::Invalid, name.span, &[object.ty], message)
        })
    }

    fn choose_member(
        &mut self,
        overloads: &Overloads<'a>,
        object: Option<ExprRef<'a>>,
        args: &[Operand<'a>],
        span: Span,
    ) -> Res<FunctionId> {
        let decls = self.overloads(overloads.sets, u32::MAX);
        self.choose_callee(
            &decls,
            &Call {
                object,
                explicit_args: overloads.explicit_args,
                ..Call::plain(args, span)
            },
        )
    }

    pub fn call_overloads(
        &mut self,
        overloads: &Overloads<'a>,
        object: Option<ExprRef<'a>>,
        args: &[Operand<'a>],
        dispatches: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let function = self.choose_member(overloads, object, args, span)?;
        self.call_resolved(function, object, args, dispatches, span)
    }

    pub fn call_operand(
        &mut self,
        callee: Operand<'a>,
        args: &'a [Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if let Operand::Overloads(overloads) = callee {
            return self.call_overloads(overloads, None, args, false, span);
        }
        let callee = self.operand_expr(callee)?;
        let operands: Small<_> = std::iter::once(Operand::Expr(callee))
            .chain(args.iter().copied())
            .collect();
        if let Some(call) = self.overloaded_operator("operator()", &operands, span)? {
            return Ok(call);
        }
        let surrogate = self.surrogate_type(callee, args)?;
        let pointer = self
            .scalar_operand(callee, surrogate)?
            .map(|pointer| self.load(pointer))
            .transpose()?;
        let Some((pointer, TypeKind::Function(ty))) =
            pointer.and_then(|pointer| Some((pointer, self.kind(self.pointee(pointer.ty)?))))
        else {
            return Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &[callee.ty],
                worded!(
                    program,
                    "a `{}` cannot be called with these arguments",
                    program.describe_type(callee.ty)
                ),
            ));
        };
        if args.len() < ty.params.len() || args.len() > ty.params.len() && !ty.variadic {
            return Err(self.ill_typed(
                ErrorKind::ArgumentCount,
                span,
                &[],
                takes("this function", ty.params.len(), args.len()),
            ));
        }
        if let ExprKind::AddressOf(&Expr {
            kind: ExprKind::Function(function),
            ..
        }) = pointer.kind
        {
            return self.call_function(function, None, args, span);
        }
        let values = self.convert_arguments(ty.params, args, Small::new())?;
        self.call_result(
            ExprKind::CallIndirect(self.alloc((pointer, self.slice(&values)))),
            ty.result,
            span,
        )
    }

    /// What follows `~` must at least name something ([basic.lookup.qual.general]).
    fn check_destructor_name(&mut self, ty: Type, name: &ast::Name<'a>) -> Res<()> {
        let (symbol, record) = (last(name).symbol, self.record_of(ty));
        let is_known = is_qualified(name)
            || symbol == sym::DECLTYPE
            || self.lookup(symbol, Wanted::Qualifier, name.span)?.is_some()
            || match record {
                Some(record) => self.lookup_member(record, symbol, name.span)?.is_some(),
                None => false,
            };
        match is_known {
            true => Ok(()),
            false => Err(self.undeclared(symbol, name.span)),
        }
    }
}
