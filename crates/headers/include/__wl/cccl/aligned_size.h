#pragma once
#include <__wl/macros.h>

namespace cuda {
inline namespace __4 {
template <size_t Alignment> struct aligned_size_t {
    static constexpr size_t align = Alignment;
    size_t value;
    WL_HD explicit constexpr aligned_size_t(size_t size) : value(size) {}
    WL_HD constexpr operator size_t() const { return value; }
};
}
}
