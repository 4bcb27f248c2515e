#pragma warplens textual
// What a unit starts with on an AMD target, in the place of implicit/. Clang declares what is in this folder, and
// HIP's headers what is in __wl/hip/. A file here also takes the place of its namesake in implicit/.
#include <__wl/amd/fast_math.h>
#include <__wl/amd/integer.h>
#include <__wl/amd/ocml.h>
#include <__wl/hip/device.h>
#include <implicit/device_library.h>
#include <implicit/standard_library.h>
#include <implicit/posix_types.h>
#include <implicit/time.h>
#include <implicit/math_basic.h>
#include <implicit/math_library.h>

// It tells HIP's real headers that the compiler has declared the math library.
#define __CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__ 1
