// The types of pointers to the driver's functions.
#pragma once
#include <__wl/measured/entry_point_macros.h>
#include <__wl/measured/entry_point_types.h>
#include <cuda.h>
