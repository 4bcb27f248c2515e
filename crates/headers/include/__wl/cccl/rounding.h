#pragma once
#include <cuda/std/cmath>
#include <cuda/std/type_traits>

namespace cuda {
template <class A, class B> __wl_declared("cuda12.8+") WL_HD constexpr ::cuda::std::common_type_t<A, B> ceil_div(A a, B b) { return a / b + (a % b != 0); }

#define WL_ROUNDING template <class A, class B> __wl_declared("cuda13.0+") WL_HD constexpr ::cuda::std::common_type_t<A, B>
WL_ROUNDING round_up(A a, B step) { return cuda::ceil_div(a, step) * step; }
WL_ROUNDING round_down(A a, B step) { return a / step * step; }
}
