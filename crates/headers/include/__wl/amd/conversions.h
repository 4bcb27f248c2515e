// The shared math headers reach HIP's conversions through this name.
#pragma once
#include <__wl/hip/conversions.h>
