//! Braced initialisers of arrays, vectors and plain classes, with designators and elided braces.

use std::collections::BTreeMap;

use crate::expr::Operand;
use crate::expr::init::is_all_zero;
use crate::prelude::*;

/// What has been given for an object so far. A later designator may go back into any part.
#[derive(Clone, Default)]
struct Filled<'a> {
    whole: Option<ExprRef<'a>>,
    parts: BTreeMap<u64, Filled<'a>>,
}

/// The initialisers that are left in one pair of braces.
struct Cursor<'a> {
    rest: &'a [Operand<'a>],
    /// How many designators of the first one have been followed.
    followed: usize,
}

impl<'a> Cursor<'a> {
    /// The next initialiser's remaining designators, and its value.
    fn peek(&self) -> Option<(&'a [ast::Designator<'a>], Operand<'a>)> {
        Some(match *self.rest.first()? {
            Operand::Designated(path, &value) => (&path[self.followed..], value),
            value => (&[], value),
        })
    }

    fn advance(&mut self) {
        (self.rest, self.followed) = (&self.rest[1..], 0);
    }
}

/// The longest `[first ... last]` range, whose elements are each written out.
const MAX_RANGE: u64 = 1 << 20;

impl<'a> Sema<'a> {
    pub fn aggregate_initialize(
        &mut self,
        ty: Type,
        elements: &'a [Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let mut filled = Filled::default();
        self.fill_braces(ty, &mut filled, elements, span)?;
        self.aggregate_value(ty, &filled, span)
    }

    fn is_aggregate(&mut self, ty: Type, span: Span) -> Res<bool> {
        match self.kind(ty) {
            TypeKind::Record(record) => self
                .complete(record, span)
                .map(|()| self[record].traits.is_aggregate),
            kind => Ok(matches!(kind, TypeKind::Array(..) | TypeKind::Vector(..))),
        }
    }

    /// The value of a character array that a string literal initialises.
    pub fn string_initializer(&mut self, literal: ExprRef<'a>, array: Type) -> Option<ExprRef<'a>> {
        let (
            ExprKind::String(bytes),
            TypeKind::Array(unit, Some(units)),
            TypeKind::Array(element, length),
        ) = (literal.kind, self.kind(literal.ty), self.kind(array))
        else {
            return None;
        };
        let length = length.unwrap_or(units);
        let width = self
            .program
            .layout(element)
            .filter(|&layout| {
                Some(layout) == self.program.layout(unit) && self.is_integer(element)
            })?
            .size;
        if length + 1 < units {
            return None;
        }
        let ty = self.array_of(element, Some(length));
        let values = bytes
            .chunks(width as usize)
            .take(length as usize)
            .zip(0..)
            .filter_map(|(bytes, start)| {
                let value = self.literal(
                    crate::eval::decode(&self.program, bytes, element)?,
                    element,
                    literal.span,
                )?;
                Some((Part::Elements { start, count: 1 }, value))
            });
        let parts = self.slice(&values.collect::<Vec<_>>());
        Some(self.value(
            ExprKind::Aggregate {
                parts,
                zeroed: length > units,
            },
            ty,
            literal.span,
        ))
    }

    fn fill_braces(
        &mut self,
        ty: Type,
        filled: &mut Filled<'a>,
        elements: &'a [Operand<'a>],
        span: Span,
    ) -> Res<()> {
        if let [Operand::Expr(only)] = *elements
            && let Some(text) = self.string_initializer(only, ty)
        {
            filled.whole = Some(text);
            return Ok(());
        }
        let mut cursor = Cursor {
            rest: elements,
            followed: 0,
        };
        self.fill_parts(ty, filled, &mut cursor, true)?;
        // C only warns of initialisers that are left over.
        if !cursor.rest.is_empty() && !self.is_c() {
            return Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &[ty],
                worded!(
                    program,
                    "there are too many initialisers for `{}`",
                    program.describe_type(ty)
                ),
            ));
        }
        Ok(())
    }

    /// The parts that initialisers fill, for a class, and how many there are.
    fn positions(&self, ty: Type) -> (Vec<Part>, u64) {
        match self.kind(ty) {
            TypeKind::Record(record) => {
                let parts = self.parts(record);
                let count = parts.len() as u64;
                (parts, count)
            }
            TypeKind::Vector(_, lanes) => (Vec::new(), lanes.into()),
            TypeKind::Array(_, length) => (Vec::new(), length.unwrap_or(u64::MAX)),
            _ => (Vec::new(), 0),
        }
    }

    fn fill_parts(
        &mut self,
        ty: Type,
        filled: &mut Filled<'a>,
        cursor: &mut Cursor<'a>,
        is_braced: bool,
    ) -> Res<()> {
        let (parts, count) = self.positions(ty);
        let is_union = self
            .record_of(ty)
            .is_some_and(|record| self.program[record].is_union);
        let mut may_designate = is_braced
            || cursor.followed > 0
            || cursor.peek().is_some_and(|(path, _)| !path.is_empty());
        let mut position = 0;
        filled.whole = None;
        while let Some((path, value)) = cursor.peek() {
            let mut last = position;
            match path.first() {
                Some(_) if !may_designate => break,
                Some(designator) => {
                    let next = position;
                    (position, last) =
                        self.designated(ty, &parts, designator, cursor, value.span())?;
                    // [dcl.init.list]; Clang takes any order, as in C.
                    if position + 1 < next
                        && self.is_class(ty)
                        && !is_union
                        && self.is_cuda()
                        && self.options.dialect.has_host_stubs
                    {
                        let message = "designators must follow the order of the members";
                        return Err(self.ill_formed(value.span(), message));
                    }
                }
                None if position >= count => break,
                None => {}
            }
            if last >= count {
                return Err(self.ill_formed(value.span(), "this index lies outside the array"));
            }
            if is_union {
                filled.parts.retain(|&other, _| other == position);
            }
            let part_type = self.part_type(
                ty,
                parts
                    .get(position as usize)
                    .copied()
                    .unwrap_or(Part::Elements { start: 0, count: 1 }),
            );
            self.fill_part(part_type, filled.parts.entry(position).or_default(), cursor)?;
            for copy in position + 1..=last {
                filled.parts.insert(copy, filled.parts[&position].clone());
            }
            position = if is_union { count } else { last + 1 };
            may_designate = is_braced;
        }
        Ok(())
    }

    /// The first and last position that a designator names.
    fn designated(
        &mut self,
        ty: Type,
        parts: &[Part],
        designator: &'a ast::Designator<'a>,
        cursor: &mut Cursor<'a>,
        span: Span,
    ) -> Res<(u64, u64)> {
        match (*designator, self.record_of(ty)) {
            (ast::Designator::Field(name), Some(record)) => {
                let Some(Entity::Field(mut holder, mut index)) =
                    self.lookup_member(record, name, span)?
                else {
                    return Err(self.no_member(ty, name, span));
                };
                // A member of an anonymous class is designated again inside that class.
                cursor.followed += usize::from(holder == record);
                while let (true, Some(outer)) = (holder != record, self[holder].anonymous_in) {
                    (holder, index) = outer;
                }
                let position = parts
                    .iter()
                    .position(|&part| holder == record && part == Part::Field(index));
                position
                    .map(|position| (position as u64, position as u64))
                    .ok_or_else(|| self.no_member(ty, name, span))
            }
            (ast::Designator::Index(first, last), None) => {
                cursor.followed += 1;
                let mut index = |syntax| {
                    self.expr(syntax)
                        .and_then(|index| self.integer_operand(index))
                        .and_then(|index| self.constant_integer(index))
                };
                let (first, last) = (index(first)?, index(last.unwrap_or(first))?);
                match (u64::try_from(first), u64::try_from(last)) {
                    (Ok(first), Ok(last))
                        if first <= last
                            && last - first < MAX_RANGE
                            && last < crate::limits::OBJECT_BYTES =>
                    {
                        Ok((first, last))
                    }
                    _ => Err(self.ill_formed(span, "this index or range is negative or too large")),
                }
            }
            _ => Err(self.ill_formed(
                span,
                worded!(
                    program,
                    "this designator does not fit a `{}`",
                    program.describe_type(ty)
                ),
            )),
        }
    }

    fn fill_part(&mut self, ty: Type, filled: &mut Filled<'a>, cursor: &mut Cursor<'a>) -> Res<()> {
        let Some((path, value)) = cursor.peek() else {
            return Ok(());
        };
        let is_aggregate = self.is_aggregate(ty, value.span())?;
        let takes_whole = match value {
            _ if !path.is_empty() => false,
            _ if !is_aggregate => true,
            Operand::List(elements, span) => {
                let copies = matches!(
                    *elements,
                    [Operand::Expr(only)] if self.derivation(only.ty, ty)?.is_some()
                );
                if !copies {
                    cursor.advance();
                    *filled = Filled::default();
                    return self.fill_braces(ty, filled, elements, span);
                }
                true
            }
            Operand::Expr(expr) if self.is_array(ty) => self.string_initializer(expr, ty).is_some(),
            Operand::Expr(expr) if self.is_vector(ty) => self.is_vector(expr.ty),
            _ => self.conversion(value, ty, true)?.is_some() || self.positions(ty).1 == 0,
        };
        if !takes_whole {
            return self.fill_parts(ty, filled, cursor, false);
        }
        cursor.advance();
        self.check_narrowing(value, ty)?;
        *filled = Filled {
            whole: Some(self.convert(value, ty)?),
            parts: BTreeMap::new(),
        };
        Ok(())
    }

    fn aggregate_value(
        &mut self,
        mut ty: Type,
        filled: &Filled<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if let Some(whole) = filled.whole {
            return Ok(whole);
        }
        if let TypeKind::Array(element, None) = self.kind(ty) {
            ty = self.array_of(
                element,
                Some(
                    filled
                        .parts
                        .last_key_value()
                        .map_or(0, |(last, _)| last + 1),
                ),
            );
        }
        self.layout_if_known(ty, span)?;
        let (class_parts, count) = self.positions(ty);
        let part_at = |start, count| {
            class_parts
                .get(start as usize)
                .copied()
                .unwrap_or(Part::Elements { start, count })
        };
        let record = self.record_of(ty);
        let is_union = record.is_some_and(|record| self.program[record].is_union);
        let has_bit_fields = record.is_some_and(|record| {
            self.program[record]
                .fields
                .iter()
                .any(|field| field.bits.is_some())
        });
        let mut zeroed = is_union || has_bit_fields || filled.parts.is_empty();
        let mut parts = Vec::new();
        let mut next = 0;
        let mut stand_in = None;
        for (position, given) in filled
            .parts
            .iter()
            .map(|(&position, given)| (position, Some(given)))
            .chain([(count, None)])
        {
            while next < position && (!is_union || filled.parts.is_empty()) {
                let missing = part_at(next, position - next);
                next = if record.is_some() { next + 1 } else { position };
                match self.missing_part(ty, missing, &mut stand_in, span)? {
                    Some(value) => parts.push((missing, value)),
                    None => zeroed = true,
                }
            }
            if let Some(given) = given {
                let part = part_at(position, 1);
                let part_type = self.part_type(ty, part);
                let value = self.aggregate_value(part_type, given, span)?;
                parts.push((
                    part,
                    if self.referent(part_type).is_some() {
                        self.extend_lifetime(value)
                    } else {
                        value
                    },
                ));
                next = position + 1;
            }
        }
        let ty = ty.unqualified();
        let value = self.value(
            ExprKind::Aggregate {
                parts: self.slice(&parts),
                zeroed,
            },
            ty,
            span,
        );
        Ok(stand_in.map_or(value, |local| {
            self.value(
                ExprKind::Load(self.place(
                    ExprKind::Temporary {
                        local,
                        value,
                        extended: false,
                    },
                    ty,
                    span,
                )),
                ty,
                span,
            )
        }))
    }

    /// What a part without an initialiser gets, unless that is zeros.
    fn missing_part(
        &mut self,
        whole: Type,
        part: Part,
        stand_in: &mut Option<LocalId>,
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let ty = self.part_type(whole, part);
        if let Some(record) = self.record_of(whole) {
            let failures = self.frame.effects.failures.len();
            let mut value = self.member_default(record, part, None);
            // On the host, an operand that fails leaves its failure here.
            if let Some(first) = self.frame.effects.failures.drain(failures..).next() {
                value = Err(first);
            }
            // What is computed from other members is analysed in a copy of the object.
            if value.is_err() {
                let local = *stand_in
                    .get_or_insert_with(|| self.new_local(None, whole.unqualified(), span));
                let copy = self.place(ExprKind::Local(local), whole.unqualified(), span);
                value = self.member_default(record, part, Some(copy));
                // Only a number cannot point into that copy.
                if !(self.is_arithmetic(ty) && self.program[record].is_trivial_for_calls)
                    && let Ok(Some(found)) = value
                {
                    let what = "default member initialisers that may point into an aggregate";
                    let stored = self.stored_type(ty);
                    value = Ok(Some(self.opaque(stored, what, &[found], span)));
                }
            }
            let value = value.map_err(|failure| self.unproved(failure));
            if value?.is_some() || self.program[record].is_union {
                return value;
            }
        }
        // [dcl.init.aggr]
        let value = if self.is_class(ty) {
            self.list_initialize(ty, &[], false, span)
        } else {
            self.value_initialize(ty, span)
        };
        value.map(|value| Some(value).filter(|value| !is_all_zero(value)))
    }

    /// A default member initialiser, in which `this` is `object` and not that of the enclosing function.
    fn member_default(
        &mut self,
        record: RecordId,
        part: Part,
        object: Option<ExprRef<'a>>,
    ) -> Res<Option<ExprRef<'a>>> {
        let outer = (
            self.frame.this.take(),
            std::mem::replace(&mut self.frame.aggregate, object),
        );
        let value = self.default_member_initializer(record, part);
        (self.frame.this, self.frame.aggregate) = outer;
        value
    }
}
