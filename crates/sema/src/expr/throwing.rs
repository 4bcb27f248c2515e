//! `noexcept(...)`. Device code throws nothing, but the operator goes by how functions are declared.

use warplens_syntax::ast::Noexcept;

use crate::function::Implementation;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn noexcept_operator(
        &mut self,
        operand: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let operand = self.unevaluated(|s| s.expr(operand))?;
        match self.may_throw(Node::Expr(operand)) {
            Some(throws) => Ok(self.int((!throws).into(), Type::BOOL, span)),
            None => Err(self.unknown(span, "warplens cannot tell whether this is `noexcept`")),
        }
    }

    /// `None` if that hangs on a specification that we do not work out.
    pub fn may_throw(&self, node: Node<'a>) -> Option<bool> {
        let mut answer = match node {
            Node::Expr(expr) => match expr.kind {
                ExprKind::Call(id, _)
                | ExprKind::CallVirtual(id, ..)
                | ExprKind::Construct {
                    constructor: id, ..
                } => self.function_may_throw(id),
                ExprKind::CallIndirect(..) => None,
                _ => Some(false),
            },
            Node::Stmt(_) => Some(false),
        };
        node.for_each_child(&mut |child| {
            answer = match (answer, self.may_throw(child)) {
                (Some(true), _) | (_, Some(true)) => Some(true),
                (first, second) => first.and(second),
            }
        });
        answer
    }

    fn function_may_throw(&self, id: FunctionId) -> Option<bool> {
        let head = self.head(id);
        match head.syntax.noexcept {
            Noexcept::Yes => Some(false),
            Noexcept::Conditional => None,
            Noexcept::No if head.kind == FunctionKind::Destructor => Some(false),
            // The built-in headers may leave it out, and a generated member's follows from its parts.
            Noexcept::No
                if head.is_library()
                    || matches!(head.implementation, Implementation::Generated) =>
            {
                None
            }
            Noexcept::No => Some(true),
        }
    }
}
