"""Whether a matrix is symmetric and positive semidefinite, given the rounding in it."""

from typing import Any

import numpy as np
from scipy.linalg import lapack

from .samples import Array, as_vectors, dense


def typical_size(values: Array) -> float:
    """Return the median size of the values that are not zero, or 0 if all are."""
    sizes = np.abs(values[values != 0])
    return float(np.median(sizes)) if sizes.size else 0.0


def was_single(K: Array) -> bool:
    """Tell whether ``K`` seems to have been rounded to single precision."""
    with np.errstate(over="ignore"):
        single = K.astype(np.float32)
    if not np.array_equal(K, single):
        return False
    # Whole numbers, halves and quarters fit too, but only rounding fills the last bits.
    filled = single[(single.view(np.uint32) & 0xFF) > 0]
    if (filled != filled.round()).any():
        return True
    return len(np.unique(filled[np.abs(filled) > 2**24])) > 8  # too many to fit by chance


def rounding_levels(K: Array) -> Array:
    """Return what to add to each Kᵢᵢ to make up for rounding.

    The level is that of the largest entry, unless a few rows dwarf the others: their rounding
    must not excuse a negative eigenvalue among the rest.
    """
    largest, diagonal = np.abs(K).max(), np.abs(np.diagonal(K))
    sizes = np.maximum(diagonal, min(largest, 1e3 * typical_size(diagonal)))
    return len(K) * np.maximum((2e-7 if was_single(K) else 1e-12) * sizes, 4e-15 * largest)


def is_semidefinite(K: Array) -> bool:
    """Tell whether cᵀKc ≥ 0 for every c, up to rounding."""
    lifted = K / 2 + K.T / 2
    lifted[np.diag_indices_from(K)] += rounding_levels(K) if K.any() else 1.0
    return bool(lapack.dpotrf(lifted.T, overwrite_a=True)[1] == 0)


def is_symmetric(K: Array) -> bool:
    """Tell whether ``K`` is square and, up to single-precision rounding, symmetric."""
    if K.shape[0] != K.shape[1]:
        return False
    tolerance = 1e-5 * max(K.max(), -K.min())
    strips = (slice(start, start + 256) for start in range(0, len(K), 256))
    return all(np.abs(K[strip] - K[:, strip].T).max() <= tolerance for strip in strips)


def as_symmetric(K: Any, name: str) -> Array:
    """Return a Gram matrix that a user computed, or raise an error that says what is amiss."""
    if callable(K):
        raise ValueError(f"{name} must be a matrix, not a kernel: pass kernel(X).")
    K = dense(as_vectors(K, name))
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"{name} must be a square, symmetric matrix; its shape is {K.shape}.")
    if not is_symmetric(K):
        i, j = np.unravel_index(np.abs(K - K.T).argmax(), K.shape)
        raise ValueError(
            f"{name} must be a square, symmetric matrix, but [{i}, {j}] is {K[i, j]:g} and "
            f"[{j}, {i}] is {K[j, i]:g}. If the difference is noise, pass (K + K.T) / 2."
        )
    return K
