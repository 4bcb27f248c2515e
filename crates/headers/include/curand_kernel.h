// cuRAND's generators. What has no body here is checked, and compiled only from the real header.
#pragma once
#include <__wl/random/distributions.h>
#include <math.h>
#include <type_traits>

#define CURAND_KERNEL_H_

typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
typedef struct curandDiscreteDistribution_st *curandDiscreteDistribution_t;

#define WL_COUNTS(State) \
    typedef State State##_t; \
    __device__ unsigned curand_poisson(State *state, double mean); \
    __device__ unsigned curand_discrete(State *state, curandDiscreteDistribution_t distribution);

#define WL_DRAWS(State, T, suffix) \
    __device__ T curand_uniform##suffix(State *state); \
    __device__ T curand_normal##suffix(State *state); \
    __device__ T curand_log_normal##suffix(State *state, T mean, T deviation);

#define WL_GENERATOR(State, Word, alignment, size) \
    struct alignas(alignment) State { \
        unsigned char __state[size]; \
    }; \
    __device__ Word curand(State *state); \
    WL_COUNTS(State) \
    WL_DRAWS(State, float, ) \
    WL_DRAWS(State, double, _double)

// The state is three words and a direction vector for each bit of a word.
#define WL_SOBOL_GENERATOR(State, Word, bits, ...) \
    WL_GENERATOR(State, Word, bits / 8, (3 + bits) * bits / 8) \
    __device__ void curand_init(Word *directions, __VA_ARGS__, State *state); \
    __device__ void skipahead(Word count, State *state);

WL_COUNTS(curandStateXORWOW)
typedef curandStateXORWOW curandState;
typedef curandStateXORWOW curandState_t;

WL_COUNTS(curandStateMRG32k3a)
WL_COUNTS(curandStatePhilox4_32_10)
__device__ uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double mean);
__device__ uint4 curand_discrete4(curandStatePhilox4_32_10 *state, curandDiscreteDistribution_t distribution);

// Only host code sets this one up.
WL_GENERATOR(curandStateMtgp32, unsigned, 8, 4112)
__device__ float curand_mtgp32_single(curandStateMtgp32 *state);
__device__ unsigned curand_mtgp32_specific(curandStateMtgp32 *state, unsigned char index, unsigned char count);
__device__ float curand_mtgp32_single_specific(curandStateMtgp32 *state, unsigned char index, unsigned char count);

WL_SOBOL_GENERATOR(curandStateSobol32, unsigned, 32, unsigned offset)
WL_SOBOL_GENERATOR(curandStateScrambledSobol32, unsigned, 32, unsigned scramble, unsigned offset)
WL_SOBOL_GENERATOR(curandStateSobol64, unsigned long long, 64, unsigned long long offset)
WL_SOBOL_GENERATOR(curandStateScrambledSobol64, unsigned long long, 64, unsigned long long scramble, unsigned long long offset)
