"""Checkers for chapter 1, risk."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from svmcourse.exercises import Exercise, FunctionExercise, ValueExercise


def _loaves() -> list[tuple[Any, ...]]:
    X = np.array([[0.3, 0.7], [0.5, 0.4], [0.9, 0.1], [0.6, 0.5], [0.1, 0.9]])
    return [(X, np.array([1, 1, -1, 1, -1])), (X - 1, np.array([-1, -1, 1, -1, -1]))]


def _sides(points: Any) -> tuple[Any, ...]:
    (left, bottom), (right, top) = points.min(axis=0), points.max(axis=0)
    return left, right, bottom, top


def _queries() -> list[tuple[Any, ...]]:
    rng = np.random.default_rng(0)
    X, y, X_new = rng.normal(size=(25, 2)), rng.choice([-1, 1], 25), rng.normal(size=(40, 2))
    line = np.array([[0.0, 0], [1, 0], [3, 0]]), np.array([1, -1, -1]), np.array([[0.2, 0], [4, 0]])
    return [(*line, 1), (*line, 3), (X, y, X_new, 1), (X, y, X_new, 5)]


def _tally(distances: Any, y: Any, k: int) -> Any:
    return y[distances.argsort(axis=1)[:, :k]].sum(axis=1)


def _costs(bayes_risk: float = 0.21, threshold: float = 0.25, cost: float = 0.35) -> Any:
    return {"bayes_risk": bayes_risk, "threshold": threshold, "cost": cost}


def _noisy(bayes: float = 0.1, memoriser: float = 0.34, neighbour: float = 0.18) -> Any:
    return {"bayes": bayes, "memoriser": memoriser, "neighbour": neighbour}


EXERCISES: dict[str, Exercise] = {
    "01-area": ValueExercise(
        0.18,
        mistakes=[
            (
                0.14,
                "That counts the good loaves that are rejected. Some bad ones are accepted too.",
            ),
            (
                0.04,
                "That counts the bad loaves that are accepted. Some good ones are rejected too.",
            ),
            (0.10, "That is the difference of the areas, but neither rectangle holds the other."),
            (0.34, "That is the area of the union. On the overlap the rectangle is right."),
        ],
        hint="Draw both rectangles, and find the area that lies in exactly one of them.",
        remark="Both kinds of mistake count.",
        labels=["The true risk"],
        hints=[
            "The inputs are uniform on the unit square, so the risk of Definition 1.1 is an area: "
            "that of the inputs on which the rectangle and the target disagree.",
            "They disagree in two ways: inside the target but outside the rectangle, and the "
            "other way round. Find the area that the two share, and take it from each.",
            "The two rectangles share [0.4, 0.8] × [0.3, 0.7].",
        ],
    ),
    "01-costs": ValueExercise(
        _costs(),
        mistakes=[
            (_costs(bayes_risk=0.7 / 3), "Weight each input by its probability."),
            (_costs(threshold=0.75), "Costly false negatives should lower the threshold."),
            (_costs(threshold=1 / 3), "Compare 3η with 1 − η, not with 1."),
            (_costs(cost=0.53), "That is the cost of the old classifier. One input changes sides."),
            (_costs(cost=0.27), "That counts the new rule's mistakes. A false negative costs 3."),
        ],
        hint="At each input, compare the expected losses of predicting +1 and −1.",
        labels=[
            "The Bayes risk",
            "The value of η above which to predict +1",
            "The least expected cost",
        ],
        hints=[
            "Theorem 1.2 gives the Bayes risk as a mean over the inputs. Its argument, which "
            "treats each input by itself, also works with costs.",
            "At one input, write the expected cost of each prediction in terms of η. The "
            "threshold is where the two are equal. Then average the smaller cost over the three "
            "inputs.",
            "Predicting +1 is wrong with probability 1 − η, and predicting −1 with probability η. "
            "Multiply each by what that error costs.",
        ],
        points=2,
    ),
    "01-tightest": FunctionExercise(
        lambda X, y: _sides(X[y == 1]),
        cases=_loaves,
        mistakes=[
            (lambda X, y: _sides(X), "That encloses every example. Keep only those with y == 1."),
            (lambda X, y: _sides(X[y == -1]), "That encloses the negative examples."),
            (
                lambda X, y: _sides(X[y]),
                "X[y] reads the labels as row numbers. Select rows with the mask y == 1.",
            ),
            (
                lambda X, y: (*X[y == 1].min(axis=0), *X[y == 1].max(axis=0)),
                "The numbers are right, but the order is left, right, bottom, top.",
            ),
        ],
        hint="X[y == 1] holds the positives. Take the least and the greatest of each column.",
        off_limits=["svmcourse.theory"],
        hints=[
            "The negative examples play no part. Which positive examples touch the sides?",
            "Select the positive rows with a boolean mask. Each side is the least or the greatest "
            "value in one of their columns.",
            "Start with positives = X[y == 1]. The first column gives left and right, and the "
            "second bottom and top.",
        ],
    ),
    "01-neighbours": FunctionExercise(
        lambda X, y, Z, k: np.sign(_tally(cdist(Z, X), y, k)),
        cases=_queries,
        mistakes=[
            (
                lambda X, y, Z, k: _tally(cdist(Z, X), y, k),
                "That is the sum of the labels. Return its sign.",
            ),
            (
                lambda X, y, Z, k: _tally(cdist(Z, X), y, k) / k,
                "That is the mean of the labels. Return its sign.",
            ),
            (
                lambda X, y, Z, k: np.sign(_tally(-cdist(Z, X), y, k)),
                "The farthest points are voting. argsort puts the nearest first.",
            ),
            (
                lambda X, y, Z, k: _tally(cdist(Z, X), y, 1),
                "Only the nearest point votes: k is not used.",
            ),
            (
                lambda X, y, Z, k: np.sign(_tally(cdist(Z, X, "cityblock"), y, k)),
                "You add absolute differences. Euclidean distance adds their squares.",
            ),
        ],
        hint="argsort each row of cdist(X_new, X), then let the labels of the first k vote.",
        off_limits=["sklearn.neighbors"],
        hints=[
            "There are three stages: distances from each new point to each example, the k "
            "nearest, and a vote.",
            "Sort each row of distances with argsort, keep k indices, and look up their labels. "
            "For labels ±1, what does the sum of the votes tell you?",
            "Start with distances = cdist(X_new, X), which has a row for each new point.",
        ],
        points=2,
    ),
    "01-noise": ValueExercise(
        _noisy(),
        mistakes=[
            (_noisy(memoriser=0.3), "The memoriser errs when y = +1, and flips change how often."),
            (_noisy(memoriser=0.27), "Flips also make positives outside the target."),
            (_noisy(neighbour=0.1), "The neighbour's own label may have been flipped as well."),
            (_noisy(neighbour=0.2), "If both labels are flipped, they agree again."),
            (_noisy(neighbour=0.19), "If both labels are flipped, the prediction is right."),
            (_noisy(neighbour=0.09), "Either of the two labels may be the flipped one."),
        ],
        hint=(
            "η is 0.9 on the target, whose area is 0.3, and 0.1 elsewhere. For each rule, ask how "
            "often it predicts +1 in each region."
        ),
        labels=[
            "The Bayes risk",
            "The true risk of the memoriser",
            "The risk that one nearest neighbour approaches",
        ],
        hints=[
            "Write down η inside the target and outside it. Theorem 1.2 and Proposition 1.5 then "
            "give the first two.",
            "The memoriser predicts −1 at almost every input. For the neighbour there are two "
            "labels that may be flipped, its own and that of x: list the four cases, and mark "
            "those in which the prediction is wrong.",
            "Split P(y = +1) into the inputs inside the target, whose area is 0.3, and those "
            "outside it.",
        ],
        points=2,
    ),
    "01-four-sides": ValueExercise(
        (399, 1999),
        mistakes=[
            ((400, 2000), "The denominator is m + 1, so one example fewer will do."),
            ((399, 999), "A box in ten dimensions has two faces for each coordinate."),
            ((399, 102399), "Count the faces of the box, not its corners."),
        ],
        hint="At most one example for each face of the box is misclassified when left out.",
        labels=["The least m in the plane", "The least m in ten dimensions"],
        hints=[
            "By symmetry, each of the m + 1 examples is as likely as the last to be misclassified "
            "by the rectangle of the others. For the last, that probability is the mean risk.",
            "So (m + 1) times the mean risk is the expected number of examples that are "
            "misclassified when left out. Can a negative example be one of them? Which positive "
            "ones can?",
            "Such an example lies further than every other positive in some direction along an "
            "axis. Count those directions in d dimensions, then solve the inequality for m, and "
            "not for m + 1.",
        ],
        points=3,
    ),
}
