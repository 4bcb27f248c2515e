//! Well-known symbols, as constants that patterns can use: `match token.text { sym::IF => ... }`.

use crate::Symbol;

macro_rules! symbols {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name),* }

        $(#[doc = concat!("`", $text, "`")] pub const $name: Symbol = Symbol(Index::$name as u32);)*

        pub(crate) const WELL_KNOWN: &[&str] = &[$($text),*];
    };
}

symbols! {
    EMPTY = "",

    // Punctuators.
    L_PAREN = "(", R_PAREN = ")", L_BRACKET = "[", R_BRACKET = "]", L_BRACE = "{", R_BRACE = "}",
    SEMI = ";", COMMA = ",", COLON = ":", COLON_COLON = "::", QUESTION = "?", DOT = ".",
    DOT_STAR = ".*", ELLIPSIS = "...", ARROW = "->", ARROW_STAR = "->*", PLUS = "+", MINUS = "-",
    STAR = "*", SLASH = "/", PERCENT = "%", AMP = "&", PIPE = "|", CARET = "^", TILDE = "~",
    BANG = "!", EQ = "=", LT = "<", GT = ">", LE = "<=", GE = ">=", EQ_EQ = "==", NE = "!=",
    SPACESHIP = "<=>", AMP_AMP = "&&", PIPE_PIPE = "||", SHL = "<<", SHR = ">>", PLUS_PLUS = "++",
    MINUS_MINUS = "--", PLUS_EQ = "+=", MINUS_EQ = "-=", STAR_EQ = "*=", SLASH_EQ = "/=",
    PERCENT_EQ = "%=", AMP_EQ = "&=", PIPE_EQ = "|=", CARET_EQ = "^=", SHL_EQ = "<<=",
    SHR_EQ = ">>=", HASH = "#", HASH_HASH = "##",

    // Keywords of C and C++.
    AUTO = "auto", BREAK = "break", CASE = "case", CHAR = "char", CONST = "const",
    CONTINUE = "continue", DEFAULT = "default", DO = "do", DOUBLE = "double", ELSE = "else",
    ENUM = "enum", EXTERN = "extern", FLOAT = "float", FOR = "for", GOTO = "goto", IF = "if",
    INLINE = "inline", INT = "int", LONG = "long", REGISTER = "register", RETURN = "return",
    SHORT = "short", SIGNED = "signed", SIZEOF = "sizeof", STATIC = "static", STRUCT = "struct",
    SWITCH = "switch", TYPEDEF = "typedef", UNION = "union", UNSIGNED = "unsigned", VOID = "void",
    VOLATILE = "volatile", WHILE = "while", ASM = "asm", TYPEOF = "typeof",

    // Keywords of C++ alone.
    ALIGNAS = "alignas", ALIGNOF = "alignof", BOOL = "bool", CATCH = "catch", CHAR16_T = "char16_t",
    CHAR32_T = "char32_t", CLASS = "class", CONST_CAST = "const_cast", CONSTEXPR = "constexpr",
    DECLTYPE = "decltype", DELETE = "delete", DYNAMIC_CAST = "dynamic_cast", EXPLICIT = "explicit",
    FALSE = "false", FRIEND = "friend", MUTABLE = "mutable", NAMESPACE = "namespace", NEW = "new",
    NOEXCEPT = "noexcept", NULLPTR = "nullptr", OPERATOR = "operator", PRIVATE = "private",
    PROTECTED = "protected", PUBLIC = "public", REINTERPRET_CAST = "reinterpret_cast",
    STATIC_ASSERT = "static_assert", STATIC_CAST = "static_cast", TEMPLATE = "template",
    THIS = "this", THREAD_LOCAL = "thread_local", THROW = "throw", TRUE = "true", TRY = "try",
    TYPEID = "typeid", TYPENAME = "typename", USING = "using", VIRTUAL = "virtual",
    WCHAR_T = "wchar_t",

    // Words that are keywords only in some places, or from C++20 on.
    FINAL = "final", OVERRIDE = "override", CONCEPT = "concept", CONSTEVAL = "consteval",
    CONSTINIT = "constinit", REQUIRES = "requires", CHAR8_T = "char8_t",

    // Keywords of C alone.
    RESTRICT = "restrict", C_ALIGNAS = "_Alignas", C_ALIGNOF = "_Alignof", C_ATOMIC = "_Atomic",
    C_BOOL = "_Bool", C_COMPLEX = "_Complex", C_GENERIC = "_Generic", C_NORETURN = "_Noreturn",
    C_STATIC_ASSERT = "_Static_assert", C_THREAD_LOCAL = "_Thread_local",

    // Extensions of GCC and Clang.
    ATTRIBUTE = "__attribute__", DECLSPEC = "__declspec", EXTENSION = "__extension__",
    GNU_RESTRICT = "__restrict__", AUTO_TYPE = "__auto_type", INT128 = "__int128",
    FLOAT16 = "_Float16", FP16 = "__fp16", BF16 = "__bf16", FLOAT128 = "__float128",
    UNDERLYING_TYPE = "__underlying_type", BUILTIN_BIT_CAST = "__builtin_bit_cast",
    BUILTIN_OFFSETOF = "__builtin_offsetof", BUILTIN_VA_ARG = "__builtin_va_arg",
    BUILTIN_CONVERTVECTOR = "__builtin_convertvector",
    BUILTIN_TYPES_COMPATIBLE_P = "__builtin_types_compatible_p",
    MAKE_INTEGER_SEQ = "__make_integer_seq", TYPE_PACK_ELEMENT = "__type_pack_element",

    // Other spellings of keywords.
    GNU_ALIGNOF = "__alignof__", GNU_ASM = "__asm__", GNU_CONST = "__const__",
    GNU_INLINE = "__inline__", GNU_SIGNED = "__signed__", GNU_TYPEOF = "__typeof__",
    GNU_VOLATILE = "__volatile__", SHORT_ALIGNOF = "__alignof", SHORT_ASM = "__asm",
    SHORT_ATTRIBUTE = "__attribute", SHORT_CONST = "__const", SHORT_DECLTYPE = "__decltype",
    SHORT_INLINE = "__inline", SHORT_RESTRICT = "__restrict", SHORT_SIGNED = "__signed",
    SHORT_TYPEOF = "__typeof", SHORT_VOLATILE = "__volatile", GNU_COMPLEX = "__complex__",
    GNU_REAL = "__real__", GNU_IMAG = "__imag__", GNU_THREAD = "__thread", INT128_T = "__int128_t",
    UINT128_T = "__uint128_t", BIT_INT = "_BitInt", NONNULL = "_Nonnull", NULLABLE = "_Nullable",

    // What the parser calls whole kinds of tokens.
    ANY_NAME = "<name>", ANY_LITERAL = "<literal>", ANY_PRAGMA = "<pragma>",

    // CUDA's qualifiers.
    HOST = "__host__", DEVICE = "__device__", GLOBAL = "__global__", SHARED = "__shared__",
    CONSTANT = "__constant__", MANAGED = "__managed__", FORCEINLINE = "__forceinline__",
    NOINLINE = "__noinline__", GRID_CONSTANT = "__grid_constant__",
    LAUNCH_BOUNDS = "__launch_bounds__", CLUSTER_DIMS = "__cluster_dims__", MAXNREG = "__maxnreg__",
    ALIGN = "__align__",

    // Attributes and queries of the built-in headers.
    WL_DECLARED = "__wl_declared", WL_NEEDS = "__wl_needs", WL_OPAQUE = "__wl_opaque",
    WL_OPTION = "__wl_option", WL_REGISTERS = "__wl_registers", WL_TARGET = "__wl_target",
    WL_UNLESS = "__wl_unless",

    // The preprocessor's words.
    DEFINE = "define", DEFINED = "defined", ELIF = "elif", ELIFDEF = "elifdef",
    ELIFNDEF = "elifndef", ENDIF = "endif", ERROR = "error", IFDEF = "ifdef", IFNDEF = "ifndef",
    IMPORT = "import", INCLUDE = "include", INCLUDE_NEXT = "include_next", LINE = "line",
    PRAGMA = "pragma", UNDEF = "undef", WARNING = "warning", ONCE = "once", PACK = "pack",
    POP_MACRO = "pop_macro", PUSH_MACRO = "push_macro", UNROLL = "unroll", NOUNROLL = "nounroll",
    WARPLENS = "warplens", VA_ARGS = "__VA_ARGS__", VA_OPT = "__VA_OPT__", ZERO = "0", ONE = "1",
}
