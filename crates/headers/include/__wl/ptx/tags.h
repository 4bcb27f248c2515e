// The constants by which a call into cuda::ptx chooses an instruction's qualifiers.
#pragma once
#include <cuda/std/type_traits>

#define WL_TAG_KIND(kind, ...) \
    enum class dot_##kind { __VA_ARGS__ }; \
    template <dot_##kind Value> using kind##_t = ::cuda::std::integral_constant<dot_##kind, Value>;
#define WL_TAG(kind, name) \
    typedef kind##_t<dot_##kind::name> kind##_##name##_t; \
    inline constexpr kind##_##name##_t kind##_##name{};

namespace cuda {
namespace __wl_declared("cuda12.4+") ptx {
inline namespace __4 {
WL_TAG_KIND(sem, acq_rel, acquire, relaxed, release, sc, weak)
WL_TAG(sem, acq_rel) WL_TAG(sem, acquire) WL_TAG(sem, relaxed) WL_TAG(sem, release) WL_TAG(sem, sc) WL_TAG(sem, weak)

WL_TAG_KIND(space, global, cluster, shared)
WL_TAG(space, global) WL_TAG(space, cluster) WL_TAG(space, shared)

WL_TAG_KIND(scope, cta, cluster, gpu, sys)
WL_TAG(scope, cta) WL_TAG(scope, cluster) WL_TAG(scope, gpu) WL_TAG(scope, sys)

WL_TAG_KIND(op, add, dec, inc, max, min, and_op, or_op, xor_op, cas, exch)
WL_TAG(op, add) WL_TAG(op, dec) WL_TAG(op, inc) WL_TAG(op, max) WL_TAG(op, min)
WL_TAG(op, and_op) WL_TAG(op, or_op) WL_TAG(op, xor_op) WL_TAG(op, cas) WL_TAG(op, exch)

template <int Value> using n32_t = ::cuda::std::integral_constant<int, Value>;
}
}
}
