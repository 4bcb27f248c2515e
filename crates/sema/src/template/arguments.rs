//! Template arguments: reading them, and fitting them to a template's parameters.

use crate::eval::wrap;
use crate::expr::Operand;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;
use crate::template::TemplateKind;
use crate::template::TemplatePattern;

fn integer_pack<'a>(arg: &ast::TemplateArg<'a>) -> Option<&'a ast::Expr<'a>> {
    match arg.value {
        ast::TypeOrExpr::Expr(ast::Expr {
            kind: ast::ExprKind::Call(_, [count]),
            ..
        }) if arg.expands && arg.tokens.first()?.text.as_str() == "__integer_pack" => Some(count),
        _ => None,
    }
}

impl<'a> Sema<'a> {
    /// The written arguments with their packs expanded.
    pub fn template_args(
        &mut self,
        written: &'a [ast::TemplateArg<'a>],
    ) -> Res<ArgList<TemplateArg<'a>>> {
        let mut args = ArgList::new();
        let arena = self.arena;
        for syntax in written {
            if let Some(count) = integer_pack(syntax) {
                self.add_integers(count, &mut args)?;
            } else if syntax.expands {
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
            Err(Failure::Dependent) if !self.cx.discarded => {
                let term = self.either_term(syntax.value)?;
                Ok(self.computed(term))
            }
            other => other,
        }
    }

    fn computed(&self, term: Term<'a>) -> TemplateArg<'a> {
        match term {
            Term::Argument(arg) => arg,
            _ => TemplateArg::Computed(self.alloc(term)),
        }
    }

    /// GCC's `__integer_pack(count)...`
    fn add_integers(
        &mut self,
        count: &'a ast::Expr<'a>,
        args: &mut ArgList<TemplateArg<'a>>,
    ) -> Res<()> {
        match self.value_argument(count)? {
            TemplateArg::Value(ty, count @ Wide(0..))
                if count.0 <= crate::limits::PACK_LENGTH as i128 =>
            {
                args.extend((0..count.0).map(|value| TemplateArg::Value(ty, Wide(value))))
            }
            TemplateArg::Value(..) => {
                return Err(self.past_limit(
                    count.span,
                    "this pack has",
                    crate::limits::PACK_LENGTH,
                    "elements",
                ));
            }
            count => {
                let pack = Term::Operation(
                    Operator::Other(sym::ELLIPSIS),
                    self.slice(&[Term::Argument(count)]),
                );
                args.push(TemplateArg::Expansion(self.alloc(self.computed(pack))));
            }
        }
        Ok(())
    }

    fn read_argument(&mut self, syntax: &ast::TemplateArg<'a>) -> Res<TemplateArg<'a>> {
        let (name, qualifiers) = match syntax.value {
            ast::TypeOrExpr::Type(ast::Type {
                kind: ast::TypeKind::Named(name),
                qualifiers,
                ..
            }) if !matches!(
                last(name).symbol,
                sym::MAKE_INTEGER_SEQ | sym::TYPE_PACK_ELEMENT
            ) =>
            {
                (name, *qualifiers)
            }
            ast::TypeOrExpr::Expr(ast::Expr {
                kind: ast::ExprKind::Name(name),
                ..
            }) => (name, ast::Qualifiers::default()),

            ast::TypeOrExpr::Type(ty) => return self.resolve_type(ty).map(TemplateArg::Type),
            ast::TypeOrExpr::Expr(expr) => return self.value_argument(expr),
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
    pub fn value_argument(&mut self, syntax: &'a ast::Expr<'a>) -> Res<TemplateArg<'a>> {
        match self
            .operand(syntax)
            .and_then(|operand| self.constant_argument(operand))
        {
            Err(Failure::Dependent) if !self.cx.discarded => {
                let term = self.term(syntax);
                Ok(self.computed(term))
            }
            other => other,
        }
    }

    pub fn constant_argument(&mut self, operand: Operand<'a>) -> Res<TemplateArg<'a>> {
        if let Operand::Overloads(overloads) = operand {
            return match self.named_function(overloads, Type::VOID) {
                Err(failure) if failure.is_ill_formed() && !self.cx.in_sfinae_context => {
                    Ok(self.untyped_argument(operand))
                }
                function => function.map(TemplateArg::Function),
            };
        }
        if let Operand::List(..) = operand {
            return Ok(self.untyped_argument(operand));
        }
        let value = self.operand_expr(operand)?;
        let span = value.span;
        if let ExprKind::Global(id) = value.kind
            && (self.is_array(value.ty)
                || self.is_class(value.ty)
                || !value.ty.is_const()
                || self.tables.has_reference_parameter
                    && matches!(self.program[id].owner, Owner::Namespace(_))
                    && self.program[id].template_args.is_none())
        {
            return Ok(TemplateArg::Global(id));
        }
        if self.is_class(value.ty) {
            // Most such arguments are for an integer, and convert to it.
            if !self.is_cxx20() {
                return self
                    .integer_operand(value)
                    .and_then(|value| self.constant_argument(Operand::Expr(value)));
            }
            let copy = self.convert(operand, value.ty.unqualified())?;
            return self.object_argument(copy);
        }
        if let (ExprKind::String(_), true) = (value.kind, self.is_cxx20()) {
            let characters = self.string_initializer(value, value.ty).unwrap_or(value);
            return self.object_argument(characters);
        }
        let value = self.load(value)?;
        if self.is_float(value.ty) {
            return self
                .constant_float(value)
                .map(|number| TemplateArg::Value(value.ty, Wide(number.to_bits().into())));
        }
        if !self.is_pointer(value.ty) && !self.program.is_method_pointer(value.ty) {
            return Ok(TemplateArg::Value(
                value.ty,
                Wide(self.constant_integer(value)?),
            ));
        }
        Ok(match self.constant_address(value)? {
            Some(Addressed::Function(id)) => TemplateArg::Function(id),
            Some(Addressed::Global(id)) if self.is_array(self.program[id].ty) => {
                TemplateArg::Global(id)
            }
            Some(Addressed::Global(id)) => TemplateArg::Address(id),
            Some(_) => {
                return Err(self.ill_formed(span, "this address cannot be a template argument"));
            }
            None => TemplateArg::Value(value.ty, Wide(0)),
        })
    }

    fn untyped_argument(&mut self, operand: Operand<'a>) -> TemplateArg<'a> {
        let message = "warplens cannot tell the type of this template argument";
        let id = self.unknown(operand.span(), message).id();
        self.tables.untyped_arguments.insert(id, operand);
        TemplateArg::Unknown(id)
    }

    /// [temp.param]
    fn is_structural(&self, ty: Type) -> bool {
        let Some(record) = self.record_of(self.innermost_element(ty)) else {
            return true;
        };
        let (class, public) = (&self[record], ast::Access::Public);
        let mut bases = class.bases.iter();
        (class.members.iter()).all(|it| it.access == public && !it.is_mutable)
            && bases
                .all(|it| it.access == public && self.is_structural(self.record_type(it.record)))
            && (self.program[record].fields.iter()).all(|it| self.is_structural(it.ty))
    }

    fn object_argument(&mut self, value: ExprRef<'a>) -> Res<TemplateArg<'a>> {
        if !self.is_structural(value.ty) {
            let message = "a class with private or mutable parts cannot be a template argument";
            return Err(self.ill_formed(value.span, message));
        }
        let constant = self.required_constant(value)?;
        self.parameter_object(constant, value.ty, value.span)
            .map(TemplateArg::Global)
    }

    /// An argument as an expression.
    pub fn argument_expr(&mut self, arg: TemplateArg<'a>, span: Span) -> Res<ExprRef<'a>> {
        Ok(match arg {
            TemplateArg::Value(ty, bits) if self.is_float(ty) => {
                self.float(f64::from_bits(bits.0 as u64), ty, span)
            }
            TemplateArg::Value(ty, _) if self.program.is_method_pointer(ty) => {
                self.value(ExprKind::Zero, ty, span)
            }
            TemplateArg::Value(ty, Wide(value)) => self.int(value, ty, span),
            TemplateArg::Function(id) => self.function_address(id, span)?,
            TemplateArg::Global(id) => self.global_expr(id, span)?,
            TemplateArg::Address(id) => {
                let object = self.global_expr(id, span)?;
                self.address_of(object)
            }
            TemplateArg::Unknown(id) => return Err(self.failure_of(id)),
            _ if self.is_dependent_arg(arg) => return Err(Failure::Dependent),
            _ => return Err(self.ill_formed(span, "this template argument is not a value")),
        })
    }

    pub fn is_dependent_arg(&self, arg: TemplateArg<'a>) -> bool {
        match arg {
            TemplateArg::Type(ty) | TemplateArg::Value(ty, _) => self.is_dependent(ty),
            TemplateArg::Pack(args) => args.iter().any(|&arg| self.is_dependent_arg(arg)),
            TemplateArg::Param(_) | TemplateArg::Expansion(_) | TemplateArg::Computed(_) => true,
            TemplateArg::Function(_)
            | TemplateArg::Global(_)
            | TemplateArg::Address(_)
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
        let TemplatePattern { params, env, .. } = self[template].declarations.primary[0];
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
                let with_default =
                    self[template]
                        .declarations
                        .primary
                        .iter()
                        .find_map(|template_pattern| {
                            Some((
                                *template_pattern,
                                template_pattern.params.get(index)?.default?,
                            ))
                        });
                let Some((template_pattern, default)) = with_default else {
                    return Err(self.ill_formed(
                        span,
                        worded!(
                            program,
                            "too few arguments for template `{}`",
                            program[template].name
                        ),
                    ));
                };
                let TemplatePattern { env, params, .. } = template_pattern;
                let env = self.bind_arguments(env, params, self.slice(&args));
                self.substituting(env, span, |s| {
                    // nvcc declares a variable template before it reads the defaults.
                    let is_upcoming = s[template].kind != TemplateKind::Variable;
                    s.cx.upcoming = is_upcoming.then_some(s.program[template].name);
                    s.template_arg(&default)
                })?
            };
            args.push(self.fit_arg(env, params, &args, arg, span)?);
        }
        if !rest
            .iter()
            .all(|arg| matches!(arg, TemplateArg::Expansion(_)))
        {
            return Err(self.ill_formed(
                span,
                worded!(
                    program,
                    "too many arguments for template `{}`",
                    program[template].name
                ),
            ));
        }
        Ok(args)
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
            (Kind::Type, TemplateArg::Computed(term)) => {
                Ok(TemplateArg::Type(self.pattern(Pattern::Computed(term))))
            }
            (Kind::Type, TemplateArg::Type(_)) | (Kind::Template, TemplateArg::Template(_)) => {
                Ok(arg)
            }
            (_, TemplateArg::Expansion(_) | TemplateArg::Computed(_) | TemplateArg::Param(_)) => {
                Ok(arg)
            }
            (Kind::Template, TemplateArg::Type(ty))
                if let Some(head) = self.entity_as_template(Entity::Type(ty)) =>
            {
                Ok(head)
            }
            // `T::value` looks like a type until `T` is known.
            (Kind::Value(_), TemplateArg::Type(ty))
                if let TypeKind::Pattern(Pattern::Member(of, name, args)) = self.kind(ty) =>
            {
                Ok(self.computed(Term::Name {
                    qualifier: Qualifier::Type(of),
                    name,
                    args,
                }))
            }
            (Kind::Value(_) | Kind::Template, TemplateArg::Type(ty)) if self.is_dependent(ty) => {
                Ok(arg)
            }
            (
                Kind::Value(syntax),
                TemplateArg::Value(..)
                | TemplateArg::Function(_)
                | TemplateArg::Global(_)
                | TemplateArg::Address(_)
                | TemplateArg::Unknown(_),
            ) => {
                let to = match syntax.kind {
                    ast::TypeKind::Int(kind) => Type::int(kind),
                    ast::TypeKind::Bool => Type::BOOL,
                    _ if let Some(ty) = self.plain_parameter_type(env, params, earlier, syntax) => {
                        ty.unqualified()
                    }
                    _ => {
                        let env = self.bind_arguments(env, params, self.slice(earlier));
                        self.substituting(env, span, |s| s.parameter_type_for(syntax, arg, span))?
                            .unqualified()
                    }
                };
                self.convert_argument(arg, to, span)
            }
            _ => Err(self.ill_formed(span, "a template argument is of the wrong kind")),
        }
    }

    /// The type of a constant parameter, which may be deduced from its argument ([temp.arg.nontype]).
    fn parameter_type_for(
        &mut self,
        syntax: &'a ast::Type<'a>,
        arg: TemplateArg<'a>,
        span: Span,
    ) -> Res<Type> {
        if let Some(template) = self.template_without_args(syntax) {
            let value = Operand::Expr(self.argument_expr(arg, span)?);
            return self.deduce_class(template, &[value], false, span);
        }
        let ty = self.resolve_type(syntax)?;
        if let (ast::TypeKind::Constrained(concept, _), TemplateArg::Value(of, _)) =
            (&syntax.kind, arg)
            && !self.models(of, concept)?
        {
            return Err(
                self.ill_formed(span, "a template argument does not satisfy its constraint")
            );
        }
        Ok(ty)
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
        self.substituting(env, name.span, |s| s.resolve_type(syntax))
            .ok()
    }

    fn convert_argument(
        &mut self,
        arg: TemplateArg<'a>,
        to: Type,
        span: Span,
    ) -> Res<TemplateArg<'a>> {
        match (arg, self.kind(to)) {
            (TemplateArg::Value(from, _), _) if from == to => Ok(arg),
            (TemplateArg::Unknown(id), _)
                if let Some(&Operand::Overloads(overloads)) =
                    self.tables.untyped_arguments.get(&id) =>
            {
                self.named_function(overloads, to)
                    .map(TemplateArg::Function)
            }
            // `auto` copies a constant object.
            (TemplateArg::Global(id), TypeKind::Pattern(Pattern::Auto))
                if self.is_class(self.program[id].ty) =>
            {
                self.convert_argument(arg, self.program[id].ty.unqualified(), span)
            }
            // It was left a variable in case the parameter is a reference.
            (TemplateArg::Global(id), _)
                if self.referent(to).is_none() && self.is_scalar(self.program[id].ty) =>
            {
                let value = self.on_trial(|s| {
                    let variable = s.global_expr(id, span)?;
                    let value = s.load(variable)?;
                    s.constant_argument(Operand::Expr(value))
                })?;
                self.convert_argument(value, to, span)
            }
            _ if self.is_dependent(to) => Ok(arg),
            (TemplateArg::Value(from, value), TypeKind::Bool) if self.is_integer(from) => {
                Ok(TemplateArg::Value(to, Wide(i128::from(value.0 != 0))))
            }
            (TemplateArg::Value(from, value), TypeKind::Int(kind)) if self.is_integer(from) => {
                Ok(TemplateArg::Value(to, Wide(wrap(value.0, int_shape(kind)))))
            }
            (TemplateArg::Global(_), TypeKind::Reference(_))
            | (TemplateArg::Function(_), TypeKind::Reference(_) | TypeKind::Function(_)) => Ok(arg),
            _ => self.on_trial(|s| {
                let value = match arg {
                    TemplateArg::Unknown(id)
                        if let Some(&list) = s.tables.untyped_arguments.get(&id) =>
                    {
                        list
                    }
                    _ => Operand::Expr(s.argument_expr(arg, span)?),
                };
                let to = s.decay(to);
                let converted = s.convert(value, to)?;
                match arg {
                    TemplateArg::Function(_) if !s.is_class(to) => Ok(arg),
                    _ if s.is_class(to) => s.object_argument(converted),
                    _ => s.constant_argument(Operand::Expr(converted)),
                }
            }),
        }
    }
}
