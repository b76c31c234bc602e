"""Move vectors to the origin, which saves the digits that ⟨x, z⟩ loses far from it.

`Kernel._recentred` says which kernels allow this, and who may use the result.
"""

import numpy as np
from scipy import sparse

from .._utils.samples import Array, Samples, dense
from ._base import Kernel


class Moved(Kernel):
    """k(x − o, z − o), for a fixed origin o."""

    kernel: Kernel
    origin: Array

    @property
    def is_psd(self) -> bool:
        return self.kernel.is_psd

    def move(self, X: Samples) -> Samples:
        """Return X − o, sparse if X and o both are."""
        if _truly_sparse(X) and 4 * np.count_nonzero(self.origin) < len(self.origin):
            ones = sparse.csr_array(np.ones((X.shape[0], 1)))
            return X - ones @ sparse.csr_array(self.origin[None])
        return dense(X) - self.origin

    def evaluate(self, X: Samples, Z: Samples) -> Array:
        moved = self.move(X)
        return self.kernel.evaluate(moved, moved if Z is X else self.move(Z))

    def evaluate_diag(self, X: Samples) -> Array:
        return self.kernel.evaluate_diag(self.move(X))

    def __repr__(self) -> str:
        return repr(self.kernel)  # an error names the kernel that the user gave


def move_to_middle(kernel: Kernel, X: Samples) -> tuple[Kernel, Array]:
    """`Kernel._recentred` for k(x, z) = xᵀAz + c, whose g(x) is k(x − o, o) plus a constant."""
    origin = _middle(X)
    if _truly_sparse(X) and not origin.any():
        return kernel, np.zeros(X.shape[0])
    moved = Moved(kernel, origin)
    return moved, kernel(moved.move(X), origin[None])[:, 0]


def _truly_sparse(X: Samples) -> bool:
    return bool(sparse.issparse(X) and 4 * X.nnz < X.shape[0] * X.shape[1])


def _middle(X: Samples) -> Array:
    """The medians of some rows. A mean would follow one huge row away from all the others.

    A matrix that is truly sparse must stay so: only its full columns are moved, since a column that
    holds a zero is no further from the origin than it is wide.
    """
    m, d = X.shape
    some = X[:: m // 64 + 1]
    if not _truly_sparse(X):
        return np.median(dense(some), axis=0)
    middle, full = np.zeros(d), np.flatnonzero(np.bincount(X.indices) == m)
    middle[full] = np.median(dense(some[:, full]), axis=0)
    return middle
