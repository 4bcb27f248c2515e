//! Calls of constructors, and default and value initialisation ([dcl.init]).

use super::init::is_all_zero;
use crate::class::Special;
use crate::expr::Operand;
use crate::overload::Call;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Makes a class object from arguments, by the constructor that they select.
    pub fn construct(&mut self, ty: Type, args: &[Operand<'a>], span: Span) -> Res<ExprRef<'a>> {
        self.construct_by(ty, &Call::plain(args, span))
    }

    pub(super) fn construct_by(&mut self, ty: Type, call: &Call<'_, 'a>) -> Res<ExprRef<'a>> {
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
        let args = self.nested(span, |s| {
            s.function_arguments(constructor, args, Small::new(), span)
        })?;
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
}
