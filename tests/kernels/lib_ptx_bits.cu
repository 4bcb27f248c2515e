// launch: {"grid":[2,1,1],"block":[64,1,1],"shared":0,"args":[{"buf":"u32","n":256,"init":"random","first":[0,4294967295,1,2147483648]},{"buf":"u32","n":1536,"init":"zeros"}],"tol":0}
// The parts of cuda::ptx that every target has. Shift counts go past the width of the value.
#include <cuda/ptx>
namespace ptx = cuda::ptx;

extern "C" __global__ void k(const unsigned *in, unsigned *out)
{
    unsigned thread = ptx::get_sreg_ctaid_x() * ptx::get_sreg_ntid_x() + ptx::get_sreg_tid_x();
    unsigned a = in[thread], b = in[thread + 128], count = thread % 70;
    long long wide = (unsigned long long)a << 32 | b;
    out += 12 * thread;
    out[0] = ptx::get_sreg_laneid() + ptx::get_sreg_nctaid_x() + ptx::get_sreg_lanemask_lt();
    out[1] = ptx::bfind(a >> count % 32) + 64 * ptx::bfind(int(a) >> count % 32);
    out[2] = ptx::bfind_shiftamt(a) + 64 * ptx::bfind(wide >> count % 64);
    out[3] = ptx::bmsk_clamp(count, b % 40);
    out[4] = ptx::bmsk_wrap(count, b % 40);
    out[5] = ptx::prmt(a, b, a >> 7);
    out[6] = ptx::prmt(__uint_as_float(b), 1.5f, thread);
    out[7] = ptx::shl(a, count) ^ ptx::shr(b, count);
    out[8] = ptx::shr(int(a), count);
    out[9] = ptx::shr(wide, count) ^ ptx::shl(wide, count) >> 32;
    out[10] = ptx::shr(short(a), count) + ptx::shr((unsigned short)b, count);
    out[11] = __float_as_uint(ptx::shr(-1.5f, count));
    ptx::fence(ptx::sem_acq_rel, ptx::scope_gpu);
}
