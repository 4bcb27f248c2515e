//! The questions that a piece of work put to the file system. While their answers stay the same, so
//! does its result.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Sources;
use crate::FileId;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    pub path: PathBuf,
    pub answer: Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// It was only tested for.
    Exists(bool),
    /// It was to be included.
    Found(Option<FileId>),
    Unreadable,
}

thread_local! {
    static PROBES: RefCell<Option<Vec<Probe>>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives what it asked on this thread: in order, and each question once.
pub fn with_probes<T>(work: impl FnOnce() -> T) -> (T, Vec<Probe>) {
    PROBES.set(Some(Vec::new()));
    let result = work();
    let probes = PROBES.take().unwrap_or_default();
    let mut seen = FxHashSet::default();
    let distinct = probes
        .iter()
        .filter(|it| seen.insert((it.path.as_os_str(), it.answer)));
    (result, distinct.cloned().collect())
}

pub(super) fn are_wanted() -> bool {
    PROBES.with_borrow(Option::is_some)
}

pub(super) fn note(path: &Path, answer: Answer) {
    PROBES.with_borrow_mut(|probes| {
        if let Some(probes) = probes {
            let path = path.to_owned();
            probes.push(Probe { path, answer });
        }
    });
}

impl Sources {
    /// Today's answer to the question that gave an answer `like` this one.
    pub fn ask_again(&self, path: &Path, like: Answer) -> Answer {
        match like {
            Answer::Exists(_) => Answer::Exists(self.exists(path)),
            Answer::Found(_) | Answer::Unreadable => answer_of(&self.find(path)),
        }
    }
}

pub(super) fn answer_of(found: &std::io::Result<Option<super::Reached>>) -> Answer {
    match found {
        Ok(file) => Answer::Found(file.as_ref().map(|file| file.0)),
        Err(_) => Answer::Unreadable,
    }
}
