//! The questions that a piece of work put to the file system. While their answers stay the same, so
//! does its result.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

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
    /// It may be a folder.
    Folder(bool),
    /// It was to be included.
    Found(Option<FileId>),
    Unreadable,
}

thread_local! {
    static PROBES: RefCell<Option<Probes>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Probes {
    in_order: Vec<Probe>,
    seen: FxHashMap<OsString, Vec<Answer>>,
}

/// Runs `work`, and gives what it asked on this thread: in order, and each question once.
pub fn with_probes<T>(work: impl FnOnce() -> T) -> (T, Vec<Probe>) {
    PROBES.set(Some(Probes::default()));
    let result = work();
    (result, PROBES.take().unwrap_or_default().in_order)
}

pub(super) fn are_wanted() -> bool {
    PROBES.with_borrow(Option::is_some)
}

pub(super) fn note(path: &Path, answer: Answer) {
    PROBES.with_borrow_mut(|probes| {
        let Some(Probes { in_order, seen }) = probes else {
            return;
        };
        let answers = match seen.get_mut(path.as_os_str()) {
            Some(answers) if answers.contains(&answer) => return,
            Some(answers) => answers,
            None => seen.entry(path.into()).or_default(),
        };
        answers.push(answer);
        let is_implied = |it: &mut Probe| {
            matches!(
                (it.answer, answer),
                (Answer::Exists(true), Answer::Found(Some(_)))
            ) && it.path == path
        };
        in_order.pop_if(is_implied);
        let path = path.to_owned();
        in_order.push(Probe { path, answer });
    });
}

impl Sources {
    /// Today's answer to the question that gave an answer `like` this one. No file is read.
    pub fn ask_again(&self, path: &Path, like: Answer) -> Answer {
        match like {
            Answer::Exists(_) => Answer::Exists(self.exists(path)),
            Answer::Folder(_) => Answer::Folder(self.may_be_folder(path)),
            Answer::Found(_) | Answer::Unreadable => {
                Answer::Found(self.locate_included(path).map(|it| it.0))
            }
        }
    }
}
