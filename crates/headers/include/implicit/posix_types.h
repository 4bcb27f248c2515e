// Short type names that nvcc's units get from the host's <sys/types.h>.
#pragma once

typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
