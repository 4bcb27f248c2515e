// What the language's own types and builtins are made of.
#pragma once
#include <__wl/macros.h>

struct __va_list_tag { unsigned gp_offset, fp_offset; void *overflow_arg_area, *reg_save_area; };
typedef __va_list_tag __builtin_va_list[1];

// `__float128` has a size, and takes part in no arithmetic.
struct alignas(16) __wl_float128 { unsigned long long bits[2]; };

// The constant evaluator knows this function, and answers `true` in its place.
WL_HD constexpr bool __wl_is_constant_evaluated() noexcept { return false; }

// nvcc folds this for a literal, and otherwise calls the host's `strlen`.
template <class Char> constexpr unsigned long __builtin_strlen(Char *const &text) noexcept {
  unsigned long length = 0;
  while (text[length]) ++length;
  return length;
}
template <class Char, unsigned long N> WL_HD constexpr unsigned long __builtin_strlen(Char (&text)[N]) noexcept {
  return __builtin_strlen(&text[0]);
}

// `_Complex T`
template <class T> struct __wl_complex {
  T real, imag;
  __wl_complex() = default;
  WL_HD constexpr __wl_complex(T real, T imag = T()) noexcept : real(real), imag(imag) {}
  template <class U> WL_HD constexpr __wl_complex(const __wl_complex<U> &z) noexcept : real(z.real), imag(z.imag) {}
  WL_HD constexpr __wl_complex &operator+=(__wl_complex z) noexcept { return *this = *this + z; }
  WL_HD constexpr __wl_complex &operator-=(__wl_complex z) noexcept { return *this = *this - z; }
  WL_HD constexpr __wl_complex &operator*=(__wl_complex z) noexcept { return *this = *this * z; }
  WL_HD constexpr __wl_complex &operator/=(__wl_complex z) noexcept { return *this = *this / z; }
  WL_HD constexpr __wl_complex &operator+=(T x) noexcept { return real += x, *this; }
  WL_HD constexpr __wl_complex &operator-=(T x) noexcept { return real -= x, *this; }
  WL_HD constexpr __wl_complex &operator*=(T x) noexcept { return real *= x, imag *= x, *this; }
  WL_HD constexpr __wl_complex &operator/=(T x) noexcept { return real /= x, imag /= x, *this; }
  WL_HD constexpr __wl_complex operator-() const noexcept { return {-real, -imag}; }
  WL_HD constexpr __wl_complex operator~() const noexcept { return {real, -imag}; }
  WL_HD friend constexpr bool operator==(__wl_complex a, __wl_complex b) noexcept { return a.real == b.real && a.imag == b.imag; }
  WL_HD friend constexpr bool operator!=(__wl_complex a, __wl_complex b) noexcept { return !(a == b); }
  WL_HD friend constexpr __wl_complex operator+(__wl_complex a, __wl_complex b) noexcept { return {a.real + b.real, a.imag + b.imag}; }
  WL_HD friend constexpr __wl_complex operator-(__wl_complex a, __wl_complex b) noexcept { return {a.real - b.real, a.imag - b.imag}; }
  WL_HD friend constexpr __wl_complex operator*(__wl_complex a, __wl_complex b) noexcept {
    return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
  }
  WL_HD friend constexpr __wl_complex operator/(__wl_complex a, __wl_complex b) noexcept {
    T norm = b.real * b.real + b.imag * b.imag;
    return {(a.real * b.real + a.imag * b.imag) / norm, (a.imag * b.real - a.real * b.imag) / norm};
  }
};
