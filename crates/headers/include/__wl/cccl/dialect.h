#pragma warplens textual
#pragma once

#if __CUDACC_VER_MAJOR__ >= 13 && __cplusplus < 201703L && !defined(CCCL_IGNORE_DEPRECATED_CPP_DIALECT)
#error the CUB and Thrust of CUDA 13 need C++17 or later
#endif
