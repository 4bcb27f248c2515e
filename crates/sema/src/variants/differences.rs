//! How the text of another class differs from the one that was parsed.

use rustc_hash::FxHashSet;
use warplens_preprocess::Token;

use super::{BodyKey, Parsed};
use crate::names::is_qualified;
use crate::prelude::*;

#[derive(Default)]
pub(super) struct Differences<'n> {
    /// The new text of each body that differs from what the parser saw.
    pub texts: Vec<(BodyKey, &'n [Token])>,
    /// The bodies of the functions that the new text lacks altogether.
    pub absent: FxHashSet<BodyKey>,
}

#[derive(Clone, Copy)]
enum Part<'a> {
    /// From its member initialisers or opening brace, to its closing brace.
    Function(ast::Tokens<'a>),
    /// What stands between its braces.
    Class(ast::Tokens<'a>),
}

impl<'a> Sema<'a> {
    /// Whether `new` differs only inside bodies that can be exchanged, and by lacking functions that
    /// are no members.
    pub(super) fn find_differences<'n>(
        &self,
        Parsed { mut text, items }: Parsed<'a, '_>,
        mut new: &'n [Token],
        differences: &mut Differences<'n>,
    ) -> bool {
        let is_whole_unit = std::ptr::eq(text, &self.unit.tokens[..]);
        for item in items {
            if let Some(head) = head_of(item).filter(|_| is_whole_unit)
                && let Some(start) = text.element_offset(&item.tokens[0])
            {
                let Some(rest) = new.strip_prefix(&text[..start]) else {
                    return false;
                };
                (text, new) = (&text[start..], rest);
                if !new.starts_with(head) {
                    if !self.may_be_absent(item) {
                        return false;
                    }
                    differences
                        .absent
                        .extend(item.tokens.get(head.len()).map(std::ptr::from_ref));
                    text = &text[item.tokens.len()..];
                    continue;
                }
            }
            let Some(part) = body_of(item) else {
                continue;
            };
            let (Part::Function(body) | Part::Class(body)) = part;
            let Some(start) = body.first().and_then(|first| text.element_offset(first)) else {
                continue;
            };
            let Some(rest) = new.strip_prefix(&text[..start]) else {
                return false;
            };
            // A class may have gained members at its end.
            let ends_too = |after: &&[Token]| {
                matches!(part, Part::Function(_))
                    || after.first().is_some_and(|it| it.text == sym::R_BRACE)
            };
            let unchanged = rest.strip_prefix(body).filter(ends_too);
            let members = self.tables.parsed.members.get(&body.as_ptr());
            // Members that were parsed for another class have that class's text.
            if let Some(after) = unchanged
                && members.is_none_or(|members| std::ptr::eq(members.text, body))
            {
                (text, new) = (&text[start + body.len()..], after);
                continue;
            }
            let Some((other, after)) = split_counterpart(part, rest) else {
                return false;
            };
            let is_same = unchanged.is_some();
            let is_exchangeable = match members {
                Some(&members) => self.find_differences(members, other, differences),
                None => is_same || self.look_alike(body, other),
            };
            if !is_exchangeable {
                return false;
            }
            differences
                .texts
                .extend((!is_same).then_some((body.as_ptr(), other)));
            (text, new) = (&text[start + body.len()..], after);
        }
        text == new
    }

    /// Whether the search for device code, which goes by tokens alone, takes two texts the same way.
    fn look_alike(&self, old: ast::Tokens, new: ast::Tokens) -> bool {
        self.marks_device_code(old) == self.marks_device_code(new)
            && !self.collector.leads.are_named_in(old)
            && !self.collector.leads.are_named_in(new)
    }

    /// Whether the unit's other declarations are read the same way without this one.
    fn may_be_absent(&self, item: &ast::Item<'a>) -> bool {
        match (item.kind, body_of(item)) {
            (ast::ItemKind::Empty, _) => item.tokens[0].text == sym::SEMI,
            (ast::ItemKind::Declaration(declaration), Some(Part::Function(_))) => {
                declaration.declarators[0]
                    .name
                    .is_some_and(|name| !is_qualified(&name))
                    && !matches!(
                        declaration.base.kind,
                        ast::TypeKind::Class(_) | ast::TypeKind::Enum(_)
                    )
                    && !self.collector.leads.are_named_in(item.tokens)
            }
            _ => false,
        }
    }
}

/// What stands before a function's body, or the whole of an empty declaration.
fn head_of<'a>(item: &ast::Item<'a>) -> Option<ast::Tokens<'a>> {
    match body_of(item) {
        Some(Part::Function(body)) => {
            Some(&item.tokens[..item.tokens.element_offset(body.first()?)?])
        }
        None if matches!(item.kind, ast::ItemKind::Empty) && !item.tokens.is_empty() => {
            Some(item.tokens)
        }
        _ => None,
    }
}

fn body_of<'a>(item: &ast::Item<'a>) -> Option<Part<'a>> {
    let ast::ItemKind::Declaration(declaration) = item.kind else {
        return None;
    };
    match (declaration.base.kind, declaration.declarators) {
        (
            ast::TypeKind::Class(ast::Class {
                body: Some(body), ..
            }),
            _,
        ) => Some(Part::Class(body)),
        (
            _,
            [
                ast::Declarator {
                    init: ast::Initializer::Body(body),
                    ..
                },
            ],
        ) => Some(Part::Function(body)),
        _ => None,
    }
}

/// Cuts off the start of `new` that the parser would take for the same body.
fn split_counterpart<'n>(part: Part, new: &'n [Token]) -> Option<(&'n [Token], &'n [Token])> {
    let end = match part {
        Part::Class(_) => enclosing_brace(new.iter(), sym::L_BRACE, sym::R_BRACE)?,
        Part::Function(body) => {
            let inside = body.iter().rev().skip(1);
            let start = body.len() - 1 - enclosing_brace(inside, sym::R_BRACE, sym::L_BRACE)?;
            let inside = new.strip_prefix(&body[..start])?.iter();
            start + enclosing_brace(inside, sym::L_BRACE, sym::R_BRACE)? + 1
        }
    };
    Some(new.split_at(end))
}

/// How many tokens stand before the first `closing` that has no `opening` among them.
fn enclosing_brace<'t>(
    mut tokens: impl Iterator<Item = &'t Token>,
    opening: Symbol,
    closing: Symbol,
) -> Option<usize> {
    let mut depth = 1;
    let count = tokens.position(|token| {
        depth += usize::from(token.text == opening);
        depth -= usize::from(token.text == closing);
        depth == 0 || depth > warplens_syntax::limits::NESTING
    });
    count.filter(|_| depth == 0)
}
