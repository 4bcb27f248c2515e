//! Where two lists of tokens differ.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{Moves, Span, Token};

/// Two lists have met again once this many tokens agree. Spans make most tokens unique.
const AGREEING: usize = 4;
const LONGEST_EDIT: usize = 1 << 16;

/// A place where one list has other tokens than another.
pub struct Edit {
    pub old: Range<usize>,
    pub new: Vec<Token>,
}

/// In order, with marked spans. Nothing if the lists part for long.
pub(crate) fn between(old: &[Token], mut new: &[Token], moves: &Moves) -> Option<Vec<Edit>> {
    let moved = |&token: &Token| match moves.is_edited(token.span.file) {
        true => Token {
            span: moves.today(token.span).unwrap_or(Span::NONE),
            ..token
        },
        false => token,
    };
    let marked = |&token: &Token| Token {
        span: moves.mark(token.span),
        ..token
    };
    let (mut edits, mut at) = (Vec::new(), 0);
    loop {
        let pairs = old[at..].iter().map(moved).zip(new);
        let same = pairs.take_while(|&(a, &b)| a == b).count();
        (at, new) = (at + same, &new[same..]);
        if at == old.len() && new.is_empty() {
            return Some(edits);
        }
        let (removed, added) = next_meeting(old[at..].iter().map(moved), new)?;
        edits.push(Edit {
            old: at..at + removed,
            new: new[..added].iter().map(marked).collect(),
        });
        (at, new) = (at + removed, &new[added..]);
    }
}

/// How many tokens each has before they agree again. The search widens, so it costs as much as the edit.
fn next_meeting(
    old: impl ExactSizeIterator<Item = Token> + Clone,
    new: &[Token],
) -> Option<(usize, usize)> {
    let mut reach = 32;
    while reach <= LONGEST_EDIT {
        let near = Vec::from_iter(old.clone().take(reach + AGREEING));
        let places = near.windows(AGREEING).enumerate().rev();
        let places = FxHashMap::from_iter(places.map(|(at, run)| (run, at)));
        let mut runs = new.windows(AGREEING).take(reach).enumerate();
        let meeting = runs.find_map(|(at, run)| Some((*places.get(run)?, at)));
        if meeting.is_some() || old.len().max(new.len()) <= reach {
            return meeting.or(Some((old.len(), new.len())));
        }
        reach *= 4;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FileId, tokenize};

    #[test]
    fn edits_turn_one_list_into_the_other() {
        let all = tokenize(&"a b ; ".repeat(400), FileId(0), 0);
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut some_runs = || {
                let runs = all.chunks(rng.usize(1..90)).filter(|_| rng.u8(..8) > 0);
                Vec::from_iter(runs.flatten().copied())
            };
            let (mut old, new) = (some_runs(), some_runs());
            let edits = between(&old, &new, &Moves::default()).unwrap();
            assert!(edits.iter().map(|it| it.new.len()).sum::<usize>() < all.len() / 2);
            for edit in edits.into_iter().rev() {
                old.splice(edit.old, edit.new);
            }
            assert_eq!(old, new);
        }
    }
}
