"""Exact arithmetic, and its results written in TeX."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from typing import Any

from ._content import Table


def dot(u: Iterable[Any], v: Iterable[Any]) -> Any:
    return sum(a * b for a, b in zip(u, v, strict=True))


def minus(u: Iterable[Any], v: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(a - b for a, b in zip(u, v, strict=True))


def expansion(alpha: Sequence[Any], y: Sequence[int], X: Sequence[Any]) -> tuple[Any, ...]:
    """w = Σ αᵢyᵢxᵢ."""
    weights = [a * label for a, label in zip(alpha, y, strict=True)]
    return tuple(dot(weights, coordinate) for coordinate in zip(*X, strict=True))


def simple(values: Iterable[Any], largest: int) -> bool:
    """Whether no denominator exceeds `largest`."""
    return all(Fraction(value).denominator <= largest for value in values)


def tex(value: Any) -> str:
    """An integer, a fraction, a decimal or a vector of them."""
    if isinstance(value, tuple | list):
        return rf"\left({', '.join(map(tex, value))}\right)"
    if isinstance(value, Fraction) and value.denominator > 1:
        return rf"{'-' * (value < 0)}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    if isinstance(value, int) and abs(value) >= 10_000:
        return f"{value:,}".replace(",", r"\,")
    return str(value)


def factor(value: Any) -> str:
    """A number, in brackets if it is negative."""
    return tex([value]) if value < 0 else tex(value)


def combination(coefficients: Iterable[Any], symbols: Iterable[str]) -> str:
    """A sum such as 2x − z + 3, without zero terms or factors of 1."""
    text = ""
    for c, symbol in zip(coefficients, symbols, strict=True):
        if c:
            sign = (" - " if c < 0 else " + ") if text else "-" * (c < 0)
            text += sign + ("" if abs(c) == 1 and symbol else tex(abs(c))) + symbol
    return text or "0"


def added(values: Iterable[Any]) -> str:
    """A sum written out, then its value."""
    terms = [value for value in values if value]
    working = combination(terms, [""] * len(terms))
    return working if len(terms) < 2 else f"{working} = {tex(sum(terms))}"


def root(square: Any) -> str:
    """The square root of a fraction, as a fraction or a simplified surd."""
    n, d = Fraction(square).as_integer_ratio()
    whole = max((k for k in range(1, isqrt(n * d) + 1) if n * d % k**2 == 0), default=0)
    if whole**2 == n * d:
        return tex(Fraction(whole, d))
    outside = Fraction(whole, d)
    top = combination([outside.numerator], [rf"\sqrt{{{n * d // whole**2}}}"])
    return top if outside.denominator == 1 else rf"\frac{{{top}}}{{{outside.denominator}}}"


def decimal(value: Any) -> Decimal:
    n, d = Fraction(value).as_integer_ratio()
    return Decimal(n) / d


def matrix(rows: Iterable[Iterable[Any]]) -> str:
    body = r" \\ ".join(" & ".join(map(tex, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def signs(y: Iterable[int]) -> list[str]:
    return [f"{label:+d}" for label in y]


def table(rows: dict[str, Iterable[Any]]) -> Table:
    """A table of maths, with one named row for each item."""
    return Table([[f"${name}$", *(f"${tex(v)}$" for v in row)] for name, row in rows.items()])


def by_point(rows: dict[str, Sequence[Any]]) -> Table:
    """Such a table, with a column for each i = 1…m."""
    m = len(next(iter(rows.values())))
    return table({"i": range(1, m + 1), **rows})
