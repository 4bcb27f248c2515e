// Pointer-like iteration, as far as kernels use it.

WL_BEGIN
template <class It> struct iterator_traits {
    typedef typename It::value_type value_type;
    typedef typename It::difference_type difference_type;
    typedef typename It::pointer pointer;
    typedef typename It::reference reference;
    typedef typename It::iterator_category iterator_category;
};
template <class T> struct iterator_traits<T *> {
    typedef remove_cv_t<T> value_type;
    typedef ptrdiff_t difference_type;
    typedef T *pointer;
    typedef T &reference;
    typedef random_access_iterator_tag iterator_category;
};

template <class T, size_t N> WL_CONSTEXPR T *begin(T (&items)[N]) noexcept { return items; }
template <class T, size_t N> WL_CONSTEXPR T *end(T (&items)[N]) noexcept { return items + N; }
template <class T, size_t N> WL_CONSTEXPR T *data(T (&items)[N]) noexcept { return items; }
template <class T, size_t N> WL_CONSTEXPR size_t size(const T (&)[N]) noexcept { return N; }
template <class C> WL_CONSTEXPR auto begin(C &items) -> decltype(items.begin()) { return items.begin(); }
template <class C> WL_CONSTEXPR auto end(C &items) -> decltype(items.end()) { return items.end(); }
template <class C> WL_CONSTEXPR auto data(C &items) -> decltype(items.data()) { return items.data(); }
template <class C> WL_CONSTEXPR auto size(const C &items) -> decltype(items.size()) { return items.size(); }

template <class It> WL_CONSTEXPR_17 auto distance(It first, It last) -> decltype(last - first) { return last - first; }
template <class It> WL_CONSTEXPR_17 auto next(It at, ptrdiff_t n = 1) -> decltype(at + n) { return at + n; }
template <class It> WL_CONSTEXPR_17 auto prev(It at, ptrdiff_t n = 1) -> decltype(at - n) { return at - n; }
WL_END
