//! The C types that builtins take and return.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Values;

/// `Half` is both `_Float16` and `__fp16`. `long` has 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Scalar {
    /// Only behind a pointer.
    Void,
    Bool,
    Char,
    SChar,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    LongLong,
    ULongLong,
    Half,
    BFloat,
    Float,
    Double,
}

/// Each scalar with its name in the tables, in C and in LLVM, and its size.
const SCALARS: [(Scalar, &str, &str, &str, u32); 17] = [
    (Scalar::Void, "void", "void", "void", 0),
    (Scalar::Bool, "bool", "bool", "i1", 1),
    (Scalar::Char, "char", "char", "i8", 1),
    (Scalar::SChar, "schar", "signed char", "i8", 1),
    (Scalar::UChar, "uchar", "unsigned char", "i8", 1),
    (Scalar::Short, "short", "short", "i16", 2),
    (Scalar::UShort, "ushort", "unsigned short", "i16", 2),
    (Scalar::Int, "int", "int", "i32", 4),
    (Scalar::UInt, "uint", "unsigned int", "i32", 4),
    (Scalar::Long, "long", "long", "i64", 8),
    (Scalar::ULong, "ulong", "unsigned long", "i64", 8),
    (Scalar::LongLong, "llong", "long long", "i64", 8),
    (Scalar::ULongLong, "ullong", "unsigned long long", "i64", 8),
    (Scalar::Half, "half", "_Float16", "half", 2),
    (Scalar::BFloat, "bfloat", "__bf16", "bfloat", 2),
    (Scalar::Float, "float", "float", "float", 4),
    (Scalar::Double, "double", "double", "double", 8),
];

impl Scalar {
    pub fn c_name(self) -> &'static str {
        SCALARS[self as usize].2
    }

    pub fn size(self) -> u32 {
        SCALARS[self as usize].4
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Half | Self::BFloat | Self::Float | Self::Double)
    }
}

/// The `N` of `address_space(N)`. The numbers are LLVM's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AddressSpace(pub u8);

impl AddressSpace {
    pub const GENERIC: Self = Self(0);
    pub const GLOBAL: Self = Self(1);
    pub const SHARED: Self = Self(3);
    pub const CONSTANT: Self = Self(4);
    pub const LOCAL: Self = Self(5);
    /// NVIDIA's tensor memory, whose addresses have 32 bits.
    pub const TENSOR: Self = Self(6);
    /// NVIDIA's `shared::cluster`.
    pub const CLUSTER: Self = Self(7);
    /// AMD's `__amdgpu_buffer_rsrc_t`: a pointer of 128 bits.
    pub const BUFFER: Self = Self(8);

    pub(crate) const NAMED: [(&str, Self); 7] = [
        ("global", Self::GLOBAL),
        ("shared", Self::SHARED),
        ("constant", Self::CONSTANT),
        ("local", Self::LOCAL),
        ("tensor", Self::TENSOR),
        ("cluster", Self::CLUSTER),
        ("buffer", Self::BUFFER),
    ];

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::NAMED
            .iter()
            .find(|row| row.0 == name)
            .map(|row| row.1)
    }
}

/// The qualifiers of what a pointer points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pointer {
    pub space: AddressSpace,
    pub is_const: bool,
    pub is_volatile: bool,
}

/// A scalar, a vector, or a pointer to either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Type {
    pub scalar: Scalar,
    /// 1 for a scalar.
    pub lanes: u8,
    /// If present, `scalar` and `lanes` describe the pointee.
    pub pointer: Option<Pointer>,
}

impl Type {
    /// Reads a name of the tables, such as `uint` or `half8`.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let scalar = SCALARS.iter().find(|row| row.1 == stem)?.0;
        let lanes = if stem == name {
            1
        } else {
            name[stem.len()..].parse().ok()?
        };
        (lanes > 0).then_some(Self {
            scalar,
            lanes,
            pointer: None,
        })
    }

    /// What a pointer points to. Any other type is its own pointee.
    pub fn pointee(self) -> Self {
        Self {
            pointer: None,
            ..self
        }
    }

    /// The size of a scalar or vector in memory, where lanes round up to a power of two.
    pub fn size(self) -> u32 {
        self.scalar.size() * u32::from(self.lanes).next_power_of_two()
    }

    /// A scalar or vector as it stands in the name of an intrinsic: `i32`, `v2f16`.
    pub(crate) fn mangled(self) -> String {
        let class = match self.scalar {
            Scalar::BFloat => "bf",
            scalar if scalar.is_float() => "f",
            _ => "i",
        };
        let vector = if self.lanes == 1 {
            String::new()
        } else {
            format!("v{}", self.lanes)
        };
        format!("{vector}{class}{}", self.scalar.size() * 8)
    }

    /// The spelling in LLVM IR: `i1`, `<2 x half>`, `ptr addrspace(3)`.
    pub fn llvm(self) -> String {
        let scalar = SCALARS[self.scalar as usize].3;
        match (self.pointer.map(|pointer| pointer.space.0), self.lanes) {
            (Some(0), _) => "ptr".into(),
            (Some(space), _) => format!("ptr addrspace({space})"),
            (None, 1) => scalar.into(),
            (None, lanes) => format!("<{lanes} x {scalar}>"),
        }
    }
}

/// As in C, but for `float4`, and `__shared` and its kin for address spaces.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(pointer) = self.pointer {
            f.write_str(if pointer.is_const { "const " } else { "" })?;
            f.write_str(if pointer.is_volatile { "volatile " } else { "" })?;
            if let Some((name, _)) = AddressSpace::NAMED
                .iter()
                .find(|row| row.1 == pointer.space)
            {
                write!(f, "__{name} ")?;
            }
        }
        match self.lanes {
            1 => f.write_str(self.scalar.c_name())?,
            lanes => write!(f, "{}{lanes}", SCALARS[self.scalar as usize].1)?,
        }
        f.write_str(if self.pointer.is_some() { " *" } else { "" })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Param {
    /// May be empty.
    pub name: String,
    pub ty: Type,
    /// Present if the argument must be a constant: an integer, or for a pointer a string literal.
    pub constant: Option<Values>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// None for `void`. Only intrinsics have several: C declares those to return a struct.
    pub results: Vec<Type>,
    pub params: Vec<Param>,
    /// How many arguments a call must have. The remaining parameters are optional.
    pub required: usize,
}

impl Signature {
    /// A declaration for people to read. Constants are `const`, optional parameters in brackets.
    pub fn prototype(&self, name: &str) -> String {
        let declare = |ty: &Type, name: &str| match ty.pointer {
            Some(_) => format!("{ty}{name}"),
            None => format!("{ty} {name}").trim_end().to_string(),
        };
        let params = self.params.iter().enumerate().map(|(index, param)| {
            let is_integer_constant = param.constant.is_some() && param.ty.pointer.is_none();
            let prefix = if is_integer_constant { "const " } else { "" };
            let text = format!("{prefix}{}", declare(&param.ty, &param.name));
            if index < self.required {
                text
            } else {
                format!("[{text}]")
            }
        });
        let params = params.collect::<Vec<_>>().join(", ");
        let function = format!(
            "{name}({})",
            if params.is_empty() { "void" } else { &params }
        );
        match self.results.as_slice() {
            [] => format!("void {function}"),
            [result] => declare(result, &function),
            results => {
                let member = |(index, ty)| declare(ty, &format!("r{index}")) + "; ";
                let members: String = results.iter().enumerate().map(member).collect();
                format!("struct {{ {members}}} {function}")
            }
        }
    }
}
