//! `<=>`, and the comparisons that C++20 rewrites to it or to `==` ([over.match.oper]).

use std::cmp::Ordering;

use crate::expr::Operand;
use crate::overload::{Candidate, Rank};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// A comparison through a rewritten candidate, if one beats those that are called as written.
    pub(super) fn rewritten_comparison(
        &mut self,
        op: ast::BinaryOp,
        name: &str,
        operands: [Operand<'a>; 2],
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        use ast::BinaryOp::*;
        let through = match op {
            _ if !self.is_cxx20() && self.cx.env.point != 0 => return Ok(None),
            Eq | Ne => "operator==",
            Lt | Le | Gt | Ge | ThreeWay => "operator<=>",
            _ => return Ok(None),
        };
        let mut best = match self.operator_candidate(name, &operands, span) {
            Ok(Some(direct)) if direct.conversions.iter().all(|it| it.rank == Rank::Exact) => {
                return Ok(None);
            }
            Ok(direct) => direct.map(|direct| (direct, None)),
            Err(_) => return Ok(None),
        };
        let reversed = [operands[1], operands[0]];
        for (order, is_reversed) in [(operands, false), (reversed, true)]
            .into_iter()
            .skip(usize::from(name == through))
        {
            let Some(mut candidate) =
                crate::failure::well_formed(self.operator_candidate(through, &order, span))?
                    .flatten()
            else {
                continue;
            };
            if is_reversed {
                candidate.conversions.reverse();
            }
            if best
                .as_ref()
                .is_none_or(|(rival, _)| converts_better(&candidate, rival))
            {
                best = Some((candidate, Some(is_reversed)));
            }
        }
        let Some((chosen, Some(is_reversed))) = best else {
            return Ok(None);
        };
        let result = self.call_operator(
            chosen.function,
            if is_reversed { &reversed } else { &operands },
            span,
        )?;
        match op {
            Eq => Ok(Some(result)),
            _ => self
                .finish_rewritten(op, result, is_reversed, span)
                .map(Some),
        }
    }

    /// Turns the result of `==` or `<=>` into that of `op`.
    pub fn finish_rewritten(
        &mut self,
        op: ast::BinaryOp,
        result: ExprRef<'a>,
        is_reversed: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let zero = self.int(0, Type::INT, span);
        match op {
            ast::BinaryOp::Ne if result.ty == Type::BOOL => {
                self.unary_operation(ast::UnaryOp::Not, result, span)
            }
            _ if is_reversed => self.binary(op, zero, result, span),
            _ => self.binary(op, result, zero, span),
        }
    }

    /// A copy of a constant such as `std::strong_ordering::less`.
    pub fn ordering_value(&mut self, category: Type, name: &str, span: Span) -> Res<ExprRef<'a>> {
        let name = Symbol::new(name);
        let found = self
            .record_of(category)
            .map(|record| self.lookup_member(record, name, span))
            .transpose()?;
        let Some(Some(Entity::Global(id))) = found else {
            return Err(self.no_member(category, name, span));
        };
        let constant = self.global_constant(id)?;
        let value = constant
            .map(|constant| self.constant_expr(constant, category, span))
            .transpose()?
            .flatten();
        value.ok_or_else(|| self.unsupported(span, "such comparison categories"))
    }

    /// [expr.spaceship]
    pub(super) fn three_way(
        &mut self,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (left, right) = (self.load(left)?, self.load(right)?);
        let is_partial = self.is_float(left.ty) || self.is_float(right.ty);
        let ((store_left, a), (store_right, b)) = (self.share(left), self.share(right));
        let category = self.standard_type(
            if is_partial {
                "partial_ordering"
            } else {
                "strong_ordering"
            },
            None,
            span,
        )?;
        let mut result = self.ordering_value(
            category,
            if is_partial { "unordered" } else { "equal" },
            span,
        )?;
        let tests = [
            (ast::BinaryOp::Eq, "equivalent"),
            (ast::BinaryOp::Gt, "greater"),
            (ast::BinaryOp::Lt, "less"),
        ];
        for (op, name) in tests.into_iter().skip(usize::from(!is_partial)) {
            let (holds, value) = (
                self.built_in_binary(op, a, b, span)?,
                self.ordering_value(category, name, span)?,
            );
            result = self.select_value(holds, value, result, span);
        }
        Ok(self.sequence(store_left, self.sequence(store_right, result)))
    }
}

fn converts_better(a: &Candidate, b: &Candidate) -> bool {
    let orders = || {
        a.conversions
            .iter()
            .zip(&b.conversions)
            .map(|(a, b)| a.compare(b))
    };
    orders().any(Ordering::is_lt) && !orders().any(Ordering::is_gt)
}
