// The driver API.
#pragma once
#include <__wl/measured/driver_functions.h>
#include <__wl/measured/driver_macros.h>
#include <__wl/measured/driver_types.h>
#include <__wl/measured/runtime_types.h>
#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION CUDART_VERSION
