// What device code gets from <nccl.h>.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
