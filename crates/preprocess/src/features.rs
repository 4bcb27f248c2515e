//! The answers to `__has_attribute` and its kin that do not depend on the target.

use crate::Language;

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

/// These follow `__builtin_`, alone or with one of [`TYPE_SUFFIXES`].
const GENERIC_BUILTINS: &str = "abs add_overflow addressof assume_aligned bit_cast bswap16 bswap32 \
    bswap64 ceil clz constant_p copysign ctz expect fabs ffs floor fma fmax fmin huge_val inf \
    is_constant_evaluated isfinite isinf isnan labs llabs memcpy memmove memset mul_overflow nan \
    nearbyint offsetof parity popcount rint round signbit sqrt sub_overflow trap trunc unreachable";
const TYPE_SUFFIXES: [&str; 5] = ["", "f", "f16", "l", "ll"];

const CLANG_BUILTINS: &str = "assume bitreverse32 bitreverse64 elementwise_max elementwise_min";

const TYPE_TRAITS: &str = "__is_assignable __is_base_of __is_class __is_constructible __is_empty \
    __is_enum __is_pod __is_polymorphic __is_same __is_standard_layout __is_trivial \
    __is_trivially_copyable __is_union __underlying_type";

const C_FEATURES: &str = "c_alignas c_alignof c_atomic c_generic_selections c_static_assert \
    c_thread_local attribute_ext_vector_type attribute_overloadable gnu_asm";

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// nvcc preprocesses with GCC.
fn is_clang(language: Language) -> bool {
    language != Language::Cuda
}

fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__")
        .and_then(|name| name.strip_suffix("__"))
        .unwrap_or(name)
}

pub(crate) fn has_attribute(name: &str, language: Language) -> bool {
    let name = without_underscores(name);
    lists(ATTRIBUTES, name) || is_clang(language) && lists(CLANG_ATTRIBUTES, name)
}

/// The value of `__has_cpp_attribute` or `__has_c_attribute`.
pub(crate) fn standard_attribute(name: &str, language: Language) -> u32 {
    if let Some((scope, name)) = name.split_once("::") {
        let is_known =
            without_underscores(scope) == "gnu" || scope == "clang" && is_clang(language);
        return (is_known && has_attribute(name, language)).into();
    }
    let found = STANDARD_ATTRIBUTES
        .iter()
        .find(|row| row.0 == without_underscores(name));
    found.map_or(0, |row| row.1)
}

pub(crate) fn has_generic_builtin(name: &str, language: Language) -> bool {
    let Some(name) = name.strip_prefix("__builtin_") else {
        return name.starts_with("__atomic_")
            || language != Language::C && lists(TYPE_TRAITS, name);
    };
    let mut stems = TYPE_SUFFIXES
        .iter()
        .filter_map(|suffix| name.strip_suffix(suffix));
    stems.any(|stem| lists(GENERIC_BUILTINS, stem))
        || is_clang(language) && lists(CLANG_BUILTINS, name)
}

/// The value of Clang's `__has_feature` and `__has_extension`.
pub(crate) fn has_feature(name: &str, language: Language) -> bool {
    let name = without_underscores(name);
    lists(C_FEATURES, name) || language != Language::C && name.starts_with("cxx_")
}
