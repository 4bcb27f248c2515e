//! Resolving whole names such as `a::b<int>::c`.

use crate::names::Wanted;
use crate::prelude::*;
use crate::template::TemplateKind;

impl<'a> Sema<'a> {
    /// The entity that a name stands for. The last segment's template arguments are not applied.
    pub fn resolve_name(&mut self, name: &ast::Name<'a>, wanted: Wanted) -> Res<Entity<'a>> {
        match self.find_name(name, wanted)? {
            Some(entity) => Ok(entity),
            None => Err(self.undeclared(last(name).symbol, name.span)),
        }
    }

    /// Like [`Self::resolve_name`], but `None` for an unqualified name that is not declared.
    pub fn find_name(&mut self, name: &ast::Name<'a>, wanted: Wanted) -> Res<Option<Entity<'a>>> {
        let found = match self.resolve_qualifier(name)? {
            None if let ast::SegmentKind::Decltype(ty) = last(name).kind => {
                Some(Entity::Type(self.resolve_type(ty)?))
            }
            None => self.lookup(last(name).symbol, wanted, name.span)?,
            Some(qualifier) => Some(self.select(qualifier, last(name), wanted, name.span)?),
        };
        found.map(|entity| self.current_element(entity)).transpose()
    }

    /// The namespace or type before the last `::`.
    pub fn resolve_qualifier(&mut self, name: &ast::Name<'a>) -> Res<Option<Entity<'a>>> {
        self.resolve_segments(
            name.global,
            &name.segments[..name.segments.len() - 1],
            name.span,
        )
    }

    pub(super) fn resolve_segments(
        &mut self,
        global: bool,
        segments: &[ast::Segment<'a>],
        span: Span,
    ) -> Res<Option<Entity<'a>>> {
        let mut current = global.then_some(Entity::Namespace(ScopeId::GLOBAL));
        for segment in segments {
            let entity = match (segment.kind, current) {
                (ast::SegmentKind::Decltype(ty), _) => Entity::Type(self.resolve_type(ty)?),
                (_, Some(outer)) => self.select(outer, segment, Wanted::Qualifier, span)?,
                (_, None) => match self.lookup(segment.symbol, Wanted::Qualifier, span)? {
                    Some(entity) => self.current_element(entity)?,
                    None => return Err(self.undeclared(segment.symbol, span)),
                },
            };
            current = Some(match entity {
                Entity::Namespace(_) => entity,
                _ => Entity::Type(self.entity_as_type(entity, segment, span)?),
            });
        }
        Ok(current)
    }

    /// The member of a namespace or type that `segment` names.
    fn select(
        &mut self,
        outer: Entity<'a>,
        segment: &ast::Segment<'a>,
        wanted: Wanted,
        span: Span,
    ) -> Res<Entity<'a>> {
        let name = segment.symbol;
        let ty = match outer {
            Entity::Namespace(scope) => {
                return match self.lookup_in(scope, name, wanted, span)? {
                    Some(entity) => Ok(entity),
                    None => Err(self.not_in_namespace(scope, name, span)),
                };
            }
            Entity::Type(ty) => ty,
            _ => {
                return Err(self.ill_formed(span, "only a namespace or type can stand before `::`"));
            }
        };
        let scope = match self.kind(ty) {
            TypeKind::Record(record) => {
                self.note_record(record);
                self.member_scope_for(record, span)?
            }
            TypeKind::Enum(id) => self[id].scope,
            TypeKind::Pattern(_) => {
                let args = segment
                    .args
                    .map(|written| self.template_args(written))
                    .transpose()?;
                let member =
                    Pattern::Member(ty.unqualified(), name, args.map(|args| self.slice(&args)));
                return Ok(Entity::Type(self.pattern(member)));
            }
            TypeKind::Unknown(id) => return Err(self.failure_of(id)),
            _ => return Err(self.no_member(ty, name, span)),
        };
        if let (Some(record), "operator=") = (self.record_of(ty), name.as_str())
            && self.complete(record, span).is_ok()
        {
            self.declare_implicit_members(record)?;
        }
        let entity = self
            .lookup_in(scope, name, wanted, span)?
            .ok_or_else(|| self.no_member(ty, name, span))?;
        if let (Some(record), false) = (self.record_of(ty), matches!(entity, Entity::Functions(_)))
        {
            self.check_access(record, name, None, span)?;
        }
        Ok(entity)
    }

    /// The type that an entity stands for, with the segment's template arguments.
    pub fn entity_as_type(
        &mut self,
        entity: Entity<'a>,
        segment: &ast::Segment<'a>,
        span: Span,
    ) -> Res<Type> {
        match (entity, segment.args) {
            (Entity::Failed(failure), _) => Err(failure),
            (Entity::Type(ty) | Entity::Argument(TemplateArg::Type(ty)), None) => Ok(ty),
            (Entity::Alias(id), None) => self.alias_type(id),
            // It has its arguments already.
            (Entity::Type(ty), Some(_))
                if matches!(
                    self.kind(ty),
                    TypeKind::Pattern(Pattern::Member(_, _, Some(_)))
                ) =>
            {
                Ok(ty)
            }
            (_, Some(args)) if let Some(head) = self.entity_as_template(entity) => {
                self.template_type(head, args, span)
            }
            _ => {
                let name = segment.symbol;
                Err(self.ill_formed(span, worded!("`{name}` is not a type")))
            }
        }
    }

    /// The template that an entity stands for. Inside an instance, that includes the class's own name.
    pub fn entity_as_template(&self, entity: Entity<'a>) -> Option<TemplateArg<'a>> {
        match entity {
            Entity::Template(id) => Some(TemplateArg::Template(id)),
            Entity::Argument(head @ (TemplateArg::Template(_) | TemplateArg::Param(_))) => {
                Some(head)
            }
            Entity::Type(ty)
                if let TypeKind::Pattern(Pattern::Instance(&head, _)) = self.kind(ty) =>
            {
                Some(head)
            }
            Entity::Type(ty) => Some(TemplateArg::Template(
                self.program[self.record_of(ty)?].instance_of?.0,
            )),
            _ => None,
        }
    }

    pub fn is_type_entity(&self, entity: Entity<'a>) -> bool {
        match entity {
            Entity::Type(_) | Entity::Alias(_) | Entity::Argument(TemplateArg::Type(_)) => true,
            Entity::Argument(TemplateArg::Template(_)) => true,
            Entity::Template(id) => {
                matches!(self[id].kind, TemplateKind::Class | TemplateKind::Alias)
            }
            _ => false,
        }
    }
}

pub(crate) fn last<'a>(name: &ast::Name<'a>) -> &'a ast::Segment<'a> {
    &name.segments[name.segments.len() - 1]
}

pub(crate) fn is_qualified(name: &ast::Name) -> bool {
    name.global || name.segments.len() > 1
}
