#include <array>

constexpr int collatz(long n) {
    int steps = 0;
    for (; n != 1; ++steps) n = n % 2 ? 3 * n + 1 : n / 2;
    return steps;
}
CHECK(collatz(27) == 111);

constexpr long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
CHECK(fibonacci(25) == 75025);

constexpr auto squares() {
    std::array<int, 5> table{};
    int i = 0;
    for (auto &cell : table) cell = i * i, ++i;
    return table;
}
CHECK(squares()[4] == 16);

struct Counter {
    int count = 1;
    constexpr Counter &add(int n) { count += n; return *this; }
};
CHECK(Counter().add(2).add(3).count == 6);

constexpr int length(const char *text) { const char *end = text; while (*end) ++end; return end - text; }
CHECK(length("warp") == 4);

constexpr int classify(int n) {
    switch (n) {
    case 0: n += 10;
    case 1: { n += 100; break; }
    default: return -1;
    }
    return n;
}
CHECK(classify(0) == 110 && classify(1) == 101 && classify(2) == -1);

constexpr int table[2][3] = {1, 2, 3, {4}};
CHECK(table[0][2] == 3 && table[1][0] == 4 && table[1][1] == 0);
CHECK(__builtin_bit_cast(unsigned, 1.0f) == 0x3F800000 && __builtin_clz(1) == 31);
CHECK((float)16777217 == 16777216.0f && (unsigned char)-1 == 255 && -7 / 2 == -3);

constexpr auto add = [](auto a, auto b) { return a + b; };
CHECK(add(1, 2) == 3);

static_assert(sizeof(int) == 8, "too small"); // error: too small

__device__ int may_throw();
__device__ int never_throws(int) noexcept;
struct Risky { __device__ Risky(); };
static_assert(noexcept(1 + never_throws(1)) && !noexcept(may_throw()) && !noexcept(never_throws(may_throw())));
static_assert(__is_constructible(Risky) && !__is_nothrow_constructible(Risky) && __is_nothrow_constructible(int));
