#pragma once
#include <__wl/cccl/algorithm.h>
#include <thrust/pair.h>

namespace thrust {
using ::cuda::std::max; using ::cuda::std::min;
}
