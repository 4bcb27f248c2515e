//! Applies fixes in memory until none is left, and keeps only those that a new check bears out.
//!
//! A round takes the fixes that do not overlap. Where a unit comes out worse, the files that it reads
//! go back and are tried with half as many, until the fix at fault is alone and can be refused.

mod stored;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_diagnostic::{Code, Verdict};
use warplens_preprocess::{Disk, FileProvider, decode};
use warplens_target::TargetSet;

use crate::baseline::{self, Baseline};
use crate::{Error, Fix, Inputs, Report, Session, UnitReport};

/// Fixes that never settle end here. Each refusal takes a few rounds.
const MOST_ROUNDS: usize = 200;

pub struct FixOptions<'a> {
    pub may_be_unsafe: bool,
    /// The findings that these hold are left alone.
    pub baselines: &'a [Baseline],
    /// Whether a file is the user's to change.
    pub may_change: &'a dyn Fn(&Path) -> bool,
}

pub struct Fixed {
    /// What is left.
    pub report: Report,
    /// Nothing has been written.
    pub files: Vec<FixedFile>,
}

pub struct FixedFile {
    pub path: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// The number of fixes in it.
    pub count: usize,
}

/// A fix of one file, with the fingerprint of its finding.
struct Step {
    fingerprint: String,
    edits: Vec<(Range<usize>, String)>,
}

#[derive(Default)]
struct Attempts {
    refused: FxHashSet<(PathBuf, String)>,
    /// How many fixes a file may get in its next round, after one that went wrong.
    limits: FxHashMap<PathBuf, usize>,
}

impl Session {
    /// Afterwards the session holds the fixed texts.
    pub fn fix(&mut self, inputs: Inputs, options: &FixOptions) -> Result<Fixed, Error> {
        let (units, mut report) = self.check_inputs(inputs)?;
        let mut files: BTreeMap<PathBuf, FixedFile> = BTreeMap::new();
        let mut attempts = Attempts::default();
        for _ in 0..MOST_ROUNDS {
            let plan = attempts.plan(&unknown_to(options.baselines, &report), options);
            if plan.is_empty() {
                break;
            }
            let mut edited = BTreeMap::new();
            for (path, steps) in &plan {
                if !files.contains_key(path) {
                    files.insert(path.clone(), FixedFile::read(path)?);
                }
                let bytes = apply(&files[path].after, steps);
                self.set_bytes(path, &bytes)?;
                edited.insert(path, bytes);
            }
            let trial = self.check_units(&units)?;
            let blamed = files_of_worse_units(&report, &trial, &plan);
            if blamed.is_empty() {
                for (path, bytes) in edited {
                    let file = files.get_mut(path).expect("it was read above");
                    (file.after, file.count) = (bytes, file.count + plan[path].len());
                }
                attempts.widen(&plan);
                report = trial;
            } else {
                for path in plan.keys() {
                    self.set_bytes(path, &files[path].after)?;
                }
                attempts.narrow(&plan, &blamed);
            }
        }
        let mut report = unknown_to(options.baselines, &report);
        attempts.withdraw_refused(&mut report, options);
        let files = files
            .into_values()
            .filter(|it| it.before != it.after)
            .collect();
        Ok(Fixed { report, files })
    }

    fn set_bytes(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let text = decode(bytes).map_err(|cause| Error::read(path, cause))?;
        self.set_text(path, text);
        Ok(())
    }
}

impl FixedFile {
    fn read(path: &Path) -> Result<Self, Error> {
        let bytes = Disk.read(path).map_err(|cause| Error::read(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            before: bytes.clone(),
            after: bytes,
            count: 0,
        })
    }
}

type Plan = BTreeMap<PathBuf, Vec<Step>>;

impl Attempts {
    fn plan(&self, report: &Report, options: &FixOptions) -> Plan {
        let mut plan = Plan::new();
        let mut may_change = FxHashMap::default();
        for (diagnostic, fingerprint) in report
            .diagnostics
            .iter()
            .zip(baseline::fingerprints(report))
        {
            let path = diagnostic.place.path();
            let fix = diagnostic.best_fix(options.may_be_unsafe);
            let Some(edits) = fix.and_then(|fix| edits_in(fix, path)) else {
                continue;
            };
            if self
                .refused
                .contains(&(path.to_owned(), fingerprint.clone()))
                || !*may_change
                    .entry(path)
                    .or_insert_with(|| (options.may_change)(path))
            {
                continue;
            }
            plan.entry(path.to_owned())
                .or_default()
                .push(Step { fingerprint, edits });
        }
        for (path, steps) in &mut plan {
            // An outer guard comes first, since it may mend what lies inside.
            steps.sort_by_key(|step| (step.extent().start, std::cmp::Reverse(step.extent().end)));
            steps.dedup_by(|later, kept| later.extent().start <= kept.extent().end);
            steps.truncate(self.limits.get(path).copied().unwrap_or(usize::MAX));
        }
        plan.retain(|_, steps| !steps.is_empty());
        plan
    }

    fn widen(&mut self, plan: &Plan) {
        self.limits.retain(|path, _| plan.contains_key(path));
        self.limits
            .values_mut()
            .for_each(|it| *it = it.saturating_mul(2));
    }

    fn narrow(&mut self, plan: &Plan, blamed: &[Vec<&PathBuf>]) {
        for suspects in blamed {
            match suspects[..] {
                [path] if plan[path].len() == 1 => {
                    self.refused
                        .insert((path.clone(), plan[path][0].fingerprint.clone()));
                    self.limits.clear();
                }
                [path] => drop(self.limits.insert(path.clone(), plan[path].len() / 2)),
                // The later files wait until the others have had a good round.
                _ => (self.limits).extend(
                    suspects[suspects.len() / 2..]
                        .iter()
                        .map(|&it| (it.clone(), 0)),
                ),
            }
        }
    }

    /// What could not be applied is no longer on offer, and says why.
    fn withdraw_refused(&self, report: &mut Report, options: &FixOptions) {
        let fingerprints = baseline::fingerprints(report);
        for (diagnostic, fingerprint) in report.diagnostics.iter_mut().zip(fingerprints) {
            let path = diagnostic.place.path();
            let why = if self.refused.contains(&(path.to_owned(), fingerprint)) {
                "it breaks other code"
            } else if diagnostic.best_fix(true).is_some() && !(options.may_change)(path) {
                "the file is read-only, excluded or another project's"
            } else {
                continue;
            };
            diagnostic.fixes.retain(|fix| fix.silences);
            diagnostic
                .help
                .push(format!("its fix was not applied, because {why}"));
        }
    }
}

impl Step {
    fn extent(&self) -> Range<usize> {
        let ends = self.edits.first().zip(self.edits.last());
        ends.map_or(0..0, |(first, last)| first.0.start..last.0.end)
    }
}

/// In order. Nothing if the fix reaches into another file.
fn edits_in(fix: &Fix, path: &Path) -> Option<Vec<(Range<usize>, String)>> {
    let edits = fix.edits.iter();
    let edits =
        edits.map(|it| (it.place.path() == path).then(|| (it.place.range(), it.text.clone())));
    let mut edits: Vec<_> = edits.collect::<Option<_>>()?;
    edits.sort_by_key(|(range, _)| range.start);
    Some(edits)
}

fn apply(bytes: &[u8], steps: &[Step]) -> Vec<u8> {
    let edits = steps.iter().flat_map(|step| &step.edits);
    let edits: Vec<_> = edits
        .map(|(range, text)| (range.clone(), text.as_str()))
        .collect();
    stored::apply(bytes, &edits)
}

fn unknown_to(baselines: &[Baseline], report: &Report) -> Report {
    let mut report = report.clone();
    baselines.iter().for_each(|it| it.apply(&mut report));
    report
}

/// For each unit that a round made worse, the edited files that it reads.
fn files_of_worse_units<'p>(
    before: &Report,
    after: &Report,
    plan: &'p Plan,
) -> Vec<Vec<&'p PathBuf>> {
    let units = before.units.iter().zip(&after.units);
    let worse = units.filter(|(old, new)| {
        let known = troubles(before, old);
        let spreads = |(code, targets): (Code, TargetSet)| {
            !targets.is_subset(known.get(&code).copied().unwrap_or_default())
        };
        let lost = old.verdicts.with(Verdict::Ok) - new.verdicts.with(Verdict::Ok);
        !lost.is_empty() || troubles(after, new).into_iter().any(spreads)
    });
    let edited = |unit: &UnitReport| plan.keys().filter(|it| unit.files.contains(it)).collect();
    let suspects: BTreeSet<Vec<&PathBuf>> = worse.map(|(old, _)| edited(old)).collect();
    suspects.into_iter().filter(|it| !it.is_empty()).collect()
}

/// The targets of each kind of finding that a bad edit causes. A target's lack of something is not
/// among them: mending one such finding may bring the next to light.
fn troubles(report: &Report, unit: &UnitReport) -> BTreeMap<Code, TargetSet> {
    let mut troubles: BTreeMap<Code, TargetSet> = BTreeMap::new();
    let of_kernels = unit.kernels.iter().flat_map(|kernel| &kernel.causes);
    for cause in unit.causes.iter().chain(of_kernels) {
        let diagnostic = &report.diagnostics[cause.diagnostic];
        if diagnostic.requires.is_none() && diagnostic.code.verdict() != Verdict::Ok {
            *troubles.entry(diagnostic.code).or_default() |= cause.targets;
        }
    }
    troubles
}
