
WL_BEGIN
template <class T> WL_CONSTEXPR const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> WL_CONSTEXPR const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> WL_CONSTEXPR const T &min(const T &a, const T &b, Less before) { return before(b, a) ? b : a; }
template <class T, class Less> WL_CONSTEXPR const T &max(const T &a, const T &b, Less before) { return before(a, b) ? b : a; }
WL_END
