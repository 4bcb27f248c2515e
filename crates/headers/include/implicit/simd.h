// SIMD on the two halves or four bytes of a word, and the dynamic-programming (DPX) functions.
//
// Current GPUs have almost no such instructions, so each operation is done on the whole word, with
// the top bit of every lane handled apart to keep carries from crossing into the next.
#pragma once
#include <implicit/integer.h>

#define WL_UNARY(name, value) WL_HOST_DEVICE unsigned int name(unsigned int a) { return value; }
#define WL_BINARY(name, value) \
    WL_HOST_DEVICE unsigned int name(unsigned int a, unsigned int b) { return value; }

// `top` has the top bit of each lane set. A comparison leaves its answers in those bits, and
// `spread` (prmt's sign replication) or `flag` turns them into all ones or into 1.
#define WL_LANES(n, bits, top, sign_selector)                                                      \
    namespace __wl {                                                                               \
    namespace lanes##n {                                                                           \
    WL_UNARY(spread, __nvvm_prmt(a, 0, sign_selector))                                             \
    WL_UNARY(flag, (a & top) >> (bits - 1))                                                        \
    WL_BINARY(add, ((a & ~top) + (b & ~top)) ^ ((a ^ b) & top))                                    \
    WL_BINARY(sub, ((a | top) - (b & ~top)) ^ (~(a ^ b) & top))                                    \
    WL_BINARY(half_difference, ((a ^ b) >> 1) & ~top)                                              \
    WL_BINARY(floor_mean, (a & b) + half_difference(a, b))                                         \
    WL_BINARY(signed_floor_mean, floor_mean(a ^ top, b ^ top) ^ top)                               \
    WL_BINARY(ne, (((a ^ b) & ~top) + ~top) | (a ^ b))                                             \
    WL_BINARY(less_u, floor_mean(~a, b))                                                           \
    WL_BINARY(less_s, less_u(a ^ top, b ^ top))                                                    \
    WL_HOST_DEVICE unsigned int pick(unsigned int answers, unsigned int yes, unsigned int no) {    \
        return no ^ ((yes ^ no) & spread(answers));                                                \
    }                                                                                              \
    /* The signed value farthest from zero on a's side. */                                         \
    WL_UNARY(limit, spread(a) ^ ~top)                                                              \
    WL_BINARY(add_saturating, pick(~(a ^ b) & (a ^ add(a, b)), limit(a), add(a, b)))               \
    WL_BINARY(sub_saturating, pick((a ^ b) & (a ^ sub(a, b)), limit(a), sub(a, b)))                \
    WL_BINARY(min_u, pick(less_u(a, b), a, b))                                                     \
    WL_BINARY(max_u, pick(less_u(a, b), b, a))                                                     \
    WL_BINARY(min_s, pick(less_s(a, b), a, b))                                                     \
    WL_BINARY(max_s, pick(less_s(a, b), b, a))                                                     \
    WL_BINARY(distance_u, max_u(a, b) - min_u(a, b))                                               \
    WL_BINARY(distance_s, distance_u(a ^ top, b ^ top))                                            \
    /* Halves round away from zero: up when the sum is odd and not negative. */                    \
    WL_BINARY(signed_mean, add(signed_floor_mean(a, b), (a ^ b) & flag(~signed_floor_mean(a, b)))) \
    }                                                                                              \
    }
WL_LANES(2, 16, 0x80008000u, 0xbb99)
WL_LANES(4, 8, 0x80808080u, 0xba98)

namespace __wl {
namespace lanes2 {
WL_UNARY(sum, (a & 0xffff) + (a >> 16))
}
namespace lanes4 {
WL_UNARY(sum, lanes2::sum((a & 0x00ff00ff) + (a >> 8 & 0x00ff00ff)))
}
}  // namespace __wl

#define WL_SIMD_1(name, value) WL_DEVICE unsigned int name(unsigned int a) { return value; }
#define WL_SIMD_2(name, value) WL_DEVICE unsigned int name(unsigned int a, unsigned int b) { return value; }

#define WL_SIMD_COMPARISON(name, L, answers)    \
    WL_SIMD_2(__vcmp##name, L::spread(answers)) \
    WL_SIMD_2(__vset##name, L::flag(answers))

// `sign` is s or u.
#define WL_SIMD_ORDERED(sign, n, L)                           \
    WL_SIMD_COMPARISON(lt##sign##n, L, L::less_##sign(a, b))  \
    WL_SIMD_COMPARISON(gt##sign##n, L, L::less_##sign(b, a))  \
    WL_SIMD_COMPARISON(le##sign##n, L, ~L::less_##sign(b, a)) \
    WL_SIMD_COMPARISON(ge##sign##n, L, ~L::less_##sign(a, b)) \
    WL_SIMD_2(__vmin##sign##n, L::min_##sign(a, b))           \
    WL_SIMD_2(__vmax##sign##n, L::max_##sign(a, b))           \
    WL_SIMD_2(__vabsdiff##sign##n, L::distance_##sign(a, b))  \
    WL_SIMD_2(__vsad##sign##n, L::sum(L::distance_##sign(a, b)))

#define WL_SIMD(n, L)                                                     \
    WL_SIMD_1(__vneg##n, L::sub(0, a))                                    \
    WL_SIMD_1(__vnegss##n, L::sub_saturating(0, a))                       \
    WL_SIMD_1(__vabs##n, L::pick(a, L::sub(0, a), a))                     \
    WL_SIMD_1(__vabsss##n, L::pick(a, L::sub_saturating(0, a), a))        \
    WL_SIMD_2(__vadd##n, L::add(a, b))                                    \
    WL_SIMD_2(__vsub##n, L::sub(a, b))                                    \
    WL_SIMD_2(__vaddss##n, L::add_saturating(a, b))                       \
    WL_SIMD_2(__vsubss##n, L::sub_saturating(a, b))                       \
    WL_SIMD_2(__vaddus##n, L::add(a, b) | L::spread(L::floor_mean(a, b))) \
    WL_SIMD_2(__vsubus##n, L::max_u(a, b) - b)                            \
    WL_SIMD_2(__vhaddu##n, L::floor_mean(a, b))                           \
    WL_SIMD_2(__vavgu##n, (a | b) - L::half_difference(a, b))             \
    WL_SIMD_2(__vavgs##n, L::signed_mean(a, b))                           \
    WL_SIMD_COMPARISON(ne##n, L, L::ne(a, b))                             \
    WL_SIMD_COMPARISON(eq##n, L, ~L::ne(a, b))                            \
    WL_SIMD_ORDERED(s, n, L)                                              \
    WL_SIMD_ORDERED(u, n, L)
WL_SIMD(2, __wl::lanes2)
WL_SIMD(4, __wl::lanes4)

// DPX. ptxas fuses the simple operations below into one instruction where the GPU has it.
#define WL_DPX __wl_declared("cuda12.0+") WL_HOST_DEVICE

namespace __wl {
#define WL_PAIRWISE(op, sign)                                                       \
    WL_HOST_DEVICE unsigned int op##_##sign##16x2(unsigned int a, unsigned int b) { \
        if (__wl_target("sm_90+")) {                                                \
            unsigned int r;                                                         \
            asm(#op "." #sign "16x2 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));       \
            return r;                                                               \
        } else {                                                                    \
            return lanes2::op##_##sign(a, b);                                       \
        }                                                                           \
    }
WL_PAIRWISE(min, s)
WL_PAIRWISE(max, s)
WL_PAIRWISE(min, u)
WL_PAIRWISE(max, u)
}  // namespace __wl

#define WL_DPX_OF(op, kind, T, choose, add)                                        \
    WL_DPX T __vi##op##3_##kind(T a, T b, T c) { return choose(choose(a, b), c); } \
    WL_DPX T __viadd##op##_##kind(T a, T b, T c) { return choose((T)(add), c); }

// relu raises a negative result to zero.
#define WL_DPX_RELU(op, kind, T, choose, larger)                                                         \
    WL_DPX T __vi##op##_##kind##_relu(T a, T b) { return larger(choose(a, b), 0); }                      \
    WL_DPX T __vi##op##3_##kind##_relu(T a, T b, T c) { return larger(__vi##op##3_##kind(a, b, c), 0); } \
    WL_DPX T __viadd##op##_##kind##_relu(T a, T b, T c) { return larger(__viadd##op##_##kind(a, b, c), 0); }

// These also tell whether the first operand was chosen.
#define WL_DPX_WHICH(op, relation, sign, T, Lane)                                                         \
    WL_DPX T __vib##op##_##sign##32(T a, T b, bool *first) {                                              \
        *first = a relation b;                                                                            \
        return op(a, b);                                                                                  \
    }                                                                                                     \
    WL_DPX unsigned int __vib##op##_##sign##16x2(unsigned int a, unsigned int b, bool *high, bool *low) { \
        *high = (Lane)(a >> 16) relation (Lane)(b >> 16);                                                 \
        *low = (Lane)a relation (Lane)b;                                                                  \
        return __wl::op##_##sign##16x2(a, b);                                                             \
    }

#define WL_DPX_FAMILY(op, relation)                                               \
    WL_DPX_OF(op, s32, int, op, (unsigned int)a + b)                              \
    WL_DPX_OF(op, u32, unsigned int, op, a + b)                                   \
    WL_DPX_OF(op, s16x2, unsigned int, __wl::op##_s16x2, __wl::lanes2::add(a, b)) \
    WL_DPX_OF(op, u16x2, unsigned int, __wl::op##_u16x2, __wl::lanes2::add(a, b)) \
    WL_DPX_RELU(op, s32, int, op, max)                                            \
    WL_DPX_RELU(op, s16x2, unsigned int, __wl::op##_s16x2, __wl::max_s16x2)       \
    WL_DPX_WHICH(op, relation, s, int, short)                                     \
    WL_DPX_WHICH(op, relation, u, unsigned int, unsigned short)
WL_DPX_FAMILY(min, <=)
WL_DPX_FAMILY(max, >=)
