//! Statements and expressions.
//!
//! An expression is a *place* (it designates an object) or a *value*. Nothing converts between them
//! but [`ExprKind::Load`] and [`ExprKind::Temporary`]. A value of class or array type has no home of
//! its own: it is built directly in the object that it initialises. References are pointers here:
//! binding one is `AddressOf`, and using one is `Deref`.

use warplens_preprocess::{Span, Symbol, Token};

use super::*;

pub use warplens_db::Builtin;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LocalId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LabelId(pub u32);

#[derive(Debug, Clone, Copy)]
pub struct Body<'a> {
    /// The parameters come first, `this` before the others. The caller destroys them.
    pub locals: &'a [Local],
    pub param_count: u32,
    pub label_count: u32,
    /// The local that every `return` returns, if its class is passed by address. It may be built in
    /// the place of the result; then it is not destroyed, and the returns' values are not evaluated.
    pub result: Option<LocalId>,
    pub statements: &'a [Stmt<'a>],
    /// Runs on every way out, after the locals are gone: a destructor's members and bases.
    pub epilogue: &'a [Stmt<'a>],
}

#[derive(Debug, Clone, Copy)]
pub struct Local {
    pub name: Option<Symbol>,
    /// With its qualifiers, `restrict` included.
    pub ty: Type,
    /// From `alignas` and its kin, or 1.
    pub min_align: u64,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

/// Each expression that a statement holds is a full-expression: its temporaries die when it ends.
#[derive(Debug, Clone, Copy)]
pub enum StmtKind<'a> {
    /// A scope. Every way out destroys, in reverse, the locals declared in it so far whose class, or
    /// whose elements' class, has a [`Record::destructor`].
    Block(&'a [Stmt<'a>]),
    Declare(LocalId, Option<&'a Expr<'a>>),
    /// Evaluated for its effects. A place is not read.
    Expr(&'a Expr<'a>),
    /// Builds the value in a place that holds no object yet: a constructor's bases and members. A
    /// virtual base is built only if the constructor's object is complete; so too it is destroyed.
    Init(&'a Expr<'a>, &'a Expr<'a>),
    /// Stores the addresses of the class's tables in the object at this place.
    SetVtables(&'a Expr<'a>, RecordId),
    If(&'a Expr<'a>, &'a Stmt<'a>, Option<&'a Stmt<'a>>),
    Loop(&'a Loop<'a>),
    /// The labels may stand at any depth of the body. The value is promoted.
    Switch(&'a Expr<'a>, &'a Stmt<'a>),
    /// The first and last value that lead here.
    Case(&'a (i128, i128)),
    Default,
    Label(LabelId),
    Goto(LabelId),
    Break,
    Continue,
    /// The value may have type `void`.
    Return(Option<&'a Expr<'a>>),
    Asm(&'a Asm<'a>),
    Unknown(ProblemId),
}

#[derive(Debug, Clone, Copy)]
pub struct Loop<'a> {
    pub condition: Option<&'a Expr<'a>>,
    /// False for `do ... while`.
    pub tests_first: bool,
    pub step: Option<&'a Expr<'a>>,
    pub body: &'a Stmt<'a>,
    pub unroll: Unroll,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unroll {
    Unspecified,
    Full,
    Count(u32),
}

#[derive(Debug, Clone, Copy)]
pub struct Asm<'a> {
    /// Operands are `%N`, outputs first, and a percent sign is `%%`; but as in nvcc, a `%` before a
    /// letter is also itself (`%laneid`). Named and `"C"` operands are already replaced.
    pub template: &'a str,
    /// The string literals that the text came from.
    pub template_tokens: &'a [Token],
    /// Also set where there are no outputs.
    pub is_volatile: bool,
    pub clobbers_memory: bool,
    /// Places, with constraints such as `=r` and `+f`.
    pub outputs: &'a [AsmOperand<'a>],
    /// Values. One for `n` or `i` is an [`ExprKind::Int`] if it is a constant expression.
    pub inputs: &'a [AsmOperand<'a>],
}

#[derive(Debug, Clone, Copy)]
pub struct AsmOperand<'a> {
    pub constraint: &'a str,
    pub value: &'a Expr<'a>,
}

#[derive(Debug, Clone, Copy)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    /// Never a reference. A place keeps its qualifiers, `volatile` and address space included.
    pub ty: Type,
    pub category: Category,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Category {
    Lvalue,
    /// A place whose object may be moved from.
    Xvalue,
    Value,
}

impl Expr<'_> {
    pub fn is_place(&self) -> bool {
        self.category != Category::Value
    }
}

pub type Operands<'a> = &'a [&'a Expr<'a>];

// A unit has millions of nodes, so the rare large ones keep their parts behind a reference.
const _: () = assert!(size_of::<Expr>() <= 48);

/// Operands are evaluated from left to right unless a variant says otherwise.
#[derive(Debug, Clone, Copy)]
pub enum ExprKind<'a> {
    /// An integer, `bool`, enumerator or pointer, within the range of its type. Sema folds
    /// operations on constants and uses of constant variables.
    Int(Wide),
    /// Exactly representable in its type.
    Float(f64),
    /// All bytes zero, for any type. With type `void`, it does nothing.
    Zero,
    /// A `bool`: whether the target meets this requirement. From `__wl_target`.
    TargetMeets(RequirementId),
    /// A place: a constant array with these bytes, the final zero included.
    String(&'a [u8]),
    Local(LocalId),
    Global(GlobalId),
    /// A place of function type; only ever the operand of `AddressOf`.
    Function(FunctionId),
    Deref(&'a Expr<'a>),
    /// The member of a place with this index in its [`Record::fields`]. It may be a bit-field.
    Field(&'a Expr<'a>, u32),
    /// The base of a place with this index in its [`Record::bases`].
    Base(&'a Expr<'a>, u32),
    /// The object of this expression's class whose base with this index is the given place.
    Derived(&'a Expr<'a>, u32),
    /// One lane of a vector place, by an integer value.
    Lane(&'a Expr<'a>, &'a Expr<'a>),
    /// Builds the value in a local, which is the resulting place. If it has a destructor, it dies at
    /// the end of the full-expression, provided that this node was evaluated; an `extended` one dies
    /// like a local declared just before the current statement.
    Temporary {
        local: LocalId,
        value: &'a Expr<'a>,
        extended: bool,
    },
    /// The value at a place. For a class or array, a copy of its bytes.
    Load(&'a Expr<'a>),
    /// A pointer to a place. For an array place it may be typed as a pointer to the first element.
    AddressOf(&'a Expr<'a>),
    /// Converts a scalar, by value, to this expression's type: between numbers, to `bool`, between
    /// pointers and integers, and between pointers, whose address spaces may differ. To a vector, it
    /// converts each lane, or repeats a scalar of the lanes' type. To `void`, it drops any operand.
    Convert(&'a Expr<'a>),
    /// The same bytes as another type of the same size. Either may be a class.
    BitCast(&'a Expr<'a>),
    Unary(UnaryOp, &'a Expr<'a>),
    /// Both operands have this expression's type, a number or vector; but a shift's count has its own.
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    /// Operands of one type: numbers or pointers. The result is a `bool`; for vectors, an integer
    /// vector with -1 for true.
    Compare(CompareOp, &'a Expr<'a>, &'a Expr<'a>),
    /// A pointer plus a `long` count of its elements; bytes for `void`.
    Offset(&'a Expr<'a>, &'a Expr<'a>),
    /// The `long` count of elements from the second pointer to the first.
    Distance(&'a Expr<'a>, &'a Expr<'a>),
    /// `&&` and `||` on `bool` values.
    And(&'a Expr<'a>, &'a Expr<'a>),
    Or(&'a Expr<'a>, &'a Expr<'a>),
    /// The arms are both places or both values.
    Conditional(&'a (&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>)),
    /// Drops the first operand, and is the second, place or value.
    Comma(&'a Expr<'a>, &'a Expr<'a>),
    /// Evaluates the value, then the place, and stores; for a class, its bytes. Is the place; in C,
    /// where its category is `Value`, is the stored value.
    Assign(&'a Expr<'a>, &'a Expr<'a>),
    Update(&'a Update<'a>),
    /// The arguments are values, `this` first as a pointer; those past the parameters are promoted.
    /// One of class type is built in a temporary. A reference result is a pointer value.
    Call(FunctionId, Operands<'a>),
    /// Calls through a pointer to a function.
    CallIndirect(&'a (&'a Expr<'a>, Operands<'a>)),
    /// Calls the function in this slot of the table whose address is stored at `this`, the first
    /// argument. The named function gives the signature.
    CallVirtual(FunctionId, u32, &'a Operands<'a>),
    /// Calls a constructor, with the object being built as `this`, after clearing it if `zeroed`.
    Construct {
        constructor: FunctionId,
        args: Operands<'a>,
        zeroed: bool,
    },
    /// Builds a class, array or vector part by part, after clearing it if `zeroed`. With neither
    /// parts nor `zeroed` it leaves an object of any type uninitialised.
    Aggregate {
        parts: &'a [(Part, &'a Expr<'a>)],
        zeroed: bool,
    },
    /// Builds the value where the pointer points, and is that pointer: `new`.
    Emplace(&'a Expr<'a>, &'a Expr<'a>),
    /// Runs the [`Record::destructor`] of a place, or of each of its elements, last first.
    Destroy(&'a Expr<'a>),
    /// A row of the database, by its name or through an `llvm.*` label. Arguments have the types of
    /// its prototype or of the labelled declaration, and constant expressions are folded.
    Builtin(Builtin, Operands<'a>),
    Primitive(Primitive, &'a Operands<'a>),
    /// GNU's `({ ... })`: a scope, and the value computed at its end.
    Statements(&'a (&'a [Stmt<'a>], Option<&'a Expr<'a>>)),
    /// Not understood. The operands that were understood are kept, for what they reach.
    Unknown(ProblemId, Operands<'a>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Field(u32),
    Base(u32),
    /// `count` elements or lanes from `start`; the value is evaluated anew for each.
    Elements {
        start: u64,
        count: u64,
    },
}

/// `place op= operand`, `++` and `--`. Evaluates the operand, then the place; converts the old value
/// to `computation`, applies `op`, converts back and stores. For a pointer, `op` is `Add` or `Sub`
/// and the operand a `long` count of elements. If the expression's category is a place, it is the
/// place; else it is the old value if `is_postfix`, or the new one.
#[derive(Debug, Clone, Copy)]
pub struct Update<'a> {
    pub op: BinaryOp,
    pub place: &'a Expr<'a>,
    pub operand: &'a Expr<'a>,
    pub computation: Type,
    pub is_postfix: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Complement,
    /// On a `bool`.
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    And,
    Or,
    Xor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

/// An operation that every target has, behind a generic builtin such as `__builtin_popcount`. Unless
/// a variant says otherwise, the operands and the result have one type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    Sqrt,
    Fma,
    /// On floats and signed integers.
    Abs,
    /// On integers, and on floats, where a NaN loses.
    Min,
    Max,
    CopySign,
    Floor,
    Ceil,
    Trunc,
    /// To the nearest integer, halves to even.
    RoundEven,
    /// To the nearest integer, halves away from zero.
    RoundAway,
    PopCount,
    /// The width, for zero.
    LeadingZeros,
    TrailingZeros,
    ByteSwap,
    BitReverse,
    /// Destination, source and `size_t` count. No result.
    MemCopy,
    MemMove,
    /// Destination, `unsigned char` and `size_t` count. No result.
    MemSet,
    Trap,
    Unreachable,
    /// The format, then the promoted arguments. An `int`.
    Printf,
    /// The first operand is the pointer. `Load` has no other; `Store` no result; `CompareExchange`
    /// takes the expected and the new value. The result is the old value, of the pointee's type.
    Atomic(AtomicOp, MemoryOrder, MemoryScope),
    Fence(MemoryOrder, MemoryScope),
    /// The first word of a pointer to this virtual function, which has this slot. No operands.
    VirtualEntry(FunctionId, u32),
    /// From the first word of a pointer to a member function and `this`, the function to call.
    Method,
    /// These three are their first operand, and tell constant evaluation what that stands for: the call
    /// of a global allocation function, or the address that `typeid` gives. If the type is that of a
    /// polymorphic object, the second operand is its address.
    New {
        is_array: bool,
    },
    Delete {
        is_array: bool,
    },
    TypeInfo(Type),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AtomicOp {
    Load,
    Store,
    Exchange,
    CompareExchange,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Nand,
    Min,
    Max,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MemoryOrder {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
    Sequential,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MemoryScope {
    System,
    Device,
    Cluster,
    Block,
    Warp,
    Thread,
}
