//! Declaring and finding classes by `struct S`, with or without a body.

use crate::class::Definition;
use crate::collector::Root;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;
use crate::state::Subject;

impl<'a> Sema<'a> {
    /// Declares the class or enumeration that a declaration's specifiers define or announce.
    pub fn declare_base(&mut self, item: &'a ast::Item<'a>, declaration: &'a ast::Declaration<'a>) {
        if declaration.specifiers.is_friend {
            return;
        }
        let stands_alone = declaration.declarators.is_empty();
        // A failure shows again wherever the type is used.
        let _ = match strip_attributes(declaration.base).kind {
            ast::TypeKind::Class(class)
                if stands_alone && (!item.templates.is_empty() || has_args(class)) =>
            {
                self.declare_class_template(item, class)
            }
            ast::TypeKind::Class(class) if class.body.is_some() || stands_alone => {
                self.declare_class(class).map(drop)
            }
            // We do not give an instance the enumerators that are defined outside its template.
            ast::TypeKind::Enum(_) if item.templates.iter().any(|params| !params.is_empty()) => {
                return self.note_unread(item.tokens);
            }
            ast::TypeKind::Enum(syntax) if syntax.enumerators.is_some() || stands_alone => {
                self.declare_enum(syntax).map(drop)
            }
            _ => Ok(()),
        };
    }

    /// The type of a class specifier.
    pub fn class_type(&mut self, class: &'a ast::Class<'a>) -> Res<Type> {
        if class.body.is_some() {
            return self
                .defined_tag(class)
                .map_or_else(|| self.declare_class(class), Ok);
        }
        let Some(name) = &class.name else {
            return Err(self.ill_formed(class.span, "a class needs a name or a body"));
        };
        let env = Env {
            point: u32::MAX,
            ..self.cx.env
        };
        if let Some(entity) = self.in_env(env, |s| s.find_name(name, Wanted::Tag))? {
            return self.entity_as_type(entity, last(name), name.span);
        }
        let namespace = self[self.enclosing_namespace(self.cx.env.scope)].scope;
        self.in_env(self.cx.env.within(namespace), |s| s.declare_class(class))
    }

    /// The type that this definition already gave, in the current scope or one around it.
    pub fn defined_tag<T>(&self, syntax: &T) -> Option<Type> {
        let key = Address::of(syntax);
        self.scopes_from(self.cx.env.scope)
            .find_map(|scope| self.tables.tag_definitions.get(&(key, scope)).copied())
    }

    pub fn remember_tag<T>(&mut self, syntax: &T, ty: Type) {
        self.tables
            .tag_definitions
            .insert((Address::of(syntax), self.cx.env.scope), ty);
    }

    /// The scope that a new tag goes to. C has no nested ones.
    pub fn tag_scope(&self) -> ScopeId {
        let mut scopes = self.scopes_from(self.cx.env.scope);
        let fits = |&scope: &ScopeId| {
            !self.is_c()
                || !matches!(
                    self[scope].kind,
                    ScopeKind::Class(_) | ScopeKind::Barrier(_)
                )
        };
        scopes.find(fits).unwrap_or(ScopeId::GLOBAL)
    }

    fn declare_class(&mut self, class: &'a ast::Class<'a>) -> Res<Type> {
        let mut scope = self.tag_scope();
        let name = class.name.as_ref().map(|name| last(name).symbol);
        let previous = match &class.name {
            // What is being defined may be private ([class.access.general]).
            Some(name) if is_qualified(name) => {
                let outer = std::mem::replace(&mut self.cx.subject, Subject::Exempt);
                let found = self.resolve_name(name, Wanted::Tag);
                self.cx.subject = outer;
                Some(found?)
            }
            Some(name) => self
                .binding(scope, last(name).symbol)
                .and_then(|binding| binding.tag.map(Entity::Type)),
            None => None,
        };
        let previous = match previous {
            Some(Entity::Type(ty)) => self.record_of(ty),
            _ => None,
        };
        if let (Some(name), Some(first), Some(_)) = (
            name,
            previous.and_then(|it| self[it].definition),
            class.body,
        ) && !std::ptr::eq(first.syntax, class)
        {
            self.report_redefinition(name, first.syntax.span, class.span);
        }
        let record = match previous {
            Some(record) if class.body.is_none() || self[record].definition.is_none() => {
                scope = self[record].outer;
                record
            }
            _ => self.new_record(name, scope, class.is_union, class.span)?,
        };
        let ty = self.record_type(record);
        if let Some(name) = name {
            self.binding_mut(scope, name).tag = Some(ty);
            self.restrict_name(name, class.attributes);
        }
        let Some(body) = class.body else {
            return Ok(ty);
        };
        self.remember_tag(class, ty);
        if self.in_function_scope() {
            scope = self.new_scope(scope, ScopeKind::Barrier(self.tables.counters.order));
        }
        self[record].definition = Some(Definition {
            syntax: class,
            env: self.here().within(scope),
        });
        if self.is_c() {
            // The tags and enumerators inside belong to the enclosing scope.
            self.member_scope(record)?;
        } else {
            self.add_root(Root::Class(record, body));
        }
        Ok(ty)
    }

    /// `typedef struct { ... } Name;` gives the class a name for linkage.
    pub fn name_unnamed_tag(&mut self, name: Symbol, syntax: &'a ast::Type<'a>) {
        let ty = match syntax.kind {
            ast::TypeKind::Class(class) => self.defined_tag(class),
            ast::TypeKind::Enum(enumeration) => self.defined_tag(enumeration),
            _ => None,
        };
        match ty.map(|ty| self.kind(ty)) {
            Some(TypeKind::Record(id)) => _ = self.program[id].name.get_or_insert(name),
            Some(TypeKind::Enum(id)) => _ = self.program[id].name.get_or_insert(name),
            _ => {}
        }
    }
}

fn has_args(class: &ast::Class) -> bool {
    class
        .name
        .as_ref()
        .is_some_and(|name| last(name).args.is_some())
}

fn strip_attributes<'a>(ty: &'a ast::Type<'a>) -> &'a ast::Type<'a> {
    match ty.kind {
        ast::TypeKind::Attributed(inner, _) => strip_attributes(inner),
        _ => ty,
    }
}
