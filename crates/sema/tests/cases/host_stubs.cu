// nvcc writes a stub for each kernel at namespace scope, which must name its template arguments.
template <class T> __global__ void kernel(T) {}
template <class T> struct Box {};

class Owner {
    struct Hidden {}; // error: a private or protected type
public:
    struct Shown {};
    void go() { kernel<<<1, 1>>>(Box<Hidden>()); kernel<<<1, 1>>>(Shown()); }
};

void host() {
    struct Local {}; // error: local to a host function
    kernel<<<1, 1>>>(Local());
    kernel<<<1, 1>>>([] {}); // error: not marked `__device__`
    kernel<<<1, 1>>>([] __device__() {});
    [](auto) { kernel<<<1, 1>>>([] __device__() {}); }(1); // error: in a generic lambda
    kernel(1); // error: needs `<<<...>>>`
}
