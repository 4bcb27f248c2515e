// Integer and bit intrinsics, and the integer overloads of abs, min and max.
#pragma once
#include <implicit/abs.h>
#include <implicit/vector_types.h>

#define WL_MIN_MAX(prefix, Result, A, B)                                                                    \
    WL_HOST_DEVICE Result prefix##min(A a, B b) { return __builtin_elementwise_min((Result)a, (Result)b); } \
    WL_HOST_DEVICE Result prefix##max(A a, B b) { return __builtin_elementwise_max((Result)a, (Result)b); }

// Mixing signed with unsigned compares as unsigned.
#define WL_MIN_MAX_OVERLOADS(T)                      \
    WL_MIN_MAX(, T, T, T)                            \
    WL_MIN_MAX(, unsigned T, unsigned T, unsigned T) \
    WL_MIN_MAX(, unsigned T, T, unsigned T)          \
    WL_MIN_MAX(, unsigned T, unsigned T, T)
WL_MIN_MAX_OVERLOADS(int)
WL_MIN_MAX_OVERLOADS(long)
WL_MIN_MAX_OVERLOADS(long long)
WL_MIN_MAX(u, unsigned int, unsigned int, unsigned int)
WL_MIN_MAX(ll, long long, long long, long long)
WL_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)

// Counting and moving bits. Unlike in C, zero has as many leading zeros as its type has bits.
#define WL_LEADING_ZEROS(ll, T, bits, c)                             \
    WL_DEVICE int __clz##ll(T x) {                                   \
        int r;                                                       \
        if (__wl_target("amd")) r = x ? __builtin_clz##ll(x) : bits; \
        else asm("clz.b" #bits " %0, %1;" : "=r"(r) : c(x));         \
        return r;                                                    \
    }
WL_LEADING_ZEROS(, int, 32, "r")
WL_LEADING_ZEROS(ll, long long, 64, "l")
WL_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
WL_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
WL_DEVICE int __popc(unsigned int x) { return __builtin_popcount(x); }
WL_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
WL_DEVICE unsigned int __brev(unsigned int x) { return __builtin_bitreverse32(x); }
WL_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
WL_DEVICE unsigned int __fns(unsigned int mask, unsigned int base, int offset) {
    return __nvvm_fns(mask, base, offset);
}

// prmt would take the top bit of each nibble as a request to replicate the sign.
WL_DEVICE unsigned int __byte_perm(unsigned int x, unsigned int y, unsigned int selector) {
    return __nvvm_prmt(x, y, selector & 0x7777);
}

#define WL_BYTE_SWAP(bits, T) \
    __wl_declared("cuda12.8+") WL_HOST_DEVICE T __nv_bswap##bits(T x) { return __builtin_bswap##bits(x); }
WL_BYTE_SWAP(16, unsigned short)
WL_BYTE_SWAP(32, unsigned int)
WL_BYTE_SWAP(64, unsigned long long)

#define WL_FUNNEL_SHIFT(name, modifiers)                                                          \
    WL_DEVICE unsigned int name(unsigned int low, unsigned int high, unsigned int shift) {        \
        unsigned int r;                                                                           \
        asm("shf." modifiers ".b32 %0, %1, %2, %3;" : "=r"(r) : "r"(low), "r"(high), "r"(shift)); \
        return r;                                                                                 \
    }
WL_FUNNEL_SHIFT(__funnelshift_l, "l.wrap")
WL_FUNNEL_SHIFT(__funnelshift_lc, "l.clamp")
WL_FUNNEL_SHIFT(__funnelshift_r, "r.wrap")
WL_FUNNEL_SHIFT(__funnelshift_rc, "r.clamp")

// Products, averages and differences, signed and (prefix u) unsigned.
#define WL_INTEGER_ARITHMETIC(u, T, Wide)                                                \
    WL_DEVICE T __##u##mul24(T a, T b) { return __nvvm_mul24_##u##i(a, b); }             \
    WL_DEVICE T __##u##mulhi(T a, T b) { return __nvvm_mulhi_##u##i(a, b); }             \
    WL_DEVICE Wide __##u##mul64hi(Wide a, Wide b) { return __nvvm_mulhi_##u##ll(a, b); } \
    WL_DEVICE T __##u##hadd(T a, T b) { return (a & b) + ((a ^ b) >> 1); }               \
    WL_DEVICE T __##u##rhadd(T a, T b) { return (a | b) - ((a ^ b) >> 1); }              \
    WL_DEVICE unsigned int __##u##sad(T a, T b, unsigned int sum) { return __nvvm_sad_##u##i(a, b, sum); }
WL_INTEGER_ARITHMETIC(, int, long long)
WL_INTEGER_ARITHMETIC(u, unsigned int, unsigned long long)

// Dot products of packed bytes with packed bytes or halves.
#define WL_DOT_PRODUCT(name, instruction, T, A, B)                                \
    __wl_declared("sm_61+") WL_DEVICE T name(T a, T b, T sum) {                   \
        T r;                                                                      \
        asm(instruction " %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(sum)); \
        return r;                                                                 \
    }                                                                             \
    __wl_declared("sm_61+") WL_DEVICE T name(A a, B b, T sum) {                   \
        return name(__builtin_bit_cast(T, a), __builtin_bit_cast(T, b), sum);     \
    }
WL_DOT_PRODUCT(__dp4a, "dp4a.s32.s32", int, char4, char4)
WL_DOT_PRODUCT(__dp4a, "dp4a.u32.u32", unsigned int, uchar4, uchar4)
WL_DOT_PRODUCT(__dp2a_lo, "dp2a.lo.s32.s32", int, short2, char4)
WL_DOT_PRODUCT(__dp2a_lo, "dp2a.lo.u32.u32", unsigned int, ushort2, uchar4)
WL_DOT_PRODUCT(__dp2a_hi, "dp2a.hi.s32.s32", int, short2, char4)
WL_DOT_PRODUCT(__dp2a_hi, "dp2a.hi.u32.u32", unsigned int, ushort2, uchar4)
