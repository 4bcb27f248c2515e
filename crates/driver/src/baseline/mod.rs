//! A file of known findings, so that a project with many can fail on new ones only.

mod fingerprint;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use fingerprint::Occurrence;
pub use fingerprint::fingerprints;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use warplens_diagnostic::Code;
use warplens_target::{Target, TargetSet};

use crate::paths::read_text;
use crate::report::Baselined;
use crate::{Error, Report, paths};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Deserialize)]
struct Contents {
    findings: Vec<Entry>,
}

/// One finding. It has no line number, so the file changes only when findings do.
#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// From the baseline's folder, with slashes.
    file: String,
    #[serde(default, rename = "in", skip_serializing_if = "String::is_empty")]
    within: String,
    code: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    text: String,
    /// Separated by blanks.
    targets: String,
}

pub struct Baseline {
    /// By [`paths::identity`].
    folder: PathBuf,
    entries: Vec<Entry>,
}

/// An entry as it is compared.
struct Candidate<'b> {
    entry: &'b Entry,
    identity: PathBuf,
    targets: TargetSet,
    is_taken: bool,
}

/// How well an entry fits a finding with the same text. The best fits are paired first.
#[derive(Clone, Copy)]
enum Fit {
    Function,
    File,
    /// The entry's file is gone, and the finding's has the same name.
    MovedFile,
}

impl Baseline {
    /// A report's findings, for a file at `path`.
    pub fn of(report: &Report, path: &Path) -> Self {
        let folder = folder_of(path);
        let occurrences = fingerprint::occurrences(report).into_iter();
        let recorded = occurrences.filter(|it| it.code != Code::Internal.name());
        let mut files = FxHashMap::default();
        let entry = |it: Occurrence<'_>| {
            let spell = || paths::between(&folder, &paths::identity(it.place.path()));
            Entry {
                file: files
                    .entry(it.place.path().to_owned())
                    .or_insert_with(spell)
                    .clone(),
                within: it.within.to_owned(),
                code: it.code.to_owned(),
                name: it.name.to_owned(),
                targets: Vec::from_iter(it.targets.iter().map(Target::name)).join(" "),
                text: it.text,
            }
        };
        let mut entries: Vec<Entry> = recorded.map(entry).collect();
        entries.sort();
        Self { folder, entries }
    }

    pub fn load(path: &Path) -> Result<Self, Error> {
        let text = read_text(path)?;
        let invalid = |problem| Error::invalid(path, format!("this is no baseline: {problem}"));
        let Header { version } = serde_json::from_str(&text).map_err(invalid)?;
        if version > VERSION {
            let problem = format!(
                "this baseline has format version {version}, and this warplens reads only up to \
                 {VERSION}; a newer warplens wrote it, so upgrade"
            );
            return Err(Error::invalid(path, problem));
        }
        let Contents { findings } = serde_json::from_str(&text).map_err(invalid)?;
        Ok(Self {
            folder: folder_of(path),
            entries: findings,
        })
    }

    /// JSON with one line for each finding. Commas lead, so that a new last line changes no other.
    pub fn text(&self) -> String {
        let mut text = format!("{{\"version\": {VERSION}, \"findings\": [\n");
        for (at, entry) in self.entries.iter().enumerate() {
            let line = serde_json::to_string(entry).expect("an entry is only strings");
            text += &format!("{} {line}\n", if at == 0 { ' ' } else { ',' });
        }
        text + "]}\n"
    }

    /// Takes the known findings out of `report`. One that has spread stays, for its new targets.
    pub fn apply(&self, report: &mut Report) {
        let occurrences = fingerprint::occurrences(report);
        let mut candidates = self.candidates();
        let known = pair(&occurrences, &mut candidates);
        let mut known_on = vec![TargetSet::EMPTY; report.diagnostics.len()];
        for (occurrence, targets) in occurrences.iter().zip(known) {
            for &index in &occurrence.diagnostics {
                known_on[index] = targets;
            }
        }
        let files: FxHashSet<&PathBuf> = report.units.iter().flat_map(|it| &it.files).collect();
        let files: FxHashSet<PathBuf> = files.into_iter().map(|it| paths::identity(it)).collect();
        let gone = candidates.values().flatten().filter(|it| {
            !it.is_taken && it.targets.is_subset(report.targets) && files.contains(&it.identity)
        });
        let gone = gone.count();

        let mut new_index = Vec::new();
        for (mut diagnostic, known) in std::mem::take(&mut report.diagnostics)
            .into_iter()
            .zip(known_on)
        {
            let old = diagnostic.targets & known;
            diagnostic.targets -= known;
            let is_new = !diagnostic.targets.is_empty();
            new_index.push(is_new.then_some(report.diagnostics.len()));
            if is_new {
                let old = (!old.is_empty()).then(|| old.spell_among(diagnostic.checked_for));
                let note = |old| format!("the baseline has this finding only for {old}");
                diagnostic.help.extend(old.map(note));
                report.diagnostics.push(diagnostic);
            }
        }
        report.renumber_causes(&new_index);
        let total: &mut Baselined = report.baselined.get_or_insert_default();
        total.known += new_index.len() - report.diagnostics.len();
        total.gone += gone;
    }

    fn candidates(&self) -> FxHashMap<Key<'_>, Vec<Candidate<'_>>> {
        let mut identities = FxHashMap::default();
        let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for entry in &self.entries {
            let locate = || paths::identity(&self.folder.join(&entry.file));
            let identity = identities.entry(&entry.file).or_insert_with(locate).clone();
            let file = identity.file_name().map(OsStr::to_owned);
            let key = (file, &*entry.code, &*entry.name, &*entry.text);
            all.entry(key).or_default().push(Candidate {
                entry,
                identity,
                // A later release may know more GPUs.
                targets: entry
                    .targets
                    .split(' ')
                    .filter_map(Target::from_name)
                    .collect(),
                is_taken: false,
            });
        }
        all
    }
}

/// The file's name, the code, the name at fault and the text.
type Key<'a> = (Option<std::ffi::OsString>, &'a str, &'a str, &'a str);

/// Gives each entry to at most one occurrence, and each occurrence the targets of its entry.
fn pair<'a>(
    occurrences: &'a [Occurrence],
    candidates: &mut FxHashMap<Key<'a>, Vec<Candidate>>,
) -> Vec<TargetSet> {
    let mut identities = FxHashMap::default();
    let mut known: Vec<Option<TargetSet>> = vec![None; occurrences.len()];
    let fits = [Fit::Function, Fit::File, Fit::MovedFile];
    for (must_cover, fit) in [true, false]
        .into_iter()
        .flat_map(|it| fits.map(|fit| (it, fit)))
    {
        for (it, known) in occurrences
            .iter()
            .zip(&mut known)
            .filter(|(_, it)| it.is_none())
        {
            let path = it.place.path();
            let identity = &*identities
                .entry(path)
                .or_insert_with(|| paths::identity(path));
            let key = (
                identity.file_name().map(OsStr::to_owned),
                it.code,
                it.name,
                &*it.text,
            );
            let suits = |other: &&mut Candidate| {
                !other.is_taken
                    && (!must_cover || it.targets.is_subset(other.targets))
                    && match fit {
                        Fit::Function => {
                            other.identity == *identity && other.entry.within == it.within
                        }
                        Fit::File => other.identity == *identity,
                        Fit::MovedFile => !other.identity.exists(),
                    }
            };
            if let Some(found) = candidates.get_mut(&key).into_iter().flatten().find(suits) {
                found.is_taken = true;
                *known = Some(found.targets);
            }
        }
    }
    known.into_iter().map(Option::unwrap_or_default).collect()
}

fn folder_of(file: &Path) -> PathBuf {
    let mut folder = paths::identity(file);
    folder.pop();
    folder
}
