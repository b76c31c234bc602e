"""Lab 4's checkers name real mistakes, and accept other right answers than the notebook's."""

import runpy
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.linalg import toeplitz

from svmcourse.kernels import Spectrum

CHECKS = Path(__file__).parents[2] / "labs" / "lab4-kernel-design.checks.py"
EXERCISES = runpy.run_path(str(CHECKS), run_name="svmcourse.lab")["EXERCISES"]
APART = toeplitz(np.arange(52))


def said(name, answer):
    return repr(EXERCISES[f"lab4-{name}"].check(answer))


def gram(S, T, n, A):
    """k_A from dense arrays of string × n-gram × position, where the notebook's are sparse."""
    number = {"".join(u): k for k, u in enumerate(product("ACGT", repeat=n))}
    F, G = (
        np.array([[number[s[i : i + n]] for i in range(len(A))] for s in side])[:, None]
        == np.arange(4**n)[:, None]
        for side in (S, T)
    )
    return F.reshape(len(S), -1) @ (G.reshape(-1, len(A)) @ A).reshape(len(T), -1).T


def with_weights(A):
    return lambda S, T: gram(S, T, 3, A / np.trace(A))


def test_other_strings_and_other_code_pass():
    assert "Correct" in said("twins", ("ACGTAC", "TACGTA"))
    assert "Correct" in said("best-shift", np.array(["CACC", "CAAC", "ACAC", "ACAA", "AAAC"]))
    assert "Correct" in said("gram", gram)


def test_eigenvalues_pass_at_three_significant_digits():
    matrices = 1.0 * (APART < 8), (1 - APART / 8).clip(0)
    least = [float(f"{np.linalg.eigvals(A).real.min():.3g}") for A in matrices]
    assert "Correct" in said("eigenvalues", least)


def test_the_best_triangle_does_not_pass_the_open_part(capsys):
    assert "The target is 86%" in said("open", (with_weights((1 - APART / 8).clip(0)), 1))
    assert "84.4" in capsys.readouterr().out


def test_a_sum_of_the_packages_spectra_on_slices_passes_the_open_part():
    parts = [slice(a, a + 11) for a in range(13, 31, 3)] + [slice(0, 27), slice(27, 54)]
    kernel = sum(Spectrum(n).normalized().on(part) for part in parts for n in (2, 4))
    assert "Correct" in said("open", (kernel / 16, 3))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((with_weights(1.0 * (APART < 8)), 1), "has the eigenvalue"),
        ((with_weights(np.triu(np.ones((52, 52)))), 1), "differs from k(t, s)"),
        ((lambda S, T: Spectrum(2)(T, S), 1), "a row for each string of S"),
        ((np.eye(598), 1), "not its Gram matrix"),
        ((Spectrum(2), np.inf), "finite"),
        ((lambda S, T: ..., 1), "Not answered yet"),
    ],
)
def test_what_is_no_kernel_is_refused(answer, words):
    assert words in said("open", answer)
