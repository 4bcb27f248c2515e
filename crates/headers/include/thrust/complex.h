// A class of its own, because programs overload on both this and cuda::std::complex, which does the arithmetic.
#pragma once
#include <complex>
#include <cuda/std/complex>
#include <thrust/version.h>
#include <cuda/std/type_traits>

#define WL_IF_SCALAR(T) ::cuda::std::enable_if_t< ::cuda::std::is_arithmetic_v<T>, int> = 0

// Unlike std's, the operands may differ in type.
#define WL_MIXED_OPERATOR(op, Result) \
    template <class A, class B, class T = ::cuda::std::common_type_t<A, B>> \
    WL_HD Result operator op(const complex<A> &a, const complex<B> &b) { \
        return ::cuda::std::complex<T>(a.real(), a.imag()) op ::cuda::std::complex<T>(b.real(), b.imag()); \
    } \
    template <class A, class B, WL_IF_SCALAR(B), class T = ::cuda::std::common_type_t<A, B>> \
    WL_HD Result operator op(const complex<A> &a, const B &b) { \
        return ::cuda::std::complex<T>(a.real(), a.imag()) op T(b); \
    } \
    template <class A, class B, WL_IF_SCALAR(A), class T = ::cuda::std::common_type_t<A, B>> \
    WL_HD Result operator op(const A &a, const complex<B> &b) { \
        return T(a) op ::cuda::std::complex<T>(b.real(), b.imag()); \
    }
#define WL_COMPLEX_FUNCTION(Result, name) \
    template <class T> WL_HD Result name(const complex<T> &z) { return ::cuda::std::name(::cuda::std::complex<T>(z.real(), z.imag())); }

namespace thrust {
template <class T> struct alignas(2 * sizeof(T)) complex {
    typedef T value_type;

    // Trivial, so that there can be __shared__ ones.
    complex() = default;
    WL_HD complex(const T &real, const T &imag = T()) : re(real), im(imag) {}
    template <class U> WL_HD complex(const complex<U> &other) : re(T(other.real())), im(T(other.imag())) {}
    template <class U> WL_HD complex(const ::cuda::std::complex<U> &other) : re(T(other.real())), im(T(other.imag())) {}
    template <class U> complex(const ::std::complex<U> &other) : re(T(other.real())), im(T(other.imag())) {}
    operator ::std::complex<T>() const { return ::std::complex<T>(re, im); }

    WL_HD T real() const { return re; }
    WL_HD T imag() const { return im; }
    WL_HD void real(T value) { re = value; }
    WL_HD void imag(T value) { im = value; }

    template <class U> WL_HD complex &operator+=(const U &other) { return *this = *this + other; }
    template <class U> WL_HD complex &operator-=(const U &other) { return *this = *this - other; }
    template <class U> WL_HD complex &operator*=(const U &other) { return *this = *this * other; }
    template <class U> WL_HD complex &operator/=(const U &other) { return *this = *this / other; }

private:
    T re, im;
};

WL_MIXED_OPERATOR(+, complex<T>)
WL_MIXED_OPERATOR(-, complex<T>)
WL_MIXED_OPERATOR(*, complex<T>)
WL_MIXED_OPERATOR(/, complex<T>)
WL_MIXED_OPERATOR(==, bool)
WL_MIXED_OPERATOR(!=, bool)
template <class T> WL_HD complex<T> operator+(const complex<T> &z) { return z; }
template <class T> WL_HD complex<T> operator-(const complex<T> &z) { return complex<T>(-z.real(), -z.imag()); }

WL_COMPLEX_FUNCTION(T, abs)
WL_COMPLEX_FUNCTION(T, arg)
WL_COMPLEX_FUNCTION(T, norm)
WL_COMPLEX_FUNCTION(complex<T>, conj)
WL_COMPLEX_FUNCTION(complex<T>, exp)
WL_COMPLEX_FUNCTION(complex<T>, log)
WL_COMPLEX_FUNCTION(complex<T>, sqrt)
template <class T> __wl_opaque WL_HD complex<T> proj(const complex<T> &z);

template <class A, class B, class T = ::cuda::std::common_type_t<A, B>> WL_HD complex<T> polar(const A &size, const B &angle) {
    return ::cuda::std::polar(T(size), T(angle));
}
}
