"""Checkers for lab 4, designing a kernel for sequences.

The last judge trains an SVM with the student's kernel, so this file holds no kernel that passes.
"""

from __future__ import annotations

from collections import Counter
from functools import partial
from itertools import product
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from svmcourse import SVC
from svmcourse.datasets import load_splice
from svmcourse.exercises import (
    Exercise,
    FunctionExercise,
    JudgedExercise,
    ValueExercise,
    is_unfinished,
)
from svmcourse.kernels import Spectrum, WeightedDegree, check_kernel
from svmcourse.selection import wilson_interval

_TARGET = 0.86  # the held-out accuracy to reach


def _fault_of_strings(answer: Any) -> str | None:
    is_list = isinstance(answer, list | tuple | set | np.ndarray) and len(answer) > 0
    if not is_list or not all(isinstance(s, str) and s for s in answer):
        return "Give a list of strings."
    if not set("".join(answer)) <= set("ACGT"):
        return "Use only the capitals A, C, G and T."
    if len({len(s) for s in answer}) > 1:
        return "The strings must have the same length."
    return None


def _judge_twins(answer: Any) -> str | None:
    if fault := _fault_of_strings(answer):
        return fault
    if len(answer) != 2:
        return "Give two strings."
    s, t = answer
    half, odd = divmod(len(s), 2)
    if odd:
        return "The length must be even, so that there is a second half."
    if s.startswith("GT", half) == t.startswith("GT", half):
        return f"Exactly one must have GT at the start of its second half, s[{half}:{half + 2}]."
    in_s, in_t = (Counter(x[i : i + 3] for i in range(len(x) - 2)) for x in (s, t))
    if differing := sorted(u for u in in_s | in_t if in_s[u] != in_t[u]):
        u = differing[0]
        return f"The spectra differ: the counts of {u} are {in_s[u]} and {in_t[u]}."
    return None


def _judge_counterexample(answer: Any) -> str | None:
    if fault := _fault_of_strings(answer):
        return fault
    strings = list(answer)
    if len(strings) > 6 or len(strings[0]) > 4:
        return "That is too much to verify by hand: at most six strings, of at most four letters."

    def best(s: str, t: str) -> int:
        pairs = product(enumerate(s), enumerate(t))
        return max(Counter(i - j for (i, a), (j, b) in pairs if a == b).values(), default=0)

    least = np.linalg.eigvalsh([[best(s, t) for t in strings] for s in strings])[0]
    if least < -1e-9:
        return None
    if least < 1e-9:
        return "The smallest eigenvalue is 0, up to rounding. A kernel's matrix may be singular."
    return (
        f"The smallest eigenvalue is {least:.3g}, which refutes nothing. Try five or six strings."
    )


def _by_definition(S: Any, T: Any, n: int, A: Any, *, unseen: int = 0) -> np.ndarray:
    """k_A term by term; `unseen` leaves out the last positions."""
    pairs = list(product(range(len(A) - unseen), repeat=2))
    return np.array(
        [[sum(A[i, j] for i, j in pairs if s[i : i + n] == t[j : j + n]) for t in T] for s in S],
        dtype=float,
    )


def _gram_cases() -> list[tuple[Any, ...]]:
    S, T = ["GATTACA", "ATTACAG", "CACAGAT"], ["GATCACA", "TTACAGA"]
    return [
        (["GAG"], ["AGG", "GAG"], 1, np.array([[1, 0.5, 0], [0.5, 1, 0.5], [0, 0.5, 1]])),
        (S, T, 2, np.minimum.outer(np.arange(1.0, 7), np.arange(1.0, 7))),
        (T, T, 3, np.eye(5) + 0.25),
    ]


def _windows() -> tuple[list[str], np.ndarray, list[str], np.ndarray]:
    """The training windows and their labels, and the held-out ones and theirs."""
    splice = load_splice()
    plain = [set(window) <= set("ACGT") for window in splice.data]
    shifted = np.array([s[i % 7 : i % 7 + 54] for i, s in enumerate(splice.data[plain])])
    y, given = splice.target[plain], np.arange(len(shifted)) % 5 == 0
    return shifted[given].tolist(), y[given], shifted[~given].tolist(), y[~given]


def _matrix(kernel: Any, S: list[str], T: list[str]) -> np.ndarray:
    K = kernel(list(S), list(T))
    if is_unfinished(K):
        raise NotImplementedError
    return np.asarray(K.toarray() if sparse.issparse(K) else K, dtype=float)


def _judge_kernel(answer: Any) -> str | None:
    if not (isinstance(answer, tuple | list) and len(answer) == 2 and callable(answer[0])):
        return "Give the pair (kernel, C), with the kernel itself and not its Gram matrix."
    kernel, C = answer
    if not (isinstance(C, Real) and 0 < float(C) < np.inf):
        return "C must be a finite number above 0."
    windows, y, new_windows, new_y = _windows()
    if (corner := _matrix(kernel, windows[:3], windows[3:8])).shape != (3, 5):
        return "kernel(S, T) must have a row for each string of S and a column for each of T."
    K = _matrix(kernel, windows, windows)
    if not np.allclose(corner, K[:3, 3:8], rtol=1e-4, atol=1e-6 * np.abs(K).max()):
        return (
            "The value for two strings changes with the other strings in the lists. To normalise, "
            "divide by a constant or by √(k(s, s) k(t, t)), and not by a statistic of the matrix."
        )
    if not (verdict := check_kernel("precomputed", K)).is_symmetric:
        return "That is not a kernel: k(s, t) differs from k(t, s). Weigh both strings alike."
    if not verdict:
        least = verdict.min_eigenvalue
        return f"That is not a kernel: its Gram matrix has the eigenvalue {least:.3g}."
    model = SVC(kernel="precomputed", C=float(C)).fit(K, y)
    predicted = model.predict(_matrix(kernel, new_windows, windows))
    accuracy = wilson_interval(predicted == new_y)
    print(f"Held-out accuracy, with its 95% interval: {accuracy:.2%}")
    if accuracy.estimate >= _TARGET:
        return None
    if np.mean(predicted == 2) > 0.9:
        return "The SVM nearly always answers N. Is C too small for the scale of your kernel?"
    if accuracy.estimate < 0.71:
        return "That is about the spectrum kernel's level. Does your kernel use the positions?"
    if accuracy.estimate < 0.79:
        return "That is about the weighted degree kernel's level. Does yours tolerate a shift?"
    return f"The target is {_TARGET:.0%}. Compare designs by cv_accuracy before you check again."


def _difference(S: list[str], T: list[str]) -> np.ndarray:
    return Spectrum(2)(S, T) - Spectrum(1)(S, T)


def _rescaled(S: list[str], T: list[str]) -> np.ndarray:
    K = Spectrum(2)(S, T)
    return K / K.max()


EXERCISES: dict[str, Exercise] = {
    "lab4-baselines": ValueExercise(
        (0.652, 0.945, 0.676, 0.694),
        labels=[
            "Spectrum, aligned",
            "Weighted degree, aligned",
            "Spectrum, shifted",
            "Weighted degree, shifted",
        ],
        rtol=0,
        atol=0.007,
        mistakes=[
            ((0.644, 0.945, 0.671, 0.694), "Normalise the kernels, by their method normalized()."),
            ((0.624, 0.898, 0.64, 0.656), "That is the mean over the values of C. Take the best."),
            ((0.64, 0.943, 0.656, 0.682), "That is at C = 1. Take each kernel's best C."),
        ],
        hint="Each is the largest entry of cv_accuracy for a normalised kernel, between 0 and 1.",
        hints=[
            "The cell above does it for Spectrum(3). Calling a kernel on a list gives its matrix.",
            "cv_accuracy returns a pandas Series, whose max() is the accuracy at the best C.",
        ],
    ),
    "lab4-twins": JudgedExercise(
        ...,
        judge=_judge_twins,
        mistakes=[
            (["AAGT", "GTAA"], "The spectra differ"),
            (["AAGTAA", "AAGTAA"], "Exactly one must have GT"),
            (["AAGTAAA", "AAAGTAA"], "must be even"),
        ],
        hint="Give a list of two strings.",
        hints=[
            "Moving GT changes the 3-grams around it, unless its new neighbours are like the old.",
            "Let all the other letters be the same, and keep GT away from the ends.",
        ],
    ),
    "lab4-best-shift": JudgedExercise(
        ...,
        judge=_judge_counterexample,
        mistakes=[
            (["AC", "CA", "AA"], "refutes nothing"),
            (["AC", "AC", "GT"], "may be singular"),
            (["GATTACA", "ATTACAG"], "too much to verify"),
        ],
        hint="Give a list of short strings of one length.",
        hints=[
            "Strings of two letters are enough, if you use the whole alphabet.",
            "itertools.product lists the 16 strings, and itertools.combinations their subsets.",
            "Try every subset of five, until check_kernel('precomputed', K) is false.",
        ],
        points=2,
    ),
    "lab4-gram": FunctionExercise(
        _by_definition,
        cases=_gram_cases,
        mistakes=[
            (
                lambda S, T, n, A: _by_definition(S, T, n, np.diag(np.diag(A))),
                "Only matches at the same position count. Every pair (i, j) has its weight.",
            ),
            (
                lambda S, T, n, A: _by_definition(S, T, n, A @ A),
                "A is applied to both strings, which gives the kernel of A². Apply it to one.",
            ),
            (
                lambda S, T, n, A: _by_definition(S, T, n, A) / np.trace(A),
                "Do not divide by the trace here: return the sum as it is defined.",
            ),
            (
                lambda S, T, n, A: _by_definition(T, S, n, A),
                "The matrix is transposed: its rows belong to S.",
            ),
            (
                partial(_by_definition, unseen=1),
                "The last n-gram is left out. A string of L letters has L − n + 1 of them.",
            ),
        ],
        hint="Return a dense array: a sparse one has toarray(). Each n-gram's block meets A once.",
        hints=[
            "If x and z are the blocks of one n-gram in two strings, it contributes x @ A @ z.",
            "So the result is F @ M @ G.T, where F and G are the occurrences of S and of T.",
            "M has copies of A down its diagonal. See sparse.block_diag, or sparse.kron.",
        ],
        points=3,
    ),
    "lab4-eigenvalues": ValueExercise(
        (-3.0452, 0.0052275),
        labels=["Box", "Triangle"],
        mistakes=[
            ((-3.3603, 0.0052275), "That box holds |i − j| ≤ 8. The inequality is strict."),
            (
                (-3.0452, -68.157),
                "The triangle is not clipped: where |i − j| > 8 it is 0, not negative.",
            ),
            (
                (14.571, 7.8671),
                "Those are the largest eigenvalues. eigvalsh lists the smallest first.",
            ),
        ],
        hint="Take the eigenvalues of the two 52 × 52 matrices A, and not of Gram matrices.",
        hints=[
            "np.subtract.outer(i, i) holds every difference of two entries of i.",
            "Use np.linalg.eigvalsh, which is for symmetric matrices, on arrays of floats.",
        ],
    ),
    "lab4-width": ValueExercise(
        (8, 0.814),
        labels=["Best width", "Its accuracy"],
        rtol=0,
        atol=0.007,
        mistakes=[
            ((8, 0.789), "Divide the Gram matrix by 52, or the grid of C does not suit it."),
            ((3, 0.814), "That is the width's place in the list. Give the width itself."),
        ],
        hint="For each width take the largest entry of cv_accuracy, and then the best of those.",
        hints=[
            "The Gram matrix is gram(shifted, shifted, 3, A) / 52, or sliding_spectra(w)(shifted).",
            "Put the six accuracies in a pandas Series indexed by width, and use idxmax.",
        ],
        points=2,
    ),
    "lab4-open": JudgedExercise(
        ...,
        judge=_judge_kernel,
        mistakes=[
            ((Spectrum(6).normalized(), 3), "use the positions"),
            ((WeightedDegree(6).normalized(), 3), "tolerate a shift"),
            ((WeightedDegree(3).normalized(), 0.01), "C too small"),
            ((_difference, 1), "has the eigenvalue"),
            ((_rescaled, 1), "changes with the other strings"),
        ],
        hint="kernel(S, T) takes two lists of strings of 54 letters, and returns an array.",
        hints=[
            "Look at the first figure again. What does the triangle not know about the signal?",
            "It treats all parts of the window alike, and looks at one length of n-gram.",
            "Weigh the positions in a way that keeps A positive semidefinite, or add kernels.",
        ],
        remark="In your report, prove that it is a kernel, and say how often you checked.",
        points=4,
    ),
}
