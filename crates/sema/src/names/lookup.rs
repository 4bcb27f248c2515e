//! Finding one name: outwards from where it stands, or inside a namespace or class.

use super::remembered::Direction;
use crate::names::Binding;
use crate::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Wanted {
    Any,
    /// Before `::`, variables and functions hide nothing.
    Qualifier,
    /// After `struct` or `enum`.
    Tag,
    /// Operators are looked for outside classes.
    NonMember,
}

/// One lookup under way.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub name: Symbol,
    pub wanted: Wanted,
    pub point: u32,
    span: Span,
    /// Whether bases that depend on a template parameter are searched.
    dependent_bases: bool,
}

impl<'a> Sema<'a> {
    pub fn lookup(&mut self, name: Symbol, wanted: Wanted, span: Span) -> Res<Option<Entity<'a>>> {
        let search = Search {
            name,
            wanted,
            point: self.cx.env.point,
            span,
            dependent_bases: false,
        };
        let mut found = self.search_outwards(search)?;
        if found.is_none() && wanted != Wanted::Tag && self.declare_elaborated(name, search.point) {
            found = self.search_outwards(search)?;
        }
        // nvcc lets a template use names that are declared after it or in a dependent base.
        let is_lenient = self[self.cx.env.scope].templated
            && !(self.cx.in_sfinae_context && self.cx.unevaluated)
            || search.point == 0;
        if found.is_none() && is_lenient && wanted != Wanted::NonMember {
            if self.gaps.is_some() {
                let around = Small::from_iter(self.scopes_from(self.cx.env.scope));
                around
                    .into_iter()
                    .for_each(|scope| self.note_open_lookup(scope, name));
            }
            return self.search_outwards(Search {
                point: u32::MAX,
                dependent_bases: true,
                ..search
            });
        }
        Ok(found)
    }

    /// The local variable that [`Self::lookup`] would find, if only blocks lie in between. Most names
    /// are such.
    pub fn nearby_local(&mut self, name: Symbol) -> Option<VariableId> {
        let is_block = |&scope: &ScopeId| {
            matches!(self[scope].kind, ScopeKind::Block | ScopeKind::Function(_))
        };
        let binding = self
            .scopes_from(self.cx.env.scope)
            .take_while(is_block)
            .find_map(|scope| self.loaded_binding(scope, name))?;
        match binding.ordinary {
            Some(Entity::Local(variable)) if !(binding.dependent && self.cx.discarded) => {
                self.tables.counters.dependent_hits += u32::from(binding.dependent);
                Some(variable)
            }
            _ => None,
        }
    }

    /// Looks inside a namespace, class or enumeration.
    pub fn lookup_in(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        wanted: Wanted,
        span: Span,
    ) -> Res<Option<Entity<'a>>> {
        let point = if self[self.cx.env.scope].templated {
            u32::MAX
        } else {
            self.cx.env.point
        };
        self.note_open_lookup(scope, name);
        match self.lookup_in_at(point, scope, name, wanted, span)? {
            // A built-in header may use what a real library declares.
            None if point == 0 => self.lookup_in_at(u32::MAX, scope, name, wanted, span),
            found => Ok(found),
        }
    }

    fn lookup_in_at(
        &mut self,
        point: u32,
        scope: ScopeId,
        name: Symbol,
        wanted: Wanted,
        span: Span,
    ) -> Res<Option<Entity<'a>>> {
        let search = Search {
            name,
            wanted,
            point,
            span,
            dependent_bases: true,
        };
        match self[scope].kind {
            ScopeKind::Class(record) => self.search_class(record, search),
            ScopeKind::Namespace(_) => {
                let inside = |s: &mut Self| s.search_namespace(scope, search);
                let found = self.remembering((scope, Direction::Inside), search, inside)?;
                if found.is_none() && self.declare_elaborated(name, point) {
                    return self.lookup_in_at(point, scope, name, wanted, span);
                }
                Ok(found)
            }
            _ => self.search_scope(scope, search, u32::MAX),
        }
    }

    /// What directives bring counts only if the namespace has nothing ([namespace.qual]).
    fn search_namespace(&mut self, scope: ScopeId, search: Search) -> Res<Option<Entity<'a>>> {
        let (mut found, mut is_own) = (None, false);
        for namespace in self.with_nominated(scope, search.point) {
            let is_inline = matches!(
                self[namespace].kind,
                ScopeKind::Namespace(id) if self[id].is_inline
            );
            if !is_own || is_inline {
                let more = self.search_scope(namespace, search, search.point)?;
                is_own |= more.is_some() && found.is_none() && (namespace == scope || is_inline);
                found = self.merge(found, more);
            }
        }
        Ok(found)
    }

    pub fn lookup_member(
        &mut self,
        record: RecordId,
        name: Symbol,
        span: Span,
    ) -> Res<Option<Entity<'a>>> {
        let search = Search {
            name,
            wanted: Wanted::Any,
            point: u32::MAX,
            span,
            dependent_bases: true,
        };
        self.search_class(record, search)
    }

    fn search_outwards(&mut self, search: Search) -> Res<Option<Entity<'a>>> {
        let mut nominated = Small::<ScopeId>::new();
        let mut local_point = u32::MAX;
        let mut unread = None;
        let mut next = Some(self.cx.env.scope);
        while let Some(scope) = next {
            next = self[scope].parent;
            if matches!(self[scope].kind, ScopeKind::Namespace(_)) {
                let mut search = search;
                search.point -=
                    u32::from(self.cx.upcoming == Some(search.name) && search.point > 0);
                let is_plain = nominated.is_empty();
                let outwards = |s: &mut Self| s.search_namespaces(scope, nominated, search);
                let found = match is_plain {
                    true => self.remembering((scope, Direction::Outwards), search, outwards)?,
                    false => outwards(self)?,
                };
                return unread.filter(|_| found.is_none()).map_or(Ok(found), Err);
            }
            if self[scope].has_directives {
                nominated.extend(self.with_nominated(scope, search.point).into_iter().skip(1));
            }
            let found = match self[scope].kind {
                ScopeKind::Template(..) if !self[scope].names.may_include(search.name) => continue,
                ScopeKind::Template(params, args) => {
                    let index = params
                        .iter()
                        .position(|param| param.name == Some(search.name));
                    let hides = |&index: &usize| {
                        search.wanted != Wanted::Qualifier
                            || !matches!(params[index].kind, ast::TemplateParamKind::Value(_))
                    };
                    match index.filter(hides).and_then(|index| args.get(index)) {
                        Some(&arg) => self.note_dependence(Entity::Argument(arg)).map(Some)?,
                        None => None,
                    }
                }
                ScopeKind::Class(_) if search.wanted == Wanted::NonMember => None,
                ScopeKind::Class(record) => match self.search_class(record, search) {
                    Ok(Some(Entity::Template(id))) if self.cx.alias == Some(id) => None,
                    Ok(Some(entity)) if self[scope].templated => {
                        Some(self.note_dependence(entity)?)
                    }
                    Ok(found) => found,
                    Err(failure) => {
                        unread = Some(failure);
                        None
                    }
                },
                ScopeKind::Barrier(order) => {
                    local_point = order;
                    None
                }
                ScopeKind::Enum if self.cx.upcoming == Some(search.name) => continue,
                _ if !self[scope].names.may_include(search.name) => continue,
                _ => self.search_scope(scope, search, local_point)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        unread.map_or(Ok(None), Err)
    }

    /// Goes on from a namespace. Blocks inside it have `nominated` others.
    fn search_namespaces(
        &mut self,
        first: ScopeId,
        mut nominated: Small<ScopeId>,
        search: Search,
    ) -> Res<Option<Entity<'a>>> {
        let mut next = Some(first);
        while let Some(scope) = next {
            next = self[scope].parent;
            nominated.extend(self.with_nominated(scope, search.point).into_iter().skip(1));
            let mut found = self.search_scope(scope, search, search.point)?;
            // A nominated namespace's names count as members of the nearest namespace that
            // holds both it and the directive.
            for &namespace in &nominated {
                if self.scopes_from(namespace).any(|outer| outer == scope) {
                    let more = self.search_scope(namespace, search, search.point)?;
                    found = self.merge(found, more);
                }
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// `scope`, then every namespace that its using-directives lead to.
    pub fn with_nominated(&self, scope: ScopeId, point: u32) -> Small<ScopeId> {
        let mut all = Small::from_slice(&[scope]);
        let mut done = 0;
        while let Some(&current) = all.get(done) {
            done += 1;
            if !self[current].has_directives {
                continue;
            }
            for &(namespace, order) in &self.tables.directives[&current] {
                if self.validity.sees(order, point) && !all.contains(&namespace) {
                    all.push(namespace);
                }
            }
        }
        all
    }

    fn search_class(&mut self, record: RecordId, search: Search) -> Res<Option<Entity<'a>>> {
        self.search_hierarchy(record, search, &mut Small::new())
    }

    /// `forks` holds the classes with several bases that were searched, so that diamonds cost no more.
    fn search_hierarchy(
        &mut self,
        record: RecordId,
        search: Search,
        forks: &mut Small<RecordId>,
    ) -> Res<Option<Entity<'a>>> {
        let scope = self.member_scope(record)?;
        if let Some(found) = self.search_scope(scope, search, u32::MAX)? {
            return Ok(Some(found));
        }
        if self[record].bases.len() > 1 {
            if forks.contains(&record) {
                return Ok(None);
            }
            forks.push(record);
        }
        let mut found = None;
        for index in 0..self[record].bases.len() {
            let base = self[record].bases[index];
            if search.dependent_bases || !base.dependent {
                // Only a template's own bases can depend on its parameters.
                let more = self.search_hierarchy(
                    base.record,
                    Search {
                        dependent_bases: true,
                        ..search
                    },
                    forks,
                )?;
                found = self.merge(found, more);
            }
        }
        match self[record].unread {
            Some(failure) if found.is_none() => Err(failure),
            _ => Ok(found),
        }
    }

    fn search_scope(
        &mut self,
        scope: ScopeId,
        search: Search,
        point: u32,
    ) -> Res<Option<Entity<'a>>> {
        let Some(&binding) = self.binding(scope, search.name) else {
            return Ok(None);
        };
        if !self.validity.sees(binding.order, point) {
            return Ok(None);
        }
        if binding.declared.is_some()
            || binding.dependent
            || binding.ordinary.is_some_and(|it| self.is_being_defined(it))
        {
            self.validity.forbid_keeping();
        }
        let Some(entity) = self.choose(binding, search.wanted) else {
            return Ok(None);
        };
        self.note_found(entity);
        if let Some(requirement) = binding.declared {
            self.mention(requirement, search.name, search.span, |_| {
                search.name.to_string()
            })?;
        }
        if binding.dependent {
            return self.note_dependence(entity).map(Some);
        }
        Ok(Some(entity))
    }

    pub(super) fn note_found(&mut self, entity: Entity<'a>) {
        if let Entity::Functions(sets) = entity {
            for &set in sets {
                if let Some(&first) = self[set].decls.first() {
                    self.note_read(Read::Function(first));
                }
            }
        }
    }

    /// `using Base = Base<T>;` means the outer `Base` on its right.
    pub(super) fn is_being_defined(&self, entity: Entity<'a>) -> bool {
        matches!(entity, Entity::Alias(id) if matches!(self[id].ty, Lazy::Running))
    }

    fn choose(&self, binding: Binding<'a>, wanted: Wanted) -> Option<Entity<'a>> {
        let ordinary = binding.ordinary.filter(|&entity| match entity {
            _ if self.is_being_defined(entity) => false,
            Entity::Namespace(_) => wanted != Wanted::Tag,
            Entity::Type(_) | Entity::Alias(_) | Entity::Template(_) | Entity::Failed(_) => true,
            _ => matches!(wanted, Wanted::Any | Wanted::NonMember),
        });
        let tag = binding.tag.map(Entity::Type);
        match (wanted, self.is_c()) {
            (Wanted::Tag, true) => tag,
            (Wanted::Tag, false) => tag.or(ordinary),
            (_, true) => ordinary,
            (_, false) => ordinary.or(tag),
        }
    }

    fn note_dependence(&mut self, entity: Entity<'a>) -> Res<Entity<'a>> {
        self.tables.counters.dependent_hits += 1;
        if self.cx.discarded {
            return Err(Failure::Dependent);
        }
        Ok(entity)
    }

    /// Functions overload. Of other entities a valid program sees only one, so the first stands.
    pub fn merge(
        &self,
        first: Option<Entity<'a>>,
        second: Option<Entity<'a>>,
    ) -> Option<Entity<'a>> {
        match (first, second) {
            (Some(Entity::Functions(old)), Some(Entity::Functions(new))) => {
                let mut sets = Small::from_slice(old);
                sets.extend(new.iter().copied().filter(|set| !old.contains(set)));
                Some(Entity::Functions(self.slice(&sets)))
            }
            (Some(Entity::Failed(_)), Some(_)) => second,
            _ => first.or(second),
        }
    }
}
