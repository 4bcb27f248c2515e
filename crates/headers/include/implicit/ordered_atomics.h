// The __nv_atomic_* functions: atomics with a memory order and a thread scope.
#pragma once
#include <implicit/atomics.h>

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};

enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

#define WL_ORDERED __wl_declared("sm_60+ & cuda12.8+") WL_DEVICE
#define WL_SCOPE int scope = __NV_THREAD_SCOPE_SYSTEM

// An ordered operation is a relaxed one between fences. The builtins want their scope as a
// constant, which a parameter becomes only after inlining, so each scope has its own call. A
// cluster is widened to the device.
#define WL_IN_SCOPE(operation, ...)                                                      \
    (scope <= __NV_THREAD_SCOPE_BLOCK    ? operation(__VA_ARGS__, __MEMORY_SCOPE_WRKGRP) \
     : scope <= __NV_THREAD_SCOPE_DEVICE ? operation(__VA_ARGS__, __MEMORY_SCOPE_DEVICE) \
                                         : operation(__VA_ARGS__, __MEMORY_SCOPE_SYSTEM))

WL_ORDERED void __nv_atomic_thread_fence(int order, WL_SCOPE) {
    if (order == __NV_ATOMIC_RELAXED) return;
    if (scope <= __NV_THREAD_SCOPE_BLOCK) __nvvm_membar_cta();
    else if (scope <= __NV_THREAD_SCOPE_DEVICE) __nvvm_membar_gl();
    else __nvvm_membar_sys();
}

namespace __wl {
WL_DEVICE void fence_before(int order, int scope) {
    if (order >= __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
}
WL_DEVICE void fence_after(int order, int scope) {
    if (order != __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
}

// Relaxed operations on the bits of an object of `Size` bytes.
template <unsigned long Size> struct atomic_bits;

#define WL_ATOMIC_BITS(size, Bits, cas_where)                                                       \
    template <> struct atomic_bits<size> {                                                          \
        typedef Bits type;                                                                          \
        static WL_DEVICE Bits load(const Bits *address, int scope) {                                \
            return WL_IN_SCOPE(__scoped_atomic_load_n, address, __ATOMIC_RELAXED);                  \
        }                                                                                           \
        static WL_DEVICE void store(Bits *address, Bits value, int scope) {                         \
            WL_IN_SCOPE(__scoped_atomic_store_n, address, value, __ATOMIC_RELAXED);                 \
        }                                                                                           \
        static WL_DEVICE Bits exchange(Bits *address, Bits value, int scope) {                      \
            return WL_IN_SCOPE(__scoped_atomic_exchange_n, address, value, __ATOMIC_RELAXED);       \
        }                                                                                           \
        cas_where static WL_DEVICE bool cas(Bits *address, Bits *expected, Bits value, int scope) { \
            return WL_IN_SCOPE(__scoped_atomic_compare_exchange_n, address, expected, value,        \
                               false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);                          \
        }                                                                                           \
    };
WL_ATOMIC_BITS(1, unsigned char, __wl_declared("never"))
WL_ATOMIC_BITS(2, unsigned short, __wl_declared("sm_70+"))
WL_ATOMIC_BITS(4, unsigned int, )
WL_ATOMIC_BITS(8, unsigned long long, )

// 128-bit operations always have system scope, which includes every other.
template <> struct atomic_bits<16> {
    typedef ulonglong2 type;
    __wl_declared("sm_70+") static WL_DEVICE type load(const type *address, int) {
        type v;
        asm volatile("{ .reg .b128 v; ld.relaxed.sys.b128 v, [%2]; mov.b128 {%0, %1}, v; }"
                     : "=l"(v.x), "=l"(v.y) : "l"(address) : "memory");
        return v;
    }
    __wl_declared("sm_70+") static WL_DEVICE void store(type *address, type v, int) {
        asm volatile("{ .reg .b128 v; mov.b128 v, {%1, %2}; st.relaxed.sys.b128 [%0], v; }"
                     :: "l"(address), "l"(v.x), "l"(v.y) : "memory");
    }
    __wl_declared("sm_90+") static WL_DEVICE type exchange(type *address, type value, int) {
        return atomicExch_system(address, value);
    }
    __wl_declared("sm_90+") static WL_DEVICE bool cas(type *address, type *expected, type value, int) {
        type compare = *expected;
        *expected = atomicCAS_system(address, compare, value);
        return expected->x == compare.x && expected->y == compare.y;
    }
};
}  // namespace __wl

#define WL_VALUE typename __wl::given<T>::type
#define WL_BITS_OF_T typename __wl::atomic_bits<sizeof(T)>::type

template <class T> WL_ORDERED T __nv_atomic_load_n(const T *address, int order, WL_SCOPE) {
    __wl::fence_before(order, scope);
    auto bits = __wl::atomic_bits<sizeof(T)>::load((const WL_BITS_OF_T *)address, scope);
    __wl::fence_after(order, scope);
    return __builtin_bit_cast(T, bits);
}

template <class T> WL_ORDERED void __nv_atomic_store_n(T *address, WL_VALUE value, int order, WL_SCOPE) {
    __wl::fence_before(order, scope);
    __wl::atomic_bits<sizeof(T)>::store((WL_BITS_OF_T *)address, __builtin_bit_cast(WL_BITS_OF_T, value), scope);
}

template <class T> WL_ORDERED T __nv_atomic_exchange_n(T *address, WL_VALUE value, int order, WL_SCOPE) {
    static_assert(sizeof(T) >= 4, "atomic exchange needs an object of 4, 8 or 16 bytes");
    __wl::fence_before(order, scope);
    auto old = __wl::atomic_bits<sizeof(T)>::exchange((WL_BITS_OF_T *)address,
                                                      __builtin_bit_cast(WL_BITS_OF_T, value), scope);
    __wl::fence_after(order, scope);
    return __builtin_bit_cast(T, old);
}

template <class T>
WL_ORDERED bool __nv_atomic_compare_exchange_n(T *address, T *expected, WL_VALUE desired, bool weak,
                                               int success_order, int failure_order, WL_SCOPE) {
    __wl::fence_before(success_order, scope);
    bool swapped = __wl::atomic_bits<sizeof(T)>::cas((WL_BITS_OF_T *)address, (WL_BITS_OF_T *)expected,
                                                     __builtin_bit_cast(WL_BITS_OF_T, desired), scope);
    __wl::fence_after(swapped ? success_order : failure_order, scope);
    return swapped;
}

// The same four, with values passed by address.
template <class T> WL_ORDERED void __nv_atomic_load(const T *address, T *result, int order, WL_SCOPE) {
    *result = __nv_atomic_load_n(address, order, scope);
}
template <class T> WL_ORDERED void __nv_atomic_store(T *address, const T *value, int order, WL_SCOPE) {
    __nv_atomic_store_n(address, *value, order, scope);
}
template <class T>
WL_ORDERED void __nv_atomic_exchange(T *address, const T *value, T *old, int order, WL_SCOPE) {
    *old = __nv_atomic_exchange_n(address, *value, order, scope);
}
template <class T>
WL_ORDERED bool __nv_atomic_compare_exchange(T *address, T *expected, const T *desired, bool weak,
                                             int success_order, int failure_order, WL_SCOPE) {
    return __nv_atomic_compare_exchange_n(address, expected, *desired, weak, success_order, failure_order, scope);
}

#define WL_READ_MODIFY_WRITE(name)                                                                      \
    template <class T>                                                                                  \
    WL_ORDERED T __nv_atomic_fetch_##name(T *address, WL_VALUE value, int order, WL_SCOPE) {            \
        static_assert(sizeof(T) == 4 || sizeof(T) == 8, "this atomic needs an object of 4 or 8 bytes"); \
        __wl::fence_before(order, scope);                                                               \
        T old = WL_IN_SCOPE(__scoped_atomic_fetch_##name, address, value, __ATOMIC_RELAXED);            \
        __wl::fence_after(order, scope);                                                                \
        return old;                                                                                     \
    }                                                                                                   \
    template <class T>                                                                                  \
    WL_ORDERED void __nv_atomic_##name(T *address, WL_VALUE value, int order, WL_SCOPE) {               \
        __nv_atomic_fetch_##name(address, value, order, scope);                                         \
    }
WL_READ_MODIFY_WRITE(add)
WL_READ_MODIFY_WRITE(sub)
WL_READ_MODIFY_WRITE(min)
WL_READ_MODIFY_WRITE(max)
WL_READ_MODIFY_WRITE(and)
WL_READ_MODIFY_WRITE(or)
WL_READ_MODIFY_WRITE(xor)
