// atomicAdd and its kin, for the device and the system (_system).
#pragma once
#include <__wl/api.h>

namespace __wl {
// Stores `changed(old)` in the place of `old`, and gives `old`.
template <int Scope, class Bits, class T, class Change> WL_DEVICE T update_by_swapping(T *address, Change changed) {
    Bits old = *(volatile Bits *)address;
    while (!__scoped_atomic_compare_exchange_n((Bits *)address, &old, __builtin_bit_cast(Bits, changed(__builtin_bit_cast(T, old))),
                                               false, __ATOMIC_RELAXED, __ATOMIC_RELAXED, Scope)) {}
    return __builtin_bit_cast(T, old);
}
}  // namespace __wl

#define WL_HIP_ATOMIC(name, operation, T, scope) \
    WL_DEVICE T name(T *address, T value) { return __scoped_atomic_##operation(address, value, __ATOMIC_RELAXED, scope); }
#define WL_HIP_EXTREMES(T, suffix, scope) \
    WL_HIP_ATOMIC(atomicMin##suffix, fetch_min, T, scope) WL_HIP_ATOMIC(atomicMax##suffix, fetch_max, T, scope)
#define WL_HIP_INTEGER_ATOMICS(T, suffix, scope)                                                                  \
    WL_HIP_EXTREMES(T, suffix, scope)                                                                             \
    WL_HIP_ATOMIC(atomicAdd##suffix, fetch_add, T, scope) WL_HIP_ATOMIC(atomicSub##suffix, fetch_sub, T, scope)   \
    WL_HIP_ATOMIC(atomicAnd##suffix, fetch_and, T, scope) WL_HIP_ATOMIC(atomicOr##suffix, fetch_or, T, scope)     \
    WL_HIP_ATOMIC(atomicXor##suffix, fetch_xor, T, scope) WL_HIP_ATOMIC(atomicExch##suffix, exchange_n, T, scope) \
    WL_DEVICE T atomicCAS##suffix(T *address, T compare, T value) {                                               \
        __scoped_atomic_compare_exchange_n(address, &compare, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope); \
        return compare;                                                                                           \
    }
#define WL_HIP_FLOAT_EXTREME(name, T, Bits, replaces, scope)                                                   \
    WL_DEVICE T name(T *address, T value) {                                                                    \
        return __wl::update_by_swapping<scope, Bits>(address, [=](T old) { return value replaces old ? value : old; }); \
    }
#define WL_HIP_FLOAT_ATOMICS(T, Bits, suffix, scope)                                                      \
    WL_HIP_ATOMIC(atomicAdd##suffix, fetch_add, T, scope)                                                 \
    WL_DEVICE T atomicSub##suffix(T *address, T value) { return atomicAdd##suffix(address, -value); }     \
    WL_HIP_FLOAT_EXTREME(atomicMin##suffix, T, Bits, <, scope)                                            \
    WL_HIP_FLOAT_EXTREME(atomicMax##suffix, T, Bits, >, scope)                                            \
    WL_DEVICE T atomicExch##suffix(T *address, T value) {                                                 \
        return __builtin_bit_cast(T, atomicExch##suffix((Bits *)address, __builtin_bit_cast(Bits, value))); \
    }                                                                                                     \
    WL_DEVICE T atomicCAS##suffix(T *address, T compare, T value) {                                       \
        return __builtin_bit_cast(T, atomicCAS##suffix((Bits *)address, __builtin_bit_cast(Bits, compare), \
                                                       __builtin_bit_cast(Bits, value)));                 \
    }
#define WL_HIP_ATOMICS(suffix, scope)                         \
    WL_HIP_INTEGER_ATOMICS(int, suffix, scope)                \
    WL_HIP_INTEGER_ATOMICS(unsigned int, suffix, scope)       \
    WL_HIP_INTEGER_ATOMICS(unsigned long, suffix, scope)      \
    WL_HIP_INTEGER_ATOMICS(unsigned long long, suffix, scope) \
    WL_HIP_EXTREMES(long long, suffix, scope)                 \
    WL_HIP_FLOAT_ATOMICS(float, unsigned int, suffix, scope)  \
    WL_HIP_FLOAT_ATOMICS(double, unsigned long long, suffix, scope)
WL_HIP_ATOMICS(, __MEMORY_SCOPE_DEVICE)
WL_HIP_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)

WL_DEVICE unsigned int atomicInc(unsigned int *address, unsigned int limit) {
    return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "agent");
}
WL_DEVICE unsigned int atomicDec(unsigned int *address, unsigned int limit) {
    return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "agent");
}
WL_DEVICE void atomicAddNoRet(float *address, float value) { atomicAdd(address, value); }

// The unsafe forms may use instructions that fail on memory shared with the host. These never do.
#define WL_HIP_SAFETY(name, T)                                                         \
    WL_DEVICE T unsafeAtomic##name(T *address, T value) { return atomic##name(address, value); } \
    WL_DEVICE T safeAtomic##name(T *address, T value) { return atomic##name(address, value); }
WL_HIP_SAFETY(Add, float) WL_HIP_SAFETY(Min, float) WL_HIP_SAFETY(Max, float)
WL_HIP_SAFETY(Add, double) WL_HIP_SAFETY(Min, double) WL_HIP_SAFETY(Max, double)
