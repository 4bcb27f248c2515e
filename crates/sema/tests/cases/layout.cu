struct Empty {};
struct OnEmpty : Empty { int x; };
struct Twice : Empty { Empty again; char c; };
CHECK(sizeof(Empty) == 1 && sizeof(OnEmpty) == 4 && sizeof(Twice) == 3);

struct Pod { int i; char c; };
struct NotPod { __device__ NotPod() {} int i; char c; };
struct AfterPod : Pod { char d; };
struct AfterNotPod : NotPod { char d; };
CHECK(sizeof(AfterPod) == 12 && sizeof(AfterNotPod) == 8);

struct Bits { char a : 3; int b : 30; int : 0; char c; };
CHECK(sizeof(Bits) == 12 && __builtin_offsetof(Bits, c) == 8);

struct __attribute__((packed)) Packed { char c; int i; };
#pragma pack(push, 2)
struct ByTwo { char c; long l; };
#pragma pack(pop)
struct alignas(32) Wide { char c; alignas(8) char d; };
CHECK(sizeof(Packed) == 5 && sizeof(ByTwo) == 10 && sizeof(Wide) == 32 && __builtin_offsetof(Wide, d) == 8);

struct Dynamic { int x; virtual void f(); };
struct Mixed : Pod, Dynamic { char e; };
CHECK(sizeof(Dynamic) == 16 && sizeof(Mixed) == 24);

struct Anonymous { char tag; union { short s; struct { char lo, hi; }; }; };
CHECK(__builtin_offsetof(Anonymous, hi) == 3);
enum Big { kBig = 1ull << 40 };
CHECK(sizeof(Big) == 8 && alignof(float4) == 16 && sizeof(float3) == 12);

// A virtual base that has lost its primary base to the derived class holds none of that one's empty parts.
namespace lost_primary {
struct Empty {};
struct Port : Empty { __device__ virtual void read(); };
struct Reader : virtual Port { long data; };
struct Whole : virtual Empty, virtual Reader {};
CHECK(sizeof(Whole) == 24);
}
