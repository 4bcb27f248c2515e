//! Initialisation. Every function here gives the value to store: a pointer, for a reference.

use crate::expr::Operand;
use crate::overload::Call;
use crate::prelude::*;

/// An initialiser, analysed but not yet fitted to a type.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Given<'a> {
    Nothing,
    Copy(Operand<'a>),
    Parens(&'a [Operand<'a>]),
    Braces(&'a [Operand<'a>]),
}

impl<'a> Given<'a> {
    pub fn is_list(&self) -> bool {
        matches!(self, Given::Braces(_) | Given::Copy(Operand::List(..)))
    }
    pub fn operands(&self) -> &[Operand<'a>] {
        match self {
            Given::Nothing => &[],
            Given::Copy(Operand::List(operands, _))
            | Given::Parens(operands)
            | Given::Braces(operands) => operands,
            Given::Copy(operand) => std::slice::from_ref(operand),
        }
    }
}

impl<'a> Sema<'a> {
    pub fn written_operands(&mut self, init: ast::Initializer<'a>, span: Span) -> Res<Given<'a>> {
        match init {
            ast::Initializer::None => Ok(Given::Nothing),
            ast::Initializer::Copy(value) => self.argument(value).map(Given::Copy),
            ast::Initializer::Parens(args) => self.arguments(args).map(Given::Parens),
            ast::Initializer::Braces(list) => match self.operand(list)? {
                Operand::List(elements, _) => Ok(Given::Braces(elements)),
                other => Ok(Given::Copy(other)),
            },
            _ => Err(self.ill_formed(span, "only a function can be defined this way")),
        }
    }

    pub fn needs_initializer_for_type(&self, ty: Type) -> bool {
        self.has_auto(ty) || matches!(self.kind(ty), TypeKind::Array(_, None))
    }

    /// A variable's final type and initial value. `ty` is `None` for a class template without arguments.
    pub fn initialize_declared(
        &mut self,
        ty: Option<Type>,
        syntax: &'a ast::Declarator<'a>,
    ) -> Res<(Type, Option<ExprRef<'a>>)> {
        let given = self.written_operands(syntax.init, syntax.span)?;
        self.initialize_as_declared(ty, given, syntax)
    }

    pub fn initialize_as_declared(
        &mut self,
        ty: Option<Type>,
        given: Given<'a>,
        syntax: &'a ast::Declarator<'a>,
    ) -> Res<(Type, Option<ExprRef<'a>>)> {
        let span = syntax.span;
        let ty = match (ty, given) {
            (Some(ty), _) if !self.has_auto(ty) => ty,
            (Some(ty), Given::Copy(Operand::Expr(value)))
                if let (
                    TypeKind::Pattern(Pattern::DecltypeAuto),
                    ast::Initializer::Copy(written),
                ) = (self.kind(ty), syntax.init) =>
            {
                self.type_as_declared(written, value)?
            }
            (Some(ty), Given::Copy(only) | Given::Parens(&[only]) | Given::Braces(&[only])) => {
                self.deduce_auto(ty, only, span)?
            }
            (Some(_), _) => {
                return Err(
                    self.unknown(span, "warplens cannot deduce `auto` from this initialiser")
                );
            }
            (None, _) => {
                let template = self
                    .template_without_args(syntax.ty)
                    .ok_or(Failure::Dependent)?;
                self.deduce_class(template, given.operands(), given.is_list(), span)?
                    .with(crate::types::qualifiers(syntax.ty.qualifiers))
            }
        };
        self.check_not_abstract(ty, span)?;
        if let Given::Nothing = given {
            return Ok((ty, self.default_initialize(ty, span)?));
        }
        let value = self.initialize(ty, &given, span)?;
        Ok(match (self.kind(ty), self.kind(value.ty)) {
            (TypeKind::Array(element, None), TypeKind::Array(_, length)) => {
                (self.array_of(element, length), Some(value))
            }
            _ => (ty, Some(value)),
        })
    }

    pub fn initialize(&mut self, ty: Type, given: &Given<'a>, span: Span) -> Res<ExprRef<'a>> {
        let ty = self.concrete(ty)?;
        match *given {
            Given::Copy(operand) => self.convert(operand, ty),
            Given::Braces(elements) => self.list_initialize(ty, elements, true, span),
            Given::Nothing | Given::Parens([]) => self.value_initialize(ty, span),
            Given::Parens(args) if self.is_class(ty) => self.construct(ty, args, span),
            Given::Parens(args) if self.is_array(ty) && self.is_cxx20() => {
                self.aggregate_initialize(ty, args, span)
            }
            Given::Parens(&[Operand::Expr(null)])
                if (null.ty.unqualified(), ty.unqualified()) == (Type::NULLPTR, Type::BOOL) =>
            {
                Ok(self.int(0, Type::BOOL, span))
            }
            Given::Parens(&[only]) => self.convert_explicitly(only, ty),
            Given::Parens(_) => Err(self.ill_formed(
                span,
                worded!(
                    program,
                    "a `{}` is made from one value",
                    program.describe_type(ty)
                ),
            )),
        }
    }

    pub fn check_not_abstract(&mut self, ty: Type, span: Span) -> Res<()> {
        match self.record_of(self.innermost_element(ty)) {
            Some(record) if self.complete(record, span).is_ok() && self.is_abstract(record) => {
                Err(self.ill_typed(
                    ErrorKind::Invalid,
                    span,
                    &[ty],
                    worded!(
                        program,
                        "`{}` is an abstract class",
                        program.describe_type(ty)
                    ),
                ))
            }
            _ => Ok(()),
        }
    }

    /// Copy-initialisation: what passing an argument does.
    pub fn convert(&mut self, operand: Operand<'a>, to: Type) -> Res<ExprRef<'a>> {
        self.convert_operand(operand, to, false)
    }

    /// The same, where `explicit` conversion functions count too.
    pub fn convert_explicitly(&mut self, operand: Operand<'a>, to: Type) -> Res<ExprRef<'a>> {
        self.convert_operand(operand, to, true)
    }

    pub(super) fn convert_operand(
        &mut self,
        operand: Operand<'a>,
        to: Type,
        allows_explicit: bool,
    ) -> Res<ExprRef<'a>> {
        let to = self.concrete(to)?;
        let expr = match operand {
            Operand::Expr(expr) => self.known(expr.ty).map(|_| expr)?,
            Operand::List(elements, span) => {
                return self.list_initialize(to, elements, false, span);
            }
            _ => self.function_for(operand, to)?,
        };
        let target = self.without_reference(to);
        let is_related = self.binding_path(expr.ty, target)?.is_some();
        if self.cx.in_sfinae_context {
            self.check_base_conversion(expr, target)?;
        }
        if !is_related && (self.is_class(expr.ty) || self.is_class(target)) {
            return self.convert_by_user(expr, to, allows_explicit);
        }
        match self.kind(to) {
            TypeKind::Reference(_) | TypeKind::RvalueReference(_) => self.bind_reference(expr, to),
            TypeKind::Record(_) => self.construct_by(
                to,
                &Call {
                    allows_explicit,
                    ..Call::plain(&[Operand::Expr(expr)], expr.span)
                },
            ),
            TypeKind::Array(..) => self
                .string_initializer(expr, to)
                .ok_or_else(|| self.cannot_convert(expr, to)),
            _ => {
                let value = self.load(expr)?;
                if value.ty == to.unqualified() {
                    return Ok(value);
                }
                if self
                    .standard_conversion(
                        if matches!(expr.kind, ExprKind::String(_)) || !expr.is_place() {
                            expr
                        } else {
                            value
                        },
                        to.unqualified(),
                    )?
                    .is_none()
                {
                    return Err(self.cannot_convert(expr, to));
                }
                if let TypeKind::Enum(id) = self.kind(to) {
                    self.complete_enum(id)?;
                }
                if self.is_vector(to) {
                    Ok(self.widen(value, to.unqualified()))
                } else {
                    self.convert_pointer(value, to)
                }
            }
        }
    }

    fn cannot_convert(&mut self, expr: ExprRef<'a>, to: Type) -> Failure {
        let from = expr.ty;
        self.ill_typed(
            ErrorKind::Invalid,
            expr.span,
            &[from, to],
            worded!(
                program,
                "a `{}` does not convert to `{}`",
                program.describe_type(from),
                program.describe_type(to)
            ),
        )
    }

    /// Fails if the conversion is to a base that is out of reach.
    fn check_base_conversion(&mut self, expr: ExprRef<'a>, to: Type) -> Res<()> {
        let (from, base) = self
            .pointee(expr.ty)
            .zip(self.pointee(to))
            .unwrap_or((expr.ty, to));
        match (self.record_of(from), self.derivation(from, base)?) {
            (Some(derived), Some(path)) if !self.may_convert_to_base(derived, &path) => {
                Err(self.cannot_convert(expr, to))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn convert_by_user(
        &mut self,
        expr: ExprRef<'a>,
        to: Type,
        allows_explicit: bool,
    ) -> Res<ExprRef<'a>> {
        let conversion = if self.is_c() {
            None
        } else {
            self.user_conversion(expr, to, allows_explicit)?
        };
        let function = match conversion.map(|conversion| conversion.through) {
            Some(Some(function)) => function,
            Some(None) => {
                return Err(self.ill_typed(
                    ErrorKind::Invalid,
                    expr.span,
                    &[expr.ty, to],
                    worded!(
                        program,
                        "a `{}` converts to `{}` in more than one way",
                        program.describe_type(expr.ty),
                        program.describe_type(to)
                    ),
                ));
            }
            None => return Err(self.cannot_convert(expr, to)),
        };
        let converted = match self.program[function].kind {
            FunctionKind::Constructor => self.call_constructor(
                self.without_reference(to),
                function,
                &[Operand::Expr(expr)],
                false,
                expr.span,
            )?,
            FunctionKind::Conversion => self.call_function(function, Some(expr), &[], expr.span)?,
            _ => self.function_expr(function, expr.span)?,
        };
        self.convert(Operand::Expr(converted), to)
    }

    pub(super) fn bind_reference(&mut self, expr: ExprRef<'a>, to: Type) -> Res<ExprRef<'a>> {
        if self.conversion(Operand::Expr(expr), to, false)?.is_none() {
            return Err(self.cannot_convert(expr, to));
        }
        let target = self.without_reference(to);
        let needs_copy = self.bit_field(expr).is_some() || matches!(expr.kind, ExprKind::Lane(..));
        let is_host_constant = !self.frame.is_host
            && self.frame.function.is_some()
            && matches!(
                expr.kind,
                ExprKind::Global(id) if self.program[id].space == MemorySpace::Host
            )
            && self.is_scalar(expr.ty)
            && expr.ty.is_const();
        let place = match self.binding_path(expr.ty, target)? {
            Some(path) if !needs_copy && !is_host_constant => self
                .materialize(expr)
                .map(|object| self.base_place(object, &path))?,
            _ => self
                .convert(Operand::Expr(expr), target.unqualified())
                .and_then(|value| self.materialize(value))?,
        };
        let (address, pointer) = (self.address_of(place), self.stored_type(to));
        Ok(self.convert_scalar(address, pointer))
    }

    /// Lets the temporary that a reference is bound to live as long as the reference.
    pub fn extend_lifetime(&self, expr: ExprRef<'a>) -> ExprRef<'a> {
        let kind = match expr.kind {
            ExprKind::Temporary { local, value, .. } => ExprKind::Temporary {
                local,
                value,
                extended: true,
            },
            ExprKind::AddressOf(inner) => ExprKind::AddressOf(self.extend_lifetime(inner)),
            ExprKind::Convert(inner) => ExprKind::Convert(self.extend_lifetime(inner)),
            ExprKind::Deref(inner) => ExprKind::Deref(self.extend_lifetime(inner)),
            ExprKind::Field(inner, index) => ExprKind::Field(self.extend_lifetime(inner), index),
            ExprKind::Base(inner, index) => ExprKind::Base(self.extend_lifetime(inner), index),
            ExprKind::Comma(first, second) => ExprKind::Comma(first, self.extend_lifetime(second)),
            _ => return expr,
        };
        self.alloc(Expr { kind, ..*expr })
    }
}

pub(super) fn is_all_zero(value: &Expr) -> bool {
    match value.kind {
        ExprKind::Zero
        | ExprKind::Int(Wide(0))
        | ExprKind::Aggregate {
            parts: [],
            zeroed: true,
        } => true,
        ExprKind::Float(number) => number.to_bits() == 0,
        _ => false,
    }
}
