//! Registers, literals and type modifiers.

use std::fmt::{self, Display, Formatter};

use warplens_ir::Type;

/// The kinds of register: name and declared type. Eight-bit values live in 16-bit registers, whose
/// upper half is arbitrary.
pub(super) const CLASSES: [(&str, &str); 6] = [
    ("%p", "pred"),
    ("%rs", "b16"),
    ("%r", "b32"),
    ("%rd", "b64"),
    ("%f", "f32"),
    ("%fd", "f64"),
];

pub(super) fn class(ty: Type) -> usize {
    match (ty, ty.bits()) {
        (Type::F32, _) => 4,
        (Type::F64, _) => 5,
        (_, 1) => 0,
        (_, 32) => 2,
        (_, 64) => 3,
        _ => 1,
    }
}

/// The modifier with which a value moves between registers.
pub(super) fn register_type(ty: Type) -> &'static str {
    CLASSES[class(ty)].1
}

/// The modifier with which a value moves to and from memory.
pub(super) fn memory_type(ty: Type) -> &'static str {
    if ty.bytes() == 1 {
        "u8"
    } else {
        register_type(ty)
    }
}

/// A type modifier such as `s32`.
#[derive(Clone, Copy)]
pub(super) struct Modifier(pub &'static str, pub u32);

impl Modifier {
    /// For arithmetic on a register that holds `ty`.
    pub fn of(ty: Type, signed: bool) -> Self {
        Self(Self::exact(ty, signed).0, ty.bits().max(16))
    }

    /// For conversions, which know eight-bit types.
    pub fn exact(ty: Type, signed: bool) -> Self {
        let kind = match ty {
            Type::BF16 => "bf",
            _ if ty.is_float() => "f",
            _ if signed => "s",
            _ => "u",
        };
        Self(kind, ty.bits())
    }
}

impl Display for Modifier {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0, self.1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Register { class: u8, number: u32 },
    Literal(Type, u64),
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Operand::Register { class, number } => {
                write!(f, "{}{number}", CLASSES[usize::from(class)].0)
            }
            Operand::Literal(Type::F32, bits) => write!(f, "0f{bits:08X}"),
            Operand::Literal(Type::F64, bits) => write!(f, "0d{bits:016X}"),
            Operand::Literal(Type::F16 | Type::BF16, bits) => write!(f, "0x{bits:04X}"),
            Operand::Literal(ty, bits) if ty.bits() < 32 => write!(f, "{bits}"),
            Operand::Literal(ty, bits) => write!(f, "{}", ty.signed(bits)),
        }
    }
}

/// Operands with commas between them.
pub(super) struct List<'a>(pub &'a [Operand]);

impl Display for List<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (index, operand) in self.0.iter().enumerate() {
            write!(f, "{}{operand}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}
