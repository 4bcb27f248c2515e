//! Joins the findings of all target classes and units into one report.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_diagnostic::{self as found, Code, Findings, Label, Verdict};
use warplens_preprocess::{FileId, Installation, Language, Sources, Span};
use warplens_target::{Config, Selection, TargetSet};

use super::guard::Guard;
use super::idle::{self, Workload};
use super::{
    Cause, Diagnostic, Document, KernelReport, Library, Note, Place, Report, UnitReport, Verdicts,
    advice, fixes, silence,
};
use crate::Unit;

/// The names of deeply nested templates run to megabytes.
const MOST_MESSAGE_BYTES: usize = 600;
const MOST_NOTE_BYTES: usize = 240;

/// A place, a name, and the rank among kernels that have both, such as instances for two lambdas.
type KernelKey = (Span, String, usize);

/// What one target class of a unit gave.
#[derive(Clone)]
pub(crate) struct Checked {
    pub selection: Selection,
    pub language: Language,
    pub findings: Findings,
}

pub(crate) struct Merger<'a> {
    sources: &'a Sources,
    documents: FxHashMap<FileId, Arc<Document>>,
    merged: Vec<Merged>,
    merged_by_key: FxHashMap<(Span, Code, String), usize>,
    units: Vec<UnitReport>,
}

struct Merged {
    /// The first sighting, with the targets of the later ones.
    first: found::Diagnostic,
    /// One for each affected target.
    configs: Vec<Config>,
    language: Language,
    /// All targets of the units in which it arose.
    checked_for: TargetSet,
    units: Vec<usize>,
}

#[derive(Default)]
struct KernelEntry {
    targets: TargetSet,
    workload: Workload,
    causes: BTreeMap<usize, TargetSet>,
}

impl<'a> Merger<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self {
            sources,
            documents: FxHashMap::default(),
            merged: Vec::new(),
            merged_by_key: FxHashMap::default(),
            units: Vec::new(),
        }
    }

    /// `files` are those that the unit read, its own first.
    pub fn add(&mut self, unit: &Unit, files: &[FileId], classes: Vec<Checked>) {
        let file = files[0];
        let targets = unit.targets();
        let mut verdicts = Verdicts::all_ok(targets);
        let mut causes: BTreeMap<usize, TargetSet> = BTreeMap::new();
        let mut kernels: FxHashMap<KernelKey, KernelEntry> = FxHashMap::default();
        for mut class in classes {
            let mut keys = Vec::new();
            let mut namesakes: FxHashMap<_, usize> = FxHashMap::default();
            for kernel in std::mem::take(&mut class.findings.kernels) {
                let span = in_user_file(kernel.span, file);
                let rank = namesakes.entry((span, kernel.name.clone())).or_default();
                *rank += 1;
                let key = (span, kernel.name, *rank);
                let entry = kernels.entry(key.clone()).or_default();
                entry.targets |= class.selection.targets();
                entry.workload.add(kernel.work, class.selection.targets());
                keys.push(key);
            }
            for mut diagnostic in std::mem::take(&mut class.findings.diagnostics) {
                diagnostic.span = in_user_file(diagnostic.span, file);
                let (affected, verdict) = (diagnostic.targets, diagnostic.code.verdict());
                let reaching = std::mem::take(&mut diagnostic.kernels);
                let Some(index) = self.merge(diagnostic, &class.selection, class.language, targets)
                else {
                    continue;
                };
                verdicts.lower(affected, verdict);
                if reaching.is_empty() {
                    *causes.entry(index).or_default() |= affected;
                }
                for kernel in reaching {
                    let entry = kernels.entry(keys[kernel].clone()).or_default();
                    *entry.causes.entry(index).or_default() |= affected;
                }
            }
        }
        let for_all_kernels = self.verdicts(targets, &causes);
        let mut kernels = self.kernel_reports(unit, kernels, for_all_kernels);
        kernels.sort_by(|a, b| (a.place.sort_key(), &a.name).cmp(&(b.place.sort_key(), &b.name)));
        let mut seen = FxHashSet::default();
        let files = files.iter().filter(|&file| seen.insert(file));
        self.units.push(UnitReport {
            path: unit.path.clone(),
            inferred_dirs: Vec::new(),
            files: (files.map(|&file| self.sources.shortest_spelling(file))).collect(),
            libraries: Vec::new(),
            verdicts,
            causes: as_causes(causes),
            kernels,
        });
    }

    /// Says which `-I` folders were inferred for the unit that was added last.
    pub fn add_inferred_dirs(&mut self, mut folders: Vec<PathBuf>) {
        let mut seen = FxHashSet::default();
        folders.retain(|folder| seen.insert(folder.clone()));
        if let Some(unit) = self.units.last_mut() {
            unit.inferred_dirs = folders;
        }
    }

    /// Says what the unit that was added last has read.
    pub fn add_libraries(&mut self, installations: &[Installation]) {
        let Some(unit) = self.units.last_mut() else {
            return;
        };
        for each in installations {
            let library = Library {
                name: each.name,
                version: each.version.clone(),
                folders: each.folders.clone(),
            };
            if !unit.libraries.contains(&library) {
                unit.libraries.push(library);
            }
        }
    }

    fn kernel_reports(
        &mut self,
        unit: &Unit,
        kernels: FxHashMap<KernelKey, KernelEntry>,
        for_all_kernels: Verdicts,
    ) -> Vec<KernelReport> {
        let working = kernels
            .iter()
            .filter(|(_, it)| !it.workload.works.is_empty());
        let working: FxHashSet<String> = working.map(|((_, name, _), _)| name.clone()).collect();
        let mut kernels = Vec::from_iter(kernels);
        kernels.sort_by(|(a, _), (b, _)| (&a.1, a.2).cmp(&(&b.1, b.2)));
        let mut reports = Vec::new();
        for ((span, name, _), mut entry) in kernels {
            let mut verdicts = self.verdicts(entry.targets, &entry.causes);
            for verdict in [Verdict::Undetermined, Verdict::Fails] {
                verdicts.lower(for_all_kernels.with(verdict), verdict);
            }
            let is_stub = entry.workload.is_ever_idle()
                && (working.contains(&name) || idle::is_guarded(self.sources, span));
            let stubbed = verdicts.with(Verdict::Ok).filter(|_| is_stub);
            let does_nothing = entry.workload.nothing & stubbed;
            if !does_nothing.is_empty() {
                let warning = idle::warning(&name, span, does_nothing);
                let language = unit.builds[0].language;
                let index = self.merge(warning, &unit.selection(), language, unit.targets());
                entry
                    .causes
                    .extend(index.map(|index| (index, does_nothing)));
            }
            reports.push(KernelReport {
                name,
                place: self.place(span),
                verdicts,
                does_nothing,
                only_traps: entry.workload.traps & stubbed,
                causes: as_causes(entry.causes),
            });
        }
        reports
    }

    pub fn finish(mut self) -> Report {
        let merged = std::mem::take(&mut self.merged);
        let mut affected_at: FxHashMap<Span, TargetSet> = FxHashMap::default();
        for each in &merged {
            *affected_at.entry(each.first.span).or_default() |= each.first.targets;
        }
        let complete = |each: Merged| {
            let fine_on = each.checked_for - affected_at[&each.first.span];
            self.complete(each, fine_on)
        };
        let mut sorted: Vec<_> = merged.into_iter().map(complete).enumerate().collect();
        sorted.sort_by(|(_, a), (_, b)| a.place.sort_key().cmp(&b.place.sort_key()));
        let mut new_index = vec![None; sorted.len()];
        for (new, (old, _)) in sorted.iter().enumerate() {
            new_index[*old] = Some(new);
        }
        let mut report = Report {
            targets: (self.units.iter().flat_map(|unit| unit.verdicts.targets())).collect(),
            diagnostics: sorted.into_iter().map(|(_, it)| it).collect(),
            units: self.units,
            baselined: None,
        };
        report.renumber_causes(&new_index);
        report
    }

    /// The index of the merged diagnostic, or nothing if a comment silences it.
    fn merge(
        &mut self,
        diagnostic: found::Diagnostic,
        selection: &Selection,
        language: Language,
        checked_for: TargetSet,
    ) -> Option<usize> {
        let span = diagnostic.span;
        let key = (span, diagnostic.code, diagnostic.message.clone());
        if let Some(&index) = self.merged_by_key.get(&key) {
            let known = &mut self.merged[index];
            let new = selection.restrict(diagnostic.targets - known.first.targets);
            known.configs.extend(new.configs());
            known.first.targets |= diagnostic.targets;
            known.checked_for |= checked_for;
            if known.units.last() != Some(&self.units.len()) {
                known.units.push(self.units.len());
            }
            return Some(index);
        }
        if silence::is_silenced(&self.place(span), diagnostic.code) {
            return None;
        }
        let configs = selection.restrict(diagnostic.targets).configs().to_vec();
        self.merged_by_key.insert(key, self.merged.len());
        self.merged.push(Merged {
            first: diagnostic,
            configs,
            language,
            checked_for,
            units: vec![self.units.len()],
        });
        Some(self.merged.len() - 1)
    }

    fn verdicts(&self, targets: TargetSet, causes: &BTreeMap<usize, TargetSet>) -> Verdicts {
        let mut verdicts = Verdicts::all_ok(targets);
        for (&index, &affected) in causes {
            verdicts.lower(affected, self.merged[index].first.code.verdict());
        }
        verdicts
    }

    fn complete(&mut self, merged: Merged, fine_on: TargetSet) -> Diagnostic {
        let first = merged.first;
        let place = self.place(first.span);
        let guard = (merged.configs.first())
            .and_then(|config| Guard::new(&first, fine_on, config, merged.language));
        let sources = self.sources;
        let mut mender = fixes::Mender {
            sources,
            guard: guard.as_ref(),
            place_of: &mut |span| self.user_place(span),
        };
        let (mut fixes, guarding) = mender.mend(&first);
        fixes.extend(fixes::silence(&place, first.code));
        let advisor = advice::Advisor {
            failing: &merged.configs,
            fine: fine_on,
            all: merged.checked_for,
        };
        let mut help = Vec::from_iter(
            advice::on_replacing(&first, &merged.configs)
                .into_iter()
                .chain(first.help),
        );
        // For a collision, the requirement says where the polyfill belongs.
        if let Some(requires) = first
            .requires
            .as_ref()
            .filter(|_| first.code != Code::Collision)
        {
            help.extend(advisor.on_the_build(requires));
        }
        help.extend(guarding.map(|how| advisor.on_guarding(how)));
        Diagnostic {
            code: first.code,
            severity: first.code.severity(),
            message: clipped(first.message, MOST_MESSAGE_BYTES),
            name: first.name.map(|name| clipped(name, MOST_NOTE_BYTES)),
            requires: first.requires,
            targets: first.targets,
            checked_for: merged.checked_for,
            units: merged.units,
            labels: self.notes(first.labels),
            via: self.notes(first.via),
            place,
            fine_on,
            help,
            fixes,
        }
    }

    fn notes(&mut self, labels: Vec<Label>) -> Vec<Note> {
        let note = |Label { span, message }| {
            self.user_place(span).map(|place| Note {
                place,
                message: clipped(message, MOST_NOTE_BYTES),
            })
        };
        labels.into_iter().filter_map(note).collect()
    }

    /// Nothing for a span in a built-in header.
    fn user_place(&mut self, span: Span) -> Option<Place> {
        (!span.is_builtin()).then(|| self.place(span))
    }

    fn place(&mut self, span: Span) -> Place {
        let document = self.documents.entry(span.file).or_insert_with(|| {
            let file = self.sources.file(span.file);
            Arc::new(Document::new(
                self.sources.shortest_spelling(span.file),
                file.text().to_owned(),
            ))
        });
        Place::new(document.clone(), span.range())
    }
}

/// What the command line or a built-in header alone causes stands at the start of the unit.
fn in_user_file(span: Span, file: FileId) -> Span {
    let (start, end) = (0, 0);
    if span.is_builtin() {
        Span { file, start, end }
    } else {
        span
    }
}

/// With its middle left out, since both ends say something.
fn clipped(text: String, most: usize) -> String {
    if text.len() <= most {
        return text;
    }
    let head = text.floor_char_boundary(most / 2);
    let tail = text.ceil_char_boundary(text.len() - most / 2);
    format!("{}…{}", &text[..head], &text[tail..])
}

fn as_causes(causes: BTreeMap<usize, TargetSet>) -> Vec<Cause> {
    let cause = |(diagnostic, targets)| Cause {
        diagnostic,
        targets,
    };
    causes.into_iter().map(cause).collect()
}
