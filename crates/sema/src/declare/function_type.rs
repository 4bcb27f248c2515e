//! Functions that are declared without a parameter list: `Handler f;` and `decltype(f) g;` ([dcl.fct]).

use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The function type that a declarator has, with the scope in which that was written.
    pub fn declared_function_type(
        &mut self,
        declarator: &'a ast::Declarator<'a>,
    ) -> Option<(&'a ast::FunctionType<'a>, ScopeId)> {
        match declarator.ty.kind {
            ast::TypeKind::Function(syntax) => Some((syntax, self.cx.env.scope)),
            _ if !matches!(declarator.init, ast::Initializer::None) => None,
            _ => self.written_function_type(declarator.ty),
        }
    }

    /// Remembers a typedef of a function type, so that no other name has to be looked up early.
    pub(super) fn note_function_typedef(&mut self, id: AliasId, name: Symbol) {
        if let Some(written) = self.written_function_type(self[id].syntax) {
            self[id].function = Some(written);
            self.tables.function_typedefs.insert(name);
        }
    }

    /// For what was taken for a variable, since its type came from a class or a template.
    pub fn refuse_function_type(&mut self, ty: Type, declarator: &ast::Declarator) -> Res<()> {
        match (self.kind(ty), declarator.init) {
            (TypeKind::Function(_), ast::Initializer::None) => Err(self.unsupported(
                declarator.span,
                "functions that are declared through a member typedef or a template",
            )),
            _ => Ok(()),
        }
    }

    /// Classes are left out, since looking into one would complete it too early.
    fn written_function_type(
        &mut self,
        ty: &'a ast::Type<'a>,
    ) -> Option<(&'a ast::FunctionType<'a>, ScopeId)> {
        let name = match &ty.kind {
            _ if matches!(self[self.cx.env.scope].kind, ScopeKind::Class(_)) => return None,
            ast::TypeKind::Function(syntax) => return Some((syntax, self.cx.env.scope)),
            ast::TypeKind::Named(name)
                if self.tables.function_typedefs.contains(&last(name).symbol) =>
            {
                name
            }
            ast::TypeKind::Decltype(operand)
            | ast::TypeKind::Typeof(ast::TypeOrExpr::Expr(operand))
                if let ast::ExprKind::Name(name) = &operand.kind =>
            {
                name
            }
            _ => return None,
        };
        if last(name).args.is_some()
            || is_qualified(name) && self.qualifying_namespace(name).is_none()
        {
            return None;
        }
        match self.find_name(name, Wanted::Any).ok()?? {
            Entity::Alias(id) => self[id].function,
            Entity::Functions(&[set]) if !self[set].has_template => {
                let head = self[*self[set].decls.first()?].head;
                Some((head.syntax, head.env.scope))
            }
            _ => None,
        }
    }
}
