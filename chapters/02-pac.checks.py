"""Checkers for chapter 2, PAC learning with a finite class."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.stats import binom

from svmcourse.exercises import Exercise, FunctionExercise, JudgedExercise, ValueExercise
from svmcourse.theory import finite_class_bound


def _checklists(size: int = 3**20, realizable: int = 532, agnostic: int = 5316) -> Any:
    return {"size": size, "realizable": realizable, "agnostic": agnostic}


def _board(*sizes: int, error: float = 0.08, realizable: bool = False) -> tuple[float, ...]:
    return tuple(error + finite_class_bound(2000, sizes, 0.05, realizable))


def _risk_tables() -> list[tuple[Any, ...]]:
    small = np.array([[0.1, 0.5], [0.3, 0.2], [0.3, 0.8], [0.35, 0.5]])
    R = np.linspace(0.2, 0.5, 7)
    large = np.random.default_rng(0).binomial(40, R, size=(60, 7)) / 40
    return [(np.array([0.3, 0.5]), small, 0.15), (R, large, 0.11)]


def _judge_misuse(answer: Any) -> str | None:
    m, risk = float(answer["m"]), float(answer["R"])
    if not 1 <= m <= 10**6 or m != int(m):
        return "m must be a whole number from 1 to a million."
    if not 0 <= risk <= 0.1:
        return "Keep the true risk between 0 and 0.1."
    if m * risk <= np.log(40):
        return "The claim cannot fail: its ε = ln(40)/m is at least R itself."
    rate = binom.cdf(np.ceil(m * risk - np.log(40)) - 1, int(m), risk)
    if rate > 0.45:
        return None
    return (
        f"That fails on only {rate:.1%} of samples. The claim allows 3.7 mistakes: compare it "
        "with the standard deviation of their number."
    )


_BITS = np.array([10, 100])
_LENGTH = np.log(_BITS * (_BITS + 1))


def _occam(log_weight: Any) -> tuple[float, ...]:
    return tuple(np.sqrt((log_weight + np.log(20)) / 2000))


EXERCISES: dict[str, Exercise] = {
    "02-checklists": ValueExercise(
        _checklists(),
        mistakes=[
            (_checklists(2**20, 370, 3694), "A question may also be ignored: three choices each."),
            (_checklists(realizable=531, agnostic=5315), "Round up, or the bound stays above ε."),
            (_checklists(agnostic=10631), "The agnostic denominator is 2ε²: the 2 is lost."),
            (_checklists(realizable=767, agnostic=7669), "The logarithms are natural, not base 2."),
        ],
        hint="Count the choices for each question. Then divide ln|H| + ln(1/δ) by ε, and by 2ε².",
        remark="Billions of hypotheses, and a few hundred examples.",
        labels=[
            "The number of conjunctions",
            "The sample size by Theorem 2.2",
            "The sample size by Theorem 2.4",
        ],
        hints=[
            "In how many ways can a conjunction treat one question? The choices for different "
            "questions are independent.",
            "Solve the formula for ε in each theorem for m, and round up. The logarithms are "
            "natural ones.",
            "Both sample sizes have the numerator ln|H| + ln(1/δ), so compute that first.",
        ],
    ),
    "02-leaderboard": ValueExercise(
        _board(200, 1),
        mistakes=[
            (_board(1, 1), "The first test set chose the winner, so |H| = 200 there."),
            (_board(200, 200), "The winner was fixed before the second test: there |H| = 1."),
            (_board(200, 1, error=0), "Those are the gaps ε. Add the test error."),
            (
                _board(200, 1, realizable=True),
                "The realizable bound needs an error of exactly zero.",
            ),
        ],
        hint="For each test, ask how many classifiers it could have led you to report.",
        labels=["The bound from the first test", "The bound from the second test"],
        hints=[
            "The winner was chosen on the first test set, so that set needs a bound that holds "
            "for all the entrants at once.",
            "Use Theorem 2.4 twice, each time with |H| the number of classifiers that the test "
            "could have led you to report.",
            "Each bound is 0.08 + √((ln|H| + ln 20)/(2m)).",
        ],
    ),
    "02-failure-rate": FunctionExercise(
        lambda R, R_hat, e: np.any(R - R_hat > e, axis=1).mean(),
        cases=_risk_tables,
        mistakes=[
            (
                lambda R, R_hat, e: np.mean(R - R_hat > e),
                "That averages over hypotheses too. A sample fails if any one of them does.",
            ),
            (
                lambda R, R_hat, e: np.all(R - R_hat > e, axis=1).mean(),
                "The opposite of “every h holds” is “some h fails”, not “every h fails”.",
            ),
            (
                lambda R, R_hat, e: np.any(R - R_hat > e, axis=0).mean(),
                "That is a fraction of the hypotheses. Samples are rows: use axis=1.",
            ),
            (
                lambda R, R_hat, e: np.any(abs(R - R_hat) > e, axis=1).mean(),
                "The statement is one-sided. Looking worse than one is does not break it.",
            ),
            (
                lambda R, R_hat, e: np.any(R_hat - R > e, axis=1).mean(),
                "The gap is the wrong way round: it is true risk minus empirical risk.",
            ),
        ],
        hint="R - R_hat has a row of gaps for each sample. Find the share of rows that fail.",
        off_limits=["svmcourse.theory.count_failures"],
        hints=[
            "“Every h has …” is false on a sample as soon as one hypothesis breaks it.",
            "Make a boolean matrix of the failures, reduce each row to one truth value, and only "
            "then average.",
            "Start with gaps = R - R_hat, which has a row for each sample and a column for each "
            "hypothesis.",
        ],
        points=2,
    ),
    "02-best-guesser": FunctionExercise(
        lambda k, m, size: 1 - binom.sf(k, m, 0.5) ** size,
        cases=lambda: [(0, 2, 3), (3, 10, 5), (35, 100, 1000)],
        mistakes=[
            (
                lambda k, m, size: size * binom.cdf(k, m, 0.5),
                "That is the union bound, which can exceed 1. Independence gives the exact value.",
            ),
            (
                lambda k, m, size: binom.cdf(k, m, 0.5) ** size,
                "That is the chance that all of them do so well. One is enough.",
            ),
            (lambda k, m, size: binom.cdf(k, m, 0.5), "That is the chance for a single guesser."),
            (
                lambda k, m, size: 1 - binom.sf(k - 1, m, 0.5) ** size,
                "“At most k” includes k itself, and so does binom.cdf(k, m, 0.5).",
            ),
        ],
        hint="First find the probability that every guesser makes more than k mistakes.",
        hints=[
            "The mistakes of one guesser have a binomial distribution. Think of the opposite "
            "event for the best.",
            "The best makes more than k mistakes exactly when every guesser does, and the "
            "guessers are independent.",
            "Start with p = binom.cdf(k, m, 0.5), the probability that one guesser makes at most "
            "k mistakes.",
        ],
        points=2,
    ),
    "02-break-it": JudgedExercise(
        {"m": 100_000, "R": 0.1},
        judge=_judge_misuse,
        mistakes=[
            ({"m": 10, "R": 0.1}, "cannot fail"),
            ({"m": 1000, "R": 0.1}, "standard deviation"),
            ({"m": 100_000, "R": 0.5}, "between 0 and 0.1"),
        ],
        hint="Give a dict with the keys 'm' and 'R'.",
        remark="The more data, the more often the false bound fails.",
        hints=[
            "Multiply the inequality by m, so that it speaks of the number of mistakes, which is "
            "binomial.",
            "The claim fails when that number is more than ln 40 below its mean. Compare ln 40 "
            "with its standard deviation.",
            "The standard deviation is √(mR(1 − R)). By the central limit theorem, you want it to "
            "be many times ln 40.",
        ],
        points=2,
    ),
    "02-occam": ValueExercise(
        _occam(_BITS * np.log(2) + _LENGTH),
        mistakes=[
            (_occam(_BITS * np.log(2)), "The factor n(n + 1) in the weight p(h) is lost."),
            (_occam(_BITS + _LENGTH), "The logarithm of 2ⁿ is n ln 2, not n."),
        ],
        hint="Put ln(1/p) = n ln 2 + ln(n(n + 1)) under the root, beside ln(1/δ).",
        labels=["The square root for n = 10", "The square root for n = 100"],
        hints=[
            "Follow the proof of Theorem 2.4, but do not share δ equally among the hypotheses.",
            "Apply Theorem 2.3 to each h with the failure probability p(h)δ, and take the union "
            "bound. For the weights, add up over the strings of each length: the series "
            "telescopes.",
            "For a name of n bits, ln(1/p(h)) = n ln 2 + ln(n(n + 1)).",
        ],
        points=3,
    ),
}
