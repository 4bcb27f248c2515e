// fails: nvcc-13.5 -arch=sm_80 -cubin
__global__ void k(double *x, cudaTextureObject_t picture) { *x = tex1D<double>(picture, 0); }
