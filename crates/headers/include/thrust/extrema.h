#pragma once
#include <algorithm>
#include <thrust/pair.h>

namespace thrust {
WL_SHARE(max) WL_SHARE(min)
}
