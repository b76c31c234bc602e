"""Where the `fast` solver gets kernel values: from memory, from compiled loops or from the kernel.

A *padded* matrix starts on a cache line and has finite filler that makes its rows whole strips.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..._utils.samples import Array, Samples, dense
from ...kernels import Gaussian, Linear
from .._gram import TILE, Gram, expand, has_compiled_loops
from ._kernel_loops import Points, PolynomialPoints
from ._simd import aligned, compiled, padded
from ._threads import in_pieces

Rows = NDArray[np.intp]
Product = Callable[[Rows, Array], Array]

# float32 errs by about γ‖x‖² × 10⁻⁷ in each kernel value.
_FLOAT32_REACH = 50
_READ_COST = 40  # of one scattered entry, in multiply-adds


def padded_matrix(rows: int, columns: int) -> Array:
    """Allocate a padded matrix. Its stride is no power of two, on which caches collide."""
    return aligned(rows, padded(columns) + 8)


class KernelSource:
    """Calls the kernel for each tile that is needed, and keeps none."""

    def __init__(self, gram: Gram) -> None:
        self.gram = gram

    def fill(self, rows: Rows, out: Array) -> None:
        """Put K[rows, rows] in the corner of the padded matrix ``out``."""
        n = len(rows)
        out[:n, :n], out[:n, n : padded(n)] = self.gram.block(rows), 0

    def product_at(self, targets: Rows, rough: bool = False) -> Product:
        """Return the map (rows, w) ↦ K[targets, rows] w; if ``rough``, perhaps to six digits."""
        kernel, X = self.gram.kernel, self.gram.X
        Z = X[targets]
        return lambda rows, weights: expand(kernel, Z, X[rows], weights)


class StoredSource(KernelSource):
    """Reads a Gram matrix that is in memory."""

    def __init__(self, gram: Gram) -> None:
        super().__init__(gram)
        K = gram.matrix() if gram._padded is None else gram._padded
        self._K = _read_only(np.ascontiguousarray(K.T if K.flags.f_contiguous else K))  # K = Kᵀ

    def fill(self, rows: Rows, out: Array) -> None:
        n = len(rows)
        in_pieces(lambda a, b: _gather(self._K, rows, out, a, b), n, n * _READ_COST)
        out[:n, n : padded(n)] = 0

    def product_at(self, targets: Rows, rough: bool = False) -> Product:
        return partial(_combination, self._K, targets)


class CachingSource(KernelSource):
    """Keeps the rows of K that products ask for, until the memory limit is reached.

    None is evicted: the rows needed first are mostly support vectors, and every one of those is
    needed again at the end.
    """

    def __init__(self, gram: Gram) -> None:
        super().__init__(gram)
        self._kept = np.empty((min(gram._capacity, gram.size), gram.size))
        self._slot, self._used = np.full(gram.size, -1), 0

    def product_at(self, targets: Rows, rough: bool = False) -> Product:
        afresh = super().product_at(targets)

        def product(rows: Rows, weights: Array) -> Array:
            self._keep(np.unique(rows[self._slot[rows] < 0])[: len(self._kept) - self._used])
            slots = self._slot[rows]
            kept = slots >= 0
            known = _combination(self._kept, targets, slots[kept], weights[kept])
            return known if kept.all() else known + afresh(rows[~kept], weights[~kept])

        return product

    def _keep(self, rows: Rows) -> None:
        kernel, X = self.gram.kernel, self.gram.X
        height = max(TILE // self.gram.size, 1)
        for top in range(0, len(rows), height):
            part = rows[top : top + height]
            slots = self._used + np.arange(len(part))
            self._kept[slots] = kernel._finite(kernel.evaluate, X[part], X)
            self._slot[part], self._used = slots, self._used + len(part)


class CompiledSource(KernelSource):
    """Computes the kernel afresh each time, about as quickly as memory could supply it."""

    def __init__(self, gram: Gram) -> None:
        super().__init__(gram)
        self._points, self._gamma = _points(gram.kernel, gram.X)
        if isinstance(self._points, PolynomialPoints):
            gram.kernel.diag(gram.X)  # raises if K overflows, since its largest entry is here
        self._rounded: Points | None = None

    def fill(self, rows: Rows, out: Array) -> None:
        self._points.fill(self._gamma, rows, out)

    def product_at(self, targets: Rows, rough: bool = False) -> Product:
        points, gamma = self._points, self._gamma
        if rough and points.reach <= _FLOAT32_REACH:
            self._rounded = self._rounded or Points((points.X * gamma**0.5).astype(np.float32), 1)
            points, gamma = self._rounded, 1.0
        panels = points.panels(targets)
        return lambda rows, weights: points.product(gamma, panels, rows, weights)[: len(targets)]


def _points(kernel: Any, X: Samples) -> tuple[Points, float]:
    """Return the data as the kernel's compiled loops take it, and their γ."""
    if type(kernel) is Gaussian:
        return Points(dense(X), float(kernel.gamma)), float(kernel.gamma)
    return PolynomialPoints(dense(X), kernel.offset, kernel.degree), float(kernel.scale)


def source_for(gram: Gram) -> KernelSource:
    """Return the quickest source of K that keeps within the memory limit."""
    if gram.values is not None:
        return StoredSource(gram)
    if has_compiled_loops(gram.kernel, gram.X):
        return CompiledSource(gram)
    if type(gram.kernel) is Linear:  # `expand` goes through w, which is quicker than any cache
        return KernelSource(gram)
    if gram.X.ndim == 1 and gram._fits:  # kernels on objects share much work within one call
        return StoredSource(gram)
    return CachingSource(gram)


def square_block(source: KernelSource, rows: Rows) -> Array:
    """Return K[rows, rows] as a padded matrix."""
    out = padded_matrix(len(rows), len(rows))
    source.fill(rows, out)
    return out


def hold_matrix(gram: Gram) -> Array:
    """Keep all of K in ``gram``, and return it as a padded matrix."""
    if gram._padded is None:
        source = source_for(gram) if has_compiled_loops(gram.kernel, gram.X) else StoredSource(gram)
        gram._padded = square_block(source, np.arange(gram.size))
        if gram.values is None:
            gram.values = gram._padded[:, : gram.size]
    return gram._padded


def expand_compiled(kernel: Any, Z: Samples, X: Samples, coefficients: Any) -> Array:
    """Return Σⱼ cⱼ k(z, xⱼ) for each z; all columns of c share one evaluation of the kernel."""
    (points, gamma), rows = _points(kernel, X), np.arange(X.shape[0])
    columns = coefficients if sparse.issparse(coefficients) else coefficients.reshape(len(rows), -1)
    # In one-vs-one, a support vector has weight in few of the columns.
    weights = sparse.csr_array(columns.T) if columns.shape[1] > 1 else None
    result = np.empty((Z.shape[0], columns.shape[1]))
    height = padded(max(TILE // 4 // (len(rows) + Z.shape[1]), 1))

    def work(start: int, stop: int) -> None:
        for top in range(start * height, stop * height, height):
            panels, part = (
                points.foreign_panels(dense(Z[top : top + height])),
                result[top:][:height],
            )
            if weights is None:
                part[:, 0] = points.product(gamma, panels, rows, dense(columns)[:, 0])[: len(part)]
            else:
                part[:] = (weights @ points.rectangle(gamma, panels, rows)).T[: len(part)]

    in_pieces(work, -(-len(result) // height), points.cost(height * len(rows)))
    return result.reshape(len(result), *coefficients.shape[1:])


def _read_only(K: Array) -> Array:
    """Give Numba one array type to compile for, whether or not the caller's is writable."""
    view = K.view()
    view.flags.writeable = False
    return view


def _combination(K: Array, targets: Rows, rows: Rows, weights: Array) -> Array:
    """Return Σⱼ weights[j] K[rows[j], targets]."""
    out = np.zeros(K.shape[1])  # whole rows stream from memory faster than scattered entries
    fixed = _read_only(K), rows, weights, out
    in_pieces(lambda a, b: _combine(*fixed, a, b), len(out), len(rows) * _READ_COST / 4)
    return out[targets]


@compiled
def _gather(K: Array, rows: Rows, out: Array, start: int, stop: int) -> None:
    for i in range(start, stop):
        source, target = K[rows[i]], out[i]
        for j in range(len(rows)):
            target[j] = source[np.uintp(rows[j])]


@compiled
def _combine(K: Array, rows: Rows, weights: Array, out: Array, start: int, stop: int) -> None:
    sums = out[start:stop]
    for j in range(len(rows)):
        row, weight = K[rows[j], start:stop], weights[j]
        for i in range(len(sums)):
            sums[i] += weight * row[i]
