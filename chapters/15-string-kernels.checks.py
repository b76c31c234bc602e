"""Checkers for chapter 15, string kernels."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, JudgedExercise, ValueExercise
from svmcourse.kernels import Spectrum

_TRAIN = np.array([[2, 1, 0], [1, 0, 0], [3, 0, 2], [1, 2, 0]])
_NEW = np.array([[1, 1, 1], [0, 3, 2]])


def _idf(counts: Any) -> Any:
    return np.log(len(counts) / np.sum(counts > 0, axis=0))


def _beta(size: int, d: int) -> float:
    return 2 * (d - size + 1) / (d * (d + 1))


def _same_from(s: str, t: str, size: int, starts: int) -> int:
    return sum(s[i : i + size] == t[i : i + size] for i in range(starts))


def _judge_strings(answer: Any) -> str | None:
    strings = list(answer) if np.iterable(answer) and not isinstance(answer, str) else []
    if not strings or not all(isinstance(s, str) for s in strings):
        return "Give a list of strings."
    if len({len(s) for s in strings}) != 1:
        return "The strings must all have the same length."
    K = [[sum(a != b for a, b in zip(s, t, strict=True)) <= 1 for t in strings] for s in strings]
    if np.linalg.eigvalsh(np.array(K, dtype=float))[0] < -1e-9:
        return None
    if len(set(strings)) < 3:
        return "Two strings are not enough: their Gram matrix is the identity or all ones."
    return (
        "That Gram matrix has no negative eigenvalue. Look for two strings that are both close "
        "to a third, but not to each other."
    )


EXERCISES: dict[str, Exercise] = {
    "15-spectrum": ValueExercise(
        (8, 3),
        mistakes=[
            ((2, 2), "That counts the distinct shared substrings. Multiply their two counts."),
            ((8, 2), "Occurrences may overlap: ATA occurs twice in ATATA."),
            ((4, 2), "Multiply the two counts of each substring, instead of taking the smaller."),
        ],
        hint="List the substrings of each word with their counts, then take the inner product.",
        labels=["The 2-spectrum kernel", "The 3-spectrum kernel"],
        hints=[
            "By Definition 15.1, count the substrings of each word, overlapping ones included.",
            "For each substring that both words have, multiply its two counts. Then add the "
            "products.",
            "The substrings of length 2 in ATATA are AT, TA, AT and TA.",
        ],
    ),
    "15-cart": ValueExercise(
        13 / 128,
        mistakes=[
            (13 / 32, "A span counts both ends: it is last − first + 1."),
            (13 / 8, "The exponent is the whole span, and not only the letters skipped."),
            (1 / 16, "That is CA alone. AT and CT occur in CART too, with gaps."),
            (3 / 32, "CT is missing: it has a gap in both words."),
        ],
        hint="CAT has three subsequences of length 2. Find the span of each in both words.",
        labels=["The kernel at λ = ½"],
        hints=[
            "By Definition 15.2, only the subsequences of length 2 that both words have count.",
            "Each gives λ to the power of its span in one word, times the same for the other "
            "word. A span counts both ends.",
            "CT has the span 3 in CAT, and 4 in CART.",
        ],
        points=2,
    ),
    "15-idf": FunctionExercise(
        lambda new, train: new * _idf(train) ** 2 @ train.T,
        cases=lambda: [(_NEW, _TRAIN), (_NEW[:1], _TRAIN[1:])],
        mistakes=[
            (
                lambda new, train: new * _idf(train) @ train.T,
                "The weight belongs to the feature, so it multiplies the counts of both texts.",
            ),
            (
                lambda new, train: new * _idf(np.vstack([new, train])) ** 2 @ train.T,
                "That is data leakage: compute the weights from the training texts alone.",
            ),
            (
                lambda new, train: new * np.log(len(train) / train.sum(axis=0)) ** 2 @ train.T,
                "mᵤ counts the texts that contain the word, and not its occurrences.",
            ),
        ],
        hint=(
            "Multiply the counts of both sets by the weights, then take the inner product of each "
            "new text with each training text."
        ),
        off_limits=["sklearn.feature_extraction"],
        hints=[
            "Here m is the number of training texts, and mᵤ the number of them in which word u "
            "occurs, however often.",
            "Compute the weights from train alone, apply them to both arrays, and take inner "
            "products of rows.",
            "np.sum(train > 0, axis=0) gives mᵤ for every word.",
        ],
        points=2,
    ),
    "15-weighted-degree": FunctionExercise(
        lambda s, t, d: sum(
            _beta(n, d) * _same_from(s, t, n, len(s) - n + 1) for n in range(1, d + 1)
        ),
        cases=lambda: [*(("GATTACA", "GATCACA", d) for d in (1, 2, 3)), ("ACGTTT", "CGTTTT", 2)],
        mistakes=[
            (
                lambda s, t, d: sum(
                    _beta(n, d) * _same_from(s, t, n, len(s)) for n in range(1, d + 1)
                ),
                "Slices that run past the end are cut short, and then count as longer matches.",
            ),
            (
                lambda s, t, d: sum(_same_from(s, t, n, len(s) - n + 1) for n in range(1, d + 1)),
                "The weights βₗ are missing.",
            ),
            (
                lambda s, t, d: sum(
                    _beta(n, d) * Spectrum(n)([s], [t]).item() for n in range(1, d + 1)
                ),
                "A match counts only if it starts at the same position in both strings.",
            ),
        ],
        hint=(
            "For each length from 1 to d, count the positions at which the slices of s and t "
            "agree, and weight that count by βₗ."
        ),
        off_limits=["svmcourse.kernels.WeightedDegree"],
        hints=[
            "In Definition 15.5, substrings match only at the same position.",
            "For each length from 1 to d, count the positions at which the two slices agree, and "
            "weight that count by βₗ.",
            "A substring of length l has len(s) - l + 1 starting positions. Python shortens a "
            "slice that runs past the end.",
        ],
        points=2,
    ),
    "15-mismatch": JudgedExercise(
        ["AA", "AB", "BB"],
        judge=_judge_strings,
        mistakes=[
            (["AA", "AB"], "Two strings are not enough"),
            (["AA", "AB", "AC"], "no negative eigenvalue"),
            (["A", "AB", "ABB"], "the same length"),
        ],
        hint="Give a list of strings of one length.",
        hints=[
            "If k were a kernel, every feature vector would have length 1. What would k(s, t) = 1 "
            "then say about φ(s) and φ(t)?",
            "Equality of feature vectors is transitive. Is “differs in at most one position”?",
            "Look for three short strings whose Gram matrix has ones everywhere but for one pair.",
        ],
        points=3,
    ),
    "15-limit": ValueExercise(
        8 / 9,
        mistakes=[
            (0, "The raw kernel tends to 0, but so do the norms that divide it."),
            (8, "That is the spectrum kernel before it is normalised."),
            (8 / 81, "Divide by the square root of k(s, s) k(t, t)."),
        ],
        hint="Divide each feature by λ², and see which occurrences survive.",
        labels=["The limit for BANANA and ANANAS"],
        hints=[
            "In Definition 15.2, what is the least span that an occurrence can have, and which "
            "occurrences have it?",
            "Divide each feature by λⁿ, which normalising undoes, and let λ tend to 0.",
            "Count the substrings of length 2 in both words. The normalised kernel is k(s, "
            "t)/√(k(s, s)k(t, t)).",
        ],
        points=3,
    ),
}
