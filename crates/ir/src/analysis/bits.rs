//! What is known about the bits and the range of integers.

use super::Cfg;
use crate::{BinaryOp, Block, CastOp, Exit, Function, Op, Type, UnaryOp, Value, Wrap};

/// Bounds on an integer, read as unsigned.
#[derive(Clone, Copy)]
struct Known {
    /// The bits that may be set.
    ones: u64,
    max: u64,
}

impl Known {
    const ANYTHING: Self = Self {
        ones: u64::MAX,
        max: u64::MAX,
    };

    fn new(ones: u64, max: u64) -> Self {
        let below_max = u64::MAX.checked_shr(max.leading_zeros()).unwrap_or(0);
        Self {
            ones: ones & below_max,
            max: max.min(ones),
        }
    }

    fn at_most(max: u64) -> Self {
        Self::new(u64::MAX, max)
    }

    fn either(self, other: Self) -> Self {
        Self {
            ones: self.ones | other.ones,
            max: self.max.max(other.max),
        }
    }
}

/// A table that is filled in the order of definition, so that each step costs constant time.
#[derive(Default)]
pub(crate) struct KnownBits(Vec<Known>);

impl KnownBits {
    pub fn of_function(func: &Function) -> Self {
        let mut bits = Self::default();
        let cfg = Cfg::new(func);
        for block in func.block_ids() {
            bits.learn_params(func, &cfg, block, cfg.preds(block));
            func[block]
                .insts
                .iter()
                .for_each(|&inst| bits.learn(func, inst));
        }
        bits
    }

    fn get(&self, func: &Function, value: Value) -> Known {
        if let Some(bits) = func.as_const(value) {
            return Known {
                ones: bits,
                max: bits,
            };
        }
        let known = self.0.get(value.index()).unwrap_or(&Known::ANYTHING);
        let mask = func.ty(value).mask();
        Known {
            ones: known.ones & mask,
            max: known.max.min(mask),
        }
    }

    fn set(&mut self, func: &Function, value: Value, known: Known) {
        if self.0.len() <= value.index() {
            self.0.resize(func.values.len() + 64, Known::ANYTHING);
        }
        self.0[value.index()] = known;
    }

    pub fn possible_ones(&self, func: &Function, value: Value) -> u64 {
        self.get(func, value).ones
    }

    pub fn max(&self, func: &Function, value: Value) -> u64 {
        self.get(func, value).max
    }

    pub fn is_non_negative(&self, func: &Function, value: Value) -> bool {
        self.max(func, value) < func.ty(value).sign_bit()
    }

    /// Joins the arguments.
    pub fn learn_params(&mut self, func: &Function, cfg: &Cfg, block: Block, preds: &[Block]) {
        for (index, &param) in func[block].params.iter().enumerate() {
            let (mut known, mut counts) = (None, false);
            for &pred in preds {
                for edge in func[pred]
                    .exit
                    .edges()
                    .iter()
                    .filter(|edge| edge.to == block)
                {
                    let arg = func.resolve(edge.args[index]);
                    let counted = self.counted(func, cfg, (block, pred), param, arg);
                    counts |= counted.is_some();
                    let new = counted.unwrap_or_else(|| self.get(func, arg));
                    known = Some(known.map_or(new, |old| new.either(old)));
                }
            }
            let holds = |known: &Known| !counts || known.max < func.ty(param).sign_bit();
            self.set(func, param, known.filter(holds).unwrap_or(Known::ANYTHING));
        }
    }

    /// What `next` adds to the knowledge of a parameter that it counts up, if that is never negative.
    fn counted(
        &self,
        func: &Function,
        cfg: &Cfg,
        (head, latch): (Block, Block),
        param: Value,
        next: Value,
    ) -> Option<Known> {
        let (counter, step) = func.as_binary(next, BinaryOp::Add)?;
        (counter == param && self.is_non_negative(func, step)).then_some(())?;
        let (step, signed_max) = (self.get(func, step), func.ty(param).mask() >> 1);
        let tested = || {
            let Exit::Branch(test, [stay, _]) = &func[head].exit else {
                return None;
            };
            let Op::Compare(condition) = func[*test].op else {
                return None;
            };
            let is_guard = condition.less && !condition.greater && func[*test].args[0] == param;
            (is_guard && cfg.preds(stay.to) == [head] && cfg.dominates(stay.to, latch))
                .then_some(())?;
            let bound = func.as_const(func[*test].args[1])?;
            let last = bound.checked_sub(u64::from(!condition.equal))?;
            last.checked_add(step.max).filter(|&max| max <= signed_max)
        };
        let is_exact = matches!(func[next].op, Op::Binary(_, Wrap::NoSignedWrap));
        let max = tested().or(is_exact.then_some(signed_max))?;
        // The bits below the step's lowest stay as they are.
        let ones = u64::MAX
            .checked_shl(step.ones.trailing_zeros())
            .unwrap_or(0);
        let below_max = u64::MAX.checked_shr(max.leading_zeros()).unwrap_or(0);
        Some(Known {
            ones: ones & below_max,
            max,
        })
    }

    pub fn learn(&mut self, func: &Function, inst: Value) {
        let ty = func.ty(inst);
        if !ty.is_int() {
            return;
        }
        let args = &func[inst].args;
        let arg = |index: usize| self.get(func, args[index]);
        let known = match func[inst].op {
            Op::Binary(op, wrap) => binary(op, wrap, ty, arg(0), arg(1), func.as_const(args[1])),
            Op::Unary(UnaryOp::PopCount | UnaryOp::LeadingZeros) => {
                Known::at_most(ty.bits().into())
            }
            Op::Cast(CastOp::ZeroExtend) => arg(0),
            Op::Cast(CastOp::SignExtend) if self.is_non_negative(func, args[0]) => arg(0),
            Op::Select => arg(1).either(arg(2)),
            Op::Extract(bit) => Known::new(arg(0).ones >> bit & ty.mask(), arg(0).max >> bit),
            Op::Concat => Known::new(arg(0).ones | arg(1).ones << (ty.bits() / 2), u64::MAX),
            Op::Builtin(row) => match row.range() {
                Some(range) => Known::at_most((*range.end()).into()),
                None => return,
            },
            _ => return,
        };
        self.set(func, inst, known);
    }
}

fn binary(op: BinaryOp, wrap: Wrap, ty: Type, a: Known, b: Known, constant: Option<u64>) -> Known {
    let signed_max = ty.mask() >> 1;
    let non_negative = a.max <= signed_max && b.max <= signed_max;
    // The bound of a result that grows with its operands.
    let bounded = |low_zeros: u32, max: Option<u64>| {
        let limit = if non_negative && wrap == Wrap::NoSignedWrap {
            signed_max
        } else {
            ty.mask()
        };
        let ones = u64::MAX.checked_shl(low_zeros).unwrap_or(0);
        Known::new(ones, max.map_or(limit, |max| max.min(limit)))
    };
    let (zeros_a, zeros_b) = (a.ones.trailing_zeros(), b.ones.trailing_zeros());
    let shift = constant.filter(|&amount| amount < u64::from(ty.bits()));
    match op {
        BinaryOp::Add if a.ones & b.ones == 0 => Known::new(a.ones | b.ones, a.max + b.max),
        BinaryOp::Add => bounded(zeros_a.min(zeros_b), a.max.checked_add(b.max)),
        BinaryOp::Mul => bounded(zeros_a + zeros_b, a.max.checked_mul(b.max)),
        BinaryOp::And => Known::new(a.ones & b.ones, a.max.min(b.max)),
        BinaryOp::Or | BinaryOp::Xor => Known::new(a.ones | b.ones, a.max.saturating_add(b.max)),
        BinaryOp::Shl => match shift {
            Some(by) => Known::new(a.ones << by, bounded(0, a.max.checked_mul(1 << by)).max),
            None => Known::ANYTHING,
        },
        BinaryOp::LShr => match shift {
            Some(by) => Known::new(a.ones >> by, a.max >> by),
            None => Known::at_most(a.max),
        },
        BinaryOp::UDiv => Known::at_most(a.max / constant.unwrap_or(1).max(1)),
        BinaryOp::URem => Known::at_most(a.max.min(b.max.wrapping_sub(1))),
        BinaryOp::UMin => Known::at_most(a.max.min(b.max)),
        BinaryOp::SMax if !non_negative && a.max.min(b.max) <= signed_max => {
            Known::at_most(signed_max)
        }
        BinaryOp::UMax | BinaryOp::SMin | BinaryOp::SMax => a.either(b),
        _ => Known::ANYTHING,
    }
}
