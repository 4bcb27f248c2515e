//! The `?:` operator.

use crate::expr::Operand;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn conditional(
        &mut self,
        condition: &'a ast::Expr<'a>,
        then: Option<&'a ast::Expr<'a>>,
        otherwise: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let condition = self.argument(condition)?;
        let then = then.map(|then| self.argument(then)).transpose()?;
        let otherwise = self.argument(otherwise)?;
        let then = then.map(|then| self.operand_expr(then)).transpose();
        let otherwise = self.operand_expr(otherwise);
        let (condition, then, otherwise) = (self.operand_expr(condition)?, then?, otherwise?);
        if let Some(then) = then {
            let condition = self.truth(condition)?;
            return self.choose_between(condition, then, otherwise, span);
        }
        let (store, read) = self.load(condition).map(|value| self.share(value))?;
        let condition = self.truth(read)?;
        self.choose_between(condition, read, otherwise, span)
            .map(|result| self.sequence(store, result))
    }

    fn choose_between(
        &mut self,
        condition: ExprRef<'a>,
        a: ExprRef<'a>,
        b: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (a, b) = match self.common_arms(a, b)? {
            Some(arms) => arms,
            None => {
                return Err(self.ill_typed(
                    ErrorKind::Invalid,
                    span,
                    &[a.ty, b.ty],
                    worded!(
                        program,
                        "`?:` cannot choose between `{}` and `{}`",
                        program.describe_type(a.ty),
                        program.describe_type(b.ty)
                    ),
                ));
            }
        };
        Ok(self.select_value(condition, a, b, span))
    }

    /// The two arms, converted to one type and category.
    fn common_arms(
        &mut self,
        a: ExprRef<'a>,
        b: ExprRef<'a>,
    ) -> Res<Option<(ExprRef<'a>, ExprRef<'a>)>> {
        // An arm that throws takes the type of the other ([expr.cond]).
        match (self.is_throw(a), self.is_throw(b)) {
            (true, false) => return Ok(Some((self.alloc(Expr { kind: a.kind, ..*b }), b))),
            (false, true) => return Ok(Some((a, self.alloc(Expr { kind: b.kind, ..*a })))),
            _ => {}
        }
        if self.cx.in_sfinae_context && self.is_void(a.ty) != self.is_void(b.ty) {
            return Ok(None);
        }
        if self.is_void(a.ty) || self.is_void(b.ty) {
            return Ok(Some((self.voided(a)?, self.voided(b)?)));
        }
        let is_addressable = |expr| {
            self.bit_field(expr).is_none()
                && !matches!(expr.kind, ExprKind::Lane(..))
                && !self.is_function(expr.ty)
        };
        if a.is_place()
            && a.category == b.category
            && !self.is_c()
            && is_addressable(a)
            && is_addressable(b)
        {
            let qualifiers = (self.innermost_element(a.ty).qualifiers()
                | self.innermost_element(b.ty).qualifiers())
            .cv();
            let same_space = a.ty.qualifiers().address_space() == b.ty.qualifiers().address_space();
            for target in [a.ty, b.ty] {
                if let (Some(first), Some(second), true) = (
                    self.binding_path(a.ty, target)?,
                    self.binding_path(b.ty, target)?,
                    same_space,
                ) {
                    let ty = self.qualify(target, qualifiers);
                    let (a, b) = (self.base_place(a, &first), self.base_place(b, &second));
                    return Ok(Some((
                        self.alloc(Expr { ty, ..*a }),
                        self.alloc(Expr { ty, ..*b }),
                    )));
                }
            }
        }
        if self.is_class(a.ty) || self.is_class(b.ty) {
            return self.common_class_arms(a, b);
        }
        let (x, y) = (self.load(a)?, self.load(b)?);
        if x.ty == y.ty && !(self.is_c() && self.is_arithmetic(x.ty)) {
            return Ok(Some((x, y)));
        }
        if let Some(ty) = self.common_member_pointer(x.ty, y.ty)? {
            return Ok(Some((self.converted(x, ty)?, self.converted(y, ty)?)));
        }
        if self.is_pointer(x.ty) || self.is_pointer(y.ty) {
            let ty = self.common_pointer_type(x, y)?;
            return ty
                .map(|ty| Ok((self.convert_pointer(x, ty)?, self.convert_pointer(y, ty)?)))
                .transpose();
        }
        if !self.is_arithmetic(x.ty) || !self.is_arithmetic(y.ty) {
            return Ok(None);
        }
        let (x, y) = (self.promote(a)?, self.promote(b)?);
        let ty = self.common_arithmetic_type(x.ty, y.ty);
        Ok(Some((
            self.convert_scalar(x, ty),
            self.convert_scalar(y, ty),
        )))
    }

    fn common_class_arms(
        &mut self,
        a: ExprRef<'a>,
        b: ExprRef<'a>,
    ) -> Res<Option<(ExprRef<'a>, ExprRef<'a>)>> {
        let mut targets = Small::new();
        for (from, to) in [(b, a), (a, b)] {
            let ty = self.decay(to.ty).unqualified();
            if self.derivation(from.ty, ty)?.is_some() {
                targets =
                    Small::from_slice(&[ty.with((a.ty.qualifiers() | b.ty.qualifiers()).cv())]);
                break;
            }
            if self.conversion(Operand::Expr(from), ty, true)?.is_some() {
                targets.push(ty);
            }
        }
        match targets[..] {
            // Each arm converts to the other.
            [_, _] if !a.span.is_builtin() => return Ok(None),
            [ty, ..] => {
                let mut arm = |value| {
                    self.converted(value, ty)
                        .map(|value| self.alloc(Expr { ty, ..*value }))
                };
                return Ok(Some((arm(a)?, arm(b)?)));
            }
            [] => {}
        }
        match (self.scalar_operand(a, None)?, self.scalar_operand(b, None)?) {
            (Some(a), Some(b)) => self.common_arms(a, b),
            _ => Ok(None),
        }
    }

    pub fn voided(&mut self, expr: ExprRef<'a>) -> Res<ExprRef<'a>> {
        if self.is_void(expr.ty) && !expr.is_place() {
            return Ok(expr);
        }
        Ok(match self.discard(expr)? {
            Expr {
                kind: ExprKind::Function(_),
                ..
            } => self.value(ExprKind::Zero, Type::VOID, expr.span),
            dropped => self.value(ExprKind::Convert(dropped), Type::VOID, expr.span),
        })
    }
}
