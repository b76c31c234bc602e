"""A record of SMO's steps that can be replayed."""

from dataclasses import dataclass, field

import numpy as np

from .._utils.samples import Array


@dataclass(frozen=True)
class Step:
    """One SMO step: αᵢ ← αᵢ + yᵢt and αⱼ ← αⱼ − yⱼt.

    Attributes
    ----------
    i, j : int
        The pair.
    step : float
        t > 0, after clipping.
    clipped : bool
        Whether the box cut the step short.
    alpha_i, alpha_j : float
        The pair's new values.
    dual : float
        The dual value after the step.
    violation : float
        The KKT violation before the step.
    """

    i: int
    j: int
    step: float
    clipped: bool
    alpha_i: float
    alpha_j: float
    dual: float
    violation: float


@dataclass(repr=False, eq=False)
class Trace:
    """The sequence of `Step` that leads from ``start`` to the solution.

    Examples
    --------
    >>> from svmcourse.solver import DualProblem, solve
    >>> problem = DualProblem.classification([[1, 3], [3, 9]], [-1, 1], C=0.25)
    >>> trace = solve(problem, solver="smo", trace=True).trace
    >>> trace[0].clipped, trace.replay().tolist()
    (True, [[0.0, 0.0], [0.25, 0.25]])
    """

    start: Array
    steps: list[Step] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, n: int) -> Step:
        return self.steps[n]

    def __repr__(self) -> str:
        return f"<Trace of {len(self)} steps>"

    def replay(self) -> Array:
        """Return the array whose row n is α after n steps."""
        alphas = np.tile(self.start, (len(self) + 1, 1))
        for n, step in enumerate(self.steps, start=1):
            alphas[n] = alphas[n - 1]
            alphas[n, [step.i, step.j]] = step.alpha_i, step.alpha_j
        return alphas
