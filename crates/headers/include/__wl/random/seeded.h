// cuRAND's XORWOW, Philox and MRG32k3a: their states, their seeding and their raw numbers.
#pragma once
#include <__wl/random/generators.h>

// Normal numbers come in pairs. The second waits here, with a flag that says which kind it is.
#define WL_SPARE_NORMALS \
    int boxmuller_flag, boxmuller_flag_double; \
    float boxmuller_extra; \
    double boxmuller_extra_double;

struct curandStateXORWOW {
    unsigned d, v[5];
    WL_SPARE_NORMALS
};

WL_DEVICE unsigned curand(curandStateXORWOW *state) {
    __wl::random::xorshift(state->v);
    return state->v[4] + (state->d += 362437);
}
WL_DEVICE void skipahead(unsigned long long count, curandStateXORWOW *state) {
    __wl::random::xorshift_step().apply(state->v, count);
    state->d += 362437 * unsigned(count);
}
WL_DEVICE void skipahead_sequence(unsigned long long count, curandStateXORWOW *state) {
    __wl::random::xorshift_sequence().apply(state->v, count);
}
WL_DEVICE void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset, curandStateXORWOW *state) {
    unsigned low = (unsigned(seed) ^ 0xaad26b49u) * 1099087573u, high = (unsigned(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
    curandStateXORWOW fresh{6615241 + low + high, {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    skipahead_sequence(sequence, &fresh);
    skipahead(offset, &fresh);
    *state = fresh;
}

// `output` is the block of the counter, and STATE says how many of its words are used up.
struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE;
    WL_SPARE_NORMALS
};

namespace __wl::random {
WL_DEVICE void advance(curandStatePhilox4_32_10 *state, unsigned long long blocks, unsigned long long sequences = 0) {
    uint4 at = state->ctr;
    unsigned long long low = (1ull * at.y << 32 | at.x) + blocks, high = (1ull * at.w << 32 | at.z) + sequences + (low < blocks);
    state->ctr = uint4{unsigned(low), unsigned(low >> 32), unsigned(high), unsigned(high >> 32)};
    state->output = philox(state->ctr, state->key);
}
WL_DEVICE unsigned word(uint4 block, unsigned index) { return index < 2 ? (index ? block.y : block.x) : index == 2 ? block.z : block.w; }
}

WL_DEVICE unsigned curand(curandStatePhilox4_32_10 *state) {
    unsigned result = __wl::random::word(state->output, state->STATE);
    state->STATE = (state->STATE + 1) % 4;
    if (state->STATE == 0) __wl::random::advance(state, 1);
    return result;
}
WL_DEVICE uint4 curand4(curandStatePhilox4_32_10 *state) {
    uint4 old = state->output;
    __wl::random::advance(state, 1);
    auto at = [&](unsigned index) { return __wl::random::word(index < 4 ? old : state->output, index % 4); };
    return uint4{at(state->STATE), at(state->STATE + 1), at(state->STATE + 2), at(state->STATE + 3)};
}
WL_DEVICE void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state) {
    unsigned used = state->STATE + count % 4;
    state->STATE = used % 4;
    __wl::random::advance(state, count / 4 + used / 4);
}
WL_DEVICE void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) { __wl::random::advance(state, 0, count); }
WL_DEVICE void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset,
                           curandStatePhilox4_32_10 *state) {
    *state = curandStatePhilox4_32_10{{}, {}, {unsigned(seed), unsigned(seed >> 32)}, unsigned(offset % 4)};
    __wl::random::advance(state, offset / 4, sequence);
}
WL_DEVICE uint4 curand_Philox4x32_10(uint4 counter, uint2 key) { return __wl::random::philox(counter, key); }

struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    WL_SPARE_NORMALS
};

// From 1 to the first modulus.
WL_DEVICE double curand_MRG32k3a(curandStateMRG32k3a *state) {
    unsigned first = __wl::random::first_component::step(state->s1), second = __wl::random::second_component::step(state->s2);
    return first - second + (first <= second ? __wl::random::first_modulus : 0);
}
WL_DEVICE unsigned curand(curandStateMRG32k3a *state) { return unsigned(curand_MRG32k3a(state) * 1.000000048662); }

#define WL_MRG_SKIP(name, log2) \
    WL_DEVICE void name(unsigned long long count, curandStateMRG32k3a *state) { \
        __wl::random::first_component::skip<log2>(state->s1, count); \
        __wl::random::second_component::skip<log2>(state->s2, count); \
    }
WL_MRG_SKIP(skipahead, 0)
WL_MRG_SKIP(skipahead_subsequence, 76)
WL_MRG_SKIP(skipahead_sequence, 127)

WL_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, curandStateMRG32k3a *state) {
    unsigned halves[2] = {seed ? unsigned(seed) ^ 0x55555555u : 1, seed ? unsigned(seed >> 32) ^ 0xaaaaaaaau : 1};
    curandStateMRG32k3a fresh{};
    for (int i = 0; i < 3; ++i) {
        fresh.s1[i] = __wl::random::first_component::multiply_add(12345, halves[i % 2]);
        fresh.s2[i] = __wl::random::second_component::multiply_add(12345, halves[1 - i % 2]);
    }
    skipahead_subsequence(subsequence, &fresh);
    skipahead(offset, &fresh);
    *state = fresh;
}
