//! Evaluating expressions: as a scalar, as a place, or into an object.

use crate::class::Overrider;
use crate::eval::heap::Allocator;
use crate::eval::memory::Base;
use crate::eval::{self, Activation, Eval, Pointer, Scalar, Stop};
use crate::prelude::*;

fn constant<T>(value: Option<T>) -> Eval<T> {
    value.ok_or(Stop::NotConstant)
}

impl<'a> Sema<'a> {
    fn is_object_type(&self, ty: Type) -> bool {
        matches!(
            self.kind(ty),
            TypeKind::Record(_) | TypeKind::Array(..) | TypeKind::Vector(..)
        ) || self.program.is_method_pointer(ty)
    }

    pub(super) fn holds_true(
        &mut self,
        condition: ExprRef<'a>,
        call: &mut Activation<'a>,
    ) -> Eval<bool> {
        Ok(self.scalar(condition, call)? != Scalar::Int(0))
    }

    pub(super) fn integer(&mut self, expr: ExprRef<'a>, call: &mut Activation<'a>) -> Eval<i128> {
        match self.scalar(expr, call)? {
            Scalar::Int(value) => Ok(value),
            _ => Err(Stop::NotConstant),
        }
    }

    pub(super) fn run_for_effects(
        &mut self,
        expr: ExprRef<'a>,
        call: &mut Activation<'a>,
    ) -> Eval<()> {
        if expr.is_place() {
            self.address(expr, call).map(drop)
        } else {
            self.in_scratch(expr, call, |_, _| Ok(()))
        }
    }

    /// Builds a value in an object that lasts only while `then` looks at it.
    fn in_scratch<T>(
        &mut self,
        expr: ExprRef<'a>,
        call: &mut Activation<'a>,
        then: impl FnOnce(&mut Self, Pointer<'a>) -> Eval<T>,
    ) -> Eval<T> {
        let index = self.machine.objects.len();
        let object = self.allocate(expr.ty, expr.span)?;
        self.build(expr, object, None, call)?;
        let result = then(self, object);
        // Temporaries made meanwhile belong to the activation, and lie above it.
        if self.machine.objects.len() == index + 1 {
            self.machine.release_from(index);
        }
        result
    }

    pub(super) fn scalar(
        &mut self,
        expr: ExprRef<'a>,
        call: &mut Activation<'a>,
    ) -> Eval<Scalar<'a>> {
        self.spend(1, expr.span)?;
        let ty = expr.ty;
        match expr.kind {
            ExprKind::Int(Wide(value)) => Ok(Scalar::Int(value)),
            ExprKind::Float(value) => Ok(Scalar::Float(value)),
            ExprKind::Load(place) if !place.ty.is_volatile() => {
                let at = self.address(place, call)?;
                match at.base {
                    // A reference that exists only at run time still has an object whose type is known.
                    Base::Runtime if self.is_reference_storage(place, call) => {
                        Ok(Scalar::Pointer(at))
                    }
                    _ => self.read(at, ty, self.bit_field(place)),
                }
            }
            ExprKind::AddressOf(place) => self.address(place, call).map(Pointer::into_scalar),
            ExprKind::Convert(inner) if self.is_void(ty) => {
                self.run_for_effects(inner, call).map(|()| Scalar::Int(0))
            }
            ExprKind::Convert(inner) => self
                .scalar(inner, call)
                .and_then(|value| constant(eval::convert(&self.program, value, inner.ty, ty))),
            ExprKind::Unary(op, inner) => self
                .scalar(inner, call)
                .and_then(|value| constant(eval::unary(&self.program, op, value, ty))),
            ExprKind::Binary(op, left, right) => {
                let (a, b) = (self.scalar(left, call)?, self.scalar(right, call)?);
                constant(eval::binary(&self.program, op, a, b, ty))
            }
            ExprKind::Compare(op, left, right) => {
                let (a, b) = (self.scalar(left, call)?, self.scalar(right, call)?);
                // All objects that exist only at run time have one base here.
                if let (Scalar::Pointer(a), Scalar::Pointer(b)) = (a, b)
                    && a.is_unknown()
                    && b.is_unknown()
                {
                    return Err(self.unsupported_step());
                }
                constant(eval::compare(&self.program, op, a, b, left.ty))
                    .map(|holds| Scalar::Int(holds.into()))
            }
            ExprKind::Offset(pointer, count) => {
                let (start, count) = (self.scalar(pointer, call)?, self.integer(count, call)?);
                self.stepped(start, pointer.ty, count)
            }
            ExprKind::Distance(to, from) => {
                let (a, b) = (
                    self.scalar(to, call).and_then(Pointer::from_scalar)?,
                    self.scalar(from, call).and_then(Pointer::from_scalar)?,
                );
                let size = self.size_of(constant(self.pointee(to.ty))?)? as i64;
                constant(
                    a.offset
                        .wrapping_sub(b.offset)
                        .checked_div(size)
                        .filter(|_| a.base == b.base && !a.is_unknown()),
                )
                .map(|count| Scalar::Int(count.into()))
            }
            ExprKind::And(left, right) => Ok(Scalar::Int(
                (self.holds_true(left, call)? && self.holds_true(right, call)?).into(),
            )),
            ExprKind::Or(left, right) => Ok(Scalar::Int(
                (self.holds_true(left, call)? || self.holds_true(right, call)?).into(),
            )),
            ExprKind::Conditional(&(condition, then, otherwise)) => self
                .holds_true(condition, call)
                .and_then(|holds| self.scalar(if holds { then } else { otherwise }, call)),
            ExprKind::Comma(first, second) => self
                .run_for_effects(first, call)
                .and_then(|()| self.scalar(second, call)),
            ExprKind::Assign(place, _) => self
                .address(expr, call)
                .and_then(|at| self.read(at, ty, self.bit_field(place))),
            ExprKind::Update(update) => self.run_update(update, call).map(|(_, result)| result),
            ExprKind::Primitive(Primitive::VirtualEntry(function, slot), _) => {
                Ok(Pointer::to(Base::Virtual(function))
                    .plus(1 + 8 * i64::from(slot))
                    .into_scalar())
            }
            ExprKind::Primitive(Primitive::Method, &[entry, this]) => {
                match self.scalar(entry, call)? {
                    Scalar::Pointer(Pointer {
                        base: Base::Virtual(_),
                        offset,
                    }) => {
                        let object = self.scalar(this, call).and_then(Pointer::from_scalar)?;
                        // The offset tells the call what to add to `this`.
                        let Overrider {
                            function, shift, ..
                        } = self.virtual_function(object, offset as usize / 8)?;
                        Ok(Pointer::to(Base::Static(Addressed::Function(function)))
                            .plus(shift)
                            .into_scalar())
                    }
                    function => Ok(function),
                }
            }
            ExprKind::Primitive(Primitive::New { is_array }, &[operator]) => self
                .run_heap_operator((false, is_array), operator, call)
                .map(Pointer::into_scalar),
            ExprKind::Primitive(Primitive::Delete { is_array }, &[operator]) => self
                .run_heap_operator((true, is_array), operator, call)
                .map(Pointer::into_scalar),
            ExprKind::Primitive(Primitive::TypeInfo(described), operands) => {
                if let [_, object] = operands {
                    let object = self.scalar(object, call).and_then(Pointer::from_scalar)?;
                    let (record, _) = self.table_of(object)?;
                    // Here nvcc gives the static type, and other compilers the dynamic one.
                    if self.record_of(described) != Some(record) {
                        return Err(self.unsupported_step());
                    }
                }
                Ok(Pointer::to(Base::TypeInfo(described)).into_scalar())
            }
            ExprKind::Primitive(primitive, args) => {
                let args = args
                    .iter()
                    .map(|&arg| self.scalar(arg, call))
                    .collect::<Eval<Small<_>>>()?;
                eval::primitive(&self.program, primitive, &args, ty)
                    .ok_or_else(|| self.unsupported_step())
            }
            ExprKind::Emplace(pointer, value) => {
                let place = self.scalar(pointer, call)?;
                self.build(value, Pointer::from_scalar(place)?, None, call)
                    .map(|()| place)
            }
            ExprKind::Destroy(object) => {
                let at = self.address(object, call)?;
                self.run_destructor(at, object.ty, expr.span, call)
                    .map(|()| Scalar::Int(0))
            }
            ExprKind::Zero
            | ExprKind::BitCast(_)
            | ExprKind::Call(..)
            | ExprKind::CallIndirect(..)
            | ExprKind::CallVirtual(..)
            | ExprKind::Aggregate { .. } => self.in_scratch(expr, call, |s, object| {
                if s.is_void(ty) {
                    Ok(Scalar::Int(0))
                } else {
                    s.read(object, ty, None)
                }
            }),
            ExprKind::Unknown(id, _) if id == Failure::Dependent.id() && self.is_pointer(ty) => {
                Ok(Scalar::Pointer(Pointer::to(Base::Runtime)))
            }
            ExprKind::Unknown(id, _) if id != Failure::Dependent.id() => {
                Err(self.stop_at(Some(expr), id))
            }
            ExprKind::Unknown(..) | ExprKind::Load(_) => Err(Stop::NotConstant),
            _ => Err(self.unsupported_step()),
        }
    }

    fn is_reference_storage(&self, place: ExprRef<'a>, call: &Activation<'a>) -> bool {
        let declared = match place.kind {
            ExprKind::Local(LocalId(0)) if call.result.is_none() && self.frame.this.is_some() => {
                return true;
            }
            ExprKind::Local(id) if call.result.is_none() => {
                self.frame.locals.get(id.0 as usize).map(|local| local.ty)
            }
            ExprKind::Field(object, index) => self
                .record_of(object.ty)
                .map(|record| self.program[record].fields[index as usize].ty),
            _ => None,
        };
        declared.is_some_and(|ty| self.referent(ty).is_some())
    }

    fn stepped(&mut self, start: Scalar<'a>, ty: Type, count: i128) -> Eval<Scalar<'a>> {
        let size = self.size_of(constant(self.pointee(ty))?)?;
        Ok(Pointer::from_scalar(start)?
            .plus((count as i64).wrapping_mul(size as i64))
            .into_scalar())
    }

    /// The place, and the expression's value.
    fn run_update(
        &mut self,
        update: &'a Update<'a>,
        call: &mut Activation<'a>,
    ) -> Eval<(Pointer<'a>, Scalar<'a>)> {
        let Update {
            op,
            place,
            operand,
            computation,
            is_postfix,
        } = *update;
        let (operand, at, bits) = (
            self.scalar(operand, call)?,
            self.address(place, call)?,
            self.bit_field(place),
        );
        let old = self.read(at, place.ty, bits)?;
        let new = match operand {
            Scalar::Int(count) if self.is_pointer(computation) => self.stepped(
                old,
                computation,
                if op == BinaryOp::Sub { -count } else { count },
            )?,
            _ => {
                let program = &self.program;
                let result = eval::convert(program, old, place.ty, computation)
                    .and_then(|old| eval::binary(program, op, old, operand, computation));
                constant(
                    result.and_then(|result| eval::convert(program, result, computation, place.ty)),
                )?
            }
        };
        self.write(at, place.ty, bits, new)?;
        Ok((at, if is_postfix { old } else { new }))
    }

    pub(super) fn slot(
        &mut self,
        id: LocalId,
        ty: Type,
        span: Span,
        call: &mut Activation<'a>,
    ) -> Eval<Pointer<'a>> {
        if let Some(&slot) = call.slots.get(&id) {
            return Ok(slot);
        }
        let slot = self.allocate(ty, span)?;
        call.slots.insert(id, slot);
        Ok(slot)
    }

    pub(super) fn address(
        &mut self,
        expr: ExprRef<'a>,
        call: &mut Activation<'a>,
    ) -> Eval<Pointer<'a>> {
        self.spend(1, expr.span)?;
        let mut within = |s: &mut Self, whole: ExprRef<'a>, part| {
            Ok(s.address(whole, call)?
                .plus(s.part_offset(whole.ty, part)?.0))
        };
        match expr.kind {
            ExprKind::String(bytes) => Ok(Pointer::to(Base::Static(Addressed::String(bytes)))),
            ExprKind::Global(id) => Ok(Pointer::to(Base::Static(Addressed::Global(id)))),
            ExprKind::Function(id) => Ok(Pointer::to(Base::Static(Addressed::Function(id)))),
            ExprKind::Field(whole, index) => within(self, whole, Part::Field(index)),
            // Only in a variable is the place of a virtual base known, since no constant has one.
            ExprKind::Base(whole, index)
                if !matches!(
                    whole.kind,
                    ExprKind::Global(_) | ExprKind::Local(_) | ExprKind::Field(..)
                ) && self
                    .record_of(whole.ty)
                    .and_then(|it| self.program[it].bases.get(index as usize))
                    .is_some_and(|base| base.is_virtual()) =>
            {
                Err(self.unsupported_step())
            }
            ExprKind::Base(whole, index) => within(self, whole, Part::Base(index)),
            ExprKind::Local(id) => match (call.slots.get(&id), call.result) {
                (Some(&slot), _) => Ok(slot),
                (None, None) => Ok(Pointer::to(
                    self.frame
                        .constants
                        .get(&id)
                        .map_or(Base::Runtime, |&constant| Base::Constant(constant)),
                )),
                (None, Some(_)) => Err(Stop::NotConstant),
            },
            ExprKind::Deref(pointer) => self.scalar(pointer, call).and_then(Pointer::from_scalar),
            ExprKind::Derived(base, index) => Ok(self
                .address(base, call)?
                .plus(-self.part_offset(expr.ty, Part::Base(index))?.0)),
            ExprKind::Lane(vector, index) => {
                let (at, index) = (self.address(vector, call)?, self.integer(index, call)?);
                Ok(at.plus((index as i64).wrapping_mul(self.size_of(expr.ty)? as i64)))
            }
            ExprKind::Temporary {
                local,
                value,
                extended,
            } => {
                let slot = self.slot(local, value.ty, expr.span, call)?;
                self.build(value, slot, None, call)?;
                self.destroy_later((slot, value.ty), extended, expr.span, call);
                Ok(slot)
            }
            ExprKind::Conditional(&(condition, then, otherwise)) => self
                .holds_true(condition, call)
                .and_then(|holds| self.address(if holds { then } else { otherwise }, call)),
            ExprKind::Comma(first, second) => self
                .run_for_effects(first, call)
                .and_then(|()| self.address(second, call)),
            ExprKind::Assign(place, value) if self.is_object_type(value.ty) => {
                let size = self.data_size(value.ty)?;
                let bytes = self.in_scratch(value, call, |s, object| s.read_bytes(object, size))?;
                let at = self.address(place, call)?;
                self.write_bytes(at, &bytes).map(|()| at)
            }
            ExprKind::Assign(place, value) => {
                let (value, at) = (self.scalar(value, call)?, self.address(place, call)?);
                self.write(at, place.ty, self.bit_field(place), value)
                    .map(|()| at)
            }
            ExprKind::Update(update) => self.run_update(update, call).map(|(at, _)| at),
            ExprKind::Unknown(id, _) => Err(self.stop_at(Some(expr), id)),
            _ => Err(self.unsupported_step()),
        }
    }

    /// The class of the complete object, and the table whose address this part of it holds.
    fn table_of(&mut self, object: Pointer<'a>) -> Eval<(RecordId, u32)> {
        let pointer = self.pointer_to(Type::VOID);
        match self.read(object, pointer, None)? {
            Scalar::Pointer(Pointer {
                base: Base::Static(Addressed::Vtable(record, table)),
                ..
            }) => Ok((record, table)),
            _ => Err(self.unsupported_step()),
        }
    }

    fn virtual_function(&mut self, object: Pointer<'a>, slot: usize) -> Eval<Overrider> {
        let (record, table) = self.table_of(object)?;
        constant(self.overrider(record, table, slot)?)
    }

    /// The bytes that a copy moves. An empty class may share its address with other data.
    pub(super) fn data_size(&mut self, ty: Type) -> Eval<u64> {
        let size = self.size_of(ty)?;
        Ok(
            if self
                .record_of(ty)
                .is_some_and(|record| self[record].traits.is_empty)
            {
                0
            } else {
                size
            },
        )
    }

    /// Evaluates a value into the object at `to`.
    pub(super) fn build(
        &mut self,
        expr: ExprRef<'a>,
        to: Pointer<'a>,
        bits: Option<BitField>,
        call: &mut Activation<'a>,
    ) -> Eval<()> {
        let (ty, span) = (expr.ty, expr.span);
        if let ExprKind::Zero
        | ExprKind::Aggregate { zeroed: true, .. }
        | ExprKind::Construct { zeroed: true, .. } = expr.kind
            && !self.is_void(ty)
        {
            let size = self.data_size(ty)?;
            self.spend(size / 256, span)?;
            self.clear(to, size)?;
        }
        match expr.kind {
            ExprKind::Zero => Ok(()),
            ExprKind::Aggregate { parts, .. } => parts.iter().try_for_each(|&(part, value)| {
                let (offset, bits) = self.part_offset(ty, part)?;
                let (count, size) = match part {
                    Part::Elements { count, .. } => (count as i64, self.size_of(value.ty)? as i64),
                    _ => (1, 0),
                };
                (0..count).try_for_each(|index| {
                    self.spend(1, span).and_then(|()| {
                        self.build(value, to.plus(offset + index * size), bits, call)
                    })
                })
            }),
            ExprKind::Construct {
                constructor, args, ..
            } => self.run_call(constructor, Some(to), args, to, span, call),
            ExprKind::Call(function, args) => self.run_call(function, None, args, to, span, call),
            ExprKind::CallIndirect(&(callee, args)) => match self.scalar(callee, call)? {
                Scalar::Pointer(Pointer {
                    base: Base::Static(Addressed::Function(function)),
                    offset: 0,
                }) => self.run_call(function, None, args, to, span, call),
                Scalar::Pointer(Pointer {
                    base: Base::Static(Addressed::Function(function)),
                    offset,
                }) if let [this, rest @ ..] = args => {
                    let this = self.scalar(this, call).and_then(Pointer::from_scalar)?;
                    self.run_call(function, Some(this.plus(offset)), rest, to, span, call)
                }
                _ => Err(Stop::NotConstant),
            },
            ExprKind::CallVirtual(_, slot, args) => {
                let object = self.scalar(args[0], call).and_then(Pointer::from_scalar)?;
                let Overrider {
                    function,
                    shift,
                    frees,
                } = self.virtual_function(object, slot as usize)?;
                let this = object.plus(shift);
                self.run_call(function, Some(this), &args[1..], to, span, call)?;
                if frees {
                    self.free(this, Allocator::New)
                } else {
                    Ok(())
                }
            }
            ExprKind::BitCast(inner) => {
                // We keep a `long double` as a `double`, which has other bits than the host's.
                let is_extended = |ty| self.kind(ty) == TypeKind::Float(FloatKind::LongDouble);
                if is_extended(ty) || is_extended(inner.ty) {
                    return Err(self.unsupported_step());
                }
                let size = self.size_of(ty)?;
                let bytes = self.in_scratch(inner, call, |s, object| s.read_bytes(object, size))?;
                self.write_bytes(to, &bytes)
            }
            _ if !self.is_object_type(ty) => {
                let value = self.scalar(expr, call)?;
                if self.is_void(ty) {
                    Ok(())
                } else {
                    self.write(to, ty, bits, value)
                }
            }
            ExprKind::Load(place) => {
                let (from, size) = (self.address(place, call)?, self.data_size(ty)?);
                self.spend(size / 256, span)?;
                if size == 0 {
                    Ok(())
                } else {
                    self.read_bytes(from, size)
                        .and_then(|bytes| self.write_bytes(to, &bytes))
                }
            }
            ExprKind::Conditional(&(condition, then, otherwise)) => self
                .holds_true(condition, call)
                .and_then(|holds| self.build(if holds { then } else { otherwise }, to, None, call)),
            ExprKind::Comma(first, second) => self
                .run_for_effects(first, call)
                .and_then(|()| self.build(second, to, None, call)),
            ExprKind::Unknown(id, _) if id != Failure::Dependent.id() => {
                Err(self.stop_at(Some(expr), id))
            }
            ExprKind::Unknown(..) => Err(Stop::NotConstant),
            _ => Err(self.unsupported_step()),
        }
    }
}
