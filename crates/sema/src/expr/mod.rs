//! Expressions.

mod aggregate;
mod arithmetic;
mod atomics;
mod build;
mod builtins;
mod call;
mod cast;
mod comparison;
mod conditional;
mod construct;
mod generic_builtins;
mod heap;
mod host_only;
mod init;
mod invoke;
mod lambda;
mod list_init;
mod member;
mod member_pointer;
mod names;
mod operators;
mod throwing;
mod traits;
mod type_traits;
mod user_literal;

pub(crate) use init::Given;
pub(crate) use lambda::Closure;

use crate::prelude::*;

/// An argument or initialiser. Only the first kind has a type before we know what it initialises.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Operand<'a> {
    Expr(ExprRef<'a>),
    List(&'a [Operand<'a>], Span),
    Overloads(&'a Overloads<'a>),
    /// Only directly inside a list.
    Designated(&'a [ast::Designator<'a>], &'a Operand<'a>),
}

/// The name of one or more functions.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Overloads<'a> {
    pub name: Symbol,
    pub sets: &'a [SetId],
    pub explicit_args: Option<Args<'a>>,
    /// The `T` of `operator T`. All conversion functions share one name.
    pub converts_to: Option<Type>,
    pub point: u32,
    /// Written with `&`.
    pub is_address: bool,
    pub span: Span,
}

impl Operand<'_> {
    pub fn span(self) -> Span {
        match self {
            Operand::Expr(expr) => expr.span,
            Operand::List(_, span) => span,
            Operand::Overloads(overloads) => overloads.span,
            Operand::Designated(_, value) => value.span(),
        }
    }
}

impl<'a> Sema<'a> {
    pub fn expr(&mut self, syntax: &'a ast::Expr<'a>) -> Res<ExprRef<'a>> {
        let operand = self.operand(syntax)?;
        self.operand_expr(operand)
    }

    pub fn operand(&mut self, syntax: &'a ast::Expr<'a>) -> Res<Operand<'a>> {
        use ast::ExprKind as Kind;
        let span = syntax.span;
        match syntax.kind {
            Kind::Name(ref name) => self.noting_fixed_failure(|s| s.name_operand(name)),
            Kind::Paren(inner) => self.operand(inner),
            Kind::Unary(op, inner) => self.unary(op, inner, span),
            Kind::Braces(elements) => Ok(Operand::List(self.arguments(elements)?, span)),
            Kind::Designated(path, value) => Ok(Operand::Designated(
                path,
                self.argument(value).map(|value| self.alloc(value))?,
            )),
            Kind::Deferred(tokens) => self
                .parse_expression(tokens)
                .and_then(|parsed| self.operand(parsed)),
            _ => (self.noting_fixed_failure(|s| s.typed_expr(syntax))).map(Operand::Expr),
        }
    }

    fn typed_expr(&mut self, syntax: &'a ast::Expr<'a>) -> Res<ExprRef<'a>> {
        use ast::ExprKind as Kind;
        let span = syntax.span;
        match syntax.kind {
            Kind::Int(literal) => Ok(self.int_literal(literal, span)),
            Kind::Float(value, kind) => Ok(self.float(value, Type::float(kind), span)),
            Kind::Char(value, kind) => Ok(self.int(
                value.into(),
                if self.is_c() && kind == IntKind::Char {
                    Type::INT
                } else {
                    Type::int(kind)
                },
                span,
            )),
            Kind::String(units, kind) => Ok(self.string(units, kind, span)),
            Kind::UserLiteral(literal) => self.user_literal(literal, span),
            Kind::Bool(value) => Ok(self.int(value.into(), Type::BOOL, span)),
            Kind::NullPtr => Ok(self.int(0, Type::NULLPTR, span)),
            Kind::This => {
                self.tables.counters.dependent_hits += u32::from(self[self.cx.env.scope].templated);
                self.this_expr(span)
            }
            Kind::Binary(op, left, right) => self.binary_syntax(op, left, right, span),
            Kind::Assign(op, left, right) => self.assignment_syntax(op, left, right, span),
            Kind::Conditional(condition, then, otherwise) => {
                self.conditional(condition, then, otherwise, span)
            }
            Kind::Call(callee, args) => self.call(callee, args, span),
            Kind::Launch(kernel, configuration, args) => {
                self.launch(kernel, configuration, args, span)
            }
            Kind::Index(base, index) => self.index(base, index, span),
            Kind::Member {
                object,
                is_arrow,
                ref name,
            } => self.member(object, is_arrow, name, span),
            Kind::Cast(kind, ty, value) => {
                let value = self.argument(value)?;
                self.resolve_concrete(ty)
                    .and_then(|ty| self.cast(kind, ty, value, span))
            }
            Kind::Construct(ty, init) => self.construct_syntax(ty, init, span),
            Kind::Fold(op, left, right) => self.fold(op, left, right, span),
            Kind::SizeOf(operand) | Kind::AlignOf(operand) => {
                let ty = self
                    .operand_type(operand)
                    .map(|ty| self.without_reference(ty))?;
                let ty = match (syntax.kind, self.kind(ty)) {
                    (Kind::AlignOf(_), TypeKind::Array(element, None)) => element,
                    _ => ty,
                };
                let mut layout = match (self.is_void(ty), self.cx.in_sfinae_context) {
                    (false, _) => self.object_layout(ty, span)?,
                    (true, false) => Layout { size: 1, align: 1 },
                    // It rules a candidate out, but an alias may just as well be used elsewhere.
                    (true, true) => return Err(self.mismatch(span, "`void` has no size")),
                };
                self.note_measured(ty);
                if let ast::TypeOrExpr::Type(written) = operand {
                    layout.align = self.typedef_alignment(written)?.unwrap_or(layout.align);
                }
                Ok(self.int(
                    if matches!(syntax.kind, Kind::SizeOf(_)) {
                        layout.size
                    } else {
                        layout.align
                    }
                    .into(),
                    Type::ULONG,
                    span,
                ))
            }
            Kind::SizeOfPack(name) => self
                .pack_length(name, span)
                .map(|length| self.int(length as i128, Type::ULONG, span)),
            Kind::Noexcept(inner) => self.noexcept_operator(inner, span),
            Kind::OffsetOf(ty, path) => self.offset_of(ty, path, span),
            Kind::Trait(name, args) => self.type_builtin(name, args, span),
            Kind::Generic(selector, choices) => self.generic_selection(selector, choices, span),
            Kind::Statements(statements) => self.statement_expression(statements, span),
            Kind::Lambda(lambda) => self.lambda(lambda, span),
            Kind::New {
                is_global,
                placement,
                ty,
                init,
            } => self.new_expression(is_global, placement, ty, init, span),
            Kind::Delete {
                is_global,
                is_array,
                pointer,
            } => self.delete_expression(is_global, is_array, pointer, span),
            Kind::Requires(params, requirements) => {
                self.requires_expression(params, requirements, span)
            }
            Kind::Throw(value) => self.throw(value, span),
            Kind::TypeId(operand) => self.type_id(operand, span),
            Kind::ComplexPart(is_imaginary, value) => {
                let value = self.expr(value)?;
                match self.record_of(value.ty) {
                    Some(record) => self
                        .member_scope(record)
                        .and_then(|_| self.field_expr(value, record, is_imaginary.into(), span)),
                    None if is_imaginary => self.value_initialize(value.ty, span),
                    None => Ok(value),
                }
            }
            Kind::Unsupported(plural) => Err(self.unsupported(span, plural)),
            _ => Err(self.ill_formed(span, "an expression cannot stand here")),
        }
    }

    /// An operand that must have a type of its own.
    pub fn operand_expr(&mut self, operand: Operand<'a>) -> Res<ExprRef<'a>> {
        match operand {
            Operand::Expr(expr) => self.known(expr.ty).map(|_| expr),
            Operand::Overloads(_) => self.function_for(operand, Type::VOID),
            _ => Err(self.ill_formed(operand.span(), "a braced list has no type of its own")),
        }
    }

    /// One operand among several. In host code and in dropped branches the others are still read
    /// if it fails.
    pub fn argument(&mut self, syntax: &'a ast::Expr<'a>) -> Res<Operand<'a>> {
        match self.operand(syntax) {
            Err(failure)
                if failure != Failure::EmptyPack
                    && (self.frame.is_host
                        && !self.cx.in_sfinae_context
                        && failure != Failure::Dependent
                        || self.cx.discarded)
                    && !self.cx.unevaluated =>
            {
                let failure = if self.cx.discarded {
                    failure
                } else {
                    self.placed(failure, syntax.span)
                };
                self.frame.effects.failures.push(failure);
                let failure = if self.cx.discarded {
                    failure
                } else {
                    self.hard(failure)
                };
                let ty = self.unknown_type(failure);
                Ok(Operand::Expr(self.place(
                    ExprKind::Unknown(failure.id(), &[]),
                    ty,
                    syntax.span,
                )))
            }

            other => other,
        }
    }

    pub fn arguments(&mut self, syntax: &'a [ast::Expr<'a>]) -> Res<&'a [Operand<'a>]> {
        let mut operands = Small::new();
        for arg in syntax {
            match arg.kind {
                ast::ExprKind::Expansion(pattern) => self.expand(
                    arg.span,
                    |s| s.argument(pattern),
                    |operand, _| operands.push(operand),
                )?,
                _ => operands.push(self.argument(arg)?),
            }
        }
        // Which overload a call with unknown arguments takes in a dropped branch says nothing.
        if self.cx.discarded
            && operands.iter().any(
                |operand| matches!(operand, Operand::Expr(expr) if self.known(expr.ty).is_err()),
            )
        {
            return Err(Failure::Dependent);
        }
        Ok(self.slice(&operands))
    }

    fn int_literal(&self, literal: ast::IntLiteral, span: Span) -> ExprRef<'a> {
        use IntKind::*;
        let kinds = [
            Int,
            UnsignedInt,
            Long,
            UnsignedLong,
            LongLong,
            UnsignedLongLong,
        ];
        let value = i128::from(literal.value);
        let kind = kinds
            .into_iter()
            .skip(2 * usize::from(literal.longs.min(2)))
            .find(|&kind| {
                let (bits, is_signed) = int_shape(kind);
                let is_allowed = if is_signed {
                    !literal.is_unsigned
                } else {
                    literal.is_unsigned || !literal.is_decimal
                };
                is_allowed && value >> (bits - u32::from(is_signed)) == 0
            });
        self.int(value, Type::int(kind.unwrap_or(UnsignedLongLong)), span)
    }

    pub fn string(&mut self, units: &[u8], kind: IntKind, span: Span) -> ExprRef<'a> {
        let width = int_shape(kind).0 as usize / 8;
        let bytes = self.arena.alloc_slice_fill_copy(units.len() + width, 0);
        bytes[..units.len()].copy_from_slice(units);
        let element = Type::int(kind).with(if self.is_c() {
            Qualifiers::NONE
        } else {
            Qualifiers::CONST
        });
        let ty = self.array_of(element, Some((bytes.len() / width) as u64));
        self.place(ExprKind::String(bytes), ty, span)
    }

    fn fold(
        &mut self,
        op: ast::FoldOp,
        left: Option<&'a ast::Expr<'a>>,
        right: Option<&'a ast::Expr<'a>>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let mut elements = Vec::new();
        let mut expand = |s: &mut Self, pattern| {
            s.expand(
                span,
                |s| s.expr(pattern),
                |element, _| elements.push(element),
            )
        };
        // With both sides written, the one that names no pack is the initial value.
        let (folds_left, initial) = match (left, right) {
            (Some(pack), None) => expand(self, pack).map(|()| (false, None))?,
            (None, Some(pack)) => expand(self, pack).map(|()| (true, None))?,
            (Some(left), Some(right)) => match expand(self, left) {
                Ok(()) => (false, Some(right)),

                Err(_) => expand(self, right).map(|()| (true, Some(left)))?,
            },
            (None, None) => (true, None),
        };
        if let Some(initial) = initial {
            elements.insert(
                if folds_left { 0 } else { elements.len() },
                self.expr(initial)?,
            );
        }
        if !folds_left {
            elements.reverse();
        }
        let Some((&first, rest)) = elements.split_first() else {
            return match op {
                ast::FoldOp::Binary(op @ (ast::BinaryOp::And | ast::BinaryOp::Or)) => {
                    Ok(self.int((op == ast::BinaryOp::And).into(), Type::BOOL, span))
                }
                ast::FoldOp::Binary(ast::BinaryOp::Comma) => {
                    Ok(self.value(ExprKind::Zero, Type::VOID, span))
                }
                _ => Err(self.ill_formed(span, "this operator cannot fold an empty pack")),
            };
        };
        rest.iter().try_fold(first, |folded, &next| {
            let (left, right) = if folds_left {
                (folded, next)
            } else {
                (next, folded)
            };
            match op {
                ast::FoldOp::Binary(op) => self.binary(op, left, right, span),
                ast::FoldOp::Assign(op) => self.assignment(op, left, Operand::Expr(right), span),
            }
        })
    }

    fn generic_selection(
        &mut self,
        selector: &'a ast::Expr<'a>,
        choices: &'a [(Option<&'a ast::Type<'a>>, ast::Expr<'a>)],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let ty = self.unevaluated(|s| s.expr(selector))?.ty;
        let ty = self.decay(ty).unqualified();
        let mut chosen = None;
        for (written, value) in choices {
            match written {
                Some(written) if self.resolve_type(written)? == ty => return self.expr(value),
                Some(_) => {}
                None => chosen = Some(value),
            }
        }
        match chosen {
            Some(value) => self.expr(value),
            None => Err(self.ill_formed(
                span,
                worded!(
                    program,
                    "`_Generic` has no choice for `{}`",
                    program.describe_type(ty)
                ),
            )),
        }
    }
}
