// builds: nvcc-13.5 -arch=sm_80 -c --expt-relaxed-constexpr
// fails: nvcc-13.5 -arch=sm_80 -c
#include <cmath>
__device__ float on_device(long double x) { return sqrt(x) + isnan(x) + lrint(x); }
float on_host(long double x) { return sqrt(x) + sqrtl(x) + isnan(x) + lrint(x); }
