//! C's operators on constants, shared by folding and by the interpreter. `None` means that the result
//! is not a constant: it is undefined, or depends on where an object lies.

use warplens_arithmetic::{self as arithmetic, Condition, Float, Int};

use crate::eval::Pointer;
use crate::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Scalar<'a> {
    /// Also a pointer that is only a number, such as null.
    Int(i128),
    Float(f64),
    Pointer(Pointer<'a>),
}

pub(crate) fn literal<'a>(expr: &Expr) -> Option<Scalar<'a>> {
    match expr.kind {
        ExprKind::Int(Wide(value)) => Some(Scalar::Int(value)),
        ExprKind::Float(value) => Some(Scalar::Float(value)),
        _ => None,
    }
}

/// Reduces a value to a width and signedness. An unsigned 128-bit value keeps its bits.
pub(crate) fn wrap(value: i128, (bits, is_signed): (u32, bool)) -> i128 {
    if is_signed {
        Int(bits).signed(value as u128)
    } else {
        Int(bits).unsigned(value as u128) as i128
    }
}

/// Pointers count as unsigned numbers.
fn shape(program: &Program, ty: Type) -> Option<(u32, bool)> {
    program.integer_shape(ty).or(matches!(
        program.kind(ty),
        TypeKind::Pointer(_) | TypeKind::NullPtr
    )
    .then_some((64, false)))
}

fn format(kind: TypeKind) -> Float {
    match kind {
        TypeKind::Float(FloatKind::Half) => Float::Half,
        TypeKind::Float(FloatKind::BFloat16) => Float::BFloat,
        TypeKind::Float(FloatKind::Float) => Float::Single,
        _ => Float::Double,
    }
}

/// The nearest value of a floating-point type, rounded only once.
pub(crate) fn round_to(value: f64, kind: TypeKind) -> f64 {
    format(kind).round(value)
}

pub(crate) fn convert<'a>(
    program: &Program,
    value: Scalar<'a>,
    from: Type,
    to: Type,
) -> Option<Scalar<'a>> {
    let is_huge = |value: i128| value < 0 && shape(program, from) == Some((128, false));
    Some(match (value, program.kind(to)) {
        (Scalar::Int(value), TypeKind::Bool) => Scalar::Int((value != 0).into()),
        (Scalar::Float(value), TypeKind::Bool) => Scalar::Int((value != 0.0).into()),
        (Scalar::Pointer(_), TypeKind::Bool) => Scalar::Int(1),
        (Scalar::Pointer(_), TypeKind::Pointer(_)) => value,
        (Scalar::Pointer(_), _) => return None,
        (Scalar::Int(value), kind @ TypeKind::Float(_)) if is_huge(value) => {
            // The bit that is shifted out still counts for rounding.
            let half = (value as u128 >> 1) as i128 | value & 1;
            Scalar::Float(round_to(format(kind).of_int(half) * 2.0, kind))
        }
        (Scalar::Float(value), _)
            if shape(program, to) == Some((128, false))
                && value > -1.0
                && value < 2f64.powi(128) =>
        {
            Scalar::Int(value as u128 as i128)
        }
        (Scalar::Int(value), kind @ TypeKind::Float(_)) => {
            Scalar::Float(format(kind).of_int(value))
        }
        (Scalar::Float(value), kind @ TypeKind::Float(_)) => Scalar::Float(round_to(value, kind)),
        (Scalar::Int(value), _) => Scalar::Int(wrap(value, shape(program, to)?)),
        (Scalar::Float(value), _) => {
            let whole = value as i128;
            ((-(2f64.powi(127))..2f64.powi(127)).contains(&value)
                && wrap(whole, shape(program, to)?) == whole)
                .then_some(Scalar::Int(whole))?
        }
    })
}

pub(crate) fn unary<'a>(
    program: &Program,
    op: UnaryOp,
    value: Scalar<'a>,
    ty: Type,
) -> Option<Scalar<'a>> {
    Some(match (op, value) {
        (UnaryOp::Negate, Scalar::Float(value)) => Scalar::Float(-value),
        (UnaryOp::Negate, Scalar::Int(value)) => {
            Scalar::Int(wrap(value.wrapping_neg(), shape(program, ty)?))
        }
        (UnaryOp::Complement | UnaryOp::Not, Scalar::Int(value)) => {
            Scalar::Int(wrap(!value, shape(program, ty)?))
        }
        _ => return None,
    })
}

pub(crate) fn binary<'a>(
    program: &Program,
    op: BinaryOp,
    left: Scalar<'a>,
    right: Scalar<'a>,
    ty: Type,
) -> Option<Scalar<'a>> {
    use arithmetic::BinaryOp::*;
    let forms = match op {
        BinaryOp::Add => (Add, Add, Some(FAdd)),
        BinaryOp::Sub => (Sub, Sub, Some(FSub)),
        BinaryOp::Mul => (Mul, Mul, Some(FMul)),
        BinaryOp::Div => (SDiv, UDiv, Some(FDiv)),
        BinaryOp::Rem => (SRem, URem, None),
        BinaryOp::Shl => (Shl, Shl, None),
        BinaryOp::Shr => (AShr, LShr, None),
        BinaryOp::And => (And, And, None),
        BinaryOp::Or => (Or, Or, None),
        BinaryOp::Xor => (Xor, Xor, None),
    };
    apply(program, forms, left, right, ty)
}

/// An operation for signed integers, for unsigned ones and for floats.
type Declarations = (
    arithmetic::BinaryOp,
    arithmetic::BinaryOp,
    Option<arithmetic::BinaryOp>,
);

fn apply<'a>(
    program: &Program,
    (signed, unsigned, float): Declarations,
    left: Scalar<'a>,
    right: Scalar<'a>,
    ty: Type,
) -> Option<Scalar<'a>> {
    match (left, right) {
        (Scalar::Float(a), Scalar::Float(b)) => {
            (format(program.kind(ty)).binary(float?, a, b)).map(Scalar::Float)
        }
        (Scalar::Int(a), Scalar::Int(b)) => {
            let (bits, is_signed) = shape(program, ty)?;
            let op = if is_signed { signed } else { unsigned };
            if op.is_shift() && !(0..bits.into()).contains(&b) {
                return None;
            }
            let value = Int(bits).binary(op, a as u128, b as u128)?;
            Some(Scalar::Int(wrap(value as i128, (bits, is_signed))))
        }
        _ => None,
    }
}

pub(crate) fn compare(
    program: &Program,
    op: CompareOp,
    left: Scalar,
    right: Scalar,
    ty: Type,
) -> Option<bool> {
    let order = match (left, right) {
        (Scalar::Float(a), Scalar::Float(b)) => a.partial_cmp(&b),
        (Scalar::Int(a), Scalar::Int(b)) if shape(program, ty)?.1 => Some(a.cmp(&b)),
        (Scalar::Int(a), Scalar::Int(b)) => Some((a as u128).cmp(&(b as u128))),
        (Scalar::Pointer(a), _) | (_, Scalar::Pointer(a)) if a.is_unknown() => return None,
        (Scalar::Pointer(a), Scalar::Pointer(b)) if a.base == b.base => {
            Some(a.offset.cmp(&b.offset))
        }
        (_, Scalar::Pointer(b)) if b.is_unknown() => return None,
        _ if matches!(op, CompareOp::Eq | CompareOp::Ne) => None,
        _ => return None,
    };
    let condition = match op {
        CompareOp::Eq => Condition::EQ,
        CompareOp::Ne => Condition::FLOAT_NE,
        CompareOp::Lt => Condition::LT,
        CompareOp::Le => Condition::LE,
        CompareOp::Gt => Condition::GT,
        CompareOp::Ge => Condition::GE,
    };
    Some(condition.accepts(order))
}

pub(crate) fn primitive<'a>(
    program: &Program,
    primitive: Primitive,
    args: &[Scalar<'a>],
    ty: Type,
) -> Option<Scalar<'a>> {
    use arithmetic::BinaryOp::*;
    use arithmetic::UnaryOp::*;
    let float = format(program.kind(ty));
    match (primitive, args) {
        (Primitive::Min, &[a, b]) => apply(program, (SMin, UMin, Some(FMin)), a, b, ty),
        (Primitive::Max, &[a, b]) => apply(program, (SMax, UMax, Some(FMax)), a, b, ty),
        (Primitive::CopySign, &[Scalar::Float(a), Scalar::Float(b)]) => {
            float.binary(CopySign, a, b).map(Scalar::Float)
        }
        (_, &[Scalar::Float(value)]) => {
            let op = match primitive {
                Primitive::Sqrt => Sqrt,
                Primitive::Abs => FAbs,
                Primitive::Floor => Floor,
                Primitive::Ceil => Ceil,
                Primitive::Trunc => Trunc,
                Primitive::RoundEven => RoundEven,
                Primitive::RoundAway => RoundAway,
                _ => return None,
            };
            float.unary(op, value).map(Scalar::Float)
        }
        (_, &[Scalar::Int(value)]) => {
            let (bits, is_signed) = shape(program, ty)?;
            let unary = |op, value| Int(bits).unary(op, value);
            let value = value as u128;
            let result = match primitive {
                Primitive::Abs if !is_signed => value,
                Primitive::Abs => unary(Abs, value)?,
                Primitive::PopCount => unary(PopCount, value)?,
                Primitive::LeadingZeros => unary(LeadingZeros, value)?,
                Primitive::TrailingZeros => unary(LeadingZeros, unary(BitReverse, value)?)?,
                Primitive::ByteSwap => value.swap_bytes() >> (128 - bits),
                Primitive::BitReverse => unary(BitReverse, value)?,
                _ => return None,
            };
            Some(Scalar::Int(wrap(result as i128, (bits, is_signed))))
        }
        _ => None,
    }
}

/// The number that the first bytes hold.
pub(crate) fn decode<'a>(program: &Program, bytes: &[u8], ty: Type) -> Option<Scalar<'a>> {
    let mut padded = [0; 16];
    let size = program.layout(ty)?.size as usize;
    padded.get_mut(..size)?.copy_from_slice(bytes.get(..size)?);
    let bits = u128::from_le_bytes(padded);
    Some(match program.kind(ty) {
        kind @ TypeKind::Float(_) => Scalar::Float(format(kind).decode(bits as u64)),
        _ => Scalar::Int(wrap(bits as i128, shape(program, ty)?)),
    })
}

/// The bytes of a value, of which its type's size counts. A pointer's are its offset.
pub(crate) fn encode(program: &Program, value: Scalar, ty: Type) -> [u8; 16] {
    let bits: u128 = match (value, program.kind(ty)) {
        (Scalar::Int(value), _) => value as u128,
        (Scalar::Pointer(pointer), _) => pointer.offset as u128,
        (Scalar::Float(value), kind) => format(kind).encode(value).into(),
    };
    bits.to_le_bytes()
}
