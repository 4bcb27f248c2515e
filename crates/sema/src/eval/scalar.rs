//! Arithmetic on constants, shared by folding and by the interpreter. `None` means that the result
//! is not a constant: it is undefined, or depends on where an object lies.

use half::{bf16, f16};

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
        ExprKind::Int(value) => Some(Scalar::Int(value)),
        ExprKind::Float(value) => Some(Scalar::Float(value)),
        _ => None,
    }
}

/// Reduces a value to a width and signedness. An unsigned 128-bit value keeps its bits.
pub(crate) fn wrap(value: i128, (bits, is_signed): (u32, bool)) -> i128 {
    let unused = 128 - bits;
    if is_signed {
        value << unused >> unused
    } else {
        ((value as u128) << unused >> unused) as i128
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

/// The nearest value of a floating-point type, rounded only once.
pub(crate) fn round_to(value: f64, kind: TypeKind) -> f64 {
    let (digits, least_exponent, largest) = match kind {
        TypeKind::Float(FloatKind::Float) => return f64::from(value as f32),
        TypeKind::Float(FloatKind::Half) => (f16::MANTISSA_DIGITS, f16::MIN_EXP, f16::MAX.to_f64()),
        TypeKind::Float(FloatKind::BFloat16) => {
            (bf16::MANTISSA_DIGITS, bf16::MIN_EXP, bf16::MAX.to_f64())
        }
        _ => return value,
    };
    if !value.is_finite() {
        return value;
    }
    let exponent = (value.to_bits() >> 52 & 0x7ff) as i32 - 1022;
    let step = 2f64.powi(exponent.max(least_exponent) - digits as i32);
    let rounded = (value / step).round_ties_even() * step;
    if rounded.abs() > largest {
        f64::INFINITY.copysign(value)
    } else {
        rounded
    }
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
        (Scalar::Int(value), TypeKind::Float(_)) if is_huge(value) => return None,
        (Scalar::Int(value), TypeKind::Float(FloatKind::Float)) => {
            Scalar::Float(f64::from(value as f32))
        }
        (Scalar::Int(value), kind @ TypeKind::Float(_)) => {
            Scalar::Float(round_to(value as f64, kind))
        }
        (Scalar::Float(value), kind @ TypeKind::Float(_)) => Scalar::Float(round_to(value, kind)),
        (Scalar::Int(value), _) => Scalar::Int(wrap(value, shape(program, to)?)),
        (Scalar::Float(value), _) => {
            let whole = value as i128;
            (value.abs() < 1e38 && wrap(whole, shape(program, to)?) == whole)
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
    match (left, right) {
        (Scalar::Float(a), Scalar::Float(b)) => {
            let exact = match op {
                BinaryOp::Add => a + b,
                BinaryOp::Sub => a - b,
                BinaryOp::Mul => a * b,
                BinaryOp::Div => a / b,
                _ => return None,
            };
            Some(Scalar::Float(round_to(exact, program.kind(ty))))
        }
        (Scalar::Int(a), Scalar::Int(b)) => {
            let (bits, is_signed) = shape(program, ty)?;
            let count = u32::try_from(b).ok().filter(|&count| count < bits);
            let value = match (op, is_signed) {
                (BinaryOp::Add, _) => a.wrapping_add(b),
                (BinaryOp::Sub, _) => a.wrapping_sub(b),
                (BinaryOp::Mul, _) => a.wrapping_mul(b),
                (BinaryOp::Div, true) => a.checked_div(b)?,
                (BinaryOp::Rem, true) => a.checked_rem(b)?,
                (BinaryOp::Div, false) => (a as u128).checked_div(b as u128)? as i128,
                (BinaryOp::Rem, false) => (a as u128).checked_rem(b as u128)? as i128,
                (BinaryOp::Shl, _) => a << count?,
                (BinaryOp::Shr, true) => a >> count?,
                (BinaryOp::Shr, false) => (a as u128 >> count?) as i128,
                (BinaryOp::And, _) => a & b,
                (BinaryOp::Or, _) => a | b,
                (BinaryOp::Xor, _) => a ^ b,
            };
            Some(Scalar::Int(wrap(value, (bits, is_signed))))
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
    Some(match (op, order) {
        (CompareOp::Ne, None) => true,
        (_, None) => false,
        (CompareOp::Eq, Some(order)) => order.is_eq(),
        (CompareOp::Ne, Some(order)) => order.is_ne(),
        (CompareOp::Lt, Some(order)) => order.is_lt(),
        (CompareOp::Le, Some(order)) => order.is_le(),
        (CompareOp::Gt, Some(order)) => order.is_gt(),
        (CompareOp::Ge, Some(order)) => order.is_ge(),
    })
}

pub(crate) fn primitive<'a>(
    program: &Program,
    primitive: Primitive,
    args: &[Scalar<'a>],
    ty: Type,
) -> Option<Scalar<'a>> {
    use Scalar::{Float, Int};
    if let Int(value) = *args.first()? {
        let (bits, is_signed) = shape(program, ty)?;
        let (raw, unused) = (wrap(value, (bits, false)) as u128, 128 - bits);
        let result = match (primitive, args) {
            (Primitive::Min | Primitive::Max, &[a, b @ Int(other)]) => {
                if compare(program, CompareOp::Lt, a, b, ty)? == (primitive == Primitive::Min) {
                    value
                } else {
                    other
                }
            }
            (Primitive::Abs, _) => value.wrapping_abs(),
            (Primitive::PopCount, _) => raw.count_ones().into(),
            (Primitive::LeadingZeros, _) => (raw.leading_zeros() - unused).into(),
            (Primitive::TrailingZeros, _) => raw.trailing_zeros().min(bits).into(),
            (Primitive::ByteSwap, _) => (raw.swap_bytes() >> unused) as i128,
            (Primitive::BitReverse, _) => (raw.reverse_bits() >> unused) as i128,
            _ => return None,
        };
        return Some(Int(wrap(result, (bits, is_signed))));
    }
    let exact = match (primitive, args) {
        (Primitive::Sqrt, &[Float(x)]) => x.sqrt(),
        (Primitive::Abs, &[Float(x)]) => x.abs(),
        (Primitive::Floor, &[Float(x)]) => x.floor(),
        (Primitive::Ceil, &[Float(x)]) => x.ceil(),
        (Primitive::Trunc, &[Float(x)]) => x.trunc(),
        (Primitive::RoundEven, &[Float(x)]) => x.round_ties_even(),
        (Primitive::RoundAway, &[Float(x)]) => x.round(),
        (Primitive::Min, &[Float(x), Float(y)]) => x.min(y),
        (Primitive::Max, &[Float(x), Float(y)]) => x.max(y),
        (Primitive::CopySign, &[Float(x), Float(y)]) => x.copysign(y),
        _ => return None,
    };
    Some(Float(round_to(exact, program.kind(ty))))
}

/// The number that the first bytes hold.
pub(crate) fn decode<'a>(program: &Program, bytes: &[u8], ty: Type) -> Option<Scalar<'a>> {
    let mut padded = [0; 16];
    let size = program.layout(ty)?.size as usize;
    padded.get_mut(..size)?.copy_from_slice(bytes.get(..size)?);
    let bits = u128::from_le_bytes(padded);
    Some(match program.kind(ty) {
        TypeKind::Float(FloatKind::Half) => Scalar::Float(f16::from_bits(bits as u16).to_f64()),
        TypeKind::Float(FloatKind::BFloat16) => {
            Scalar::Float(bf16::from_bits(bits as u16).to_f64())
        }
        TypeKind::Float(FloatKind::Float) => Scalar::Float(f32::from_bits(bits as u32).into()),
        TypeKind::Float(_) => Scalar::Float(f64::from_bits(bits as u64)),
        _ => Scalar::Int(wrap(bits as i128, shape(program, ty)?)),
    })
}

/// The bytes of a value, of which its type's size counts. A pointer's are its offset.
pub(crate) fn encode(program: &Program, value: Scalar, ty: Type) -> [u8; 16] {
    let bits: u128 = match (value, program.kind(ty)) {
        (Scalar::Int(value), _) => value as u128,
        (Scalar::Pointer(pointer), _) => pointer.offset as u128,
        (Scalar::Float(value), TypeKind::Float(FloatKind::Half)) => {
            f16::from_f64(value).to_bits().into()
        }
        (Scalar::Float(value), TypeKind::Float(FloatKind::BFloat16)) => {
            bf16::from_f64(value).to_bits().into()
        }
        (Scalar::Float(value), TypeKind::Float(FloatKind::Float)) => {
            (value as f32).to_bits().into()
        }
        (Scalar::Float(value), _) => value.to_bits().into(),
    };
    bits.to_le_bytes()
}
