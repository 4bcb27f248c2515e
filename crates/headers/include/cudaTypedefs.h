// The toolkit adds only function pointer types for host code to cuda.h.
#pragma once
#include <cuda.h>
