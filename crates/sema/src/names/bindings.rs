//! What each scope has bound its names to.
//!
//! Nearly all scopes have a few names, and are soon done with. Their bindings are chained where they
//! were made, next to each other in memory. Only crowded scopes pay for a place in the hash table.

use rustc_hash::FxHashMap;

use crate::prelude::*;

const LONGEST_CHAIN: u8 = 32;
const END: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Binding<'a> {
    pub ordinary: Option<Entity<'a>>,
    /// A class or enumeration. C keeps these apart, and in C++ another name may hide one.
    pub tag: Option<Type>,
    pub order: u32,
    /// Its type or value depends on a template parameter.
    pub dependent: bool,
    /// From `__wl_declared`.
    pub declared: Option<RequirementId>,
    /// Of a member that is no function.
    pub access: ast::Access,
}

/// A scope's way into [`Bindings`].
#[derive(Clone, Copy)]
pub(super) struct Names {
    /// Has the [`name_bit`] of each name, so that most lookups pass by quickly.
    filter: u64,
    newest: u32,
    /// Past [`LONGEST_CHAIN`] it stops counting, and all names are in the hash table.
    count: u8,
}

fn name_bit(name: Symbol) -> u64 {
    1 << (name.index() % 64)
}

impl Names {
    /// Nothing is bound yet, but these names may be found in another way.
    pub fn beside(others: impl Iterator<Item = Symbol>) -> Self {
        Names {
            filter: others.fold(0, |filter, name| filter | name_bit(name)),
            newest: END,
            count: 0,
        }
    }

    /// The built-in headers may add any name to a namespace.
    pub const OF_NAMESPACE: Self = Names {
        filter: u64::MAX,
        newest: END,
        count: LONGEST_CHAIN + 1,
    };

    pub fn may_include(&self, name: Symbol) -> bool {
        self.filter & name_bit(name) != 0
    }
}

#[derive(Default, Clone)]
pub(crate) struct Bindings<'a> {
    all: Vec<Binding<'a>>,
    /// For each binding its name, and the one before it in its scope.
    links: Vec<(Symbol, u32)>,
    crowded: FxHashMap<(ScopeId, Symbol), u32>,
}

impl<'a> Bindings<'a> {
    pub(super) fn at(&self, position: u32) -> &Binding<'a> {
        &self.all[position as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..]) + size_of_val(&self.links[..])
    }
}

fn chain(links: &[(Symbol, u32)], newest: u32) -> impl Iterator<Item = (Symbol, u32)> {
    let mut next = newest;
    std::iter::from_fn(move || {
        let &(name, previous) = links.get(next as usize)?;
        Some((name, std::mem::replace(&mut next, previous)))
    })
}

impl<'a> Sema<'a> {
    pub(super) fn binding_position(&self, scope: ScopeId, name: Symbol) -> Option<u32> {
        let names = &self[scope].names;
        if !names.may_include(name) {
            return None;
        }
        if names.count > LONGEST_CHAIN {
            return self.tables.bindings.crowded.get(&(scope, name)).copied();
        }
        chain(&self.tables.bindings.links, names.newest)
            .find_map(|(bound, position)| (bound == name).then_some(position))
    }

    /// The binding of `name` in this very scope, without loading any declaration.
    pub fn loaded_binding(&self, scope: ScopeId, name: Symbol) -> Option<&Binding<'a>> {
        Some(self.tables.bindings.at(self.binding_position(scope, name)?))
    }

    /// Like [`Self::loaded_binding`], but makes an empty binding if there is none.
    pub(super) fn binding_entry(&mut self, scope: ScopeId, name: Symbol) -> &mut Binding<'a> {
        let position = self
            .binding_position(scope, name)
            .unwrap_or_else(|| self.add_binding(scope, name));
        &mut self.tables.bindings.all[position as usize]
    }

    fn add_binding(&mut self, scope: ScopeId, name: Symbol) -> u32 {
        let Bindings {
            all,
            links,
            crowded,
        } = &mut self.tables.bindings;
        let names = &mut self.tables.scopes[scope.0 as usize].names;
        let position = push(all, Binding::default());
        links.push((name, std::mem::replace(&mut names.newest, position)));
        names.filter |= name_bit(name);
        if names.count > LONGEST_CHAIN {
            crowded.insert((scope, name), position);
            return position;
        }
        names.count += 1;
        if names.count > LONGEST_CHAIN {
            crowded.extend(chain(links, position).map(|(name, at)| ((scope, name), at)));
        }
        position
    }
}
