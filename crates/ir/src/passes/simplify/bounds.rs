//! Comparisons that the branches above them have decided.

use std::cmp::Ordering;

use super::Simplifier;
use crate::passes::Purpose;
use crate::{Block, Condition, Op, Value};

/// How many of a value's latest relations are looked at.
const MAX_RELATIONS: usize = 8;

/// A value compares so with `other` wherever `below` dominates.
#[derive(Clone, Copy)]
pub(super) struct Relation {
    holds: Condition,
    other: Value,
    below: Block,
}

impl Simplifier<'_> {
    pub(super) fn note_relation(&mut self, test: Value, outcome: bool) {
        let (Op::Compare(condition), &[a, b]) = (self.func[test].op, &self.func[test].args[..])
        else {
            return;
        };
        if self.func.ty(a).is_float() {
            return;
        }
        let holds = if outcome {
            condition
        } else {
            condition.negated(false)
        };
        for (value, holds, other) in [(a, holds, b), (b, holds.swapped(), a)] {
            if !self.func[value].op.is_constant() {
                let below = self.block;
                let relations = self.relations.entry(value).or_default();
                relations.push(Relation {
                    holds,
                    other,
                    below,
                });
            }
        }
    }

    pub(super) fn implied_outcome(&self, condition: Condition, a: Value, b: Value) -> Option<bool> {
        // Other compilers rewrite tests of arithmetic one by one, and lose what ties them together.
        if self.cx.purpose != Purpose::Printing && matches!(self.func[a].op, Op::Binary(..)) {
            return None;
        }
        let latest = self.relations.get(&a)?.iter().rev().take(MAX_RELATIONS);
        let ty = self.func.ty(a);
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        // Equality can be settled in either order of the integers.
        [true, false].into_iter().find_map(|signed| {
            let is_in_order = |test: Condition| test.is_equality() || test.signed == signed;
            is_in_order(condition).then_some(())?;
            let rank = |value| {
                let flip = if signed { ty.sign_bit() } else { 0 };
                Some(i128::from(self.func.as_const(value)? ^ flip))
            };
            let (mut least, mut most, mut possible) = (0, i128::from(ty.mask()), [true; 3]);
            for &Relation {
                holds,
                other,
                below,
            } in latest.clone()
            {
                if !is_in_order(holds) || !self.cfg.dominates(below, self.block) {
                    continue;
                }
                if other == b {
                    for (possible, order) in possible.iter_mut().zip(orders) {
                        *possible &= holds.accepts(Some(order));
                    }
                }
                if let Some(bound) = rank(other) {
                    if !holds.less {
                        least = least.max(bound + i128::from(!holds.equal));
                    }
                    if !holds.greater {
                        most = most.min(bound - i128::from(!holds.equal));
                    }
                }
            }
            if let Some(bound) = rank(b) {
                possible[0] &= least < bound;
                possible[1] &= (least..=most).contains(&bound);
                possible[2] &= most > bound;
            }
            let orders = orders.into_iter().zip(possible).filter(|order| order.1);
            let mut outcomes = orders.map(|(order, _)| condition.accepts(Some(order)));
            let first = outcomes.next()?;
            outcomes.all(|outcome| outcome == first).then_some(first)
        })
    }
}
