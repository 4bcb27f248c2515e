// launch: {"grid":[1,1,1],"block":[16,1,1],"shared":0,"args":[{"buf":"f64","n":16,"init":"random","range":[-9,9],"first":[0,0.5,-3,1e22,-7e9]},{"buf":"f32","n":96,"init":"zeros"},{"buf":"f64","n":128,"init":"zeros"}],"tol":1e-06}
// The math functions that work through pointers, and the overloads for integers.
extern "C" __global__ void k(const double *in, float *single, double *twice)
{
    int t = threadIdx.x;
    float *s = single + 6 * t;
    sincosf(in[t], &s[0], &s[1]);
    sincospif(in[t], &s[2], &s[3]);
    float vector[5] = {s[0], s[1], (float)in[t], 2, -3};
    s[4] = normf(5, vector);
    s[5] = rnormf(4, vector);

    double *d = twice + 8 * t;
    sincos(in[t], &d[0], &d[1]);
    sincospi(in[t], &d[2], &d[3]);
    d[4] = norm(3, d);
    d[5] = rnorm(4, d);
    d[6] = pow(1.5, t);
    d[7] = jn(t, in[t] > 100 ? 0.25 : in[t]) + yn(t % 4, 0.5 + t);
}
