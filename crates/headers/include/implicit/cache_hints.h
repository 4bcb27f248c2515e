// Loads and stores with a cache hint.
#pragma once
#include <implicit/address_spaces.h>
#include <implicit/vector_types.h>

#define WL_GLOBAL(pointer) "l"(__cvta_generic_to_global(pointer))

// Every type travels as a carrier of its size and alignment, so that only the carriers need PTX.
namespace __wl {
#define WL_CARRIER_LOADS(name, hint, qualifier, ...)                                            \
    WL_DEVICE unsigned char name(const unsigned char *p) {                                      \
        unsigned int v;                                                                         \
        asm qualifier("ld.global." hint ".u8 %0, [%1];" : "=r"(v) : WL_GLOBAL(p) __VA_ARGS__);  \
        return v;                                                                               \
    }                                                                                           \
    WL_DEVICE unsigned short name(const unsigned short *p) {                                    \
        unsigned short v;                                                                       \
        asm qualifier("ld.global." hint ".u16 %0, [%1];" : "=h"(v) : WL_GLOBAL(p) __VA_ARGS__); \
        return v;                                                                               \
    }                                                                                           \
    WL_DEVICE unsigned int name(const unsigned int *p) {                                        \
        unsigned int v;                                                                         \
        asm qualifier("ld.global." hint ".u32 %0, [%1];" : "=r"(v) : WL_GLOBAL(p) __VA_ARGS__); \
        return v;                                                                               \
    }                                                                                           \
    WL_DEVICE unsigned long long name(const unsigned long long *p) {                            \
        unsigned long long v;                                                                   \
        asm qualifier("ld.global." hint ".u64 %0, [%1];" : "=l"(v) : WL_GLOBAL(p) __VA_ARGS__); \
        return v;                                                                               \
    }                                                                                           \
    WL_DEVICE uint2 name(const uint2 *p) {                                                      \
        uint2 v;                                                                                \
        asm qualifier("ld.global." hint ".v2.u32 {%0, %1}, [%2];"                               \
                      : "=r"(v.x), "=r"(v.y) : WL_GLOBAL(p) __VA_ARGS__);                       \
        return v;                                                                               \
    }                                                                                           \
    WL_DEVICE uint4 name(const uint4 *p) {                                                      \
        uint4 v;                                                                                \
        asm qualifier("ld.global." hint ".v4.u32 {%0, %1, %2, %3}, [%4];"                       \
                      : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) : WL_GLOBAL(p) __VA_ARGS__); \
        return v;                                                                               \
    }                                                                                           \
    WL_DEVICE ulonglong2 name(const ulonglong2 *p) {                                            \
        ulonglong2 v;                                                                           \
        asm qualifier("ld.global." hint ".v2.u64 {%0, %1}, [%2];"                               \
                      : "=l"(v.x), "=l"(v.y) : WL_GLOBAL(p) __VA_ARGS__);                       \
        return v;                                                                               \
    }
// __ldg promises that nobody writes the data, so it alone may pass a store. It is still volatile,
// which keeps it behind the test that guards its address.
WL_CARRIER_LOADS(ldg, "nc", volatile, )
WL_CARRIER_LOADS(ldca, "ca", volatile, : "memory")
WL_CARRIER_LOADS(ldcg, "cg", volatile, : "memory")
WL_CARRIER_LOADS(ldcs, "cs", volatile, : "memory")
WL_CARRIER_LOADS(ldlu, "lu", volatile, : "memory")
WL_CARRIER_LOADS(ldcv, "cv", volatile, : "memory")

#define WL_CARRIER_STORE(hint, Carrier, form, ...)                                             \
    WL_DEVICE void st##hint(Carrier *p, Carrier v) {                                           \
        asm volatile("st.global." #hint "." form ";" :: WL_GLOBAL(p), __VA_ARGS__ : "memory"); \
    }
#define WL_CARRIER_STORES(hint)                                                                            \
    WL_CARRIER_STORE(hint, unsigned char, "u8 [%0], %1", "r"((unsigned int)v))                             \
    WL_CARRIER_STORE(hint, unsigned short, "u16 [%0], %1", "h"(v))                                         \
    WL_CARRIER_STORE(hint, unsigned int, "u32 [%0], %1", "r"(v))                                           \
    WL_CARRIER_STORE(hint, unsigned long long, "u64 [%0], %1", "l"(v))                                     \
    WL_CARRIER_STORE(hint, uint2, "v2.u32 [%0], {%1, %2}", "r"(v.x), "r"(v.y))                             \
    WL_CARRIER_STORE(hint, uint4, "v4.u32 [%0], {%1, %2, %3, %4}", "r"(v.x), "r"(v.y), "r"(v.z), "r"(v.w)) \
    WL_CARRIER_STORE(hint, ulonglong2, "v2.u64 [%0], {%1, %2}", "l"(v.x), "l"(v.y))
WL_CARRIER_STORES(wb)
WL_CARRIER_STORES(cg)
WL_CARRIER_STORES(cs)
WL_CARRIER_STORES(wt)
}  // namespace __wl

#define WL_HINTED_LOAD(name, T, Carrier, where)                             \
    where WL_DEVICE T __##name(const T *address) {                          \
        return __builtin_bit_cast(T, __wl::name((const Carrier *)address)); \
    }
#define WL_HINTED_STORE(name, T, Carrier, where)                            \
    where WL_DEVICE void __##name(T *address, T value) {                    \
        __wl::name((Carrier *)address, __builtin_bit_cast(Carrier, value)); \
    }
#define WL_CACHE_HINTS(T, Carrier, where)    \
    WL_HINTED_LOAD(ldg, T, Carrier, where)   \
    WL_HINTED_LOAD(ldca, T, Carrier, where)  \
    WL_HINTED_LOAD(ldcg, T, Carrier, where)  \
    WL_HINTED_LOAD(ldcs, T, Carrier, where)  \
    WL_HINTED_LOAD(ldlu, T, Carrier, where)  \
    WL_HINTED_LOAD(ldcv, T, Carrier, where)  \
    WL_HINTED_STORE(stwb, T, Carrier, where) \
    WL_HINTED_STORE(stcg, T, Carrier, where) \
    WL_HINTED_STORE(stcs, T, Carrier, where) \
    WL_HINTED_STORE(stwt, T, Carrier, where)

WL_CACHE_HINTS(char, unsigned char, )
WL_CACHE_HINTS(signed char, unsigned char, )
WL_CACHE_HINTS(unsigned char, unsigned char, )
WL_CACHE_HINTS(short, unsigned short, )
WL_CACHE_HINTS(unsigned short, unsigned short, )
WL_CACHE_HINTS(char2, unsigned short, )
WL_CACHE_HINTS(uchar2, unsigned short, )
WL_CACHE_HINTS(int, unsigned int, )
WL_CACHE_HINTS(unsigned int, unsigned int, )
WL_CACHE_HINTS(float, unsigned int, )
WL_CACHE_HINTS(char4, unsigned int, )
WL_CACHE_HINTS(uchar4, unsigned int, )
WL_CACHE_HINTS(short2, unsigned int, )
WL_CACHE_HINTS(ushort2, unsigned int, )
WL_CACHE_HINTS(long, unsigned long long, )
WL_CACHE_HINTS(unsigned long, unsigned long long, )
WL_CACHE_HINTS(long long, unsigned long long, )
WL_CACHE_HINTS(unsigned long long, unsigned long long, )
WL_CACHE_HINTS(double, unsigned long long, )
WL_CACHE_HINTS(short4, uint2, )
WL_CACHE_HINTS(ushort4, uint2, )
WL_CACHE_HINTS(int2, uint2, )
WL_CACHE_HINTS(uint2, uint2, )
WL_CACHE_HINTS(float2, uint2, )
WL_CACHE_HINTS(int4, uint4, )
WL_CACHE_HINTS(uint4, uint4, )
WL_CACHE_HINTS(float4, uint4, )
WL_CACHE_HINTS(longlong2, ulonglong2, )
WL_CACHE_HINTS(ulonglong2, ulonglong2, )
WL_CACHE_HINTS(double2, ulonglong2, )
