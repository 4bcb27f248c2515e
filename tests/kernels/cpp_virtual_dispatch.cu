// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":32,"init":"random","range":[1,20]},{"buf":"i32","n":160,"init":"zeros"}],"tol":0}
// Virtual calls through both bases, virtual destructors, results built in place, and `goto` out of scopes.
struct Shape {
    int *log;
    __device__ Shape(int *log) : log(log) {}
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape() { *log = *log * 4 + 1; }
};
struct Named {
    int id = 7;
    __device__ virtual int name() { return id; }
};
struct Square : Shape {
    int side;
    __device__ Square(int *log, int side) : Shape(log), side(side) {}
    __device__ int area() const override { return side * side; }
};
struct Label : Square, Named {
    __device__ Label(int *log, int side) : Square(log, side) {}
    __device__ int area() const override { return Square::area() + id; }
    __device__ int name() override { return side + 100; }
    __device__ ~Label() { *log = *log * 4 + 2; }
};

__device__ __noinline__ int measure(const Shape &shape) { return shape.area(); }
__device__ __noinline__ Square make(int *log, int side) { return Square(log, side + 1); }

extern "C" __global__ void k(const int *in, int *out)
{
    int t = threadIdx.x, *o = out + 5 * t;
    {
        Square square = make(o, in[t]);
        Label label(o, t);
        Named plain, *named = t & 1 ? &plain : static_cast<Named *>(&label);
        o[1] = measure(square) + 1000 * measure(label);
        o[2] = named->name();
        o[3] = (t & 2 ? static_cast<Shape *>(&square) : &label)->area();
    }
    int rounds = 0;
again:
    {
        Square pair[2] = {Square(o + 4, 1), Square(o + 4, 2)};
        if (++rounds < t % 3) goto again;
        if (t & 4) goto out;
        Label last(o + 4, 0);
    }
out:
    o[4] += rounds;
}
