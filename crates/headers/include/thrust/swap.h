#pragma once
#include <thrust/version.h>
#include <cuda/std/utility>

namespace thrust {
using ::cuda::std::swap;
}
