// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":192,"init":"zeros"}],"tol":0}
// Virtual calls through first and second bases, virtual destructors and placement new.
struct Shape {
    int *log;
    __device__ Shape(int *log) : log(log) { *log = *log * 10 + kind(); }
    __device__ virtual int kind() const { return 1; }
    __device__ virtual int area(int scale) const = 0;
    __device__ virtual ~Shape() { *log = *log * 10 + kind(); }
};
struct Named {
    short id = 7;
    __device__ virtual int name() { return id; }
};
struct Square : Named, Shape {
    int side;
    __device__ Square(int *log, int side) : Shape(log), side(side) {}
    __device__ int kind() const override { return 2; }
    __device__ int area(int scale) const override { return side * side * scale; }
    __device__ ~Square() { *log = *log * 10 + 9; }
};
struct Cube final : Square {
    using Base = Square;
    __device__ Cube(int *log, int side) : Base(log, side) { id = 8; }
    __device__ int area(int scale) const override { return 6 * Square::area(scale); }
    __device__ int name() override { return 100 + Named::name(); }
};

extern "C" __global__ void k(int *out)
{
    int t = threadIdx.x, *o = out + 6 * t, log = 0;
    alignas(Cube) char storage[sizeof(Cube)];
    Square *square = t & 1 ? new (storage) Cube(&log, t) : new (storage) Square(&log, t);
    Shape *shape = square, *none = t > 99 ? square : nullptr;
    Named &named = *square;
    o[0] = shape->area(3);
    o[1] = named.name() + 1000 * shape->kind();
    o[2] = static_cast<Square *>(shape)->side + (none == nullptr) + (static_cast<Square *>(none) == nullptr);
    o[3] = (char *)shape - (char *)square;
    shape->~Shape();
    o[4] = log;
    o[5] = sizeof(Cube);
}
