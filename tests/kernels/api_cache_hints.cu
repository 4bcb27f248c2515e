// launch: {"grid":[1,1,1],"block":[8,1,1],"shared":0,"args":[{"buf":"u32","n":32,"init":"random","first":[0,0,1,128]},{"buf":"u32","n":96,"init":"zeros"}],"tol":0}
// Loads and stores with a cache hint keep the sign and the order of elements, at every size.
extern "C" __global__ void k(const uint4* in, uint4* out) {
    in += threadIdx.x;
    out += 3 * threadIdx.x;
    __stcs(out, __ldg(in));
    __stwt((longlong2*)(out + 1), __ldcv((const longlong2*)in));
    int* words = (int*)(out + 2);
    __stcg(words, (int)__ldg((const signed char*)in + 12));
    __stwb((short2*)(words + 1), __ldcs((const short2*)in + 3));
    words[2] = __clz(__ldca((const int*)in));
    words[3] = __clzll(__ldlu((const long long*)in));
}
