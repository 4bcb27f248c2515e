//! Telling the parser what kind of name it has before it.

use warplens_preprocess::{Token, TokenKind};
use warplens_syntax::NameKind;

use crate::names::Wanted;
use crate::prelude::*;
use crate::template::TemplateKind;

impl<'a> Sema<'a> {
    /// The tree is shared by all instances of a template, so only what they agree on may shape it.
    fn name_kind(&mut self, global: bool, segments: &[ast::Segment<'a>]) -> Res<NameKind> {
        let Some((name, qualifiers)) = segments.split_last() else {
            return Ok(NameKind::Unknown);
        };
        if matches!(name.symbol, sym::MAKE_INTEGER_SEQ | sym::TYPE_PACK_ELEMENT) {
            return Ok(NameKind::TypeTemplate);
        }
        self.cx.discarded = true;
        let qualifier = self.resolve_segments(global, qualifiers, Span::NONE)?;
        self.cx.discarded = false;
        let found = match qualifier {
            None => self.lookup(name.symbol, Wanted::Any, Span::NONE)?,
            Some(Entity::Namespace(scope)) => {
                self.lookup_in(scope, name.symbol, Wanted::Any, Span::NONE)?
            }
            Some(Entity::Type(ty)) => match self.kind(ty) {
                TypeKind::Record(record) => self.lookup_member(record, name.symbol, Span::NONE)?,
                TypeKind::Enum(_) => return Ok(NameKind::Value),
                _ => None,
            },
            Some(_) => None,
        };
        Ok(match found {
            None | Some(Entity::Failed(_)) => NameKind::Unknown,
            Some(Entity::Namespace(_)) => NameKind::Namespace,
            Some(Entity::Argument(_)) => self.parameter_kind(name.symbol),
            Some(entity @ Entity::Type(_)) if self.entity_as_template(entity).is_some() => {
                NameKind::TypeTemplate
            }
            Some(Entity::Type(_) | Entity::Alias(_)) => NameKind::Type,
            Some(Entity::Template(id)) => match self[id].kind {
                TemplateKind::Class | TemplateKind::Alias => NameKind::TypeTemplate,
                TemplateKind::Variable | TemplateKind::Function => NameKind::ValueTemplate,
                TemplateKind::Concept => NameKind::Concept,
            },
            Some(Entity::Functions(_)) => NameKind::ValueTemplate,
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

impl<'a> warplens_syntax::Names<'a> for Sema<'a> {
    fn kind(&mut self, global: bool, segments: &[ast::Segment<'a>]) -> NameKind {
        let (cx, hits) = (self.cx, self.tables.counters.dependent_hits);
        self.cx.unevaluated = true;
        let kind = self.name_kind(global, segments);
        (self.cx, self.tables.counters.dependent_hits) = (cx, hits);
        match kind {
            Err(Failure::Dependent) => NameKind::Dependent,
            other => other.unwrap_or(NameKind::Unknown),
        }
    }

    fn member_kind(&mut self, name: Symbol) -> NameKind {
        let kinds = &mut self.tables.parsed.member_kinds;
        kinds.read(self.tables.text.tokens);
        let is_template =
            |found: warplens_headers::Declaration| found.text().starts_with("template");
        match kinds.by_symbol.get(name.index()).copied() {
            Some(NameKind::ValueTemplate) => NameKind::ValueTemplate,
            // The members of built-in classes are not in the unit's text.
            _ if self.cx.env.point == 0
                || warplens_headers::declarations_named(name.as_str()).any(is_template) =>
            {
                NameKind::Unknown
            }
            kind => kind.unwrap_or(NameKind::Unknown),
        }
    }
}

/// What the unit's text shows a name to be. Class bodies are not parsed until they are needed, so the
/// tokens must tell: any name that could be what a `template <...>` declares is taken for a template's.
#[derive(Default, Clone)]
pub(crate) struct MemberKinds {
    by_symbol: Vec<NameKind>,
    tokens_read: usize,
}

impl MemberKinds {
    fn read(&mut self, tokens: &[Token]) {
        let unread = &tokens[std::mem::replace(&mut self.tokens_read, tokens.len())..];
        if unread.is_empty() {
            return;
        }
        self.by_symbol.resize(Symbol::count(), NameKind::Unknown);
        let mut in_template_head = false;
        for pair in unread.windows(2) {
            let (token, next) = (&pair[0], pair[1].text);
            if token.kind != TokenKind::Identifier {
                in_template_head &= !matches!(token.text, sym::L_BRACE | sym::SEMI);
                continue;
            }
            let kind = &mut self.by_symbol[token.text.index()];
            match next {
                sym::LT => in_template_head |= token.text == sym::TEMPLATE,
                sym::L_PAREN | sym::EQ | sym::L_BRACE | sym::COLON | sym::SEMI
                    if in_template_head =>
                {
                    *kind = NameKind::ValueTemplate
                }
                _ if *kind == NameKind::Unknown => *kind = NameKind::Value,
                _ => {}
            }
        }
    }
}
