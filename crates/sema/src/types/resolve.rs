//! From the syntax of a type to the type.

use crate::limits;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;
use crate::template::TemplateKind;

pub(crate) fn qualifiers(syntax: ast::Qualifiers) -> Qualifiers {
    let flag = |is_set, qualifier| if is_set { qualifier } else { Qualifiers::NONE };
    flag(syntax.is_const, Qualifiers::CONST)
        | flag(syntax.is_volatile, Qualifiers::VOLATILE)
        | flag(syntax.is_restrict, Qualifiers::RESTRICT)
}

impl<'a> Sema<'a> {
    pub fn resolve_type(&mut self, syntax: &'a ast::Type<'a>) -> Res<Type> {
        let ty = match self.resolve_unqualified(syntax) {
            Err(Failure::Dependent) if !self.cx.discarded => {
                let term = self.type_term(syntax);
                self.pattern(Pattern::Computed(term))
            }
            other => other?,
        };
        if self.program.types.depth(ty) > limits::TYPE_DEPTH {
            return Err(self.past_limit(
                syntax.span,
                "this type nests",
                limits::TYPE_DEPTH,
                "deep",
            ));
        }
        Ok(self.qualify(ty, qualifiers(syntax.qualifiers)))
    }

    /// A type that an expression can have.
    pub fn resolve_concrete(&mut self, syntax: &'a ast::Type<'a>) -> Res<Type> {
        let ty = self.resolve_type(syntax)?;
        self.concrete(ty)
    }

    /// For parameters and members, where one unknown type must not cost the others.
    pub fn resolve_or_unknown(&mut self, syntax: &'a ast::Type<'a>) -> Res<Type> {
        match self.resolve_type(syntax) {
            Err(failure @ Failure::Unknown(_)) => Ok(self.unknown_type(failure)),
            Err(failure @ Failure::IllFormed(_)) if !self.cx.in_sfinae_context => {
                let failure = self.hard(failure);
                Ok(self.unknown_type(failure))
            }
            other => other,
        }
    }

    /// The type that a variable is declared with, or `None` for a class template without arguments.
    pub fn declared_type(
        &mut self,
        syntax: &'a ast::Type<'a>,
        specifiers: ast::Specifiers,
    ) -> Res<Option<Type>> {
        if self.template_without_args(syntax).is_some() {
            return Ok(None);
        }
        let ty = self.resolve_type(syntax)?;
        Ok(Some(if specifiers.is_constexpr {
            self.qualify(ty, Qualifiers::CONST)
        } else {
            ty
        }))
    }

    pub fn template_without_args(&mut self, syntax: &'a ast::Type<'a>) -> Option<TemplateId> {
        let ast::TypeKind::Named(name) = &syntax.kind else {
            return None;
        };
        if last(name).args.is_some() || self.is_c() {
            return None;
        }
        match self.find_name(name, Wanted::Any) {
            Ok(Some(Entity::Template(id)))
                if matches!(self[id].kind, TemplateKind::Class | TemplateKind::Alias) =>
            {
                Some(id)
            }
            Ok(Some(Entity::Argument(TemplateArg::Template(id)))) => Some(id),
            _ => None,
        }
    }

    fn resolve_unqualified(&mut self, syntax: &'a ast::Type<'a>) -> Res<Type> {
        let span = syntax.span;
        Ok(match syntax.kind {
            ast::TypeKind::Void => Type::VOID,
            ast::TypeKind::Bool => Type::BOOL,
            ast::TypeKind::Int(kind) => Type::int(kind),
            ast::TypeKind::Float(kind) => Type::float(kind),
            ast::TypeKind::Auto => self.pattern(Pattern::Auto),
            ast::TypeKind::DecltypeAuto => self.pattern(Pattern::DecltypeAuto),
            ast::TypeKind::Named(ast::Name {
                segments:
                    &[
                        ast::Segment {
                            symbol: builtin @ (sym::MAKE_INTEGER_SEQ | sym::TYPE_PACK_ELEMENT),
                            args: Some(written),
                            ..
                        },
                    ],
                ..
            }) => match builtin {
                sym::MAKE_INTEGER_SEQ => self.integer_sequence(written, span)?,
                _ => self.pack_element(written, span)?,
            },
            ast::TypeKind::Named(ref name) => {
                let entity = match self.resolve_name(name, Wanted::Any)? {
                    // A member that is declared further on hides nothing here ([basic.scope.pdecl]).
                    member @ (Entity::Functions(_) | Entity::Field(..)) if !is_qualified(name) => {
                        self.find_name(name, Wanted::Qualifier)?.unwrap_or(member)
                    }
                    entity => entity,
                };
                self.entity_as_type(entity, last(name), span)?
            }
            ast::TypeKind::Decltype(expr) => self.unevaluated(|s| s.decltype(expr))?,
            ast::TypeKind::Typeof(operand) => self.operand_type(operand)?,
            ast::TypeKind::Transform(name, inner) => {
                let ty = self.resolve_concrete(inner)?;
                self.transformed(name, ty, span)?
            }
            ast::TypeKind::Constrained(_, placeholder) => self.resolve_type(placeholder)?,
            ast::TypeKind::Quadruple => self.language_type("__wl_float128", None, span)?,
            ast::TypeKind::Complex(part) => {
                let part = self.resolve_type(part)?;
                self.language_type("__wl_complex", Some(part), span)?
            }
            ast::TypeKind::MemberPointer(class, member) => {
                let (class, member) = (self.resolve_type(class)?, self.resolve_type(member)?);
                if !self.is_class(self.known(class)?) && !self.is_dependent(class)
                    || self.referent(member).is_some()
                    || self.is_void(member)
                {
                    return Err(self.ill_formed(span, "there is no such pointer to a member"));
                }
                self.member_pointer_to(class, member)
            }
            ast::TypeKind::Class(class) => self.class_type(class)?,
            ast::TypeKind::Enum(enumeration) => self.enum_type(enumeration)?,
            ast::TypeKind::Pointer(inner) => {
                let inner = self.resolve_type(inner)?;
                if self.referent(inner).is_some() || self.is_qualified_function(inner) {
                    return Err(self.ill_formed(
                        span,
                        "there are no pointers to references or to qualified functions",
                    ));
                }
                self.pointer_to(inner)
            }
            ast::TypeKind::Reference(inner) | ast::TypeKind::RvalueReference(inner) => {
                let inner = self.resolve_type(inner)?;
                if self.is_void(inner) || self.is_qualified_function(inner) {
                    return Err(self.ill_formed(
                        span,
                        "there are no references to `void` or to qualified functions",
                    ));
                }
                match syntax.kind {
                    ast::TypeKind::Reference(_) => self.reference_to(inner),
                    _ => self.rvalue_reference_to(inner),
                }
            }
            ast::TypeKind::Array(element, length) => self.array_type(element, length, span)?,
            ast::TypeKind::Function(function) => {
                let signature = self.resolve_signature(function)?;
                for &part in signature.params.iter().chain([&signature.result]) {
                    self.known(part)?;
                }
                let tail = FunctionTail {
                    qualifiers: qualifiers(function.qualifiers).cv(),
                    ref_qualifier: function.ref_qualifier,
                    noexcept: self.written_noexcept(function.noexcept)?,
                };
                self.function_type(FunctionType { tail, ..signature })
            }
            ast::TypeKind::Attributed(inner, ref attribute) => {
                let inner = self.resolve_type(inner)?;
                self.attributed_type(inner, attribute)?
            }
            ast::TypeKind::Unsupported(plural) => {
                let failure = self.unsupported(span, plural);
                return Err(self.named(failure, Symbol::new(plural)));
            }
        })
    }

    fn is_qualified_function(&self, ty: Type) -> bool {
        matches!(
            self.kind(ty),
            TypeKind::Function(FunctionType { tail, .. })
                if (tail.qualifiers, tail.ref_qualifier) != (Qualifiers::NONE, RefQualifier::None)
        )
    }

    /// A type of the language that the built-in headers define as a class.
    fn language_type(&mut self, name: &str, part: Option<Type>, span: Span) -> Res<Type> {
        let binding = self
            .binding(ScopeId::GLOBAL, Symbol::new(name))
            .copied()
            .unwrap_or_default();
        match (binding.tag, binding.ordinary, part) {
            (Some(ty), ..) => Ok(ty),
            (_, Some(Entity::Template(template)), Some(part)) => {
                self.instance_type(template, &[TemplateArg::Type(part)], span)
            }
            _ => Err(self.unsupported(span, "complex and 128-bit floating-point types in C")),
        }
    }

    fn array_type(
        &mut self,
        element: &'a ast::Type<'a>,
        length: Option<&'a ast::Expr<'a>>,
        span: Span,
    ) -> Res<Type> {
        let element = self.resolve_type(element)?;
        if self.is_void(element) || self.referent(element).is_some() || self.is_function(element) {
            return Err(self.ill_formed(
                span,
                worded!(
                    program,
                    "there are no arrays of `{}`",
                    program.describe_type(element)
                ),
            ));
        }
        let Some(length) = length else {
            return Ok(self.array_of(element, None));
        };
        let bound = self.value_argument(length).and_then(|bound| match bound {
            TemplateArg::Global(id) => {
                let variable = self.global_expr(id, span)?;
                let value = self.integer_operand(variable)?;
                Ok(TemplateArg::Value(
                    value.ty,
                    Wide(self.constant_integer(value)?),
                ))
            }
            _ => Ok(bound),
        });
        let bound = match bound {
            Err(failure) if failure.is_ill_formed() && self.allows_variable_length() => {
                return self.variable_length_array(element, length);
            }
            bound => bound?,
        };
        match bound {
            TemplateArg::Value(_, Wide(0)) if self.cx.in_sfinae_context => {
                Err(self.ill_formed(span, "an array needs at least one element"))
            }
            TemplateArg::Value(_, Wide(value)) => match u64::try_from(value) {
                Ok(length) => Ok(self.array_of(element, Some(length))),
                Err(_) => Err(self.ill_formed(span, "an array's length cannot be negative")),
            },
            dependent @ (TemplateArg::Param(_) | TemplateArg::Computed(_)) => {
                Ok(self.pattern(Pattern::Array(element, self.alloc(dependent))))
            }
            _ => Err(self.ill_formed(span, "an array's length must be an integer")),
        }
    }

    fn allows_variable_length(&self) -> bool {
        self.frame.function.is_some()
            && !self.cx.in_sfinae_context
            && (self.frame.is_host || self.is_c())
    }

    /// Host compilers have these in C++ too. Host code is not translated, so any length will do.
    fn variable_length_array(&mut self, element: Type, length: &'a ast::Expr<'a>) -> Res<Type> {
        const ANY_LENGTH: u64 = 1 << 10;
        self.expr(length)?;
        if self.is_c() {
            return Err(self.unsupported(length.span, "arrays of variable length"));
        }
        Ok(self.array_of(element, Some(ANY_LENGTH)))
    }

    fn attributed_type(&mut self, inner: Type, attribute: &ast::Attribute<'a>) -> Res<Type> {
        const MAX_LANES: u64 = 4096;
        let ast::Attribute { name, span, .. } = *attribute;
        let [number] = self.attribute_numbers(attribute)?[..] else {
            return Err(self.ill_formed(span, worded!("`{name}` takes one argument")));
        };
        let lanes = match attribute.name.as_str() {
            "address_space" => {
                let space = u8::try_from(number)
                    .ok()
                    .filter(|&space| space <= Qualifiers::MAX_ADDRESS_SPACE);
                let space = space.ok_or_else(|| {
                    self.unsupported(span, "address spaces with such a high number")
                })?;
                return Ok(self.qualify(inner, Qualifiers::in_address_space(space)));
            }
            "vector_size" => u64::from(number) / self.layout(inner, span)?.size.max(1),
            _ => u64::from(number),
        };
        if !self.is_arithmetic(self.concrete(inner)?) || !(1..=MAX_LANES).contains(&lanes) {
            return Err(
                self.ill_formed(span, worded!("a vector has from 1 to {MAX_LANES} numbers"))
            );
        }
        Ok(self.vector_of(inner, lanes as u32))
    }

    /// The type of what stands in `sizeof` or `typeof`, whichever way the parser filed a bare name.
    pub fn operand_type(&mut self, operand: ast::TypeOrExpr<'a>) -> Res<Type> {
        let name = match operand {
            ast::TypeOrExpr::Type(ast::Type {
                kind: ast::TypeKind::Named(name),
                qualifiers,
                ..
            }) if *qualifiers == ast::Qualifiers::default() => name,
            ast::TypeOrExpr::Type(ty) => return self.resolve_type(ty),
            ast::TypeOrExpr::Expr(expr) => match &without_parens(expr).kind {
                ast::ExprKind::Name(name) => name,
                _ => return Ok(self.unevaluated(|s| s.expr(expr))?.ty),
            },
        };
        match self.find_name(name, Wanted::Any)? {
            Some(entity) if self.is_type_entity(entity) => {
                self.entity_as_type(entity, last(name), name.span)
            }
            _ => Ok(self.unevaluated(|s| s.name_expr(name))?.ty),
        }
    }

    fn decltype(&mut self, syntax: &'a ast::Expr<'a>) -> Res<Type> {
        if let ast::ExprKind::Name(name) = &syntax.kind
            && let Ok(Some(Entity::Argument(arg))) = self.find_name(name, Wanted::Any)
        {
            match arg {
                TemplateArg::Address(id) => {
                    return self.global_type(id).map(|ty| self.pointer_to(ty));
                }
                // The argument is the same for a pointer to an array and a reference to it.
                TemplateArg::Global(id) if self.is_array(self.program[id].ty) => {
                    let message = "warplens cannot tell the type of this template parameter";
                    return Err(self.unknown(syntax.span, message));
                }
                _ => {}
            }
        }
        // A constructor's parameter may name a member, and completing the class reads that parameter.
        if let ast::ExprKind::Name(name) = &syntax.kind
            && let Ok(Some(Entity::Field(record, index))) = self.find_name(name, Wanted::Any)
        {
            if matches!(self[record].completion, Lazy::Running) {
                return self.resolve_type(self[record].members[index as usize].syntax.ty);
            }
            self.complete(record, syntax.span)?;
            return Ok(self.program[record].fields[index as usize].ty);
        }
        let expr = self.expr(syntax)?;
        self.type_as_declared(syntax, expr)
    }

    /// What `decltype` gives for an expression that is already analysed.
    pub fn type_as_declared(&mut self, syntax: &'a ast::Expr<'a>, expr: ExprRef<'a>) -> Res<Type> {
        let stored = match expr.kind {
            ExprKind::Deref(Expr {
                kind: ExprKind::Load(place),
                ..
            }) => place,
            _ => expr,
        };
        match (&syntax.kind, stored.kind) {
            (ast::ExprKind::Name(name), _)
                if let Ok(Some(Entity::Local(variable))) = self.find_name(name, Wanted::Any) =>
            {
                let variable = self[variable];
                Ok(if variable.is_binding {
                    self.without_reference(variable.ty)
                } else {
                    variable.ty
                })
            }
            (ast::ExprKind::Name(_) | ast::ExprKind::Member { .. }, ExprKind::Global(id)) => {
                self.global_type(id)
            }
            (
                ast::ExprKind::Name(_) | ast::ExprKind::Member { .. },
                ExprKind::Field(object, index),
            ) if let Some(record) = self.record_of(object.ty) => {
                Ok(self.program[record].fields[index as usize].ty)
            }

            (ast::ExprKind::Member { .. }, ExprKind::Comma(_, member)) => {
                self.type_as_declared(syntax, member)
            }
            (ast::ExprKind::Name(_) | ast::ExprKind::Member { .. }, _) => Ok(expr.ty),
            _ => Ok(self.type_with_category(expr)),
        }
    }

    /// `decltype((e))`
    pub fn type_with_category(&mut self, expr: ExprRef<'a>) -> Type {
        match expr.category {
            Category::Lvalue => self.reference_to(expr.ty),
            Category::Xvalue => self.rvalue_reference_to(expr.ty),
            Category::Value => expr.ty,
        }
    }
}

pub(crate) fn without_parens<'a>(mut expr: &'a ast::Expr<'a>) -> &'a ast::Expr<'a> {
    while let ast::ExprKind::Paren(inner) = expr.kind {
        expr = inner;
    }
    expr
}
