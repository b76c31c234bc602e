"""Nyström features for any kernel object, on samples of any kind."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin, clone
from sklearn.utils.validation import check_random_state

from .._utils.matrices import as_symmetric, is_semidefinite
from .._utils.parameters import check_number
from .._utils.samples import Array
from ..kernels import Kernel
from ..models import KernelEstimator


class Nystroem(ClassNamePrefixFeaturesOutMixin, TransformerMixin, KernelEstimator):
    """ψ(x) = W^(−½) (k(l₁, x), …, k(lₙ, x)), for n landmarks lⱼ with Gram matrix W.

    This is the Nyström approximation: ⟨ψ(x), ψ(z)⟩ ≈ k(x, z), exactly if x or z is a landmark.
    Unlike scikit-learn's class of this name, it takes strings and graphs.

    Parameters
    ----------
    kernel : Kernel
        The kernel k to approximate.
    n_components : int
        The number n of landmarks, which are drawn uniformly from the training samples, without
        replacement; if there are fewer than n, all are taken.
    random_state : int, RandomState or None
        The seed of that draw. With None, each fit draws afresh from NumPy's global generator.

    Attributes
    ----------
    components_, component_indices_ : ndarray
        The landmarks, and their rows in the training set.
    normalization_ : ndarray of shape (n, n)
        W^(−½), as a pseudo-inverse.

    Examples
    --------
    >>> from svmcourse.kernels import Spectrum
    >>> psi = Nystroem(Spectrum(1), 2, random_state=0).fit_transform(["aa", "bb", "aab"])
    >>> (psi @ psi[2]).round(6)
    array([4., 2., 5.])
    """

    def __init__(self, kernel: Kernel, n_components: int = 100, *, random_state: Any = 0) -> None:
        self.kernel = kernel
        self.n_components = n_components
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Draw the landmarks from ``X``."""
        if not isinstance(self.kernel, Kernel):
            raise ValueError(f"kernel must be a Kernel, such as Spectrum(3), got {self.kernel!r}.")
        check_number("n_components", self.n_components, 1, integer=True)
        with self._fitting():
            self.kernel_ = clone(self.kernel)
            self._draw(self._read(X, self.kernel.domain, reset=True))
        return self

    def _draw(self, X: Any) -> None:
        rows = check_random_state(self.random_state).permutation(X.shape[0])[: self.n_components]
        W = as_symmetric(self.kernel_(X[rows]), "The landmarks' Gram matrix")
        values, vectors = np.linalg.eigh(W)
        if values[0] < 0 and not is_semidefinite(W):
            raise ValueError(
                f"{self.kernel!r} has no feature map: the landmarks' Gram matrix has the "
                f"eigenvalue {values[0]:.3g}."
            )
        kept = values > 1e-12 * max(values[-1], 0)
        self.normalization_ = vectors[:, kept] / np.sqrt(values[kept]) @ vectors[:, kept].T
        self.components_, self.component_indices_ = X[rows], rows
        self._n_features_out = len(rows)

    def transform(self, X: Any) -> Array:
        """Return ψ(x) for each sample, one a row."""
        X = self._read_new(X)
        return self.kernel_(X, self.components_) @ self.normalization_
