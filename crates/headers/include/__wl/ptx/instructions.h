// All of cuda::ptx. It is apart from <cuda/ptx> because <cuda/barrier>, which older toolkits have too, brings it in.
#pragma once
#include <__wl/ptx/barriers.h>
#include <__wl/ptx/bits.h>
#include <__wl/ptx/copies.h>
#include <__wl/ptx/fences.h>
#include <__wl/ptx/reductions.h>
#include <__wl/ptx/registers.h>
