//! How the text of another class differs from the one that was parsed.

use rustc_hash::FxHashSet;
use warplens_preprocess::{Edit, Moves, Token};

use warplens_syntax::Outline;

use super::additions::{Addition, Slot};
use super::{BodyKey, Parsed};
use crate::collector::is_device_function;
use crate::names::{Key, Reading, Written, is_qualified};
use crate::prelude::*;

#[derive(Default)]
pub(super) struct Differences<'a> {
    /// The new text of each body that differs from what the parser saw.
    pub texts: Vec<(BodyKey, ast::Tokens<'a>)>,
    /// The bodies of the functions that the new text lacks altogether.
    pub absent: FxHashSet<BodyKey>,
    /// The names whose postponed declarations differ. That is harmless while nothing seeks them.
    pub unread: Vec<Key>,
    pub additions: Vec<Addition<'a>>,
    /// The names of the absent functions.
    pub absent_names: FxHashSet<Symbol>,
    /// The first tokens of the old declarations that are yet to be met. One that starts so is no addition.
    starts: FxHashSet<Token>,
}

#[derive(Clone, Copy)]
enum Part<'a> {
    /// From its member initialisers or opening brace, to its closing brace.
    Function(ast::Tokens<'a>),
    /// What stands between its braces.
    Class(ast::Tokens<'a>),
}

impl<'a> Sema<'a> {
    /// Nothing, unless the edits change only bodies that can be exchanged and declarations that were
    /// never parsed, and take out or add functions that are no members.
    pub(super) fn find_differences(
        &mut self,
        edits: &[Edit],
        moves: &Moves,
    ) -> Option<Differences<'a>> {
        let text = &self.tables.text;
        let (all, written) = (text.tokens, &text.written);
        let start_of = |it: &Written| text.range_of(it).start;
        let end_of = |it: &Written| text.range_of(it).end;
        // Members that were parsed for another class have that class's text, so old places count too.
        let mut regions = self.variants.edited.clone();
        regions.extend(edits.iter().map(|Edit { old, .. }| {
            let first = written.partition_point(|it| end_of(it) <= old.start);
            first..first.max(written.partition_point(|it| start_of(it) < old.end))
        }));
        regions.sort_by_key(|region| (region.start, region.end));
        regions.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            earlier.end = earlier.end.max(if touches { later.end } else { 0 });
            touches
        });
        let offset = |index| written.get(index).map_or(all.len(), start_of);
        let (mut differences, mut edits) = (Differences::default(), edits.iter().peekable());
        for region in &regions {
            let (mut at, end) = (offset(region.start), offset(region.end));
            let mut new = Vec::new();
            while let Some(edit) = edits.next_if(|edit| edit.old.end <= end) {
                new.extend(all.get(at..edit.old.start)?);
                new.extend(&edit.new);
                at = edit.old.end;
            }
            new.extend(&all[at..end]);
            let mut new = self.slice(&new);
            differences.starts = written[region.clone()]
                .iter()
                .map(|it| it.tokens[0])
                .collect();
            for written in &written[region.clone()] {
                new = self.compare_declaration(written, new, &mut differences)?;
                differences.starts.remove(&written.tokens[0]);
            }
            let slot = self.slot_before(written.get(region.end));
            while !new.is_empty() {
                new = self.pass_addition(slot, new, &mut differences)?;
            }
        }
        // They are pieced together from old tokens and new ones.
        let added = differences.additions.iter_mut().map(|it| &mut it.tokens);
        let texts = differences
            .texts
            .iter_mut()
            .map(|it| &mut it.1)
            .chain(added);
        for text in texts.filter(|_| moves.count() > 0) {
            let moved = self.arena.alloc_slice_copy(text);
            for token in &mut *moved {
                token.span = moves.mark(moves.today(token.span)?);
            }
            *text = moved;
        }
        self.variants.edited = regions;
        Some(differences)
    }

    /// Gives what is left of `new` behind the counterpart of a namespace-scope declaration.
    fn compare_declaration(
        &self,
        old: &Written<'a>,
        mut new: ast::Tokens<'a>,
        differences: &mut Differences<'a>,
    ) -> Option<ast::Tokens<'a>> {
        let slot = self.slot_before(Some(old));
        loop {
            match old.reading {
                Reading::Item(item) if new.starts_with(head_of(item)) => {
                    let (text, items) = (item.tokens, &[item]);
                    return self.compare_items(Parsed { text, items }, new, differences);
                }
                _ if let Some(rest) = new.strip_prefix(old.tokens) => return Some(rest),
                Reading::Postponed(outline) => {
                    differences
                        .unread
                        .push(self.key_of(old.env.scope, outline.name));
                    let is_same = |it: Outline| it.name == outline.name;
                    return match self.parser(new).outline().is_some_and(is_same) {
                        true => self.pass_addition(slot, new, differences),
                        false => Some(new),
                    };
                }
                _ => {}
            }
            if let Some(rest) = self.pass_addition(slot, new, differences) {
                new = rest;
                continue;
            }
            let item = old.item().filter(|item| self.may_be_absent(item))?;
            differences.absent.extend(body_key(item));
            differences
                .absent_names
                .extend(self.parser(item.tokens).outline().map(|it| it.name));
            return Some(new);
        }
    }

    /// With none, it is at the unit's end.
    fn slot_before(&self, next: Option<&Written>) -> Slot {
        let end = Env {
            scope: ScopeId::GLOBAL,
            point: self.tables.counters.items,
        };
        Slot {
            next: next.map_or(end, |it| it.env),
            in_extern_c: next.is_some_and(|it| it.in_extern_c),
        }
    }

    /// Steps over a declaration that only `new` has, if it would never be loaded or can be added.
    fn pass_addition(
        &self,
        slot: Slot,
        new: ast::Tokens<'a>,
        differences: &mut Differences<'a>,
    ) -> Option<ast::Tokens<'a>> {
        let outline = self.parser(new).outline()?;
        let (added, rest) = new.split_at(outline.length);
        let key = self.key_of(slot.next.scope, outline.name);
        if self.may_postpone(outline, added)
            && self.tables.text.would_postpone(key, outline)
            && !self.collector.leads.are_named_in(added)
        {
            differences.unread.push(key);
        } else {
            (!differences.starts.contains(&added[0])).then_some(())?;
            let addition = self.as_addition(outline, added, slot, &differences.additions)?;
            differences.additions.push(addition);
        }
        Some(rest)
    }

    /// Gives what is left of `new`, if it starts with the same text but for bodies that can be exchanged.
    fn compare_items(
        &self,
        Parsed { mut text, items }: Parsed<'a, '_>,
        mut new: ast::Tokens<'a>,
        differences: &mut Differences<'a>,
    ) -> Option<ast::Tokens<'a>> {
        for (item, part) in items
            .iter()
            .filter_map(|&item| Some((item, body_of(item)?)))
        {
            let (Part::Function(body) | Part::Class(body)) = part;
            let Some(start) = body.first().and_then(|first| text.element_offset(first)) else {
                continue;
            };
            let (other, after) = split_counterpart(part, new.strip_prefix(&text[..start])?)?;
            let is_same = other == body;
            let is_exchangeable = match self.tables.parsed.members.get(&Address::of(body)) {
                Some(members) if is_same && std::ptr::eq(members.text, body) => true,
                Some(&members) => self.compare_items(members, other, differences)?.is_empty(),
                None => is_same || is_device_function(item) || self.look_alike(body, other),
            };
            is_exchangeable.then_some(())?;
            (differences.texts).extend((!is_same).then_some((Address::of(body), other)));
            (text, new) = (&text[start + body.len()..], after);
        }
        new.strip_prefix(text)
    }

    /// Whether the search for device code, which goes by tokens alone, takes two texts the same way.
    fn look_alike(&self, old: ast::Tokens, new: ast::Tokens) -> bool {
        self.marks_device_code(old) == self.marks_device_code(new)
            && self.collector.leads.are_alike_in(old, new)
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
                    && (is_device_function(item) || !self.collector.leads.are_named_in(item.tokens))
            }
            _ => false,
        }
    }
}

pub(super) fn body_key(item: &ast::Item) -> Option<BodyKey> {
    item.tokens.get(head_of(item).len()).map(Address::of)
}

/// What stands before the body of a function or class, or the whole of another declaration.
fn head_of<'a>(item: &ast::Item<'a>) -> ast::Tokens<'a> {
    let start = body_of(item).and_then(|(Part::Function(body) | Part::Class(body))| {
        item.tokens.element_offset(body.first()?)
    });
    &item.tokens[..start.unwrap_or(item.tokens.len())]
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
        Part::Function([first, ..]) if first.text == sym::COLON => {
            warplens_syntax::constructor_body_length(new)?
        }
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
