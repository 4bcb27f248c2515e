//! Template arguments: reading them, and fitting them to a template's parameters.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::eval::wrap;
use crate::expr::Operand;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;
use crate::template::Form;
use crate::types::without_parens;

impl<'a> Sema<'a> {
    /// The written arguments with their packs expanded.
    pub fn template_args(
        &mut self,
        written: &'a [ast::TemplateArg<'a>],
    ) -> Res<ArgList<TemplateArg<'a>>> {
        let mut args = ArgList::new();
        let arena = self.arena;
        for syntax in written {
            if syntax.expands {
                let span = syntax.tokens.first().map_or(Span::NONE, |token| token.span);
                let add = |arg, is_pattern| {
                    args.push(if is_pattern {
                        TemplateArg::Expansion(arena.alloc(arg))
                    } else {
                        arg
                    })
                };
                self.expand(span, |s| s.template_arg(syntax), add)?;
            } else {
                args.push(self.template_arg(syntax)?);
            }
        }
        Ok(args)
    }

    pub fn template_arg(&mut self, syntax: &ast::TemplateArg<'a>) -> Res<TemplateArg<'a>> {
        match self.read_argument(syntax) {
            Err(Failure::DEPENDENT) if !self.cx.discarded => {
                Ok(TemplateArg::Opaque(self.spelling_hash(syntax.tokens)))
            }
            other => other,
        }
    }

    fn read_argument(&mut self, syntax: &ast::TemplateArg<'a>) -> Res<TemplateArg<'a>> {
        let (name, qualifiers) = match syntax.value {
            ast::TypeOrExpr::Type(ast::Type {
                kind: ast::TypeKind::Named(name),
                qualifiers,
                ..
            }) => (name, *qualifiers),
            ast::TypeOrExpr::Expr(ast::Expr {
                kind: ast::ExprKind::Name(name),
                ..
            }) => (name, ast::Qualifiers::default()),
            ast::TypeOrExpr::Type(ty) if let Some(call) = self.misread_call(ty) => {
                return self.value_argument(call, syntax.tokens);
            }
            ast::TypeOrExpr::Type(ty) => return self.resolve_type(ty).map(TemplateArg::Type),
            ast::TypeOrExpr::Expr(expr) => return self.value_argument(expr, syntax.tokens),
        };
        let segment = last(name);
        let entity = self.resolve_name(name, Wanted::Any)?;
        match (entity, segment.args) {
            (Entity::Argument(arg), None) if !matches!(arg, TemplateArg::Type(_)) => Ok(arg),
            (Entity::Template(id), None) => Ok(TemplateArg::Template(id)),
            _ if self.is_type_entity(entity)
                || matches!(entity, Entity::Argument(TemplateArg::Param(_))) =>
            {
                let ty = self.entity_as_type(entity, segment, name.span)?;
                Ok(TemplateArg::Type(
                    self.qualify(ty, crate::types::qualifiers(qualifiers)),
                ))
            }
            _ => {
                let operand = self.entity_operand(entity, name)?;
                self.constant_argument(operand)
            }
        }
    }

    /// A non-type argument, or an array's length.
    pub fn value_argument(
        &mut self,
        syntax: &'a ast::Expr<'a>,
        tokens: ast::Tokens<'a>,
    ) -> Res<TemplateArg<'a>> {
        if let ast::ExprKind::Name(name) = &without_parens(syntax).kind
            && let Ok(Some(Entity::Argument(
                arg @ (TemplateArg::Param(_) | TemplateArg::Opaque(_)),
            ))) = self.find_name(name, Wanted::Any)
        {
            return Ok(arg);
        }
        match self
            .operand(syntax)
            .and_then(|operand| self.constant_argument(operand))
        {
            Err(Failure::DEPENDENT) if !self.cx.discarded => {
                Ok(TemplateArg::Opaque(self.spelling_hash(tokens)))
            }
            other => other,
        }
    }

    fn constant_argument(&mut self, operand: Operand<'a>) -> Res<TemplateArg<'a>> {
        let mut value = self.operand_expr(operand)?;
        if let (ExprKind::Global(id), true) =
            (value.kind, self.is_array(value.ty) || !value.ty.is_const())
        {
            return Ok(TemplateArg::Global(id));
        }
        value = if self.is_class(value.ty) {
            self.integer_operand(value)?
        } else {
            self.load(value)?
        };
        if !self.is_pointer(value.ty) {
            return Ok(TemplateArg::Value(value.ty, self.constant_integer(value)?));
        }
        Ok(match self.constant_address(value)? {
            Some(Addressed::Function(id)) => TemplateArg::Function(id),
            Some(Addressed::Global(id)) => TemplateArg::Global(id),
            Some(_) => {
                return Err(self.invalid(value.span, "this address cannot be a template argument"));
            }
            None => TemplateArg::Value(value.ty, 0),
        })
    }

    /// Tells dependent expressions apart, whatever their template's parameters are called.
    fn spelling_hash(&self, tokens: ast::Tokens) -> u64 {
        let params = self
            .scopes_from(self.cx.env.scope)
            .find_map(|scope| match self[scope].kind {
                ScopeKind::Template(params, _) => Some(params),
                _ => None,
            });
        let mut hasher = FxHasher::default();
        for token in tokens {
            match params.and_then(|params| {
                params
                    .iter()
                    .position(|param| param.name == Some(token.text))
            }) {
                Some(index) => (!index).hash(&mut hasher),
                None => token.text.hash(&mut hasher),
            }
        }
        hasher.finish()
    }

    pub fn is_dependent_arg(&self, arg: TemplateArg<'a>) -> bool {
        match arg {
            TemplateArg::Type(ty) | TemplateArg::Value(ty, _) => self.is_dependent(ty),
            TemplateArg::Pack(args) => args.iter().any(|&arg| self.is_dependent_arg(arg)),
            TemplateArg::Param(_) | TemplateArg::Expansion(_) | TemplateArg::Opaque(_) => true,
            TemplateArg::Function(_)
            | TemplateArg::Global(_)
            | TemplateArg::Template(_)
            | TemplateArg::Unknown(_) => false,
        }
    }

    /// One argument for each parameter of a class, alias or variable template.
    pub fn complete_args(
        &mut self,
        template: TemplateId,
        written: &'a [ast::TemplateArg<'a>],
        span: Span,
    ) -> Res<Args<'a>> {
        let given = self.template_args(written)?;
        let fitted = self.fit_args(template, &given, span)?;
        Ok(self.slice(&fitted))
    }

    pub fn fit_args(
        &mut self,
        template: TemplateId,
        given: &[TemplateArg<'a>],
        span: Span,
    ) -> Res<ArgList<TemplateArg<'a>>> {
        let Form { params, env, .. } = self[template].forms.primary[0];
        let mut args = ArgList::new();
        let mut rest = given;
        for (index, param) in params.iter().enumerate() {
            let arg = if param.is_pack {
                TemplateArg::Pack(self.slice(std::mem::take(&mut rest)))
            } else if let Some(&TemplateArg::Expansion(_)) = rest.first() {
                // Which parameters the pack will fill is not known yet.
                args.extend_from_slice(rest);
                return Ok(args);
            } else if let Some(&arg) = rest.split_off_first() {
                arg
            } else {
                let with_default = self[template]
                    .forms
                    .primary
                    .iter()
                    .find_map(|form| Some((*form, form.params.get(index)?.default?)));
                let Some((form, default)) = with_default else {
                    return Err(self.invalid(
                        span,
                        format!(
                            "too few arguments for template `{}`",
                            self.program[template].name
                        ),
                    ));
                };
                self.default_template_arg(form.env, form.params, &args, &default, span)?
            };
            args.push(self.fit_arg(env, params, &args, arg, span)?);
        }
        if !rest
            .iter()
            .all(|arg| matches!(arg, TemplateArg::Expansion(_)))
        {
            return Err(self.invalid(
                span,
                format!(
                    "too many arguments for template `{}`",
                    self.program[template].name
                ),
            ));
        }
        Ok(args)
    }

    pub fn default_template_arg(
        &mut self,
        env: Env,
        params: Params<'a>,
        earlier: &[TemplateArg<'a>],
        default: &ast::TemplateArg<'a>,
        span: Span,
    ) -> Res<TemplateArg<'a>> {
        let env = self.bind_arguments(env, params, self.slice(earlier));
        self.probe(env, span, |s| s.template_arg(default))
    }

    /// Converts an argument for the parameter that follows the `earlier` arguments.
    pub fn fit_arg(
        &mut self,
        env: Env,
        params: Params<'a>,
        earlier: &[TemplateArg<'a>],
        arg: TemplateArg<'a>,
        span: Span,
    ) -> Res<TemplateArg<'a>> {
        use ast::TemplateParamKind as Kind;
        match (params[earlier.len()].kind, arg) {
            (Kind::Type, TemplateArg::Pack(elements))
                if elements
                    .iter()
                    .all(|arg| matches!(arg, TemplateArg::Type(_))) =>
            {
                Ok(arg)
            }
            (_, TemplateArg::Pack(elements)) => {
                let fitted = elements
                    .iter()
                    .map(|&element| self.fit_arg(env, params, earlier, element, span));
                let fitted = fitted.collect::<Res<Small<_>>>()?;
                Ok(TemplateArg::Pack(self.slice(&fitted)))
            }
            (Kind::Type, TemplateArg::Opaque(hash)) => {
                Ok(TemplateArg::Type(self.pattern(Pattern::Opaque(hash))))
            }
            (Kind::Type, TemplateArg::Type(_)) | (Kind::Template, TemplateArg::Template(_)) => {
                Ok(arg)
            }
            (_, TemplateArg::Expansion(_) | TemplateArg::Opaque(_) | TemplateArg::Param(_)) => {
                Ok(arg)
            }
            (Kind::Template, TemplateArg::Type(ty))
                if let Some(head) = self.entity_as_template(Entity::Type(ty)) =>
            {
                Ok(head)
            }
            // `T::value` looks like a type until `T` is known.
            (Kind::Value(_) | Kind::Template, TemplateArg::Type(ty)) if self.is_dependent(ty) => {
                Ok(arg)
            }
            (Kind::Value(_), TemplateArg::Function(_) | TemplateArg::Global(_)) => Ok(arg),
            (Kind::Value(syntax), TemplateArg::Value(from, value)) => {
                let to = match syntax.kind {
                    ast::TypeKind::Int(kind) => Type::int(kind),
                    ast::TypeKind::Bool => Type::BOOL,
                    ast::TypeKind::Auto => from,
                    _ if let Some(ty) = self.plain_parameter_type(env, params, earlier, syntax) => {
                        ty.unqualified()
                    }
                    _ => {
                        let env = self.bind_arguments(env, params, self.slice(earlier));
                        self.probe(env, span, |s| s.resolve_type(syntax))?
                            .unqualified()
                    }
                };
                self.convert_argument(from, value, to, span)
            }
            _ => Err(self.invalid(span, "a template argument is of the wrong kind")),
        }
    }

    /// The `size_t` of `size_t N` or the `T` of `T value`, which need no scope to be made for them.
    fn plain_parameter_type(
        &mut self,
        env: Env,
        params: Params<'a>,
        earlier: &[TemplateArg<'a>],
        syntax: &'a ast::Type<'a>,
    ) -> Option<Type> {
        let ast::TypeKind::Named(name) = &syntax.kind else {
            return None;
        };
        if is_qualified(name)
            || last(name).args.is_some()
            || matches!(last(name).kind, ast::SegmentKind::Decltype(_))
        {
            return None;
        }
        let symbol = last(name).symbol;
        if let Some(index) = params.iter().position(|param| param.name == Some(symbol)) {
            return match earlier.get(index) {
                Some(&TemplateArg::Type(ty)) => Some(ty),
                _ => None,
            };
        }
        self.probe(env, name.span, |s| s.resolve_type(syntax)).ok()
    }

    fn convert_argument(
        &mut self,
        from: Type,
        value: i128,
        to: Type,
        span: Span,
    ) -> Res<TemplateArg<'a>> {
        if from == to || self.is_dependent(to) {
            return Ok(TemplateArg::Value(from, value));
        }
        match (self.kind(to), self.is_integer(from)) {
            (TypeKind::Bool, true) => Ok(TemplateArg::Value(to, i128::from(value != 0))),
            (TypeKind::Int(kind), true) => Ok(TemplateArg::Value(to, wrap(value, int_shape(kind)))),
            (TypeKind::Pointer(_) | TypeKind::NullPtr, _) if value == 0 => {
                Ok(TemplateArg::Value(to, 0))
            }
            _ => Err(self.invalid(
                span,
                format!(
                    "a `{}` cannot be the argument for a `{}`",
                    self.spell(from),
                    self.spell(to)
                ),
            )),
        }
    }
}
