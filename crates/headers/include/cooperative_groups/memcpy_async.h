#pragma once
#include <__wl/async_copy.h>
#include <cooperative_groups.h>

namespace cooperative_groups {
// `bytes` is a size_t or a cuda::aligned_size_t.
template <class Group, class T, class Size> WL_DEVICE void memcpy_async(const Group &group, T *to, const T *from, const Size &bytes) {
    __wl::copy_async<__wl::promised_alignment<Size>>(to, from, bytes, group.thread_rank(), group.size());
    __wl::commit_copies();
}

// Copies as many elements as both sides have.
template <class Group, class T, class Room, class Count>
WL_DEVICE void memcpy_async(const Group &group, T *to, const Room &room, const T *from, const Count &count) {
    size_t elements = size_t(room) < size_t(count) ? size_t(room) : size_t(count);
    __wl::copy_async<alignof(T)>(to, from, elements * sizeof(T), group.thread_rank(), group.size());
    __wl::commit_copies();
}

template <unsigned Pending, class Group> WL_DEVICE void wait_prior(const Group &group) {
    __wl::wait_for_copies(Pending);
    group.sync();
}

template <class Group> WL_DEVICE void wait(const Group &group) { cooperative_groups::wait_prior<0>(group); }
}
