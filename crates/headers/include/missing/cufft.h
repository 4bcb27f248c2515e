// What device code gets from <cufft.h>.
#pragma once

#include <cuComplex.h>
#include <library_types.h>

typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
