// `new` and `delete` in constant expressions.
constexpr int boxed(int n) { int *box = new int(n); int value = *box; delete box; return value; }
CHECK(boxed(4) == 4);
constexpr int squares(int n) {
    int *all = new int[n](), sum = 0;
    for (int i = 1; i < n; ++i) all[i] = i * i;
    for (int i = 0; i < n; ++i) sum += all[i];
    delete[] all;
    return sum;
}
CHECK(squares(4) == 14);

// Locals, temporaries, parameters and elements are all destroyed, or these would leak.
struct Owner {
    int *value;
    constexpr Owner(int n = 7) : value(new int(n)) {}
    constexpr Owner(const Owner &other) : Owner(*other.value + 1) {}
    constexpr ~Owner() { delete value; }
};
constexpr int taken(Owner owner) { const Owner &kept = Owner(owner); return *kept.value; }
CHECK(*Owner(3).value == 3 && taken(1) == 2);
constexpr int elements(int n) { Owner *all = new Owner[n]; int last = *all[n - 1].value; delete[] all; return last; }
CHECK(elements(3) == 7);

struct Padding { constexpr virtual int other() const { return 0; } };
struct Shape { constexpr virtual ~Shape() {} constexpr virtual int sides() const = 0; };
struct Polygon : Padding, Shape {
    Owner count{5};
    constexpr ~Polygon() {}
    constexpr int sides() const override { return *count.value; }
};
constexpr int dispatched() {
    Shape *shape = new Polygon;
    int sides = shape->sides() + (shape->*&Shape::sides)();
    delete shape;
    return sides;
}
CHECK(dispatched() == 10);

constexpr int leaks() { new int; return 1; }
static_assert(leaks()); // error: not a constant expression
static_assert(leaks()); // error: not a constant expression
constexpr int dangles() { int *box = new int(1); delete box; return *box; }
static_assert(dangles()); // error: not a constant expression
constexpr int twice() { int *box = new int(1); delete box; delete box; return 1; }
static_assert(twice()); // error: not a constant expression
constexpr int mismatched() { int *all = new int[2]; delete all; return 1; }
static_assert(mismatched()); // error: not a constant expression

// `typeid`
namespace std { class type_info {}; }
CHECK(&typeid(int) == &typeid(const int &) && &typeid(int) != &typeid(long));
constexpr const std::type_info *type_of(const Padding &object) { return &typeid(object); }
CHECK(type_of(Padding()) == &typeid(Padding));
static_assert(type_of(Polygon()) == &typeid(Polygon)); // unresolved: cannot evaluate
