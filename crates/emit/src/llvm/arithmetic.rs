//! Instructions that compute a value from values.

use warplens_ir::{BinaryOp, CastOp, Condition, Op, Type, UnaryOp, Value};

use super::body::Body;
use super::type_name;

impl Body<'_, '_> {
    pub fn compute(&mut self, inst: Value) {
        let (op, ty, args) = (
            self.func[inst].op,
            self.func.ty(inst),
            &self.func[inst].args[..],
        );
        let t = type_name(ty);
        let text = match (op, args) {
            (Op::Unary(op), &[a]) => self.unary(op, a),
            (Op::Binary(op, _), &[a, b]) if op.is_shift() => self.shift(op, a, b),
            (Op::Binary(op, _), &[a, b]) => self.binary(op, a, b),
            (Op::Fma, _) => self.intrinsic("fma", "", args, ""),
            (Op::Compare(condition), &[a, b]) => self.compare(condition, a, b),
            (Op::Cast(op), &[a]) => self.cast(op, a, ty),
            (Op::Select, &[c, a, b]) => format!(
                "select {}, {}, {}",
                self.typed(c),
                self.typed(a),
                self.typed(b)
            ),
            (Op::PtrAdd, &[pointer, bytes]) => {
                format!(
                    "getelementptr i8, {}, {}",
                    self.typed(pointer),
                    self.typed(bytes)
                )
            }
            (Op::Concat, _) => format!("bitcast {} to {t}", self.vector(args)),
            (Op::Extract(0), &[a]) => format!("trunc {} to {t}", self.typed(a)),
            (Op::Extract(bit), &[a]) => {
                let shifted = self.step(format!("lshr {}, {bit}", self.typed(a)));
                format!("trunc {} {shifted} to {t}", type_name(self.func.ty(a)))
            }
            _ => return self.fail(format!("internal error: {op:?} reached the LLVM printer")),
        };
        self.define(inst, text);
    }

    /// A call of an intrinsic that is overloaded on the type of its arguments. `last` is a further,
    /// `i1` argument.
    fn intrinsic(&mut self, name: &str, flags: &str, args: &[Value], last: &str) -> String {
        let ty = self.func.ty(args[0]);
        let kind = if ty == Type::BF16 {
            "bf"
        } else if ty.is_float() {
            "f"
        } else {
            "i"
        };
        let callee = format!("{} @llvm.{name}.{kind}{}", type_name(ty), ty.bits());
        let mut types = vec![type_name(ty); args.len()];
        let mut values: Vec<String> = args.iter().map(|&arg| self.typed(arg)).collect();
        if !last.is_empty() {
            types.push("i1".into());
            values.push(format!("i1 {last}"));
        }
        self.unit
            .declarations
            .insert(format!("declare {callee}({})", types.join(", ")));
        format!("call {flags}{callee}({})", values.join(", "))
    }

    fn unary(&mut self, op: UnaryOp, a: Value) -> String {
        let is_rough = self.func.ty(a) == Type::F32 && !self.unit.module.float_mode.prec_sqrt;
        let (name, flags, last) = match op {
            UnaryOp::FNeg => return format!("fneg {}", self.typed(a)),
            UnaryOp::Abs => ("abs", "", "false"),
            UnaryOp::LeadingZeros => ("ctlz", "", "false"),
            UnaryOp::PopCount => ("ctpop", "", ""),
            UnaryOp::BitReverse => ("bitreverse", "", ""),
            UnaryOp::FAbs => ("fabs", "", ""),
            UnaryOp::Sqrt => ("sqrt", if is_rough { "afn " } else { "" }, ""),
            UnaryOp::Floor => ("floor", "", ""),
            UnaryOp::Ceil => ("ceil", "", ""),
            UnaryOp::Trunc => ("trunc", "", ""),
            UnaryOp::RoundAway => ("round", "", ""),
            UnaryOp::RoundEven => ("roundeven", "", ""),
        };
        self.intrinsic(name, flags, &[a], last)
    }

    fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> String {
        use BinaryOp::*;
        let (ty, mode) = (self.func.ty(a), self.unit.module.float_mode);
        let name = format!("{op:?}").to_lowercase();
        let flags = match op {
            SMulHigh | UMulHigh => return self.high_product(op == SMulHigh, a, b),
            SMin | SMax | UMin | UMax | CopySign => return self.intrinsic(&name, "", &[a, b], ""),
            FMin => return self.intrinsic("minnum", "", &[a, b], ""),
            FMax => return self.intrinsic("maxnum", "", &[a, b], ""),
            FAdd | FSub | FMul if mode.fmad => " contract",
            FDiv if ty == Type::F32 && !mode.prec_div => " afn",
            _ => "",
        };
        format!("{name}{flags} {}, {}", self.typed(a), self.name(b))
    }

    fn high_product(&mut self, signed: bool, a: Value, b: Value) -> String {
        let bits = self.func.ty(a).bits();
        let (extend, wide) = (if signed { "sext" } else { "zext" }, 2 * bits);
        let [a, b] =
            [a, b].map(|value| self.step(format!("{extend} {} to i{wide}", self.typed(value))));
        let product = self.step(format!("mul i{wide} {a}, {b}"));
        let high = self.step(format!("lshr i{wide} {product}, {bits}"));
        format!("trunc i{wide} {high} to i{bits}")
    }

    fn shift(&mut self, op: BinaryOp, a: Value, amount: Value) -> String {
        let (name, value, bits) = (
            format!("{op:?}").to_lowercase(),
            self.typed(a),
            self.func.ty(a).bits(),
        );
        if let Some(amount) = self
            .func
            .as_const(amount)
            .filter(|&amount| amount < bits.into())
        {
            return format!("{name} {value}, {amount}");
        }
        let within = self.step(format!("icmp ult {}, {bits}", self.typed(amount)));
        let amount = match bits {
            32 => self.name(amount),
            _ => self.step(format!(
                "{} {} to i{bits}",
                if bits < 32 { "trunc" } else { "zext" },
                self.typed(amount)
            )),
        };
        let shifted = self.step(format!("{name} {value}, {amount}"));
        let beyond = if op == BinaryOp::AShr {
            self.step(format!("ashr {value}, {}", bits - 1))
        } else {
            "0".into()
        };
        format!("select i1 {within}, i{bits} {shifted}, i{bits} {beyond}")
    }

    fn compare(&mut self, condition: Condition, a: Value, b: Value) -> String {
        let test = match (self.func.ty(a).is_float(), condition.relation()) {
            (_, None) => format!("fcmp {}", if condition.unordered { "uno" } else { "ord" }),
            (true, Some(relation)) => format!(
                "fcmp {}{relation}",
                if condition.unordered { 'u' } else { 'o' }
            ),
            (false, Some(relation)) if condition.is_equality() => format!("icmp {relation}"),
            (false, Some(relation)) => format!(
                "icmp {}{relation}",
                if condition.signed { 's' } else { 'u' }
            ),
        };
        format!("{test} {}, {}", self.typed(a), self.name(b))
    }

    fn cast(&mut self, op: CastOp, a: Value, to: Type) -> String {
        let (from, t) = (self.func.ty(a), type_name(to));
        let name = match op {
            CastOp::ZeroExtend => "zext",
            CastOp::SignExtend => "sext",
            CastOp::Bits if from.space().is_some() => "ptrtoint",
            CastOp::Bits if to.space().is_some() => "inttoptr",
            CastOp::Space if type_name(from) != t => "addrspacecast",
            CastOp::Bits | CastOp::Space => "bitcast",
            CastOp::Float if from.bits() < to.bits() => "fpext",
            CastOp::Float => "fptrunc",
            CastOp::SignedToFloat => "sitofp",
            CastOp::UnsignedToFloat => "uitofp",
            CastOp::FloatToSigned | CastOp::FloatToUnsigned => {
                let name = if op == CastOp::FloatToSigned {
                    "fptosi"
                } else {
                    "fptoui"
                };
                return format!(
                    "freeze {t} {}",
                    self.step(format!("{name} {} to {t}", self.typed(a)))
                );
            }
        };
        format!("{name} {} to {t}", self.typed(a))
    }
}
