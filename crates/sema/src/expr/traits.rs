//! Builtins that take types: the type traits, `__builtin_bit_cast` and their kin.

use crate::class::Traits;
use crate::expr::{Given, Operand};
use crate::failure::well_formed;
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
                    return Err(self.misuse(
                        span,
                        &[],
                        "`__builtin_bit_cast` needs types of one size",
                    ));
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
                    _ => Err(self.misuse(
                        span,
                        &[],
                        "`__builtin_convertvector` needs vectors of one length",
                    )),
                }
            }
            (sym::BUILTIN_VA_ARG, _) => {
                Err(self.unsupported(span, "functions with variable arguments"))
            }
            _ => {
                let types = self.template_args(args)?.into_iter().map(|arg| match arg {
                    TemplateArg::Type(ty) => self.concrete(ty),
                    _ => Err(Failure::DEPENDENT),
                });
                let types = types.collect::<Res<Small<_>>>()?;
                let holds = self.type_trait(name.as_str(), &types, span)?;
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
            ast::TypeOrExpr::Type(ty) => Err(self.invalid(ty.span, "a value is needed here")),
        }
    }

    fn type_trait(&mut self, name: &str, types: &[Type], span: Span) -> Res<bool> {
        let is_union = |s: &mut Self, ty| match s.record_of(ty) {
            Some(record) => s.is_defined(record).map(|_| {
                s[record]
                    .definition
                    .map_or(s.program[record].is_union, |definition| {
                        definition.syntax.is_union
                    })
            }),
            None => Ok(false),
        };
        let is_trivial = |t: Traits| t.trivial_default && is_trivially_copyable(t);
        Ok(match (name, types) {
            ("__is_same" | "__is_same_as", &[a, b]) => a == b,
            ("__builtin_types_compatible_p", &[a, b]) => {
                self.split_qualifiers(a).1 == self.split_qualifiers(b).1
            }
            ("__is_class", &[ty]) => self.is_class(ty) && !is_union(self, ty)?,
            ("__is_union", &[ty]) => is_union(self, ty)?,
            ("__is_enum", &[ty]) => self.is_enum(ty),
            ("__is_integral", &[ty]) => matches!(self.kind(ty), TypeKind::Bool | TypeKind::Int(_)),
            ("__is_floating_point", &[ty]) => {
                matches!(self.kind(ty), TypeKind::Float(kind) if kind >= FloatKind::Float)
            }
            ("__is_pointer", &[ty]) => self.pointee(ty).is_some(),
            ("__is_function", &[ty]) => self.is_function(ty),
            ("__is_base_of", &[base, derived]) => self.derivation(derived, base)?.is_some(),
            ("__is_empty", &[ty]) => {
                self.is_class(ty) && self.all_parts(ty, |t| t.is_empty, span)?
            }
            ("__is_polymorphic", &[ty]) => {
                self.is_class(ty) && self.all_parts(ty, |t| t.is_polymorphic, span)?
            }
            ("__is_abstract", &[ty]) => {
                self.all_parts(ty, |_| true, span)?
                    && self
                        .record_of(ty)
                        .is_some_and(|record| self.is_abstract(record))
            }
            ("__is_aggregate", &[ty]) => {
                self.is_array(ty)
                    || self.is_class(ty) && self.all_parts(ty, |t| t.is_aggregate, span)?
            }
            ("__is_final", &[ty]) => self.is_class(ty) && self.is_final(ty, span)?,
            ("__is_trivially_copyable", &[ty]) => {
                self.all_parts(ty, is_trivially_copyable, span)?
            }
            ("__is_trivial" | "__is_pod", &[ty]) => self.all_parts(ty, is_trivial, span)?,
            ("__is_standard_layout", &[ty]) => self.all_parts(ty, |t| !t.is_polymorphic, span)?,
            ("__is_trivially_destructible" | "__has_trivial_destructor", &[ty]) => {
                self.referent(ty).is_some() || self.all_parts(ty, |t| t.trivial_destructor, span)?
            }
            ("__is_convertible" | "__is_convertible_to", &[from, to])
                if self.is_void(from) || self.is_void(to) =>
            {
                self.is_void(from) && self.is_void(to)
            }
            ("__is_convertible" | "__is_convertible_to", &[from, to]) => {
                let from = self.declval(from, span);
                !self.is_array(to) && self.attempt(|s| s.convert(from, to))?.is_some()
            }
            (
                "__is_constructible"
                | "__is_nothrow_constructible"
                | "__is_trivially_constructible",
                &[ty, ref args @ ..],
            ) => {
                let args: Small<_> = args.iter().map(|&arg| self.declval(arg, span)).collect();
                let given = Given::Parens(self.slice(&args));
                let made = self
                    .attempt(|s| s.initialize(ty, &given, span))?
                    .filter(|_| !self.is_void(ty));
                made.filter(|&made| self.suits_nothrow(name, made))
                    .is_some_and(|made| {
                        !name.contains("trivially")
                            || !matches!(made.kind, ExprKind::Construct { .. } | ExprKind::Call(..))
                    })
            }
            (
                "__is_assignable" | "__is_nothrow_assignable" | "__is_trivially_assignable",
                &[to, from],
            ) if !self.is_void(to) && !self.is_void(from) => {
                let (to, from) = (self.declval(to, span), self.declval(from, span));
                let done =
                    self.attempt(|s| s.operand_expr(to).and_then(|to| s.assign(to, from, span)))?;
                done.filter(|&done| self.suits_nothrow(name, done))
                    .is_some_and(|done| {
                        !name.contains("trivially") || matches!(done.kind, ExprKind::Assign(..))
                    })
            }
            (
                "__is_assignable" | "__is_nothrow_assignable" | "__is_trivially_assignable",
                [_, _],
            ) => false,
            _ => {
                return Err(
                    self.unknown(span, format!("warplens does not know the trait `{name}`"))
                );
            }
        })
    }

    fn suits_nothrow(&self, name: &str, expr: ExprRef<'a>) -> bool {
        !name.contains("nothrow") || self.may_throw(Node::Expr(expr)) != Some(true)
    }

    fn declval(&mut self, ty: Type, span: Span) -> Operand<'a> {
        let reference = if self.is_void(ty) {
            ty
        } else {
            self.rvalue_reference_to(ty)
        };
        Operand::Expr(self.stand_in(reference, span))
    }

    fn attempt(
        &mut self,
        work: impl FnOnce(&mut Self) -> Res<ExprRef<'a>>,
    ) -> Res<Option<ExprRef<'a>>> {
        well_formed(self.on_trial(work))
    }

    /// Whether a type is a scalar, or made of a class whose traits pass the test.
    fn all_parts(&mut self, ty: Type, test: impl FnOnce(Traits) -> bool, span: Span) -> Res<bool> {
        let element = self.innermost_element(ty);
        match self.record_of(element) {
            Some(record) => self
                .layout(element, span)
                .map(|_| test(self[record].traits)),
            None => Ok(self.is_scalar(element) || self.is_vector(element)),
        }
    }

    fn is_final(&mut self, ty: Type, span: Span) -> Res<bool> {
        self.layout(ty, span)?;
        let definition = self
            .record_of(ty)
            .and_then(|record| self[record].definition);
        Ok(definition.is_some_and(|definition| definition.syntax.is_final))
    }

    /// `__type_pack_element<Index, Types...>`
    pub fn pack_element(&mut self, written: &'a [ast::TemplateArg<'a>], span: Span) -> Res<Type> {
        let args = self.template_args(written)?;
        if args.iter().any(|&arg| self.is_dependent_arg(arg)) {
            return Err(Failure::DEPENDENT);
        }
        match args[..] {
            [TemplateArg::Value(_, index), ref types @ ..]
                if let Ok(index) = usize::try_from(index)
                    && let Some(&TemplateArg::Type(ty)) = types.get(index) =>
            {
                Ok(ty)
            }
            _ => Err(self.invalid(span, "the pack has no type with this index")),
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
            TemplateArg::Value(_, count @ 0..),
        ] = self.template_args(written)?[..]
        else {
            return Err(Failure::DEPENDENT);
        };
        if count > limits::PACK_LENGTH as i128 {
            return Err(self.past_limit(span, "this pack has", limits::PACK_LENGTH, "elements"));
        }
        let args: Vec<_> = std::iter::once(element)
            .chain((0..count).map(|value| TemplateArg::Value(ty, value)))
            .collect();
        self.instance_type(template, &args, span)
    }
}

fn is_trivially_copyable(traits: Traits) -> bool {
    traits.trivial_copy && traits.trivial_assign && traits.trivial_destructor
}
