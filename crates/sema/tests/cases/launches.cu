#include <type_traits>
#include <vector>

template <int N> __global__ void k() {}
template <class Op> __global__ void run(Op op) { op(); }

template <int N> void countdown() {
    if constexpr (N > 1) countdown<N - 1>();
    k<N><<<1, 1>>>();
}
template <int N> void never_called() { k<N><<<1, 1>>>(); }

template <class F> void dispatch(bool wide, F f) {
    if (wide) f(std::integral_constant<int, 10>{});
    else f(std::integral_constant<int, 11>{});
}

template <int N> struct Launcher {
    static void start() { k<N><<<1, 1>>>(); }
    void operator()() { start(); }
};
using Default = Launcher<20>;

void (*table[])() = {k<30>, k<31>};
template __global__ void k<40>();
template <int N> void elsewhere() { k<N><<<1, 1>>>(); }
extern template void elsewhere<50>();
extern template __global__ void k<51>();
extern template void elsewhere<52>();
template <class T> void by_element(std::vector<T> &items) { k<sizeof(*items.data())><<<items.size(), 1>>>(); }
struct Nothing { __device__ void operator()() {} };

static inline void unused(bool wide) {
    countdown<2>();
    std::vector<double> items(4);
    by_element(items);
    elsewhere<50>(), elsewhere<51>(), elsewhere<52>();
    dispatch(wide, [&](auto width) { k<decltype(width)::value><<<1, 1>>>(); });
    Default launcher;
    launcher();
    constexpr int size = sizeof(long) * 10;
    [&] { k<size><<<1, 1>>>(); }();
    using Unused = decltype(k<99>);
    run<<<1, 1>>>(Nothing{});
}
template void elsewhere<52>();
// kernels: k<8> k<52> k<1> k<2> k<10> k<11> k<20> k<30> k<31> k<40> k<80> run<Nothing>
