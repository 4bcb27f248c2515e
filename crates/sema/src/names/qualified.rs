//! Resolving whole names such as `a::b<int>::c`, and telling the parser what kind of name it has.

use warplens_syntax::NameKind;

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
            None => self.lookup(last(name).symbol, wanted, name.span)?,
            Some(qualifier) => Some(self.select(qualifier, last(name), wanted, name.span)?),
        };
        found.map(|entity| self.current_element(entity)).transpose()
    }

    /// The namespace or type before the last `::`.
    pub fn resolve_qualifier(&mut self, name: &ast::Name<'a>) -> Res<Option<Entity<'a>>> {
        let mut current = name.global.then_some(Entity::Namespace(ScopeId::GLOBAL));
        for segment in &name.segments[..name.segments.len() - 1] {
            let entity = match (segment.kind, current) {
                (ast::SegmentKind::Decltype(ty), _) => Entity::Type(self.resolve_type(ty)?),
                (_, Some(outer)) => self.select(outer, segment, Wanted::Qualifier, name.span)?,
                (_, None) => match self.lookup(segment.symbol, Wanted::Qualifier, name.span)? {
                    Some(entity) => self.current_element(entity)?,
                    None => return Err(self.undeclared(segment.symbol, name.span)),
                },
            };
            current = Some(match entity {
                Entity::Namespace(_) => entity,
                _ => Entity::Type(self.entity_as_type(entity, segment, name.span)?),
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
            _ => return Err(self.invalid(span, "only a namespace or type can stand before `::`")),
        };
        let scope = match self.kind(ty) {
            TypeKind::Record(record) => {
                self.note_record(record);
                self.member_scope(record)?
            }
            TypeKind::Enum(id) => self[id].scope,
            TypeKind::Pattern(_) if segment.args.is_some() => return Err(Failure::DEPENDENT),
            TypeKind::Pattern(_) => {
                return Ok(Entity::Type(self.pattern(Pattern::Member(ty, name))));
            }
            TypeKind::Unknown(id) => return Err(self.failure_of(id)),
            _ => return Err(self.no_member(ty, name, span)),
        };
        match self.lookup_in(scope, name, wanted, span)? {
            Some(entity) => Ok(entity),
            None => Err(self.no_member(ty, name, span)),
        }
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
            (_, Some(args)) if let Some(head) = self.entity_as_template(entity) => {
                self.template_type(head, args, span)
            }
            _ => Err(self.invalid(span, format!("`{}` is not a type", segment.symbol))),
        }
    }

    /// The template that an entity stands for. Inside an instance, that includes the class's own name.
    pub fn entity_as_template(&self, entity: Entity<'a>) -> Option<TemplateArg<'a>> {
        match entity {
            Entity::Template(id) => Some(TemplateArg::Template(id)),
            Entity::Argument(head @ (TemplateArg::Template(_) | TemplateArg::Param(_))) => {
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
            Entity::Template(id) => self[id].kind != TemplateKind::Variable,
            _ => false,
        }
    }

    fn name_kind(&mut self, global: bool, path: &[Symbol]) -> Res<NameKind> {
        let mut scope = global.then_some(ScopeId::GLOBAL);
        let Some((&name, qualifiers)) = path.split_last() else {
            return Ok(NameKind::Unknown);
        };
        let find = |s: &mut Self, scope, name, wanted| match scope {
            Some(scope) => s.lookup_in(scope, name, wanted, Span::NONE),
            None => s.lookup(name, wanted, Span::NONE),
        };
        for &qualifier in qualifiers {
            scope = Some(match find(self, scope, qualifier, Wanted::Qualifier)? {
                Some(Entity::Namespace(scope)) => scope,
                // The tree is shared by all instances, so only what they agree on may shape it.
                Some(Entity::Type(ty)) if let Some(record) = self.record_of(ty) => {
                    self.member_scope(record)?
                }
                Some(Entity::Alias(id)) if !self[self[id].env.scope].templated => {
                    let ty = self.alias_type(id)?;
                    match self.record_of(ty) {
                        Some(record) => self.member_scope(record)?,
                        None => return Ok(NameKind::Unknown),
                    }
                }
                _ => return Ok(NameKind::Unknown),
            });
        }
        Ok(match find(self, scope, name, Wanted::Any)? {
            None | Some(Entity::Failed(_)) => NameKind::Unknown,
            Some(Entity::Namespace(_)) => NameKind::Namespace,
            Some(Entity::Argument(_)) => self.parameter_kind(name),
            Some(entity @ Entity::Type(_)) if self.entity_as_template(entity).is_some() => {
                NameKind::TypeTemplate
            }
            Some(Entity::Type(_) | Entity::Alias(_)) => NameKind::Type,
            Some(Entity::Template(id)) if self[id].kind == TemplateKind::Variable => {
                NameKind::ValueTemplate
            }
            Some(Entity::Template(_)) => NameKind::TypeTemplate,
            Some(Entity::Functions(sets)) if sets.iter().any(|&set| self[set].has_template) => {
                NameKind::ValueTemplate
            }
            Some(_) => NameKind::Value,
        })
    }

    fn parameter_kind(&self, name: Symbol) -> NameKind {
        let param = self
            .scopes_from(self.cx.env.scope)
            .find_map(|scope| match self[scope].kind {
                ScopeKind::Template(params, _) => {
                    params.iter().find(|param| param.name == Some(name))
                }
                _ => None,
            });
        match param.map(|param| param.kind) {
            Some(ast::TemplateParamKind::Type) => NameKind::Type,
            Some(ast::TemplateParamKind::Template) => NameKind::TypeTemplate,
            Some(ast::TemplateParamKind::Value(_)) => NameKind::Value,
            None => NameKind::Unknown,
        }
    }
}

impl warplens_syntax::Names for Sema<'_> {
    fn kind(&mut self, global: bool, path: &[Symbol]) -> NameKind {
        let (cx, hits) = (self.cx, self.dependent_hits);
        self.cx.discarded = false;
        let kind = self.name_kind(global, path);
        (self.cx, self.dependent_hits) = (cx, hits);
        kind.unwrap_or(NameKind::Unknown)
    }
}

pub(crate) fn last<'a>(name: &ast::Name<'a>) -> &'a ast::Segment<'a> {
    &name.segments[name.segments.len() - 1]
}

pub(crate) fn is_qualified(name: &ast::Name) -> bool {
    name.global || name.segments.len() > 1
}
