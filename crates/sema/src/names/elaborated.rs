//! Classes that are first declared in passing, as by `typedef struct Node *Link;` ([basic.scope.pdecl]).
//!
//! The type of such a declaration is worked out only on demand, so a name that lookup does not find
//! is sought in the tokens.

use rustc_hash::FxHashMap;
use warplens_preprocess::{Token, TokenKind};

use crate::prelude::*;

#[derive(Default, Clone)]
pub(crate) struct ElaboratedNames {
    /// For each name, the position of its first class key.
    positions: FxHashMap<Symbol, usize>,
    tokens_read: usize,
}

impl Sema<'_> {
    /// Whether this has declared a class of that name before `point`. It does so once at most.
    pub(super) fn declare_elaborated(&mut self, name: Symbol, point: u32) -> bool {
        if self.is_c() || self.cx.env.point == 0 {
            return false;
        }
        let (text, names) = (&self.tables.text, &mut self.tables.parsed.elaborated);
        let tokens = text.tokens;
        names.read(tokens);
        let Some(&position) = names.positions.get(&name) else {
            return false;
        };
        let before = text
            .written
            .partition_point(|it| text.range_of(it).end <= position);
        let Some(env) = (text.written.get(before))
            .filter(|it| text.range_of(it).contains(&position))
            .map(|it| it.env)
            .filter(|env| env.point <= point)
        else {
            return false;
        };
        names.positions.remove(&name);
        let (key, span) = (tokens[position].text, tokens[position + 1].span);
        let declared = self.enter(env, span, |s| {
            if s.binding(env.scope, name).is_none_or(|it| it.tag.is_none()) {
                let record = s.new_record(Some(name), env.scope, key == sym::UNION, span)?;
                s.binding_mut(env.scope, name).tag = Some(s.record_type(record));
            }
            // Its definition may follow.
            let binding = s.binding_mut(env.scope, name);
            binding.order = binding.order.min(env.point);
            Ok(())
        });
        declared.is_ok()
    }
}

impl ElaboratedNames {
    fn read(&mut self, tokens: &[Token]) {
        let start = std::mem::replace(&mut self.tokens_read, tokens.len());
        for (position, window) in (start + 1..).zip(tokens[start..].windows(4)) {
            let [before, key, name, after] = window else {
                continue;
            };
            let is_in_passing = match (key.text, after.text) {
                (sym::STRUCT | sym::UNION | sym::CLASS, sym::STAR | sym::AMP) => true,
                // After `class` these end a template parameter.
                (sym::STRUCT | sym::UNION, sym::COMMA | sym::GT | sym::SHR | sym::R_PAREN) => true,
                (sym::STRUCT | sym::UNION | sym::CLASS, _) => {
                    before.text == sym::TYPEDEF && after.kind == TokenKind::Identifier
                }
                _ => false,
            };
            if is_in_passing && name.kind == TokenKind::Identifier {
                self.positions.entry(name.text).or_insert(position);
            }
        }
    }
}
