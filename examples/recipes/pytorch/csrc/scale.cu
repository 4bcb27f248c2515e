#include <torch/extension.h>

#include "scale.cuh"

#ifndef THREADS
#define THREADS 128
#endif

void scale(torch::Tensor x, double factor) {
    int blocks = (x.numel() + THREADS - 1) / THREADS;
    AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "scale", [&] {
        scale_kernel<scalar_t><<<blocks, THREADS>>>(x.data_ptr<scalar_t>(), factor, x.numel());
    });
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) { module.def("scale", &scale); }
