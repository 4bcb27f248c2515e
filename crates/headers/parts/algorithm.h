// The sequential algorithms that one thread can sensibly run.

WL_BEGIN

template <class T> WL_CONSTEXPR pair<const T &, const T &> minmax(const T &a, const T &b) {
    return pair<const T &, const T &>(b < a ? b : a, b < a ? a : b);
}

template <class T, class Less = less<>>
WL_CONSTEXPR_17 const T &clamp(const T &value, const T &low, const T &high, Less before = Less()) {
    return before(value, low) ? low : before(high, value) ? high : value;
}

template <class It, class Less = less<>> WL_CONSTEXPR It min_element(It first, It last, Less before = Less()) {
    It best = first;
    for (; first != last; ++first)
        if (before(*first, *best)) best = first;
    return best;
}

template <class It, class Less = less<>> WL_CONSTEXPR It max_element(It first, It last, Less before = Less()) {
    It best = first;
    for (; first != last; ++first)
        if (before(*best, *first)) best = first;
    return best;
}

template <class T> WL_CONSTEXPR T min(initializer_list<T> items) { return *std::min_element(items.begin(), items.end()); }
template <class T> WL_CONSTEXPR T max(initializer_list<T> items) { return *std::max_element(items.begin(), items.end()); }

template <class It, class Test> WL_CONSTEXPR_20 It find_if(It first, It last, Test test) {
    while (first != last && !test(*first)) ++first;
    return first;
}

template <class It, class Test> WL_CONSTEXPR_20 It find_if_not(It first, It last, Test test) {
    while (first != last && test(*first)) ++first;
    return first;
}

template <class It, class T> WL_CONSTEXPR_20 It find(It first, It last, const T &value) {
    while (first != last && !(*first == value)) ++first;
    return first;
}

template <class It, class Test> WL_CONSTEXPR_20 bool all_of(It first, It last, Test test) {
    return std::find_if_not(first, last, test) == last;
}
template <class It, class Test> WL_CONSTEXPR_20 bool any_of(It first, It last, Test test) {
    return std::find_if(first, last, test) != last;
}
template <class It, class Test> WL_CONSTEXPR_20 bool none_of(It first, It last, Test test) {
    return std::find_if(first, last, test) == last;
}

template <class It, class T> WL_CONSTEXPR_20 ptrdiff_t count(It first, It last, const T &value) {
    ptrdiff_t found = 0;
    for (; first != last; ++first) found += *first == value;
    return found;
}

template <class It, class Other> WL_CONSTEXPR_20 bool equal(It first, It last, Other other) {
    for (; first != last; ++first, ++other)
        if (!(*first == *other)) return false;
    return true;
}

template <class It, class F> WL_CONSTEXPR_20 F for_each(It first, It last, F f) {
    for (; first != last; ++first) f(*first);
    return f;
}

template <class It, class Out, class F> WL_CONSTEXPR_20 Out transform(It first, It last, Out out, F f) {
    for (; first != last; ++first, ++out) *out = f(*first);
    return out;
}

template <class It, class Out> WL_CONSTEXPR_20 Out copy(It first, It last, Out out) {
    for (; first != last; ++first, ++out) *out = *first;
    return out;
}

template <class It, class Size, class Out> WL_CONSTEXPR_20 Out copy_n(It first, Size n, Out out) {
    for (; n > 0; --n, ++first, ++out) *out = *first;
    return out;
}

template <class It, class T> WL_CONSTEXPR_20 void fill(It first, It last, const T &value) {
    for (; first != last; ++first) *first = value;
}

template <class It, class Size, class T> WL_CONSTEXPR_20 It fill_n(It first, Size n, const T &value) {
    for (; n > 0; --n, ++first) *first = value;
    return first;
}

template <class It> WL_CONSTEXPR_20 void reverse(It first, It last) {
    for (; first != last && first != --last; ++first) std::swap(*first, *last);
}

template <class It, class T, class Less = less<>>
WL_CONSTEXPR_20 It lower_bound(It first, It last, const T &value, Less before = Less()) {
    while (first != last) {
        It middle = first + (last - first) / 2;
        if (before(*middle, value)) first = middle + 1;
        else last = middle;
    }
    return first;
}

template <class It, class T, class Less = less<>>
WL_CONSTEXPR_20 It upper_bound(It first, It last, const T &value, Less before = Less()) {
    while (first != last) {
        It middle = first + (last - first) / 2;
        if (before(value, *middle)) last = middle;
        else first = middle + 1;
    }
    return first;
}
WL_END
