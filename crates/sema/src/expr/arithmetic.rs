//! The built-in operators, with the promotions and conversions that they apply.

use crate::expr::Operand;

use crate::prelude::*;

const DISABLING_MACROS: [&str; 4] = [
    "__CUDA_NO_HALF_OPERATORS__",
    "__CUDA_NO_HALF2_OPERATORS__",
    "__CUDA_NO_BFLOAT16_OPERATORS__",
    "__CUDA_NO_BFLOAT162_OPERATORS__",
];

enum Operator {
    Arithmetic(BinaryOp),
    Comparison(CompareOp),
    Logical,
    Comma,
    ThreeWay,
    Member,
}

fn classify(op: ast::BinaryOp) -> Operator {
    use Operator::{Arithmetic, Comparison};
    use ast::BinaryOp as Syntax;
    match op {
        Syntax::Add => Arithmetic(BinaryOp::Add),
        Syntax::Sub => Arithmetic(BinaryOp::Sub),
        Syntax::Mul => Arithmetic(BinaryOp::Mul),
        Syntax::Div => Arithmetic(BinaryOp::Div),
        Syntax::Rem => Arithmetic(BinaryOp::Rem),
        Syntax::Shl => Arithmetic(BinaryOp::Shl),
        Syntax::Shr => Arithmetic(BinaryOp::Shr),
        Syntax::BitAnd => Arithmetic(BinaryOp::And),
        Syntax::BitOr => Arithmetic(BinaryOp::Or),
        Syntax::BitXor => Arithmetic(BinaryOp::Xor),
        Syntax::Eq => Comparison(CompareOp::Eq),
        Syntax::Ne => Comparison(CompareOp::Ne),
        Syntax::Lt => Comparison(CompareOp::Lt),
        Syntax::Le => Comparison(CompareOp::Le),
        Syntax::Gt => Comparison(CompareOp::Gt),
        Syntax::Ge => Comparison(CompareOp::Ge),
        Syntax::And | Syntax::Or => Operator::Logical,
        Syntax::Comma => Operator::Comma,
        Syntax::ThreeWay => Operator::ThreeWay,
        Syntax::DotStar | Syntax::ArrowStar => Operator::Member,
    }
}

fn unsigned_of(kind: IntKind) -> IntKind {
    match kind {
        IntKind::Int => IntKind::UnsignedInt,
        IntKind::Long => IntKind::UnsignedLong,
        IntKind::LongLong => IntKind::UnsignedLongLong,
        IntKind::Int128 => IntKind::UnsignedInt128,
        other => other,
    }
}

impl<'a> Sema<'a> {
    /// The type after integral promotion.
    pub fn promoted(&mut self, ty: Type) -> Res<Type> {
        Ok(match self.kind(ty) {
            TypeKind::Enum(id) if !self.program[id].scoped => {
                return self
                    .enum_arithmetic_type(id)
                    .and_then(|ty| self.promoted(ty));
            }
            TypeKind::Bool | TypeKind::Int(IntKind::WideChar) => Type::INT,
            TypeKind::Int(IntKind::Char32) => Type::UINT,
            TypeKind::Int(kind) if int_shape(kind).0 < 32 => Type::INT,
            _ => ty.unqualified(),
        })
    }

    pub fn bit_field(&self, place: ExprRef<'a>) -> Option<BitField> {
        match place.kind {
            ExprKind::Field(object, index) => {
                self.program[self.record_of(object.ty)?]
                    .fields
                    .get(index as usize)?
                    .bits
            }
            ExprKind::Assign(target, _)
            | ExprKind::Comma(_, target)
            | ExprKind::Update(&Update {
                place: target,
                is_postfix: false,
                ..
            }) => self.bit_field(target),
            _ => None,
        }
    }

    fn promoted_type_of(&mut self, expr: ExprRef<'a>) -> Res<Type> {
        match self.bit_field(expr) {
            Some(bits) if bits.width < 32 && self.is_integer(expr.ty) => Ok(Type::INT),
            _ => {
                let ty = self.decay(expr.ty);
                self.promoted(ty)
            }
        }
    }

    pub fn promote(&mut self, expr: ExprRef<'a>) -> Res<ExprRef<'a>> {
        let ty = self.promoted_type_of(expr)?;
        self.load(expr).map(|value| self.convert_scalar(value, ty))
    }

    /// The type that the usual arithmetic conversions give two promoted types.
    pub fn common_arithmetic_type(&self, a: Type, b: Type) -> Type {
        match (self.kind(a), self.kind(b)) {
            (TypeKind::Float(x), TypeKind::Float(y)) => Type::float(x.max(y)),
            (TypeKind::Int(x), TypeKind::Int(y)) => {
                // The kinds are declared by rank, each signed one just before its unsigned one.
                let (high, low) = if x as u8 > y as u8 { (x, y) } else { (y, x) };
                let ((high_bits, high_is_signed), (low_bits, low_is_signed)) =
                    (int_shape(high), int_shape(low));
                Type::int(
                    if high_is_signed && !low_is_signed && high_bits == low_bits {
                        unsigned_of(high)
                    } else {
                        high
                    },
                )
            }
            (TypeKind::Float(_), _) => a,
            _ => b,
        }
    }

    /// A value of integer or enumeration type, which a class may convert to.
    pub fn integer_operand(&mut self, expr: ExprRef<'a>) -> Res<ExprRef<'a>> {
        match self.scalar_operand(expr, Some(Type::INT))? {
            Some(scalar) if self.is_integer(scalar.ty) || self.is_enum(scalar.ty) => {
                self.load(scalar)
            }
            _ => Err(self.ill_typed(
                ErrorKind::Invalid,
                expr.span,
                &[expr.ty],
                worded!(
                    program,
                    "an integer is needed here, not a `{}`",
                    program.describe_type(expr.ty)
                ),
            )),
        }
    }

    /// The `bool` that an expression gives as a condition.
    pub fn truth(&mut self, expr: ExprRef<'a>) -> Res<ExprRef<'a>> {
        if self.is_class(expr.ty) {
            return self.convert_explicitly(Operand::Expr(expr), Type::BOOL);
        }
        match self.load(expr)? {
            &Expr {
                kind: ExprKind::Convert(inner),
                ty: Type::INT,
                ..
            } if inner.ty == Type::BOOL => Ok(inner),
            value if self.is_member_pointer(value.ty) => self
                .member_pointer_key(value)
                .map(|key| self.convert_scalar(key, Type::BOOL)),
            value if self.is_arithmetic(value.ty) || self.is_pointer(value.ty) => {
                Ok(self.convert_scalar(value, Type::BOOL))
            }
            value => Err(self.ill_typed(
                ErrorKind::Invalid,
                expr.span,
                &[value.ty],
                worded!(
                    program,
                    "a `{}` cannot be a condition",
                    program.describe_type(value.ty)
                ),
            )),
        }
    }

    /// In C a comparison is an `int`.
    fn truth_result(&self, result: ExprRef<'a>) -> ExprRef<'a> {
        if self.is_c() {
            self.convert_scalar(result, Type::INT)
        } else {
            result
        }
    }

    pub fn built_in_unary(
        &mut self,
        op: ast::UnaryOp,
        operand: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        use ast::UnaryOp::*;
        let one = |s: &Self| s.int(1, Type::INT, span);
        match op {
            AddressOf
                if operand.category == Category::Lvalue && self.bit_field(operand).is_none() =>
            {
                let address = self.address_of(operand);
                return Ok(self.alloc(Expr { span, ..*address }));
            }
            // `&threadIdx.x` and the address of a captured constant are addresses of what we hold as values.
            AddressOf
                if matches!(
                    operand.kind,
                    ExprKind::Int(_)
                        | ExprKind::Float(_)
                        | ExprKind::Convert(_)
                        | ExprKind::Builtin(..)
                ) =>
            {
                let failure = self.ill_formed(span, "this value has no address");
                return Err(if self.cx.in_sfinae_context {
                    failure
                } else {
                    self.unproved(failure)
                });
            }
            AddressOf => {
                return Err(self.ill_typed(
                    ErrorKind::Invalid,
                    span,
                    &[operand.ty],
                    "this has no address",
                ));
            }
            Not if !self.is_vector(operand.ty) => {
                return self
                    .truth(operand)
                    .map(|value| self.truth_result(self.compute_unary(UnaryOp::Not, value, span)));
            }
            PreIncrement | PostIncrement => {
                return self.update(
                    ast::BinaryOp::Add,
                    operand,
                    one(self),
                    op == PostIncrement,
                    span,
                );
            }
            PreDecrement | PostDecrement => {
                return self.update(
                    ast::BinaryOp::Sub,
                    operand,
                    one(self),
                    op == PostDecrement,
                    span,
                );
            }
            _ => {}
        }
        let value = self
            .scalar_operand(operand, None)?
            .map(|scalar| self.promote(scalar))
            .transpose()?
            .unwrap_or(operand);
        let lane = self.lane_type(value.ty);
        match op {
            Deref
                if self.pointee(value.ty).is_some_and(|pointee| {
                    !self.is_void(pointee) || !self.cx.in_sfinae_context
                }) =>
            {
                Ok(self.alloc(Expr {
                    span,
                    ..*self.deref(value)
                }))
            }
            Plus if self.is_arithmetic(lane) || self.is_pointer(lane) => Ok(value),
            Minus if self.is_arithmetic(lane) => {
                Ok(self.compute_unary(UnaryOp::Negate, value, span))
            }
            Complement if self.is_integer(lane) => {
                Ok(self.compute_unary(UnaryOp::Complement, value, span))
            }
            _ => Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &[operand.ty],
                worded!(
                    program,
                    "this operator does not apply to a `{}`",
                    program.describe_type(operand.ty)
                ),
            )),
        }
    }

    fn lane_type(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Vector(lane, _) => lane,
            _ => ty,
        }
    }

    fn bad_operands(&mut self, op: ast::BinaryOp, left: Type, right: Type, span: Span) -> Failure {
        let message = worded!(
            program,
            "`{}` does not apply to `{}` and `{}`",
            op.spelling(),
            program.describe_type(left),
            program.describe_type(right)
        );
        let failure = self.ill_typed(ErrorKind::Invalid, span, &[left, right], message);
        let is_16_bits = |ty| {
            self.spell(ty)
                .trim_start_matches("const ")
                .starts_with("__")
        };
        if !self.cx.in_sfinae_context
            && (is_16_bits(left) || is_16_bits(right))
            && DISABLING_MACROS
                .iter()
                .any(|&name| self.is_macro_defined(Symbol::new(name)))
        {
            self.program[failure.id()].help = Some(
                "a `__CUDA_NO_*_OPERATORS__` macro turns these operators off: call `__hadd` and its kin, convert to `float`, or build without the macro",
            );
        }
        failure
    }

    /// Both operands as non-classes, each class converted towards the other operand.
    fn scalar_operands(
        &mut self,
        op: ast::BinaryOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> Res<(ExprRef<'a>, ExprRef<'a>)> {
        match (
            self.scalar_operand(left, Some(right.ty.unqualified()))?,
            self.scalar_operand(right, Some(left.ty.unqualified()))?,
        ) {
            (Some(left), Some(right)) => Ok((left, right)),
            _ => Err(self.bad_operands(op, left.ty, right.ty, span)),
        }
    }

    pub fn built_in_binary(
        &mut self,
        op: ast::BinaryOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let operator = match classify(op) {
            Operator::Comma => {
                let (left, right) = (
                    self.discard(left)?,
                    if self.is_c() && !self.is_class(right.ty) {
                        self.load(right)?
                    } else {
                        right
                    },
                );
                return Ok(self.sequence(left, right));
            }
            Operator::Logical => return self.logical(op == ast::BinaryOp::And, left, right, span),
            Operator::Member => return self.member_through(op, left, right, span),
            operator => operator,
        };
        let (a, b) = self.scalar_operands(op, left, right, span)?;
        if let Operator::ThreeWay = operator {
            return self.three_way(a, b, span);
        }
        let (a, b) = (self.promote(a)?, self.promote(b)?);
        let result = match operator {
            Operator::Arithmetic(op) if self.is_pointer(a.ty) || self.is_pointer(b.ty) => {
                self.pointer_arithmetic(op, a, b, span)?
            }
            Operator::Arithmetic(op) => self
                .computation_type(op, a.ty, b.ty)
                .map(|(ty, right)| self.compute(op, self.widen(a, ty), self.widen(b, right), span)),
            Operator::Comparison(op) => self.comparison(op, a, b, span)?,
            _ => None,
        };
        result.ok_or_else(|| self.bad_operands(op, left.ty, right.ty, span))
    }

    fn logical(
        &mut self,
        is_and: bool,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (left, right) = (self.truth(left)?, self.truth(right)?);
        Ok(self.truth_result(match left.kind {
            ExprKind::Int(value) if (value.0 != 0) == is_and => right,
            ExprKind::Int(_) => left,
            _ => self.value(
                if is_and {
                    ExprKind::And(left, right)
                } else {
                    ExprKind::Or(left, right)
                },
                Type::BOOL,
                span,
            ),
        }))
    }

    /// The types that two promoted operands are converted to, if the operator applies to them.
    fn computation_type(&self, op: BinaryOp, left: Type, right: Type) -> Option<(Type, Type)> {
        let takes_floats = matches!(
            op,
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div
        );
        let fits = |ty| {
            self.is_integer(self.lane_type(ty)) || takes_floats && self.is_float(self.lane_type(ty))
        };
        let common = match (self.is_vector(left), self.is_vector(right)) {
            _ if !fits(left) || !fits(right) => return None,
            (true, true) if self.program.layout(left) != self.program.layout(right) => return None,
            (true, _) => left,
            (false, true) => right,
            _ if matches!(op, BinaryOp::Shl | BinaryOp::Shr) => return Some((left, right)),
            _ => self.common_arithmetic_type(left, right),
        };
        Some((common, common))
    }

    /// Converts a number or vector. A number becomes a vector by repeating it.
    pub fn widen(&self, value: ExprRef<'a>, to: Type) -> ExprRef<'a> {
        match (self.kind(value.ty), self.kind(to)) {
            _ if value.ty == to => value,
            (TypeKind::Vector(..), _) => self.value(ExprKind::BitCast(value), to, value.span),
            (_, TypeKind::Vector(lane, _)) => self.value(
                ExprKind::Convert(self.convert_scalar(value, lane)),
                to,
                value.span,
            ),
            _ => self.convert_scalar(value, to),
        }
    }

    fn comparison(
        &mut self,
        op: CompareOp,
        a: ExprRef<'a>,
        b: ExprRef<'a>,
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let (a, b) = if let Some(ty) = self.common_member_pointer(a.ty, b.ty)? {
            // [expr.rel]
            if !matches!(op, CompareOp::Eq | CompareOp::Ne) {
                return Ok(None);
            }
            let (a, b) = (self.converted(a, ty)?, self.converted(b, ty)?);
            if self.program.is_method_pointer(ty) {
                return self.compare_method_pointers(op, a, b, span).map(Some);
            }
            (self.member_pointer_key(a)?, self.member_pointer_key(b)?)
        } else if self.is_pointer(a.ty) || self.is_pointer(b.ty) {
            match self.common_pointer_type(a, b)? {
                Some(ty) => (self.convert_pointer(a, ty)?, self.convert_pointer(b, ty)?),
                None => return Ok(None),
            }
        } else if let (TypeKind::Enum(id), true) = (self.kind(a.ty), a.ty == b.ty) {
            let underlying = self.program[id].underlying;
            (
                self.convert_scalar(a, underlying),
                self.convert_scalar(b, underlying),
            )
        } else {
            match self.computation_type(BinaryOp::Add, a.ty, b.ty) {
                Some((ty, _)) => (self.widen(a, ty), self.widen(b, ty)),
                None => return Ok(None),
            }
        };
        let TypeKind::Vector(lane, lanes) = self.kind(a.ty) else {
            return Ok(Some(self.truth_result(self.compare(op, a, b, span))));
        };
        let mask = [
            IntKind::SignedChar,
            IntKind::Short,
            IntKind::Int,
            IntKind::Long,
        ][self.layout(lane, span)?.size.ilog2().min(3) as usize];
        let ty = self.vector_of(Type::int(mask), lanes);
        Ok(Some(self.value(ExprKind::Compare(op, a, b), ty, span)))
    }

    /// The type in which two values, one of them a pointer, meet in `==` and `?:`.
    pub fn common_pointer_type(&mut self, a: ExprRef<'a>, b: ExprRef<'a>) -> Res<Option<Type>> {
        let (Some(x), Some(y)) = (self.pointee(a.ty), self.pointee(b.ty)) else {
            let (pointer, other) = if self.pointee(a.ty).is_some() || !self.is_pointer(b.ty) {
                (a, b)
            } else {
                (b, a)
            };
            let is_null = other.ty == Type::NULLPTR
                || self.is_integer(other.ty)
                    && (self.is_c() || matches!(other.kind, ExprKind::Int(Wide(0))));
            return Ok(is_null.then_some(pointer.ty));
        };
        let ((first, x), (second, y)) = (self.split_qualifiers(x), self.split_qualifiers(y));
        let target = match () {
            _ if self.is_c() && matches!(b.kind, ExprKind::Int(Wide(0))) => x,
            _ if self.is_c() && matches!(a.kind, ExprKind::Int(Wide(0))) => y,
            _ if self.is_void(x) || self.is_void(y) => Type::VOID,
            _ if x == y || self.is_c() || self.derivation(y, x)?.is_some() => x,
            _ if self.derivation(x, y)?.is_some() => y,
            _ if self.standard_conversion(a, b.ty)?.is_some() => return Ok(Some(b.ty)),
            _ => return Ok(self.standard_conversion(b, a.ty)?.map(|_| a.ty)),
        };
        let space = if first.address_space() == second.address_space() {
            first.address_space()
        } else {
            0
        };
        let target = self.qualify(
            target,
            first.cv() | second.cv() | Qualifiers::in_address_space(space),
        );
        Ok(Some(self.pointer_to(target)))
    }

    /// Checks that a pointer can be stepped, and gives the count as a `long`.
    fn step_count(
        &mut self,
        pointer: Type,
        count: ExprRef<'a>,
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let (Some(element), true) = (self.pointee(pointer), self.is_integer(count.ty)) else {
            return Ok(None);
        };
        if !self.is_void(element) || self.cx.in_sfinae_context {
            self.layout_if_known(element, span)?;
        }
        Ok(Some(self.convert_scalar(count, Type::LONG)))
    }

    fn pointer_arithmetic(
        &mut self,
        op: BinaryOp,
        a: ExprRef<'a>,
        b: ExprRef<'a>,
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        if op == BinaryOp::Sub && self.pointee(a.ty).is_some() && self.pointee(b.ty).is_some() {
            let Some(ty) = self.common_pointer_type(a, b)? else {
                return Ok(None);
            };
            self.step_count(ty, self.int(0, Type::INT, span), span)?;
            return Ok(Some(self.value(
                ExprKind::Distance(self.convert_scalar(a, ty), self.convert_scalar(b, ty)),
                Type::LONG,
                span,
            )));
        }
        let (pointer, count) = if self.is_pointer(b.ty) && op == BinaryOp::Add {
            (b, a)
        } else {
            (a, b)
        };
        let count = match (op, self.step_count(pointer.ty, count, span)?) {
            (BinaryOp::Add, Some(count)) => count,
            (BinaryOp::Sub, Some(count)) => self.compute_unary(UnaryOp::Negate, count, span),
            _ => return Ok(None),
        };
        Ok(Some(self.value(
            ExprKind::Offset(pointer, count),
            pointer.ty,
            span,
        )))
    }

    pub fn built_in_index(
        &mut self,
        base: ExprRef<'a>,
        index: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if self.is_vector(base.ty) {
            let index = self.integer_operand(index)?;
            return self.lane(base, index, span);
        }
        let operands = self
            .scalar_operand(base, None)?
            .zip(self.scalar_operand(index, Some(Type::LONG))?);
        let address = match operands {
            Some((base, index)) => {
                let (base, index) = (self.promote(base)?, self.promote(index)?);
                self.pointer_arithmetic(BinaryOp::Add, base, index, span)?
            }
            None => None,
        };
        let message = worded!(
            program,
            "a `{}` cannot be indexed by a `{}`",
            program.describe_type(base.ty),
            program.describe_type(index.ty)
        );
        let element = address.map(|address| self.deref(address)).ok_or_else(|| {
            self.ill_typed(ErrorKind::Invalid, span, &[base.ty, index.ty], message)
        })?;
        Ok(
            if self.is_array(base.ty) && base.category != Category::Lvalue {
                self.with_category(element, Category::Xvalue)
            } else {
                element
            },
        )
    }

    /// `target op= operand`, `++` and `--`.
    pub fn update(
        &mut self,
        op: ast::BinaryOp,
        target: ExprRef<'a>,
        operand: ExprRef<'a>,
        is_postfix: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (place, value) = self.scalar_operands(op, target, operand, span)?;
        let place = self.require_modifiable(place, span)?;
        let (old, value) = (self.promoted_type_of(place)?, self.promote(value)?);
        let operation = match classify(op) {
            Operator::Arithmetic(op @ (BinaryOp::Add | BinaryOp::Sub)) if self.is_pointer(old) => {
                self.step_count(old, value, span)?
                    .map(|count| (op, old, count))
            }
            Operator::Arithmetic(op)
                if (!self.is_enum(place.ty) || self.is_c())
                    && (self.is_vector(old) || !self.is_vector(value.ty)) =>
            {
                self.computation_type(op, old, value.ty)
                    .map(|(ty, right)| (op, ty, self.widen(value, right)))
            }
            _ => None,
        };
        let (op, computation, operand) =
            operation.ok_or_else(|| self.bad_operands(op, target.ty, operand.ty, span))?;
        let kind = ExprKind::Update(self.alloc(Update {
            op,
            place,
            operand,
            computation,
            is_postfix,
        }));
        Ok(if is_postfix || self.is_c() {
            self.value(kind, place.ty, span)
        } else {
            self.place(kind, place.ty, span)
        })
    }
}
