//! Walks expressions. A place evaluates to its address.

use std::mem;

use warplens_sema::hir::{
    BinaryOp, Expr, ExprKind, FloatKind, MemorySpace, Node, Part, Type, TypeKind, UnaryOp, Update,
};

use super::forwarding::are_alike;
use super::value::{self, Address, Kind, Unknown, Value};
use super::{Effect, Walk};
use crate::survey;

/// An initialiser that repeats one value is followed for this many elements.
const REPEATED_ELEMENTS: u64 = 16;

/// `pointer` plus `count` times `stride` bytes.
pub(super) fn displaced(pointer: &Value, count: &Value, stride: u32) -> Value {
    if count.constant() == Some(0) {
        return pointer.clone();
    }
    let Kind::Address(address) = pointer.kind else {
        return pointer.mixed(count);
    };
    let moved = |offset: u32| {
        u32::try_from(i128::from(offset) + count.constant()?.checked_mul(stride.into())?).ok()
    };
    let offset = address
        .offset
        .ok()
        .and_then(moved)
        .ok_or(pointer.mixed(count).unknown());
    Value::from(Kind::Address(Address { offset, ..address })).owing(pointer.owed | count.owed)
}

/// Records that accesses through `pointer` stay in the `size` bytes that it points to.
fn confined(mut pointer: Value, size: u32) -> Value {
    if let Kind::Address(Address {
        offset: Ok(offset),
        within,
        ..
    }) = &mut pointer.kind
    {
        *within = (*offset, offset.saturating_add(size));
    }
    pointer
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn eval(&mut self, expr: &'a Expr<'a>) -> Value {
        if self.is_over() {
            return Value::UNDEFINED;
        }
        let program = self.program;
        match expr.kind {
            ExprKind::Int(value) => Value::int(value),
            ExprKind::Float(value) => Value::float(value),
            ExprKind::Zero => Value::ZERO,
            ExprKind::TargetMeets(_) | ExprKind::String(_) => Value::FOLDABLE,
            ExprKind::Local(local) => self.local(local),
            // The address is a constant, until an index from run time is added.
            ExprKind::Global(id)
                if self.seeks_reads() && program[id].space == MemorySpace::Shared =>
            {
                Value::FOLDABLE.owing(self.may_assemble(Node::Expr(expr)))
            }
            ExprKind::Global(id) => {
                for function in survey::functions_stored_in(program, id) {
                    let owed = self.incur(Effect::Keep(function), expr.span);
                    self.pay(owed);
                }
                if self.is_read_only(program[id].ty) {
                    Value::FOLDABLE
                } else {
                    Value::RUNTIME
                }
            }
            ExprKind::Function(id) => {
                let owed = self.assemble_if_used(Node::Expr(expr))
                    | self.incur(Effect::Keep(id), expr.span);
                Value::from(Kind::Function(id)).owing(owed)
            }
            ExprKind::Deref(pointer) => self.eval(pointer),
            ExprKind::AddressOf(place) => {
                let address = self.eval(place);
                let is_array = matches!(program.kind(place.ty), TypeKind::Array(..));
                if is_array {
                    confined(address, self.size(place.ty))
                } else {
                    address
                }
            }
            ExprKind::Field(object, index) => {
                let address = self.eval(object);
                self.part(&address, object.ty, Part::Field(index))
            }
            ExprKind::Base(object, index) => {
                let address = self.eval(object);
                self.part(&address, object.ty, Part::Base(index))
            }
            ExprKind::Derived(base, index) => {
                let address = self.eval(base);
                let TypeKind::Record(record) = program.kind(expr.ty) else {
                    return address.blurred();
                };
                displaced(
                    &address,
                    &Value::int(-i128::from(program[record].bases[index as usize].offset)),
                    1,
                )
            }
            ExprKind::Lane(vector, lane) => {
                let address = confined(self.eval(vector), self.size(vector.ty));
                displaced(&address, &self.eval(lane), self.size(expr.ty))
            }
            ExprKind::Temporary { local, value, .. } => {
                let place = self.fresh_local(local);
                self.init(&place, value);
                self.destroy_with_block(local);
                place
            }
            ExprKind::Load(place) => {
                let address = self.eval(place);
                let value = self.load(&address, place.ty);
                match self.may_be_forwarded(place, &address) {
                    true => Value::FOLDABLE.owing(value.owed),
                    false => value,
                }
            }
            ExprKind::Convert(operand) => {
                let value = self.eval(operand);
                self.convert(value, operand.ty, expr.ty)
            }
            ExprKind::BitCast(operand) => self.eval(operand).blurred(),
            ExprKind::Unary(op, operand) => {
                let value = self.eval(operand);
                match op {
                    UnaryOp::Not => {
                        Value::from_truth(value.truth().map(|truth| !truth)).owing(value.owed)
                    }
                    UnaryOp::Negate => {
                        self.arithmetic(BinaryOp::Sub, &Value::ZERO, &value, expr.ty)
                    }
                    UnaryOp::Complement => {
                        self.arithmetic(BinaryOp::Xor, &Value::int(-1), &value, expr.ty)
                    }
                }
            }
            ExprKind::Binary(BinaryOp::Sub | BinaryOp::Xor, a, b) | ExprKind::Compare(_, a, b)
                if program.integer_shape(a.ty).is_some() && are_alike(a, b) =>
            {
                Value::FOLDABLE.owing(self.eval(a).owed)
            }
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (self.eval(a), self.eval(b));
                self.arithmetic(op, &a, &b, expr.ty)
            }
            ExprKind::Compare(op, a, b) => {
                let shape = program.integer_shape(a.ty);
                let (a, b) = (self.eval(a), self.eval(b));
                if expr.ty.unqualified() == Type::BOOL {
                    value::compare(op, &a, &b, shape)
                } else {
                    a.mixed(&b)
                }
            }
            ExprKind::Offset(pointer, count) => {
                let (pointer, count) = (self.eval(pointer), self.eval(count));
                displaced(&pointer, &count, self.stride(expr.ty))
            }
            ExprKind::Distance(a, b) => self.eval(a).mixed(&self.eval(b)),
            ExprKind::And(a, b) => self.select(a, |walk| walk.eval(b), |_| Value::ZERO),
            ExprKind::Or(a, b) => self.select(a, |_| Value::int(1), |walk| walk.eval(b)),
            ExprKind::Conditional(condition, a, b) => {
                self.select(condition, |walk| walk.eval(a), |walk| walk.eval(b))
            }
            ExprKind::Comma(first, second) => {
                self.eval(first);
                self.eval(second)
            }
            ExprKind::Assign(place, value) => {
                let (value, address) = (self.eval(value), self.eval(place));
                self.note_store(place, &address, &value);
                self.assign(&address, place.ty, value.clone());
                if expr.is_place() { address } else { value }
            }
            ExprKind::Update(update) => self.update(expr, update),
            ExprKind::Construct { .. } | ExprKind::Aggregate { .. } => {
                let object = self.state.objects.len();
                self.state.objects.push(None);
                self.init(&Value::address(object), expr);
                let value = self.state.load(&Value::address(object), self.size(expr.ty));
                self.state.objects.truncate(object);
                value
            }
            ExprKind::Emplace(pointer, value) => {
                let pointer = self.eval(pointer);
                self.init(&pointer, value);
                pointer
            }
            ExprKind::Destroy(place) => {
                let address = self.eval(place);
                self.destroy(address, place.ty, expr.span);
                Value::UNDEFINED
            }
            ExprKind::Statements(statements, value) => {
                self.block(statements);
                value.map_or(Value::UNDEFINED, |value| self.eval(value))
            }
            ExprKind::Call(..)
            | ExprKind::CallIndirect(..)
            | ExprKind::CallVirtual(..)
            | ExprKind::Builtin(..)
            | ExprKind::Primitive(..)
            | ExprKind::Unknown(..) => self.call_expr(expr),
        }
    }

    /// Builds a value at `place`.
    pub(super) fn init(&mut self, place: &Value, expr: &'a Expr<'a>) {
        if self.is_over() {
            return;
        }
        if let ExprKind::Construct { zeroed: true, .. } | ExprKind::Aggregate { zeroed: true, .. } =
            expr.kind
        {
            self.assign(place, expr.ty, Value::ZERO);
        }
        match expr.kind {
            ExprKind::Construct {
                constructor, args, ..
            } => _ = self.call(expr, constructor, Some(place.clone()), args),
            ExprKind::Aggregate { parts, .. } => {
                for &(part, value) in parts {
                    let first = self.part(place, expr.ty, part);
                    match part {
                        Part::Elements { count, .. } if count > REPEATED_ELEMENTS => {
                            let any = self.eval(value).blurred();
                            let size = u32::try_from(count)
                                .unwrap_or(u32::MAX)
                                .saturating_mul(self.size(value.ty));
                            self.store(&first, size, any);
                        }
                        Part::Elements { count, .. } => {
                            for index in 0..count {
                                self.init(
                                    &displaced(
                                        &first,
                                        &Value::int(index.into()),
                                        self.size(value.ty),
                                    ),
                                    value,
                                );
                            }
                        }
                        Part::Field(_) | Part::Base(_) => self.init(&first, value),
                    }
                }
            }
            _ => {
                let value = self.eval(expr);
                self.assign(place, expr.ty, value);
            }
        }
    }

    fn part(&self, object: &Value, ty: Type, part: Part) -> Value {
        let at = |offset: u64| displaced(object, &Value::int(offset.into()), 1);
        match (self.program.kind(ty), part) {
            (TypeKind::Record(record), Part::Base(index)) => {
                at(self.program[record].bases[index as usize].offset)
            }
            (TypeKind::Record(record), Part::Field(index)) => {
                let field = self.program[record].fields[index as usize];
                match field.bits {
                    None => at(field.offset),
                    // Bits are not followed: some unknown part of their bytes is meant.
                    Some(bits) => {
                        let bytes = (u32::from(bits.shift) + u32::from(bits.width)).div_ceil(8);
                        displaced(&confined(at(field.offset), bytes), &Value::FOLDABLE, 1)
                    }
                }
            }
            (
                TypeKind::Array(element, _) | TypeKind::Vector(element, _),
                Part::Elements { start, .. },
            ) => displaced(object, &Value::int(start.into()), self.size(element)),
            _ => displaced(object, &Value::FOLDABLE, 1),
        }
    }

    pub(super) fn load(&mut self, address: &Value, ty: Type) -> Value {
        // An optimiser can make a variable of its own of an element with a constant index.
        if self.seeks_reads() && address.kind == Value::FOLDABLE.kind && address.owed != 0 {
            return Value::RUNTIME;
        }
        let value = self.state.load(address, self.size(ty));
        if ty.is_volatile() {
            self.consume(value);
            return Value::RUNTIME;
        }
        match (
            self.program.kind(ty),
            &value.kind,
            self.program.integer_shape(ty),
        ) {
            (_, Kind::Range(..), Some(shape)) => value.wrapped(shape),
            (TypeKind::Record(_) | TypeKind::Array(..) | TypeKind::Vector(..), ..)
            | (TypeKind::Float(_), Kind::Float(_) | Kind::Range(0, 0), _) => value,
            // The bytes were written as another type.
            (TypeKind::Float(_), ..) | (_, Kind::Float(_) | Kind::Object(_), _) => value.blurred(),
            _ => value,
        }
    }

    pub(super) fn assign(&mut self, address: &Value, ty: Type, value: Value) {
        if ty.is_volatile() {
            self.consume(value.clone());
        }
        self.store(address, self.size(ty), value);
    }

    pub(super) fn store(&mut self, address: &Value, size: u32, value: Value) {
        if self.seeks_reads() && !matches!(address.kind, Kind::Address(_)) {
            return self.consume(value);
        }
        if let Some(lost) = self.state.store(address, size, value) {
            self.consume(lost);
        }
    }

    fn update(&mut self, expr: &Expr, update: &'a Update<'a>) -> Value {
        let (operand, address) = (self.eval(update.operand), self.eval(update.place));
        let ty = update.place.ty;
        let old = self.load(&address, ty);
        let new = if matches!(self.program.kind(ty), TypeKind::Pointer(_)) {
            displaced(
                &old,
                &self.arithmetic(update.op, &Value::ZERO, &operand, Type::LONG),
                self.stride(ty),
            )
        } else {
            let widened = self.convert(old.clone(), ty, update.computation);
            let result = self.arithmetic(update.op, &widened, &operand, update.computation);
            self.convert(result, update.computation, ty)
        };
        self.assign(&address, ty, new.clone());
        match (expr.is_place(), update.is_postfix) {
            (true, _) => address,
            (false, true) => old,
            (false, false) => new,
        }
    }

    fn select(
        &mut self,
        condition: &'a Expr<'a>,
        then: impl FnOnce(&mut Self) -> Value,
        otherwise: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let certain = self.state.certain;
        let other = self.branch(condition);
        let first = then(self);
        let after_first = mem::replace(&mut self.state, other);
        let second = otherwise(self);
        let is_foldable = after_first.choice(&self.state) == Unknown::Foldable;
        let is_open = |value: &Value| value.kind == Value::FOLDABLE.kind;
        let is_constant = |value: &Value| value.constant().is_some();
        // One foldable side is enough to decide `a && b`.
        let may_fold = !after_first.is_dead()
            && !self.state.is_dead()
            && !certain.is_empty()
            && [(&first, &second), (&second, &first)]
                .iter()
                .any(|(a, b)| is_constant(a) && (is_foldable || is_open(b)));
        let value = self.meet_with(second, after_first, first);
        self.regain(certain);
        if may_fold && value.constant().is_none() {
            Value::FOLDABLE.owing(value.owed)
        } else {
            value
        }
    }

    fn arithmetic(&self, op: BinaryOp, a: &Value, b: &Value, ty: Type) -> Value {
        if let Some(shape) = self.program.integer_shape(ty) {
            return value::integer_operation(op, a, b, shape);
        }
        let result = a
            .as_float()
            .zip(b.as_float())
            .and_then(|(x, y)| value::float_operation(op, x, y));
        result
            .and_then(|result| self.rounded(result, ty))
            .unwrap_or_else(|| a.mixed(b))
    }

    fn rounded(&self, value: f64, ty: Type) -> Option<Value> {
        match self.program.kind(ty) {
            TypeKind::Float(FloatKind::Double) => Some(Value::float(value)),
            TypeKind::Float(FloatKind::Float) => Some(Value::float((value as f32).into())),
            _ => None,
        }
    }

    fn convert(&mut self, value: Value, from: Type, to: Type) -> Value {
        let program = self.program;
        let is_float = matches!(program.kind(from), TypeKind::Float(_));
        let converted = match (
            program.kind(to),
            program.integer_shape(from),
            program.integer_shape(to),
        ) {
            (TypeKind::Void, ..) => return Value::UNDEFINED,
            (TypeKind::Bool, ..) => Some(Value::from_truth(value.truth())),
            (TypeKind::Pointer(_), ..) => return value,
            (_, Some(from), Some(to)) => Some(value.converted(from, to)),
            (_, None, Some(to)) if is_float => value
                .as_float()
                .map(|float| Value::int(float as i128).wrapped(to)),
            (_, None, Some(_)) if matches!(value.kind, Kind::Address(_)) => {
                return Value::FOLDABLE.owing(self.state.lose(value));
            }
            (_, Some(_), None) => value
                .constant()
                .and_then(|int| self.rounded(int as f64, to)),
            _ => value
                .as_float()
                .filter(|_| is_float)
                .and_then(|float| self.rounded(float, to)),
        };
        converted
            .unwrap_or_else(|| value.blurred())
            .owing(value.owed)
    }

    pub(super) fn size(&self, ty: Type) -> u32 {
        let size = self.program.layout(ty).map_or(1, |layout| layout.size);
        u32::try_from(size).unwrap_or(u32::MAX)
    }

    fn stride(&self, pointer: Type) -> u32 {
        match self.program.kind(pointer) {
            TypeKind::Pointer(pointee) => self.size(pointee),
            _ => 1,
        }
    }

    fn is_read_only(&self, ty: Type) -> bool {
        match self.program.kind(ty) {
            TypeKind::Array(element, _) => self.is_read_only(element),
            _ => ty.is_const(),
        }
    }
}
