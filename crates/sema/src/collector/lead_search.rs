//! Finds the [leads](super::leads) of a unit, from its kernel templates on.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_syntax::Shape;

use super::leads::Place;
use crate::attributes;
use crate::names::{Reading, Written, has_mark, last};
use crate::prelude::*;

/// What the search knows of all the declarations that may be leads.
#[derive(Default)]
struct Candidates {
    /// The index of each in the unit's text, while it is no lead.
    open: Vec<(usize, Place)>,
    /// The point of each name's first declaration in an outermost namespace.
    first: FxHashMap<(Symbol, Symbol), u32>,
    classes: FxHashSet<Symbol>,
}

impl<'a> Sema<'a> {
    pub fn find_leads(&mut self) {
        self.collector.leads = Default::default();
        let written = &self.tables.text.written;
        let Some(first_kernel) = written.iter().find(|it| it.item().is_some_and(is_kernel)) else {
            return;
        };
        let mut due = first_kernel.env.point..u32::MAX;
        let mut candidates = self.lead_candidates();
        // Only what follows a lead's first declaration can name it, so most text is never looked at.
        while !due.is_empty() {
            let (mut open, mut again) = (std::mem::take(&mut candidates.open), None::<Range<u32>>);
            open.retain(|&(index, place)| {
                let is_new_territory = again.is_some() && place.point >= due.end;
                if !due.contains(&place.point) && !is_new_territory {
                    return true;
                }
                let Some(earliest) = self.add_if_lead(index, place, &candidates) else {
                    return true;
                };
                let start = again.as_ref().map_or(earliest, |it| it.start.min(earliest));
                again = Some(start..place.point + 1);
                false
            });
            (candidates.open, due) = (open, again.unwrap_or_default());
        }
    }

    fn lead_candidates(&mut self) -> Candidates {
        let mut candidates = Candidates::default();
        let mut known = (ScopeId::GLOBAL, sym::EMPTY, false);
        for (index, written) in self.tables.text.written.iter().enumerate() {
            let (Env { scope, point }, span) = (written.env, written.tokens[0].span);
            if scope != known.0 {
                let namespace = self.place_of(written.env).namespace;
                known = (
                    scope,
                    namespace,
                    super::leads::is_of_host_library(namespace),
                );
            }
            let (_, namespace, is_of_host) = known;
            if let Some(
                ast::ItemKind::UsingNamespace(name) | ast::ItemKind::NamespaceAlias(_, name),
            ) = written.item().map(|it| it.kind)
            {
                // Inside a namespace, its own parts are in reach anyway.
                let named = name.segments.iter().map(|segment| segment.symbol);
                (self.collector.leads.opened).extend(named.filter(|&name| name != namespace));
            }
            if span.is_builtin() || is_of_host && self.in_library_header(span) {
                continue;
            }
            let (names, is_function) = match written.reading {
                Reading::Item(item) => (declared_names(item), function_of(item).is_some()),
                Reading::Postponed(it) if it.shape != Shape::Assertion => (
                    Small::from_slice(&[it.name]),
                    matches!(it.shape, Shape::Function | Shape::Prototype),
                ),
                _ => continue,
            };
            for name in names {
                candidates.first.entry((namespace, name)).or_insert(point);
                candidates.classes.extend((!is_function).then_some(name));
            }
            candidates.open.push((index, Place { namespace, point }));
        }
        candidates
    }

    /// If the declaration is a lead, gives the earliest point from which text may now name a new one.
    fn add_if_lead(&mut self, index: usize, place: Place, all: &Candidates) -> Option<u32> {
        let Written {
            tokens,
            env,
            reading,
            ..
        } = self.tables.text.written[index];
        if let Reading::Postponed(outline) = reading {
            let head = &tokens[..outline.specifiers];
            let is_for_device = outline.is_template
                && outline.shape == Shape::Function
                && has_mark(head, sym::DEVICE)
                && !has_mark(head, sym::HOST);
            (!is_for_device && self.collector.leads.are_visible_in(tokens, place)).then_some(())?;
            self.load_postponed(env.scope, outline.name);
        }
        let item = self.tables.text.written[index].item()?;
        let leads = &mut self.collector.leads;
        if is_device_function(item)
            || !is_kernel(item) && !leads.are_visible_in(exposed_tokens(item), place)
        {
            return None;
        }
        let (names, mut earliest) = (declared_names(item), place.point);
        for &name in &names {
            let point = *all
                .first
                .get(&(place.namespace, name))
                .unwrap_or(&place.point);
            if leads.add(name, Place { point, ..place }) {
                earliest = earliest.min(point);
            }
        }
        // An operator is used without being named, through the classes that it takes.
        if is_template(item) && matches!(names[..], [name] if name.as_str().starts_with("operator"))
        {
            let words = head_tokens(item).iter().map(|token| token.text);
            let taken = Small::from_iter(words.filter(|name| all.classes.contains(name)));
            if taken.is_empty() && !std::mem::replace(&mut leads.is_everywhere, true) {
                earliest = 0;
            }
            let namespace = sym::EMPTY;
            for name in taken {
                leads.add(name, Place { namespace, ..place });
            }
        }
        Some(earliest)
    }
}

/// Such a function launches nothing that the host must find, so it is no lead whatever it names.
pub(crate) fn is_device_function(item: &ast::Item) -> bool {
    let has = |name| function_of(item).is_some_and(|it| attributes::has(it.attributes, name));
    has("device") && !has("host")
}

fn is_kernel(item: &ast::Item) -> bool {
    is_template(item)
        && !item.span.is_builtin()
        && function_of(item).is_some_and(|it| attributes::has(it.attributes, "global"))
}

/// The names that an item declares.
fn declared_names(item: &ast::Item) -> Small<Symbol> {
    match item.kind {
        ast::ItemKind::Alias(name, ..)
        | ast::ItemKind::Concept(name, _)
        | ast::ItemKind::DeductionGuide(name, _) => Small::from_slice(&[name]),
        ast::ItemKind::Using(names) => names.iter().map(|(name, _)| last(name).symbol).collect(),
        ast::ItemKind::Declaration(declaration) => {
            let class = match declaration.base.kind {
                ast::TypeKind::Class(class)
                    if class.body.is_some() || declaration.declarators.is_empty() =>
                {
                    class.name
                }
                _ => None,
            };
            let names = class
                .into_iter()
                .chain(declaration.declarators.iter().filter_map(|it| it.name));
            // A member that is defined outside its class makes a lead of the class.
            names
                .flat_map(|name| name.segments.iter().rev().take(2))
                .map(|segment| segment.symbol)
                .collect()
        }
        _ => Small::new(),
    }
}

fn function_of<'a>(item: &ast::Item<'a>) -> Option<&'a ast::Declarator<'a>> {
    match item.kind {
        ast::ItemKind::Declaration(ast::Declaration {
            declarators: [only],
            ..
        }) if matches!(only.ty.kind, ast::TypeKind::Function(_)) => Some(only),
        _ => None,
    }
}

fn is_template(item: &ast::Item) -> bool {
    item.templates.iter().any(|params| !params.is_empty())
}

/// What stands before a function's body.
fn head_tokens<'a>(item: &ast::Item<'a>) -> ast::Tokens<'a> {
    match function_of(item).map(|function| function.init) {
        Some(ast::Initializer::Body(body)) => &item.tokens[..item.tokens.len() - body.len()],
        _ => item.tokens,
    }
}

/// The text that a user of the declaration may instantiate. A plain function's body is a root of its own.
fn exposed_tokens<'a>(item: &ast::Item<'a>) -> ast::Tokens<'a> {
    let head = head_tokens(item);
    if is_template(item) || head.iter().any(|token| token.text == sym::AUTO) {
        item.tokens
    } else {
        head
    }
}
