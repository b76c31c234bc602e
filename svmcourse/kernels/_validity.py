"""Test a kernel for positive semidefiniteness on a sample."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._utils.matrices import is_semidefinite, is_symmetric
from .._utils.samples import Array, as_vectors, dense
from ._base import Kernel
from ._function import MatrixFunction


@dataclass(frozen=True, repr=False, eq=False)
class KernelCheck:
    """What `check_kernel` found.

    Attributes
    ----------
    is_psd : bool
        Whether the Gram matrix K is symmetric and positive semidefinite, up to rounding.
    is_symmetric : bool
        Whether K = Kᵀ.
    min_eigenvalue : float
        The smallest eigenvalue of (K + Kᵀ)/2.
    eigenvalues : ndarray
        All of them, in increasing order.
    witness : ndarray or None
        A unit vector c with cᵀKc = ``min_eigenvalue`` < 0, if there is one.
    """

    is_psd: bool
    is_symmetric: bool
    min_eigenvalue: float
    eigenvalues: Array
    witness: Array | None

    def __bool__(self) -> bool:
        return self.is_psd

    def __repr__(self) -> str:
        if self.witness is not None:
            c = np.array2string(self.witness, precision=3, threshold=8, separator=", ")
            return f"Not a kernel: the witness c = {c} gives cᵀKc = {self.min_eigenvalue:.4g} < 0."
        if not self.is_symmetric:
            return "Not a kernel: k(x, z) differs from k(z, x) on this sample."
        return (
            f"Positive semidefinite on these {len(self.eigenvalues)} points (smallest eigenvalue "
            f"{self.min_eigenvalue:.4g}). Passing on a sample proves nothing: another may fail."
        )


def check_kernel(kernel: Any, X: Any) -> KernelCheck:
    """Look for a vector c with cᵀKc < 0, where K is the Gram matrix of ``kernel`` on ``X``.

    One such witness proves that the function is not a kernel. Finding none proves nothing.

    Parameters
    ----------
    kernel : Kernel, callable or "precomputed"
        The kernel k. A bare callable maps (X, Z) to a matrix.
    X : sequence of samples
        The points to try, or K itself if ``kernel`` is ``"precomputed"``.

    Examples
    --------
    >>> from svmcourse.kernels import Polynomial
    >>> check_kernel(Polynomial(degree=2, offset=-1), [[0], [1]])
    Not a kernel: the witness c = [-0.526,  0.851] gives cᵀKc = -0.618 < 0.
    """
    if callable(kernel):
        K = (kernel if isinstance(kernel, Kernel) else MatrixFunction(kernel))(X)
    elif isinstance(kernel, str) and kernel == "precomputed":
        K = dense(as_vectors(X))
        if K.shape[0] != K.shape[1]:
            raise ValueError(f"A precomputed X must be square, got shape {K.shape}.")
    else:
        raise ValueError(f"kernel must be a Kernel, a callable or 'precomputed', got {kernel!r}.")
    values, vectors = np.linalg.eigh((K + K.T) / 2)
    witness = None
    if values[0] < 0 and not is_semidefinite(K):
        witness = vectors[:, 0] * np.sign(vectors[np.abs(vectors[:, 0]).argmax(), 0])
    symmetric = is_symmetric(K)
    return KernelCheck(symmetric and witness is None, symmetric, float(values[0]), values, witness)
