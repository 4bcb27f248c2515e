// launch: {"grid":[1,1,1],"block":[4,1,1],"shared":0,"args":[{"buf":"u32","n":128,"init":"zeros"},{"buf":"f32","n":256,"init":"zeros"},{"buf":"f64","n":256,"init":"zeros"}],"tol":1e-5}
#include <curand_kernel.h>

struct Sink {
    unsigned *words;
    float *floats;
    double *doubles;

    __device__ void operator()(unsigned x) { *words++ = x; }
    __device__ void operator()(float x) { *floats++ = x; }
    __device__ void operator()(double x) { *doubles++ = x; }
    template <class Vector> __device__ void operator()(Vector v) {
        auto *items = &v.x;
        for (int i = 0; i < sizeof(v) / sizeof(v.x); ++i) (*this)(items[i]);
    }
};

template <class State> __device__ State draw(Sink &out) {
    unsigned long long t = threadIdx.x;
    State s;
    curand_init(t * 0x9e3779b97f4a7c15ull, t * t * t, t == 3 ? 0x100000006ull : t, &s);
    out(curand(&s));
    skipahead(1001 * t, &s);
    out(curand(&s));
    skipahead_sequence(t, &s);
    out(curand(&s));
    out(curand_uniform(&s));
    out(curand_uniform_double(&s));
    for (int i = 0; i < 3; ++i) out(curand_normal(&s)), out(curand_normal_double(&s));
    for (int i = 0; i < 2; ++i) out(curand_log_normal(&s, 0.5f, 0.25f)), out(curand_log_normal_double(&s, 0.5, 0.25));
    out(curand_normal2(&s));
    out(curand_log_normal2_double(&s, 1.0, 0.5));
    out(curand(&s));
    return s;
}

extern "C" __global__ void k(unsigned *words, float *floats, double *doubles) {
    Sink out{words + 32 * threadIdx.x, floats + 64 * threadIdx.x, doubles + 64 * threadIdx.x};
    draw<curandState>(out);
    draw<curandStateMRG32k3a>(out);
    curandStatePhilox4_32_10_t s = draw<curandStatePhilox4_32_10_t>(out);
    out(curand4(&s));
    out(curand_uniform4(&s));
    out(curand_normal4(&s));
    out(curand_log_normal4(&s, 0.5f, 0.25f));
    out(curand_uniform2_double(&s));
    out(curand_uniform4_double(&s));
    out(curand_normal4_double(&s));
    out(curand(&s));
}
