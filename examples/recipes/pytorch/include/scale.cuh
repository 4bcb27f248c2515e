#pragma once

template <class T> __global__ void scale_kernel(T *x, T factor, long count) {
    long i = blockIdx.x * (long)blockDim.x + threadIdx.x;
    if (i < count) x[i] *= factor;
}
