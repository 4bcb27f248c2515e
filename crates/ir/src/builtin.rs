//! How the operands and results of the database's operations appear as scalar values.

use std::ops::Range;

use warplens_db::{AddressSpace, Operation, Scalar};

use crate::{Space, Type};

/// The type and number of the values that carry one operand or result. A vector of up to four
/// bytes is packed into one integer, and a larger one is its lanes.
pub fn carrier(ty: warplens_db::Type) -> (Type, usize) {
    let lane = match ty.scalar {
        Scalar::Bool => Type::Bool,
        Scalar::Half => Type::F16,
        Scalar::BFloat => Type::BF16,
        Scalar::Float => Type::F32,
        Scalar::Double => Type::F64,
        integer => Type::int(integer.size().into()),
    };
    match ty.pointer {
        Some(pointer) if pointer.space == AddressSpace::BUFFER => (Type::I64, 2),
        Some(pointer) => (Type::Ptr(Space::from_number(pointer.space.0)), 1),
        None if ty.lanes > 1 && ty.size() <= 4 => (Type::int(ty.size().into()), 1),
        None => (lane, ty.lanes.into()),
    }
}

/// For each operand of the operation, its part of the instruction's arguments.
pub fn operand_ranges(operation: Operation) -> impl Iterator<Item = Range<usize>> {
    operation.operands().iter().scan(0, |next, operand| {
        let start = *next;
        *next += carrier(operand.ty).1;
        Some(start..*next)
    })
}
