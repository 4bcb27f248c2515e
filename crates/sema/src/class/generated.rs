//! What constructors, assignments and destructors do beyond their written statements.

use crate::class::Special;
use crate::expr::Operand;
use crate::function::Head;
use crate::names::{Wanted, last};
use crate::prelude::*;

/// A direct or virtual base, or a member of the class or of an anonymous class in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Target {
    Base(RecordId),
    Field(RecordId, u32),
}

type Written<'a> = Vec<(Target, ExprRef<'a>)>;

impl<'a> Sema<'a> {
    fn own_object(&mut self, head: &Head<'a>) -> Res<(RecordId, ExprRef<'a>)> {
        let this = self.this_pointer(head.span)?;
        let object = self.deref(this);
        let record = self
            .record_of(object.ty)
            .ok_or_else(|| self.ill_formed(head.span, "this function needs a class"))?;
        self.complete(record, head.span)?;
        Ok((record, object))
    }

    /// The direct bases, then the members that hold data.
    pub fn parts(&self, record: RecordId) -> Vec<Part> {
        let Record { bases, fields, .. } = self.program[record];
        let direct = bases.len().min(self[record].bases.len());
        let fields = fields
            .iter()
            .zip(0..)
            .filter(|(field, _)| field.name.is_some() || field.bits.is_none());
        (0..direct as u32)
            .map(Part::Base)
            .chain(fields.map(|(_, index)| Part::Field(index)))
            .collect()
    }

    /// The declared type of a part of a class, or the element type of an array or vector.
    pub fn part_type(&mut self, whole: Type, part: Part) -> Type {
        match (self.kind(whole), part) {
            (TypeKind::Record(record), Part::Base(index)) => {
                self.record_type(self.program[record].bases[index as usize].record)
            }
            (TypeKind::Record(record), Part::Field(index)) => {
                self.program[record].fields[index as usize].ty
            }
            (TypeKind::Array(element, _) | TypeKind::Vector(element, _), _) => element,
            _ => whole,
        }
    }

    /// The storage of a part: for a reference member, the pointer that it is.
    pub(super) fn part_place(&mut self, object: ExprRef<'a>, part: Part) -> Res<ExprRef<'a>> {
        match part {
            Part::Base(index) => Ok(self.base_place(object, &[index])),
            Part::Field(index) => self.field_storage(object, index, object.span),
            Part::Elements { start, .. } => {
                let pointer = self.load(object)?;
                let element = self.value(
                    ExprKind::Offset(pointer, self.int(start.into(), Type::LONG, object.span)),
                    pointer.ty,
                    object.span,
                );
                let element = self.deref(element);
                Ok(self.alloc(Expr {
                    category: object.category,
                    ..*element
                }))
            }
        }
    }

    pub fn member_initializers(
        &mut self,
        head: &Head<'a>,
        syntax: &'a [ast::MemberInit<'a>],
        out: &mut Vec<Stmt<'a>>,
    ) {
        if let Err(failure) = self.initialize_object(head, syntax, out) {
            out.push(Stmt {
                kind: StmtKind::Unknown(self.recover(failure, head.span)),
                span: head.span,
            });
        }
    }

    fn initialize_object(
        &mut self,
        head: &Head<'a>,
        syntax: &'a [ast::MemberInit<'a>],
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let (record, object) = self.own_object(head)?;
        let mut written = Written::new();
        for init in syntax {
            if init.expands {
                self.expand(
                    init.name.span,
                    |s| s.member_initializer(record, init),
                    |entry, _| written.push(entry),
                )?;
            } else {
                written.push(self.member_initializer(record, init)?);
            }
        }
        if let [(Target::Base(delegate), value)] = written[..]
            && delegate == record
        {
            out.push(Stmt {
                kind: StmtKind::Init(object, value),
                span: value.span,
            });
            return Ok(());
        }
        self.initialize_parts(record, object, &written, out)
    }

    fn member_initializer(
        &mut self,
        record: RecordId,
        init: &'a ast::MemberInit<'a>,
    ) -> Res<(Target, ExprRef<'a>)> {
        let span = init.name.span;
        // The constructor's parameters hide nothing here.
        let outside = self[self.cx.env.scope].parent.unwrap_or(self.cx.env.scope);
        let entity = self.in_env(self.cx.env.within(outside), |s| {
            s.resolve_name(&init.name, Wanted::Any)
        })?;
        let (target, ty) = match entity {
            Entity::Field(holder, index) => (
                Target::Field(holder, index),
                self.program[holder]
                    .fields
                    .get(index as usize)
                    .map(|field| field.ty),
            ),
            _ => {
                let ty = self.entity_as_type(entity, last(&init.name), span)?;
                (
                    Target::Base(self.record_of(ty).unwrap_or(record)),
                    self.record_of(ty).map(|_| ty),
                )
            }
        };
        let ty = ty.ok_or_else(|| {
            self.ill_formed(span, "only members and bases can be initialised here")
        })?;
        let operands = self.written_operands(init.init, span)?;
        // On the host the other initialisers are still read.
        let value = match self.initialize(ty, &operands, span) {
            Err(failure) if self.frame.is_host && failure != Failure::EmptyPack => {
                let problem = self.recover(failure, span);
                self.value(ExprKind::Unknown(problem, &[]), ty, span)
            }
            value => value?,
        };
        // A call builds a complete object, whose virtual bases lie elsewhere than a base's (CWG 2403).
        if let Target::Base(base) = target
            && self[base].has_virtual_base
            && !matches!(
                value.kind,
                ExprKind::Construct { .. } | ExprKind::Aggregate { .. } | ExprKind::Unknown(..)
            )
        {
            let complete = self.materialize(value)?;
            return Ok((target, self.copy_of(complete)?));
        }
        Ok((target, value))
    }

    fn initialize_parts(
        &mut self,
        record: RecordId,
        object: ExprRef<'a>,
        written: &Written<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let span = object.span;
        let parts = self.constructed_parts(record);
        let is_union = self.program[record].is_union;
        let names_a_member = written
            .iter()
            .any(|&(target, _)| self.lies_within(target, record));
        let first_field = parts.partition_point(|part| matches!(part, Part::Base(_)));
        for (position, &part) in parts.iter().enumerate() {
            if position == first_field {
                self.set_tables(record, object, out)?;
            }
            let ty = self.part_type(object.ty, part);
            let target = match part {
                Part::Field(index) => Target::Field(record, index),
                _ => Target::Base(self.record_of(ty).unwrap_or(record)),
            };
            let place = self.part_place(object, part)?;
            let anonymous = self
                .record_of(ty)
                .filter(|&inner| self[inner].anonymous_in.is_some());
            let value = match (written.iter().find(|entry| entry.0 == target), anonymous) {
                (Some(&(_, value)), _) => Some(value),
                (None, Some(inner))
                    if !is_union
                        || written
                            .iter()
                            .any(|&(target, _)| self.lies_within(target, inner)) =>
                {
                    self.initialize_parts(inner, place, written, out)?;
                    None
                }
                _ if is_union && names_a_member => None,
                _ => match self.default_member_initializer(record, part)? {
                    None if !is_union => self.default_initialize(ty, span)?,
                    value => value,
                },
            };
            out.extend(value.map(|value| Stmt {
                kind: StmtKind::Init(place, value),
                span: value.span,
            }));
        }
        if parts.len() == first_field {
            self.set_tables(record, object, out)?;
        }
        Ok(())
    }

    fn lies_within(&self, target: Target, record: RecordId) -> bool {
        let Target::Field(holder, _) = target else {
            return false;
        };
        std::iter::successors(Some(holder), |&inner| Some(self[inner].anonymous_in?.0))
            .any(|class| class == record)
    }

    fn set_tables(
        &mut self,
        record: RecordId,
        object: ExprRef<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        if self.is_dynamic(record) {
            self.use_tables(record, object.span)?;
            out.push(Stmt {
                kind: StmtKind::SetVtables(object, record),
                span: object.span,
            });
        }
        Ok(())
    }

    /// The value of a member's own `= ...` or `{...}`.
    pub fn default_member_initializer(
        &mut self,
        record: RecordId,
        part: Part,
    ) -> Res<Option<ExprRef<'a>>> {
        let (Part::Field(index), Some(definition), Some(scope)) =
            (part, self[record].definition, self[record].scope)
        else {
            return Ok(None);
        };
        let syntax = self[record].members[index as usize].syntax;
        if matches!(syntax.init, ast::Initializer::None) {
            return Ok(None);
        }
        let ty = self.program[record].fields[index as usize].ty;
        self.nested(syntax.span, |s| {
            s.in_env(definition.env.within(scope), |s| {
                let operands = s.written_operands(syntax.init, syntax.span)?;
                s.initialize(ty, &operands, syntax.span).map(Some)
            })
        })
    }

    /// The statements of an implicit or defaulted member.
    pub fn generated_statements(
        &mut self,
        id: FunctionId,
        head: &Head<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let span = head.span;
        if self.special_kind(self[id].decl).is_none() {
            return self.comparison_statements(id, head, out);
        }
        let (record, object) = self.own_object(head)?;
        let special = match self.special_kind(self[id].decl) {
            Some(Special::Default) => {
                return self.initialize_parts(record, object, &Written::new(), out);
            }
            Some(Special::Destructor) | None => return Ok(()),
            Some(special) => special,
        };
        let is_move = matches!(special, Special::Move | Special::MoveAssign);
        let source = self.local_place(LocalId(1), self.program[id].ty.params[0], span);
        let source = self.alloc(Expr {
            category: if is_move {
                Category::Xvalue
            } else {
                Category::Lvalue
            },
            ..*source
        });
        let is_assignment = matches!(special, Special::CopyAssign | Special::MoveAssign);
        let is_union = self.program[record].is_union;
        // Which member it holds is not known, so its bytes are copied ([class.copy.ctor]).
        if is_union {
            let bytes = self.value(ExprKind::Load(source), object.ty.unqualified(), span);
            let copy = self.value(ExprKind::Assign(object, bytes), object.ty, span);
            let kind = StmtKind::Expr(self.with_category(copy, Category::Lvalue));
            out.push(Stmt { kind, span });
        }
        let parts = match is_assignment {
            true => self.parts(record),
            false => self.constructed_parts(record),
        };
        for part in parts.into_iter().filter(|_| !is_union) {
            let (to, from) = (
                self.part_place(object, part)?,
                self.part_place(source, part)?,
            );
            if is_assignment {
                self.assign_memberwise(to, from, out)?;
            } else {
                out.push(Stmt {
                    kind: StmtKind::Init(to, self.copy_of(from)?),
                    span,
                });
            }
        }
        if is_assignment {
            out.push(Stmt {
                kind: StmtKind::Return(Some(self.address_of(object))),
                span,
            });
            return Ok(());
        }
        self.set_tables(record, object, out)
    }

    /// The elements of an array whose classes need more than a copy of their bytes.
    fn nontrivial_elements(
        &mut self,
        ty: Type,
        special: Special,
        span: Span,
    ) -> Res<Option<Vec<Part>>> {
        const MAX_ELEMENTS: u64 = 4096;
        let (TypeKind::Array(_, Some(length)), Some(record)) =
            (self.kind(ty), self.record_of(self.innermost_element(ty)))
        else {
            return Ok(None);
        };
        if self[record].traits.is_trivial(special) {
            return Ok(None);
        }

        if length > MAX_ELEMENTS {
            return Err(self.unsupported(span, "copies of such long arrays of non-trivial classes"));
        }
        Ok(Some(
            (0..length)
                .map(|start| Part::Elements { start, count: 1 })
                .collect(),
        ))
    }

    /// A new object like the one at `place`, which may be an array.
    pub fn copy_of(&mut self, place: ExprRef<'a>) -> Res<ExprRef<'a>> {
        let (ty, span) = (self.split_qualifiers(place.ty).1, place.span);
        if let Some(elements) = self.nontrivial_elements(ty, Special::Copy, span)? {
            let copies = elements.into_iter().map(|part| {
                Ok((
                    part,
                    self.part_place(place, part)
                        .and_then(|element| self.copy_of(element))?,
                ))
            });
            let parts = copies.collect::<Res<Vec<_>>>()?;
            return Ok(self.value(
                ExprKind::Aggregate {
                    parts: self.slice(&parts),
                    zeroed: false,
                },
                ty,
                span,
            ));
        }
        if self.is_class(ty) {
            return self.construct(ty, &[Operand::Expr(place)], span);
        }
        Ok(self.value(ExprKind::Load(place), ty, span))
    }

    fn assign_memberwise(
        &mut self,
        to: ExprRef<'a>,
        from: ExprRef<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let span = to.span;
        if let Some(elements) = self.nontrivial_elements(to.ty, Special::CopyAssign, span)? {
            return elements.into_iter().try_for_each(|part| {
                let (to, from) = (self.part_place(to, part)?, self.part_place(from, part)?);
                self.assign_memberwise(to, from, out)
            });
        }
        let assignment = match self.is_class(to.ty) {
            true => self.assign(to, Operand::Expr(from), span)?,
            false => self.place(
                ExprKind::Assign(to, self.value(ExprKind::Load(from), to.ty, span)),
                to.ty,
                span,
            ),
        };
        out.push(Stmt {
            kind: StmtKind::Expr(self.discard(assignment)?),
            span,
        });
        Ok(())
    }

    /// Wraps a destructor's statements: its own tables first, its members and bases last.
    pub fn finish_destructor(
        &mut self,
        head: &Head<'a>,
        statements: &mut Vec<Stmt<'a>>,
        epilogue: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let (record, object) = self.own_object(head)?;
        let mut prologue = Vec::new();
        self.set_tables(record, object, &mut prologue)?;
        statements.splice(0..0, prologue);
        if self.program[record].is_union {
            return Ok(());
        }
        for part in self.constructed_parts(record).into_iter().rev() {
            let ty = self.part_type(object.ty, part);
            // Variant members are not destroyed ([class.dtor]).
            let is_variant =
                |it: RecordId| self.program[it].is_union && self[it].anonymous_in.is_some();
            if !self.record_of(ty).is_some_and(is_variant) && self.use_destructor(ty, head.span)? {
                let destroy = self
                    .part_place(object, part)
                    .map(|place| self.value(ExprKind::Destroy(place), Type::VOID, head.span))?;
                epilogue.push(Stmt {
                    kind: StmtKind::Expr(destroy),
                    span: head.span,
                });
            }
        }
        Ok(())
    }
}
