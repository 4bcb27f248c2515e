//! Rules for comparisons and selects.

use std::cmp::Ordering;

use super::Simplifier;
use crate::{BinaryOp, CastOp, Condition, Op, Type, UnaryOp, Value, Wrap};

impl Simplifier<'_> {
    pub(super) fn compare(&mut self, condition: Condition, a: Value, b: Value) -> Value {
        self.build(Op::Compare(condition), Type::Bool, &[a, b])
    }

    pub(super) fn fold_compare(
        &mut self,
        condition: Condition,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        let ty = self.func.ty(a);
        if self.func.as_const(a).is_some() && self.func.as_const(b).is_none() {
            return Some(self.compare(condition.swapped(), b, a));
        }
        if ty.is_float() {
            (ty == Type::F64 && !self.cx.module.float_mode.ftz).then_some(())?;
            let (a, b) = (
                self.exactly_as(a, Type::F32)?,
                self.exactly_as(b, Type::F32)?,
            );
            return Some(self.compare(condition, a, b));
        }
        let implied = || self.implied_outcome(condition, a, b);
        if let Some(outcome) = self.known_outcome(condition, a, b).or_else(implied) {
            return Some(self.constant(Type::Bool, outcome.into()));
        }
        if let Some(folded) = self.compare_extended(condition, a, b) {
            return Some(folded);
        }
        let constant = self.func.as_const(b)?;
        let (op, args) = (self.func[a].op, self.func[a].args.clone());
        match op {
            Op::Select
                if args[1..]
                    .iter()
                    .all(|&arm| self.func.as_const(arm).is_some()) =>
            {
                let [yes, no] = [args[1], args[2]].map(|arm| self.compare(condition, arm, b));
                Some(self.build(Op::Select, Type::Bool, &[args[0], yes, no]))
            }
            Op::Binary(BinaryOp::Sub | BinaryOp::Xor, _)
                if constant == 0 && condition.is_equality() =>
            {
                Some(self.compare(condition, args[0], args[1]))
            }
            // Whether a remainder by a power of two is zero does not depend on the sign.
            Op::Binary(BinaryOp::SRem, _) if constant == 0 && condition.is_equality() => {
                let divisor = self
                    .func
                    .as_const(args[1])
                    .filter(|divisor| divisor.is_power_of_two())?;
                let low = self.binary_const(BinaryOp::And, args[0], divisor - 1);
                Some(self.compare(condition, low, b))
            }
            _ => None,
        }
    }

    fn known_outcome(&self, condition: Condition, a: Value, b: Value) -> Option<bool> {
        let ty = self.func.ty(a);
        let split = |value: Value| match self.func[value].op {
            Op::PtrAdd => self.func.split_offset(value),
            Op::Binary(BinaryOp::Add, wrap)
                if condition.is_equality() || condition.signed && wrap == Wrap::NoSignedWrap =>
            {
                let args = &self.func[value].args;
                self.func
                    .as_signed(args[1])
                    .map_or((value, 0), |offset| (args[0], offset))
            }
            _ => (value, 0),
        };
        let ((a_base, a_offset), (b_base, b_offset)) = (split(a), split(b));
        if a_base == b_base && !self.is_undef(a_base) {
            return Some(condition.accepts(Some(a_offset.cmp(&b_offset))));
        }
        let constant = self.func.as_const(b)?;
        if ty.space().is_some() {
            let is_object = matches!(self.func[a_base].op, Op::Slot(_) | Op::Address(_));
            return (ty == Type::PTR && is_object && constant == 0).then_some(condition.greater);
        }
        // The operand lies in 0..=max; the outcome is known if all that can happen gives the same.
        let max = self.bits.max(self.func, a);
        if condition.signed && max >= ty.sign_bit() {
            return None;
        }
        let constant = if condition.signed {
            i128::from(ty.signed(constant))
        } else {
            constant.into()
        };
        let can_equal = (0..=max.into()).contains(&constant)
            && constant as u64 & !self.bits.possible_ones(self.func, a) == 0;
        let possible = [
            (Ordering::Less, constant > 0),
            (Ordering::Equal, can_equal),
            (Ordering::Greater, i128::from(max) > constant),
        ];
        let mut outcomes = possible
            .iter()
            .filter(|case| case.1)
            .map(|case| condition.accepts(Some(case.0)));
        let first = outcomes.next()?;
        outcomes.all(|outcome| outcome == first).then_some(first)
    }

    /// Compares what was extended, where that is a truth value or saves 64-bit work.
    fn compare_extended(&mut self, condition: Condition, a: Value, b: Value) -> Option<Value> {
        let Op::Cast(op @ (CastOp::ZeroExtend | CastOp::SignExtend)) = self.func[a].op else {
            return None;
        };
        let (narrow, wide) = (self.func[a].args[0], self.func.ty(a));
        let ty = self.func.ty(narrow);
        if ty == Type::Bool {
            self.func.as_const(b)?;
            let [yes, no] = [1, 0].map(|bit| {
                let bit = self.constant(Type::Bool, bit);
                let extended = self.cast(op, bit, wide);
                self.compare(condition, extended, b)
            });
            return Some(self.build(Op::Select, Type::Bool, &[narrow, yes, no]));
        }
        let other = match self.func.as_const(b) {
            _ if ty != Type::I32 => return None,
            Some(bits) => {
                let low = self.constant(ty, bits);
                (self.cast(op, low, wide) == b).then_some(low)?
            }
            None => self
                .operand(b, Op::Cast(op))
                .filter(|&other| self.func.ty(other) == ty)?,
        };
        let signed = condition.signed && op == CastOp::SignExtend;
        Some(self.compare(condition.with_sign(signed), narrow, other))
    }

    pub(super) fn fold_select(&mut self, condition: Value, a: Value, b: Value) -> Option<Value> {
        let ty = self.func.ty(a);
        if let Some(bit) = self.func.as_const(condition) {
            return Some(if bit != 0 { a } else { b });
        }
        if a == b || self.is_undef(b) {
            return Some(a);
        }
        if self.is_undef(a) {
            return Some(b);
        }
        if let Some((negated, _)) = self.func.as_binary_const(condition, BinaryOp::Xor) {
            return Some(self.build(Op::Select, ty, &[negated, b, a]));
        }
        let constants = (self.func.as_const(a), self.func.as_const(b));
        match constants {
            _ if ty == Type::Bool => Some(self.select_truth(condition, a, b)),
            _ if !ty.is_int() => None,
            (Some(1), Some(0)) => Some(self.cast(CastOp::ZeroExtend, condition, ty)),
            _ => self.select_extremum(condition, a, b),
        }
    }

    /// PTX cannot select between predicates, and logic serves as well.
    fn select_truth(&mut self, condition: Value, a: Value, b: Value) -> Value {
        if self.func.as_const(b) == Some(1) {
            let otherwise = self.not(condition);
            return self.binary(BinaryOp::Or, otherwise, a);
        }
        let if_true = self.binary(BinaryOp::And, condition, a);
        let if_false = match self.func.as_const(a) {
            Some(1) => b,
            _ if self.func.as_const(b).is_some() => b,
            _ => {
                let otherwise = self.not(condition);
                self.binary(BinaryOp::And, otherwise, b)
            }
        };
        self.binary(BinaryOp::Or, if_true, if_false)
    }

    /// Recognises minimum, maximum and absolute value.
    fn select_extremum(&mut self, condition: Value, a: Value, b: Value) -> Option<Value> {
        let Op::Compare(test) = self.func[condition].op else {
            return None;
        };
        let (x, y) = (self.func[condition].args[0], self.func[condition].args[1]);
        if test.is_equality() || self.func.ty(x) != self.func.ty(a) {
            return None;
        }
        let (if_less, if_greater) = if test.less { (a, b) } else { (b, a) };
        let negation = self.func.as_binary(if_less, BinaryOp::Sub);
        if test.signed
            && self.func.as_const(y) == Some(0)
            && if_greater == x
            && negation == Some((y, x))
        {
            return Some(self.build(Op::Unary(UnaryOp::Abs), self.func.ty(x), &[x]));
        }
        let op = match (
            (if_less, if_greater) == (x, y),
            (if_less, if_greater) == (y, x),
        ) {
            (true, _) if test.signed => BinaryOp::SMin,
            (true, _) => BinaryOp::UMin,
            (_, true) if test.signed => BinaryOp::SMax,
            (_, true) => BinaryOp::UMax,
            _ => return None,
        };
        Some(self.binary(op, x, y))
    }
}
