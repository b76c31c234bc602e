"""Two exact routes to the subsequence kernel's Gram matrix, and the choice between them.

The recursion costs n|s||t| a pair, whatever the alphabet A. Writing out the features costs about
|A|ⁿ⁻¹ a letter and then one matrix product, which is far less for DNA or for short subsequences.
"""

from collections.abc import Iterator

import numpy as np

from .._structured import sides
from ._encoding import Encoded

_LANES = 64  # pairs that go through the recursion together
_MAX_BLOCK = 2**24  # numbers in one block of features


def batches(texts: Encoded, rows: np.ndarray, size: int = _LANES) -> Iterator[np.ndarray]:
    """The rows in batches of similar lengths, so that little of a batch is padding."""
    rows = rows[np.argsort(texts.lengths[rows], kind="stable")]
    for start in range(0, len(rows), size):
        yield rows[start : start + size]


def _feature_blocks(texts: Encoded, n: int, decay: float) -> Iterator[np.ndarray]:
    from ._loops import subsequence_features

    for first in range(texts.alphabet):
        phi = subsequence_features(texts.letters, texts.starts, first, texts.alphabet, n, decay)
        yield phi[:, phi.any(axis=0)]


def _features_are_cheaper(texts: Encoded, n: int, pairs: int, letter_pairs: float) -> bool:
    """Compare rough costs, in steps of the recursion."""
    alphabet, m = texts.alphabet, len(texts.lengths)
    if n < 2 or m * alphabet ** (n - 1) > _MAX_BLOCK:
        return False
    writing = len(texts.letters) * (alphabet ** (n - 1) + 20 * n * alphabet)
    return writing + alphabet**n * (pairs / 10 + 5 * m) < n * letter_pairs


def gram_by_features(texts: Encoded, split: int | None, n: int, decay: float) -> np.ndarray:
    m = len(texts.lengths)
    gram = np.zeros((m, m) if split is None else (split, m - split))
    for phi in _feature_blocks(texts, n, decay):
        left, right = sides(phi, split)
        gram += left @ right.T
    return gram


def gram_by_recursion(texts: Encoded, split: int | None, n: int, decay: float) -> np.ndarray:
    from ._loops import subsequence_pairs

    rows, columns = sides(np.arange(len(texts.lengths)), split)
    transposed = len(rows) > len(columns)
    if transposed:
        rows, columns = columns, rows
    gram = np.zeros((len(rows), len(columns)))
    remaining = np.ones(len(rows), dtype=bool)
    for batch in batches(texts, columns):
        t = texts.padded(batch, -1)
        for i in np.flatnonzero(remaining):
            s = np.repeat(texts.padded(rows[i : i + 1], -2), len(batch), axis=1)
            values = subsequence_pairs(s, t, n, decay)
            gram[i, batch - columns[0]] = values
            if split is None:
                gram[batch, i] = values
        if split is None:
            remaining[batch] = False
    if split is None:
        return np.triu(gram) + np.triu(gram, 1).T
    return np.ascontiguousarray(gram.T) if transposed else gram


def subsequence_gram(texts: Encoded, split: int | None, n: int, decay: float) -> np.ndarray:
    """All the texts against themselves, or those before ``split`` against the rest."""
    left, right = sides(texts.lengths.astype(float), split)
    if n > min(left.max(initial=0), right.max(initial=0)):
        return np.zeros((len(left), len(right)))
    if _features_are_cheaper(texts, n, len(left) * len(right), left.sum() * right.sum()):
        return gram_by_features(texts, split, n, decay)
    return gram_by_recursion(texts, split, n, decay)


def subsequence_diagonal(texts: Encoded, n: int, decay: float) -> np.ndarray:
    from ._loops import subsequence_pairs

    lengths = texts.lengths.astype(float)
    diagonal = np.zeros(len(lengths))
    if _features_are_cheaper(texts, n, len(lengths), lengths @ lengths):
        for phi in _feature_blocks(texts, n, decay):
            diagonal += np.einsum("ij,ij->i", phi, phi)
        return diagonal
    for batch in batches(texts, np.flatnonzero(lengths >= n)):
        s, t = texts.padded(batch, -2), texts.padded(batch, -1)
        diagonal[batch] = subsequence_pairs(s, t, n, decay)
    return diagonal
