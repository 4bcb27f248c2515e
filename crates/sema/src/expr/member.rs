//! `this`, members, vector lanes and `offsetof`.

use crate::expr::Operand;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The current function's own `this`, which in a lambda is the closure.
    pub fn this_pointer(&mut self, span: Span) -> Res<ExprRef<'a>> {
        let Some(object) = self.frame.this else {
            return Err(self.ill_formed(span, "there is no `this` here"));
        };
        let ty = self.pointer_to(object);
        Ok(self.value(
            ExprKind::Load(self.place(ExprKind::Local(LocalId(0)), ty, span)),
            ty,
            span,
        ))
    }

    /// What the keyword `this` means.
    pub fn this_expr(&mut self, span: Span) -> Res<ExprRef<'a>> {
        if let Some(object) = self.frame.aggregate {
            return Ok(self.address_of(object));
        }
        if self.cx.discarded
            && let Some(record) = self.frame.this.and_then(|ty| self.record_of(ty))
            && self[record]
                .scope
                .is_some_and(|scope| self[scope].templated)
        {
            return Err(Failure::Dependent);
        }
        let this = self.this_pointer(span)?;
        let object = self.deref(this);
        let Some(closure) = self
            .record_of(object.ty)
            .and_then(|record| self[record].closure)
        else {
            return Ok(this);
        };
        let index = closure
            .this_field
            .ok_or_else(|| self.ill_formed(span, "`this` is not captured"))?;
        let field = self.field_storage(object, index, span)?;
        if self.is_class(field.ty) {
            Ok(self.address_of(field))
        } else {
            self.load(field)
        }
    }

    /// The object that a member of `record` belongs to when it is named on its own.
    pub fn implicit_object(&mut self, mut record: RecordId, span: Span) -> Res<ExprRef<'a>> {
        while let Some((outer, _)) = self[record].anonymous_in {
            record = outer;
        }
        let class = self.record_type(record);
        match self.this_expr(span).map(|this| self.deref(this)) {
            Ok(object) if self.derivation(object.ty, class)?.is_some() => Ok(object),
            _ if self.cx.unevaluated => {
                let reference = self.reference_to(class);
                Ok(self.stand_in(reference, span))
            }
            _ => Err(self.ill_formed(span, "this member needs an object")),
        }
    }

    /// The part of `object` that is a `record`: itself, a base, or an anonymous member of either.
    pub fn subobject(
        &mut self,
        object: ExprRef<'a>,
        record: RecordId,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if self.record_of(object.ty) == Some(record) {
            return Ok(object);
        }
        if let Some((outer, index)) = self[record].anonymous_in {
            let holder = self.subobject(object, outer, span)?;
            return self.field_storage(holder, index, span);
        }
        let class = self.record_type(record);
        match self.derivation(object.ty, class)? {
            Some(path) => Ok(self.base_place(object, &path)),
            None => Err(self.ill_formed(
                span,
                worded!(
                    program,
                    "`{}` does not derive from `{}`",
                    program.describe_type(object.ty),
                    program.describe_type(class)
                ),
            )),
        }
    }

    /// The storage of a field of a class place: for a reference, the pointer that it is.
    pub fn field_storage(
        &mut self,
        object: ExprRef<'a>,
        index: u32,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let record = self
            .record_of(object.ty)
            .ok_or_else(|| self.ill_formed(span, "only a class has members"))?;
        // A signature inside the class may name a member before the class is complete.
        if self.cx.unevaluated
            && matches!(self[record].completion, Lazy::Running)
            && self.program[record].fields.is_empty()
            && let (Some(definition), Some(scope)) = (self[record].definition, self[record].scope)
        {
            let syntax = self[record].members[index as usize].syntax;
            let declared = self.enter(definition.env.within(scope), span, |s| {
                s.resolve_concrete(syntax.ty)
            })?;
            let reference = self.reference_to(declared);
            return Ok(self.stand_in(reference, span));
        }
        self.complete(record, span)?;
        if !self.frame.is_host && !self.cx.unevaluated {
            self.layout(object.ty, span)?;
        }
        let declared = self.known(self.program[record].fields[index as usize].ty)?;
        let is_mutable = self[record]
            .members
            .get(index as usize)
            .is_some_and(|member| member.is_mutable);
        let inherited = object.ty.qualifiers().without(
            Qualifiers::RESTRICT
                | if is_mutable {
                    Qualifiers::CONST
                } else {
                    Qualifiers::NONE
                },
        );
        let ty = if self.referent(declared).is_some() {
            self.stored_type(declared)
        } else {
            self.qualify(declared, inherited)
        };
        Ok(self.alloc(Expr {
            kind: ExprKind::Field(object, index),
            ty,
            category: object.category,
            span,
        }))
    }

    pub fn field_expr(
        &mut self,
        object: ExprRef<'a>,
        record: RecordId,
        index: u32,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let object = self.materialize(object)?;
        let holder = self.subobject(object, record, span)?;
        let storage = self.field_storage(holder, index, span)?;
        Ok(self.program[record]
            .fields
            .get(index as usize)
            .map_or(storage, |field| self.named_object(storage, field.ty)))
    }

    /// The object before `.` or `->`.
    pub fn member_object(
        &mut self,
        syntax: &'a ast::Expr<'a>,
        is_arrow: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let mut object = self.expr(syntax)?;
        if !is_arrow {
            return Ok(object);
        }
        for _ in 0..crate::limits::TYPE_DEPTH {
            match self.overloaded_operator("operator->", &[Operand::Expr(object)], span)? {
                Some(next) => object = next,
                None => break,
            }
        }
        let pointer = self.load(object)?;
        if self.pointee(pointer.ty).is_none() {
            return Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &[pointer.ty],
                worded!(
                    program,
                    "`->` needs a pointer, and this is a `{}`",
                    program.describe_type(pointer.ty)
                ),
            ));
        }
        Ok(self.deref(pointer))
    }

    pub fn find_member(&mut self, object: ExprRef<'a>, name: &'a ast::Name<'a>) -> Res<Entity<'a>> {
        let symbol = last(name).symbol;
        let Some(record) = self.record_of(object.ty) else {
            return Err(self.no_member(object.ty, symbol, name.span));
        };
        if is_qualified(name) {
            let inside = self
                .member_scope(record)
                .map(|scope| self.cx.env.within(scope))?;
            return self
                .resolve_name(name, Wanted::Any)
                .or_else(|_| self.in_env(inside, |s| s.resolve_name(name, Wanted::Any)));
        }
        if symbol.as_str() == "operator=" {
            self.own_functions(record, symbol, name.span)?;
        }
        self.note_record(record);
        let entity = self
            .lookup_member(record, symbol, name.span)?
            .ok_or_else(|| self.no_member(object.ty, symbol, name.span))?;
        if !matches!(entity, Entity::Functions(_)) {
            self.check_access(record, symbol, None, name.span)?;
        }
        Ok(entity)
    }

    pub fn member(
        &mut self,
        object: &'a ast::Expr<'a>,
        is_arrow: bool,
        name: &'a ast::Name<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if let Some(register) = self.register_member(object, name, span)? {
            return Ok(register);
        }
        let object = self.member_object(object, is_arrow, span)?;
        if self.is_vector(object.ty) {
            return self.swizzle(object, last(name).symbol, span);
        }
        let entity = self.find_member(object, name)?;
        self.member_value(object, entity, name, span)
    }

    pub fn member_value(
        &mut self,
        object: ExprRef<'a>,
        entity: Entity<'a>,
        name: &'a ast::Name<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if let Entity::Field(record, index) = entity {
            return self.field_expr(object, record, index, span);
        }
        let operand = self.entity_operand(entity, name)?;
        let value = self.operand_expr(operand)?;
        self.after_evaluating(object, value)
    }

    /// A static member's use, after the object that it was reached through.
    pub fn after_evaluating(
        &mut self,
        object: ExprRef<'a>,
        value: ExprRef<'a>,
    ) -> Res<ExprRef<'a>> {
        fn only_names(expr: &Expr) -> bool {
            match expr.kind {
                ExprKind::Local(_)
                | ExprKind::Global(_)
                | ExprKind::Unknown(..)
                | ExprKind::Aggregate { parts: [], .. } => true,
                ExprKind::Field(inner, _)
                | ExprKind::Base(inner, _)
                | ExprKind::Deref(inner)
                | ExprKind::Load(inner)
                | ExprKind::AddressOf(inner) => only_names(inner),
                ExprKind::Offset(pointer, count) => {
                    only_names(pointer)
                        && (matches!(count.kind, ExprKind::Int(_)) || only_names(count))
                }
                ExprKind::Convert(inner) => only_names(inner),
                _ => false,
            }
        }
        if only_names(object) {
            return Ok(value);
        }
        let value = if value.is_place() {
            self.known_value(value)?.unwrap_or(value)
        } else {
            value
        };
        self.discard(object)
            .map(|object| self.sequence(object, value))
    }

    /// `threadIdx.x` reads one register, not all three.
    fn register_member(
        &mut self,
        object: &'a ast::Expr<'a>,
        member: &'a ast::Name<'a>,
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let (ast::ExprKind::Name(name), Some(index)) = (
            &object.kind,
            ["x", "y", "z"]
                .iter()
                .position(|&axis| axis == last(member).symbol.as_str()),
        ) else {
            return Ok(None);
        };
        let Ok(Some(Entity::Global(id))) = self.find_name(name, Wanted::Any) else {
            return Ok(None);
        };
        (index < self.registers(id)?.len())
            .then(|| self.read_register(id, index, Type::UINT, span))
            .transpose()
    }

    pub fn lane(
        &mut self,
        vector: ExprRef<'a>,
        index: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let vector = self.materialize(vector)?;
        let ty = self
            .part_type(vector.ty, Part::Elements { start: 0, count: 1 })
            .with(vector.ty.qualifiers());
        Ok(self.alloc(Expr {
            kind: ExprKind::Lane(vector, index),
            ty,
            category: vector.category,
            span,
        }))
    }

    fn swizzle(&mut self, vector: ExprRef<'a>, name: Symbol, span: Span) -> Res<ExprRef<'a>> {
        let TypeKind::Vector(_, count) = self.kind(vector.ty) else {
            return Err(self.no_member(vector.ty, name, span));
        };
        let half = count.div_ceil(2);
        let lanes: Option<Vec<u32>> = match name.as_str() {
            "lo" => Some((0..half).collect()),
            "hi" => Some((half..count).collect()),
            "even" => Some((0..count).step_by(2).collect()),
            "odd" => Some((1..count).step_by(2).collect()),
            text => match text.strip_prefix(['s', 'S']) {
                Some(digits) => digits.chars().map(|digit| digit.to_digit(16)).collect(),
                None => text
                    .chars()
                    .map(|letter| {
                        "xyzw"
                            .find(letter)
                            .or("rgba".find(letter))
                            .map(|lane| lane as u32)
                    })
                    .collect(),
            },
        };
        match lanes
            .filter(|lanes| !lanes.is_empty() && lanes.iter().all(|&lane| lane < count))
            .as_deref()
        {
            Some(&[only]) => self.lane(vector, self.int(only.into(), Type::INT, span), span),
            Some(lanes) => self.shuffle(&[vector], lanes, span),
            None => Err(self.no_member(vector.ty, name, span)),
        }
    }

    /// A vector of the given lanes, which count through all of `vectors`.
    pub fn shuffle(
        &mut self,
        vectors: &[ExprRef<'a>],
        lanes: &[u32],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let TypeKind::Vector(element, count) = self.kind(vectors[0].ty) else {
            return Err(self.ill_formed(span, "only vectors can be shuffled"));
        };
        let shared = vectors
            .iter()
            .map(|&vector| self.load(vector).map(|vector| self.share(vector)))
            .collect::<Res<Small<_>>>()?;
        let mut parts = Vec::new();
        for (&lane, start) in lanes.iter().zip(0..) {
            let Some((
                _,
                Expr {
                    kind: ExprKind::Load(vector),
                    ..
                },
            )) = shared.get((lane / count) as usize)
            else {
                return Err(self.ill_formed(span, "there is no such lane"));
            };
            let value = self.lane(
                vector,
                self.int((lane % count).into(), Type::INT, span),
                span,
            )?;
            parts.push((Part::Elements { start, count: 1 }, self.load(value)?));
        }
        let ty = self.vector_of(element, lanes.len() as u32);
        let result = self.value(
            ExprKind::Aggregate {
                parts: self.slice(&parts),
                zeroed: false,
            },
            ty,
            span,
        );
        Ok(shared
            .iter()
            .rev()
            .fold(result, |result, &(store, _)| self.sequence(store, result)))
    }

    pub fn offset_of(
        &mut self,
        ty: &'a ast::Type<'a>,
        path: &'a [ast::Designator<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let ty = self.resolve_concrete(ty)?;
        self.layout_if_known(ty, span)?;
        self.note_measured(ty);
        let pointer = self.pointer_to(ty);
        let mut place = self.deref(self.int(0, pointer, span));
        for step in path {
            place = match (*step, self.record_of(place.ty)) {
                (ast::Designator::Field(name), Some(record))
                    if let Some(Entity::Field(holder, index)) =
                        self.lookup_member(record, name, span)? =>
                {
                    self.field_expr(place, holder, index, span)?
                }
                (ast::Designator::Field(name), _) => {
                    return Err(self.no_member(place.ty, name, span));
                }
                (ast::Designator::Index(index, _), _) => {
                    let index = self.expr(index)?;
                    self.built_in_index(place, index, span)?
                }
            };
        }
        let address = self.address_of(place);
        self.folded(self.convert_scalar(address, Type::ULONG))
    }
}
