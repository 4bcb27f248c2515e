//! The operations behind generic builtins, such as `__builtin_popcount` and `printf`.

use smallvec::smallvec;
use warplens_ir::{Abi, Args, BinaryOp, Condition, Op, Signature, Space, Type, UnaryOp, Value};
use warplens_sema::hir::{self, Expr, ExprKind, Primitive};

use super::place::Place;
use super::{Lowered, Lowerer, atomic};
use crate::abi::Scalar;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn primitive(
        &mut self,
        primitive: Primitive,
        args: &'a [&'a Expr<'a>],
        ty: hir::Type,
    ) -> Lowered<Args> {
        match primitive {
            Primitive::Printf => return Ok(smallvec![self.printf(args)?]),
            Primitive::Atomic(op, order, scope) => {
                return self.atomic(op, atomic::semantics(order, scope), args);
            }
            Primitive::Fence(order, scope) => {
                let (ordering, scope) = atomic::semantics(order, scope);
                self.b.push(Op::Fence(ordering, scope), Type::Void, &[]);
            }
            Primitive::MemCopy | Primitive::MemMove | Primitive::MemSet => {
                self.block_operation(primitive, args)?
            }
            Primitive::Trap => {
                self.b.push(Op::Trap, Type::Void, &[]);
                self.abandon_block();
            }
            Primitive::Unreachable => self.abandon_block(),
            Primitive::VirtualEntry(_, slot) => {
                let entry = self.b.constant(Type::I64, 1 + 8 * u64::from(slot));
                return Ok(smallvec![self.b.reinterpret(entry, Type::PTR)]);
            }
            Primitive::New { .. } | Primitive::Delete { .. } | Primitive::TypeInfo(_) => {
                return self.value(args[0]);
            }
            Primitive::Method => return Ok(smallvec![self.method(args[0], args[1])?]),
            _ => {
                let scalar = self.scalar(ty)?;
                let operands = args
                    .iter()
                    .map(|arg| self.value(arg))
                    .collect::<Lowered<Vec<Args>>>()?;
                if let Scalar::Wide { signed } = scalar {
                    return self.wide_primitive(primitive, signed, &operands);
                }
                let lane = |index: usize| {
                    let lane: Args = operands.iter().map(|operand| operand[index]).collect();
                    self.numeric(primitive, scalar, &lane)
                };
                return (0..operands[0].len()).map(lane).collect();
            }
        }
        Ok(Args::new())
    }

    fn wide_primitive(
        &mut self,
        primitive: Primitive,
        signed: bool,
        operands: &[Args],
    ) -> Lowered<Args> {
        let a = [operands[0][0], operands[0][1]];
        let (b, keeps_a) = match primitive {
            Primitive::Min => ([operands[1][0], operands[1][1]], Condition::LT),
            Primitive::Max => ([operands[1][0], operands[1][1]], Condition::GT),
            Primitive::Abs => (self.wide_negate(a), Condition::GT),
            _ => return Err("this builtin is not supported on 128-bit integers".into()),
        };
        let keeps_a = self.wide_compare(keeps_a.with_sign(signed), a, b);
        Ok(self.wide_select(keeps_a, a, b)[..].into())
    }

    pub(super) fn numeric(
        &mut self,
        primitive: Primitive,
        scalar: Scalar,
        args: &[Value],
    ) -> Lowered<Value> {
        let (ty, a) = (scalar.ty(), args[0]);
        let extremum = |float, signed, unsigned| match scalar {
            Scalar::Float(_) => float,
            _ if scalar.is_signed() => signed,
            _ => unsigned,
        };
        let op = match primitive {
            Primitive::Fma => return Ok(self.fma(scalar, [a, args[1], args[2]])),
            Primitive::Min => {
                return Ok(self.binary_lane(
                    extremum(BinaryOp::FMin, BinaryOp::SMin, BinaryOp::UMin),
                    scalar,
                    a,
                    args[1],
                ));
            }
            Primitive::Max => {
                return Ok(self.binary_lane(
                    extremum(BinaryOp::FMax, BinaryOp::SMax, BinaryOp::UMax),
                    scalar,
                    a,
                    args[1],
                ));
            }
            Primitive::CopySign => {
                return Ok(self.binary_lane(BinaryOp::CopySign, scalar, a, args[1]));
            }
            Primitive::Abs if ty.is_float() && ty.bits() == 16 => {
                return Ok(self.on_bits(BinaryOp::And, a, !ty.sign_bit()));
            }
            Primitive::Abs if ty.is_float() => UnaryOp::FAbs,
            Primitive::Abs => UnaryOp::Abs,
            Primitive::Sqrt => UnaryOp::Sqrt,
            Primitive::Floor => UnaryOp::Floor,
            Primitive::Ceil => UnaryOp::Ceil,
            Primitive::Trunc => UnaryOp::Trunc,
            Primitive::RoundEven => UnaryOp::RoundEven,
            Primitive::RoundAway => UnaryOp::RoundAway,
            _ => {
                return Ok(self.in_32_bits(
                    Scalar::Int { ty, signed: false },
                    [a],
                    |this, [wide]| this.bit_operation(primitive, wide, ty),
                ));
            }
        };
        Ok(self.in_32_bits(scalar, [a], |this, [a]| this.b.unary(op, a)))
    }

    fn fma(&mut self, scalar: Scalar, args: [Value; 3]) -> Value {
        let is_native = scalar.ty().bits() >= 32 || self.has_half_arithmetic(scalar.ty());
        let work = if is_native {
            scalar
        } else {
            Scalar::Float(Type::F64)
        };
        let args = args.map(|value| self.convert_lane(value, scalar, work));
        let result = self.b.push(Op::Fma, work.ty(), &args);
        self.convert_lane(result, work, scalar)
    }

    /// `value` is of type `narrow`, extended with zeros to at least 32 bits.
    fn bit_operation(&mut self, primitive: Primitive, value: Value, narrow: Type) -> Value {
        let spare = u64::from(self.b.ty(value).bits() - narrow.bits());
        match primitive {
            Primitive::PopCount => self.b.unary(UnaryOp::PopCount, value),
            Primitive::LeadingZeros => {
                let zeros = self.b.unary(UnaryOp::LeadingZeros, value);
                self.b.binary_const(BinaryOp::Sub, zeros, spare)
            }
            Primitive::TrailingZeros => {
                let bounded = self.b.binary_const(BinaryOp::Or, value, !narrow.mask());
                let reversed = self.b.unary(UnaryOp::BitReverse, bounded);
                self.b.unary(UnaryOp::LeadingZeros, reversed)
            }
            _ => {
                let turned = if primitive == Primitive::ByteSwap {
                    self.swap_bytes(value)
                } else {
                    self.b.unary(UnaryOp::BitReverse, value)
                };
                self.b.binary_const(BinaryOp::LShr, turned, spare)
            }
        }
    }

    fn swap_bytes(&mut self, value: Value) -> Value {
        if self.b.ty(value) == Type::I8 {
            return value;
        }
        let [low, high] = self.b.halves(value).map(|half| self.swap_bytes(half));
        self.b.concat(high, low)
    }

    /// The bytes behind a `void *`, as aligned as the pointer that it was converted from says.
    fn bytes_at(&mut self, mut pointer: &'a Expr<'a>) -> Lowered<Place> {
        while let ExprKind::Convert(inner) = pointer.kind
            && self.target_of(pointer.ty).unqualified() == hir::Type::VOID
            && matches!(self.scalar(inner.ty)?, Scalar::Pointer(_))
        {
            pointer = inner;
        }
        let mut place = self.pointee(pointer)?;
        // `memcpy` is how programs read through pointers that are not aligned as their type says.
        if !matches!(pointer.kind, ExprKind::AddressOf(_)) {
            place.access.align = 1;
        }
        Ok(place)
    }

    fn block_operation(&mut self, primitive: Primitive, args: &'a [&'a Expr<'a>]) -> Lowered<()> {
        let to = self.bytes_at(args[0])?;
        let (op, source) = if primitive == Primitive::MemSet {
            (
                Op::MemSet {
                    align: to.access.align,
                },
                self.single(args[1])?,
            )
        } else {
            let from = self.bytes_at(args[1])?;
            let align = to.access.align.min(from.access.align);
            (
                Op::MemCopy {
                    align,
                    may_overlap: primitive == Primitive::MemMove,
                },
                from.pointer,
            )
        };
        let size = self.single(args[2])?;
        self.b.push(op, Type::Void, &[to.pointer, source, size]);
        Ok(())
    }

    /// One slot serves all calls of `printf` in a function.
    fn printf_buffer(&mut self, size: u64, align: u64) -> Value {
        let buffer = *self
            .printf_buffer
            .get_or_insert_with(|| self.b.func.add_slot(0, 1));
        if let Op::Slot(index) = self.b.func[buffer].op {
            let slot = &mut self.b.func.slots[index as usize];
            (slot.size, slot.align) = (slot.size.max(size), slot.align.max(align));
        }
        buffer
    }

    /// The driver's `vprintf` takes the arguments packed like the members of a struct.
    fn printf(&mut self, args: &'a [&'a Expr<'a>]) -> Lowered<Value> {
        if self.unit.options.config.target.is_amd() {
            return Err("`printf` is not supported for AMD targets".into());
        }
        let format = self.single(args[0])?;
        let format = self.change_space(format, Space::Generic);
        let (mut members, mut size, mut align) = (Vec::new(), 0u64, 8);
        for &arg in &args[1..] {
            let layout = self.layout(arg.ty)?;
            (size, align) = (size.next_multiple_of(layout.align), layout.align.max(align));
            members.push((size, arg.ty, self.passed(arg)?));
            size += layout.size;
        }
        let buffer = if members.is_empty() {
            self.b.constant(Type::PTR, 0)
        } else {
            self.printf_buffer(size, align)
        };
        for (offset, ty, values) in members {
            let member = self.offset(Place::new(buffer, align), offset);
            self.store_passed(member, ty, &values)?;
        }
        let signature = Signature {
            params: vec![Abi::scalar(Type::PTR); 2],
            result: Some(Abi::scalar(Type::I32)),
        };
        let vprintf = self.unit.import("vprintf", signature)?;
        Ok(self.b.push(Op::Call(vprintf), Type::I32, &[format, buffer]))
    }
}
