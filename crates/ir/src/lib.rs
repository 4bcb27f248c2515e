//! The SSA form that stands between the typed tree and the printers, with its verifier and passes.
//!
//! Invariants:
//! - It knows nothing of C++. Every value is a scalar; aggregates live in memory, or travel as
//!   several scalars through calls.
//! - Blocks take parameters in place of phi nodes, so an edge carries its own arguments and
//!   no list of predecessors has to be kept up to date.
//! - What a builtin may do is read from its row in the database, never from its name.
//! - No pass moves or merges a convergent operation across control flow.
//! - Nothing recurses on the depth of blocks or values without a small fixed bound.

pub mod analysis;
mod builder;
mod builtin;
mod constant;
mod function;
mod module;
mod op;
pub mod passes;
mod print;
mod types;
mod verify;
pub mod witness;

pub use builder::{Builder, CountedLoop};
pub use builtin::{carrier, operand_ranges};
pub use constant::{float_bits, float_value};
pub use function::{Args, Block, BlockData, Edge, Exit, Function, Inst, Slot, Unroll, Value};
pub use module::{
    Abi, Asm, AsmId, AsmOperand, AsmPart, FloatMode, FuncId, FunctionDecl, Global, GlobalId,
    Inlining, Kernel, Linkage, Loc, Module, Opaque, OpaqueId, OpaqueKind, Piece, Relocation,
    Signature, SignatureId, Symbol,
};
pub use op::{Access, AtomicOp, CastOp, Effects, Op, Ordering, Scope, Wrap};
pub use types::{Space, Type};
pub use verify::{VerifyError, verify};
pub use warplens_arithmetic::{BinaryOp, Condition, UnaryOp};

/// Declares a typed 32-bit index.
macro_rules! entity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            #[inline(always)]
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use entity;
