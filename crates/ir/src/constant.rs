//! Evaluates operations on constants, exactly as a GPU would.

use warplens_arithmetic::{Float, Int};

use crate::{BinaryOp, CastOp, Function, Op, Type, UnaryOp, Value};

fn float(ty: Type) -> Float {
    match ty {
        Type::F16 => Float::Half,
        Type::BF16 => Float::BFloat,
        Type::F32 => Float::Single,
        _ => Float::Double,
    }
}

/// The number that the bits of a float type stand for.
pub fn float_value(ty: Type, bits: u64) -> f64 {
    float(ty).decode(bits)
}

/// The bits of the nearest value of a float type.
pub fn float_bits(ty: Type, value: f64) -> u64 {
    float(ty).encode(value)
}

/// The result of `op`, if all its arguments are constants. With `ftz`, whatever involves a
/// single-precision denormal is left to run time.
pub(crate) fn fold(func: &Function, op: Op, ty: Type, args: &[Value], ftz: bool) -> Option<u64> {
    let mut bits = [0; 3];
    if args.is_empty() || args.len() > bits.len() {
        return None;
    }
    for (bits, &arg) in bits.iter_mut().zip(args) {
        *bits = func.as_const(arg)?;
    }
    let from = func.ty(args[0]);
    let result = evaluate(op, ty, from, bits)?;
    let is_denormal = |ty, bits| ty == Type::F32 && f32::from_bits(bits as u32).is_subnormal();
    let flushes = is_denormal(ty, result) || bits.iter().any(|&bits| is_denormal(from, bits));
    (!(ftz && flushes) || op == Op::Cast(CastOp::Bits)).then_some(result)
}

/// Applies `op` to operands of which the first has type `from`.
pub(crate) fn evaluate(op: Op, ty: Type, from: Type, [a, b, c]: [u64; 3]) -> Option<u64> {
    let (int, real) = (Int(from.bits()), |bits| float_value(from, bits));
    let result = match op {
        // These change only the sign bit, of a NaN too.
        Op::Unary(UnaryOp::FNeg) => a ^ ty.sign_bit(),
        Op::Unary(UnaryOp::FAbs) => a & !ty.sign_bit(),
        Op::Binary(BinaryOp::CopySign, _) => a & !ty.sign_bit() | b & ty.sign_bit(),
        Op::Unary(op) if ty.is_float() => number(ty, float(ty).unary(op, real(a))?)?,
        Op::Unary(op) => int.unary(op, a.into())? as u64,
        Op::Binary(op, _) if op.is_float() => number(ty, float(ty).binary(op, real(a), real(b))?)?,
        Op::Binary(op, _) => int.binary(op, a.into(), b.into())? as u64,
        Op::Fma => number(ty, float(ty).fma(real(a), real(b), real(c))?)?,
        Op::Compare(condition) if from.is_float() => {
            condition.accepts(real(a).partial_cmp(&real(b))).into()
        }
        Op::Compare(condition) => int.compare(condition, a.into(), b.into()).into(),
        Op::Cast(op) => cast(op, ty, from, a)?,
        Op::Select => {
            if a != 0 {
                b
            } else {
                c
            }
        }
        Op::Concat => a | b << from.bits(),
        Op::Extract(bit) => a >> bit,
        Op::PtrAdd => a.wrapping_add(b),
        _ => return None,
    };
    Some(result & ty.mask())
}

/// The bits of a computed float. Which NaN an operation gives is the hardware's business.
fn number(ty: Type, value: f64) -> Option<u64> {
    (!value.is_nan()).then(|| float_bits(ty, value))
}

fn cast(op: CastOp, to: Type, from: Type, a: u64) -> Option<u64> {
    let from_int = |value: i128| number(to, float(to).of_int(value));
    let to_int = |low: i128, high: i128| {
        let value = float_value(from, a);
        (!value.is_nan()).then(|| (value as i128).clamp(low, high) as u64)
    };
    match op {
        CastOp::ZeroExtend | CastOp::Bits => Some(a),
        CastOp::SignExtend => Some(from.signed(a) as u64),
        CastOp::Float => number(to, float_value(from, a)),
        CastOp::FloatToSigned => to_int(-i128::from(to.sign_bit()), i128::from(to.sign_bit()) - 1),
        CastOp::FloatToUnsigned => to_int(0, to.mask().into()),
        CastOp::SignedToFloat => from_int(from.signed(a).into()),
        CastOp::UnsignedToFloat => from_int(a.into()),
        CastOp::Space => None,
    }
}
