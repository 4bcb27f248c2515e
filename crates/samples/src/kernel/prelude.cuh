#include <cuda_fp16.h>

typedef signed char i8;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;

__constant__ short table[8] = {3, -1, 400, -32768, 0, 77, 32767, -9};

inline __device__ u32 rotate(u32 x, u32 by) { return x << (by & 31) | x >> (-by & 31); }
inline __device__ u32 descend(u32 x, u32 depth) { return depth ? descend(x * 5 + 1, depth - 1) ^ depth : x; }
template <class T> __device__ int traits(T) { return sizeof(T) * 2 + ((T)-1 < (T)0); }
template <class... T> __device__ u64 fold(T... x) { return (u64(1) * ... * (x | 1)); }
template <class T> __device__ T clamp_to(T x, const T &limit) { return x < limit ? x : limit; }
template <class T> __device__ void exchange(T &a, T &b) { T t = a; a = b; b = t; }
template <class T, class F> __device__ auto apply(T x, const F &f) { return f(x); }
template <class A, class B> __device__ int dot(u32 x, u32 y) {
    return (A)x * (B)y + (A)(x >> 16) * (B)(y >> 16) + (A)(x >> 8) * (B)(y >> 8) + (A)(x >> 24) * (B)(y >> 24);
}
inline __device__ void mix(u32 &a, u32 &b) { asm volatile("add.u32 %0, %0, %1; xor.b32 %1, %1, %0;" : "+r"(a), "+r"(b)); }
inline __device__ u32 first(const u32 *__restrict__ from) { return *from; }
inline __device__ void blend(u32 *__restrict__ to, const u32 *__restrict__ from, int count) {
    for (int i = 0; i < count; ++i) to[i] = to[i] * 3 + from[i];
}
template <class T, class U> struct Both { T first; U second; };

template <class T> struct Wrap {
    T value;
    __device__ explicit Wrap(u64 x) : value(x) {}
    __device__ Wrap &operator+=(u64 x) { value = value + x; return *this; }
    __device__ Wrap operator+(Wrap other) const { return other += value; }
    friend __device__ Wrap operator^(const Wrap &a, const Wrap &b) { return Wrap(a.value ^ b.value); }
};

template <class T, int N> struct Ring {
    T items[N] = {};
    u8 next = 1;
    __device__ T &operator[](u32 index) { return items[index % N]; }
    __device__ const T &operator[](u32 index) const { return items[index % N]; }
    __device__ void push(T item) { (*this)[next++] = item; }
    __device__ const T *begin() const { return items; }
    __device__ const T *end() const { return items + N; }
};

// Leaves the order of constructions and destructions in a hash.
struct Trace {
    u64 &log;
    u32 id;
    __device__ Trace(u64 &log, u32 id) : log(log), id(id) { log = log * 7 + id; }
    __device__ Trace(const Trace &other) : log(other.log), id(other.id) {}
    __device__ ~Trace() { log = log * 11 + id; }
};
inline __device__ u32 by_value(Trace trace) { return trace.id * 3; }

// A function object that may change what it calls.
struct Step {
    u32 (*run)(Step &);
    u32 state;
    static __device__ u32 add(Step &step) { return step.state += 3; }
    static __device__ u32 turn(Step &step) { step.run = add; return step.state *= 5; }
};

struct Shape {
    u32 size;
    __device__ Shape(u32 size) : size(size) {}
    __device__ virtual u32 area() const = 0;
    __device__ virtual void grow(u32 by) { size += by; }
};
struct Square : Shape {
    __device__ Square(u32 size) : Shape(size) {}
    __device__ u32 area() const override { return size * size; }
};
struct Tag {
    u16 tag = 5;
    __device__ virtual u32 weight() const { return tag; }
};
struct Tagged : Tag, Square {
    __device__ Tagged(u32 size) : Square(size + 1) {}
    __device__ u32 area() const override { return Square::area() + weight(); }
    __device__ void grow(u32 by) override { tag += (u8)by; }
};
