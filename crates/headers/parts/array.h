WL_BEGIN
template <class T, size_t N> struct array {
    typedef T value_type;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    typedef T &reference;
    typedef const T &const_reference;
    typedef T *pointer;
    typedef const T *const_pointer;
    typedef T *iterator;
    typedef const T *const_iterator;

    T __items[N ? N : 1];

#define WL_ARRAY_ACCESS(cv, element) \
    element cv T &operator[](size_t i) cv noexcept { return __items[i]; } \
    element cv T &at(size_t i) cv { \
        if (i >= N) __builtin_trap(); \
        return __items[i]; \
    } \
    element cv T &front() cv noexcept { return __items[0]; } \
    element cv T &back() cv noexcept { return __items[N - 1]; } \
    WL_CONSTEXPR_17 cv T *data() cv noexcept { return __items; } \
    WL_CONSTEXPR_17 cv T *begin() cv noexcept { return __items; } \
    WL_CONSTEXPR_17 cv T *end() cv noexcept { return __items + N; }
    WL_ARRAY_ACCESS(, WL_CONSTEXPR_17)
    WL_ARRAY_ACCESS(const, WL_CONSTEXPR)

    WL_CONSTEXPR const T *cbegin() const noexcept { return __items; }
    WL_CONSTEXPR const T *cend() const noexcept { return __items + N; }
    WL_CONSTEXPR size_t size() const noexcept { return N; }
    WL_CONSTEXPR size_t max_size() const noexcept { return N; }
    WL_CONSTEXPR bool empty() const noexcept { return N == 0; }
    WL_CONSTEXPR_20 void swap(array &other) noexcept { std::swap(__items, other.__items); }
    WL_CONSTEXPR_20 void fill(const T &value) {
        for (size_t i = 0; i < N; ++i) __items[i] = value;
    }
};
template <class T, class... Rest> array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;

template <class T, size_t N> WL_CONSTEXPR_20 bool operator==(const array<T, N> &a, const array<T, N> &b) {
    for (size_t i = 0; i < N; ++i)
        if (!(a[i] == b[i])) return false;
    return true;
}
template <class T, size_t N> WL_CONSTEXPR_20 bool operator<(const array<T, N> &a, const array<T, N> &b) {
    for (size_t i = 0; i < N; ++i) {
        if (a[i] < b[i]) return true;
        if (b[i] < a[i]) return false;
    }
    return false;
}
WL_DERIVED_COMPARISONS(WL_CONSTEXPR_20, (class T, size_t N), (array<T, N>), (array<T, N>))

template <class T, size_t N> struct tuple_size<array<T, N>> : integral_constant<size_t, N> {};
template <size_t I, class T, size_t N> struct tuple_element<I, array<T, N>> { typedef T type; };

template <size_t I, class T, size_t N> WL_CONSTEXPR T &get(array<T, N> &a) noexcept { return a.__items[I]; }
template <size_t I, class T, size_t N> WL_CONSTEXPR const T &get(const array<T, N> &a) noexcept { return a.__items[I]; }
template <size_t I, class T, size_t N> WL_CONSTEXPR T &&get(array<T, N> &&a) noexcept {
    return static_cast<T &&>(a.__items[I]);
}
WL_END
