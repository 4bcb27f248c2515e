// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":32,"init":"random","range":[1,20]},{"buf":"i32","n":2048,"init":"zeros"}],"tol":0}
// Virtual bases: their places, the order of construction, and calls while an object is half built.
struct Log {
    int *next;
    __device__ void put(int value) { *next++ = value; }
};

struct Root {
    Log &log;
    int id;
    __device__ Root(Log &log, int id) : log(log), id(id) { log.put(100 + kind()); }
    __device__ virtual ~Root() { log.put(200 + kind()); }
    __device__ virtual int kind() const { return id; }
    __device__ virtual int weight() const { return 1; }
};
__device__ __noinline__ int kind_of(const Root &root) { return root.kind(); }

struct Left : virtual Root {
    int left;
    __device__ Left(Log &log, int n) : Root(log, -1), left(n) { log.put(300 + kind_of(*this)); }
    __device__ ~Left() { log.put(400 + kind_of(*this)); }
    __device__ int kind() const override { return left + id; }
};
struct Right : virtual Root {
    char right = 7;
    __device__ Right(Log &log) : Root(log, -2) { log.put(500 + kind_of(*this) + weight()); }
    __device__ Right(Log &log, char given) : Right(log) { right = given; }
    __device__ int weight() const override { return right * id; }
};
struct Both : Right, Left {
    __device__ Both(Log &log, int n) : Root(log, n), Right(log, 9), Left(log, 2 * n) {}
    __device__ int kind() const override { return 50 + Left::kind(); }
};
__device__ __noinline__ int through(const Left *left) {
    const Root *root = left;
    return root ? left->id + 1000 * left->weight() : -1;
}

// A base that is only a table shares the address of the first class that derives from it.
struct Port { __device__ virtual int read() const = 0; };
struct Reader : virtual Port { int first = 3; __device__ int twice() const { return 2 * read(); } };
struct Source : virtual Port {
    int value, seen;
    __device__ Source(int value) : value(value) { seen = static_cast<Port *>(this)->read(); }
    __device__ int read() const override { return value; }
};
struct Pipe : Reader, Source { __device__ Pipe(int n) : Source(n) {} };

// No virtual functions: copies, value initialisation, and a base in another's tail padding.
struct Tag {};
struct Small { char small = 5; };
struct Wide {
    int4 wide;
    __device__ Wide(int n = 0) : wide{n, 2, 3, 4} {}
};
struct Plain : virtual Small, virtual Tag, virtual Wide { char plain; };
struct Holder : virtual Plain {
    short own;
    __device__ Holder(int n) : Wide(n), Plain(), own(n) {}
};
__device__ __noinline__ int sum(const Plain &it) { return it.small + it.plain + it.wide.x + it.wide.w; }

template <class Base, class Whole> __device__ int offset(Whole &whole) {
    return (char *)static_cast<Base *>(&whole) - (char *)&whole;
}

extern "C" __global__ void k(const int *in, int *out) {
    int given = in[threadIdx.x];
    Log log{out + 64 * threadIdx.x};
    {
        Both both(log, given);
        Left alone(log, given);
        log.put(through(&both)), log.put(through(given & 1 ? &alone : nullptr));
        log.put(sizeof both), log.put(offset<Root>(both)), log.put(offset<Left>(both));
    }
    Root *heap = given & 2 ? static_cast<Root *>(new Both(log, 4)) : new Right(log);
    log.put(heap->weight());
    delete heap;

    Pipe pipe(given);
    log.put(pipe.twice() + 100 * pipe.seen), log.put(sizeof pipe), log.put(offset<Port>(pipe));

    Holder holders[2] = {given, 1}, copy = holders[0];
    log.put(sum(copy));
    copy = holders[1];
    log.put(sum(copy) + copy.own), log.put(sum(Plain()));
    log.put(sizeof copy), log.put(offset<Small>(copy)), log.put(offset<Plain>(copy)), log.put(offset<Wide>(copy));
}
