"""Squared Euclidean distances at the speed of a matrix product, without its cancellation."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from .samples import Array, Samples, dense


def squared_norms(X: Samples) -> Array:
    """Return every ‖xᵢ‖²."""
    if sparse.issparse(X):
        return np.asarray(X.multiply(X).sum(axis=1)).ravel()
    return np.einsum("ij,ij->i", X, X)


def squared_distances(X: Samples, Z: Samples) -> Array:
    """Return every ‖xᵢ − zⱼ‖², to about twelve digits wherever the points lie."""
    symmetric = Z is X
    if sparse.issparse(X) or sparse.issparse(Z):
        A, B = X, Z = sparse.csr_array(X), sparse.csr_array(Z)
    elif min(X.shape[1], X.shape[0], Z.shape[0]) <= 8:
        return cdist(X, Z, "sqeuclidean")
    else:
        centre = X.mean(axis=0)
        A = X - centre
        B = A if symmetric else Z - centre
    norms = squared_norms(A)
    D = dense(A @ B.T)
    D *= -2
    D += np.add.outer(norms, norms if symmetric else squared_norms(B))
    # ‖x‖² + ‖z‖² − 2⟨x, z⟩ loses its digits when x and z are close and far from the origin.
    # Centring rounds too, so those pairs are done again from the data as given.
    rows, columns = np.nonzero(1e-4 * norms[:, None] > D)
    width = X.nnz // X.shape[0] + 1 if sparse.issparse(X) else X.shape[1]
    chunk = max(1, 2**20 // width)
    for start in range(0, rows.size, chunk):
        i, j = rows[start : start + chunk], columns[start : start + chunk]
        D[i, j] = squared_norms(X[i] - Z[j])
    return D
