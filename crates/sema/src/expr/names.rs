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
        let text = match (name.as_str(), self.frame.function) {
            ("__func__" | "__FUNCTION__", Some(function)) => {
                self.program[function].name.to_string()
            }
            ("__PRETTY_FUNCTION__", Some(function)) => {
                format!(
                    "{} {}",
                    self.spell(self.program[function].ty.result),
                    self.program.describe_signature(function)
                )
            }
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
            Entity::Global(id) | Entity::Argument(TemplateArg::Global(id)) => {
                self.global_expr(id, span)?
            }
            Entity::Enumerator(id, index) => self.enumerator(id, index, span)?,
            Entity::Field(record, index) => {
                let object = self.implicit_object(record, span)?;
                self.field_expr(object, record, index, span)?
            }
            Entity::Argument(TemplateArg::Value(ty, value)) => self.int(value, ty, span),
            Entity::Argument(TemplateArg::Function(id)) => {
                let function = self.function_expr(id, span)?;
                self.address_of(function)
            }
            Entity::Argument(TemplateArg::Param(_) | TemplateArg::Opaque(_)) => {
                return Err(Failure::DEPENDENT);
            }
            Entity::Template(template)
                if let (Some(written), false) = (segment.args, self.is_type_entity(entity)) =>
            {
                let args = self.template_args(written)?;
                let instance = self.instance(template, &args, span)?;
                return self.entity_operand(instance, name);
            }
            Entity::Type(ty) | Entity::Argument(TemplateArg::Type(ty)) if self.is_dependent(ty) => {
                return Err(Failure::DEPENDENT);
            }
            Entity::Failed(failure) => return Err(failure),
            _ => return Err(self.invalid(span, format!("`{}` is not a value", segment.symbol))),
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
            return Err(Failure::DEPENDENT);
        }
        let sees_all = is_qualified(name) && self[self.cx.env.scope].templated;
        let horizon = if sees_all {
            u32::MAX
        } else {
            self.cx.env.horizon
        };
        Ok(self.alloc(Overloads {
            name: segment.symbol,
            sets,
            explicit_args,
            horizon,
            is_address: false,
            span: name.span,
        }))
    }

    /// The function that an overloaded name means where a `to` is wanted.
    pub fn function_for(&mut self, operand: Operand<'a>, to: Type) -> Res<ExprRef<'a>> {
        let Operand::Overloads(&Overloads {
            name,
            sets,
            explicit_args,
            horizon,
            is_address,
            span,
        }) = operand
        else {
            return Err(self.invalid(
                operand.span(),
                "a designator can only stand in an aggregate's initialiser",
            ));
        };
        let mut decls = self.overloads(sets, horizon);
        if decls.is_empty() {
            decls = self.overloads(sets, u32::MAX);
        }
        let wanted = self.without_reference(to);
        let is_single = matches!(decls[..], [only] if self[only].head.template.is_none());
        let function = match self.kind(self.pointee(wanted).unwrap_or(wanted)) {
            TypeKind::Function(ty) if !is_single => {
                self.function_with_type(&decls, explicit_args, ty, span)?
            }
            _ => {
                let mut found = Small::new();
                for decl in decls {
                    self.rely_on_function(decl);
                    match (self[decl].head.template, explicit_args) {
                        (None, None) => found.push(self.function_of(decl)?),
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
            self.invalid(span, format!("it is not clear which `{name}` is meant"))
        })?;
        if self.head(function).takes_this() {
            return Err(self.unsupported(span, "pointers to members"));
        }
        let function = self.function_expr(function, span)?;
        Ok(if is_address {
            self.address_of(function)
        } else {
            function
        })
    }

    pub fn function_expr(&mut self, id: FunctionId, span: Span) -> Res<ExprRef<'a>> {
        self.use_function(id, span)?;
        let result = self.result_type(id, span)?;
        let ty = self.function_type(FunctionType {
            result,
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
        Err(self.invalid(
            span,
            "this variable belongs to an enclosing function, and is not captured",
        ))
    }

    fn global_expr(&mut self, id: GlobalId, span: Span) -> Res<ExprRef<'a>> {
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
            return Err(self.invalid(span, "a register is read through a named function"));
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
