//! Bringing declarations in from the built-in headers when their name is first looked up.

use warplens_headers::Namespace;
use warplens_preprocess::{Language, TokenKind};

use crate::names::Binding;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The indexed headers are C++ also in a C unit.
    pub fn language(&self) -> Language {
        if self.cx.env.point == 0 && self.unit.language == Language::C {
            Language::Cuda
        } else {
            self.unit.language
        }
    }

    fn builtin_path(&self, scope: ScopeId) -> Option<&'a str> {
        match self[scope].kind {
            ScopeKind::Namespace(id) => self[id].builtin_path,
            _ => None,
        }
    }

    pub(super) fn is_builtin_name(&self, scope: ScopeId, name: Symbol) -> bool {
        let declared = |path| self.builtin_headers.declarations(path, name).next();
        self.builtin_path(scope).and_then(declared).is_some()
    }

    pub(super) fn load_builtin(&mut self, scope: ScopeId, name: Symbol) {
        let Some(path) = self.builtin_path(scope) else {
            return;
        };
        // From here on the name counts as loaded, also for lookups that its own declarations make.
        self.binding_entry(scope, name);
        if let Some(namespace) = self.builtin_headers.child_namespace(path, name) {
            self.open_builtin_namespace(scope, namespace);
        }
        let declarations: Small<_> = self.builtin_headers.declarations(path, name).collect();
        for tokens in declarations
            .into_iter()
            .map(|declaration| declaration.tokens())
        {
            if self.tables.parsed.visited.insert(Address::of(tokens)) {
                self.declare_in_place(tokens, Env { scope, point: 0 }, false);
            }
        }
    }

    pub(super) fn load_inline_namespaces(&mut self, scope: ScopeId) {
        let Some(path) = self.builtin_path(scope) else {
            return;
        };
        for child in self
            .builtin_headers
            .inline_children(path)
            .collect::<Small<_>>()
        {
            self.binding(scope, Symbol::new(child.name()));
        }
    }

    fn open_builtin_namespace(&mut self, parent: ScopeId, namespace: Namespace) {
        let name = Symbol::new(namespace.name());
        let scope = self.new_namespace(Some(parent), Some(name), Some(namespace.path()));
        let requirement = namespace
            .attributes()
            .iter()
            .find(|token| token.kind == TokenKind::String)
            .filter(|_| !self.builtin_headers.opens_plainly(namespace));
        let declared = requirement.and_then(|token| {
            let parsed = self.parse_requirement(token.text.as_str().trim_matches('"'), token.span);
            parsed.map_err(|failure| self.report(failure)).ok()
        });
        *self.binding_entry(parent, name) = Binding {
            ordinary: Some(Entity::Namespace(scope)),
            declared,
            ..Binding::default()
        };
        if namespace.is_inline() {
            self.make_inline(parent, scope);
        }
    }
}
