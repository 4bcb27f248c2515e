// Programs count on <cmath> for these, since libstdc++ declares them there too.
#pragma once
#include <__wl/macros.h>

#include "as_std.h"
#include "min_max.h"
