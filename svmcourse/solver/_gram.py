"""Kernel values on demand, so that a solver need not hold the whole Gram matrix."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .._utils.columns import column_names
from .._utils.matrices import as_symmetric, is_semidefinite, is_symmetric
from .._utils.parameters import check_number
from .._utils.samples import Array, Samples, as_samples
from ..kernels import Gaussian, Kernel, Linear, Moved, Polynomial
from . import _payoff

TILE = 2**20  # kernel values computed at a time
CONVEXITY_LIMIT = 2000  # the largest Gram matrix that is factorised just to certify it


def has_compiled_loops(kernel: Kernel, X: Samples) -> bool:
    """Tell whether the kernel is Gaussian or polynomial, and X dense or cheap to make so."""
    wide = sparse.issparse(X) and (X.shape[1] > 1000 or X.shape[0] * X.shape[1] > 2**24)
    power = type(kernel) is Polynomial and kernel.is_psd and 1 <= kernel.degree <= 16
    return (type(kernel) is Gaussian or power) and not wide


def _compiles(kernel: Kernel, X: Samples, entries: int) -> bool:
    return has_compiled_loops(kernel, X) and _payoff.pays(
        _payoff.kernel_seconds(entries, X.shape[1])
    )


def _identical(a: np.ndarray, b: np.ndarray) -> bool:
    """Compare bit for bit, in a tenth of the time that `np.array_equal` takes on short arrays."""
    return a.shape == b.shape and a.dtype == b.dtype and a.tobytes() == b.tobytes()


def expand(kernel: Kernel, Z: Samples, X: Samples, coefficients: Array) -> Array:
    """Return Σⱼ cⱼ k(z, xⱼ) for each z in ``Z``, tile by tile; c may have several columns."""
    if isinstance(kernel, Moved):
        return expand(kernel.kernel, kernel.move(Z), kernel.move(X), coefficients)
    if type(kernel) is Linear:  # through w = Σⱼ cⱼxⱼ
        return kernel._finite(lambda: Z @ (X.T @ coefficients))
    if X.shape[0] > 0 and Z.shape[0] > 4 and _compiles(kernel, X, Z.shape[0] * X.shape[0]):
        from .fast._sources import expand_compiled

        return kernel._finite(lambda: expand_compiled(kernel, Z, X, coefficients))
    result = np.zeros((Z.shape[0], *coefficients.shape[1:]))
    if X.shape[0] > 0:
        height = max(1, TILE // X.shape[0])
        try:
            for start in range(0, Z.shape[0], height):
                result[start : start + height] = kernel(Z[start : start + height], X) @ coefficients
        except ValueError:
            if Z.ndim == 1 and start > 0:  # name a bad object by its row in Z, not in the tile
                kernel.diag(Z)
            raise
    return result


class Gram:
    """The matrix Kᵢⱼ = k(xᵢ, xⱼ), computed when it is needed and kept within a memory limit.

    Parameters
    ----------
    kernel : Kernel or "precomputed"
        k.
    X : sequence of samples
        x₁ … xₘ, or K itself if ``kernel`` is ``"precomputed"``.
    cache_size : float
        Megabytes of kernel values to keep.

    Attributes
    ----------
    kernel : Kernel or None
        None if K was precomputed.
    X : array or None
        The checked samples.
    values : ndarray or None
        All of K, if it is in memory.
    size : int
        m.

    Examples
    --------
    >>> from svmcourse.kernels import Linear
    >>> K = Gram(Linear(), [[1], [2], [3]])
    >>> K.row(1), K.dot([1, 0, -1])
    (array([2., 4., 6.]), array([-2., -4., -6.]))
    """

    def __init__(self, kernel: Kernel | str, X: Any, cache_size: float = 200) -> None:
        check_number("cache_size", cache_size, 0, strict=True)
        if isinstance(kernel, Kernel):
            kernel = kernel._by_position(column_names(X))
            self._hold(kernel, as_samples(X, kernel.domain), None, cache_size)
        elif isinstance(kernel, str) and kernel == "precomputed":
            self._hold(None, None, as_symmetric(X, "X"), cache_size)
        else:
            raise ValueError(f"kernel must be a Kernel or 'precomputed', got {kernel!r}.")

    def _hold(self, kernel: Any, X: Samples, values: Array | None, cache_size: float) -> None:
        self.kernel, self.X, self.values, self.cache_size = kernel, X, values, cache_size
        self.size: int = X.shape[0] if values is None else len(values)
        self._capacity = max(2, int(cache_size * 2**20 / (8 * self.size)))  # in rows
        self._padded: Array | None = None  # K as the compiled loops read it; `values` may view it
        self._rows: dict[int, Array] = {}
        self._last_product: tuple[Array, Array] | None = None

    @property
    def _fits(self) -> bool:
        return self.size <= self._capacity

    @cached_property
    def diag(self) -> Array:
        """The vector of Kᵢᵢ."""
        return self.kernel.diag(self.X) if self.values is None else np.diagonal(self.values).copy()

    def matrix(self) -> Array:
        """Return all of K, whatever the memory limit."""
        if self.values is None and _compiles(self.kernel, self.X, self.size**2):
            from .fast._sources import hold_matrix

            hold_matrix(self)
        if self.values is None:
            K = self.kernel(self.X)
            if not self.kernel.is_psd and not is_symmetric(K):
                raise ValueError(f"kernel {self.kernel!r} is not symmetric: k(x, z) != k(z, x).")
            self.values = K
        return self.values

    def row(self, i: int | np.integer[Any]) -> Array:
        """Return row ``i``. If K does not fit, the rows used most recently are kept."""
        if self.values is not None or self.size <= self._capacity:
            return self.matrix()[i]
        i = int(i)
        row = self._rows.pop(i, None)
        if row is None:
            row = self.kernel._finite(self.kernel.evaluate, self.X[[i]], self.X)[0]
            if len(self._rows) >= self._capacity:
                del self._rows[next(iter(self._rows))]
        self._rows[i] = row
        return row

    def block(self, rows: NDArray[np.intp], columns: NDArray[np.intp] | None = None) -> Array:
        """Return K[rows, columns]; without ``columns``, the square block K[rows, rows]."""
        if self.values is not None:
            return self.values[np.ix_(rows, rows if columns is None else columns)]
        return self.kernel(self.X[rows], None if columns is None else self.X[columns])

    def dot(self, vector: Any) -> Array:
        """Return Kv, computing only the columns where v is not zero."""
        v = np.array(vector, dtype=float)
        if self._last_product is None or not _identical(v, self._last_product[0]):
            if self.values is not None:
                self._remember(v, self.values @ v)
            else:
                used = np.flatnonzero(v)
                self._remember(v, expand(self.kernel, self.X, self.X[used], v[used]))
        assert self._last_product is not None
        return self._last_product[1].copy()

    def _remember(self, vector: Array, product: Array) -> None:
        self._last_product = vector, product

    def subset(self, rows: NDArray[np.intp]) -> Self:
        """Return the `Gram` of some of the samples, reusing values already computed."""
        if _identical(np.asarray(rows), np.arange(self.size)):
            return self
        part = object.__new__(type(self))
        X = None if self.X is None else self.X[rows]
        if self.values is None or _payoff.remaining() > 0:
            values = None if self.values is None else self.block(rows)
            part._hold(self.kernel, X, values, self.cache_size)
        else:
            from .fast._sources import StoredSource, square_block

            padded = square_block(StoredSource(self), np.arange(self.size)[rows])
            part._hold(self.kernel, X, padded[:, : len(padded)], self.cache_size)
            part._padded = padded
        return part

    @property
    def is_psd(self) -> bool | None:
        """Whether K is positive semidefinite; None if it is too large to check."""
        if self.kernel is not None and self.kernel.is_psd:
            return True
        return self._has_cholesky_factor if self.size <= CONVEXITY_LIMIT else None

    @cached_property
    def _has_cholesky_factor(self) -> bool:
        return is_semidefinite(self.matrix())


def as_gram(K: Any) -> Gram:
    """Accept a `Gram` or a matrix."""
    return K if isinstance(K, Gram) else Gram("precomputed", K)
