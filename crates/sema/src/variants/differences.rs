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
            if is_whole_unit && let Some(rests) = skip_absent(item, text, new) {
                if !self.may_be_absent(item) {
                    return false;
                }
                if let Some(Part::Function(body)) = body_of(item) {
                    differences.absent.insert(body.as_ptr());
                }
                (text, new) = rests;
                continue;
            }
            let Some(part) = body_of(item) else {
                continue;
            };
            let (Part::Function(body) | Part::Class(body)) = part;
            let Some(start) = body.first().and_then(|first| text.element_offset(first)) else {
                continue;
            };
            let rest = new.strip_prefix(&text[..start]);
            let Some((other, after)) = rest.and_then(|rest| split_counterpart(part, rest)) else {
                return false;
            };
            let is_same = other == body;
            let is_exchangeable = match self.parsed_members.get(&body.as_ptr()) {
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
            && !self.launchers.are_named_in(old)
            && !self.launchers.are_named_in(new)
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
                    && !self.launchers.are_named_in(item.tokens)
            }
            _ => false,
        }
    }
}

/// If `new` goes as `text` up to the item and then lacks it, what is left of each after that.
fn skip_absent<'a, 'n>(
    item: &ast::Item<'a>,
    text: ast::Tokens<'a>,
    new: &'n [Token],
) -> Option<(ast::Tokens<'a>, &'n [Token])> {
    let start = text.element_offset(item.tokens.first()?)?;
    let head = match body_of(item) {
        Some(Part::Function(body)) => &item.tokens[..item.tokens.element_offset(body.first()?)?],
        None if matches!(item.kind, ast::ItemKind::Empty) => item.tokens,
        _ => return None,
    };
    let rest = new.strip_prefix(&text[..start])?;
    (!rest.starts_with(head)).then(|| (&text[start + item.tokens.len()..], rest))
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
