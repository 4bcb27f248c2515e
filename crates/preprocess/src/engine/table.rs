//! The macros of a unit, for every target.
//!
//! The built-in headers define thousands of macros and a unit uses few, so a name is looked up in
//! their index when the unit first mentions it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use warplens_target::{Requirement, Selection};

use super::special::Special;
use crate::definition::Macro;
use crate::host_pass::HostPass;
use crate::library::is_host_macro;
use crate::passage::Reads;
use crate::unit::For;
use crate::{HeaderId, HostCompiler, Sources, Symbol, TargetSet, Token, TokenKind};

#[derive(Clone, Copy)]
pub(super) enum Definition<'s> {
    Macro(&'s Macro),
    Special(Special),
}

impl PartialEq for Definition<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Definition::Macro(a), Definition::Macro(b)) => std::ptr::eq(*a, *b),
            (Definition::Special(a), Definition::Special(b)) => a == b,
            _ => false,
        }
    }
}

pub(super) struct Entry<'s> {
    name: Symbol,
    /// Their sets are disjoint.
    definitions: SmallVec<[For<Definition<'s>>; 1]>,
    /// Set while the macro's replacement is being read.
    pub is_expanding: bool,
    /// The index of the cause, if a conditional that is in doubt defines the macro.
    pub doubt: Option<u32>,
}

impl<'s> Entry<'s> {
    pub fn defined_for(&self) -> TargetSet {
        self.definitions
            .iter()
            .fold(TargetSet::EMPTY, |all, definition| all | definition.0)
    }

    /// The definition for the first target of `view`, which is narrowed to those that share it.
    pub fn narrow(&self, view: &mut TargetSet) -> Option<Definition<'s>> {
        let first = view.first()?;
        match self
            .definitions
            .iter()
            .find(|definition| definition.0.contains(first))
        {
            Some(&(targets, definition)) => {
                *view &= targets;
                Some(definition)
            }
            None => {
                *view -= self.defined_for();
                None
            }
        }
    }

    /// Zero if no target has a definition, and nothing if the macro is in doubt.
    fn digest(&self) -> Option<u64> {
        let each = self.definitions.iter().map(|it| match it {
            (targets, Definition::Macro(it)) => FxBuildHasher.hash_one((targets, it.digest())),
            (targets, Definition::Special(it)) => FxBuildHasher.hash_one((targets, it)),
        });
        (self.doubt.is_none()).then(|| each.fold(0, u64::wrapping_add))
    }

    fn set(&mut self, mut targets: TargetSet, new: Option<Definition<'s>>) {
        self.definitions.retain(|(old_targets, old)| {
            if Some(*old) == new {
                targets |= std::mem::take(old_targets);
            }
            *old_targets -= targets;
            !old_targets.is_empty()
        });
        self.definitions.extend(new.map(|new| (targets, new)));
    }
}

/// Values of a slot. Any other is the index of an entry plus `FIRST_ENTRY`.
const UNSEEN: u32 = 0;
const PLAIN: u32 = 1;
const FIRST_ENTRY: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct EntryId(u32);

pub(super) struct MacroTable<'s> {
    sources: &'s Sources,
    compiler: HostCompiler,
    everyone: TargetSet,
    selection: &'s Selection,
    host_passes: Vec<HostPass>,
    /// By the index of a symbol.
    slots: Vec<u32>,
    entries: Vec<Entry<'s>>,
    /// By the id of a built-in header.
    headers: Vec<HeaderState<'s>>,
    log: ReadLog,
}

/// The names that the open passage has looked up.
#[derive(Default)]
struct ReadLog {
    is_open: bool,
    /// The number of the passage, and by the index of a symbol the last passage that noted it.
    passage: u32,
    noted_in: Vec<u32>,
    reads: Reads,
    has_met_doubt: bool,
}

#[derive(Default, Clone)]
struct HeaderState<'s> {
    included_for: TargetSet,
    /// Those of the header's macros whose names the unit has mentioned, and who has each.
    macros: Vec<(EntryId, &'s Macro, TargetSet)>,
}

impl<'s> MacroTable<'s> {
    pub fn new(
        sources: &'s Sources,
        compiler: HostCompiler,
        selection: &'s Selection,
        host_passes: &[HostPass],
    ) -> Self {
        MacroTable {
            sources,
            compiler,
            everyone: HostPass::widen(host_passes, selection.targets()),
            selection,
            host_passes: host_passes.to_vec(),
            slots: Vec::new(),
            entries: Vec::new(),
            headers: Vec::new(),
            log: ReadLog::default(),
        }
    }

    pub fn start_noting_reads(&mut self) {
        self.log.reads.plain.clear();
        self.log.reads.macros.clear();
        self.log.passage += 1;
        (self.log.is_open, self.log.has_met_doubt) = (true, false);
    }

    pub fn is_noting_reads(&self) -> bool {
        self.log.is_open
    }

    /// Nothing if a macro was in doubt.
    pub fn finish_noting_reads(&mut self) -> Option<Reads> {
        self.log.is_open = false;
        (!self.log.has_met_doubt).then(|| self.log.reads.clone())
    }

    #[inline]
    fn note_read(&mut self, token: Token) {
        let (log, index) = (&mut self.log, token.text.index());
        if token.kind != TokenKind::Identifier || log.noted_in[index] == log.passage {
            return;
        }
        log.noted_in[index] = log.passage;
        match self.slots[index].checked_sub(FIRST_ENTRY) {
            None => log.reads.plain.push(token.text),
            Some(entry) => match self.entries[entry as usize].digest() {
                Some(digest) => log.reads.macros.push((token.text, digest)),
                None => log.has_met_doubt = true,
            },
        }
    }

    /// Whether the names mean now what they meant when they were noted.
    pub fn agrees_with(&mut self, reads: &Reads) -> bool {
        let is_undefined = |name: &Symbol| match self.slots.get(name.index()) {
            Some(&slot @ FIRST_ENTRY..) => self[EntryId(slot - FIRST_ENTRY)].digest() == Some(0),
            _ => true,
        };
        reads.plain.iter().all(is_undefined)
            && reads.macros.iter().all(|&(name, digest)| {
                let id = self.entry(name);
                self[id].digest() == Some(digest)
            })
    }

    /// The number of leading tokens that are no macro for any target.
    pub fn plain_prefix(&mut self, tokens: &[Token]) -> usize {
        let mut length = 0;
        loop {
            let (slots, start) = (&self.slots[..], length);
            while length < tokens.len() && slots.get(tokens[length].text.index()) == Some(&PLAIN) {
                length += 1;
            }
            if self.log.is_open {
                (tokens[start..length].iter()).for_each(|&token| self.note_read(token));
            }
            match tokens.get(length) {
                Some(&token)
                    if self
                        .find(token)
                        .is_none_or(|id| self[id].definitions.is_empty()) =>
                {
                    length += 1
                }
                _ => return length,
            }
        }
    }

    /// The entry of a name that is, was or may become a macro.
    #[inline]
    pub fn find(&mut self, token: Token) -> Option<EntryId> {
        let slot = match self.slots.get(token.text.index()) {
            None | Some(&UNSEEN) => self.first_sight(token.text, token.kind),
            Some(&slot) => slot,
        };
        if self.log.is_open {
            self.note_read(token);
        }
        slot.checked_sub(FIRST_ENTRY).map(EntryId)
    }

    pub fn entry(&mut self, name: Symbol) -> EntryId {
        let token = Token::new(TokenKind::Identifier, name, crate::Span::NONE);
        self.find(token).unwrap_or_else(|| self.slot_entry(name))
    }

    pub fn set(&mut self, name: Symbol, targets: TargetSet, definition: Option<Definition<'s>>) {
        let id = self.entry(name);
        self[id].set(targets, definition);
    }

    pub fn defined_for(&mut self, name: Token) -> TargetSet {
        self.find(name)
            .map_or(TargetSet::EMPTY, |id| self[id].defined_for())
    }

    /// The targets for which each macro that the unit has mentioned is defined.
    pub fn defined(&self) -> FxHashMap<Symbol, TargetSet> {
        self.entries
            .iter()
            .map(|entry| (entry.name, entry.defined_for()))
            .collect()
    }

    /// Defines a built-in header's macros, and gives the targets that had not included it yet.
    pub fn include(&mut self, header: HeaderId, targets: TargetSet) -> TargetSet {
        let new = targets - self.header(header).included_for;
        if !new.is_empty() {
            let state = &mut self.headers[usize::from(header.0)];
            state.included_for |= new;
            for &(id, definition, having) in state.macros.iter().filter(|it| it.2.intersects(new)) {
                self.entries[id.0 as usize].set(new & having, Some(Definition::Macro(definition)));
            }
        }
        new
    }

    fn header(&mut self, header: HeaderId) -> &mut HeaderState<'s> {
        let index = usize::from(header.0);
        if self.headers.len() <= index {
            self.headers.resize(index + 1, HeaderState::default());
        }
        &mut self.headers[index]
    }

    fn slot_entry(&mut self, name: Symbol) -> EntryId {
        if self.slots[name.index()] < FIRST_ENTRY {
            self.slots[name.index()] = self.entries.len() as u32 + FIRST_ENTRY;
            self.entries.push(Entry {
                name,
                definitions: SmallVec::new(),
                is_expanding: false,
                doubt: None,
            });
        }
        EntryId(self.slots[name.index()] - FIRST_ENTRY)
    }

    /// The targets and host passes that have a built-in macro with this requirement.
    fn meeting(&self, requirement: &str) -> TargetSet {
        match (!requirement.is_empty()).then(|| Requirement::parse(requirement)) {
            Some(Ok(it)) => HostPass::widen(&self.host_passes, self.selection.satisfying(&it)),
            _ => self.everyone,
        }
    }

    #[cold]
    fn first_sight(&mut self, name: Symbol, kind: TokenKind) -> u32 {
        if self.slots.len() <= name.index() {
            let length = (name.index() + 1).next_multiple_of(1024);
            self.slots.resize(length, UNSEEN);
            self.log.noted_in.resize(length, 0);
        }
        if kind == TokenKind::Pragma {
            // Its text is a name, which this token says nothing about.
            return PLAIN;
        }
        self.slots[name.index()] = PLAIN;
        if kind != TokenKind::Identifier || self.sources.is_ordinary(name) {
            return PLAIN;
        }
        let (sources, text) = (self.sources, name.as_str());
        // Clang has all that the others have.
        let mut is_ordinary = Special::named(text, HostCompiler::Clang).is_none();
        if !is_ordinary && let Some(special) = Special::named(text, self.compiler) {
            let id = self.slot_entry(name);
            let everyone = self.everyone;
            self[id].set(everyone, Some(Definition::Special(special)));
        }
        sources
            .builtins()
            .definitions(text, &mut |header, text, requirement| {
                is_ordinary = false;
                let has_no_host = self.compiler == HostCompiler::None;
                if has_no_host
                    && is_host_macro(sources.builtins().header(header).name, name.as_str())
                {
                    return;
                }
                let Ok(definition) = sources.definition(text) else {
                    return;
                };
                let id = self.slot_entry(name);
                let having = self.meeting(requirement);
                let state = self.header(header);
                state.macros.push((id, definition, having));
                let targets = state.included_for & having;
                if !targets.is_empty() {
                    self[id].set(targets, Some(Definition::Macro(definition)));
                }
            });
        if is_ordinary && sources.expects_many_units() {
            sources.note_ordinary(name);
        }
        self.slots[name.index()]
    }
}

impl<'s> std::ops::Index<EntryId> for MacroTable<'s> {
    type Output = Entry<'s>;

    fn index(&self, id: EntryId) -> &Entry<'s> {
        &self.entries[id.0 as usize]
    }
}

impl std::ops::IndexMut<EntryId> for MacroTable<'_> {
    fn index_mut(&mut self, id: EntryId) -> &mut Self::Output {
        &mut self.entries[id.0 as usize]
    }
}
