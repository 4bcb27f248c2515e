//! The names that the parsed text itself declares.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use warplens_preprocess::Symbol;

use crate::NameKind;

/// Most declarations have few names and look up fewer, so this many are searched one by one.
const MOST_RECENT: usize = 16;

/// A stack of names: the older ones in a map, the rest in a list.
#[derive(Default)]
pub struct Locals {
    older: FxHashMap<Symbol, NameKind>,
    /// What each of the older names hid, so that leaving a scope can bring it back.
    hidden: Vec<(Symbol, Option<NameKind>)>,
    recent: SmallVec<[(Symbol, NameKind); MOST_RECENT]>,
}

impl Locals {
    pub fn height(&self) -> usize {
        self.hidden.len() + self.recent.len()
    }

    pub fn declare(&mut self, name: Symbol, kind: NameKind) {
        if self.recent.len() == MOST_RECENT {
            for (name, kind) in self.recent.drain(..) {
                self.hidden.push((name, self.older.insert(name, kind)));
            }
        }
        self.recent.push((name, kind));
    }

    pub fn get(&self, name: Symbol) -> Option<NameKind> {
        let recent = self.recent.iter().rfind(|local| local.0 == name);
        recent
            .map(|local| local.1)
            .or_else(|| self.older.get(&name).copied())
    }

    /// Forgets what was declared since the stack had this height.
    pub fn truncate(&mut self, height: usize) {
        self.recent
            .truncate(height.saturating_sub(self.hidden.len()));
        while self.hidden.len() > height
            && let Some((name, outer)) = self.hidden.pop()
        {
            match outer {
                Some(kind) => self.older.insert(name, kind),
                None => self.older.remove(&name),
            };
        }
    }
}
