//! Defaulted comparisons ([class.compare]).

use crate::function::Head;
use crate::prelude::*;

const BOOL: &ast::Type<'static> = &ast::Type {
    kind: ast::TypeKind::Bool,
    ..*crate::function::GENERATED_SYNTAX.result
};

impl<'a> Sema<'a> {
    /// A defaulted `<=>` declares an `==` too, unless the class has one.
    pub(super) fn declare_implied_equality(&mut self, record: RecordId) {
        let (Some(ordering), name) = (self[record].defaulted_ordering, Symbol::new("operator=="))
        else {
            return;
        };
        let homes = self[record].scope.into_iter().chain(self[record].friends);
        if homes
            .into_iter()
            .any(|home| self.loaded_binding(home, name).is_some())
        {
            return;
        }
        let head = self[ordering].head;
        if let Some(home) = head.set.and_then(|set| self[set].scope) {
            let syntax = self.alloc(ast::FunctionType {
                result: BOOL,
                ..*head.syntax
            });
            self.add_function(
                home,
                Head {
                    name,
                    syntax,
                    ..*head
                },
            );
        }
    }

    pub(super) fn comparison_statements(
        &mut self,
        id: FunctionId,
        head: &Head<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let span = head.span;
        let [a, b] = [0, 1].map(|index| match self.frame.locals.get(index) {
            Some(local) if index > 0 || self.frame.this.is_none() => {
                Ok(self.local_place(LocalId(index as u32), local.ty, span))
            }
            _ => self.this_pointer(span).map(|this| self.deref(this)),
        });
        let (a, b) = (a?, b?);
        let op = match &head.name.as_str()["operator".len()..] {
            "==" => ast::BinaryOp::Eq,
            "<=>" => ast::BinaryOp::ThreeWay,
            other => {
                let (through, op) = match other {
                    "!=" => (ast::BinaryOp::Eq, ast::BinaryOp::Ne),
                    "<" => (ast::BinaryOp::ThreeWay, ast::BinaryOp::Lt),
                    "<=" => (ast::BinaryOp::ThreeWay, ast::BinaryOp::Le),
                    ">" => (ast::BinaryOp::ThreeWay, ast::BinaryOp::Gt),
                    ">=" => (ast::BinaryOp::ThreeWay, ast::BinaryOp::Ge),
                    _ => return Err(self.ill_formed(span, "this function cannot be defaulted")),
                };
                let result = self
                    .binary(through, a, b, span)
                    .and_then(|result| self.finish_rewritten(op, result, false, span))?;
                out.push(Stmt {
                    kind: StmtKind::Return(Some(result)),
                    span,
                });
                return Ok(());
            }
        };
        let mut results = Vec::new();
        self.compare_parts(op, a, b, &mut results)?;
        if self.has_auto(self.program[id].ty.result) {
            let mut weakest = self.standard_type("strong_ordering", None, span)?;
            for name in ["weak_ordering", "partial_ordering"] {
                let category = self.standard_type(name, None, span)?;
                weakest = if results
                    .iter()
                    .any(|result| result.ty.unqualified() == category)
                {
                    category
                } else {
                    weakest
                };
            }
            self.program[id].ty.result = weakest;
        }
        let ty = self.program[id].ty.result;
        for result in results {
            let result = self.hidden_variable(
                result.ty.unqualified(),
                crate::expr::Operand::Expr(result),
                out,
            )?;
            let differs = match op {
                ast::BinaryOp::Eq => self.unary_operation(ast::UnaryOp::Not, result, span)?,
                _ => self.finish_rewritten(ast::BinaryOp::Ne, result, false, span)?,
            };
            let leave = Stmt {
                kind: StmtKind::Return(Some(self.converted(result, ty)?)),
                span,
            };
            out.push(Stmt {
                kind: StmtKind::If(self.truth(differs)?, self.alloc(leave), None),
                span,
            });
        }
        let equal = match op {
            ast::BinaryOp::Eq => self.int(1, Type::BOOL, span),
            _ => self.ordering_value(ty, "equivalent", span)?,
        };
        out.push(Stmt {
            kind: StmtKind::Return(Some(equal)),
            span,
        });
        Ok(())
    }

    fn compare_parts(
        &mut self,
        op: ast::BinaryOp,
        a: ExprRef<'a>,
        b: ExprRef<'a>,
        results: &mut Vec<ExprRef<'a>>,
    ) -> Res<()> {
        let parts = match self.kind(a.ty) {
            TypeKind::Record(record) => {
                self.complete(record, a.span).map(|()| self.parts(record))?
            }
            TypeKind::Array(_, Some(length @ ..4096)) => (0..length)
                .map(|start| Part::Elements { start, count: 1 })
                .collect(),
            _ => return Err(self.unsupported(a.span, "defaulted comparisons of such types")),
        };
        for part in parts {
            let (a, b) = (self.part_place(a, part)?, self.part_place(b, part)?);
            if self.is_array(a.ty) {
                self.compare_parts(op, a, b, results)?;
            } else {
                results.push(self.binary(op, a, b, a.span)?);
            }
        }
        Ok(())
    }
}
