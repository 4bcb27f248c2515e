//! Declarations inside functions.

use crate::attributes;
use crate::declare::Declarator;
use crate::expr::{Given, Operand};
use crate::names::last;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn local_item(&mut self, item: &'a ast::Item<'a>, out: &mut Vec<Stmt<'a>>) -> Res<()> {
        let declaration = match item.kind {
            ast::ItemKind::Declaration(declaration) => declaration,
            ast::ItemKind::StaticAssert(..) => return self.check_assertion(item),
            ast::ItemKind::Unreadable(text) => return Err(self.unreadable(&text)),
            _ => {
                self.declare_item(item, false);
                return Ok(());
            }
        };
        let specifiers = declaration.specifiers;
        self.declare_base(item, declaration);
        if declaration.declarators.is_empty() {
            return self.anonymous_union(item, declaration, out);
        }
        // Every name is declared, also after one of them fails.
        let mut outcome = Ok(());
        for syntax in declaration.declarators {
            let declarator = Declarator {
                item,
                specifiers,
                syntax,
            };
            let result = if specifiers.is_typedef || self.declared_function_type(syntax).is_some() {
                self.declare(declarator);
                Ok(())
            } else if self.has_static_storage(declarator) {
                (self.static_local(declarator)).and(self.check_storage(declarator))
            } else {
                let name = syntax.name.as_ref().map(|name| last(name).symbol);
                let is_new = name.map_or(Ok(()), |name| self.check_local_is_new(name, syntax.span));
                self.local_variable(specifiers, syntax, None, out)
                    .and(is_new)
                    .and(self.check_storage(declarator))
            };
            outcome = outcome.and(result);
        }
        outcome
    }

    fn has_static_storage(
        &self,
        Declarator {
            specifiers, syntax, ..
        }: Declarator<'a>,
    ) -> bool {
        specifiers.is_static || specifiers.is_extern || attributes::has(syntax.attributes, "shared")
    }

    fn static_local(&mut self, declarator: Declarator<'a>) -> Res<()> {
        let Some(name) = declarator
            .syntax
            .name
            .as_ref()
            .map(|name| last(name).symbol)
        else {
            return Ok(());
        };
        let is_dynamic_shared = attributes::has(declarator.syntax.attributes, "shared");
        if declarator.specifiers.is_extern && !is_dynamic_shared {
            let namespace = self[self.enclosing_namespace(self.cx.env.scope)].scope;
            if let Some(outer @ Entity::Global(_)) = self
                .binding(namespace, name)
                .and_then(|binding| binding.ordinary)
            {
                self.bind(name, outer);
                return Ok(());
            }
        }
        let barrier = self.new_scope(
            self.cx.env.scope,
            ScopeKind::Barrier(self.tables.counters.order + 1),
        );
        let id = self.new_global(name, declarator, self.here().within(barrier));
        self.bind_dependent(name, Entity::Global(id), self[barrier].templated);
        if self.cx.discarded {
            return Ok(());
        }
        // The host initialises it whether or not anything names it.
        if self.frame.is_host {
            self.frame
                .effects
                .globals
                .push((id, declarator.syntax.span));
            self.frame.followed.parts.push(declarator.item.tokens);
            return Ok(());
        }
        let ty = self.global_type(id)?;
        if self.is_class(ty) {
            self.object_layout(ty, declarator.syntax.span)?;
        }
        self.check_shared(id)
    }

    fn anonymous_union(
        &mut self,
        item: &'a ast::Item<'a>,
        declaration: &'a ast::Declaration<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let Some(record) = self.anonymous_class(declaration) else {
            return Ok(());
        };
        let (ty, span) = (self.record_type(record), declaration.span);
        self.layout(ty, span)?;
        let is_shared = item
            .tokens
            .iter()
            .take_while(|token| token.text != sym::L_BRACE)
            .any(|token| token.text == sym::SHARED);
        if declaration.specifiers.is_static || is_shared {
            self.frame.has_unread_statement = true;
            return Err(self.unsupported(span, "anonymous unions with static storage"));
        }
        let local = self.new_local(None, ty, span);
        out.push(Stmt {
            kind: StmtKind::Declare(local, None),
            span,
        });
        for (name, holder, index) in self.named_fields(record) {
            let member = self.field_expr(
                self.place(ExprKind::Local(local), ty, span),
                holder,
                index,
                span,
            )?;
            // A bit-field takes no alias, and its name must not look undeclared then.
            self.bind_alias_of(name, member, out)
                .inspect_err(|_| self.frame.has_unread_statement = true)?;
        }
        Ok(())
    }

    /// Gives an object another name, which `decltype` sees through.
    fn bind_alias_of(
        &mut self,
        name: Symbol,
        object: ExprRef<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let span = object.span;
        if self.bit_field(object).is_some() {
            return Err(self.unsupported(span, "other names for bit-fields"));
        }
        let place = self.materialize(object)?;
        let (ty, address) = (self.reference_to(place.ty), self.address_of(place));
        let variable = self.new_variable(Some(name), ty, span);
        self[variable].is_binding = true;
        self.bind_dependent(
            name,
            Entity::Local(variable),
            self[self.cx.env.scope].templated,
        );
        out.push(Stmt {
            kind: StmtKind::Declare(self[variable].id, Some(self.extend_lifetime(address))),
            span,
        });
        Ok(())
    }

    /// Declares an automatic variable. `given` replaces its written initialiser.
    pub fn local_variable(
        &mut self,
        specifiers: ast::Specifiers,
        syntax: &'a ast::Declarator<'a>,
        given: Option<Given<'a>>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let name = syntax.name.as_ref().map(|name| last(name).symbol);
        let (declared, type_is_dependent) =
            self.watch_dependence(|s| s.declared_type(syntax.ty, specifiers));
        let declared = declared.and_then(|ty| {
            ty.map(|ty| {
                if self.has_auto(ty) {
                    Ok(ty)
                } else {
                    self.refuse_function_type(ty, syntax)?;
                    self.concrete(ty)
                }
            })
            .transpose()
        });
        let variable = self.new_variable(name, Type::VOID, syntax.span);
        let names = || name.into_iter().chain(syntax.bindings.iter().copied());
        let is_known = matches!(declared, Ok(Some(ty)) if !self.needs_initializer_for_type(ty));
        if let (Ok(Some(ty)), Some(name), true) = (declared, name, is_known) {
            self.set_variable_type(variable, ty);
            self.bind_dependent(name, Entity::Local(variable), type_is_dependent);
        }
        let (result, value_is_dependent) = self.watch_dependence(|s| {
            let given = given.map_or_else(|| s.written_operands(syntax.init, syntax.span), Ok);
            s.define_local(variable, declared?, given?, specifiers, syntax, out)
        });
        // In a dropped branch, a variable that cannot be read is one that depends on a parameter.
        let dependent =
            type_is_dependent || value_is_dependent && (!is_known || self[variable].ty.is_const());
        match result {
            Ok(()) if name.is_none() => return self.structured_bindings(variable, syntax, out),
            Err(failure) if !is_known || specifiers.is_constexpr => {
                let ty = self.unknown_type(failure);
                self.set_variable_type(variable, ty);
            }
            _ => {}
        }
        names().for_each(|name| self.bind_dependent(name, Entity::Local(variable), dependent));
        result
    }

    fn set_variable_type(&mut self, variable: VariableId, ty: Type) {
        self[variable].ty = ty;
        let id = self[variable].id;
        self.frame.locals[id.0 as usize].ty = ty;
    }

    fn define_local(
        &mut self,
        variable: VariableId,
        declared: Option<Type>,
        given: Given<'a>,
        specifiers: ast::Specifiers,
        syntax: &'a ast::Declarator<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let (id, span) = (self[variable].id, syntax.span);
        let (ty, mut value) = match (declared, given) {
            // `auto [a, b] = array;` copies the array.
            (Some(auto), Given::Copy(Operand::Expr(array)))
                if !syntax.bindings.is_empty()
                    && self.is_array(array.ty)
                    && self.referent(auto).is_none() =>
            {
                (
                    self.qualify(array.ty, auto.qualifiers()),
                    Some(self.copy_of(array)?),
                )
            }
            _ => self.initialize_as_declared(declared, given, syntax)?,
        };
        let ty = if specifiers.is_constexpr {
            self.qualify(ty, Qualifiers::CONST)
        } else {
            ty
        };
        self.set_variable_type(variable, ty);
        if let ast::TypeKind::Constrained(concept, _) = &syntax.ty.kind
            && !self.models(ty.unqualified(), concept)?
        {
            return Err(self.ill_formed(
                span,
                "the type of this variable does not satisfy its constraint",
            ));
        }
        self.layout_if_known(ty, span)?;
        self.use_destructor(ty, span)?;
        self.frame.locals[id.0 as usize].min_align = self.declared_alignment(syntax)?;
        let is_constant = specifiers.is_constexpr
            || ty.is_const() && !ty.is_volatile() && self.is_scalar(ty) && !self.is_pointer(ty);
        if let (Some(initial), true) = (value, is_constant) {
            let constant = if specifiers.is_constexpr {
                // Without its value it would look like a variable, and its uses like errors.
                Some(
                    self.required_constant(initial)
                        .map_err(|failure| self.unproved(failure))?,
                )
            } else {
                self.guess_constant(initial)?
            };
            if let Some(constant) = constant {
                self[variable].constant = Some(constant);
                self.frame.constants.insert(id, constant);
                value = self.constant_expr(constant, ty, span)?.or(value);
            }
        } else if self.referent(ty).is_some() {
            value = Some(
                value
                    .map(|value| self.extend_lifetime(value))
                    .ok_or_else(|| self.ill_formed(span, "a reference needs an initialiser"))?,
            );
        } else if value.is_none() && is_constant && self.is_scalar(ty) && !self.is_c() {
            // [dcl.init.general]
            return Err(self.ill_formed(span, "a constant needs an initialiser"));
        } else if value.is_none() && specifiers.is_constexpr {
            let empty = self.value(ExprKind::Zero, ty, span);
            self[variable].constant = self.try_constant(empty)?;
        }
        out.push(Stmt {
            kind: StmtKind::Declare(id, value),
            span,
        });
        Ok(())
    }

    fn structured_bindings(
        &mut self,
        whole: VariableId,
        syntax: &'a ast::Declarator<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let span = syntax.span;
        let parts = self
            .variable_expr(whole, span)
            .and_then(|object| self.decompose(object, syntax.bindings.len(), span));
        match parts {
            Ok(parts) => syntax
                .bindings
                .iter()
                .zip(parts)
                .try_for_each(|(&name, part)| self.bind_alias_of(name, part, out)),
            Err(failure) => {
                syntax
                    .bindings
                    .iter()
                    .for_each(|&name| self.bind(name, Entity::Failed(failure)));
                Err(failure)
            }
        }
    }

    fn decompose(
        &mut self,
        object: ExprRef<'a>,
        count: usize,
        span: Span,
    ) -> Res<Vec<ExprRef<'a>>> {
        let indices = 0..count as i128;
        let parts = match self.kind(object.ty) {
            TypeKind::Array(_, Some(length)) if length == count as u64 => indices
                .map(|index| self.built_in_index(object, self.int(index, Type::LONG, span), span))
                .collect::<Res<_>>()?,
            TypeKind::Record(_) if self.is_tuple_like(object.ty, span)? => {
                let get = |index| {
                    self.call_on(
                        "get",
                        object,
                        Some(self.slice(&[TemplateArg::Value(Type::ULONG, Wide(index))])),
                        span,
                    )
                };
                indices.map(get).collect::<Res<_>>()?
            }
            TypeKind::Record(mut record) => {
                self.complete(record, span)?;
                while let (true, Some(base)) = (
                    self[record].members.is_empty(),
                    self[record]
                        .bases
                        .iter()
                        .find(|base| !self[base.record].traits.is_empty),
                ) {
                    record = base.record;
                }
                self.named_fields(record)
                    .into_iter()
                    .map(|(_, holder, index)| self.field_expr(object, holder, index, span))
                    .collect::<Res<_>>()?
            }
            _ => Vec::new(),
        };
        if parts.len() != count {
            return Err(self.ill_formed(
                span,
                worded!(
                    program,
                    "`{}` does not have {count} parts",
                    program.describe_type(object.ty)
                ),
            ));
        }
        Ok(parts)
    }

    fn is_tuple_like(&mut self, ty: Type, span: Span) -> Res<bool> {
        let Ok(size) = self.standard_type(
            "tuple_size",
            Some(&[TemplateArg::Type(ty.unqualified())]),
            span,
        ) else {
            return Ok(false);
        };
        self.record_of(size)
            .map_or(Ok(false), |record| self.is_defined(record))
    }
}
