//! The questions that a piece of work put to the file system. While their answers stay the same, so
//! does its result.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Sources;
use crate::FileId;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    pub path: Arc<OsStr>,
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

impl Answer {
    fn implies(self, other: Answer) -> bool {
        self == other
            || matches!(
                (self, other),
                (Answer::Found(Some(_)), Answer::Exists(true))
            )
    }
}

thread_local! {
    static PROBES: RefCell<Option<Probes>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Probes {
    in_order: Vec<Probe>,
    seen: FxHashMap<Arc<OsStr>, SmallVec<[Answer; 2]>>,
    /// What the work within [`grouping`] has asked, new or not.
    group: Option<Vec<Probe>>,
    /// By address, the groups that `in_order` has whole.
    groups: FxHashMap<usize, Arc<[Probe]>>,
}

impl Probes {
    fn note(&mut self, path: &OsStr, answer: Answer, share: impl FnOnce() -> Arc<OsStr>) {
        let known = self.seen.get_key_value(path);
        let is_new = known.is_none_or(|it| !it.1.iter().any(|old| old.implies(answer)));
        if !is_new && self.group.is_none() {
            return;
        }
        let path = known.map_or_else(share, |it| Arc::clone(it.0));
        let probe = Probe { path, answer };
        if is_new {
            (self.seen.entry(Arc::clone(&probe.path)).or_default()).push(answer);
            push(&mut self.in_order, probe.clone());
        }
        if let Some(group) = &mut self.group {
            push(group, probe);
        }
    }

    /// Says whether the group is new.
    fn note_whole(&mut self, group: &Arc<[Probe]>) -> bool {
        let (address, count) = (Arc::as_ptr(group).addr(), self.groups.len());
        (self.groups.entry(address)).or_insert_with(|| Arc::clone(group));
        self.groups.len() > count
    }
}

fn push(list: &mut Vec<Probe>, probe: Probe) {
    list.pop_if(|last| probe.answer.implies(last.answer) && last.path == probe.path);
    list.push(probe);
}

/// Runs `work`, and gives what it asked on this thread: in order, and each question once.
pub fn with_probes<T>(work: impl FnOnce() -> T) -> (T, Vec<Probe>) {
    PROBES.set(Some(Probes::default()));
    let result = work();
    (result, PROBES.take().unwrap_or_default().in_order)
}

pub(crate) fn are_wanted() -> bool {
    PROBES.with_borrow(Option::is_some)
}

fn if_wanted<T>(work: impl FnOnce(&mut Probes) -> T) -> Option<T> {
    PROBES.with_borrow_mut(|probes| probes.as_mut().map(work))
}

pub(super) fn note(path: &Path, answer: Answer) {
    let path = path.as_os_str();
    if_wanted(|probes| probes.note(path, answer, || path.into()));
}

/// Also gives all that `work` asks, for whoever uses its result again to [`repeat`].
pub(crate) fn grouping<T>(work: impl FnOnce() -> T) -> (T, Option<Arc<[Probe]>>) {
    if_wanted(|probes| probes.group = Some(Vec::new()));
    let result = work();
    let close = |probes: &mut Probes| {
        let group = probes.group.take().unwrap_or_default().into();
        probes.note_whole(&group);
        group
    };
    (result, if_wanted(close))
}

pub(crate) fn repeat(group: &Arc<[Probe]>) {
    if_wanted(|probes| {
        if probes.note_whole(group) {
            for Probe { path, answer } in group.iter() {
                probes.note(path, *answer, || Arc::clone(path));
            }
        }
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
