//! Instructions that compute a value from values.

use warplens_ir::{Args, BinaryOp, CastOp, Condition, Op, Space, Type, UnaryOp, Value, float_bits};

use super::body::{Body, emit};
use super::operand::{Modifier, Operand, register_type};
use super::space;

/// A 64-bit product of two 32-bit factors, which is one instruction.
pub(super) struct WideProduct {
    signed: bool,
    left: Value,
    right: Result<Value, u64>,
}

impl WideProduct {
    pub fn registers(&self) -> Args {
        std::iter::once(self.left).chain(self.right).collect()
    }
}

impl Body<'_, '_> {
    pub fn compute(&mut self, inst: Value) {
        let (op, ty) = (self.func[inst].op, self.func.ty(inst));
        let d = self.home(inst);
        if let Some(WideProduct {
            signed,
            left,
            right,
        }) = self.wide_product(inst)
        {
            let a = self.operand(left);
            let b = right.map_or_else(
                |bits| Operand::Literal(Type::I32, bits),
                |value| self.operand(value),
            );
            return emit!(
                self,
                "mul.wide.{} {d}, {a}, {b}",
                Modifier::of(Type::I32, signed)
            );
        }
        match (op, &self.func[inst].args[..]) {
            (Op::Unary(op), &[a]) => self.unary(op, d, a),
            (Op::Binary(op, _), &[a, b]) if op.is_float() => self.float_binary(op, d, a, b),
            (Op::Binary(op, _), &[a, b]) => self.int_binary(op, d, a, b),
            (Op::PtrAdd, &[a, b]) => self.int_binary(BinaryOp::Add, d, a, b),
            (Op::Fma, &[a, b, c]) => {
                let [a, b, c] = [a, b, c].map(|value| self.operand(value));
                emit!(
                    self,
                    "fma.rn{}.{} {d}, {a}, {b}, {c}",
                    self.ftz(ty),
                    Modifier::of(ty, true)
                );
            }
            (Op::Compare(condition), &[a, b]) => self.compare(condition, d, a, b),
            (Op::Select, &[condition, a, b]) => {
                let [condition, a, b] = [condition, a, b].map(|value| self.operand(value));
                if ty == Type::Bool {
                    emit!(self, "mov.pred {d}, {b}");
                    return emit!(self, "@{condition} mov.pred {d}, {a}");
                }
                emit!(
                    self,
                    "selp.{} {d}, {a}, {b}, {condition}",
                    register_type(ty)
                );
            }
            (Op::Cast(op), &[a]) => self.cast(op, d, a, ty),
            (Op::Concat, &[low, high]) => self.concat(d, low, high),
            (Op::Extract(bit), &[a]) => self.extract(d, a, bit.into(), ty),
            _ => self.fail(format!("internal error: {op:?} reached the PTX printer")),
        }
    }

    fn ftz(&self, ty: Type) -> &'static str {
        if ty == Type::F32 && self.unit.module.float_mode.ftz {
            ".ftz"
        } else {
            ""
        }
    }

    pub fn wide_product(&self, inst: Value) -> Option<WideProduct> {
        let func = self.func;
        let Op::Binary(op @ (BinaryOp::Mul | BinaryOp::Shl), _) = func[inst].op else {
            return None;
        };
        let extended = |value: Value| match func[value].op {
            Op::Cast(op @ (CastOp::SignExtend | CastOp::ZeroExtend))
                if func.ty(func[value].args[0]) == Type::I32 =>
            {
                Some((func[value].args[0], op == CastOp::SignExtend))
            }
            _ => None,
        };
        let (left, signed) = extended(func[inst].args[0])?;
        let right = match func.as_const(func[inst].args[1]) {
            Some(constant) => {
                let factor = if op == BinaryOp::Shl {
                    1u64.checked_shl(constant as u32)?
                } else {
                    constant
                };
                Err((factor <= i32::MAX as u64).then_some(factor)?)
            }
            None => Ok(extended(func[inst].args[1])
                .filter(|right| right.1 == signed)?
                .0),
        };
        Some(WideProduct {
            signed,
            left,
            right,
        })
    }

    /// An operand whose whole register counts, which an eight-bit value has to be extended for.
    pub fn extended(&mut self, value: Value, signed: bool) -> Operand {
        if self.func.ty(value) != Type::I8 {
            return self.operand(value);
        }
        let (narrow, wide) = (self.register(value), self.temporary(Type::I16));
        emit!(
            self,
            "cvt.{}.{} {wide}, {narrow}",
            Modifier::of(Type::I16, signed),
            Modifier::exact(Type::I8, signed)
        );
        wide
    }

    fn unary(&mut self, op: UnaryOp, d: Operand, a: Value) {
        let ty = self.func.ty(a);
        let (ftz, t, bits) = (self.ftz(ty), Modifier::of(ty, true), ty.bits());
        let a = if ty == Type::I8 {
            self.extended(a, true)
        } else {
            self.register(a)
        };
        match op {
            UnaryOp::Abs | UnaryOp::FAbs => emit!(self, "abs{ftz}.{t} {d}, {a}"),
            UnaryOp::FNeg => emit!(self, "neg{ftz}.{t} {d}, {a}"),
            UnaryOp::BitReverse => emit!(self, "brev.b{bits} {d}, {a}"),
            UnaryOp::PopCount | UnaryOp::LeadingZeros => {
                let name = if op == UnaryOp::PopCount {
                    "popc"
                } else {
                    "clz"
                };
                let count = if bits == 64 {
                    self.temporary(Type::I32)
                } else {
                    d
                };
                emit!(self, "{name}.b{bits} {count}, {a}");
                if count != d {
                    emit!(self, "cvt.u64.u32 {d}, {count}");
                }
            }
            UnaryOp::Sqrt => {
                let precise = ty == Type::F64 || self.unit.module.float_mode.prec_sqrt;
                emit!(
                    self,
                    "sqrt.{}{ftz}.{t} {d}, {a}",
                    if precise { "rn" } else { "approx" }
                );
            }
            UnaryOp::Floor => emit!(self, "cvt.rmi{ftz}.{t}.{t} {d}, {a}"),
            UnaryOp::Ceil => emit!(self, "cvt.rpi{ftz}.{t}.{t} {d}, {a}"),
            UnaryOp::Trunc => emit!(self, "cvt.rzi{ftz}.{t}.{t} {d}, {a}"),
            UnaryOp::RoundAway => {
                // Adding toward zero keeps the largest number below one half from reaching one.
                let half = Operand::Literal(ty, float_bits(ty, 0.5));
                emit!(self, "copysign.{t} {d}, {a}, {half}");
                emit!(self, "add.rz{ftz}.{t} {d}, {a}, {d}");
                emit!(self, "cvt.rzi{ftz}.{t}.{t} {d}, {d}");
            }
            UnaryOp::RoundEven => emit!(self, "cvt.rni{ftz}.{t}.{t} {d}, {a}"),
        }
    }

    fn int_binary(&mut self, op: BinaryOp, d: Operand, a: Value, b: Value) {
        use BinaryOp::*;
        let ty = self.func.ty(a);
        let untyped = register_type(ty);
        if op == Xor && self.func.as_const(b) == Some(ty.mask()) {
            let a = self.register(a);
            return emit!(self, "not.{untyped} {d}, {a}");
        }
        if matches!(op, And | Or | Xor | Shl) {
            let [a, b] = [a, b].map(|value| self.operand(value));
            let name = match op {
                And => "and",
                Or => "or",
                Xor => "xor",
                _ => "shl",
            };
            return emit!(self, "{name}.{untyped} {d}, {a}, {b}");
        }
        let name = match op {
            Add => "add",
            Sub => "sub",
            Mul => "mul.lo",
            SMulHigh | UMulHigh => "mul.hi",
            SDiv | UDiv => "div",
            SRem | URem => "rem",
            SMin | UMin => "min",
            SMax | UMax => "max",
            _ => "shr",
        };
        let signed = !matches!(op, UMulHigh | UDiv | URem | UMin | UMax | LShr);
        let [a, b] = [a, b].map(|value| self.extended(value, signed));
        emit!(self, "{name}.{} {d}, {a}, {b}", Modifier::of(ty, signed));
    }

    fn float_binary(&mut self, op: BinaryOp, d: Operand, a: Value, b: Value) {
        let ty = self.func.ty(a);
        let (mode, ftz, t) = (
            self.unit.module.float_mode,
            self.ftz(ty),
            Modifier::of(ty, true),
        );
        let is_reciprocal = self.func.as_const(a) == Some(float_bits(ty, 1.0));
        let [a, b] = [a, b].map(|value| self.operand(value));
        // Without a rounding modifier, ptxas is free to fuse.
        let rounding = if mode.fmad { "" } else { ".rn" };
        let precise = ty == Type::F64 || mode.prec_div;
        let (name, rounding) = match op {
            BinaryOp::FAdd => ("add", rounding),
            BinaryOp::FSub => ("sub", rounding),
            BinaryOp::FMul => ("mul", rounding),
            BinaryOp::FMin => ("min", ""),
            BinaryOp::FMax => ("max", ""),
            BinaryOp::CopySign => return emit!(self, "copysign.{t} {d}, {b}, {a}"),
            _ if is_reciprocal => {
                return emit!(
                    self,
                    "rcp.{}{ftz}.{t} {d}, {b}",
                    if precise { "rn" } else { "approx" }
                );
            }
            _ if precise => ("div", ".rn"),
            _ => ("div", if mode.fast_math { ".approx" } else { ".full" }),
        };
        emit!(self, "{name}{rounding}{ftz}.{t} {d}, {a}, {b}");
    }

    fn compare(&mut self, condition: Condition, d: Operand, a: Value, b: Value) {
        let ty = self.func.ty(a);
        let [a, b] = [a, b].map(|value| self.extended(value, condition.signed));
        let (relation, unordered) = match condition.relation() {
            Some(relation) => (relation, if condition.unordered { "u" } else { "" }),
            None => (if condition.unordered { "nan" } else { "num" }, ""),
        };
        let t = Modifier::of(ty, condition.signed);
        emit!(
            self,
            "setp.{relation}{unordered}{}.{t} {d}, {a}, {b}",
            self.ftz(ty)
        );
    }

    fn cast(&mut self, op: CastOp, d: Operand, a: Value, to: Type) {
        let from = self.func.ty(a);
        let a = self.register(a);
        let signed = matches!(
            op,
            CastOp::SignExtend | CastOp::FloatToSigned | CastOp::SignedToFloat
        );
        let rounding = match op {
            CastOp::Bits => return emit!(self, "mov.b{} {d}, {a}", to.bits()),
            CastOp::Space => return self.change_space(d, a, from, to),
            _ if from == Type::Bool => {
                return emit!(
                    self,
                    "selp.{} {d}, {}, 0, {a}",
                    register_type(to),
                    if signed { -1 } else { 1 }
                );
            }
            CastOp::FloatToSigned | CastOp::FloatToUnsigned => ".rzi",
            CastOp::SignedToFloat | CastOp::UnsignedToFloat => ".rn",
            CastOp::Float if to.bits() < from.bits() => ".rn",
            _ => "",
        };
        let flushes =
            from.is_float() && from.bits().min(to.bits()) >= 32 && [from, to].contains(&Type::F32);
        let ftz = if flushes { self.ftz(Type::F32) } else { "" };
        emit!(
            self,
            "cvt{rounding}{ftz}.{}.{} {d}, {a}",
            Modifier::of(to, signed),
            Modifier::exact(from, signed)
        );
    }

    fn change_space(&mut self, d: Operand, a: Operand, from: Type, to: Type) {
        let (specific, direction) = if to == Type::PTR {
            (from, "")
        } else {
            (to, ".to")
        };
        let name = match specific.space() {
            Some(Space::Other(number)) => {
                return self.fail(format!("PTX has no address space {number}"));
            }
            known => known.map_or("", space),
        };
        if specific.bits() == 64 {
            return emit!(self, "cvta{direction}{name}.u64 {d}, {a}");
        }
        let wide = self.temporary(Type::I64);
        if to == Type::PTR {
            emit!(self, "cvt.u64.u32 {wide}, {a}");
            emit!(self, "cvta{name}.u64 {d}, {wide}");
        } else {
            emit!(self, "cvta.to{name}.u64 {wide}, {a}");
            emit!(self, "cvt.u32.u64 {d}, {wide}");
        }
    }

    fn concat(&mut self, d: Operand, low: Value, high: Value) {
        let half = self.func.ty(low);
        let [low, high] = [low, high].map(|value| self.register(value));
        if half != Type::I8 {
            return emit!(self, "mov.b{} {d}, {{{low}, {high}}}", 2 * half.bits());
        }
        let [a, b, both] = [(); 3].map(|()| self.temporary(Type::I32));
        emit!(self, "cvt.u32.u16 {a}, {low}");
        emit!(self, "cvt.u32.u16 {b}, {high}");
        emit!(self, "prmt.b32 {both}, {a}, {b}, 0x3340");
        emit!(self, "cvt.u16.u32 {d}, {both}");
    }

    fn extract(&mut self, d: Operand, a: Value, bit: u32, to: Type) {
        let from = self.func.ty(a);
        let mut a = self.register(a);
        if to.bits() == bit && 2 * bit == from.bits() && to != Type::I8 {
            let low = self.temporary(to);
            return emit!(self, "mov.b{} {{{low}, {d}}}, {a}", from.bits());
        }
        if bit > 0 {
            let shifted = self.temporary(from);
            emit!(self, "shr.u{} {shifted}, {a}, {bit}", from.bits());
            a = shifted;
        }
        match from {
            Type::I16 => emit!(self, "mov.b16 {d}, {a}"),
            _ => emit!(
                self,
                "cvt.{}.u{} {d}, {a}",
                Modifier::of(to, false),
                from.bits()
            ),
        }
    }
}
