enum Plain { kPlain };
enum Narrow : unsigned char { kNarrow };
constexpr int pick(int) { return 1; }
constexpr int pick(unsigned char) { return 2; }
constexpr int pick(double) { return 3; }
constexpr int pick(const void *) { return 4; }
constexpr int pick(bool) { return 5; }
CHECK(pick('a') == 1 && pick(kPlain) == 1 && pick(kNarrow) == 2 && pick(1.0f) == 3 && pick("a") == 4);

struct A {};
struct B : A {};
struct C : B {};
constexpr int nearest(const A &) { return 1; }
constexpr int nearest(const B &) { return 2; }
constexpr int nearest(B &&) { return 3; }
constexpr C lvalue{};
CHECK(nearest(lvalue) == 2 && nearest(C{}) == 3 && nearest(A{}) == 1);

namespace space {
struct Point { int x; friend constexpr int hidden(Point p) { return p.x; } };
constexpr Point operator+(Point a, Point b) { return {a.x + b.x}; }
inline namespace v2 { constexpr int length(Point p) { return 2 * p.x; } }
}
CHECK(hidden(space::Point{3}) == 3 && length(space::Point{1} + space::Point{2}) == 6);

struct Number {
    constexpr operator int() const { return 1; }
    constexpr explicit operator bool() const { return false; }
    constexpr int side() const & { return 1; }
    constexpr int side() && { return 2; }
};
constexpr Number number;
CHECK(number + 1 == 2 && !number && number.side() == 1 && Number().side() == 2);

// What is declared later does not count.
constexpr int early(long) { return 1; }
constexpr int before = early(1);
constexpr int early(int) { return 2; }
CHECK(before == 1 && early(1) == 2);

SAME(decltype(1u + 1L), long);
SAME(decltype(1ul + 1LL), unsigned long long);
SAME(decltype(true ? 'a' : 'b'), char);
SAME(decltype(0xFFFFFFFF), unsigned);
SAME(decltype(4294967295), long);

// A prototype is read when its name is first needed, and keeps its place.
__host__ __device__ char sized(long);
CHECK(sizeof(sized(1)) == 1);
__host__ __device__ short sized(int);
CHECK(sizeof(sized(1)) == 2);
struct Flags { unsigned wide : 31; };
extern Flags flags;
SAME(decltype(true ? 1 : flags.wide), int);

constexpr int bound(int (&)(long)) { return 1; }
constexpr int bound(int (&&)(long)) { return 2; }
constexpr int single(long) { return 0; }
CHECK(bound(single) == 1);

__device__ char of_length(const int (&)[2]);
__device__ long of_length(const int (&)[3]);
static_assert(sizeof(of_length({1, 2})) == 1 && sizeof(of_length({1, 2, 3})) == 8);

// Completing the class reads the constructor, whose parameter names a member.
struct Wrapped {
    union { float number; int bits; };
    short tag;
    Wrapped() = default;
    Wrapped(const Wrapped &) = default;
    constexpr Wrapped(decltype(number) x, decltype(tag) t = 0) : number(x), tag(t) {}
};
CHECK(sizeof(Wrapped) == 8 && Wrapped(2.0f).number == 2);

// A crowded set chooses as a small one does.
template <int N> struct Tagged {};
struct FromTagged : Tagged<7> {};
#define CROWD_1(n) Tagged<n> crowded(Tagged<n>);
#define CROWD_4(n) CROWD_1(n) CROWD_1(n + 1) CROWD_1(n + 2) CROWD_1(n + 3)
#define CROWD_16(n) CROWD_4(n) CROWD_4(n + 4) CROWD_4(n + 8) CROWD_4(n + 12)
CROWD_16(0) CROWD_16(16) CROWD_16(32) CROWD_16(48) CROWD_1(60)
char crowded(float &);
long crowded(const float &);
extern float changing;
SAME(decltype(crowded(Tagged<60>())), Tagged<60>);
SAME(decltype(crowded(FromTagged())), Tagged<7>);
SAME(decltype(crowded(changing)), char);
SAME(decltype(crowded(1.0f)), long);
SAME(decltype(crowded(1)), long);
