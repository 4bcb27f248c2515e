//! The language that only the host has: exceptions, run-time type information and variable arguments.
//! It is understood well enough to be followed, and is never translated.

use crate::expr::Operand;
use crate::names::Wanted;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// An expression of a known type whose meaning `compile` refuses.
    pub fn opaque(
        &mut self,
        declared: Type,
        plural: &'static str,
        operands: &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let (problem, stored) = (
            self.untranslatable(span, worded!("{plural} are not supported")),
            self.stored_type(declared),
        );
        self.as_declared(
            self.value(
                ExprKind::Unknown(problem, self.slice(operands)),
                stored,
                span,
            ),
            declared,
        )
    }

    /// A function that is also the host's, or is HIP's, may never get to the device.
    pub fn check_not_in_device_code(&mut self, action: &'static str, span: Span) -> Res<()> {
        let is_device = |function| self.runs_only_on_device(function);
        if self.is_cuda() && !self.cx.unevaluated && self.frame.function.is_some_and(is_device) {
            return Err(self.ill_formed(span, worded!("device code cannot {action}")));
        }
        Ok(())
    }

    pub(super) fn throw(
        &mut self,
        value: Option<&'a ast::Expr<'a>>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        self.check_not_in_device_code("throw exceptions", span)?;
        if let Some(value) = value {
            // Only the host builds the exception.
            let outer = std::mem::replace(&mut self.frame.is_host, true);
            let failures = self.frame.effects.failures.len();
            let thrown = self.expr(value).and_then(|value| {
                let ty = self.decay(value.ty).unqualified();
                self.use_destructor(ty, span)?;
                // A local is moved from if it can be ([class.copy.elision]).
                if let ExprKind::Local(_) = value.kind
                    && let Ok(moved) =
                        self.converted(self.with_category(value, Category::Xvalue), ty)
                {
                    return Ok(moved);
                }
                self.converted(value, ty)
            });
            self.frame.is_host = outer;
            if outer {
                thrown?;
            } else {
                self.frame.effects.failures.truncate(failures);
            }
        }
        Ok(self.opaque(Type::VOID, THROW, &[], span))
    }

    pub fn is_throw(&self, expr: &Expr) -> bool {
        matches!(
            expr.kind,
            ExprKind::Unknown(id, _)
                if self.is_void(expr.ty) && self.program[id].message.starts_with(THROW)
        )
    }

    pub(super) fn type_id(&mut self, operand: ast::TypeOrExpr<'a>, span: Span) -> Res<ExprRef<'a>> {
        self.check_not_in_device_code("use `typeid`", span)?;
        let ty = self
            .operand_type(operand)
            .and_then(|ty| self.concrete(ty))?;
        let ty = self.split_qualifiers(self.without_reference(ty)).1;
        let info = self.standard_type("type_info", None, span)?;
        let pointer = self.pointer_to(info.with(Qualifiers::CONST));
        let mut operands = vec![self.opaque(pointer, "`typeid` expressions", &[], span)];
        if let Some(object) = self.polymorphic_operand(operand, ty)? {
            operands.push(self.address_of(object));
        }
        let kind = ExprKind::Primitive(Primitive::TypeInfo(ty), self.alloc(self.slice(&operands)));
        Ok(self.deref(self.value(kind, pointer, span)))
    }

    /// The operand of `typeid`, if it is evaluated ([expr.typeid]).
    fn polymorphic_operand(
        &mut self,
        operand: ast::TypeOrExpr<'a>,
        ty: Type,
    ) -> Res<Option<ExprRef<'a>>> {
        let Some(record) = self.record_of(ty) else {
            return Ok(None);
        };
        let span = match operand {
            ast::TypeOrExpr::Expr(expr) => expr.span,
            ast::TypeOrExpr::Type(ast::Type {
                kind: ast::TypeKind::Named(name),
                span,
                ..
            }) if self
                .find_name(name, Wanted::Any)?
                .is_some_and(|it| !self.is_type_entity(it)) =>
            {
                *span
            }
            ast::TypeOrExpr::Type(_) => return Ok(None),
        };
        self.complete(record, span)?;
        let object = match operand {
            _ if !self[record].traits.is_polymorphic => return Ok(None),
            ast::TypeOrExpr::Expr(expr) => self.expr(expr)?,
            ast::TypeOrExpr::Type(ast::Type {
                kind: ast::TypeKind::Named(name),
                ..
            }) => self.name_expr(name)?,
            ast::TypeOrExpr::Type(_) => return Ok(None),
        };
        Ok(object.is_place().then_some(object))
    }

    /// A cast to a base needs no run-time test ([expr.dynamic.cast]).
    pub(super) fn dynamic_cast(
        &mut self,
        expr: ExprRef<'a>,
        to: Type,
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        if self.conversion(Operand::Expr(expr), to, false)?.is_some()
            && self.pointee(to).is_none_or(|it| !self.is_void(it))
        {
            return self
                .cast(ast::CastKind::Static, to, Operand::Expr(expr), span)
                .map(Some);
        }
        self.check_not_in_device_code("use `dynamic_cast`", span)?;
        let class = self.pointee(expr.ty).unwrap_or(expr.ty);
        let Some(record) = self.record_of(class) else {
            return Ok(None);
        };
        self.complete(record, span)?;
        Ok(self[record]
            .traits
            .is_polymorphic
            .then(|| self.opaque(to, "`dynamic_cast`s", &[expr], span)))
    }
}

const THROW: &str = "exceptions";
