// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"u64","n":128,"init":"random","first":[0,0,1,0,0,9223372036854775808,3,0]},{"buf":"u64","n":640,"init":"zeros"},{"buf":"f64","n":96,"init":"zeros"}],"tol":0}
// 128-bit arithmetic, shifts by every distance, division of both signs, and conversions to and from floats.
typedef unsigned __int128 U;
typedef __int128 S;

__device__ void put(unsigned long long *&out, U value)
{
    *out++ = (unsigned long long)value;
    *out++ = (unsigned long long)(value >> 64);
}

__device__ __noinline__ U mix(U a, U b) { return a * b + (a ^ ~b) - 12345; }

extern "C" __global__ void k(const unsigned long long *in, unsigned long long *out, double *reals)
{
    int t = threadIdx.x, by = 4 * t + (t & 3);
    U a = (U)in[4 * t + 1] << 64 | in[4 * t], b = ((U)in[4 * t + 3] << 64 | in[4 * t + 2]) >> by | 1;
    out += 20 * t;
    put(out, mix(a, b));
    put(out, a << by);
    put(out, (S)a >> by);
    put(out, a / b);
    put(out, a % b);
    put(out, (S)a / -(S)b);
    put(out, (S)a % (S)b);
    put(out, (a < b) + 2 * ((S)a < (S)b) + 4 * (a == b) + 8 * !a + 16 * (a >= b));
    put(out, -(S)(int)in[4 * t]);
    put(out, (S)((double)(long long)in[4 * t] * 1e9));
    reals[3 * t] = (double)b;
    reals[3 * t + 1] = (double)((S)a >> by);
    reals[3 * t + 2] = (float)(b >> 1);
}
