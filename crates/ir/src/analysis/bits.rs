//! What is known about the bits and the range of integers.

use crate::{BinaryOp, CastOp, Function, Op, Type, UnaryOp, Value, Wrap};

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
        let cfg = super::Cfg::new(func);
        for block in func.block_ids() {
            bits.learn_params(func, block, cfg.preds(block));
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

    /// Joins the arguments. One that counts the parameter up without overflow keeps its sign.
    pub fn learn_params(&mut self, func: &Function, block: crate::Block, preds: &[crate::Block]) {
        for (index, &param) in func[block].params.iter().enumerate() {
            let edges = preds.iter().flat_map(|&pred| func[pred].exit.edges());
            let incoming = edges.filter(|edge| edge.to == block).map(|edge| {
                let arg = func.resolve(edge.args[index]);
                let counts_up = func[arg].op == Op::Binary(BinaryOp::Add, Wrap::NoSignedWrap)
                    && func[arg].args[0] == param
                    && self.is_non_negative(func, func[arg].args[1]);
                if counts_up {
                    Known::at_most(func.ty(arg).mask() >> 1)
                } else {
                    self.get(func, arg)
                }
            });
            let known = incoming.reduce(Known::either).unwrap_or(Known::ANYTHING);
            self.set(func, param, known);
        }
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
