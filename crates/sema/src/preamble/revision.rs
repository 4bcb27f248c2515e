//! Whether the rest of a unit changes anything that its preamble has worked out.
//!
//! A library's later overloads are let pass. Where they would change an instance that is already
//! made, the program would depend on the point of instantiation, which [temp.point] forbids.

use rustc_hash::FxHashSet;

use super::Preamble;
use crate::declare::Variable;
use crate::function::Implementation;
use crate::names::Binding;
use crate::prelude::*;
use crate::state::Knowledge;

impl<'a> Sema<'a> {
    pub(super) fn revises_nothing(&mut self, preamble: &Preamble<'a>) -> bool {
        let before = &preamble.known;
        let templates = (0..before.tables.templates.len() as u32).map(TemplateId);
        before.tables.unread == self.tables.unread
            && (preamble.gaps.iter()).all(|&gap| self.is_still_open(gap, before))
            && (templates.zip(&before.tables.templates))
                .all(|(id, old)| self.keeps_instances(id, old))
            && self.keeps_definitions(before)
    }

    fn is_still_open(&mut self, gap: Gap, before: &Knowledge<'a>) -> bool {
        match gap {
            Gap::Class(record) => self.is_defined(record) != Ok(true),
            Gap::Function(id) => {
                before.tables.functions[id.index()].body.is_some()
                    || !matches!(self.definition(id), Ok(Some(_)))
            }
            Gap::Name((scope, name)) => {
                let homes = self.with_nominated(scope, u32::MAX);
                homes
                    .into_iter()
                    .all(|home| !self.has_new_meaning(home, name, before))
            }
        }
    }

    /// Whether the rest of the unit has declared a name, or the user has added an overload of it.
    fn has_new_meaning(&self, scope: ScopeId, name: Symbol, before: &Knowledge) -> bool {
        let is_later = |point| point > before.tables.counters.items;
        match self.loaded_binding(scope, name) {
            Some(&Binding {
                ordinary: Some(Entity::Functions(sets)),
                ..
            }) => {
                let decls = sets.iter().flat_map(|&set| &self[set].decls);
                let mut heads = decls.map(|&decl| self[decl].head);
                heads.any(|head| is_later(head.env.point) && !self.in_library_header(head.span))
            }
            other => other.is_some_and(|binding| is_later(binding.order)),
        }
    }

    /// Whether no function or variable that was read has got another definition.
    fn keeps_definitions(&mut self, before: &Knowledge<'a>) -> bool {
        let (old, new) = (&before.tables, &self.tables);
        let sets = old.sets.iter().zip(&new.sets);
        let added = sets.flat_map(|(old, new)| new.added_since(old));
        let mut names = FxHashSet::from_iter(added.map(|decl| self[decl].head.name));
        let members = new.out_of_line.iter();
        let members = members.filter(|(name, now)| {
            old.out_of_line.get(name).map(|it| it.all.len()) != Some(now.all.len())
        });
        names.extend(members.map(|(&name, _)| name));
        names.extend(self.collector.extern_instances_since(&before.collector));
        let variables = (0..).map(GlobalId).zip(&old.variables);
        let keeps_variable = |(id, old): (GlobalId, &Variable)| {
            let Global {
                name, owner, ty, ..
            } = before.program[id];
            let is_redefined = !std::ptr::eq(old.declarator.syntax, self[id].declarator.syntax)
                || matches!(owner, Owner::Record(_))
                    && matches!(old.declarator.syntax.init, ast::Initializer::None)
                    && names.contains(&name);
            let is_hosts_alone = old.is_host && self[id].is_host && !old.is_required;
            !is_redefined || is_hosts_alone && self.is_plain_variable(ty)
        };
        variables.into_iter().all(keeps_variable)
            && (0..old.functions.len() as u32).map(FunctionId).all(|id| {
                let Function { name, owner, .. } = self.program[id];
                let is_of_class = matches!(owner, Owner::Record(class)
                    if self.program[class].name.is_some_and(|it| names.contains(&it)));
                !(names.contains(&name) || is_of_class) || self.keeps_function(id, before)
            })
    }

    /// Whether nothing can have been derived from the value or the length of a variable of this type.
    fn is_plain_variable(&self, ty: Type) -> bool {
        !self.is_const_object(ty)
            && self.referent(ty).is_none()
            && !matches!(self.kind(ty), TypeKind::Array(_, None))
    }

    fn keeps_function(&mut self, id: FunctionId, before: &Knowledge<'a>) -> bool {
        let old = &before.tables.functions[id.index()];
        if !old.is_required && !old.is_host_required && old.body.is_none() {
            return true;
        }
        let Ok(definition) = self.definition(id) else {
            return false;
        };
        let text = definition.and_then(|head| match head.implementation {
            Implementation::Body(tokens) => Some(Address::of(tokens)),
            _ => None,
        });
        let is_marked =
            definition.is_some_and(|it| crate::attributes::has(it.attributes, "device"));
        let space = before.program[id].space;
        self.program[id].space == space
            && !(is_marked && space == ExecutionSpace::Host)
            && (old.body.is_none() || text == old.text && !self.is_instantiated_elsewhere(id))
    }
}
