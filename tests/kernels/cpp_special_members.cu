// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":320,"init":"zeros"}],"tol":0}
// Generated copies and moves, default member values, delegation, bindings and captured `this`.
struct Tracked {
    int value, copies = 0, moves = 0;
    __device__ Tracked(int value = 5) : value(value) {}
    __device__ Tracked(const Tracked &o) : value(o.value), copies(o.copies + 1), moves(o.moves) {}
    __device__ Tracked(Tracked &&o) : value(o.value), copies(o.copies), moves(o.moves + 1) { o.value = -1; }
    __device__ Tracked &operator=(const Tracked &o) { value = o.value; copies += 10; return *this; }
    __device__ int code() const { return value * 1000 + copies * 10 + moves; }
};
struct Holder { Tracked items[2]; int tag = 3; };
struct Inherits : Tracked { using Tracked::Tracked; int extra = 4; };
struct Range {
    int first, last, span = last - first;
    __device__ Range(int first, int last) : first(first), last(last) {}
    __device__ explicit Range(int count) : Range(0, count) {}
    struct Iterator {
        int at;
        __device__ int operator*() const { return at; }
        __device__ Iterator &operator++() { ++at; return *this; }
        __device__ bool operator!=(Iterator o) const { return at != o.at; }
    };
    __device__ Iterator begin() const { return {first}; }
    __device__ Iterator end() const { return {last}; }
    __device__ int scaled(int by) const { return [&] { return [=](int x) { return x * span * by; }(2); }(); }
};
struct Parts { int quotient; char remainder; };
__device__ Parts divide(int a, int b) { return {a / b, char(a % b)}; }
struct Variant {
    union { int whole; struct { short low, high; }; };
    __device__ Variant(short low, short high) : low(low), high(high) {}
};

struct Sizes { int width, twice = 2 * width, area = width * twice; };
__device__ Tracked doubled(int t)
{
    Tracked result(t);
    if (t & 1) return result;
    result.value *= 2;
    return result;
}

extern "C" __global__ void k(int *out)
{
    int t = threadIdx.x, *o = out + 10 * t;
    Holder a{{t}}, b = a, c = static_cast<Holder &&>(a);
    o[0] = b.items[0].code() + c.items[1].code() + a.items[0].value + c.tag;
    b = c;
    o[1] = b.items[1].code();
    Inherits i(t);
    o[2] = i.code() + i.extra;
    for (int n : Range(t % 5)) o[3] += n * n;
    o[4] = Range(2, t).scaled(3);
    auto [q, r] = divide(t, 5);
    int pair[2] = {q, r};
    auto &[first, second] = pair;
    second += first;
    o[5] = pair[1];
    o[6] = Variant(t, 2).whole;
    int (*plain)(int) = [](int x) { return x + 1; };
    if (int rest = t % 3; rest) o[7] = plain(rest);
    o[8] = Sizes{t}.area;
    o[9] = doubled(t).code();
}
