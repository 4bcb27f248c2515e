// Shorthands for writing the device API.
#pragma once
#include <__wl/macros.h>

#define WL_HOST_DEVICE __host__ __device__ __forceinline__

// Calls the single-precision builtin `__nvvm_NAME_f`, or its flushing twin under --ftz.
#define WL_F32(name, ...) \
    (__wl_option("ftz") ? __nvvm_##name##_ftz_f(__VA_ARGS__) : __nvvm_##name##_f(__VA_ARGS__))

// Stamps a family once for each rounding mode, with the mode's name in CUDA, in PTX, and in a PTX
// conversion to an integer.
#define WL_EACH_ROUNDING(family) \
    family(rn, rn, rni) family(rz, rz, rzi) family(rd, rm, rmi) family(ru, rp, rpi)

namespace __wl {
template <bool Condition, class T> struct only_if {};
template <class T> struct only_if<true, T> { typedef T type; };

// Keeps a parameter out of template argument deduction.
template <class T> struct given { typedef T type; };
}  // namespace __wl
