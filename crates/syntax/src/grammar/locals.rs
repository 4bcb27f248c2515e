//! The names that the parsed text itself declares.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use warplens_preprocess::Symbol;

use crate::NameKind;
use crate::ast::Type;

#[derive(Clone, Copy)]
pub struct Local<'a> {
    pub kind: NameKind,
    /// What a typedef stands for, if sema can make sense of that.
    pub meaning: Option<&'a Type<'a>>,
    /// It is one, or a typedef that depends on one.
    pub is_template_parameter: bool,
}

/// Most declarations have few names and look up fewer, so this many are searched one by one.
const MOST_RECENT: usize = 16;

/// A stack of names: the older ones in a map, the rest in a list.
#[derive(Default)]
pub struct Locals<'a> {
    older: FxHashMap<Symbol, Local<'a>>,
    /// What each of the older names hid, so that leaving a scope can bring it back.
    hidden: Vec<(Symbol, Option<Local<'a>>)>,
    recent: SmallVec<[(Symbol, Local<'a>); MOST_RECENT]>,
}

impl<'a> Locals<'a> {
    pub fn height(&self) -> usize {
        self.hidden.len() + self.recent.len()
    }

    pub fn declare(&mut self, name: Symbol, kind: Local<'a>) {
        if self.recent.len() == MOST_RECENT {
            for (name, kind) in self.recent.drain(..) {
                self.hidden.push((name, self.older.insert(name, kind)));
            }
        }
        self.recent.push((name, kind));
    }

    pub fn get(&self, name: Symbol) -> Option<Local<'a>> {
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
