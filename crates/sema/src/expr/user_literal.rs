//! Literals such as `4_kb`, which are calls of an operator.

use crate::expr::Operand;
use crate::names::Wanted;
use crate::overload::Call;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn user_literal(
        &mut self,
        literal: &'a ast::UserLiteral<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let found = self.lookup(literal.operator, Wanted::NonMember, span)?;
        let Some(Entity::Functions(sets)) = found else {
            return Err(self.unknown(span, format!("warplens finds no `{}`", literal.operator)));
        };
        let mut decls = self.overloads(sets, self.cx.env.point);
        let value = self.expr(&literal.value)?;
        let mut args = Small::from_slice(&[Operand::Expr(value)]);
        let mut explicit_args = None;
        let takes_object =
            |&decl: &DeclId| matches!(self[decl].head.template, Some([only]) if !only.is_pack);
        if self.is_array(value.ty) && decls.iter().any(takes_object) {
            // The string is the template's argument ([lex.ext]).
            let text = self.constant_argument(Operand::Expr(value))?;
            explicit_args = Some(self.slice(&[text]));
            args.clear();
        } else if let TypeKind::Array(_, Some(length)) = self.kind(value.ty) {
            args.push(Operand::Expr(self.int(
                (length - 1).into(),
                Type::ULONG,
                span,
            )));
        } else if let Some(digits) = literal.digits {
            // A number is not converted. Without an operator for its very type, its spelling is passed.
            let character = self.pointer_to(Type::CHAR.with(Qualifiers::CONST));
            if let Some(cooked) = self.operator_taking(&decls, value.ty)? {
                decls = vec![cooked];
            } else if let Some(raw) = self.operator_taking(&decls, character)? {
                decls = vec![raw];
                args[0] = Operand::Expr(self.string(digits.as_bytes(), IntKind::Char, span));
            } else {
                let digits = digits
                    .bytes()
                    .map(|it| TemplateArg::Value(Type::CHAR, Wide(it.into())));
                explicit_args = Some(self.slice(&Vec::from_iter(digits)));
                args.clear();
            }
        }
        let call = Call {
            explicit_args,
            ..Call::plain(&args, span)
        };
        let function = self.choose_callee(&decls, &call)?;
        self.call_function(function, None, &args, span)
    }

    fn operator_taking(&mut self, decls: &[DeclId], param: Type) -> Res<Option<DeclId>> {
        for &decl in decls {
            if self[decl].head.template.is_none() && self.signature(decl)?.params == [param] {
                return Ok(Some(decl));
            }
        }
        Ok(None)
    }
}
