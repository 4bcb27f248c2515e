// atomicAdd and its kin, for the device, the block (_block) and the system (_system).
#pragma once
#include <implicit/vector_types.h>

// In these families `suffix` ends the function's name, `scope` is a __MEMORY_SCOPE_*, `ptx_scope`
// is the matching PTX modifier and `where` says where the function is declared.

#define WL_ATOMIC(name, operation, T, scope, where)                                  \
    where WL_DEVICE T name(T *address, T value) {                                    \
        return __scoped_atomic_##operation(address, value, __ATOMIC_RELAXED, scope); \
    }

#define WL_ATOMIC_CAS(name, T, scope, where)                                           \
    where WL_DEVICE T name(T *address, T compare, T value) {                           \
        __scoped_atomic_compare_exchange_n(address, &compare, value, false,            \
                                           __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope); \
        return compare;                                                                \
    }

#define WL_ATOMIC_ORDER_AND_BITS(T, suffix, scope, where)    \
    WL_ATOMIC(atomicMin##suffix, fetch_min, T, scope, where) \
    WL_ATOMIC(atomicMax##suffix, fetch_max, T, scope, where) \
    WL_ATOMIC(atomicAnd##suffix, fetch_and, T, scope, where) \
    WL_ATOMIC(atomicOr##suffix, fetch_or, T, scope, where)   \
    WL_ATOMIC(atomicXor##suffix, fetch_xor, T, scope, where)

#define WL_ATOMIC_INTEGER(T, suffix, scope, where)             \
    WL_ATOMIC_ORDER_AND_BITS(T, suffix, scope, where)          \
    WL_ATOMIC(atomicAdd##suffix, fetch_add, T, scope, where)   \
    WL_ATOMIC(atomicExch##suffix, exchange_n, T, scope, where) \
    WL_ATOMIC_CAS(atomicCAS##suffix, T, scope, where)

#define WL_SCALAR_ATOMICS(suffix, scope, builtin_scope, where)                                         \
    WL_ATOMIC_INTEGER(int, suffix, scope, where)                                                       \
    WL_ATOMIC_INTEGER(unsigned int, suffix, scope, where)                                              \
    WL_ATOMIC_INTEGER(unsigned long long, suffix, scope, where)                                        \
    WL_ATOMIC_ORDER_AND_BITS(long long, suffix, scope, where)                                          \
    WL_ATOMIC(atomicSub##suffix, fetch_sub, int, scope, where)                                         \
    WL_ATOMIC(atomicSub##suffix, fetch_sub, unsigned int, scope, where)                                \
    WL_ATOMIC(atomicAdd##suffix, fetch_add, float, scope, where)                                       \
    WL_ATOMIC(atomicAdd##suffix, fetch_add, double, scope, __wl_declared("sm_60+"))                    \
    where WL_DEVICE float atomicExch##suffix(float *address, float value) {                            \
        return __builtin_bit_cast(float,                                                               \
                                  atomicExch##suffix((int *)address, __builtin_bit_cast(int, value))); \
    }                                                                                                  \
    where WL_DEVICE unsigned int atomicInc##suffix(unsigned int *address, unsigned int limit) {        \
        return __nvvm_atom##builtin_scope##_inc_gen_ui(address, limit);                                \
    }                                                                                                  \
    where WL_DEVICE unsigned int atomicDec##suffix(unsigned int *address, unsigned int limit) {        \
        return __nvvm_atom##builtin_scope##_dec_gen_ui(address, limit);                                \
    }

WL_SCALAR_ATOMICS(, __MEMORY_SCOPE_DEVICE, , )
WL_SCALAR_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP, _cta, __wl_declared("sm_60+"))
WL_SCALAR_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM, _sys, __wl_declared("sm_60+"))

__wl_declared("sm_70+")
WL_DEVICE unsigned short atomicCAS(unsigned short *address, unsigned short compare, unsigned short value) {
    return __nvvm_atom_cas_gen_us(address, compare, value);
}

// Each element is added atomically, the vector as a whole is not. Global memory only.
#define WL_VECTOR_ATOMICS(suffix, ptx_scope)                                                  \
    __wl_declared("sm_90+ & cuda12.1+")                                                       \
    WL_DEVICE float2 atomicAdd##suffix(float2 *address, float2 value) {                       \
        float2 old;                                                                           \
        asm volatile("atom" ptx_scope ".add.v2.f32 {%0, %1}, [%2], {%3, %4};"                 \
                     : "=f"(old.x), "=f"(old.y)                                               \
                     : "l"(address), "f"(value.x), "f"(value.y) : "memory");                  \
        return old;                                                                           \
    }                                                                                         \
    __wl_declared("sm_90+ & cuda12.1+")                                                       \
    WL_DEVICE float4 atomicAdd##suffix(float4 *address, float4 value) {                       \
        float4 old;                                                                           \
        asm volatile("atom" ptx_scope ".add.v4.f32 {%0, %1, %2, %3}, [%4], {%5, %6, %7, %8};" \
                     : "=f"(old.x), "=f"(old.y), "=f"(old.z), "=f"(old.w)                     \
                     : "l"(address), "f"(value.x), "f"(value.y), "f"(value.z), "f"(value.w)   \
                     : "memory");                                                             \
        return old;                                                                           \
    }
WL_VECTOR_ATOMICS(, "")
WL_VECTOR_ATOMICS(_block, ".cta")
WL_VECTOR_ATOMICS(_system, ".sys")

// Exchange and compare-and-swap on any 16-byte, 16-byte-aligned, trivially copyable type.
#define WL_IF_128_BITS(T) \
    typename __wl::only_if<sizeof(T) == 16 && alignof(T) >= 16 && __is_trivially_copyable(T), T>::type

#define WL_WIDE_ATOMICS(suffix, ptx_scope, requirement)                                         \
    template <class T> __wl_declared(requirement)                                               \
    WL_DEVICE WL_IF_128_BITS(T) atomicExch##suffix(T *address, T value) {                       \
        ulonglong2 v = __builtin_bit_cast(ulonglong2, value), old;                              \
        asm volatile("{ .reg .b128 v, old; mov.b128 v, {%3, %4}; "                              \
                     "atom" ptx_scope ".exch.b128 old, [%2], v; mov.b128 {%0, %1}, old; }"      \
                     : "=l"(old.x), "=l"(old.y) : "l"(address), "l"(v.x), "l"(v.y) : "memory"); \
        return __builtin_bit_cast(T, old);                                                      \
    }                                                                                           \
    template <class T> __wl_declared(requirement)                                               \
    WL_DEVICE WL_IF_128_BITS(T) atomicCAS##suffix(T *address, T compare, T value) {             \
        ulonglong2 c = __builtin_bit_cast(ulonglong2, compare);                                 \
        ulonglong2 v = __builtin_bit_cast(ulonglong2, value), old;                              \
        asm volatile("{ .reg .b128 c, v, old; mov.b128 c, {%3, %4}; mov.b128 v, {%5, %6}; "     \
                     "atom" ptx_scope ".cas.b128 old, [%2], c, v; mov.b128 {%0, %1}, old; }"    \
                     : "=l"(old.x), "=l"(old.y)                                                 \
                     : "l"(address), "l"(c.x), "l"(c.y), "l"(v.x), "l"(v.y) : "memory");        \
        return __builtin_bit_cast(T, old);                                                      \
    }
WL_WIDE_ATOMICS(, "", "sm_90+ & cuda12.3+")
WL_WIDE_ATOMICS(_block, ".cta", "sm_90+ & cuda12.3+")
WL_WIDE_ATOMICS(_system, ".sys", "sm_90+ & cuda12.4+")
