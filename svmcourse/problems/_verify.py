"""Hold a key, worked in exact arithmetic, against what the package computes."""

from typing import Any

import numpy as np

from .._utils.errors import CourseError
from ..models import SVC
from ._content import Problem


def svm(X: Any, y: Any, *, C: float, kernel: Any = "linear") -> SVC:
    """An SVM solved far more tightly than the comparison needs."""
    return SVC(kernel=kernel, C=C, tol=1e-9, solver="smo").fit(X, y)


def verify(problem: Problem, name: str) -> None:
    """Raise unless every check of the problem agrees."""
    for what, *values in problem.checks():
        key, computed = (np.asarray(value, dtype=float).ravel() for value in values)
        if key.shape != computed.shape or not np.allclose(key, computed, rtol=1e-6, atol=1e-6):
            raise CourseError(
                f"The key of {name} disagrees with the package on {what}: {key} against "
                f"{computed}. This is a bug in svmcourse. Please report it, and use another "
                "seed meanwhile."
            )
