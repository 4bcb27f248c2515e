//! Which words are keywords in which language.

use warplens_preprocess::{Language, Symbol, Token, TokenKind, sym::*};

#[derive(Clone, Copy, PartialEq)]
pub enum Keywords {
    C,
    Cxx17,
    Cxx20,
}

impl Keywords {
    pub fn of(language: Language, standard: u16) -> Self {
        match language {
            Language::C => Keywords::C,
            _ if standard < 2020 => Keywords::Cxx17,
            _ => Keywords::Cxx20,
        }
    }
}

/// What the grammar sees of a token: a punctuator, a keyword in its usual spelling, `ANY_NAME`,
/// `ANY_LITERAL` or `ANY_PRAGMA`. The end of a pragma is `EMPTY`, like the end of input.
#[inline]
pub fn classify(token: &Token, keywords: Keywords) -> Symbol {
    match token.kind {
        TokenKind::Identifier => TABLES[keywords as usize]
            .get(token.text.index())
            .copied()
            .unwrap_or(ANY_NAME),
        TokenKind::Number | TokenKind::Char | TokenKind::String => ANY_LITERAL,
        TokenKind::Pragma => ANY_PRAGMA,
        _ => token.text,
    }
}

#[rustfmt::skip]
const IN_BOTH: &[Symbol] = &[
    AUTO, BREAK, CASE, CHAR, CONST, CONTINUE, DEFAULT, DO, DOUBLE, ELSE, ENUM, EXTERN, FLOAT, FOR,
    GOTO, IF, INLINE, INT, LONG, REGISTER, RETURN, SHORT, SIGNED, SIZEOF, STATIC, STRUCT, SWITCH,
    TYPEDEF, UNION, UNSIGNED, VOID, VOLATILE, WHILE, ASM, TYPEOF, C_ATOMIC, C_COMPLEX, C_GENERIC,
    C_NORETURN, ATTRIBUTE, DECLSPEC, EXTENSION, INT128, INT128_T, UINT128_T, FLOAT16, BF16,
    FLOAT128, BIT_INT, BUILTIN_BIT_CAST, BUILTIN_OFFSETOF, BUILTIN_VA_ARG, BUILTIN_CONVERTVECTOR,
    BUILTIN_TYPES_COMPATIBLE_P, WL_DECLARED, WL_NEEDS, WL_OPAQUE, WL_REGISTERS, WL_UNLESS,
    GNU_REAL, GNU_IMAG,
];

pub const SINCE_CXX20: &[Symbol] = &[CONCEPT, REQUIRES, CONSTEVAL, CONSTINIT, CHAR8_T];

#[rustfmt::skip]
const CXX_ONLY: &[Symbol] = &[
    ALIGNAS, ALIGNOF, BOOL, CATCH, CHAR16_T, CHAR32_T, CLASS, CONST_CAST, CONSTEXPR, DECLTYPE,
    DELETE, DYNAMIC_CAST, EXPLICIT, FALSE, FRIEND, MUTABLE, NAMESPACE, NEW, NOEXCEPT, NULLPTR,
    OPERATOR, PRIVATE, PROTECTED, PUBLIC, REINTERPRET_CAST, STATIC_ASSERT, STATIC_CAST, TEMPLATE,
    THIS, THREAD_LOCAL, THROW, TRUE, TRY, TYPEID, TYPENAME, USING, VIRTUAL, WCHAR_T,
    HOST, DEVICE, GLOBAL, SHARED, CONSTANT, MANAGED, FORCEINLINE, NOINLINE,
    GRID_CONSTANT, LAUNCH_BOUNDS, CLUSTER_DIMS, MAXNREG, ALIGN,
];

/// Each word, and the keyword that it means in both languages.
#[rustfmt::skip]
const OTHER_SPELLINGS: &[(Symbol, Symbol)] = &[
    (C_ALIGNAS, ALIGNAS), (C_ALIGNOF, ALIGNOF), (GNU_ALIGNOF, ALIGNOF), (SHORT_ALIGNOF, ALIGNOF),
    (C_BOOL, BOOL), (C_STATIC_ASSERT, STATIC_ASSERT), (C_THREAD_LOCAL, THREAD_LOCAL),
    (GNU_THREAD, THREAD_LOCAL), (GNU_RESTRICT, RESTRICT), (SHORT_RESTRICT, RESTRICT),
    (GNU_ASM, ASM), (SHORT_ASM, ASM), (GNU_CONST, CONST), (SHORT_CONST, CONST),
    (GNU_INLINE, INLINE), (SHORT_INLINE, INLINE), (GNU_SIGNED, SIGNED), (SHORT_SIGNED, SIGNED),
    (GNU_TYPEOF, TYPEOF), (SHORT_TYPEOF, TYPEOF), (GNU_VOLATILE, VOLATILE),
    (SHORT_VOLATILE, VOLATILE), (SHORT_ATTRIBUTE, ATTRIBUTE), (SHORT_DECLTYPE, DECLTYPE),
    (GNU_COMPLEX, C_COMPLEX), (AUTO_TYPE, AUTO), (FP16, FLOAT16),
    // These change nothing that warplens looks at.
    (NONNULL, EXTENSION), (NULLABLE, EXTENSION),
];

/// By the index of a symbol. All keywords are among the first well-known symbols.
type Table = [Symbol; 256];

/// By [`Keywords`].
static TABLES: [Table; 3] = [
    table(&[IN_BOTH, &[RESTRICT]]),
    table(&[IN_BOTH, CXX_ONLY]),
    table(&[IN_BOTH, CXX_ONLY, SINCE_CXX20]),
];

const fn table(mut lists: &[&[Symbol]]) -> Table {
    let mut table = [ANY_NAME; 256];
    while let [list, rest @ ..] = lists {
        let mut index = 0;
        while index < list.len() {
            table[list[index].index()] = list[index];
            index += 1;
        }
        lists = rest;
    }
    let mut index = 0;
    while index < OTHER_SPELLINGS.len() {
        table[OTHER_SPELLINGS[index].0.index()] = OTHER_SPELLINGS[index].1;
        index += 1;
    }
    table
}

/// Keywords that name a fundamental type, alone or together.
#[rustfmt::skip]
#[inline]
pub fn is_fundamental(class: Symbol) -> bool {
    matches!(class, VOID | BOOL | CHAR | CHAR8_T | CHAR16_T | CHAR32_T | WCHAR_T | SHORT | INT | LONG | SIGNED
        | UNSIGNED | INT128 | INT128_T | UINT128_T | FLOAT | DOUBLE | FLOAT16 | BF16 | FLOAT128 | AUTO)
}

#[inline]
pub fn is_qualifier(class: Symbol) -> bool {
    matches!(class, CONST | VOLATILE | RESTRICT)
}

/// Keywords that are an attribute or introduce some.
#[rustfmt::skip]
#[inline]
pub fn is_attribute(class: Symbol) -> bool {
    matches!(class, ATTRIBUTE | DECLSPEC | ALIGNAS | THREAD_LOCAL | C_NORETURN | HOST | DEVICE | GLOBAL
        | SHARED | CONSTANT | MANAGED | FORCEINLINE | NOINLINE | GRID_CONSTANT | LAUNCH_BOUNDS
        | CLUSTER_DIMS | MAXNREG | ALIGN | WL_DECLARED | WL_NEEDS | WL_OPAQUE | WL_REGISTERS | WL_UNLESS)
}

/// Keywords that begin a type, and may also begin an expression such as `int(x)`.
pub fn begins_type_or_cast(class: Symbol) -> bool {
    is_fundamental(class) || matches!(class, TYPENAME | DECLTYPE | TYPEOF)
}

pub fn begins_type(class: Symbol) -> bool {
    begins_type_or_cast(class)
        || is_qualifier(class)
        || is_attribute(class)
        || matches!(
            class,
            STRUCT | CLASS | UNION | ENUM | C_ATOMIC | C_COMPLEX | BIT_INT
        )
}

#[rustfmt::skip]
pub fn begins_declaration(class: Symbol) -> bool {
    begins_type(class) || matches!(class, TYPEDEF | STATIC | EXTERN | INLINE | CONSTEXPR | REGISTER
        | CONSTEVAL | CONSTINIT
        | USING | NAMESPACE | STATIC_ASSERT | TEMPLATE | FRIEND | VIRTUAL | EXPLICIT | MUTABLE)
}

/// Tokens that can only begin an operand, and so cannot follow one.
#[rustfmt::skip]
pub fn begins_operand(class: Symbol) -> bool {
    begins_type_or_cast(class) || matches!(class, ANY_NAME | ANY_LITERAL | BANG | TILDE | SIZEOF | ALIGNOF
        | THIS | TRUE | FALSE | NULLPTR | NEW | STATIC_CAST | REINTERPRET_CAST | CONST_CAST | DYNAMIC_CAST
        | TYPEID | GNU_REAL | GNU_IMAG
        | EXTENSION | BUILTIN_BIT_CAST | BUILTIN_OFFSETOF | BUILTIN_VA_ARG | BUILTIN_CONVERTVECTOR)
}

/// The compiler's traits that take one type and give another.
pub fn is_type_transform(name: Symbol) -> bool {
    const TRANSFORMS: &str = "underlying_type decay remove_cv remove_cvref remove_reference \
        remove_reference_t remove_pointer remove_extent remove_all_extents remove_const \
        remove_volatile add_pointer add_lvalue_reference add_rvalue_reference";
    let bare = name.as_str().strip_prefix("__");
    bare.is_some_and(|bare| TRANSFORMS.split(' ').any(|known| known == bare))
}
