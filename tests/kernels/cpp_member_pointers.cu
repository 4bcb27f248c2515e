// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":32,"init":"random","range":[1,20]},{"buf":"i32","n":192,"init":"zeros"}],"tol":0}
// Pointers to members, a class's own allocator, and a typedef that changes an alignment.
struct Header { int id; };
struct Point {
    int x, y;
    __device__ int sum(int more) const { return x + y + more; }
    __device__ int product(int more) const { return x * y * more; }
};
struct Named : Header, Point {};

template <int Point::*Field> __device__ int read(const Point &point) { return point.*Field; }

struct Pooled {
    int value;
    __device__ static void *operator new(unsigned long, int *pool) { return pool + 1; }
};

typedef int Wide __attribute__((aligned(16)));
struct Spaced { char first; Wide second; };

extern "C" __global__ void k(const int *in, int *out) {
    int given = in[threadIdx.x];
    out += 6 * threadIdx.x;
    Named named;
    named.id = 5, named.x = given, named.y = 3;

    int Named::*field = given & 1 ? &Point::x : &Point::y;
    named.*field += 10;
    int (Point::*method)(int) const = given & 2 ? &Point::sum : &Point::product;
    out[0] = (named.*method)(2);
    out[1] = read<&Point::y>(named);

    int Point::*maybe = given & 4 ? &Point::x : nullptr;
    out[2] = maybe ? (&named)->*maybe : -1;

    new (out + 2) Pooled{given};
    Spaced spaced{1, given};
    out[4] = (char *)&spaced.second - &spaced.first;
    out[5] = maybe == &Point::x;
}
