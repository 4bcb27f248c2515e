// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":320,"init":"zeros"}],"tol":0}
// Literal operators of each kind, folds of assignments, and `...` as an overload's last resort.
__device__ constexpr int operator""_k(unsigned long long x) { return x * 1024; }
__device__ constexpr int operator""_k(long double x) { return x * 1000; }
__device__ int operator""_digits(const char *text) { return *text ? 1 + operator""_digits(text + 1) : 0; }
template <char... Digits> __device__ int operator""_sum() { return (Digits + ...); }
__device__ int operator""_last(const char *text, size_t length) { return text[length - 1]; }
__device__ int operator""_next(char c) { return c + 1; }

template <class... Ts> __device__ void add_all(int &sum, Ts... terms) { (sum += ... += terms); }
template <class... Ts> __device__ void set_all(int value, Ts &...places) { (places = ... = value); }

template <class T> __device__ auto depth(T v, int) -> decltype(v.z) { return v.z; }
template <class T> __device__ int depth(T, ...) { return -1; }

extern "C" __global__ void k(int *out) {
    int t = threadIdx.x, *o = out + 10 * t;
    static_assert(2_k == 2048);
    o[0] = 4_k + 1.5_k + t;
    o[1] = 0_digits + 0x1F00_digits;
    o[2] = 123_sum;
    o[3] = "ab" "c"_last + 'x'_next;
    add_all(o[4], t, 2, 3);
    set_all(t, o[5], o[6]);
    o[7] = depth(make_int3(1, 2, t), 0);
    o[8] = depth(make_int2(1, 2), o[9]++, 2.0);
}
