// Every header of the subset includes this one.
#pragma once
#include <__wl/cccl/measured_names.h>
#include <__wl/cccl/measured_versions.h>

#pragma warplens macros "cuda12.4+"
#define CCCL_MAJOR_VERSION __WL_CCCL_MAJOR
#define CCCL_MINOR_VERSION __WL_CCCL_MINOR
#define CCCL_PATCH_VERSION __WL_CCCL_PATCH
#define CCCL_VERSION (CCCL_MAJOR_VERSION * 1000000 + CCCL_MINOR_VERSION * 1000 + CCCL_PATCH_VERSION)
