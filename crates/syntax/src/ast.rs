//! The syntax tree. Nodes live in an arena and are never changed.
//!
//! Bodies of functions, lambdas and classes stay [`Tokens`] until sema asks for them, so code that
//! nobody uses costs one bracket match. The parser does not have to know what every name is: a bare
//! name in a template argument, in `sizeof` or before call brackets may be filed as a type or as an
//! expression, and sema takes it for what it turns out to be.

use warplens_preprocess::{Span, Symbol, Token};

pub type Tokens<'a> = &'a [Token];

/// Source that the parser could not read, and skipped.
#[derive(Debug, Clone, Copy)]
pub struct Unreadable<'a> {
    pub tokens: Tokens<'a>,
    pub span: Span,
    pub message: &'a str,
    /// No meaning of the names in it would make it valid: `x = ;`, an unclosed bracket, a missing
    /// `;` after a complete statement. False where the parser may just lack a feature or a name.
    pub certain: bool,
    /// It is past one of the parser's [`limits`](crate::limits), which the message names.
    pub past_limit: bool,
}

/// `__attribute__((name(args)))`, `[[ns::name(args)]]`, `alignas(args)` (named `aligned`), the CUDA
/// qualifiers (`device`, `global`, `launch_bounds`, ...) and the built-in headers' `__wl_*` marks
/// (`wl_declared`, ...). The name has neither namespace nor surrounding underscores.
#[derive(Debug, Clone, Copy)]
pub struct Attribute<'a> {
    pub name: Symbol,
    /// What stands between the brackets.
    pub args: Tokens<'a>,
    pub span: Span,
}

pub type Attributes<'a> = &'a [Attribute<'a>];

/// A name, perhaps qualified: `::a::b<int>::c`. There is at least one segment.
#[derive(Debug, Clone, Copy)]
pub struct Name<'a> {
    pub global: bool,
    /// Written after `typename`.
    pub is_type: bool,
    pub segments: &'a [Segment<'a>],
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Segment<'a> {
    /// Operators are spelled without spaces (`operator+=`, `operator()`, `operatornew[]`,
    /// `operator""_x`). A destructor has its class's name, a conversion `operator`.
    pub symbol: Symbol,
    pub kind: SegmentKind<'a>,
    pub args: Option<&'a [TemplateArg<'a>]>,
}

#[derive(Debug, Clone, Copy)]
pub enum SegmentKind<'a> {
    Plain,
    Destructor,
    Conversion(&'a Type<'a>),
    /// `decltype(e)::` or any other type that is no name, as the first segment.
    Decltype(&'a Type<'a>),
}

#[derive(Debug, Clone, Copy)]
pub struct TemplateArg<'a> {
    pub value: TypeOrExpr<'a>,
    /// Followed by `...`.
    pub expands: bool,
    pub tokens: Tokens<'a>,
}

#[derive(Debug, Clone, Copy)]
pub enum TypeOrExpr<'a> {
    Type(&'a Type<'a>),
    Expr(&'a Expr<'a>),
}

/// A type with its declarator applied: `int *const a[3]` is an array of const pointers.
#[derive(Debug, Clone, Copy)]
pub struct Type<'a> {
    pub kind: TypeKind<'a>,
    pub qualifiers: Qualifiers,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum TypeKind<'a> {
    /// Also what constructors, destructors and conversion functions return.
    Void,
    Bool,
    Int(IntKind),
    Float(FloatKind),
    /// `auto` and `__auto_type`. A trailing return type replaces it.
    Auto,
    DecltypeAuto,
    Named(Name<'a>),
    /// Parentheses inside `decltype` are kept, as [`ExprKind::Paren`].
    Decltype(&'a Expr<'a>),
    Typeof(TypeOrExpr<'a>),
    /// `__underlying_type(T)`, `__decay(T)` and the other traits that give a type.
    Transform(Symbol, &'a Type<'a>),
    /// `Concept<...> auto` or `Concept<...> decltype(auto)`.
    Constrained(Name<'a>, &'a Type<'a>),
    /// The class, and the member's type.
    MemberPointer(&'a Type<'a>, &'a Type<'a>),
    /// `_Complex T`.
    Complex(&'a Type<'a>),
    /// `__float128`.
    Quadruple,
    Class(&'a Class<'a>),
    Enum(&'a Enum<'a>),
    Pointer(&'a Type<'a>),
    Reference(&'a Type<'a>),
    RvalueReference(&'a Type<'a>),
    Array(&'a Type<'a>, Option<&'a Expr<'a>>),
    Function(&'a FunctionType<'a>),
    /// `address_space`, `vector_size` or `ext_vector_type`, wrapped around the type that it changes
    /// wherever in the declaration it was written.
    Attributed(&'a Type<'a>, Attribute<'a>),
    /// `_Atomic` and `_BitInt`: named by the text, in the plural.
    Unsupported(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum IntKind {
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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatKind {
    BFloat16,
    /// `_Float16` and `__fp16`.
    Half,
    Float,
    Double,
    LongDouble,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum RefQualifier {
    #[default]
    None,
    Lvalue,
    Rvalue,
}

#[derive(Debug, Clone, Copy)]
pub struct FunctionType<'a> {
    pub result: &'a Type<'a>,
    /// It is written after `->`, where the parameters are in scope.
    pub is_result_trailing: bool,
    /// Empty for `(void)`.
    pub params: &'a [Param<'a>],
    pub variadic: bool,
    pub qualifiers: Qualifiers,
    pub ref_qualifier: RefQualifier,
    pub noexcept: Noexcept<'a>,
    /// The trailing requires-clause.
    pub constraint: Option<&'a Expr<'a>>,
}

#[derive(Debug, Clone, Copy, Default)]
pub enum Noexcept<'a> {
    #[default]
    Unspecified,
    Yes,
    /// The condition is parsed when it is needed, since it may name later members.
    Conditional(Tokens<'a>),
    /// `throw(T)`.
    No,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    #[default]
    Public,
    Protected,
    Private,
}

#[derive(Debug, Clone, Copy)]
pub struct Param<'a> {
    pub name: Option<Symbol>,
    pub ty: &'a Type<'a>,
    pub is_pack: bool,
    pub default: Option<&'a Expr<'a>>,
    pub attributes: Attributes<'a>,
    pub span: Span,
}

/// A class definition, or with no body a mention such as `struct S`.
#[derive(Debug, Clone, Copy)]
pub struct Class<'a> {
    pub is_union: bool,
    /// Written with `class`, so members are private by default.
    pub is_class: bool,
    pub is_final: bool,
    pub name: Option<Name<'a>>,
    /// Those after the keyword and those after the closing brace.
    pub attributes: Attributes<'a>,
    pub bases: &'a [Base<'a>],
    /// What stands between the braces.
    pub body: Option<Tokens<'a>>,
    /// The `#pragma pack` in force.
    pub pack: Option<u32>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Base<'a> {
    pub ty: &'a Type<'a>,
    pub is_virtual: bool,
    pub access: Access,
    pub expands: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Enum<'a> {
    pub name: Option<Name<'a>>,
    pub scoped: bool,
    pub underlying: Option<&'a Type<'a>>,
    pub enumerators: Option<&'a [Enumerator<'a>]>,
    pub attributes: Attributes<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Enumerator<'a> {
    pub name: Symbol,
    pub attributes: Attributes<'a>,
    pub value: Option<&'a Expr<'a>>,
    pub span: Span,
}

/// One declaration at namespace, class or block scope.
#[derive(Debug, Clone, Copy)]
pub struct Item<'a> {
    pub kind: ItemKind<'a>,
    /// The `template <...>` heads, outermost first. `template <>` is an empty list.
    pub templates: &'a [&'a [TemplateParam<'a>]],
    pub tokens: Tokens<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum ItemKind<'a> {
    Declaration(&'a Declaration<'a>),
    /// `template void f<int>(int);`
    Instantiation(&'a Declaration<'a>),
    /// The same after `extern`: another unit has the instance.
    ExternInstantiation(&'a Declaration<'a>),
    Alias(Symbol, &'a Type<'a>, Attributes<'a>),
    /// `using a::b, c::d...;`, each with whether it expands a pack.
    Using(&'a [(Name<'a>, bool)]),
    UsingNamespace(Name<'a>),
    UsingEnum(Name<'a>),
    Concept(Symbol, &'a Expr<'a>),
    NamespaceAlias(Symbol, Name<'a>),
    StaticAssert(&'a Expr<'a>, Option<&'a str>),
    /// `Name(params) -> Result;`
    DeductionGuide(Symbol, &'a FunctionType<'a>),
    /// `namespace a::b {`, each name with whether it is inline. An unnamed namespace has the empty
    /// name. Items follow until `Close`.
    OpenNamespace {
        path: &'a [(Symbol, bool)],
        attributes: Attributes<'a>,
    },
    /// `extern "C" {` or `extern "C++" {`. Items follow until `Close`.
    OpenLinkage {
        is_c: bool,
    },
    Close,
    Access(Access),
    /// File-scope `asm("...")`.
    Asm(&'a str),
    Empty,
    Unreadable(Unreadable<'a>),
}

#[derive(Debug, Clone, Copy)]
pub struct TemplateParam<'a> {
    pub name: Option<Symbol>,
    pub kind: TemplateParamKind<'a>,
    pub is_pack: bool,
    pub default: Option<TemplateArg<'a>>,
    /// Its type-constraint as an expression. The last parameter has the requires-clause too.
    pub constraint: Option<&'a Expr<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub enum TemplateParamKind<'a> {
    Type,
    Value(&'a Type<'a>),
    Template,
}

#[derive(Debug, Clone, Copy)]
pub struct Declaration<'a> {
    pub specifiers: Specifiers,
    /// The type that the specifiers name. The declarators' types point at this very node.
    pub base: &'a Type<'a>,
    pub declarators: &'a [Declarator<'a>],
    pub span: Span,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Specifiers {
    pub is_typedef: bool,
    pub is_static: bool,
    pub is_extern: bool,
    /// `extern "C"` on this one declaration. It does not set `is_extern`.
    pub is_extern_c: bool,
    pub is_inline: bool,
    /// Also set by `consteval`.
    pub is_constexpr: bool,
    pub is_consteval: bool,
    pub is_constinit: bool,
    pub is_virtual: bool,
    /// With a condition, it is an attribute named `explicit` instead.
    pub is_explicit: bool,
    pub is_friend: bool,
    pub is_mutable: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Declarator<'a> {
    /// `None` for an unnamed bit-field and for a structured binding.
    pub name: Option<Name<'a>>,
    /// The names of `auto [a, b]`.
    pub bindings: &'a [Symbol],
    pub ty: &'a Type<'a>,
    /// Those of the whole declaration and the declarator's own.
    pub attributes: Attributes<'a>,
    pub asm_label: Option<&'a str>,
    pub bit_width: Option<&'a Expr<'a>>,
    pub init: Initializer<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum Initializer<'a> {
    None,
    /// `= e` or `= {...}`; also `= 0` of a pure virtual function.
    Copy(&'a Expr<'a>),
    Parens(&'a [Expr<'a>]),
    /// `{...}` with no `=`: an [`ExprKind::Braces`].
    Braces(&'a Expr<'a>),
    /// A function body, from the `:` of its member initialisers or its `{` to its `}` inclusive.
    Body(Tokens<'a>),
    Defaulted,
    Deleted,
}

#[derive(Debug, Clone, Copy)]
pub struct FunctionBody<'a> {
    pub member_inits: &'a [MemberInit<'a>],
    pub statements: &'a [Stmt<'a>],
}

#[derive(Debug, Clone, Copy)]
pub struct MemberInit<'a> {
    pub name: Name<'a>,
    /// `Parens` or `Braces`.
    pub init: Initializer<'a>,
    pub expands: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub tokens: Tokens<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum StmtKind<'a> {
    Empty,
    Expr(&'a Expr<'a>),
    Item(&'a Item<'a>),
    Block(&'a [Stmt<'a>]),
    /// The block, and each handler's parameter and block.
    Try(&'a Stmt<'a>, &'a [(Option<Param<'a>>, Stmt<'a>)]),
    If {
        is_constexpr: bool,
        init: Option<&'a Stmt<'a>>,
        condition: Condition<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
    },
    Switch {
        init: Option<&'a Stmt<'a>>,
        condition: Condition<'a>,
        body: &'a Stmt<'a>,
    },
    /// `for` and `while`.
    Loop {
        init: Option<&'a Stmt<'a>>,
        condition: Option<Condition<'a>>,
        step: Option<&'a Expr<'a>>,
        body: &'a Stmt<'a>,
        unroll: Unroll<'a>,
    },
    DoWhile {
        body: &'a Stmt<'a>,
        condition: &'a Expr<'a>,
        unroll: Unroll<'a>,
    },
    RangeFor {
        declaration: &'a Declaration<'a>,
        range: &'a Expr<'a>,
        body: &'a Stmt<'a>,
        unroll: Unroll<'a>,
    },
    /// Labels are statements of their own, so that a run of them does not nest. Where one statement
    /// is required, a label and what it marks are wrapped in a block.
    Case(&'a Expr<'a>, Option<&'a Expr<'a>>),
    Default,
    Label(Symbol),
    Goto(Symbol),
    Break,
    Continue,
    Return(Option<&'a Expr<'a>>),
    Asm(&'a Asm<'a>),
    Unreadable(Unreadable<'a>),
}

#[derive(Debug, Clone, Copy)]
pub enum Condition<'a> {
    Expr(&'a Expr<'a>),
    Declaration(&'a Declaration<'a>),
}

/// The `#pragma unroll` before a loop. `#pragma nounroll` is a count of 1.
#[derive(Debug, Clone, Copy)]
pub enum Unroll<'a> {
    Unspecified,
    Full,
    Count(&'a Expr<'a>),
}

#[derive(Debug, Clone, Copy)]
pub struct Asm<'a> {
    /// The strings joined, with their escapes decoded.
    pub template: &'a str,
    /// The string literals that it was joined from.
    pub template_tokens: Tokens<'a>,
    pub is_volatile: bool,
    /// Has a `:`. Without one, `%` is not special.
    pub is_extended: bool,
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    pub clobbers: &'a [&'a str],
}

#[derive(Debug, Clone, Copy)]
pub struct AsmOperand<'a> {
    pub name: Option<Symbol>,
    pub constraint: &'a str,
    pub value: &'a Expr<'a>,
}

#[derive(Debug, Clone, Copy)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum ExprKind<'a> {
    Int(IntLiteral),
    /// Already rounded to `float` if that is its type.
    Float(f64, FloatKind),
    /// The value as its type holds it: `'\xff'` is -1, and `'ab'` an `Int`.
    Char(i64, IntKind),
    /// Adjacent literals joined: little-endian code units, without the final zero.
    String(&'a [u8], IntKind),
    /// A literal with a suffix of the user's.
    UserLiteral(&'a UserLiteral<'a>),
    Bool(bool),
    NullPtr,
    This,
    Name(Name<'a>),
    Paren(&'a Expr<'a>),
    Unary(UnaryOp, &'a Expr<'a>),
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    /// `a = b`, or with an operator `a += b`.
    Assign(Option<BinaryOp>, &'a Expr<'a>, &'a Expr<'a>),
    /// The middle is absent in GNU's `a ?: b`.
    Conditional(&'a Expr<'a>, Option<&'a Expr<'a>>, &'a Expr<'a>),
    Call(&'a Expr<'a>, &'a [Expr<'a>]),
    /// `kernel<<<configuration>>>(arguments)`.
    Launch(&'a Expr<'a>, &'a [Expr<'a>], &'a [Expr<'a>]),
    Index(&'a Expr<'a>, &'a Expr<'a>),
    Member {
        object: &'a Expr<'a>,
        is_arrow: bool,
        name: Name<'a>,
    },
    Cast(CastKind, &'a Type<'a>, &'a Expr<'a>),
    /// `T(...)`, `T{...}` and the compound literal `(T){...}`: `Parens` or `Braces`.
    Construct(&'a Type<'a>, Initializer<'a>),
    Braces(&'a [Expr<'a>]),
    /// The `{...}` of `= {...}` at namespace scope, which may be a huge table. It is left for
    /// [`Parser::expression`](crate::Parser::expression).
    Deferred(Tokens<'a>),
    /// `.a[2] = e`, directly inside braces.
    Designated(&'a [Designator<'a>], &'a Expr<'a>),
    /// `e...`, directly inside an argument list or braces.
    Expansion(&'a Expr<'a>),
    /// `(left op ... op right)`; one side may be absent.
    Fold(FoldOp, Option<&'a Expr<'a>>, Option<&'a Expr<'a>>),
    SizeOf(TypeOrExpr<'a>),
    AlignOf(TypeOrExpr<'a>),
    SizeOfPack(Symbol),
    Noexcept(&'a Expr<'a>),
    OffsetOf(&'a Type<'a>, &'a [Designator<'a>]),
    /// A builtin that takes types: `__is_same(A, B)` and the other traits, `__builtin_bit_cast`,
    /// `__builtin_convertvector`, `__builtin_va_arg`, `__builtin_types_compatible_p`.
    Trait(Symbol, &'a [TemplateArg<'a>]),
    /// `_Generic`; the default association has no type.
    Generic(&'a Expr<'a>, &'a [(Option<&'a Type<'a>>, Expr<'a>)]),
    /// GNU's `({ ... })`.
    Statements(&'a [Stmt<'a>]),
    Lambda(&'a Lambda<'a>),
    Requires(&'a [Param<'a>], &'a [Requirement<'a>]),
    Throw(Option<&'a Expr<'a>>),
    TypeId(TypeOrExpr<'a>),
    /// `__real__ e` (false) or `__imag__ e`.
    ComplexPart(bool, &'a Expr<'a>),
    New {
        /// Written `::new`.
        is_global: bool,
        placement: &'a [Expr<'a>],
        /// For `new T[n]`, an array type whose length need not be constant.
        ty: &'a Type<'a>,
        init: Initializer<'a>,
    },
    Delete {
        is_global: bool,
        is_array: bool,
        pointer: &'a Expr<'a>,
    },
    /// Such as `&&label`: named by the text, in the plural.
    Unsupported(&'static str),
}

/// One line of a requires-expression.
#[derive(Debug, Clone, Copy)]
pub enum Requirement<'a> {
    Type(&'a Type<'a>),
    /// `e;` or `{ e } noexcept -> Concept<...>;`
    Expr {
        expr: &'a Expr<'a>,
        is_noexcept: bool,
        result: Option<Name<'a>>,
    },
    Nested(&'a Expr<'a>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FoldOp {
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
}

#[derive(Debug, Clone, Copy)]
pub struct UserLiteral<'a> {
    /// `operator""_km`
    pub operator: Symbol,
    /// A string, a character, an `unsigned long long` or a `long double`.
    pub value: Expr<'a>,
    /// The spelling of a number, without the suffix.
    pub digits: Option<&'a str>,
}

#[derive(Debug, Clone, Copy)]
pub struct IntLiteral {
    pub value: u64,
    pub is_decimal: bool,
    pub is_unsigned: bool,
    /// How many `l`s the suffix has.
    pub longs: u8,
}

#[derive(Debug, Clone, Copy)]
pub enum Designator<'a> {
    Field(Symbol),
    /// `[i]`, or GNU's `[first ... last]`.
    Index(&'a Expr<'a>, Option<&'a Expr<'a>>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CastKind {
    CStyle,
    Static,
    Reinterpret,
    Const,
    Dynamic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
    Deref,
    AddressOf,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    BitAnd,
    BitOr,
    BitXor,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    ThreeWay,
    And,
    Or,
    Comma,
    /// `.*`
    DotStar,
    /// `->*`
    ArrowStar,
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        use UnaryOp::*;
        match self {
            Plus => "+",
            Minus => "-",
            Not => "!",
            Complement => "~",
            Deref => "*",
            AddressOf => "&",
            PreIncrement | PostIncrement => "++",
            PreDecrement | PostDecrement => "--",
        }
    }

    pub fn is_postfix(self) -> bool {
        matches!(self, UnaryOp::PostIncrement | UnaryOp::PostDecrement)
    }
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        use BinaryOp::*;
        match self {
            Add => "+",
            Sub => "-",
            Mul => "*",
            Div => "/",
            Rem => "%",
            Shl => "<<",
            Shr => ">>",
            BitAnd => "&",
            BitOr => "|",
            BitXor => "^",
            Eq => "==",
            Ne => "!=",
            Lt => "<",
            Le => "<=",
            Gt => ">",
            Ge => ">=",
            ThreeWay => "<=>",
            And => "&&",
            Or => "||",
            Comma => ",",
            DotStar => ".*",
            ArrowStar => "->*",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Lambda<'a> {
    pub default_capture: Option<CaptureMode>,
    pub captures: &'a [Capture<'a>],
    /// Those that are written, then one for each `auto` parameter.
    pub templates: &'a [TemplateParam<'a>],
    /// The result is `Auto` where none is written.
    pub signature: &'a FunctionType<'a>,
    pub is_mutable: bool,
    pub attributes: Attributes<'a>,
    /// From `{` to `}` inclusive.
    pub body: Tokens<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CaptureMode {
    Copy,
    Reference,
}

#[derive(Debug, Clone, Copy)]
pub struct Capture<'a> {
    /// `None` for `this` (by reference) and `*this` (by copy).
    pub name: Option<Symbol>,
    pub mode: CaptureMode,
    /// `...name = init`
    pub is_pack: bool,
    pub init: Option<&'a Expr<'a>>,
}
