//! A preprocessed unit: one list of tokens for all targets, from which classes are cut.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::host_pass::HostPass;
use crate::output::Provenances;
use crate::text::{ClassText, Text};
use crate::{
    DevicePassHeader, Doubt, Error, FileId, IncludedHeader, Installation, Language, MissingInclude,
    Moves, Preprocessed, Replaceable, Symbol, TargetSet,
};

/// Something that only some targets see.
pub(crate) type For<T> = (TargetSet, T);

pub struct Unit {
    pub(crate) targets: TargetSet,
    pub(crate) host_passes: Vec<HostPass>,
    pub(crate) language: Language,
    pub(crate) text: Arc<Text>,
    pub(crate) errors: Vec<For<Error>>,
    pub(crate) missing_includes: Vec<For<MissingInclude>>,
    pub(crate) headers: Vec<For<IncludedHeader>>,
    pub(crate) doubts: Vec<For<Doubt>>,
    pub(crate) defined_macros: Arc<FxHashMap<Symbol, TargetSet>>,
    pub(crate) files: Vec<FileId>,
    pub(crate) provenances: Arc<Provenances>,
    pub(crate) libraries: Vec<Installation>,
    pub(crate) real: [TargetSet; Replaceable::COUNT],
    /// Who has included each [`DevicePassHeader`] on their own.
    pub(crate) asked_for: [TargetSet; DevicePassHeader::ALL.len()],
}

impl Unit {
    pub(crate) fn new(targets: TargetSet, language: Language) -> Unit {
        Unit {
            targets,
            host_passes: Vec::new(),
            language,
            text: Arc::default(),
            errors: Vec::new(),
            missing_includes: Vec::new(),
            headers: Vec::new(),
            doubts: Vec::new(),
            defined_macros: Arc::default(),
            files: Vec::new(),
            provenances: Arc::default(),
            libraries: Vec::new(),
            real: Default::default(),
            asked_for: Default::default(),
        }
    }

    /// The real libraries that were read for any target, in the order of the search.
    pub fn libraries(&self) -> &[Installation] {
        &self.libraries
    }

    /// Whether the standard library is the built-in subset.
    pub fn uses_subset(&self) -> bool {
        self.real[Replaceable::Standard as usize].is_empty()
    }

    /// The includes that found no file, for any target.
    pub fn missing_includes(&self) -> impl Iterator<Item = MissingInclude> {
        self.missing_includes.iter().map(|include| include.1)
    }

    /// The files that were read for any target, the main file first.
    pub fn files(&self) -> &[FileId] {
        &self.files
    }

    /// One result for each class of targets that see the same tokens, errors and headers. Each is
    /// built when it is asked for, so that only one need be in memory.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Preprocessed> {
        self.class_targets()
            .into_iter()
            .map(|targets| self.class(targets))
    }

    /// The targets of each class, in the order of their first members.
    pub fn class_targets(&self) -> Vec<TargetSet> {
        let dividers: FxHashSet<TargetSet> = (self.text.runs().map(|it| it.0))
            .chain(self.errors.iter().map(|error| error.0))
            .chain(self.missing_includes.iter().map(|include| include.0))
            .chain(self.headers.iter().map(|header| header.0))
            .chain(self.real)
            .collect();
        let mut classes: Vec<TargetSet> = Vec::new();
        let mut rest = self.targets;
        while let Some(first) = rest.first() {
            let alike = |set, &divider: &TargetSet| {
                if divider.contains(first) {
                    set & divider
                } else {
                    set - divider
                }
            };
            let part = dividers.iter().fold(rest, alike);
            match classes
                .iter_mut()
                .find(|class| self.see_the_same(**class, part))
            {
                Some(class) => *class |= part,
                None => classes.push(part),
            }
            rest -= part;
        }
        classes
    }

    /// The result for one of [`class_targets`](Self::class_targets).
    pub fn class(&self, targets: TargetSet) -> Preprocessed {
        Preprocessed {
            targets,
            real: self.real.map(|real| real.intersects(targets)),
            asks_for: self.asked_for.map(|asking| asking.intersects(targets)),
            view: targets,
            moves: Moves::default(),
            is_host_pass: false,

            language: self.language,
            text: ClassText::new(&self.text, targets),
            defined_macros: Arc::clone(&self.defined_macros),
            provenances: Arc::clone(&self.provenances),
            errors: distinct(seen_by(&self.errors, targets)),
            missing_includes: distinct(seen_by(&self.missing_includes, targets)),
            headers: seen_by(&self.headers, targets).copied().collect(),
            doubts: (self
                .doubts
                .iter()
                .filter(|doubt| doubt.0.intersects(targets)))
            .map(|doubt| doubt.1)
            .collect(),
        }
    }

    /// What the host compiler sees, if [`Options::host_pass`](crate::Options::host_pass) asked for it.
    /// There is one result for each toolkit, whose `targets` are those that the toolkit builds.
    pub fn host_classes(&self) -> impl ExactSizeIterator<Item = Preprocessed> {
        self.host_passes.iter().map(|pass| {
            let mut class = self.class(pass.bit);
            (class.targets, class.is_host_pass) = (pass.targets, true);
            class
        })
    }

    /// The targets whose host pass has the same tokens as a class, so that it need not be read.
    pub fn host_passes_like(&self, class: TargetSet) -> TargetSet {
        let alike = self
            .host_passes
            .iter()
            .filter(|it| self.see_the_same(it.bit, class));
        alike.fold(TargetSet::EMPTY, |all, pass| all | pass.targets)
    }

    /// How many tokens all targets see together, with those that they share counted once.
    pub fn token_total(&self) -> usize {
        self.text.total()
    }

    fn see_the_same(&self, a: TargetSet, b: TargetSet) -> bool {
        seen_by(&self.errors, a).eq(seen_by(&self.errors, b))
            && seen_by(&self.missing_includes, a).eq(seen_by(&self.missing_includes, b))
            && seen_by(&self.headers, a).eq(seen_by(&self.headers, b))
            && self.text.are_equal(a, b)
    }
}

/// The items that a class sees, which are those that its first member sees.
pub(crate) fn seen_by<T>(items: &[For<T>], class: TargetSet) -> impl Iterator<Item = &T> {
    let first = class.first().map_or(TargetSet::EMPTY, TargetSet::from);
    items
        .iter()
        .filter(move |item| item.0.intersects(first))
        .map(|item| &item.1)
}

fn distinct<'a, T: Clone + Eq + std::hash::Hash + 'a>(
    items: impl Iterator<Item = &'a T>,
) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.filter(|&item| seen.insert(item)).cloned().collect()
}
