// Uniform, normal and log-normal numbers from the seeded generators, using their words as cuRAND does.
#pragma once
#include <__wl/random/seeded.h>

namespace __wl::random {
// The middle of one of 2^32, or 2^53, equal steps up to `top`.
WL_DEVICE float fraction(unsigned bits, float top = 1) { return __builtin_fmaf(bits, top * 0x1p-32f, top * 0x1p-33f); }
WL_DEVICE double fine_fraction(unsigned low, unsigned high) { return __builtin_fma(low ^ 1ull * high << 21, 0x1p-53, 0x1p-54); }
inline constexpr float turn = 6.2831855f;

WL_DEVICE double uniform_double(curandStateMRG32k3a *state) { return curand_MRG32k3a(state) * (1.0 / (first_modulus + 1.0)); }
WL_DEVICE double uniform_double(curandStatePhilox4_32_10 *state) { return (curand(state) + 1.0) * 0x1p-32; }
WL_DEVICE double uniform_double(curandStateXORWOW *state) {
    unsigned low = curand(state);
    return fine_fraction(low, curand(state));
}
template <class State> WL_DEVICE float uniform(State *state, float top = 1) { return fraction(curand(state), top); }
WL_DEVICE float uniform(curandStateMRG32k3a *state, float top = 1) { return float(uniform_double(state)) * top; }

template <class State> WL_DEVICE double2 uniform_pair(State *state) { return double2{uniform_double(state), uniform_double(state)}; }
WL_DEVICE double2 uniform_pair(curandStatePhilox4_32_10 *state) {
    uint4 bits = curand4(state);
    return double2{fine_fraction(bits.x, bits.y), fine_fraction(bits.z, bits.w)};
}

// The Box-Muller transform.
WL_DEVICE float2 normals(float size, float angle) {
    float radius = sqrtf(-2 * logf(size));
    return float2{radius * __sinf(angle), radius * __cosf(angle)};
}
template <class State> WL_DEVICE float2 normal_pair(State *state) {
    float size = uniform(state);
    return normals(size, uniform(state, turn));
}
template <class State> WL_DEVICE double2 normal_pair_double(State *state) {
    double2 drawn = uniform_pair(state);
    double radius = sqrt(-2 * log(drawn.x));
    return double2{radius * sinpi(2 * drawn.y), radius * cospi(2 * drawn.y)};
}

template <class Pair, class T> WL_DEVICE Pair log_normals(Pair normal, T mean, T deviation) {
    return Pair{exp(mean + deviation * normal.x), exp(mean + deviation * normal.y)};
}

// The spare number if it is of this `kind`, or else the first of a new pair.
template <class T, class Draw> WL_DEVICE T one_of_pair(int &flag, T &spare, int kind, Draw draw) {
    flag = flag == kind ? 0 : kind;
    if (flag == 0) return spare;
    auto pair = draw();
    spare = pair.y;
    return pair.x;
}
}

// `suffix` is empty for float.
#define WL_SEEDED_DRAWS(State, T, suffix) \
    WL_DEVICE T curand_uniform##suffix(State *state) { return __wl::random::uniform##suffix(state); } \
    WL_DEVICE T##2 curand_normal2##suffix(State *state) { return __wl::random::normal_pair##suffix(state); } \
    WL_DEVICE T##2 curand_log_normal2##suffix(State *state, T mean, T deviation) { \
        return __wl::random::log_normals(curand_normal2##suffix(state), mean, deviation); \
    } \
    WL_DEVICE T curand_normal##suffix(State *state) { \
        return __wl::random::one_of_pair(state->boxmuller_flag##suffix, state->boxmuller_extra##suffix, 1, \
                                         [&] { return curand_normal2##suffix(state); }); \
    } \
    WL_DEVICE T curand_log_normal##suffix(State *state, T mean, T deviation) { \
        return __wl::random::one_of_pair(state->boxmuller_flag##suffix, state->boxmuller_extra##suffix, 2, \
                                         [&] { return curand_log_normal2##suffix(state, mean, deviation); }); \
    }
#define WL_SEEDED_GENERATOR(State) \
    WL_SEEDED_DRAWS(State, float, ) \
    WL_SEEDED_DRAWS(State, double, _double)
WL_SEEDED_GENERATOR(curandStateXORWOW)
WL_SEEDED_GENERATOR(curandStatePhilox4_32_10)
WL_SEEDED_GENERATOR(curandStateMRG32k3a)

// Philox also draws four at a time.
#define WL_PHILOX curandStatePhilox4_32_10 *state
#define WL_TWO_PAIRS(T, one, other) \
    T##2 first = one, second = other; \
    return T##4{first.x, first.y, second.x, second.y};

WL_DEVICE float4 curand_uniform4(WL_PHILOX) {
    using __wl::random::fraction;
    uint4 bits = curand4(state);
    return float4{fraction(bits.x), fraction(bits.y), fraction(bits.z), fraction(bits.w)};
}
WL_DEVICE float4 curand_normal4(WL_PHILOX) {
    using __wl::random::fraction, __wl::random::normals, __wl::random::turn;
    uint4 bits = curand4(state);
    WL_TWO_PAIRS(float, normals(fraction(bits.x), fraction(bits.y, turn)), normals(fraction(bits.z), fraction(bits.w, turn)))
}
WL_DEVICE double2 curand_uniform2_double(WL_PHILOX) { return __wl::random::uniform_pair(state); }
WL_DEVICE double4 curand_uniform4_double(WL_PHILOX) { WL_TWO_PAIRS(double, curand_uniform2_double(state), curand_uniform2_double(state)) }
WL_DEVICE double4 curand_normal4_double(WL_PHILOX) { WL_TWO_PAIRS(double, curand_normal2_double(state), curand_normal2_double(state)) }

#define WL_LOG_NORMAL4(T, suffix) \
    WL_DEVICE T##4 curand_log_normal4##suffix(WL_PHILOX, T mean, T deviation) { \
        T##4 normal = curand_normal4##suffix(state); \
        WL_TWO_PAIRS(T, __wl::random::log_normals(make_##T##2(normal.x, normal.y), mean, deviation), \
                     __wl::random::log_normals(make_##T##2(normal.z, normal.w), mean, deviation)) \
    }
WL_LOG_NORMAL4(float, )
WL_LOG_NORMAL4(double, _double)
