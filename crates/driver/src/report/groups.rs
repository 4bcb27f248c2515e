//! Gathers a report's findings by cause, so that hundreds can be read as a few.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use warplens_diagnostic::{Code, Severity};
use warplens_target::{Requirement, TargetSet};

use super::{Diagnostic, Report};

/// The findings that one change of mind would remove. All are indices into the report.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// The uses of one function or instruction, or the includes of what is missing. Never empty.
    pub findings: Vec<usize>,
    /// What is undetermined in the units that miss the header.
    pub consequences: Vec<usize>,
    /// The units of `findings`.
    pub units: BTreeSet<usize>,
}

impl Report {
    /// Errors first, then missing headers. Among equals, what touches most units comes first.
    pub fn groups(&self) -> Vec<Group> {
        let mut by_key = FxHashMap::default();
        let mut groups: Vec<Group> = Vec::new();
        let mut add = |groups: &mut Vec<Group>, index: usize| {
            let diagnostic = &self.diagnostics[index];
            let at = *by_key.entry(key(diagnostic)).or_insert(groups.len());
            groups.resize_with(groups.len().max(at + 1), Group::default);
            groups[at].findings.push(index);
            groups[at].units.extend(&diagnostic.units);
        };
        let (doubts, others): (Vec<usize>, Vec<usize>) =
            (0..self.diagnostics.len()).partition(|&it| may_follow(&self.diagnostics[it]));
        others.into_iter().for_each(|it| add(&mut groups, it));
        let roots = self.missing_header_of_each_unit(&groups);
        for index in doubts {
            let units = &self.diagnostics[index].units;
            // One unit that has it with no header missing shows it to be a cause of its own.
            let of_units: Option<Vec<usize>> = units.iter().map(|&unit| roots[unit]).collect();
            match of_units.as_deref() {
                Some(&[root, ..]) => groups[root].consequences.push(index),
                _ => add(&mut groups, index),
            }
        }
        groups.sort_by_key(|group| {
            let first = &self.diagnostics[group.findings[0]];
            let rank = (Reverse(first.severity), first.code != Code::MissingInclude);
            let weight = Reverse((first.code.verdict(), group.units.len()));
            (rank, weight, group.findings[0])
        });
        groups
    }

    /// The indices, in order, of at most so many errors and warnings. Every cause and every unit
    /// gets one before any gets a second.
    pub fn abridged(&self, most_errors: usize, most_warnings: usize) -> Vec<usize> {
        let mut turn = vec![0; self.diagnostics.len()];
        for group in self.groups() {
            let members = group.findings.iter().chain(&group.consequences);
            members.zip(1..).for_each(|(&index, at)| turn[index] = at);
        }
        let mut indices: Vec<usize> = (0..turn.len()).collect();
        indices.sort_by_key(|&index| turn[index]);
        let mut has_one = vec![false; self.units.len()];
        for &index in &indices {
            for &unit in &self.diagnostics[index].units {
                if !std::mem::replace(&mut has_one[unit], true) {
                    turn[index] = 0;
                }
            }
        }
        indices.sort_by_key(|&index| turn[index]);
        let first = |severity: Severity, most| {
            let all = indices.iter().copied();
            (all.filter(move |&it| self.diagnostics[it].severity == severity)).take(most)
        };
        let errors = first(Severity::Error, most_errors);
        let mut kept: Vec<_> = errors
            .chain(first(Severity::Warning, most_warnings))
            .collect();
        kept.sort_unstable();
        kept
    }

    /// Of several, the one that most units miss.
    fn missing_header_of_each_unit(&self, groups: &[Group]) -> Vec<Option<usize>> {
        let mut roots: Vec<Option<usize>> = vec![None; self.units.len()];
        for (at, group) in groups.iter().enumerate() {
            if self.diagnostics[group.findings[0]].code != Code::MissingInclude {
                continue;
            }
            for &unit in &group.units {
                if roots[unit].is_none_or(|known| groups[known].units.len() < group.units.len()) {
                    roots[unit] = Some(at);
                }
            }
        }
        roots
    }
}

/// A finding that names a requirement is about a target, whatever else is missing.
fn may_follow(diagnostic: &Diagnostic) -> bool {
    diagnostic.code == Code::Undetermined && diagnostic.requires.is_none()
}

fn key(diagnostic: &Diagnostic) -> (Code, &str, Option<TargetSet>) {
    let (code, requires) = (diagnostic.code, diagnostic.requires.as_ref());
    let subject = match (code, &diagnostic.name) {
        (Code::EmptyKernel, _) => "",
        // The headers of one folder, as `cutlass/`, are one library that is missing.
        (Code::MissingInclude, Some(name)) if name.starts_with(char::is_alphanumeric) => {
            name.split_inclusive('/').next().unwrap_or(name)
        }
        (Code::MissingInclude | Code::Undetermined, Some(name)) => name,
        (_, Some(name)) if requires.is_some() => name,
        _ => &diagnostic.message,
    };
    (code, subject, requires.map(Requirement::targets))
}
