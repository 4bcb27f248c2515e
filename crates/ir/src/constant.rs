//! Evaluates operations on constants, exactly as a GPU would.

use half::{bf16, f16};

use crate::{BinaryOp, CastOp, Function, Op, Type, UnaryOp, Value};

/// The number that the bits of a float type stand for.
pub fn float_value(ty: Type, bits: u64) -> f64 {
    match ty {
        Type::F16 => f16::from_bits(bits as u16).to_f64(),
        Type::BF16 => bf16::from_bits(bits as u16).to_f64(),
        Type::F32 => f64::from(f32::from_bits(bits as u32)),
        _ => f64::from_bits(bits),
    }
}

/// The bits of the nearest value of a float type.
pub fn float_bits(ty: Type, value: f64) -> u64 {
    match ty {
        Type::F16 => f16::from_f32(round_to_odd(value)).to_bits().into(),
        Type::BF16 => bf16::from_f32(round_to_odd(value)).to_bits().into(),
        Type::F32 => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

/// Narrows so that a second rounding gives what a single one would have.
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if value.is_nan() || f64::from(nearest) == value {
        return nearest;
    }
    let toward_zero = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    f32::from_bits(toward_zero | 1)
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
    let result = match op {
        Op::Unary(op) => unary(op, ty, a)?,
        Op::Binary(op, _) if op.is_float() => float_binary(op, ty, a, b)?,
        Op::Binary(op, _) => int_binary(op, ty, a, b)?,
        Op::Fma => {
            let [a, b, c] = [a, b, c].map(|bits| float_value(ty, bits));
            match ty {
                Type::F32 => number(ty, (a as f32).mul_add(b as f32, c as f32).into())?,
                Type::F64 => number(ty, a.mul_add(b, c))?,
                _ => return None,
            }
        }
        Op::Compare(condition) => u64::from(condition.accepts(if from.is_float() {
            float_value(from, a).partial_cmp(&float_value(from, b))
        } else if condition.signed {
            Some(from.signed(a).cmp(&from.signed(b)))
        } else {
            Some(a.cmp(&b))
        })),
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

fn unary(op: UnaryOp, ty: Type, a: u64) -> Option<u64> {
    let unused = 64 - ty.bits();
    let float = || float_value(ty, a);
    match op {
        UnaryOp::Abs => Some(ty.signed(a).unsigned_abs()),
        UnaryOp::PopCount => Some(a.count_ones().into()),
        UnaryOp::LeadingZeros => Some((a.leading_zeros() - unused).into()),
        UnaryOp::BitReverse => Some(a.reverse_bits() >> unused),
        UnaryOp::FNeg => Some(a ^ ty.sign_bit()),
        UnaryOp::FAbs => Some(a & !ty.sign_bit()),
        UnaryOp::Sqrt => number(ty, float().sqrt()),
        UnaryOp::Floor => number(ty, float().floor()),
        UnaryOp::Ceil => number(ty, float().ceil()),
        UnaryOp::Trunc => number(ty, float().trunc()),
        UnaryOp::RoundAway => number(ty, float().round()),
        UnaryOp::RoundEven => number(ty, float().round_ties_even()),
    }
}

fn int_binary(op: BinaryOp, ty: Type, a: u64, b: u64) -> Option<u64> {
    let (signed_a, signed_b) = (ty.signed(a), ty.signed(b));
    Some(match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::SMulHigh => ((i128::from(signed_a) * i128::from(signed_b)) >> ty.bits()) as u64,
        BinaryOp::UMulHigh => ((u128::from(a) * u128::from(b)) >> ty.bits()) as u64,
        BinaryOp::SDiv => signed_a.checked_div(signed_b)? as u64,
        BinaryOp::UDiv => a.checked_div(b)?,
        BinaryOp::SRem => signed_a.checked_rem(signed_b)? as u64,
        BinaryOp::URem => a.checked_rem(b)?,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::Shl => a.checked_shl(b as u32).unwrap_or(0),
        BinaryOp::LShr => a.checked_shr(b as u32).unwrap_or(0),
        BinaryOp::AShr => (signed_a >> b.min(63)) as u64,
        BinaryOp::SMin => signed_a.min(signed_b) as u64,
        BinaryOp::SMax => signed_a.max(signed_b) as u64,
        BinaryOp::UMin => a.min(b),
        BinaryOp::UMax => a.max(b),
        _ => return None,
    })
}

/// Double precision has more than twice the digits of the narrower types, so rounding its result
/// again gives the correctly rounded one.
fn float_binary(op: BinaryOp, ty: Type, a: u64, b: u64) -> Option<u64> {
    let (x, y) = (float_value(ty, a), float_value(ty, b));
    match op {
        BinaryOp::FAdd => number(ty, x + y),
        BinaryOp::FSub => number(ty, x - y),
        BinaryOp::FMul => number(ty, x * y),
        BinaryOp::FDiv => number(ty, x / y),
        // Equal operands differ at most in the sign of zero, where -0 is the lesser.
        BinaryOp::FMin if x == y => Some(a | b),
        BinaryOp::FMax if x == y => Some(a & b),
        BinaryOp::FMin => number(ty, x.min(y)),
        BinaryOp::FMax => number(ty, x.max(y)),
        BinaryOp::CopySign => Some(a & !ty.sign_bit() | b & ty.sign_bit()),
        _ => None,
    }
}

fn cast(op: CastOp, to: Type, from: Type, a: u64) -> Option<u64> {
    let from_int = |value: i128| match to {
        Type::F32 => Some((value as f32).to_bits().into()),
        Type::F64 => Some((value as f64).to_bits()),
        _ => (value.unsigned_abs() < 1 << 53).then(|| float_bits(to, value as f64)),
    };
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
