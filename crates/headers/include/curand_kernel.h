// cuRAND's generators. They build for every target, so `check` needs no more than their declarations; `compile`
// refuses them by name.
#pragma once

typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
typedef struct curandDiscreteDistribution_st *curandDiscreteDistribution_t;

#define WL_DRAWS(State, Float, Double, suffix) \
    __device__ Float curand_uniform##suffix(State *state); \
    __device__ Double curand_uniform##suffix##_double(State *state); \
    WL_NORMAL_DRAWS(State, Float, Double, suffix)
#define WL_NORMAL_DRAWS(State, Float, Double, suffix) \
    __device__ Float curand_normal##suffix(State *state); \
    __device__ Double curand_normal##suffix##_double(State *state); \
    __device__ Float curand_log_normal##suffix(State *state, float mean, float deviation); \
    __device__ Double curand_log_normal##suffix##_double(State *state, double mean, double deviation);

#define WL_GENERATOR(State, Word, alignment, size) \
    struct alignas(alignment) State { \
        unsigned char __state[size]; \
    }; \
    typedef State State##_t; \
    __device__ Word curand(State *state); \
    __device__ unsigned curand_poisson(State *state, double mean); \
    __device__ unsigned curand_discrete(State *state, curandDiscreteDistribution_t distribution); \
    WL_DRAWS(State, float, double, )

#define WL_SEEDED_GENERATOR(State, alignment, size) \
    WL_GENERATOR(State, unsigned, alignment, size) \
    __device__ void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset, State *state); \
    __device__ void skipahead(unsigned long long count, State *state); \
    __device__ void skipahead_sequence(unsigned long long count, State *state); \
    WL_NORMAL_DRAWS(State, float2, double2, 2)

// The state is three words and a direction vector for each bit of a word.
#define WL_SOBOL_GENERATOR(State, Word, bits, ...) \
    WL_GENERATOR(State, Word, bits / 8, (3 + bits) * bits / 8) \
    __device__ void curand_init(Word *directions, __VA_ARGS__, State *state); \
    __device__ void skipahead(Word count, State *state);

WL_SEEDED_GENERATOR(curandStateXORWOW, 8, 48)
typedef curandStateXORWOW curandState;
typedef curandStateXORWOW curandState_t;

WL_SEEDED_GENERATOR(curandStatePhilox4_32_10, 16, 64)
WL_DRAWS(curandStatePhilox4_32_10, float4, double4, 4)
__device__ double2 curand_uniform2_double(curandStatePhilox4_32_10 *state);
__device__ uint4 curand4(curandStatePhilox4_32_10 *state);
__device__ uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double mean);
__device__ uint4 curand_discrete4(curandStatePhilox4_32_10 *state, curandDiscreteDistribution_t distribution);

WL_SEEDED_GENERATOR(curandStateMRG32k3a, 8, 48)
__device__ void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state);

// Only host code sets this one up.
WL_GENERATOR(curandStateMtgp32, unsigned, 8, 4112)
__device__ float curand_mtgp32_single(curandStateMtgp32 *state);
__device__ unsigned curand_mtgp32_specific(curandStateMtgp32 *state, unsigned char index, unsigned char count);
__device__ float curand_mtgp32_single_specific(curandStateMtgp32 *state, unsigned char index, unsigned char count);

WL_SOBOL_GENERATOR(curandStateSobol32, unsigned, 32, unsigned offset)
WL_SOBOL_GENERATOR(curandStateScrambledSobol32, unsigned, 32, unsigned scramble, unsigned offset)
WL_SOBOL_GENERATOR(curandStateSobol64, unsigned long long, 64, unsigned long long offset)
WL_SOBOL_GENERATOR(curandStateScrambledSobol64, unsigned long long, 64, unsigned long long scramble, unsigned long long offset)
