//! What to say about a name that lookup did not find, and whether that proves anything.

use warplens_db::{Builtin, has_builtin_prefix};
use warplens_headers::{declarations_named, has_toolkit_prefix, header_name, toolkit_may_declare};
use warplens_preprocess::{Language, Replaceable, TokenKind};

use crate::prelude::*;

/// The parser takes these for names, so what it makes of them proves nothing.
const COROUTINE_KEYWORDS: [&str; 3] = ["co_await", "co_return", "co_yield"];

/// What the declarations that could not be read may have declared.
#[derive(Default, PartialEq, Clone)]
pub(crate) struct Unread {
    /// One of them is the user's, and may bear on any rule.
    pub in_user_code: bool,
    /// One of the user's may well be valid, so the parser may lack a name that it declares.
    pub may_be_valid: bool,
    /// The words in those of libraries.
    pub words: rustc_hash::FxHashSet<Symbol>,
}

impl<'a> Sema<'a> {
    /// Whether some header, had we read it, might declare the name.
    fn may_be_declared_elsewhere(&self, name: Symbol) -> bool {
        let text = name.as_str();
        !self.sees_every_declaration()
            || COROUTINE_KEYWORDS.contains(&text)
            || self.tables.unread.words.contains(&name)
            || self
                .scopes_from(self.cx.env.scope)
                .any(|scope| self.imports_subset(scope))
            || match self.unit.language {
                Language::C => text.starts_with('_'),
                Language::Hip => true,
                // The host compiler has builtins that only its library uses.
                Language::Cuda if text.starts_with("__builtin_") => true,
                Language::Cuda => {
                    toolkit_may_declare(text)
                        || declarations_named(text).any(|found| found.namespace().is_empty())
                }
            }
    }

    /// Whether it is a namespace of the built-in headers, which have only some of its names.
    pub fn is_subset_namespace(&self, scope: ScopeId) -> bool {
        let ScopeKind::Namespace(id) = self[scope].kind else {
            return false;
        };
        self[id].builtin_path.is_some_and(|path| !path.is_empty()) && !self[id].is_from_real_library
    }

    /// Whether the type is made of a built-in class of which the real library may know more.
    pub fn is_from_subset(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Pointer(inner)
            | TypeKind::Reference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Array(inner, _) => self.is_from_subset(inner),
            TypeKind::Record(record) => {
                let Record {
                    span, name, owner, ..
                } = self.program[record];
                let is_partial = owner != Owner::Namespace(NamespaceId(0))
                    || name.is_some_and(|name| name.as_str().starts_with("__wl"));
                span.is_builtin() && is_partial
                    || self[record]
                        .bases
                        .iter()
                        .any(|base| self.is_from_subset(self.record_type(base.record)))
            }
            TypeKind::Unknown(_) | TypeKind::Vector(..) => true,
            _ => false,
        }
    }

    fn imports_subset(&self, scope: ScopeId) -> bool {
        let nominated = self.with_nominated(scope, u32::MAX);
        nominated
            .into_iter()
            .any(|scope| self.is_subset_namespace(scope))
    }

    /// A built-in header that has this global name, and is not included.
    pub fn header_that_declares(&self, name: Symbol) -> Option<&'static str> {
        let global = declarations_named(name.as_str()).filter(|it| it.namespace().is_empty());
        let absent = global.filter(|it| !self.builtin_headers.contains(it.header()));
        // Other headers may only say that a class exists.
        let header = absent.min_by_key(|it| !it.text().contains('{'))?.header();
        Some(header_name(header).trim_start_matches("missing/"))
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
            self.ill_typed(
                ErrorKind::Undeclared,
                span,
                &[],
                worded!("`{name}` is not declared"),
            )
        } else if let Some(header) = self.header_that_declares(name) {
            self.unknown(span, format!("`{name}` is not declared; <{header}> has it"))
        } else {
            self.unknown(
                span,
                format!("`{name}` is not declared in any file that warplens could read"),
            )
        };
        self.program[failure.id()].suggestion = nearest.map(|builtin| Symbol::new(builtin.name()));
        self.named(failure, name)
    }

    pub fn not_in_namespace(&mut self, scope: ScopeId, name: Symbol, span: Span) -> Failure {
        let id = self.enclosing_namespace(scope);
        let Some(namespace) = self.program[id].name else {
            return self.undeclared(name, span);
        };
        let failure = if self.imports_subset(scope)
            || !self.sees_every_declaration()
            || self.tables.unread.words.contains(&name)
        {
            self.unknown(
                span,
                format!("warplens does not know `{namespace}::{name}`"),
            )
        } else {
            self.ill_typed(
                ErrorKind::Undeclared,
                span,
                &[],
                worded!("namespace `{namespace}` has no `{name}`"),
            )
        };
        self.named(failure, name)
    }

    /// `struct timespec` declares a class of its own where the built-in headers lack the real one.
    pub fn incomplete(&mut self, record: RecordId, span: Span) -> Failure {
        let Record {
            name,
            owner,
            instance_of,
            span: declared,
            ..
        } = self.program[record];
        let is_real = self.unit.is_real(Replaceable::Standard);
        let is_lacking = |name: Symbol| {
            let prefixes = ["cuda", "CU", "hip"];
            prefixes.iter().any(|it| name.as_str().starts_with(it))
                || !is_real && toolkit_may_declare(name.as_str())
        };
        let may_be_defined = declared.is_builtin()
            || owner == Owner::Namespace(NamespaceId(0)) && name.is_some_and(is_lacking);
        let ty = self.record_type(record);
        let message = worded!(
            program,
            "`{}` is an incomplete type",
            program.describe_type(ty)
        );
        match may_be_defined && instance_of.is_none() {
            true => self.unknown(declared, message),
            false => self.ill_typed(ErrorKind::Invalid, span, &[ty], message),
        }
    }

    pub fn no_member(&mut self, ty: Type, name: Symbol, span: Span) -> Failure {
        self.ill_typed(
            ErrorKind::Undeclared,
            span,
            &[ty],
            worded!(
                program,
                "`{}` has no member `{name}`",
                program.describe_type(ty)
            ),
        )
    }

    /// Whether text that does not parse may hold a macro of the toolkit's that we lack.
    pub fn names_toolkit_macro(&mut self, tokens: ast::Tokens) -> bool {
        tokens
            .iter()
            .filter(|token| token.kind == TokenKind::Identifier && !token.text.is_well_known())
            .any(|token| {
                let text = token.text.as_str();
                (has_toolkit_prefix(text)
                    || text.starts_with("NV_")
                    || COROUTINE_KEYWORDS.contains(&text))
                    && Builtin::from_name(text).is_none()
                    && !matches!(
                        self.lookup(token.text, crate::names::Wanted::Any, Span::NONE),
                        Ok(Some(_))
                    )
            })
    }
}
