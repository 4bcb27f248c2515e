"""Derives the constants, polynomials and tables of the math library, and prints one header.

generate.py constants | polynomials | tables
"""

import sys
import textwrap
from collections.abc import Callable, Iterator
from functools import partial

import mpmath as mp
from mpmath import mpf

from fitting import DOUBLE, FLOAT, Format, Function, Problem
from functions import erfcinv, erfcx, erfinv

mp.mp.prec = 256
BOTH = (FLOAT, DOUBLE)
BESSEL_TERMS = 24


def wrapped(items: list[str], indent: str) -> str:
    text = ", ".join(items)
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)


def constants() -> Iterator[str]:
    values = {
        "ln2": mp.ln2,
        "ln10": mp.ln10,
        "log2_e": 1 / mp.ln2,
        "log2_10": mp.ln10 / mp.ln2,
        "log10_e": 1 / mp.ln10,
        "log10_2": mp.ln2 / mp.ln10,
        "pi": mp.pi,
        "inverse_pi": 1 / mp.pi,
        "root_pi": mp.sqrt(mp.pi),
        "root_two": mp.sqrt(2),
        "twelfth": 1 / mpf(12),
        "stirling": (mp.log(2 * mp.pi) - 1) / 2,
    }
    yield "// Each constant is `name + name_low`, and the two parts have the same sign."
    yield "template <class T> struct Constant;"
    for format in BOTH:
        declare = f"    static constexpr {format.name}"
        yield f"\ntemplate <> struct Constant<{format.name}> {{"
        for name, value in values.items():
            high = format.round(value, "d")
            low = format.literal(value - high)
            yield f"{declare} {name} = {format.literal(high)}, {name}_low = {low};"
        rest = mp.pi / 2
        for index in (1, 2, 3):
            part = format.round(rest, "d")
            yield f"{declare} half_pi_{index} = {format.literal(part)};"
            rest -= part
        yield "};"


def polynomial(name: str, about: str, problem: Problem, allowed: dict[Format, float]) -> str:
    text = f"// {about}\n"
    for format, error in allowed.items():
        first, *rest = map(format.literal, problem.shortest(format, error))
        text += (
            f"WL_DEVICE {format.name} {name}({format.name} x) {{\n    {format.name} p = {first};\n"
        )
        text += "".join(f"    p = mad(p, x, {coefficient});\n" for coefficient in rest)
        text += "    return p;\n}\n"
    return text


def odd_tail(function: Function, limit: float) -> Problem:
    """P, where function(t) = t + t^3 P(t^2) up to the limit."""
    return Problem(
        lambda s: (function(mp.sqrt(s)) / mp.sqrt(s) - 1) / s,
        0,
        limit**2,
        lambda s: s * mp.sqrt(s) / function(mp.sqrt(s)),
    )


def even_tail(function: Function, limit: float) -> Problem:
    """P, where function(t) = 1 + t^2 P(t^2) up to the limit."""
    return Problem(
        lambda s: (function(mp.sqrt(s)) - 1) / s, 0, limit**2, lambda s: s / function(mp.sqrt(s))
    )


def both(single: float, double: float | None = None) -> dict[Format, float]:
    return {FLOAT: single, DOUBLE: double or single}


def log_of_ratio(u: mpf) -> mpf:
    return 2 * mp.atanh(u / 2)


def exponential_polynomials() -> Iterator[str]:
    fit = Problem(lambda r: (mp.expm1(r) - r) / r**2, -0.35, 0.35, lambda r: r * r / mp.expm1(r))
    yield polynomial("exp_tail", "e^x = 1 + x + x^2 P(x)", fit, both(0.3, 0.4))
    for name, function in ("sinh", mp.sinh), ("tanh", mp.tanh):
        fit = odd_tail(function, 0.35 if name == "sinh" else 0.625)
        yield polynomial(f"{name}_tail", f"{name} t = t + t^3 P(t^2)", fit, both(0.25))
    yield polynomial("cosh_tail", "cosh t = 1 + t^2 P(t^2)", even_tail(mp.cosh, 0.35), both(0.1))

    fit = Problem(
        lambda f: (mp.log1p(f) - f) / f**2, -0.2930, 0.4143, lambda f: f * f / mp.log1p(f)
    )
    yield polynomial("log_tail", "log(1 + x) = x + x^2 P(x)", fit, {FLOAT: 0.2})
    about = "log((2 + u) / (2 - u)) = u + "
    fit = odd_tail(log_of_ratio, 0.3432)
    yield polynomial("log_ratio_tail", about + "u^3 P(u^2)", fit, {DOUBLE: 0.05})
    fit = Problem(
        lambda s: (log_of_ratio(mp.sqrt(s)) / mp.sqrt(s) - 1 - s / 12) / s**2,
        0,
        0.1178,
        lambda s: s * s,
    )
    yield polynomial("log_ratio_fine_tail", about + "u^3 / 12 + u^5 P(u^2)", fit, both(2e-3, 2e-4))


def circular_polynomials() -> Iterator[str]:
    for name, function, limit, allowed in [
        ("sin", mp.sin, 0.8, both(0.2)),
        ("tan", mp.tan, 0.8, both(0.6, 0.3)),
        ("asin", mp.asin, 0.5625, both(0.4, 0.3)),
        ("atan", mp.atan, 1, both(0.4, 0.3)),
    ]:
        about = f"{name} t = t + t^3 P(t^2)"
        yield polynomial(f"{name}_tail", about, odd_tail(function, limit), allowed)
    yield polynomial("cos_tail", "cos t = 1 + t^2 P(t^2)", even_tail(mp.cos, 0.8), both(0.2))
    fit = Problem(
        lambda s: (mp.sinpi(mp.sqrt(s)) / mp.sqrt(s) - mp.pi) / s, 0, 1 / 16, lambda s: s / 3
    )
    yield polynomial("sinpi_tail", "sin(pi t) = pi t + t^3 P(t^2)", fit, both(0.15))
    yield polynomial(
        "cospi_tail", "cos(pi t) = 1 + t^2 P(t^2)", even_tail(mp.cospi, 0.25), both(0.15)
    )


def error_polynomials() -> Iterator[str]:
    fit = Problem(lambda s: mp.erf(mp.sqrt(s)) / mp.sqrt(s) - 1, 0, 1, lambda s: 1)
    yield polynomial("erf_tail", "erf t = t + t P(t^2)", fit, both(0.3))
    for format, base, end in (FLOAT, 2, 3), (DOUBLE, mp.e, 5):

        def logarithm(t: mpf, base: mpf = base) -> mpf:
            return mp.log(mp.erfc(1 + t), base)

        fit = Problem(logarithm, 0, end, lambda t: mp.erfc(1 + t))
        about = f"erfc(1 + x) = {'2' if base == 2 else 'e'}^P(x), with a small absolute error"
        yield polynomial("log_erfc", about, fit, {format: 0.4})
    for format, pole in (FLOAT, 2), (DOUBLE, 4):

        def scaled(q: mpf, pole: int = pole) -> mpf:
            a = pole * (1 + q) / (1 - q)
            return (1 + 2 * a) * erfcx(a) - 1

        about = f"(1 + 2a) erfcx(a) = 1 + P((a - {pole}) / (a + {pole}))"
        yield polynomial("erfcx_tail", about, Problem(scaled, -1, 1, lambda q: 1), {format: 0.5})

    def ratio(w: mpf) -> mpf:
        x = mp.sqrt(-mp.expm1(-w))
        return erfinv(x) / x

    def far(v: mpf) -> mpf:
        product = mp.exp(-1 / v**2)
        return erfcinv(product / (1 + mp.sqrt(1 - product))) * v - 1

    about = "With w = -log(1 - t^2): erfinv t = "
    fit = Problem(lambda w: ratio(w) - 1, 0, 4, lambda w: 1 / ratio(w))
    yield polynomial("erfinv_near", about + "t + t P(w)", fit, both(0.3, 0.5))
    about += "sqrt(w) (1 + P(1 / sqrt(w) - 1/4))"
    for format, low, allowed in (FLOAT, 0.098, 0.4), (DOUBLE, 0.0366, 2**25):
        fit = Problem(lambda t: far(t + 0.25), low - 0.25, 0.25, lambda t: 1)
        note = ", to half the precision" * (format == DOUBLE)
        yield polynomial("erfinv_far", about + note, fit, {format: allowed})


def gamma_polynomials() -> Iterator[str]:
    fit = Problem(lambda t: mp.loggamma(2 + t) / (t * (t + 1)) - 0.5, -1, 1, lambda t: 2)
    yield polynomial("lgamma_near", "lgamma(2 + x) = x (x + 1) (1/2 + P(x))", fit, both(0.4))

    def correction(s: mpf) -> mpf:
        a = 1 / mp.sqrt(s)
        return a * (mp.loggamma(a) - (a - 0.5) * mp.log(a) + a - mp.log(2 * mp.pi) / 2)

    about = "lgamma a = (a - 1/2) log a - a + log(2 pi) / 2 + P(1 / a^2) / a"
    yield polynomial("stirling_tail", about, Problem(correction, 0, 1 / 9, mp.sqrt), both(0.1))


def polynomials() -> Iterator[str]:
    yield from exponential_polynomials()
    yield from circular_polynomials()
    yield from error_polynomials()
    yield from gamma_polynomials()


def table(name: str, about: str, rows: list[list[mpf]]) -> str:
    text = f"// {about}\nalignas(16) __device__ const double {name}[{len(rows)}][{len(rows[0])}] = {{\n"
    for row in rows:
        text += (
            "    {" + wrapped([DOUBLE.literal(value) for value in row], " " * 5).lstrip() + "},\n"
        )
    return text + "};\n"


def bessel_piece(function: Function, low: float, high: float, near_zero: float | None) -> list[mpf]:
    centre = DOUBLE.round((low + high) / 2)
    if near_zero is not None:
        centre = mp.findroot(function, near_zero) if near_zero else mpf(0)
    value = DOUBLE.round(function(centre)) if near_zero is None else mpf(0)
    fit = Problem(
        lambda t: (function(centre + t) - value) / t,
        float(low - centre),
        float(high - centre),
        lambda t: t / function(centre + t),
    )
    head = [mpf(high), centre, centre - DOUBLE.round(centre), value]
    return head + fit.solve(BESSEL_TERMS, DOUBLE)


def bessel_row(function: Callable[[int, mpf], mpf], low: float, high: float) -> list[list[mpf]]:
    """A fit for each of the orders 0 and 1."""
    return [Problem(partial(function, n), low, high).solve(BESSEL_TERMS, DOUBLE) for n in (0, 1)]


def hankel(n: int, u: mpf) -> mpf:
    """J + iY at x = 1 / sqrt(u), without its leading factor and phase."""
    x = 1 / mp.sqrt(u)
    return mp.hankel1(n, x) * mp.sqrt(x) * mp.expj(mp.pi * (2 * n + 1) / 4 - x)


def y_regular(n: int, s: mpf) -> mpf:
    x = mp.sqrt(s)
    return (mp.bessely(n, x) - 2 / mp.pi * (mp.log(x) * mp.besselj(n, x) - n / x)) / x**n


def tables() -> Iterator[str]:
    with mp.workprec(1400):
        words = [f"0x{int(mp.ldexp(2 / mp.pi, 32 * i)) % 2**32:08x}" for i in range(39)]
    yield "// The bits of 2 / pi, after a word of zeros."
    yield f"__device__ const unsigned two_over_pi[{len(words)}] = {{\n{wrapped(words, '    ')}}};\n"
    rows = [
        [*fit.solve(7, DOUBLE), mpf(0)] for fit in (odd_tail(mp.sin, 0.8), even_tail(mp.cos, 0.8))
    ]
    yield table("sin_cos_tails", "sin_tail and cos_tail, as rows of equal length.", rows)

    pieces: dict[str, tuple[Function, list[tuple[float, float, float | None]]]] = {
        "j0": (partial(mp.besselj, 0), [(0, 1.5, None), (1.5, 4, 2.4), (4, 7, 5.5), (7, 8, 8.6)]),
        "j1": (partial(mp.besselj, 1), [(0, 2, 0), (2, 5.5, 3.8), (5.5, 8, 7)]),
        "y0": (
            partial(mp.bessely, 0),
            [(0.625, 1.25, 0.9), (1.25, 2.75, None), (2.75, 5.5, 4), (5.5, 8, 7)],
        ),
        "y1": (
            partial(mp.bessely, 1),
            [(1.25, 2.75, 2.2), (2.75, 4.25, None), (4.25, 7, 5.4), (7, 8, 8.6)],
        ),
    }
    for name, (function, spans) in pieces.items():
        about = f"{name} in pieces: its end, a centre c in two parts, v, and P, for v + t P(t) at c + t."
        yield table(f"{name}_pieces", about, [bessel_piece(function, *span) for span in spans])

    about = "By order n: Y = x^n P(x^2) + 2 / pi (J log x - n / x)."
    yield table("y_regular", about, bessel_row(y_regular, 0, 1.25**2))
    about = "By order: J + iY has the modulus P(1 / x^2) / sqrt(x)."
    yield table("bessel_modulus", about, bessel_row(lambda n, u: abs(hankel(n, u)), 0, 1 / 64))
    about = "By order n: J + iY has the phase x - (2n + 1) pi / 4 + P(1 / x^2) / x."
    rows = bessel_row(lambda n, u: mp.arg(hankel(n, u)) / mp.sqrt(u), 0, 1 / 64)
    yield table("bessel_phase", about, rows)
    rows = bessel_row(lambda n, s: mp.besseli(n, mp.sqrt(s)) / mp.sqrt(s) ** n, 0, 64)
    yield table("i_near", "By order n: I = x^n P(x^2).", rows)

    def i_far(n: int, t: mpf) -> mpf:
        x = 1 / (t + mpf(1) / 16)
        return mp.besseli(n, x) * mp.sqrt(x) / mp.exp(x)

    about = "By order: I = e^x / sqrt(x) P(1 / x - 1/16)."
    yield table("i_far", about, bessel_row(i_far, -1 / 16, 1 / 16))


def main() -> None:
    parts = {"constants": constants, "polynomials": polynomials, "tables": tables}
    if len(sys.argv) != 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    print("// Written by `cargo xtask math`, from xtask/math/generate.py. Do not edit.")
    print("#pragma once\n#include <__wl/math/primitives.h>\n\nnamespace __wl {\nnamespace math {\n")
    print("\n".join(parts[sys.argv[1]]()).rstrip())
    print("\n}  // namespace math\n}  // namespace __wl")


if __name__ == "__main__":
    main()
