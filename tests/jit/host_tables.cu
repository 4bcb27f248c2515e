// options: -default-device
// NVRTC has no standard library to define this, and lets device code index any constant array.
#if !defined(__cpp_lib_remove_cvref)
template <int... Sizes> struct Shape { static constexpr int sizes[] = {Sizes...}; };
extern "C" __global__ void k(int* p) { *p = Shape<4, 8>::sizes[*p]; }
#endif
