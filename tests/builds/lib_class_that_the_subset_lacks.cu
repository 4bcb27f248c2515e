// builds: nvcc-13.5 -arch=sm_80 -c
#include <time.h>
__global__ void k(long *p) { *p = 1; }
long now() {
    struct timespec start;
    clock_gettime(CLOCK_MONOTONIC, &start);
    return start.tv_sec;
}
