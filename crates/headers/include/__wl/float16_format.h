// What the two 16-bit formats share. Each format is a namespace of functions on bit patterns: an
// unsigned short holds one value, an unsigned int two. __wl/float16_api.h builds CUDA's API on them.
#pragma once
#include <implicit/atomics.h>

// The body of a function that is one instruction. `c` and `in` are asm constraints.
#define WL_PTX_1(T, c, instruction, in, x) \
    { T r; asm(instruction " %0, %1;" : "=" c(r) : in(x)); return r; }
#define WL_PTX_2(T, c, instruction, x, y) \
    { T r; asm(instruction " %0, %1, %2;" : "=" c(r) : c(x), c(y)); return r; }
#define WL_PTX_3(T, c, instruction, x, y, z) \
    { T r; asm(instruction " %0, %1, %2, %3;" : "=" c(r) : c(x), c(y), c(z)); return r; }
#define WL_PTX_TEST(instruction, in, x, y)                                       \
    {                                                                            \
        unsigned short r;                                                        \
        asm("{ .reg .pred p; " instruction " p, %1, %2; selp.u16 %0, 1, 0, p; }" \
            : "=h"(r) : in(x), in(y));                                           \
        return r;                                                                \
    }

namespace __wl {
typedef unsigned short one;
typedef unsigned int two;

struct halves { one low, high; };
WL_HOST_DEVICE one low(two x) { return __builtin_bit_cast(halves, x).low; }
WL_HOST_DEVICE one high(two x) { return __builtin_bit_cast(halves, x).high; }
WL_HOST_DEVICE two pack(one first, one second) { return __builtin_bit_cast(two, (halves{first, second})); }

// Conversions to float that round to odd: an inexact result has its last bit set. Rounding such a
// float again, to a narrower format and in any mode, gives what a single rounding would have.
WL_HOST_DEVICE float mark_inexact(float truncated, bool inexact) {
    return __builtin_bit_cast(float, __builtin_bit_cast(unsigned int, truncated) | inexact);
}
#define WL_ODD_FLOAT(T, code)                                                                             \
    WL_HOST_DEVICE float odd_float(T x) {                                                                 \
        return mark_inexact(__nvvm_##code##2f_rz(x), __nvvm_##code##2f_rm(x) != __nvvm_##code##2f_rp(x)); \
    }
WL_ODD_FLOAT(int, i)
WL_ODD_FLOAT(unsigned int, ui)
WL_ODD_FLOAT(long long, ll)
WL_ODD_FLOAT(unsigned long long, ull)
WL_HOST_DEVICE float odd_float(short x) { return x; }
WL_HOST_DEVICE float odd_float(unsigned short x) { return x; }
WL_HOST_DEVICE float odd_float(double x) {
    float truncated = __nvvm_d2f_rz(x);
    double back;
    asm("cvt.f64.f32 %0, %1;" : "=d"(back) : "f"(truncated));  // A cast would flush under --ftz.
    return mark_inexact(truncated, back != x);
}
}  // namespace __wl

// Stamps a family for each integer type, with its name in CUDA and in PTX and its asm constraint.
#define WL_EACH_INTEGER(family, ...)                      \
    family(short, short, s16, "h", __VA_ARGS__)           \
    family(unsigned short, ushort, u16, "h", __VA_ARGS__) \
    family(int, int, s32, "r", __VA_ARGS__)               \
    family(unsigned int, uint, u32, "r", __VA_ARGS__)     \
    family(long long, ll, s64, "l", __VA_ARGS__)          \
    family(unsigned long long, ull, u64, "l", __VA_ARGS__)

// Those that end in u hold when an operand is NaN.
#define WL_EACH_COMPARISON(family)                                    \
    family(eq) family(ne) family(lt) family(le) family(gt) family(ge) \
    family(equ) family(neu) family(ltu) family(leu) family(gtu) family(geu)

// The families below define `name` for one value and `name2` for two, as `instruction` on the PTX
// type `type` where `native` holds, and otherwise through the expression `emulation`.
#define WL_NATIVE_1(name, instruction, type, native, emulation)                    \
    WL_HOST_DEVICE one name(one a) {                                               \
        if (__wl_target(native)) WL_PTX_1(one, "h", instruction type, "h", a)      \
        else return emulation;                                                     \
    }                                                                              \
    WL_HOST_DEVICE two name##2(two a) {                                            \
        if (__wl_target(native)) WL_PTX_1(two, "r", instruction type "x2", "r", a) \
        else return pack(name(low(a)), name(high(a)));                             \
    }

#define WL_LANE_BY_LANE(name) pack(name(low(a), low(b)), name(high(a), high(b)))

#define WL_NATIVE_2(name, instruction, type, native, emulation, emulation2)      \
    WL_HOST_DEVICE one name(one a, one b) {                                      \
        if (__wl_target(native)) WL_PTX_2(one, "h", instruction type, a, b)      \
        else return emulation;                                                   \
    }                                                                            \
    WL_HOST_DEVICE two name##2(two a, two b) {                                   \
        if (__wl_target(native)) WL_PTX_2(two, "r", instruction type "x2", a, b) \
        else return emulation2;                                                  \
    }

// For an instruction that exists wherever the function is declared.
#define WL_NATIVE_3(name, instruction, type)                                                   \
    WL_HOST_DEVICE one name(one a, one b, one c) WL_PTX_3(one, "h", instruction type, a, b, c) \
    WL_HOST_DEVICE two name##2(two a, two b, two c) WL_PTX_3(two, "r", instruction type "x2", a, b, c)

// `name_mask` sets all 16 bits of a lane for which the comparison holds, and `name2` sets it to 1.0.
#define WL_NATIVE_COMPARISON(name, type, native)                                                  \
    WL_HOST_DEVICE bool name(one a, one b) {                                                      \
        if (__wl_target(native)) WL_PTX_TEST("setp." #name type, "h", a, b)                       \
        else WL_PTX_TEST("setp." #name ".f32", "f", to_float(a), to_float(b))                     \
    }                                                                                             \
    WL_HOST_DEVICE two name##_mask(two a, two b) {                                                \
        if (__wl_target(native)) WL_PTX_2(two, "r", "set." #name ".u32" type "x2", a, b)          \
        else return pack(name(low(a), low(b)) ? 0xffff : 0, name(high(a), high(b)) ? 0xffff : 0); \
    }                                                                                             \
    WL_HOST_DEVICE two name##2(two a, two b) {                                                    \
        if (__wl_target(native)) WL_PTX_2(two, "r", "set." #name type "x2" type "x2", a, b)       \
        else return name##_mask(a, b) & pack(unit, unit);                                         \
    }

// Signs and extremes. Both formats have the same instructions, from different targets on.
#define WL_EXTREME(name, type)                                                                      \
    WL_NATIVE_2(name, #name, type, "sm_80+",                                                        \
                from_float_rn(__nvvm_f##name##_f(to_float(a), to_float(b))), WL_LANE_BY_LANE(name)) \
    WL_NATIVE_2(name##_nan, #name ".NaN", type, "sm_80+",                                           \
                is_nan(a) || is_nan(b) ? not_a_number : name(a, b), WL_LANE_BY_LANE(name##_nan))

#define WL_SIGNS_AND_EXTREMES(type, native)                                      \
    WL_HOST_DEVICE bool is_nan(one a) { return (a & 0x7fff) > infinity; }        \
    WL_NATIVE_1(neg, "neg", type, native, is_nan(a) ? not_a_number : a ^ 0x8000) \
    WL_NATIVE_1(abs, "abs", type, native, is_nan(a) ? not_a_number : a & 0x7fff) \
    WL_EXTREME(min, type)                                                        \
    WL_EXTREME(max, type)                                                        \
    /* Clamps to [0, 1]; NaN becomes 0. */                                       \
    WL_HOST_DEVICE one saturate(one a) { return min(max(a, 0), unit); }          \
    WL_HOST_DEVICE two saturate2(two a) { return min2(max2(a, 0), pack(unit, unit)); }

// The float result has more than twice the precision, so rounding it again does no harm.
#define WL_IN_FLOAT(operation, a, b) from_float_rn(__nvvm_##operation##_rn_f(to_float(a), to_float(b)))

// The body of an atomic operation on `*address` and `value` for a target that lacks the instruction.
#define WL_ATOMIC_BY_SWAPPING(T, operation)                             \
    T expected, old = *address;                                         \
    do {                                                                \
        expected = old;                                                 \
        old = atomicCAS(address, expected, operation(value, expected)); \
    } while (old != expected);                                          \
    return old;
