//! The builtins that GCC and Clang have on every target, such as `__builtin_popcount`.

use crate::expr::Operand;
use crate::prelude::*;

/// Each takes this many operands of the type that its suffix names: none, `f` or `f16`.
const FLOAT_OPERATIONS: [(&str, Primitive, usize); 13] = [
    ("sqrt", Primitive::Sqrt, 1),
    ("fma", Primitive::Fma, 3),
    ("fabs", Primitive::Abs, 1),
    ("fmin", Primitive::Min, 2),
    ("fmax", Primitive::Max, 2),
    ("copysign", Primitive::CopySign, 2),
    ("floor", Primitive::Floor, 1),
    ("ceil", Primitive::Ceil, 1),
    ("trunc", Primitive::Trunc, 1),
    ("rint", Primitive::RoundEven, 1),
    ("nearbyint", Primitive::RoundEven, 1),
    ("roundeven", Primitive::RoundEven, 1),
    ("round", Primitive::RoundAway, 1),
];
const FLOAT_CONSTANTS: [(&str, f64); 4] = [
    ("inf", f64::INFINITY),
    ("huge_val", f64::INFINITY),
    ("nan", f64::NAN),
    ("nans", f64::NAN),
];
const FLOAT_SUFFIXES: [(&str, Type); 4] = [
    ("", Type::DOUBLE),
    ("f", Type::FLOAT),
    ("f16", Type::float(FloatKind::Half)),
    ("l", Type::DOUBLE),
];

const BIT_COUNTS: [&str; 5] = ["popcount", "clz", "ctz", "ffs", "parity"];
const COUNT_SUFFIXES: [(&str, Type); 4] = [
    ("", Type::UINT),
    ("s", Type::int(IntKind::UnsignedShort)),
    ("l", Type::ULONG),
    ("ll", Type::ULONG),
];

const INTEGER_OPERATIONS: [(&str, Primitive, Type); 10] = [
    ("abs", Primitive::Abs, Type::INT),
    ("labs", Primitive::Abs, Type::LONG),
    ("llabs", Primitive::Abs, Type::int(IntKind::LongLong)),
    (
        "bswap16",
        Primitive::ByteSwap,
        Type::int(IntKind::UnsignedShort),
    ),
    ("bswap32", Primitive::ByteSwap, Type::UINT),
    ("bswap64", Primitive::ByteSwap, Type::ULONG),
    (
        "bitreverse8",
        Primitive::BitReverse,
        Type::int(IntKind::UnsignedChar),
    ),
    (
        "bitreverse16",
        Primitive::BitReverse,
        Type::int(IntKind::UnsignedShort),
    ),
    ("bitreverse32", Primitive::BitReverse, Type::UINT),
    ("bitreverse64", Primitive::BitReverse, Type::ULONG),
];

/// The row whose name, with one of the suffixes, is `name`.
fn with_suffix<R: Copy>(
    name: &str,
    rows: impl IntoIterator<Item = (&'static str, R)>,
    suffixes: &[(&str, Type)],
) -> Option<(R, Type)> {
    rows.into_iter().find_map(|(stem, row)| {
        let suffix = name.strip_prefix(stem)?;
        Some((row, suffixes.iter().find(|known| known.0 == suffix)?.1))
    })
}

impl<'a> Sema<'a> {
    pub fn call_generic_builtin(
        &mut self,
        full_name: &str,
        args: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Option<Res<ExprRef<'a>>> {
        let is_atomic = ["__atomic_", "__scoped_atomic_", "__sync_"]
            .iter()
            .any(|prefix| full_name.starts_with(prefix));
        let name = full_name
            .strip_prefix("__builtin_")
            .or(is_atomic.then_some(full_name))?;
        let call = self.arguments(args).and_then(|args| {
            let args = args
                .iter()
                .map(|&arg| self.operand_expr(arg))
                .collect::<Res<Small<_>>>()?;
            if is_atomic {
                self.atomic_builtin(name, &args, span)
            } else {
                self.generic_builtin(name, &args, span)
            }
        });
        call.transpose()
    }

    pub fn exactly<const N: usize>(
        &mut self,
        args: &[ExprRef<'a>],
        span: Span,
    ) -> Res<[ExprRef<'a>; N]> {
        args.try_into()
            .map_err(|_| self.wrong_count(N, args.len(), span))
    }

    pub fn wrong_count(&mut self, wanted: usize, given: usize, span: Span) -> Failure {
        self.error(
            ErrorKind::ArgumentCount,
            span,
            super::call::takes("this builtin", wanted, given),
        )
    }

    pub fn converted(&mut self, value: ExprRef<'a>, to: Type) -> Res<ExprRef<'a>> {
        self.convert(Operand::Expr(value), to)
    }

    pub fn primitive(
        &self,
        primitive: Primitive,
        args: &[ExprRef<'a>],
        ty: Type,
        span: Span,
    ) -> ExprRef<'a> {
        self.value(
            ExprKind::Primitive(primitive, self.alloc(self.slice(args))),
            ty,
            span,
        )
    }

    /// A primitive whose operands and result all have type `ty`.
    fn uniform(
        &mut self,
        primitive: Primitive,
        count: usize,
        ty: Type,
        args: &[ExprRef<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if args.len() != count {
            return Err(self.wrong_count(count, args.len(), span));
        }
        let values = args
            .iter()
            .map(|&arg| self.converted(arg, ty))
            .collect::<Res<Small<_>>>()?;
        Ok(self.primitive(primitive, &values, ty, span))
    }

    fn generic_builtin(
        &mut self,
        name: &str,
        args: &[ExprRef<'a>],
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let float_operations =
            FLOAT_OPERATIONS.map(|(stem, primitive, count)| (stem, (primitive, count)));
        if let Some(((primitive, count), ty)) = with_suffix(name, float_operations, &FLOAT_SUFFIXES)
        {
            return self.uniform(primitive, count, ty, args, span).map(Some);
        }
        if let Some((value, ty)) = with_suffix(name, FLOAT_CONSTANTS, &FLOAT_SUFFIXES) {
            return Ok(Some(self.float(value, ty, span)));
        }
        if let Some((stem, ty)) =
            with_suffix(name, BIT_COUNTS.map(|stem| (stem, stem)), &COUNT_SUFFIXES)
        {
            return self.bit_count(stem, ty, args, span).map(Some);
        }
        if let Some(&(_, primitive, ty)) = INTEGER_OPERATIONS.iter().find(|row| row.0 == name) {
            return self.uniform(primitive, 1, ty, args, span).map(Some);
        }
        let nothing = self.value(ExprKind::Zero, Type::VOID, span);
        Ok(Some(match (name, args) {
            ("elementwise_min", [first, _]) => {
                self.uniform(Primitive::Min, 2, first.ty.unqualified(), args, span)?
            }
            ("elementwise_max", [first, _]) => {
                self.uniform(Primitive::Max, 2, first.ty.unqualified(), args, span)?
            }
            ("elementwise_abs", [only]) => {
                self.uniform(Primitive::Abs, 1, only.ty.unqualified(), args, span)?
            }
            ("elementwise_fma", [first, _, _]) => {
                self.uniform(Primitive::Fma, 3, first.ty.unqualified(), args, span)?
            }
            (
                "isnan" | "isinf" | "isfinite" | "isnormal" | "signbit" | "signbitf" | "signbitl",
                &[value],
            ) => self.classify(name, value, span)?,
            ("add_overflow", _) => self.overflow(BinaryOp::Add, args, span)?,
            ("sub_overflow", _) => self.overflow(BinaryOp::Sub, args, span)?,
            ("mul_overflow", _) => self.overflow(BinaryOp::Mul, args, span)?,
            ("rotateleft32" | "rotateright32", _) => {
                self.rotate(name == "rotateleft32", Type::UINT, args, span)?
            }
            ("rotateleft64" | "rotateright64", _) => {
                self.rotate(name == "rotateleft64", Type::ULONG, args, span)?
            }
            ("memcpy" | "memcpy_inline", _) => {
                self.memory_operation(Primitive::MemCopy, args, span)?
            }
            ("memmove", _) => self.memory_operation(Primitive::MemMove, args, span)?,
            ("memset" | "memset_inline", _) => {
                self.memory_operation(Primitive::MemSet, args, span)?
            }
            ("trap" | "debugtrap", []) => self.primitive(Primitive::Trap, &[], Type::VOID, span),
            ("unreachable", []) => self.primitive(Primitive::Unreachable, &[], Type::VOID, span),
            // Only the checker needs it, to know what an optimiser may drop.
            ("assume", &[condition]) if !self.options.for_code_generation => {
                let never = self.primitive(Primitive::Unreachable, &[], Type::VOID, span);
                self.truth(condition)
                    .map(|holds| self.select_value(holds, nothing, never, span))?
            }
            ("assume" | "prefetch", _) => nothing,
            ("expect" | "expect_with_probability", &[value, ..]) => {
                self.converted(value, Type::LONG)?
            }
            ("unpredictable" | "launder", &[value]) => self.load(value)?,
            ("assume_aligned", &[pointer, ..]) => {
                let raw = self.pointer_to(Type::VOID);
                self.load(pointer)
                    .map(|pointer| self.convert_scalar(pointer, raw))?
            }
            ("addressof", &[object]) if object.is_place() => self.address_of(object),
            ("constant_p", &[value]) => {
                let value = self.load(value).and_then(|value| self.folded(value))?;
                self.int(
                    crate::eval::literal(value).is_some().into(),
                    Type::INT,
                    span,
                )
            }
            ("is_constant_evaluated", []) if self.is_c() => self.int(0, Type::BOOL, span),
            ("is_constant_evaluated", []) => {
                self.call_runtime("__wl_is_constant_evaluated", &[], span)?
            }
            ("va_start" | "va_end" | "va_copy", _) => {
                self.opaque(Type::VOID, "functions with variable arguments", &[], span)
            }
            ("LINE" | "COLUMN", []) => self.opaque(Type::INT, "the caller's places", &[], span),
            ("FILE" | "FUNCTION", []) => {
                let text = self.pointer_to(Type::CHAR.with(Qualifiers::CONST));
                self.opaque(text, "the caller's places", &[], span)
            }
            ("operator_new", _) => self.call_runtime("operatornew", args, span)?,
            ("operator_delete", _) => self.call_runtime("operatordelete", args, span)?,
            ("isgreater" | "isgreaterequal" | "isless" | "islessequal", &[a, b]) => {
                use ast::BinaryOp::{Ge, Gt, Le, Lt};
                let op = [("isgreater", Gt), ("isgreaterequal", Ge), ("isless", Lt)]
                    .into_iter()
                    .find(|row| row.0 == name)
                    .map_or(Le, |row| row.1);
                self.built_in_binary(op, a, b, span)
                    .map(|holds| self.convert_scalar(holds, Type::INT))?
            }
            ("choose_expr", &[condition, then, otherwise]) => {
                if self
                    .load(condition)
                    .and_then(|condition| self.constant_integer(condition))?
                    != 0
                {
                    then
                } else {
                    otherwise
                }
            }
            ("nontemporal_load", &[pointer]) => self
                .load(pointer)
                .and_then(|pointer| self.load(self.deref(pointer)))?,
            ("nontemporal_store", &[value, pointer]) => self
                .load(pointer)
                .and_then(|pointer| self.assign(self.deref(pointer), Operand::Expr(value), span))?,
            ("shufflevector", [first, second, lanes @ ..]) if !lanes.is_empty() => {
                let lanes = lanes.iter().map(|&lane| {
                    self.integer_operand(lane)
                        .and_then(|lane| self.constant_integer(lane))
                });
                let lanes = lanes
                    .map(|lane| Ok(u32::try_from(lane?).unwrap_or(0)))
                    .collect::<Res<Vec<_>>>()?;
                self.shuffle(&[first, second], &lanes, span)?
            }
            // `__builtin_expf` and its kin are the C library's functions.
            _ if matches!(
                self.binding(ScopeId::GLOBAL, Symbol::new(name))
                    .and_then(|binding| binding.ordinary),
                Some(Entity::Functions(_))
            ) =>
            {
                self.call_runtime(name, args, span)?
            }
            _ => return Ok(None),
        }))
    }

    fn bit_count(
        &mut self,
        stem: &str,
        ty: Type,
        args: &[ExprRef<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let [value] = self.exactly(args, span)?;
        let value = self.converted(value, ty)?;
        let count = |s: &Self, primitive, value| {
            s.convert_scalar(s.primitive(primitive, &[value], ty, span), Type::INT)
        };
        let one = self.int(1, Type::INT, span);
        Ok(match stem {
            "clz" => count(self, Primitive::LeadingZeros, value),
            "ctz" => count(self, Primitive::TrailingZeros, value),
            "parity" => self.compute(
                BinaryOp::And,
                count(self, Primitive::PopCount, value),
                one,
                span,
            ),
            "ffs" => {
                let (store, value) = self.share(value);
                let position = self.compute(
                    BinaryOp::Add,
                    count(self, Primitive::TrailingZeros, value),
                    one,
                    span,
                );
                self.sequence(
                    store,
                    self.select_value(
                        self.convert_scalar(value, Type::BOOL),
                        position,
                        self.int(0, Type::INT, span),
                        span,
                    ),
                )
            }
            _ => count(self, Primitive::PopCount, value),
        })
    }

    fn classify(&mut self, test: &str, value: ExprRef<'a>, span: Span) -> Res<ExprRef<'a>> {
        let value = self.load(value)?;
        let (ty, least_normal, bits) = match self.kind(value.ty) {
            TypeKind::Float(FloatKind::Double | FloatKind::LongDouble) => {
                (Type::DOUBLE, f64::MIN_POSITIVE, Type::LONG)
            }
            TypeKind::Float(FloatKind::Half) => {
                (Type::FLOAT, half::f16::MIN_POSITIVE.to_f64(), Type::INT)
            }
            TypeKind::Float(_) => (Type::FLOAT, f32::MIN_POSITIVE.into(), Type::INT),
            _ => {
                return Err(self.error(
                    ErrorKind::ArgumentType,
                    span,
                    "this builtin takes a floating-point number",
                ));
            }
        };
        let (store, value) = self.share(self.convert_scalar(value, ty));
        let magnitude = |op, bound| {
            self.compare(
                op,
                self.primitive(Primitive::Abs, &[value], ty, span),
                self.float(bound, ty, span),
                span,
            )
        };
        let holds = match test {
            "isnan" => self.compare(CompareOp::Ne, value, value, span),
            "isinf" => magnitude(CompareOp::Eq, f64::INFINITY),
            "isfinite" => magnitude(CompareOp::Lt, f64::INFINITY),
            "isnormal" => self.value(
                ExprKind::And(
                    magnitude(CompareOp::Lt, f64::INFINITY),
                    magnitude(CompareOp::Ge, least_normal),
                ),
                Type::BOOL,
                span,
            ),
            _ => self.compare(
                CompareOp::Lt,
                self.value(ExprKind::BitCast(value), bits, span),
                self.int(0, bits, span),
                span,
            ),
        };
        Ok(self.sequence(store, self.convert_scalar(holds, Type::INT)))
    }

    /// Computes in a type that holds every result, and sees whether the stored one is the same.
    fn overflow(&mut self, op: BinaryOp, args: &[ExprRef<'a>], span: Span) -> Res<ExprRef<'a>> {
        let [left, right, pointer] = self.exactly(args, span)?;
        let (left, right, pointer) = (
            self.integer_operand(left)?,
            self.integer_operand(right)?,
            self.load(pointer)?,
        );
        let target = self.deref(pointer);
        let widths: Option<Small<_>> = [left.ty, right.ty, target.ty]
            .iter()
            .map(|&ty| self.program.integer_shape(ty).map(|shape| shape.0))
            .collect();
        let wide = match widths.and_then(|widths| widths.into_iter().max()) {
            Some(..=32) => Type::LONG,
            Some(..=64) => Type::int(IntKind::Int128),
            _ => return Err(self.unsupported(span, "overflow builtins on such types")),
        };
        let (store, exact) = self.share(self.compute(
            op,
            self.convert_scalar(left, wide),
            self.convert_scalar(right, wide),
            span,
        ));
        let narrowed = self.convert_scalar(exact, target.ty);
        let stored = self.sequence(
            store,
            self.place(ExprKind::Assign(target, narrowed), target.ty, span),
        );
        Ok(self.sequence(
            stored,
            self.compare(
                CompareOp::Ne,
                self.convert_scalar(narrowed, wide),
                exact,
                span,
            ),
        ))
    }

    fn rotate(
        &mut self,
        to_left: bool,
        ty: Type,
        args: &[ExprRef<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let [value, count] = self.exactly(args, span)?;
        let (value, count) = (
            self.converted(value, ty)?,
            self.converted(count, Type::UINT)?,
        );
        let ((store_value, value), (store_count, count)) = (self.share(value), self.share(count));
        let mask = self.int(if ty == Type::UINT { 31 } else { 63 }, Type::UINT, span);
        let shift = |op, count| {
            self.compute(
                op,
                value,
                self.compute(BinaryOp::And, count, mask, span),
                span,
            )
        };
        let (forward, back) = if to_left {
            (BinaryOp::Shl, BinaryOp::Shr)
        } else {
            (BinaryOp::Shr, BinaryOp::Shl)
        };
        let rotated = self.compute(
            BinaryOp::Or,
            shift(forward, count),
            shift(back, self.compute_unary(UnaryOp::Negate, count, span)),
            span,
        );
        Ok(self.sequence(store_value, self.sequence(store_count, rotated)))
    }

    /// The pointers keep their types, which tell how they are aligned.
    fn memory_operation(
        &mut self,
        primitive: Primitive,
        args: &[ExprRef<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let [destination, source, count] = self.exactly(args, span)?;
        let destination = self.load(destination)?;
        let source = if primitive == Primitive::MemSet {
            self.converted(source, Type::int(IntKind::UnsignedChar))?
        } else {
            self.load(source)?
        };
        if self.pointee(destination.ty).is_none()
            || primitive != Primitive::MemSet && self.pointee(source.ty).is_none()
        {
            return Err(self.ill_typed(
                ErrorKind::ArgumentType,
                span,
                &[destination.ty, source.ty],
                "this builtin takes pointers",
            ));
        }
        let (count, raw) = (
            self.converted(count, Type::ULONG)?,
            self.pointer_to(Type::VOID),
        );
        let (store, destination) = self.share(destination);
        let done = self.sequence(
            store,
            self.primitive(primitive, &[destination, source, count], Type::VOID, span),
        );
        Ok(self.sequence(done, self.convert_scalar(destination, raw)))
    }
}
