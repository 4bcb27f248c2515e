// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"f32","n":128,"init":"random","range":[-2,2]},{"buf":"f32","n":768,"init":"zeros"}],"tol":1e-5}
// Thrust's value types.
#include <thrust/functional.h>
#include <thrust/pair.h>
#include <thrust/tuple.h>
#ifdef __CUDACC_RTC__
// NVRTC cannot read the other headers, so libcu++ stands in for them.
#include <cuda/std/algorithm>
#include <cuda/std/complex>
namespace thrust {
using cuda::std::arg, cuda::std::complex, cuda::std::log, cuda::std::norm, cuda::std::polar;
using cuda::std::max, cuda::std::min, cuda::std::swap;
}
#else
#include <thrust/complex.h>
#include <thrust/extrema.h>
#include <thrust/swap.h>
static_assert(sizeof(thrust::complex<float>() * 2.0) == 16 && sizeof(2 * thrust::complex<float>()) == 8, "");
#endif
typedef thrust::complex<float> Complex;
static_assert(sizeof(Complex) == 8 && alignof(thrust::complex<double>) == 16, "");

__device__ thrust::pair<float, float> ordered(float a, float b) { return thrust::make_pair(thrust::min(a, b), thrust::max(a, b)); }

extern "C" __global__ void k(const Complex *in, Complex *out)
{
    __shared__ Complex others[32];
    Complex a = in[threadIdx.x];
    others[31 - threadIdx.x] = in[threadIdx.x + 32];
    __syncthreads();
    Complex b = others[threadIdx.x];
    out += 12 * threadIdx.x;
    out[0] = a * b + 1.0f - a / b;
    out[1] = 2.0f * a - Complex(thrust::complex<double>(b) * 0.5);
    out[2] = 1.0f / conj(a) + -b;
    out[3] = Complex(abs(a), thrust::arg(b)) + thrust::norm(a);
    out[4] = exp(a) + thrust::log(b) + sqrt(a);
    out[5] = thrust::polar(2.0f, a.real());
    thrust::swap(a, b);
    a *= b, a += 1.0f, a /= 2.0f, a -= b;
    out[6] = a;
    out[7] = Complex(a == b, a != 1.0f);

    float low, high;
    thrust::tie(low, high) = ordered(a.real(), b.imag());
    thrust::tuple<int, float> both = thrust::make_tuple(3, high);
    out[8] = Complex(low, thrust::get<0>(both) * thrust::get<1>(both));
    out[9] = Complex(thrust::maximum<float>()(low, 0), thrust::plus<float>()(thrust::minimum<>()(high, 0.5f), 1));

    thrust::tuple<long, double> wider = both;
    thrust::tie(low, high) = thrust::tie(high, high);
    auto [first, second] = wider;
    auto [least, most] = ordered(first, second);
    out[10] = Complex(least + low, most);
    out[11] = Complex(both < thrust::make_tuple(3, 0.5f), ordered(low, 0) == thrust::pair<float, float>(0, low));
}
