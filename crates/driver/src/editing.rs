//! The analyses that an editor's session keeps of the unit that it checked last.

use std::sync::Mutex;

use warplens_preprocess::FileId;
use warplens_target::TargetSet;

use crate::analysed::Analysed;
use crate::workers::lock;

/// An analysis grows with each edit that it is carried over, so in the end a fresh one takes its place.
const MOST_EDITS: usize = 200;

/// A unit's file, and the class that a run of classes starts with.
type Key = (FileId, TargetSet);

#[derive(Default)]
pub(crate) struct Editing(Mutex<Vec<(Key, Analysed)>>);

impl Editing {
    /// Drops those of other units.
    pub fn take(&self, key: Key) -> Vec<Analysed> {
        let mut kept = lock(&self.0);
        kept.retain(|((unit, class), _)| {
            *unit == key.0 && (*class == key.1 || !class.intersects(key.1))
        });
        kept.extract_if(.., |it| it.0 == key)
            .map(|it| it.1)
            .collect()
    }

    pub fn keep(&self, key: Key, analyses: Vec<Analysed>) {
        lock(&self.0).extend(analyses.into_iter().map(|it| (key, it)));
    }

    pub fn note_edit(&self, file: FileId, old: &str, new: &str) {
        lock(&self.0)
            .retain_mut(|(_, it)| it.moves.add(file, old, new) && it.moves.count() <= MOST_EDITS);
    }

    pub fn clear(&self) {
        lock(&self.0).clear();
    }
}
