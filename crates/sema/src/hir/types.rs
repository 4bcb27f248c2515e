//! Interned types, their sizes and template arguments.

use rustc_hash::FxHashMap;
use warplens_preprocess::Symbol;

use super::*;

/// An interned type and its qualifiers. Equal types are equal values. The qualifiers of an array are
/// those of its elements, and stand on the elements.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(u32);

/// `const`, `volatile`, `restrict` and an address space.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Qualifiers(u8);

impl Qualifiers {
    pub const NONE: Self = Self(0);
    pub const CONST: Self = Self(1);
    pub const VOLATILE: Self = Self(2);
    pub const RESTRICT: Self = Self(4);
    pub const MAX_ADDRESS_SPACE: u8 = 31;

    pub fn in_address_space(space: u8) -> Self {
        Self(space << 3)
    }

    /// The number in `address_space(N)`; 0 is generic.
    pub fn address_space(self) -> u8 {
        self.0 >> 3
    }

    /// Only `const` and `volatile`.
    pub fn cv(self) -> Self {
        Self(self.0 & 3)
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::ops::BitOr for Qualifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

const INT_KINDS: [IntKind; 17] = {
    use IntKind::*;
    [
        Char,
        SignedChar,
        UnsignedChar,
        Short,
        UnsignedShort,
        Int,
        UnsignedInt,
        Long,
        UnsignedLong,
        LongLong,
        UnsignedLongLong,
        Int128,
        UnsignedInt128,
        WideChar,
        Char16,
        Char32,
        Char8,
    ]
};
const FLOAT_KINDS: [FloatKind; 5] = {
    use FloatKind::*;
    [BFloat16, Half, Float, Double, LongDouble]
};

impl Type {
    pub const VOID: Self = Self::at(0);
    pub const BOOL: Self = Self::at(1);
    pub const NULLPTR: Self = Self::at(2);
    pub const CHAR: Self = Self::int(IntKind::Char);
    pub const INT: Self = Self::int(IntKind::Int);
    pub const UINT: Self = Self::int(IntKind::UnsignedInt);
    /// Also `ptrdiff_t`.
    pub const LONG: Self = Self::int(IntKind::Long);
    /// Also `size_t`.
    pub const ULONG: Self = Self::int(IntKind::UnsignedLong);
    pub const FLOAT: Self = Self::float(FloatKind::Float);
    pub const DOUBLE: Self = Self::float(FloatKind::Double);

    const fn at(index: usize) -> Self {
        Self((index as u32) << 8)
    }

    fn index(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub const fn int(kind: IntKind) -> Self {
        Self::at(3 + kind as usize)
    }

    pub const fn float(kind: FloatKind) -> Self {
        Self::at(3 + INT_KINDS.len() + kind as usize)
    }

    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers(self.0 as u8)
    }

    pub fn unqualified(self) -> Self {
        Self(self.0 & !0xff)
    }

    /// Adds qualifiers to this very type, not to an array's elements.
    pub fn with(self, qualifiers: Qualifiers) -> Self {
        Self(self.0 | u32::from(qualifiers.0))
    }

    pub fn is_const(self) -> bool {
        self.qualifiers().contains(Qualifiers::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.qualifiers().contains(Qualifiers::VOLATILE)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    Void,
    Bool,
    NullPtr,
    Int(IntKind),
    Float(FloatKind),
    Pointer(Type),
    /// Both kinds of reference are pointers to code generation. No expression has such a type.
    Reference(Type),
    RvalueReference(Type),
    Array(Type, Option<u64>),
    Vector(Type, u32),
    /// The class and the member's type. One to data is a `long` offset, and -1 if null. One to a
    /// function is two words: its address, and what to add to `this`.
    MemberPointer(Type, Type),
    Function(FunctionType<'a>),
    Record(RecordId),
    Enum(EnumId),
    Unknown(ProblemId),
    /// Only in [`Instance::pattern`].
    Pattern(Pattern<'a>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionType<'a> {
    pub result: Type,
    /// Decayed and unqualified, without `this`.
    pub params: &'a [Type],
    pub variadic: bool,
    /// Set only in types, and not in [`Function::ty`].
    pub tail: FunctionTail,
}

/// What follows the parameters in a function type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct FunctionTail {
    pub qualifiers: Qualifiers,
    pub ref_qualifier: RefQualifier,
    pub noexcept: Noexcept,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Noexcept {
    #[default]
    No,
    Yes,
    /// In patterns: the template parameter with this index decides.
    Param(u16),
}

/// A type that depends on the parameters of one template.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pattern<'a> {
    /// The template's parameter with this index.
    Param(u32),
    /// `Box<T>`. The head is a `Template`, or the `Param` of a template template parameter.
    Instance(&'a TemplateArg<'a>, &'a [TemplateArg<'a>]),
    /// `typename T::name` or `typename T::template name<...>`
    Member(Type, Symbol, Option<&'a [TemplateArg<'a>]>),
    /// `T[N]`
    Array(Type, &'a TemplateArg<'a>),
    /// `Ts...` among a function's parameters.
    Expansion(Type),
    Auto,
    DecltypeAuto,
    /// `decltype(e)` and the traits that give a type.
    Computed(&'a Term<'a>),
}

/// An integer constant. An `i128`'s own alignment would make all that holds one a third larger.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(8))]
pub struct Wide(pub i128);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TemplateArg<'a> {
    Type(Type),
    /// An integer, `bool`, enumerator, null pointer or pointer to a data member; or the bits of a `double`.
    Value(Type, Wide),
    Function(FunctionId),
    /// An object that is referred to, or the one that holds a constant of class type ([temp.param]).
    Global(GlobalId),
    /// The address of an object.
    Address(GlobalId),
    Template(TemplateId),
    Pack(&'a [TemplateArg<'a>]),
    Unknown(ProblemId),
    /// In patterns: the non-type or template parameter with this index.
    Param(u32),
    /// In patterns: `arg...`
    Expansion(&'a TemplateArg<'a>),
    /// In patterns: a dependent expression.
    Computed(&'a Term<'a>),
}

/// The arguments, with each pack replaced by its elements.
pub fn flatten<'a, 'b>(args: &'b [TemplateArg<'a>]) -> impl Iterator<Item = TemplateArg<'a>> + 'b {
    let parts = args.iter().flat_map(|arg| match arg {
        TemplateArg::Pack(elements) => elements,
        single => std::slice::from_ref(single),
    });
    parts.copied()
}

#[derive(Debug, Clone)]
pub struct Types<'a> {
    kinds: Vec<TypeKind<'a>>,
    interned: FxHashMap<TypeKind<'a>, Type>,
    /// For each class its type, which is asked for too often to be hashed.
    records: Vec<Type>,
    /// For each kind, how deep it nests and whether a pattern stands in it.
    shapes: Vec<(u32, bool)>,
}

impl Default for Types<'_> {
    fn default() -> Self {
        let mut kinds = vec![TypeKind::Void, TypeKind::Bool, TypeKind::NullPtr];
        kinds.extend(INT_KINDS.map(TypeKind::Int));
        kinds.extend(FLOAT_KINDS.map(TypeKind::Float));
        Self {
            shapes: vec![(0, false); kinds.len()],
            kinds,
            interned: FxHashMap::default(),
            records: Vec::new(),
        }
    }
}

impl<'a> Types<'a> {
    /// Interns a type that is no class, and has no constant or constructor on [`Type`].
    pub fn intern(&mut self, kind: TypeKind<'a>) -> Type {
        *self.interned.entry(kind).or_insert_with(|| {
            let around = |inner: Type| {
                let (depth, is_dependent) = self.shapes[inner.index()];
                (depth + 1, is_dependent)
            };
            let shape = match kind {
                TypeKind::Pointer(inner)
                | TypeKind::Reference(inner)
                | TypeKind::RvalueReference(inner)
                | TypeKind::Array(inner, _) => around(inner),
                TypeKind::MemberPointer(class, member) => {
                    (around(member).0, around(class).1 || around(member).1)
                }
                TypeKind::Function(function) => {
                    let parts = function.params.iter().copied().map(around);
                    let (depth, is_dependent) =
                        parts.fold(around(function.result), |a, b| (a.0.max(b.0), a.1 || b.1));
                    (
                        depth,
                        is_dependent || matches!(function.tail.noexcept, Noexcept::Param(_)),
                    )
                }
                other => (0, matches!(other, TypeKind::Pattern(_))),
            };
            self.shapes.push(shape);
            self.kinds.push(kind);
            Type::at(self.kinds.len() - 1)
        })
    }

    /// Makes the type of the next class.
    pub(crate) fn add_record(&mut self) {
        let id = RecordId(self.records.len() as u32);
        self.records.push(Type::at(self.kinds.len()));
        self.kinds.push(TypeKind::Record(id));
        self.shapes.push((0, false));
    }

    pub(crate) fn of_record(&self, id: RecordId) -> Type {
        self.records[id.index()]
    }

    pub(crate) fn depth(&self, ty: Type) -> u32 {
        self.shapes[ty.index()].0
    }

    pub(crate) fn is_dependent(&self, ty: Type) -> bool {
        self.shapes[ty.index()].1
    }
}

/// The width in bits and the signedness of an integer type.
pub fn int_shape(kind: IntKind) -> (u32, bool) {
    use IntKind::*;
    match kind {
        Char | SignedChar => (8, true),
        UnsignedChar | Char8 => (8, false),
        Short => (16, true),
        UnsignedShort | Char16 => (16, false),
        Int | WideChar => (32, true),
        UnsignedInt | Char32 => (32, false),
        Long | LongLong => (64, true),
        UnsignedLong | UnsignedLongLong => (64, false),
        Int128 => (128, true),
        UnsignedInt128 => (128, false),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub align: u64,
}

impl<'a> Program<'a> {
    pub fn kind(&self, ty: Type) -> TypeKind<'a> {
        self.types.kinds[ty.index()]
    }

    /// Width and signedness of an integer or enumeration; `bool` is one unsigned bit.
    pub fn integer_shape(&self, ty: Type) -> Option<(u32, bool)> {
        match self.kind(ty) {
            TypeKind::Bool => Some((1, false)),
            TypeKind::Int(kind) => Some(int_shape(kind)),
            TypeKind::Enum(id) => self.integer_shape(self[id].underlying),
            TypeKind::MemberPointer(..) if !self.is_method_pointer(ty) => Some((64, true)),
            _ => None,
        }
    }

    /// Whether it points to a member function. Such a value lives in memory, as a class does.
    pub fn is_method_pointer(&self, ty: Type) -> bool {
        matches!(
            self.kind(ty),
            TypeKind::MemberPointer(_, member) if matches!(self.kind(member), TypeKind::Function(_))
        )
    }

    /// `None` for a type that is incomplete, unknown or not an object's.
    pub fn layout(&self, ty: Type) -> Option<Layout> {
        let scalar = |size| Some(Layout { size, align: size });
        match self.kind(ty) {
            TypeKind::Bool => scalar(1),
            TypeKind::MemberPointer(..) if self.is_method_pointer(ty) => {
                Some(Layout { size: 16, align: 8 })
            }
            TypeKind::MemberPointer(..) => scalar(8),
            TypeKind::Int(kind) => scalar(u64::from(int_shape(kind).0 / 8)),
            TypeKind::Float(FloatKind::BFloat16 | FloatKind::Half) => scalar(2),
            TypeKind::Float(FloatKind::Float) => scalar(4),
            // Device code keeps a `double` at the start of the host's 16 bytes.
            TypeKind::Float(FloatKind::LongDouble) => scalar(16),
            TypeKind::Float(FloatKind::Double)
            | TypeKind::NullPtr
            | TypeKind::Pointer(_)
            | TypeKind::Reference(_)
            | TypeKind::RvalueReference(_) => scalar(8),
            TypeKind::Array(element, length) => {
                let Layout { size, align } = self.layout(element)?;
                Some(Layout {
                    size: size.checked_mul(length?)?,
                    align,
                })
            }
            TypeKind::Vector(element, lanes) => {
                scalar(self.layout(element)?.size * u64::from(lanes.next_power_of_two()))
            }
            TypeKind::Record(id) => self[id].layout,
            TypeKind::Enum(id) => self.layout(self[id].underlying),
            TypeKind::Void
            | TypeKind::Function(_)
            | TypeKind::Unknown(_)
            | TypeKind::Pattern(_) => None,
        }
    }
}
