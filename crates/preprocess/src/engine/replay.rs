//! Reads a header once for all the units that agree on the macros that it looks at.
//!
//! A file is cut into [`Passage`]s at each `#include`, and at each step that does more than read and
//! set macros. Where a unit comes to a known passage and gives its names the same meanings, the tokens
//! are copied and the definitions repeated. So the order of a unit's includes hardly matters.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::table::Definition;
use super::{Cursors, Engine, Limited};
use crate::directive::Place;
use crate::passage::Passage;
use crate::unit::For;
use crate::{Provenance, Symbol};

/// What the steps of the open passage have done so far.
#[derive(Default)]
pub(super) struct Recording {
    pub definitions: Vec<For<(Symbol, u32)>>,
    pub uses_path: bool,
    /// The current step depends on, or changes, something that a passage does not hold.
    pub is_interrupted: bool,
    /// A digest of what `__has_builtin` and its kin go by.
    options: OnceCell<u64>,
}

/// How far the output and the recording had come between two steps.
#[derive(Clone, Copy)]
struct Mark {
    tokens: usize,
    definitions: usize,
    work: usize,
}

impl Engine<'_> {
    /// Moves the cursors on by at least one step.
    pub(super) fn advance(&mut self, cursors: &mut Cursors, place: Place) -> Limited<()> {
        if !self.may_start_passage(place) {
            return self.step_last(cursors);
        }
        let setting = self.setting();
        let fitting = self.frame.file.passages.find(place.token, |it| {
            (&*it.start, it.setting) == (&cursors.0[..], setting)
                && it.path.as_ref().is_none_or(|path| *path == self.frame.path)
                && self.macros.agrees_with(&it.reads)
        });
        match fitting {
            Some(passage) => self.replay(&passage, cursors),
            None => self.record_passage(cursors, place, setting),
        }
    }

    fn may_start_passage(&self, place: Place) -> bool {
        self.sources.expects_many_units()
            && self.frame.id != self.unit.files[0]
            && !self.ends_passage(place)
            && !self.line_markers.contains_key(&self.frame.id)
    }

    fn ends_passage(&self, place: Place) -> bool {
        let file = self.frame.file;
        let directive = file.directives.get(place.directive);
        place.token == file.length
            || directive.is_some_and(|it| it.line().start == place.token && it.is_boundary)
    }

    fn setting(&self) -> u64 {
        let options = self.recording.options.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            let (language, compiler) = (self.options.language, self.options.compiler());
            (language, compiler as u8, self.options.standard_year).hash(&mut hasher);
            self.selection.hash(&mut hasher);
            hasher.finish()
        });
        // Only a library's conditions are beyond doubt.
        if self.frame.provenance == Provenance::Library {
            return *options;
        }
        let mut hasher = DefaultHasher::new();
        (options, self.real).hash(&mut hasher);
        for (targets, include) in &self.unit.missing_includes {
            (targets, include.library.map(std::ptr::from_ref)).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn replay(&mut self, passage: &Passage, cursors: &mut Cursors) -> Limited<()> {
        for &(targets, (name, index)) in &passage.definitions {
            let parsed = self.frame.file.directives[index as usize].definition.get();
            let definition = parsed.and_then(|it| it.as_deref().ok());
            (self.macros).set(name, targets, definition.map(Definition::Macro));
        }
        for (targets, tokens) in passage.runs() {
            let start = self.text.tokens.len();
            self.text.tokens.extend_from_slice(tokens);
            self.text.close_segment(start, targets);
        }
        passage.end[..].clone_into(&mut cursors.0);
        self.work += passage.work;
        self.check_totals(passage.span)
    }

    fn record_passage(&mut self, cursors: &mut Cursors, first: Place, setting: u64) -> Limited<()> {
        self.recording.definitions.clear();
        (self.recording.uses_path, self.recording.is_interrupted) = (false, false);
        self.macros.start_noting_reads();
        let (start, errors) = (cursors.0[..].into(), self.unit.errors.len());
        let span = self.span_at(first);
        let (opening, mut end) = (self.mark(), cursors.0.clone());
        let mut closing = opening;
        while cursors.0.last().is_some_and(|it| !self.ends_passage(it.1)) {
            self.step_last(cursors)?;
            if self.recording.is_interrupted || self.unit.errors.len() != errors {
                break;
            }
            closing = self.mark();
            end.clone_from(&cursors.0);
        }
        let reads = self.macros.finish_noting_reads();
        let Some(reads) = reads.filter(|_| closing.work != opening.work) else {
            return Ok(());
        };
        let runs = self.text.runs_within(opening.tokens..closing.tokens);
        let segments = runs.iter().map(|(targets, run)| (*targets, run.len()));
        let passage = Passage {
            span,
            start,
            setting,
            path: (self.recording.uses_path).then(|| Arc::clone(&self.frame.path)),
            reads,
            definitions: self.recording.definitions[..closing.definitions].into(),
            segments: segments.filter(|segment| segment.1 > 0).collect(),
            tokens: Vec::from_iter(runs.iter().map(|run| run.1)).concat().into(),
            work: closing.work - opening.work,
            end: end.into(),
        };
        self.frame.file.passages.add(first.token, passage);
        Ok(())
    }

    fn mark(&self) -> Mark {
        Mark {
            tokens: self.text.total(),
            definitions: self.recording.definitions.len(),
            work: self.work,
        }
    }

    /// Keeps the current step out of every passage.
    pub(super) fn interrupt_passage(&mut self) {
        self.recording.is_interrupted = true;
    }
}
