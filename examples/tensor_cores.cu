// expect: {"arch":"sm_70","ptx":["\\bwmma\\.mma\\.sync(\\.aligned)?\\.row\\.col\\.m16n16k16\\.f32\\.f32"]}
// One warp multiplies two 16x16 matrices.
#include <mma.h>
using namespace nvcuda::wmma;

extern "C" __global__ void multiply(const half *a, const half *b, float *product)
{
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    load_matrix_sync(left, a, 16);
    load_matrix_sync(right, b, 16);
    fill_fragment(sum, 0.0f);
    mma_sync(sum, left, right, sum);
    store_matrix_sync(product, sum, 16, mem_row_major);
}
