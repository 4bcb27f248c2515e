// cuRAND's two usual generators. They build for every target, so `check` needs no more than their declarations;
// `compile` refuses them by name.
#pragma once

#define WL_DRAWS(State, Float, Double, suffix) \
    __device__ Float curand_uniform##suffix(State *state); \
    __device__ Double curand_uniform##suffix##_double(State *state); \
    WL_NORMAL_DRAWS(State, Float, Double, suffix)
#define WL_NORMAL_DRAWS(State, Float, Double, suffix) \
    __device__ Float curand_normal##suffix(State *state); \
    __device__ Double curand_normal##suffix##_double(State *state); \
    __device__ Float curand_log_normal##suffix(State *state, float mean, float deviation); \
    __device__ Double curand_log_normal##suffix##_double(State *state, double mean, double deviation);

#define WL_GENERATOR(State, alignment, size) \
    struct alignas(alignment) State { \
        unsigned char __state[size]; \
    }; \
    typedef State State##_t; \
    __device__ void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset, State *state); \
    __device__ void skipahead(unsigned long long count, State *state); \
    __device__ void skipahead_sequence(unsigned long long count, State *state); \
    __device__ unsigned curand(State *state); \
    __device__ unsigned curand_poisson(State *state, double mean); \
    WL_DRAWS(State, float, double, ) \
    WL_NORMAL_DRAWS(State, float2, double2, 2)

WL_GENERATOR(curandStateXORWOW, 8, 48)
typedef curandStateXORWOW curandState;
typedef curandStateXORWOW curandState_t;

WL_GENERATOR(curandStatePhilox4_32_10, 16, 64)
WL_DRAWS(curandStatePhilox4_32_10, float4, double4, 4)
__device__ double2 curand_uniform2_double(curandStatePhilox4_32_10 *state);
__device__ uint4 curand4(curandStatePhilox4_32_10 *state);
__device__ uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double mean);
