// The shared math headers reach HIP's vectors through this name.
#pragma once
#include <__wl/hip/vector_types.h>
