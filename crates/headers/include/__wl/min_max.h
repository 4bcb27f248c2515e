// Programs count on <cmath> for these, since libstdc++ declares them there too.
#pragma once
#include <__wl/macros.h>

namespace std {
template <class T> WL_HD constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> WL_HD constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> WL_HD constexpr const T &min(const T &a, const T &b, Less before) { return before(b, a) ? b : a; }
template <class T, class Less> WL_HD constexpr const T &max(const T &a, const T &b, Less before) { return before(a, b) ? b : a; }
}
