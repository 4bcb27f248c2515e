//! The operations.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Abs,
    PopCount,
    /// The width of the type for zero.
    LeadingZeros,
    BitReverse,
    FNeg,
    FAbs,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    /// To the nearest integer, halves to even.
    RoundEven,
    /// To the nearest integer, halves away from zero.
    RoundAway,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// The upper half of the product.
    SMulHigh,
    UMulHigh,
    SDiv,
    UDiv,
    SRem,
    URem,
    And,
    Or,
    Xor,
    /// The amount of a shift is unsigned. Beyond the width it acts as the width.
    Shl,
    LShr,
    AShr,
    SMin,
    SMax,
    UMin,
    UMax,
    FAdd,
    FSub,
    FMul,
    FDiv,
    /// These two ignore a NaN operand.
    FMin,
    FMax,
    /// The magnitude of the first operand with the sign of the second.
    CopySign,
}

impl BinaryOp {
    pub fn is_commutative(self) -> bool {
        use BinaryOp::*;
        matches!(
            self,
            Add | Mul
                | SMulHigh
                | UMulHigh
                | And
                | Or
                | Xor
                | SMin
                | SMax
                | UMin
                | UMax
                | FAdd
                | FMul
        )
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr)
    }

    pub fn is_float(self) -> bool {
        use BinaryOp::*;
        matches!(self, FAdd | FSub | FMul | FDiv | FMin | FMax | CopySign)
    }

    pub fn is_division(self) -> bool {
        use BinaryOp::*;
        matches!(self, SDiv | UDiv | SRem | URem | FDiv)
    }
}

/// A comparison, as the set of outcomes for which it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    /// Either operand is a NaN. Always false for integers.
    pub unordered: bool,
    /// Integers compare as signed. Always false for floats and for equality.
    pub signed: bool,
}

impl Condition {
    const NEVER: Self = Self {
        less: false,
        equal: false,
        greater: false,
        unordered: false,
        signed: false,
    };
    pub const EQ: Self = Self {
        equal: true,
        ..Self::NEVER
    };
    pub const NE: Self = Self {
        less: true,
        greater: true,
        ..Self::NEVER
    };
    pub const LT: Self = Self {
        less: true,
        ..Self::NEVER
    };
    pub const LE: Self = Self {
        equal: true,
        ..Self::LT
    };
    pub const GT: Self = Self {
        greater: true,
        ..Self::NEVER
    };
    pub const GE: Self = Self {
        equal: true,
        ..Self::GT
    };
    pub const UNORDERED: Self = Self {
        unordered: true,
        ..Self::NEVER
    };
    /// C's `!=` on floats.
    pub const FLOAT_NE: Self = Self {
        unordered: true,
        ..Self::NE
    };

    pub fn with_sign(self, signed: bool) -> Self {
        Self {
            signed: signed && !self.is_equality(),
            ..self
        }
    }

    pub fn is_equality(self) -> bool {
        self.less == self.greater
    }

    /// The same test with the operands exchanged.
    pub fn swapped(self) -> Self {
        Self {
            less: self.greater,
            greater: self.less,
            ..self
        }
    }

    pub fn negated(self, is_float: bool) -> Self {
        Self {
            less: !self.less,
            equal: !self.equal,
            greater: !self.greater,
            unordered: is_float && !self.unordered,
            signed: self.signed,
        }
    }

    pub fn accepts(self, outcome: Option<std::cmp::Ordering>) -> bool {
        match outcome {
            Some(std::cmp::Ordering::Less) => self.less,
            Some(std::cmp::Ordering::Equal) => self.equal,
            Some(std::cmp::Ordering::Greater) => self.greater,
            None => self.unordered,
        }
    }

    /// `eq`, `ne`, `lt`, `le`, `gt` or `ge`, as both PTX and LLVM spell the ordered outcomes.
    /// `None` when it accepts all of them or none.
    pub fn relation(self) -> Option<&'static str> {
        match (self.less, self.equal, self.greater) {
            (false, true, false) => Some("eq"),
            (true, false, true) => Some("ne"),
            (true, false, false) => Some("lt"),
            (true, true, false) => Some("le"),
            (false, false, true) => Some("gt"),
            (false, true, true) => Some("ge"),
            _ => None,
        }
    }
}
