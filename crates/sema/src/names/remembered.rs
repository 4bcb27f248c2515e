//! The results of searches through namespaces. A template's text seeks the same names in every
//! instance, each time through a dozen inline and nominated namespaces.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::Wanted;
use super::lookup::Search;
use crate::prelude::*;

/// Names share these counters, so a change may cost another name its results too.
const COUNTERS: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Inside,
    Outwards,
}

#[derive(Clone, Copy)]
struct Outcome<'a> {
    entity: Option<Entity<'a>>,
    version: u32,
    points: Points,
}

/// The first and the last point of declaration from which a search goes the same way.
#[derive(Clone, Copy, Default)]
struct Points(u32, u32);

#[derive(Clone)]
pub(crate) struct Lookups<'a> {
    outcomes: FxHashMap<(ScopeId, Symbol, Wanted, Direction), Outcome<'a>>,
    name_changes: Box<[u32; COUNTERS]>,
    directive_count: u32,
}

/// The points for which the search under way holds.
#[derive(Default)]
pub(crate) struct Validity(Cell<Points>);

impl Default for Lookups<'_> {
    fn default() -> Self {
        Self {
            outcomes: FxHashMap::default(),
            name_changes: Box::new([0; COUNTERS]),
            directive_count: 0,
        }
    }
}

impl Lookups<'_> {
    pub(super) fn note_changed(&mut self, name: Symbol) {
        self.name_changes[name.index() % COUNTERS] += 1;
    }

    pub(super) fn note_directive(&mut self) {
        self.directive_count += 1;
    }

    fn version(&self, name: Symbol) -> u32 {
        self.name_changes[name.index() % COUNTERS] + self.directive_count
    }
}

impl Validity {
    /// Whether a search from `point` sees what was declared at `order`.
    pub(super) fn sees(&self, order: u32, point: u32) -> bool {
        let Points(first, last) = self.0.get();
        self.0.set(match order <= point {
            true => Points(first.max(order), last),
            false => Points(first, last.min(order - 1)),
        });
        order <= point
    }

    /// The search under way has an effect, or depends on more than names and points.
    pub(super) fn forbid_keeping(&self) {
        self.0.set(Points(u32::MAX, 0));
    }
}

impl<'a> Sema<'a> {
    /// What `work` gives, which searches only namespaces.
    pub(super) fn remembering(
        &mut self,
        (scope, direction): (ScopeId, Direction),
        search: Search,
        work: impl FnOnce(&mut Self) -> Res<Option<Entity<'a>>>,
    ) -> Res<Option<Entity<'a>>> {
        if self.tables.text.is_loading() {
            return work(self);
        }
        let key = (scope, search.name, search.wanted, direction);
        let version = self.tables.lookups.version(search.name);
        if let Some(&known) = self.tables.lookups.outcomes.get(&key)
            && known.version == version
            && (known.points.0..=known.points.1).contains(&search.point)
            && !known.entity.is_some_and(|it| self.is_being_defined(it))
        {
            known.entity.into_iter().for_each(|it| self.note_found(it));
            return Ok(known.entity);
        }
        self.validity.0.set(Points(0, u32::MAX));
        let outcome = work(self);
        let points = self.validity.0.get();
        // A search around this one has lost its own points.
        self.validity.forbid_keeping();
        if let (Ok(entity), true) = (outcome, points.0 <= points.1) {
            let outcome = Outcome {
                entity,
                version,
                points,
            };
            self.tables.lookups.outcomes.insert(key, outcome);
        }
        outcome
    }
}
