//! Atomic operations. What no instruction does is a compare-and-swap loop on the enclosing word.

use smallvec::smallvec;
use warplens_ir::{Access, Args, AtomicOp, BinaryOp, Condition, Op, Ordering, Scope, Type, Value};
use warplens_sema::hir::{self, Expr, MemoryOrder, MemoryScope};

use super::{Lowered, Lowerer};
use crate::abi::Scalar;

/// The first targets that add doubles atomically, that have scopes, and that have orderings.
const DOUBLE_ADD: u32 = 60;
const SCOPES: u32 = 60;
const ORDERINGS: u32 = 70;

type Semantics = (Ordering, Scope);

pub(super) fn semantics(order: MemoryOrder, scope: MemoryScope) -> Semantics {
    let ordering = match order {
        MemoryOrder::Relaxed => Ordering::Relaxed,
        MemoryOrder::Acquire => Ordering::Acquire,
        MemoryOrder::Release => Ordering::Release,
        MemoryOrder::AcquireRelease => Ordering::AcquireRelease,
        MemoryOrder::Sequential => Ordering::Sequential,
    };
    let scope = match scope {
        MemoryScope::System => Scope::System,
        MemoryScope::Device => Scope::Device,
        MemoryScope::Cluster => Scope::Cluster,
        MemoryScope::Block | MemoryScope::Warp | MemoryScope::Thread => Scope::Block,
    };
    (ordering, scope)
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn atomic(
        &mut self,
        op: hir::AtomicOp,
        semantics: Semantics,
        args: &'a [&'a Expr<'a>],
    ) -> Lowered<Args> {
        let ty = self.target_of(args[0].ty);
        let Some((scalar, 1)) = self.shape(ty)?.lanes() else {
            return Err(format!(
                "atomic operations on `{}` are not supported",
                self.program.describe_type(ty)
            ));
        };
        let pointer = self.single(args[0])?;
        let mut operands = Args::new();
        for &arg in &args[1..] {
            operands.extend(self.passed(arg)?);
        }
        if self.sm() >= ORDERINGS {
            return Ok(self.atomic_access(op, scalar, semantics, pointer, &operands));
        }
        // Older targets order a relaxed access by fences around it.
        let (ordering, scope) = semantics;
        let fence = Op::Fence(Ordering::AcquireRelease, scope);
        let relaxed = (
            Ordering::Relaxed,
            if self.sm() < SCOPES {
                Scope::Device
            } else {
                scope
            },
        );
        if ordering.releases() {
            self.b.push(fence, Type::Void, &[]);
        }
        let old = self.atomic_access(op, scalar, relaxed, pointer, &operands);
        if ordering.acquires() {
            self.b.push(fence, Type::Void, &[]);
        }
        Ok(old)
    }

    fn atomic_access(
        &mut self,
        op: hir::AtomicOp,
        scalar: Scalar,
        semantics: Semantics,
        pointer: Value,
        operands: &[Value],
    ) -> Args {
        let word = scalar.stored().as_int();
        let access = |ordering| Access {
            atomic: Some((ordering, semantics.1)),
            ..Access::aligned(word.bytes())
        };
        let old = match (op, semantics.0) {
            (hir::AtomicOp::Load, Ordering::Release | Ordering::AcquireRelease) => {
                self.b.load(word, pointer, access(Ordering::Acquire))
            }
            (hir::AtomicOp::Load, ordering) => self.b.load(word, pointer, access(ordering)),
            (hir::AtomicOp::Store, ordering) => {
                let ordering = if matches!(ordering, Ordering::Acquire | Ordering::AcquireRelease) {
                    Ordering::Release
                } else {
                    ordering
                };
                let bits = self.b.bits_of(operands[0]);
                self.b.store(pointer, bits, access(ordering));
                return Args::new();
            }
            _ => match self.native_atomic(op, scalar) {
                Some(native) => self.modify(
                    native,
                    op == hir::AtomicOp::Sub,
                    semantics,
                    pointer,
                    operands,
                ),
                None => self.modify_in_loop(op, scalar, semantics, pointer, operands),
            },
        };
        let old = self.b.reinterpret(old, scalar.stored());
        smallvec![self.unstore(old, scalar)]
    }

    fn native_atomic(&self, op: hir::AtomicOp, scalar: Scalar) -> Option<AtomicOp> {
        let (ty, signed) = (scalar.stored(), scalar.is_signed());
        Some(match op {
            _ if ty.bits() < 32 => return None,
            hir::AtomicOp::Exchange => AtomicOp::Exchange,
            hir::AtomicOp::CompareExchange => AtomicOp::CompareExchange,
            hir::AtomicOp::Add | hir::AtomicOp::Sub
                if ty == Type::F32 || ty == Type::F64 && self.sm() >= DOUBLE_ADD =>
            {
                AtomicOp::FAdd
            }
            _ if ty.is_float() => return None,
            hir::AtomicOp::Add | hir::AtomicOp::Sub => AtomicOp::Add,
            hir::AtomicOp::And => AtomicOp::And,
            hir::AtomicOp::Or => AtomicOp::Or,
            hir::AtomicOp::Xor => AtomicOp::Xor,
            hir::AtomicOp::Min if signed => AtomicOp::SMin,
            hir::AtomicOp::Min => AtomicOp::UMin,
            hir::AtomicOp::Max if signed => AtomicOp::SMax,
            hir::AtomicOp::Max => AtomicOp::UMax,
            _ => return None,
        })
    }

    /// One instruction. PTX has no atomic subtraction, so that adds the negated operand.
    fn modify(
        &mut self,
        op: AtomicOp,
        negated: bool,
        (ordering, scope): Semantics,
        pointer: Value,
        operands: &[Value],
    ) -> Value {
        let mut args: Args = smallvec![pointer];
        for &operand in operands {
            let operand = if op == AtomicOp::FAdd {
                operand
            } else {
                self.b.bits_of(operand)
            };
            args.push(if negated {
                self.b.negate(operand)
            } else {
                operand
            });
        }
        self.b
            .push(Op::Atomic(op, ordering, scope), self.b.ty(args[1]), &args)
    }

    fn modify_in_loop(
        &mut self,
        op: hir::AtomicOp,
        scalar: Scalar,
        semantics: Semantics,
        pointer: Value,
        operands: &[Value],
    ) -> Value {
        let field = scalar.stored().as_int();
        let word = Type::int(field.bytes().max(4));
        let address = self.b.bits_of(pointer);
        let misalignment =
            self.b
                .binary_const(BinaryOp::And, address, word.bytes() - field.bytes());
        let back = self.b.negate(misalignment);
        let pointer = self.b.ptr_add(pointer, back);
        let shift = self.b.resize(misalignment, Type::I32, false);
        let shift = self.b.binary_const(BinaryOp::Mul, shift, 8);
        let guess = self.b.load(
            word,
            pointer,
            Access {
                volatile: true,
                ..Access::aligned(word.bytes())
            },
        );
        let [head, after] = self.new_blocks();
        self.jump(head, &[guess]);
        self.b.block = head;
        let assumed = self.b.func.add_param(head, word);
        let old = self.b.binary(BinaryOp::LShr, assumed, shift);
        let old = self.b.resize(old, field, false);
        let new = self.modified(op, scalar, old, operands);
        let change = self.b.binary(BinaryOp::Xor, old, new);
        let change = self.b.resize(change, word, false);
        let change = self.b.binary(BinaryOp::Shl, change, shift);
        let desired = self.b.binary(BinaryOp::Xor, assumed, change);
        let seen = self.modify(
            AtomicOp::CompareExchange,
            false,
            semantics,
            pointer,
            &[assumed, desired],
        );
        let has_failed = self.b.compare(Condition::NE, seen, assumed);
        self.branch(has_failed, head, after);
        self.b.func[head].exit.edges_mut()[0].args.push(seen);
        self.b.block = after;
        old
    }

    /// The bits that the operation leaves in place of the bits `old`.
    fn modified(
        &mut self,
        op: hir::AtomicOp,
        scalar: Scalar,
        old: Value,
        operands: &[Value],
    ) -> Value {
        use BinaryOp::*;
        let operand = self.b.bits_of(operands[0]);
        let (on_floats, signed, unsigned) = match op {
            hir::AtomicOp::CompareExchange => {
                let (is_expected, desired) = (
                    self.b.compare(Condition::EQ, old, operand),
                    self.b.bits_of(operands[1]),
                );
                return self.b.select(is_expected, desired, old);
            }
            hir::AtomicOp::Load | hir::AtomicOp::Store | hir::AtomicOp::Exchange => return operand,
            hir::AtomicOp::Nand => {
                let both = self.b.binary(And, old, operand);
                return self.b.not(both);
            }
            hir::AtomicOp::And => return self.b.binary(And, old, operand),
            hir::AtomicOp::Or => return self.b.binary(Or, old, operand),
            hir::AtomicOp::Xor => return self.b.binary(Xor, old, operand),
            hir::AtomicOp::Add => (FAdd, Add, Add),
            hir::AtomicOp::Sub => (FSub, Sub, Sub),
            hir::AtomicOp::Min => (FMin, SMin, UMin),
            hir::AtomicOp::Max => (FMax, SMax, UMax),
        };
        let Scalar::Float(ty) = scalar else {
            return self.b.binary(
                if scalar.is_signed() { signed } else { unsigned },
                old,
                operand,
            );
        };
        let old = self.b.reinterpret(old, ty);
        let new = self.binary_lane(on_floats, scalar, old, operands[0]);
        self.b.bits_of(new)
    }
}
