//! An index of explicit specialisations by their arguments, for generated code that has thousands.

use rustc_hash::FxHashMap;

use super::Declarations;
use crate::prelude::*;

/// Fewer have no index.
const MANY: usize = 32;

#[derive(Default, Clone)]
pub(super) struct SpecializationIndex<'a> {
    explicit: FxHashMap<Args<'a>, Small<usize>>,
    /// Partial ones, and those whose arguments could not be read.
    others: Vec<usize>,
    count: usize,
}

impl<'a> Declarations<'a> {
    /// The positions of the specialisations that may apply, in order. One enters the index only
    /// after a search has read its arguments.
    pub(super) fn candidates(&mut self, args: Args<'a>) -> impl Iterator<Item = usize> + use<> {
        let all = &self.specializations;
        if all.len() < MANY {
            return Small::new().into_iter().chain(0..all.len());
        }
        let index = self.index.get_or_insert_default();
        while let Some(next) = all.get(index.count)
            && let Lazy::Done(pattern) = next.pattern
        {
            match (next.template_pattern.params, pattern) {
                ([], Ok(pattern)) => index.explicit.entry(pattern).or_default().push(index.count),
                _ => index.others.push(index.count),
            }
            index.count += 1;
        }
        let alike = index.explicit.get(args).into_iter().flatten();
        let mut positions = Small::from_iter(index.others.iter().chain(alike).copied());
        positions.sort_unstable();
        positions.into_iter().chain(index.count..all.len())
    }
}
