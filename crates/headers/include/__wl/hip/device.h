#pragma warplens textual
// HIP's device API. It is textual for `warpSize`, which is a constant.
#pragma once
#include <__wl/hip/atomics.h>
#include <__wl/hip/bits.h>
#include <__wl/hip/conversions.h>
#include <__wl/hip/cuda_only.h>
#include <__wl/hip/images.h>
#include <__wl/hip/runtime.h>
#include <__wl/hip/threads.h>
#include <__wl/hip/wave.h>

static constexpr int warpSize = __WL_WAVE_SIZE;
