// What device code gets from <cufftXt.h>.
#pragma once

#include <missing/cufft.h>
