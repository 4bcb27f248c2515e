//! The interpreter's memory. Objects are bytes, with a note of where pointers lie in them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::eval::heap::Allocation;
use crate::eval::{Constant, Eval, Scalar, Stop, decode, encode, wrap};
use crate::limits;
use crate::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Base<'a> {
    /// An object of the running evaluation.
    Object(usize),
    /// One of its allocations.
    Heap(usize),
    /// The `std::type_info` of a type. Only its address is constant.
    TypeInfo(Type),
    Constant(&'a Constant<'a>),
    Static(Addressed<'a>),
    /// The first word of a pointer to a virtual function. The offset is its value.
    Virtual(FunctionId),
    /// Address 0.
    Null,
    /// An object that exists only at run time. Its address can be passed around, but not read.
    Runtime,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pointer<'a> {
    pub base: Base<'a>,
    pub offset: i64,
}

impl<'a> Pointer<'a> {
    pub fn to(base: Base<'a>) -> Self {
        Pointer { base, offset: 0 }
    }

    pub fn plus(self, bytes: i64) -> Self {
        Pointer {
            offset: self.offset.wrapping_add(bytes),
            ..self
        }
    }

    pub fn is_unknown(self) -> bool {
        self.base == Base::Runtime
    }

    pub fn from_scalar(value: Scalar<'a>) -> Eval<Self> {
        match value {
            Scalar::Pointer(pointer) => Ok(pointer),
            Scalar::Int(offset) => Ok(Pointer {
                base: Base::Null,
                offset: offset as i64,
            }),
            Scalar::Float(_) => Err(Stop::NotConstant),
        }
    }

    pub fn into_scalar(self) -> Scalar<'a> {
        if self.base == Base::Null {
            Scalar::Int((self.offset as u64).into())
        } else {
            Scalar::Pointer(self)
        }
    }
}

pub(super) type Bytes = SmallVec<[u8; 16]>;

#[derive(Default, Clone)]
pub(super) struct Object<'a> {
    pub bytes: Bytes,
    /// By offset. The bytes there hold the offset from the base.
    pub pointers: BTreeMap<u64, Base<'a>>,
}

#[derive(Default, Clone)]
pub(crate) struct Machine<'a> {
    pub(super) objects: Vec<Object<'a>>,
    /// The results of calls whose arguments and result hold no pointer, by the arguments' bytes.
    pub(super) results: FxHashMap<(FunctionId, Bytes), Bytes>,
    pub(super) bytes_held: u64,
    /// `None` once it is freed.
    pub(super) heap: Vec<Option<Allocation<'a>>>,
    pub(super) live_allocations: usize,
    pub(super) steps: u64,
    /// When an evaluation that is only a guess gives up.
    pub(super) patience: Option<u64>,
    pub(super) depth: u32,
    /// An evaluation stopped at something that we do not run, and not at a breach of the rules.
    pub(super) has_given_up: bool,
}

impl<'a> Machine<'a> {
    /// An object of the running evaluation, if it is still there.
    fn object(&mut self, base: Base<'a>) -> Option<&mut Object<'a>> {
        match base {
            Base::Object(index) => self.objects.get_mut(index),
            Base::Heap(index) => Some(&mut self.heap.get_mut(index)?.as_mut()?.object),
            _ => None,
        }
    }
    pub(super) fn release_from(&mut self, first: usize) {
        self.bytes_held -= self
            .objects
            .drain(first..)
            .map(|object| object.bytes.len() as u64)
            .sum::<u64>();
    }
}

impl<'a> Sema<'a> {
    pub(super) fn size_of(&mut self, ty: Type) -> Eval<u64> {
        let ty = self.stored_type(ty);
        match self.program.layout(ty) {
            Some(layout) => Ok(layout.size),
            None if self.is_void(ty) => Ok(1),
            None => Ok(self.layout(ty, Span::NONE)?.size),
        }
    }

    pub(super) fn allocate(&mut self, ty: Type, span: Span) -> Eval<Pointer<'a>> {
        let size = self.size_of(ty)?;
        let object = self.new_object(size, span)?;
        self.machine.objects.push(object);
        Ok(Pointer::to(Base::Object(self.machine.objects.len() - 1)))
    }

    pub(super) fn new_object(&mut self, size: u64, span: Span) -> Eval<Object<'a>> {
        if self.machine.bytes_held.saturating_add(size) > limits::EVALUATION_BYTES {
            return Err(self.give_up(
                span,
                "constant evaluation holds",
                limits::EVALUATION_BYTES,
                "bytes",
            ));
        }
        self.spend(size / 256, span)?;
        self.machine.bytes_held += size;
        Ok(Object {
            bytes: SmallVec::from_elem(0, size as usize),
            ..Object::default()
        })
    }

    /// A copy of `size` bytes, with the pointers among them.
    pub(super) fn read_bytes(&mut self, from: Pointer<'a>, size: u64) -> Eval<Object<'a>> {
        let start = u64::try_from(from.offset).map_err(|_| Stop::NotConstant)?;
        let range = start..start + size;
        let constant = match from.base {
            Base::Object(_) | Base::Heap(_) => {
                let object = self.machine.object(from.base).ok_or(Stop::NotConstant)?;
                return excerpt(
                    &object.bytes,
                    object
                        .pointers
                        .range(range.clone())
                        .map(|(&at, &base)| (at, base)),
                    range,
                );
            }
            Base::Static(Addressed::String(bytes)) => {
                return excerpt(bytes, std::iter::empty(), range);
            }
            Base::Static(Addressed::Global(id)) => {
                // Why a constant has no value was found out, and forgotten, when it was first asked for.
                let is_constant = self.program[id].ty.is_const();
                self.global_constant(id)?.ok_or_else(|| {
                    if is_constant {
                        self.unsupported_step()
                    } else {
                        Stop::NotConstant
                    }
                })?
            }
            Base::Constant(constant) => constant,
            _ => return Err(Stop::NotConstant),
        };
        let first = constant
            .pointers
            .partition_point(|&(at, _)| at < range.start);
        excerpt(
            constant.bytes,
            constant.pointers[first..]
                .iter()
                .copied()
                .take_while(|&(at, _)| at < range.end),
            range.clone(),
        )
    }

    pub(super) fn write_bytes(&mut self, to: Pointer<'a>, source: &Object<'a>) -> Eval<()> {
        let (Some(object), Ok(start)) = (self.machine.object(to.base), usize::try_from(to.offset))
        else {
            return Err(Stop::NotConstant);
        };
        let end = start + source.bytes.len();
        object
            .bytes
            .get_mut(start..end)
            .ok_or(Stop::NotConstant)?
            .copy_from_slice(&source.bytes);
        while let Some((&stale, _)) = object.pointers.range(start as u64..end as u64).next() {
            object.pointers.remove(&stale);
        }
        object.pointers.extend(
            source
                .pointers
                .iter()
                .map(|(at, &base)| (at + start as u64, base)),
        );
        Ok(())
    }

    pub(super) fn clear(&mut self, at: Pointer<'a>, size: u64) -> Eval<()> {
        self.write_bytes(
            at,
            &Object {
                bytes: SmallVec::from_elem(0, size as usize),
                ..Object::default()
            },
        )
    }

    pub(super) fn read(
        &mut self,
        from: Pointer<'a>,
        ty: Type,
        bits: Option<BitField>,
    ) -> Eval<Scalar<'a>> {
        if let Some(field) = bits {
            let is_signed = self.program.integer_shape(ty).is_some_and(|shape| shape.1);
            return Ok(Scalar::Int(wrap(
                (self.read_unit(from, field)?.0 >> field.shift) as i128,
                (field.width.into(), is_signed),
            )));
        }
        if let (Base::Object(index), Ok(start)) = (from.base, usize::try_from(from.offset))
            && let Some(object) = self
                .machine
                .objects
                .get(index)
                .filter(|object| object.pointers.is_empty())
            && let Some(number) = object
                .bytes
                .get(start..)
                .and_then(|bytes| decode(&self.program, bytes, ty))
        {
            return Ok(number);
        }
        let size = self.size_of(ty)?;
        let object = self.read_bytes(from, size)?;
        match (
            object.pointers.first_key_value(),
            decode(&self.program, &object.bytes, ty),
        ) {
            (None, Some(number)) => Ok(number),
            (Some((0, &base)), Some(Scalar::Int(offset))) if self.is_pointer(ty) => {
                Ok(Scalar::Pointer(Pointer {
                    base,
                    offset: offset as i64,
                }))
            }
            _ => Err(Stop::NotConstant),
        }
    }

    /// The bytes that a bit-field touches, and how many they are.
    fn read_unit(&mut self, from: Pointer<'a>, field: BitField) -> Eval<(u128, usize)> {
        let size = (usize::from(field.shift) + usize::from(field.width)).div_ceil(8);
        let mut padded = [0; 16];
        padded
            .get_mut(..size)
            .ok_or(Stop::NotConstant)?
            .copy_from_slice(&self.read_bytes(from, size as u64)?.bytes);
        Ok((u128::from_le_bytes(padded), size))
    }

    pub(super) fn write(
        &mut self,
        to: Pointer<'a>,
        ty: Type,
        bits: Option<BitField>,
        value: Scalar<'a>,
    ) -> Eval<()> {
        let mut object = Object::default();
        if let (Some(field), Scalar::Int(value)) = (bits, value) {
            let (unit, size) = self.read_unit(to, field)?;
            let mask = (wrap(-1, (field.width.into(), false)) as u128) << field.shift;
            object.bytes.extend_from_slice(
                &(unit & !mask | (value as u128) << field.shift & mask).to_le_bytes()[..size],
            );
        } else {
            let size = self.size_of(ty)? as usize;
            object.bytes.extend_from_slice(
                encode(&self.program, value, ty)
                    .get(..size)
                    .ok_or(Stop::NotConstant)?,
            );
        }
        if let Scalar::Pointer(pointer) = value {
            object.pointers.insert(0, pointer.base);
        }
        self.write_bytes(to, &object)
    }
}

fn excerpt<'a>(
    bytes: &[u8],
    pointers: impl Iterator<Item = (u64, Base<'a>)>,
    range: std::ops::Range<u64>,
) -> Eval<Object<'a>> {
    let bytes = bytes
        .get(range.start as usize..range.end as usize)
        .ok_or(Stop::NotConstant)?;
    Ok(Object {
        bytes: bytes.into(),
        pointers: pointers
            .map(|(at, base)| (at - range.start, base))
            .collect(),
    })
}
