// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":32,"init":"random","range":[0,63]},{"buf":"i32","n":256,"init":"zeros"}],"tol":0}
// Pointers to virtual functions, and conversions that make a pointer to a member function move `this`.
struct First {
    int a = 1;
    __device__ virtual int one(int n) const { return a + n; }
};
struct Second {
    int b = 20;
    __device__ virtual int two(int n) const { return b * n; }
    __device__ virtual int three(int n) const = 0;
    __device__ int plain(int n) const { return b - n; }
};
struct Whole : First, Second {
    int c = 300;
    __device__ int three(int n) const { return c + n; }
};
struct Last : Whole {
    __device__ int two(int n) const override { return c + b + n; }
    __device__ int three(int n) const override { return -n; }
};

typedef int (Whole::*Method)(int) const;
typedef int (Second::*OfSecond)(int) const;
__device__ Method table[4] = {&Whole::one, &Second::two, &Whole::three, &Second::plain};

template <OfSecond Chosen> __device__ int fixed(const Second &second) { return (second.*Chosen)(2); }
__device__ __noinline__ Method widened(OfSecond method) { return method; }

extern "C" __global__ void k(const int *in, int *out) {
    int given = in[threadIdx.x];
    out += 8 * threadIdx.x;
    Whole whole;
    Last last;
    const Whole *object = given & 4 ? &last : &whole;
    out[0] = (object->*table[given & 3])(given);
    out[1] = fixed<&Second::two>(*object) + 1000 * fixed<&Second::three>(*object);
    OfSecond narrow = given & 8 ? &Second::three : given & 16 ? &Second::two : nullptr;
    Method wide = widened(narrow);
    out[2] = wide ? (object->*wide)(3) : -1;
    out[3] = (wide == nullptr) + 2 * (wide == table[1]) + 4 * (wide != table[0]);
    out[4] = (static_cast<const Second *>(object)->*static_cast<OfSecond>(table[2]))(5);
    // These two have the same slot, in different tables.
    out[5] = table[0] == table[1];
}
