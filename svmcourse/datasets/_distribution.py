"""The base of every synthetic distribution, whose Bayes classifier is known."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Seed = int | np.random.Generator | None


def require(condition: bool, name: str, value: object, wanted: str) -> None:
    """Raise a ValueError that names the argument unless `condition` holds."""
    if not condition:
        raise ValueError(f"{name} must be {wanted}, got {value!r}.")


def require_count(name: str, value: object) -> None:
    """Raise a ValueError unless `value` is a positive integer."""
    require(isinstance(value, Integral) and int(value) > 0, name, value, "a positive integer")


class Distribution(ABC):
    """A joint law of (x, y), with y in {−1, +1}, for which η(x) = P(y = +1 | x) is known.

    Knowing η gives what real data never does: the Bayes classifier sign(2η − 1), and the risk of
    any other. A subclass has the attribute `d`, draws points in `_draw` and gives η in `_eta`.

    Examples
    --------
    >>> from svmcourse.datasets import Checkerboard
    >>> board = Checkerboard(flip=0.1)
    >>> X, y = board.sample(200, seed=0)
    >>> round(board.risk(board.bayes), 3)
    0.1
    """

    d: int = 2

    @abstractmethod
    def _draw(self, m: int, rng: np.random.Generator) -> NDArray[np.float64]:
        """Return m independent points from the marginal law of x."""

    @abstractmethod
    def _eta(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return P(y = +1 | x) for each row."""

    def sample(
        self, m: int, seed: Seed = None, *, balanced: bool = False
    ) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        """Draw m labelled points.

        Parameters
        ----------
        m : int
            The sample size.
        seed : int, Generator or None
            The source of randomness.
        balanced : bool
            If true, fix the class counts at ⌈m/2⌉ positives and ⌊m/2⌋ negatives. Each class then
            keeps its own law, but the sample is no longer i.i.d.

        Returns
        -------
        X : ndarray of shape (m, d)
        y : ndarray of shape (m,), with entries −1 and +1
        """
        require_count("m", m)
        rng = np.random.default_rng(seed)
        X = self._draw(m, rng)
        y = np.where(rng.random(m) < self._eta(X), 1, -1)
        if not balanced:
            return X, y
        positives, negatives = (m + 1) // 2, m // 2
        while np.sum(y > 0) < positives or np.sum(y < 0) < negatives:
            more_X, more_y = self.sample(m, rng)
            X, y = np.vstack([X, more_X]), np.r_[y, more_y]
        keep = np.r_[np.flatnonzero(y > 0)[:positives], np.flatnonzero(y < 0)[:negatives]]
        keep = rng.permutation(keep)
        return X[keep], y[keep]

    def posterior(self, X: ArrayLike) -> NDArray[np.float64]:
        """Return η(x) = P(y = +1 | x) for each row of X."""
        points = np.asarray(X, dtype=float)
        fits = points.ndim == 2 and points.shape[1] == self.d
        require(fits, "The shape of X", points.shape, f"(m, {self.d})")
        if not np.isfinite(points).all():
            raise ValueError("X contains NaN or infinity.")
        return self._eta(points)

    def decision_function(self, X: ArrayLike) -> NDArray[np.float64]:
        """Return 2η(x) − 1, the decision function of the Bayes classifier."""
        return 2 * self.posterior(X) - 1

    def bayes(self, X: ArrayLike) -> NDArray[np.int64]:
        """Return the more probable label of each row of X."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def risk(self, h: Any, *, n: int = 20_000, seed: Seed = 2**31) -> float:
        """Estimate the true risk R(h) = P(h(x) ≠ y) from n fresh points.

        The label is averaged out exactly, so the standard error is at most 1/(2√n). The default
        seed tests every classifier on the same points, which sharpens comparisons.

        Parameters
        ----------
        h : estimator or callable
            Anything with `predict`, or a function of X. Class +1 is the later of a
            classifier's two classes, and otherwise any positive output.
        n : int
            The number of points.
        seed : int, Generator or None
            The seed of those points.
        """
        require_count("n", n)
        X = self._draw(n, np.random.default_rng(seed))
        predict: Callable[[ArrayLike], ArrayLike] = getattr(h, "predict", h)
        said = np.asarray(predict(X))
        require(said.shape == (n,), "The shape of h's output", said.shape, f"({n},)")
        classes = list(getattr(h, "classes_", ()))
        positive = said == classes[1] if len(classes) == 2 else said > 0
        eta = self._eta(X)
        return float(np.mean(np.where(positive, 1 - eta, eta)))

    @property
    def bayes_risk(self) -> float:
        """The smallest risk that any classifier has: exact, or else estimated on 10⁵ points."""
        return self.risk(self.bayes, n=100_000)
