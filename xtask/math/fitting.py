"""Fits polynomials whose coefficients are floats or doubles.

A fit is by weighted least squares on Chebyshev nodes, which comes within a small factor of the
minimax error. The coefficients are rounded one at a time, lowest first, and those still free make
up for each rounding.
"""

from collections.abc import Callable
from dataclasses import dataclass

import mpmath as mp
from mpmath import mpf

Function = Callable[[mpf], mpf]
NODES = 80
MOST_TERMS = 32


@dataclass(frozen=True)
class Format:
    name: str
    precision: int
    suffix: str

    def round(self, value: mpf, mode: str = "n") -> mpf:
        return mp.fadd(value, 0, prec=self.precision, rounding=mode)

    def literal(self, value: mpf) -> str:
        digits, exponent = float(self.round(value)).hex().split("p")
        return f"{digits.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"


FLOAT = Format("float", 24, "f")
DOUBLE = Format("double", 53, "")


class Problem:
    """Approximates `function` on an interval, where an error at x counts `weight(x)` times.

    Without a weight, the error is relative.
    """

    def __init__(self, function: Function, low: float, high: float, weight: Function | None = None):
        middle, radius = (mpf(low) + high) / 2, (mpf(high) - low) / 2
        self.nodes = [middle + radius * mp.cospi((i + mpf(0.5)) / NODES) for i in range(NODES)]
        self.values = [function(x) for x in self.nodes]
        self.weights = [weight(x) if weight else 1 / y for x, y in zip(self.nodes, self.values)]

    def solve(self, terms: int, format: Format) -> list[mpf]:
        """The coefficients, highest first."""
        columns = [[w * x**k for x, w in zip(self.nodes, self.weights)] for k in range(terms)][::-1]
        target = [w * y for y, w in zip(self.values, self.weights)]
        rows = [[mp.fdot(a, b) for b in [*columns, target]] for a in columns]
        for pivot, row in enumerate(rows):
            for below in range(pivot + 1, terms):
                factor = rows[below][pivot] / row[pivot]
                rows[below] = [a - factor * b for a, b in zip(rows[below], row)]
        solution: list[mpf] = []
        for pivot, row in reversed(list(enumerate(rows))):
            known = mp.fdot(row[pivot + 1 : -1], solution)
            solution.insert(0, format.round((row[-1] - known) / row[pivot]))
        return solution

    def error(self, coefficients: list[mpf]) -> mpf:
        points = zip(self.nodes, self.values, self.weights)
        return max(abs(w * (mp.polyval(coefficients, x) - y)) for x, y, w in points)

    def shortest(self, format: Format, allowed: float) -> list[mpf]:
        """The shortest fit that errs by at most `allowed` times half the format's epsilon."""
        for terms in range(2, MOST_TERMS + 1):
            coefficients = self.solve(terms, format)
            if self.error(coefficients) <= mp.ldexp(allowed, -format.precision):
                return coefficients
        raise ValueError(f"no fit in {format.name} with {MOST_TERMS} terms")
