//! Places: where objects are, and how scalars are read from and written to them.

use smallvec::smallvec;
use warplens_ir::{Access, Args, BinaryOp, CastOp, Op, Space, Type, Value};
use warplens_sema::hir::{self, Addressed, BitField, Expr, ExprKind, Node, TypeKind};

use super::{Lowered, Lowerer};
use crate::abi::{self, Scalar};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub pointer: Value,
    pub access: Access,
    /// The lowest bit and the width of a bit-field.
    pub bits: Option<(u8, u8)>,
}

impl Place {
    pub fn new(pointer: Value, align: u64) -> Self {
        Self {
            pointer,
            access: Access::aligned(align),
            bits: None,
        }
    }
}

/// The part of a bit-field that lies in one aligned run of bytes.
struct Fragment {
    place: Place,
    ty: Type,
    /// Its first bit within those bytes, and within the field.
    shift: u64,
    start: u64,
    mask: u64,
}

impl<'a> Lowerer<'_, 'a> {
    /// The object of type `ty` that a pointer points to.
    pub(super) fn place_at(&self, pointer: Value, ty: hir::Type) -> Lowered<Place> {
        self.layout(ty)?;
        Ok(Place::new(pointer, self.least_alignment(ty).unwrap_or(1)))
    }

    /// An object of a class may be a base, whose virtual bases lie elsewhere.
    fn least_alignment(&self, ty: hir::Type) -> Option<u64> {
        let whole = self.program.layout(ty)?;
        Some(match self.program.kind(ty) {
            TypeKind::Record(id) if self.program[id].has_virtual_base() => {
                self.program[id].layout_as_base.align
            }
            _ => whole.align,
        })
    }

    pub(super) fn temporary(&mut self, ty: hir::Type) -> Lowered<Place> {
        let layout = self.layout(ty)?;
        Ok(Place::new(
            self.b.func.add_slot(layout.size, layout.align),
            layout.align,
        ))
    }

    pub(super) fn local(&mut self, id: hir::LocalId) -> Lowered<Place> {
        let result = self.result_place.filter(|_| self.tree.result == Some(id));
        if let Some(place) = result.or(self.locals[id.0 as usize]) {
            return Ok(place);
        }
        let local = self.tree.locals[id.0 as usize];
        let layout = self.layout(local.ty)?;
        let align = abi::variable_alignment(self.program, local.ty, layout, local.min_align);
        let place = Place::new(self.b.func.add_slot(layout.size, align), align);
        self.locals[id.0 as usize] = Some(place);
        Ok(place)
    }

    pub(super) fn symbol(&mut self, what: Addressed<'a>) -> Lowered<Place> {
        let symbol = self.unit.address_of(what)?;
        let align = match symbol {
            warplens_ir::Symbol::Global(id) => self.unit.module.global(id).align,
            warplens_ir::Symbol::Function(_) => 1,
        };
        Ok(Place::new(
            self.b.func.intern(Op::Address(symbol), Type::PTR),
            align,
        ))
    }

    pub(super) fn offset(&mut self, place: Place, bytes: u64) -> Place {
        Place {
            pointer: self.b.offset(place.pointer, bytes),
            access: place.access.at(bytes),
            bits: None,
        }
    }

    /// The place `index` elements further on, where `index` is a signed `I64`.
    pub(super) fn element(&mut self, place: Place, index: Value, stride: u64) -> Place {
        if let Some(index) = self.b.func.as_const(index) {
            return self.offset(place, index.wrapping_mul(stride));
        }
        let bytes = if stride == 1 {
            index
        } else {
            self.b.binary_const(BinaryOp::Mul, index, stride)
        };
        Place {
            pointer: self.b.ptr_add(place.pointer, bytes),
            access: place.access.at(stride),
            bits: None,
        }
    }

    pub(super) fn record(&self, ty: hir::Type) -> Lowered<&'a hir::Record<'a>> {
        match self.program.kind(ty) {
            TypeKind::Record(id) => Ok(&self.program[id]),
            _ => Err(self
                .layout(ty)
                .err()
                .unwrap_or_else(|| "this is not an object of a class".into())),
        }
    }

    pub(super) fn field(&mut self, object: Place, field: &hir::Field) -> Place {
        Place {
            bits: field.bits.map(|BitField { shift, width }| (shift, width)),
            ..self.offset(object, field.offset)
        }
    }

    pub(super) fn place(&mut self, expr: &'a Expr<'a>) -> Lowered<Place> {
        let mut place = self.within(Node::Expr(expr), |this| this.find_place(expr))?;
        place.access.volatile = abi::innermost(self.program, expr.ty).0.is_volatile();
        Ok(place)
    }

    fn find_place(&mut self, expr: &'a Expr<'a>) -> Lowered<Place> {
        match expr.kind {
            ExprKind::Local(id) => self.local(id),
            ExprKind::Global(id) => self.symbol(Addressed::Global(id)),
            ExprKind::Function(id) => {
                self.mark_address();
                self.symbol(Addressed::Function(id))
            }
            ExprKind::String(bytes) => self.symbol(Addressed::String(bytes)),
            ExprKind::Deref(pointer) => self.pointee(pointer),
            ExprKind::Field(object, index) => {
                let place = self.place(object)?;
                // Offsets mean nothing in a class that could not be laid out.
                self.layout(object.ty)?;
                Ok(self.field(place, &self.record(object.ty)?.fields[index as usize]))
            }
            ExprKind::Base(object, index) => self.base(object, index),
            ExprKind::Derived(base, index) => {
                let place = self.place(base)?;
                let offset = self.record(expr.ty)?.bases[index as usize].offset;
                let pointer = self.b.offset(place.pointer, offset.wrapping_neg());
                self.place_at(pointer, expr.ty)
            }
            ExprKind::Lane(vector, lane) => {
                let (place, index) = (self.place(vector)?, self.index(lane)?);
                Ok(self.element(place, index, self.layout(expr.ty)?.size))
            }
            ExprKind::Temporary {
                local,
                value,
                extended,
            } => {
                let place = self.local(local)?;
                self.initialize(place, value)?;
                self.destroy_later(place, value.ty, extended);
                Ok(place)
            }
            ExprKind::Conditional(&(condition, yes, no)) => {
                self.conditional_place(condition, [yes, no])
            }
            ExprKind::Comma(first, second) => {
                self.discard(first)?;
                self.place(second)
            }
            ExprKind::Assign(target, value) => Ok(self.assign(target, value)?.0),
            ExprKind::Update(update) => Ok(self.update(update)?.0),
            ExprKind::Unknown(problem, _) => Err(self.program[problem].message.clone()),
            _ => self.materialize(expr),
        }
    }

    fn conditional_place(
        &mut self,
        condition: &'a Expr<'a>,
        arms: [&'a Expr<'a>; 2],
    ) -> Lowered<Place> {
        let mut align = u32::MAX;
        let pointer = self.choose(condition, arms, |this, arm| {
            let place = this.place(arm)?;
            align = align.min(place.access.align);
            match place.bits {
                Some(_) => {
                    Err("changing a bit-field through a conditional is not supported".into())
                }
                None => Ok(smallvec![this.change_space(place.pointer, Space::Generic)]),
            }
        })?;
        Ok(Place::new(pointer[0], align.into()))
    }

    /// What a pointer points to. It may be more, or in a packed class less, aligned than its type.
    pub(super) fn pointee(&mut self, pointer: &'a Expr<'a>) -> Lowered<Place> {
        let (target, stride) = (self.target_of(pointer.ty), self.stride(pointer.ty));
        match pointer.kind {
            ExprKind::AddressOf(object) => self.place(object),
            ExprKind::Offset(base, count) => {
                let (base, count) = (self.pointee(base)?, self.index(count)?);
                Ok(self.element(base, count, stride?))
            }
            _ => {
                let pointer = self.single(pointer)?;
                let element = abi::innermost(self.program, target).0;
                Ok(Place::new(
                    pointer,
                    self.least_alignment(element).unwrap_or(1),
                ))
            }
        }
    }

    pub(super) fn target_of(&self, pointer: hir::Type) -> hir::Type {
        match self.program.kind(pointer) {
            TypeKind::Pointer(to) | TypeKind::Reference(to) | TypeKind::RvalueReference(to) => to,
            _ => hir::Type::VOID,
        }
    }

    /// The bytes by which a pointer of this type advances.
    pub(super) fn stride(&self, pointer: hir::Type) -> Lowered<u64> {
        let target = self.target_of(pointer);
        match self.program.kind(target) {
            TypeKind::Void | TypeKind::Function(_) => Ok(1),
            _ => Ok(self.layout(target)?.size),
        }
    }

    fn index(&mut self, expr: &'a Expr<'a>) -> Lowered<Value> {
        let (scalar, value) = (self.scalar(expr.ty)?, self.value(expr)?);
        Ok(self.b.resize(value[0], Type::I64, scalar.is_signed()))
    }

    pub(super) fn load(&mut self, place: Place, ty: hir::Type) -> Lowered<Args> {
        let Some((scalar, lanes)) = self.shape(ty)?.lanes() else {
            return Ok(Args::new());
        };
        if place.bits.is_some() {
            return Ok(smallvec![self.load_bits(place, scalar)?]);
        }
        let stored = scalar.stored();
        let load_lane = |lane: u64| {
            let place = self.offset(place, lane * stored.bytes());
            let value = self.b.load(stored, place.pointer, place.access);
            self.unstore(value, scalar)
        };
        Ok((0..lanes as u64).map(load_lane).collect())
    }

    /// Stores a scalar or vector, and gives the value that the place now holds.
    pub(super) fn store(&mut self, place: Place, ty: hir::Type, values: Args) -> Lowered<Args> {
        let Some((scalar, _)) = self.shape(ty)?.lanes() else {
            return Ok(values);
        };
        if place.bits.is_some() {
            return Ok(smallvec![self.store_bits(place, scalar, values[0])?]);
        }
        for (lane, &value) in values.iter().enumerate() {
            let value = self.storable(value, scalar);
            let place = self.offset(place, lane as u64 * scalar.stored().bytes());
            self.b.store(place.pointer, value, place.access);
        }
        Ok(values)
    }

    /// A value as [`Scalar::stored`].
    pub(super) fn storable(&mut self, value: Value, scalar: Scalar) -> Value {
        if scalar.stored() == scalar.ty() {
            return value;
        }
        let address = self.b.bits_of(value);
        self.b.resize(address, Type::I64, false)
    }

    /// The reverse of [`Self::storable`].
    pub(super) fn unstore(&mut self, value: Value, scalar: Scalar) -> Value {
        if scalar.stored() == scalar.ty() {
            return value;
        }
        let address = self.b.resize(value, scalar.ty().as_int(), false);
        self.b.cast(CastOp::Bits, address, scalar.ty())
    }

    /// The type that a bit-field is computed in, and its fragments. These cover no byte that holds
    /// none of its bits, since another thread may own that.
    fn fragments(&mut self, place: Place, scalar: Scalar) -> Lowered<(Type, Vec<Fragment>)> {
        let (first, width) = place.bits.map_or((0, 0), |(shift, width)| {
            (u64::from(shift), u64::from(width))
        });
        if matches!(scalar, Scalar::Wide { .. }) || width > scalar.ty().bytes() * 8 {
            return Err(
                "a bit-field of more than 64 bits, or wider than its type, is not supported".into(),
            );
        }
        let (mut fragments, mut byte) = (Vec::new(), 0);
        while byte * 8 < first + width {
            let place = self.offset(place, byte);
            let size = u64::from(place.access.align.min(4))
                .min(1 << ((first + width).div_ceil(8) - byte).ilog2());
            let (low, high) = (first.max(byte * 8), (first + width).min((byte + size) * 8));
            let mask = (1 << (high - low)) - 1;
            fragments.push(Fragment {
                place,
                ty: Type::int(size),
                shift: low - byte * 8,
                start: low - first,
                mask,
            });
            byte += size;
        }
        Ok((
            if scalar.ty() == Type::I64 {
                Type::I64
            } else {
                Type::I32
            },
            fragments,
        ))
    }

    fn load_bits(&mut self, place: Place, scalar: Scalar) -> Lowered<Value> {
        let (work, fragments) = self.fragments(place, scalar)?;
        let mut value = self.b.constant(work, 0);
        for Fragment {
            place,
            ty,
            shift,
            start,
            mask,
        } in fragments
        {
            let unit = self.b.load(ty, place.pointer, place.access);
            let unit = self.b.resize(unit, work, false);
            let part = self.b.binary_const(BinaryOp::LShr, unit, shift);
            let part = self.b.binary_const(BinaryOp::And, part, mask);
            let part = self.b.binary_const(BinaryOp::Shl, part, start);
            value = self.b.binary(BinaryOp::Or, value, part);
        }
        Ok(self.field_value(value, place, scalar))
    }

    fn store_bits(&mut self, place: Place, scalar: Scalar, value: Value) -> Lowered<Value> {
        let (work, fragments) = self.fragments(place, scalar)?;
        let value = self.b.resize(value, work, false);
        for Fragment {
            place,
            ty,
            shift,
            start,
            mask,
        } in fragments
        {
            let part = self.b.binary_const(BinaryOp::LShr, value, start);
            let part = self.b.binary_const(BinaryOp::And, part, mask);
            let mut unit = self.b.binary_const(BinaryOp::Shl, part, shift);
            if mask != ty.mask() {
                let old = self.b.load(ty, place.pointer, place.access);
                let old = self.b.resize(old, work, false);
                let others = self.b.binary_const(BinaryOp::And, old, !(mask << shift));
                unit = self.b.binary(BinaryOp::Or, others, unit);
            }
            let unit = self.b.resize(unit, ty, false);
            self.b.store(place.pointer, unit, place.access);
        }
        Ok(self.field_value(value, place, scalar))
    }

    /// The low bits of `value`, extended to the bit-field's type.
    fn field_value(&mut self, value: Value, place: Place, scalar: Scalar) -> Value {
        let spare = u64::from(self.b.ty(value).bits())
            - place.bits.map_or(0, |(_, width)| u64::from(width));
        let raised = self.b.binary_const(BinaryOp::Shl, value, spare);
        let extended = self.b.binary_const(
            if scalar.is_signed() {
                BinaryOp::AShr
            } else {
                BinaryOp::LShr
            },
            raised,
            spare,
        );
        let narrow = self.b.resize(extended, scalar.ty().as_int(), false);
        self.b.reinterpret(narrow, scalar.ty())
    }
}
