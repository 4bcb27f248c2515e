//! Integers of 128 bits, as pairs of 64-bit halves.

use warplens_ir::{BinaryOp, CastOp, Condition, Type, UnaryOp, Value};

use super::Lowerer;
use crate::abi::Scalar;

/// The low half, then the high one.
type Wide = [Value; 2];

const DOUBLE: Scalar = Scalar::Float(Type::F64);
const TWO_TO_THE_64: f64 = (1u128 << 64) as f64;

impl Lowerer<'_, '_> {
    /// `right` has both halves, or is the count of a shift.
    pub(super) fn wide_binary(
        &mut self,
        op: BinaryOp,
        signed: bool,
        a: Wide,
        right: &[Value],
    ) -> Wide {
        if op.is_shift() {
            let count = self.b.resize(right[0], Type::I32, false);
            return self.wide_shift(op, a, count);
        }
        let b = [right[0], right[1]];
        match op {
            BinaryOp::Add | BinaryOp::Sub => self.wide_add(op, a, b),
            BinaryOp::Mul => {
                let mut high = self.b.binary(BinaryOp::UMulHigh, a[0], b[0]);
                for (x, y) in [(a[0], b[1]), (a[1], b[0])] {
                    let cross = self.b.binary(BinaryOp::Mul, x, y);
                    high = self.b.binary(BinaryOp::Add, high, cross);
                }
                [self.b.binary(BinaryOp::Mul, a[0], b[0]), high]
            }
            _ if op.is_division() => {
                self.wide_divide(matches!(op, BinaryOp::SRem | BinaryOp::URem), signed, a, b)
            }
            _ => [0, 1].map(|half| self.b.binary(op, a[half], b[half])),
        }
    }

    fn wide_add(&mut self, op: BinaryOp, a: Wide, b: Wide) -> Wide {
        let [low, high] = [0, 1].map(|half| self.b.binary(op, a[half], b[half]));
        let carries = self.b.compare(
            Condition::LT,
            if op == BinaryOp::Add { low } else { a[0] },
            b[0],
        );
        let carry = self.b.resize(carries, Type::I64, false);
        [low, self.b.binary(op, high, carry)]
    }

    pub(super) fn wide_negate(&mut self, a: Wide) -> Wide {
        let zero = self.b.constant(Type::I64, 0);
        self.wide_add(BinaryOp::Sub, [zero; 2], a)
    }

    pub(super) fn wide_select(&mut self, condition: Value, a: Wide, b: Wide) -> Wide {
        [0, 1].map(|half| self.b.select(condition, a[half], b[half]))
    }

    fn negated_if(&mut self, condition: Value, a: Wide) -> Wide {
        let negated = self.wide_negate(a);
        self.wide_select(condition, negated, a)
    }

    /// Whether the number is negative, and its magnitude.
    fn sign_and_magnitude(&mut self, a: Wide, signed: bool) -> (Value, Wide) {
        let is_negative = self
            .b
            .compare_const(Condition::LT.with_sign(signed), a[1], 0);
        (is_negative, self.negated_if(is_negative, a))
    }

    fn wide_shift(&mut self, op: BinaryOp, a: Wide, count: Value) -> Wide {
        // Bits move from the `near` half into the `far` one.
        let (near, far, along, against) = match op {
            BinaryOp::Shl => (0, 1, BinaryOp::Shl, BinaryOp::LShr),
            _ => (1, 0, BinaryOp::LShr, BinaryOp::Shl),
        };
        let beyond = self.b.binary_const(BinaryOp::Sub, count, 64);
        let short_of = self.b.negate(beyond);
        let (kept, crossing) = (
            self.b.binary(along, a[far], count),
            self.b.binary(against, a[near], short_of),
        );
        let (joined, crossed) = (
            self.b.binary(BinaryOp::Or, kept, crossing),
            self.b.binary(op, a[near], beyond),
        );
        let is_short = self.b.compare_const(Condition::LT, count, 64);
        let mut result = a;
        result[far] = self.b.select(is_short, joined, crossed);
        result[near] = self.b.binary(op, a[near], count);
        result
    }

    pub(super) fn wide_compare(&mut self, condition: Condition, a: Wide, b: Wide) -> Value {
        let by_low = self.b.compare(condition.with_sign(false), a[0], b[0]);
        let by_high = self.b.compare(condition, a[1], b[1]);
        let is_tied = self.b.compare(Condition::EQ, a[1], b[1]);
        self.b.select(is_tied, by_low, by_high)
    }

    /// Long division, a bit at a time. The quotient enters the dividend's place as that leaves it.
    fn wide_divide(&mut self, wants_remainder: bool, signed: bool, a: Wide, b: Wide) -> Wide {
        let (a_negative, dividend) = self.sign_and_magnitude(a, signed);
        let (b_negative, divisor) = self.sign_and_magnitude(b, signed);
        let [head, after] = self.new_blocks();
        let (zero, one, steps) = (
            self.b.constant(Type::I64, 0),
            self.b.constant(Type::I32, 1),
            self.b.constant(Type::I32, 128),
        );
        self.jump(head, &[dividend[0], dividend[1], zero, zero, steps]);
        self.b.block = head;
        let [quotient, remainder] =
            [(); 2].map(|()| [(); 2].map(|()| self.b.func.add_param(head, Type::I64)));
        let steps = self.b.func.add_param(head, Type::I32);
        let next_bit = self.b.binary_const(BinaryOp::LShr, quotient[1], 63);
        let [mut quotient, mut remainder] =
            [quotient, remainder].map(|value| self.wide_shift(BinaryOp::Shl, value, one));
        remainder[0] = self.b.binary(BinaryOp::Or, remainder[0], next_bit);
        let fits = self.wide_compare(Condition::GE, remainder, divisor);
        let reduced = self.wide_add(BinaryOp::Sub, remainder, divisor);
        let remainder = self.wide_select(fits, reduced, remainder);
        let digit = self.b.resize(fits, Type::I64, false);
        quotient[0] = self.b.binary(BinaryOp::Or, quotient[0], digit);
        let steps = self.b.binary(BinaryOp::Sub, steps, one);
        let more = self.b.compare_const(Condition::NE, steps, 0);
        self.branch(more, head, after);
        self.b.func[head].exit.edges_mut()[0].args.extend([
            quotient[0],
            quotient[1],
            remainder[0],
            remainder[1],
            steps,
        ]);
        self.b.block = after;
        if wants_remainder {
            return self.negated_if(a_negative, remainder);
        }
        let signs_differ = self.b.binary(BinaryOp::Xor, a_negative, b_negative);
        self.negated_if(signs_differ, quotient)
    }

    pub(super) fn wide_to_scalar(&mut self, a: Wide, signed: bool, to: Scalar) -> Value {
        const WORD: Scalar = Scalar::Int {
            ty: Type::I64,
            signed: false,
        };
        let Scalar::Float(ty) = to else {
            let word = if to == Scalar::Bool {
                self.b.binary(BinaryOp::Or, a[0], a[1])
            } else {
                a[0]
            };
            return self.convert_lane(word, WORD, to);
        };
        // The top 64 bits, with the last set if any below them is, round as the whole number does.
        let (is_negative, magnitude) = self.sign_and_magnitude(a, signed);
        let zeros = self.b.unary(UnaryOp::LeadingZeros, magnitude[1]);
        let zeros = self.b.resize(zeros, Type::I32, false);
        let [rest, top] = self.wide_shift(BinaryOp::Shl, magnitude, zeros);
        let inexact = self.b.compare_const(Condition::NE, rest, 0);
        let sticky = self.b.resize(inexact, Type::I64, false);
        let top = self.b.binary(BinaryOp::Or, top, sticky);
        let rounded = self.convert_lane(top, WORD, to);
        let rounded = self.convert_lane(rounded, to, DOUBLE);
        let (top_exponent, zeros) = (
            self.b.constant(Type::I64, 1023 + 64),
            self.b.resize(zeros, Type::I64, false),
        );
        let exponent = self.b.binary(BinaryOp::Sub, top_exponent, zeros);
        let scale = self.b.binary_const(BinaryOp::Shl, exponent, 52);
        let scale = self.b.reinterpret(scale, Type::F64);
        let positive = self.b.binary(BinaryOp::FMul, rounded, scale);
        let negative = self.b.negate(positive);
        let double = self.b.select(is_negative, negative, positive);
        self.convert_lane(double, DOUBLE, Scalar::Float(ty))
    }

    pub(super) fn scalar_to_wide(&mut self, value: Value, from: Scalar) -> Wide {
        let Scalar::Float(_) = from else {
            let low = self.convert_lane(
                value,
                from,
                Scalar::Int {
                    ty: Type::I64,
                    signed: from.is_signed(),
                },
            );
            let high = if from.is_signed() {
                self.b.binary_const(BinaryOp::AShr, low, 63)
            } else {
                self.b.constant(Type::I64, 0)
            };
            return [low, high];
        };
        let double = self.convert_lane(value, from, DOUBLE);
        let (magnitude, unit) = (
            self.b.unary(UnaryOp::FAbs, double),
            self.b.float(Type::F64, TWO_TO_THE_64),
        );
        let high = self.b.binary(BinaryOp::FDiv, magnitude, unit);
        let high = self.b.unary(UnaryOp::Trunc, high);
        let taken = self.b.binary(BinaryOp::FMul, high, unit);
        let low = self.b.binary(BinaryOp::FSub, magnitude, taken);
        let halves = [low, high].map(|half| self.b.cast(CastOp::FloatToUnsigned, half, Type::I64));
        let is_negative = self.b.compare_const(Condition::LT, double, 0);
        self.negated_if(is_negative, halves)
    }
}
