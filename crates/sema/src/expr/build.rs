//! Making nodes of the typed tree, folded where their operands are constants.

use crate::eval::{self, Scalar};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn value(&self, kind: ExprKind<'a>, ty: Type, span: Span) -> ExprRef<'a> {
        let ty = if self.is_class(ty) {
            ty
        } else {
            ty.unqualified()
        };
        self.alloc(Expr {
            kind,
            ty,
            category: Category::Value,
            span,
        })
    }

    pub fn place(&self, kind: ExprKind<'a>, ty: Type, span: Span) -> ExprRef<'a> {
        self.alloc(Expr {
            kind,
            ty,
            category: Category::Lvalue,
            span,
        })
    }

    pub fn int(&self, value: i128, ty: Type, span: Span) -> ExprRef<'a> {
        self.value(ExprKind::Int(Wide(value)), ty, span)
    }

    pub fn float(&self, value: f64, ty: Type, span: Span) -> ExprRef<'a> {
        self.value(
            ExprKind::Float(eval::round_to(value, self.kind(ty))),
            ty,
            span,
        )
    }

    pub fn with_category(&self, expr: ExprRef<'a>, category: Category) -> ExprRef<'a> {
        if expr.category == category {
            expr
        } else {
            self.alloc(Expr { category, ..*expr })
        }
    }

    pub fn literal(&self, scalar: Scalar<'a>, ty: Type, span: Span) -> Option<ExprRef<'a>> {
        match scalar {
            Scalar::Int(value) => Some(self.int(value, ty, span)),
            Scalar::Float(value) => Some(self.value(ExprKind::Float(value), ty, span)),
            Scalar::Pointer(_) => None,
        }
    }

    /// Something of a declared type, for where only its type and category matter.
    pub fn stand_in(&mut self, declared: Type, span: Span) -> ExprRef<'a> {
        let stored = self.stored_type(declared);
        let unknown = self.value(
            ExprKind::Unknown(Failure::Dependent.id(), &[]),
            stored,
            span,
        );
        self.as_declared(unknown, declared)
    }

    /// A value as its declared type shows it: for a reference, the place that it points to.
    pub fn as_declared(&self, value: ExprRef<'a>, declared: Type) -> ExprRef<'a> {
        let (ty, category) = match self.kind(declared) {
            TypeKind::RvalueReference(ty) if !self.is_function(ty) => (ty, Category::Xvalue),
            TypeKind::Reference(ty) | TypeKind::RvalueReference(ty) => (ty, Category::Lvalue),
            _ => return value,
        };
        self.alloc(Expr {
            kind: ExprKind::Deref(value),
            ty,
            category,
            span: value.span,
        })
    }

    /// The object that a variable or member names, given the storage that it has.
    pub fn named_object(&self, storage: ExprRef<'a>, declared: Type) -> ExprRef<'a> {
        match self.referent(declared) {
            Some(ty) => self.place(
                ExprKind::Deref(self.value(ExprKind::Load(storage), storage.ty, storage.span)),
                ty,
                storage.span,
            ),
            None => storage,
        }
    }

    pub fn local_place(&mut self, id: LocalId, declared: Type, span: Span) -> ExprRef<'a> {
        let stored = self.stored_type(declared);
        self.named_object(self.place(ExprKind::Local(id), stored, span), declared)
    }

    pub fn deref(&self, pointer: ExprRef<'a>) -> ExprRef<'a> {
        self.place(
            ExprKind::Deref(pointer),
            self.pointee(pointer.ty).unwrap_or(Type::VOID),
            pointer.span,
        )
    }

    pub fn address_of(&mut self, place: ExprRef<'a>) -> ExprRef<'a> {
        let ty = self.pointer_to(place.ty);
        match place.kind {
            ExprKind::Deref(pointer) => self.convert_scalar(pointer, ty),
            _ => self.value(ExprKind::AddressOf(place), ty, place.span),
        }
    }

    /// The value of an expression that is no class: it is read, and arrays and functions decay.
    pub fn load(&mut self, expr: ExprRef<'a>) -> Res<ExprRef<'a>> {
        let (ty, span) = (self.concrete(expr.ty)?, expr.span);
        match self.kind(ty) {
            TypeKind::Array(element, _) => {
                let array = self.materialize(expr)?;
                let pointer = self.pointer_to(element);
                return Ok(self.value(ExprKind::AddressOf(array), pointer, span));
            }
            TypeKind::Function(_) => return Ok(self.address_of(expr)),
            TypeKind::Enum(id) => self.complete_enum(id)?,
            _ => {}
        }
        if !expr.is_place() {
            return Ok(expr);
        }
        if let Some(constant) = self.known_value(expr)? {
            return Ok(constant);
        }
        // `c ? a : b` on constants must not need their addresses.
        if let (ExprKind::Conditional(&(condition, then, otherwise)), false) =
            (expr.kind, self.is_class(ty))
        {
            let (then, otherwise) = (self.load(then)?, self.load(otherwise)?);
            return Ok(self.value(
                ExprKind::Conditional(self.alloc((condition, then, otherwise))),
                ty,
                span,
            ));
        }
        Ok(self.value(ExprKind::Load(expr), ty.unqualified(), span))
    }

    /// The value of a place that is a constant variable of scalar type, or a member of a constant one.
    pub fn known_value(&mut self, place: ExprRef<'a>) -> Res<Option<ExprRef<'a>>> {
        if !place.ty.is_const()
            || !self.is_scalar(place.ty)
            || self.program.is_method_pointer(place.ty)
        {
            return Ok(None);
        }
        let constant = match place.kind {
            ExprKind::Local(id) => self.frame.constants.get(&id).copied(),
            // The host can load a value that we cannot work out.
            ExprKind::Global(id)
                if self.frame.is_host && !self[id].declarator.specifiers.is_constexpr =>
            {
                self.global_constant(id).unwrap_or(None)
            }
            ExprKind::Global(id) => self.global_constant(id)?,
            _ => None,
        };
        constant.map_or(Ok(None), |constant| {
            self.constant_expr(constant, place.ty.unqualified(), place.span)
        })
    }

    /// A place for any expression: a value gets a temporary.
    pub fn materialize(&mut self, expr: ExprRef<'a>) -> Res<ExprRef<'a>> {
        if expr.is_place() {
            return Ok(expr);
        }
        self.layout_if_known(expr.ty, expr.span)?;
        self.use_destructor(expr.ty, expr.span)?;
        let local = self.new_local(None, expr.ty, expr.span);
        Ok(self.alloc(Expr {
            kind: ExprKind::Temporary {
                local,
                value: expr,
                extended: false,
            },
            category: Category::Xvalue,
            ..*expr
        }))
    }

    /// Completes the type of a new object. Host code may hold objects that we know only in part.
    pub fn layout_if_known(&mut self, ty: Type, span: Span) -> Res<()> {
        match self.record_of(self.innermost_element(ty)) {
            Some(record) if self.frame.is_host || self.cx.unevaluated => {
                self.note_record(record);
                self.complete(record, span)
            }
            _ => self.object_layout(ty, span).map(drop),
        }
    }

    /// Lets a value be used twice: an expression that stores it, and one that reads it afterwards.
    pub fn share(&mut self, value: ExprRef<'a>) -> (ExprRef<'a>, ExprRef<'a>) {
        let Expr { ty, span, .. } = *value;
        let local = self.new_local(None, ty, span);
        let read = self.value(
            ExprKind::Load(self.place(ExprKind::Local(local), ty, span)),
            ty,
            span,
        );
        (
            self.place(
                ExprKind::Temporary {
                    local,
                    value,
                    extended: false,
                },
                ty,
                span,
            ),
            read,
        )
    }

    pub fn sequence(&self, first: ExprRef<'a>, second: ExprRef<'a>) -> ExprRef<'a> {
        self.alloc(Expr {
            kind: ExprKind::Comma(first, second),
            span: first.span.to(second.span),
            ..*second
        })
    }

    /// An expression whose result is dropped. A class value needs somewhere to live and die.
    pub fn discard(&mut self, expr: ExprRef<'a>) -> Res<ExprRef<'a>> {
        match expr.kind {
            _ if self.is_class(expr.ty) || self.is_array(expr.ty) => self.materialize(expr),
            ExprKind::Deref(_) | ExprKind::Field(..) | ExprKind::Local(_) | ExprKind::Global(_)
                if expr.ty.is_volatile() =>
            {
                self.load(expr)
            }
            _ => Ok(self
                .known_value(expr)
                .ok()
                .flatten()
                .filter(|_| expr.is_place())
                .unwrap_or(expr)),
        }
    }

    /// Converts a scalar value, whether or not the language would do so implicitly.
    pub fn convert_scalar(&self, value: ExprRef<'a>, to: Type) -> ExprRef<'a> {
        let to = to.unqualified();
        if value.ty == to {
            return value;
        }
        let keeps_null = |ty| {
            self.pointee(ty)
                .is_none_or(|pointee| pointee.qualifiers().address_space() == 0)
        };
        let folded = eval::literal(value).filter(|_| keeps_null(value.ty) && keeps_null(to));
        let folded = folded.and_then(|scalar| eval::convert(&self.program, scalar, value.ty, to));
        folded
            .and_then(|scalar| self.literal(scalar, to, value.span))
            .unwrap_or_else(|| self.value(ExprKind::Convert(value), to, value.span))
    }

    pub fn compute(
        &self,
        op: BinaryOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> ExprRef<'a> {
        let folded = eval::literal(left)
            .zip(eval::literal(right))
            .and_then(|(a, b)| eval::binary(&self.program, op, a, b, left.ty));
        folded
            .and_then(|scalar| self.literal(scalar, left.ty, span))
            .unwrap_or_else(|| self.value(ExprKind::Binary(op, left, right), left.ty, span))
    }

    pub fn compare(
        &self,
        op: CompareOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> ExprRef<'a> {
        match eval::literal(left)
            .zip(eval::literal(right))
            .and_then(|(a, b)| eval::compare(&self.program, op, a, b, left.ty))
        {
            Some(holds) => self.int(holds.into(), Type::BOOL, span),
            None => self.value(ExprKind::Compare(op, left, right), Type::BOOL, span),
        }
    }

    pub fn compute_unary(&self, op: UnaryOp, operand: ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let folded = eval::literal(operand)
            .and_then(|scalar| eval::unary(&self.program, op, scalar, operand.ty));
        folded
            .and_then(|scalar| self.literal(scalar, operand.ty, span))
            .unwrap_or_else(|| self.value(ExprKind::Unary(op, operand), operand.ty, span))
    }

    /// `condition ? then : otherwise`, with arms of one type and category.
    pub fn select_value(
        &self,
        condition: ExprRef<'a>,
        then: ExprRef<'a>,
        otherwise: ExprRef<'a>,
        span: Span,
    ) -> ExprRef<'a> {
        match condition.kind {
            ExprKind::Int(Wide(0)) => otherwise,
            ExprKind::Int(_) => then,
            _ => self.alloc(Expr {
                kind: ExprKind::Conditional(self.alloc((condition, then, otherwise))),
                span,
                ..*then
            }),
        }
    }

    pub fn base_place(&mut self, mut object: ExprRef<'a>, path: &[u32]) -> ExprRef<'a> {
        for &index in path {
            let Some(record) = self.record_of(object.ty) else {
                break;
            };
            // The offset of the base is known once the class is laid out; a failure there shows where it is used.
            let _ = self.complete(record, object.span);
            let base = match self[record].bases.get(index as usize) {
                Some(direct) => direct.record,
                None => self.program[record].bases[index as usize].record,
            };
            let ty = self.record_type(base).with(object.ty.qualifiers());
            object = self.alloc(Expr {
                kind: ExprKind::Base(object, index),
                ty,
                ..*object
            });
        }
        object
    }
}
