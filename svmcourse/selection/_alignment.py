"""How well a Gram matrix, or a combination of several, agrees with the labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.optimize import nnls
from sklearn.utils.multiclass import type_of_target

from .._utils.matrices import as_symmetric
from .._utils.samples import Array


def _as_gram(K: Any, name: str, size: int) -> Array:
    K = as_symmetric(K, name)
    if len(K) != size:
        raise ValueError(f"{name} is for {len(K)} samples but the target is for {size}.")
    return K


def _target_matrix(target: Any) -> Array:
    """yyᵀ for two classes; for c classes, 1 within a class and −1/(c − 1) between two."""
    if np.ndim(target) == 2 and np.shape(target)[1] > 1:
        return as_symmetric(target, "target")
    kind = type_of_target(target, input_name="target")
    classes, y = np.unique(np.ravel(target), return_inverse=True)
    if kind not in ("binary", "multiclass") or len(classes) > max(20, len(y) / 2):
        raise ValueError("target must hold class labels. For real values pass np.outer(y, y).")
    if len(classes) < 2:
        raise ValueError("target has only one class; alignment needs at least two.")
    return np.where(y[:, None] == y, 1.0, -1 / (len(classes) - 1))


def _direction(K: Array, centered: bool) -> tuple[Array, float]:
    """K, centred if asked, as a unit matrix and a length; both 0 if only rounding is left."""
    scale = float(np.abs(K).max())
    K = K / (scale or 1.0)
    if centered:
        K -= K.mean(axis=0)
        K -= K.mean(axis=1, keepdims=True)
    norm = float(np.linalg.norm(K))
    return (K / norm, norm * scale) if norm > 1e-14 * len(K) else (0 * K, 0.0)


def alignment(K: Any, target: Any, *, centered: bool = False) -> float:
    """A(K, L) = ⟨K, L⟩ / (‖K‖ ‖L‖), the cosine between two matrices; 0 if either is zero.

    Parameters
    ----------
    K : array of shape (m, m)
        A Gram matrix.
    target : array of shape (m,) or (m, m)
        Class labels, or L itself. Two classes give L = yyᵀ with y = ±1; c classes give 1 within
        a class and −1/(c − 1) between two.
    centered : bool
        Replace K by HKH and L by HLH, with H = I − 11ᵀ/m. Without it, a constant kernel scores
        well on unbalanced classes.

    Examples
    --------
    >>> K, y = np.ones((4, 4)), [1, 1, 1, -1]
    >>> alignment(K, y), alignment(K, y, centered=True)
    (0.25, 0.0)
    """
    L = _target_matrix(target)
    K = _as_gram(K, "K", len(L))
    return float(np.clip(np.vdot(_direction(K, centered)[0], _direction(L, centered)[0]), -1, 1))


def alignment_weights(grams: Iterable[Any], target: Any, *, joint: bool = True) -> Array:
    """The weights dⱼ ≥ 0, Σdⱼ = 1, that maximise the centred alignment of ΣdⱼKⱼ with the target.

    Compute them on the training rows only: they are fitted to the labels.

    Parameters
    ----------
    grams : sequence of arrays of shape (m, m)
        The Kⱼ.
    target : array of shape (m,) or (m, m)
        As in `alignment`.
    joint : bool
        If False, make each dⱼ proportional to the centred alignment of Kⱼ alone. That is not
        optimal, and it counts a repeated kernel twice.

    Examples
    --------
    >>> y, noise = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
    >>> alignment_weights([np.outer(y, y), np.outer(noise, noise)], y).round(6)
    array([1., 0.])
    """
    L = _direction(_target_matrix(target), True)[0]
    parts = [_direction(_as_gram(K, f"grams[{j}]", len(L)), True) for j, K in enumerate(grams)]
    if not parts:
        raise ValueError("grams must hold at least one Gram matrix.")
    cosines = np.array([np.vdot(K, L) for K, _ in parts])
    if cosines.max() <= 1e-12:
        raise ValueError("No Gram matrix has a positive centred alignment with the target.")
    weights = np.maximum(cosines, 0)
    if joint:
        # The best direction is the projection of L on the cone that the Kⱼ span.
        values, vectors = np.linalg.eigh([[np.vdot(A, B) for A, _ in parts] for B, _ in parts])
        kept = values > 1e-13 * values[-1]
        roots, basis = np.sqrt(values[kept]), vectors[:, kept].T
        weights = nnls(roots[:, None] * basis, basis @ cosines / roots)[0]
        weights /= [norm or np.inf for _, norm in parts]
    return weights / weights.sum()
