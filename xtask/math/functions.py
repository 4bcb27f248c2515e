"""CUDA's math functions in arbitrary precision.

As a program, reads lines of `NAME ARGUMENT...` and prints each result as the sum of two doubles,
`HIGH LOW`. The arguments must be finite and inside the function's domain.
"""

import sys
from collections.abc import Callable

import mpmath as mp
from mpmath import mpf


def erfcx(x: mpf) -> mpf:
    if x > 1e10:
        return (1 - 1 / (2 * x * x)) / (x * mp.sqrt(mp.pi))
    with mp.extraprec(80):
        return mp.exp(x * x) * mp.erfc(x)


def erfcinv(y: mpf) -> mpf:
    if y >= 1:
        return -erfcinv(2 - y) if y > 1 else mpf(0)
    # Newton's method on log(erfc), which is concave and so converges from above.
    z = mp.sqrt(-mp.log(y))
    while True:
        step = mp.log(mp.erfc(z) / y) * erfcx(z) * mp.sqrt(mp.pi) / 2
        z += step
        if step * step < mp.eps * z * z:
            return z


def erfinv(x: mpf) -> mpf:
    if abs(x) < 1e-9:
        return mp.sqrt(mp.pi) / 2 * x * (1 + mp.pi / 12 * x * x)
    with mp.extraprec(40):
        return erfcinv(1 - x)


def norm(*coordinates: mpf) -> mpf:
    return mp.sqrt(sum(value * value for value in coordinates))


def cbrt(x: mpf) -> mpf:
    return mp.sign(x) * mp.cbrt(abs(x))


def remainder(x: mpf, y: mpf, to_integer: Callable[[mpf], mpf]) -> mpf:
    with mp.workprec(4400):
        return x - y * to_integer(x / y)


OWN: dict[str, Callable[..., mpf]] = {
    "exp2": lambda x: mpf(2) ** x,
    "exp10": lambda x: mpf(10) ** x,
    "log2": lambda x: mp.log(x, 2),
    "pow": mp.power,
    "cbrt": cbrt,
    "rcbrt": lambda x: 1 / cbrt(x),
    **dict.fromkeys(["hypot", "norm3d", "norm4d"], norm),
    **dict.fromkeys(["rhypot", "rnorm3d", "rnorm4d"], lambda *v: 1 / norm(*v)),
    "erfcx": erfcx,
    "erfinv": erfinv,
    "erfcinv": erfcinv,
    "normcdf": mp.ncdf,
    "normcdfinv": lambda p: -mp.sqrt(2) * erfcinv(2 * p),
    "lgamma": lambda x: mp.loggamma(x).real,
    "tgamma": mp.gamma,
    "j0": lambda x: mp.besselj(0, x),
    "j1": lambda x: mp.besselj(1, x),
    "jn": lambda n, x: mp.besselj(int(n), x),
    "y0": lambda x: mp.bessely(0, x),
    "y1": lambda x: mp.bessely(1, x),
    "yn": lambda n, x: mp.bessely(int(n), x),
    "cyl_bessel_i0": lambda x: mp.besseli(0, x),
    "cyl_bessel_i1": lambda x: mp.besseli(1, x),
    "fmod": lambda x, y: remainder(x, y, lambda q: mp.sign(q) * mp.floor(abs(q))),
    "remainder": lambda x, y: remainder(x, y, mp.nint),
    "ldexp": lambda x, n: mp.ldexp(x, int(n)),
}


def nearest_double(value: mpf) -> float:
    """Unlike float(), this rounds once also where the result is subnormal."""
    if abs(value) < sys.float_info.min:
        return float(mp.nint(mp.ldexp(value, 1074))) * 5e-324
    return float(value)


def main() -> None:
    mp.mp.prec = 100
    for line in sys.stdin:
        name, *arguments = line.split()
        function = OWN.get(name) or getattr(mp, name)
        value = function(*(mpf(float(argument)) for argument in arguments))
        high = nearest_double(value)
        print(high, nearest_double(value - high) if mp.isfinite(high) else 0.0)


if __name__ == "__main__":
    main()
