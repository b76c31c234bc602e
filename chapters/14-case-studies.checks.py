"""Checkers for chapter 14, case studies."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, ValueExercise

_Z2 = 1.96**2


def _duels() -> list[tuple[Any, ...]]:
    """A clear winner, a cycle, and a last class that wins nothing."""
    return [
        ({(0, 1): -0.5, (0, 2): -2.0, (1, 2): -0.3}, 3),
        ({(0, 1): 1.5, (0, 2): -0.2, (1, 2): 0.7}, 3),
        ({(0, 1): -0.1, (0, 2): 3.0, (0, 3): 2.0, (1, 2): 0.2, (1, 3): 0.4, (2, 3): 1.0}, 4),
    ]


def _votes(duels: Any, c: int, sign: int = 1) -> list[int]:
    winners = [i if sign * value > 0 else j for (i, j), value in duels.items()]
    return [winners.count(label) for label in range(c)]


def _first_only(duels: Any, c: int) -> list[int]:
    return _votes({pair: value for pair, value in duels.items() if value > 0}, c)


def _rankings() -> list[tuple[Any, ...]]:
    return [
        (np.array([-2, -0.5, 0.3, 0.8, 1.5]), np.array([False, True, False, True, True])),
        (np.array([1.0, 1, 0, 2, 1, -1]), np.array([True, False, False, True, False, False])),
    ]


def _rates(flagged: Any, positive: Any) -> tuple[Any, Any]:
    """The two rates for each row of predictions."""
    return flagged[:, ~positive].mean(axis=1), flagged[:, positive].mean(axis=1)


def _roc(values: Any, positive: Any) -> tuple[Any, Any]:
    thresholds = np.r_[np.inf, np.unique(values)[::-1]]
    return _rates(values >= thresholds[:, None], positive)


def _roc_one_at_a_time(values: Any, positive: Any) -> tuple[Any, Any]:
    n = len(values)
    return _rates(np.tri(n + 1, n, -1, dtype=bool), positive[np.argsort(-values, kind="stable")])


EXERCISES: dict[str, Exercise] = {
    "14-no-errors": ValueExercise(
        (_Z2 / (50 + _Z2), 381),
        mistakes=[
            ((0, 1), "You put p̂ under the root. Wilson's interval has the unknown p there."),
            ((_Z2 / 50, 385), "You dropped the factor 1 − p under the root."),
            ((_Z2 / (50 + _Z2), 380), "Round up: with 380 examples the end is still above 1%."),
        ],
        hint="Set p̂ = 0, square both sides and solve for p. Then ask which n brings p below 0.01.",
        labels=[
            "The upper end of the interval, as a fraction of 1",
            "The number of test examples needed",
        ],
        hints=[
            "Put an error rate of 0 into Definition 14.1.",
            "Square the inequality and solve it for p. Then set that end below 0.01, solve for n, "
            "and round up.",
            "The condition becomes p² ≤ 1.96² p(1 − p)/n.",
        ],
    ),
    "14-votes": FunctionExercise(
        _votes,
        cases=_duels,
        mistakes=[
            (lambda duels, c: _votes(duels, c, -1), "A positive value is a vote for i, not for j."),
            (_first_only, "A negative value is a vote too: it goes to j."),
            (
                lambda duels, c: int(np.argmax(_votes(duels, c))),
                "That is the winner. Return the number of votes for each class.",
            ),
        ],
        hint="Each pair gives exactly one vote, whatever the size of its decision value.",
        hints=[
            "Each pair of classes gives one vote, whatever the size of its decision value.",
            "Start a count at 0 for each of the c classes, and add 1 for the winner of each pair. "
            "For the tie, ask whether winning must be transitive.",
            "Loop with: for (i, j), value in duels.items().",
        ],
    ),
    "14-roc": FunctionExercise(
        _roc,
        cases=_rankings,
        mistakes=[
            (lambda f, positive: _roc(f, positive)[::-1], "Give the false positive rates first."),
            (
                lambda f, positive: tuple(rates[1:] for rates in _roc(f, positive)),
                "The curve starts at (0, 0), where nothing is flagged.",
            ),
            (
                lambda f, positive: tuple(rates[::-1] for rates in _roc(f, positive)),
                "That is the curve backwards. Let the threshold fall.",
            ),
            (_roc_one_at_a_time, "No threshold parts equal values: they enter in one step."),
            (lambda f, positive: _roc(-f, positive), "The highest values are flagged first."),
        ],
        hint="For each distinct value t, from the highest down, flag the values of at least t.",
        off_limits=["sklearn.metrics.roc_curve"],
        hints=[
            "Each threshold gives one point: the shares of the negatives and of the positives "
            "that reach it, as in Definition 14.1c.",
            "Go through the distinct values from the highest down, so that equal values pass "
            "together. A threshold above them all gives the first point.",
            "np.unique(values)[::-1] lists the thresholds, and values >= t marks what one of them "
            "flags.",
        ],
        points=2,
    ),
    "14-rare-faces": ValueExercise(
        (97 / 5092, 97 / 99_900),
        mistakes=[
            ((97 / 102, 0.97), "That takes faces and backgrounds to be equally common."),
            ((97 / 4995, 97 / 99_900), "Precision divides by TP + FP, not by FP alone."),
            (
                (97 / 5092, 0.025),
                "Halving is not enough: FP must be as small as TP.",
            ),
        ],
        hint="Count the true and the false positives among 100,000 windows.",
        labels=[
            "The precision, as a fraction of 1",
            "The false positive rate for a precision of one half, as a fraction of 1",
        ],
        hints=[
            "By Definition 14.1c, precision depends on how rare the class is, while recall and "
            "the false positive rate do not.",
            "Turn the rates into counts of true and false positives. The precision is one half "
            "when those two are equal.",
            "Take 100,000 windows: 100 hold a face, and 99,900 do not.",
        ],
    ),
    "14-prevalence": ValueExercise(
        (1 / 17, 8 / 13),
        mistakes=[
            ((1 / 20, 10 / 11), "It is the odds that are rescaled, not the probability."),
            ((1 / 11, 1 / 2), "Benign masses have become commoner too: use the odds of the class."),
            ((1 / 17, 1 / 11), "1/11 is the threshold for the corrected probability. Map it back."),
        ],
        hint="Posterior odds = ratio of the class densities × prior odds.",
        labels=[
            "The corrected probability η′ for η = ½",
            "The uncorrected η above which to predict malignant",
        ],
        hints=[
            "Write Bayes' rule in terms of odds. Which of its factors is the same in both clinics?",
            "Multiply the odds by the ratio of the new prior odds to the old. Proposition 14.2 "
            "gives a threshold on the corrected probability: turn it into odds, and undo the "
            "correction.",
            "η/(1 − η) is the ratio of the class densities times the prior odds, which go from "
            "40/60 to 4/96.",
        ],
        points=3,
    ),
}
