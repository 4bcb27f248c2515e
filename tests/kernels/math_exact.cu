// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"f64","n":32,"init":"random","range":[-300,300],"first":[0,-0.0,"inf","-inf","nan",1e-310,-1e-42,1e300,7.5,-2.5,1,3e38]},{"buf":"f32","n":256,"init":"zeros"},{"buf":"f64","n":256,"init":"zeros"},{"buf":"i32","n":192,"init":"zeros"}],"tol":0}
// The math functions that take numbers apart have exact results, through every overload.
template <class T> __device__ void take_apart(T x, T *o, int *n)
{
    o[0] = frexp(x, &n[0]);
    o[1] = modf(x, &o[2]);
    o[3] = logb(x);
    n[1] = ilogb(x);
    o[4] = nextafter(x, (T)1);
    o[5] = scalbn(x, -130);
    o[6] = scalbln(x, 1L << threadIdx.x + 3);
    // Only three bits of the quotient are promised, and none if there is no remainder.
    int quotient;
    o[7] = remquo(x, (T)-5, &quotient);
    n[2] = o[7] == o[7] ? quotient % 8 : 0;
}

extern "C" __global__ void k(const double *in, float *single, double *twice, int *whole)
{
    int t = threadIdx.x;
    take_apart((float)in[t], single + 8 * t, whole + 6 * t);
    take_apart(in[t], twice + 8 * t, whole + 6 * t + 3);
}
