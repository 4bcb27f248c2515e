// libcu++'s other headers brought these long before <cuda/std/algorithm> existed.
#pragma once
#include <cuda/std/functional>
#include <cuda/std/iterator>

#include "as_cuda_std.h"
#include "min_max.h"
#include "algorithm.h"
