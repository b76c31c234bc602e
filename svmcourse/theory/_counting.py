"""How many labellings a class can achieve at most, in exact integers."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, permutations
from math import comb
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import count, plain

Family = Literal["thresholds", "intervals", "rectangles", "half-spaces", "half-spaces-origin"]

_MOST_POINTS_SEARCHED = 9


def family_dimension(family: str, d: int | None) -> int:
    """Check the name of a family, and return the dimension of the points that it labels."""
    if family not in get_args(Family):
        names = ", ".join(map(repr, get_args(Family)))
        raise ValueError(f"family must be one of {names}; got {family!r}.")
    on_a_line = family in ("thresholds", "intervals")
    if d is None:
        return 1 if on_a_line else 2
    if on_a_line and d != 1:
        raise ValueError(f"{family.capitalize()} label points on a line, not in {d} dimensions.")
    return count("d", d)


def _each(function: Callable[..., Any], *arguments: ArrayLike) -> Any:
    """Broadcast over Python integers, which do not overflow."""
    return np.frompyfunc(function, len(arguments), 1)(*arguments)


def _binomial_sum(n: int, top: int) -> int:
    total = term = 1
    for i in range(min(top, n)):
        term = term * (n - i) // (i + 1)
        total += term
    return total


def sauer_bound(m: ArrayLike, vc_dim: ArrayLike) -> Any:
    """Σᵢ₌₀..ᵥ (m choose i), Sauer's bound on the labellings of m points by a class.

    It equals 2ᵐ up to m = v, and is at most (em/v)ᵛ from there on.

    Parameters
    ----------
    m, vc_dim : int or array
        The number of points m and the VC dimension v. Arrays give arrays of Python integers.

    Examples
    --------
    >>> sauer_bound(10, 3)
    176
    """
    return _each(lambda n, v: _binomial_sum(count("m", n, 0), count("vc_dim", v, 0)), m, vc_dim)


def cover_count(m: ArrayLike, d: ArrayLike, *, through_origin: bool = False) -> Any:
    """2 Σᵢ₌₀..d (m − 1 choose i), the separable labellings of m points in general position.

    General position means that any d + 1 of the points, or fewer, are affinely independent.
    Other sets have fewer separable labellings: `achievable_labellings` lists them.

    Parameters
    ----------
    m, d : int or array
        The number of points m and their dimension d. Arrays give arrays of Python integers.
    through_origin : bool
        Allow only b = 0. The sum then stops at d − 1, and general position means that any d of
        the points, or fewer, are linearly independent.

    Examples
    --------
    >>> cover_count(4, 2), cover_count(4, 2, through_origin=True)
    (14, 8)
    """
    lost = 1 if through_origin else 0
    return _each(lambda n, k: 2 * _binomial_sum(count("m", n) - 1, count("d", k) - lost), m, d)


def cover_probability(m: ArrayLike, d: ArrayLike, *, through_origin: bool = False) -> Any:
    """`cover_count` / 2ᵐ, the chance that random labels on m such points are separable.

    It is exactly ½ at m = 2(d + 1), or at m = 2d through the origin.

    Parameters
    ----------
    m, d, through_origin
        As in `cover_count`.

    Examples
    --------
    >>> cover_probability([3, 6, 9], 2).tolist()
    [1.0, 0.5, 0.14453125]
    """
    separable = cover_count(m, d, through_origin=through_origin)
    return plain(np.asarray(_each(lambda c, n: c / 2 ** int(n), separable, m), dtype=float))


def vc_dimension(family: Family, d: int | None = None) -> int:
    """The size v of the largest set that a family shatters.

    This is the VC dimension of Definition 3.1, from the known formulas, such as Proposition 3.2
    for rectangles in the plane and Theorem 3.3 for half-spaces. Use it to supply v to `vc_bound`,
    `vc_sample_size` or `sauer_bound`. To try particular points, use `shatters`.

    Parameters
    ----------
    family : str
        ``"thresholds"`` (v = 1), ``"intervals"`` (2), ``"rectangles"`` (2d), ``"half-spaces"``
        (d + 1) or ``"half-spaces-origin"`` (d). See `is_achievable`.
    d : int, optional
        The dimension: 1 for the first two families, and by default 2 for the others.

    Examples
    --------
    >>> vc_dimension("rectangles"), vc_dimension("half-spaces", d=10)
    (4, 11)
    """
    d = family_dimension(family, d)
    return {"intervals": 2, "rectangles": 2 * d, "half-spaces": d + 1}.get(family, d)


@cache
def _rectangle_growth(m: int) -> int:
    """Search every arrangement of m points in the plane.

    Parting equal coordinates loses no labelling, so an arrangement is a permutation of heights.
    A labelling is fixed by its extreme positive points: at most four, none of them strictly
    inside the bounding box of the rest. So count those sets.
    """
    heights = np.array(list(permutations(range(m))), dtype=np.int8).T.copy()
    total = np.full(heights.shape[1], 1 + m + comb(m, 2), dtype=np.int16)
    for a, b, c in combinations(heights, 3):
        total += (a < b) != (b < c)
    for a, b, c, e in combinations(heights, 4):
        total += (np.minimum(b, c) < np.minimum(a, e)) & (np.maximum(b, c) > np.maximum(a, e))
    return int(total.max())


def growth_function(m: ArrayLike, family: Family, d: int | None = None) -> Any:
    """Π(m), the most labellings that a family achieves on any m points, exactly.

    It is m + 1 for thresholds, m(m + 1)/2 + 1 for intervals and Cover's count for half-spaces.
    For rectangles in the plane it comes from a search of every arrangement of up to 9 points.

    Parameters
    ----------
    m : int or array
        The number of points m ≥ 1. An array gives an array of Python integers.
    family, d
        As in `vc_dimension`.

    Examples
    --------
    >>> growth_function([3, 4, 5], "half-spaces").tolist()
    [8, 14, 22]
    >>> growth_function([3, 4, 5], "rectangles").tolist()
    [8, 16, 28]
    """
    d = family_dimension(family, d)
    v = vc_dimension(family, d)

    def rectangles(n: int) -> int:
        if count("m", n) <= v:
            return 2 ** int(n)
        if d > 2 or n > _MOST_POINTS_SEARCHED:
            raise ValueError(
                "The growth function of rectangles is found by a search, limited to "
                f"{_MOST_POINTS_SEARCHED} points in the plane; got {n} in {d} dimensions. "
                f"Use sauer_bound(m, {v}) as an upper bound."
            )
        return _rectangle_growth(int(n))

    if family.startswith("half-spaces"):
        return cover_count(m, d, through_origin=family == "half-spaces-origin")
    if d == 1:  # Thresholds and intervals meet Sauer's bound.
        return _each(lambda n: _binomial_sum(count("m", n), v), m)
    return _each(rectangles, m)
