// cuda::ptx: bit searches, masks, byte permutations, and shifts that are defined for any count.
#pragma once
#include <__wl/ptx/binding.h>

#define WL_RETURN_WORD(instruction, ...) \
    uint32_t word; \
    asm(instruction ";" : "=r"(word) : __VA_ARGS__); \
    return word;

#define WL_FIND_IN(name, qualifier, bits, operand) \
    template <class T, WL_IF(::std::is_integral_v<T> && sizeof(T) * 8 == bits)> WL_PTX_MARKS("cuda13.0+", "nvidia") \
    uint32_t name(T value) { \
        if constexpr (::std::is_signed_v<T>) { \
            WL_RETURN_WORD("bfind" qualifier ".s" #bits " %0, %1", operand(value)) \
        } else { \
            WL_RETURN_WORD("bfind" qualifier ".u" #bits " %0, %1", operand(value)) \
        } \
    }
#define WL_FIND(name, qualifier) WL_FIND_IN(name, qualifier, 32, WL_B32) WL_FIND_IN(name, qualifier, 64, WL_B64)

#define WL_BIT_MASK(mode) \
    WL_PTX("cuda13.0+", "sm_70+ & ptx7.6+") uint32_t bmsk_##mode(uint32_t start, uint32_t width) { \
        WL_RETURN_WORD("bmsk." #mode ".b32 %0, %1, %2", "r"(start), "r"(width)) \
    }

#define WL_PERMUTE(name, mode) \
    template <class T, WL_IF(sizeof(T) == 4)> WL_PTX_MARKS("cuda13.0+", "nvidia") uint32_t name(T low, T high, uint32_t selector) { \
        WL_RETURN_WORD("prmt.b32" mode " %0, %1, %2, %3", WL_B32(low), WL_B32(high), "r"(selector)) \
    }

// `signed_type` is the instruction's type for a signed integer.
#define WL_SHIFT(name, signed_type, bits, constraint) \
    template <class T, WL_IF(sizeof(T) * 8 == bits)> WL_PTX_MARKS("cuda13.0+", "nvidia") T name(T value, uint32_t count) { \
        uint##bits##_t word = __builtin_bit_cast(uint##bits##_t, value); \
        if constexpr (::std::is_integral_v<T> && ::std::is_signed_v<T>) \
            asm(#name signed_type #bits " %0, %0, %1;" : constraint(word) : "r"(count)); \
        else \
            asm(#name ".b" #bits " %0, %0, %1;" : constraint(word) : "r"(count)); \
        return __builtin_bit_cast(T, word); \
    }
#define WL_SHIFTS(bits, constraint) WL_SHIFT(shl, ".b", bits, constraint) WL_SHIFT(shr, ".s", bits, constraint)

namespace cuda {
namespace ptx {
WL_FIND(bfind, "")
WL_FIND(bfind_shiftamt, ".shiftamt")

WL_BIT_MASK(clamp)
WL_BIT_MASK(wrap)

WL_PERMUTE(prmt, "")
WL_PERMUTE(prmt_f4e, ".f4e")
WL_PERMUTE(prmt_b4e, ".b4e")
WL_PERMUTE(prmt_rc8, ".rc8")
WL_PERMUTE(prmt_ecl, ".ecl")
WL_PERMUTE(prmt_ecr, ".ecr")
WL_PERMUTE(prmt_rc16, ".rc16")

WL_SHIFTS(16, "+h")
WL_SHIFTS(32, "+r")
WL_SHIFTS(64, "+l")
}
}
