//! Keeps the findings of each build of a unit between runs.
//!
//! An entry's key is the program, the working folder, the unit's path and its flags. The entry lists
//! every question that preprocessing put to the file system, with a hash of each text. It counts only
//! if the same libraries are found, the same flags inferred, and every question gets the same answer.
//! A file that has the [`Stamp`] which it had then is taken to have that hash, and is not read.

mod questions;
mod shelf;
mod stored;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use questions::StoredAnswer;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use shelf::Shelf;
use stored::{Keep, Renumber};
use warplens_diagnostic::{Code, Findings};
use warplens_preprocess::{Answer, FileId, Installation, Probe, Sources, Stamp};
use warplens_target::TargetSet;
use xxhash_rust::xxh3::xxh3_128;

use crate::gathered::Gathered;
use crate::inference::{Inference, Missed};
use crate::libraries;
use crate::project::Build;
use crate::report::Checked;
use crate::workers::lock;

pub struct Cache {
    shelf: Shelf,
    /// The part of every key that is the same for the whole run.
    program: String,
    known: Mutex<Known>,
    hits: AtomicUsize,
}

/// What holds until the session is told of a change.
#[derive(Default)]
struct Known {
    hashes: FxHashMap<FileId, u128>,
    /// By the hash of a build. Most units of a project have the same flags.
    installed: FxHashMap<u128, Vec<Installation>>,
}

/// One build of one unit.
pub(crate) struct Subject<'a> {
    pub sources: &'a Sources,
    pub main: FileId,
    pub build: &'a Build,
}

/// The findings of each class, each with its targets.
type Classes = Vec<(TargetSet, Vec<(TargetSet, Findings)>)>;

/// Its questions follow it.
#[derive(Serialize, Deserialize)]
struct Entry {
    rounds: Vec<Vec<Missed>>,
    /// A hash of the inferred flags and the installed libraries.
    setting: u128,
    /// Those that were read, in the order of first reading. The unit's own comes first.
    texts: Vec<Text>,
    files: <Vec<FileId> as Keep>::Form,
    /// Indices into the setting's libraries.
    libraries: Vec<usize>,
    uses_subset: bool,
    classes: <Classes as Keep>::Form,
}

/// As bytes, which are quicker to read than numbers of varying length.
#[derive(Serialize, Deserialize)]
struct Text {
    #[serde(with = "postcard::fixint::le")]
    hash: u128,
    stamp: Option<[u8; 8]>,
}

impl Entry {
    /// Spares the next run the files that were only touched, or were too young for a stamp. Says
    /// whether there were any.
    fn renew_stamps(&mut self, sources: &Sources, ids: &[FileId]) -> bool {
        let mut has_changed = false;
        // The unit's own text is always read.
        for (text, &id) in self.texts.iter_mut().zip(ids).skip(1) {
            let stamp = stamp(sources, id).or(text.stamp);
            has_changed |= std::mem::replace(&mut text.stamp, stamp) != stamp;
        }
        has_changed
    }
}

impl Cache {
    /// Nothing if the program cannot tell which build of itself it is.
    pub fn in_folder(folder: &Path) -> Option<Self> {
        let binary = env::current_exe().and_then(|it| it.metadata()).ok()?;
        let is_a_switch = |name: &str| name.starts_with("WARPLENS_") && !name.contains("CACHE");
        let variables = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_a_switch));
        let mut variables = Vec::from_iter(variables);
        variables.sort();
        let version = (
            env!("CARGO_PKG_VERSION"),
            binary.len(),
            binary.modified().ok()?,
        );
        Some(Self {
            shelf: Shelf::new(folder),
            program: format!("{version:?} {:?} {variables:?}", env::current_dir().ok()?),
            known: Mutex::default(),
            hits: AtomicUsize::new(0),
        })
    }

    /// In the user's folder for caches, unless the environment turns it off.
    pub fn of_user() -> Option<Self> {
        let variable = |name| env::var_os(name).filter(|it| !it.is_empty());
        if variable("WARPLENS_NO_CACHE").is_some_and(|it| it != "0") {
            return None;
        }
        let of_system = || {
            let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"]
                .into_iter()
                .find_map(variable);
            let all = named
                .map(PathBuf::from)
                .or_else(|| Some(env::home_dir()?.join(".cache")))?;
            Some(all.join("warplens"))
        };
        let folder = variable("WARPLENS_CACHE_DIR")
            .map(PathBuf::from)
            .or_else(of_system)?;
        Self::in_folder(&folder)
    }

    /// How many builds have come from the cache.
    pub fn hits(&self) -> usize {
        self.hits.load(Ordering::Relaxed)
    }

    /// File ids are used again once a file is forgotten.
    pub(crate) fn forget_texts(&mut self) {
        self.known = Mutex::default();
    }

    pub(crate) fn fetch(&self, subject: &Subject) -> Option<Gathered> {
        let bytes = self.shelf.read(self.key(subject))?;
        let (mut entry, questions): (Entry, _) = postcard::take_from_bytes(&bytes).ok()?;
        let sources = subject.sources;
        self.has_hash(sources, subject.main, entry.texts.first()?)?;
        let mut inference = Inference::new(subject.build);
        for missed in &entry.rounds {
            inference.advance(sources.file(subject.main).path(), missed.clone());
        }
        let (hash, installed) = self.setting(subject.build, &inference);
        (hash == entry.setting).then_some(())?;
        let ids = self.ask_again(subject, &entry, questions)?;
        if entry.renew_stamps(sources, &ids) {
            self.write(subject, &entry, questions);
        }
        let files = Renumber(&|number| ids.get(number.0 as usize).copied());
        // The report will show these, and they must not change after their stamps were seen.
        let shown_files = Renumber(&|number| {
            let id = files.0(number)?;
            self.has_hash(sources, id, entry.texts.get(number.0 as usize)?)?;
            Some(id)
        });
        let build = &inference.build;
        let checked = |(targets, findings)| Checked {
            selection: build.selection.restrict(targets),
            language: build.language,
            findings,
        };
        let classes = Classes::take(entry.classes, &shown_files)?.into_iter();
        let libraries = entry.libraries.iter().map(|&at| installed.get(at).cloned());
        let gathered = Gathered {
            files: Keep::take(entry.files, &files)?,
            classes: classes
                .map(|(targets, all)| (targets, all.into_iter().map(checked).collect()))
                .collect(),
            libraries: libraries.collect::<Option<_>>()?,
            uses_subset: entry.uses_subset,
            inferred_dirs: inference.include_dirs,
        };
        self.hits.fetch_add(1, Ordering::Relaxed);
        Some(gathered)
    }

    /// The ids of the entry's texts, if all is as it was. Since the order is kept and the first change
    /// ends it, no file is touched that a fresh run would not touch.
    fn ask_again(&self, subject: &Subject, entry: &Entry, questions: &[u8]) -> Option<Vec<FileId>> {
        let mut ids = vec![subject.main];
        let mut distinct = FxHashSet::with_capacity_and_hasher(entry.texts.len(), FxBuildHasher);
        distinct.insert(subject.main);
        questions::read(questions, |path, answer| {
            let ask = |like| subject.sources.ask_again(path.as_ref(), like);
            let expected = match answer {
                StoredAnswer::Exists(exists) => Answer::Exists(exists),
                StoredAnswer::Folder(is_one) => Answer::Folder(is_one),
                StoredAnswer::Found(None) => Answer::Found(None),
                StoredAnswer::Found(Some(number)) if number as usize == ids.len() => {
                    let Answer::Found(Some(id)) = ask(Answer::Found(None)) else {
                        return None;
                    };
                    let text = entry.texts.get(ids.len())?;
                    if text.stamp.is_none() || text.stamp != stamp(subject.sources, id) {
                        self.has_hash(subject.sources, id, text)?;
                    }
                    // Two paths that have become one file matter to `#pragma once`.
                    return distinct.insert(id).then(|| ids.push(id));
                }
                StoredAnswer::Found(Some(number)) => {
                    Answer::Found(Some(*ids.get(number as usize)?))
                }
            };
            (ask(expected) == expected).then_some(())
        })?;
        Some(ids)
    }

    /// What cannot be kept or written is worked out again next time.
    pub(crate) fn store(
        &self,
        subject: &Subject,
        inference: &Inference,
        probes: &[Probe],
        gathered: &Gathered,
    ) {
        if let Some((entry, questions)) = self.entry(subject, inference, probes, gathered) {
            self.write(subject, &entry, &questions);
        }
    }

    fn write(&self, subject: &Subject, entry: &Entry, questions: &[u8]) {
        if let Ok(mut bytes) = postcard::to_allocvec(entry) {
            bytes.extend(questions);
            drop(self.shelf.write(self.key(subject), bytes));
        }
    }

    fn entry(
        &self,
        subject: &Subject,
        inference: &Inference,
        probes: &[Probe],
        gathered: &Gathered,
    ) -> Option<(Entry, Vec<u8>)> {
        let mut found = gathered
            .classes
            .values()
            .flatten()
            .flat_map(|it| &it.findings.diagnostics);
        found.all(|it| it.code != Code::Internal).then_some(())?;
        let mut numbers = FxHashMap::from_iter([(subject.main, 0)]);
        let mut ids = vec![subject.main];
        let mut number_of = |id| {
            *numbers.entry(id).or_insert_with(|| {
                ids.push(id);
                ids.len() as u32 - 1
            })
        };
        let mut stored = |answer| match answer {
            Answer::Exists(exists) => Some(StoredAnswer::Exists(exists)),
            Answer::Found(id) => Some(StoredAnswer::Found(id.map(&mut number_of))),
            Answer::Folder(is_one) => Some(StoredAnswer::Folder(is_one)),
            Answer::Unreadable => None,
        };
        let questions = questions::write(probes.iter().map(|it| (&*it.path, stored(it.answer))))?;
        let text = |&id| {
            Some(Text {
                hash: self.hash(subject.sources, id)?,
                stamp: stamp(subject.sources, id),
            })
        };
        let files = Renumber(&|id| numbers.get(&id).copied().map(FileId));
        let (setting, installed) = self.setting(subject.build, inference);
        let position = |used: &Installation| {
            let is_used = |it: &Installation| (it.name, &it.folders) == (used.name, &used.folders);
            installed.iter().position(is_used)
        };
        let with_targets = |it: &Checked| (it.selection.targets(), it.findings.clone());
        let classes = gathered.classes.iter();
        let classes: Classes = classes
            .map(|(&targets, all)| (targets, all.iter().map(with_targets).collect()))
            .collect();
        let entry = Entry {
            rounds: inference.rounds.clone(),
            setting,
            texts: ids.iter().map(text).collect::<Option<_>>()?,
            files: gathered.files.put(&files)?,
            libraries: gathered
                .libraries
                .iter()
                .map(position)
                .collect::<Option<_>>()?,
            uses_subset: gathered.uses_subset,
            classes: classes.put(&files)?,
        };
        Some((entry, questions))
    }

    fn key(&self, subject: &Subject) -> u128 {
        let path = subject.sources.shortest_spelling(subject.main);
        xxh3_128(format!("{} {path:?} {:?}", self.program, subject.build).as_bytes())
    }

    fn has_hash(&self, sources: &Sources, id: FileId, text: &Text) -> Option<()> {
        (self.hash(sources, id)? == text.hash).then_some(())
    }

    /// Nothing if the file cannot be read.
    fn hash(&self, sources: &Sources, id: FileId) -> Option<u128> {
        if let Some(&hash) = self.known().hashes.get(&id) {
            return Some(hash);
        }
        let hash = xxh3_128(sources.read(id).ok()?.text().as_bytes());
        self.known().hashes.insert(id, hash);
        Some(hash)
    }

    /// A hash of what a result depends on besides the texts, and the libraries that it may have read.
    fn setting(&self, given: &Build, inference: &Inference) -> (u128, Vec<Installation>) {
        let (build, mut installed) = self.installed(&inference.build);
        if inference.rounds.len() > 1 {
            installed.extend(self.installed(given).1);
        }
        installed.extend(inference.library.clone());
        (
            xxh3_128(format!("{build} {installed:?}").as_bytes()),
            installed,
        )
    }

    /// The hash of a build, and its libraries.
    fn installed(&self, build: &Build) -> (u128, Vec<Installation>) {
        let hash = xxh3_128(format!("{build:?}").as_bytes());
        let mut known = self.known();
        let installed = known.installed.entry(hash);
        (
            hash,
            installed.or_insert_with(|| libraries::find(build)).clone(),
        )
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        lock(&self.known)
    }
}

fn stamp(sources: &Sources, id: FileId) -> Option<[u8; 8]> {
    sources.stamp(id).map(|Stamp(bits)| bits.to_le_bytes())
}
