#pragma once
#include <__wl/cccl/dialect.h>
#include <__wl/cccl/version.h>

#define CUB_MAJOR_VERSION __WL_CCCL_MAJOR
#define CUB_MINOR_VERSION __WL_CCCL_MINOR
#define CUB_SUBMINOR_VERSION __WL_CCCL_PATCH
#define CUB_VERSION (CUB_MAJOR_VERSION * 100000 + CUB_MINOR_VERSION * 100 + CUB_SUBMINOR_VERSION)
