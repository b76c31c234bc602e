"""Synthetic two-class distributions."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist
from scipy.special import betainc, betaincinv, expit, logsumexp, ndtr

from ._distribution import Distribution, require, require_count


class _Mixture(Distribution):
    """Two equally likely classes, each an even mixture of round Gaussians."""

    noise: float

    @property
    @abstractmethod
    def centres(self) -> NDArray[np.float64]:
        """Shape (2, clusters, d): the centres of class +1, then those of class −1."""

    def __post_init__(self) -> None:
        require(0 < self.noise < np.inf, "noise", self.noise, "positive and finite")

    def _draw(self, m: int, rng: np.random.Generator) -> NDArray[np.float64]:
        centres = self.centres.reshape(-1, self.d)
        chosen = centres[rng.integers(len(centres), size=m)]
        return chosen + self.noise * rng.standard_normal((m, self.d))

    def _eta(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        positive, negative = (
            logsumexp(-cdist(X, centres, "sqeuclidean") / (2 * self.noise**2), axis=1)
            for centres in self.centres
        )
        return expit(positive - negative)


@dataclass(frozen=True)
class TwoGaussians(_Mixture):
    """Two equally likely classes N(±μ, σ²I), with μ along the diagonal (1, …, 1).

    Parameters
    ----------
    separation : float
        The distance 2‖μ‖ between the two means.
    noise : float
        The standard deviation σ of each coordinate.
    d : int
        The dimension.

    Examples
    --------
    >>> clouds = TwoGaussians(separation=2)
    >>> round(clouds.bayes_risk, 4), round(clouds.linear_risk([1, 0], 0), 4)
    (0.1587, 0.2398)
    """

    separation: float = 3.0
    noise: float = 1.0
    d: int = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        require(0 <= self.separation < np.inf, "separation", self.separation, "finite and ≥ 0")
        require_count("d", self.d)

    @cached_property
    def centres(self) -> NDArray[np.float64]:
        """Shape (2, 1, d): μ, then −μ."""
        mean = np.full(self.d, self.separation / (2 * np.sqrt(self.d)))
        return np.array([[mean], [-mean]])

    def linear_risk(self, w: ArrayLike, b: float = 0.0) -> float:
        """Return the exact risk of the classifier sign(⟨w, x⟩ + b)."""
        normal = np.ravel(np.asarray(w, dtype=float))
        require(normal.size == self.d, "The length of w", normal.size, str(self.d))
        spread = self.noise * np.linalg.norm(normal)
        if spread == 0:
            return 0.5
        reach = normal @ self.centres[0, 0]
        return float(np.mean(ndtr(-(reach + np.array([1, -1]) * b) / spread)))

    @property
    def bayes_risk(self) -> float:
        """Φ(−‖μ‖/σ), exactly."""
        return float(ndtr(-self.separation / (2 * self.noise)))


@dataclass(frozen=True)
class ClusterMixture(_Mixture):
    """Classes made of clusters whose centres come from N((1, 0), I) and N((0, 1), I).

    The defaults are the design used by Hastie, Rosset, Tibshirani and Zhu (2004), with centres of
    our own drawing.

    Parameters
    ----------
    clusters : int
        The number of centres in each class.
    noise : float
        The standard deviation about each centre.
    layout : int
        The seed that places the centres. It fixes the distribution, not the sample.

    Examples
    --------
    >>> ClusterMixture().centres.shape
    (2, 10, 2)
    """

    clusters: int = 10
    noise: float = 5**-0.5
    layout: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count("clusters", self.clusters)

    @cached_property
    def centres(self) -> NDArray[np.float64]:
        """Shape (2, clusters, 2): the centres of class +1, then those of class −1."""
        rng = np.random.default_rng(self.layout)
        return np.eye(2)[:, None, :] + rng.standard_normal((2, self.clusters, 2))


@dataclass(frozen=True)
class Moons(_Mixture):
    """Two interlocking half circles of radius 1, each 64 evenly spaced centres, blurred.

    Parameters
    ----------
    noise : float
        The standard deviation of the blur.

    Examples
    --------
    >>> Moons().bayes([[-0.5, 0.75], [0.5, -0.75]]).tolist()
    [1, -1]
    """

    noise: float = 0.2

    @cached_property
    def centres(self) -> NDArray[np.float64]:
        """Shape (2, 64, 2): the upper arc, class +1, then the lower arc."""
        angle = np.linspace(0, np.pi, 64)
        upper = np.c_[np.cos(angle) - 0.5, np.sin(angle) - 0.25]
        return np.array([upper, -upper])


class _Flipped(Distribution):
    """A deterministic rule whose label is flipped with probability `flip`."""

    flip: float

    @abstractmethod
    def _is_positive(self, X: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Return the rule's verdict on each row."""

    def __post_init__(self) -> None:
        require(0 <= self.flip <= 0.5, "flip", self.flip, "between 0 and 0.5")

    def _eta(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.where(self._is_positive(X), 1.0 - self.flip, self.flip)

    @property
    def bayes_risk(self) -> float:
        """The flip probability, exactly."""
        return float(self.flip)


@dataclass(frozen=True)
class Checkerboard(_Flipped):
    """Uniform points on [0, size]², labelled by the colour of their unit square.

    Parameters
    ----------
    size : int
        The number of squares along a side, at least 2.
    flip : float
        The probability that a label is flipped.

    Examples
    --------
    >>> Checkerboard().bayes([[0.5, 0.5], [1.5, 0.5]]).tolist()
    [1, -1]
    """

    size: int = 4
    flip: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count("size", self.size)
        require(self.size >= 2, "size", self.size, "at least 2")

    def _draw(self, m: int, rng: np.random.Generator) -> NDArray[np.float64]:
        return rng.uniform(0, self.size, (m, 2))

    def _is_positive(self, X: NDArray[np.float64]) -> NDArray[np.bool_]:
        return np.floor(X).sum(axis=1) % 2 == 0


@dataclass(frozen=True)
class DiscAndRing(_Flipped):
    """Class −1 fills a disc and class +1 a ring about it; the circle ‖x‖ = 1 parts them.

    Parameters
    ----------
    gap : float
        The width of the empty band about the unit circle. The ring ends at radius 1.6.
    flip : float
        The probability that a label is flipped.

    Examples
    --------
    >>> DiscAndRing().bayes([[0, 0], [1.5, 0]]).tolist()
    [-1, 1]
    """

    gap: float = 0.4
    flip: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        require(0 <= self.gap < 1.2, "gap", self.gap, "at least 0 and below 1.2")

    def _draw(self, m: int, rng: np.random.Generator) -> NDArray[np.float64]:
        ring = rng.random(m) < 0.5
        inner, outer = np.where(ring, 1 + self.gap / 2, 0), np.where(ring, 1.6, 1 - self.gap / 2)
        radius = np.sqrt(rng.uniform(inner**2, outer**2))
        angle = rng.uniform(0, 2 * np.pi, m)
        return radius[:, None] * np.c_[np.cos(angle), np.sin(angle)]

    def _is_positive(self, X: NDArray[np.float64]) -> NDArray[np.bool_]:
        return np.sum(X**2, axis=1) > 1


@dataclass(frozen=True)
class Corridor(_Flipped):
    """Uniform points in the unit ball with the slab ∣⟨u, x⟩∣ < ρ taken out; y = sign⟨u, x⟩.

    The unit vector u lies along the diagonal. Without flips, every sample has radius r ≤ 1 and is
    separated through the origin with margin at least ρ, whatever the dimension.

    Parameters
    ----------
    margin : float
        ρ, at least 0 and below 1.
    d : int
        The dimension.
    flip : float
        The probability that a label is flipped.

    Examples
    --------
    >>> distribution = Corridor(margin=0.25, d=50)
    >>> X, y = distribution.sample(100, seed=0)
    >>> bool(np.min(y * (X @ distribution.normal)) >= 0.25)
    True
    """

    margin: float = 0.2
    d: int = 2
    flip: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        require(0 <= self.margin < 1, "margin", self.margin, "at least 0 and below 1")
        require_count("d", self.d)

    @property
    def normal(self) -> NDArray[np.float64]:
        """The unit vector u."""
        return np.full(self.d, self.d**-0.5)

    def linear_risk(self, w: ArrayLike, b: float = 0.0) -> float:
        """Return the risk of the classifier sign(⟨w, x⟩ + b), by quadrature along u."""
        normal = np.ravel(np.asarray(w, dtype=float))
        require(normal.size == self.d, "The length of w", normal.size, str(self.d))
        along = normal @ self.normal
        across = np.linalg.norm(normal - along * self.normal)
        if not normal.any():
            return 0.5
        # t = |⟨u, x⟩| has density ∝ (1 − t²)^((d − 1)/2). The nodes crowd towards t = ρ.
        nodes, end = (np.arange(500) + 0.5) / 500, min(1, np.sqrt(self.margin**2 + 50 / self.d))
        t = self.margin + (end - self.margin) * nodes**2
        weights = nodes * ((1 - t**2) / (1 - self.margin**2)) ** ((self.d - 1) / 2)
        # Given t, the rest of x fills a ball, whose shadow on a line is a stretched Beta(d/2, d/2).
        lead, reach = along * t + np.array([[b], [-b]]), across * np.sqrt(1 - t**2)
        cut = np.divide(lead, np.maximum(reach, abs(lead)), np.zeros_like(lead), where=lead != 0)
        wrong = betainc(self.d / 2, self.d / 2, (1 - cut) / 2).mean(axis=0)
        return float(self.flip + (1 - 2 * self.flip) * np.average(wrong, weights=weights))

    def _draw(self, m: int, rng: np.random.Generator) -> NDArray[np.float64]:
        # In high dimension nearly all of the ball lies in the slab, so rejection would never end.
        # With t = ⟨u, x⟩, 1 − t² is Beta(a, ½): invert its distribution function below 1 − ρ².
        a, top, level = (self.d + 1) / 2, 1 - self.margin**2, 1 - rng.random(m)
        mass = betainc(a, 0.5, top)
        # Where that mass underflows, the density is s^(a − 1) to first order.
        rest = betaincinv(a, 0.5, mass * level) if mass > 1e-280 else top * level ** (1 / a)
        X = np.outer(rng.choice([-1, 1], m) * np.sqrt(1 - np.minimum(rest, top)), self.normal)
        if self.d > 1:
            across = rng.standard_normal((m, self.d))
            across -= across.mean(axis=1, keepdims=True)
            length = np.sqrt(rest) * rng.random(m) ** (1 / (self.d - 1))
            X += across * (length / np.linalg.norm(across, axis=1))[:, None]
        return X

    def _is_positive(self, X: NDArray[np.float64]) -> NDArray[np.bool_]:
        return X @ self.normal > 0
