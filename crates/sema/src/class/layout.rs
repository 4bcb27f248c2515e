//! Completing a class: its members' types, and their offsets by the Itanium C++ ABI.

use crate::class::{DataMember, Definition};
use crate::names::last;
use crate::prelude::*;
use crate::{attributes, limits};

/// What a class that holds this one must know about its layout.
#[derive(Debug, Clone, Default)]
pub(crate) struct Placement {
    /// The size without tail padding, which `[[no_unique_address]]` lets another member use.
    data_size: u64,
    /// Its empty subobjects near the start. Two of one class may not share an address.
    empties: Box<[(RecordId, u64)]>,
    /// How many of those come with it as a base. The others are in its virtual bases.
    empties_as_base: usize,
}

/// Only empty subobjects this near the start can collide with an empty base of an enclosing class.
const EMPTIES_REACH: u64 = 64;
pub(super) const POINTER: Layout = Layout { size: 8, align: 8 };

/// A layout under construction. Positions are in bits, for bit-fields.
pub(super) struct Builder {
    is_union: bool,
    /// The largest alignment that `packed` or `#pragma pack` leaves a member.
    max_align: u64,
    end: u64,
    size: u64,
    align: u64,
    empties: Vec<(RecordId, u64)>,
    /// Those in virtual bases.
    shared_empties: Vec<(RecordId, u64)>,
}

impl Builder {
    fn next_byte(&self) -> u64 {
        if self.is_union {
            0
        } else {
            self.end.div_ceil(8)
        }
    }

    fn collides(&self, empties: &[(RecordId, u64)], at: u64) -> bool {
        !self.is_union
            && empties.iter().any(|&(record, offset)| {
                let moved = (record, offset + at);
                self.empties.contains(&moved) || self.shared_empties.contains(&moved)
            })
    }

    fn first_free(&self, empties: &[(RecordId, u64)], align: u64) -> u64 {
        let mut offset = self.next_byte().next_multiple_of(align);
        while self.collides(empties, offset) {
            offset += align;
        }
        offset
    }

    fn occupy(&mut self, offset: u64, data_size: u64, layout: Layout, empties: &[(RecordId, u64)]) {
        if data_size > 0 {
            self.end = self.end.max((offset + data_size) * 8);
        }
        self.size = self.size.max(offset + layout.size);
        self.align = self.align.max(layout.align);
        let moved = empties.iter().map(|&(record, at)| (record, at + offset));
        self.empties
            .extend(moved.filter(|&(_, at)| at < EMPTIES_REACH));
    }

    fn place_bits(&mut self, width: u64, unit: Layout, is_packed: bool, is_named: bool) -> u64 {
        let unit_bits = unit.size * 8;
        let mut start = if self.is_union { 0 } else { self.end };
        if width == 0 || !is_packed && start % unit_bits + width > unit_bits {
            start = start.next_multiple_of(unit_bits);
        }
        self.end = self.end.max(start + width);
        self.size = self.size.max(self.end.div_ceil(8));
        if is_named {
            self.align = self.align.max(unit.align.min(self.max_align));
        }
        start
    }
}

impl<'a> Sema<'a> {
    /// Lays the class out and finds its special members.
    pub fn complete(&mut self, record: RecordId, span: Span) -> Res<()> {
        match self[record].completion {
            Lazy::Done(result) => return result,
            Lazy::Running => {
                return Err(self.circular(span, "a class is used while it is incomplete"));
            }
            Lazy::Pending => {}
        }
        if !self.is_defined(record)? && !self.program[record].span.is_builtin() {
            return Err(self.incomplete(record, span));
        }
        let scope = self.member_scope(record)?;
        let Some(Definition { syntax, env }) = self[record].definition else {
            return Ok(());
        };
        self.force(
            |s| &mut s[record].completion,
            env.within(scope),
            syntax.span,
            |s| {
                s.program[record].is_union = syntax.is_union;
                s[record].unknown_part = s[record].unknown_part.or(s[record].unread);
                for index in 0..s[record].bases.len() {
                    s.complete(s[record].bases[index].record, syntax.span)
                        .map_err(|failure| s.hard(failure))?;
                    s[record].varies_by_release |=
                        s[s[record].bases[index].record].varies_by_release;
                }
                let mut fields = Vec::with_capacity(s[record].members.len());
                for index in 0..s[record].members.len() {
                    fields.push(s.field(s[record].members[index])?);
                }
                s[record].min_align = s[record]
                    .min_align
                    .max(s.requested_alignment(syntax.attributes)?);
                let packing = if attributes::has(syntax.attributes, "packed") {
                    Some(1)
                } else {
                    syntax.pack
                };
                s.finish_class(record, &mut fields, packing.map_or(u64::MAX, u64::from))
            },
        )
    }

    fn field(&mut self, member: DataMember<'a>) -> Res<Field> {
        let syntax = member.syntax;
        let mut ty = self.resolve_or_unknown(syntax.ty)?;
        let sized = match self.kind(ty) {
            TypeKind::Function(_) if !self.is_c() => {
                self.tables.unread.in_user_code |= !self.in_library_header(syntax.span);
                let what = "member functions that are declared through a typedef";
                return Err(self.unsupported(syntax.span, what));
            }
            TypeKind::Array(element, None) => element,
            _ => ty,
        };
        if let Err(failure) = self.object_layout(sized, syntax.span) {
            // A class with an unknown part still has its other members.
            let is_partly_known = self
                .record_of(self.innermost_element(ty))
                .is_some_and(|inner| matches!(self[inner].completion, Lazy::Done(Ok(()))));
            if !is_partly_known {
                let failure = self.hard(failure);
                ty = self.unknown_type(failure);
            }
        }
        let bits = match syntax.bit_width {
            Some(width) => {
                let width = self
                    .expr(width)
                    .and_then(|width| self.integer_operand(width))?;
                let limit = self
                    .program
                    .layout(ty)
                    .filter(|_| self.program.integer_shape(ty).is_some())
                    .map_or(0, |layout| layout.size * 8);
                let width = self.constant_integer(width)?;
                match u8::try_from(width) {
                    Ok(width) if u64::from(width) <= limit && limit > 0 => {
                        Some(BitField { shift: 0, width })
                    }
                    _ if width > 0 && limit > 0 && !self.is_c() => {
                        let what = "bit-fields that are wider than their type";
                        return Err(self.unsupported(syntax.span, what));
                    }
                    _ => {
                        return Err(self.ill_formed(
                            syntax.span,
                            "a bit-field must be an integer, and no wider than its type",
                        ));
                    }
                }
            }
            None => None,
        };
        Ok(Field {
            name: syntax.name.as_ref().map(|name| last(name).symbol),
            ty,
            offset: 0,
            bits,
        })
    }

    /// Completes a class whose bases are complete and whose fields have their types.
    pub fn finish_class(
        &mut self,
        record: RecordId,
        fields: &mut [Field],
        max_align: u64,
    ) -> Res<()> {
        self.program[record].fields = self.slice(fields);
        self.find_special_members(record)?;
        let (mut bases, primary) = self.list_bases(record);
        match self.lay_out(record, (&mut bases, primary), fields, max_align) {
            Ok(layout) if self[record].unknown_part.is_none() => {
                self.program[record].layout = Some(layout)
            }
            Ok(_) => {}
            Err(failure) => self[record].unknown_part = Some(failure),
        }
        self.program[record].bases = self.slice(&bases);
        self.program[record].fields = self.slice(fields);
        self.build_tables(record, primary)
    }

    /// The empty subobjects in the non-virtual part of a class.
    pub(super) fn own_empties(&self, class: RecordId) -> &[(RecordId, u64)] {
        let placement = &self[class].placement;
        &placement.empties[..placement.empties_as_base]
    }

    /// Places the non-virtual part of a base, with the empty subobjects of the virtual bases that `share` its place. Gives its offset.
    pub(super) fn place_base(
        &mut self,
        base: Base,
        shared: &[(RecordId, u64)],
        builder: &mut Builder,
    ) -> Res<u64> {
        let (is_virtual, base) = (base.is_virtual(), base.record);
        let whole = self.layout(self.record_type(base), self.program[base].span)?;
        let (class, Layout { size, align }) = (&self[base], self.program[base].layout_as_base);
        let (is_empty, align) = (class.traits.is_empty, align.min(builder.max_align));
        let own = self.own_empties(base);
        let empties = &[own, shared].concat();
        let offset = if is_empty && !builder.collides(empties, 0) {
            0
        } else {
            builder.first_free(empties, align)
        };
        let (data_size, size) = if is_empty {
            (0, whole.size)
        } else {
            (size, size)
        };
        let (own, shared) = empties.split_at(if is_virtual { 0 } else { own.len() });
        builder.occupy(offset, data_size, Layout { size, align }, own);
        builder
            .shared_empties
            .extend(shared.iter().map(|&(record, at)| (record, at + offset)));
        Ok(offset)
    }

    fn lay_out(
        &mut self,
        record: RecordId,
        (bases, primary): (&mut [Base], Option<usize>),
        fields: &mut [Field],
        max_align: u64,
    ) -> Res<Layout> {
        let Record { is_union, span, .. } = self.program[record];
        let traits = self[record].traits;
        let mut builder = Builder {
            is_union,
            max_align,
            end: 0,
            size: 0,
            align: self[record].min_align,
            empties: Vec::new(),
            shared_empties: Vec::new(),
        };
        let primaries = self.virtual_primaries(record, bases, primary);
        if let Some(primary) = primary {
            let shared = self.shared_empties(&primaries, bases, primary);
            self.place_base(bases[primary], &shared, &mut builder)?;
        } else if self.is_dynamic(record) {
            let align = POINTER.align.min(max_align);
            builder.occupy(0, POINTER.size, Layout { align, ..POINTER }, &[]);
        }
        for index in 0..bases.len() {
            if Some(index) != primary && !bases[index].is_virtual() {
                let shared = self.shared_empties(&primaries, bases, index);
                bases[index].offset = self.place_base(bases[index], &shared, &mut builder)?;
            }
        }
        for (index, field) in fields.iter_mut().enumerate() {
            let attributes = self[record]
                .members
                .get(index)
                .map_or(&[][..], |member| member.syntax.attributes);
            let is_packed = attributes::has(attributes, "packed");
            // A built-in member that this release lacks takes no room.
            let inner = self.record_of(self.innermost_element(field.ty));
            self[record].varies_by_release |= inner.is_some_and(|it| self[it].varies_by_release)
                || span.is_builtin() && attributes::has(attributes, "wl_declared");
            if span.is_builtin() && self.is_absent(attributes, Dependent::Layouts) {
                continue;
            }
            let mut layout = match self.kind(field.ty) {
                TypeKind::Array(element, None) => Layout {
                    size: 0,
                    ..self.layout(element, span)?
                },
                _ => self.layout(field.ty, span)?,
            };
            if let Some(bits) = &mut field.bits {
                let start = builder.place_bits(
                    bits.width.into(),
                    layout,
                    is_packed || max_align != u64::MAX,
                    field.name.is_some(),
                );
                (field.offset, bits.shift) = (start / 8, (start % 8) as u8);
                continue;
            }
            let syntax = self[record]
                .members
                .get(index)
                .map(|member| member.syntax.ty);
            layout.align = syntax
                .map_or(Ok(None), |ty| self.typedef_alignment(ty))?
                .unwrap_or(layout.align)
                .min(if is_packed { 1 } else { max_align })
                .max(self.requested_alignment(attributes)?);
            let empties = inner.map_or(&[][..], |inner| &self[inner].placement.empties);
            // [[no_unique_address]] lays a member out as a base is.
            let overlapping = self
                .record_of(field.ty)
                .filter(|_| attributes::has(attributes, "no_unique_address"));
            let is_empty = overlapping.is_some_and(|inner| self[inner].traits.is_empty);
            field.offset = if is_empty && !builder.collides(empties, 0) {
                0
            } else {
                builder.first_free(empties, layout.align)
            };
            let data_size = overlapping.map_or(layout.size, |inner| {
                if is_empty {
                    0
                } else {
                    self[inner].placement.data_size
                }
            });
            builder.occupy(field.offset, data_size, layout, empties);
            if builder.size > limits::OBJECT_BYTES {
                return Err(self.too_large(span));
            }
        }
        if traits.is_empty {
            builder.empties.push((record, 0));
        }
        let (own_size, own_align) = (builder.size, builder.align);
        let empties_as_base = builder.empties.len();
        self.lay_out_virtual_bases(record, (bases, primary), &mut builder)?;
        let has_only_empty_arrays = builder.size == 0 && fields.iter().any(|it| it.bits.is_none());
        let least = u64::from(!self.is_c() && !has_only_empty_arrays);
        let size = builder.size.max(least).next_multiple_of(builder.align);
        let own_size = if traits.keeps_tail_padding {
            size
        } else {
            own_size
        };
        self.program[record].layout_as_base = Layout {
            size: own_size,
            align: own_align,
        };
        self[record].placement = Placement {
            data_size: own_size.max(builder.end.div_ceil(8)),
            empties: [builder.empties, builder.shared_empties].concat().into(),
            empties_as_base,
        };
        Ok(Layout {
            size,
            align: builder.align,
        })
    }

    /// Notes that the verdict may hang on a type's size or offsets.
    pub fn note_measured(&mut self, ty: Type) {
        let record = self.record_of(self.innermost_element(ty));
        if record.is_some_and(|it| self[it].varies_by_release) {
            self.note_read(Read::ReleaseLayout);
        }
    }
}
