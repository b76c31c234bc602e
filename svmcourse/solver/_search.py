"""Solve one classification problem for a rising sequence of C, each from the one before."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from .._utils.progress import Progress
from .._utils.samples import Array
from ._gram import Gram
from ._monitor import Monitor
from ._problem import DualProblem
from ._solve import _run
from .fast._active_set import BLOCK
from .fast._smo_loops import BETA, DIAGONAL, LOWER, SLOPE, UPPER, BlockSolver, new_state
from .fast._sources import hold_matrix

_BOUNDED_SHARE = 0.3  # of the support vectors, above which α is expected to grow in step with C
_QUICK_STEPS = 100_000  # after which a problem goes to the full solver, which watches for stalls
_MOST_GROWTH = 1e6  # of the rounding errors in scaled slopes, before they are recomputed

Fit = tuple[Array, float, bool]


def solve_along(gram: Gram, y: Array, Cs: Array, tol: float, progress: Progress) -> Iterator[Fit]:
    """Yield the coefficients αᵢyᵢ, b and whether the fit converged, for each of the sorted Cs."""
    n = gram.size
    improve = partial(BlockSolver(n), hold_matrix(gram)) if n <= BLOCK else None
    state = new_state(n)
    beta, slope = state[BETA, :n], state[SLOPE, :n]
    slope[:], state[DIAGONAL, :n] = y, gram.diag
    box = np.array([np.minimum(y, 0), np.maximum(y, 0)])
    previous = exact_at = Cs[0]
    for C in Cs:
        bounded = np.abs(beta) == previous
        if np.count_nonzero(bounded) > _BOUNDED_SHARE * np.count_nonzero(beta):
            # Scaling β keeps it feasible, and scales its decision values y − slope with it.
            beta[:] = beta / previous * C
            slope[:] = y - (y - slope) * (C / previous)
            if _MOST_GROWTH * exact_at < C:
                slope[:], exact_at = y - gram.dot(beta), C
        state[LOWER : UPPER + 1, :n], previous = C * box, C
        converged = improve is not None and improve(state, tol, _QUICK_STEPS)[1] <= tol
        if not converged:
            problem = DualProblem.classification(gram, y, C)
            alpha = _run("fast", problem, np.abs(beta), Monitor(problem, tol, -1, progress))
            beta[:], slope[:] = y * alpha, -y * problem.gradient(alpha)
            converged = problem.certificate(alpha, tol).converged
        yield beta.copy(), _offset(state), converged


def _offset(state: Array) -> float:
    """Return b by the rule of `DualProblem.offset`, from the slopes that are at hand."""
    rises, falls = state[BETA] < state[UPPER], state[BETA] > state[LOWER]
    free = state[SLOPE][rises & falls]
    if len(free):
        return float(free.sum() / len(free))
    return float(state[SLOPE][rises].max() + state[SLOPE][falls].min()) / 2
