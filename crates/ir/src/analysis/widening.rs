//! When the extension of an index may be moved to the operands that it is computed from.

use super::KnownBits;
use crate::{BinaryOp, CastOp, Function, Op, Type, Value, Wrap};

/// How an index reaches the width of an address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Widening {
    None,
    Signed,
    Unsigned,
}

impl Widening {
    /// The operation, if widening its result is the same as widening its operands.
    pub fn distributes_over(
        self,
        bits: &KnownBits,
        func: &Function,
        value: Value,
    ) -> Option<BinaryOp> {
        let Op::Binary(op, wrap) = func[value].op else {
            return None;
        };
        let (left, right) = (func[value].args[0], func[value].args[1]);
        let [a, b] = [left, right].map(|arg| u128::from(bits.max(func, arg)));
        let largest = match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => u128::MAX,
            BinaryOp::Mul => a * b,
            BinaryOp::Shl if func.as_const(right).is_some_and(|by| by < 31) => a << b,
            BinaryOp::Or => {
                let overlap = bits.possible_ones(func, left) & bits.possible_ones(func, right);
                return (overlap == 0).then_some(BinaryOp::Add);
            }
            _ => return None,
        };
        let mask = u128::from(func.ty(value).mask());
        let is_exact = match self {
            Widening::None => true,
            Widening::Signed => wrap == Wrap::NoSignedWrap || largest <= mask >> 1,
            Widening::Unsigned => largest <= mask,
        };
        is_exact.then_some(op)
    }

    /// How an extension within this one widens. A value that cannot be negative may count as either kind.
    pub fn of_extension(
        self,
        bits: &KnownBits,
        func: &Function,
        value: Value,
    ) -> Option<(Value, Widening)> {
        let Op::Cast(op @ (CastOp::SignExtend | CastOp::ZeroExtend)) = func[value].op else {
            return None;
        };
        let narrow = func[value].args[0];
        let is_signed = op == CastOp::SignExtend
            || bits.is_non_negative(func, narrow)
                && matches!(
                    func[narrow].op,
                    Op::Binary(_, Wrap::NoSignedWrap) | Op::Param
                );
        let widening = if is_signed {
            Widening::Signed
        } else {
            Widening::Unsigned
        };
        (self == Widening::None && func.ty(narrow) == Type::I32).then_some((narrow, widening))
    }
}
