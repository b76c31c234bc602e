"""The perceptron, in its dual form so that it takes any kernel."""

import warnings
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state

from .._utils.parameters import check_choice, check_number
from .._utils.samples import Array, Samples, dense
from .._utils.targets import check_labels
from ..kernels import Linear
from ..solver import Gram
from ._base import KernelEstimator


@dataclass(frozen=True, eq=False)
class PerceptronTrace:
    """The updates of a perceptron, in order. Its length is their number."""

    indices: NDArray[np.intp]
    epochs: NDArray[np.intp]
    b: Array
    _y: Array = field(repr=False)
    _X: Samples | None = field(repr=False)

    def __len__(self) -> int:
        return len(self.indices)

    @property
    def w(self) -> Array:
        """Row t is w after t updates, so that row 0 is the start, w = 0."""
        if self._X is None:
            raise AttributeError("w exists only for the linear kernel.")
        steps = self._y[self.indices, None] * dense(self._X[self.indices])
        return np.pad(steps.cumsum(axis=0), [(1, 0), (0, 0)])


class Perceptron(ClassifierMixin, KernelEstimator):
    """Start from w = 0, b = 0; whenever yᵢf(xᵢ) ≤ 0, add yᵢφ(xᵢ) to w and yᵢ to b.

    So f(x) = Σαᵢyᵢk(xᵢ, x) + b, where αᵢ counts the updates on point i. There must be two
    classes; y = +1 is ``classes_[1]``. Unlike scikit-learn's perceptron, it visits the points in
    the order given, and stops only after a pass without a mistake or at ``max_iter``.

    Parameters
    ----------
    kernel, gamma, degree, coef0
        As in `SVC`, except that the default kernel is linear.
    fit_intercept : bool
        Learn the offset b, which amounts to using the kernel k + 1. Otherwise b = 0.
    max_iter : int
        The most passes over the sample. If the last leaves a mistake, a ConvergenceWarning follows.
    shuffle : bool
        Visit the points in a fresh random order on each pass.
    random_state : int, RandomState or None
        The source of those orders.

    Attributes
    ----------
    alpha_ : ndarray of shape (m,)
        α.
    coef_ : ndarray of shape (1, d)
        w, for the linear kernel.
    intercept_ : ndarray of shape (1,)
        The offset b.
    support_, support_vectors_, dual_coef_ : ndarray
        The rows with αᵢ > 0, their samples, and their αᵢyᵢ with shape (1, n).
    n_updates_, n_iter_ : int
        The number of updates, and of passes.
    converged_ : bool
        Whether every training point has yᵢf(xᵢ) > 0.
    trace_ : object
        The updates. ``indices`` and ``epochs`` give the row and the pass of each, counting from 0.
        ``b[t]`` and, for the linear kernel, ``w[t]`` are the state after t updates.
    classes_, kernel_
        As in `SVC`.

    Examples
    --------
    >>> model = Perceptron(fit_intercept=False).fit([[1, 2], [-1, 1]], [1, -1])
    >>> model.trace_.w.tolist()
    [[0.0, 0.0], [1.0, 2.0], [2.0, 1.0]]
    """

    def __init__(
        self,
        *,
        kernel: Any = "linear",
        gamma: float | str = "scale",
        degree: float = 3,
        coef0: float = 0.0,
        fit_intercept: bool = True,
        max_iter: int = 1000,
        shuffle: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter
        self.shuffle = shuffle
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        """Fit to samples ``X`` with labels ``y``."""
        check_number("max_iter", self.max_iter, 1, integer=True)
        check_choice("fit_intercept", self.fit_intercept, (True, False))
        check_choice("shuffle", self.shuffle, (True, False))
        with self._fitting():
            X = self._read_training(X)
            m = X.shape[0]
            self.classes_, codes = np.unique(check_labels(y, m), return_inverse=True)
            if len(self.classes_) < 2:
                raise ValueError("y must hold two classes, but it holds one class.")
            if len(self.classes_) > 2:
                raise ValueError(
                    f"Only binary classification is supported. y has {len(self.classes_)} classes: "
                    "wrap the Perceptron in scikit-learn's OneVsRestClassifier."
                )
            signs = 2.0 * codes - 1
            indices, epochs = self._run(self._gram(X, np.arange(m)), signs)
            b = np.append(0, signs[indices].cumsum() if self.fit_intercept else 0.0 * indices)
            linear = isinstance(self.kernel_, Linear)
            self.trace_ = PerceptronTrace(indices, epochs, b, signs, X.copy() if linear else None)
            self.n_updates_, self.alpha_ = len(indices), np.bincount(indices, minlength=m)
            self.support_ = np.flatnonzero(self.alpha_)
            self.support_vectors_ = X[self.support_]
            self.dual_coef_, self.intercept_ = (self.alpha_ * signs)[None, self.support_], b[-1:]
            if linear:
                self.coef_ = dense(self.dual_coef_ @ self.support_vectors_)
        if not self.converged_:
            warnings.warn(
                f"The perceptron still errs after max_iter={self.max_iter} passes. If the sample "
                "is not separable it never stops: use SVC. Otherwise scale the features or raise "
                "max_iter.",
                ConvergenceWarning,
                stacklevel=2,
            )
        return self

    def _run(self, gram: Gram, y: Array) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Return the row and the pass of each update."""
        rng, order = check_random_state(self.random_state), np.arange(len(y))
        scores, b = np.zeros(len(y)), 0.0  # ⟨w, φ(xᵢ)⟩ for every i, kept up to date
        indices: list[Any] = []
        epochs = []
        for epoch in range(self.max_iter):
            self.n_iter_, before = epoch + 1, len(indices)
            for i in rng.permutation(order) if self.shuffle else order:
                if y[i] * (scores[i] + b) <= 0:
                    scores += y[i] * gram.row(i)
                    b += y[i] * self.fit_intercept
                    indices.append(i)
                    epochs.append(epoch)
            if len(indices) == before:
                break
        self.converged_ = bool(np.all(y * (scores + b) > 0))
        return np.array(indices), np.array(epochs)

    def decision_function(self, X: Any) -> Array:
        """Return f(x) for each sample."""
        Z = self._read_new(X)
        sums = self._expand(Z, self.support_vectors_, self.support_, self.dual_coef_[0])
        return sums + self.intercept_[0]

    def predict(self, X: Any) -> NDArray[Any]:
        """Return ``classes_[1]`` where f(x) > 0, and ``classes_[0]`` elsewhere."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]
