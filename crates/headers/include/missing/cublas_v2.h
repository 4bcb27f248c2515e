// What device code gets from <cublas_v2.h>.
#pragma once

#include <missing/cublas_api.h>
