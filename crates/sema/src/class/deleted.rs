//! What follows for a member that the compiler writes from those of its class's parts: whether it is
//! deleted ([class.default.ctor], [class.copy.ctor], [class.copy.assign], [class.dtor]), and whether it
//! may throw ([except.spec]).

use crate::class::Special;
use crate::expr::Operand;
use crate::failure::well_formed;
use crate::function::{DESTRUCTOR, Implementation};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn check_not_deleted(&mut self, id: FunctionId, span: Span) -> Res<()> {
        if !self.is_deleted(id)? {
            return Ok(());
        }
        let class = match self.program[id].owner {
            Owner::Record(record) => self.record_type(record),
            _ => Type::VOID,
        };
        Err(self.ill_typed(
            ErrorKind::Invalid,
            span,
            &[class],
            worded!(program, "`{}` is deleted", program.describe_signature(id)),
        ))
    }

    pub fn is_deleted(&mut self, id: FunctionId) -> Res<bool> {
        let head = self.head(id);
        match (head.implementation, head.owner) {
            // An explicit specialisation of a deleted template is not deleted ([temp.expl.spec]).
            (Implementation::Deleted, _) if head.template.is_some() => {
                self.definition(id)?;
                Ok(self[id].specialization.is_none_or(|it| {
                    matches!(self[it].head.implementation, Implementation::Deleted)
                }))
            }
            (Implementation::Deleted, _) => Ok(true),
            (Implementation::Generated, Owner::Record(record))
                if self[record].traits.is_irregular
                    && !matches!(self[id].deleted, Lazy::Running) =>
            {
                self.force(
                    |s| &mut s[id].deleted,
                    head.env,
                    head.span,
                    |s| Ok(well_formed(s.on_trial(|s| s.part_operations(id)))?.is_none()),
                )
            }
            _ => Ok(false),
        }
    }

    /// What a generated member does to each part of its class. It fails if one cannot be done.
    pub fn part_operations(&mut self, id: FunctionId) -> Res<Vec<ExprRef<'a>>> {
        let (span, mut operations) = (self.head(id).span, Vec::new());
        let (Some(special), Owner::Record(record)) =
            (self.special_kind(self[id].decl), self.program[id].owner)
        else {
            return Ok(operations);
        };
        let (class, is_union) = (self.record_type(record), self.program[record].is_union);
        let has_initializer = |s: &Self, part| {
            let Part::Field(index) = part else {
                return false;
            };
            let member = s[record].members.get(index as usize);
            member.is_some_and(|it| !matches!(it.syntax.init, ast::Initializer::None))
        };
        let parts = match special {
            Special::CopyAssign | Special::MoveAssign => self.parts(record),
            _ => self.constructed_parts(record),
        };
        for &part in &parts {
            let declared = self.part_type(class, part);
            let ty = self.innermost_element(declared);
            let is_initialized = has_initializer(self, part)
                || is_union && parts.iter().any(|&other| has_initializer(self, other));
            let is_impossible = match (special, self.kind(ty)) {
                (Special::Default, _) if is_initialized => continue,
                (Special::Default, TypeKind::Reference(_))
                | (Special::Default | Special::Copy, TypeKind::RvalueReference(_)) => true,
                (Special::CopyAssign | Special::MoveAssign, _)
                    if self.referent(ty).is_some() || ty.is_const() && !self.is_class(ty) =>
                {
                    true
                }
                (Special::Default | Special::Destructor, TypeKind::Record(inner)) => {
                    is_union && !self[inner].traits.is_trivial(special)
                }
                (Special::Default, _) => ty.is_const() && !is_union,
                _ => false,
            };
            if is_impossible {
                return Err(self.ill_formed(span, "a member of this class forbids it"));
            }
            let Some(inner) = self.record_of(ty) else {
                continue;
            };
            let is_mutable = matches!(
                part,
                Part::Field(index)
                    if self[record].members.get(index as usize).is_some_and(|it| it.is_mutable)
            );
            let source = match special {
                Special::Move | Special::MoveAssign => self.rvalue_reference_to(ty),
                _ => self.reference_to(if is_mutable {
                    ty
                } else {
                    ty.with(Qualifiers::CONST)
                }),
            };
            let (target, source) = (
                self.reference_to(ty),
                Operand::Expr(self.stand_in(source, span)),
            );
            let target = self.stand_in(target, span);
            operations.extend(match special {
                Special::Default => self.default_initialize(ty, span)?,
                Special::Copy | Special::Move => Some(self.construct(ty, &[source], span)?),
                Special::CopyAssign | Special::MoveAssign => {
                    Some(self.assign(target, source, span)?)
                }
                Special::Destructor => self
                    .check_destructible(inner, span)
                    .map(|()| Some(self.value(ExprKind::Destroy(target), Type::VOID, span)))?,
            });
            if is_union
                && special != Special::Default
                && let Some(&last) = operations.last()
                && !self.is_trivial_operation(Node::Expr(last))?
            {
                return Err(self.ill_formed(span, "a member of this union forbids it"));
            }
        }
        Ok(operations)
    }

    pub fn check_destructible(&mut self, record: RecordId, span: Span) -> Res<()> {
        self.complete(record, span)?;
        if self[record].traits.is_irregular
            && let Some(destructor) = self.selected_destructor(record, span)?
        {
            self.check_not_deleted(destructor, span)?;
            self.check_access(record, DESTRUCTOR, Some(self[destructor].decl), span)?;
        }
        Ok(())
    }
}
