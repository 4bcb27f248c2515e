//! The tokens of a unit: one list for all targets, and each class's view of it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::unit::{For, seen_by};
use crate::{Edit, Moves, TargetSet, Token, edit};

#[derive(Default, Clone, Debug)]
pub(crate) struct Text {
    /// The target that is analysed first. Its tokens lie in one piece, so it needs no copy.
    leader: TargetSet,
    /// What the leader sees, and then the output of the current step.
    pub tokens: Vec<Token>,
    others: Vec<Token>,
    /// In order. Each is a range of `tokens` if the leader sees it, or else of `others`.
    segments: Vec<For<Range<usize>>>,
}

/// What one class sees. It is copied out only if somebody asks for it in one piece.
#[derive(Clone, Debug)]
pub(crate) struct ClassText {
    all: Arc<Text>,
    view: TargetSet,
    /// How many of its tokens count.
    most: usize,
    copy: OnceLock<Arc<Vec<Token>>>,
}

impl Text {
    pub fn new(targets: TargetSet, capacity: usize) -> Self {
        Self {
            leader: targets.last().into_iter().collect(),
            tokens: Vec::with_capacity(capacity),
            ..Self::default()
        }
    }

    /// With those that several targets see counted once.
    pub fn total(&self) -> usize {
        self.tokens.len() + self.others.len()
    }

    /// Gives `tokens` from `start` on to `targets`.
    pub fn close_segment(&mut self, start: usize, targets: TargetSet) {
        let mut added = start..self.tokens.len();
        if added.is_empty() {
            return;
        }
        if !targets.intersects(self.leader) {
            added = self.others.len()..self.others.len() + added.len();
            self.others.extend(self.tokens.drain(start..));
        }
        match self.segments.last_mut() {
            Some((last, range)) if *last == targets => range.end = added.end,
            _ => self.segments.push((targets, added)),
        }
    }

    pub fn runs(&self) -> impl DoubleEndedIterator<Item = For<&[Token]>> {
        self.segments.iter().map(|(targets, range)| {
            let is_leading = targets.intersects(self.leader);
            let list = if is_leading {
                &self.tokens
            } else {
                &self.others
            };
            (*targets, &list[range.clone()])
        })
    }

    /// What was added between two recent values of [`Self::total`].
    pub fn runs_within(&self, wanted: Range<usize>) -> Vec<For<&[Token]>> {
        let (mut runs, mut end) = (Vec::new(), self.total());
        for (targets, run) in self.runs().rev() {
            if end <= wanted.start {
                break;
            }
            let start = end - run.len();
            if start < wanted.end {
                let part = wanted.start.max(start) - start..wanted.end.min(end) - start;
                runs.push((targets, &run[part]));
            }
            end = start;
        }
        runs.reverse();
        runs
    }

    fn runs_of(&self, class: TargetSet) -> impl Iterator<Item = &[Token]> {
        let first = TargetSet::from_iter(class.first());
        let seen = self.runs().filter(move |run| run.0.intersects(first));
        seen.map(|run| run.1)
    }

    fn count(&self, class: TargetSet) -> usize {
        seen_by(&self.segments, class).map(Range::len).sum()
    }

    /// Compares two classes, stepping over the ranges that they share.
    pub fn are_equal(&self, a: TargetSet, b: TargetSet) -> bool {
        if self.count(a) != self.count(b) {
            return false;
        }
        let mut lists = [a, b].map(|class| (&[][..], self.runs_of(class)));
        loop {
            for (run, later) in lists.iter_mut().filter(|list| list.0.is_empty()) {
                let Some(next) = later.next() else {
                    return true;
                };
                *run = next;
            }
            let length = lists[0].0.len().min(lists[1].0.len());
            let [left, right] = lists.each_mut().map(|(run, _)| run.split_off(..length));
            if left.map(<[_]>::as_ptr) != right.map(<[_]>::as_ptr) && left != right {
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
            most: usize::MAX,
            copy: OnceLock::new(),
        }
    }

    pub fn truncated(&self, length: usize) -> Self {
        Self {
            most: length,
            ..self.clone()
        }
    }

    pub fn tokens(&self) -> &[Token] {
        let copy = || Vec::from_iter(self.all.runs_of(self.view)).concat().into();
        let all = match self.view.intersects(self.all.leader) {
            true => &self.all.tokens,
            false => &**self.copy.get_or_init(copy),
        };
        &all[..all.len().min(self.most)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Token> {
        self.all.runs_of(self.view).flatten().take(self.most)
    }

    /// What turns these tokens into another's, in order.
    pub fn edits_to(&self, other: &ClassText, moves: &Moves) -> Option<Vec<Edit>> {
        if !Arc::ptr_eq(&self.all, &other.all) || self.most != other.most {
            return edit::between(self.tokens(), other.tokens(), moves);
        }
        let [old, new] = [self, other].map(|it| TargetSet::from_iter(it.view.first()));
        let (mut edits, mut at) = (Vec::<Edit>::new(), 0);
        for (targets, run) in self.all.runs() {
            let (start, is_old) = (at, targets.intersects(old));
            at += if is_old { run.len() } else { 0 };
            if is_old == targets.intersects(new) {
                continue;
            }
            let mut edit = edits.pop_if(|last| last.old.end == start).unwrap_or(Edit {
                old: start..start,
                new: Vec::new(),
            });
            edit.old.end = at;
            if !is_old {
                edit.new.extend(run);
            }
            edits.push(edit);
        }
        let tokens = self.tokens();
        edits.retain(|edit| tokens[edit.old.clone()] != edit.new);
        Some(edits)
    }
}

impl PartialEq for ClassText {
    fn eq(&self, other: &Self) -> bool {
        self.tokens() == other.tokens()
    }
}
