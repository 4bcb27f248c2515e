//! Initialisation. Every function here gives the value to store: a pointer, for a reference.

use crate::class::Special;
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

    fn convert_operand(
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

    fn convert_by_user(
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

    fn bind_reference(&mut self, expr: ExprRef<'a>, to: Type) -> Res<ExprRef<'a>> {
        if self.conversion(Operand::Expr(expr), to, false)?.is_none() {
            return Err(self.cannot_convert(expr, to));
        }
        let target = self.without_reference(to);
        let needs_copy = self.bit_field(expr).is_some() || matches!(expr.kind, ExprKind::Lane(..));
        let is_host_constant = !self.frame.is_host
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

    /// Makes a class object from arguments, by the constructor that they select.
    pub fn construct(&mut self, ty: Type, args: &[Operand<'a>], span: Span) -> Res<ExprRef<'a>> {
        self.construct_by(ty, &Call::plain(args, span))
    }

    fn construct_by(&mut self, ty: Type, call: &Call<'_, 'a>) -> Res<ExprRef<'a>> {
        let Call { args, span, .. } = *call;
        let record = self
            .record_of(ty)
            .ok_or_else(|| self.ill_formed(span, "only a class has constructors"))?;
        if let [Operand::Expr(source)] = *args
            && self.record_of(source.ty) == Some(record)
        {
            if !source.is_place() {
                return Ok(source);
            }
            self.layout_if_known(ty, span)?;
            let traits = self[record].traits;
            if traits.trivial_copy && !traits.has_constructors && !traits.is_irregular {
                return Ok(self.value(ExprKind::Load(source), ty.unqualified(), span));
            }
        }
        let decls = self.constructors(record, span)?;
        match (self.choose_callee(&decls, call), args) {
            (Ok(constructor), _) => self.call_constructor(ty, constructor, args, false, span),
            // [dcl.init.general]
            (Err(Failure::IllFormed(_)), [_, ..])
                if self.is_cxx20()
                    && call.allows_explicit
                    && self[record].traits.is_aggregate
                    && let Ok(Some(value)) = self.parenthesized_aggregate(record, args, span) =>
            {
                Ok(value)
            }
            // Here an `explicit` conversion function may make the object that is copied.
            (Err(failure), &[Operand::Expr(source)])
                if failure.is_ill_formed()
                    && self.is_class(source.ty)
                    && self.derivation(source.ty, ty)?.is_none() =>
            {
                self.convert_by_user(source, ty, true).map_err(|_| failure)
            }
            (Err(failure), _) => Err(failure),
        }
    }

    /// Each argument initialises one part, with no braces elided.
    fn parenthesized_aggregate(
        &mut self,
        record: RecordId,
        args: &[Operand<'a>],
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let (ty, parts) = (self.record_type(record), self.parts(record));
        for (index, &arg) in args.iter().enumerate() {
            let Some(part) = parts.get(index).map(|&part| self.part_type(ty, part)) else {
                return Ok(None);
            };
            if self.conversion(arg, part, true)?.is_none() {
                return Ok(None);
            }
        }
        self.aggregate_initialize(ty, self.slice(args), span)
            .map(Some)
    }

    pub fn call_constructor(
        &mut self,
        ty: Type,
        constructor: FunctionId,
        args: &[Operand<'a>],
        zeroed: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let ty = ty.unqualified();
        self.layout_if_known(ty, span)?;
        if let (Owner::Record(base), Some(record)) =
            (self.program[constructor].owner, self.record_of(ty))
            && base != record
        {
            return self.call_inherited_constructor(record, base, constructor, args, span);
        }
        if let Some(record) = self.record_of(ty) {
            self.check_access(
                record,
                crate::function::CONSTRUCTOR,
                Some(self[constructor].decl),
                span,
            )?;
        }
        if let Some(special) = self.trivial_special(constructor) {
            self.check_not_deleted(constructor, span)?;
            if special == Special::Default {
                return Ok(self.value(ExprKind::Aggregate { parts: &[], zeroed }, ty, span));
            }
            let source = self.convert(args[0], self.program[constructor].ty.params[0])?;
            return Ok(self.value(ExprKind::Load(self.deref(source)), ty, span));
        }
        self.use_function(constructor, span)?;
        let args = self.function_arguments(constructor, args, Small::new(), span)?;
        self.immediate(
            constructor,
            self.value(
                ExprKind::Construct {
                    constructor,
                    args: self.slice(&args),
                    zeroed,
                },
                ty,
                span,
            ),
        )
    }

    fn call_inherited_constructor(
        &mut self,
        record: RecordId,
        base: RecordId,
        constructor: FunctionId,
        args: &[Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if self[record].traits.is_polymorphic && !self.cx.unevaluated {
            if !self.frame.is_host {
                return Err(self.unsupported(
                    span,
                    "inherited constructors of classes with virtual functions",
                ));
            }
            self.use_tables(record, span)?;
        }
        // The parts are built as if from inside the class.
        let (ty, outer) = (
            self.record_type(record),
            std::mem::replace(&mut self.cx.subject, crate::state::Subject::Exempt),
        );
        let parts = self.inherited_parts(record, base, constructor, args, span);
        self.cx.subject = outer;
        Ok(self.value(
            ExprKind::Aggregate {
                parts: parts?,
                zeroed: false,
            },
            ty,
            span,
        ))
    }

    fn inherited_parts(
        &mut self,
        record: RecordId,
        base: RecordId,
        constructor: FunctionId,
        args: &[Operand<'a>],
        span: Span,
    ) -> Res<&'a [(Part, ExprRef<'a>)]> {
        let ty = self.record_type(record);
        let towards_base = self
            .base_path(record, base)
            .and_then(|path| path.first().copied())
            .map(Part::Base);
        let mut parts = Small::new();
        for part in self.parts(record) {
            let part_type = self.part_type(ty, part);
            let value = match self.default_member_initializer(record, part)? {
                None if Some(part) == towards_base => {
                    Some(self.call_constructor(part_type, constructor, args, false, span)?)
                }
                None => self.default_initialize(part_type, span)?,
                value => value,
            };
            parts.extend(value.map(|value| (part, value)));
        }
        Ok(self.slice(&parts))
    }

    /// What an object without an initialiser gets. `None` if it is left as it is.
    pub fn default_initialize(&mut self, ty: Type, span: Span) -> Res<Option<ExprRef<'a>>> {
        let Some(record) = self.record_of(self.innermost_element(ty)) else {
            return Ok(None);
        };
        self.complete(record, span)?;
        let traits = self[record].traits;
        if traits.trivial_default && !traits.has_constructors && !traits.is_irregular {
            return Ok(None);
        }
        let value = match self.kind(ty) {
            TypeKind::Array(element, length) => self
                .default_initialize(element, span)?
                .map(|value| self.repeated(value, ty, length, span)),
            _ => Some(self.construct(ty, &[], span)?),
        };
        Ok(value.filter(|value| {
            !matches!(
                value.kind,
                ExprKind::Aggregate {
                    parts: [],
                    zeroed: false
                }
            )
        }))
    }

    fn repeated(
        &mut self,
        value: ExprRef<'a>,
        array: Type,
        length: Option<u64>,
        span: Span,
    ) -> ExprRef<'a> {
        let parts = self.slice(&[(
            Part::Elements {
                start: 0,
                count: length.unwrap_or(0),
            },
            value,
        )]);
        self.value(
            ExprKind::Aggregate {
                parts,
                zeroed: false,
            },
            array,
            span,
        )
    }

    /// `T()`: zeros, and whatever a constructor does.
    pub fn value_initialize(&mut self, ty: Type, span: Span) -> Res<ExprRef<'a>> {
        match self.kind(ty) {
            TypeKind::Reference(_) | TypeKind::RvalueReference(_) | TypeKind::Function(_) => {
                Err(self.ill_formed(span, "a reference needs an initialiser"))
            }
            TypeKind::Float(_) => Ok(self.float(0.0, ty, span)),
            TypeKind::MemberPointer(..) => Ok(self.null_member_pointer(ty, span)),
            TypeKind::Void | TypeKind::Array(_, None) if self.cx.in_sfinae_context => {
                Err(self.ill_formed(span, "this type has no objects"))
            }
            TypeKind::Record(record) => {
                self.layout_if_known(ty, span)?;
                let traits = self[record].traits;
                // A null pointer to a data member is not all zeros.
                if traits.is_aggregate
                    && self.program[record]
                        .fields
                        .iter()
                        .any(|field| self.is_member_pointer(self.innermost_element(field.ty)))
                {
                    return self.aggregate_initialize(ty, &[], span);
                }
                if traits.trivial_default && !traits.has_constructors && !traits.is_irregular {
                    return Ok(self.value(
                        ExprKind::Aggregate {
                            parts: &[],
                            zeroed: true,
                        },
                        ty.unqualified(),
                        span,
                    ));
                }
                let decls = self.constructors(record, span)?;
                let constructor = self.choose_callee(&decls, &Call::plain(&[], span))?;
                let zeroed = matches!(
                    self.head(constructor).implementation,
                    crate::function::Implementation::Generated
                );
                self.call_constructor(ty, constructor, &[], zeroed, span)
            }
            TypeKind::Array(element, length) => {
                let value = self.value_initialize(element, span)?;
                Ok(if is_all_zero(value) {
                    self.value(ExprKind::Zero, ty, span)
                } else {
                    self.repeated(value, ty, length, span)
                })
            }
            _ if self.is_scalar(ty) => Ok(self.convert_scalar(self.int(0, Type::INT, span), ty)),
            _ => self
                .known(ty)
                .map(|ty| self.value(ExprKind::Zero, ty, span)),
        }
    }

    pub fn initializer_list_element(&self, ty: Type) -> Option<Type> {
        match self.program[self.record_of(ty)?].instance_of? {
            (template, &[TemplateArg::Type(element)]) if self.is_initializer_list(template) => {
                Some(element)
            }
            _ => None,
        }
    }

    pub fn list_initialize(
        &mut self,
        ty: Type,
        elements: &'a [Operand<'a>],
        is_direct: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let target = self.without_reference(ty);
        if let [only @ Operand::Expr(expr)] = *elements
            && self.binding_path(expr.ty, target)?.is_some()
            && !self.is_array(ty)
        {
            return self.convert(only, ty);
        }
        if target != ty {
            let value = self.list_initialize(target, elements, false, span)?;
            return self.bind_reference(value, ty);
        }
        let Some(record) = self.record_of(ty) else {
            return match (self.kind(ty), elements) {
                (TypeKind::Array(..) | TypeKind::Vector(..), _) => {
                    self.aggregate_initialize(ty, elements, span)
                }
                (_, []) => self.value_initialize(ty, span),
                (TypeKind::Enum(_), &[only]) if is_direct => {
                    self.cast(ast::CastKind::Static, ty, only, span)
                }
                (_, &[only]) => self
                    .check_narrowing(only, ty)
                    .and_then(|()| self.convert_operand(only, ty, is_direct)),
                _ => Err(self.ill_formed(
                    span,
                    worded!(
                        program,
                        "a `{}` is made from one value",
                        program.describe_type(ty)
                    ),
                )),
            };
        };
        self.layout_if_known(ty, span)?;
        if let Some(element) = self.initializer_list_element(ty) {
            return self.initializer_list(ty, element, elements, span);
        }
        if self[record].traits.is_aggregate
            && (!elements.is_empty()
                || self[record].traits.trivial_default
                || self[record].traits.is_irregular)
        {
            return self.aggregate_initialize(ty, elements, span);
        }
        let mut decls = self.constructors(record, span)?;
        let has_default = |s: &mut Self, decls: &[DeclId]| {
            s.resolve_overload(decls, &Call::plain(&[], span))
                .map(|it| it.map(|it| it.function))
        };
        if elements.is_empty()
            && let Some(constructor) = has_default(self, &decls)?
        {
            self.check_implicit(constructor, is_direct, span)?;
            return self.value_initialize(ty, span);
        }
        let all = decls.clone();
        decls.retain(|&decl| self.takes_initializer_list(decl));
        let whole = [Operand::List(elements, span)];
        match self.resolve_overload(&decls, &Call::plain(&whole, span))? {
            Some(chosen) => self.call_constructor(ty, chosen.function, &whole, false, span),
            None => {
                // [over.best.ics.general]: `{{x}}` does not make the class in order to copy it.
                let is_nested = matches!(elements, [Operand::List(..)]);
                let mut decls = all;
                decls.retain(|&decl| {
                    !is_nested
                        || !matches!(self.special_kind(decl), Some(Special::Copy | Special::Move))
                });
                match self.winner(&decls, &Call::plain(elements, span))? {
                    Some(constructor) => self
                        .check_implicit(constructor, is_direct, span)
                        .and_then(|()| {
                            self.call_constructor(ty, constructor, elements, false, span)
                        }),
                    None => self.construct(ty, elements, span),
                }
            }
        }
    }

    /// [over.match.list]
    fn check_implicit(&mut self, constructor: FunctionId, is_direct: bool, span: Span) -> Res<()> {
        if !is_direct && self.cx.in_sfinae_context && self.is_explicit(constructor)? {
            return Err(self.ill_formed(span, "this constructor is explicit"));
        }
        Ok(())
    }

    /// nvcc only warns of narrowing, but it does fail a substitution ([dcl.init.list]).
    pub fn check_narrowing(&mut self, operand: Operand<'a>, to: Type) -> Res<()> {
        let (Operand::Expr(value), true) =
            (operand, self.cx.in_sfinae_context && self.is_arithmetic(to))
        else {
            return Ok(());
        };
        let shapes = self
            .program
            .integer_shape(value.ty)
            .zip(self.program.integer_shape(to));
        let narrows = match (self.kind(value.ty), self.kind(to), shapes) {
            (TypeKind::Float(_), TypeKind::Int(_) | TypeKind::Bool, _)
            | (TypeKind::Pointer(_), ..) => true,
            _ if !self.is_arithmetic(value.ty)
                || self
                    .load(value)
                    .and_then(|it| self.folded(it))
                    .is_ok_and(|it| crate::eval::literal(it).is_some()) =>
            {
                false
            }
            (TypeKind::Float(from), TypeKind::Float(to), _) => from > to,
            (_, _, Some(((from, from_signed), (to, to_signed)))) => {
                from_signed && !to_signed || from + u32::from(to_signed && !from_signed) > to
            }
            _ => true,
        };
        if narrows && !self.is_enum(value.ty) {
            Err(self.ill_formed(value.span, "this conversion narrows"))
        } else {
            Ok(())
        }
    }

    pub fn takes_initializer_list(&self, decl: DeclId) -> bool {
        let Some(mut ty) = self[decl].head.syntax.params.first().map(|param| param.ty) else {
            return false;
        };
        if let ast::TypeKind::Reference(inner) | ast::TypeKind::RvalueReference(inner) = ty.kind {
            ty = inner;
        }
        matches!(
            ty.kind,
            ast::TypeKind::Named(name)
                if crate::names::last(&name).symbol.as_str() == "initializer_list"
        )
    }

    fn initializer_list(
        &mut self,
        ty: Type,
        element: Type,
        elements: &'a [Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if elements.is_empty() {
            return Ok(self.value(ExprKind::Zero, ty.unqualified(), span));
        }
        let array = self.array_of(element.with(Qualifiers::CONST), Some(elements.len() as u64));
        let array = self
            .aggregate_initialize(array, elements, span)
            .and_then(|array| self.materialize(array))?;
        let first = self.load(self.extend_lifetime(array))?;
        let parts = self.slice(&[
            (Part::Field(0), first),
            (
                Part::Field(1),
                self.int(elements.len() as i128, Type::ULONG, span),
            ),
        ]);
        Ok(self.value(
            ExprKind::Aggregate {
                parts,
                zeroed: false,
            },
            ty.unqualified(),
            span,
        ))
    }
}

pub(super) fn is_all_zero(value: &Expr) -> bool {
    match value.kind {
        ExprKind::Zero
        | ExprKind::Int(0)
        | ExprKind::Aggregate {
            parts: [],
            zeroed: true,
        } => true,
        ExprKind::Float(number) => number.to_bits() == 0,
        _ => false,
    }
}
