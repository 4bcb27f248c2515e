//! What to say about a name that lookup did not find, and whether that proves anything.

use warplens_db::{Builtin, has_builtin_prefix};
use warplens_headers::{declarations_named, has_toolkit_prefix, header_name, toolkit_may_declare};
use warplens_preprocess::{Language, TokenKind};

use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Whether some header, had we read it, might declare the name.
    fn may_be_declared_elsewhere(&self, name: Symbol) -> bool {
        let text = name.as_str();
        !self.sees_every_declaration()
            || self
                .scopes_from(self.cx.env.scope)
                .any(|scope| self.imports_library(scope))
            || match self.unit.language {
                Language::C => text.starts_with('_'),
                Language::Hip => true,
                Language::Cuda => {
                    toolkit_may_declare(text)
                        || declarations_named(text).any(|found| found.namespace().is_empty())
                }
            }
    }

    /// Whether it is a namespace of the built-in headers, which have only some of its names.
    pub fn is_library_namespace(&self, scope: ScopeId) -> bool {
        matches!(self[scope].kind, ScopeKind::Namespace(id) if self[id].library_path.is_some_and(|path| !path.is_empty()))
    }

    fn imports_library(&self, scope: ScopeId) -> bool {
        let nominated = self.with_nominated(scope, u32::MAX);
        nominated
            .into_iter()
            .any(|scope| self.is_library_namespace(scope))
    }

    pub fn undeclared(&mut self, name: Symbol, span: Span) -> Failure {
        let text = name.as_str();
        let nearest = has_builtin_prefix(text)
            .then(|| Builtin::nearest(text))
            .flatten();
        // nvcc has builtins of its own under Clang's prefixes, so only a near miss is surely a slip.
        let is_misspelt = has_builtin_prefix(text) && (self.is_c() || nearest.is_some());
        let failure = if is_misspelt {
            self.error(
                ErrorKind::UnknownBuiltin,
                span,
                format!("there is no builtin `{name}`"),
            )
        } else if !self.may_be_declared_elsewhere(name) {
            self.error(
                ErrorKind::Undeclared,
                span,
                format!("`{name}` is not declared"),
            )
        } else if let Some(found) = declarations_named(text)
            .find(|found| found.namespace().is_empty() && !self.library.contains(found.header()))
        {
            self.unknown(
                span,
                format!(
                    "`{name}` is not declared; <{}> has it",
                    header_name(found.header())
                ),
            )
        } else {
            self.unknown(
                span,
                format!("`{name}` is not declared in any file that warplens could read"),
            )
        };
        self.program[failure.id].suggestion = nearest.map(|builtin| Symbol::new(builtin.name()));
        self.named(failure, name)
    }

    pub fn not_in_namespace(&mut self, scope: ScopeId, name: Symbol, span: Span) -> Failure {
        let id = self.enclosing_namespace(scope);
        let Some(namespace) = self.program[id].name else {
            return self.undeclared(name, span);
        };
        let failure = if self.imports_library(scope) || !self.sees_every_declaration() {
            self.unknown(
                span,
                format!("warplens does not know `{namespace}::{name}`"),
            )
        } else {
            self.error(
                ErrorKind::Undeclared,
                span,
                format!("namespace `{namespace}` has no `{name}`"),
            )
        };
        self.named(failure, name)
    }

    pub fn no_member(&mut self, ty: Type, name: Symbol, span: Span) -> Failure {
        let message = format!("`{}` has no member `{name}`", self.spell(ty));
        let is_plain = |record: RecordId| {
            let Record {
                span, instance_of, ..
            } = self.program[record];
            instance_of.is_none() && self[record].bases.is_empty() && !span.is_builtin()
        };
        if self.record_of(ty).is_none_or(is_plain) {
            return self.mistake(ErrorKind::Undeclared, span, &[], message);
        }
        self.invalid(span, message)
    }

    /// Whether text that does not parse may hold a macro of the toolkit's that we lack.
    pub fn names_toolkit_macro(&mut self, tokens: ast::Tokens) -> bool {
        tokens
            .iter()
            .filter(|token| token.kind == TokenKind::Identifier && !token.text.is_well_known())
            .any(|token| {
                let text = token.text.as_str();
                (has_toolkit_prefix(text) || text.starts_with("NV_"))
                    && Builtin::from_name(text).is_none()
                    && !matches!(
                        self.lookup(token.text, crate::names::Wanted::Any, Span::NONE),
                        Ok(Some(_))
                    )
            })
    }
}
