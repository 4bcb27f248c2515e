//! Scalar types and state spaces.

/// Where a pointer points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Generic,
    Global,
    Shared,
    /// The shared memory of any block of the cluster.
    Cluster,
    Constant,
    Local,
    /// A kernel's parameters.
    Param,
    /// Any other numbered LLVM address space. Only builtins can use such a pointer.
    Other(u8),
}

impl Space {
    const TENSOR: Space = Space::Other(warplens_db::AddressSpace::TENSOR.0);
    const NUMBERED: [(u8, Space); 6] = [
        (0, Space::Generic),
        (1, Space::Global),
        (3, Space::Shared),
        (4, Space::Constant),
        (5, Space::Local),
        (7, Space::Cluster),
    ];

    /// The space with this number in LLVM and in `address_space(N)`.
    pub fn from_number(number: u8) -> Self {
        Self::NUMBERED
            .iter()
            .find(|row| row.0 == number)
            .map_or(Space::Other(number), |row| row.1)
    }

    /// LLVM reaches parameters through generic pointers.
    pub fn number(self) -> u8 {
        match self {
            Space::Other(number) => number,
            _ => Self::NUMBERED
                .iter()
                .find(|row| row.1 == self)
                .map_or(0, |row| row.0),
        }
    }

    /// The integer type of addresses and offsets. Shared memory is small, and 32-bit arithmetic
    /// takes half the registers.
    pub fn offset_type(self) -> Type {
        match self {
            Space::Shared | Space::Cluster | Space::TENSOR => Type::I32,
            _ => Type::I64,
        }
    }

    /// Whether a running kernel can never change this memory.
    pub fn is_read_only(self) -> bool {
        matches!(self, Space::Constant | Space::Param)
    }
}

/// The type of a value. Integers have no sign; operations do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of an instruction without a result.
    Void,
    /// A truth value. In memory it is one byte, 0 or 1.
    Bool,
    I8,
    I16,
    I32,
    I64,
    F16,
    BF16,
    F32,
    F64,
    Ptr(Space),
}

impl Type {
    pub const PTR: Type = Type::Ptr(Space::Generic);

    /// The integer type of 1, 2, 4 or 8 bytes.
    pub fn int(bytes: u64) -> Type {
        match bytes {
            1 => Type::I8,
            2 => Type::I16,
            4 => Type::I32,
            _ => Type::I64,
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Type::Void => 0,
            Type::Bool => 1,
            Type::I8 => 8,
            Type::I16 | Type::F16 | Type::BF16 => 16,
            Type::I32 | Type::F32 | Type::Ptr(Space::Shared | Space::Cluster | Space::TENSOR) => 32,
            Type::I64 | Type::F64 | Type::Ptr(_) => 64,
        }
    }

    pub fn bytes(self) -> u64 {
        u64::from(self.bits().div_ceil(8))
    }

    /// The integer type that fills the same bytes.
    pub fn as_int(self) -> Type {
        Type::int(self.bytes())
    }

    pub fn is_int(self) -> bool {
        matches!(
            self,
            Type::Bool | Type::I8 | Type::I16 | Type::I32 | Type::I64
        )
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F16 | Type::BF16 | Type::F32 | Type::F64)
    }

    pub fn space(self) -> Option<Space> {
        match self {
            Type::Ptr(space) => Some(space),
            _ => None,
        }
    }

    /// Every bit of the type set.
    pub fn mask(self) -> u64 {
        u64::MAX.checked_shr(64 - self.bits()).unwrap_or(0)
    }

    pub fn sign_bit(self) -> u64 {
        self.mask() ^ (self.mask() >> 1)
    }

    /// Reads `bits` as a two's complement number of this width.
    pub fn signed(self, bits: u64) -> i64 {
        let unused = 64 - self.bits().max(1);
        ((bits << unused) as i64) >> unused
    }
}
