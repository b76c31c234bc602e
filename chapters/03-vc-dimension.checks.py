"""Checkers for chapter 3, the VC dimension."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations, product
from typing import Any

import numpy as np

from svmcourse.exercises import (
    Exercise,
    FunctionExercise,
    JudgedExercise,
    ValueExercise,
    is_unfinished,
)
from svmcourse.theory import achievable_labellings, is_achievable


def _null_vector(A: Any) -> Any:
    return np.linalg.svd(A)[2][-1]


def _radon(X: Any) -> Any:
    return np.where(_null_vector(np.vstack([X.T, np.ones(len(X))])) > 0, 1, -1)


def _judge_radon(radon: Any) -> str | None:
    if not callable(radon):
        return "Pass the function itself, without calling it: its name and no brackets."
    rng = np.random.default_rng(0)
    for d in (1, 2, 2, 2, 3, 3, 5, 8):
        X = rng.normal(size=(d + 2, d)) + 2
        if is_unfinished(labels := radon(X.copy())):
            raise NotImplementedError
        if labels is None:
            return "Your function returns None: is its return statement missing?"
        y = np.asarray(labels)
        if y.shape != (d + 2,):
            return f"Return one label a point: {d + 2} points gave the shape {y.shape}."
        if not np.isin(y, (-1, 1)).all():
            return "Return the labels −1 and +1, which are the signs of the coefficients."
        if not is_achievable(X, y, "half-spaces"):
            continue
        if not is_achievable(X, y, "half-spaces-origin") and len(set(y)) == 2:
            return (
                f"With d = {d}, your labelling defeats hyperplanes through the origin, but not "
                "one with an offset. The coefficients must solve Σaᵢ = 0 as well as Σaᵢxᵢ = 0."
            )
        return f"With d = {d}, a hyperplane separates your labelling. Solve Σaᵢxᵢ = 0, Σaᵢ = 0."
    return None


def _tables() -> list[tuple[Any, ...]]:
    thresholds = achievable_labellings([1, 2, 3, 4], "thresholds")
    last_two = np.array([(1, *signs) for signs in product((-1, 1), repeat=2)])
    lines = achievable_labellings([[0, 0], [1, 0], [2, 0], [0, 1], [3, 2]], "half-spaces")
    cube = np.array(list(product((-1, 1), repeat=3)))
    return [
        (thresholds,),
        (last_two,),
        (last_two[:, ::-1],),
        (np.array([[1, -1]]),),
        (cube,),
        (lines,),
    ]


def _shattered(table: Any, columns: Any) -> bool:
    return bool(len({tuple(row) for row in table[:, list(columns)]}) == 2 ** len(columns))


def _dimension(table: Any, quantifier: Callable[[Any], bool] = any) -> int:
    m = table.shape[1]
    return max(
        size
        for size in range(m + 1)
        if quantifier(_shattered(table, columns) for columns in combinations(range(m), size))
    )


def _dimension_of_first_columns(table: Any) -> int:
    return max(size for size in range(table.shape[1] + 1) if _shattered(table, range(size)))


EXERCISES: dict[str, Exercise] = {
    "03-counts": ValueExercise(
        {"intervals": 16, "lines": 22, "sauer": 26},
        mistakes=[
            ({"intervals": 15, "lines": 22, "sauer": 26}, "An interval may also hold no point."),
            (
                {"intervals": 11, "lines": 22, "sauer": 26},
                "An interval may hold a single point: there are five more labellings.",
            ),
            (
                {"intervals": 16, "lines": 10, "sauer": 26},
                "That counts lines through the origin. With an offset, the sum runs up to d.",
            ),
            (
                {"intervals": 16, "lines": 22, "sauer": 16},
                "Sauer's sum runs up to v, which is d + 1 = 3 for lines.",
            ),
        ],
        hint=(
            "An interval picks a run of consecutive points. Cover's sum has m − 1 on top, and "
            "Sauer's has m."
        ),
    ),
    "03-dimensions": ValueExercise(
        (6, 10),
        mistakes=[
            ((7, 10), "Seven points labelled +, −, +, −, +, −, + need four intervals."),
            ((5, 10), "Six points never have more than three runs of positives."),
            ((6, 6), "d + 1 is for half-spaces. A box has two faces in each dimension."),
            ((6, 32), "Count the faces of the box, not its corners."),
        ],
        hint="Which labelling needs the most intervals? How many points can hold a box in place?",
    ),
    "03-radon": JudgedExercise(
        _radon,
        judge=_judge_radon,
        mistakes=[
            (lambda X: np.where(_null_vector(X.T) > 0, 1, -1), "Σaᵢ = 0"),
            (lambda X: _null_vector(np.vstack([X.T, np.ones(len(X))])), "signs of"),
            (lambda X: np.sign(_null_vector(X)), "one label a point"),
        ],
        hint="X has d + 2 rows and d columns. Return an array of d + 2 labels.",
        off_limits=["svmcourse.theory", "svmcourse.models", "sklearn.svm"],
    ),
    "03-table": FunctionExercise(
        _dimension,
        cases=_tables,
        mistakes=[
            (
                lambda table: _dimension(table, all),
                "You ask that every set of that size be shattered. One is enough.",
            ),
            (_dimension_of_first_columns, "The shattered set need not be the first columns."),
            (
                lambda table: int(np.log2(len(table))),
                "log₂ of the number of classifiers is only an upper bound.",
            ),
            (
                lambda table: _dimension(table) + 1,
                "That is the first size at which no set is shattered; v is one less.",
            ),
        ],
        hint="Find the largest s for which some s columns show 2ˢ distinct rows.",
    ),
    "03-sample-size": ValueExercise(
        7197,
        mistakes=[
            (5148, "That is for v = 2. Lines in the plane have v = d + 1 = 3."),
            (29646, "That comes from the first form of the bound. Use the second."),
            (7196, "There the bound is still just above 0.1: round up."),
        ],
        hint="Evaluate the second form on np.arange(3, 100_000), and find where it reaches 0.1.",
    ),
    "03-lower-bound": ValueExercise(
        0.5 * 0.99**50,
        mistakes=[
            (
                0.99**50,
                "That is the chance of an unseen point. A guess there is right half the time.",
            ),
            (0.25, "That assumes 50 distinct points. An i.i.d. sample repeats some."),
        ],
        hint="What is the probability that the test point is none of the m examples?",
    ),
}
