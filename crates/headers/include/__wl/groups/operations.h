// The operators of reductions and scans. `less` and `greater` return an operand: they are min and max.
#pragma once
#include <cooperative_groups.h>
#include <cuda/atomic>

#define WL_GROUP_OPERATION(name, result, fetch) \
    template <class T> struct name { \
        WL_DEVICE T operator()(T a, T b) const { return result; } \
        template <class Atomic> static WL_DEVICE T __update(Atomic &atomic, T value) { \
            return atomic.fetch(value, cuda::memory_order_relaxed); \
        } \
    };

namespace cooperative_groups {
inline namespace __v1 {
WL_GROUP_OPERATION(plus, a + b, fetch_add)
WL_GROUP_OPERATION(less, b < a ? b : a, fetch_min)
WL_GROUP_OPERATION(greater, a < b ? b : a, fetch_max)
WL_GROUP_OPERATION(bit_and, a & b, fetch_and)
WL_GROUP_OPERATION(bit_or, a | b, fetch_or)
WL_GROUP_OPERATION(bit_xor, a ^ b, fetch_xor)
}
}

namespace __wl {
template <class Group, class T, class Op> WL_DEVICE T scan_lanes(const Group &group, T value, Op &op) {
    for (unsigned reach = 1; reach < group.size(); reach *= 2) {
        T earlier = group.shfl_up(value, reach);
        if (group.thread_rank() >= reach) value = op(earlier, value);
    }
    return value;
}

// Combines `value` into an atomic, and returns what was there. A user's own operator needs a loop.
template <class Atomic, class T, class Op> WL_DEVICE auto update(Atomic &atomic, T value, Op &, int) -> decltype(Op::__update(atomic, value)) {
    return Op::__update(atomic, value);
}
template <class Atomic, class T, class Op> WL_DEVICE T update(Atomic &atomic, T value, Op &op, long) {
    T old = atomic.load(cuda::memory_order_relaxed);
    while (!atomic.compare_exchange_weak(old, op(old, value), cuda::memory_order_relaxed)) {}
    return old;
}
}
