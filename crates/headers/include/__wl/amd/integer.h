// abs, min and max as Clang declares them for HIP.
#pragma once
#include <__wl/hip/bits.h>
#include <__wl/promotion.h>
#include <implicit/abs.h>

// Unlike in CUDA, integers of two types are compared as doubles.
#define WL_HIP_EXTREME(name, keeps_first)                                                  \
    WL_HOST_DEVICE int name(int a, int b) { return __builtin_elementwise_##name(a, b); }   \
    template <class T> WL_DEVICE T name(T a, T b) { return a keeps_first b ? a : b; }      \
    WL_PROMOTE_2(double, name)
WL_HIP_EXTREME(min, <)
WL_HIP_EXTREME(max, >)
