#pragma once
#include <thrust/version.h>
#include <utility>

namespace thrust {
WL_SHARE(swap)
}
