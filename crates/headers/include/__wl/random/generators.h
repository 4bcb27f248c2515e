// The recurrences behind cuRAND's three seeded generators, and jumps ahead in them.
//
// A linear recurrence jumps n steps by x^n modulo its characteristic polynomial: the coefficients say which of
// the next few states to add up (Haramoto et al., "Efficient jump ahead for F2-linear random number generators").
#pragma once
#include <__wl/api.h>

namespace __wl::random {
template <class T> WL_DEVICE T power(T base, unsigned long long exponent) {
    T result = base;
    for (int bit = 62 - __builtin_clzll(exponent); bit >= 0; --bit) {
        result = result * result;
        if (exponent >> bit & 1) result = result * base;
    }
    return result;
}

// Marsaglia's xorshift on five words.
WL_DEVICE void xorshift(unsigned (&v)[5]) {
    unsigned oldest = v[0] ^ v[0] >> 2;
    for (int i = 0; i < 4; ++i) v[i] = v[i + 1];
    v[4] ^= v[4] << 4 ^ oldest ^ oldest << 1;
}

// A polynomial over GF(2) of degree below 160, with its lowest terms first.
struct xorshift_jump {
    unsigned words[5];

    // Calls `visit` with a mask for each coefficient, from the highest down.
    template <class Visit> WL_DEVICE void each_coefficient(Visit visit) const {
        xorshift_jump rest = *this;
#pragma unroll 1
        for (int i = 0; i < 160; ++i) visit(rest.shift());
    }
    // Multiplies by x, and gives a mask of the term that fell out.
    WL_DEVICE unsigned shift() {
        unsigned top = -(words[4] >> 31);
        for (int i = 4; i > 0; --i) words[i] = words[i] << 1 | words[i - 1] >> 31;
        words[0] <<= 1;
        return top;
    }
    WL_DEVICE void add(const unsigned (&other)[5], unsigned mask) {
        for (int i = 0; i < 5; ++i) words[i] ^= other[i] & mask;
    }
    WL_DEVICE xorshift_jump operator*(const xorshift_jump &other) const {
        // The characteristic polynomial, without its x^160.
        const unsigned modulus[5] = {0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e};
        xorshift_jump product{};
        other.each_coefficient([&](unsigned mask) {
            product.add(modulus, product.shift());
            product.add(words, mask);
        });
        return product;
    }
    WL_DEVICE void apply(unsigned (&v)[5], unsigned long long times) const {
        if (times == 0) return;
        xorshift_jump sum{};
        power(*this, times).each_coefficient([&](unsigned mask) {
            xorshift(sum.words);
            sum.add(v, mask);
        });
        for (int i = 0; i < 5; ++i) v[i] = sum.words[i];
    }
};
WL_DEVICE xorshift_jump xorshift_step() { return {{2}}; }
// x^(2^67).
WL_DEVICE xorshift_jump xorshift_sequence() { return {{0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}}; }

// One of the two components of L'Ecuyer's MRG32k3a: s[3] = A0 s[0] + A1 s[1] + A2 s[2] modulo M. An object is a
// polynomial of degree below 3.
template <unsigned M, unsigned A0, unsigned A1, unsigned A2> struct recurrence {
    unsigned terms[3];

    static WL_HOST_DEVICE constexpr unsigned multiply_add(unsigned a, unsigned b, unsigned c = 0) { return (1ull * a * b + c) % M; }
    static WL_DEVICE unsigned step(unsigned (&s)[3]) {
        unsigned next = multiply_add(A0, s[0], A1 ? multiply_add(A1, s[1]) : multiply_add(A2, s[2]));
        s[0] = s[1];
        s[1] = s[2];
        return s[2] = next;
    }
    WL_HOST_DEVICE constexpr recurrence operator*(const recurrence &other) const {
        recurrence product{};
        for (int i = 2; i >= 0; --i) {
            unsigned top = product.terms[2];
            product = {{multiply_add(A0, top), multiply_add(A1, top, product.terms[0]), multiply_add(A2, top, product.terms[1])}};
            for (int j = 0; j < 3; ++j) product.terms[j] = multiply_add(other.terms[i], terms[j], product.terms[j]);
        }
        return product;
    }
    static WL_HOST_DEVICE constexpr recurrence steps(int log2) {
        recurrence jump{{0, 1, 0}};
        for (int i = 0; i < log2; ++i) jump = jump * jump;
        return jump;
    }
    // Takes `times` << Log2 steps.
    template <int Log2> static WL_DEVICE void skip(unsigned (&s)[3], unsigned long long times) {
        if (times == 0) return;
        constexpr recurrence unit = steps(Log2);
        recurrence jump = power(unit, times);
        unsigned sum[3] = {};
        for (int i = 2; i >= 0; --i) {
            step(sum);
            for (int j = 0; j < 3; ++j) sum[j] = multiply_add(jump.terms[i], s[j], sum[j]);
        }
        for (int j = 0; j < 3; ++j) s[j] = sum[j];
    }
};
inline constexpr unsigned first_modulus = 4294967087u, second_modulus = 4294944443u;
typedef recurrence<first_modulus, first_modulus - 810728, 1403580, 0> first_component;
typedef recurrence<second_modulus, second_modulus - 1370589, 0, 527612> second_component;

// Philox4x32-10 of Salmon et al., "Parallel random numbers: as easy as 1, 2, 3".
WL_DEVICE uint4 philox(uint4 block, uint2 key) {
#pragma unroll
    for (unsigned round = 0; round < 10; ++round) {
        unsigned long long low = 0xd2511f53ull * block.x, high = 0xcd9e8d57ull * block.z;
        block = uint4{unsigned(high >> 32) ^ block.y ^ (key.x + round * 0x9e3779b9u), unsigned(high),
                      unsigned(low >> 32) ^ block.w ^ (key.y + round * 0xbb67ae85u), unsigned(low)};
    }
    return block;
}
}
