// What device code gets from <cusparse.h>.
#pragma once

#include <cuComplex.h>
#include <cuda_fp16.h>
#include <library_types.h>
#include <stdint.h>
