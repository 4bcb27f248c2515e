// launch: {"grid":[1,1,1],"block":[8,1,1],"shared":0,"args":[{"buf":"i32","n":32,"init":"random","range":[1,60]},{"buf":"i32","n":192,"init":"zeros"},{"buf":"f32","n":48,"init":"zeros"}],"tol":1e-5}
// Arrays, spans, pairs, tuples, optionals, complex numbers, bit counts and algorithms.
#include <cuda/std/algorithm>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/complex>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
namespace lib = cuda::std;

__device__ lib::optional<int> half_of(int x)
{
    if (x % 2) return lib::nullopt;
    return x / 2;
}

extern "C" __global__ void k(const int *in, int *results, float *parts)
{
    int *out = results + 24 * threadIdx.x;
    lib::array<int, 4> items;
    lib::copy_n(in + 4 * threadIdx.x, 4, items.begin());
    auto [a, b, c, d] = items;

    *out++ = lib::accumulate(items.begin(), items.end(), 0) + lib::get<3>(items) * int(items.size());
    *out++ = lib::max_element(items.begin(), items.end()) - items.begin();
    *out++ = lib::clamp(a, 10, 40) + lib::min(b, c) * 100 + lib::max({a, b, d}) * 10000;
    *out++ = lib::gcd(a, b) + 100 * lib::lcm(c, d);
    lib::array<int, 5> steps{10, 20, 20, 30, 50};
    *out++ = (lib::lower_bound(steps.begin(), steps.end(), a / 10 * 10) - steps.begin()) * 10 +
             (lib::upper_bound(steps.begin(), steps.end(), a / 10 * 10) - steps.begin());
    lib::reverse(items.begin(), items.end());
    *out++ = items.front() * 2 + lib::any_of(items.begin(), items.end(), [](int x) { return x > 50; });

    lib::span<const int> all(in, 32);
    static_assert(sizeof(lib::span<int, 4>) == 8 && sizeof all == 16);
    *out++ = all.subspan(threadIdx.x).first(3).back() + 100 * lib::span<int, 4>(items).last(3).size_bytes();

    lib::pair<int, float> first(a / 20, b), second = lib::make_pair(c / 20, d);
    *out++ = (first < second) + 2 * (first == second) + 4 * (first >= second);
    lib::swap(first, second);
    *out++ = first.first + lib::get<1>(second);

    auto triple = lib::make_tuple(a, char(b), 0.5 * c);
    auto [whole, letter, real] = triple;
    *out++ = whole + letter + int(4 * real);
    *out++ = lib::apply([](int x, char y, double z) { return x * y - int(z); }, triple);
    lib::tie(a, lib::ignore, b) = lib::make_tuple(b, c, d);
    *out++ = a * 100 + b;
    auto joined = lib::tuple_cat(triple, lib::make_tuple(d, 7));
    static_assert(lib::tuple_size<decltype(joined)>::value == 5);
    *out++ = lib::get<3>(joined) * lib::get<4>(joined) + (lib::make_tuple(a / 30, c) < lib::make_tuple(b / 30, d));

    *out++ = half_of(c).value_or(-1) + (half_of(d) ? 100 * *half_of(d) : 0);

    unsigned bits = c * 0x01020408u;
    *out++ = lib::popcount(bits) + 100 * lib::countl_zero((unsigned char)d) + 10000 * lib::countr_zero(1ull * bits << 20);
    *out++ = lib::bit_ceil(unsigned(c)) + 1000 * lib::bit_floor(unsigned(d)) + 100000 * lib::bit_width(unsigned(a));
    *out++ = lib::rotl(bits, d) ^ lib::rotr((unsigned short)bits, -c);
    *out++ = lib::bit_cast<int>(float(d));

    lib::complex<float> z(a - 30, b - 30), w(c, d);
    z = lib::sqrt(z * w + 2.0f) / lib::conj(w);
    z += lib::exp(w / 60.0f);
    float *part = parts + 6 * threadIdx.x;
    part[0] = z.real();
    part[1] = z.imag();
    part[2] = lib::abs(z);
    part[3] = lib::arg(z);
    part[4] = lib::norm(1.0f - z);
    part[5] = lib::log(z).real();
}
