//! Function types that are really calls or initialisers. A parser that does not know `T` cannot tell
//! `bool(T::value)` from `bool(T::type)`.

use crate::names::Wanted;
use crate::prelude::*;

impl<'a> Sema<'a> {
    fn names_a_value(&mut self, name: &ast::Name<'a>) -> bool {
        matches!(self.find_name(name, Wanted::Any), Ok(Some(entity)) if !self.is_type_entity(entity) && self.entity_failure(entity).is_none())
    }

    /// The parameters as expressions, if each is a bare name and the first names a value.
    fn misread_arguments(
        &mut self,
        function: &ast::FunctionType<'a>,
    ) -> Option<&'a [ast::Expr<'a>]> {
        let as_expr = |param: &ast::Param<'a>| match (param.name, param.ty.kind) {
            (None, ast::TypeKind::Named(name)) => Some(ast::Expr {
                kind: ast::ExprKind::Name(name),
                span: name.span,
            }),
            _ => None,
        };
        let args: Small<_> = function.params.iter().map(as_expr).collect::<Option<_>>()?;
        let first_is_value =
            matches!(args.first()?.kind, ast::ExprKind::Name(name) if self.names_a_value(&name));
        first_is_value.then(|| self.slice(&args))
    }

    /// `f()` or `bool(T::value)`, where a type was possible.
    pub fn misread_call(&mut self, ty: &ast::Type<'a>) -> Option<&'a ast::Expr<'a>> {
        let ast::TypeKind::Function(function) = ty.kind else {
            return None;
        };
        let args = self.misread_arguments(function);
        let kind = match function.result.kind {
            ast::TypeKind::Named(name)
                if (args.is_some() || function.params.is_empty()) && self.names_a_value(&name) =>
            {
                ast::ExprKind::Call(
                    self.alloc(ast::Expr {
                        kind: ast::ExprKind::Name(name),
                        span: name.span,
                    }),
                    args.unwrap_or_default(),
                )
            }
            _ => ast::ExprKind::Construct(function.result, ast::Initializer::Parens(args?)),
        };
        Some(self.alloc(ast::Expr {
            kind,
            span: ty.span,
        }))
    }

    /// The declarator, or for `Type object(T::value)` the variable that it really declares.
    pub fn as_meant(&mut self, syntax: &'a ast::Declarator<'a>) -> &'a ast::Declarator<'a> {
        match syntax.ty.kind {
            ast::TypeKind::Function(function)
                if let Some(args) = self.misread_arguments(function) =>
            {
                self.alloc(ast::Declarator {
                    ty: function.result,
                    init: ast::Initializer::Parens(args),
                    ..*syntax
                })
            }
            _ => syntax,
        }
    }
}
