#pragma once
#include <__wl/hip/older_bfloat16.h>
#include <hip/hip_runtime.h>
