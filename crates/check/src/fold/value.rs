//! What the walk knows about one value.

use std::cmp::Ordering;
use std::rc::Rc;

use warplens_sema::hir::{BinaryOp, CompareOp, FunctionId, RecordId};

use super::memory::Object;

/// One bit for each deferred effect, which happens only if the value is used.
pub(super) type Owed = u64;
/// The width in bits and the signedness of an integer type.
pub(super) type Shape = (u32, bool);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Value {
    pub kind: Kind,
    pub owed: Owed,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// Never written.
    Undefined,
    /// An integer between two bounds: a constant if they are equal, else run-time data.
    Range(i128, i128),
    /// A run-time integer that a branch has shown to differ from this constant.
    Except(i128),
    /// The bits of an `f64`, so that NaN equals itself.
    Float(u64),
    Unknown(Unknown),
    Address(Address),
    Function(FunctionId),
    /// The table with this index in a class's `vtables`.
    Vtable(RecordId, usize),
    /// A class, array or vector.
    Object(Rc<Object>),
}

/// Why a value is not known. Mixing the two gives the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unknown {
    /// An optimiser may find it constant.
    Foldable,
    /// It depends on data that exists only at run time.
    Runtime,
}

/// A pointer into a local variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub object: usize,
    pub offset: Result<u32, Unknown>,
    /// The bytes of the array that it points into, which bound an unknown offset.
    pub within: (u32, u32),
}

impl From<Kind> for Value {
    fn from(kind: Kind) -> Value {
        Value { kind, owed: 0 }
    }
}

impl Value {
    pub const RUNTIME: Value = Value {
        kind: Kind::Unknown(Unknown::Runtime),
        owed: 0,
    };
    pub const FOLDABLE: Value = Value {
        kind: Kind::Unknown(Unknown::Foldable),
        owed: 0,
    };
    pub const UNDEFINED: Value = Value {
        kind: Kind::Undefined,
        owed: 0,
    };
    pub const ZERO: Value = Value::int(0);

    pub const fn int(value: i128) -> Value {
        Value {
            kind: Kind::Range(value, value),
            owed: 0,
        }
    }

    pub fn float(value: f64) -> Value {
        Kind::Float(value.to_bits()).into()
    }

    pub fn address(object: usize) -> Value {
        Kind::Address(Address {
            object,
            offset: Ok(0),
            within: (0, u32::MAX),
        })
        .into()
    }

    pub fn owing(mut self, owed: Owed) -> Value {
        self.owed |= owed;
        self
    }

    pub fn constant(&self) -> Option<i128> {
        match self.kind {
            Kind::Range(low, high) if low == high => Some(low),
            _ => None,
        }
    }

    pub fn as_float(&self) -> Option<f64> {
        match self.kind {
            Kind::Float(bits) => Some(f64::from_bits(bits)),
            Kind::Range(0, 0) => Some(0.0),
            _ => None,
        }
    }

    /// What is known of something computed from this value in a way that the walk cannot follow.
    pub fn unknown(&self) -> Unknown {
        match &self.kind {
            Kind::Unknown(unknown)
            | Kind::Address(Address {
                offset: Err(unknown),
                ..
            }) => *unknown,
            Kind::Range(low, high) if low != high => Unknown::Runtime,
            Kind::Except(_) => Unknown::Runtime,
            Kind::Object(object) => object.blurred().unknown(),
            _ => Unknown::Foldable,
        }
    }

    pub fn blurred(&self) -> Value {
        Value::from(Kind::Unknown(self.unknown())).owing(self.owed)
    }

    /// The unknown result of an operation on both values.
    pub fn mixed(&self, other: &Value) -> Value {
        Value::from(Kind::Unknown(self.unknown().max(other.unknown())))
            .owing(self.owed | other.owed)
    }

    pub fn truth(&self) -> Result<bool, Unknown> {
        match self.kind {
            Kind::Range(0, 0) => Ok(false),
            Kind::Range(low, high) if low > 0 || high < 0 => Ok(true),
            Kind::Float(bits) => Ok(f64::from_bits(bits) != 0.0),
            Kind::Except(0) | Kind::Address(_) | Kind::Function(_) | Kind::Vtable(..) => Ok(true),
            _ => Err(self.unknown()),
        }
    }

    pub fn from_truth(truth: Result<bool, Unknown>) -> Value {
        truth.map_or_else(
            |unknown| Kind::Unknown(unknown).into(),
            |truth| Value::int(truth.into()),
        )
    }

    /// The least and greatest that an integer can be, as far as an optimiser surely knows.
    fn bounds(&self, shape: Shape) -> Option<(i128, i128)> {
        match self.kind {
            Kind::Range(low, high) => Some((low, high)),
            Kind::Unknown(_) | Kind::Except(_) if shape.0 < 128 => Some(limits(shape)),
            _ => None,
        }
    }

    /// This integer, once `self op constant` has turned out as `outcome`.
    pub fn given(
        &self,
        op: CompareOp,
        constant: i128,
        outcome: bool,
        shape: Shape,
    ) -> Option<Value> {
        let (low, high) = self.bounds(shape)?;
        let allows = |order| holds(op, Some(order)) == outcome;
        if [Ordering::Less, Ordering::Equal, Ordering::Greater].map(allows) == [true, false, true]
            && (low, high) == limits(shape)
            && low != constant
            && high != constant
        {
            return Some(Value::from(Kind::Except(constant)).owing(self.owed));
        }
        let step = i128::from(!allows(Ordering::Equal));
        let low = if allows(Ordering::Less) && low < constant {
            low
        } else {
            low.max(constant.checked_add(step)?)
        };
        let high = if allows(Ordering::Greater) && high > constant {
            high
        } else {
            high.min(constant.checked_sub(step)?)
        };
        (low <= high).then(|| Value::from(Kind::Range(low, high)).owing(self.owed))
    }

    /// The same integer in a type of this shape.
    pub fn wrapped(&self, shape: Shape) -> Value {
        let (least, greatest) = limits(shape);
        match self.kind {
            Kind::Range(low, high) if least <= low && high <= greatest => self.clone(),
            Kind::Range(value, same) if value == same && shape.0 < 128 => {
                let modulus = 1 << shape.0;
                let value = (value.rem_euclid(modulus) - least).rem_euclid(modulus) + least;
                Value::int(value).owing(self.owed)
            }
            _ => self.blurred(),
        }
    }

    /// Widening keeps the bounds of the narrower type.
    pub fn converted(&self, from: Shape, to: Shape) -> Value {
        match self.bounds(from) {
            Some((low, high)) if self.unknown() == Unknown::Runtime => {
                Value::from(Kind::Range(low, high))
                    .owing(self.owed)
                    .wrapped(to)
            }
            _ => self.wrapped(to),
        }
    }
}

fn limits((bits, is_signed): Shape) -> (i128, i128) {
    let greatest = i128::MAX >> 127u32.saturating_sub(bits - u32::from(is_signed));
    (if is_signed { -greatest - 1 } else { 0 }, greatest)
}

pub(super) fn integer_operation(op: BinaryOp, a: &Value, b: &Value, shape: Shape) -> Value {
    let range = |low, high| {
        Value::from(Kind::Range(low, high))
            .wrapped(shape)
            .owing(a.owed | b.owed)
    };
    let is_runtime = a.unknown().max(b.unknown()) == Unknown::Runtime;
    match (op, a.constant(), b.constant()) {
        (_, Some(x), Some(y)) => {
            fold(op, x, y, shape).map_or_else(|| a.mixed(b), |value| range(value, value))
        }
        (BinaryOp::Mul | BinaryOp::And, Some(0), _)
        | (BinaryOp::Mul | BinaryOp::And, _, Some(0)) => Value::ZERO,
        (BinaryOp::Rem, _, Some(1)) => Value::ZERO,
        (BinaryOp::Or, Some(1), _) | (BinaryOp::Or, _, Some(1))
            if is_boolean(a) && is_boolean(b) =>
        {
            Value::int(1)
        }
        (BinaryOp::And, Some(mask), _) | (BinaryOp::And, _, Some(mask))
            if is_runtime && mask > 0 =>
        {
            range(0, mask)
        }
        (BinaryOp::Rem, _, Some(divisor)) if is_runtime && divisor > 1 => {
            range(if shape.1 { 1 - divisor } else { 0 }, divisor - 1)
        }
        // A zero on one side would decide it.
        (BinaryOp::And, ..) if [a, b].iter().any(|v| v.kind == Value::FOLDABLE.kind) => {
            Value::FOLDABLE.owing(a.owed | b.owed)
        }
        _ => a.mixed(b),
    }
}

fn is_boolean(value: &Value) -> bool {
    matches!(value.kind, Kind::Range(0..=1, 0..=1))
}

fn fold(op: BinaryOp, x: i128, y: i128, shape: Shape) -> Option<i128> {
    let count = u32::try_from(y).ok().filter(|&count| count < shape.0);
    match op {
        BinaryOp::Add => Some(x.wrapping_add(y)),
        BinaryOp::Sub => Some(x.wrapping_sub(y)),
        BinaryOp::Mul => Some(x.wrapping_mul(y)),
        BinaryOp::Div => x.checked_div(y),
        BinaryOp::Rem => x.checked_rem(y),
        BinaryOp::Shl => Some(x << count?),
        BinaryOp::Shr => Some(x >> count?),
        BinaryOp::And => Some(x & y),
        BinaryOp::Or => Some(x | y),
        BinaryOp::Xor => Some(x ^ y),
    }
}

pub(super) fn float_operation(op: BinaryOp, x: f64, y: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(x + y),
        BinaryOp::Sub => Some(x - y),
        BinaryOp::Mul => Some(x * y),
        BinaryOp::Div => Some(x / y),
        _ => None,
    }
}

fn holds(op: CompareOp, order: Option<Ordering>) -> bool {
    match op {
        CompareOp::Eq => order == Some(Ordering::Equal),
        CompareOp::Ne => order != Some(Ordering::Equal),
        CompareOp::Lt => order.is_some_and(Ordering::is_lt),
        CompareOp::Le => order.is_some_and(Ordering::is_le),
        CompareOp::Gt => order.is_some_and(Ordering::is_gt),
        CompareOp::Ge => order.is_some_and(Ordering::is_ge),
    }
}

/// `shape` is that of the operands, if they are integers.
pub(super) fn compare(op: CompareOp, a: &Value, b: &Value, shape: Option<Shape>) -> Value {
    let holds = |order| holds(op, order);
    let is_object = |value: &Value| matches!(value.kind, Kind::Address(_) | Kind::Function(_));
    let bounds = |value: &Value| value.bounds(shape.unwrap_or((128, false)));
    let differs =
        |a: &Value, b: &Value| matches!(a.kind, Kind::Except(x) if b.constant() == Some(x));
    let truth = if matches!(op, CompareOp::Eq | CompareOp::Ne) && (differs(a, b) || differs(b, a)) {
        Some(op == CompareOp::Ne)
    } else if let Some(((a_low, a_high), (b_low, b_high))) = bounds(a).zip(bounds(b)) {
        let orders = [
            (a_low < b_high).then_some(Ordering::Less),
            (a_low <= b_high && b_low <= a_high).then_some(Ordering::Equal),
            (a_high > b_low).then_some(Ordering::Greater),
        ];
        let mut outcomes = orders.into_iter().filter(Option::is_some).map(holds);
        outcomes
            .next()
            .filter(|&first| outcomes.all(|other| other == first))
    } else if let Some((x, y)) = a.as_float().zip(b.as_float()) {
        Some(holds(x.partial_cmp(&y)))
    } else {
        match (&a.kind, &b.kind) {
            (Kind::Address(x), Kind::Address(y)) if x.object == y.object => x
                .offset
                .ok()
                .zip(y.offset.ok())
                .map(|(x, y)| holds(Some(x.cmp(&y)))),
            (_, Kind::Range(0, 0)) if is_object(a) => Some(holds(Some(Ordering::Greater))),
            (Kind::Range(0, 0), _) if is_object(b) => Some(holds(Some(Ordering::Less))),
            _ => None,
        }
    };
    truth.map_or_else(|| a.mixed(b), |truth| Value::int(truth.into()))
}
