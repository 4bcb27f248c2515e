// What device code gets from <cusolverDn.h>.
#pragma once

#include <missing/cublas_api.h>
