//! Rules for integer and pointer arithmetic. Constants go to the right, subtracting one becomes
//! adding, and multiplying by a power of two becomes shifting.

use super::Simplifier;
use crate::BinaryOp::{self, *};
use crate::{CastOp, Op, Type, Value, Wrap, constant};

impl Simplifier<'_> {
    pub(super) fn int_binary(
        &mut self,
        op: BinaryOp,
        wrap: Wrap,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        let ty = self.func.ty(a);
        if op.is_commutative() && self.func.as_const(a).is_some() {
            return Some(self.build(Op::Binary(op, wrap), ty, &[b, a]));
        }
        if let Some(unsigned) = self.unsigned_form(op, a, b) {
            return Some(self.binary(unsigned, a, b));
        }
        if let Some(constant) = self.func.as_const(b) {
            return (self.identity(op, a, b, constant))
                .or_else(|| self.strength(op, wrap, a, constant))
                .or_else(|| self.combine_constants(op, wrap, a, constant))
                .or_else(|| self.narrow_division(op, a, b));
        }
        let negated = |value| {
            self.func
                .as_binary(value, Sub)
                .filter(|&(zero, _)| self.func.as_const(zero) == Some(0))
        };
        match op {
            Sub | Xor if a == b => Some(self.constant(ty, 0)),
            And | Or | SMin | SMax | UMin | UMax if a == b => Some(a),
            Shl | LShr | AShr if self.func.as_const(a) == Some(0) => Some(a),
            Add if let Some((_, b)) = negated(b) => Some(self.binary(Sub, a, b)),
            Add if let Some((x, y)) = self.func.as_binary(a, Sub)
                && y == b =>
            {
                Some(x)
            }
            Xor if let Some((x, y)) = self.func.as_binary(a, Xor)
                && (x == b || y == b) =>
            {
                Some(if x == b { y } else { x })
            }
            Sub => self.difference(a, b),
            _ => self.narrow_division(op, a, b),
        }
    }

    /// The unsigned operation, where signs are known not to matter.
    fn unsigned_form(&self, op: BinaryOp, a: Value, b: Value) -> Option<BinaryOp> {
        let unsigned = match op {
            SDiv => UDiv,
            SRem => URem,
            AShr => LShr,
            _ => return None,
        };
        let non_negative = |value| self.bits.is_non_negative(self.func, value);
        (non_negative(a) && (op == AShr || non_negative(b))).then_some(unsigned)
    }

    /// Operations with a constant whose result is an operand or zero.
    fn identity(&mut self, op: BinaryOp, a: Value, b: Value, constant: u64) -> Option<Value> {
        let ty = self.func.ty(a);
        let (ones, max) = (
            self.bits.possible_ones(self.func, a),
            self.bits.max(self.func, a),
        );
        let is_zero = match op {
            Mul => constant == 0,
            And => ones & constant == 0,
            Shl => constant >= ty.bits().into() || ones << constant & ty.mask() == 0,
            LShr => constant >= ty.bits().into() || ones >> constant == 0,
            UDiv => max < constant,
            URem | SRem => constant == 1,
            _ => false,
        };
        match op {
            _ if is_zero => Some(self.constant(ty, 0)),
            Add | Sub | Or | Xor | Shl | LShr | AShr | UMax if constant == 0 => Some(a),
            Mul | SDiv | UDiv if constant == 1 => Some(a),
            And if ones & !constant == 0 => Some(a),
            Or if ones & !constant == 0 => Some(b),
            URem if max < constant => Some(a),
            UMin if max <= constant => Some(a),
            SMin if max <= constant && constant < ty.sign_bit() => Some(a),
            SMax if max < ty.sign_bit() && ty.signed(constant) <= 0 => Some(a),
            _ => None,
        }
    }

    /// Cheaper or more canonical forms of an operation with a constant.
    fn strength(&mut self, op: BinaryOp, wrap: Wrap, a: Value, constant: u64) -> Option<Value> {
        let ty = self.func.ty(a);
        let wrap = if constant == ty.sign_bit() {
            Wrap::Wraps
        } else {
            wrap
        };
        let log = constant
            .is_power_of_two()
            .then(|| u64::from(constant.ilog2()));
        Some(match op {
            Sub => {
                let negated = self.constant(ty, constant.wrapping_neg());
                self.build(Op::Binary(Add, wrap), ty, &[a, negated])
            }
            Mul if constant == ty.mask() => {
                let zero = self.constant(ty, 0);
                self.binary(Sub, zero, a)
            }
            Mul => {
                let by = self.constant(Type::I32, log?);
                self.build(Op::Binary(Shl, wrap), ty, &[a, by])
            }
            UDiv => self.binary_const(LShr, a, log?),
            URem if log.is_some() => self.binary_const(And, a, constant - 1),
            Xor if let Op::Compare(condition) = self.func[a].op => {
                let args = self.func[a].args.clone();
                let is_float = self.func.ty(args[0]).is_float();
                self.build(Op::Compare(condition.negated(is_float)), ty, &args)
            }
            _ => return None,
        })
    }

    /// Two operations with constants, as one.
    fn combine_constants(
        &mut self,
        op: BinaryOp,
        wrap: Wrap,
        a: Value,
        outer: u64,
    ) -> Option<Value> {
        let ty = self.func.ty(a);
        if self.func[a].op == Op::Select && !op.is_division() {
            let args = self.func[a].args.clone();
            self.func
                .as_const(args[1])
                .and(self.func.as_const(args[2]))?;
            let [yes, no] = [args[1], args[2]].map(|arm| self.binary_const(op, arm, outer));
            return Some(self.build(Op::Select, ty, &[args[0], yes, no]));
        }
        let Op::Binary(inner_op, inner_wrap) = self.func[a].op else {
            return None;
        };
        let (x, inner) = (
            self.func[a].args[0],
            self.func.as_const(self.func[a].args[1])?,
        );
        let factor = |op, constant: u64| {
            if op == Shl {
                1u64.checked_shl(constant as u32)
            } else {
                Some(constant)
            }
        };
        let (op, exact) = match (inner_op, op) {
            (Add, Add) => (
                Add,
                i128::from(ty.signed(inner)) + i128::from(ty.signed(outer)),
            ),
            (Mul | Shl, Mul | Shl) => {
                let [a, b] = [factor(inner_op, inner)?, factor(op, outer)?]
                    .map(|f| i128::from(ty.signed(f)));
                (Mul, a * b)
            }
            (And, And) | (Or, Or) | (Xor, Xor) => {
                let merged = constant::evaluate(Op::binary(op), ty, ty, [inner, outer, 0])?;
                return Some(self.binary_const(op, x, merged));
            }
            (LShr, LShr) | (AShr, AShr) => {
                return Some(self.binary_const(op, x, (inner + outer).min(64)));
            }
            (Shl, LShr) if inner == outer => {
                return Some(self.binary_const(And, x, ty.mask() >> inner));
            }
            (Shl, AShr) if inner == outer && inner_wrap == Wrap::NoSignedWrap => return Some(x),
            (Mul, SDiv) if inner == outer && inner_wrap == Wrap::NoSignedWrap => return Some(x),
            // The inner operation changes only bits that the mask drops.
            (Or | Xor, And) if inner & outer == 0 => return Some(self.binary_const(And, x, outer)),
            (Add, And) if outer.checked_shr(inner.trailing_zeros()) == Some(0) => {
                return Some(self.binary_const(And, x, outer));
            }
            _ => return None,
        };
        let fits = i128::from(ty.signed(exact as u64)) == exact;
        let wrap = if fits && inner_wrap == wrap {
            wrap
        } else {
            Wrap::Wraps
        };
        let merged = self.constant(ty, exact as u64);
        Some(self.build(Op::Binary(op, wrap), ty, &[x, merged]))
    }

    fn narrow_division(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let fits = |value| self.bits.max(self.func, value) <= u32::MAX.into();
        if !matches!(op, UDiv | URem) || self.func.ty(a) != Type::I64 || !fits(a) || !fits(b) {
            return None;
        }
        let [a, b] = [a, b].map(|value| self.extract(value, 0, Type::I32));
        let narrow = self.binary(op, a, b);
        Some(self.cast(CastOp::ZeroExtend, narrow, Type::I64))
    }

    fn difference(&mut self, a: Value, b: Value) -> Option<Value> {
        let ty = self.func.ty(a);
        if let Some((x, y)) = self
            .func
            .as_binary(a, Add)
            .filter(|&(x, y)| x == b || y == b)
        {
            return Some(if x == b { y } else { x });
        }
        let [(a_base, a_offset), (b_base, b_offset)] = [a, b].map(|value| {
            match self
                .operand(value, Op::Cast(CastOp::Bits))
                .filter(|&from| self.func.ty(from).space().is_some())
            {
                Some(pointer) => self.func.split_offset(pointer),
                None => self
                    .func
                    .as_binary_const(value, Add)
                    .map_or((value, 0), |(x, c)| (x, c as i64)),
            }
        });
        (a_base == b_base).then(|| self.constant(ty, a_offset.wrapping_sub(b_offset) as u64))
    }

    pub(super) fn fold_ptr_add(&mut self, pointer: Value, bytes: Value) -> Option<Value> {
        let step = self.func.as_signed(bytes)?;
        let (base, offset) = self.func.split_offset(pointer);
        (step == 0 || base != pointer).then(|| self.offset(base, offset.wrapping_add(step) as u64))
    }

    pub(super) fn offset(&mut self, pointer: Value, bytes: u64) -> Value {
        let ty = self.func.ty(pointer);
        if bytes & ty.mask() == 0 {
            return pointer;
        }
        let bytes = self.constant(ty.as_int(), bytes);
        self.build(Op::PtrAdd, ty, &[pointer, bytes])
    }
}
