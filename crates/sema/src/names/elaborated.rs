//! Classes that are first declared in passing, as by `typedef struct Node *Link;` ([basic.scope.pdecl]).
//!
//! The type of such a declaration is worked out only on demand, so a name that lookup does not find
//! is sought in the tokens.

use rustc_hash::FxHashMap;
use warplens_preprocess::{Token, TokenKind};

use crate::prelude::*;

/// For each name, the position of its first class key.
pub(crate) type ElaboratedNames = FxHashMap<Symbol, usize>;

impl Sema<'_> {
    /// Whether this has declared a class of that name before `point`. It does so once at most.
    pub(super) fn declare_elaborated(&mut self, name: Symbol, point: u32) -> bool {
        if self.is_c() || self.cx.env.point == 0 {
            return false;
        }
        let tokens = self.unit.tokens();
        let names = (self.tables.parsed.elaborated).get_or_insert_with(|| elaborated_names(tokens));
        let Some(&position) = names.get(&name) else {
            return false;
        };
        let written = &self.tables.text.written;
        let before = written.partition_point(|it| it.tokens.as_ptr() <= &tokens[position]);
        let around = before.checked_sub(1).map(|index| written[index]);
        let Some(env) = around
            .filter(|it| it.tokens.element_offset(&tokens[position]).is_some())
            .map(|it| it.env)
            .filter(|env| env.point <= point)
        else {
            return false;
        };
        names.remove(&name);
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

fn elaborated_names(tokens: &[Token]) -> ElaboratedNames {
    let mut names = ElaboratedNames::default();
    for (position, window) in (1..).zip(tokens.windows(4)) {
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
            names.entry(name.text).or_insert(position);
        }
    }
    names
}
