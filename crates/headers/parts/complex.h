// Complex arithmetic for finite values: infinities get no special treatment.

WL_BEGIN
template <class T> class alignas(WL_COMPLEX_ALIGNMENT) complex {
    T re, im;

public:
    typedef T value_type;

    WL_CONSTEXPR complex(const T &real = T(), const T &imag = T()) : re(real), im(imag) {}
    template <class U> WL_CONSTEXPR complex(const complex<U> &other) : re(T(other.real())), im(T(other.imag())) {}

    WL_CONSTEXPR T real() const { return re; }
    WL_CONSTEXPR T imag() const { return im; }
    WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR void real(T value) { re = value; }
    WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR void imag(T value) { im = value; }

    template <class U> WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex &operator+=(const U &other) { return *this = *this + other; }
    template <class U> WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex &operator-=(const U &other) { return *this = *this - other; }
    template <class U> WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex &operator*=(const U &other) { return *this = *this * other; }
    template <class U> WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex &operator/=(const U &other) { return *this = *this / other; }

    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator+(const complex &a) { return a; }
    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator-(const complex &a) { return complex(-a.re, -a.im); }
    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator+(const complex &a, const complex &b) { return complex(a.re + b.re, a.im + b.im); }
    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator-(const complex &a, const complex &b) { return complex(a.re - b.re, a.im - b.im); }
    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator*(const complex &a, const T &k) { return complex(a.re * k, a.im * k); }
    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator*(const T &k, const complex &a) { return a * k; }
    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator/(const complex &a, const T &k) { return complex(a.re / k, a.im / k); }
    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator*(const complex &a, const complex &b) {
        return complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
    }
    // Scaling the divisor first keeps its square in range.
    friend WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex operator/(const complex &a, const complex &b) {
        T scale = (b.re < 0 ? -b.re : b.re) + (b.im < 0 ? -b.im : b.im);
        complex unit(b.re / scale, -b.im / scale);
        return a / scale * unit / (unit.re * unit.re + unit.im * unit.im);
    }
    friend WL_CONSTEXPR bool operator==(const complex &a, const complex &b) { return a.re == b.re && a.im == b.im; }
    friend WL_CONSTEXPR bool operator!=(const complex &a, const complex &b) { return !(a == b); }
};

template <class T> WL_CONSTEXPR T real(const complex<T> &z) { return z.real(); }
template <class T> WL_CONSTEXPR T imag(const complex<T> &z) { return z.imag(); }
template <class T> WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR T norm(const complex<T> &z) { return z.real() * z.real() + z.imag() * z.imag(); }
template <class T> WL_COMPLEX_SPACE WL_COMPLEX_CONSTEXPR complex<T> conj(const complex<T> &z) { return complex<T>(z.real(), -z.imag()); }
template <class T> WL_COMPLEX_SPACE T abs(const complex<T> &z) { return ::hypot(z.real(), z.imag()); }
template <class T> WL_COMPLEX_SPACE T arg(const complex<T> &z) { return ::atan2(z.imag(), z.real()); }
template <class T> WL_COMPLEX_SPACE complex<T> polar(const T &size, const T &angle = T()) {
    return complex<T>(size * ::cos(angle), size * ::sin(angle));
}
template <class T> WL_COMPLEX_SPACE complex<T> exp(const complex<T> &z) { return std::polar(::exp(z.real()), z.imag()); }
template <class T> WL_COMPLEX_SPACE complex<T> log(const complex<T> &z) { return complex<T>(::log(std::abs(z)), std::arg(z)); }

template <class T> WL_COMPLEX_SPACE complex<T> sqrt(const complex<T> &z) {
    T larger = ::sqrt((std::abs(z) + ::fabs(z.real())) / 2);
    if (larger == 0) return complex<T>(T(), z.imag());
    T smaller = ::fabs(z.imag()) / (2 * larger);
    if (z.real() < 0) return complex<T>(smaller, ::copysign(larger, z.imag()));
    return complex<T>(larger, ::copysign(smaller, z.imag()));
}
WL_END
