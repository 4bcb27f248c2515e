//! The tokens of a unit: one list for all targets, and each class's view of it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::unit::{For, seen_by};
use crate::{TargetSet, Token};

#[derive(Default, Debug)]
pub(crate) struct Text {
    pub tokens: Vec<Token>,
    /// Ranges of `tokens`, in order.
    pub segments: Vec<For<Range<usize>>>,
}

/// What one class sees. It is copied out only if somebody asks for it in one piece.
#[derive(Clone, Debug)]
pub(crate) struct ClassText {
    all: Arc<Text>,
    view: TargetSet,
    /// None if it sees every token.
    copy: OnceLock<Option<Vec<Token>>>,
}

/// A place where one class has other tokens than another.
pub struct Edit {
    pub old: Range<usize>,
    pub new: Vec<Token>,
}

impl Text {
    pub fn count(&self, class: TargetSet) -> usize {
        seen_by(&self.segments, class).map(Range::len).sum()
    }

    /// Compares two classes, stepping over the ranges that they share.
    pub fn are_equal(&self, a: TargetSet, b: TargetSet) -> bool {
        if self.count(a) != self.count(b) {
            return false;
        }
        let mut lists = [a, b].map(|class| (0..0, seen_by(&self.segments, class)));
        loop {
            for (range, later) in lists.iter_mut().filter(|list| Range::is_empty(&list.0)) {
                let Some(next) = later.next() else {
                    return true;
                };
                *range = next.clone();
            }
            let length = lists[0].0.len().min(lists[1].0.len());
            let [left, right] = lists.each_mut().map(|(range, _)| {
                range.start += length;
                range.start - length..range.start
            });
            if left != right && self.tokens[left] != self.tokens[right] {
                return false;
            }
        }
    }
}

impl ClassText {
    pub fn new(all: &Arc<Text>, view: TargetSet) -> Self {
        Self {
            all: Arc::clone(all),
            view,
            copy: OnceLock::new(),
        }
    }

    pub fn tokens(&self) -> &[Token] {
        let Text { tokens, segments } = &*self.all;
        let copy = self.copy.get_or_init(|| {
            let count = self.all.count(self.view);
            (count < tokens.len()).then(|| {
                let mut copy = Vec::with_capacity(count);
                seen_by(segments, self.view).for_each(|it| copy.extend(&tokens[it.clone()]));
                copy
            })
        });
        copy.as_ref().unwrap_or(tokens)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Token> {
        let Text { tokens, segments } = &*self.all;
        seen_by(segments, self.view).flat_map(|range| &tokens[range.clone()])
    }

    /// What turns these tokens into those of another class of the same unit, in order.
    pub fn edits_to(&self, other: &ClassText) -> Vec<Edit> {
        let [old, new] = [self, other].map(|it| TargetSet::from_iter(it.view.first()));
        let (mut edits, mut at) = (Vec::<Edit>::new(), 0);
        for (targets, range) in &self.all.segments {
            let (start, is_old) = (at, targets.intersects(old));
            at += if is_old { range.len() } else { 0 };
            if is_old == targets.intersects(new) {
                continue;
            }
            let mut edit = edits.pop_if(|last| last.old.end == start).unwrap_or(Edit {
                old: start..start,
                new: Vec::new(),
            });
            edit.old.end = at;
            if !is_old {
                edit.new.extend(&self.all.tokens[range.clone()]);
            }
            edits.push(edit);
        }
        let tokens = self.tokens();
        edits.retain(|edit| tokens[edit.old.clone()] != edit.new);
        edits
    }
}

impl PartialEq for ClassText {
    fn eq(&self, other: &Self) -> bool {
        self.tokens() == other.tokens()
    }
}
