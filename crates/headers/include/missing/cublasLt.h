// What device code gets from <cublasLt.h>.
#pragma once

#include <missing/cublas_api.h>
