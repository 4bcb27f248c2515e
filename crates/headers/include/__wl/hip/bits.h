// Integer and bit intrinsics.
#pragma once
#include <__wl/api.h>

WL_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
WL_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
WL_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
WL_DEVICE int __ffs(unsigned int x) { return __builtin_ffs(x); }
WL_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
WL_DEVICE int __ffsll(unsigned long long x) { return __builtin_ffsll(x); }
WL_DEVICE unsigned int __popc(unsigned int x) { return __builtin_popcount(x); }
WL_DEVICE unsigned int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
WL_DEVICE unsigned int __brev(unsigned int x) { return __builtin_bitreverse32(x); }
WL_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
__device__ int __fns(unsigned int mask, unsigned int base, int offset);
__device__ int __fns32(unsigned int mask, unsigned int base, int offset);
__device__ int __fns64(unsigned long mask, unsigned int base, int offset);

#define WL_BIT_FIELDS(bits, T)                                                                     \
    WL_DEVICE T __bitextract_u##bits(T x, unsigned int start, unsigned int width) {                \
        return x >> start % bits & ((T(1) << width % bits) - 1);                                   \
    }                                                                                              \
    WL_DEVICE T __bitinsert_u##bits(T x, T field, unsigned int start, unsigned int width) {        \
        T mask = (T(1) << width % bits) - 1;                                                       \
        return (x & ~(mask << start % bits)) | (field & mask) << start % bits;                     \
    }
WL_BIT_FIELDS(32, unsigned int)
WL_BIT_FIELDS(64, unsigned long)

// The instruction has a byte for each choice, where the function has a nibble.
WL_DEVICE unsigned int __byte_perm(unsigned int x, unsigned int y, unsigned int s) {
    return __builtin_amdgcn_perm(y, x, (s & 7) | (s & 0x70) << 4 | (s & 0x700) << 8 | (s & 0x7000) << 12);
}

#define WL_HIP_FUNNEL_SHIFT(name, result)                                                  \
    WL_DEVICE unsigned int name(unsigned int low, unsigned int high, unsigned int shift) { \
        unsigned long long both = (unsigned long long)high << 32 | low;                    \
        return result;                                                                     \
    }
WL_HIP_FUNNEL_SHIFT(__funnelshift_l, both << (shift & 31) >> 32)
WL_HIP_FUNNEL_SHIFT(__funnelshift_lc, both << (shift < 32 ? shift : 32) >> 32)
WL_HIP_FUNNEL_SHIFT(__funnelshift_r, both >> (shift & 31))
WL_HIP_FUNNEL_SHIFT(__funnelshift_rc, both >> (shift < 32 ? shift : 32))

#define WL_HIP_ARITHMETIC(u, T, Wide)                                                     \
    WL_DEVICE int __##u##mul24(T a, T b) { return (T(unsigned(a) << 8) >> 8) * Wide(T(unsigned(b) << 8) >> 8); } \
    WL_DEVICE T __##u##mulhi(T a, T b) { return Wide(a) * b >> 32; }                      \
    WL_DEVICE unsigned int __##u##hadd(T a, T b) { return (a & b) + ((a ^ b) >> 1); }     \
    WL_DEVICE T __##u##rhadd(T a, T b) { return (a | b) - ((a ^ b) >> 1); }               \
    WL_DEVICE unsigned int __##u##sad(T a, T b, unsigned int sum) {                       \
        return sum + (a > b ? unsigned(a) - unsigned(b) : unsigned(b) - unsigned(a));     \
    }
WL_HIP_ARITHMETIC(, int, long long)
WL_HIP_ARITHMETIC(u, unsigned int, unsigned long long)

WL_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    unsigned long long a0 = (unsigned)a, a1 = a >> 32, b0 = (unsigned)b, b1 = b >> 32;
    unsigned long long first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (unsigned)first;
    return a1 * b1 + (first >> 32) + (second >> 32);
}
WL_DEVICE long long __mul64hi(long long a, long long b) { return __umul64hi(a, b) - (a < 0 ? b : 0) - (b < 0 ? a : 0); }
