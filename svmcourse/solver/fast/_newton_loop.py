"""The usual case of `_polish`, compiled: SMO has found the free variables, and one step ends it."""

import numpy as np

from ..._utils.samples import Array
from ._simd import compiled
from ._smo_loops import BETA, LOWER, SLOPE, UPPER

_MOST_FREE = 200  # variables, beyond which the step costs more than SMO did
_LEAST_PIVOT = 1e-8  # as a share of the diagonal of K; below it a direction may be flat


def newton_step(K: Array, state: Array) -> Array | None:
    """Return a new state in which the slopes of the free variables are equal.

    Return None if the step to it is ill-determined or leaves the box.
    """
    (free,) = ((state[LOWER] < state[BETA]) & (state[BETA] < state[UPPER])).nonzero()
    if not 1 < len(free) <= _MOST_FREE:
        return None
    state, system = state.copy(), np.empty((len(free), len(free)))
    return state if _step(K, state, free, system) else None


@compiled
def _step(K: Array, state: Array, free: np.ndarray, system: Array) -> bool:
    # The last free variable takes up the others' moves, which keeps Σβ. They solve n equations,
    # whose right-hand side is column n; the matrix is symmetric, so its upper half will do.
    n = len(free) - 1
    last = free[n]
    for a in range(n):
        i = free[a]
        for b in range(a, n):
            system[a, b] = K[i, free[b]] - K[i, last] - K[last, free[b]] + K[last, last]
        system[a, n] = state[SLOPE, i] - state[SLOPE, last]
    for a in range(n):
        if not system[a, a] > _LEAST_PIVOT * (K[free[a], free[a]] + K[last, last]):
            return False
        for b in range(a + 1, n):
            factor = system[a, b] / system[a, a]
            for c in range(b, n + 1):
                system[b, c] -= factor * system[a, c]
    system[n, n] = 0.0
    for a in range(n - 1, -1, -1):  # column n turns into the moves
        for b in range(a + 1, n):
            system[a, n] -= system[a, b] * system[b, n]
        system[a, n] /= system[a, a]
        system[n, n] -= system[a, n]
    for a in range(n + 1):
        i, move = free[a], system[a, n]
        state[BETA, i] += move
        if not state[LOWER, i] < state[BETA, i] < state[UPPER, i]:
            return False
        for k in range(state.shape[1]):
            state[SLOPE, k] -= move * K[i, k]
    return True
