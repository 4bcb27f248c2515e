//! Device functions that only another class has, such as a polyfill for older targets.

use warplens_syntax::{Outline, Shape};

use super::differences::{Differences, body_key};
use crate::names::{POINTS_PER_ITEM, has_mark};
use crate::prelude::*;

/// The place before a declaration, where others can be put.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub next: Env,
    pub in_extern_c: bool,
}

pub(super) struct Addition<'a> {
    pub name: Symbol,
    pub tokens: ast::Tokens<'a>,
    env: Env,
    slot: Slot,
}

impl<'a> Sema<'a> {
    /// The declaration as one more after `earlier`, if it can change no more than which overload a call takes.
    pub(super) fn as_addition(
        &self,
        outline: Outline,
        tokens: ast::Tokens<'a>,
        slot: Slot,
        earlier: &[Addition],
    ) -> Option<Addition<'a>> {
        let (head, scope) = (&tokens[..outline.specifiers], slot.next.scope);
        let is_device_function = outline.shape == Shape::Function
            && !(outline.is_template || outline.is_addition)
            && !outline.name.as_str().starts_with("operator")
            && has_mark(head, sym::DEVICE)
            && !has_mark(head, sym::HOST);
        let meaning = self
            .loaded_binding(scope, outline.name)
            .and_then(|it| it.ordinary);
        let is_overload = matches!(meaning, Some(Entity::Functions(_)))
            || !self.tables.text.is_sought(self.key_of(scope, outline.name));
        let rank = earlier
            .iter()
            .filter(|it| it.slot.next.point == slot.next.point)
            .count() as u32;
        let point = slot.next.point + 1 + rank - POINTS_PER_ITEM;
        (is_device_function && is_overload && point < slot.next.point).then_some(Addition {
            name: outline.name,
            tokens,
            env: Env { scope, point },
            slot,
        })
    }

    /// Takes out the additions that an earlier class has made, and notes which of those are absent now.
    pub(super) fn match_additions(&self, differences: &mut Differences<'a>) {
        for &(name, tokens, body) in &self.variants.added {
            let additions = &mut differences.additions;
            if let Some(known) = additions.iter().position(|it| it.tokens == tokens) {
                additions.remove(known);
            } else {
                differences.absent.insert(body);
                differences.absent_names.insert(name);
            }
        }
    }

    /// False if one is not the single function that it seemed to be.
    pub(super) fn declare_additions(&mut self, additions: &[Addition<'a>]) -> bool {
        additions.iter().all(|it| {
            // Declarations of its name that stand before it must be filed first.
            self.binding(it.env.scope, it.name);
            let item = self.declare_in_place(it.tokens, it.env, it.slot.in_extern_c);
            self.finish_loading();
            let body = item
                .filter(|item| item.tokens.len() == it.tokens.len())
                .and_then(body_key);
            self.variants
                .added
                .extend(body.map(|body| (it.name, it.tokens, body)));
            body.is_some()
        })
    }
}
