//! `noexcept`: the operator, and the specifications that it goes by ([except.spec]).

use crate::class::Special;
use crate::function::Implementation;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn noexcept_operator(
        &mut self,
        operand: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let operand = self.unevaluated(|s| s.expr(operand))?;
        let throws = self.may_throw(Node::Expr(operand))?;
        Ok(self.int((!throws).into(), Type::BOOL, span))
    }

    pub fn may_throw(&mut self, node: Node<'a>) -> Res<bool> {
        let Node::Expr(expr) = node else {
            return Ok(false);
        };
        let is_safe = match expr.kind {
            ExprKind::Call(id, _)
            | ExprKind::CallVirtual(id, ..)
            | ExprKind::Construct {
                constructor: id, ..
            } => self.is_noexcept(id)?,
            ExprKind::CallIndirect(&(callee, _)) => {
                matches!(
                    self.pointee(callee.ty).map(|ty| self.kind(ty)),
                    Some(TypeKind::Function(it)) if it.tail.noexcept == Noexcept::Yes
                )
            }
            ExprKind::Destroy(object)
                if let Some(record) = self.record_of(self.innermost_element(object.ty)) =>
            {
                self.destructor(record, expr.span)?
                    .map_or(Ok(true), |destructor| self.is_noexcept(destructor))?
            }
            _ => !self.is_throw(expr),
        };
        // A value is a temporary, which is destroyed too ([expr.unary.noexcept]).
        let is_safe = match self.record_of(expr.ty) {
            Some(record) if is_safe && !expr.is_place() && self[record].definition.is_some() => {
                (self.destructor(record, expr.span)?).map_or(Ok(true), |it| self.is_noexcept(it))?
            }
            _ => is_safe,
        };
        let mut children = Small::new();
        node.for_each_child(&mut |child| children.push(child));
        children.into_iter().try_fold(!is_safe, |throws, child| {
            Ok(throws || self.may_throw(child)?)
        })
    }

    pub fn is_noexcept(&mut self, id: FunctionId) -> Res<bool> {
        let head = self.head(id);
        let is_implied = head.kind == FunctionKind::Destructor
            || matches!(head.implementation, Implementation::Generated);
        let condition = match head.syntax.noexcept {
            ast::Noexcept::Yes => return Ok(true),
            ast::Noexcept::No => return Ok(false),
            // The C library says it with an attribute or with `throw()`, on a declaration that may not be the first.
            ast::Noexcept::Unspecified if !is_implied => {
                let mut others = self[self[id].decl].redeclarations.iter();
                return Ok(others
                    .any(|&decl| matches!(self[decl].head.syntax.noexcept, ast::Noexcept::Yes)));
            }
            ast::Noexcept::Unspecified => None,
            ast::Noexcept::Conditional(condition) => Some(condition),
        };
        let holds = self.force(
            |s| &mut s[id].noexcept,
            self[id].env,
            head.span,
            |s| {
                s.unevaluated(|s| {
                    let Some(condition) = condition else {
                        let mut operations = s.part_operations(id).unwrap_or_default();
                        if let (Some(Special::Default), Owner::Record(record)) =
                            (s.special_kind(s[id].decl), head.owner)
                        {
                            for part in s.parts(record) {
                                operations.extend(s.default_member_initializer(record, part)?);
                            }
                        }
                        return operations
                            .into_iter()
                            .try_fold(true, |all, it| Ok(all && !s.may_throw(Node::Expr(it))?));
                    };
                    s.cx.subject = crate::state::Subject::Named(head.name);
                    s.begin_this(head);
                    s.in_block(|s| {
                        s.resolve_params(head.syntax, true)?;
                        s.parse_expression(condition)
                            .and_then(|condition| s.constant_condition(condition))
                    })
                })
            },
        );
        holds.map_err(|failure| self.hard(failure))
    }

    /// The `noexcept` of a function type.
    pub fn written_noexcept(&mut self, syntax: ast::Noexcept<'a>) -> Res<Noexcept> {
        let condition = match syntax {
            _ if self.standard() < 2017 => return Ok(Noexcept::No),
            ast::Noexcept::Unspecified | ast::Noexcept::No => return Ok(Noexcept::No),
            ast::Noexcept::Yes => return Ok(Noexcept::Yes),
            ast::Noexcept::Conditional(condition) => self.parse_expression(condition)?,
        };
        match self.value_argument(condition)? {
            TemplateArg::Value(_, Wide(0)) => Ok(Noexcept::No),
            TemplateArg::Value(..) => Ok(Noexcept::Yes),
            TemplateArg::Param(index) => Ok(Noexcept::Param(index as u16)),
            _ => Err(Failure::Dependent),
        }
    }
}
