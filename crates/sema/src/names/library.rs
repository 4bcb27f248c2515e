//! Bringing declarations in from the built-in headers when their name is first looked up.

use warplens_headers::Namespace;
use warplens_preprocess::{Language, TokenKind};

use crate::names::Binding;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The indexed headers are C++ also in a C unit.
    pub fn language(&self) -> Language {
        if self.cx.env.horizon == 0 && self.unit.language == Language::C {
            Language::Cuda
        } else {
            self.unit.language
        }
    }

    fn library_path(&self, scope: ScopeId) -> Option<&'a str> {
        match self[scope].kind {
            ScopeKind::Namespace(id) => self[id].library_path,
            _ => None,
        }
    }

    pub(super) fn load_from_library(&mut self, scope: ScopeId, name: Symbol) {
        let Some(path) = self.library_path(scope) else {
            return;
        };
        // From here on the name counts as loaded, also for lookups that its own declarations make.
        self.binding_entry(scope, name);
        if let Some(namespace) = self.library.child_namespace(path, name) {
            self.open_library_namespace(scope, namespace);
        }
        let declarations: Small<_> = self.library.declarations(path, name).collect();
        for tokens in declarations
            .into_iter()
            .map(|declaration| declaration.tokens())
        {
            if self.visited_tokens.insert(tokens.as_ptr()) {
                // This fails only once a limit is passed, which is reported by then.
                let _ = self.enter(Env { scope, horizon: 0 }, Span::NONE, |s| {
                    s.declare_all(tokens, false);
                    Ok(())
                });
            }
        }
    }

    pub(super) fn load_inline_namespaces(&mut self, scope: ScopeId) {
        let Some(path) = self.library_path(scope) else {
            return;
        };
        for child in self.library.inline_children(path).collect::<Small<_>>() {
            self.binding(scope, Symbol::new(child.name()));
        }
    }

    fn open_library_namespace(&mut self, parent: ScopeId, namespace: Namespace) {
        let name = Symbol::new(namespace.name());
        let scope = self.new_namespace(Some(parent), Some(name), Some(namespace.path()));
        let requirement = namespace
            .attributes()
            .iter()
            .find(|token| token.kind == TokenKind::String)
            .filter(|_| !self.library.opens_plainly(namespace));
        let declared = requirement.map(|token| token.text.as_str().trim_matches('"'));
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
