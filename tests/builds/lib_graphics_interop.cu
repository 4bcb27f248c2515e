// builds: nvcc-13.5 -arch=sm_80 -c
// builds: nvcc-12.9 -arch=sm_80 -c
#include <cudaGL.h>
#include <cuda_egl_interop.h>
#include <cuda_gl_interop.h>
template <class T> __global__ void clear(T *x) { *x = 0; }

void paint(GLuint buffer) {
    cudaGraphicsResource *shared;
    cudaGraphicsGLRegisterBuffer(&shared, buffer, cudaGraphicsRegisterFlagsNone);
    float *pixels;
    size_t size;
    cudaGraphicsResourceGetMappedPointer((void **)&pixels, &size, shared);
    clear<<<1, 1>>>(pixels);
}
