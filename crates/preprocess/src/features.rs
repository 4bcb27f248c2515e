//! The answers to `__has_attribute` and its kin that do not depend on the target.

use crate::{HostCompiler, Language, Options};

/// What GCC and Clang both have.
const ATTRIBUTES: &str = "alias aligned alloc_align alloc_size always_inline artificial \
    assume_aligned cleanup cold const constructor deprecated destructor error fallthrough flatten \
    format format_arg gnu_inline hot leaf malloc may_alias mode no_instrument_function no_sanitize \
    no_sanitize_address nocommon noinline nonnull noreturn nothrow packed pure returns_nonnull \
    returns_twice section sentinel target transparent_union unavailable unused used vector_size \
    visibility warn_unused_result warning weak weakref";

const CLANG_ATTRIBUTES: &str = "address_space amdgpu_flat_work_group_size amdgpu_waves_per_eu \
    convergent enable_if ext_vector_type internal_linkage loader_uninitialized nodebug noduplicate \
    optnone overloadable";

/// The value is the date of the attribute's wording in the C++ standard.
const STANDARD_ATTRIBUTES: [(&str, u32); 8] = [
    ("deprecated", 201309),
    ("fallthrough", 201603),
    ("likely", 201803),
    ("maybe_unused", 201603),
    ("no_unique_address", 201803),
    ("nodiscard", 201907),
    ("noreturn", 200809),
    ("unlikely", 201803),
];

/// These follow `__builtin_`, alone or with `f`, `l`, `f16` or `f128`.
const FLOAT_BUILTINS: &str = "ceil copysign fabs floor fma fmax fmin huge_val inf nan nans \
    nearbyint rint round roundeven sqrt trunc";
/// The same, alone or with `f` or `l`.
const MATH_BUILTINS: &str = "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 \
    expm1 fdim fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint \
    lround modf nextafter nexttoward pow powi remainder remquo scalbln scalbn signbit sin sincos \
    sinh tan tanh tgamma";
/// The same, alone or with `l` or `ll`.
const BIT_BUILTINS: &str = "clrsb clz ctz ffs parity popcount";
const PLAIN_BUILTINS: &str = "FILE FUNCTION LINE abort abs add_overflow alloca assume_aligned \
    bswap16 bswap32 bswap64 constant_p convertvector expect expect_with_probability fpclassify \
    isfinite isgreater isgreaterequal isinf isinf_sign isless islessequal islessgreater isnan \
    isnormal isunordered labs llabs memchr memcmp memcpy memmove memset mul_overflow object_size \
    offsetof prefetch shufflevector sprintf strchr strcmp strlen strncmp sub_overflow trap \
    unreachable va_copy va_end va_start";
const CXX_BUILTINS: &str = "addressof bit_cast is_constant_evaluated launder source_location";
const GCC_BUILTINS: &str = "bswap128 clear_padding is_corresponding_member \
    is_pointer_interconvertible_with_class";
const CLANG_BUILTINS: &str = "assume bitreverse32 bitreverse64 elementwise_max elementwise_min";

/// Those that GCC 12 answers for. Later libraries have a way round every other.
const TYPE_TRAITS: &str = "__has_nothrow_assign __has_nothrow_constructor __has_nothrow_copy \
    __has_trivial_assign __has_trivial_constructor __has_trivial_copy __has_trivial_destructor \
    __has_unique_object_representations __has_virtual_destructor __is_abstract __is_aggregate \
    __is_assignable __is_base_of __is_class __is_constructible __is_empty __is_enum __is_final \
    __is_layout_compatible __is_literal_type __is_pod __is_pointer_interconvertible_base_of \
    __is_polymorphic __is_same __is_same_as __is_standard_layout __is_trivial \
    __is_trivially_assignable __is_trivially_constructible __is_trivially_copyable __is_union \
    __underlying_type";

const C_FEATURES: &str = "c_alignas c_alignof c_atomic c_generic_selections c_static_assert \
    c_thread_local attribute_ext_vector_type attribute_overloadable gnu_asm";

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

fn is_clang(options: &Options) -> bool {
    options.compiler() == HostCompiler::Clang
}

fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__")
        .and_then(|name| name.strip_suffix("__"))
        .unwrap_or(name)
}

pub(crate) fn has_attribute(name: &str, options: &Options) -> bool {
    let name = without_underscores(name);
    lists(ATTRIBUTES, name) || is_clang(options) && lists(CLANG_ATTRIBUTES, name)
}

/// The value of `__has_cpp_attribute` or `__has_c_attribute`.
pub(crate) fn standard_attribute(name: &str, options: &Options) -> u32 {
    if let Some((scope, name)) = name.split_once("::") {
        let is_known = without_underscores(scope) == "gnu" || scope == "clang" && is_clang(options);
        return (is_known && has_attribute(name, options)).into();
    }
    let found = STANDARD_ATTRIBUTES
        .iter()
        .find(|row| row.0 == without_underscores(name));
    found.map_or(0, |row| row.1)
}

pub(crate) fn has_generic_builtin(name: &str, options: &Options) -> bool {
    let (is_cxx, is_clang) = (options.language != Language::C, is_clang(options));
    let Some(name) = name.strip_prefix("__builtin_") else {
        let sequence = if is_clang {
            "__make_integer_seq"
        } else {
            "__integer_pack"
        };
        return name.starts_with("__atomic_")
            || is_cxx && (name == sequence || lists(TYPE_TRAITS, name));
    };
    let has = |stems, suffixes: &[&str]| {
        let mut cut = suffixes.iter().filter_map(|it| name.strip_suffix(it));
        lists(stems, name) || cut.any(|stem| lists(stems, stem))
    };
    has(FLOAT_BUILTINS, &["f", "l", "f16", "f128"])
        || has(MATH_BUILTINS, &["f", "l"])
        || has(BIT_BUILTINS, &["l", "ll"])
        || lists(PLAIN_BUILTINS, name)
        || is_cxx && lists(CXX_BUILTINS, name)
        || lists(
            if is_clang {
                CLANG_BUILTINS
            } else {
                GCC_BUILTINS
            },
            name,
        )
}

/// The value of Clang's `__has_feature` and `__has_extension`.
pub(crate) fn has_feature(name: &str, options: &Options) -> bool {
    let name = without_underscores(name);
    lists(C_FEATURES, name) || options.language != Language::C && name.starts_with("cxx_")
}
