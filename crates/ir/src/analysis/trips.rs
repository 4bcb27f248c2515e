//! Trip counts. They come from running a loop's exit tests on constants, which also covers counters
//! that shift, and pointers that walk an array.

use rustc_hash::FxHashMap;

use super::{Cfg, Loop};
use crate::{BinaryOp, Block, Exit, Function, Op, Value, Wrap, constant};

const MAX_TEST_DEPTH: usize = 12;

/// A value during one iteration: a constant, or a constant away from a value that is fixed.
#[derive(Clone, Copy, PartialEq)]
struct Symbolic {
    base: Option<Value>,
    bits: u64,
    /// The sum is known not to overflow.
    exact: bool,
}

struct Iteration<'a> {
    func: &'a Function,
    known: FxHashMap<Value, Option<Symbolic>>,
}

impl Iteration<'_> {
    /// `None` for whatever depends on something that is unknown and may vary.
    fn evaluate(&mut self, value: Value, depth: usize) -> Option<Symbolic> {
        if let Some(bits) = self.func.as_const(value) {
            return Some(Symbolic {
                base: None,
                bits,
                exact: true,
            });
        }
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        let result = (depth < MAX_TEST_DEPTH)
            .then(|| self.compute(value, depth))
            .flatten();
        self.known.insert(value, result);
        result
    }

    fn compute(&mut self, value: Value, depth: usize) -> Option<Symbolic> {
        let inst = &self.func[value];
        if !matches!(inst.op, Op::Binary(..)) && !inst.op.is_speculable() {
            return None;
        }
        let args = inst.args.iter().map(|&arg| self.evaluate(arg, depth + 1));
        let args: smallvec::SmallVec<[Option<Symbolic>; 3]> = args.collect();
        let number = |bits| {
            Some(Symbolic {
                base: None,
                bits,
                exact: true,
            })
        };
        let from = self.func.ty(inst.args[0]);
        match (inst.op, &args[..]) {
            (Op::Binary(BinaryOp::And, _), _) if args.contains(&number(0)) => number(0),
            (Op::Binary(BinaryOp::Or, _), _) if args.contains(&number(from.mask())) => {
                number(from.mask())
            }
            (Op::PtrAdd | Op::Binary(BinaryOp::Add, _), &[Some(a), Some(b)])
                if a.base.is_some() && b.base.is_none() =>
            {
                let sum = from.signed(a.bits).checked_add(from.signed(b.bits))?;
                let exact = a.exact && !matches!(inst.op, Op::Binary(_, Wrap::Wraps));
                let fits = from.signed(sum as u64) == sum;
                fits.then_some(Symbolic {
                    bits: sum as u64 & from.mask(),
                    exact,
                    ..a
                })
            }
            (Op::Compare(condition), &[Some(a), Some(b)])
                if a.base.is_some() && a.base == b.base =>
            {
                let ordered = a.exact && b.exact && (condition.signed || from.space().is_some());
                let outcome = from.signed(a.bits).cmp(&from.signed(b.bits));
                (ordered || condition.is_equality()).then_some(())?;
                number(condition.accepts(Some(outcome)).into())
            }
            // Floats are left out: whether they are fused or flushed is decided later.
            _ if from.is_float() => None,
            _ => {
                let mut bits = [0; 3];
                for (bits, arg) in bits.iter_mut().zip(&args) {
                    *bits = arg.filter(|arg| arg.base.is_none())?.bits;
                }
                number(constant::evaluate(inst.op, inst.ty, from, bits)?)
            }
        }
    }
}

/// How often at most the loop's back edges are taken, if that is `limit` or less.
pub(crate) fn count_trips(func: &Function, cfg: &Cfg, body: &Loop, limit: usize) -> Option<usize> {
    let head = body.head();
    let edge_from = |block: Block| func[block].exit.edges().iter().find(|edge| edge.to == head);
    let entry = edge_from(body.entered_from(cfg)?)?;
    let latches: Vec<Block> = cfg
        .preds(head)
        .iter()
        .copied()
        .filter(|&pred| body.contains(pred))
        .collect();
    // Each test that every iteration passes, with the outcome that leaves the loop.
    let tests: Vec<(Value, u64)> = (body.blocks.iter())
        .filter(|&&block| latches.iter().all(|&latch| cfg.dominates(block, latch)))
        .filter_map(|&block| match &func[block].exit {
            Exit::Branch(condition, [yes, no]) if body.contains(yes.to) != body.contains(no.to) => {
                Some((*condition, u64::from(body.contains(no.to))))
            }
            _ => None,
        })
        .collect();
    let start = |arg: Value| match func[arg].op {
        Op::Const(bits) => Symbolic {
            base: None,
            bits,
            exact: true,
        },
        Op::PtrAdd | Op::Binary(BinaryOp::Add, Wrap::NoSignedWrap)
            if let Some(bits) = func.as_const(func[arg].args[1]) =>
        {
            Symbolic {
                base: Some(func[arg].args[0]),
                bits,
                exact: true,
            }
        }
        _ => Symbolic {
            base: Some(arg),
            bits: 0,
            exact: true,
        },
    };
    let mut state: Vec<Option<Symbolic>> = entry.args.iter().map(|&arg| Some(start(arg))).collect();
    // What the first values are measured from is defined outside the loop, and so is fixed.
    let bases = state
        .iter()
        .filter_map(|first| first.and_then(|first| first.base));
    let fixed: Vec<_> = bases
        .map(|base| {
            (
                base,
                Some(Symbolic {
                    base: Some(base),
                    bits: 0,
                    exact: true,
                }),
            )
        })
        .collect();
    let mut iteration = Iteration {
        func,
        known: FxHashMap::default(),
    };
    for trips in 0..=limit {
        iteration.known.clear();
        iteration.known.extend(fixed.iter().copied());
        iteration
            .known
            .extend(func[head].params.iter().copied().zip(state.iter().copied()));
        let mut undecided = true;
        for &(condition, leaves) in &tests {
            match iteration.evaluate(condition, 0) {
                Some(outcome) if outcome.base.is_some() => {}
                Some(outcome) if outcome.bits == leaves => return Some(trips),
                Some(_) => undecided = false,
                None => undecided &= !has_decided_operand(&mut iteration, condition),
            }
        }
        if undecided {
            return None;
        }
        for (index, next) in state
            .iter_mut()
            .enumerate()
            .filter(|(_, next)| next.is_some())
        {
            let edges = latches.iter().flat_map(|&latch| func[latch].exit.edges());
            let mut values = (edges.filter(|edge| edge.to == head))
                .map(|edge| iteration.evaluate(edge.args[index], 0));
            let first = values.next().flatten();
            *next = first.filter(|_| values.all(|value| value == first));
        }
    }
    None
}

/// Whether a test such as `i < 4 && found[i]` may yet be decided by one of its sides.
fn has_decided_operand(iteration: &mut Iteration, condition: Value) -> bool {
    let inst = &iteration.func[condition];
    matches!(inst.op, Op::Binary(BinaryOp::And | BinaryOp::Or, _))
        && inst
            .args
            .iter()
            .any(|&arg| iteration.evaluate(arg, 0).is_some())
}
