//! Builtins that take types: `__builtin_bit_cast`, the packs of the C++ library and their kin.

use crate::limits;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn type_builtin(
        &mut self,
        name: Symbol,
        args: &'a [ast::TemplateArg<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        match (name, args) {
            (sym::BUILTIN_BIT_CAST, [ty, value]) => {
                let (ty, value) = (
                    self.operand_type(ty.value)
                        .and_then(|ty| self.concrete(ty))?,
                    self.written_value(value)?,
                );
                if self.layout(ty, span)?.size != self.layout(value.ty, span)?.size {
                    return Err(
                        self.ill_formed(span, "`__builtin_bit_cast` needs types of one size")
                    );
                }
                let is_object =
                    value.is_place() && (self.is_class(value.ty) || self.is_array(value.ty));
                let value = if is_object {
                    self.value(ExprKind::Load(value), value.ty.unqualified(), span)
                } else {
                    self.load(value)?
                };
                Ok(self.value(ExprKind::BitCast(value), ty.unqualified(), span))
            }
            (sym::BUILTIN_CONVERTVECTOR, [value, ty]) => {
                let (value, ty) = (
                    self.written_value(value)
                        .and_then(|value| self.load(value))?,
                    self.operand_type(ty.value)?,
                );
                match (self.kind(value.ty), self.kind(ty)) {
                    (TypeKind::Vector(_, from), TypeKind::Vector(_, to)) if from == to => {
                        Ok(self.value(ExprKind::Convert(value), ty, span))
                    }
                    _ => Err(self.ill_formed(
                        span,
                        "`__builtin_convertvector` needs vectors of one length",
                    )),
                }
            }
            (sym::BUILTIN_VA_ARG, [_, ty]) => {
                let ty = self
                    .operand_type(ty.value)
                    .and_then(|ty| self.concrete(ty))?;
                Ok(self.opaque(ty, "functions with variable arguments", &[], span))
            }
            _ => {
                let types = self.template_args(args)?.into_iter().map(|arg| match arg {
                    TemplateArg::Type(ty) => self.concrete(ty),
                    _ => Err(Failure::Dependent),
                });
                let types = types.collect::<Res<Small<_>>>()?;
                if let ("__array_rank", &[ty]) = (name.as_str(), &types[..]) {
                    let elements = std::iter::successors(Some(ty), |&ty| match self.kind(ty) {
                        TypeKind::Array(element, _) => Some(element),
                        _ => None,
                    });
                    return Ok(self.int(elements.count() as i128 - 1, Type::ULONG, span));
                }
                // A trait answers as for code that is no member and no friend of anything.
                let env = Env {
                    scope: ScopeId::GLOBAL,
                    point: u32::MAX,
                };
                let holds = self.enter(env, span, |s| s.type_trait(name.as_str(), &types, span))?;
                Ok(self.int(
                    holds.into(),
                    if self.is_c() { Type::INT } else { Type::BOOL },
                    span,
                ))
            }
        }
    }

    fn written_value(&mut self, arg: &'a ast::TemplateArg<'a>) -> Res<ExprRef<'a>> {
        match arg.value {
            ast::TypeOrExpr::Expr(expr) => self.expr(expr),
            ast::TypeOrExpr::Type(ast::Type {
                kind: ast::TypeKind::Named(name),
                ..
            }) => self.name_expr(name),
            ast::TypeOrExpr::Type(ty) => Err(self.ill_formed(ty.span, "a value is needed here")),
        }
    }

    /// `__type_pack_element<Index, Types...>`
    pub fn pack_element(&mut self, written: &'a [ast::TemplateArg<'a>], span: Span) -> Res<Type> {
        let args = self.template_args(written)?;
        if args.iter().any(|&arg| self.is_dependent_arg(arg)) {
            return Err(Failure::Dependent);
        }
        match args[..] {
            [TemplateArg::Value(_, index), ref types @ ..]
                if let Ok(index) = usize::try_from(index.0)
                    && let Some(&TemplateArg::Type(ty)) = types.get(index) =>
            {
                Ok(ty)
            }
            _ => Err(self.ill_formed(span, "the pack has no type with this index")),
        }
    }

    /// `__make_integer_seq<Sequence, T, N>`
    pub fn integer_sequence(
        &mut self,
        written: &'a [ast::TemplateArg<'a>],
        span: Span,
    ) -> Res<Type> {
        let [
            TemplateArg::Template(template),
            element @ TemplateArg::Type(ty),
            TemplateArg::Value(_, Wide(count @ 0..)),
        ] = self.template_args(written)?[..]
        else {
            return Err(Failure::Dependent);
        };
        if count > limits::PACK_LENGTH as i128 {
            return Err(self.past_limit(span, "this pack has", limits::PACK_LENGTH, "elements"));
        }
        let args: Vec<_> = std::iter::once(element)
            .chain((0..count).map(|value| TemplateArg::Value(ty, Wide(value))))
            .collect();
        self.instance_type(template, &args, span)
    }
}
