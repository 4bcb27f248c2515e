// An exclusive scan gives the first member a value-initialised T, whatever the operator.
#pragma once
#include <__wl/groups/operations.h>

namespace __wl {
template <class T> struct scanned {
    T inclusive, exclusive;
};

template <class Group, class T, class Op> WL_DEVICE scanned<T> scan_in_warp(const Group &group, T value, Op &op) {
    T inclusive = __wl::scan_lanes(group, value, op), previous = group.shfl_up(inclusive, 1);
    return scanned<T>{inclusive, group.thread_rank() == 0 ? T() : previous};
}

template <class Group, class T, class Op> WL_DEVICE scanned<T> scan(const Group &group, T value, Op &op) {
    if constexpr (__is_base_of(lane_group<cooperative_groups::coalesced_group>, Group)) {
        return __wl::scan_in_warp(group, value, op);
    } else if constexpr (Group::size() <= 32) {
        return __wl::scan_in_warp(group, value, op);
    } else {
        scanned<T> result = __wl::scan_in_warp(warp_tile<32>(0, 1), value, op);
        const T *totals = group.__publish(result.inclusive, 31);
        if (unsigned earlier_warps = group.thread_rank() / 32) {
            T before = totals[0];
            for (unsigned warp = 1; warp < earlier_warps; ++warp) before = op(before, totals[warp]);
            result = scanned<T>{op(before, result.inclusive), lane() == 0 ? before : op(before, result.exclusive)};
        }
        group.sync();
        return result;
    }
}

// The last member adds the total to the atomic, and what was there comes before everybody's result.
template <class Group, class Atomic, class T, class Op>
WL_DEVICE scanned<T> scan_and_update(const Group &group, Atomic &atomic, T value, Op &op) {
    scanned<T> result = __wl::scan(group, value, op);
    T before = T();
    if (group.thread_rank() == group.size() - 1) before = __wl::update(atomic, result.inclusive, op, 0);
    before = group.shfl(before, group.size() - 1);
    return scanned<T>{op(before, result.inclusive), group.thread_rank() == 0 ? before : op(before, result.exclusive)};
}
}

#define WL_GROUP_SCAN(kind) \
    template <class Group, class T, class Op = plus<T>> WL_DEVICE auto kind##_scan(const Group &group, T value, Op op = Op()) { \
        std::decay_t<decltype(op(value, value))> operand = value; \
        return __wl::scan(group, operand, op).kind; \
    } \
    template <class Group, class Atomic, class T, class Op = plus<T>> \
    WL_DEVICE auto kind##_scan_update(const Group &group, Atomic &&atomic, T value, Op op = Op()) { \
        std::decay_t<decltype(op(value, value))> operand = value; \
        return __wl::scan_and_update(group, atomic, operand, op).kind; \
    }

namespace cooperative_groups {
WL_GROUP_SCAN(inclusive)
WL_GROUP_SCAN(exclusive)
}
