//! Names as expressions.

use crate::attributes;
use crate::expr::{Operand, Overloads};
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn name_expr(&mut self, name: &'a ast::Name<'a>) -> Res<ExprRef<'a>> {
        let operand = self.name_operand(name)?;
        self.operand_expr(operand)
    }

    pub fn name_operand(&mut self, name: &'a ast::Name<'a>) -> Res<Operand<'a>> {
        if let ([only], false) = (name.segments, name.global)
            && let Some(variable) = self.nearby_local(only.symbol)
        {
            return self.variable_expr(variable, name.span).map(Operand::Expr);
        }
        match self.find_name(name, Wanted::Any)? {
            Some(entity) => self.entity_operand(entity, name),
            None => self
                .predefined_name(last(name).symbol, name.span)
                .map(Operand::Expr),
        }
    }

    fn predefined_name(&mut self, name: Symbol, span: Span) -> Res<ExprRef<'a>> {
        // A static local's initialiser is analysed apart from its function.
        let function =
            self.scopes_from(self.cx.env.scope)
                .find_map(|scope| match self[scope].kind {
                    ScopeKind::Function(id) => Some(id),
                    _ => None,
                });
        let text = match (name.as_str(), self.frame.function.or(function)) {
            ("__func__" | "__FUNCTION__", Some(function)) => {
                self.program[function].name.to_string()
            }
            ("__PRETTY_FUNCTION__", Some(function)) => self.pretty_function(function),
            ("__null", _) => return Ok(self.int(0, Type::LONG, span)),
            (text, _) if warplens_db::Builtin::from_name(text).is_some() => {
                return Err(self.error(
                    ErrorKind::Invalid,
                    span,
                    format!("the builtin `{name}` can only be called"),
                ));
            }
            _ => return Err(self.undeclared(name, span)),
        };
        Ok(self.string(text.as_bytes(), IntKind::Char, span))
    }

    /// Libraries cut the names of types and enumerators out of its list of template arguments.
    fn pretty_function(&self, function: FunctionId) -> String {
        let (mut params, mut args) = (Vec::new(), Vec::new());
        for scope in self.scopes_from(self[function].env.scope) {
            if let ScopeKind::Template(own, given) = self[scope].kind {
                for (param, arg) in own.iter().zip(given) {
                    args.extend(flatten(std::slice::from_ref(arg)));
                    params.resize(args.len(), param.name.unwrap_or(sym::EMPTY));
                }
            }
        }
        let (head, spelled) = self.program.spell_in_full(function, &args);
        let is_clang = !self.is_cuda() || self.unit.is_macro_defined(Symbol::new("__clang__"));
        let bindings = (params.iter().zip(&args).zip(spelled)).map(|((name, &arg), text)| {
            let TemplateArg::Value(ty, Wide(value)) = arg else {
                return format!("{name} = {text}");
            };
            let spelled = &self
                .program
                .spell_in_full(function, &[TemplateArg::Type(ty)])
                .1[0];
            let text = self.spell_enumerator(ty, spelled, value).unwrap_or(text);
            match is_clang {
                true => format!("{name} = {text}"),
                false => format!("{spelled} {name} = {text}"),
            }
        });
        match (Vec::from_iter(bindings), is_clang) {
            (none, _) if none.is_empty() => head,
            (all, true) => format!("{head} [{}]", all.join(", ")),
            (all, false) => format!("{head} [with {}]", all.join("; ")),
        }
    }

    pub fn entity_operand(
        &mut self,
        entity: Entity<'a>,
        name: &'a ast::Name<'a>,
    ) -> Res<Operand<'a>> {
        let (segment, span) = (last(name), name.span);
        Ok(Operand::Expr(match entity {
            Entity::Functions(sets) => {
                return Ok(Operand::Overloads(self.overloads_named(sets, name)?));
            }
            Entity::Local(variable) => self.variable_expr(variable, span)?,
            Entity::Global(id) => self.global_expr(id, span)?,
            Entity::Enumerator(id, index) => self.enumerator(id, index, span)?,
            Entity::Field(record, index) => {
                let object = self.implicit_object(record, span)?;
                self.field_expr(object, record, index, span)?
            }
            Entity::Argument(arg)
                if !matches!(arg, TemplateArg::Type(_) | TemplateArg::Template(_)) =>
            {
                self.argument_expr(arg, span)?
            }
            Entity::Template(template)
                if let (Some(written), false) = (segment.args, self.is_type_entity(entity)) =>
            {
                let args = self.template_args(written)?;
                let instance = self.instance(template, &args, span)?;
                return self.entity_operand(instance, name);
            }
            Entity::Type(ty) | Entity::Argument(TemplateArg::Type(ty)) if self.is_dependent(ty) => {
                return Err(Failure::Dependent);
            }
            Entity::Failed(failure) => return Err(failure),
            _ => return Err(self.ill_formed(span, worded!("`{}` is not a value", segment.symbol))),
        }))
    }

    pub fn overloads_named(
        &mut self,
        sets: &'a [SetId],
        name: &'a ast::Name<'a>,
    ) -> Res<&'a Overloads<'a>> {
        let segment = last(name);
        let explicit_args = segment
            .args
            .map(|written| self.template_args(written))
            .transpose()?
            .map(|args| self.slice(&args));
        if explicit_args.is_some_and(|args| args.iter().any(|&arg| self.is_dependent_arg(arg))) {
            return Err(Failure::Dependent);
        }
        let converts_to = match segment.kind {
            ast::SegmentKind::Conversion(ty) => Some(self.resolve_concrete(ty)?),
            _ => None,
        };
        self.note_read(Read::Overloads(segment.symbol));
        let sees_all = is_qualified(name) && self[self.cx.env.scope].templated;
        let point = if sees_all {
            u32::MAX
        } else {
            self.cx.env.point
        };
        Ok(self.alloc(Overloads {
            name: segment.symbol,
            sets,
            explicit_args,
            converts_to,
            point,
            is_address: false,
            span: name.span,
        }))
    }

    /// The function that an overloaded name means where a `to` is wanted.
    pub fn function_for(&mut self, operand: Operand<'a>, to: Type) -> Res<ExprRef<'a>> {
        let Operand::Overloads(overloads) = operand else {
            return Err(self.ill_formed(
                operand.span(),
                "a designator can only stand in an aggregate's initialiser",
            ));
        };
        let function = self.named_function(overloads, to)?;
        match (overloads.is_address, self.head(function).takes_this()) {
            (true, _) => self.function_address(function, overloads.span),
            (false, false) => self.function_expr(function, overloads.span),
            (false, true) => {
                Err(self.ill_formed(overloads.span, "a member function can only be called"))
            }
        }
    }

    /// [over.over]
    pub fn named_function(&mut self, overloads: &Overloads<'a>, to: Type) -> Res<FunctionId> {
        let Overloads {
            name,
            sets,
            explicit_args,
            point,
            span,
            ..
        } = *overloads;
        let mut decls = self.overloads(sets, point);
        if decls.is_empty() {
            decls = self.overloads(sets, u32::MAX);
        }
        if let Some(result) = overloads.converts_to {
            let gives_another = |it: FunctionType| it.result != result;
            decls.retain(|&decl| {
                self[decl].head.template.is_some() || !self.signature(decl).is_ok_and(gives_another)
            });
        }
        let wanted = match self.kind(self.without_reference(to)) {
            TypeKind::Pointer(function) | TypeKind::MemberPointer(_, function) => function,
            _ => self.without_reference(to),
        };
        let is_single = matches!(decls[..], [only] if self[only].head.template.is_none());
        let function = match self.kind(wanted) {
            TypeKind::Function(ty) if !is_single => {
                decls.retain(|&decl| {
                    (
                        self[decl].head.this_qualifiers(),
                        self[decl].head.syntax.ref_qualifier,
                    ) == (ty.tail.qualifiers, ty.tail.ref_qualifier)
                });
                self.function_with_type(&decls, explicit_args, ty, span)?
            }
            _ => {
                let mut found = Small::new();
                for decl in decls {
                    self.note_read(Read::Function(decl));
                    match (self[decl].head.template, explicit_args) {
                        (None, None)
                            if is_single
                                || self.is_satisfied(decl)?
                                    && !self
                                        .is_absent(self[decl].head.attributes, self.reader()) =>
                        {
                            found.push(self.function_of(decl)?)
                        }
                        (Some(_), Some(args)) => {
                            found.extend(self.deduce_from_arguments(decl, args, span)?)
                        }
                        _ => {}
                    }
                }
                found.first().copied().filter(|_| found.len() == 1)
            }
        };
        let function = function.ok_or_else(|| {
            let message = worded!("it is not clear which `{name}` is meant");
            match explicit_args {
                // Deduction does not try each specialisation of such a set.
                Some(_) => self.mismatch(span, message),
                None => self.ill_formed(span, message),
            }
        })?;
        // An heir may have made a protected member public, and the naming class is not known here.
        if let Owner::Record(record) = self.program[function].owner
            && self.head(function).access == ast::Access::Private
        {
            self.check_access(record, name, Some(self[function].decl), span)?;
        }
        Ok(function)
    }

    pub fn function_expr(&mut self, id: FunctionId, span: Span) -> Res<ExprRef<'a>> {
        self.use_function(id, span)?;
        let result = self.result_type(id, span)?;
        let noexcept = if self.standard() >= 2017 && self.is_noexcept(id)? {
            Noexcept::Yes
        } else {
            Noexcept::No
        };
        let tail = FunctionTail {
            noexcept,
            ..FunctionTail::default()
        };
        let ty = self.function_type(FunctionType {
            result,
            tail,
            ..self.program[id].ty
        });
        Ok(self.place(ExprKind::Function(id), ty, span))
    }

    pub fn variable_expr(&mut self, id: VariableId, span: Span) -> Res<ExprRef<'a>> {
        let variable = self[id];
        let ty = self.concrete(variable.ty)?;
        if variable.frame == self.frame.id {
            return Ok(self.local_place(variable.id, ty, span));
        }
        if let Some(captured) = self.captured(id, span)? {
            return Ok(captured);
        }
        if let Some(constant) = variable.constant
            && let Some(value) = self.constant_expr(constant, ty, span)?
        {
            let place = if self.is_scalar(ty) {
                return Ok(value);
            } else {
                self.materialize(value)?
            };
            return Ok(self.place(place.kind, ty, span));
        }
        let lvalue = self.reference_to(ty);
        if self.cx.unevaluated || self.frame.function.is_none() {
            return Ok(self.stand_in(lvalue, span));
        }
        // What a lambda captures is found by name, and a constant need not be captured at all.
        let failure = self.ill_formed(
            span,
            "this variable belongs to an enclosing function, and is not captured",
        );
        Err(self.unproved(failure))
    }

    pub fn global_expr(&mut self, id: GlobalId, span: Span) -> Res<ExprRef<'a>> {
        let ty = self.global_type(id)?;
        if !self.registers(id)?.is_empty() {
            return self.read_registers(id, ty, span);
        }
        if !self.cx.unevaluated {
            self.frame.effects.globals.push((id, span));
        }
        let stored = self.stored_type(ty);
        Ok(self.named_object(self.place(ExprKind::Global(id), stored, span), ty))
    }

    /// The readers in the `__wl_registers` of a built-in variable such as `threadIdx`.
    pub fn registers(&mut self, id: GlobalId) -> Res<&'a [ast::TemplateArg<'a>]> {
        let Some(attribute) =
            attributes::find(self[id].declarator.syntax.attributes, "wl_registers")
        else {
            return Ok(&[]);
        };
        if self[id].registers.is_empty() {
            self[id].registers = self.in_env(self[id].env, |s| s.attribute_args(attribute))?;
        }
        Ok(self[id].registers)
    }

    pub fn read_register(
        &mut self,
        id: GlobalId,
        index: usize,
        ty: Type,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (ast::TypeOrExpr::Expr(&ast::Expr {
            kind: ast::ExprKind::Name(name),
            ..
        })
        | ast::TypeOrExpr::Type(&ast::Type {
            kind: ast::TypeKind::Named(name),
            ..
        })) = self[id].registers[index].value
        else {
            return Err(self.ill_formed(span, "a register is read through a named function"));
        };
        let value = self.in_env(self[id].env, |s| {
            s.call_name(s.alloc(name), false, &[], span)
        })?;
        Ok(self.convert_scalar(value, ty))
    }

    fn read_registers(&mut self, id: GlobalId, ty: Type, span: Span) -> Res<ExprRef<'a>> {
        if !self.is_class(ty) {
            return self.read_register(id, 0, ty, span);
        }
        self.layout(ty, span)?;
        let parts = (0..self[id].registers.len()).map(|index| {
            Ok((
                Part::Field(index as u32),
                self.read_register(id, index, Type::UINT, span)?,
            ))
        });
        let parts = parts.collect::<Res<Small<_>>>()?;
        let object = self.materialize(self.value(
            ExprKind::Aggregate {
                parts: self.slice(&parts),
                zeroed: false,
            },
            ty,
            span,
        ))?;
        Ok(self.with_category(object, Category::Lvalue))
    }
}
