//! Operations and their effects.

use crate::{AsmId, BinaryOp, Condition, FuncId, OpaqueId, SignatureId, Symbol, UnaryOp};

/// What an instruction computes. The comments name its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits of a number or pointer. Like the next three, it stands in no block.
    Const(u64),
    /// Any value that suits the optimiser.
    Undef,
    /// The address of a variable or function, in the space that the value's type names.
    Address(Symbol),
    /// The address of the function's stack slot with this index.
    Slot(u32),
    /// A parameter of a block.
    Param,
    /// `[instruction]`: a result after the first. These follow their instruction in numbering.
    Result,
    /// `[value]`: what is left of a replaced value, until its uses have been rewritten.
    Alias,
    Unary(UnaryOp),
    /// The amount of a shift is an `I32`.
    Binary(BinaryOp, Wrap),
    /// `[a, b, c]`: `a * b + c`, rounded once.
    Fma,
    Compare(Condition),
    Cast(CastOp),
    /// `[condition, if_true, if_false]`
    Select,
    /// `[low, high]`: an integer twice as wide.
    Concat,
    /// `[integer]`: a narrower integer that starts at this bit. At bit 0 this is truncation.
    Extract(u8),
    /// `[pointer, bytes]`
    PtrAdd,
    /// `[pointer]`: the same pointer, of which the source promises `restrict` for the whole function.
    Restrict,
    /// `[pointer]`. With several results it reads consecutive values in one access.
    Load(Access),
    /// `[pointer, value...]`
    Store(Access),
    /// `[pointer, operand]`, or `[pointer, expected, desired]`: gives the old value.
    Atomic(AtomicOp, Ordering, Scope),
    Fence(Ordering, Scope),
    /// `[to, from, bytes]`, where both pointers have this alignment.
    MemCopy {
        align: u32,
        may_overlap: bool,
    },
    /// `[to, byte, bytes]`
    MemSet {
        align: u32,
    },
    /// `[slot]`: the slot's contents are arbitrary from here on.
    Forget,
    /// `[actual, guess]`: stays until the two are found equal. It never outlives its pass.
    Expect,
    Call(FuncId),
    /// `[callee, argument...]`
    CallIndirect(SignatureId),
    /// Each operand and result is as many values as [`crate::carrier`] says.
    Builtin(warplens_db::Operation),
    /// Inline assembly. One that is not volatile may be dropped when its results are unused.
    Asm {
        id: AsmId,
        volatile: bool,
        /// It is not volatile, and its text is only arithmetic on its operands.
        pure: bool,
    },
    /// `[operand..., call...]`: what a sketch does not spell out. If it is watched, inlining
    /// appends the [`crate::Loc`] of each call as a constant.
    Opaque {
        id: OpaqueId,
        volatile: bool,
    },
    Trap,
}

/// Whether integer arithmetic may overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Wraps,
    /// The source promises that the signed result fits.
    NoSignedWrap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastOp {
    ZeroExtend,
    SignExtend,
    /// The same bits as another type of the same width: integer, float or pointer.
    Bits,
    /// Between float types, to nearest.
    Float,
    /// Toward zero. What is out of range saturates.
    FloatToSigned,
    FloatToUnsigned,
    SignedToFloat,
    UnsignedToFloat,
    /// Between the generic space and another.
    Space,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    Exchange,
    CompareExchange,
    Add,
    FAdd,
    And,
    Or,
    Xor,
    SMin,
    SMax,
    UMin,
    UMax,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
    Sequential,
}

impl Ordering {
    pub fn acquires(self) -> bool {
        !matches!(self, Ordering::Relaxed | Ordering::Release)
    }

    pub fn releases(self) -> bool {
        !matches!(self, Ordering::Relaxed | Ordering::Acquire)
    }
}

/// The threads with which an atomic operation synchronises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Block,
    Cluster,
    Device,
    System,
}

/// How a load or store reaches memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    /// In bytes; never less than the size of the access.
    pub align: u32,
    pub volatile: bool,
    /// Nothing writes this memory while the kernel runs.
    pub invariant: bool,
    pub atomic: Option<(Ordering, Scope)>,
}

impl Access {
    pub fn aligned(align: u64) -> Self {
        Self {
            align: align.min(1 << 12) as u32,
            volatile: false,
            invariant: false,
            atomic: None,
        }
    }

    /// Whether the access may be removed, split or merged.
    pub fn is_plain(self) -> bool {
        !self.volatile && self.atomic.is_none()
    }

    /// The same kind of access, `offset` bytes further on.
    pub fn at(self, offset: u64) -> Self {
        let align = 1 << (u64::from(self.align) | offset).trailing_zeros();
        Self { align, ..self }
    }
}

/// What an operation does besides computing its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    pub reads: bool,
    /// It writes memory or is otherwise observable, so it stays even when its results are unused.
    pub writes: bool,
    /// Its result depends on when it runs or on which threads run it together.
    pub pinned: bool,
}

impl Effects {
    const NONE: Self = Self {
        reads: false,
        writes: false,
        pinned: false,
    };
    const ALL: Self = Self {
        reads: true,
        writes: true,
        pinned: true,
    };

    /// Whether the results depend on the arguments alone.
    pub fn is_pure(self) -> bool {
        self == Self::NONE
    }
}

impl Op {
    pub fn binary(op: BinaryOp) -> Op {
        Op::Binary(op, Wrap::Wraps)
    }

    /// Whether the value stands in no block and is available everywhere.
    pub fn is_constant(self) -> bool {
        matches!(
            self,
            Op::Const(_) | Op::Undef | Op::Address(_) | Op::Slot(_)
        )
    }

    pub fn effects(self) -> Effects {
        match self {
            Op::Load(access) if access.is_plain() => Effects {
                reads: !access.invariant,
                ..Effects::NONE
            },
            Op::Store(access) if access.is_plain() => Effects {
                writes: true,
                ..Effects::NONE
            },
            Op::MemCopy { .. } | Op::MemSet { .. } | Op::Forget => Effects {
                pinned: false,
                ..Effects::ALL
            },
            Op::Asm { pure: true, .. } => Effects::NONE,
            Op::Asm {
                volatile: false, ..
            } => Effects {
                writes: false,
                ..Effects::ALL
            },
            Op::Builtin(operation) => {
                let row = operation.effects();
                Effects {
                    reads: row.reads || row.writes,
                    writes: !row.is_removable(),
                    pinned: row.convergent || row.volatile,
                }
            }
            Op::Load(_)
            | Op::Store(_)
            | Op::Atomic(..)
            | Op::Fence(..)
            | Op::Expect
            | Op::Call(_)
            | Op::CallIndirect(_)
            | Op::Asm { .. }
            | Op::Opaque { volatile: true, .. }
            | Op::Trap => Effects::ALL,
            _ => Effects::NONE,
        }
    }

    /// Whether it is cheap and harmless to run where the program did not ask for it.
    pub fn is_speculable(self) -> bool {
        match self {
            Op::Binary(op, _) => !op.is_division(),
            Op::Unary(op) => op != UnaryOp::Sqrt,
            Op::Fma
            | Op::Compare(_)
            | Op::Cast(_)
            | Op::Select
            | Op::Concat
            | Op::Extract(_)
            | Op::PtrAdd => true,
            _ => false,
        }
    }
}
