// launch: {"grid":[1,1,1],"block":[24,1,1],"shared":0,"args":[{"buf":"u32","n":25,"init":"random","first":[0,2155905152,2139062143,4294967295,2147516416,2147450879,16843009,16843009]},{"buf":"u32","n":384,"init":"zeros"}],"tol":0}
// Packed bytes and halves: carries stay in their lanes, and saturation knows the sign.
extern "C" __global__ void k(const unsigned* in, unsigned* out) {
    unsigned a = in[threadIdx.x], b = in[threadIdx.x + 1];
    bool high, low;
    unsigned larger = __vibmax_s16x2(a, b, &high, &low);
    const unsigned results[16] = {
        __vadd4(a, b),      __vsubss4(a, b),  __vaddus2(a, b), __vavgs4(a, b),
        __vcmplts4(a, b),   __vsetgeu2(a, b), __vcmpeq4(a, b), __vabsdiffs2(a, b),
        __vsadu4(a, b),     __vabsss4(a),     __vnegss2(a),    __viaddmin_s16x2_relu(a, b, a),
        larger,             high * 2u + low,  __byte_perm(a, b, a), __funnelshift_rc(a, b, a % 40),
    };
    for (int i = 0; i < 16; ++i) out[threadIdx.x * 16 + i] = results[i];
}
