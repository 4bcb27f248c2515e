WL_BEGIN
template <class A, class B> WL_CONSTEXPR common_type_t<A, B> gcd(A x, B y) {
    common_type_t<A, B> a = x < 0 ? -x : x, b = y < 0 ? -y : y;
    while (b != 0) a = std::exchange(b, a % b);
    return a;
}

template <class A, class B> WL_CONSTEXPR common_type_t<A, B> lcm(A x, B y) {
    return x == 0 || y == 0 ? 0 : (x < 0 ? -x : x) / std::gcd(x, y) * (y < 0 ? -y : y);
}

template <class It, class T, class Op = plus<>> WL_CONSTEXPR_20 T accumulate(It first, It last, T total, Op op = Op()) {
    for (; first != last; ++first) total = op(total, *first);
    return total;
}

template <class It, class Other, class T> WL_CONSTEXPR_20 T inner_product(It first, It last, Other other, T total) {
    for (; first != last; ++first, ++other) total = total + *first * *other;
    return total;
}

template <class It, class T> WL_CONSTEXPR_20 void iota(It first, It last, T value) {
    for (; first != last; ++first, ++value) *first = value;
}
WL_END
