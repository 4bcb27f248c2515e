//! Initialisation from braces ([dcl.init.list]).

use crate::class::Special;
use crate::expr::Operand;
use crate::overload::Call;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn initializer_list_element(&self, ty: Type) -> Option<Type> {
        match self.program[self.record_of(ty)?].instance_of? {
            (template, &[TemplateArg::Type(element)]) if self.is_initializer_list(template) => {
                Some(element)
            }
            _ => None,
        }
    }

    pub fn list_initialize(
        &mut self,
        ty: Type,
        elements: &'a [Operand<'a>],
        is_direct: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let target = self.without_reference(ty);
        if let [only @ Operand::Expr(expr)] = *elements
            && self.binding_path(expr.ty, target)?.is_some()
            && !self.is_array(ty)
        {
            return self.convert(only, ty);
        }
        if target != ty {
            let value = self.list_initialize(target, elements, false, span)?;
            return self.bind_reference(value, ty);
        }
        let Some(record) = self.record_of(ty) else {
            return match (self.kind(ty), elements) {
                (TypeKind::Array(..) | TypeKind::Vector(..), _) => {
                    self.aggregate_initialize(ty, elements, span)
                }
                (_, []) => self.value_initialize(ty, span),
                (TypeKind::Enum(_), &[only]) if is_direct => {
                    self.cast(ast::CastKind::Static, ty, only, span)
                }
                (_, &[only]) => self
                    .check_narrowing(only, ty)
                    .and_then(|()| self.convert_operand(only, ty, is_direct)),
                _ => Err(self.ill_formed(
                    span,
                    worded!(
                        program,
                        "a `{}` is made from one value",
                        program.describe_type(ty)
                    ),
                )),
            };
        };
        self.layout_if_known(ty, span)?;
        if let Some(element) = self.initializer_list_element(ty) {
            return self.initializer_list(ty, element, elements, span);
        }
        if self[record].traits.is_aggregate
            && (!elements.is_empty()
                || self[record].traits.trivial_default
                || self[record].traits.is_irregular)
        {
            return self.aggregate_initialize(ty, elements, span);
        }
        let mut decls = self.constructors(record, span)?;
        let has_default = |s: &mut Self, decls: &[DeclId]| {
            s.resolve_overload(decls, &Call::plain(&[], span))
                .map(|it| it.map(|it| it.function))
        };
        if elements.is_empty()
            && let Some(constructor) = has_default(self, &decls)?
        {
            self.check_implicit(constructor, is_direct, span)?;
            return self.value_initialize(ty, span);
        }
        let all = decls.clone();
        decls.retain(|&decl| self.takes_initializer_list(decl));
        let whole = [Operand::List(elements, span)];
        match self.resolve_overload(&decls, &Call::plain(&whole, span))? {
            Some(chosen) => self.call_constructor(ty, chosen.function, &whole, false, span),
            None => {
                // [over.best.ics.general]: `{{x}}` does not make the class in order to copy it.
                let is_nested = matches!(elements, [Operand::List(..)]);
                let mut decls = all;
                decls.retain(|&decl| {
                    !is_nested
                        || !matches!(self.special_kind(decl), Some(Special::Copy | Special::Move))
                });
                match self
                    .winner(&decls, &Call::plain(elements, span))?
                    .map(|it| it.function)
                {
                    Some(constructor) => self
                        .check_implicit(constructor, is_direct, span)
                        .and_then(|()| {
                            self.call_constructor(ty, constructor, elements, false, span)
                        }),
                    None if is_nested => {
                        let message = worded!(
                            program,
                            "no `{}` is made from this list",
                            program.describe_type(ty)
                        );
                        Err(self.ill_typed(ErrorKind::Invalid, span, &[ty], message))
                    }
                    None => self.construct(ty, elements, span),
                }
            }
        }
    }

    /// [over.match.list]
    fn check_implicit(&mut self, constructor: FunctionId, is_direct: bool, span: Span) -> Res<()> {
        if !is_direct && self.cx.in_sfinae_context && self.is_explicit(constructor)? {
            return Err(self.ill_formed(span, "this constructor is explicit"));
        }
        Ok(())
    }

    /// nvcc only warns of narrowing, but it does fail a substitution ([dcl.init.list]).
    pub fn check_narrowing(&mut self, operand: Operand<'a>, to: Type) -> Res<()> {
        let (Operand::Expr(value), true) =
            (operand, self.cx.in_sfinae_context && self.is_arithmetic(to))
        else {
            return Ok(());
        };
        let shapes = self
            .program
            .integer_shape(value.ty)
            .zip(self.program.integer_shape(to));
        let narrows = match (self.kind(value.ty), self.kind(to), shapes) {
            (TypeKind::Float(_), TypeKind::Int(_) | TypeKind::Bool, _)
            | (TypeKind::Pointer(_), ..) => true,
            _ if !self.is_arithmetic(value.ty)
                || self
                    .load(value)
                    .and_then(|it| self.folded(it))
                    .is_ok_and(|it| crate::eval::literal(it).is_some()) =>
            {
                false
            }
            (TypeKind::Float(from), TypeKind::Float(to), _) => from > to,
            (_, _, Some(((from, from_signed), (to, to_signed)))) => {
                from_signed && !to_signed || from + u32::from(to_signed && !from_signed) > to
            }
            _ => true,
        };
        if narrows && !self.is_enum(value.ty) {
            Err(self.ill_formed(value.span, "this conversion narrows"))
        } else {
            Ok(())
        }
    }

    pub fn takes_initializer_list(&self, decl: DeclId) -> bool {
        let Some(mut ty) = self[decl].head.syntax.params.first().map(|param| param.ty) else {
            return false;
        };
        if let ast::TypeKind::Reference(inner) | ast::TypeKind::RvalueReference(inner) = ty.kind {
            ty = inner;
        }
        matches!(
            ty.kind,
            ast::TypeKind::Named(name)
                if crate::names::last(&name).symbol.as_str() == "initializer_list"
        )
    }

    fn initializer_list(
        &mut self,
        ty: Type,
        element: Type,
        elements: &'a [Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if elements.is_empty() {
            return Ok(self.value(ExprKind::Zero, ty.unqualified(), span));
        }
        let array = self.array_of(element.with(Qualifiers::CONST), Some(elements.len() as u64));
        let array = self
            .aggregate_initialize(array, elements, span)
            .and_then(|array| self.materialize(array))?;
        let first = self.load(self.extend_lifetime(array))?;
        let parts = self.slice(&[
            (Part::Field(0), first),
            (
                Part::Field(1),
                self.int(elements.len() as i128, Type::ULONG, span),
            ),
        ]);
        Ok(self.value(
            ExprKind::Aggregate {
                parts,
                zeroed: false,
            },
            ty.unqualified(),
            span,
        ))
    }
}
