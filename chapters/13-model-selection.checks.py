"""Checkers for chapter 13, model selection."""

from __future__ import annotations

from math import comb
from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, ValueExercise

_NO_TIE = 1 - comb(10, 5) / 2**10


def _splits() -> list[tuple[Any, ...]]:
    """In the second, one feature is constant in training only."""
    return [
        (np.array([[0.0, 10], [2, 50], [7, 30]]), np.array([[1.0, 70], [9, 20]])),
        (np.array([[1.0, 4], [3, 4]]), np.array([[0.0, 4], [6, 7]])),
    ]


def _scale(part: Any, by: Any, spread: Any = np.std) -> Any:
    size = spread(by, axis=0)
    return (part - by.mean(axis=0)) / np.where(size > 0, size, 1)


def _grams() -> list[tuple[Any, ...]]:
    x, y = np.array([0.0, 1, 3, 4, 6]), np.array([-1, -1, 1, 1, 1])
    return [(np.outer(x, x), y), (np.exp(-(np.subtract.outer(x, x) ** 2) / 4), y[[0, 2, 1, 1, 3]])]


def _centre(K: Any) -> Any:
    return K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()


def _cosine(A: Any, B: Any) -> Any:
    return (A * B).sum() / (np.linalg.norm(A) * np.linalg.norm(B))


def _units(linear: float, gaussian: float, gamma: float) -> dict[str, float]:
    return {"linear C": linear, "gaussian C": gaussian, "gamma": gamma}


def _majority(seven: float, five: float, below: float) -> dict[str, float]:
    return {"seven": seven, "five": five, "below": below}


EXERCISES: dict[str, Exercise] = {
    "13-fits": ValueExercise(
        (271, 2981),
        mistakes=[
            ((270, 2970), "Each search ends by refitting its best cell."),
            ((270, 2700), "Count the refits, and the search on the whole sample."),
            ((271, 2710), "The outer rounds only measure. The final model needs a search."),
            ((271, 281), "Each outer round must repeat the whole search, not just the refit."),
        ],
        hint="One search is cells × folds, plus one. How many searches are there?",
        labels=[
            "SVMs trained by the search and its refit",
            "SVMs trained in all, with the ten outer folds",
        ],
        hints=[
            "Count one search first: every pair of values is trained once for each fold.",
            "Nested cross-validation repeats the whole search, with its refit, in each outer "
            "round. Does any of those rounds give the classifier that you deliver?",
            "The grid has 6 × 9 pairs. The search on the whole sample is still needed.",
        ],
    ),
    "13-units": ValueExercise(
        _units(0.05, 5.0, 0.02),
        mistakes=[
            (_units(0.5, 5, 0.2), "Inner products and squared distances grow by 100, not 10."),
            (
                _units(5, 5, 0.02),
                "The linear kernel has grown a hundredfold, so its C must change.",
            ),
            (_units(0.05, 5, 2), "Squared distances have grown a hundredfold, so γ must change."),
            (_units(500, 5, 0.02), "The linear kernel has grown, so its C must shrink."),
            (_units(0.05, 0.05, 0.02), "The new γ restores the Gram matrix, so C need not move."),
            (_units(0.05, 5, 200), "It is σ that grows with the inputs, and γ = 1/(2σ²)."),
        ],
        hint="Ask what happens to each Gram matrix.",
        labels=[
            "New C of the linear SVM",
            "New C of the Gaussian SVM",
            "New γ of the Gaussian SVM",
        ],
        hints=[
            "The dual sees the inputs only through the Gram matrix. What happens to that of each "
            "kernel?",
            "For the proof, substitute β = cα in the dual problem. For the numbers, undo "
            "the change of the Gram matrix with γ where you can, and otherwise with C.",
            "Multiplying the inputs by 10 multiplies both ⟨x, z⟩ and ‖x − z‖² by 10².",
        ],
        points=2,
    ),
    "13-standardise": FunctionExercise(
        lambda train, test: (_scale(train, train), _scale(test, train)),
        cases=_splits,
        mistakes=[
            (
                lambda train, test: (_scale(train, train), _scale(test, test)),
                "You scaled the test part by its own statistics. Use those of the training part.",
            ),
            (
                lambda *parts: tuple(_scale(part, np.vstack(parts)) for part in parts),
                "Your statistics include the test rows, which is data leakage.",
            ),
            (
                lambda train, test: (_scale(train, train, np.var), _scale(test, train, np.var)),
                "Divide by the standard deviation, not the variance.",
            ),
        ],
        hint="Take statistics down the columns of train, and replace a deviation of 0 by 1.",
        off_limits=["sklearn.preprocessing"],
        hints=[
            "Nothing may be learnt from the test part.",
            "Compute each column's mean and standard deviation once, and apply them to both "
            "parts. Replace a deviation of 0 by 1.",
            "Start with train.mean(axis=0) and train.std(axis=0).",
        ],
    ),
    "13-copies": ValueExercise(
        (39 / 398, 0.5),
        mistakes=[
            ((0, 0.5), "A row and its twin are sometimes held out together."),
            ((39 / 199, 0.5), "Without its twin, a row is still guessed right half of the time."),
            ((0.1, 0.5), "Nearly. The twin is one of 199 other rows, and 39 share the fold."),
            ((0.5, 0.5), "The rows are not independent: the twin is usually in the training part."),
        ],
        hint="Hold out one row, and ask where its twin is. A new input has no twin.",
        labels=["The expected cross-validation error", "The true risk"],
        hints=[
            "Hold out one row, and ask where its copy is. A new input has no copy.",
            "If the copy is in the training part, it is the nearest neighbour. If it is in the "
            "same fold, the neighbour's label is an independent coin toss.",
            "The copy is equally likely to be any of the other 199 rows. How many of those share "
            "the fold?",
        ],
        points=2,
    ),
    "13-alignment": FunctionExercise(
        lambda K, y: _cosine(_centre(K), _centre(np.outer(y, y))),
        cases=_grams,
        mistakes=[
            (
                lambda K, y: _cosine(K, np.outer(y, y)),
                "That is the plain alignment. Centre both matrices.",
            ),
            (
                lambda K, y: _cosine(_centre(K), np.outer(y, y)),
                "Centre yyᵀ as well: its length is then less than m, unless the classes balance.",
            ),
            (
                lambda K, y: _cosine(K, _centre(np.outer(y, y))),
                "The length in the denominator must be that of the centred K.",
            ),
        ],
        hint=(
            "Centre K and yyᵀ. The cosine of A and B is (A * B).sum() over the product of their "
            "np.linalg.norm."
        ),
        off_limits=["svmcourse.selection"],
        hints=[
            "By Definition 13.4 it is a cosine between two matrices, taken as long vectors.",
            "Centre both K and yyᵀ. Divide the sum of their entrywise products by the product of "
            "their Frobenius norms.",
            "Start with H = np.eye(m) - 1 / m. On a matrix, np.linalg.norm gives the Frobenius "
            "norm.",
        ],
        points=2,
    ),
    "13-majority": ValueExercise(
        _majority(0.3, 1.0, _NO_TIE),
        mistakes=[
            (_majority(0.3, 0.5, _NO_TIE), "With five of each, holding one out breaks the tie."),
            (_majority(0.3, 1, 1 - _NO_TIE), "That is the chance of a tie, when it is too high."),
            (_majority(0.3, 1, 0.5), "Unbiased means right on average, not too low half the time."),
        ],
        hint=(
            "Write down the nine labels that the learner sees in each round. Then ask which counts "
            "of positives give an estimate below ½."
        ),
        labels=[
            "The leave-one-out error with seven positives",
            "The leave-one-out error with five positives",
            "The probability that the estimate is below the true risk",
        ],
        hints=[
            "Write down the nine labels that the learner sees when a positive is held out, and "
            "when a negative is.",
            "Do that for each number of positives, from 0 to 10, and compare the estimate with "
            "the true risk, which is the same for every classifier.",
            "The number of positives is binomial. Find the counts for which the estimate is not "
            "below ½, and take the complement.",
        ],
        points=3,
    ),
}
