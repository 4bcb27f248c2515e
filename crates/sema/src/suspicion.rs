//! Whether kernel templates whose instances we could not find may depend on the target at all.
//!
//! The answer goes by names alone. It follows each name to every declaration that has it, and is "no"
//! only if all that text has no asm, no builtin, nothing that a target of the class lacks, and no call
//! of something undeclared.

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_db::Builtin;
use warplens_headers::declarations_named;
use warplens_preprocess::{Token, TokenKind};

use crate::names::last;
use crate::prelude::*;

#[derive(Default)]
pub(crate) struct Suspicion<'a> {
    /// The user's namespace-scope declarations that are not in `by_name` yet.
    pub items: Vec<&'a ast::Item<'a>>,
    by_name: FxHashMap<Symbol, Vec<ast::Tokens<'a>>>,
    /// Names that lead to nothing suspicious.
    cleared: FxHashSet<Symbol>,
}

/// Operators are called without being named, so they are all filed and followed under this one name.
const OPERATORS: Symbol = sym::OPERATOR;

impl Suspicion<'_> {
    fn file_items(&mut self) {
        for item in std::mem::take(&mut self.items) {
            let mut names = Small::new();
            match item.kind {
                ast::ItemKind::Alias(name, ..) | ast::ItemKind::NamespaceAlias(name, _) => {
                    names.push(name)
                }
                ast::ItemKind::Declaration(declaration) => {
                    if let ast::TypeKind::Class(ast::Class {
                        name: Some(name), ..
                    }) = declaration.base.kind
                    {
                        names.push(last(name).symbol);
                    }
                    let declared = declaration
                        .declarators
                        .iter()
                        .filter_map(|declarator| declarator.name);
                    names.extend(
                        declared
                            .flat_map(|name| name.segments)
                            .map(|segment| segment.symbol),
                    );
                }
                _ => {}
            }
            for name in names {
                let key = if name.as_str().starts_with("operator") {
                    OPERATORS
                } else {
                    name
                };
                self.by_name.entry(key).or_default().push(item.tokens);
            }
        }
    }
}

impl<'a> Sema<'a> {
    pub fn may_hide_target_dependence(&mut self, tokens: ast::Tokens<'a>) -> bool {
        if self.has_unread_declarations
            || tokens
                .iter()
                .any(|token| self.frame.launcher_names.contains(&token.text))
        {
            return true;
        }
        self.variants.is_ruled_out = true;
        self.suspicion.file_items();
        let mut pending: Vec<_> = tokens
            .iter()
            .map(|token| token.text)
            .filter(|&name| self.launchers.contains(name))
            .collect();
        pending.push(OPERATORS);
        let mut seen = FxHashSet::default();
        while let Some(name) = pending.pop() {
            if self.suspicion.cleared.contains(&name) || !seen.insert(name) {
                continue;
            }
            if self.is_suspicious(name, &mut pending) {
                return true;
            }
        }
        self.suspicion.cleared.extend(seen);
        false
    }

    /// Judges one name, and adds those that its declarations use to `pending`.
    fn is_suspicious(&mut self, name: Symbol, pending: &mut Vec<Symbol>) -> bool {
        let text = name.as_str();
        if matches!(name, sym::CLUSTER_DIMS | sym::GRID_CONSTANT | sym::MAXNREG)
            || text.starts_with("__")
                && Builtin::from_name(text).is_some()
                && !self.is_in_library(name)
        {
            return true;
        }
        for tokens in self
            .suspicion
            .by_name
            .get(&name)
            .cloned()
            .unwrap_or_default()
        {
            let is_device = self.marks_device_code(tokens);
            if is_device
                && (tokens.windows(3).any(may_stop_the_build)
                    || self.calls_something_undeclared(tokens))
            {
                return true;
            }
            pending.extend(
                identifiers(tokens)
                    .filter(|&used| is_device || self.suspicion.by_name.contains_key(&used)),
            );
        }
        for declaration in declarations_named(text) {
            if !self.library.contains(declaration.header()) {
                continue;
            }
            let tokens = declaration.tokens();
            if tokens
                .windows(3)
                .any(|window| self.restricts_this_class(window))
            {
                return true;
            }
            if tokens
                .first()
                .is_some_and(|first| first.text == sym::TEMPLATE)
            {
                pending.extend(identifiers(tokens));
            }
        }
        false
    }

    fn is_in_library(&self, name: Symbol) -> bool {
        declarations_named(name.as_str()).any(|found| self.library.contains(found.header()))
    }

    fn restricts_this_class(&mut self, window: &[Token]) -> bool {
        match window[0].text {
            sym::WL_DECLARED | sym::WL_NEEDS => !self
                .lacking(window[2].text.as_str().trim_matches('"'))
                .is_empty(),
            mark => mark == sym::WL_OPAQUE,
        }
    }

    /// Whether the text calls or qualifies by a name that neither it nor anything else declares.
    fn calls_something_undeclared(&mut self, tokens: ast::Tokens<'a>) -> bool {
        let (mut declared, mut used) = (FxHashSet::default(), Vec::new());
        for window in tokens.windows(3).filter(|window| {
            window[1].kind == TokenKind::Identifier && !window[1].text.is_well_known()
        }) {
            let (before, name, after) = (window[0], window[1].text, window[2].text);
            let follows_type = before.kind == TokenKind::Identifier
                && !matches!(
                    before.text,
                    sym::RETURN | sym::ELSE | sym::DO | sym::TEMPLATE
                );
            match after {
                _ if matches!(before.text, sym::DOT | sym::ARROW) => {}
                sym::COLON_COLON => used.push(name),
                sym::L_PAREN | sym::LT if !follows_type => used.push(name),
                _ => _ = declared.insert(name),
            }
        }
        used.into_iter().any(|name| {
            let is_known = declared.contains(&name)
                || self.suspicion.by_name.contains_key(&name)
                || self.is_in_library(name);
            !is_known
                && !self
                    .program
                    .namespaces
                    .iter()
                    .any(|namespace| namespace.name == Some(name))
                && self
                    .binding(ScopeId::GLOBAL, name)
                    .and_then(|binding| binding.ordinary)
                    .is_none()
        })
    }
}

fn identifiers(tokens: &[Token]) -> impl Iterator<Item = Symbol> {
    tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Identifier)
        .map(|token| token.text)
}

/// Asm, or an assertion that a guard has reduced to a literal.
fn may_stop_the_build(window: &[Token]) -> bool {
    let is_literal = window[2].kind == TokenKind::Number || window[2].text == sym::FALSE;
    matches!(window[0].text.as_str(), "asm" | "__asm" | "__asm__")
        || window[0].text == sym::STATIC_ASSERT && is_literal
}
