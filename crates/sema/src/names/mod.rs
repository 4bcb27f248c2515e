//! Scopes, what names mean in them, and lookup.

mod access;
mod bindings;
mod builtin;
mod elaborated;
mod kinds;
mod lookup;
mod postponed;
mod qualified;
mod remembered;
mod undeclared;

use crate::eval::Constant;
pub(crate) use elaborated::ElaboratedNames;

use crate::prelude::*;

use bindings::Names;
pub(crate) use bindings::{Binding, Bindings};
pub(crate) use kinds::MemberKinds;
pub(crate) use lookup::Wanted;
pub(crate) use postponed::{Key, POINTS_PER_ITEM, Reading, UnitText, Written, has_mark};
pub(crate) use qualified::{is_qualified, last};
pub(crate) use remembered::{Lookups, Validity};
pub(crate) use undeclared::Unread;

#[derive(Clone)]
pub(crate) struct Scope<'a> {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind<'a>,
    /// Lies inside a template.
    pub templated: bool,
    /// It has an entry in [`Sema::directives`].
    has_directives: bool,
    names: Names,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum ScopeKind<'a> {
    Namespace(NamespaceId),
    Class(RecordId),
    Enum,
    /// The member typedefs of a class template, for a deduction guide that a constructor implies.
    Guide,
    /// Binds the parameters that have an argument.
    Template(Params<'a>, Args<'a>),
    /// The outermost scope of a body.
    Function(FunctionId),
    Block,
    /// Surrounds a lambda or local class, and hides the locals declared after it.
    Barrier(u32),
}

#[derive(Clone)]
pub(crate) struct NamespaceState<'a> {
    pub scope: ScopeId,
    /// `cuda::std`, if the built-in headers have this namespace.
    pub builtin_path: Option<&'a str>,
    pub is_inline: bool,
    /// A real library has opened it, and so declares all that it has.
    pub is_from_real_library: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Entity<'a> {
    Namespace(ScopeId),
    Type(Type),
    Alias(AliasId),
    /// A class, alias or variable template.
    Template(TemplateId),
    Functions(&'a [SetId]),
    Global(GlobalId),
    Field(RecordId, u32),
    Enumerator(EnumId, u32),
    Local(VariableId),
    LocalPack(&'a [VariableId]),
    /// The argument of a template parameter.
    Argument(TemplateArg<'a>),
    /// Declared, but we do not know as what.
    Failed(Failure),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LocalVariable<'a> {
    pub frame: u32,
    pub id: LocalId,
    pub ty: Type,
    pub constant: Option<&'a Constant<'a>>,
    /// A structured binding: a reference underneath, but not to `decltype`.
    pub is_binding: bool,
}

impl<'a> Sema<'a> {
    pub fn new_scope(&mut self, parent: ScopeId, kind: ScopeKind<'a>) -> ScopeId {
        let params = match kind {
            ScopeKind::Template(params, _) => params,
            _ => &[],
        };
        let scope = Scope {
            parent: Some(parent),
            kind,
            templated: self[parent].templated || !params.is_empty(),
            has_directives: false,
            names: Names::beside(params.iter().filter_map(|param| param.name)),
        };
        ScopeId(push(&mut self.tables.scopes, scope))
    }

    /// `env`, with template parameters bound.
    pub fn bind_arguments(&mut self, env: Env, params: Params<'a>, args: Args<'a>) -> Env {
        env.within(self.new_scope(env.scope, ScopeKind::Template(params, args)))
    }

    pub fn in_block<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.new_scope(self.cx.env.scope, ScopeKind::Block);
        self.in_env(self.cx.env.within(scope), work)
    }

    pub fn new_namespace(
        &mut self,
        parent: Option<ScopeId>,
        name: Option<Symbol>,
        builtin_path: Option<&'a str>,
    ) -> ScopeId {
        let outer = parent.map(|scope| self.enclosing_namespace(scope));
        let id = NamespaceId(push(
            &mut self.program.namespaces,
            Namespace {
                name,
                parent: outer,
            },
        ));
        let kind = ScopeKind::Namespace(id);
        let scope = ScopeId(push(
            &mut self.tables.scopes,
            Scope {
                parent,
                kind,
                templated: false,
                has_directives: false,
                names: Names::OF_NAMESPACE,
            },
        ));
        self.tables.namespaces.push(NamespaceState {
            scope,
            builtin_path,
            is_inline: false,
            is_from_real_library: false,
        });
        self.load_inline_namespaces(scope);
        scope
    }

    /// Lets a namespace's names show in `scope`, from the given declaration on.
    pub fn add_directive(&mut self, scope: ScopeId, namespace: ScopeId, point: u32) {
        self[scope].has_directives = true;
        if matches!(self[scope].kind, ScopeKind::Namespace(_)) {
            self.tables.lookups.note_directive();
        }
        let directives = self.tables.directives.entry(scope).or_default();
        directives.push((namespace, point));
    }

    /// `scope` and the scopes around it, innermost first.
    pub fn scopes_from(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + '_ {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub fn enclosing_namespace(&self, scope: ScopeId) -> NamespaceId {
        let namespace = self
            .scopes_from(scope)
            .find_map(|scope| match self[scope].kind {
                ScopeKind::Namespace(id) => Some(id),
                _ => None,
            });
        namespace.unwrap_or(NamespaceId(0))
    }

    pub fn owner_of(&self, scope: ScopeId) -> Owner {
        let owner = self
            .scopes_from(scope)
            .find_map(|scope| match self[scope].kind {
                ScopeKind::Namespace(id) => Some(Owner::Namespace(id)),
                ScopeKind::Class(id) => Some(Owner::Record(id)),
                ScopeKind::Function(id) => Some(Owner::Function(id)),
                _ => None,
            });
        owner.unwrap_or(Owner::Namespace(NamespaceId(0)))
    }

    /// Whether nothing outside the unit can name what `owner` holds.
    pub fn is_unit_local(&self, owner: Owner) -> bool {
        match owner {
            Owner::Function(_) => true,
            Owner::Record(id) => self.is_unit_local(self.program[id].owner),
            Owner::Namespace(id) => match self.program[id] {
                Namespace { parent: None, .. } => false,
                Namespace { name: None, .. } => true,
                Namespace {
                    parent: Some(parent),
                    ..
                } => self.is_unit_local(Owner::Namespace(parent)),
            },
        }
    }

    /// The binding of `name` in this very scope, however late it was declared.
    pub fn binding(&mut self, scope: ScopeId, name: Symbol) -> Option<&Binding<'a>> {
        let mut position = self.binding_position(scope, name);
        if matches!(self[scope].kind, ScopeKind::Namespace(_))
            && (position.is_none() || self.tables.text.is_loading())
        {
            if position.is_none() {
                self.load_builtin(scope, name);
            }
            self.load_postponed(scope, name);
            // An empty binding spares the next lookup all this.
            position = self.binding_position(scope, name);
            if position.is_none() {
                self.binding_entry(scope, name);
            }
        }
        Some(self.tables.bindings.at(position?))
    }

    pub fn binding_mut(&mut self, scope: ScopeId, name: Symbol) -> &mut Binding<'a> {
        let is_namespace = matches!(self[scope].kind, ScopeKind::Namespace(_));
        if is_namespace {
            self.binding(scope, name);
            self.tables.lookups.note_changed(name);
        }
        self.tables.counters.order += 1;
        let order = if is_namespace {
            self.here().point
        } else {
            self.tables.counters.order
        };
        let access = self.cx.access;
        // Where the toolkit lacks a name, the user may have it.
        let restriction = self
            .loaded_binding(scope, name)
            .and_then(|it| it.declared)
            .filter(|_| is_namespace && self.cx.env.point != 0);
        let is_replaced =
            restriction.is_some_and(|requirement| !self.lacking(requirement).is_empty());
        let binding = self.binding_entry(scope, name);
        if is_replaced && !matches!(binding.ordinary, Some(Entity::Namespace(_))) {
            *binding = Binding::default();
        }
        if binding.ordinary.is_none() && binding.tag.is_none() {
            (binding.order, binding.access) = (order, access);
        }
        binding
    }

    pub fn bind(&mut self, name: Symbol, entity: Entity<'a>) {
        self.binding_mut(self.cx.env.scope, name).ordinary = Some(entity);
    }

    pub fn bind_dependent(&mut self, name: Symbol, entity: Entity<'a>, dependent: bool) {
        let binding = self.binding_mut(self.cx.env.scope, name);
        (binding.ordinary, binding.dependent) = (Some(entity), dependent);
    }

    /// Makes a new local of the current frame, without giving it a name in any scope.
    pub fn new_variable(&mut self, name: Option<Symbol>, ty: Type, span: Span) -> VariableId {
        let id = self.new_local(name, ty, span);
        let variable = LocalVariable {
            frame: self.frame.id,
            id,
            ty,
            constant: None,
            is_binding: false,
        };
        VariableId(push(&mut self.tables.locals, variable))
    }
}
