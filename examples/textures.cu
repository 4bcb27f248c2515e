// expect: {"arch":"sm_75","ptx":["\\btex\\.2d\\.v4\\.f32\\.f32","\\bsust\\.b\\.2d\\.v4\\.b32\\.trap"]}
// Resamples a texture into a surface.
extern "C" __global__ void resize(cudaTextureObject_t source, cudaSurfaceObject_t target, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    float4 texel = tex2D<float4>(source, (x + 0.5f) / width, (y + 0.5f) / height);
    surf2Dwrite(texel, target, x * sizeof texel, y);  // A surface's x counts bytes.
}
