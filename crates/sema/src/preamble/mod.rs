//! The analysis of the headers that many units open with, made once and continued for each.
//!
//! A preamble is analysed as if the unit ended there. A unit that starts with the same tokens takes a
//! copy of the result, and declares the rest of its text. If that changes no answer that the preamble
//! has used (`revision`), the collector goes on from the new roots.

mod cuts;
mod revision;

use bumpalo::Bump;
use rustc_hash::FxHashSet;
use warplens_preprocess::{FileId, Preprocessed};

pub use cuts::{Cut, cuts};

use crate::names::Key;
use crate::prelude::*;
use crate::state::Knowledge;
use crate::{Analysis, Dialect, Options};

/// Something that a preamble has sought, and that later text may add to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Gap {
    /// It had no definition.
    Class(RecordId),
    Function(FunctionId),
    /// A template has looked for this name, and would see later declarations too.
    Name(Key),
}

pub struct Preamble<'a> {
    unit: &'a Preprocessed,
    dialect: Dialect,
    known: Knowledge<'a>,
    gaps: FxHashSet<Gap>,
    files: FxHashSet<FileId>,
}

impl<'a> Preamble<'a> {
    /// Analyses a unit that is truncated at a [`Cut`]. Nothing if it has a finding, which the rest might undo.
    pub fn new(arena: &'a Bump, unit: &'a Preprocessed, options: Options<'a>) -> Option<Self> {
        let options = Options {
            may_carry_over: true,
            ..options
        };
        let mut sema = Sema::new(arena, unit, options, unit.targets);
        sema.declare_unit();
        // The parser's questions have got the answers that they get in the whole unit.
        sema.gaps = Some(FxHashSet::default());
        sema.find_leads();
        sema.collect();
        sema.scan_unit();
        let runs = unit.tokens().chunk_by(|a, b| a.span.file == b.span.file);
        sema.is_flawless().then(|| Preamble {
            unit,
            dialect: options.dialect,
            gaps: sema.gaps.take().unwrap_or_default(),
            known: sema.into_knowledge(),
            files: runs.map(|run| run[0].span.file).collect(),
        })
    }

    /// What [`analyze`](crate::analyze) would give for a unit, if it can be had from the preamble.
    pub fn resume(
        &self,
        arena: &'a Bump,
        unit: &'a Preprocessed,
        options: Options<'a>,
    ) -> Option<Analysis<'a>> {
        let has_same_owner = |&file| self.unit.provenance(file) == unit.provenance(file);
        let is_alike = (self.dialect, self.unit.is_host_pass)
            == (options.dialect, unit.is_host_pass)
            && self.known.variants.finds_alike(self.unit, unit)
            && self.files.iter().all(has_same_owner)
            && unit.tokens().starts_with(self.unit.tokens());
        is_alike.then_some(())?;
        let mut sema = Sema::knowing(self.known.clone(), arena, unit, options, unit.targets);
        if (self.unit.targets, &self.known.tables.selection) != (unit.targets, options.selection) {
            let shaken = sema.shaken_dependents();
            let has_body = shaken.iter().any(|it| matches!(it, Dependent::Body(_)));
            (!has_body && !sema.matters_beyond_bodies(&shaken, &[])).then_some(())?;
        }
        sema.declare_unit();
        sema.revises_nothing(self).then_some(())?;
        sema.require_unread_again();
        sema.finish();
        sema.tables.split.is_none().then_some(Analysis(sema))
    }
}

impl Sema<'_> {
    pub fn note_gap(&mut self, gap: Gap) {
        if let Some(gaps) = &mut self.gaps {
            gaps.insert(gap);
        }
    }

    /// Notes a search of `scope` that, from a template, goes to the end of the unit.
    pub fn note_open_lookup(&mut self, scope: ScopeId, name: Symbol) {
        if self.gaps.is_some()
            && self[self.cx.env.scope].templated
            && matches!(self[scope].kind, ScopeKind::Namespace(_))
        {
            self.note_gap(Gap::Name((scope, name)));
        }
    }
}
