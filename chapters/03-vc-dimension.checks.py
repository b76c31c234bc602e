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
        labels=["Labellings by intervals", "Labellings by lines", "The sum in Sauer's lemma"],
        hints=[
            "Count the intervals directly. For lines, Theorem 3.7 is exact, and Lemma 3.5 is an "
            "upper bound.",
            "An interval picks no point, one point, or a run with two different ends. Sauer's sum "
            "needs the VC dimension of lines, from Theorem 3.3.",
            "In Cover's count, m = 5 and d = 2. In Sauer's sum, i runs from 0 to v, which is not "
            "d.",
        ],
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
        labels=[
            "The VC dimension of unions of at most 3 intervals",
            "The VC dimension of boxes in 5 dimensions",
        ],
        hints=[
            "By Definition 3.1 you need one set of v points that is shattered, and a reason why "
            "no set of v + 1 points is.",
            "On the line, a labelling needs one interval for each run of positives. For boxes, "
            "follow the proof of Proposition 3.2.",
            "Which labelling of points on a line has the most runs? For boxes, try the unit "
            "vectors and their negatives.",
        ],
        points=2,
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
        hints=[
            "Follow the proof of Theorem 3.3, which finds an affine dependence among the points.",
            "Find a ≠ 0 with Σaᵢxᵢ = 0 and Σaᵢ = 0. Its signs split the points into two sets "
            "whose convex hulls meet.",
            "Build A, with d + 1 rows and d + 2 columns, by putting a row of ones under X.T.",
        ],
        points=2,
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
        hints=[
            "By Definition 3.1, you want the largest set of columns that is shattered.",
            "A set of columns is shattered if the rows, cut down to those columns, show every "
            "pattern of signs. Try all the sets, of each size.",
            "itertools.combinations(range(m), size) lists the sets, and {tuple(row) for row in "
            "table[:, list(columns)]} holds the patterns on one.",
        ],
        points=2,
    ),
    "03-sample-size": ValueExercise(
        7197,
        mistakes=[
            (5148, "That is for v = 2. Lines in the plane have v = d + 1 = 3."),
            (29646, "That comes from the first form of the bound. Use the second."),
            (7196, "There the bound is still just above 0.1: round up."),
        ],
        hint="Evaluate the second form on np.arange(3, 100_000), and find where it reaches 0.1.",
        labels=["The least m for the second form of Theorem 3.6"],
        hints=[
            "Theorem 3.3 gives v for lines. The bound has m inside a logarithm and outside it, so "
            "do not look for a closed form.",
            "The bound decreases as m grows. Evaluate it on a range of whole numbers, and take "
            "the first at which it is at most 0.1.",
            "The second form is ε = √(2v ln(em/v)/m) + √(ln(1/δ)/(2m)). Try m = np.arange(3, "
            "100_000).",
        ],
        points=2,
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
        labels=["The lower bound for v = 100 and m = 50"],
        hints=[
            "Choose the target at random, by labelling the v points with fair coins. Why is it in "
            "the class?",
            "If the test point is not in the sample, its label is independent of all that the "
            "learner has seen. Average over the targets, and note that some target does no better "
            "than the average.",
            "One example misses the test point with probability 1 − 1/v, and the m examples are "
            "independent.",
        ],
        points=3,
    ),
}
