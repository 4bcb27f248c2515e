// builds: nvcc-13.5 -arch=sm_80 -cubin
// builds: nvcc-12.9 -arch=sm_80 -cubin
// Unlike the host's compilers, nvcc passes over an assignment that is deleted.
struct Counted { Counted &operator=(const Counted &); };
struct Fixed : Counted { const int id = 0; };
#ifdef __CUDA_ARCH__
static_assert(__is_trivially_copyable(Fixed) && !__is_trivially_copyable(Counted), "");
#endif
