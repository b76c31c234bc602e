"""What a Gram matrix says about a kernel before any model is fitted."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._utils.matrices import as_symmetric, rounding_levels


@dataclass(frozen=True)
class GramDiagnostics:
    """What `gram_diagnostics` found. Similarity is the cosine Kᵢⱼ / √(KᵢᵢKⱼⱼ).

    Attributes
    ----------
    mean_similarity : float
        The mean similarity of two different samples.
    nearest_similarity : float
        The median, over the samples, of the largest absolute similarity to another sample.
    effective_rank : float
        exp(−Σpᵢ ln pᵢ), where pᵢ is the i-th eigenvalue of K over their sum: 1 for a constant
        matrix, m for the identity and 0 for zeros. Negative eigenvalues are left out.
    near_identity : bool
        ``nearest_similarity < 0.1``: most samples resemble no other, so expect overfitting.
    near_constant : bool
        ``mean_similarity > 0.95``: all samples look alike, so expect underfitting unless C is
        large.
    """

    mean_similarity: float
    nearest_similarity: float
    effective_rank: float
    near_identity: bool
    near_constant: bool


def gram_diagnostics(K: Any) -> GramDiagnostics:
    """Place K between the identity I and the constant matrix 11ᵀ. The verdicts are rules of thumb.

    Parameters
    ----------
    K : array of shape (m, m)
        A Gram matrix, with m ≥ 2.

    Examples
    --------
    >>> report = gram_diagnostics(np.eye(5))
    >>> report.near_identity, report.near_constant, round(report.effective_rank, 6)
    (True, False, 5.0)
    """
    K = as_symmetric(K, "K")
    m, diagonal = len(K), np.diagonal(K)
    if m < 2:
        raise ValueError("K must be for at least 2 samples.")
    if (diagonal < -rounding_levels(K)).any():
        raise ValueError("K has a negative diagonal entry, so it is not a Gram matrix.")
    lengths = np.sqrt(np.where(diagonal > 0, diagonal, np.inf))
    similarity = K / lengths / lengths[:, None]
    np.fill_diagonal(similarity, 0)
    mean = float(similarity.sum() / (m * (m - 1)))
    nearest = float(np.median(np.abs(similarity).max(axis=1)))
    values = np.linalg.eigvalsh(K)
    shares = values[values > 0] / values[values > 0].sum()
    rank = float(np.exp(-shares @ np.log(shares))) if len(shares) else 0.0
    return GramDiagnostics(mean, nearest, rank, nearest < 0.1, mean > 0.95)
